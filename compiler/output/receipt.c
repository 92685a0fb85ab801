#include "compiler/output/receipt.h"

#include "compiler/bake/previous.h"
#include "runtime/base/hash.h"

static uint64_t hash_texts(const char *const *texts, uint32_t count, uint64_t hash) {
    for (uint32_t i = 0; i < count; i++) {
        hash = kiln_hash_text(texts[i], hash);
    }
    return kiln_hash(&count, sizeof count, hash);
}

static uint64_t key_of(const compile_options *options, const char *header) {
    const char *const paths[] = {options->root, options->output, header};
    const uint32_t choices[] = {options->shaders_only, options->atlas, options->codec,
                                options->targets};
    uint64_t hash = hash_texts(paths, 3, kiln_hash(choices, sizeof choices, 0));
    hash = hash_texts(options->indexes, options->index_count, hash);
    hash = hash_texts(options->bases, options->base_count, hash);
    return cache_key("receipt", kiln_hash(&options->report, sizeof options->report, hash));
}

void receipt_put(const compile_options *options, const char *header, const compile_result *result) {
    evidence *seen = options->evidence;
    /* A stream keeps nothing, and so wants its header from every build. */
    if (seen->unsettled || (header && is_stream(header))) {
        return;
    }
    if (header) {
        evidence_add_contents(seen, header);
    }
    parcel receipt = {0};
    parcel_put(&receipt, &result->output, sizeof result->output);
    parcel_put_number(&receipt, seen->answers.bytes.size);
    parcel_put(&receipt, seen->answers.bytes.data, seen->answers.bytes.size);
    report_pack(result->report, &receipt);
    cache_put(options->cache, key_of(options, header), &receipt);
}

/* Gives the output, if it is still the one that has this checksum. */
static kiln_catalogue *open_output(const compile_options *options, uint64_t checksum) {
    previous_output previous;
    previous_open(&previous, options->output, options->cache, false);
    kiln_catalogue *catalogue = previous.catalogue;
    if (previous.vouched && previous.facts.checksum == checksum) {
        previous.catalogue = NULL;
    } else {
        catalogue = NULL;
    }
    previous_close(&previous);
    return catalogue;
}

bool receipt_redeem(const compile_options *options, const char *header, compile_result *result) {
    parcel_reader receipt;
    cache_find(options->cache, key_of(options, header), &receipt);
    bake_summary output;
    parcel_take_copy(&receipt, &output, sizeof output);
    uint64_t size = parcel_take_number(&receipt);
    const char *answers = parcel_take(&receipt, size);
    if (!answers || !evidence_holds(&(parcel_reader){answers, answers + size, false})) {
        return false;
    }
    kiln_catalogue *catalogue = open_output(options, output.checksum);
    if (!catalogue) {
        return false;
    }
    output.outcome = BAKE_UNCHANGED;
    *result = (compile_result){.ok = true,
                               .report = report_create(&options->report),
                               .contents = *kiln_catalogue_get_contents(catalogue),
                               .output = output,
                               .catalogue = catalogue};
    report_unpack(result->report, &receipt);
    return true;
}

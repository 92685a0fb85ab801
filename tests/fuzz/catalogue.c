/* A catalogue file, with its checksums made right so that the verifier is reached. The offsets are
 * those of docs/catalogue-format.md. */
#include "tests/fuzz/catalogue.h"

#include "compiler/inspect/describe.h"
#include "compiler/inspect/diff.h"
#include "compiler/inspect/overview.h"
#include "compiler/kinds/image/extract.h"
#include "runtime/base/hash.h"
#include "runtime/format/bytes.h"
#include "runtime/format/layout.h"
#include "runtime/format/record.h"
#include "tests/fuzz/fuzz.h"

#include <kiln/library.h>

static kiln_error error;

/* A payload's checksum lies in the metadata, as eight bytes. */
static bool reseal_payloads(catalogue_file file, const kiln_contents *contents) {
    bool changed = false;
    for (uint32_t i = 0; i < contents->image_count; i++) {
        kiln_payload payload = contents->images[i].payload;
        uint8_t stated[8];
        kiln_store64(stated, payload.checksum);
        uint8_t *end = file.bytes + payload.offset + payload.size;
        uint8_t *at = memmem(end, file.bytes + file.size - end, stated, sizeof stated);
        uint64_t checksum = kiln_hash(file.bytes + payload.offset, payload.size, 0);
        if (at && checksum != payload.checksum) {
            kiln_store64(at, checksum);
            changed = true;
        }
    }
    return changed;
}

static kiln_catalogue *reseal_and_open(const catalogue_file *file, allocations *counts) {
    if (file->size >= 32) {
        kiln_store64(file->bytes + 24, file->size);
        file_reseal(*file);
    }
    kiln_catalogue *catalogue = file_open_counted(file, counts, &error);
    require(catalogue || error.code == KILN_ERROR_DAMAGED || error.code == KILN_ERROR_VERSION, "%s",
            error.message);
    require(counts->peak < 100 * file->size + 16384, "opening took %zu bytes", counts->peak);
    return catalogue;
}

kiln_catalogue *open_crafted(const catalogue_file *file, allocations *counts) {
    kiln_catalogue *catalogue = reseal_and_open(file, counts);
    if (catalogue && reseal_payloads(*file, kiln_catalogue_get_contents(catalogue))) {
        kiln_release(catalogue);
        catalogue = reseal_and_open(file, counts);
    }
    return catalogue;
}

/* Alone, then over itself, then with something acquired. */
static void load(const kiln_catalogue *catalogue, allocations *counts) {
    kiln_layer layers[] = {{.catalogue = catalogue}, {.catalogue = catalogue}};
    kiln_library_options options = {.layers = layers,
                                    .layer_count = 1,
                                    .on_demand = true,
                                    .allocator = counting_allocator(counts)};
    kiln_library *library = kiln_library_create(&options, NULL);
    if (!library) {
        return;
    }
    assert_ok(kiln_library_set_layers(library, layers, 2, &error), error);
    const kiln_generation *generation = kiln_library_finish(library, &error);
    assert_ok(generation, error);
    const kiln_contents *contents = kiln_catalogue_get_contents(catalogue);
    for (uint32_t i = 0; i < contents->sheet_count; i++) {
        kiln_id id = contents->sheets[i].id;
        assert_ok(kiln_catalogue_find_sheet(kiln_generation_get_catalogue(generation), id, &error),
                  error);
        assert_ok(kiln_library_acquire(library, id, &error), error);
    }
    kiln_library_finish(library, NULL);
    kiln_library_destroy(library);
}

/* As manifestc's inspect, diff and extract do. */
static void inspect(const kiln_catalogue *catalogue) {
    static kiln_catalogue *sample;
    sample = sample ? sample : file_open(sample_file(), NULL);
    overview_print(catalogue, fuzz_nowhere());
    describe_catalogue(catalogue, fuzz_nowhere());
    diff_print(sample, catalogue, false, fuzz_nowhere(), &(bool){false}, NULL);
    const kiln_contents *contents = kiln_catalogue_get_contents(catalogue);
    for (uint32_t i = 0; i < contents->image_count; i++) {
        bitmap picture = {0};
        extract_picture(catalogue, &contents->images[i], &picture, NULL);
        bitmap_free(&picture);
    }
}

static bool run(char *bytes, size_t size) {
    catalogue_file file = {(uint8_t *)bytes, size};
    allocations counts = {0};
    kiln_catalogue *catalogue = open_crafted(&file, &counts);
    if (catalogue) {
        use_catalogue(catalogue, size);
        load(catalogue, &counts);
        inspect(catalogue);
    }
    kiln_release(catalogue);
    assert_int_equal(counts.live, 0);
    return catalogue != NULL;
}

static void write_seeds(scratch folder) {
    kiln_contents *contents = sample_contents();
    EDIT(contents->materials[0].pass_count, uint32_t) = 0; /* its program is another catalogue's */
    catalogue_file file = sample_file_of(contents);
    scratch_write_bytes(folder, "sample.kcat", file.bytes, file.size);
    for (int i = 0; sample_is_fixture(sample_trees()[i]); i++) {
        sample_bake(sample_trees()[i], folder, scratch_format("%d.kcat", i));
    }
}

/* Changes one section, which may grow or shrink, and moves those after it. */
static void mutate(fuzz_mutation *input) {
    uint8_t *entry = input->bytes + 32 + 40 * random_below(&input->seed, KILN_KIND_COUNT);
    uint64_t offset = input->size < KILN_HEADER_SIZE ? 0 : kiln_load64(entry + 8);
    uint64_t size = offset ? kiln_load64(entry + 16) : 0;
    if (offset < KILN_HEADER_SIZE || size == 0 || !kiln_range_fits(offset, size, input->size) ||
        input->size > input->room) {
        input->size = input->mutate_bytes(input->bytes, input->size, input->room);
        return;
    }
    size_t rest = input->size - offset - size;
    uint8_t *parked =
        memmove(input->bytes + input->room - rest, input->bytes + offset + size, rest);
    size_t changed = input->mutate_bytes(input->bytes + offset, size, input->room - rest - offset);
    memmove(input->bytes + offset + changed, parked, rest);
    input->size = offset + changed + rest;
    kiln_store64(entry + 16, changed);
    while ((entry += 40) < input->bytes + KILN_HEADER_SIZE) {
        kiln_store64(entry + 8, kiln_load64(entry + 8) + changed - size);
    }
}

const fuzz_target fuzz_catalogue = {"catalogue", run, write_seeds, mutate};

/* One document of any class, or an index, built in a tree that has every sample's other files and
 * every fixture as a base. What builds must then load. */
#include "tests/fuzz/fuzz.h"

#include "compiler/manifest/select.h"
#include "compiler/support/text.h"
#include "tests/fuzz/catalogue.h"

#include <kiln/library.h>

#include <stdio.h>

#define MOST_LAYERS 16

static struct {
    const char *document;
    const char *index;
    const char *bases[MOST_LAYERS];
    kiln_layer layers[MOST_LAYERS];
    compile_options options;
} site;

static void add_sample(scratch tree, const char *graphics) {
    tree_file_list files = sample_files(graphics);
    for (uint32_t i = 0; i < files.count; i++) {
        tree_file file = files.items[i];
        /* At a large size, an outline font takes seconds of FreeType's time. */
        if (!text_ends_with(file.name, ".ttf")) {
            sample_copy(file, tree, scratch_format("graphics/%s", file.name));
        }
    }
    uint32_t count = site.options.base_count;
    const char *base = sample_bake(graphics, tree, scratch_format("%u.kcat", count));
    if (base && count + 1 < MOST_LAYERS) {
        site.bases[count] = site.layers[count].path = base;
        site.options.base_count++;
    }
}

static void prepare(void) {
    static const char *const index = "graphics/" INDEX_NAME;
    scratch tree = scratch_new();
    site.document = scratch_path(tree, "graphics/fuzz.json");
    site.index = scratch_path(tree, index);
    site.options = (compile_options){
        tree.path, &index, 1, site.bases, .jobs = 1, .output = scratch_path(tree, "out.kcat")};
    for (const char *const *graphics = sample_trees(); *graphics; graphics++) {
        add_sample(tree, *graphics);
    }
    site.layers[site.options.base_count].path = site.options.output;
}

/* It may replace an asset that a base needs as it was, so only the file itself must be sound. */
static void load(void) {
    kiln_error error;
    kiln_catalogue *catalogue =
        kiln_catalogue_open(&(kiln_catalogue_options){.path = site.options.output}, &error);
    assert_ok(catalogue, error);
    use_catalogue(catalogue, 1);
    kiln_release(catalogue);
    kiln_library_options options = {.layers = site.layers,
                                    .layer_count = site.options.base_count + 1};
    kiln_library_destroy(kiln_library_create(&options, NULL));
    remove(site.options.output);
}

static bool run(char *bytes, size_t size) {
    static const char listing[] = "{\"version\": \"2.0\", \"manifests\": [\"fuzz.json\"]}";
    if (!site.document) {
        prepare();
    }
    bool is_index = strstr(bytes, "\"manifests\"");
    fuzz_write(site.index, is_index ? bytes : listing, is_index ? size : strlen(listing));
    fuzz_write(site.document, bytes, size);
    compile_result result = compile(&site.options);
    bool built = result.ok;
    fuzz_check_report(result.report, size);
    compile_free(&result);
    if (built) {
        load();
    }
    return built;
}

static void write_seeds(scratch folder) {
    for (int tree = 0; sample_trees()[tree]; tree++) {
        tree_file_list files = sample_files(sample_trees()[tree]);
        for (uint32_t i = 0; i < files.count; i++) {
            if (text_ends_with(files.items[i].name, ".json")) {
                sample_copy(files.items[i], folder, scratch_format("%d-%u.json", tree, i));
            }
        }
    }
}

const fuzz_target fuzz_manifests = {"manifests", run, write_seeds, fuzz_mutate_json};

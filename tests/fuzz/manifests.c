/* One document of any class, or an index. The number of spaces that it starts with picks a sample,
 * which gives it files to name and a base to refer to. What builds must then open. */
#include "tests/fuzz/fuzz.h"

#include "compiler/project/select.h"
#include "compiler/support/text.h"
#include "tests/fuzz/catalogue.h"

#include <kiln/library.h>

#include <stdio.h>
#include <sys/stat.h>

/* Larger images and fonts are left out: the time would go to stb_image and FreeType. */
#define LARGEST_FILE 8192

typedef struct site {
    const char *root;
    const char *document;
    const char *index;
    const char *base;
    const char *output;
} site;

static const char *const index_name = "graphics/" INDEX_NAME;
static site *sites;
static size_t site_count;

static site make_site(const char *graphics) {
    scratch tree = scratch_new();
    tree_file_list files = sample_files(graphics);
    for (uint32_t i = 0; i < files.count; i++) {
        struct stat status;
        if (stat(files.items[i].path, &status) == 0 && status.st_size <= LARGEST_FILE) {
            sample_copy(files.items[i], tree, scratch_format("graphics/%s", files.items[i].name));
        }
    }
    return (site){tree.path, scratch_path(tree, "graphics/fuzz.json"),
                  scratch_path(tree, index_name), sample_bake(graphics, tree, "base.kcat"),
                  scratch_path(tree, "out.kcat")};
}

static void prepare(void) {
    while (sample_trees()[site_count]) {
        site_count++;
    }
    sites = scratch_allocate(site_count * sizeof *sites);
    for (size_t i = 0; i < site_count; i++) {
        sites[i] = make_site(sample_trees()[i]);
    }
}

/* It may replace an asset that its base needs as it was, so the two together may be refused. */
static void load(const site *site) {
    kiln_error error;
    kiln_catalogue *catalogue =
        kiln_catalogue_open(&(kiln_catalogue_options){.path = site->output}, &error);
    assert_ok(catalogue, error);
    use_catalogue(catalogue, 1);
    kiln_layer layers[] = {{.path = site->base}, {.catalogue = catalogue}};
    kiln_library_options options = {.layers = layers, .layer_count = 2, .on_demand = true};
    kiln_library_destroy(kiln_library_create(&options, NULL));
    kiln_release(catalogue);
    remove(site->output);
}

static bool run(char *bytes, size_t size) {
    static const char listing[] = "{\"version\": \"2.0\", \"manifests\": [\"fuzz.json\"]}";
    if (!sites) {
        prepare();
    }
    const site *site = &sites[strspn(bytes, " ") % site_count];
    bool is_index = strstr(bytes, "\"manifests\"");
    fuzz_write(site->index, is_index ? bytes : listing, is_index ? size : strlen(listing));
    fuzz_write(site->document, bytes, size);
    compile_result result = compile(&(compile_options){site->root, &index_name, 1, &site->base, 1,
                                                       .jobs = 1, .output = site->output});
    bool built = result.ok;
    fuzz_check_report(result.report, size);
    compile_free(&result);
    if (built) {
        load(site);
    }
    return built;
}

static void write_seeds(scratch folder) {
    for (int tree = 0; sample_trees()[tree]; tree++) {
        tree_file_list files = sample_files(sample_trees()[tree]);
        for (uint32_t i = 0; i < files.count; i++) {
            if (text_ends_with(files.items[i].name, ".json")) {
                const char *text = scratch_read((scratch){"."}, files.items[i].path, NULL);
                scratch_write(folder, scratch_format("%d-%u.json", tree, i),
                              scratch_format("%*s%s", tree, "", text));
            }
        }
    }
}

const fuzz_target fuzz_manifests = {"manifests", run, write_seeds, fuzz_mutate_json};

/* A Tiled map, and after it the files "set" and "template" that it may name, beside the image
 * art.png. What builds must then open. */
#include "tests/fuzz/fuzz.h"

#include "compiler/project/select.h"
#include "tests/fuzz/catalogue.h"

#include <stdio.h>

#define FILE_COUNT 3

static const char *root, *output, *paths[FILE_COUNT];

static void prepare(void) {
    static const char *const names[FILE_COUNT] = {"graphics/map", "graphics/set",
                                                  "graphics/template"};
    scratch tree = scratch_new();
    root = tree.path;
    output = scratch_path(tree, "out.kcat");
    scratch_write_solid_png(tree, "graphics/art.png", 8, 8, 0xFF8000FF);
    scratch_write_json(tree, "graphics/" INDEX_NAME, "{'version': '2.0', 'manifests': ['a.json']}");
    scratch_write_json(tree, "graphics/a.json",
                       "{'asset_class': 'art', 'version': '2.0+kiln', 'namespace': 'f',"
                       " 'sources': [{'file': 'map'}]}");
    for (size_t i = 0; i < FILE_COUNT; i++) {
        paths[i] = scratch_path(tree, names[i]);
    }
}

static bool run(char *bytes, size_t size) {
    static const char *const index = "graphics/" INDEX_NAME;
    if (!root) {
        prepare();
    }
    char *rest = bytes;
    for (size_t i = 0; i < FILE_COUNT; i++) {
        size_t length;
        const char *part = fuzz_next_part(&rest, &length, bytes + size);
        fuzz_write(paths[i], part, length);
    }
    compile_result result =
        compile(&(compile_options){root, &index, 1, .jobs = 1, .output = output});
    bool built = result.ok;
    fuzz_check_report(result.report, size);
    compile_free(&result);
    if (built) {
        kiln_error error;
        kiln_catalogue *catalogue =
            kiln_catalogue_open(&(kiln_catalogue_options){.path = output}, &error);
        assert_ok(catalogue, error);
        use_catalogue(catalogue, 1);
        kiln_release(catalogue);
        remove(output);
    }
    return built;
}

const fuzz_target fuzz_maps = {"maps", run, NULL, fuzz_mutate_json};

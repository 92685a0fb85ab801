/* A Tiled tileset or an Aseprite sheet, beside the image art.png. What imports must then bake. */
#include "tests/fuzz/fuzz.h"

#include "compiler/import/import.h"
#include "compiler/project/select.h"

#include <stdio.h>

static import_options options;
static const char *root;

static void prepare(void) {
    scratch tree = scratch_new();
    root = tree.path;
    uint8_t pixels[16 * 16 * 4];
    for (size_t i = 0; i < sizeof pixels; i++) {
        pixels[i] = i % 4 == 3 ? 255 : i / 4;
    }
    scratch_write_png(tree, "graphics/art.png", 16, 16, pixels);
    scratch_write_json(tree, "graphics/" INDEX_NAME,
                       "{'version': '2.0', 'manifests': ['out.json']}");
    options = (import_options){scratch_path(tree, "graphics/source"),
                               scratch_path(tree, "graphics/out.json"), "art", .force = true};
}

static void check_document(void) {
    static const char *const index = "graphics/" INDEX_NAME;
    compile_result result = compile(&(compile_options){root, &index, 1, .jobs = 1});
    diagnostics list = report_finish(result.report);
    for (uint32_t i = 0; i < list.count; i++) {
        require(list.items[i].severity != SEVERITY_ERROR, "what was imported does not bake: %s",
                list.items[i].message);
    }
    compile_free(&result);
}

static bool run(char *bytes, size_t size) {
    if (!root) {
        prepare();
    }
    options.border = size % 3;
    report *report = report_create(NULL);
    draft *draft = draft_create(&options, report);
    import_read_text(draft, bytes, size);
    import_result result;
    bool imported = import_write(draft, &result);
    assert_true(imported != report_failed(report));
    fuzz_check_report(report, size);
    if (imported) {
        check_document();
    }
    for (uint32_t i = 0; i < result.files.count; i++) {
        remove(result.files.items[i].path);
    }
    draft_destroy(draft);
    report_destroy(report);
    return imported;
}

const fuzz_target fuzz_importers = {"importers", run, NULL, fuzz_mutate_json};

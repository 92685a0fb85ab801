/* Any artist's source, beside the image art.png. What is read must obey a catalogue's rules, and
 * what imports must then bake. */
#include "tests/fuzz/fuzz.h"

#include "compiler/import/import.h"
#include "compiler/project/select.h"
#include "compiler/sources/pixels.h"
#include "runtime/assets/check.h"
#include "tests/support/art.h"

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

static void check_pixels(const art_image *image, report *report) {
    art_pixels pixels;
    if (!art_pixels_open(&pixels, image, report)) {
        return;
    }
    for (uint32_t i = 0; i < image->uses.count; i++) {
        const art_use *use = &image->uses.items[i];
        art_frame frame = art_frame_of(use->sheet, use->first + use->count - 1);
        art_picture picture;
        if (art_pixels_cut(&pixels, &frame, ART_TRIMMED, &picture)) {
            assert_true(picture.x + picture.image.width <= frame.width &&
                        picture.y + picture.image.height <= frame.height);
            bitmap_free(&picture.image);
        }
    }
    art_pixels_close(&pixels);
}

static void check_art(art *art) {
    for (uint32_t i = 0; i < art->sheets.count; i++) {
        kiln_error error;
        const kiln_sheet_info *info = sheet_on_one_page(&art->arena, art->sheets.items[i]);
        assert_ok(kiln_sheet_check(info, NULL, &error), error);
    }
    report *quiet = report_create(NULL);
    for (uint32_t i = 0; i < art->images.count; i++) {
        check_pixels(art->images.items[i], quiet);
    }
    report_destroy(quiet);
}

static bool run(char *bytes, size_t size) {
    if (!root) {
        prepare();
    }
    options.border = size % 3;
    report *report = report_create(NULL);
    draft *draft = draft_create(&options, report);
    fuzz_write(options.source, bytes, size);
    import_read_file(draft);
    check_art(draft->art);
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

static void write_seeds(scratch folder) {
    fuzz_aseprite.write_seeds(folder);
}

const fuzz_target fuzz_importers = {"importers", run, write_seeds, fuzz_mutate_json};

#include "tests/compiler/sources/described.h"

#include "compiler/sources/pixels.h"
#include "compiler/support/path.h"
#include "runtime/assets/check.h"
#include "tests/support/art.h"
#include "tests/support/aseprite.h"

static art *last;
static report *last_report;
static tree *last_tree;

const art *describe(scratch folder, const char *name, art_options options, bool within) {
    if (last) {
        art_destroy(last);
        tree_destroy(last_tree);
        report_destroy(last_report);
    }
    last_report = report_create(&(report_options){.ungrouped = true});
    last_tree = tree_create(folder.path, last_report);
    options.tree = within ? last_tree : NULL;
    const char *path = scratch_path(folder, name);
    last = art_read_file((tree_file){within ? name : path, path}, &options, last_report);
    assert_int_equal(last->failed, report_failed(last_report));
    return last;
}

const art *describe_quietly(scratch folder, const char *name) {
    describe(folder, name, (art_options){0}, true);
    assert_string_equal(described_diagnostics(), "");
    return last;
}

const char *described_diagnostics(void) {
    diagnostics found = report_finish(last_report);
    const char *text = "";
    for (uint32_t i = 0; i < found.count; i++) {
        const diagnostic *item = &found.items[i];
        text = scratch_format("%s%u: %s: %s\n", text, item->line, code_table[item->code].name,
                              item->message);
    }
    return text;
}

const char *described_inputs(void) {
    input_list inputs = tree_inputs(last_tree);
    const char *text = "";
    for (uint32_t i = 0; i < inputs.count; i++) {
        text = scratch_format("%s%s%s ", text, path_name(inputs.items[i].path),
                              inputs.items[i].kind == INPUT_MISSING ? "?" : "");
    }
    return text;
}

static const art_sheet *find_sheet(const char *name) {
    require(name || last->sheets.count == 1, "not one sheet:\n%s", described_diagnostics());
    uint32_t i = 0;
    while (name && i < last->sheets.count && strcmp(last->sheets.items[i]->name, name) != 0) {
        i++;
    }
    require(i < last->sheets.count, "no sheet %s:\n%s", name, described_diagnostics());
    return last->sheets.items[i];
}

const kiln_sheet_info *described_sheet(const char *name) {
    const kiln_sheet_info *info = sheet_on_one_page(&last->arena, find_sheet(name));
    kiln_error error;
    assert_ok(kiln_sheet_check(info, NULL, &error), error);
    return info;
}

const char *clips_text(const kiln_sheet_info *sheet) {
    const char *text = "";
    for (const kiln_clip *clip = sheet->clips; clip < sheet->clips + sheet->clip_count; clip++) {
        text = scratch_format("%s%s", text, clip->name.text);
        for (uint32_t i = 0; i < clip->frame_count; i++) {
            text = scratch_format("%s %u", text, clip->frames[i].cell);
        }
        text = scratch_format("%s%s; ", text, clip->loop ? "" : " once");
    }
    return text;
}

static const char *value_text(const kiln_property *item) {
    switch (item->type) {
    case KILN_PROPERTY_TEXT:
        return scratch_format("'%s'", item->text ? item->text : "");
    case KILN_PROPERTY_NUMBER:
        return scratch_format("%.2f", item->number);
    case KILN_PROPERTY_BOOL:
        return item->integer ? "true" : "false";
    case KILN_PROPERTY_COLOR:
        return scratch_format("#%08x", (unsigned)item->integer);
    case KILN_PROPERTY_MAP:
    case KILN_PROPERTY_LIST:
        return scratch_format("(%s)", properties_text(item->members));
    default:
        return scratch_format("%lld", (long long)item->integer);
    }
}

const char *properties_text(kiln_properties properties) {
    const char *text = "";
    for (uint32_t i = 0; i < properties.count; i++) {
        const char *name = properties.items[i].name.text;
        text = scratch_format("%s%s%s%s%s", text, i ? " " : "", name ? name : "", name ? "=" : "",
                              value_text(&properties.items[i]));
    }
    return text;
}

void write_drawing(scratch folder, const char *name, const char *drawing) {
    uint32_t width, height;
    const uint32_t *colors = aseprite_draw(drawing, &width, &height);
    uint8_t *pixels = scratch_allocate((size_t)width * height * 4);
    for (size_t i = 0; i < (size_t)width * height * 4; i++) {
        pixels[i] = (uint8_t)(colors[i / 4] >> (24 - i % 4 * 8));
    }
    scratch_write_png(folder, name, (int)width, (int)height, pixels);
}

static char letter_of(const uint8_t *pixel) {
    int channels = (pixel[0] > 0) | (pixel[1] > 0) << 1 | (pixel[2] > 0) << 2;
    return "krgyb??w."[pixel[3] ? channels : 8];
}

const char *cell_drawing(const char *name, uint32_t cell) {
    art_frame frame = art_frame_of(find_sheet(name), cell);
    art_pixels pixels;
    art_picture picture;
    if (!art_pixels_open(&pixels, frame.image, last_report)) {
        return described_diagnostics();
    }
    assert_true(art_pixels_cut(&pixels, &frame, ART_TRIMMED, &picture));
    art_pixels_close(&pixels);
    const char *text = scratch_format("%u,%u", picture.x, picture.y);
    for (uint32_t y = 0; y < picture.image.height; y++) {
        for (uint32_t x = 0; x < picture.image.width; x++) {
            text = scratch_format("%s%s%c", text,
                                  x   ? ""
                                  : y ? "/"
                                      : " ",
                                  letter_of(bitmap_at(&picture.image, x, y)));
        }
    }
    bitmap_free(&picture.image);
    return text;
}

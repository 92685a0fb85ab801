#include "tests/compiler/art/arts.h"

#include "compiler/image/filter.h"

void write_art(scratch tree, const char *members) {
    write_document(tree, "art.json", "art", members);
}

scratch art_tree(const char *members) {
    scratch tree = scratch_new();
    tree_write_index(tree, "art.json");
    write_art(tree, members);
    return tree;
}

void write_picture(scratch tree, const char *name, const char *drawing) {
    uint32_t width, height;
    uint32_t *colors = aseprite_draw(drawing, &width, &height);
    uint8_t *pixels = scratch_allocate((size_t)width * height * 4);
    for (size_t i = 0; i < (size_t)width * height * 4; i++) {
        pixels[i] = (uint8_t)(colors[i / 4] >> (24 - 8 * (i % 4)));
    }
    scratch_write_png(tree, scratch_format("graphics/%s", name), (int)width, (int)height, pixels);
}

void write_frames(scratch tree, const char *name, const char *const *drawings) {
    uint32_t width, height;
    aseprite_draw(drawings[0], &width, &height);
    aseprite *file = aseprite_new((aseprite_canvas){width, height});
    uint32_t layer = aseprite_add_layer(file, (aseprite_layer){"body"});
    for (uint32_t i = 0; drawings[i]; i++) {
        aseprite_add_cel(file, (aseprite_cel){layer, i, .drawing = drawings[i]});
    }
    aseprite_write(file, tree, scratch_format("graphics/%s", name));
}

/* Opening verifies every page, so the last one is remembered. */
static const kiln_catalogue *opened(baked result) {
    static const char *bytes;
    static const kiln_catalogue *last;
    require(result.ok, "the build said:\n%s", result.said);
    if (bytes != result.bytes) {
        bytes = result.bytes;
        last = baked_catalogue(result);
    }
    return last;
}

const kiln_sheet_info *baked_sheet(baked result, const char *id) {
    kiln_error error;
    const kiln_sheet_info *sheet =
        kiln_catalogue_find_sheet(opened(result), kiln_id_of(id), &error);
    assert_ok(sheet, error);
    return sheet;
}

const char *baked_sheet_ids(baked result) {
    const kiln_contents *contents = kiln_catalogue_get_contents(opened(result));
    const char *ids = "";
    for (uint32_t i = 0; i < contents->sheet_count; i++) {
        ids = scratch_format("%s%s ", ids, contents->sheets[i].id.text);
    }
    return ids;
}

const char *baked_image_ids(baked result) {
    const kiln_contents *contents = kiln_catalogue_get_contents(opened(result));
    const char *ids = "";
    for (uint32_t i = 0; i < contents->image_count; i++) {
        ids = scratch_format("%s%s ", ids, contents->images[i].id.text);
    }
    return ids;
}

bitmap baked_frame(baked result, const char *id, uint32_t cell) {
    const kiln_sheet_info *sheet = baked_sheet(result, id);
    kiln_place place;
    assert_true(kiln_sheet_place(sheet, cell, &place, NULL));
    kiln_id image = sheet->page_count ? sheet->pages[place.page] : sheet->image;
    bitmap page = baked_level(result, image.text, 0);
    bitmap frame = {scratch_allocate((size_t)place.frame_width * place.frame_height * 4),
                    place.frame_width, place.frame_height};
    bitmap_copy(&frame, place.trim_x, place.trim_y, &page,
                (rectangle){place.x, place.y, place.width, place.height});
    return frame;
}

const char *baked_drawing(baked result, const char *id, uint32_t cell) {
    bitmap frame = baked_frame(result, id, cell);
    char *drawing = scratch_allocate((size_t)(frame.width + 1) * frame.height);
    char *next = drawing;
    for (uint32_t y = 0; y < frame.height; y++) {
        for (uint32_t x = 0; x < frame.width; x++) {
            const uint8_t *pixel = bitmap_at(&frame, x, y);
            int lit = (pixel[0] > 0) | (pixel[1] > 0) << 1 | (pixel[2] > 0) << 2;
            *next++ = "krgyb??w."[pixel[3] ? lit : 8];
        }
        *next++ = y + 1 < frame.height ? '/' : '\0';
    }
    return drawing;
}

#include "tests/compiler/import/imported.h"

static kiln_catalogue *baked;

void write_marked_png(scratch tree, const char *name, int width, int height, uint8_t mark) {
    uint8_t *pixels = scratch_allocate((size_t)width * height * 4);
    for (int i = 0; i < width * height; i++) {
        memcpy(pixels + 4 * i, (uint8_t[]){i % width, i / width, mark, 255}, 4);
    }
    scratch_write_png(tree, name, width, height, pixels);
}

const kiln_sheet_info *imported_sheet(const char *name) {
    kiln_error error;
    kiln_id id = kiln_id_of(scratch_format("art:%s", name));
    const kiln_sheet_info *sheet = kiln_catalogue_find_sheet(baked, id, &error);
    assert_ok(sheet, error);
    return sheet;
}

const kiln_sheet_info *bake_imported(scratch tree, const char *name) {
    kiln_error error;
    tree_write_index(tree, "out.json");
    kiln_release(baked);
    baked = NULL;
    const char *path = tree_bake(tree, "out.kcat");
    baked = kiln_catalogue_open(&(kiln_catalogue_options){.path = path}, &error);
    assert_ok(baked, error);
    return imported_sheet(name);
}

uint32_t cell_pixel(const kiln_sheet_info *sheet, uint32_t index, int x, int y) {
    kiln_error error;
    kiln_cell cell;
    assert_ok(kiln_sheet_cell(sheet, index, &cell, &error), error);
    const kiln_image_info *image = kiln_catalogue_find_image(baked, cell.image, &error);
    assert_ok(image, error);
    uint32_t column = cell.x + x;
    uint32_t row = cell.y + y;
    require(column < image->width && row < image->height, "%d,%d is off the image", x, y);
    size_t size = kiln_image_size(image);
    uint8_t *pixels = malloc(size);
    assert_ok(kiln_catalogue_read_image(baked, image, pixels, size, &error), error);
    const uint8_t *at = pixels + ((size_t)(image->height - 1 - row) * image->width + column) * 4;
    uint32_t color = (uint32_t)at[0] << 24 | at[1] << 16 | at[2] << 8 | at[3];
    free(pixels);
    return color & 255 ? color : 0; /* whatever colour was bled into it */
}

const char *clip_text(const kiln_sheet_info *sheet, const char *name) {
    kiln_error error;
    const kiln_clip *clip = kiln_sheet_find_clip(sheet, kiln_id_of(name), (kiln_id){0}, &error);
    assert_ok(clip, error);
    const char *text = "";
    for (uint32_t i = 0; i < clip->frame_count; i++) {
        text = scratch_format("%s%u:%u ", text, clip->frames[i].cell, clip->frames[i].duration_ms);
    }
    return scratch_format("%s%s", text, clip->loop ? "loop" : "once");
}

const char *warnings_of(const process *run) {
    assert_status(run, 0);
    return run->err;
}

#include "compiler/kinds/atlas/extract.h"

#include "compiler/image/filter.h"
#include "compiler/kinds/image/extract.h"
#include "compiler/support/path.h"
#include "compiler/support/text.h"
#include "runtime/assets/sheet.h"
#include "runtime/catalogue/catalogue.h"

#include <math.h>

/* Frames that would make a wider row are laid out as a square. */
#define WIDEST_ROW 4096

static bool copy_cells(const kiln_catalogue *catalogue, const kiln_sheet_info *sheet,
                       const bitmap *picture, kiln_error *error) {
    for (uint32_t page = 0; page < sheet->page_count; page++) {
        const kiln_image_info *image =
            kiln_catalogue_find_image(catalogue, sheet->pages[page], error);
        bitmap pixels;
        if (!image || !extract_picture(catalogue, image, &pixels, error)) {
            return false;
        }
        for (uint32_t i = 0; i < sheet->place_count; i++) {
            const kiln_place *place = &sheet->places[i];
            kiln_place home = kiln_grid_place(sheet, i);
            if (place->page == page) {
                bitmap_copy(picture, home.x + place->trim_x, home.y + place->trim_y, &pixels,
                            (rectangle){place->x, place->y, place->width, place->height});
            }
        }
        bitmap_free(&pixels);
    }
    return true;
}

/* Gives a sheet of frames a grid and an image that hold them. */
static bool arrange_frames(kiln_sheet_info *sheet, kiln_error *error) {
    uint64_t width = sheet->grid.frame_width;
    uint64_t height = sheet->grid.frame_height;
    uint64_t count = sheet->place_count;
    uint64_t square = (uint64_t)ceil(sqrt((double)(count * height) / (double)width));
    uint64_t columns = count * width <= WIDEST_ROW || square > count ? count : square;
    uint64_t rows = (count + columns - 1) / columns;
    if (columns * width > KILN_MAX_IMAGE_SIDE || rows * height > KILN_MAX_IMAGE_SIDE) {
        return kiln_fail(error, KILN_ERROR_LIMIT,
                         "the frames of \"%s\" are too large for one picture; extract its page "
                         "\"%s\"",
                         sheet->id.text, sheet->pages[0].text);
    }
    sheet->grid = (kiln_grid){.frame_width = (uint32_t)width,
                              .frame_height = (uint32_t)height,
                              .rows = (uint32_t)rows,
                              .columns = (uint32_t)columns};
    sheet->image_width = (uint32_t)(columns * width);
    sheet->image_height = (uint32_t)(rows * height);
    return true;
}

static bool extract_sheet(const kiln_catalogue *catalogue, kiln_sheet_info sheet, bitmap *picture,
                          kiln_error *error) {
    if (!sheet.image.hash && !arrange_frames(&sheet, error)) {
        return false;
    }
    if (!picture->pixels) {
        *picture = bitmap_create(sheet.image_width, sheet.image_height);
    }
    return picture->width != sheet.image_width || picture->height != sheet.image_height ||
           copy_cells(catalogue, &sheet, picture, error);
}

/* Leaves the picture empty if no grid moved from there. */
static bool extract_moved(const kiln_catalogue *catalogue, const char *path, bitmap *picture,
                          kiln_error *error) {
    kiln_arena arena = {0};
    kiln_id id = kiln_id_of(text_composed(&arena, path_normalize(&arena, path)));
    uint64_t other = kiln_path_respell(id);
    kiln_arena_free(&arena);
    const kiln_contents *contents = kiln_catalogue_get_contents(catalogue);
    for (uint32_t i = 0; i < contents->sheet_count; i++) {
        const kiln_sheet_info *sheet = &contents->sheets[i];
        if (sheet->place_count && sheet->image.text &&
            (sheet->image.hash == id.hash || sheet->image.hash == other) &&
            !extract_sheet(catalogue, *sheet, picture, error)) {
            return false;
        }
    }
    return true;
}

bool extract_named(const kiln_catalogue *catalogue, const char *name, bitmap *picture,
                   kiln_error *error) {
    *picture = (bitmap){0};
    const kiln_image_info *image = extract_find(catalogue, name, error);
    const kiln_sheet_info *sheet =
        image ? NULL : kiln_catalogue_find_sheet(catalogue, kiln_id_of(name), NULL);
    if (sheet && sheet->place_count) {
        return extract_sheet(catalogue, *sheet, picture, error);
    }
    image = sheet ? extract_find(catalogue, sheet->image.text, error) : image;
    return image ? extract_picture(catalogue, image, picture, error)
                 : extract_moved(catalogue, name, picture, error) && picture->pixels;
}

#include "compiler/kinds/image/extract.h"

#include "compiler/kinds/image/pixels.h"
#include "compiler/support/path.h"
#include "compiler/support/text.h"
#include "runtime/catalogue/catalogue.h"

#include <stdlib.h>

/* The commonest slip is to leave out the first folders, as a manifest does. */
static suggestion suggest_image(kiln_arena *arena, const kiln_contents *contents,
                                const char *path) {
    suggestion search = {.word = path};
    const char *ending = arena_format(arena, "/%s", path);
    for (uint32_t i = 0; i < contents->image_count; i++) {
        const char *candidate = contents->images[i].id.text;
        if (text_ends_with(candidate, ending)) {
            return (suggestion){.word = path, .best = candidate};
        }
        suggestion_offer(&search, candidate);
    }
    return search;
}

const kiln_image_info *extract_find(const kiln_catalogue *catalogue, const char *path,
                                    kiln_error *error) {
    kiln_arena arena = {0};
    const char *normal = path_normalize(&arena, path);
    const kiln_image_info *image = kiln_catalogue_find_image(catalogue, kiln_id_of(normal), NULL);
    if (!image) {
        suggestion search = suggest_image(&arena, kiln_catalogue_get_contents(catalogue), normal);
        kiln_fail(error, KILN_ERROR_NOT_FOUND, "%s has no image \"%s\"%s",
                  kiln_catalogue_get_name(catalogue), path,
                  search.best ? suggestion_text(&arena, &search) : "; `inspect` lists its images");
    }
    kiln_arena_free(&arena);
    return image;
}

bool extract_picture(const kiln_catalogue *catalogue, const kiln_image_info *image, bitmap *picture,
                     kiln_error *error) {
    size_t size = kiln_image_size(image);
    uint8_t *pixels = must(malloc(size));
    bool ok = kiln_catalogue_read_image(catalogue, image, pixels, size, error);
    if (ok) {
        *picture =
            bitmap_create(image->width, image->height * kiln_image_level(image, 0).layer_count);
        size_t row_size = (size_t)image->width * 4;
        for (uint32_t y = 0; y < picture->height; y++) {
            uint32_t within = y % image->height;
            uint32_t row = y - within + pixels_stored_row(image, within);
            memcpy(bitmap_at(picture, 0, y), pixels + row * row_size, row_size);
        }
    }
    free(pixels);
    return ok;
}

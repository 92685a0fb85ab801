#include "runtime/layers/refit.h"

#include "runtime/assets/sheet.h"
#include "runtime/catalogue/private.h"
#include "runtime/pixels/alpha.h"
#include "runtime/pixels/bleed.h"
#include "runtime/pixels/extrude.h"
#include "runtime/pixels/finish.h"

/* Gives the picture as its file had it, as far as baking can be undone. */
static bool read_source(const kiln_asset *asset, const kiln_bitmap *picture, kiln_error *error) {
    const kiln_image_info *stored = asset->refit->stored;
    if (!kiln_catalogue_read_level_0(asset->catalogue, stored, picture->pixels, error)) {
        return false;
    }
    kiln_bitmap_turn_over(picture);
    if (stored->alpha == KILN_ALPHA_PREMULTIPLIED) {
        kiln_pixels_unpremultiply(picture->pixels, (size_t)picture->width * picture->height);
    } else if (stored->source.hidden_color) {
        kiln_bitmap_restore_hidden(picture, stored->source.hidden_color);
    }
    return true;
}

static bool bleeds(const kiln_refit *refit, const kiln_bitmap *picture) {
    uint32_t hidden_color;
    return kiln_bleed_applies(refit->bleed, picture, &hidden_color);
}

static bool read_extruded(const kiln_asset *asset, const kiln_bitmap *result,
                          const kiln_allocator *allocator, kiln_error *error) {
    const kiln_image_source *plan = &((const kiln_image_info *)asset->info)->source;
    kiln_bitmap source = {
        kiln_allocate_raw(allocator, (size_t)plan->width * plan->height * 4, error), plan->width,
        plan->height};
    bool done = source.pixels && read_source(asset, &source, error);
    bool bleed = done && bleeds(asset->refit, &source);
    memset(result->pixels, 0, (size_t)result->width * result->height * 4);
    for (uint32_t i = 0; done && i < plan->move_count; i++) {
        /* A grid that no longer fits is one that nothing uses any more. */
        done = !kiln_grid_fits(&plan->moves[i].from, source.width, source.height) ||
               kiln_extrude_grid(result, &source, &plan->moves[i], plan->options.extrude, bleed,
                                 allocator, error);
    }
    kiln_free(allocator, source.pixels);
    return done;
}

static bool read_in_place(const kiln_asset *asset, const kiln_bitmap *result,
                          const kiln_allocator *allocator, kiln_error *error) {
    const kiln_refit *refit = asset->refit;
    return read_source(asset, result, error) &&
           (!bleeds(refit, result) ||
            kiln_bitmap_bleed_cells(result, refit->grids, refit->grid_count, allocator, error));
}

bool kiln_refit_read(const kiln_asset *asset, uint8_t *pixels, kiln_error *error) {
    if (!pixels) {
        return kiln_catalogue_read_asset(asset->catalogue, KILN_KIND_IMAGE, asset->refit->stored,
                                         NULL, error);
    }
    const kiln_allocator *allocator = &asset->catalogue->arena.allocator;
    const kiln_image_info *image = asset->info;
    kiln_bitmap result = kiln_image_face(image, pixels, 0, 0);
    if (!(image->source.move_count ? read_extruded : read_in_place)(asset, &result, allocator,
                                                                    error)) {
        return false;
    }
    kiln_bitmap_turn_over(&result);
    return kiln_image_finish(image, pixels, allocator, error);
}

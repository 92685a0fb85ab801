#include "runtime/layers/repainting.h"

#include "runtime/assets/pixels.h"
#include "runtime/format/record.h"
#include "runtime/layers/refit.h"
#include "runtime/layers/replacement.h"
#include "runtime/layers/resizing.h"
#include "runtime/pixels/extrude.h"

/* ---- Finding the image ---- */

static const kiln_sheet_info *sheet_on(const kiln_catalogue *catalogue, kiln_id image) {
    const kiln_contents *contents = kiln_catalogue_get_contents(catalogue);
    for (uint32_t i = 0; i < contents->sheet_count; i++) {
        if (contents->sheets[i].image.hash == image.hash) {
            return &contents->sheets[i];
        }
    }
    return NULL;
}

/* An image that its own catalogue's sheets lie on may have the same path by chance, unless it
 * was baked for a base. */
static bool repaints(const kiln_layer *layer, const kiln_image_info *image) {
    return image && !layer->keep_existing && kiln_image_is_flat(image) &&
           !image->source.options.extrude &&
           (image->source.made_for_count > 0 || !sheet_on(layer->catalogue, image->id));
}

/* The overlay's image that is the last repaint of the sheet's, or NULL. */
static kiln_asset *find_repaint(const kiln_overlay *overlay, const kiln_layers *layers,
                                const kiln_asset *sheet) {
    kiln_id path = ((const kiln_sheet_info *)sheet->info)->image;
    kiln_asset_list images = overlay->assets[KILN_KIND_IMAGE];
    for (uint32_t i = layers->count; i-- > 0 && layers->items[i].catalogue != sheet->catalogue;) {
        const kiln_layer *layer = &layers->items[i];
        const kiln_image_info *own = kiln_catalogue_find_image(layer->catalogue, path, NULL);
        if (!repaints(layer, own)) {
            continue;
        }
        /* It is listed as the first layer that had the path spelt it. */
        for (uint32_t first = 0; first <= i; first++) {
            const kiln_image_info *named =
                kiln_catalogue_find_image(layers->items[first].catalogue, path, NULL);
            kiln_asset *listed = named ? kiln_assets_find(images, named->id) : NULL;
            if (listed && listed->catalogue == layer->catalogue) {
                return ((const kiln_image_info *)listed->info)->source.move_count ? NULL : listed;
            }
        }
    }
    return NULL;
}

/* ---- Laying sheets on it ---- */

/* The sheets that one image repaints. Their file was never baked whole, so `old` is what it would
 * have been. */
typedef struct repaint {
    kiln_overlay *overlay;
    kiln_asset *image;
    kiln_image_use *uses;
    uint32_t use_count;
    kiln_image_info old;
    kiln_error *error;
} repaint;

static bool take_off_pages(repaint *self, kiln_asset *sheet) {
    kiln_arena *arena = &self->overlay->arena;
    kiln_sheet_info info = *(const kiln_sheet_info *)sheet->info;
    info.image = kiln_asset_id(self->image);
    info.pages = NULL;
    info.places = NULL;
    info.digests = NULL;
    info.page_count = info.place_count = info.digest_count = 0;
    info.image_width = info.image_height = 0;
    const void *copy = kiln_record_copy(&kiln_sheet_record, &info, arena, self->error);
    kiln_image_use use = {self->uses, KILN_KIND_SHEET, copy, sheet, KILN_ROLE_FIRST};
    self->uses = copy ? kiln_arena_copy(arena, &use, 1, sizeof use, self->error) : NULL;
    if (self->uses) {
        self->use_count++;
        sheet->info = copy;
        sheet->owner = self->overlay;
    }
    return self->uses != NULL;
}

/* Puts the slots of a grid after the last move's, or below all others. False if there is no room.
 */
static bool add_move(kiln_image_info *image, kiln_grid_move *moves, const kiln_grid *from) {
    uint32_t border = image->source.options.extrude;
    kiln_grid to = *from;
    to.spacing_x = kiln_slot_side(to.frame_width, border) - to.frame_width;
    to.spacing_y = kiln_slot_side(to.frame_height, border) - to.frame_height;
    uint64_t width = (uint64_t)(to.frame_width + to.spacing_x) * to.columns;
    uint64_t height = (uint64_t)(to.frame_height + to.spacing_y) * to.rows;
    uint32_t x = 0, y = image->height;
    if (image->source.move_count > 0) {
        const kiln_grid *last = &moves[image->source.move_count - 1].to;
        uint32_t right =
            last->origin_x - border + (last->frame_width + last->spacing_x) * last->columns;
        if (right + width <= 2 * (uint64_t)image->source.width) {
            x = right;
            y = last->origin_y - border;
        }
    }
    if (x + width > KILN_MAX_IMAGE_SIDE || y + height > KILN_MAX_IMAGE_SIDE) {
        return false;
    }
    to.origin_x = x + border;
    to.origin_y = y + border;
    moves[image->source.move_count++] = (kiln_grid_move){*from, to};
    image->width = x + width > image->width ? (uint32_t)(x + width) : image->width;
    image->height = y + height > image->height ? (uint32_t)(y + height) : image->height;
    return true;
}

static bool plan_extrusion(repaint *self) {
    kiln_image_source *source = &self->old.source;
    kiln_grid_move *moves =
        kiln_arena_allocate(&self->overlay->arena, self->use_count, sizeof *moves, self->error);
    source->moves = moves;
    source->width = self->old.width;
    source->height = self->old.height;
    self->old.width = self->old.height = 0;
    for (const kiln_image_use *use = self->uses; moves && use; use = use->next) {
        kiln_grid *grid = &((kiln_sheet_info *)use->info)->grid; /* of take_off_pages' copy */
        uint32_t i = 0;
        while (i < source->move_count && memcmp(&moves[i].from, grid, sizeof *grid) != 0) {
            i++;
        }
        if (i == source->move_count && !add_move(&self->old, moves, grid)) {
            return kiln_fail(
                self->error, KILN_ERROR_LIMIT, "image \"%s\" from %s is too large to extrude",
                kiln_asset_id(self->image).text, kiln_catalogue_get_name(self->image->catalogue));
        }
        *grid = moves[i].to;
    }
    return moves != NULL;
}

/* `result` gets the image as the sheets need it. */
static bool replace(const repaint *self, const kiln_catalogue *base, kiln_asset *result) {
    const kiln_asset *image = self->image;
    kiln_image_info *stored =
        kiln_arena_copy(&self->overlay->arena, image->refit ? image->refit->stored : image->info, 1,
                        sizeof *stored, self->error);
    if (!stored) {
        return false;
    }
    kiln_image_use own = {.kind = KILN_KIND_SHEET, .info = sheet_on(image->catalogue, stored->id)};
    stored->id = kiln_asset_id(image);
    kiln_layer layers[] = {{.catalogue = base}, {.catalogue = image->catalogue}};
    kiln_version after = {.layer = &layers[1], .images = {stored}, .uses = own.info ? &own : NULL};
    kiln_version before = {.layer = &layers[0],
                           .images = {&self->old},
                           .next = &after,
                           .uses = self->uses,
                           .replacement = &after};
    return kiln_replace_image(self->overlay, &before, KILN_ROLE_FIRST, result, self->error);
}

/* `repaints` has each sheet's image, or NULL. This takes all those that have the `first` one's. */
static bool repaint_sheets(kiln_overlay *overlay, kiln_asset **repaints, uint32_t first,
                           kiln_error *error) {
    kiln_asset_list sheets = overlay->assets[KILN_KIND_SHEET];
    const kiln_catalogue *base = sheets.items[first].catalogue;
    repaint self = {overlay, repaints[first],
                    .old = kiln_image_under(base, sheets.items[first].info), .error = error};
    for (uint32_t i = first; i < sheets.count; i++) {
        if (repaints[i] == self.image) {
            repaints[i] = NULL;
            if (!take_off_pages(&self, &sheets.items[i])) {
                return false;
            }
        }
    }
    /* One that is also used whole has its options already, and must keep its layout. */
    bool also_whole = kiln_catalogue_find_image(base, self.old.id, NULL) != NULL;
    if (also_whole || sheet_on(self.image->catalogue, self.old.id)) {
        self.old.source.options.extrude = 0;
    }
    kiln_asset result;
    if ((self.old.source.options.extrude && !plan_extrusion(&self)) ||
        !replace(&self, base, &result)) {
        return false;
    }
    *self.image = also_whole ? *self.image : result;
    return true;
}

bool kiln_overlay_repaint(kiln_overlay *overlay, const kiln_layers *layers, kiln_error *error) {
    kiln_asset_list sheets = overlay->assets[KILN_KIND_SHEET];
    if (sheets.count == 0) {
        return true;
    }
    const kiln_allocator *allocator = &overlay->arena.allocator;
    kiln_asset **repaints = kiln_allocate(allocator, sheets.count, sizeof *repaints, error);
    bool done = repaints != NULL;
    for (uint32_t i = 0; done && i < sheets.count; i++) {
        const kiln_sheet_info *info = sheets.items[i].info;
        repaints[i] = info->place_count && info->image.text
                          ? find_repaint(overlay, layers, &sheets.items[i])
                          : NULL;
    }
    for (uint32_t i = 0; done && i < sheets.count; i++) {
        done = !repaints[i] || repaint_sheets(overlay, repaints, i, error);
    }
    kiln_free(allocator, repaints);
    return done;
}

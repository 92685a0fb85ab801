#include "runtime/layers/repainting.h"

#include "runtime/format/record.h"
#include "runtime/layers/resizing.h"

static bool has_sheet_on(const kiln_catalogue *catalogue, kiln_id image) {
    const kiln_contents *contents = kiln_catalogue_get_contents(catalogue);
    for (uint32_t i = 0; i < contents->sheet_count; i++) {
        if (contents->sheets[i].image.hash == image.hash) {
            return true;
        }
    }
    return false;
}

/* An image that its own catalogue's sheets lie on may have the same path by chance. */
static bool repaints(const kiln_layer *layer, const kiln_image_info *image) {
    return image && !layer->keep_existing && !image->cube && !image->source.options.extrude &&
           !has_sheet_on(layer->catalogue, image->id);
}

/* The overlay's image that is the last repaint of the sheet's, or NULL. */
static const kiln_asset *find_repaint(const kiln_overlay *overlay, const kiln_layers *layers,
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
            const kiln_asset *listed = named ? kiln_assets_find(images, named->id) : NULL;
            if (listed && listed->catalogue == layer->catalogue) {
                return listed;
            }
        }
    }
    return NULL;
}

static bool check_size(const kiln_sheet_info *sheet, const kiln_asset *asset, kiln_error *error) {
    const kiln_image_info *image = asset->info;
    kiln_resizing resizing = {.before = {sheet->image_width, sheet->image_height},
                              .after = {image->width, image->height}};
    kiln_grid_fate fate = kiln_grid_fate_after(&sheet->grid, &resizing);
    if (fate == KILN_GRID_KEPT || fate == KILN_GRID_OUTGROWN) {
        return true;
    }
    kiln_fail(error, KILN_ERROR_DAMAGED,
              "image \"%s\" from %s is %u x %u pixels and replaces one of %u x %u, so the grid "
              "would pick the wrong cells",
              image->id.text, kiln_catalogue_get_name(asset->catalogue), (unsigned)image->width,
              (unsigned)image->height, (unsigned)sheet->image_width, (unsigned)sheet->image_height);
    return kiln_sheet_blame(sheet, error);
}

static bool lay_on(kiln_overlay *overlay, kiln_asset *sheet, kiln_id image, kiln_error *error) {
    kiln_sheet_info info = *(const kiln_sheet_info *)sheet->info;
    info.image = image;
    info.pages = NULL;
    info.places = NULL;
    info.stamps = NULL;
    info.page_count = info.place_count = info.stamp_count = 0;
    info.image_width = info.image_height = 0;
    const void *copy = kiln_record_copy(&kiln_sheet_record, &info, &overlay->arena, error);
    if (copy) {
        sheet->info = copy;
        sheet->owner = overlay;
    }
    return copy != NULL;
}

bool kiln_overlay_repaint(kiln_overlay *overlay, const kiln_layers *layers, kiln_error *error) {
    kiln_asset_list sheets = overlay->assets[KILN_KIND_SHEET];
    for (uint32_t i = 0; i < sheets.count; i++) {
        kiln_asset *sheet = &sheets.items[i];
        const kiln_sheet_info *info = sheet->info;
        const kiln_asset *image =
            info->place_count && info->image.text ? find_repaint(overlay, layers, sheet) : NULL;
        if (image && !((const kiln_image_info *)image->info)->source.move_count &&
            !(check_size(info, image, error) &&
              lay_on(overlay, sheet, kiln_asset_id(image), error))) {
            return false;
        }
    }
    return true;
}

#include "runtime/layers/resizing.h"

#include "runtime/assets/search.h"
#include "runtime/pixels/extrude.h"

kiln_extent kiln_source_size(const kiln_image_info *image) {
    return image->source.move_count ? (kiln_extent){image->source.width, image->source.height}
                                    : (kiln_extent){image->width, image->height};
}

kiln_grid kiln_source_grid(const kiln_image_info *image, const kiln_grid *grid) {
    const kiln_grid_move *move =
        kiln_search(&(kiln_grid_move){.to = *grid}, image->source.moves, image->source.move_count,
                    sizeof *move, kiln_order_moves);
    return move ? move->from : *grid;
}

bool kiln_grid_is_rescaled(const kiln_grid *before, const kiln_grid *after,
                           const kiln_resizing *resizing) {
    return after->frame_width * resizing->before.width ==
               before->frame_width * resizing->after.width &&
           after->frame_height * resizing->before.height ==
               before->frame_height * resizing->after.height;
}

kiln_grid_fate kiln_grid_fate_after(const kiln_grid *grid, const kiln_resizing *resizing) {
    kiln_extent before = resizing->before, after = resizing->after;
    if (!kiln_grid_fits(grid, after.width, after.height)) {
        return KILN_GRID_CUT;
    }
    if (kiln_extents_equal(before, after)) {
        return KILN_GRID_KEPT;
    }
    if (resizing->has_sheets) {
        /* Otherwise it has made room for them. */
        return resizing->rescales ? KILN_GRID_MISPLACED : KILN_GRID_KEPT;
    }
    bool in_proportion = after.width * before.height == after.height * before.width;
    bool was_one_picture = grid->frame_width == before.width && grid->frame_height == before.height;
    if (in_proportion || was_one_picture) {
        return KILN_GRID_MISPLACED;
    }
    return after.width > before.width || after.height > before.height ? KILN_GRID_OUTGROWN
                                                                      : KILN_GRID_KEPT;
}

kiln_image_info kiln_image_under(const kiln_catalogue *catalogue, const kiln_sheet_info *sheet) {
    kiln_image_info image = {.id = sheet->image,
                             .width = sheet->image_width,
                             .height = sheet->image_height,
                             .alpha = KILN_ALPHA_STRAIGHT,
                             .source.page = true};
    const kiln_image_info *page = kiln_catalogue_find_image(catalogue, sheet->pages[0], NULL);
    if (page) {
        image.source.options = page->source.options;
    }
    return image;
}

#include "runtime/pixels/extrude.h"

#include "runtime/assets/pixels.h"
#include "runtime/assets/rules.h"
#include "runtime/assets/sheet.h"
#include "runtime/pixels/bleed.h"
#include "runtime/pixels/options.h"

static uint32_t nearest_inside(uint32_t position, uint32_t border, uint32_t side) {
    uint32_t inside = position < border ? 0 : position - border;
    return inside < side ? inside : side - 1;
}

static void fill_slot(const kiln_bitmap *image, kiln_pixel_area slot, const kiln_bitmap *source,
                      kiln_pixel_area cell, uint32_t border) {
    for (uint32_t y = 0; y < slot.height; y++) {
        const uint8_t *from =
            kiln_bitmap_at(source, cell.x, cell.y + nearest_inside(y, border, cell.height));
        uint8_t *to = kiln_bitmap_at(image, slot.x, slot.y + y);
        for (uint32_t x = 0; x < slot.width; x++) {
            memcpy(to + 4 * x, from + 4 * nearest_inside(x, border, cell.width), 4);
        }
    }
}

bool kiln_extrude_grid(const kiln_bitmap *image, const kiln_bitmap *source,
                       const kiln_grid_move *move, uint32_t border, bool bleed,
                       const kiln_allocator *allocator, kiln_error *error) {
    for (uint32_t i = 0; i < move->to.rows * move->to.columns; i++) {
        kiln_pixel_area cell = kiln_area_of_cell(&move->to, i);
        kiln_pixel_area slot = {cell.x - border, cell.y - border,
                                kiln_slot_side(cell.width, border),
                                kiln_slot_side(cell.height, border)};
        fill_slot(image, slot, source, kiln_area_of_cell(&move->from, i), border);
        if (bleed && !kiln_bitmap_bleed(image, slot, allocator, error)) {
            return false;
        }
    }
    return true;
}

int kiln_order_moves(const void *a, const void *b) {
    const kiln_grid *first = &((const kiln_grid_move *)a)->to;
    const kiln_grid *second = &((const kiln_grid_move *)b)->to;
    int order = kiln_order_numbers(first->origin_y, second->origin_y);
    return order ? order : kiln_order_numbers(first->origin_x, second->origin_x);
}

static bool is_side(uint32_t pixels) {
    return pixels > 0 && pixels <= KILN_MAX_IMAGE_SIDE;
}

/* The pixels that the move's slots take, or more than any image has if it makes no sense. */
static uint64_t area_of_slots(const kiln_image_info *image, const kiln_grid_move *move) {
    const kiln_grid *from = &move->from, *to = &move->to;
    uint32_t border = image->source.options.extrude;
    if (!is_side(from->frame_width) || !is_side(from->frame_height) || !is_side(from->rows) ||
        !is_side(from->columns) ||
        !kiln_grid_fits(from, image->source.width, image->source.height)) {
        return UINT32_MAX;
    }
    uint32_t width = kiln_slot_side(from->frame_width, border);
    uint32_t height = kiln_slot_side(from->frame_height, border);
    kiln_grid expected = *from;
    expected.origin_x = to->origin_x;
    expected.origin_y = to->origin_y;
    expected.spacing_x = width - from->frame_width;
    expected.spacing_y = height - from->frame_height;
    bool sound =
        memcmp(to, &expected, sizeof expected) == 0 && to->origin_x >= border &&
        to->origin_y >= border &&
        kiln_range_fits(to->origin_x - border, (uint64_t)width * to->columns, image->width) &&
        kiln_range_fits(to->origin_y - border, (uint64_t)height * to->rows, image->height);
    return sound ? (uint64_t)width * to->columns * height * to->rows : UINT32_MAX;
}

bool kiln_extrusion_check(const kiln_image_info *image, kiln_error *error) {
    const kiln_image_source *source = &image->source;
    uint32_t border = source->options.extrude;
    if (source->move_count == 0) {
        return true;
    }
    bool sound = border > 0 && border <= KILN_MAX_EXTRUDE && (border & (border - 1)) == 0 &&
                 kiln_image_is_flat(image) && is_side(source->width) && is_side(source->height);
    uint64_t area = 0;
    for (uint32_t i = 0; sound && i < source->move_count; i++) {
        area += area_of_slots(image, &source->moves[i]);
        sound = area <= (uint64_t)image->width * image->height;
    }
    return kiln_rule(sound, error, "its extruded grids do not fit") &&
           kiln_rising(source, moves, move_count, kiln_order_moves, error);
}

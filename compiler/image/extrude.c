#include "compiler/image/extrude.h"

#include "compiler/image/shelves.h"
#include "runtime/base/checked.h"

#include <math.h>
#include <string.h>

static uint32_t slot_side(uint32_t frame_side, uint32_t border) {
    return (uint32_t)kiln_align(frame_side, border) + 2 * border;
}

/* A grid lies inside its image, so these products are far from overflowing. */
static rectangle block_of(const kiln_grid *grid, uint32_t border) {
    return (rectangle){.width = slot_side(grid->frame_width, border) * grid->columns,
                       .height = slot_side(grid->frame_height, border) * grid->rows};
}

static bool place_blocks(extrusion *plan, uint32_t width) {
    shelves room = {.width = width, .height = KILN_MAX_IMAGE_SIDE};
    for (uint32_t i = 0; i < plan->move_count; i++) {
        kiln_grid grid = plan->moves[i].from;
        rectangle block = block_of(&grid, plan->border);
        if (!shelves_place(&room, &block)) {
            return false;
        }
        grid.origin_x = block.x + plan->border;
        grid.origin_y = block.y + plan->border;
        grid.spacing_x = slot_side(grid.frame_width, plan->border) - grid.frame_width;
        grid.spacing_y = slot_side(grid.frame_height, plan->border) - grid.frame_height;
        plan->moves[i].to = grid;
    }
    plan->width = room.used_width;
    plan->height = room.used_height;
    return true;
}

bool extrusion_plan(extrusion *plan) {
    double area = 0;
    double widest = 0;
    for (uint32_t i = 0; i < plan->move_count; i++) {
        rectangle block = block_of(&plan->moves[i].from, plan->border);
        area += (double)block.width * block.height;
        widest = fmax(widest, block.width);
    }
    double square = fmin(fmax(widest, sqrt(area)), KILN_MAX_IMAGE_SIDE);
    return place_blocks(plan, (uint32_t)square) || place_blocks(plan, KILN_MAX_IMAGE_SIDE);
}

static rectangle cell_of(const kiln_grid *grid, uint32_t row, uint32_t column) {
    return (rectangle){grid->origin_x + column * (grid->frame_width + grid->spacing_x),
                       grid->origin_y + row * (grid->frame_height + grid->spacing_y),
                       grid->frame_width, grid->frame_height};
}

static uint32_t nearest_inside(uint32_t position, uint32_t border, uint32_t side) {
    uint32_t inside = position < border ? 0 : position - border;
    return inside < side ? inside : side - 1;
}

static void fill_slot(const bitmap *image, rectangle slot, const bitmap *source, rectangle cell,
                      uint32_t border) {
    for (uint32_t y = 0; y < slot.height; y++) {
        const uint8_t *from =
            bitmap_at(source, cell.x, cell.y + nearest_inside(y, border, cell.height));
        uint8_t *to = bitmap_at(image, slot.x, slot.y + y);
        for (uint32_t x = 0; x < slot.width; x++) {
            memcpy(to + 4 * x, from + 4 * nearest_inside(x, border, cell.width), 4);
        }
    }
}

bitmap extrusion_apply(const extrusion *plan, const bitmap *source, bool bleed) {
    bitmap image = bitmap_create(plan->width, plan->height);
    uint32_t border = plan->border;
    for (uint32_t i = 0; i < plan->move_count; i++) {
        const grid_move *move = &plan->moves[i];
        for (uint32_t row = 0; row < move->to.rows; row++) {
            for (uint32_t column = 0; column < move->to.columns; column++) {
                rectangle cell = cell_of(&move->to, row, column);
                rectangle slot = {cell.x - border, cell.y - border, slot_side(cell.width, border),
                                  slot_side(cell.height, border)};
                fill_slot(&image, slot, source, cell_of(&move->from, row, column), border);
                if (bleed) {
                    bitmap_bleed(&image, slot);
                }
            }
        }
    }
    return image;
}

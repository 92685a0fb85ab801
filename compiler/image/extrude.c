#include "compiler/image/extrude.h"

#include "compiler/image/filter.h"
#include "compiler/image/packing.h"
#include "runtime/base/checked.h"

#include <string.h>

static uint32_t slot_side(uint32_t frame_side, uint32_t border) {
    return (uint32_t)kiln_align(frame_side, border) + 2 * border;
}

/* A grid lies inside its image, so these products are far from overflowing. */
static packing_item block_of(const kiln_grid *grid, uint32_t border) {
    return (packing_item){.width = slot_side(grid->frame_width, border) * grid->columns,
                          .height = slot_side(grid->frame_height, border) * grid->rows};
}

static kiln_grid moved_to(kiln_grid grid, packing_item block, uint32_t border) {
    grid.origin_x = block.x + border;
    grid.origin_y = block.y + border;
    grid.spacing_x = slot_side(grid.frame_width, border) - grid.frame_width;
    grid.spacing_y = slot_side(grid.frame_height, border) - grid.frame_height;
    return grid;
}

bool extrusion_plan(extrusion *plan) {
    kiln_arena scratch = {0};
    packing_item *blocks = arena_new(&scratch, packing_item, plan->move_count);
    for (uint32_t i = 0; i < plan->move_count; i++) {
        blocks[i] = block_of(&plan->moves[i].from, plan->border);
    }
    packing_options options = {.side = KILN_MAX_IMAGE_SIDE, .alignment = plan->border};
    packing_pages pages = pack_rectangles(&scratch, blocks, plan->move_count, options);
    for (uint32_t i = 0; i < plan->move_count; i++) {
        plan->moves[i].to = moved_to(plan->moves[i].from, blocks[i], plan->border);
    }
    plan->width = pages.count > 0 ? pages.items[0].width : 0;
    plan->height = pages.count > 0 ? pages.items[0].height : 0;
    kiln_arena_free(&scratch);
    return pages.count <= 1 && plan->width <= options.side && plan->height <= options.side;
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

#include "compiler/image/extrude.h"

#include "compiler/image/bleed.h"
#include "compiler/image/packing.h"
#include "runtime/base/checked.h"
#include "runtime/base/hash.h"

#include <stdlib.h>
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
    plan->key = kiln_hash(plan->moves, plan->move_count * sizeof *plan->moves, plan->border);
    plan->width = pages.count > 0 ? pages.items[0].width : 0;
    plan->height = pages.count > 0 ? pages.items[0].height : 0;
    kiln_arena_free(&scratch);
    return pages.count <= 1 && plan->width <= options.side && plan->height <= options.side;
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

static bool move_grid(const bitmap *image, const bitmap *source, const grid_move *move,
                      uint32_t border, bool bleed) {
    for (uint32_t i = 0; i < move->to.rows * move->to.columns; i++) {
        rectangle cell = rectangle_of_cell(&move->to, i);
        rectangle slot = {cell.x - border, cell.y - border, slot_side(cell.width, border),
                          slot_side(cell.height, border)};
        fill_slot(image, slot, source, rectangle_of_cell(&move->from, i), border);
        if (bleed && !bitmap_bleed(image, slot)) {
            return false;
        }
    }
    return true;
}

bitmap extrusion_apply(const extrusion *plan, const bitmap *source, bool bleed) {
    bitmap image = {calloc((size_t)plan->width * plan->height, 4), plan->width, plan->height};
    for (uint32_t i = 0; image.pixels && i < plan->move_count; i++) {
        if (!move_grid(&image, source, &plan->moves[i], plan->border, bleed)) {
            bitmap_free(&image);
        }
    }
    return image;
}

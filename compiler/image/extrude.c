#include "compiler/image/extrude.h"

#include "compiler/image/packing.h"
#include "runtime/base/hash.h"

#include <stdlib.h>

/* A grid lies inside its image, so these products are far from overflowing. */
static packing_item block_of(const kiln_grid *grid, uint32_t border) {
    return (packing_item){.width = kiln_slot_side(grid->frame_width, border) * grid->columns,
                          .height = kiln_slot_side(grid->frame_height, border) * grid->rows};
}

static kiln_grid moved_to(kiln_grid grid, packing_item block, uint32_t border) {
    grid.origin_x = block.x + border;
    grid.origin_y = block.y + border;
    grid.spacing_x = kiln_slot_side(grid.frame_width, border) - grid.frame_width;
    grid.spacing_y = kiln_slot_side(grid.frame_height, border) - grid.frame_height;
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

bitmap extrusion_apply(const extrusion *plan, const bitmap *source, bool bleed) {
    bitmap image = {calloc((size_t)plan->width * plan->height, 4), plan->width, plan->height};
    for (uint32_t i = 0; image.pixels && i < plan->move_count; i++) {
        if (!kiln_extrude_grid(&image, source, &plan->moves[i], plan->border, bleed,
                               &(kiln_allocator){0}, NULL)) {
            bitmap_free(&image);
        }
    }
    return image;
}

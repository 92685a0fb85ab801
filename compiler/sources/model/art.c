#include "compiler/sources/model/art.h"

#include "runtime/assets/order.h"
#include "runtime/base/hash.h"

#include <stdlib.h>
#include <string.h>

void art_destroy(art *art) {
    for (uint32_t i = 0; i < art->documents.count; i++) {
        json_close(art->documents.items[i]);
    }
    kiln_arena_free(&art->arena);
    free(art);
}

art_frame art_frame_of(const art_sheet *sheet, uint32_t cell) {
    if (!sheet->image) {
        return sheet->frames.items[cell];
    }
    const kiln_grid *grid = &sheet->grid;
    uint32_t width = grid->frame_width;
    uint32_t height = grid->frame_height;
    return (art_frame){
        .image = sheet->image,
        .area = kiln_area_of_cell(grid, cell),
        .width = width,
        .height = height,
        .pivot = {sheet->pivot.x * width, sheet->pivot.y * height},
    };
}

uint64_t art_frame_key(const art_frame *frame) {
    const art_image *image = frame->image;
    const rectangle *area = &frame->area;
    const uint32_t facts[] = {image->color_key, frame->number, area->x,  area->y, area->width,
                              area->height,     frame->turned, frame->x, frame->y};
    uint64_t key = kiln_hash(facts, sizeof facts, 0);
    for (uint32_t i = 0; i < image->layer_count; i++) {
        key = kiln_hash_text(image->layers[i], key);
    }
    return key;
}

typedef struct ranked {
    const char *item;
    kiln_comparison *order;
} ranked;

static int compare_ranked(const void *left, const void *right) {
    const ranked *a = left;
    const ranked *b = right;
    int order = a->order(a->item, b->item);
    return order ? order : (a->item > b->item) - (a->item < b->item);
}

/* A sorted copy of the first `size` bytes of items that lie `stride` apart. Ties keep their order.
 */
static void *sorted(kiln_arena *arena, const void *items, uint32_t count, size_t stride,
                    size_t size, kiln_comparison *order) {
    ranked *ranks = arena_new(arena, ranked, count);
    for (uint32_t i = 0; i < count; i++) {
        ranks[i] = (ranked){(const char *)items + i * stride, order};
    }
    sort_items(ranks, count, sizeof *ranks, compare_ranked);
    char *copy = arena_allocate(arena, count, size);
    for (uint32_t i = 0; i < count; i++) {
        memcpy(copy + i * size, ranks[i].item, size);
    }
    return copy;
}

#define SORTED(arena, list, type, order)                                                           \
    sorted(arena, (list).items, (list).count, sizeof *(list).items, sizeof(type), order)

kiln_sheet_info art_sheet_info(kiln_arena *arena, const art_sheet *sheet) {
    kiln_autotile *autotiles = SORTED(arena, sheet->autotiles, kiln_autotile, kiln_order_by_name);
    for (kiln_autotile *rule = autotiles; rule < autotiles + sheet->autotiles.count; rule++) {
        rule->tiles = sorted(arena, rule->tiles, rule->tile_count, sizeof *rule->tiles,
                             sizeof *rule->tiles, kiln_order_wang_tiles);
    }
    return (kiln_sheet_info){
        .grid = sheet->grid,
        .pivot_x = (float)sheet->pivot.x,
        .pivot_y = (float)sheet->pivot.y,
        .tileset = sheet->tileset,
        .clips = SORTED(arena, sheet->clips, kiln_clip,
                        sheet->tileset ? kiln_order_tile_clips : kiln_order_sprite_clips),
        .clip_count = sheet->clips.count,
        .autotiles = autotiles,
        .autotile_count = sheet->autotiles.count,
        .boxes = SORTED(arena, sheet->boxes, kiln_box_track, kiln_order_by_name),
        .box_count = sheet->boxes.count,
        .notes = SORTED(arena, sheet->notes, kiln_cell_note, kiln_order_by_number),
        .note_count = sheet->notes.count,
        .properties = sheet->properties,
        .class_name = sheet->class_name,
        .shape_overhang = sheet->shape_overhang,
    };
}

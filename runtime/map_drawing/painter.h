/* What the parts of one kiln_pass_add_map share. */
#ifndef KILN_MAP_DRAWING_PAINTER_H
#define KILN_MAP_DRAWING_PAINTER_H

#include "runtime/base/sort.h"
#include "runtime/draw/sight.h"
#include "runtime/map_drawing/map.h"
#include "runtime/maps/chunks.h"
#include "runtime/sprites/quads.h"

/* Something that is to be drawn, in the order of its rank. */
typedef struct kiln_map_item {
    uint64_t rank;
    kiln_live_chunk chunk; /* if it is one; anything else has its position in the rank's low half */
} kiln_map_item;

/* From the highest to the lowest, and then by position. */
static inline uint64_t kiln_rank_by_height(float y, uint32_t position) {
    return (uint64_t)kiln_float_key(-y) << 32 | position;
}

/* A cell's whole instance, worked out once and then copied to each place that shows it. */
typedef struct kiln_piece {
    struct {
        kiln_instance instance;
        char rest[KILN_TINT_SIZE + sizeof(kiln_move)];
    } bytes;
    const kiln_sheet *sheet; /* NULL if there is nothing to draw */
    const kiln_texture *page;
    kiln_area bounds;
} kiln_piece;

enum {
    KILN_PIECE_COUNT = 1024
};

/* Of the tiles that one layer has lately shown. */
typedef struct kiln_piece_cache {
    kiln_tile tiles[KILN_PIECE_COUNT];
    kiln_piece pieces[KILN_PIECE_COUNT];
} kiln_piece_cache;

typedef struct kiln_painter {
    kiln_quads quads;
    const kiln_map *map;
    const kiln_map_drawing *drawing; /* never NULL */
    kiln_sight sight;
    kiln_piece_cache *cache;
    kiln_error *error;

    const kiln_map_layer *layer;
    double shift_x, shift_y; /* from the layer's part of the world to the pass */
    bool has_actors; /* even if there are none just now, so that the layer keeps one order */
    const kiln_map_item *actors; /* those of the layer that are still to come */
    uint32_t actor_count;

    /* What the pass's last setup draws, and its last run if that can take more. */
    const kiln_sheet *sheet;
    const kiln_texture *page;
    kiln_run *run;
} kiln_painter;

/* ---- painter.c ---- */

/* Of a cell that the sheet has, in the layer's colours. */
void kiln_piece_make(kiln_painter *self, const kiln_sheet *sheet, uint32_t cell,
                     const kiln_tile_pose *pose, float opacity, kiln_piece *piece);

/* Of a tile as it looks now: that of `object`, or with NULL one on the grid. */
bool kiln_piece_make_tile(kiln_painter *self, kiln_tile tile, const kiln_map_object *object,
                          kiln_piece *piece);

/* Gives the pass a run for the piece, and room. */
bool kiln_piece_prepare_pass(kiln_painter *self, const kiln_piece *piece);

static inline bool kiln_piece_place(kiln_painter *self, const kiln_piece *piece, double x,
                                    double y) {
    kiln_pass *pass = self->quads.pass;
    kiln_buffer *instances = &pass->instances;
    bool ready = self->run && piece->sheet == self->sheet && piece->page == self->page &&
                 instances->capacity - instances->size >= sizeof piece->bytes;
    if (!ready && !kiln_piece_prepare_pass(self, piece)) {
        return false;
    }
    kiln_instance *instance = (void *)((char *)instances->data + instances->size);
    instances->size += pass->instance_size;
    self->run->count++;
    memcpy(instance, &piece->bytes, sizeof piece->bytes);
    instance->origin[0] = piece->bytes.instance.origin[0] + (float)x;
    instance->origin[1] = piece->bytes.instance.origin[1] + (float)y;
    return true;
}

/* What is halfway between two pixels goes right in Tiled, and would snap to the left here. */
static inline double kiln_tie_breaker(float x) {
    return x - floorf(x) == 0.5f ? 1.0 / 128 : 0;
}

/* With whole pixels added it still fits a float, so that neighbours share their edges exactly. */
static inline double kiln_round_shift(double shift) {
    return round(shift * 128) / 128;
}

static inline float kiln_actor_ground(const kiln_actor *actor) {
    return actor->placement.y - (actor->paint ? actor->paint->lift : 0);
}

/* Draws the layer's actors that stand above `y` in the pass. Infinitely low, that is all. */
bool kiln_paint_actors_above(kiln_painter *self, double y);

/* Adds to the pass's list of what is in sight. */
bool kiln_painter_list(kiln_painter *self, kiln_map_item item);

/* Sorts that list and gives it. It lasts until the next is begun. */
const kiln_map_item *kiln_painter_take_list(kiln_painter *self, size_t *count);

/* ---- One file for each type of layer ---- */

bool kiln_paint_tiles(kiln_painter *self);
bool kiln_paint_objects(kiln_painter *self, const kiln_drawn_layer *layer);
bool kiln_paint_image(kiln_painter *self, const kiln_drawn_layer *layer);

#endif

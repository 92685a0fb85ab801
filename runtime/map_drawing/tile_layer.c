/* In every orientation Tiled draws level *lines* of places, one after another. A *band* is the
 * lines that cross the same chunks. So only chunks that exist and are in sight are visited, and of
 * each line only the part that is. */
#include "runtime/map_drawing/painter.h"

enum {
    MOST_SWEEPS = 8
};

/* Tiles that do not overlap can go in any order. Those of several pages are then drawn in a sweep
 * for each page, and so in a draw for each. The last sweep takes all that are left. */
typedef struct page_sweeps {
    const kiln_texture
        *pages[MOST_SWEEPS]; /* of those so far; this one's is NULL until it is met */
    uint32_t number;
    bool put_off;  /* this sweep has left some tile for a later one */
    bool overlaps; /* some tile reaches out of its place */
} page_sweeps;

typedef struct layer_walk {
    kiln_painter *painter;
    const kiln_map_grid *grid;
    kiln_area reach; /* of any of the layer's tiles, from the bottom left of its place */
    bool leftwards, upwards;
    double step;         /* between the places of a line */
    page_sweeps *sweeps; /* NULL to keep Tiled's order */
} layer_walk;

/* The part of a line that is in one chunk, from the left. */
typedef struct stretch {
    int32_t column, row; /* of its first place, in the chunk */
    int32_t count;
    int32_t stride; /* among the chunk's tiles */
} stretch;

/* An isometric chunk is a diamond, whose lower half is in the next band. */
#define LOWER_HALF 1u

static uint64_t rank_of(int32_t band, int32_t across) {
    const int32_t bias = 1 << 30;
    return (uint64_t)(band + bias) << 32 | (uint64_t)(across + bias) << 1;
}

static bool list_chunk(const layer_walk *self, kiln_live_chunk chunk) {
    if (self->grid->orientation != KILN_MAP_ISOMETRIC) {
        uint64_t rank = rank_of(self->upwards ? -chunk.row : chunk.row,
                                self->leftwards ? -chunk.column : chunk.column);
        return kiln_painter_list(self->painter, (kiln_map_item){rank, chunk});
    }
    int32_t band = chunk.column + chunk.row;
    int32_t across = chunk.column - chunk.row;
    uint64_t lower = rank_of(band + KILN_CHUNK_SIDE, across) | LOWER_HALF;
    return kiln_painter_list(self->painter, (kiln_map_item){rank_of(band, across), chunk}) &&
           kiln_painter_list(self->painter, (kiln_map_item){lower, chunk});
}

static stretch stretch_of(const kiln_map_grid *grid, const kiln_map_item *piece, int32_t line) {
    const int32_t side = KILN_CHUNK_SIDE;
    if (grid->orientation == KILN_MAP_ISOMETRIC) {
        return piece->rank & LOWER_HALF ? (stretch){line + 1, side - 1, side - 1 - line, 1 - side}
                                        : (stretch){0, line, line + 1, 1 - side};
    }
    if (grid->stagger_x) {
        return (stretch){kiln_grid_shifts(grid, line), line / 2, side / 2, 2};
    }
    return (stretch){0, line, side, 1};
}

/* Where the first place of a stretch is in the pass. */
static kiln_area start_of(const layer_walk *self, const kiln_live_chunk *chunk, stretch part) {
    return kiln_area_move(
        kiln_grid_bounds(self->grid, chunk->column + part.column, chunk->row + part.row),
        self->painter->shift_x, self->painter->shift_y);
}

static bool sweep_takes(page_sweeps *sweeps, const kiln_texture *page) {
    for (uint32_t i = 0; i < sweeps->number; i++) {
        if (sweeps->pages[i] == page) {
            return false;
        }
    }
    if (sweeps->pages[sweeps->number] && sweeps->number + 1 < MOST_SWEEPS) {
        sweeps->put_off = true;
        return false;
    }
    sweeps->pages[sweeps->number] = page;
    return true;
}

static bool make_piece(const layer_walk *self, kiln_tile tile, kiln_piece *piece) {
    if (!kiln_piece_make_tile(self->painter, tile, NULL, piece)) {
        return false;
    }
    if (self->sweeps && piece->sheet) {
        self->sweeps->overlaps |= piece->bounds.left < 0 || piece->bounds.bottom < 0 ||
                                  piece->bounds.right > (double)self->grid->width ||
                                  piece->bounds.top > (double)self->grid->height;
    }
    return true;
}

static inline bool paint_tile(const layer_walk *self, kiln_tile tile, double x, double y) {
    kiln_painter *painter = self->painter;
    /* Flags move a tile far along the cache, so that its flips leave its neighbours be. */
    uint32_t slot = (tile + (tile >> 28) * 389) % KILN_PIECE_COUNT;
    kiln_piece *piece = &painter->cache->pieces[slot];
    if (painter->cache->tiles[slot] != tile) {
        painter->cache->tiles[slot] = tile;
        if (!make_piece(self, tile, piece)) {
            return false;
        }
    }
    /* The line's span allows for the layer's largest tile, and this one may be small. */
    if (!piece->sheet ||
        !kiln_areas_overlap(kiln_area_move(piece->bounds, x, y), painter->sight.bounds)) {
        return true;
    }
    page_sweeps *sweeps = self->sweeps;
    bool now =
        !sweeps || sweeps->pages[sweeps->number] == piece->page || sweep_takes(sweeps, piece->page);
    return !now || kiln_piece_place(painter, piece, x, y);
}

static bool paint_stretch(const layer_walk *self, const kiln_live_chunk *chunk, stretch part,
                          double left, double right) {
    kiln_painter *painter = self->painter;
    kiln_area start = start_of(self, chunk, part);
    double from = (left - start.left) / self->step;
    double to = (right - start.left) / self->step;
    if (!(from < part.count && to >= 0)) {
        return true;
    }
    int32_t first = from > 0 ? (int32_t)from : 0;
    int32_t last = to < part.count - 1 ? (int32_t)to : part.count - 1;
    for (int32_t n = first; n <= last; n++) {
        int32_t i = self->leftwards ? first + last - n : n;
        int32_t place = part.row * KILN_CHUNK_SIDE + part.column + i * part.stride;
        kiln_tile tile = kiln_chunk_tile(painter->map->info, chunk, (uint32_t)place);
        if (tile && !paint_tile(self, tile, start.left + i * self->step, start.bottom)) {
            return false;
        }
    }
    return true;
}

static bool paint_line(const layer_walk *self, const kiln_map_item *pieces, size_t count,
                       int32_t line) {
    kiln_painter *painter = self->painter;
    kiln_area start = start_of(self, &pieces->chunk, stretch_of(self->grid, pieces, line));
    double left = 0;
    double right = 0;
    kiln_sight_span(&painter->sight, self->reach, start.bottom, &left, &right);
    if (!(left < right)) {
        return true;
    }
    /* A square tile stands on its bottom edge, and any other on the middle of its place. */
    bool square = self->grid->orientation == KILN_MAP_ORTHOGONAL;
    bool painted =
        kiln_paint_actors_above(painter, square ? start.bottom : (start.bottom + start.top) / 2);
    for (const kiln_map_item *piece = pieces; painted && piece < pieces + count; piece++) {
        painted =
            paint_stretch(self, &piece->chunk, stretch_of(self->grid, piece, line), left, right);
    }
    return painted;
}

static bool paint_bands(const layer_walk *self, const kiln_map_item *pieces, size_t count) {
    int32_t lines = KILN_CHUNK_SIDE * (self->grid->stagger_x ? 2 : 1);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && pieces[end].rank >> 32 == pieces[first].rank >> 32) {
            end++;
        }
        for (int32_t i = 0; i < lines; i++) {
            if (!paint_line(self, pieces + first, end - first, self->upwards ? lines - 1 - i : i)) {
                return false;
            }
        }
    }
    return true;
}

/* Only the first sweep can tell whether tiles overlap. If that has spoiled their order, it is taken
 * back. */
static bool paint_by_page(const layer_walk *in_order, const kiln_map_item *pieces, size_t count) {
    kiln_painter *painter = in_order->painter;
    kiln_mark mark = kiln_pass_mark(painter->quads.pass);
    page_sweeps sweeps = {.number = 0};
    layer_walk by_page = *in_order;
    by_page.sweeps = &sweeps;
    for (; paint_bands(&by_page, pieces, count); sweeps.number++) {
        if (!sweeps.put_off) {
            return true;
        }
        if (sweeps.overlaps) {
            kiln_pass_undo(painter->quads.pass, mark);
            painter->page = NULL;
            painter->run = NULL;
            return paint_bands(in_order, pieces, count);
        }
        sweeps.put_off = false;
    }
    return false;
}

static kiln_area reach_of_layer(const kiln_painter *self) {
    const kiln_map_info *info = self->map->info;
    kiln_area reach = {0};
    for (uint32_t i = 0; i < info->tileset_count; i++) {
        if (kiln_layer_may_use(info, self->layer, self->drawing->edits, &info->tilesets[i])) {
            reach = kiln_area_join(reach, self->map->reaches[i]);
        }
    }
    return reach;
}

bool kiln_paint_tiles(kiln_painter *self) {
    const kiln_map_info *info = self->map->info;
    const kiln_map_grid *grid = &self->map->grid;
    bool square = grid->orientation == KILN_MAP_ORTHOGONAL;
    layer_walk walk = {
        .painter = self,
        .grid = grid,
        .reach = reach_of_layer(self),
        .leftwards = square && info->right_to_left,
        .upwards = square && info->bottom_to_top && !self->has_actors,
        .step = (double)(grid->column_width ? 2 * grid->column_width : grid->width),
    };
    self->shift_x += (double)self->layer->offset_x + kiln_tie_breaker(self->layer->offset_x);
    self->shift_y += (double)self->layer->offset_y;
    self->shift_x = kiln_round_shift(self->shift_x);
    self->shift_y = kiln_round_shift(self->shift_y);
    kiln_area seen = kiln_area_move(self->sight.bounds, -self->shift_x, -self->shift_y);
    kiln_tile_range range = kiln_grid_range(grid, kiln_area_reached_from(seen, walk.reach));

    kiln_tile_position from = kiln_range_start(range);
    for (kiln_live_chunk chunk;
         kiln_chunk_seek(self->layer, self->drawing->edits, range, from, &chunk);) {
        if (!list_chunk(&walk, chunk)) {
            return false;
        }
        from = (kiln_tile_position){chunk.column + KILN_CHUNK_SIDE, chunk.row};
    }
    memset(self->cache->tiles, 0, sizeof self->cache->tiles);
    size_t count = 0;
    const kiln_map_item *pieces = kiln_painter_take_list(self, &count);
    return square && self->actor_count == 0 ? paint_by_page(&walk, pieces, count)
                                            : paint_bands(&walk, pieces, count);
}

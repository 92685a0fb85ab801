/* Tile objects are kept in a tree, so that those out of sight cost nothing. It lies in one array:
 * the middle of each part is its root, and the two halves are the root's branches. */
#include "runtime/map_drawing/painter.h"

#include <stdlib.h>

struct kiln_object_node {
    kiln_area own, all; /* the bounds of its object, and of all that it is the root of */
    uint32_t object;
};

static int order_doubles(double a, double b) {
    return (a > b) - (a < b);
}

static int order_across(const void *a, const void *b) {
    return order_doubles(((const kiln_object_node *)a)->own.left,
                         ((const kiln_object_node *)b)->own.left);
}

static int order_up(const void *a, const void *b) {
    return order_doubles(((const kiln_object_node *)a)->own.bottom,
                         ((const kiln_object_node *)b)->own.bottom);
}

static void arrange(kiln_object_node *nodes, uint32_t count) {
    if (count == 0) {
        return;
    }
    kiln_area all = KILN_NO_AREA;
    for (uint32_t i = 0; i < count; i++) {
        all = kiln_area_join(all, nodes[i].own);
    }
    bool wide = all.right - all.left > all.top - all.bottom;
    qsort(nodes, count, sizeof *nodes, wide ? order_across : order_up);
    uint32_t root = count / 2;
    nodes[root].all = all;
    arrange(nodes, root);
    arrange(nodes + root + 1, count - root - 1);
}

bool kiln_index_objects(kiln_map *map, uint32_t position, kiln_error *error) {
    const kiln_map_layer *layer = &map->info->layers[position];
    kiln_drawn_layer *drawn = &map->layers[position];
    drawn->nodes =
        kiln_arena_allocate(&map->resource.arena, layer->object_count, sizeof *drawn->nodes, error);
    if (!drawn->nodes) {
        return false;
    }
    for (uint32_t i = 0; i < layer->object_count; i++) {
        const kiln_map_object *object = &layer->objects[i];
        kiln_tile_use use;
        if (object->shape != KILN_SHAPE_TILE || !object->visible ||
            !kiln_map_use(map, object->tile, &use)) {
            continue;
        }
        kiln_tile_pose pose = kiln_pose_as_object(&use, object);
        kiln_area own = kiln_pose_bounds(&pose);
        /* Another frame of its animation may fill more of its box. */
        own = kiln_area_join(own, (kiln_area){(double)object->left, (double)object->bottom,
                                              (double)object->right, (double)object->top});
        if (isfinite(own.left + own.bottom + own.right + own.top)) {
            drawn->nodes[drawn->node_count++] = (kiln_object_node){.own = own, .object = i};
        }
    }
    arrange(drawn->nodes, drawn->node_count);
    return true;
}

static uint64_t rank_of(const kiln_painter *self, uint32_t position) {
    const kiln_map_object *object = &self->layer->objects[position];
    const kiln_map_grid *grid = &self->map->grid;
    if (!self->has_actors && !self->layer->top_down) {
        return position;
    }
    if (self->has_actors || grid->orientation != KILN_MAP_ISOMETRIC) {
        return kiln_rank_by_height(object->y, position);
    }
    /* Tiled sorts by the Y of its file, which runs along the rows. Rounding keeps its ties. */
    double y = (double)object->y + (double)object->x * (double)grid->height / (double)grid->width;
    return kiln_rank_by_height((float)round(y * 64), position);
}

static bool in_sight(const kiln_painter *self, kiln_area area) {
    return kiln_sight_meets(&self->sight, kiln_area_move(area, self->shift_x, self->shift_y));
}

static bool list_objects(kiln_painter *self, const kiln_object_node *nodes, uint32_t count) {
    uint32_t root = count / 2;
    if (count == 0 || !in_sight(self, nodes[root].all)) {
        return true;
    }
    return (!in_sight(self, nodes[root].own) ||
            kiln_painter_list(self, (kiln_map_item){.rank = rank_of(self, nodes[root].object)})) &&
           list_objects(self, nodes, root) &&
           list_objects(self, nodes + root + 1, count - root - 1);
}

bool kiln_paint_objects(kiln_painter *self, const kiln_drawn_layer *layer) {
    bool painted = list_objects(self, layer->nodes, layer->node_count);
    size_t count = 0;
    const kiln_map_item *seen = kiln_painter_take_list(self, &count);
    for (size_t i = 0; painted && i < count; i++) {
        const kiln_map_object *object = &self->layer->objects[(uint32_t)seen[i].rank];
        double x = self->shift_x + kiln_tie_breaker(object->left);
        kiln_piece piece;
        painted = kiln_paint_actors_above(self, (double)object->y + self->shift_y) &&
                  kiln_piece_make_tile(self, object->tile, object, &piece) &&
                  (!piece.sheet || kiln_piece_place(self, &piece, x, self->shift_y));
    }
    return painted;
}

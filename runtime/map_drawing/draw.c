#include "runtime/map_drawing/painter.h"

/* What one call keeps in the pass's scratch memory. */
typedef struct map_plan {
    uint32_t first, end;  /* positions among the layers */
    uint32_t actor_layer; /* or UINT32_MAX */
    kiln_map_item *actors;
    bool *visible; /* by layer */
} map_plan;

/* Leaves `*position` as it is for a zeroed name. */
static bool find_position(const kiln_painter *self, kiln_id name, uint32_t *position) {
    const kiln_map_info *info = self->map->info;
    const kiln_map_layer *layer = name.hash ? kiln_map_find_layer(info, name, self->error) : NULL;
    if (layer) {
        *position = (uint32_t)(layer - info->layers);
    }
    return layer || name.hash == 0;
}

static bool choose_layers(const kiln_painter *self, map_plan *plan) {
    const kiln_map_info *info = self->map->info;
    const kiln_map_drawing *drawing = self->drawing;
    for (uint32_t i = 0; i < info->layer_count; i++) {
        plan->visible[i] = info->layers[i].visible;
    }
    for (uint32_t i = 0; i < drawing->choice_count; i++) {
        const kiln_map_layer_choice *choice = &drawing->choices[i];
        const kiln_map_layer *layer =
            choice->name.hash ? kiln_map_find_layer(info, choice->name, self->error)
                              : kiln_map_find_layer_by_id(info, choice->id, self->error);
        if (!layer) {
            return false;
        }
        memset(plan->visible + (layer - info->layers), choice->visible,
               (size_t)layer->descendant_count + 1);
    }
    plan->end = info->layer_count;
    plan->actor_layer = UINT32_MAX;
    if (!find_position(self, drawing->actor_layer, &plan->actor_layer)) {
        return false;
    }
    if (plan->actor_layer != UINT32_MAX) { /* a group comes before the layers that it holds */
        plan->actor_layer += info->layers[plan->actor_layer].descendant_count;
    }
    return find_position(self, drawing->from, &plan->first) &&
           find_position(self, drawing->before, &plan->end);
}

static bool sort_actors(const kiln_painter *self, const map_plan *plan) {
    const kiln_map_drawing *drawing = self->drawing;
    for (uint32_t i = 0; i < drawing->actor_count; i++) {
        plan->actors[i].rank = kiln_rank_by_height(kiln_actor_ground(&drawing->actors[i]), i);
    }
    kiln_sort(plan->actors, drawing->actor_count, sizeof *plan->actors,
              plan->actors + drawing->actor_count);
    return plan->actor_layer == UINT32_MAX ||
           (plan->actor_layer >= plan->first && plan->actor_layer < plan->end) ||
           kiln_fail(self->error, KILN_ERROR_ARGUMENT,
                     "the actors' layer \"%s\" is not among those that are drawn",
                     kiln_id_text(drawing->actor_layer));
}

static bool make_plan(kiln_painter *self, map_plan *plan) {
    const kiln_map_drawing *drawing = self->drawing;
    kiln_pass *pass = self->quads.pass;
    if ((drawing->choice_count &&
         !kiln_given(drawing->choices, "the list of choices", self->error)) ||
        (drawing->actor_count && !kiln_given(drawing->actors, "the list of actors", self->error))) {
        return false;
    }
    size_t room = (size_t)2 * drawing->actor_count; /* for them, and to sort them */
    size_t size = sizeof *self->cache + room * sizeof *plan->actors + self->map->info->layer_count;
    if (!kiln_buffer_reserve(&pass->scratch, &pass->device->allocator, size, self->error)) {
        return false;
    }
    pass->in_sight.size = 0;
    self->cache = pass->scratch.data;
    plan->actors = (void *)(self->cache + 1);
    plan->visible = (void *)(plan->actors + room);
    return choose_layers(self, plan) && sort_actors(self, plan);
}

static bool paint_layer(kiln_painter *self, uint32_t position) {
    const kiln_map_drawing *drawing = self->drawing;
    const kiln_map_layer *layer = &self->map->info->layers[position];
    kiln_point parallax =
        kiln_map_parallax(self->map->info, drawing->no_parallax ? NULL : layer,
                          self->sight.centre.x - drawing->x, self->sight.centre.y - drawing->y);
    self->layer = layer;
    self->shift_x = (double)drawing->x + (double)parallax.x;
    self->shift_y = (double)drawing->y + (double)parallax.y;
    bool painted = true;
    switch (layer->type) {
    case KILN_MAP_LAYER_TILES:
        painted = kiln_paint_tiles(self);
        break;
    case KILN_MAP_LAYER_OBJECTS:
        painted = kiln_paint_objects(self, &self->map->layers[position]);
        break;
    case KILN_MAP_LAYER_IMAGE:
        painted = kiln_paint_image(self, &self->map->layers[position]);
        break;
    case KILN_MAP_LAYER_GROUP:
        break;
    }
    return painted || kiln_blame(self->error, "layer", kiln_id_text(layer->name));
}

static void call_actors(kiln_painter *self, const map_plan *plan) {
    self->actors = plan->actors;
    self->actor_count = self->drawing->actor_count;
}

static bool paint_layers(kiln_painter *self, const map_plan *plan) {
    for (uint32_t i = plan->first; i < plan->end; i++) {
        self->has_actors = i == plan->actor_layer;
        if (self->has_actors) {
            call_actors(self, plan);
        }
        if ((plan->visible[i] && !paint_layer(self, i)) ||
            !kiln_paint_actors_above(self, -HUGE_VAL)) {
            return false;
        }
    }
    if (plan->actor_layer == UINT32_MAX) {
        call_actors(self, plan);
    }
    return kiln_paint_actors_above(self, -HUGE_VAL);
}

static bool follows_camera(const kiln_painter *self, const kiln_sheet *sheet) {
    return kiln_follows_camera(self->quads.paint, sheet ? sheet->source.material : NULL);
}

static kiln_sight find_sight(const kiln_painter *self) {
    const kiln_map *map = self->map;
    bool known = true;
    for (uint32_t i = 0; i < map->info->tileset_count; i++) {
        known &= follows_camera(self, map->sheets[i]);
    }
    for (uint32_t i = 0; i < map->info->layer_count; i++) {
        known &= follows_camera(self, map->layers[i].image);
    }
    return kiln_sight_of(self->quads.pass, &kiln_plain_placement, known);
}

bool kiln_pass_add_map(kiln_pass *pass, const kiln_map *map, const kiln_map_drawing *drawing,
                       const kiln_paint *paint, kiln_error *error) {
    static const kiln_map_drawing whole = {0};
    kiln_painter self = {.map = map, .drawing = drawing ? drawing : &whole, .error = error};
    map_plan plan = {0};
    if (!kiln_quads_begin(&self.quads, pass, map, "the map", paint, error) ||
        !kiln_resource_check(map, pass->device, error) || !make_plan(&self, &plan)) {
        return false;
    }
    self.sight = find_sight(&self);
    kiln_mark mark = kiln_pass_mark(pass);
    pass->adding_backdrop = true;
    bool painted = paint_layers(&self, &plan);
    pass->adding_backdrop = false;
    if (painted) {
        return true;
    }
    kiln_pass_undo(pass, mark);
    return kiln_blame(error, "map", map->resource.name);
}

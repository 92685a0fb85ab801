#include "runtime/map_drawing/painter.h"

#include "runtime/assets/sheet.h"

static bool same_source(const kiln_quad_source *a, const kiln_quad_source *b) {
    return a->material == b->material && a->cells == b->cells && a->nearest == b->nearest;
}

static bool use_page(kiln_painter *self, const kiln_sheet *sheet, const kiln_texture *page) {
    if (page != self->page || !same_source(&sheet->source, &self->sheet->source)) {
        kiln_quad_source source = sheet->source;
        source.texture = page;
        self->run = NULL;
        if (!kiln_quads_use(&self->quads, &source, self->error)) {
            return false;
        }
    }
    self->sheet = sheet;
    self->page = page;
    return true;
}

bool kiln_piece_prepare_pass(kiln_painter *self, const kiln_piece *piece) {
    kiln_pass *pass = self->quads.pass;
    if (!use_page(self, piece->sheet, piece->page) ||
        !kiln_buffer_reserve(&pass->instances, &pass->device->allocator, sizeof piece->bytes,
                             self->error)) {
        return false;
    }
    self->run = kiln_pass_open_run(pass, self->quads.paint, INFINITY);
    if (!self->run || self->run->full_matrix) {
        self->run = kiln_pass_begin_run(pass, self->quads.paint, false, self->error);
    }
    return self->run != NULL;
}

/* The built-in materials all take the same instances. */
static const kiln_pipeline *pipeline_of(const kiln_painter *self, const kiln_sheet *sheet) {
    const kiln_material *material = self->quads.paint->material;
    material = material ? material : sheet->source.material;
    return (material ? material : self->quads.pass->device->sprite_material)->pipeline;
}

void kiln_piece_make(kiln_painter *self, const kiln_sheet *sheet, uint32_t cell,
                     const kiln_tile_pose *pose, float opacity, kiln_piece *piece) {
    const kiln_moved_cell *moved = sheet->moved ? &sheet->moved[cell] : NULL;
    *piece = (kiln_piece){.sheet = NULL};
    if (moved && sheet->info->places[cell].width == 0) {
        return;
    }
    piece->sheet = sheet;
    piece->page = moved ? moved->page : sheet->source.texture;
    piece->bounds = kiln_pose_bounds(pose);
    const kiln_pipeline *pipeline = pipeline_of(self, sheet);
    const kiln_placement placement = {
        .x = pose->origin.x,
        .y = pose->origin.y,
        .fade = 1 - opacity * self->layer->opacity,
        .tint = self->layer->tint,
        .flip_x = pose->flip_x,
        .flip_y = pose->flip_y,
    };
    kiln_instance *instance = &piece->bytes.instance;
    kiln_instance_place(instance, pipeline, &placement);
    memcpy(instance->linear, &pose->x_axis, sizeof pose->x_axis);
    memcpy(instance->linear + 2, &pose->y_axis, sizeof pose->y_axis);
    kiln_instance_cut(instance, kiln_sheet_cutout(sheet, cell), &placement);
    instance->cutout.corner[0] = instance->cutout.corner[1] = 0;

    float tint[4];
    kiln_tint_set(tint, pipeline, &placement);
    memcpy(piece->bytes.rest, tint, sizeof tint);
    if (moved && sheet->source.cells == KILN_CELL_MOVED) {
        memcpy(piece->bytes.rest + (kiln_is_tinted(pipeline) ? sizeof tint : 0), &moved->move,
               sizeof moved->move);
    }
}

bool kiln_piece_make_tile(kiln_painter *self, kiln_tile tile, const kiln_map_object *object,
                          kiln_piece *piece) {
    kiln_tile_use use;
    const kiln_sheet *sheet = kiln_map_use(self->map, tile, &use);
    if (!sheet) {
        piece->sheet = NULL;
        return true;
    }
    if (use.sheet->clip_count > 0 &&
        !kiln_sheet_tile_at(use.sheet, use.cell, self->drawing->time_ms, &use.shown, self->error)) {
        return false;
    }
    kiln_tile_pose pose = object ? kiln_pose_as_object(&use, object) : kiln_pose_on_grid(&use);
    kiln_piece_make(self, sheet, use.shown, &pose, object ? object->opacity : 1, piece);
    return true;
}

bool kiln_paint_actors_above(kiln_painter *self, double y) {
    for (; self->actor_count > 0; self->actors++, self->actor_count--) {
        const kiln_actor *actor = &self->drawing->actors[(uint32_t)self->actors->rank];
        if (y > -HUGE_VAL && (double)kiln_actor_ground(actor) <= y) {
            break;
        }
        self->page = NULL;
        self->run = NULL;
        if (!kiln_pass_add_sprite(self->quads.pass, actor->sheet, actor->cell, &actor->placement,
                                  actor->paint ? actor->paint : self->quads.paint, self->error)) {
            return false;
        }
    }
    return true;
}

bool kiln_painter_list(kiln_painter *self, kiln_map_item item) {
    kiln_buffer *list = &self->quads.pass->in_sight;
    const kiln_allocator *allocator = &self->quads.pass->device->allocator;
    /* Sorting needs as much room again. */
    return kiln_buffer_reserve(list, allocator, list->size + 2 * sizeof item, self->error) &&
           kiln_buffer_append(list, allocator, &item, sizeof item, self->error);
}

const kiln_map_item *kiln_painter_take_list(kiln_painter *self, size_t *count) {
    kiln_buffer *list = &self->quads.pass->in_sight;
    *count = list->size / sizeof(kiln_map_item);
    list->size = 0;
    kiln_map_item *items = list->data;
    if (items) {
        kiln_sort(items, *count, sizeof *items, items + *count);
    }
    return items;
}

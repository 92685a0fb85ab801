#include "compiler/sources/aseprite/plan.h"

typedef struct planner {
    kiln_arena *arena;
    const ase_file *file;
    ase_step *root;
    /* The latest at each depth. Cels come by rising layer, so no earlier one is met again. */
    ase_step *groups[ASE_MAX_DEPTH + 1];
} planner;

static int64_t smaller(int64_t a, int64_t b) {
    return a < b ? a : b;
}

static int64_t larger(int64_t a, int64_t b) {
    return a > b ? a : b;
}

static ase_box box_between(int64_t left, int64_t top, int64_t right, int64_t bottom) {
    return left < right && top < bottom
               ? (ase_box){(int32_t)left, (int32_t)top, (uint32_t)(right - left),
                           (uint32_t)(bottom - top)}
               : (ase_box){0};
}

static ase_box box_around(ase_box a, ase_box b) {
    return a.width == 0 ? b
                        : box_between(smaller(a.x, b.x), smaller(a.y, b.y),
                                      larger(a.x + (int64_t)a.width, b.x + (int64_t)b.width),
                                      larger(a.y + (int64_t)a.height, b.y + (int64_t)b.height));
}

static ase_box visible_box(const ase_file *file, const ase_cel *cel) {
    const ase_layer *layer = &file->layers.items[cel->layer];
    int64_t width = cel->image->width;
    int64_t height = cel->image->height;
    if (layer->kind == ASE_LAYER_TILEMAP) {
        width *= file->tilesets.items[layer->tileset].tile_width;
        height *= file->tilesets.items[layer->tileset].tile_height;
    }
    return box_between(larger(cel->x, 0), larger(cel->y, 0), smaller(cel->x + width, file->width),
                       smaller(cel->y + height, file->height));
}

static ase_step *add_step(planner *self, uint32_t index, int32_t z_index);

static ase_step *parent_of(planner *self, const ase_layer *layer) {
    if (!self->file->composes_groups || layer->parent == ASE_NONE) {
        return self->root;
    }
    ase_step **group = &self->groups[layer->depth - 1];
    if (!*group || (*group)->layer != &self->file->layers.items[layer->parent]) {
        *group = add_step(self, layer->parent, 0);
    }
    return *group;
}

/* A z-index counts layers, hidden ones too, and settles the ties that it makes. Nothing gets behind
 * the background. */
static ase_step *add_step(planner *self, uint32_t index, int32_t z_index) {
    const ase_layer *layer = &self->file->layers.items[index];
    int64_t place = self->file->composes_groups ? layer->position : index;
    ase_step *step = arena_new(self->arena, ase_step, 1);
    step->layer = layer;
    step->order = (place + z_index) * 65536 + z_index - (layer->background ? INT64_MAX / 2 : 0);
    ase_step *parent = parent_of(self, layer);
    *list_add(self->arena, &parent->steps) = step;
    return step;
}

static int compare_steps(const void *a, const void *b) {
    int64_t left = (*(ase_step *const *)a)->order;
    int64_t right = (*(ase_step *const *)b)->order;
    return (left > right) - (left < right);
}

static void finish(ase_step *step) {
    list_sort(&step->steps, compare_steps);
    for (uint32_t i = 0; i < step->steps.count; i++) {
        finish(step->steps.items[i]);
        step->box = box_around(step->box, step->steps.items[i]->box);
    }
}

const ase_step *ase_plan(kiln_arena *arena, const ase_file *file, const bool *shown,
                         uint32_t frame) {
    planner self = {arena, file, .root = arena_new(arena, ase_step, 1)};
    for (uint32_t i = 0; i < file->frames[frame].cels.count; i++) {
        const ase_cel *cel = &file->frames[frame].cels.items[i];
        ase_box box = visible_box(file, cel);
        if (shown[cel->layer] && box.width > 0) {
            ase_step *step = add_step(&self, cel->layer, cel->z_index);
            step->cel = cel;
            step->box = box;
        }
    }
    finish(self.root);
    return self.root;
}

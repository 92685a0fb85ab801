/* What a pass records.
 *
 * A setup is everything that neighbouring draws can share, resolved and retained once. A run is a
 * setup's instances at one depth. So a sprite that fits the last run only adds an instance. */
#ifndef KILN_DRAW_PASS_H
#define KILN_DRAW_PASS_H

#include "runtime/draw/pose.h"
#include "runtime/gpu/geometry.h"
#include "runtime/gpu/state.h"
#include "runtime/materials/values.h"

typedef struct kiln_setup {
    const kiln_material *material; /* NULL for one that only clears */
    kiln_packed_state state;
    kiln_clear clear;
    kiln_rect viewport;
    kiln_clip_region clip; /* zeroed for none */
    kiln_shape shape;      /* zeroed for quads */
    kiln_quad_image image; /* zeroed for all else */
    /* If not 0, its instances are no kiln_instances but the shape's own attributes, of this size.
     */
    uint32_t attributes_size;
    size_t values; /* offsets in the pass's bytes */
    size_t streamed;
} kiln_setup;

typedef struct kiln_run {
    size_t instances; /* offset in the pass's instances */
    size_t spots;     /* the same, of a kiln_spot for each, which then stand for them; or 0 */
    uint32_t count;
    uint32_t setup;
    float depth;
    float ground; /* see kiln_pass_ground */
    bool transparent;
    bool full_matrix;
} kiln_run;

/* What quads are cut from. */
typedef struct kiln_quad_source {
    const kiln_texture *texture;
    const kiln_material *material; /* NULL for the built-in one */
    kiln_cell_kind cells;
    bool nearest; /* unless a sampler or a policy says otherwise */
    bool hinted;
    bool wrapped; /* its sampler repeats; such a source goes straight to kiln_quads_set_up */
} kiln_quad_source;

/* What made the last setup, if that was quads with nothing else in their paint. */
typedef struct kiln_setup_key {
    kiln_quad_source source; /* with no texture if it was not */
    const kiln_sampler *sampler;
    uint64_t image_key;
    uint32_t unit;
} kiln_setup_key;

struct kiln_pass {
    kiln_device *device;
    uint32_t number; /* how many of the frame's passes were begun before it */
    bool open;       /* false once the frame has been recycled */
    const kiln_target *target;
    kiln_rect viewport;
    kiln_clear clear;
    kiln_constraints constraints;
    kiln_order order;
    bool adding_backdrop; /* what is added now keeps its order, behind all that is sorted by Y */
    bool has_projection;
    float projection[16];
    float view[16];

    /* Of the last setup, for its instances. */
    kiln_setup_key last_key;
    kiln_run *plain_run; /* the last run, if a sprite with no paint may join it; or NULL */
    const kiln_pipeline *pipeline;
    size_t instance_size; /* with no full matrix */
    bool bounds_z;        /* it tests depth under a 2D camera */

    kiln_buffer arguments; /* of kiln_argument, followed by their texts and blocks */
    uint32_t argument_count;
    bool skip_unknown_keys;
    kiln_buffer setups;
    kiln_buffer runs;
    kiln_buffer instances;
    kiln_buffer bytes;

    /* For the call that is adding a map or text. They are here so that a warm frame has them. */
    kiln_buffer scratch;
    kiln_buffer in_sight;
};

static inline const kiln_setup *kiln_pass_setup(const kiln_pass *pass, uint32_t index) {
    return (const kiln_setup *)pass->setups.data + index;
}

static inline size_t kiln_setup_instance_size(const kiln_setup *setup, bool full_matrix) {
    if (setup->attributes_size) {
        return setup->attributes_size;
    }
    return kiln_instance_size(kiln_is_tinted(setup->material->pipeline), setup->image.cells,
                              full_matrix);
}

static inline uint32_t kiln_pass_setup_count(const kiln_pass *pass) {
    return (uint32_t)(pass->setups.size / sizeof(kiln_setup));
}

static inline uint32_t kiln_pass_run_count(const kiln_pass *pass) {
    return (uint32_t)(pass->runs.size / sizeof(kiln_run));
}

static inline kiln_run *kiln_pass_last_run(const kiln_pass *pass) {
    return pass->runs.size ? (kiln_run *)((char *)pass->runs.data + pass->runs.size) - 1 : NULL;
}

static inline bool kiln_pass_has_room(const kiln_pass *pass, size_t size) {
    return pass->instances.capacity - pass->instances.size >= size;
}

/* A point to go back to, so that a group of draws is added whole or not at all. */
typedef struct kiln_mark {
    size_t setups, runs, instances, bytes;
    size_t last_spots; /* these two of the last run */
    uint32_t last_count;
} kiln_mark;

static inline kiln_mark kiln_pass_mark(const kiln_pass *pass) {
    const kiln_run *last = kiln_pass_last_run(pass);
    return (kiln_mark){pass->setups.size, pass->runs.size,        pass->instances.size,
                       pass->bytes.size,  last ? last->spots : 0, last ? last->count : 0};
}

/* Releases what was added since. Returns false, as the failure that calls for it does. */
bool kiln_pass_undo(kiln_pass *pass, kiln_mark mark);

/* Says why kiln_pass_check fails. */
void kiln_pass_explain(const kiln_pass *pass, kiln_error *error);

static inline bool kiln_pass_is_open(const kiln_pass *pass) {
    return pass && pass->open && !atomic_load_explicit(&pass->device->gone, memory_order_relaxed);
}

/* Fails if the pass is NULL or recycled, or its device is gone. */
static inline bool kiln_pass_check(const kiln_pass *pass, kiln_error *error) {
    if (kiln_pass_is_open(pass)) {
        return true;
    }
    kiln_pass_explain(pass, error);
    return false;
}

/* Adds `size` bytes to the pass's, aligned for any type, and gives their offset. */
void *kiln_pass_add_bytes(kiln_pass *pass, size_t size, size_t *offset, kiln_error *error);

/* Checks and resolves `paint` for `draft`, of which the caller sets the material, clear, shape,
 * image and streamed bytes. Afterwards the last setup is that one, or one that draws the same. */
bool kiln_pass_set_up(kiln_pass *pass, kiln_setup *draft, const kiln_paint *paint,
                      const kiln_argument *image, kiln_error *error);

/* Whether one GL draw could serve the instances of both. */
bool kiln_setups_match(const kiln_pass *pass, const kiln_setup *a, const kiln_setup *b);

/* Starts an empty run of the last setup. */
kiln_run *kiln_pass_begin_run(kiln_pass *pass, const kiln_paint *paint, bool full_matrix,
                              kiln_error *error);

/* The Y that an instance at `y` is sorted by: infinite for a backdrop, and in other orders. */
static inline float kiln_pass_ground(const kiln_pass *pass, const kiln_paint *paint, float y) {
    return pass->order == KILN_ORDER_BY_Y && !pass->adding_backdrop ? y - paint->lift : INFINITY;
}

/* The last run, if it is of the last setup and can take an instance at `y`; or NULL. */
static inline kiln_run *kiln_pass_open_run(const kiln_pass *pass, const kiln_paint *paint,
                                           float y) {
    kiln_run *run = kiln_pass_last_run(pass);
    bool fits = run && (run->setup + 1) * sizeof(kiln_setup) == pass->setups.size &&
                run->count < UINT32_MAX && !run->spots &&
                (pass->order == KILN_ORDER_AUTHORED ||
                 (run->depth == paint->depth && run->transparent == paint->transparent &&
                  run->ground == kiln_pass_ground(pass, paint, y)));
    return fits ? run : NULL;
}

/* Adds an instance of the last setup, or nothing. */
kiln_instance *kiln_pass_push(kiln_pass *pass, const kiln_pose *pose, const kiln_paint *paint,
                              kiln_error *error);

/* Adds `count` instances of the last setup, which has an attributes_size. They are sorted by `y`.
 */
bool kiln_pass_push_attributes(kiln_pass *pass, const void *attributes, uint32_t count, float y,
                               const kiln_paint *paint, kiln_error *error);

/* As kiln_pass_push, for a placement. Most sprites come this way, and are written straight to their
 * place. */
static inline kiln_instance *kiln_pass_place(kiln_pass *pass, const kiln_placement *placement,
                                             const kiln_paint *paint, kiln_error *error) {
    kiln_run *run = kiln_pass_open_run(pass, paint, placement->y);
    kiln_buffer *instances = &pass->instances;
    if (!run || run->full_matrix || placement->matrix ||
        !kiln_pass_has_room(pass, pass->instance_size)) {
        kiln_pose pose;
        kiln_pose_set(&pose, pass->pipeline, placement);
        return kiln_pass_push(pass, &pose, paint, error);
    }
    kiln_instance *instance = (void *)((char *)instances->data + instances->size);
    instances->size += pass->instance_size;
    run->count++;
    kiln_instance_place(instance, pass->pipeline, placement);
    if (kiln_is_tinted(pass->pipeline)) {
        kiln_tint_set((void *)(instance + 1), pass->pipeline, placement);
    }
    return instance;
}

static inline bool kiln_rect_is_zeroed(const kiln_rect *rect) {
    return !(rect->x | rect->y) && !(rect->width | rect->height);
}

bool kiln_rect_check(const kiln_rect *rect, const char *what, kiln_error *error);
bool kiln_viewport_check(const kiln_device *device, const kiln_rect *viewport, kiln_error *error);
bool kiln_clear_check(const kiln_clear *clear, kiln_error *error);

#endif

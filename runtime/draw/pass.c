#include "runtime/draw/pass.h"

#include "runtime/assets/contract.h"
#include "runtime/base/checked.h"
#include "runtime/gpu/texture.h"
#include "runtime/pixels/alpha.h"

enum {
    BYTES_ALIGNMENT = 16,
    FARTHEST_PIXEL = 1 << 24, /* so that sums of coordinates fit any int */
};

bool kiln_rect_check(const kiln_rect *rect, const char *what, kiln_error *error) {
    bool near = rect->x >= -FARTHEST_PIXEL && rect->x <= FARTHEST_PIXEL &&
                rect->y >= -FARTHEST_PIXEL && rect->y <= FARTHEST_PIXEL &&
                rect->width <= FARTHEST_PIXEL && rect->height <= FARTHEST_PIXEL;
    return near || kiln_fail(error, KILN_ERROR_LIMIT, "the %s is past the limit of %d pixels", what,
                             FARTHEST_PIXEL);
}

/* GL would shrink a larger one, and so the picture, with no error. */
bool kiln_viewport_check(const kiln_device *device, const kiln_rect *viewport, kiln_error *error) {
    uint32_t limit = device->info.max_texture_side;
    if (viewport->width > limit || viewport->height > limit) {
        return kiln_fail(error, KILN_ERROR_LIMIT,
                         "a viewport of %u by %u pixels is past the limit of %u a side",
                         viewport->width, viewport->height, limit);
    }
    return kiln_rect_check(viewport, "viewport", error);
}

bool kiln_clear_check(const kiln_clear *clear, kiln_error *error) {
    if (clear->buffers > (KILN_CLEAR_ALL | KILN_CLEAR_DEPTH_TO_ZERO)) {
        return kiln_fail(error, KILN_ERROR_ARGUMENT, "%u is no union of KILN_CLEAR_ flags",
                         clear->buffers);
    }
    return kiln_rect_check(&clear->area, "area to clear", error);
}

void kiln_pass_explain(const kiln_pass *pass, kiln_error *error) {
    if (kiln_have(pass, "the pass", error) &&
        (pass->open ||
         kiln_fail(error, KILN_ERROR_ARGUMENT, "the pass ended when its frame was recycled"))) {
        kiln_device_check(pass->device, error);
    }
}

static void forget_last_key(kiln_pass *pass) {
    pass->last_key.source.texture = NULL;
    pass->plain_run = NULL;
}

void kiln_pass_set_camera(kiln_pass *pass, const kiln_camera *camera) {
    static const float identity[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
    if (!pass) {
        return;
    }
    pass->has_projection = camera != NULL;
    memcpy(pass->projection, camera ? camera->projection : identity, sizeof pass->projection);
    memcpy(pass->view, camera ? camera->view : identity, sizeof pass->view);
    forget_last_key(pass);
}

void *kiln_pass_add_bytes(kiln_pass *pass, size_t size, size_t *offset, kiln_error *error) {
    *offset = pass->bytes.size;
    return kiln_buffer_extend(&pass->bytes, &pass->device->allocator,
                              kiln_align(size, BYTES_ALIGNMENT), error);
}

static const void *values_of(const kiln_pass *pass, const kiln_setup *setup) {
    return (const char *)pass->bytes.data + setup->values;
}

static void retain(const void *object) {
    kiln_retain(object);
}

static void visit_objects(const kiln_pass *pass, const kiln_setup *setup,
                          void (*visit)(const void *)) {
    if (!setup->material) {
        return;
    }
    const kiln_binding *bindings = values_of(pass, setup);
    for (uint32_t i = 0; i < setup->material->pipeline->sampler_count; i++) {
        visit(bindings[i].texture);
        visit(bindings[i].sampler);
    }
    visit(setup->shape.geometry);
    visit(setup->material);
}

bool kiln_pass_undo(kiln_pass *pass, kiln_mark mark) {
    while (pass->setups.size > mark.setups) {
        pass->setups.size -= sizeof(kiln_setup);
        visit_objects(pass, kiln_pass_setup(pass, kiln_pass_setup_count(pass)), kiln_release);
    }
    pass->runs.size = mark.runs;
    pass->instances.size = mark.instances;
    pass->bytes.size = mark.bytes;
    if (mark.runs) {
        kiln_pass_last_run(pass)->count = mark.last_count;
        kiln_pass_last_run(pass)->spots = mark.last_spots;
    }
    forget_last_key(pass);
    return false;
}

static bool same_clip(const kiln_clip_region *a, const kiln_clip_region *b) {
    return a->logical_width == b->logical_width && a->logical_height == b->logical_height &&
           a->edges.left == b->edges.left && a->edges.top == b->edges.top &&
           a->edges.right == b->edges.right && a->edges.bottom == b->edges.bottom;
}

static bool same_shape(const kiln_shape *a, const kiln_shape *b) {
    return !a->streamed_size && !b->streamed_size && a->geometry == b->geometry &&
           a->first == b->first && a->count == b->count && a->instance_count == b->instance_count;
}

bool kiln_setups_match(const kiln_pass *pass, const kiln_setup *a, const kiln_setup *b) {
    return a->material && a->material == b->material && !a->clear.buffers && !b->clear.buffers &&
           same_shape(&a->shape, &b->shape) && same_clip(&a->clip, &b->clip) &&
           memcmp(&a->image, &b->image, sizeof a->image) == 0 &&
           memcmp(&a->viewport, &b->viewport, sizeof a->viewport) == 0 &&
           memcmp(&a->state, &b->state, sizeof a->state) == 0 &&
           memcmp(values_of(pass, a), values_of(pass, b), a->material->pipeline->values_size) == 0;
}

static bool check_tests(const kiln_target *target, const kiln_state *state, kiln_error *error) {
    const kiln_texture *depth = target->info.depth;
    if (!depth && (state->depth || state->stencil.compare)) {
        return kiln_fail(error, KILN_ERROR_CONSTRAINT,
                         "it tests depth or stencil, and target \"%s\" has neither",
                         target->resource.name);
    }
    return !state->stencil.compare || depth->info.format == KILN_PIXELS_DEPTH_STENCIL ||
           kiln_fail(error, KILN_ERROR_CONSTRAINT, "it tests a stencil, and target \"%s\" has none",
                     target->resource.name);
}

static bool settle_state(const kiln_pass *pass, kiln_setup *draft, const kiln_state *replacement,
                         kiln_error *error) {
    const kiln_state *state =
        replacement ? replacement : &draft->material->pipeline->contract->state;
    if ((replacement && !kiln_state_check(state, error)) ||
        !kiln_constraints_check(&pass->constraints, state, error)) {
        return false;
    }
    const kiln_target *target = pass->target;
    if (target && !target->resource.borrowed && !check_tests(target, state, error)) {
        return false;
    }
    draft->state = kiln_state_pack(state);
    /* This material's colours are premultiplied, whatever blend a paint asks for. */
    if (draft->material == pass->device->premultiplied_sprite_material &&
        kiln_blend_expected_alpha(state) == KILN_ALPHA_STRAIGHT) {
        draft->state.factors[0] = KILN_FACTOR_ONE;
    }
    /* Light that a sprite adds covers nothing, and so must not when the target is drawn. */
    if (state->blend == KILN_BLEND_ADDITIVE && draft->image.width && target && target->info.color) {
        draft->state.factors[2] = KILN_FACTOR_ZERO;
    }
    return kiln_outputs_fit(&draft->material->pipeline->program->outputs, target, &draft->state,
                            error);
}

static bool settle_area(const kiln_pass *pass, kiln_setup *draft, const kiln_paint *paint,
                        kiln_error *error) {
    kiln_rect unused;
    if (paint->clip && !kiln_clip_region_resolve(paint->clip, 0, 0, &unused, error)) {
        return false;
    }
    draft->clip = paint->clip ? *paint->clip : (kiln_clip_region){0};
    draft->viewport = kiln_rect_is_zeroed(&paint->viewport) ? pass->viewport : paint->viewport;
    return kiln_viewport_check(pass->device, &draft->viewport, error);
}

/* Whether the projection treats z as kiln_camera_2d's does. */
static bool is_2d(const float m[16]) {
    return m[10] == -2 && m[14] == -1 && m[15] == 1 && m[2] == 0 && m[6] == 0 && m[3] == 0 &&
           m[7] == 0 && m[11] == 0;
}

static bool keeps_z(const float m[16]) {
    return m[2] == 0 && m[6] == 0 && m[10] == 1 && m[14] == 0;
}

static bool settle_values(kiln_pass *pass, kiln_setup *draft, const kiln_paint *paint,
                          const kiln_argument *image, kiln_error *error) {
    float projection[16];
    memcpy(projection, pass->projection, sizeof projection);
    /* With no depth test a 2D camera's planes could only hide things, so they move far away. The
     * matrix stays one that a shader can invert. */
    if (is_2d(projection) && !draft->state.depth) {
        projection[10] = -0x1p-32f;
        projection[14] = 0;
    }
    const kiln_sources sources = {
        .material = draft->material,
        .pass = {pass->arguments.data, pass->argument_count},
        .skip_unknown_keys = pass->skip_unknown_keys,
        .draw = {paint->arguments, paint->argument_count},
        .image = image,
        .projection = pass->has_projection ? projection : NULL,
        .view = pass->view,
        .target = pass->target,
    };
    size_t size = draft->material->pipeline->values_size;
    void *values = kiln_pass_add_bytes(pass, size, &draft->values, error);
    return values && kiln_values_resolve(&sources, values, error);
}

bool kiln_pass_set_up(kiln_pass *pass, kiln_setup *draft, const kiln_paint *paint,
                      const kiln_argument *image, kiln_error *error) {
    forget_last_key(pass);
    if (draft->material && (!kiln_resource_check(draft->material, pass->device, error) ||
                            !settle_state(pass, draft, paint->state, error) ||
                            !settle_area(pass, draft, paint, error) ||
                            !settle_values(pass, draft, paint, image, error))) {
        return false;
    }
    if (draft->material) {
        pass->pipeline = draft->material->pipeline;
        pass->instance_size = kiln_setup_instance_size(draft, false);
        pass->bounds_z = draft->state.depth && is_2d(pass->projection) && keeps_z(pass->view);
    }
    uint32_t count = kiln_pass_setup_count(pass);
    if (count > 0 && kiln_setups_match(pass, kiln_pass_setup(pass, count - 1), draft)) {
        pass->bytes.size = draft->values;
        return true;
    }
    if (!kiln_buffer_append(&pass->setups, &pass->device->allocator, draft, sizeof *draft, error)) {
        return false;
    }
    visit_objects(pass, draft, retain);
    return true;
}

kiln_run *kiln_pass_begin_run(kiln_pass *pass, const kiln_paint *paint, bool full_matrix,
                              kiln_error *error) {
    pass->plain_run = NULL;
    kiln_run *run = kiln_buffer_extend(&pass->runs, &pass->device->allocator, sizeof *run, error);
    if (run) {
        *run = (kiln_run){
            .instances = pass->instances.size,
            .setup = kiln_pass_setup_count(pass) - 1,
            .depth = paint->depth,
            .ground = INFINITY,
            .transparent = paint->transparent,
            .full_matrix = full_matrix,
        };
    }
    return run;
}

kiln_instance *kiln_pass_push(kiln_pass *pass, const kiln_pose *pose, const kiln_paint *paint,
                              kiln_error *error) {
    size_t flat_size = pass->instance_size;
    kiln_run *run = kiln_pass_open_run(pass, paint, pose->ground);
    bool fits = run && run->full_matrix >= pose->full_matrix;
    size_t size =
        flat_size + ((fits ? run->full_matrix : pose->full_matrix) ? KILN_MATRIX_SIZE : 0u);
    if (!kiln_buffer_reserve(&pass->instances, &pass->device->allocator, size, error)) {
        return NULL;
    }
    run = fits ? run : kiln_pass_begin_run(pass, paint, pose->full_matrix, error);
    if (!run) {
        return NULL;
    }
    kiln_instance *instance = (void *)((char *)pass->instances.data + pass->instances.size);
    pass->instances.size += size;
    run->count++;
    run->ground = kiln_pass_ground(pass, paint, pose->ground);
    *instance = pose->instance;
    if (kiln_is_tinted(pass->pipeline)) {
        memcpy(instance + 1, pose->tint, KILN_TINT_SIZE);
    }
    if (pose->full_matrix) {
        memcpy((char *)instance + flat_size, pose->model, KILN_MATRIX_SIZE);
    } else if (run->full_matrix) {
        kiln_instance_model(instance, (char *)instance + flat_size);
    }
    return instance;
}

bool kiln_pass_push_attributes(kiln_pass *pass, const void *attributes, uint32_t count, float y,
                               const kiln_paint *paint, kiln_error *error) {
    size_t size = count * pass->instance_size;
    if (!kiln_buffer_reserve(&pass->instances, &pass->device->allocator, size, error)) {
        return false;
    }
    kiln_run *run = kiln_pass_open_run(pass, paint, y);
    if (!run || count > UINT32_MAX - run->count) {
        run = kiln_pass_begin_run(pass, paint, false, error);
    }
    if (run) {
        memcpy((char *)pass->instances.data + pass->instances.size, attributes, size);
        pass->instances.size += size;
        run->count += count;
        run->ground = kiln_pass_ground(pass, paint, y);
    }
    return run != NULL;
}

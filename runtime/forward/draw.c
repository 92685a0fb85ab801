/* Recording a scene: its surface, and a pass of the frame for each step. */
#include "runtime/base/checked.h"
#include "runtime/base/error.h"
#include "runtime/forward/forward.h"
#include "runtime/forward/object.h"

/* ---- Surfaces -------------------------------------------------------------------------------- */

static bool is_zeroed(kiln_rect rect) {
    return !(rect.x | rect.y) && !(rect.width | rect.height);
}

static kiln_rect viewport_of(const kiln_surface *surface, const kiln_camera *camera) {
    if (!is_zeroed(surface->viewport)) {
        return surface->viewport;
    }
    if (!surface->target) {
        return (kiln_rect){0, 0, (uint32_t)camera->width, (uint32_t)camera->height};
    }
    const kiln_target_info *target = kiln_target_get_info(surface->target);
    return (kiln_rect){0, 0, target->width, target->height};
}

/* The scissor, as a clip whose units are the viewport's pixels. */
static kiln_clip_region clip_of(kiln_rect scissor, kiln_rect viewport) {
    float left = (float)scissor.x - (float)viewport.x;
    float top = (float)scissor.y - (float)viewport.y;
    return (kiln_clip_region){{left, top, left + (float)scissor.width, top + (float)scissor.height},
                              (float)viewport.width,
                              (float)viewport.height};
}

/* Gives the surface's clear the area that its draws may touch, unless it has one. */
static bool settle_clear(kiln_surface *surface, kiln_rect viewport, const kiln_clip_region *clip,
                         kiln_error *error) {
    kiln_rect area = surface->viewport;
    if (clip) {
        if (!kiln_clip_region_resolve(clip, viewport.width, viewport.height, &area, error)) {
            return false;
        }
        area.x = (int32_t)((int64_t)area.x + viewport.x);
        area.y = (int32_t)((int64_t)area.y + viewport.y);
    }
    if (is_zeroed(surface->clear.area)) {
        surface->clear.area = area;
        surface->clear.buffers = clip && area.width == 0 ? 0 : surface->clear.buffers;
    }
    return true;
}

/* ---- Steps ----------------------------------------------------------------------------------- */

static bool check_call(const kiln_forward_scene *scene, const kiln_forward_step *steps,
                       uint32_t step_count, kiln_error *error) {
    if (!scene->camera) {
        return kiln_fail(error, KILN_ERROR_ARGUMENT, "the scene has no camera");
    }
    if ((scene->object_count && !scene->objects) || (scene->light_count && !scene->lights) ||
        (scene->argument_count && !scene->arguments)) {
        return kiln_fail(error, KILN_ERROR_ARGUMENT, "a list that has a count is null");
    }
    if (!steps || step_count == 0) {
        return kiln_fail(error, KILN_ERROR_ARGUMENT, "the sequence has no step");
    }
    for (uint32_t i = 0; i < step_count; i++) {
        if ((uint32_t)steps[i].objects > KILN_SELECT_ALL) {
            return kiln_fail(error, KILN_ERROR_ARGUMENT, "%u is no kiln_selection",
                             (unsigned)steps[i].objects);
        }
    }
    return true;
}

/* Fails for want of memory, which is no one object's fault, or if nobody else would be told. */
static bool add_objects(const kiln_step_recording *recording, kiln_error *error) {
    const kiln_forward_options *options = &recording->forward->options;
    for (uint32_t i = 0; i < recording->scene->object_count; i++) {
        kiln_error fault;
        fault.code = KILN_OK;
        if (kiln_step_add(recording, &recording->scene->objects[i], &fault)) {
            continue;
        }
        if (fault.code == KILN_ERROR_MEMORY || !options->skipped) {
            return kiln_fail(error, fault.code, "object %u: %s", i, fault.message);
        }
        options->skipped(options->user, i, &fault);
    }
    return true;
}

bool kiln_forward_draw_steps(kiln_forward *forward, kiln_frame *frame,
                             const kiln_forward_scene *scene, const kiln_surface *surface,
                             const kiln_forward_step *steps, uint32_t step_count,
                             kiln_error *error) {
    if (!kiln_have(forward, "the pipeline", error)) {
        return false;
    }
    if (!scene || !surface) {
        return kiln_fail(error, KILN_ERROR_ARGUMENT, "the scene or the surface is null");
    }
    kiln_step_recording recording = {.forward = forward, .scene = scene};
    if (!check_call(scene, steps, step_count, error) ||
        !kiln_viewpoint_set(&recording.view, scene, error)) {
        return false;
    }
    kiln_surface settled = *surface;
    kiln_rect viewport = viewport_of(surface, scene->camera);
    kiln_clip_region clip = clip_of(surface->scissor, viewport);
    bool scissored = !is_zeroed(surface->scissor);
    if (scissored && is_zeroed(viewport)) {
        return kiln_fail(error, KILN_ERROR_ARGUMENT,
                         "a scissor on the screen needs a viewport, or a camera that has a size");
    }
    recording.clip = scissored && viewport.width > 0 && viewport.height > 0 ? &clip : NULL;

    bool recorded = settle_clear(&settled, viewport, recording.clip, error);
    for (uint32_t i = 0; recorded && i < step_count; i++) {
        const kiln_pass_options options = {
            .target = settled.target,
            .viewport = settled.viewport,
            .clear = i == 0 ? settled.clear : (kiln_clear){0},
            .camera = scene->camera,
            .constraints = {.depth = KILN_ALLOW_ANY},
            .order = KILN_ORDER_GROUPED,
        };
        recording.step = steps[i];
        recording.step.pass = steps[i].pass.hash ? steps[i].pass : forward->forward_pass;
        recording.pass = kiln_frame_begin_pass(frame, &options, error);
        recorded = recording.pass && add_objects(&recording, error);
    }
    return recorded;
}

bool kiln_forward_draw(kiln_forward *forward, kiln_frame *frame, const kiln_forward_scene *scene,
                       const kiln_surface *surface, kiln_error *error) {
    static const kiln_forward_step steps[] = {{.objects = KILN_SELECT_OPAQUE},
                                              {.objects = KILN_SELECT_TRANSPARENT}};
    return kiln_forward_draw_steps(forward, frame, scene, surface, steps, KILN_COUNT(steps), error);
}

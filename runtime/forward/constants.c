#include "runtime/forward/constants.h"

#include "runtime/base/error.h"

#include <cglm/mat4.h>
#include <string.h>

static bool settle_light(kiln_light *light, uint32_t index, kiln_error *error) {
    float length = glm_vec3_norm(light->position);
    if (!isfinite(length) || !isfinite(light->range) || light->range < 0) {
        return kiln_fail(error, KILN_ERROR_ARGUMENT,
                         "light %u needs a finite position, and a finite range of 0 or more",
                         (unsigned)index);
    }
    if (light->range > 0) {
        return true;
    }
    if (length == 0) {
        return kiln_fail(error, KILN_ERROR_ARGUMENT, "light %u has neither a range nor a direction",
                         (unsigned)index);
    }
    glm_vec3_divs(light->position, length, light->position);
    return true;
}

static bool set_lights(kiln_frame_constants *frame, const kiln_forward_scene *scene,
                       kiln_error *error) {
    if (scene->light_count > KILN_MAX_LIGHTS) {
        return kiln_fail(error, KILN_ERROR_LIMIT, "the scene has %u lights; the limit is %d",
                         (unsigned)scene->light_count, KILN_MAX_LIGHTS);
    }
    memcpy(frame->ambient, scene->ambient, sizeof frame->ambient);
    frame->light_count = (int32_t)scene->light_count;
    for (uint32_t i = 0; i < scene->light_count; i++) {
        frame->lights[i].light = scene->lights[i];
        if (!settle_light(&frame->lights[i].light, i, error)) {
            return false;
        }
    }
    return true;
}

/* cglm wants its matrices aligned, and a caller's need not be. */
static void multiply(const float left[16], const float right[16], float product[16]) {
    mat4 a;
    mat4 b;
    memcpy(a, left, sizeof a);
    memcpy(b, right, sizeof b);
    glm_mat4_mul(a, b, a);
    memcpy(product, a, sizeof a);
}

bool kiln_viewpoint_set(kiln_viewpoint *view, const kiln_forward_scene *scene, kiln_error *error) {
    kiln_frame_constants *frame = &view->constants;
    *frame = (kiln_frame_constants){.time = (float)(scene->time_ms / 1000)};
    memcpy(frame->view, scene->camera->view, sizeof frame->view);
    memcpy(frame->projection, scene->camera->projection, sizeof frame->projection);
    multiply(frame->projection, frame->view, view->view_projection);

    mat4 to_world;
    memcpy(to_world, frame->view, sizeof to_world);
    glm_mat4_inv(to_world, to_world);
    glm_vec3_copy(to_world[3], frame->camera_position);
    return set_lights(frame, scene, error);
}

/* The inverse transpose of the model's 3 by 3 part, whose determinant it returns. A model that is
 * squashed flat has none, and keeps the cofactors, which still point the right way. */
static float set_normal_matrix(kiln_object_constants *object) {
    for (size_t column = 0; column < 3; column++) {
        glm_vec3_cross(&object->model[(column + 1) % 3 * 4], &object->model[(column + 2) % 3 * 4],
                       object->normal_matrix[column]);
    }
    float determinant = glm_vec3_dot(object->model, object->normal_matrix[0]);
    for (size_t column = 0; determinant != 0 && column < 3; column++) {
        glm_vec3_divs(object->normal_matrix[column], determinant, object->normal_matrix[column]);
    }
    return determinant;
}

/* Without perspective, moving sideways takes an object no further away. */
static float measure_distance(const kiln_frame_constants *frame, const float origin[3]) {
    vec3 offset;
    for (int axis = 0; axis < 3; axis++) {
        offset[axis] = frame->camera_position[axis] - origin[axis];
    }
    vec3 backwards = {frame->view[2], frame->view[6], frame->view[10]};
    bool perspective = frame->projection[11] != 0;
    return perspective ? glm_vec3_norm(offset) : glm_vec3_dot(offset, backwards);
}

kiln_placed_object kiln_viewpoint_place(const kiln_viewpoint *view,
                                        const kiln_forward_object *object) {
    static const float identity[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
    static const float white[4] = {1, 1, 1, 1};
    kiln_placed_object placed = {0};
    kiln_object_constants *constants = &placed.constants;
    memcpy(constants->model, object->model ? object->model : identity, sizeof constants->model);
    memcpy(constants->tint, object->tint ? object->tint : white, sizeof constants->tint);
    multiply(view->view_projection, constants->model, constants->model_view_projection);
    placed.mirrored = set_normal_matrix(constants) < 0;
    placed.distance = measure_distance(&view->constants, &constants->model[12]);
    return placed;
}

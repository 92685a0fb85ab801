#include <kiln/camera.h>

#include "runtime/base/error.h"

#include <cglm/cam.h>
#include <math.h>
#include <string.h>

static void project(kiln_camera *camera) {
    float width = (float)(camera->width > 0 ? camera->width : 1);
    float height = (float)(camera->height > 0 ? camera->height : 1);
    kiln_perspective lens = camera->perspective;
    mat4 projection;
    if (lens.fov_degrees > 0) {
        glm_perspective(glm_rad(lens.fov_degrees), width / height, lens.near_plane, lens.far_plane,
                        projection);
    } else {
        glm_ortho(0, width, 0, height, 0, 1, projection);
    }
    memcpy(camera->projection, projection, sizeof camera->projection);
}

static kiln_camera camera_with(int32_t width, int32_t height, kiln_perspective perspective) {
    kiln_camera camera = {.view = {[0] = 1, [5] = 1, [10] = 1, [15] = 1},
                          .width = width > 0 ? width : 0,
                          .height = height > 0 ? height : 0,
                          .perspective = perspective};
    project(&camera);
    return camera;
}

kiln_camera kiln_camera_2d(int32_t width, int32_t height) {
    return camera_with(width, height, (kiln_perspective){0});
}

kiln_camera kiln_camera_3d(int32_t width, int32_t height) {
    return camera_with(width, height, (kiln_perspective){60, 0.1f, 1000});
}

bool kiln_camera_set_size(kiln_camera *camera, int32_t width, int32_t height, kiln_error *error) {
    if (width < 0 || height < 0) {
        return kiln_fail(error, KILN_ERROR_ARGUMENT, "a camera's size cannot be %d by %d", width,
                         height);
    }
    if (width != camera->width || height != camera->height) {
        camera->width = width;
        camera->height = height;
        camera->revision++;
        project(camera);
    }
    return true;
}

bool kiln_camera_set_perspective(kiln_camera *camera, kiln_perspective perspective,
                                 kiln_error *error) {
    if (!(perspective.fov_degrees > 0 && perspective.fov_degrees < 180)) {
        return kiln_fail(error, KILN_ERROR_ARGUMENT,
                         "a field of view lies between 0 and 180 degrees, and %g does not",
                         (double)perspective.fov_degrees);
    }
    if (!(perspective.near_plane > 0 && perspective.near_plane < perspective.far_plane &&
          isfinite(perspective.far_plane))) {
        return kiln_fail(error, KILN_ERROR_ARGUMENT,
                         "the planes must be finite, with 0 < near < far, not %g and %g",
                         (double)perspective.near_plane, (double)perspective.far_plane);
    }
    kiln_perspective old = camera->perspective;
    if (perspective.fov_degrees != old.fov_degrees || perspective.near_plane != old.near_plane ||
        perspective.far_plane != old.far_plane) {
        camera->perspective = perspective;
        camera->revision++;
        project(camera);
    }
    return true;
}

void kiln_camera_set_view(kiln_camera *camera, const float view[16]) {
    bool changed = false;
    for (int i = 0; i < 16; i++) {
        changed |= camera->view[i] != view[i];
        camera->view[i] = view[i];
    }
    camera->revision += changed;
}

void kiln_camera_pan(kiln_camera *camera, float left, float bottom, float zoom) {
    const float view[16] = {
        [0] = zoom, [5] = zoom, [10] = 1, [12] = -left * zoom, [13] = -bottom * zoom, [15] = 1};
    kiln_camera_set_view(camera, view);
}

void kiln_camera_look_at(kiln_camera *camera, const float eye[3], const float target[3]) {
    /* Straight up or down, Y cannot be up on the screen, so -Z is. */
    bool vertical = eye[0] == target[0] && eye[2] == target[2];
    mat4 matrix;
    float view[16];
    glm_lookat((vec3){eye[0], eye[1], eye[2]}, (vec3){target[0], target[1], target[2]},
               vertical ? (vec3){0, 0, -1} : (vec3){0, 1, 0}, matrix);
    memcpy(view, matrix, sizeof view);
    kiln_camera_set_view(camera, view);
}

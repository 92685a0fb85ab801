/* Cameras: plain values that keep a projection and a view. Matrices are column-major. */
#ifndef KILN_CAMERA_H
#define KILN_CAMERA_H

#include <kiln/core.h>

typedef struct kiln_perspective {
    float fov_degrees; /* vertical; above 0 and below 180 */
    float near_plane;  /* above 0 */
    float far_plane;   /* beyond the near one */
} kiln_perspective;

/* The functions keep the fields in step. For matrices of your own, fill in the first two. */
typedef struct kiln_camera {
    float projection[16];
    float view[16];
    int32_t width, height;        /* of the framebuffer; the projection counts 0 as 1 */
    kiln_perspective perspective; /* zeroed in a 2D camera */
    uint64_t revision;            /* rises by one with each call that changes anything */
} kiln_camera;

/* Orthographic, one unit a pixel, with the origin at the bottom left. It sees any z; a depth test
 * runs from 0, the nearest, to -1. Here and in the next, the size is the framebuffer's, and a
 * negative one counts as 0. */
KILN_API kiln_camera kiln_camera_2d(int32_t width, int32_t height);

/* At the origin, looking along -Z: 60 degrees, from 0.1 to 1,000. */
KILN_API kiln_camera kiln_camera_3d(int32_t width, int32_t height);

/* A negative size fails. */
KILN_API bool kiln_camera_set_size(kiln_camera *camera, int32_t width, int32_t height,
                                   kiln_error *error);

/* Makes it a 3D camera. */
KILN_API bool kiln_camera_set_perspective(kiln_camera *camera, kiln_perspective perspective,
                                          kiln_error *error);

/* Any matrix is accepted. */
KILN_API void kiln_camera_set_view(kiln_camera *camera, const float view[16]);

/* Sets a 2D view: (`left`, `bottom`) at the bottom left corner, and `zoom` pixels to a unit. */
KILN_API void kiln_camera_pan(kiln_camera *camera, float left, float bottom, float zoom);

/* Sets a 3D view, with Y up. */
KILN_API void kiln_camera_look_at(kiln_camera *camera, const float eye[3], const float target[3]);

#endif

/* Drawing with no window, into pixels that can be saved. */
#ifndef CMD_KILNVIEW_CAPTURE_H
#define CMD_KILNVIEW_CAPTURE_H

#include "cmd/kilnview/subject.h"
#include "cmd/kilnview/viewer.h"

typedef struct capture {
    const viewer *viewer;
    host_size size;
    uint8_t *pixels; /* RGBA8, from malloc */
} capture;

/* Replaces the picture with a transparent one of this size, on which `fill` has drawn. */
bool capture_pass(capture *shot, host_size size,
                  bool (*fill)(const capture *shot, kiln_pass *pass, const void *user,
                               kiln_error *error),
                  const void *user, kiln_error *error);

/* A part of a 2D world, one unit to a pixel. */
typedef struct world_part {
    float left, top;
    double width, height;
    /* Blends it onto a pass that has a camera, once for each piece of the picture. */
    bool (*draw)(kiln_pass *pass, const void *user, kiln_error *error);
    const void *user;
} world_part;

/* Its picture has straight alpha, and may be larger than any texture. */
bool capture_world(capture *shot, const world_part *part, kiln_error *error);

/* One texel to a pixel, and unblended. */
bool capture_subject(capture *shot, const subject *subject, kiln_error *error);

#endif

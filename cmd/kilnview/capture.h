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

/* One texel to a pixel, and unblended. */
bool capture_subject(capture *shot, const subject *subject, kiln_error *error);

#endif

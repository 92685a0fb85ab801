/* The forward pipeline from the inside. */
#ifndef KILN_FORWARD_FORWARD_H
#define KILN_FORWARD_FORWARD_H

#include "runtime/base/memory.h"

#include <kiln/forward.h>

typedef enum kiln_white_kind {
    KILN_WHITE_FLOAT,
    KILN_WHITE_INT,
    KILN_WHITE_UINT,
    KILN_WHITE_DEPTH,
    KILN_WHITE_KINDS,
} kiln_white_kind;

struct kiln_forward {
    kiln_forward_options options;
    kiln_id forward_pass, object_key, frame_key;
    /* By shape, then kind. The multisample shapes, which come last, take no pixels. */
    kiln_texture *whites[KILN_TEXTURE_2D_MULTISAMPLE * KILN_WHITE_KINDS];
    kiln_buffer arguments; /* of the object being added */
};

/* What a sampler of that type reads when nothing gives it an image; or no value. */
kiln_value kiln_forward_white(const kiln_forward *forward, kiln_type type);

#endif

/* The forward pipeline from the inside. */
#ifndef KILN_FORWARD_FORWARD_H
#define KILN_FORWARD_FORWARD_H

#include "runtime/base/memory.h"

#include <kiln/forward.h>

struct kiln_forward {
    kiln_forward_options options;
    kiln_id forward_pass, object_key, frame_key;
    const kiln_texture *white, *white_cube;
    kiln_buffer arguments; /* of the object being added */
};

/* What a sampler of that type reads when nothing gives it an image. */
kiln_value kiln_forward_white(const kiln_forward *forward, kiln_type type);

#endif

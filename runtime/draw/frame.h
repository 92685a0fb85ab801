/* A frame from the inside. */
#ifndef KILN_DRAW_FRAME_H
#define KILN_DRAW_FRAME_H

#include "runtime/draw/pass.h"

struct kiln_frame {
    kiln_device *device;
    kiln_buffer pool; /* of kiln_pass *: those in use, in playing order, and then the spare ones */
    uint32_t pass_count;
};

static inline kiln_pass **kiln_frame_passes(const kiln_frame *frame) {
    return frame->pool.data;
}

/* Recycles the passes after the first `pass_count`. */
void kiln_frame_cut(kiln_frame *frame, uint32_t pass_count);

#endif

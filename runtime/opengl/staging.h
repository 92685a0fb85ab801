/* Gathering all that a playback streams, so that each buffer is filled by one call. */
#ifndef KILN_OPENGL_STAGING_H
#define KILN_OPENGL_STAGING_H

#include "runtime/opengl/pipelines.h"

bool kiln_gl_stage(kiln_device *device, kiln_draw *draw, kiln_error *error);
bool kiln_gl_upload(kiln_device *device, kiln_error *error);

/* Empties the streams, and keeps their memory. */
void kiln_gl_forget_staged(kiln_gl *gl);

/* Whether the model, scale, alpha and tint are uniforms, so that each instance is a GL draw. */
static inline bool kiln_gl_draws_singly(const kiln_gl_variant *variant) {
    return !variant->link->derived || variant->derivation.unmerged;
}

/* The values of such an instance, until the next is asked for. Ask in order, from 0. */
const void *kiln_gl_values_of(const kiln_draw *draw, uint32_t index);

/* How the draw's image is read, now that staging has seen its quads. */
kiln_quad_image kiln_gl_image_of(const kiln_draw *draw, uint32_t page);

#endif

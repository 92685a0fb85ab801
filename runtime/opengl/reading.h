/* How a draw of quads samples its textures. */
#ifndef KILN_OPENGL_READING_H
#define KILN_OPENGL_READING_H

#include "runtime/opengl/context.h"
#include "runtime/sprites/derive/derive.h"

/* Gives GL's sampler for each binding. Flat quads get no anisotropy, which could only blur them. */
void kiln_gl_choose_samplers(kiln_gl *gl, const kiln_draw *draw, bool derived,
                             GLuint samplers[KILN_MAX_SAMPLERS]);

/* What a derived program must do that the image's sampler then does not. */
kiln_reading kiln_gl_reading_of(const kiln_draw *draw);

#endif

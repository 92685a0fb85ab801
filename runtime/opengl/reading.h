/* How a draw of quads samples its textures. */
#ifndef KILN_OPENGL_READING_H
#define KILN_OPENGL_READING_H

#include "runtime/opengl/context.h"
#include "runtime/sprites/derive/derive.h"

/* GL's name of the sampler for one of the draw's bindings, or 0 for its texture's own parameters.
 * `image` is NULL unless the binding is the quads' image. */
GLuint kiln_gl_choose_sampler(kiln_gl *gl, const kiln_draw *draw, const kiln_binding *binding,
                              kiln_type type, const kiln_quad_image *image, bool derived);

kiln_reading kiln_gl_reading_of(const kiln_pipeline *pipeline, const void *values,
                                const kiln_quad_image *image);

#endif

/* A pipeline's GL programs, and giving them a draw's values. */
#ifndef KILN_OPENGL_PIPELINES_H
#define KILN_OPENGL_PIPELINES_H

#include "runtime/opengl/programs.h"

/* One way to draw a pipeline: with the author's program, or with a merged one. */
typedef struct kiln_gl_variant {
    kiln_gl_link *link;             /* NULL for a merged variant that cannot be had */
    GLint *locations;               /* for each parameter; -1 where there is nothing to set */
    GLuint blocks[KILN_MAX_BLOCKS]; /* each one's index and binding point, or GL_INVALID_INDEX */
    void *applied;                  /* the values that it was last given */
    GLint instances, first, texel;  /* the locations of a merged program's own uniforms */
    bool tried;
} kiln_gl_variant;

/* A kiln_pipeline's `native`, which only the GL thread touches. */
typedef struct kiln_gl_pipeline {
    kiln_gl_variant plain;
    kiln_gl_variant merged[2]; /* by `full_matrix` */
    void *values;              /* scratch for one instance's */
} kiln_gl_pipeline;

bool kiln_gl_link_pipeline(kiln_pipeline *pipeline, kiln_arena *scratch, kiln_interface *reflection,
                           kiln_error *error);
bool kiln_gl_finish_pipeline(kiln_pipeline *pipeline, kiln_error *error);

/* NULL if the pipeline's quads must be drawn one by one. Few materials are ever drawn with full
 * matrices, so that variant is linked when it is first asked for. */
kiln_gl_variant *kiln_gl_find_merged(const kiln_pipeline *pipeline, bool full_matrix);

/* Makes the variant's program current, with these values in its uniforms, blocks and samplers. */
void kiln_gl_set_values(kiln_gl *gl, const kiln_pipeline *pipeline, kiln_gl_variant *variant,
                        const void *values);

#endif

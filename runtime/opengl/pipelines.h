/* A pipeline's GL programs, and giving them a draw's values. */
#ifndef KILN_OPENGL_PIPELINES_H
#define KILN_OPENGL_PIPELINES_H

#include "runtime/opengl/programs.h"
#include "runtime/sprites/derive/derive.h"

/* One way to draw a pipeline: with the author's program, or with a derived one. */
typedef struct kiln_gl_variant {
    kiln_gl_link *link;             /* NULL for a derived variant that cannot be had */
    GLint *locations;               /* of each parameter, then each spare; -1 for nothing to set */
    GLuint blocks[KILN_MAX_BLOCKS]; /* each one's binding point, or GL_INVALID_INDEX */
    bool idle_blocks;               /* it has others, at KILN_GL_IDLE_POINT */
    void *applied;                  /* the values that it was last given */
    /* Of a derived one. */
    kiln_derivation derivation;
    GLint instances, first, shared, pages; /* the locations of its own uniforms */
    const char *refusal;                   /* why it has no link */
    struct kiln_gl_variant *next;
} kiln_gl_variant;

/* A kiln_pipeline's `native`, which only the GL thread touches. */
typedef struct kiln_gl_pipeline {
    kiln_gl_variant plain;
    kiln_gl_variant *derived; /* a list */
    bool unmerged;            /* all of those are */
    bool general_only;        /* the driver has refused one that was made for speed */
    void *values;             /* scratch for one instance's */
} kiln_gl_pipeline;

bool kiln_gl_link_pipeline(kiln_pipeline *pipeline, kiln_interface *reflection, kiln_error *error);
bool kiln_gl_finish_pipeline(kiln_pipeline *pipeline, kiln_error *error);

static inline bool kiln_reads_one_level(const kiln_sampling *sampling) {
    return sampling->mipmaps == KILN_MIPMAPS_NONE &&
           sampling->minification == sampling->magnification;
}

/* Only the commonest is linked with the pipeline, and the others when they are first asked for.
 * NULL if memory or the device fails. */
kiln_gl_variant *kiln_gl_find_derived(const kiln_pipeline *pipeline, kiln_derivation wanted,
                                      kiln_error *error);

/* With the author's own program, which this links if it was deferred. NULL as above. */
kiln_gl_variant *kiln_gl_find_plain(const kiln_pipeline *pipeline, kiln_error *error);

/* Makes the variant's program current, with these values in its uniforms and samplers.
 * `samplers` has GL's name of one for each binding, in place of their own; or is NULL. */
void kiln_gl_set_values(kiln_gl *gl, const kiln_pipeline *pipeline, kiln_gl_variant *variant,
                        const void *values, const GLuint *samplers);

#endif

/* The passes of a style's post technique, from the document to the catalogue. */
#ifndef COMPILER_KINDS_STYLE_PASS_H
#define COMPILER_KINDS_STYLE_PASS_H

#include "compiler/project/project.h"

/* A sampler2D uniform, which an input or an image feeds. */
typedef struct pass_sampler {
    const json *node;        /* its member of "inputs" or "images" */
    kiln_effect_input input; /* its `pass` counts in the document's order */
    kiln_id image;           /* zeroed for an input */
    const json *policy;      /* its member of "sampling", or NULL */
    kiln_sampling sampling;
    bool unused; /* the shader is known not to read it */
} pass_sampler;

typedef struct pass_draft {
    const json *node;
    kiln_id name;
    const char *material_name; /* NULL if a name is faulty */
    float scale;
    LIST(pass_sampler) samplers;
    const asset *program; /* NULL if the pass is no object */
    kiln_id material;
} pass_draft;

/* The `details` of a style. */
typedef struct style_draft {
    pass_draft passes[KILN_MAX_EFFECT_PASSES]; /* in the document's order */
    uint32_t pass_count;
    LIST(uint32_t) order; /* in which they run */
    kiln_table used;      /* the parameters that a technique takes, by key */
    bool uses_known;      /* every technique could be checked */
} style_draft;

/* The key of a map's member that names a uniform. Zeroed has been reported. */
kiln_id style_read_key(project *project, const json *member);

/* Reads "post", and declares its programs. `name` is the style's, or NULL if that is faulty. */
void style_read_passes(project *project, const asset *style, const char *name);

/* Sets `order`, and reports cycles. */
void style_order_passes(project *project, style_draft *draft);

/* Derives a contract from what the pass's shader uses, and declares the material. */
void style_make_material(project *project, const asset *style, pass_draft *pass);

/* Gives the style those passes that the result depends on, with the inputs that they read. */
void style_store_passes(project *project, const asset *style);

static inline bool sampler_reads_pass(const pass_sampler *sampler) {
    return sampler->input.source == KILN_INPUT_PASS || sampler->input.source == KILN_INPUT_HISTORY;
}

#endif

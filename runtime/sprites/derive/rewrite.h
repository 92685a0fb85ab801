/* The changes to the author's own text, once it has been preprocessed.
 *
 * Variables that the derived program supplies are renamed where they are declared, so that plain
 * globals can take their names. `main` is renamed, so that a new one can set those first. The
 * image's global is a kiln_sheet, and each function that takes samplers gets overloads that take
 * that instead, so GLSL's own rules follow the image wherever it is passed. */
#ifndef KILN_SPRITES_DERIVE_REWRITE_H
#define KILN_SPRITES_DERIVE_REWRITE_H

#include "runtime/sprites/derive/writer.h"

#include <kiln/contract.h>

typedef enum kiln_supplied_variable {
    KILN_VARIABLE_MODEL, /* the uniforms */
    KILN_VARIABLE_MODEL_VIEW,
    KILN_VARIABLE_MODEL_VIEW_PROJECTION,
    KILN_VARIABLE_ALPHA,
    KILN_VARIABLE_SCALE,
    KILN_VARIABLE_TINT,
    KILN_VARIABLE_PROJECTION, /* these three only for an upright camera */
    KILN_VARIABLE_VIEW,
    KILN_VARIABLE_VIEW_PROJECTION,
    KILN_VARIABLE_IMAGE,
    KILN_VARIABLE_INPUTS, /* and from here on, one for each attribute */
    KILN_VARIABLE_COUNT = KILN_VARIABLE_INPUTS + KILN_MAX_ATTRIBUTES,
} kiln_supplied_variable;

/* What the text turned out to need. */
typedef struct kiln_needs {
    uint32_t variables; /* bit n for each kiln_supplied_variable n that it declares */
    uint32_t reads;     /* see reads.h */
    bool before_main;   /* a global's initialiser may use them */
} kiln_needs;

/* `names` are the author's for each variable, or NULL for one to leave alone. */
kiln_needs kiln_rewrite(kiln_glsl_writer *writer, const char *glsl, bool vertex,
                        const char *const names[KILN_VARIABLE_COUNT]);

#endif

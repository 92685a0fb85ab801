/* What a material need not state, because its program does. The compiler and `scaffold` share it.
 */
#ifndef COMPILER_KINDS_SHADER_INFER_H
#define COMPILER_KINDS_SHADER_INFER_H

#include "compiler/json/json.h"

#include <kiln/shader.h>

/* A named layout where one fits, else a list. Inputs that are declared and unused have their
 * places too, so that an edit which stops using one leaves the game's meshes fit. */
kiln_layout infer_layout(kiln_arena *arena, const kiln_interface *reflection);

/* Gives the names of the program's inputs to those attributes of a named layout that are not
 * `stated`. */
void infer_input_names(const kiln_interface *reflection, kiln_attribute *attributes, uint32_t count,
                       const json *const *stated);

typedef struct inference {
    kiln_arena *arena;
    const kiln_program_info *program;
    const json *material;         /* for the keys that it gives to uniforms; or NULL */
    LIST(kiln_parameter) guesses; /* one for each uniform, used or not */
    kiln_table keys;
    bool imageless; /* it has samplers, and none could be for a sprite's image */
} inference;

/* Set the first three members, and zero the rest. */
void infer_parameters(inference *self);

/* NULL if no uniform has that key. */
const kiln_parameter *infer_find(const inference *self, const char *key);

typedef enum infer_scope {
    INFER_ALL,
    INFER_USED,
    INFER_SUPPLIED, /* those of the used that the engine or an initialiser gives a value */
} infer_scope;

/* Adds a parameter for each uniform in `scope` that the contract has none for. */
void infer_complete(const inference *self, infer_scope scope, kiln_contract *contract);

#endif

/* What a game has done with a library's material, over all of its reloads. The game's code stays
 * as it is while a shader is edited, so this tells what the next version must put up with.
 *
 * It is a set of facts that any thread may add to, and no part of what makes a material immutable.
 * A material that was made by hand has none: it knows no facts, and keeps none. */
#ifndef KILN_MATERIALS_HISTORY_H
#define KILN_MATERIALS_HISTORY_H

#include "runtime/materials/pipeline.h"

typedef enum kiln_fact {
    KILN_FACT_DRAWN,
    KILN_FACT_DREW_SPRITES, /* whose image had no key of its own */
    KILN_FACT_DREW_MESHES,
    /* Of a key and a type. */
    KILN_FACT_GIVEN,  /* a pass or a draw has offered it, or the game has had to do without it */
    KILN_FACT_FORMER, /* an earlier version had such a parameter */
} kiln_fact;

uint64_t kiln_fact_about(kiln_fact fact, kiln_id key, kiln_type type);

static inline uint64_t kiln_plain_fact(kiln_fact fact) {
    return kiln_fact_about(fact, (kiln_id){0}, KILN_TYPE_NONE);
}

void kiln_history_add(const kiln_material *material, uint64_t fact);
bool kiln_history_has(const kiln_material *material, uint64_t fact);

/* For a new material, before it is shared. `previous` is the one that it replaces, or NULL. */
bool kiln_history_inherit(kiln_material *material, const kiln_material *previous,
                          kiln_error *error);

/* Then fails with KILN_ERROR_INTERFACE if the draws that were made with that one would no longer
 * show. A named pass `is_forward`, and the forward renderer gives white to a sampler with no image.
 */
bool kiln_history_check(const kiln_material *material, const kiln_material *previous,
                        bool is_forward, kiln_error *error);

#endif

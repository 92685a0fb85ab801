/* The rules of contracts, for the compiler and the runtime alike. Nothing here allocates.
 *
 * A whole check stops at its first fault. The compiler calls the parts that it is made of instead,
 * to report each fault where it was written. */
#ifndef KILN_ASSETS_CONTRACT_H
#define KILN_ASSETS_CONTRACT_H

#include "runtime/assets/layout.h"

#include "runtime/base/type.h"

#include <kiln/shader.h>

#include <string.h>

#define KILN_MAX_MATERIAL_PASSES 16

/* The uniform block that a parameter is, or is a member of; or NULL. */
static inline const char *kiln_parameter_block(const kiln_parameter *parameter) {
    return parameter->type == KILN_TYPE_BLOCK ? parameter->uniform : parameter->block;
}

/* Either name may be NULL, which equals only NULL. */
static inline bool kiln_same_name(const char *a, const char *b) {
    return a && b ? strcmp(a, b) == 0 : a == b;
}

/* The type that an engine semantic needs; KILN_TYPE_NONE for a custom one. */
kiln_type kiln_semantic_type(kiln_semantic semantic);

/* These fail with KILN_ERROR_CONTRACT, or KILN_ERROR_LIMIT. */
bool kiln_state_check(const kiln_state *state, kiln_error *error);
bool kiln_sampling_check(const kiln_sampling *sampling, kiln_error *error);
bool kiln_contract_check(const kiln_contract *contract, kiln_error *error);

/* Parts of kiln_contract_check. Each looks at one item, and at the items before it. */
typedef enum kiln_parameter_field {
    KILN_PARAMETER_KEY,
    KILN_PARAMETER_TYPE,
    KILN_PARAMETER_SEMANTIC,
    KILN_PARAMETER_DEFAULT,
    KILN_PARAMETER_BLOCK,
    KILN_PARAMETER_UNIFORM,
} kiln_parameter_field;

bool kiln_parameter_check(const kiln_parameter *parameters, uint32_t index,
                          kiln_parameter_field field, kiln_error *error);
bool kiln_parameter_count_check(uint32_t count, kiln_error *error);
/* The numbers of samplers and of blocks. */
bool kiln_resource_count_check(const kiln_contract *contract, kiln_error *error);

/* Fails with KILN_ERROR_UNKNOWN_KEY. */
const kiln_parameter *kiln_contract_find(const kiln_contract *contract, kiln_id key,
                                         kiln_error *error);

/* Whether a pass, material or draw may give `value` to `parameter`. Fails with
 * KILN_ERROR_SEMANTIC, KILN_ERROR_WRONG_TYPE or, for a null image, array or block,
 * KILN_ERROR_MISSING_VALUE. */
bool kiln_value_check(const kiln_parameter *parameter, const kiln_value *value, kiln_error *error);

/* Whether `parameter` can have a sampling policy or a default image. */
bool kiln_sampler_check(const kiln_parameter *parameter, kiln_error *error);

/* A material as a catalogue holds it: its contract, defaults, policies, default images and passes.
 * The caller adds the material's name to the error. */
bool kiln_material_info_check(const kiln_material_info *material, kiln_error *error);

#endif

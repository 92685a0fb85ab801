/* The rules of contracts, for the compiler and the runtime alike. Nothing here allocates.
 *
 * A whole check stops at its first fault. The compiler calls the parts that it is made of instead,
 * to report each fault where it was written. */
#ifndef KILN_ASSETS_CONTRACT_H
#define KILN_ASSETS_CONTRACT_H

#include "runtime/assets/layout.h"

#include <kiln/shader.h>

#include <string.h>

#define KILN_MAX_MATERIAL_PASSES 16

typedef struct kiln_type_traits {
    const char *glsl; /* as GLSL spells it */
    /* A literal is so many floats, ints, uints or bools. That is all that storing one needs. */
    kiln_type base;
    uint32_t component_count;
    /* In a std140 block, where a mat3's columns are 16 bytes apart. 0 if it cannot be in one. */
    uint32_t std140_size;
    uint32_t std140_alignment;
} kiln_type_traits;

/* A value that is no kiln_type has the traits of KILN_TYPE_NONE. */
const kiln_type_traits *kiln_traits_of(kiln_type type);

static inline bool kiln_is_sampler(kiln_type type) {
    return type == KILN_TYPE_SAMPLER2D || type == KILN_TYPE_SAMPLER_CUBE;
}

/* Whether a value of this type is a number, a vector or a matrix. */
static inline bool kiln_is_literal(kiln_type type) {
    return kiln_traits_of(type)->component_count > 0;
}

static inline uint32_t kiln_float_count(kiln_type type) {
    const kiln_type_traits *traits = kiln_traits_of(type);
    return traits->base == KILN_TYPE_FLOAT ? traits->component_count : 0;
}

/* The bytes that a literal takes in a kiln_value or a kiln_array. */
static inline size_t kiln_literal_size(kiln_type type) {
    const kiln_type_traits *traits = kiln_traits_of(type);
    return traits->component_count * (traits->base == KILN_TYPE_BOOL ? sizeof(bool) : 4);
}

/* A value's elements: an array's, or itself as the only one. */
static inline kiln_array kiln_value_elements(const kiln_value *value) {
    return value->type == KILN_TYPE_ARRAY ? value->as.array
                                          : (kiln_array){value->type, 1, &value->as};
}

/* The uniform block that a parameter is, or is a member of; or NULL. */
static inline const char *kiln_parameter_block(const kiln_parameter *parameter) {
    return parameter->type == KILN_TYPE_BLOCK ? parameter->uniform : parameter->block;
}

/* Either name may be NULL, which equals only NULL. */
static inline bool kiln_same_name(const char *a, const char *b) {
    return a && b ? strcmp(a, b) == 0 : a == b;
}

/* Adds a member to a std140 block whose members so far take `*end` bytes. Gives its offset. */
uint32_t kiln_std140_place(uint32_t *end, kiln_type type);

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
 * KILN_ERROR_SEMANTIC, KILN_ERROR_WRONG_TYPE or, for a null image or block,
 * KILN_ERROR_MISSING_VALUE. */
bool kiln_value_check(const kiln_parameter *parameter, const kiln_value *value, kiln_error *error);

/* Whether `parameter` can have a sampling policy or a default image. */
bool kiln_sampler_check(const kiln_parameter *parameter, kiln_error *error);

/* A material as a catalogue holds it: its contract, defaults, policies, default images and passes.
 * The caller adds the material's name to the error. */
bool kiln_material_info_check(const kiln_material_info *material, kiln_error *error);

#endif

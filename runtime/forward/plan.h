/* The rules of resource declarations, and their flattening into a contract, for the compiler and
 * the runtime alike. Nothing here allocates. */
#ifndef KILN_FORWARD_PLAN_H
#define KILN_FORWARD_PLAN_H

#include "runtime/base/names.h"

#include <kiln/forward.h>

#define KILN_FORWARD_PASS "forward"

/* The most parameters that flattening adds: two blocks, the fallback colour and the texture. */
#define KILN_PLAN_PARAMETERS 4

/* A block's or a texture's word is also the key of the parameter that it becomes. */
extern const kiln_names kiln_resource_semantic_names;

/* The state of a pass that gives none. */
extern const kiln_state kiln_mesh_state;

/* One pass's declarations. With none, it is the default plan. */
typedef struct kiln_plan {
    const kiln_resource_declaration *resources;
    uint32_t count;
} kiln_plan;

/* Stops at the first fault, with KILN_ERROR_CONTRACT. */
bool kiln_plan_check(kiln_plan plan, kiln_error *error);

/* Its parts. The compiler calls them instead, to report each fault where it was written. */
typedef enum kiln_declaration_field {
    KILN_DECLARATION_SEMANTIC,
    KILN_DECLARATION_SET,
    KILN_DECLARATION_BINDING,
    KILN_DECLARATION_CUBE,
    KILN_DECLARATION_UNIFORM,
} kiln_declaration_field;

/* Looks at one declaration, and at those before it. */
bool kiln_declaration_check(const kiln_resource_declaration *resources, uint32_t index,
                            kiln_declaration_field field, kiln_error *error);
bool kiln_plan_check_complete(kiln_plan plan, kiln_error *error);
/* Whether a material with passes may have this parameter. */
bool kiln_plan_check_parameter(const kiln_parameter *parameter, kiln_error *error);

/* NULL if the plan does not declare it. */
const kiln_resource_declaration *kiln_plan_find(kiln_plan plan, kiln_resource_semantic semantic);

/* The key of the parameter that a block or the texture becomes. */
kiln_id kiln_resource_key(kiln_resource_semantic semantic);

/* The contract of a pass, for a material with the `given` parameters. It borrows `parameters`,
 * which has room for KILN_PLAN_PARAMETERS more than those. Each of them is required. */
kiln_contract kiln_plan_flatten(kiln_plan plan, const kiln_parameter *given, uint32_t given_count,
                                kiln_parameter *parameters);

/* Copies those of a material's policies that `contract` has a key for, adds the one that the plan's
 * sampler stands for unless they replace it, and returns how many there are. */
uint32_t kiln_plan_choose_policies(kiln_plan plan, const kiln_contract *contract,
                                   const kiln_sampling_policy *given, uint32_t given_count,
                                   kiln_sampling_policy *policies);

/* The same for its defaults, to which nothing is added. */
uint32_t kiln_plan_choose_defaults(const kiln_contract *contract, const kiln_argument *given,
                                   uint32_t given_count, kiln_argument *defaults);

bool kiln_contract_has(const kiln_contract *contract, kiln_id key);

static inline bool kiln_is_image(kiln_type type) {
    return kiln_type_describe(type).sampler;
}

#endif

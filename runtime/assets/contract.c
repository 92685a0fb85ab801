#include "runtime/assets/contract.h"

#include "runtime/base/checked.h"
#include "runtime/base/error.h"
#include "runtime/base/names.h"

#include <string.h>

#define refuse(error, parameter, ...)                                                              \
    kiln_fail_key(error, KILN_ERROR_CONTRACT, (parameter)->key, __VA_ARGS__)

static bool in_range(const kiln_names *names, uint32_t value, kiln_error *error) {
    return kiln_name_check(names, value, KILN_ERROR_CONTRACT, error);
}

static bool is_empty(const char *text) {
    return !text || !text[0];
}

kiln_type kiln_semantic_type(kiln_semantic semantic) {
    static const kiln_type types[] = {
        [KILN_SEMANTIC_PROJECTION] = KILN_TYPE_MAT4,
        [KILN_SEMANTIC_VIEW] = KILN_TYPE_MAT4,
        [KILN_SEMANTIC_MODEL] = KILN_TYPE_MAT4,
        [KILN_SEMANTIC_ALPHA] = KILN_TYPE_FLOAT,
        [KILN_SEMANTIC_SCALE] = KILN_TYPE_FLOAT,
        [KILN_SEMANTIC_TINT] = KILN_TYPE_VEC4,
        [KILN_SEMANTIC_VIEW_PROJECTION] = KILN_TYPE_MAT4,
        [KILN_SEMANTIC_MODEL_VIEW] = KILN_TYPE_MAT4,
        [KILN_SEMANTIC_MODEL_VIEW_PROJECTION] = KILN_TYPE_MAT4,
    };
    return (size_t)semantic < KILN_COUNT(types) ? types[semantic] : KILN_TYPE_NONE;
}

/* ---- State and sampling ---------------------------------------------------------------------- */

static bool check_blend_function(const kiln_blend_function *function, kiln_error *error) {
    return in_range(&kiln_factor_names, function->source, error) &&
           in_range(&kiln_factor_names, function->destination, error) &&
           in_range(&kiln_equation_names, function->equation, error);
}

static bool check_stencil(const kiln_stencil *stencil, kiln_error *error) {
    return in_range(&kiln_compare_names, stencil->compare, error) &&
           in_range(&kiln_stencil_action_names, stencil->fail, error) &&
           in_range(&kiln_stencil_action_names, stencil->depth_fail, error) &&
           in_range(&kiln_stencil_action_names, stencil->pass, error);
}

bool kiln_state_check(const kiln_state *state, kiln_error *error) {
    if (state->depth_write && state->depth == KILN_COMPARE_DISABLED) {
        return kiln_fail(error, KILN_ERROR_CONTRACT,
                         "depth_write is true while depth is disabled; writing needs a depth test");
    }
    return in_range(&kiln_blend_names, state->blend, error) &&
           check_blend_function(&state->color_blend, error) &&
           check_blend_function(&state->alpha_blend, error) &&
           in_range(&kiln_compare_names, state->depth, error) &&
           in_range(&kiln_cull_names, state->cull, error) &&
           in_range(&kiln_winding_names, state->front_face, error) &&
           check_stencil(&state->stencil, error);
}

bool kiln_sampling_check(const kiln_sampling *sampling, kiln_error *error) {
    return in_range(&kiln_filter_names, sampling->minification, error) &&
           in_range(&kiln_filter_names, sampling->magnification, error) &&
           in_range(&kiln_mipmaps_names, sampling->mipmaps, error) &&
           in_range(&kiln_wrap_names, sampling->wrap_u, error) &&
           in_range(&kiln_wrap_names, sampling->wrap_v, error) &&
           in_range(&kiln_anisotropy_names, sampling->anisotropy, error);
}

/* ---- Parameters ------------------------------------------------------------------------------ */

/* An array may be shorter than its parameter, and an image does not know how it will be read. */
static bool takes(kiln_type parameter, kiln_type value) {
    if (kiln_is_array(parameter) && kiln_is_array(value)) {
        return kiln_type_element(value) == kiln_type_element(parameter) &&
               kiln_type_length(value) <= kiln_type_length(parameter);
    }
    return value == parameter || value == kiln_without_shadow(parameter);
}

bool kiln_value_check(const kiln_parameter *parameter, const kiln_value *value, kiln_error *error) {
    if (parameter->semantic != KILN_SEMANTIC_CUSTOM) {
        return kiln_fail_key(error, KILN_ERROR_SEMANTIC, parameter->key,
                             "the engine supplies the semantic %s, so it cannot be given a value",
                             kiln_name(&kiln_semantic_names, parameter->semantic));
    }
    /* With no texture, a value cannot say which type of sampler it is for. */
    if (kiln_is_sampler(parameter->type) && kiln_is_sampler(value->type) &&
        !value->as.binding.texture) {
        kiln_error_set_null(error, KILN_ERROR_MISSING_VALUE, kiln_id_text(parameter->key),
                            "the image");
        return false;
    }
    if (!takes(parameter->type, value->type)) {
        return kiln_fail_key(
            error, KILN_ERROR_WRONG_TYPE, parameter->key, "its type is %s, but the value's is %s",
            kiln_type_name(parameter->type).text, kiln_type_name(value->type).text);
    }
    if (!kiln_value_components(value) && kiln_type_length(value->type) > 0) {
        return kiln_fail_key(error, KILN_ERROR_MISSING_VALUE, parameter->key,
                             "the array's elements are null");
    }
    if (value->type == KILN_TYPE_BLOCK && (!value->as.block.data || !value->as.block.size)) {
        return kiln_fail_key(error, KILN_ERROR_MISSING_VALUE, parameter->key,
                             "the block has no bytes");
    }
    return true;
}

bool kiln_sampler_check(const kiln_parameter *parameter, kiln_error *error) {
    return kiln_is_sampler(parameter->type) ||
           kiln_fail_key(error, KILN_ERROR_WRONG_TYPE, parameter->key,
                         "its type is %s; only a sampler has an image or a sampling policy",
                         kiln_type_name(parameter->type).text);
}

static bool check_key(const kiln_parameter *first, const kiln_parameter *parameter,
                      kiln_error *error) {
    if (!parameter->key.hash) {
        return kiln_fail(error, KILN_ERROR_CONTRACT, "parameter %u has an empty key",
                         (unsigned)(parameter - first));
    }
    for (const kiln_parameter *other = first; other < parameter; other++) {
        if (other->key.hash == parameter->key.hash) {
            return refuse(error, parameter, "the key is repeated; each parameter needs its own");
        }
    }
    return true;
}

static bool check_type(const kiln_parameter *parameter, kiln_error *error) {
    bool known = kiln_is_type(parameter->type) && kiln_type_length(parameter->type) > 0;
    return known || refuse(error, parameter, "%u is not a valid type", (unsigned)parameter->type);
}

static bool check_semantic(const kiln_parameter *first, const kiln_parameter *parameter,
                           kiln_error *error) {
    if (parameter->semantic == KILN_SEMANTIC_CUSTOM) {
        return true;
    }
    const char *semantic = kiln_name(&kiln_semantic_names, parameter->semantic);
    kiln_type needed = kiln_semantic_type(parameter->semantic);
    if (needed == KILN_TYPE_NONE) {
        return refuse(error, parameter, "%u is not a valid semantic",
                      (unsigned)parameter->semantic);
    }
    if (parameter->type != needed) {
        return refuse(error, parameter, "the semantic %s needs the type %s, not %s", semantic,
                      kiln_type_name(needed).text, kiln_type_name(parameter->type).text);
    }
    for (const kiln_parameter *other = first; other < parameter; other++) {
        if (other->semantic == parameter->semantic) {
            return refuse(error, parameter,
                          "the semantic %s already belongs to \"%s\"; it may appear once", semantic,
                          kiln_id_text(other->key));
        }
    }
    return true;
}

static bool check_fallback(const kiln_parameter *parameter, const kiln_value *value,
                           kiln_error *error) {
    if (value->type == KILN_TYPE_NONE || kiln_value_check(parameter, value, error)) {
        return true;
    }
    if (error) {
        error->code = KILN_ERROR_CONTRACT;
    }
    return false;
}

static bool check_block(const kiln_parameter *parameter, kiln_error *error) {
    if (parameter->block && !parameter->block[0]) {
        return refuse(error, parameter, "the name of its block is empty");
    }
    return !parameter->block || kiln_is_literal(parameter->type) ||
           refuse(error, parameter, "a %s cannot be a member of a uniform block",
                  kiln_type_name(parameter->type).text);
}

static bool check_uniform(const kiln_parameter *first, const kiln_parameter *parameter,
                          kiln_error *error) {
    if (is_empty(parameter->uniform)) {
        return refuse(error, parameter, "it names no uniform");
    }
    for (const kiln_parameter *other = first; other < parameter; other++) {
        if (!other->uniform ||
            !kiln_same_name(kiln_parameter_block(other), kiln_parameter_block(parameter))) {
            continue;
        }
        if (other->type == KILN_TYPE_BLOCK || parameter->type == KILN_TYPE_BLOCK) {
            return refuse(error, parameter,
                          "the block \"%s\" is also bound to \"%s\"; give a block either whole, "
                          "or member by member",
                          kiln_parameter_block(parameter), kiln_id_text(other->key));
        }
        if (strcmp(other->uniform, parameter->uniform) == 0) {
            return refuse(error, parameter,
                          "the uniform \"%s\" is also bound to \"%s\"; it may be named once",
                          parameter->uniform, kiln_id_text(other->key));
        }
    }
    return true;
}

bool kiln_parameter_check(const kiln_parameter *parameters, uint32_t index,
                          kiln_parameter_field field, kiln_error *error) {
    const kiln_parameter *parameter = &parameters[index];
    switch (field) {
    case KILN_PARAMETER_KEY:
        return check_key(parameters, parameter, error);
    case KILN_PARAMETER_TYPE:
        return check_type(parameter, error);
    case KILN_PARAMETER_SEMANTIC:
        return check_semantic(parameters, parameter, error);
    case KILN_PARAMETER_DEFAULT:
        return check_fallback(parameter, &parameter->default_value, error) &&
               check_fallback(parameter, &parameter->missing_value, error);
    case KILN_PARAMETER_BLOCK:
        return check_block(parameter, error);
    default:
        return check_uniform(parameters, parameter, error);
    }
}

/* ---- Contracts ------------------------------------------------------------------------------- */

static bool within(uint32_t count, uint32_t limit, const char *what, kiln_error *error) {
    return count <= limit || kiln_fail(error, KILN_ERROR_LIMIT, "there are %u %s; the limit is %u",
                                       (unsigned)count, what, (unsigned)limit);
}

bool kiln_parameter_count_check(uint32_t count, kiln_error *error) {
    return within(count, KILN_MAX_PARAMETERS, "parameters", error);
}

bool kiln_resource_count_check(const kiln_contract *contract, kiln_error *error) {
    uint32_t samplers = 0;
    uint32_t blocks = 0;
    for (uint32_t i = 0; i < contract->parameter_count; i++) {
        const char *block = kiln_parameter_block(&contract->parameters[i]);
        for (uint32_t earlier = 0; block && earlier < i; earlier++) {
            block = kiln_same_name(block, kiln_parameter_block(&contract->parameters[earlier]))
                        ? NULL
                        : block;
        }
        blocks += block != NULL;
        samplers += kiln_is_sampler(contract->parameters[i].type);
    }
    return within(samplers, KILN_MAX_SAMPLERS, "samplers", error) &&
           within(blocks, KILN_MAX_BLOCKS, "uniform blocks", error);
}

bool kiln_contract_check(const kiln_contract *contract, kiln_error *error) {
    if (contract->parameter_count && !contract->parameters) {
        return kiln_fail(error, KILN_ERROR_CONTRACT, "the contract's parameters are null");
    }
    bool valid = kiln_layout_check(&contract->layout, error) &&
                 in_range(&kiln_topology_names, contract->topology, error) &&
                 kiln_state_check(&contract->state, error) &&
                 kiln_parameter_count_check(contract->parameter_count, error);
    for (uint32_t i = 0; valid && i < contract->layout.attribute_count; i++) {
        valid = kiln_attribute_name_check(&contract->layout, i, error);
    }
    for (uint32_t i = 0; valid && i < contract->parameter_count; i++) {
        for (kiln_parameter_field field = 0; valid && field <= KILN_PARAMETER_UNIFORM; field++) {
            valid = kiln_parameter_check(contract->parameters, i, field, error);
        }
    }
    return valid && kiln_resource_count_check(contract, error);
}

const kiln_parameter *kiln_contract_find(const kiln_contract *contract, kiln_id key,
                                         kiln_error *error) {
    for (uint32_t i = 0; i < contract->parameter_count; i++) {
        if (contract->parameters[i].key.hash == key.hash) {
            return &contract->parameters[i];
        }
    }
    kiln_error_set(error, KILN_ERROR_UNKNOWN_KEY, kiln_id_text(key),
                   "the contract has no such parameter");
    return NULL;
}

/* ---- Materials in a catalogue ---------------------------------------------------------------- */

/* Finds the parameter for one entry of a list, in which no other entry may have had that key. */
static const kiln_parameter *claim(const kiln_contract *contract, kiln_id key,
                                   bool taken[KILN_MAX_PARAMETERS], const char *what,
                                   kiln_error *error) {
    const kiln_parameter *parameter = kiln_contract_find(contract, key, error);
    if (!parameter) {
        return NULL;
    }
    bool *seen = &taken[parameter - contract->parameters];
    if (*seen) {
        kiln_error_set(error, KILN_ERROR_CONTRACT, kiln_id_text(key), "it has a second %s", what);
        return NULL;
    }
    *seen = true;
    return parameter;
}

static bool check_stored(const kiln_parameter *parameter, const kiln_value *value,
                         kiln_error *error) {
    return value->type == KILN_TYPE_NONE || kiln_is_literal(value->type) ||
           refuse(error, parameter, "a catalogue cannot hold a %s value",
                  kiln_type_name(value->type).text);
}

static bool check_defaults(const kiln_material_info *material, kiln_error *error) {
    const kiln_contract *contract = &material->contract;
    for (uint32_t i = 0; i < contract->parameter_count; i++) {
        const kiln_parameter *parameter = &contract->parameters[i];
        if (!check_stored(parameter, &parameter->default_value, error) ||
            !check_stored(parameter, &parameter->missing_value, error)) {
            return false;
        }
    }
    bool taken[KILN_MAX_PARAMETERS] = {0};
    for (uint32_t i = 0; i < material->default_count; i++) {
        const kiln_argument *entry = &material->defaults[i];
        const kiln_parameter *parameter = claim(contract, entry->key, taken, "default", error);
        if (!parameter || !check_stored(parameter, &entry->value, error) ||
            !kiln_value_check(parameter, &entry->value, error)) {
            return false;
        }
    }
    return true;
}

static bool check_policies(const kiln_material_info *material, kiln_error *error) {
    bool taken[KILN_MAX_PARAMETERS] = {0};
    for (uint32_t i = 0; i < material->policy_count; i++) {
        const kiln_sampling_policy *policy = &material->policies[i];
        const kiln_parameter *parameter =
            claim(&material->contract, policy->key, taken, "sampling policy", error);
        if (!parameter || !kiln_sampler_check(parameter, error) ||
            !kiln_sampling_check(&policy->sampling, error)) {
            return false;
        }
    }
    return true;
}

static bool check_images(const kiln_material_info *material, kiln_error *error) {
    bool taken[KILN_MAX_PARAMETERS] = {0};
    for (uint32_t i = 0; i < material->image_count; i++) {
        const kiln_default_image *entry = &material->images[i];
        const kiln_parameter *parameter =
            claim(&material->contract, entry->key, taken, "default image", error);
        if (!parameter || !kiln_sampler_check(parameter, error)) {
            return false;
        }
        if (!entry->image.hash) {
            return refuse(error, parameter, "its default image has no path");
        }
    }
    return true;
}

static bool check_one_pass(const kiln_material_info *material, kiln_error *error) {
    if (!material->program.hash) {
        return kiln_fail(error, KILN_ERROR_CONTRACT, "it names no program");
    }
    return kiln_contract_check(&material->contract, error) && check_defaults(material, error) &&
           check_policies(material, error) && check_images(material, error);
}

static bool check_pass_name(const kiln_material_info *passes, uint32_t index, kiln_error *error) {
    bool unique = passes[index].id.hash != 0;
    for (uint32_t i = 0; unique && i < index; i++) {
        unique = passes[i].id.hash != passes[index].id.hash;
    }
    return unique || kiln_fail(error, KILN_ERROR_CONTRACT, "its name is empty or repeated");
}

bool kiln_material_info_check(const kiln_material_info *material, kiln_error *error) {
    if (!check_one_pass(material, error) ||
        !within(material->pass_count, KILN_MAX_MATERIAL_PASSES, "passes", error)) {
        return false;
    }
    for (uint32_t i = 0; i < material->pass_count; i++) {
        const kiln_material_info *pass = &material->passes[i];
        bool valid = check_pass_name(material->passes, i, error) && check_one_pass(pass, error) &&
                     within(pass->pass_count, 0, "passes within the pass", error);
        if (!valid) {
            return kiln_blame(error, "pass", kiln_id_text(pass->id));
        }
    }
    return true;
}

#include "runtime/assets/interface.h"

#include "runtime/assets/contract.h"
#include "runtime/base/error.h"
#include "runtime/base/names.h"

#include <string.h>

#define refuse(error, ...) kiln_fail(error, KILN_ERROR_INTERFACE, __VA_ARGS__)
#define refuse_parameter(error, parameter, ...)                                                    \
    kiln_fail_key(error, KILN_ERROR_INTERFACE, (parameter)->key, __VA_ARGS__)

const kiln_variable *kiln_interface_find_uniform(const kiln_interface *reflection,
                                                 const char *block, const char *name) {
    for (uint32_t i = 0; i < reflection->uniform_count; i++) {
        const kiln_variable *uniform = &reflection->uniforms[i];
        if (strcmp(uniform->name, name) == 0 && kiln_same_name(uniform->block, block)) {
            return uniform;
        }
    }
    return NULL;
}

const kiln_uniform_block *kiln_interface_find_block(const kiln_interface *reflection,
                                                    const char *name) {
    for (uint32_t i = 0; i < reflection->block_count; i++) {
        if (strcmp(reflection->blocks[i].name, name) == 0) {
            return &reflection->blocks[i];
        }
    }
    return NULL;
}

kiln_type kiln_variable_type(const kiln_variable *variable) {
    kiln_type element = kiln_type_parse(variable->type);
    return variable->array_size ? kiln_array_type(element, variable->array_size) : element;
}

static bool block_is_active(const kiln_interface *reflection, const char *name) {
    const kiln_uniform_block *block = kiln_interface_find_block(reflection, name);
    return block && block->active;
}

bool kiln_interface_uses(const kiln_interface *reflection, const kiln_parameter *parameter) {
    if (parameter->type == KILN_TYPE_BLOCK) {
        return block_is_active(reflection, parameter->uniform);
    }
    const kiln_variable *uniform =
        kiln_interface_find_uniform(reflection, parameter->block, parameter->uniform);
    return uniform &&
           (uniform->block ? block_is_active(reflection, uniform->block) : uniform->active);
}

/* ---- Vertex inputs --------------------------------------------------------------------------- */

static bool check_attribute(const kiln_attribute *attribute, uint32_t location,
                            const kiln_variable *input, kiln_error *error) {
    const char *type = kiln_attribute_type(attribute);
    if (!input->array_size != !attribute->array_size || strcmp(input->type, type) != 0) {
        return refuse(error, "the input \"%s\" is %s%s, but the vertex layout gives it %s%s",
                      input->name, input->array_size ? "an array of " : "", input->type,
                      attribute->array_size ? "an array of " : "", type);
    }
    /* A driver may leave out the last elements, if nothing reads them. */
    if (input->array_size > attribute->array_size) {
        return refuse(error, "the input \"%s\" has %u elements, but the vertex layout gives it %u",
                      input->name, (unsigned)input->array_size, (unsigned)attribute->array_size);
    }
    if (input->location >= 0 && (uint32_t)input->location != location) {
        return refuse(error,
                      "the input \"%s\" is at location %d, but the vertex layout has it at %u",
                      input->name, (int)input->location, (unsigned)location);
    }
    return true;
}

bool kiln_interface_check_input(const kiln_layout *layout, const kiln_variable *input,
                                kiln_error *error) {
    if (!input->active) {
        return true;
    }
    kiln_layout given = kiln_layout_resolve(*layout);
    for (uint32_t i = 0; i < given.attribute_count; i++) {
        if (strcmp(given.attributes[i].name, input->name) == 0) {
            return check_attribute(&given.attributes[i], kiln_layout_location(given, i), input,
                                   error);
        }
    }
    return refuse(error, "the program reads the input \"%s\", which the vertex layout lacks",
                  input->name);
}

/* ---- Parameters ------------------------------------------------------------------------------ */

/* A uniform that the parameter names, but expects in another block or in none. */
static const kiln_variable *find_misplaced(const kiln_parameter *parameter,
                                           const kiln_interface *reflection) {
    if (parameter->type == KILN_TYPE_BLOCK ||
        kiln_interface_find_uniform(reflection, parameter->block, parameter->uniform)) {
        return NULL;
    }
    for (uint32_t i = 0; i < reflection->uniform_count; i++) {
        const kiln_variable *uniform = &reflection->uniforms[i];
        if (uniform->active && strcmp(uniform->name, parameter->uniform) == 0) {
            return uniform;
        }
    }
    return NULL;
}

static bool check_unused(const kiln_parameter *parameter, const kiln_interface *reflection,
                         kiln_error *error) {
    const kiln_variable *misplaced = find_misplaced(parameter, reflection);
    if (misplaced && misplaced->block) {
        return refuse_parameter(error, parameter,
                                "the uniform \"%s\" is a member of the uniform block \"%s\", which "
                                "the parameter does not name",
                                misplaced->name, misplaced->block);
    }
    if (misplaced) {
        return refuse_parameter(error, parameter, "the uniform \"%s\" is not in the block \"%s\"",
                                misplaced->name, parameter->block);
    }
    if (parameter->optional) {
        return true;
    }
    bool whole = parameter->type == KILN_TYPE_BLOCK;
    bool declared = whole ? kiln_interface_find_block(reflection, parameter->uniform) != NULL
                          : kiln_interface_find_uniform(reflection, parameter->block,
                                                        parameter->uniform) != NULL;
    return refuse_parameter(error, parameter, "it is required, but the program %s uniform%s \"%s\"",
                            declared ? "never uses the" : "has no active", whole ? " block" : "",
                            parameter->uniform);
}

static bool check_uniform_type(const kiln_parameter *parameter, const kiln_variable *uniform,
                               kiln_error *error) {
    kiln_type type = kiln_variable_type(uniform);
    bool only_one_is_array = !uniform->array_size == kiln_type_describe(parameter->type).array;
    const char *difference = uniform->array_size ? ", which is an array" : ", which is no array";
    return type == parameter->type ||
           refuse_parameter(error, parameter, "its type is %s, but the uniform \"%s\" is %s%s",
                            kiln_type_name(parameter->type).text, uniform->name,
                            type ? kiln_type_glsl(type).text : uniform->type,
                            only_one_is_array ? difference : "");
}

bool kiln_interface_check_parameter(const kiln_parameter *parameter,
                                    const kiln_interface *reflection, kiln_error *error) {
    if (!kiln_interface_uses(reflection, parameter)) {
        return check_unused(parameter, reflection, error);
    }
    if (parameter->type != KILN_TYPE_BLOCK) {
        const kiln_variable *uniform =
            kiln_interface_find_uniform(reflection, parameter->block, parameter->uniform);
        if (!check_uniform_type(parameter, uniform, error)) {
            return false;
        }
        if (uniform->initial_value.type != KILN_TYPE_NONE) {
            return true;
        }
    }
    /* Otherwise a draw that gives no value would inherit the one before it. */
    bool always_set = !parameter->optional || parameter->semantic != KILN_SEMANTIC_CUSTOM ||
                      parameter->default_value.type != KILN_TYPE_NONE ||
                      parameter->missing_value.type != KILN_TYPE_NONE;
    bool takes_default = !kiln_is_sampler(parameter->type) && parameter->type != KILN_TYPE_BLOCK;
    const char *remedy = takes_default ? "needs a default" : "must be required";
    return always_set || refuse_parameter(error, parameter,
                                          "it is optional and the program uses \"%s\", so it %s",
                                          parameter->uniform, remedy);
}

/* ---- What the program uses and the contract lacks -------------------------------------------- */

static bool names_uniform(const kiln_contract *contract, const char *name) {
    for (uint32_t i = 0; i < contract->parameter_count; i++) {
        const kiln_parameter *parameter = &contract->parameters[i];
        if (parameter->type != KILN_TYPE_BLOCK && !parameter->block &&
            strcmp(parameter->uniform, name) == 0) {
            return true;
        }
    }
    return false;
}

bool kiln_interface_check_uniform(const kiln_contract *contract, const kiln_variable *uniform,
                                  kiln_error *error) {
    if (!uniform->active || uniform->block || uniform->initial_value.type != KILN_TYPE_NONE ||
        names_uniform(contract, uniform->name)) {
        return true;
    }
    kiln_type type = kiln_variable_type(uniform);
    return refuse(error, "the program uses the uniform \"%s\" (%s), which no parameter %s",
                  uniform->name, type ? kiln_type_glsl(type).text : uniform->type,
                  type ? "is bound to" : "can be");
}

static const kiln_parameter *find_in_block(const kiln_contract *contract, const char *block,
                                           const char *member) {
    for (uint32_t i = 0; i < contract->parameter_count; i++) {
        const kiln_parameter *parameter = &contract->parameters[i];
        if (kiln_same_name(kiln_parameter_block(parameter), block) &&
            (!member || strcmp(parameter->uniform, member) == 0)) {
            return parameter;
        }
    }
    return NULL;
}

bool kiln_interface_check_block(const kiln_contract *contract, const kiln_interface *reflection,
                                const kiln_uniform_block *block, kiln_error *error) {
    if (!block->active) {
        return true;
    }
    const kiln_parameter *first = find_in_block(contract, block->name, NULL);
    if (!first) {
        return refuse(error,
                      "the program uses the uniform block \"%s\", which no parameter is bound to",
                      block->name);
    }
    if (first->type == KILN_TYPE_BLOCK) {
        return block->std140 ||
               refuse(error,
                      "the uniform block \"%s\" is given whole, so it must be declared "
                      "layout(std140)",
                      block->name);
    }
    for (uint32_t i = 0; i < reflection->uniform_count; i++) {
        const kiln_variable *member = &reflection->uniforms[i];
        if (member->active && kiln_same_name(member->block, block->name) &&
            !find_in_block(contract, block->name, member->name)) {
            return refuse(error, "no parameter is bound to \"%s\" of the uniform block \"%s\"",
                          member->name, block->name);
        }
    }
    return true;
}

bool kiln_interface_check(const kiln_contract *contract, const kiln_interface *reflection,
                          kiln_error *error) {
    bool valid = true;
    for (uint32_t i = 0; valid && i < reflection->input_count; i++) {
        valid = kiln_interface_check_input(&contract->layout, &reflection->inputs[i], error);
    }
    for (uint32_t i = 0; valid && i < contract->parameter_count; i++) {
        valid = kiln_interface_check_parameter(&contract->parameters[i], reflection, error);
    }
    for (uint32_t i = 0; valid && i < reflection->uniform_count; i++) {
        valid = kiln_interface_check_uniform(contract, &reflection->uniforms[i], error);
    }
    for (uint32_t i = 0; valid && i < reflection->block_count; i++) {
        valid = kiln_interface_check_block(contract, reflection, &reflection->blocks[i], error);
    }
    return valid;
}

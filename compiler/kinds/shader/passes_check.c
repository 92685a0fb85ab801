/* A material's passes against their linked programs. The rules are the runtime's; this file finds
 * the place in the document for each fault. */
#include "compiler/kinds/shader/material.h"
#include "compiler/kinds/shader/passes.h"
#include "compiler/kinds/shader/program.h"
#include "runtime/assets/contract.h"
#include "runtime/assets/interface.h"
#include "runtime/base/checked.h"
#include "runtime/forward/constants.h"
#include "runtime/forward/plan.h"

#include <stdlib.h>
#include <string.h>

typedef struct pass_comparison {
    const json *parameters; /* the material's list, or NULL */
    const json *pass;
    const kiln_contract *contract;
    const kiln_interface *reflection;
} pass_comparison;

static const json *find_item(const json *list, const char *member, const char *text) {
    JSON_EACH(item, list) {
        if (kiln_same_name(json_string(json_get(item, member)), text)) {
            return item;
        }
    }
    return NULL;
}

/* Where the parameter `key` was written: in the material, as a resource, or nowhere. */
static const json *place_of(const pass_comparison *work, const char *key) {
    const json *place = find_item(work->parameters, "key", key);
    place = place ? place : find_item(json_get(work->pass, "resources"), "semantic", key);
    place = place ? place : json_get(work->pass, "program");
    return place ? place : json_get(work->pass, "fragment");
}

static void report_fault(const pass_comparison *work, const kiln_error *error, report_code code,
                         const char *hint) {
    const json *place = place_of(work, error->key);
    /* A parameter that is wrong for one pass is likely wrong for the next. */
    if (place->parent != work->parameters || json_valid(place)) {
        json_report(place, code, "pass \"%s\": %s\n%s", work->pass->key, error->message, hint);
    }
}

/* ---- The pipeline's two blocks --------------------------------------------------------------- */

typedef struct constant {
    const char *type; /* NULL for an array of structs, whose name is the author's */
    const char *name;
    size_t offset;
} constant;

#define CONSTANT(block, type, name)                                                                \
    { type, #name, offsetof(kiln_##block##_constants, name) }

static const constant object_constants[] = {
    CONSTANT(object, "mat4", model_view_projection),
    CONSTANT(object, "mat4", model),
    CONSTANT(object, "mat3", normal_matrix),
    CONSTANT(object, "vec4", tint),
    {0},
};

static const constant frame_constants[] = {
    CONSTANT(frame, "mat4", view),
    CONSTANT(frame, "mat4", projection),
    CONSTANT(frame, "vec3", camera_position),
    CONSTANT(frame, "float", time),
    CONSTANT(frame, "vec3", ambient),
    CONSTANT(frame, "int", light_count),
    CONSTANT(frame, NULL, lights),
    {0},
};

static bool is_constant(const constant *written, const kiln_variable *member) {
    if (written->type) {
        return written->offset == member->offset && !member->array_size && !member->row_major &&
               strcmp(written->type, member->type) == 0;
    }
    /* The lights end their block. A member of one is named as "lights[1].color" is. */
    size_t stride = (sizeof(kiln_frame_constants) - written->offset) / KILN_MAX_LIGHTS;
    const char *index = strchr(member->name, '[');
    if (!index) {
        return written->offset == member->offset && member->array_size == KILN_MAX_LIGHTS;
    }
    return member->offset >= written->offset &&
           (member->offset - written->offset) / stride == strtoul(index + 1, NULL, 10);
}

static bool is_named(const constant *written, const kiln_variable *member) {
    size_t length = strcspn(member->name, "[");
    return strlen(written->name) == length && memcmp(written->name, member->name, length) == 0;
}

/* A member may be renamed, and one that nothing reads is padding. */
static bool check_member(const constant *constants, const kiln_variable *member, kiln_id key,
                         kiln_error *error) {
    bool readable = !member->active;
    for (const constant *written = constants; written->name; written++) {
        bool same = is_constant(written, member);
        if (!same && is_named(written, member)) {
            return kiln_fail_key(
                error, KILN_ERROR_INTERFACE, key,
                "\"%s\" is %s%s at byte %u, but the pipeline writes %s %s at byte %zu",
                member->name, member->row_major ? "row_major " : "", member->type, member->offset,
                written->type ? written->type : "all of the", written->name, written->offset);
        }
        readable |= same;
    }
    return readable ||
           kiln_fail_key(error, KILN_ERROR_INTERFACE, key,
                         "\"%s\" is at byte %u, and the pipeline writes no %s at that byte",
                         member->name, member->offset, member->type);
}

static bool check_constants(const kiln_parameter *parameter, const kiln_interface *reflection,
                            kiln_error *error) {
    bool per_object = parameter->key.hash == kiln_resource_key(KILN_BIND_PER_OBJECT).hash;
    size_t size = per_object ? sizeof(kiln_object_constants) : sizeof(kiln_frame_constants);
    const kiln_uniform_block *block = kiln_interface_find_block(reflection, parameter->uniform);
    if (parameter->optional || !block->std140) {
        return true;
    }
    if (kiln_align(block->size, 16) != size) {
        return kiln_fail_key(error, KILN_ERROR_INTERFACE, parameter->key,
                             "the block \"%s\" has %u bytes, but these constants have %zu",
                             block->name, block->size, size);
    }
    for (uint32_t i = 0; i < reflection->uniform_count; i++) {
        const kiln_variable *member = &reflection->uniforms[i];
        if (kiln_same_name(member->block, block->name) &&
            !check_member(per_object ? object_constants : frame_constants, member, parameter->key,
                          error)) {
            return false;
        }
    }
    return true;
}

/* ---- Passes ---------------------------------------------------------------------------------- */

/* The runtime's message speaks of a contract, which the author of a pass never wrote. */
static const char *hint_for(const kiln_parameter *parameter, const kiln_interface *reflection) {
    if (parameter->block && !kiln_interface_find_block(reflection, parameter->block)) {
        return "parameters go in the block Material, unless the resource's \"uniform\" names "
               "another";
    }
    return parameter->key.hash == kiln_resource_key(KILN_BIND_BASE_COLOR_TEXTURE).hash
               ? "it is a samplerCube where its resource has \"cube\": true, and else a sampler2D"
               : "";
}

/* A pass is offered all of its parameters, and requires those that its program uses. */
static bool check_offered(const pass_comparison *work) {
    bool fit = true;
    for (uint32_t i = 0; i < work->contract->parameter_count; i++) {
        kiln_parameter *parameter = (kiln_parameter *)&work->contract->parameters[i];
        parameter->optional = !kiln_interface_uses(work->reflection, parameter);
        kiln_error error;
        if (!kiln_interface_check_parameter(parameter, work->reflection, &error)) {
            report_fault(work, &error, CODE_UNIFORM_MISMATCH,
                         hint_for(parameter, work->reflection));
            fit = false;
        } else if (parameter->type == KILN_TYPE_BLOCK &&
                   !check_constants(parameter, work->reflection, &error)) {
            report_fault(work, &error, CODE_UNIFORM_MISMATCH, "declare it as forward.glsl does");
        }
    }
    return fit;
}

static void check_needed(const pass_comparison *work) {
    const kiln_interface *reflection = work->reflection;
    kiln_error error;
    for (uint32_t i = 0; i < reflection->uniform_count; i++) {
        if (!kiln_interface_check_uniform(work->contract, &reflection->uniforms[i], &error)) {
            report_fault(work, &error, CODE_UNBOUND_UNIFORM,
                         "a sampler is a parameter or a resource; any other value is a parameter, "
                         "and a member of the material's block");
        }
    }
    for (uint32_t i = 0; i < reflection->block_count; i++) {
        if (!kiln_interface_check_block(work->contract, reflection, &reflection->blocks[i],
                                        &error)) {
            report_fault(
                work, &error, error.key[0] ? CODE_UNIFORM_MISMATCH : CODE_UNBOUND_UNIFORM,
                reflection->blocks[i].std140
                    ? "each block is a resource, and the material's holds its parameters, or "
                      "with none a vec4 base_color"
                    : "");
        }
    }
}

static void check_pass(const pass_comparison *work, bool contract_known) {
    for (uint32_t i = 0; i < work->reflection->input_count; i++) {
        kiln_error error;
        if (!kiln_interface_check_input(&work->contract->layout, &work->reflection->inputs[i],
                                        &error)) {
            report_fault(work, &error, CODE_INPUT_MISMATCH,
                         "a pass reads vec3 in_Position, vec3 in_Normal and vec2 in_Texcoord");
        }
    }
    if (contract_known && check_offered(work)) {
        check_needed(work);
    }
}

static void check_all_used(const project *project, const json *parameters,
                           const kiln_material_info *material) {
    JSON_EACH(item, parameters) {
        kiln_id key = kiln_id_of(json_string(json_get(item, "key")));
        bool used = false;
        for (uint32_t i = 0; i < material->pass_count; i++) {
            const kiln_parameter *offered =
                kiln_contract_find(&material->passes[i].contract, key, NULL);
            used |= offered && !offered->optional;
        }
        if (!used) {
            json_report(item, project->live ? CODE_LIVE_ONLY : CODE_UNIFORM_MISMATCH,
                        "no pass uses the parameter \"%s\"", key.text);
        }
    }
}

bool passes_check(project *project, const asset *material) {
    const kiln_material_info *info = material->material;
    const json *parameters = json_get(material->node, "parameters");
    bool parameters_known = !parameters || json_valid(parameters);
    bool all_found = info->pass_count > 0;
    bool all_linked = true;
    JSON_EACH(pass, all_found ? json_get(material->node, "passes") : NULL) {
        const kiln_material_info *pass_info = &info->passes[pass->index];
        const json *reference = json_get(pass, "program");
        bool contract_known = parameters_known && json_valid(pass);
        const asset *program =
            json_valid(reference) ? project_refer(project, reference, KILN_KIND_PROGRAM) : NULL;
        if (json_get(pass, "vertex") && !reference) {
            program = ((const asset *const *)material->details)[pass->index];
        }
        material_check_images(project, material->node, pass_info);
        all_found &= program != NULL;
        all_linked &= program && program_is_linked(program);
        if (program && program_is_linked(program)) {
            check_pass(&(pass_comparison){parameters, pass, &pass_info->contract,
                                          &program->program->reflection},
                       contract_known);
        }
    }
    if (all_linked && json_valid(material->node)) {
        check_all_used(project, parameters, info);
    }
    return all_found;
}

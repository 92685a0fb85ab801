/* A material against its linked program. The rules are the runtime's; this file finds the place in
 * the document for each fault, and keeps one mistake from being reported twice. */
#include "compiler/kinds/image/stack.h"
#include "compiler/kinds/shader/contract.h"
#include "compiler/kinds/shader/literal.h"
#include "compiler/kinds/shader/material.h"
#include "compiler/kinds/shader/program.h"
#include "compiler/support/text.h"
#include "runtime/assets/contract.h"
#include "runtime/assets/interface.h"
#include "runtime/assets/pixels.h"

#include <string.h>

typedef struct comparison {
    project *project;
    const json *node;
    const kiln_contract *contract;
    const kiln_interface *reflection;
    kiln_table explained; /* uniforms and blocks that a parameter's error accounts for, by name */
} comparison;

static void explain(comparison *work, const char *name) {
    if (name) {
        map_put(&work->project->arena, &work->explained, kiln_id_of(name).hash, name);
    }
}

static bool is_explained(const comparison *work, const char *name) {
    return kiln_table_get(&work->explained, kiln_id_of(name).hash);
}

/* ---- Vertex inputs --------------------------------------------------------------------------- */

static const char *describe_layout(kiln_arena *arena, const kiln_layout *layout) {
    const char *text = "the layout gives";
    for (uint32_t i = 0; i < layout->attribute_count; i++) {
        const kiln_attribute *attribute = &layout->attributes[i];
        text = arena_format(arena, "%s%s %s %s at location %u", text, i ? "," : "",
                            kiln_attribute_type(attribute), attribute->name,
                            kiln_layout_location(*layout, i));
    }
    return text;
}

static void check_inputs(comparison *work) {
    const json *node = json_get(work->node, "vertex_layout");
    const json *names = contract_bindings(work->node, "attributes");
    const json *opengl = json_get(json_get(work->node, "bindings"), "opengl");
    bool stated = json_valid(node) && opengl;
    if ((node && !json_valid(node)) || (names && !json_valid(names)) ||
        !(stated || work->node->document->additions)) {
        return;
    }
    bool named = node ? !cJSON_IsArray(node->value) : names != NULL;
    const kiln_layout *layout = &work->contract->layout;
    for (uint32_t i = 0; i < work->reflection->input_count; i++) {
        kiln_error error;
        if (!kiln_interface_check_input(layout, &work->reflection->inputs[i], &error)) {
            json_report(node ? node : work->node, CODE_INPUT_MISMATCH, "%s\n%s%s", error.message,
                        describe_layout(&work->project->arena, layout),
                        named ? "; bindings.opengl.attributes names them" : "");
        }
    }
}

/* ---- Parameters ------------------------------------------------------------------------------ */

/* The uniform or block without a parameter that an absent one's name is closest to. */
static suggestion suggest_uniform(comparison *work, const kiln_parameter *parameter) {
    const kiln_interface *reflection = work->reflection;
    suggestion search = {.word = parameter->uniform};
    if (parameter->type == KILN_TYPE_BLOCK) {
        for (uint32_t i = 0; i < reflection->block_count; i++) {
            suggestion_offer(&search, reflection->blocks[i].name);
        }
    }
    for (uint32_t i = 0; parameter->type != KILN_TYPE_BLOCK && i < reflection->uniform_count; i++) {
        suggestion_offer(&search, reflection->uniforms[i].name);
    }
    bool same = search.best && strcmp(search.best, search.word) == 0;
    return same ? (suggestion){0} : search;
}

static void check_parameter(comparison *work, const kiln_parameter *parameter, const json *node,
                            const json *binding) {
    kiln_error error;
    if (kiln_interface_check_parameter(parameter, work->reflection, &error)) {
        if (strchr(parameter->uniform, '[') && kiln_interface_uses(work->reflection, parameter)) {
            json_addition(binding, "a parameter for part of an array");
        }
        return;
    }
    bool used = kiln_interface_uses(work->reflection, parameter);
    suggestion search = used ? (suggestion){0} : suggest_uniform(work, parameter);
    const char *name = search.best ? search.best : parameter->uniform;
    const char *hint = used || search.best ? "" : "use it in the GLSL, or say \"required\": false";
    explain(work, name);
    explain(work, parameter->block);
    for (uint32_t i = 0; i < work->reflection->uniform_count; i++) {
        const kiln_variable *uniform = &work->reflection->uniforms[i];
        if (uniform->block && strcmp(uniform->name, name) == 0) {
            explain(work, uniform->block);
            hint = parameter->block ? "" : "a \"2.0+kiln\" parameter names its block in \"block\"";
        }
    }
    json_report(used ? node : binding, CODE_UNIFORM_MISMATCH, "%s%s\n%s", error.message,
                suggestion_text(&work->project->arena, &search), hint);
}

static bool is_addition(const kiln_variable *uniform) {
    return literal_is_addition(kiln_variable_type(uniform)) || strchr(uniform->name, '[');
}

static void check_coverage(comparison *work, const json *list) {
    const kiln_interface *reflection = work->reflection;
    kiln_error error;
    for (uint32_t i = 0; i < reflection->uniform_count; i++) {
        const kiln_variable *uniform = &reflection->uniforms[i];
        if (!is_explained(work, uniform->name) &&
            !kiln_interface_check_uniform(work->contract, uniform, &error)) {
            json_report(list, CODE_UNBOUND_UNIFORM, "%s\n%s", error.message,
                        kiln_variable_type(uniform) == KILN_TYPE_NONE
                            ? "a parameter has one of the types of GLSL 3.30"
                        : is_addition(uniform) && !list->document->additions
                            ? "a parameter for it needs \"version\": \"2.0+kiln\""
                            : "add a parameter, and bind it in bindings.opengl.parameters");
        }
    }
    for (uint32_t i = 0; i < reflection->block_count; i++) {
        const kiln_uniform_block *block = &reflection->blocks[i];
        if (!is_explained(work, block->name) &&
            !kiln_interface_check_block(work->contract, reflection, block, &error)) {
            json_report(
                list, error.key[0] ? CODE_UNIFORM_MISMATCH : CODE_UNBOUND_UNIFORM, "%s\n%s",
                error.message,
                list->document->additions ? "" : "uniform blocks need \"version\": \"2.0+kiln\"");
        }
    }
}

/* The item of the list that states the parameter, from `item` on; or NULL if it was inferred. The
 * contract has them in their order, but for those that it has dropped. */
static const json *find_item(const json *item, const kiln_parameter *parameter) {
    while (item && json_valid(json_get(item, "key")) &&
           !kiln_same_name(json_string(json_get(item, "key")), parameter->key.text) &&
           item->document->additions) {
        item = item->next;
    }
    return item;
}

static void check_parameters(comparison *work) {
    const json *list = json_get(work->node, "parameters");
    const json *bindings = contract_bindings(work->node, "parameters");
    bool additions = work->node->document->additions;
    bool complete =
        (list ? cJSON_IsArray(list->value) && list->count <= KILN_MAX_PARAMETERS : additions) &&
        (bindings ? json_valid(bindings) : additions) &&
        (work->contract->parameter_count || json_valid(work->node));
    const json *item = list && cJSON_IsArray(list->value) ? list->first : NULL;
    for (uint32_t i = 0; i < work->contract->parameter_count; i++) {
        const kiln_parameter *parameter = &work->contract->parameters[i];
        complete = complete && parameter->uniform && parameter->type != KILN_TYPE_NONE;
        item = find_item(item, parameter);
        if (!item) {
            continue;
        }
        const json *binding = json_get(bindings, kiln_id_text(parameter->key));
        binding = binding || !additions ? binding : item;
        if (json_valid(item) && json_valid(binding) && parameter->uniform) {
            check_parameter(work, parameter, item, binding);
        } else {
            explain(work, parameter->uniform);
            explain(work, parameter->block);
        }
        item = item->next;
    }
    if (complete) {
        check_coverage(work, list ? list : work->node);
    }
}

static void check_policies(const comparison *work, const kiln_material_info *material) {
    for (uint32_t i = 0; i < material->policy_count; i++) {
        kiln_id key = material->policies[i].key;
        const kiln_parameter *parameter = kiln_contract_find(work->contract, key, NULL);
        if (parameter->optional && parameter->uniform && !work->project->live &&
            !kiln_interface_uses(work->reflection, parameter)) {
            json_report_key(json_get(json_get(work->node, "sampling"), key.text),
                            CODE_INACTIVE_SAMPLING,
                            "the sampling policy for \"%s\" has no effect: the program \"%s\" does "
                            "not use \"%s\"",
                            key.text, material->program.text, parameter->uniform);
        }
    }
}

/* ---- References ------------------------------------------------------------------------------ */

static const kiln_image_info *find_stack(const project *project, kiln_id id) {
    const stack_request *stack = project_find_stack(project, id);
    const kiln_image_info *found = stack ? &stack->shape : NULL;
    for (uint32_t i = project->bases.count; !found && i > 0; i--) {
        found = kiln_catalogue_find_image(project->bases.items[i - 1], id, NULL);
    }
    return found;
}

static void check_stack(const project *project, const json *reference, kiln_type type, kiln_id id) {
    const kiln_image_info *image = find_stack(project, id);
    if (!image) {
        json_report(reference, CODE_UNKNOWN_REFERENCE,
                    "no selected image document declares \"%s\" as a cube, an array or a volume",
                    id.text);
    } else if (kiln_image_sampler_type(image) != type) {
        json_report(reference, CODE_INVALID_VALUE, "\"%s\" is %s, which a %s cannot read", id.text,
                    kiln_image_noun(image), kiln_type_glsl(type).text);
    }
}

/* Every draw would be refused. */
static void check_mips(const project *project, const json *reference,
                       const kiln_material_info *material, const kiln_default_image *entry) {
    const image_request *image = project_find_image(project, entry->image);
    const stack_request *stack = project_find_stack(project, entry->image);
    bool no_mips = image ? image->options.no_mipmaps : stack && stack->options.no_mipmaps;
    for (uint32_t i = 0; no_mips && i < material->policy_count; i++) {
        const kiln_sampling_policy *policy = &material->policies[i];
        if (policy->key.hash == entry->key.hash && policy->sampling.mipmaps != KILN_MIPMAPS_NONE &&
            json_valid(reference)) {
            json_report(
                reference, CODE_CONFLICTING_OPTIONS,
                "the options of \"%s\" leave it no mips, but the material samples it with them\n"
                "give \"%s\" a sampling policy with \"mipmaps\": \"none\"",
                entry->image.text, entry->key.text);
        }
    }
}

void material_check_images(project *project, const json *node, const kiln_material_info *material) {
    for (uint32_t i = 0; i < material->image_count && !project->shaders_only; i++) {
        const kiln_default_image *entry = &material->images[i];
        const kiln_parameter *parameter = kiln_contract_find(&material->contract, entry->key, NULL);
        const json *reference = json_get(json_get(node, "images"), entry->key.text);
        if (parameter->type != KILN_TYPE_SAMPLER2D && json_valid(reference)) {
            check_stack(project, reference, parameter->type, entry->image);
        }
        check_mips(project, reference, material, entry);
    }
}

/* To version 2.0 an initialiser is no default. */
static kiln_interface without_initialisers(kiln_arena *arena, kiln_interface reflection) {
    kiln_variable *uniforms = arena_new(arena, kiln_variable, reflection.uniform_count);
    for (uint32_t i = 0; i < reflection.uniform_count; i++) {
        uniforms[i] = reflection.uniforms[i];
        uniforms[i].initial_value = (kiln_value){0};
    }
    reflection.uniforms = uniforms;
    return reflection;
}

void material_check(project *project, const json *node, const kiln_material_info *material,
                    const kiln_program_info *program) {
    material_check_images(project, node, material);
    if (!program) {
        return;
    }
    kiln_interface reflection = program->reflection;
    if (!node->document->additions && !project->live) {
        reflection = without_initialisers(&project->arena, reflection);
    }
    comparison work = {project, node, &material->contract, &reflection, {0}};
    check_inputs(&work);
    check_parameters(&work);
    check_policies(&work, material);
}

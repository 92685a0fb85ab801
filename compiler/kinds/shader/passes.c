#include "compiler/kinds/shader/passes.h"

#include "compiler/kinds/shader/contract.h"
#include "compiler/kinds/shader/material.h"
#include "compiler/kinds/shader/program.h"
#include "compiler/kinds/shader/state.h"
#include "compiler/support/text.h"
#include "runtime/assets/contract.h"
#include "runtime/forward/plan.h"

#include <string.h>

/* ---- Resource declarations ------------------------------------------------------------------- */

static kiln_resource_declaration read_declaration(const json *node) {
    json_object(node, "set binding semantic cube? uniform?");
    return (kiln_resource_declaration){
        .set = json_uint(json_get(node, "set"), 0, UINT32_MAX),
        .binding = json_uint(json_get(node, "binding"), 0, UINT32_MAX),
        .semantic = json_enum(json_get(node, "semantic"), &kiln_resource_semantic_names),
        .cube = json_bool(json_get(node, "cube"), false),
        .uniform = json_text(json_get(node, "uniform")),
    };
}

/* Checks `resources[index]`, which was read from `node`. */
static void check_declaration(const kiln_resource_declaration *resources, uint32_t index,
                              const json *node) {
    static const char *const keys[] = {"semantic", "set", "binding", "cube", "uniform"};
    for (kiln_declaration_field field = 0; field <= KILN_DECLARATION_UNIFORM; field++) {
        kiln_error error;
        if (!kiln_declaration_check(resources, index, field, &error)) {
            json_report(json_get(node, keys[field]), CODE_INVALID_RESOURCE, "%s", error.message);
            return;
        }
    }
}

/* A faulty declaration is left out, so that no other is blamed for differing from it. */
static kiln_plan read_plan(project *project, const json *node) {
    const json *list = json_array(node, 0, UINT32_MAX);
    kiln_resource_declaration *resources =
        arena_new(&project->arena, kiln_resource_declaration, json_count(list));
    uint32_t count = 0;
    JSON_EACH(item, list) {
        resources[count] = read_declaration(item);
        if (json_valid(item)) {
            check_declaration(resources, count, item);
        }
        count += json_valid(item);
    }
    kiln_plan plan = {resources, count};
    kiln_error error;
    if (json_valid(list) && !kiln_plan_check_complete(plan, &error)) {
        json_report(list, CODE_INVALID_RESOURCE, "%s", error.message);
    }
    return plan;
}

/* ---- What the passes share ------------------------------------------------------------------- */

static kiln_contract flatten(project *project, kiln_plan plan, const kiln_contract *given) {
    kiln_parameter *parameters =
        arena_new(&project->arena, kiln_parameter, given->parameter_count + KILN_PLAN_PARAMETERS);
    return kiln_plan_flatten(plan, given->parameters, given->parameter_count, parameters);
}

static kiln_contract read_given_parameters(project *project, const json *list) {
    kiln_contract given = {0};
    contract_read_parameters(project, list, "key type default?", &given);
    JSON_EACH(item, given.parameter_count ? list : NULL) {
        kiln_error error;
        if (!kiln_plan_check_parameter(&given.parameters[item->index], &error)) {
            json_report(item, CODE_INVALID_PARAMETER, "%s", error.message);
        }
    }
    return given;
}

/* The texture's declaration in the first pass that has one. The others must agree with it. */
static const kiln_resource_declaration *find_texture(const json *passes, const kiln_plan *plans) {
    const kiln_resource_declaration *first = NULL;
    const char *first_pass = NULL;
    JSON_EACH(pass, passes) {
        const kiln_resource_declaration *texture =
            kiln_plan_find(plans[pass->index], KILN_BIND_BASE_COLOR_TEXTURE);
        if (texture && !first) {
            first = texture;
            first_pass = pass->key;
        } else if (texture && texture->cube != first->cube && json_valid(pass)) {
            json_report(pass, CODE_INVALID_RESOURCE,
                        "the base colour texture is %s here, but %s in the pass \"%s\"\n"
                        "a pass with no \"resources\" has a 2D one",
                        texture->cube ? "a cube" : "2D", first->cube ? "a cube" : "2D", first_pass);
        }
    }
    return first;
}

/* Reads the material's values against a contract with every key that they may have. */
static kiln_material_info read_shared(project *project, const asset *material,
                                      const kiln_contract *given, const kiln_plan *plans) {
    const json *passes = json_get(material->node, "passes");
    const kiln_resource_declaration *texture = find_texture(passes, plans);
    kiln_resource_declaration resources[2] = {{.semantic = KILN_BIND_MATERIAL}};
    resources[1] = texture ? *texture : resources[1];
    kiln_plan all = {resources, texture ? 2 : 1};
    kiln_material_info shared = {.contract = flatten(project, all, given)};
    if (json_valid(passes)) {
        material_read_values(project, material->document, material->node, &shared);
    }
    const json *opengl = json_get(json_map(json_get(material->node, "bindings"), 0), "opengl");
    if (opengl) {
        json_report_key(opengl, CODE_INVALID_BINDING,
                        "a material with passes has no OpenGL bindings; its keys and resources "
                        "name its uniforms");
    }
    return shared;
}

/* Gives `pass` those of the material's values that it has a key for. */
static void share_values(project *project, const kiln_material_info *shared, kiln_plan plan,
                         kiln_material_info *pass) {
    kiln_arena *arena = &project->arena;
    kiln_argument *defaults = arena_new(arena, kiln_argument, shared->default_count);
    pass->defaults = defaults;
    pass->default_count = kiln_plan_choose_defaults(&pass->contract, shared->defaults,
                                                    shared->default_count, defaults);
    kiln_sampling_policy *policies =
        arena_new(arena, kiln_sampling_policy, shared->policy_count + 1);
    pass->policies = policies;
    pass->policy_count = kiln_plan_choose_policies(plan, &pass->contract, shared->policies,
                                                   shared->policy_count, policies);
    kiln_default_image *images = arena_new(arena, kiln_default_image, shared->image_count);
    pass->images = images;
    for (uint32_t i = 0; i < shared->image_count; i++) {
        if (kiln_contract_has(&pass->contract, shared->images[i].key)) {
            images[pass->image_count++] = shared->images[i];
        }
    }
}

/* ---- Passes ---------------------------------------------------------------------------------- */

static const json *read_map(const json *node) {
    const json *passes = json_map(node->document->additions ? node : NULL, 1);
    if (json_count(passes) > KILN_MAX_MATERIAL_PASSES) {
        json_report(passes, CODE_LIMIT, "there are %u passes; the limit is %d", passes->count,
                    KILN_MAX_MATERIAL_PASSES);
        return NULL;
    }
    return passes;
}

/* A material with no forward pass is legal, and the pipeline leaves its objects out. */
static void warn_of_misspelling(const json *passes) {
    JSON_EACH(pass, json_get(passes, KILN_FORWARD_PASS) ? NULL : passes) {
        suggestion search = {.word = pass->key};
        suggestion_offer(&search, KILN_FORWARD_PASS);
        if (search.best && json_valid(pass)) {
            json_report_key(pass, CODE_MISSPELT_PASS,
                            "the pipeline does not draw a pass named \"%s\" unless it is asked to; "
                            "did you mean \"" KILN_FORWARD_PASS "\"?",
                            pass->key);
        }
    }
}

static void read_pass(project *project, const json *node, kiln_plan plan,
                      const kiln_contract *given, kiln_material_info *pass) {
    pass->id = project_id(project, json_key_name(node), node);
    pass->program = json_id(json_get(node, "program"));
    if (json_get(node, "fragment") && !json_get(node, "vertex")) {
        json_report(node, CODE_MISSING_PROPERTY,
                    "a pass needs a \"vertex\" stage; the built-in one is for sprites");
    }
    pass->contract = flatten(project, plan, given);
    pass->contract.state = state_read(json_get(node, "state"), &kiln_mesh_state);
    kiln_error error;
    bool readable = json_valid(node->parent->parent) && json_valid(node);
    if (readable && !kiln_contract_check(&pass->contract, &error)) {
        json_report(node, error.code == KILN_ERROR_LIMIT ? CODE_LIMIT : CODE_INVALID_RESOURCE, "%s",
                    error.message);
    }
}

void passes_read(project *project, asset *material) {
    const json *node = material->node;
    const json *members = read_map(json_get(node, "passes"));
    if (!json_count(members)) {
        return;
    }
    kiln_contract given = read_given_parameters(project, json_get(node, "parameters"));
    kiln_plan plans[KILN_MAX_MATERIAL_PASSES] = {0};
    JSON_EACH(member, members) {
        json_object(member, "program? vertex? fragment? defines? state? resources?");
        plans[member->index] = read_plan(project, json_get(member, "resources"));
    }
    kiln_material_info shared = read_shared(project, material, &given, plans);

    kiln_material_info *passes = arena_new(&project->arena, kiln_material_info, members->count);
    const asset **own = arena_new(&project->arena, const asset *, members->count);
    material->details = (void *)own;
    kiln_material_info *whole = material->material;
    JSON_EACH(member, members) {
        kiln_material_info *pass = &passes[member->index];
        read_pass(project, member, plans[member->index], &given, pass);
        own[member->index] = program_read_own(project, material, member);
        pass->program = own[member->index] ? own[member->index]->id : pass->program;
        share_values(project, &shared, plans[member->index], pass);
        if (member->index == 0 || strcmp(member->key, KILN_FORWARD_PASS) == 0) {
            *whole = *pass;
        }
    }
    warn_of_misspelling(members);
    whole->id = material->id;
    whole->payloads = shared.payloads;
    whole->payload_count = shared.payload_count;
    whole->passes = passes;
    whole->pass_count = members->count;
}

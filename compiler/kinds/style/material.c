/* A pass's material. Its contract is whatever the shader uses, and each uniform is found by name
 * among the pass's samplers, the style's parameters and the values that the renderer supplies. */
#include "compiler/kinds/shader/material.h"
#include "compiler/kinds/shader/program.h"
#include "compiler/kinds/style/pass.h"
#include "compiler/support/text.h"
#include "runtime/assets/contract.h"
#include "runtime/assets/effect_rules.h"
#include "runtime/assets/interface.h"

typedef struct material_maker {
    project *project;
    const asset *style;
    pass_draft *pass;
    const json *fragment;
    const kiln_interface *reflection;
    LIST(kiln_parameter) parameters;
    kiln_table offered;       /* the keys, by hash */
    LIST(const char *) spare; /* the keys that the shader does not use */
} material_maker;

/* Adds `key` to the contract if the shader uses it, and says whether it does. A mismatch is
 * reported at `node`. */
static bool offer(material_maker *work, kiln_id key, kiln_type type, const json *node) {
    kiln_arena *arena = &work->project->arena;
    const kiln_parameter parameter = {key, type, .uniform = key.text};
    kiln_error error;
    map_put(arena, &work->offered, key.hash, key.text);
    if (!kiln_interface_uses(work->reflection, &parameter)) {
        *list_add(arena, &work->spare) = key.text;
        return false;
    }
    if (json_valid(node) && !kiln_interface_check_parameter(&parameter, work->reflection, &error)) {
        json_report(node, CODE_UNIFORM_MISMATCH, "%s: %s", json_string(work->fragment),
                    error.message);
    }
    *list_add(arena, &work->parameters) = parameter;
    return true;
}

static void offer_everything(material_maker *work) {
    const kiln_style_info *style = work->style->style;
    style_draft *draft = work->style->details;
    const json *schema = json_get(work->style->node, "parameters");
    for (uint32_t i = 0; i < style->parameter_count; i++) {
        const kiln_style_parameter *parameter = &style->parameters[i];
        if (offer(work, parameter->key, parameter->default_value.type,
                  json_get(json_get(schema, parameter->key.text), "type"))) {
            map_put(&work->project->arena, &draft->used, parameter->key.hash, parameter);
        }
    }
    for (uint32_t i = 0; i < work->pass->samplers.count; i++) {
        pass_sampler *sampler = &work->pass->samplers.items[i];
        sampler->unused = !offer(work, sampler->input.key, KILN_TYPE_SAMPLER2D, sampler->node);
    }
    for (uint32_t i = 0; i < KILN_SUPPLIED_COUNT; i++) {
        kiln_id key = project_id(work->project, kiln_supplied_keys[i].text, work->fragment);
        offer(work, key, kiln_supplied_keys[i].type, work->fragment);
    }
}

static void report_unsupplied(const material_maker *work, const kiln_variable *uniform) {
    suggestion search = {.word = uniform->name};
    for (uint32_t i = 0; i < work->spare.count; i++) {
        suggestion_offer(&search, work->spare.items[i]);
    }
    const char *prefixed = arena_format(&work->project->arena, "kiln_%s", uniform->name);
    for (uint32_t i = 0; i < KILN_SUPPLIED_COUNT; i++) {
        if (strcmp(prefixed, kiln_supplied_keys[i].text) == 0) {
            search.best = prefixed;
        }
    }
    const char *hint = "add it to the style's \"parameters\"";
    if (strpbrk(uniform->name, ".[")) {
        hint = "part of a struct or an array can only have an initialiser";
    } else if (strstr(uniform->type, "sampler")) {
        hint = "name it in the pass's \"inputs\" or \"images\"";
    }
    json_report(work->fragment, CODE_UNBOUND_UNIFORM,
                "the shader uses the uniform %s \"%s\", which nothing supplies%s\n%s",
                uniform->type, uniform->name, suggestion_text(&work->project->arena, &search),
                search.best ? "" : hint);
}

static void check_coverage(const material_maker *work) {
    const kiln_interface *reflection = work->reflection;
    for (uint32_t i = 0; i < reflection->uniform_count; i++) {
        const kiln_variable *uniform = &reflection->uniforms[i];
        if (uniform->active && !uniform->block && !uniform->initial_value.type &&
            !kiln_table_get(&work->offered, kiln_id_of(uniform->name).hash)) {
            report_unsupplied(work, uniform);
        }
    }
    for (uint32_t i = 0; i < reflection->block_count; i++) {
        if (reflection->blocks[i].active) {
            json_report(work->fragment, CODE_UNBOUND_UNIFORM,
                        "the shader uses the uniform block \"%s\"; a pass takes plain uniforms",
                        reflection->blocks[i].name);
        }
    }
}

static void add_samplers(const material_maker *work, kiln_material_info *material) {
    kiln_arena *arena = &work->project->arena;
    LIST(kiln_default_image) images = {0};
    LIST(kiln_sampling_policy) policies = {0};
    for (uint32_t i = 0; i < work->pass->samplers.count; i++) {
        const pass_sampler *sampler = &work->pass->samplers.items[i];
        kiln_sampling_policy policy = {sampler->input.key, sampler->sampling};
        if (sampler->unused) {
            json_report_key(sampler->node, CODE_UNUSED_IN_STYLE,
                            "\"%s\" is left out: %s does not use it", policy.key.text,
                            json_string(work->fragment));
            continue;
        }
        if (sampler->image.hash) {
            *list_add(arena, &images) = (kiln_default_image){policy.key, sampler->image};
        } else {
            /* A target has one level. */
            policy.sampling.mipmaps = KILN_MIPMAPS_NONE;
            policy.sampling.anisotropy = KILN_ANISOTROPY_DISABLED;
        }
        if (sampler->policy) {
            *list_add(arena, &policies) = policy;
        }
    }
    material->images = images.items;
    material->image_count = images.count;
    material->policies = policies.items;
    material->policy_count = policies.count;
}

static void declare(const material_maker *work) {
    const asset *added = project_declare(work->project, work->style->document, KILN_KIND_MATERIAL,
                                         work->pass->material_name, work->fragment);
    kiln_material_info *material = added->material;
    work->pass->material = added->id;
    material->program = work->pass->program->id;
    material->contract = (kiln_contract){
        .layout = kiln_layout_of(KILN_LAYOUT_POSITION3_UV2),
        .state.blend = KILN_BLEND_OPAQUE,
        .parameters = work->parameters.items,
        .parameter_count = work->parameters.count,
    };
    add_samplers(work, material);
    material_check_images(work->project, work->pass->node, material);
    kiln_error error;
    if (!kiln_parameter_count_check(work->parameters.count, &error)) {
        json_report(work->fragment, CODE_LIMIT, "%s", error.message);
    }
}

/* Whether every name that the pass's shader may use was read. */
static bool is_comparable(const asset *style, const pass_draft *pass) {
    const json *schema = json_get(style->node, "parameters");
    bool known = pass->program && program_is_linked(pass->program) && json_valid(pass->node) &&
                 (!schema || cJSON_IsObject(schema->value)) &&
                 json_count(schema) == style->style->parameter_count;
    for (uint32_t i = 0; known && i < style->style->parameter_count; i++) {
        const kiln_style_parameter *parameter = &style->style->parameters[i];
        known = parameter->key.hash && parameter->default_value.type != KILN_TYPE_NONE;
    }
    return known;
}

void style_make_material(project *project, const asset *style, pass_draft *pass) {
    if (!is_comparable(style, pass)) {
        ((style_draft *)style->details)->uses_known = false;
        return;
    }
    material_maker work = {project, style, pass, json_get(pass->node, "fragment"),
                           .reflection = &pass->program->program->reflection};
    offer_everything(&work);
    check_coverage(&work);
    if (json_valid(pass->node)) {
        declare(&work);
    }
}

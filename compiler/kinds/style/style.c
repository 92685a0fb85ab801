#include "compiler/kinds/style/style.h"

#include "compiler/kinds/shader/literal.h"
#include "compiler/kinds/style/pass.h"
#include "runtime/assets/contract.h"

#include <float.h>

/* ---- Reading ---- */

static kiln_type read_type(const json *node) {
    kiln_type type = literal_read_any_type(node);
    if (type != KILN_TYPE_NONE && !kiln_is_literal(type)) {
        json_report(node, CODE_INVALID_VALUE,
                    "a style's parameter is made of numbers or bools, not %s", json_describe(node));
        return KILN_TYPE_NONE;
    }
    return type;
}

static kiln_style_parameter read_parameter(project *project, const json *node) {
    json_object(node, "description? type default minimum? maximum?");
    const json *literal = json_get(node, "default");
    const json *minimum = json_get(node, "minimum");
    const json *maximum = json_get(node, "maximum");
    const json *bound = maximum ? maximum : minimum;
    kiln_type type = read_type(json_get(node, "type"));
    /* The default is all that says how long an array is. */
    if (kiln_is_array(type)) {
        literal = json_array(literal, kiln_type_length(type), kiln_type_length(type));
    }
    kiln_style_parameter parameter = {
        .key = style_read_key(project, node),
        .description = json_text(json_get(node, "description")),
        .default_value = literal_read(literal, type),
        .minimum = json_number(minimum, -FLT_MAX, FLT_MAX, -FLT_MAX),
        .maximum = json_number(maximum, -FLT_MAX, FLT_MAX, FLT_MAX),
    };
    kiln_error error;
    if (!json_valid(node) || !bound) {
        return parameter;
    }
    if (kiln_type_base(parameter.default_value.type) == KILN_TYPE_BOOL) {
        json_report_key(bound, CODE_INVALID_PARAMETER, "a bool has no range");
    } else if (parameter.minimum > parameter.maximum) {
        json_report(bound, CODE_INVALID_PARAMETER, "the maximum, %g, is below the minimum, %g",
                    parameter.maximum, parameter.minimum);
    } else if (!kiln_style_parameter_check(&parameter, parameter.default_value, &error)) {
        json_report(literal, CODE_INVALID_PARAMETER, "%s", error.message);
    }
    return parameter;
}

/* Parameter i is member i of "parameters". */
static void read_parameters(project *project, const json *node, kiln_style_info *style) {
    const json *map = json_map(node, 0);
    kiln_error error;
    if (!kiln_parameter_count_check(json_count(map), &error)) {
        json_report(map, CODE_LIMIT, "%s", error.message);
        return;
    }
    LIST(kiln_style_parameter) parameters = {0};
    JSON_EACH(member, map) {
        *list_add(&project->arena, &parameters) = read_parameter(project, member);
    }
    style->parameters = parameters.items;
    style->parameter_count = parameters.count;
}

static void read_style(project *project, const document *document, const json *node) {
    const char *name = json_key_name(node);
    asset *added = project_declare(project, document, KILN_KIND_STYLE, name, node);
    added->details = arena_new(&project->arena, style_draft, 1);
    /* The passes of a style whose ID is taken would clash too. */
    bool unique = project_find(project, KILN_KIND_STYLE, added->id) == added;
    if (!json_object(node, "description? stage? priority? parameters? post? mesh?")) {
        return;
    }
    kiln_style_info *style = added->style;
    const json *stage = json_get(node, "stage");
    style->description = json_text(json_get(node, "description"));
    style->stage = stage ? json_enum(stage, &kiln_effect_stage_names) : KILN_STAGE_BEFORE_TONEMAP;
    style->priority = (int32_t)json_integer(json_get(node, "priority"), INT32_MIN, INT32_MAX);
    style->mesh_material = json_id(json_get(node, "mesh"));
    read_parameters(project, json_get(node, "parameters"), style);
    style_read_passes(project, added, unique ? name : NULL);
    if (!json_get(node, "post") && !json_get(node, "mesh")) {
        json_report(node, CODE_MISSING_PROPERTY,
                    "a style needs a technique: \"post\", \"mesh\" or both");
    }
}

void style_document_read(project *project, const document *document) {
    json_object(document->root, DOCUMENT_KEYS " namespace styles");
    JSON_EACH(member, json_map(json_get(document->root, "styles"), 1)) {
        read_style(project, document, member);
    }
}

/* ---- Resolving ---- */

static const json *parameter_node(const asset *style, const kiln_style_parameter *parameter) {
    return json_get(json_get(style->node, "parameters"), parameter->key.text);
}

/* `material` is the mesh technique's, or one of its passes. */
static void check_mesh_values(project *project, const asset *style,
                              const kiln_material_info *material) {
    style_draft *draft = style->details;
    for (uint32_t i = 0; i < style->style->parameter_count; i++) {
        const kiln_style_parameter *offered = &style->style->parameters[i];
        const kiln_parameter *taken =
            offered->key.hash ? kiln_contract_find(&material->contract, offered->key, NULL) : NULL;
        if (!taken) {
            continue;
        }
        map_put(&project->arena, &draft->used, offered->key.hash, offered);
        const json *node = parameter_node(style, offered);
        kiln_error error;
        if (json_valid(node) && !kiln_value_check(taken, &offered->default_value, &error)) {
            json_report(json_get(node, "type"), CODE_UNIFORM_MISMATCH, "the material \"%s\": %s",
                        style->style->mesh_material.text, error.message);
        }
    }
    for (uint32_t i = 0; i < material->pass_count; i++) {
        check_mesh_values(project, style, &material->passes[i]);
    }
}

static void check_mesh(project *project, const asset *style, const json *reference) {
    const asset *material =
        json_valid(reference) ? project_refer(project, reference, KILN_KIND_MATERIAL) : NULL;
    if (material && (!material->node || json_valid(material->node))) {
        check_mesh_values(project, style, material->material);
    } else {
        ((style_draft *)style->details)->uses_known = false;
    }
}

static void warn_of_unused(const asset *style, const style_draft *draft) {
    for (uint32_t i = 0; i < style->style->parameter_count; i++) {
        const kiln_style_parameter *parameter = &style->style->parameters[i];
        if (!kiln_table_get(&draft->used, parameter->key.hash)) {
            json_report_key(parameter_node(style, parameter), CODE_UNUSED_IN_STYLE,
                            "no technique of the style uses the parameter \"%s\"",
                            parameter->key.text);
        }
    }
}

static void resolve_style(project *project, const asset *style) {
    style_draft *draft = style->details;
    const json *mesh = json_get(style->node, "mesh");
    draft->uses_known = true;
    for (uint32_t i = 0; i < draft->pass_count; i++) {
        style_make_material(project, style, &draft->passes[i]);
    }
    if (mesh) {
        check_mesh(project, style, mesh);
    }
    if (json_valid(style->node) && draft->uses_known) {
        style_store_passes(project, style);
        warn_of_unused(style, draft);
    }
}

void styles_resolve(project *project) {
    const asset_list *styles = &project->assets[KILN_KIND_STYLE];
    for (uint32_t i = 0; i < styles->count; i++) {
        resolve_style(project, styles->items[i]);
    }
}

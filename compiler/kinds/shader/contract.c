#include "compiler/kinds/shader/contract.h"

#include "compiler/kinds/shader/literal.h"
#include "compiler/kinds/shader/state.h"
#include "compiler/support/text.h"
#include "runtime/assets/contract.h"

#include <string.h>

const json *contract_bindings(const json *material, const char *key) {
    return json_get(json_get(json_get(material, "bindings"), "opengl"), key);
}

/* ---- Vertex layouts -------------------------------------------------------------------------- */

const char *attribute_role(kiln_standard_layout standard, uint32_t location) {
    static const char *const roles[][3] = {
        [KILN_LAYOUT_POSITION3_UV2] = {"position", "texcoord"},
        [KILN_LAYOUT_POSITION3_UV2_COLOR4] = {"position", "texcoord", "color"},
        [KILN_LAYOUT_POSITION3_NORMAL3_UV2] = {"position", "normal", "texcoord"},
    };
    return roles[standard][location];
}

/* `places` says where each attribute's name was written, if it was. */
static void check_input_names(const kiln_layout *layout, const json *const *places) {
    for (uint32_t i = 0; i < layout->attribute_count; i++) {
        kiln_error error;
        if (!layout->attributes[i].name || kiln_attribute_name_check(layout, i, &error)) {
            continue;
        }
        /* The later of the two may be a default name, which has no place. */
        uint32_t written = i;
        while (written > 0 && !places[written]) {
            written--;
        }
        json_report(places[written], CODE_INVALID_BINDING, "%s", error.message);
    }
}

static kiln_layout read_declared_layout(project *project, const json *node, const json *names) {
    json_addition(node, "a vertex layout that lists its attributes");
    if (names && node->document->additions) {
        json_report_key(names, CODE_INVALID_BINDING,
                        "\"attributes\" is for the named vertex layouts; this layout lists its own "
                        "inputs");
    }
    const json *list = json_array(node, 1, KILN_MAX_ATTRIBUTES);
    kiln_attribute *attributes = arena_new(&project->arena, kiln_attribute, json_count(list));
    kiln_layout layout = {attributes, json_count(list)};
    const json *places[KILN_MAX_ATTRIBUTES] = {0};
    JSON_EACH(item, list) {
        json_object(item, "input components type? per_instance? columns? array_size?");
        places[item->index] = json_get(item, "input");
        attributes[item->index] = (kiln_attribute){
            .name = json_text(places[item->index]),
            .count = json_uint(json_get(item, "components"), 1, 4),
            .component = json_enum(json_get(item, "type"), &kiln_component_names),
            .per_instance = json_bool(json_get(item, "per_instance"), false),
            .columns = json_uint(json_get(item, "columns"), 2, 4),
            .array_size = json_uint(json_get(item, "array_size"), 1, KILN_MAX_ATTRIBUTES),
        };
        kiln_error error;
        if (json_valid(list) && !kiln_attribute_check(&layout, item->index, &error)) {
            json_report(item, error.code == KILN_ERROR_LIMIT ? CODE_LIMIT : CODE_INVALID_VALUE,
                        "%s", error.message);
        }
    }
    check_input_names(&layout, places);
    return layout;
}

static kiln_layout read_named_layout(project *project, const json *node, const json *names) {
    uint32_t addition = JSON_BIT(KILN_LAYOUT_POSITION3_NORMAL3_UV2);
    kiln_standard_layout standard = json_enum_of(node, &kiln_layout_names, ~addition, addition);
    if (json_object(names, "position? texcoord? color? normal+")) {
        JSON_EACH(member, names) {
            json_text(member);
        }
    }
    kiln_layout layout = kiln_layout_of(standard);
    kiln_attribute *attributes = arena_new(&project->arena, kiln_attribute, layout.attribute_count);
    const json *places[KILN_MAX_ATTRIBUTES] = {0};
    for (uint32_t i = 0; i < layout.attribute_count; i++) {
        attributes[i] = layout.attributes[i];
        const json *name = json_get(names, attribute_role(standard, i));
        if (json_valid(name)) {
            places[i] = name;
            attributes[i].name = json_text(name);
        }
    }
    layout.attributes = attributes;
    check_input_names(&layout, places);
    return layout;
}

/* ---- Parameters ------------------------------------------------------------------------------ */

/* Reports at `node`, unless that is absent or has an error already. */
static void check_field(const kiln_parameter *parameters, uint32_t index,
                        kiln_parameter_field field, const json *node, report_code code) {
    kiln_error error;
    if (json_valid(node) && !kiln_parameter_check(parameters, index, field, &error)) {
        json_report(node, code, "%s", error.message);
    }
}

static void read_parameter(project *project, const json *node, const char *keys,
                           kiln_parameter *parameters) {
    if (!json_object(node, keys)) {
        return;
    }
    const json *key = json_get(node, "key");
    const json *semantic = json_get(node, "semantic");
    const json *block = json_get(node, "block");
    const json *literal = json_get(node, "default");
    uint32_t plain = JSON_BIT(KILN_SEMANTIC_TINT) - 1;
    kiln_parameter *parameter = &parameters[node->index];
    *parameter = (kiln_parameter){
        .key = project_id(project, json_text(key), key),
        .type = literal_read_type(json_get(node, "type")),
        .semantic = json_enum_of(semantic, &kiln_semantic_names, plain, ~plain),
        .optional = !json_bool(json_get(node, "required"), true),
        .block = json_text(block),
    };
    parameter->default_value = literal_read(literal, parameter->type);
    check_field(parameters, node->index, KILN_PARAMETER_KEY, key, CODE_DUPLICATE_VALUE);
    if (parameter->type != KILN_TYPE_NONE) {
        check_field(parameters, node->index, KILN_PARAMETER_SEMANTIC, semantic,
                    CODE_INVALID_PARAMETER);
        check_field(parameters, node->index, KILN_PARAMETER_DEFAULT, literal,
                    CODE_INVALID_PARAMETER);
        check_field(parameters, node->index, KILN_PARAMETER_BLOCK, block, CODE_INVALID_PARAMETER);
    }
}

kiln_parameter *contract_read_parameters(project *project, const json *node, const char *keys,
                                         kiln_contract *contract) {
    const json *list = json_array(node, 0, UINT32_MAX);
    kiln_error error;
    if (!kiln_parameter_count_check(json_count(list), &error)) {
        json_report(list, CODE_LIMIT, "%s", error.message);
        list = NULL;
    }
    kiln_parameter *parameters = arena_new(&project->arena, kiln_parameter, json_count(list));
    JSON_EACH(item, list) {
        read_parameter(project, item, keys, parameters);
    }
    contract->parameters = parameters;
    contract->parameter_count = json_count(list);
    return parameters;
}

/* Whether each parameter's key was read, so that a key which is none of them is a mistake. */
static bool keys_are_known(const json *material, const kiln_contract *contract) {
    const json *list = json_get(material, "parameters");
    /* A material with passes need not list any, and its resources add to those that it lists. */
    bool known = list ? cJSON_IsArray(list->value) && list->count <= contract->parameter_count
                      : json_get(material, "passes") != NULL;
    JSON_EACH(item, known ? list : NULL) {
        known = known && json_valid(json_get(item, "key"));
    }
    return known;
}

/* Reports that `member` names no parameter. Returns the one that was probably meant, which is one
 * that the map does not name otherwise; or NULL. */
static const kiln_parameter *report_unknown(project *project, const kiln_contract *contract,
                                            const json *member) {
    suggestion search = {.word = member->key};
    for (uint32_t i = 0;
         i < contract->parameter_count && project->suggestions_offered < SUGGESTION_BUDGET; i++) {
        project->suggestions_offered += member->parent->count;
        if (!json_get(member->parent, contract->parameters[i].key.text)) {
            suggestion_offer(&search, contract->parameters[i].key.text);
        }
    }
    json_report_key(member, CODE_UNKNOWN_PARAMETER, "the material has no parameter \"%s\"%s",
                    member->key, suggestion_text(&project->arena, &search));
    return search.best ? kiln_contract_find(contract, kiln_id_of(search.best), NULL) : NULL;
}

static const kiln_parameter *find_parameter(const kiln_contract *contract, const json *member) {
    return member->key[0] ? kiln_contract_find(contract, kiln_id_of(member->key), NULL) : NULL;
}

const kiln_parameter *contract_refer(project *project, const json *material,
                                     const kiln_contract *contract, const json *member) {
    const kiln_parameter *parameter = find_parameter(contract, member);
    if (!parameter && keys_are_known(material, contract)) {
        report_unknown(project, contract, member);
    }
    return parameter && parameter->type != KILN_TYPE_NONE ? parameter : NULL;
}

/* ---- Bindings -------------------------------------------------------------------------------- */

static void read_uniforms(project *project, const json *material, const kiln_contract *contract,
                          kiln_parameter *parameters) {
    const json *map = json_map(contract_bindings(material, "parameters"), 0);
    const json *entries[KILN_MAX_PARAMETERS] = {0};
    bool known = keys_are_known(material, contract);
    JSON_EACH(member, map) {
        const char *uniform = json_text(member);
        const kiln_parameter *parameter = find_parameter(contract, member);
        if (!parameter && known) {
            parameter = report_unknown(project, contract, member);
        }
        if (parameter) {
            entries[parameter - parameters] = member;
            parameters[parameter - parameters].uniform = uniform;
        }
    }
    const char *first_unbound = NULL;
    uint32_t unbound = 0;
    JSON_EACH(item, map && contract->parameter_count ? json_get(material, "parameters") : NULL) {
        uint32_t i = item->index;
        if (!entries[i] && json_valid(json_get(item, "key")) && unbound++ == 0) {
            first_unbound = parameters[i].key.text;
        }
        check_field(parameters, i, KILN_PARAMETER_UNIFORM, entries[i], CODE_INVALID_BINDING);
    }
    if (unbound) {
        json_report(
            map, CODE_INVALID_BINDING,
            "no uniform is given for the parameter \"%s\"%s; each parameter needs an entry here",
            first_unbound,
            unbound > 1 ? arena_format(&project->arena, " or for %u more", unbound - 1) : "");
    }
}

static void close_opengl_bindings(const json *material) {
    const json *bindings = json_map(json_get(material, "bindings"), 0);
    const json *opengl = json_get_early(bindings, "opengl");
    if (bindings && !opengl) {
        json_report(bindings, CODE_MISSING_PROPERTY, "the required property \"opengl\" is missing");
    }
    json_object(opengl, "attributes? parameters");
}

kiln_contract contract_read(project *project, const json *material) {
    close_opengl_bindings(material);
    const json *layout = json_get(material, "vertex_layout");
    const json *names = contract_bindings(material, "attributes");
    kiln_contract contract = {
        .layout = layout && cJSON_IsArray(layout->value)
                      ? read_declared_layout(project, layout, names)
                      : read_named_layout(project, layout, names),
        .topology = json_enum(json_get(material, "topology"), &kiln_topology_names),
        .state = state_read(json_get(material, "state"), &(kiln_state){0}),
    };
    const json *list = json_get(material, "parameters");
    kiln_parameter *parameters = contract_read_parameters(
        project, list, "key type required? semantic? default? block+", &contract);
    read_uniforms(project, material, &contract, parameters);
    kiln_error error;
    if (!kiln_resource_count_check(&contract, &error)) {
        json_report(list, CODE_LIMIT, "%s", error.message);
    }
    return contract;
}

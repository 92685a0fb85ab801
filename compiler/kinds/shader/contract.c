#include "compiler/kinds/shader/contract.h"

#include "compiler/kinds/shader/infer.h"
#include "compiler/kinds/shader/literal.h"
#include "compiler/kinds/shader/state.h"
#include "compiler/support/text.h"
#include "runtime/assets/contract.h"
#include "runtime/assets/interface.h"

#include <string.h>

const json *contract_bindings(const json *material, const char *key) {
    return json_get(json_get(json_get(material, "bindings"), "opengl"), key);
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

/* An item with a type and a binding says all that there is to say, as it does in "2.0". */
static bool is_spelt_out(const json *item) {
    const char *key = json_string(json_get(item, "key"));
    return key && json_get(item, "type") &&
           json_get(contract_bindings(item->parent->parent, "parameters"), key);
}

/* Takes from the guess what the item does not state, and does not contradict. */
static void amend(kiln_parameter *parameter, const json *item, const kiln_parameter *guess) {
    parameter->uniform = guess->uniform;
    parameter->block = json_get(item, "block") ? parameter->block : guess->block;
    parameter->type = json_get(item, "type") ? parameter->type : guess->type;
    if (is_spelt_out(item) || parameter->type != guess->type) {
        return;
    }
    bool has_default = json_get(item, "default");
    if (!json_get(item, "semantic") && !has_default) {
        parameter->semantic = guess->semantic;
    }
    parameter->optional = json_get(item, "required") ? parameter->optional : guess->optional;
    if (parameter->optional && !parameter->semantic && !has_default) {
        parameter->missing_value = guess->missing_value;
    }
}

/* `inferred` may be NULL. */
static void read_parameter(project *project, const json *node, const char *keys,
                           const inference *inferred, kiln_parameter *parameters) {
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
    const kiln_parameter *guess = inferred ? infer_find(inferred, parameter->key.text) : NULL;
    if (guess) {
        amend(parameter, node, guess);
    }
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

static kiln_parameter *read_parameters(project *project, const json *node, const char *keys,
                                       const inference *inferred, kiln_contract *contract) {
    const json *list = json_array(node, 0, UINT32_MAX);
    kiln_error error;
    if (!kiln_parameter_count_check(json_count(list), &error)) {
        json_report(list, CODE_LIMIT, "%s", error.message);
        list = NULL;
    }
    kiln_parameter *parameters = arena_new(&project->arena, kiln_parameter, json_count(list));
    JSON_EACH(item, list) {
        read_parameter(project, item, keys, inferred, parameters);
    }
    contract->parameters = parameters;
    contract->parameter_count = json_count(list);
    return parameters;
}

kiln_parameter *contract_read_parameters(project *project, const json *node, const char *keys,
                                         kiln_contract *contract) {
    return read_parameters(project, node, keys, NULL, contract);
}

/* ---- Keys ------------------------------------------------------------------------------------ */

/* Under `watch` a key may outlive its uniform, which an edit has just deleted. */
static report_code unknown_key_code(const project *project, const json *material) {
    bool excused = project->live && material->document->additions && !json_get(material, "passes");
    return excused ? CODE_LIVE_ONLY : CODE_UNKNOWN_PARAMETER;
}

/* Whether each parameter's key was read, so that a key which is none of them is a mistake. */
static bool keys_are_known(const json *material) {
    const json *list = json_get(material, "parameters");
    bool known = list ? cJSON_IsArray(list->value) && list->count <= KILN_MAX_PARAMETERS
                      : material->document->additions;
    JSON_EACH(item, known ? list : NULL) {
        known = known && json_valid(json_get(item, "key"));
    }
    return known;
}

/* Reports that `member` names no parameter. Returns the one that was probably meant, which is one
 * that the map does not name otherwise; or NULL. */
static const kiln_parameter *report_unknown(project *project, const kiln_contract *contract,
                                            report_code code, const json *member) {
    suggestion search = {.word = member->key};
    for (uint32_t i = 0;
         i < contract->parameter_count && project->suggestions_offered < SUGGESTION_BUDGET; i++) {
        project->suggestions_offered += member->parent->count;
        const kiln_parameter *parameter = &contract->parameters[i];
        if (kiln_same_name(parameter->uniform, member->key) && parameter->key.text) {
            search.best = parameter->key.text;
            break;
        }
        if (!json_get(member->parent, parameter->key.text)) {
            suggestion_offer(&search, parameter->key.text);
        }
    }
    json_report_key(member, code, "the material has no parameter \"%s\"%s", member->key,
                    suggestion_text(&project->arena, &search));
    return search.best ? kiln_contract_find(contract, kiln_id_of(search.best), NULL) : NULL;
}

static const kiln_parameter *find_parameter(const kiln_contract *contract, const json *member) {
    return member->key[0] ? kiln_contract_find(contract, kiln_id_of(member->key), NULL) : NULL;
}

const kiln_parameter *contract_refer(project *project, const json *material,
                                     const kiln_contract *contract, const json *member) {
    const kiln_parameter *parameter = find_parameter(contract, member);
    if (!parameter && keys_are_known(material)) {
        report_unknown(project, contract, unknown_key_code(project, material), member);
    }
    return parameter && parameter->type != KILN_TYPE_NONE ? parameter : NULL;
}

/* ---- Bindings -------------------------------------------------------------------------------- */

static void read_uniforms(project *project, const json *material, const kiln_contract *contract,
                          kiln_parameter *parameters) {
    const json *map = json_map(contract_bindings(material, "parameters"), 0);
    const json *entries[KILN_MAX_PARAMETERS] = {0};
    bool known = keys_are_known(material);
    bool additions = material->document->additions;
    JSON_EACH(member, map) {
        const char *uniform = json_text(member);
        const kiln_parameter *parameter = find_parameter(contract, member);
        if (!parameter && known && !additions) {
            parameter = report_unknown(project, contract, CODE_UNKNOWN_PARAMETER, member);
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
    if (unbound && !additions) {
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
    bool additions = material->document->additions;
    if (bindings && !opengl && !additions) {
        json_report(bindings, CODE_MISSING_PROPERTY, "the required property \"opengl\" is missing");
    }
    json_object(opengl, additions ? "attributes? parameters?" : "attributes? parameters");
}

/* ---- What the program says ------------------------------------------------------------------- */

static void report_no_uniform(project *project, const inference *inferred, const json *node) {
    const char *name = json_string(node);
    bool is_key = strcmp(node->key, "key") == 0;
    suggestion search = {.word = name};
    for (uint32_t i = 0;
         i < inferred->guesses.count && project->suggestions_offered++ < SUGGESTION_BUDGET; i++) {
        const kiln_parameter *guess = &inferred->guesses.items[i];
        suggestion_offer(&search, is_key ? guess->key.text : guess->uniform);
    }
    json_report(node, unknown_key_code(project, inferred->material),
                "the program has no uniform %s\"%s\"%s", is_key ? "with the key " : "", name,
                suggestion_text(&project->arena, &search));
}

/* Drops the items that stand for no uniform, and reports those and such bindings. One that has a
 * type and is optional may wait for a uniform of its own name. */
static void drop_strangers(project *project, const inference *inferred, kiln_contract *contract) {
    const json *bindings = contract_bindings(inferred->material, "parameters");
    kiln_parameter *parameters = (kiln_parameter *)contract->parameters;
    JSON_EACH(member,
              json_valid(bindings) && keys_are_known(inferred->material) ? bindings : NULL) {
        const kiln_parameter *stated = find_parameter(contract, member);
        if (!stated && !infer_find(inferred, member->key)) {
            report_no_uniform(project, inferred, member);
        }
    }
    uint32_t kept = 0;
    JSON_EACH(item, contract->parameter_count ? json_get(inferred->material, "parameters") : NULL) {
        kiln_parameter parameter = parameters[item->index];
        if (!parameter.uniform && parameter.optional) {
            parameter.uniform = parameter.key.text;
        }
        const json *binding = json_get(bindings, kiln_id_text(parameter.key));
        if ((parameter.uniform && parameter.type) || !json_valid(item) ||
            (binding && !json_valid(binding))) {
            parameters[kept++] = parameter;
        } else {
            report_no_uniform(project, inferred, binding ? binding : json_get(item, "key"));
        }
    }
    contract->parameter_count = kept;
}

/* An edit such as `color = vec4(1, 0, 1, 1);` must reach the picture. */
static void excuse_unused(const json *list, const kiln_interface *reflection,
                          const kiln_contract *contract) {
    JSON_EACH(item, json_valid(list) ? list : NULL) {
        const json *key = json_get(item, "key");
        kiln_parameter *parameter =
            (kiln_parameter *)kiln_contract_find(contract, kiln_id_of(json_string(key)), NULL);
        if (parameter && parameter->uniform && !parameter->optional &&
            !kiln_interface_uses(reflection, parameter)) {
            parameter->optional = true;
            json_report(key, CODE_LIVE_ONLY,
                        "the program does not use \"%s\", which is required\n"
                        "`watch` does without it, but `build` will not",
                        parameter->uniform);
        }
    }
}

static void complete(project *project, const inference *inferred, kiln_contract *contract) {
    const json *list = json_get(inferred->material, "parameters");
    bool additions = inferred->material->document->additions;
    infer_scope scope = additions ? INFER_ALL : INFER_SUPPLIED;
    if (additions) {
        drop_strangers(project, inferred, contract);
    }
    JSON_EACH(item, additions ? list : NULL) {
        scope = scope == INFER_ALL && !is_spelt_out(item) ? INFER_ALL : INFER_USED;
    }
    if (project->live) {
        excuse_unused(list, &inferred->program->reflection, contract);
    }
    uint32_t stated = contract->parameter_count;
    infer_complete(inferred, scope, contract);
    for (uint32_t i = stated; !additions && i < contract->parameter_count; i++) {
        json_report(list, CODE_LIVE_ONLY,
                    "no parameter is bound to the uniform \"%s\"\n"
                    "`watch` adds one, but `build` will only under \"version\": \"2.0+kiln\"",
                    contract->parameters[i].uniform);
    }
}

kiln_contract contract_read(project *project, const json *material,
                            const kiln_program_info *program) {
    close_opengl_bindings(material);
    bool additions = material->document->additions;
    bool infers = program && (additions || project->live);
    inference inferred = {&project->arena, program, .material = material};
    if (infers) {
        infer_parameters(&inferred);
    }
    kiln_contract contract = {
        .layout = contract_read_layout(project, material,
                                       program && additions ? &program->reflection : NULL),
        .topology = json_enum(json_get(material, "topology"), &kiln_topology_names),
        .state = state_read(json_get(material, "state"), &(kiln_state){0}),
    };
    const json *list = json_get(material, "parameters");
    const char *keys = additions ? "key type? required? semantic? default? block?"
                                 : "key type required? semantic? default? block+";
    kiln_parameter *parameters =
        read_parameters(project, list, keys, additions ? &inferred : NULL, &contract);
    read_uniforms(project, material, &contract, parameters);
    if (infers && keys_are_known(material)) {
        complete(project, &inferred, &contract);
    }
    kiln_error error;
    if (!kiln_parameter_count_check(contract.parameter_count, &error) ||
        !kiln_resource_count_check(&contract, &error)) {
        json_report(list ? list : material, CODE_LIMIT, "%s", error.message);
        contract.parameter_count =
            contract.parameter_count > KILN_MAX_PARAMETERS ? 0 : contract.parameter_count;
    }
    return contract;
}

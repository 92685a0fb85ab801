#include "compiler/kinds/shader/contract.h"
#include "compiler/kinds/shader/infer.h"
#include "runtime/assets/contract.h"

/* The key in bindings.opengl.attributes for one location of a named layout. */
static const char *attribute_role(kiln_standard_layout standard, uint32_t location) {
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
            json_report(item,
                        error.code == KILN_ERROR_LIMIT ? CODE_LIMIT : CODE_CONFLICTING_OPTIONS,
                        "%s", error.message);
        }
    }
    check_input_names(&layout, places);
    return layout;
}

static kiln_layout read_named_layout(project *project, kiln_standard_layout standard,
                                     const json *names, const kiln_interface *reflection) {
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
    if (reflection) {
        infer_input_names(reflection, attributes, layout.attribute_count, places);
    }
    layout.attributes = attributes;
    check_input_names(&layout, places);
    return layout;
}

/* The first named layout that has a place for each of the attributes that are named. */
static kiln_standard_layout layout_for(const json *names) {
    return json_get(names, "normal")  ? KILN_LAYOUT_POSITION3_NORMAL3_UV2
           : json_get(names, "color") ? KILN_LAYOUT_POSITION3_UV2_COLOR4
                                      : KILN_LAYOUT_POSITION3_UV2;
}

kiln_layout contract_read_layout(project *project, const json *material,
                                 const kiln_interface *reflection) {
    const json *node = json_get(material, "vertex_layout");
    const json *names = contract_bindings(material, "attributes");
    if (node && cJSON_IsArray(node->value)) {
        return read_declared_layout(project, node, names);
    }
    if (reflection && !node && !names) {
        return infer_layout(&project->arena, reflection);
    }
    uint32_t addition = JSON_BIT(KILN_LAYOUT_POSITION3_NORMAL3_UV2);
    kiln_standard_layout standard =
        node ? json_enum_of(node, &kiln_layout_names, ~addition, addition) : layout_for(names);
    return read_named_layout(project, standard, names, reflection);
}

#include "compiler/kinds/shader/literal.h"

#include "compiler/support/text.h"
#include "runtime/base/type.h"

#include <string.h>

/* FLT_MAX as programs print it, which is a little more than FLT_MAX and rounds to it. */
#define LARGEST_FLOAT 3.4028235e38

bool literal_is_addition(kiln_type type) {
    bool scalar_or_floats = type == kiln_type_base(type) ||
                            type == kiln_vector_type(KILN_TYPE_FLOAT, kiln_type_rows(type));
    return type == KILN_TYPE_BLOCK ||
           !(scalar_or_floats || type == KILN_TYPE_MAT4 || type == KILN_TYPE_SAMPLER2D);
}

static const char *suggest_type(kiln_arena *arena, const char *text, bool additions) {
    suggestion search = {.word = text};
    kiln_type type = kiln_type_parse(text);
    if (type != KILN_TYPE_NONE) {
        search.best = arena_text(arena, kiln_type_name(type).text);
        return suggestion_text(arena, &search);
    }
    while ((type = kiln_type_next(type)) != KILN_TYPE_NONE) {
        if (additions || !literal_is_addition(type)) {
            suggestion_offer(&search, arena_text(arena, kiln_type_name(type).text));
        }
    }
    return suggestion_text(arena, &search);
}

static void refuse_type(const json *node) {
    kiln_arena scratch = {0};
    const char *text = json_string(node);
    bool additions = node->document->additions;
    json_report(node, text ? CODE_INVALID_VALUE : CODE_WRONG_TYPE,
                "\"type\" must be %s, not %s%s\n%s",
                additions ? "a type such as \"float\", \"ivec2\", \"mat4[32]\", "
                            "\"sampler2d_array\" or \"block\""
                          : "one of \"float\", \"int\", \"uint\", \"bool\", \"vec2\", \"vec3\", "
                            "\"vec4\", \"mat4\", \"sampler2d\"",
                json_describe(node), suggest_type(&scratch, text ? text : "", additions),
                additions && text && strchr(text, '[')
                    ? "an array has 1 to 16384 numbers, vectors or matrices; each sampler of an "
                      "array is a parameter of its own, as each member of a struct is"
                    : "");
    kiln_arena_free(&scratch);
}

kiln_type literal_read_any_type(const json *node) {
    if (!node) {
        return KILN_TYPE_NONE;
    }
    const char *text = json_string(node);
    kiln_type type = text ? kiln_type_parse(text) : KILN_TYPE_NONE;
    if (type == KILN_TYPE_NONE || strcmp(text, kiln_type_name(type).text) != 0) {
        refuse_type(node);
        return KILN_TYPE_NONE;
    }
    return type;
}

kiln_type literal_read_type(const json *node) {
    kiln_type type = literal_read_any_type(node);
    if (literal_is_addition(type)) {
        json_addition(node,
                      arena_format(node->document->arena, "the type \"%s\"", json_string(node)));
    }
    return type;
}

static void read_component(const json *node, kiln_type base, void *components, uint32_t index) {
    switch (base) {
    case KILN_TYPE_INT:
        ((int32_t *)components)[index] = (int32_t)json_integer(node, INT32_MIN, INT32_MAX);
        break;
    case KILN_TYPE_UINT:
        ((uint32_t *)components)[index] = json_uint(node, 0, UINT32_MAX);
        break;
    case KILN_TYPE_BOOL:
        ((bool *)components)[index] = json_bool(node, false);
        break;
    default:
        ((float *)components)[index] = (float)json_number(node, -LARGEST_FLOAT, LARGEST_FLOAT, 0);
    }
}

static void read_element(const json *node, kiln_type element, void *components, uint32_t index) {
    kiln_type base = kiln_type_base(element);
    uint32_t count = kiln_component_count(element);
    if (count == 1) {
        read_component(node, base, components, index);
        return;
    }
    JSON_EACH(item, json_array(node, count, count)) {
        read_component(item, base, components, index * count + item->index);
    }
}

static kiln_value read_value(const json *node, kiln_type type) {
    kiln_type element = kiln_type_element(type);
    if (!kiln_is_array(type)) {
        kiln_value value = {.type = type};
        read_element(node, element, &value.as, 0);
        return value;
    }
    const json *list = json_array(node, 1, kiln_type_length(type));
    void *components = arena_new(node->document->arena, uint32_t,
                                 (size_t)json_count(list) * kiln_component_count(element));
    JSON_EACH(item, list) {
        read_element(item, element, components, item->index);
    }
    return kiln_array(element, json_count(list), components);
}

kiln_value literal_read(const json *node, kiln_type type) {
    if (!node || type == KILN_TYPE_NONE) {
        return (kiln_value){0};
    }
    if (!kiln_is_literal(type)) {
        json_report(node, CODE_INVALID_PARAMETER, "a %s never has a literal value\n%s",
                    kiln_type_name(type).text,
                    kiln_is_sampler(type) ? "a draw gives the image; a \"2.0+kiln\" material may "
                                            "name a default one in \"images\""
                                          : "give its members as parameters to give them defaults");
        return (kiln_value){0};
    }
    kiln_value value = read_value(node, type);
    return json_valid(node) ? value : (kiln_value){0};
}

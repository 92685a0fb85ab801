#include "compiler/kinds/shader/literal.h"

#include "runtime/assets/contract.h"

/* FLT_MAX as programs print it, which is a little more than FLT_MAX and rounds to it. */
#define LARGEST_FLOAT 3.4028235e38

kiln_type literal_read_type(const json *node) {
    uint32_t never = JSON_BIT(KILN_TYPE_NONE) | JSON_BIT(KILN_TYPE_ARRAY);
    return json_enum_of(node, &kiln_type_names, ~(ADDED_TYPES | never), ADDED_TYPES);
}

static float read_float(const json *node) {
    return (float)json_number(node, -LARGEST_FLOAT, LARGEST_FLOAT, 0);
}

static kiln_value read_floats(const json *node, kiln_type type) {
    kiln_value value = {.type = type};
    uint32_t count = kiln_float_count(type);
    JSON_EACH(item, json_array(node, count, count)) {
        value.as.floats[item->index] = read_float(item);
    }
    return value;
}

static kiln_value read_value(const json *node, kiln_type type) {
    switch (type) {
    case KILN_TYPE_FLOAT:
        return kiln_float(read_float(node));
    case KILN_TYPE_INT:
        return kiln_int((int32_t)json_integer(node, INT32_MIN, INT32_MAX));
    case KILN_TYPE_UINT:
        return kiln_uint(json_uint(node, 0, UINT32_MAX));
    case KILN_TYPE_BOOL:
        return kiln_bool(json_bool(node, false));
    default:
        return read_floats(node, type);
    }
}

kiln_value literal_read(const json *node, kiln_type type) {
    if (!node || type == KILN_TYPE_NONE) {
        return (kiln_value){0};
    }
    if (!kiln_is_literal(type)) {
        json_report(node, CODE_INVALID_PARAMETER, "a %s never has a literal value\n%s",
                    kiln_name(&kiln_type_names, type),
                    kiln_is_sampler(type) ? "a draw gives the image; a \"2.0+kiln\" material may "
                                            "name a default one in \"images\""
                                          : "give its members as parameters to give them defaults");
        return (kiln_value){0};
    }
    kiln_value value = read_value(node, type);
    return json_valid(node) ? value : (kiln_value){0};
}

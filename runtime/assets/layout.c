#include "runtime/assets/layout.h"

#include "runtime/base/checked.h"
#include "runtime/base/error.h"
#include "runtime/base/names.h"

#include <string.h>

const kiln_component_traits *kiln_component_traits_of(kiln_component component) {
    static const kiln_component_traits traits[] = {
        [KILN_COMPONENT_FLOAT] = {4, KILN_TYPE_FLOAT},
        [KILN_COMPONENT_UINT] = {4, KILN_TYPE_UINT},
        [KILN_COMPONENT_BYTE] = {1, KILN_TYPE_UINT},
        [KILN_COMPONENT_NORMALIZED_BYTE] = {1, KILN_TYPE_FLOAT},
        [KILN_COMPONENT_INT] = {4, KILN_TYPE_INT},
        [KILN_COMPONENT_SHORT] = {2, KILN_TYPE_UINT},
        [KILN_COMPONENT_NORMALIZED_SHORT] = {2, KILN_TYPE_FLOAT},
        [KILN_COMPONENT_SIGNED_BYTE] = {1, KILN_TYPE_INT},
        [KILN_COMPONENT_NORMALIZED_SIGNED_BYTE] = {1, KILN_TYPE_FLOAT},
        [KILN_COMPONENT_SIGNED_SHORT] = {2, KILN_TYPE_INT},
        [KILN_COMPONENT_NORMALIZED_SIGNED_SHORT] = {2, KILN_TYPE_FLOAT},
    };
    return &traits[component];
}

uint32_t kiln_attribute_column_size(const kiln_attribute *attribute) {
    uint32_t bytes = kiln_component_traits_of(attribute->component)->bytes * attribute->count;
    return (uint32_t)kiln_align(bytes, 4);
}

uint32_t kiln_layout_location(kiln_layout layout, uint32_t index) {
    uint32_t location = 0;
    for (uint32_t i = 0; i < index; i++) {
        location += kiln_attribute_locations(&layout.attributes[i]);
    }
    return location;
}

const char *kiln_attribute_type(const kiln_attribute *attribute) {
    static const char *const vectors[3][4] = {{"float", "vec2", "vec3", "vec4"},
                                              {"int", "ivec2", "ivec3", "ivec4"},
                                              {"uint", "uvec2", "uvec3", "uvec4"}};
    static const char *const matrices[3][3] = {
        {"mat2", "mat2x3", "mat2x4"}, {"mat3x2", "mat3", "mat3x4"}, {"mat4x2", "mat4x3", "mat4"}};
    if (attribute->columns) {
        return matrices[attribute->columns - 2][attribute->count - 2];
    }
    kiln_type base = kiln_component_traits_of(attribute->component)->base;
    return vectors[base == KILN_TYPE_FLOAT ? 0
                   : base == KILN_TYPE_INT ? 1
                                           : 2][attribute->count - 1];
}

bool kiln_attribute_for(const kiln_variable *input, kiln_attribute *attribute) {
    static const kiln_attribute forms[] = {
        {.component = KILN_COMPONENT_FLOAT},  {.component = KILN_COMPONENT_INT},
        {.component = KILN_COMPONENT_UINT},   {.per_instance = true, .columns = 2},
        {.per_instance = true, .columns = 3}, {.per_instance = true, .columns = 4},
    };
    for (size_t i = 0; i < KILN_COUNT(forms); i++) {
        *attribute = forms[i];
        attribute->name = input->name;
        attribute->array_size = input->array_size;
        for (attribute->count = forms[i].columns ? 2 : 1; attribute->count <= 4;
             attribute->count++) {
            if (strcmp(kiln_attribute_type(attribute), input->type) == 0) {
                return true;
            }
        }
    }
    *attribute = (kiln_attribute){.name = input->name, .count = 1};
    return false;
}

kiln_layout kiln_layout_of(kiln_standard_layout standard) {
    static const kiln_attribute flat[] = {{.name = "in_Position", .count = 3},
                                          {.name = "in_Texcoord", .count = 2},
                                          {.name = "in_Color", .count = 4}};
    static const kiln_attribute lit[] = {{.name = "in_Position", .count = 3},
                                         {.name = "in_Normal", .count = 3},
                                         {.name = "in_Texcoord", .count = 2}};
    switch (standard) {
    case KILN_LAYOUT_POSITION3_UV2_COLOR4:
        return (kiln_layout){flat, 3};
    case KILN_LAYOUT_POSITION3_NORMAL3_UV2:
        return (kiln_layout){lit, 3};
    default:
        return (kiln_layout){flat, 2};
    }
}

kiln_layout kiln_layout_resolve(kiln_layout layout) {
    return layout.attribute_count ? layout : kiln_layout_of(KILN_LAYOUT_POSITION3_UV2);
}

bool kiln_layout_equal(kiln_layout a, kiln_layout b) {
    a = kiln_layout_resolve(a);
    b = kiln_layout_resolve(b);
    bool equal = a.attribute_count == b.attribute_count;
    for (uint32_t i = 0; equal && i < a.attribute_count; i++) {
        const kiln_attribute *left = &a.attributes[i];
        const kiln_attribute *right = &b.attributes[i];
        equal = left->count == right->count && left->component == right->component &&
                left->per_instance == right->per_instance && left->columns == right->columns &&
                left->array_size == right->array_size;
    }
    return equal;
}

bool kiln_attribute_check(const kiln_layout *layout, uint32_t index, kiln_error *error) {
    const kiln_attribute *attribute = &layout->attributes[index];
    if (attribute->count < 1 || attribute->count > 4) {
        return kiln_fail(error, KILN_ERROR_CONTRACT,
                         "attribute %u has %u components; 1 to 4 are allowed", (unsigned)index,
                         (unsigned)attribute->count);
    }
    if (!kiln_name_check(&kiln_component_names, attribute->component, KILN_ERROR_CONTRACT, error)) {
        return false;
    }
    bool matrix = attribute->columns >= 2 && attribute->columns <= 4 && attribute->count >= 2 &&
                  kiln_component_traits_of(attribute->component)->base == KILN_TYPE_FLOAT;
    if (attribute->columns && !matrix) {
        return kiln_fail(
            error, KILN_ERROR_CONTRACT,
            "attribute %u has columns, but a matrix has 2 to 4 of them, each of 2 to 4 "
            "components that are float or normalized",
            (unsigned)index);
    }
    return (attribute->array_size <= KILN_MAX_ATTRIBUTES &&
            kiln_layout_location(*layout, index + 1) <= KILN_MAX_ATTRIBUTES) ||
           kiln_fail(error, KILN_ERROR_LIMIT, "attribute %u ends past the limit of %d locations",
                     (unsigned)index, KILN_MAX_ATTRIBUTES);
}

bool kiln_layout_check(const kiln_layout *layout, kiln_error *error) {
    if (layout->attribute_count > KILN_MAX_ATTRIBUTES) {
        return kiln_fail(error, KILN_ERROR_LIMIT, "the layout has %u attributes; the limit is %d",
                         (unsigned)layout->attribute_count, KILN_MAX_ATTRIBUTES);
    }
    if (layout->attribute_count && !layout->attributes) {
        return kiln_fail(error, KILN_ERROR_CONTRACT, "the layout's attributes are null");
    }
    bool valid = true;
    for (uint32_t i = 0; valid && i < layout->attribute_count; i++) {
        valid = kiln_attribute_check(layout, i, error);
    }
    return valid;
}

bool kiln_attribute_name_check(const kiln_layout *layout, uint32_t index, kiln_error *error) {
    const char *name = layout->attributes[index].name;
    if (!name || !name[0]) {
        return kiln_fail(error, KILN_ERROR_CONTRACT, "attribute %u names no GLSL input",
                         (unsigned)index);
    }
    for (uint32_t i = 0; i < index; i++) {
        if (layout->attributes[i].name && strcmp(layout->attributes[i].name, name) == 0) {
            return kiln_fail(error, KILN_ERROR_CONTRACT,
                             "the input \"%s\" is named for both location %u and location %u", name,
                             (unsigned)kiln_layout_location(*layout, i),
                             (unsigned)kiln_layout_location(*layout, index));
        }
    }
    return true;
}

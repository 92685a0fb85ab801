/* The rules of vertex layouts, for the compiler and the runtime alike. Nothing here allocates. */
#ifndef KILN_ASSETS_LAYOUT_H
#define KILN_ASSETS_LAYOUT_H

#include <kiln/shader.h>

typedef struct kiln_component_traits {
    uint32_t bytes;
    kiln_type base; /* what GLSL reads: float, int or uint */
} kiln_component_traits;

/* `component` is a valid one. */
const kiln_component_traits *kiln_component_traits_of(kiln_component component);

static inline uint32_t kiln_attribute_locations(const kiln_attribute *attribute) {
    return (attribute->columns ? attribute->columns : 1) *
           (attribute->array_size ? attribute->array_size : 1);
}

/* The room that a valid attribute takes in a vertex, for each of its locations. */
uint32_t kiln_attribute_column_size(const kiln_attribute *attribute);

/* The first location of attribute `index`; with the count of attributes, how many they take. */
uint32_t kiln_layout_location(kiln_layout layout, uint32_t index);

/* The GLSL type that reads a valid attribute, or an element of it, such as "uvec2". */
const char *kiln_attribute_type(const kiln_attribute *attribute);

/* The attribute of 32-bit components that feeds `input`. A matrix is per instance. False if there
 * is none, as for a double. */
bool kiln_attribute_for(const kiln_variable *input, kiln_attribute *attribute);

/* `layout`, or position3_uv2 if it is zeroed. */
kiln_layout kiln_layout_resolve(kiln_layout layout);

/* Whether vertices of the two are laid out alike. Names do not count. */
bool kiln_layout_equal(kiln_layout a, kiln_layout b);

/* These fail with KILN_ERROR_CONTRACT, or KILN_ERROR_LIMIT. The first ignores names, as geometry
 * does. The others look at one attribute, and at those before it. */
bool kiln_layout_check(const kiln_layout *layout, kiln_error *error);
bool kiln_attribute_check(const kiln_layout *layout, uint32_t index, kiln_error *error);
bool kiln_attribute_name_check(const kiln_layout *layout, uint32_t index, kiln_error *error);

#endif

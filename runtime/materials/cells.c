#include "runtime/materials/cells.h"

#include "runtime/assets/contract.h"
#include "runtime/base/error.h"
#include "runtime/materials/roles.h"

static bool is_read_as_floats(const kiln_attribute *attribute) {
    return kiln_component_traits_of(attribute->component)->base == KILN_TYPE_FLOAT &&
           !attribute->columns && !attribute->array_size;
}

bool kiln_quads_check(const kiln_contract *contract, kiln_error *error) {
    kiln_layout layout = kiln_layout_resolve(contract->layout);
    for (uint32_t i = 0; i < layout.attribute_count; i++) {
        const kiln_attribute *attribute = &layout.attributes[i];
        if (attribute->per_instance || !is_read_as_floats(attribute)) {
            return kiln_fail(error, KILN_ERROR_GEOMETRY,
                             "a sprite has no value for the input \"%s\"; it gives only floats, "
                             "for each vertex",
                             attribute->name);
        }
    }
    kiln_roles roles = kiln_roles_of(layout);
    return kiln_has_role(&roles, KILN_VERTEX_POSITION) ||
           kiln_has_role(&roles, KILN_VERTEX_PACKED) ||
           kiln_fail(error, KILN_ERROR_GEOMETRY, "none of its inputs takes a sprite's position");
}

bool kiln_quads_are_tinted(const kiln_contract *contract) {
    kiln_roles roles = kiln_roles_of(contract->layout);
    bool tinted = kiln_has_role(&roles, KILN_VERTEX_COLOR);
    for (uint32_t i = 0; i < contract->parameter_count; i++) {
        tinted |= contract->parameters[i].semantic == KILN_SEMANTIC_TINT;
    }
    return tinted;
}

/* A program that used it would need it to be required, or to have a value of its own. */
static bool is_surely_unused(const kiln_parameter *parameter) {
    return parameter->optional && !parameter->default_value.type && !parameter->missing_value.type;
}

uint32_t kiln_quads_find_image(const kiln_contract *contract) {
    const kiln_id image = kiln_id_of("image");
    uint32_t found = KILN_NO_IMAGE;
    uint32_t used = 0;
    for (uint32_t i = 0; i < contract->parameter_count; i++) {
        const kiln_parameter *parameter = &contract->parameters[i];
        if (!kiln_is_sampler(parameter->type)) {
            continue;
        }
        if (parameter->key.hash == image.hash) {
            return i;
        }
        bool unused = is_surely_unused(parameter);
        found = !unused || found == KILN_NO_IMAGE ? i : found;
        used += !unused;
    }
    return used <= 1 ? found : KILN_NO_IMAGE;
}

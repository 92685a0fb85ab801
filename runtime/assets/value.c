#include "runtime/base/type.h"

#include <string.h>

kiln_value kiln_float(float x) {
    return (kiln_value){KILN_TYPE_FLOAT, {.floats = {x}}};
}

kiln_value kiln_int(int32_t x) {
    return (kiln_value){KILN_TYPE_INT, {.integer = x}};
}

kiln_value kiln_uint(uint32_t x) {
    return (kiln_value){KILN_TYPE_UINT, {.natural = x}};
}

kiln_value kiln_bool(bool x) {
    return (kiln_value){KILN_TYPE_BOOL, {.boolean = x}};
}

kiln_value kiln_vec2(float x, float y) {
    return (kiln_value){KILN_TYPE_VEC2, {.floats = {x, y}}};
}

kiln_value kiln_vec3(float x, float y, float z) {
    return (kiln_value){KILN_TYPE_VEC3, {.floats = {x, y, z}}};
}

kiln_value kiln_vec4(float x, float y, float z, float w) {
    return (kiln_value){KILN_TYPE_VEC4, {.floats = {x, y, z, w}}};
}

kiln_value kiln_ivec2(int32_t x, int32_t y) {
    return (kiln_value){KILN_TYPE_IVEC2, {.integers = {x, y}}};
}

kiln_value kiln_ivec3(int32_t x, int32_t y, int32_t z) {
    return (kiln_value){KILN_TYPE_IVEC3, {.integers = {x, y, z}}};
}

kiln_value kiln_ivec4(int32_t x, int32_t y, int32_t z, int32_t w) {
    return (kiln_value){KILN_TYPE_IVEC4, {.integers = {x, y, z, w}}};
}

kiln_value kiln_uvec2(uint32_t x, uint32_t y) {
    return (kiln_value){KILN_TYPE_UVEC2, {.naturals = {x, y}}};
}

kiln_value kiln_uvec3(uint32_t x, uint32_t y, uint32_t z) {
    return (kiln_value){KILN_TYPE_UVEC3, {.naturals = {x, y, z}}};
}

kiln_value kiln_uvec4(uint32_t x, uint32_t y, uint32_t z, uint32_t w) {
    return (kiln_value){KILN_TYPE_UVEC4, {.naturals = {x, y, z, w}}};
}

kiln_value kiln_bvec2(bool x, bool y) {
    return (kiln_value){KILN_TYPE_BVEC2, {.booleans = {x, y}}};
}

kiln_value kiln_bvec3(bool x, bool y, bool z) {
    return (kiln_value){KILN_TYPE_BVEC3, {.booleans = {x, y, z}}};
}

kiln_value kiln_bvec4(bool x, bool y, bool z, bool w) {
    return (kiln_value){KILN_TYPE_BVEC4, {.booleans = {x, y, z, w}}};
}

kiln_value kiln_matrix(uint32_t columns, uint32_t rows, const float *components) {
    kiln_value value = {0};
    if (components && columns >= 2 && columns <= 4 && rows >= 2 && rows <= 4) {
        value.type = KILN_TYPE_MATRIX(columns, rows);
        memcpy(value.as.floats, components, sizeof(float) * columns * rows);
    }
    return value;
}

kiln_value kiln_mat2(const float columns[4]) {
    return kiln_matrix(2, 2, columns);
}

kiln_value kiln_mat3(const float columns[9]) {
    return kiln_matrix(3, 3, columns);
}

kiln_value kiln_mat4(const float columns[16]) {
    return kiln_matrix(4, 4, columns);
}

kiln_value kiln_array(kiln_type element, uint32_t count, const void *components) {
    return (kiln_value){kiln_array_type(element, count), {.elements = components}};
}

kiln_value kiln_block(const void *data, size_t size) {
    return (kiln_value){KILN_TYPE_BLOCK, {.block = {data, size}}};
}

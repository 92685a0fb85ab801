#include <kiln/value.h>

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

kiln_value kiln_mat3(const float columns[9]) {
    kiln_value value = {.type = KILN_TYPE_MAT3};
    memcpy(value.as.floats, columns, 9 * sizeof(float));
    return value;
}

kiln_value kiln_mat4(const float columns[16]) {
    kiln_value value = {.type = KILN_TYPE_MAT4};
    memcpy(value.as.floats, columns, 16 * sizeof(float));
    return value;
}

kiln_value kiln_block(const void *data, size_t size) {
    return (kiln_value){KILN_TYPE_BLOCK, {.block = {data, size}}};
}

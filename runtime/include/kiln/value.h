/* Typed values for a material's parameters. */
#ifndef KILN_VALUE_H
#define KILN_VALUE_H

#include <kiln/core.h>

typedef struct kiln_texture kiln_texture;
typedef struct kiln_sampler kiln_sampler;

typedef enum kiln_type {
    KILN_TYPE_NONE, /* no value */
    KILN_TYPE_FLOAT,
    KILN_TYPE_INT,
    KILN_TYPE_UINT,
    KILN_TYPE_BOOL,
    KILN_TYPE_VEC2,
    KILN_TYPE_VEC3,
    KILN_TYPE_VEC4,
    KILN_TYPE_MAT3,
    KILN_TYPE_MAT4,
    KILN_TYPE_SAMPLER2D,
    KILN_TYPE_SAMPLER_CUBE,
    KILN_TYPE_BLOCK, /* a whole std140 uniform block, packed by the caller */
    KILN_TYPE_ARRAY, /* of a value only: see kiln_array */
} kiln_type;

/* Asks for texture unit `n`, counted from 0, in a kiln_binding. */
#define KILN_UNIT(n) ((uint32_t)(n) + 1u)

typedef struct kiln_binding {
    const kiln_texture *texture;
    const kiln_sampler *sampler; /* NULL: the material's policy, else the texture's default */
    uint32_t unit;               /* KILN_UNIT(n), or 0 to have a free one assigned */
} kiln_binding;

typedef struct kiln_bytes {
    const void *data;
    size_t size;
} kiln_bytes;

/* One or more numbers, vectors or matrices. Their components follow each other with no padding, as
 * the C type that a kiln_value has for one: float, int32_t, uint32_t or bool. */
typedef struct kiln_array {
    kiln_type type; /* of an element */
    uint32_t count;
    const void *components;
} kiln_array;

/* Whatever takes a value copies it, a block's bytes too, and retains its texture and sampler. */
typedef struct kiln_value {
    kiln_type type;
    union {
        float floats[16]; /* floats, vectors, and matrices in column-major order */
        int32_t integer;
        uint32_t natural;
        bool boolean;
        kiln_binding binding;
        kiln_bytes block;
        kiln_array array;
    } as;
} kiln_value;

/* A value for the parameter `key`, as in `{TINT, kiln_vec4(1, 0, 0, 1)}`. */
typedef struct kiln_argument {
    kiln_id key;
    kiln_value value;
} kiln_argument;

KILN_API kiln_value kiln_float(float x);
KILN_API kiln_value kiln_int(int32_t x);
KILN_API kiln_value kiln_uint(uint32_t x);
KILN_API kiln_value kiln_bool(bool x);
KILN_API kiln_value kiln_vec2(float x, float y);
KILN_API kiln_value kiln_vec3(float x, float y, float z);
KILN_API kiln_value kiln_vec4(float x, float y, float z, float w);
KILN_API kiln_value kiln_mat3(const float columns[9]);
KILN_API kiln_value kiln_mat4(const float columns[16]);

/* A sampler2d value, or a sampler_cube one if the texture is a cube. `sampler` may be NULL. */
KILN_API kiln_value kiln_image(const kiln_texture *texture, const kiln_sampler *sampler);

/* Borrows `data` until the value has been passed on. */
KILN_API kiln_value kiln_block(const void *data, size_t size);

#endif

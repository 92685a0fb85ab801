/* Typed values for a material's parameters. */
#ifndef KILN_VALUE_H
#define KILN_VALUE_H

#include <kiln/core.h>

typedef struct kiln_texture kiln_texture;
typedef struct kiln_sampler kiln_sampler;

/* What a sampler reads: sampler2D, sampler1D, sampler3D, samplerCube, sampler2DRect and so on. */
typedef enum kiln_texture_shape {
    KILN_TEXTURE_2D,
    KILN_TEXTURE_1D,
    KILN_TEXTURE_3D,
    KILN_TEXTURE_CUBE,
    KILN_TEXTURE_RECTANGLE,
    KILN_TEXTURE_1D_ARRAY,
    KILN_TEXTURE_2D_ARRAY,
    KILN_TEXTURE_BUFFER,
    KILN_TEXTURE_2D_MULTISAMPLE,
    KILN_TEXTURE_2D_MULTISAMPLE_ARRAY,
} kiln_texture_shape;

/* A GLSL type: a base with dimensions, in one number that compares with ==. The common ones have
 * names, the macros below make the rest, and kiln_type_describe takes any apart. */
typedef enum kiln_type {
    KILN_TYPE_NONE, /* no value */
    KILN_TYPE_FLOAT,
    KILN_TYPE_INT,
    KILN_TYPE_UINT,
    KILN_TYPE_BOOL,
    KILN_TYPE_VEC2 = 0x11,
    KILN_TYPE_VEC3 = 0x21,
    KILN_TYPE_VEC4 = 0x31,
    KILN_TYPE_IVEC2 = 0x12,
    KILN_TYPE_IVEC3 = 0x22,
    KILN_TYPE_IVEC4 = 0x32,
    KILN_TYPE_UVEC2 = 0x13,
    KILN_TYPE_UVEC3 = 0x23,
    KILN_TYPE_UVEC4 = 0x33,
    KILN_TYPE_BVEC2 = 0x14,
    KILN_TYPE_BVEC3 = 0x24,
    KILN_TYPE_BVEC4 = 0x34,
    KILN_TYPE_MAT2 = 0x111,
    KILN_TYPE_MAT3 = 0x221,
    KILN_TYPE_MAT4 = 0x331,
    KILN_TYPE_SAMPLER2D = 0x1001,
    KILN_TYPE_SAMPLER_CUBE = 0x4001,
    KILN_TYPE_BLOCK = 5,             /* a whole std140 uniform block, packed by the caller */
    KILN_TYPE_ALL_BITS = 0x7FFFFFFF, /* no type: it gives the enum its range in C++ */
} kiln_type;

#define KILN_MAX_ARRAY_LENGTH 16384

/* mat4x2 is KILN_TYPE_MATRIX(4, 2). */
#define KILN_TYPE_MATRIX(columns, rows) ((kiln_type)(0x100 * (columns) + 0x10 * (rows)-0x10F))
/* usampler3D is KILN_TYPE_SAMPLER(KILN_TYPE_UINT, KILN_TEXTURE_3D). */
#define KILN_TYPE_SAMPLER(base, shape) ((kiln_type)(0x1000 * ((shape) + 1) + (base)))
#define KILN_TYPE_SHADOW(shape) ((kiln_type)(KILN_TYPE_SAMPLER(KILN_TYPE_FLOAT, shape) + 8))
/* Of numbers, vectors or matrices. Each sampler of an array is a parameter of its own, as each
 * member of a struct is: "maps[1]", "lamps[1].power". */
#define KILN_TYPE_ARRAY(element, length) ((kiln_type)(0x10000 * ((length) + 1) + (element)))

typedef struct kiln_type_info {
    kiln_type base;         /* float, int, uint, bool or block; of a sampler, what it returns */
    uint32_t rows, columns; /* a vector is one column, and anything else but a matrix is 1 by 1 */
    bool array;
    uint32_t length; /* of an array */
    bool sampler, shadow;
    kiln_texture_shape shape; /* of a sampler */
} kiln_type_info;

/* Zeroed for what is no type. */
KILN_API kiln_type_info kiln_type_describe(kiln_type type);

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

/* Whatever takes a value copies it, with an array's or a block's bytes, and retains its texture and
 * sampler. */
typedef struct kiln_value {
    kiln_type type;
    union {
        float floats[16]; /* floats, vectors, and matrices in column-major order */
        int32_t integer;
        uint32_t natural;
        bool boolean;
        kiln_binding binding;
        kiln_bytes block;
        int32_t integers[4];
        uint32_t naturals[4];
        bool booleans[4];
        const void *elements; /* of an array, as kiln_array takes them */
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
KILN_API kiln_value kiln_ivec2(int32_t x, int32_t y);
KILN_API kiln_value kiln_ivec3(int32_t x, int32_t y, int32_t z);
KILN_API kiln_value kiln_ivec4(int32_t x, int32_t y, int32_t z, int32_t w);
KILN_API kiln_value kiln_uvec2(uint32_t x, uint32_t y);
KILN_API kiln_value kiln_uvec3(uint32_t x, uint32_t y, uint32_t z);
KILN_API kiln_value kiln_uvec4(uint32_t x, uint32_t y, uint32_t z, uint32_t w);
KILN_API kiln_value kiln_bvec2(bool x, bool y);
KILN_API kiln_value kiln_bvec3(bool x, bool y, bool z);
KILN_API kiln_value kiln_bvec4(bool x, bool y, bool z, bool w);
KILN_API kiln_value kiln_mat2(const float columns[4]);
KILN_API kiln_value kiln_mat3(const float columns[9]);
KILN_API kiln_value kiln_mat4(const float columns[16]);
/* Of any shape, column by column. */
KILN_API kiln_value kiln_matrix(uint32_t columns, uint32_t rows, const float *components);

/* `count` numbers, vectors or matrices, as in kiln_array(KILN_TYPE_MAT4, bone_count, bones). Their
 * components are float, int32_t, uint32_t or bool, with no padding, and are borrowed until the
 * value has been passed on. The elements of a longer parameter past `count` have its default, or
 * zero. */
KILN_API kiln_value kiln_array(kiln_type element, uint32_t count, const void *components);

/* A value for the samplers that the texture fits; see kiln/texture.h. `sampler` may be NULL. */
KILN_API kiln_value kiln_image(const kiln_texture *texture, const kiln_sampler *sampler);

/* Borrows `data` until the value has been passed on. */
KILN_API kiln_value kiln_block(const void *data, size_t size);

#endif

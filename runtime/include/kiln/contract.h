/* What a pipeline promises: its vertices, its state and its parameters. Catalogues store these
 * structs, and the manual builders take the same ones. */
#ifndef KILN_CONTRACT_H
#define KILN_CONTRACT_H

#include <kiln/state.h>
#include <kiln/value.h>

/* What OpenGL 3.3 guarantees, and so what one contract may have. */
#define KILN_MAX_ATTRIBUTES 16
#define KILN_MAX_SAMPLERS 16
#define KILN_MAX_BLOCKS 12
#define KILN_MAX_PARAMETERS 1024

typedef enum kiln_component {
    KILN_COMPONENT_FLOAT,           /* read as float or vecN */
    KILN_COMPONENT_UINT,            /* 32 bits, read as uint or uvecN */
    KILN_COMPONENT_BYTE,            /* 8 bits, read as uint or uvecN */
    KILN_COMPONENT_NORMALIZED_BYTE, /* 8 bits, read as float or vecN from 0 to 1 */
    KILN_COMPONENT_INT,             /* 32 bits, read as int or ivecN */
    KILN_COMPONENT_SHORT,           /* these two as the bytes above, with 16 bits */
    KILN_COMPONENT_NORMALIZED_SHORT,
    KILN_COMPONENT_SIGNED_BYTE,            /* read as int or ivecN */
    KILN_COMPONENT_NORMALIZED_SIGNED_BYTE, /* read as float or vecN from -1 to 1 */
    KILN_COMPONENT_SIGNED_SHORT,           /* these two likewise, with 16 bits */
    KILN_COMPONENT_NORMALIZED_SIGNED_SHORT,
} kiln_component;

typedef struct kiln_attribute {
    const char *name; /* the GLSL input; geometry ignores it */
    uint32_t count;   /* 1 to 4 components; of a matrix, its rows */
    kiln_component component;
    bool per_instance;
    uint32_t columns;    /* 2 to 4 for a matrix; otherwise 0 */
    uint32_t array_size; /* 0 unless the input is an array */
} kiln_attribute;

/* Attributes take locations in this order from 0, one for each column of each element, and
 * KILN_MAX_ATTRIBUTES in all. Per-vertex ones are interleaved likewise, each column starting on a
 * multiple of four bytes; so are per-instance ones, in a buffer of their own.
 * Zeroed, it is KILN_LAYOUT_POSITION3_UV2. */
typedef struct kiln_layout {
    const kiln_attribute *attributes;
    uint32_t attribute_count;
} kiln_layout;

/* All floats, named in_Position, in_Normal, in_Texcoord and in_Color. */
typedef enum kiln_standard_layout {
    KILN_LAYOUT_POSITION3_UV2,
    KILN_LAYOUT_POSITION3_UV2_COLOR4,
    KILN_LAYOUT_POSITION3_NORMAL3_UV2,
} kiln_standard_layout;

KILN_API kiln_layout kiln_layout_of(kiln_standard_layout standard);

typedef enum kiln_topology {
    KILN_TOPOLOGY_TRIANGLES,
    KILN_TOPOLOGY_TRIANGLE_STRIP,
} kiln_topology;

/* Who supplies a parameter. Each engine semantic appears at most once, and has no default. */
typedef enum kiln_semantic {
    KILN_SEMANTIC_CUSTOM,     /* the contract's default, the pass, the material or the draw */
    KILN_SEMANTIC_PROJECTION, /* mat4, from the pass */
    KILN_SEMANTIC_VIEW,       /* mat4, from the pass */
    KILN_SEMANTIC_MODEL,      /* mat4, from the draw's placement */
    KILN_SEMANTIC_ALPHA,      /* float, likewise */
    KILN_SEMANTIC_SCALE,      /* float, likewise */
    KILN_SEMANTIC_TINT,       /* vec4, likewise */
    /* mat4: products of the first three. */
    KILN_SEMANTIC_VIEW_PROJECTION,
    KILN_SEMANTIC_MODEL_VIEW,
    KILN_SEMANTIC_MODEL_VIEW_PROJECTION,
} kiln_semantic;

typedef struct kiln_parameter {
    kiln_id key;
    kiln_type type;
    const char *uniform; /* the GLSL name, such as "lamps[1].power"; or a whole block's */
    kiln_semantic semantic;
    bool optional; /* its uniform may be inactive or absent, and a draw need not give it */
    /* The lowest layer of a custom parameter. With none, its uniform's initialiser is. */
    kiln_value default_value;
    /* What an active optional uniform with no default is reset to. */
    kiln_value missing_value;
    /* The uniform block that `uniform` is a member of, which Kiln then packs; or NULL. */
    const char *block;
} kiln_parameter;

typedef struct kiln_contract {
    kiln_layout layout;
    kiln_topology topology;
    kiln_state state;
    const kiln_parameter *parameters;
    uint32_t parameter_count;
} kiln_contract;

#endif

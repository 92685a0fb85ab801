/* Fixed-function state and sampling, as plain values. */
#ifndef KILN_STATE_H
#define KILN_STATE_H

#include <kiln/core.h>

/* Factors are given as source, destination for colour; then the same for alpha. */
typedef enum kiln_blend {
    KILN_BLEND_STRAIGHT_ALPHA,      /* alpha, 1 - alpha; 1, 1 - alpha */
    KILN_BLEND_OPAQUE,              /* 1, 0; 1, 0 */
    KILN_BLEND_PREMULTIPLIED_ALPHA, /* 1, 1 - alpha; 1, 1 - alpha */
    KILN_BLEND_ADDITIVE,            /* alpha, 1; 1, 1, but 0, 1 for quads in a kiln_target */
    KILN_BLEND_CUSTOM,              /* as kiln_state's color_blend and alpha_blend say */
} kiln_blend;

typedef enum kiln_factor {
    KILN_FACTOR_ZERO,
    KILN_FACTOR_ONE,
    KILN_FACTOR_SOURCE_COLOR,
    KILN_FACTOR_ONE_MINUS_SOURCE_COLOR,
    KILN_FACTOR_SOURCE_ALPHA,
    KILN_FACTOR_ONE_MINUS_SOURCE_ALPHA,
    KILN_FACTOR_DESTINATION_COLOR,
    KILN_FACTOR_ONE_MINUS_DESTINATION_COLOR,
    KILN_FACTOR_DESTINATION_ALPHA,
    KILN_FACTOR_ONE_MINUS_DESTINATION_ALPHA,
} kiln_factor;

typedef enum kiln_equation {
    KILN_EQUATION_ADD,
    KILN_EQUATION_SUBTRACT,
    KILN_EQUATION_REVERSE_SUBTRACT,
    KILN_EQUATION_MIN,
    KILN_EQUATION_MAX,
} kiln_equation;

typedef struct kiln_blend_function {
    kiln_factor source;
    kiln_factor destination;
    kiln_equation equation;
} kiln_blend_function;

typedef enum kiln_compare {
    KILN_COMPARE_DISABLED, /* no test, and no write */
    KILN_COMPARE_LESS,
    KILN_COMPARE_LESS_EQUAL,
    KILN_COMPARE_EQUAL,
    KILN_COMPARE_NOT_EQUAL,
    KILN_COMPARE_GREATER_EQUAL,
    KILN_COMPARE_GREATER,
    KILN_COMPARE_ALWAYS,
    KILN_COMPARE_NEVER,
} kiln_compare;

typedef enum kiln_cull {
    KILN_CULL_NONE,
    KILN_CULL_FRONT,
    KILN_CULL_BACK,
} kiln_cull;

typedef enum kiln_winding {
    KILN_WINDING_COUNTER_CLOCKWISE,
    KILN_WINDING_CLOCKWISE,
} kiln_winding;

typedef enum kiln_stencil_action {
    KILN_STENCIL_KEEP,
    KILN_STENCIL_ZERO,
    KILN_STENCIL_REPLACE,
    KILN_STENCIL_INCREMENT,
    KILN_STENCIL_INCREMENT_WRAP,
    KILN_STENCIL_DECREMENT,
    KILN_STENCIL_DECREMENT_WRAP,
    KILN_STENCIL_INVERT,
} kiln_stencil_action;

/* The two masks are the complements of GL's, so that zero reads and writes every bit. */
typedef struct kiln_stencil {
    kiln_compare compare;
    kiln_stencil_action fail;
    kiln_stencil_action depth_fail;
    kiln_stencil_action pass;
    uint8_t reference;
    uint8_t unread_bits;
    uint8_t unwritten_bits;
} kiln_stencil;

/* Zeroed: straight alpha, and no depth, culling or stencil. */
typedef struct kiln_state {
    kiln_blend blend;
    kiln_blend_function color_blend; /* for KILN_BLEND_CUSTOM only */
    kiln_blend_function alpha_blend;
    kiln_compare depth;
    bool depth_write; /* needs a depth test */
    kiln_cull cull;
    kiln_winding front_face;
    kiln_stencil stencil;
} kiln_state;

typedef enum kiln_filter {
    KILN_FILTER_LINEAR,
    KILN_FILTER_NEAREST,
} kiln_filter;

typedef enum kiln_mipmaps {
    KILN_MIPMAPS_LINEAR,
    KILN_MIPMAPS_NEAREST,
    KILN_MIPMAPS_NONE,
} kiln_mipmaps;

typedef enum kiln_wrap {
    KILN_WRAP_CLAMP_TO_EDGE,
    KILN_WRAP_REPEAT,
    KILN_WRAP_MIRRORED_REPEAT,
} kiln_wrap;

typedef enum kiln_anisotropy {
    KILN_ANISOTROPY_MAXIMUM_SUPPORTED,
    KILN_ANISOTROPY_DISABLED,
} kiln_anisotropy;

/* Zeroed: trilinear, clamped, anisotropic. Anisotropy is off wherever it could only blur: with a
 * nearest filter, and for sprites, tiles, images and text that are drawn flat. */
typedef struct kiln_sampling {
    kiln_filter minification;
    kiln_filter magnification;
    kiln_mipmaps mipmaps;
    kiln_wrap wrap_u;
    kiln_wrap wrap_v;
    kiln_anisotropy anisotropy;
} kiln_sampling;

/* An initialiser for pixel art: each pixel shows exactly one texel. */
#define KILN_SAMPLING_NEAREST                                                                      \
    {                                                                                              \
        KILN_FILTER_NEAREST, KILN_FILTER_NEAREST, KILN_MIPMAPS_NONE, KILN_WRAP_CLAMP_TO_EDGE,      \
            KILN_WRAP_CLAMP_TO_EDGE, KILN_ANISOTROPY_DISABLED                                      \
    }

#endif

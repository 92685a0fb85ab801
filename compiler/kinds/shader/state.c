#include "compiler/kinds/shader/state.h"

#include "runtime/assets/contract.h"

static kiln_blend_function read_blend_function(const json *node) {
    if (!json_object(node, "source destination equation?")) {
        return (kiln_blend_function){0};
    }
    return (kiln_blend_function){
        .source = json_enum(json_get(node, "source"), &kiln_factor_names),
        .destination = json_enum(json_get(node, "destination"), &kiln_factor_names),
        .equation = json_enum(json_get(node, "equation"), &kiln_equation_names),
    };
}

static void read_blend(const json *node, kiln_state *state) {
    if (!cJSON_IsObject(node->value)) {
        state->blend = json_enum_of(node, &kiln_blend_names, ~JSON_BIT(KILN_BLEND_CUSTOM), 0);
        return;
    }
    json_addition(node, "a blend that states its own factors");
    json_object(node, "color alpha?");
    const json *alpha = json_get(node, "alpha");
    state->blend = KILN_BLEND_CUSTOM;
    state->color_blend = read_blend_function(json_get(node, "color"));
    state->alpha_blend = alpha ? read_blend_function(alpha) : state->color_blend;
}

/* The bits that a mask leaves out. */
static uint8_t read_unmasked(const json *mask) {
    return mask ? (uint8_t)~json_uint(mask, 0, UINT8_MAX) : 0;
}

static kiln_stencil read_stencil(const json *node) {
    if (!json_object(node, "compare reference? read_mask? write_mask? fail? depth_fail? pass?")) {
        return (kiln_stencil){0};
    }
    return (kiln_stencil){
        .compare = json_enum(json_get(node, "compare"), &kiln_compare_names),
        .fail = json_enum(json_get(node, "fail"), &kiln_stencil_action_names),
        .depth_fail = json_enum(json_get(node, "depth_fail"), &kiln_stencil_action_names),
        .pass = json_enum(json_get(node, "pass"), &kiln_stencil_action_names),
        .reference = (uint8_t)json_uint(json_get(node, "reference"), 0, UINT8_MAX),
        .unread_bits = read_unmasked(json_get(node, "read_mask")),
        .unwritten_bits = read_unmasked(json_get(node, "write_mask")),
    };
}

kiln_state state_read(const json *node, const kiln_state *base) {
    if (!json_object(node, "blend? depth? depth_write? cull? front_face+ stencil+")) {
        return *base;
    }
    const json *blend = json_get(node, "blend");
    const json *cull = json_get(node, "cull");
    const json *depth = json_get(node, "depth");
    const json *depth_write = json_get(node, "depth_write");
    uint32_t plain_depth = JSON_BIT(KILN_COMPARE_DISABLED) | JSON_BIT(KILN_COMPARE_LESS) |
                           JSON_BIT(KILN_COMPARE_LESS_EQUAL);
    kiln_state state = {
        .blend = base->blend,
        .depth = depth ? json_enum_of(depth, &kiln_compare_names, plain_depth, ~plain_depth)
                       : base->depth,
        .cull = cull ? json_enum(cull, &kiln_cull_names) : base->cull,
        .front_face = json_enum(json_get(node, "front_face"), &kiln_winding_names),
        .stencil = read_stencil(json_get(node, "stencil")),
    };
    if (blend) {
        read_blend(blend, &state);
    }
    bool solid = state.blend == KILN_BLEND_OPAQUE && state.depth != KILN_COMPARE_DISABLED;
    state.depth_write = json_bool(depth_write, base->depth_write && solid);
    kiln_error error;
    if ((!depth || json_valid(depth)) && !kiln_state_check(&state, &error)) {
        json_report(depth_write ? depth_write : node, CODE_INVALID_STATE, "%s", error.message);
    }
    return state;
}

kiln_sampling sampling_read(const json *node) {
    if (!json_object(node, "minification? magnification? mipmaps? wrap_u? wrap_v? anisotropy?")) {
        return (kiln_sampling){0};
    }
    return (kiln_sampling){
        .minification = json_enum(json_get(node, "minification"), &kiln_filter_names),
        .magnification = json_enum(json_get(node, "magnification"), &kiln_filter_names),
        .mipmaps = json_enum(json_get(node, "mipmaps"), &kiln_mipmaps_names),
        .wrap_u = json_enum(json_get(node, "wrap_u"), &kiln_wrap_names),
        .wrap_v = json_enum(json_get(node, "wrap_v"), &kiln_wrap_names),
        .anisotropy = json_enum(json_get(node, "anisotropy"), &kiln_anisotropy_names),
    };
}

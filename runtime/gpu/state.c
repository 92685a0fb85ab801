#include "runtime/gpu/state.h"

#include "runtime/base/error.h"
#include "runtime/base/names.h"

typedef struct blending {
    kiln_blend_function color, alpha;
} blending;

#define ADD(source, destination)                                                                   \
    { KILN_FACTOR_##source, KILN_FACTOR_##destination, KILN_EQUATION_ADD }

static const blending modes[] = {
    [KILN_BLEND_STRAIGHT_ALPHA] = {ADD(SOURCE_ALPHA, ONE_MINUS_SOURCE_ALPHA),
                                   ADD(ONE, ONE_MINUS_SOURCE_ALPHA)},
    [KILN_BLEND_OPAQUE] = {ADD(ONE, ZERO), ADD(ONE, ZERO)},
    [KILN_BLEND_PREMULTIPLIED_ALPHA] = {ADD(ONE, ONE_MINUS_SOURCE_ALPHA),
                                        ADD(ONE, ONE_MINUS_SOURCE_ALPHA)},
    [KILN_BLEND_ADDITIVE] = {ADD(SOURCE_ALPHA, ONE), ADD(ONE, ONE)},
};

static bool replaces(kiln_blend_function function) {
    return function.source == KILN_FACTOR_ONE && function.destination == KILN_FACTOR_ZERO &&
           function.equation == KILN_EQUATION_ADD;
}

kiln_packed_state kiln_state_pack(const kiln_state *state) {
    blending blend = state->blend == KILN_BLEND_CUSTOM
                         ? (blending){state->color_blend, state->alpha_blend}
                         : modes[state->blend];
    kiln_stencil stencil = state->stencil.compare ? state->stencil : (kiln_stencil){0};
    return (kiln_packed_state){
        .blended = !replaces(blend.color) || !replaces(blend.alpha),
        .factors = {(uint8_t)blend.color.source, (uint8_t)blend.color.destination,
                    (uint8_t)blend.alpha.source, (uint8_t)blend.alpha.destination},
        .equations = {(uint8_t)blend.color.equation, (uint8_t)blend.alpha.equation},
        .depth = (uint8_t)state->depth,
        .depth_write = state->depth_write,
        .cull = (uint8_t)state->cull,
        .front_face = (uint8_t)state->front_face,
        .stencil = (uint8_t)stencil.compare,
        .stencil_reference = stencil.reference,
        .stencil_read_mask = (uint8_t)~stencil.unread_bits,
        .stencil_write_mask = (uint8_t)~stencil.unwritten_bits,
        .stencil_actions = {(uint8_t)stencil.fail, (uint8_t)stencil.depth_fail,
                            (uint8_t)stencil.pass},
    };
}

static bool allows(uint32_t allowed, uint32_t value, const char *field, const char *word,
                   kiln_error *error) {
    return !allowed || (allowed & KILN_ALLOW(value)) ||
           kiln_fail(error, KILN_ERROR_CONSTRAINT,
                     "its %s is \"%s\", which the pass's constraints.%s does not allow", field,
                     word, field);
}

bool kiln_constraints_check(const kiln_constraints *constraints, const kiln_state *state,
                            kiln_error *error) {
    uint32_t depth = constraints->depth ? constraints->depth : KILN_ALLOW(KILN_COMPARE_DISABLED);
    return allows(constraints->blend, state->blend, "blend",
                  kiln_name(&kiln_blend_names, state->blend), error) &&
           allows(depth, state->depth, "depth", kiln_name(&kiln_compare_names, state->depth),
                  error) &&
           allows(constraints->depth_write, state->depth_write, "depth_write",
                  state->depth_write ? "true" : "false", error) &&
           allows(constraints->cull, state->cull, "cull", kiln_name(&kiln_cull_names, state->cull),
                  error);
}

/* Fixed-function state during playback. Only what differs from the shadow reaches GL. */
#include "runtime/opengl/guest.h"
#include "runtime/opengl/staging.h"

#include <math.h>
#include <string.h>

#define UNKNOWN 0xFF
#define ALL_CHANNELS 15

static const GLenum factors[] = {
    [KILN_FACTOR_ZERO] = GL_ZERO,
    [KILN_FACTOR_ONE] = GL_ONE,
    [KILN_FACTOR_SOURCE_COLOR] = GL_SRC_COLOR,
    [KILN_FACTOR_ONE_MINUS_SOURCE_COLOR] = GL_ONE_MINUS_SRC_COLOR,
    [KILN_FACTOR_SOURCE_ALPHA] = GL_SRC_ALPHA,
    [KILN_FACTOR_ONE_MINUS_SOURCE_ALPHA] = GL_ONE_MINUS_SRC_ALPHA,
    [KILN_FACTOR_DESTINATION_COLOR] = GL_DST_COLOR,
    [KILN_FACTOR_ONE_MINUS_DESTINATION_COLOR] = GL_ONE_MINUS_DST_COLOR,
    [KILN_FACTOR_DESTINATION_ALPHA] = GL_DST_ALPHA,
    [KILN_FACTOR_ONE_MINUS_DESTINATION_ALPHA] = GL_ONE_MINUS_DST_ALPHA,
};

static const GLenum equations[] = {
    [KILN_EQUATION_ADD] = GL_FUNC_ADD,
    [KILN_EQUATION_SUBTRACT] = GL_FUNC_SUBTRACT,
    [KILN_EQUATION_REVERSE_SUBTRACT] = GL_FUNC_REVERSE_SUBTRACT,
    [KILN_EQUATION_MIN] = GL_MIN,
    [KILN_EQUATION_MAX] = GL_MAX,
};

static const GLenum comparisons[] = {
    [KILN_COMPARE_LESS] = GL_LESS,
    [KILN_COMPARE_LESS_EQUAL] = GL_LEQUAL,
    [KILN_COMPARE_EQUAL] = GL_EQUAL,
    [KILN_COMPARE_NOT_EQUAL] = GL_NOTEQUAL,
    [KILN_COMPARE_GREATER_EQUAL] = GL_GEQUAL,
    [KILN_COMPARE_GREATER] = GL_GREATER,
    [KILN_COMPARE_ALWAYS] = GL_ALWAYS,
    [KILN_COMPARE_NEVER] = GL_NEVER,
};

static const GLenum actions[] = {
    [KILN_STENCIL_KEEP] = GL_KEEP,
    [KILN_STENCIL_ZERO] = GL_ZERO,
    [KILN_STENCIL_REPLACE] = GL_REPLACE,
    [KILN_STENCIL_INCREMENT] = GL_INCR,
    [KILN_STENCIL_INCREMENT_WRAP] = GL_INCR_WRAP,
    [KILN_STENCIL_DECREMENT] = GL_DECR,
    [KILN_STENCIL_DECREMENT_WRAP] = GL_DECR_WRAP,
    [KILN_STENCIL_INVERT] = GL_INVERT,
};

/* As borrowing leaves it, and as giving back expects it. */
static const uint8_t all_written[KILN_MAX_COLORS] = {0};

/* Copies `wanted` over `shadow`, and says whether that changed it. */
static bool update(void *shadow, const void *wanted, size_t size) {
    bool changed = memcmp(shadow, wanted, size) != 0;
    memcpy(shadow, wanted, size);
    return changed;
}

#define UPDATE(field) update(&gl->shadow.state.field, &state->field, sizeof state->field)

/* For a field whose zero switches `capability` off. True if its other value must be set. */
static bool switch_to(kiln_gl *gl, GLenum capability, uint8_t *shadow, uint8_t wanted) {
    uint8_t old = *shadow;
    if (wanted == old) {
        return false;
    }
    *shadow = wanted;
    if (!wanted) {
        SET(gl, Disable(capability));
    } else if (!old || old == UNKNOWN) {
        SET(gl, Enable(capability));
    }
    return wanted != 0;
}

static void set_depth_write(kiln_gl *gl, uint8_t write) {
    if (update(&gl->shadow.state.depth_write, &write, 1)) {
        SET(gl, DepthMask(write));
    }
}

static void set_stencil_write(kiln_gl *gl, uint8_t mask) {
    if (update(&gl->shadow.state.stencil_write_mask, &mask, 1)) {
        SET(gl, StencilMask(mask));
    }
}

/* The draw buffers are the framebuffer's own state, so each pass ends with none of them off. */
static void set_undrawn(kiln_gl *gl, uint8_t undrawn) {
    if (!update(&gl->shadow.undrawn, &undrawn, 1)) {
        return;
    }
    GLenum buffers[KILN_MAX_COLORS];
    for (uint32_t i = 0; i < gl->most_colors; i++) {
        bool drawn = kiln_target_base(gl->target, i) != KILN_TYPE_NONE && !(undrawn >> i & 1);
        buffers[i] = drawn ? GL_COLOR_ATTACHMENT0 + i : GL_NONE;
    }
    SET(gl, DrawBuffers((GLsizei)gl->most_colors, buffers));
}

/* kiln_outputs_fit has given each colour either the one mask, or nothing to write. */
static void set_one_mask(kiln_gl *gl, const uint8_t unwritten[KILN_MAX_COLORS]) {
    uint8_t bits = ALL_CHANNELS;
    uint8_t undrawn = 0;
    for (uint32_t i = 0; i < KILN_MAX_COLORS; i++) {
        if (kiln_target_base(gl->target, i) != KILN_TYPE_NONE) {
            bits &= unwritten[i];
            undrawn |= (uint8_t)((unwritten[i] == ALL_CHANNELS) << i);
        }
    }
    /* The screen has no attachments to name, and a target with no colour needs no mask. */
    bool is_screen = !gl->target || gl->target->resource.handle == 0;
    set_undrawn(gl, is_screen ? 0 : undrawn);
    bits = bits == ALL_CHANNELS && !is_screen ? 0 : bits;
    if (update(gl->shadow.state.unwritten, &bits, 1)) {
        SET(gl, ColorMask(!(bits & 1), !(bits & 2), !(bits & 4), !(bits & 8)));
    }
}

static void set_color_write(kiln_gl *gl, const uint8_t unwritten[KILN_MAX_COLORS]) {
    if (!gl->has.masks_apart) {
        set_one_mask(gl, unwritten);
        return;
    }
    for (GLuint i = 0; i < KILN_MAX_COLORS; i++) {
        uint8_t bits = unwritten[i];
        if (update(&gl->shadow.state.unwritten[i], &bits, 1)) {
            SET(gl, ColorMaski(i, !(bits & 1), !(bits & 2), !(bits & 4), !(bits & 8)));
        }
    }
}

static void set_blend(kiln_gl *gl, const kiln_packed_state *state) {
    switch_to(gl, GL_BLEND, &gl->shadow.state.blended, state->blended);
    if (state->blended && UPDATE(factors)) {
        SET(gl, BlendFuncSeparate(factors[state->factors[0]], factors[state->factors[1]],
                                  factors[state->factors[2]], factors[state->factors[3]]));
    }
    if (state->blended && UPDATE(equations)) {
        SET(gl,
            BlendEquationSeparate(equations[state->equations[0]], equations[state->equations[1]]));
    }
}

static void set_stencil(kiln_gl *gl, const kiln_packed_state *state) {
    bool changed = switch_to(gl, GL_STENCIL_TEST, &gl->shadow.state.stencil, state->stencil);
    if (!state->stencil) {
        return;
    }
    kiln_gl_borrow(gl, KILN_GL_STENCIL);
    changed |= UPDATE(stencil_reference);
    changed |= UPDATE(stencil_read_mask);
    if (changed) {
        SET(gl, StencilFunc(comparisons[state->stencil], state->stencil_reference,
                            state->stencil_read_mask));
    }
    if (UPDATE(stencil_actions)) {
        SET(gl, StencilOp(actions[state->stencil_actions[0]], actions[state->stencil_actions[1]],
                          actions[state->stencil_actions[2]]));
    }
    set_stencil_write(gl, state->stencil_write_mask);
}

static kiln_rect from_bottom(const kiln_gl *gl, kiln_rect rect) {
    rect.y = (int32_t)gl->height - rect.y - (int32_t)rect.height;
    return rect;
}

static void set_scissor(kiln_gl *gl, const kiln_rect *area) {
    switch_to(gl, GL_SCISSOR_TEST, &gl->shadow.scissoring, area != NULL);
    if (area) {
        kiln_rect box = from_bottom(gl, *area);
        if (update(&gl->shadow.scissor, &box, sizeof box)) {
            SET(gl, Scissor(box.x, box.y, (GLsizei)box.width, (GLsizei)box.height));
        }
    }
}

void kiln_gl_set_state(kiln_gl *gl, const kiln_packed_state *state, kiln_rect viewport,
                       const kiln_rect *scissor) {
    set_blend(gl, state);
    set_color_write(gl, state->unwritten);
    if (switch_to(gl, GL_DEPTH_TEST, &gl->shadow.state.depth, state->depth)) {
        SET(gl, DepthFunc(comparisons[state->depth]));
    }
    if (state->depth) {
        set_depth_write(gl, state->depth_write);
    }
    if (switch_to(gl, GL_CULL_FACE, &gl->shadow.state.cull, state->cull)) {
        SET(gl, CullFace(state->cull == KILN_CULL_FRONT ? GL_FRONT : GL_BACK));
    }
    if (UPDATE(front_face)) {
        SET(gl, FrontFace(state->front_face == KILN_WINDING_CLOCKWISE ? GL_CW : GL_CCW));
    }
    set_stencil(gl, state);
    set_scissor(gl, scissor);
    kiln_rect box = from_bottom(gl, viewport);
    if (update(&gl->shadow.viewport, &box, sizeof box)) {
        SET(gl, Viewport(box.x, box.y, (GLsizei)box.width, (GLsizei)box.height));
    }
}

void kiln_gl_bind_texture(kiln_gl *gl, GLuint unit, GLenum target, GLuint texture, GLuint sampler) {
    if (update(&gl->shadow.textures[unit], &texture, sizeof texture)) {
        kiln_gl_borrow_unit(gl, unit, target);
        SET(gl, BindTexture(target, texture));
    }
    if (update(&gl->shadow.samplers[unit], &sampler, sizeof sampler)) {
        SET(gl, BindSampler(unit, sampler));
    }
}

void kiln_gl_begin_frame(kiln_device *device) {
    kiln_gl *gl = device->native;
    const GladGLContext *api = &gl->api;
    gl->playback++;
    gl->failure.code = KILN_OK;
    memset(&gl->shadow, UNKNOWN, sizeof gl->shadow);
    kiln_gl_forget_staged(gl);
    kiln_gl_borrow(gl, KILN_GL_DRAWING | KILN_GL_FRAMEBUFFERS | KILN_GL_BUFFERS);
    memcpy(gl->shadow.state.unwritten, all_written, sizeof all_written);
    gl->shadow.undrawn = 0;
    gl->target = NULL;
    /* All ones is a mask that draws do ask for, so it must be true. */
    api->StencilMask(UNKNOWN);
    api->BindVertexArray(gl->vertex_array);
}

void kiln_gl_begin_pass(kiln_device *device, const kiln_target *target, uint32_t height) {
    kiln_gl *gl = device->native;
    set_undrawn(gl, 0);
    gl->target = target;
    gl->height = height;
    SET(gl, BindFramebuffer(GL_FRAMEBUFFER, target ? target->resource.handle : 0));
}

static void clear_color(kiln_gl *gl, GLint location, kiln_type base, const float color[4]) {
    GLint integers[4];
    GLuint naturals[4];
    for (int i = 0; i < 4; i++) {
        integers[i] = (GLint)fmin(fmax(color[i], INT32_MIN), INT32_MAX);
        naturals[i] = (GLuint)fmin(fmax(color[i], 0), UINT32_MAX);
    }
    if (base == KILN_TYPE_FLOAT) {
        gl->api.ClearBufferfv(GL_COLOR, location, color);
    } else if (base == KILN_TYPE_INT) {
        gl->api.ClearBufferiv(GL_COLOR, location, integers);
    } else {
        gl->api.ClearBufferuiv(GL_COLOR, location, naturals);
    }
}

/* False, with nothing done, where glClear serves. Mesa's glClearBuffer misses some screens. */
static bool clear_colors_apart(kiln_gl *gl, const kiln_clear *clear) {
    bool apart = false;
    for (uint32_t i = 0; i < KILN_MAX_COLORS; i++) {
        kiln_type base = kiln_target_base(gl->target, i);
        apart |= base != KILN_TYPE_NONE && (base != KILN_TYPE_FLOAT || clear->kept_colors >> i & 1);
    }
    for (uint32_t i = 0; apart && i < KILN_MAX_COLORS; i++) {
        kiln_type base = kiln_target_base(gl->target, i);
        if (base != KILN_TYPE_NONE && !(clear->kept_colors >> i & 1)) {
            clear_color(gl, (GLint)i, base, clear->color);
        }
    }
    return apart;
}

void kiln_gl_clear(kiln_device *device, const kiln_clear *clear, const kiln_rect *area) {
    kiln_gl *gl = device->native;
    GLbitfield buffers = 0;
    set_scissor(gl, area);
    set_color_write(gl, all_written);
    if (clear->buffers & KILN_CLEAR_COLOR && !clear_colors_apart(gl, clear)) {
        buffers |= GL_COLOR_BUFFER_BIT;
        SET(gl, ClearColor(clear->color[0], clear->color[1], clear->color[2], clear->color[3]));
    }
    if (clear->buffers & (KILN_CLEAR_DEPTH | KILN_CLEAR_DEPTH_TO_ZERO)) {
        buffers |= GL_DEPTH_BUFFER_BIT;
        gl->device->statistics.state_changes++;
        kiln_gl_set_clear_depth(&gl->api, clear->buffers & KILN_CLEAR_DEPTH_TO_ZERO ? 0 : 1);
        set_depth_write(gl, true);
    }
    if (clear->buffers & KILN_CLEAR_STENCIL) {
        buffers |= GL_STENCIL_BUFFER_BIT;
        SET(gl, ClearStencil(clear->stencil));
        set_stencil_write(gl, 0xFF);
    }
    gl->api.Clear(buffers);
}

bool kiln_gl_end_frame(kiln_device *device, kiln_error *error) {
    kiln_gl *gl = device->native;
    set_color_write(gl, all_written);
    kiln_gl_give_back(gl);
    kiln_gl_check(gl, "drawing", gl->failure.code == KILN_OK ? &gl->failure : NULL);
    if (gl->failure.code != KILN_OK && error) {
        *error = gl->failure;
    }
    return kiln_device_check_context(device, error) && gl->failure.code == KILN_OK;
}

#include "tests/support/mess.h"

#include "runtime/base/checked.h"

void mess_up_pixel_store(const gpu *self) {
    static const GLenum counts[] = {
        GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_ROWS, GL_UNPACK_SKIP_PIXELS,  GL_PACK_ROW_LENGTH,
        GL_PACK_SKIP_ROWS,    GL_PACK_SKIP_PIXELS, GL_UNPACK_IMAGE_HEIGHT, GL_UNPACK_SKIP_IMAGES};
    for (size_t i = 0; i < KILN_COUNT(counts); i++) {
        self->gl.PixelStorei(counts[i], 7);
    }
    self->gl.PixelStorei(GL_UNPACK_ALIGNMENT, 8);
    self->gl.PixelStorei(GL_PACK_ALIGNMENT, 8);
    self->gl.BindBuffer(GL_PIXEL_UNPACK_BUFFER, self->stray_buffer);
    self->gl.BindBuffer(GL_PIXEL_PACK_BUFFER, self->stray_buffer);
    self->gl.ActiveTexture(GL_TEXTURE5);
    if (!host_is_es()) {
        self->gl.PixelStorei(GL_PACK_SWAP_BYTES, GL_TRUE);
        self->gl.PixelStorei(GL_UNPACK_SWAP_BYTES, GL_TRUE);
        self->gl.ClampColor(GL_CLAMP_READ_COLOR, GL_TRUE);
    }
}

static void mess_up_desktop(const GladGLContext *gl) {
    static const GLenum switches[] = {
        GL_PRIMITIVE_RESTART, GL_COLOR_LOGIC_OP,   GL_DEPTH_CLAMP,
        GL_POLYGON_SMOOTH,    GL_FRAMEBUFFER_SRGB, GL_CLIP_DISTANCE0,
    };
    for (size_t i = 0; i < KILN_COUNT(switches); i++) {
        gl->Enable(switches[i]);
    }
    gl->DepthRange(1, 0);
    gl->PolygonMode(GL_FRONT_AND_BACK, GL_POINT);
    gl->PrimitiveRestartIndex(1);
    gl->LogicOp(GL_INVERT);
    gl->ProvokingVertex(GL_FIRST_VERTEX_CONVENTION);
}

void mess_up_drawing(const gpu *self) {
    static const GLenum switches[] = {
        GL_BLEND,        GL_DEPTH_TEST,         GL_STENCIL_TEST,        GL_CULL_FACE,
        GL_SCISSOR_TEST, GL_RASTERIZER_DISCARD, GL_POLYGON_OFFSET_FILL,
    };
    const GladGLContext *gl = &self->gl;
    for (size_t i = 0; i < KILN_COUNT(switches); i++) {
        gl->Enable(switches[i]);
    }
    if (host_is_es()) {
        gl->DepthRangef(1, 0);
    } else {
        mess_up_desktop(gl);
    }
    gl->BlendFunc(GL_ZERO, GL_ZERO);
    gl->BlendEquation(GL_FUNC_REVERSE_SUBTRACT);
    gl->DepthFunc(GL_NEVER);
    gl->DepthMask(GL_FALSE);
    kiln_gl_set_clear_depth(gl, 0);
    gl->StencilFunc(GL_NEVER, 9, 0);
    gl->StencilOp(GL_INVERT, GL_INVERT, GL_INVERT);
    gl->StencilMask(0);
    gl->CullFace(GL_FRONT_AND_BACK);
    gl->FrontFace(GL_CW);
    gl->Scissor(0, 0, 0, 0);
    gl->Viewport(1, 1, 1, 1);
    gl->ColorMask(GL_FALSE, GL_TRUE, GL_FALSE, GL_FALSE);
    gl->PolygonOffset(0, 1e7f);
    gl->BindBuffer(GL_ARRAY_BUFFER, self->stray_buffer);
    /* A new sampler wants mips, so a texture with none reads as black through it. */
    for (GLuint unit = 0; unit < 4; unit++) {
        gl->BindSampler(unit, self->stray_sampler);
    }
    mess_up_pixel_store(self);
}

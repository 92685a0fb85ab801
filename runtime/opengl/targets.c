/* Targets: making them, and wrapping the host's. */
#include "runtime/base/names.h"
#include "runtime/opengl/guest.h"

static GLint ask(const GladGLContext *api, GLenum attachment, GLenum property) {
    GLint value = GL_NONE;
    api->GetFramebufferAttachmentParameteriv(GL_FRAMEBUFFER, attachment, property, &value);
    return value;
}

static GLuint find_attached_texture(const GladGLContext *api, GLenum attachment) {
    return ask(api, attachment, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) == GL_TEXTURE
               ? (GLuint)ask(api, attachment, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME)
               : 0;
}

static void examine_color(const kiln_gl *gl, kiln_target *target, GLuint location) {
    const GladGLContext *api = &gl->api;
    GLint buffer = GL_NONE;
    api->GetIntegerv(GL_DRAW_BUFFER0 + location, &buffer);
    GLenum attachment = (GLenum)buffer;
    if (attachment == GL_NONE || !ask(api, attachment, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE)) {
        return;
    }
    GLint held = ask(api, attachment, GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE);
    target->attached[location] = find_attached_texture(api, attachment);
    target->bases[location] = held == GL_INT            ? KILN_TYPE_INT
                              : held == GL_UNSIGNED_INT ? KILN_TYPE_UINT
                                                        : KILN_TYPE_FLOAT;
    for (GLenum i = 0; i < 4; i++) {
        GLint bits = ask(api, attachment, GL_FRAMEBUFFER_ATTACHMENT_RED_SIZE + i);
        target->channels[location] |= (uint8_t)((bits > 0) << i);
        target->unblended |= held == GL_FLOAT && bits == 32 && !gl->has.blends_floats;
    }
}

/* Learns what the target's framebuffer, which is bound, draws to. Then gives the host's back. */
static bool examine(kiln_target *target, kiln_code code, kiln_error *error) {
    const kiln_gl *gl = kiln_gl_of(target);
    if (target->resource.handle == 0) {
        target->bases[0] = KILN_TYPE_FLOAT;
        target->channels[0] = 15;
    } else {
        for (GLuint location = 0; location < gl->most_colors; location++) {
            examine_color(gl, target, location);
        }
        target->attached[KILN_MAX_COLORS] = find_attached_texture(&gl->api, GL_DEPTH_ATTACHMENT);
    }
    GLenum status = gl->api.CheckFramebufferStatus(GL_FRAMEBUFFER);
    kiln_gl_give_back(gl);
    return kiln_gl_check(gl, "making a framebuffer", error) &&
           (status == GL_FRAMEBUFFER_COMPLETE ||
            (kiln_gl_check_alive(gl, error) &&
             kiln_fail(error, code, "the framebuffer is incomplete, with status 0x%04X", status)));
}

static void attach(const GladGLContext *api, GLenum point, const kiln_attachment *attachment) {
    const kiln_texture *texture = attachment->texture;
    GLuint name = texture->resource.handle;
    if (texture->info.layer_count > 0) {
        api->FramebufferTextureLayer(GL_FRAMEBUFFER, point, name, 0, (GLint)attachment->layer);
    } else {
        GLenum image = texture->info.cube ? GL_TEXTURE_CUBE_MAP_POSITIVE_X + attachment->layer
                                          : kiln_gl_texture_target(texture->info.shape);
        api->FramebufferTexture2D(GL_FRAMEBUFFER, point, image, name, 0);
    }
}

static bool can_draw_to(const kiln_gl *gl, const kiln_target *target, kiln_error *error) {
    for (uint32_t i = 0; i < target->info.color_count; i++) {
        kiln_pixel_format format = target->attachments[i].format;
        if (!(gl->has.drawn >> format & 1)) {
            return kiln_fail(error, KILN_ERROR_LIMIT,
                             "the device lacks EXT_color_buffer_float, so it cannot draw to %s",
                             kiln_name(&kiln_pixel_format_names, format));
        }
    }
    return target->info.color_count <= gl->most_colors ||
           kiln_fail(error, KILN_ERROR_LIMIT, "it has %u colours, and the device's limit is %u",
                     target->info.color_count, gl->most_colors);
}

bool kiln_gl_create_target(kiln_target *target, kiln_error *error) {
    const kiln_gl *gl = kiln_gl_of(target);
    const GladGLContext *api = &gl->api;
    if (!can_draw_to(gl, target, error)) {
        return false;
    }
    api->GenFramebuffers(1, &target->resource.handle);
    if (!kiln_gl_check_made(gl, target->resource.handle, "making a framebuffer", error)) {
        return false;
    }
    kiln_gl_borrow(gl, KILN_GL_FRAMEBUFFERS);
    api->BindFramebuffer(GL_FRAMEBUFFER, target->resource.handle);
    GLenum buffers[KILN_MAX_COLORS] = {GL_NONE};
    for (GLuint i = 0; i < target->info.color_count; i++) {
        buffers[i] = GL_COLOR_ATTACHMENT0 + i;
        attach(api, buffers[i], &target->attachments[i]);
    }
    api->DrawBuffers((GLsizei)gl->most_colors, buffers);
    api->ReadBuffer(buffers[0]);
    const kiln_attachment *depth = &target->attachments[KILN_MAX_COLORS];
    if (depth->texture) {
        bool stencil = depth->format == KILN_PIXELS_DEPTH_STENCIL;
        attach(api, stencil ? GL_DEPTH_STENCIL_ATTACHMENT : GL_DEPTH_ATTACHMENT, depth);
    }
    return examine(target, KILN_ERROR_DEVICE, error);
}

static bool adopt_framebuffer(kiln_target *target, kiln_error *error) {
    const kiln_gl *gl = kiln_gl_of(target);
    GLuint name = target->resource.handle;
    if (name != 0 && !gl->api.IsFramebuffer(name)) {
        return kiln_gl_check_alive(gl, error) &&
               kiln_fail(error, KILN_ERROR_ARGUMENT, "%u is no framebuffer of this context", name);
    }
    kiln_gl_borrow(gl, KILN_GL_FRAMEBUFFERS);
    gl->api.BindFramebuffer(GL_FRAMEBUFFER, name);
    return examine(target, KILN_ERROR_ARGUMENT, error) &&
           kiln_size_check(gl->device, target->info.width, target->info.height, error);
}

kiln_target *kiln_gl_target_wrap(kiln_device *device, uint32_t framebuffer, uint32_t width,
                                 uint32_t height, kiln_error *error) {
    if (!kiln_device_enter(device, error)) {
        return NULL;
    }
    kiln_target *target =
        kiln_resource_new(device, KILN_RESOURCE_TARGET, sizeof *target, "the host's", error);
    if (!target) {
        return NULL;
    }
    target->resource.borrowed = true;
    target->resource.handle = framebuffer;
    target->info = (kiln_target_info){.width = width, .height = height};
    return kiln_resource_finish(&target->resource, adopt_framebuffer(target, error), error);
}

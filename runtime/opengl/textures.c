/* Textures, samplers and targets. */
#include "runtime/opengl/guest.h"

typedef struct format {
    GLint internal;
    GLenum layout;
    GLenum type;
} format;

static const format formats[] = {
    [KILN_PIXELS_RGBA8] = {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE},
    [KILN_PIXELS_RGBA16F] = {GL_RGBA16F, GL_RGBA, GL_FLOAT},
    [KILN_PIXELS_DEPTH_STENCIL] = {GL_DEPTH24_STENCIL8, GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8},
};

/* For a texture's own parameters, or a sampler's: `object` is a texture target, or a sampler. */
static void set_sampling(const kiln_gl *gl, PFNGLSAMPLERPARAMETERFPROC set, GLuint object,
                         const kiln_sampling *sampling) {
    static const GLfloat filters[][2] = {
        [KILN_MIPMAPS_LINEAR] = {GL_LINEAR_MIPMAP_LINEAR, GL_NEAREST_MIPMAP_LINEAR},
        [KILN_MIPMAPS_NEAREST] = {GL_LINEAR_MIPMAP_NEAREST, GL_NEAREST_MIPMAP_NEAREST},
        [KILN_MIPMAPS_NONE] = {GL_LINEAR, GL_NEAREST},
    };
    static const GLfloat wraps[] = {
        [KILN_WRAP_CLAMP_TO_EDGE] = GL_CLAMP_TO_EDGE,
        [KILN_WRAP_REPEAT] = GL_REPEAT,
        [KILN_WRAP_MIRRORED_REPEAT] = GL_MIRRORED_REPEAT,
    };
    set(object, GL_TEXTURE_MIN_FILTER, filters[sampling->mipmaps][sampling->minification]);
    set(object, GL_TEXTURE_MAG_FILTER, filters[KILN_MIPMAPS_NONE][sampling->magnification]);
    set(object, GL_TEXTURE_WRAP_S, wraps[sampling->wrap_u]);
    set(object, GL_TEXTURE_WRAP_T, wraps[sampling->wrap_v]);
    float most = kiln_sampling_anisotropy(gl->device, sampling);
    if (most > 1) {
        set(object, GL_TEXTURE_MAX_ANISOTROPY, most);
    }
}

static void upload_levels(const GladGLContext *api, const kiln_texture *texture,
                          const uint8_t *pixels, uint32_t levels) {
    const kiln_texture_info *info = &texture->info;
    const kiln_image_info image = {.width = info->width,
                                   .height = info->height,
                                   .cube = info->cube,
                                   .format = texture->format};
    const format *as = &formats[texture->format];
    GLenum first_face = info->cube ? GL_TEXTURE_CUBE_MAP_POSITIVE_X : GL_TEXTURE_2D;
    GLenum faces = info->cube ? 6 : 1;
    for (uint32_t i = 0; i < levels; i++) {
        kiln_level level = kiln_image_level(&image, i);
        for (GLenum face = 0; face < faces; face++) {
            api->TexImage2D(first_face + face, (GLint)i, as->internal, (GLsizei)level.width,
                            (GLsizei)level.height, 0, as->layout, as->type,
                            pixels ? pixels + level.offset + level.size / faces * face : NULL);
        }
    }
}

bool kiln_gl_create_texture(kiln_texture *texture, const void *pixels, uint32_t levels,
                            kiln_error *error) {
    const kiln_gl *gl = kiln_gl_of(texture);
    const GladGLContext *api = &gl->api;
    GLenum target = texture->info.cube ? GL_TEXTURE_CUBE_MAP : GL_TEXTURE_2D;
    api->GenTextures(1, &texture->resource.handle);
    if (texture->resource.handle) {
        kiln_gl_borrow(gl, KILN_GL_UNPACKING);
        kiln_gl_borrow_unit(gl, 0, target);
        api->BindTexture(target, texture->resource.handle);
        /* Before the pixels, so that the driver allocates the right chain at once. */
        api->TexParameteri(target, GL_TEXTURE_MAX_LEVEL, (GLint)texture->info.level_count - 1);
        set_sampling(gl, api->TexParameterf, target, &texture->info.sampling);
        upload_levels(api, texture, pixels, levels);
        if (levels < texture->info.level_count) {
            api->GenerateMipmap(target);
        }
        kiln_gl_give_back(gl);
    }
    return kiln_gl_check_made(gl, texture->resource.handle, "making a texture", error);
}

static bool make_sampler(const kiln_gl *gl, const kiln_sampling *sampling, GLuint *name,
                         kiln_error *error) {
    gl->api.GenSamplers(1, name);
    if (*name) {
        set_sampling(gl, gl->api.SamplerParameterf, *name, sampling);
    }
    return kiln_gl_check_made(gl, *name, "making a sampler", error);
}

bool kiln_gl_create_sampler(kiln_sampler *sampler, kiln_error *error) {
    return make_sampler(kiln_gl_of(sampler), &sampler->sampling, &sampler->resource.handle, error);
}

GLuint kiln_gl_find_sampler(kiln_gl *gl, const kiln_sampling *sampling) {
    GLuint *name = &gl->quad_samplers[kiln_sampling_index(sampling)];
    if (!*name) {
        make_sampler(gl, sampling, name, &gl->failure);
    }
    return *name;
}

static GLuint find_attached_texture(const GladGLContext *api, GLenum attachment) {
    GLint value = GL_NONE;
    api->GetFramebufferAttachmentParameteriv(GL_FRAMEBUFFER, attachment,
                                             GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE, &value);
    if (value != GL_TEXTURE) {
        return 0;
    }
    api->GetFramebufferAttachmentParameteriv(GL_FRAMEBUFFER, attachment,
                                             GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME, &value);
    return (GLuint)value;
}

/* Learns what the target's framebuffer, which is bound, draws to. Then gives the host's back. */
static bool examine(kiln_target *target, kiln_code code, kiln_error *error) {
    const kiln_gl *gl = kiln_gl_of(target);
    if (target->resource.handle != 0) {
        target->attached[0] = find_attached_texture(&gl->api, GL_COLOR_ATTACHMENT0);
        target->attached[1] = find_attached_texture(&gl->api, GL_DEPTH_ATTACHMENT);
    }
    GLenum status = gl->api.CheckFramebufferStatus(GL_FRAMEBUFFER);
    kiln_gl_give_back(gl);
    return kiln_gl_check(gl, "making a framebuffer", error) &&
           (status == GL_FRAMEBUFFER_COMPLETE ||
            kiln_fail(error, code, "the framebuffer is incomplete, with status 0x%04X", status));
}

bool kiln_gl_create_target(kiln_target *target, kiln_error *error) {
    const kiln_gl *gl = kiln_gl_of(target);
    const GladGLContext *api = &gl->api;
    api->GenFramebuffers(1, &target->resource.handle);
    if (!kiln_gl_check_made(gl, target->resource.handle, "making a framebuffer", error)) {
        return false;
    }
    kiln_gl_borrow(gl, KILN_GL_FRAMEBUFFERS);
    api->BindFramebuffer(GL_FRAMEBUFFER, target->resource.handle);
    api->FramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
                              target->info.color->resource.handle, 0);
    if (target->info.depth) {
        api->FramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_STENCIL_ATTACHMENT, GL_TEXTURE_2D,
                                  target->info.depth->resource.handle, 0);
    }
    return examine(target, KILN_ERROR_DEVICE, error);
}

bool kiln_gl_read_pixels(kiln_device *device, const kiln_target *target, uint32_t width,
                         uint32_t height, void *pixels, kiln_error *error) {
    const kiln_gl *gl = device->native;
    const format *as = &formats[target ? target->info.format : KILN_PIXELS_RGBA8];
    kiln_gl_borrow(gl, KILN_GL_PACKING | KILN_GL_FRAMEBUFFERS);
    gl->api.BindFramebuffer(GL_READ_FRAMEBUFFER, target ? target->resource.handle : 0);
    gl->api.ReadPixels(0, 0, (GLsizei)width, (GLsizei)height, as->layout, as->type, pixels);
    kiln_gl_give_back(gl);
    return kiln_gl_check(gl, "reading pixels", error);
}

uint32_t kiln_gl_texture_get_name(const kiln_texture *texture) {
    return texture && kiln_device_check(texture->resource.device, NULL) ? texture->resource.handle
                                                                        : 0;
}

static bool adopt_texture(const kiln_texture *texture, kiln_error *error) {
    const kiln_gl *gl = kiln_gl_of(texture);
    GLuint name = texture->resource.handle;
    bool cube = texture->info.cube;
    bool known = gl->api.IsTexture(name);
    if (known) {
        GLenum target = cube ? GL_TEXTURE_CUBE_MAP : GL_TEXTURE_2D;
        kiln_gl_borrow_unit(gl, 0, target);
        gl->api.BindTexture(target, name);
        kiln_gl_give_back(gl);
    }
    return (known && kiln_gl_check(gl, "binding a texture", NULL)) ||
           kiln_fail(error, KILN_ERROR_ARGUMENT, "%u is no %s texture of this context", name,
                     cube ? "cube" : "2D");
}

kiln_texture *kiln_gl_texture_wrap(kiln_device *device, uint32_t name,
                                   const kiln_texture_info *info, kiln_error *error) {
    if (!kiln_given(info, "the texture's info", error) || !kiln_device_enter(device, error)) {
        return NULL;
    }
    kiln_texture *texture = kiln_texture_new(device, info, error);
    if (!texture) {
        return NULL;
    }
    texture->resource.borrowed = true;
    texture->resource.handle = name;
    return kiln_resource_finish(&texture->resource, adopt_texture(texture, error), error);
}

static bool adopt_framebuffer(kiln_target *target, kiln_error *error) {
    const kiln_gl *gl = kiln_gl_of(target);
    GLuint name = target->resource.handle;
    if (name != 0 && !gl->api.IsFramebuffer(name)) {
        return kiln_fail(error, KILN_ERROR_ARGUMENT, "%u is no framebuffer of this context", name);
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

/* Textures and samplers. */
#include "runtime/base/names.h"
#include "runtime/base/type.h"
#include "runtime/opengl/guest.h"

const kiln_gl_format *kiln_gl_format_of(kiln_pixel_format format) {
    static const kiln_gl_format formats[] = {
        [KILN_PIXELS_RGBA8] = {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE},
        [KILN_PIXELS_RGBA16F] = {GL_RGBA16F, GL_RGBA, GL_FLOAT},
        [KILN_PIXELS_DEPTH_STENCIL] = {GL_DEPTH24_STENCIL8, GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8},
        [KILN_PIXELS_DEPTH32F] = {GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, GL_FLOAT},
        [KILN_PIXELS_R8] = {GL_R8, GL_RED, GL_UNSIGNED_BYTE},
        [KILN_PIXELS_RG8] = {GL_RG8, GL_RG, GL_UNSIGNED_BYTE},
        [KILN_PIXELS_R16F] = {GL_R16F, GL_RED, GL_FLOAT},
        [KILN_PIXELS_RG16F] = {GL_RG16F, GL_RG, GL_FLOAT},
        [KILN_PIXELS_R32F] = {GL_R32F, GL_RED, GL_FLOAT},
        [KILN_PIXELS_RG32F] = {GL_RG32F, GL_RG, GL_FLOAT},
        [KILN_PIXELS_RGBA32F] = {GL_RGBA32F, GL_RGBA, GL_FLOAT},
        [KILN_PIXELS_R11G11B10F] = {GL_R11F_G11F_B10F, GL_RGB, GL_FLOAT},
        [KILN_PIXELS_R8UI] = {GL_R8UI, GL_RED_INTEGER, GL_UNSIGNED_BYTE},
        [KILN_PIXELS_RGBA8UI] = {GL_RGBA8UI, GL_RGBA_INTEGER, GL_UNSIGNED_BYTE},
        [KILN_PIXELS_R16UI] = {GL_R16UI, GL_RED_INTEGER, GL_UNSIGNED_SHORT},
        [KILN_PIXELS_RGBA16UI] = {GL_RGBA16UI, GL_RGBA_INTEGER, GL_UNSIGNED_SHORT},
        [KILN_PIXELS_R32UI] = {GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT},
        [KILN_PIXELS_RG32UI] = {GL_RG32UI, GL_RG_INTEGER, GL_UNSIGNED_INT},
        [KILN_PIXELS_RGBA32UI] = {GL_RGBA32UI, GL_RGBA_INTEGER, GL_UNSIGNED_INT},
        [KILN_PIXELS_R8I] = {GL_R8I, GL_RED_INTEGER, GL_BYTE},
        [KILN_PIXELS_RGBA8I] = {GL_RGBA8I, GL_RGBA_INTEGER, GL_BYTE},
        [KILN_PIXELS_R16I] = {GL_R16I, GL_RED_INTEGER, GL_SHORT},
        [KILN_PIXELS_RGBA16I] = {GL_RGBA16I, GL_RGBA_INTEGER, GL_SHORT},
        [KILN_PIXELS_R32I] = {GL_R32I, GL_RED_INTEGER, GL_INT},
        [KILN_PIXELS_RG32I] = {GL_RG32I, GL_RG_INTEGER, GL_INT},
        [KILN_PIXELS_RGBA32I] = {GL_RGBA32I, GL_RGBA_INTEGER, GL_INT},
    };
    return &formats[format];
}

GLenum kiln_gl_texture_target(kiln_texture_shape shape) {
    static const GLenum targets[KILN_SHAPE_COUNT] = {
        [KILN_TEXTURE_2D] = GL_TEXTURE_2D,
        [KILN_TEXTURE_1D] = GL_TEXTURE_1D,
        [KILN_TEXTURE_3D] = GL_TEXTURE_3D,
        [KILN_TEXTURE_CUBE] = GL_TEXTURE_CUBE_MAP,
        [KILN_TEXTURE_RECTANGLE] = GL_TEXTURE_RECTANGLE,
        [KILN_TEXTURE_1D_ARRAY] = GL_TEXTURE_1D_ARRAY,
        [KILN_TEXTURE_2D_ARRAY] = GL_TEXTURE_2D_ARRAY,
        [KILN_TEXTURE_BUFFER] = GL_TEXTURE_BUFFER,
        [KILN_TEXTURE_2D_MULTISAMPLE] = GL_TEXTURE_2D_MULTISAMPLE,
        [KILN_TEXTURE_2D_MULTISAMPLE_ARRAY] = GL_TEXTURE_2D_MULTISAMPLE_ARRAY,
    };
    return targets[shape];
}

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
    set(object, GL_TEXTURE_WRAP_R, wraps[sampling->wrap_v]);
    float most = kiln_sampling_anisotropy(gl->device, sampling);
    if (most > 1) {
        set(object, GL_TEXTURE_MAX_ANISOTROPY, most);
    }
}

/* ---- Textures ---- */

static void upload_level(const GladGLContext *api, const kiln_texture *texture, GLint index,
                         const uint8_t *pixels) {
    const kiln_gl_format *as = kiln_gl_format_of(texture->info.format);
    const kiln_level level = kiln_texture_level(&texture->info, (uint32_t)index);
    GLenum target = kiln_gl_texture_target(texture->info.shape);
    GLint internal = (GLint)as->internal;
    GLsizei width = (GLsizei)level.width;
    GLsizei height = (GLsizei)level.height;
    GLsizei layers = (GLsizei)level.layer_count;
    GLsizei samples = (GLsizei)texture->info.samples;
    const uint8_t *start = pixels ? pixels + level.offset : NULL;
    switch (target) {
    case GL_TEXTURE_1D:
        api->TexImage1D(target, index, internal, width, 0, as->layout, as->type, start);
        break;
    case GL_TEXTURE_CUBE_MAP:
        for (GLenum face = 0; face < level.layer_count; face++) {
            api->TexImage2D(GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, index, internal, width, height,
                            0, as->layout, as->type,
                            start ? start + level.size / level.layer_count * face : NULL);
        }
        break;
    case GL_TEXTURE_2D_ARRAY:
    case GL_TEXTURE_3D:
        api->TexImage3D(target, index, internal, width, height, layers, 0, as->layout, as->type,
                        start);
        break;
    case GL_TEXTURE_2D_MULTISAMPLE:
        api->TexImage2DMultisample(target, samples, as->internal, width, height, GL_TRUE);
        break;
    case GL_TEXTURE_2D_MULTISAMPLE_ARRAY:
        api->TexImage3DMultisample(target, samples, as->internal, width, height, layers, GL_TRUE);
        break;
    case GL_TEXTURE_BUFFER:
        api->BindBuffer(GL_COPY_WRITE_BUFFER, texture->buffer);
        api->BufferData(GL_COPY_WRITE_BUFFER, (GLsizeiptr)level.size, start, GL_STATIC_DRAW);
        api->TexBuffer(target, as->internal, texture->buffer);
        break;
    default: /* the layers of a 1D array are its rows */
        api->TexImage2D(target, index, internal, width, height * layers, 0, as->layout, as->type,
                        start);
    }
}

static bool can_make_levels(const kiln_gl *gl, kiln_pixel_format format, kiln_error *error) {
    return (gl->has.drawn & gl->has.filtered) >> format & 1 ||
           kiln_fail(error, KILN_ERROR_LIMIT,
                     "the device cannot make mipmaps of %s; give its levels, or a level_count of 1",
                     kiln_name(&kiln_pixel_format_names, format));
}

bool kiln_gl_create_texture(kiln_texture *texture, const void *pixels, uint32_t levels,
                            kiln_error *error) {
    const kiln_gl *gl = kiln_gl_of(texture);
    const GladGLContext *api = &gl->api;
    const kiln_shape_traits *shape = kiln_shape_traits_of(texture->info.shape);
    GLenum target = kiln_gl_texture_target(texture->info.shape);
    if (levels < texture->info.level_count && !can_make_levels(gl, texture->info.format, error)) {
        return false;
    }
    if (target == GL_TEXTURE_BUFFER) {
        api->GenBuffers(1, &texture->buffer);
        if (!kiln_gl_check_made(gl, texture->buffer, "making a buffer", error)) {
            return false;
        }
    }
    api->GenTextures(1, &texture->resource.handle);
    if (texture->resource.handle) {
        kiln_gl_borrow(gl, texture->buffer ? KILN_GL_BUFFERS : KILN_GL_UNPACKING);
        kiln_gl_borrow_unit(gl, 0, target);
        api->BindTexture(target, texture->resource.handle);
        /* Before the pixels, so that the driver allocates the right chain at once. */
        if (shape->mipmapped) {
            api->TexParameteri(target, GL_TEXTURE_MAX_LEVEL, (GLint)texture->info.level_count - 1);
        }
        if (shape->filtered) {
            set_sampling(gl, api->TexParameterf, target, &texture->info.sampling);
        }
        if (texture->white) {
            const GLint swizzle[] = {GL_ONE, GL_ONE, GL_ONE, GL_RED};
            api->TexParameteriv(target, GL_TEXTURE_SWIZZLE_RGBA, swizzle);
        }
        for (uint32_t i = 0; i < levels; i++) {
            upload_level(api, texture, (GLint)i, pixels);
        }
        if (levels < texture->info.level_count) {
            api->GenerateMipmap(target);
        }
        kiln_gl_give_back(gl);
    }
    return kiln_gl_check_made(gl, texture->resource.handle, "making a texture", error);
}

uint32_t kiln_gl_texture_get_name(const kiln_texture *texture) {
    return texture && kiln_device_check(texture->resource.device, NULL) ? texture->resource.handle
                                                                        : 0;
}

static bool adopt_texture(const kiln_texture *texture, kiln_error *error) {
    const kiln_gl *gl = kiln_gl_of(texture);
    GLuint name = texture->resource.handle;
    bool known = gl->api.IsTexture(name);
    if (known) {
        GLenum target = kiln_gl_texture_target(texture->info.shape);
        kiln_gl_borrow_unit(gl, 0, target);
        gl->api.BindTexture(target, name);
        kiln_gl_give_back(gl);
    }
    return (known && kiln_gl_check(gl, "binding a texture", NULL)) ||
           (kiln_gl_check_alive(gl, error) &&
            kiln_fail(error, KILN_ERROR_ARGUMENT, "%u is no %s texture of this context", name,
                      kiln_shape_traits_of(texture->info.shape)->noun));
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

/* ---- Samplers ---- */

static bool make_sampler(const kiln_gl *gl, const kiln_sampling *sampling, bool comparing,
                         GLuint *name, kiln_error *error) {
    gl->api.GenSamplers(1, name);
    if (*name) {
        set_sampling(gl, gl->api.SamplerParameterf, *name, sampling);
    }
    if (*name && comparing) {
        gl->api.SamplerParameteri(*name, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    }
    return kiln_gl_check_made(gl, *name, "making a sampler", error);
}

bool kiln_gl_create_sampler(kiln_sampler *sampler, kiln_error *error) {
    return make_sampler(kiln_gl_of(sampler), &sampler->sampling, false, &sampler->resource.handle,
                        error);
}

GLuint kiln_gl_find_sampler(kiln_gl *gl, const kiln_binding *binding, kiln_type type,
                            const kiln_sampling *instead) {
    const kiln_texture_info *info = &binding->texture->info;
    const kiln_sampler *sampler = binding->sampler;
    const kiln_sampling *own = sampler ? &sampler->sampling : &info->sampling;
    if (!kiln_shape_traits_of(info->shape)->filtered) {
        return 0;
    }
    kiln_sampling wanted = kiln_sampling_fit(info, instead ? *instead : *own);
    bool comparing = kiln_is_shadow(type);
    if (!comparing && !(gl->has.filtered >> info->format & 1)) {
        wanted = kiln_sampling_unfiltered(wanted);
    }
    uint32_t index = kiln_sampling_index(&wanted);
    if (!comparing && index == kiln_sampling_index(own)) {
        return sampler ? sampler->resource.handle : 0;
    }
    GLuint *name = &gl->samplers[2 * index + comparing];
    if (!*name) {
        make_sampler(gl, &wanted, comparing, name, &gl->failure);
    }
    return *name;
}

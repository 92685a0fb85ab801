#include "runtime/base/checked.h"
#include "runtime/base/names.h"
#include "runtime/opengl/buffers.h"
#include "runtime/opengl/guest.h"
#include "runtime/opengl/staging.h"

#include <stdio.h>
#include <string.h>

/* A lost context reports its error for ever. */
enum {
    MOST_PENDING_ERRORS = 8
};

/* Of one upload: 16 MiB. */
#define MOST_QUAD_TEXELS (1u << 20)

static GLenum take_errors(const kiln_gl *gl) {
    GLenum first = gl->api.GetError();
    for (int i = 0; first && i < MOST_PENDING_ERRORS && gl->api.GetError(); i++) {
    }
    return first;
}

bool kiln_gl_check(const kiln_gl *gl, const char *doing, kiln_error *error) {
    GLenum code = take_errors(gl);
    if (code == GL_OUT_OF_MEMORY) {
        return kiln_fail(error, KILN_ERROR_MEMORY, "the GPU ran out of memory while %s", doing);
    }
    return code == GL_NO_ERROR ||
           kiln_fail(error, KILN_ERROR_DEVICE, "GL error 0x%04X while %s", code, doing);
}

bool kiln_gl_check_made(const kiln_gl *gl, GLuint name, const char *doing, kiln_error *error) {
    return kiln_gl_check(gl, doing, error) &&
           (name || kiln_fail(error, KILN_ERROR_DEVICE, "GL failed while %s", doing));
}

/* GL has no portable way to ask which context is current, and object names repeat between contexts.
 * But only this one has a shader with this device's address as its text. A context that shares its
 * objects has that too, but not the vertex array, unless it has made one of the same name. */
static bool enter(kiln_device *device, kiln_error *error) {
    const kiln_gl *gl = device->native;
    char found[KILN_GL_TOKEN_SIZE] = "";
    if (gl->token_shader && gl->api.IsShader(gl->token_shader)) {
        gl->api.GetShaderSource(gl->token_shader, sizeof found, NULL, found);
    }
    bool sharing = gl->vertex_array && !gl->api.IsVertexArray(gl->vertex_array);
    if (!found[0] || strcmp(found, gl->token) != 0 || sharing) {
        return kiln_fail(error, KILN_ERROR_DEVICE,
                         "the device's GL context is not current on this thread");
    }
    take_errors(gl);
    return true;
}

static void delete_resource(kiln_resource *resource) {
    const GladGLContext *api = &kiln_gl_of(resource)->api;
    if (resource->borrowed) {
        return;
    }
    if (resource->kind == KILN_RESOURCE_TEXTURE) {
        api->DeleteTextures(1, &resource->handle);
        api->DeleteBuffers(1, &((kiln_texture *)resource)->buffer);
    } else if (resource->kind == KILN_RESOURCE_SAMPLER) {
        api->DeleteSamplers(1, &resource->handle);
    } else if (resource->kind == KILN_RESOURCE_TARGET) {
        api->DeleteFramebuffers(1, &resource->handle);
    } else if (resource->kind == KILN_RESOURCE_GEOMETRY) {
        api->DeleteBuffers(1, &resource->handle);
    } else if (resource->kind == KILN_RESOURCE_PROGRAM) {
        kiln_gl_delete_program((kiln_program *)resource);
    }
}

static void delete_device(kiln_device *device) {
    const kiln_gl *gl = device->native;
    kiln_gl_delete_buffers(gl);
    gl->api.DeleteSamplers(KILN_COUNT(gl->samplers), gl->samplers);
    gl->api.DeleteShader(gl->token_shader);
}

static void free_device(kiln_device *device) {
    kiln_gl *gl = device->native;
    if (gl) {
        for (size_t i = 0; i < KILN_GL_STREAM_COUNT; i++) {
            kiln_buffer_free(&gl->streams[i].bytes, &device->allocator);
        }
        kiln_buffer_free(&gl->block_ranges, &device->allocator);
        kiln_free(&device->allocator, gl->host);
        kiln_free(&device->allocator, gl);
    }
}

static const kiln_backend backend = {
    .enter = enter,
    .create_texture = kiln_gl_create_texture,
    .create_sampler = kiln_gl_create_sampler,
    .create_target = kiln_gl_create_target,
    .create_geometry = kiln_gl_create_geometry,
    .create_program = kiln_gl_create_program,
    .link_pipeline = kiln_gl_link_pipeline,
    .finish_pipeline = kiln_gl_finish_pipeline,
    .delete_resource = delete_resource,
    .delete_device = delete_device,
    .free_device = free_device,
    .begin_frame = kiln_gl_begin_frame,
    .stage = kiln_gl_stage,
    .upload = kiln_gl_upload,
    .begin_pass = kiln_gl_begin_pass,
    .clear = kiln_gl_clear,
    .draw = kiln_gl_draw,
    .end_frame = kiln_gl_end_frame,
    .read_pixels = kiln_gl_read_pixels,
};

static uint32_t get_limit(const kiln_gl *gl, GLenum name, uint32_t most) {
    GLint value = 0;
    gl->api.GetIntegerv(name, &value);
    return (uint32_t)value < most ? (uint32_t)value : most;
}

static void describe(kiln_gl *gl, int version) {
    kiln_device_info *info = &gl->device->info;
    const GLubyte *renderer = gl->api.GetString(GL_RENDERER);
    snprintf(gl->renderer, sizeof gl->renderer, "%s", renderer ? (const char *)renderer : "");
    info->renderer = gl->renderer;
    /* From 3.3 on, GLSL's versions follow GL's. */
    info->glsl_version =
        (uint32_t)(GLAD_VERSION_MAJOR(version) * 100 + GLAD_VERSION_MINOR(version) * 10);
    /* An instance gives its texels in 16 bits. */
    info->max_texture_side = get_limit(gl, GL_MAX_TEXTURE_SIZE, UINT16_MAX);
    info->texture_units =
        get_limit(gl, GL_MAX_COMBINED_TEXTURE_IMAGE_UNITS, KILN_GL_MAX_UNITS) - KILN_MAX_PAGES;
    info->pixel_formats = (1u << kiln_pixel_format_names.count) - 1;
    info->texture_shapes = (1u << KILN_SHAPE_COUNT) - 1;
    info->max_layers = get_limit(gl, GL_MAX_ARRAY_TEXTURE_LAYERS, UINT16_MAX);
    info->max_volume_side = get_limit(gl, GL_MAX_3D_TEXTURE_SIZE, UINT16_MAX);
    info->max_buffer_texels = get_limit(gl, GL_MAX_TEXTURE_BUFFER_SIZE, INT32_MAX);
    info->max_samples = get_limit(gl, GL_MAX_COLOR_TEXTURE_SAMPLES,
                                  get_limit(gl, GL_MAX_DEPTH_TEXTURE_SAMPLES, UINT8_MAX));
    info->max_integer_samples = get_limit(gl, GL_MAX_INTEGER_SAMPLES, info->max_samples);
    info->max_anisotropy = 1;
    if (gl->api.EXT_texture_filter_anisotropic || gl->api.ARB_texture_filter_anisotropic) {
        gl->api.GetFloatv(GL_MAX_TEXTURE_MAX_ANISOTROPY, &info->max_anisotropy);
    }
    gl->most_quad_bytes = (size_t)16 * get_limit(gl, GL_MAX_TEXTURE_BUFFER_SIZE, MOST_QUAD_TEXELS);
    gl->block_alignment = get_limit(gl, GL_UNIFORM_BUFFER_OFFSET_ALIGNMENT, UINT16_MAX);
}

static bool load(kiln_gl *gl, const kiln_gl_options *options, kiln_error *error) {
    int version = kiln_gl_load(&gl->api, options->get_proc_address);
    if (version == 0) {
        return kiln_fail(error, KILN_ERROR_DEVICE, "no GL context is current on this thread");
    }
    if (!gl->api.VERSION_3_3) {
        return kiln_fail(error, KILN_ERROR_VERSION,
                         "Kiln needs OpenGL 3.3, and the context is %d.%d",
                         GLAD_VERSION_MAJOR(version), GLAD_VERSION_MINOR(version));
    }
    take_errors(gl);
    describe(gl, version);
    if (!kiln_gl_meet_host(gl, !options->clobber_state, error)) {
        return false;
    }
    gl->token_shader = gl->api.CreateShader(GL_VERTEX_SHADER);
    if (!kiln_gl_check_made(gl, gl->token_shader, "making a shader", error)) {
        return false;
    }
    const char *token = gl->token;
    snprintf(gl->token, sizeof gl->token, "// %p", (void *)gl);
    gl->api.ShaderSource(gl->token_shader, 1, &token, NULL);
    return true;
}

kiln_device *kiln_gl_device_create(const kiln_gl_options *options, kiln_error *error) {
    if (!options || !options->get_proc_address) {
        kiln_fail(error, KILN_ERROR_ARGUMENT, "a device needs get_proc_address");
        return NULL;
    }
    kiln_device *device = kiln_device_new(&backend, &options->allocator, &options->log, error);
    kiln_gl *gl = device ? kiln_allocate(&device->allocator, 1, sizeof *gl, error) : NULL;
    if (!gl) {
        kiln_object_release(device);
        return NULL;
    }
    device->native = gl;
    gl->device = device;
    gl->unmerged = options->unmerged;
    if (!load(gl, options, error) || !kiln_gl_create_buffers(gl, error) ||
        !kiln_device_start(device, error)) {
        kiln_device_destroy(device);
        return NULL;
    }
    return device;
}

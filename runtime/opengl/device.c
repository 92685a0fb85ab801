#include "runtime/base/checked.h"
#include "runtime/base/names.h"
#include "runtime/opengl/buffers.h"
#include "runtime/opengl/guest.h"
#include "runtime/opengl/staging.h"

#include <stdio.h>

/* Of one upload: 16 MiB. */
#define MOST_QUAD_TEXELS (1u << 20)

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
        api->DeleteBuffers(1, &((kiln_geometry *)resource)->indices);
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
    .enter = kiln_gl_enter,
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

/* Of the shapes that not every API has. */
static void describe_rare_shapes(kiln_gl *gl) {
    kiln_device_info *info = &gl->device->info;
    gl->most_quad_bytes = (size_t)16 * MOST_QUAD_TEXELS;
    if (gl->has.buffer_textures) {
        info->max_buffer_texels = get_limit(gl, GL_MAX_TEXTURE_BUFFER_SIZE, INT32_MAX);
        gl->most_quad_bytes =
            (size_t)16 * get_limit(gl, GL_MAX_TEXTURE_BUFFER_SIZE, MOST_QUAD_TEXELS);
    }
    if (gl->has.shapes >> KILN_TEXTURE_2D_MULTISAMPLE & 1) {
        info->max_samples = get_limit(gl, GL_MAX_COLOR_TEXTURE_SAMPLES,
                                      get_limit(gl, GL_MAX_DEPTH_TEXTURE_SAMPLES, UINT8_MAX));
        info->max_integer_samples = get_limit(gl, GL_MAX_INTEGER_SAMPLES, info->max_samples);
    }
}

static void describe(kiln_gl *gl, int version) {
    kiln_device_info *info = &gl->device->info;
    const GLubyte *renderer = gl->api.GetString(GL_RENDERER);
    snprintf(gl->renderer, sizeof gl->renderer, "%s", renderer ? (const char *)renderer : "");
    info->renderer = gl->renderer;
    info->es = gl->has.flavor != KILN_GL_DESKTOP;
    /* From 3.3 on, and from ES 3.0, GLSL's versions follow GL's. */
    info->glsl_version =
        (uint32_t)(GLAD_VERSION_MAJOR(version) * 100 + GLAD_VERSION_MINOR(version) * 10);
    /* An instance gives its texels in 16 bits. */
    info->max_texture_side = get_limit(gl, GL_MAX_TEXTURE_SIZE, UINT16_MAX);
    info->texture_units =
        get_limit(gl, GL_MAX_COMBINED_TEXTURE_IMAGE_UNITS, KILN_GL_MAX_UNITS) - KILN_MAX_PAGES;
    info->pixel_formats = (1u << kiln_pixel_format_names.count) - 1;
    info->texture_shapes = gl->has.shapes;
    info->max_layers = get_limit(gl, GL_MAX_ARRAY_TEXTURE_LAYERS, UINT16_MAX);
    info->max_volume_side = get_limit(gl, GL_MAX_3D_TEXTURE_SIZE, UINT16_MAX);
    describe_rare_shapes(gl);
    info->max_anisotropy = 1;
    if (gl->api.EXT_texture_filter_anisotropic || gl->api.ARB_texture_filter_anisotropic) {
        gl->api.GetFloatv(GL_MAX_TEXTURE_MAX_ANISOTROPY, &info->max_anisotropy);
    }
    gl->device->swizzles = gl->has.swizzles;
    gl->device->masks_apart = gl->has.masks_apart;
    gl->most_colors = get_limit(gl, GL_MAX_DRAW_BUFFERS, KILN_MAX_COLORS);
    gl->block_alignment = get_limit(gl, GL_UNIFORM_BUFFER_OFFSET_ALIGNMENT, UINT16_MAX);
}

/* A lost context gives no version, or no extensions. */
static bool explain_no_version(kiln_gl *gl, const kiln_gl_options *options, kiln_error *error) {
    gl->api.GetError = (PFNGLGETERRORPROC)options->get_proc_address("glGetError");
    gl->device->lost = gl->has.sandboxed;
    return (!gl->api.GetError || kiln_gl_check_alive(gl, error)) &&
           kiln_fail(error, KILN_ERROR_DEVICE, "no GL context is current on this thread");
}

static bool load(kiln_gl *gl, const kiln_gl_options *options, kiln_error *error) {
    int version = kiln_gl_load(&gl->api, options->get_proc_address);
    gl->has = kiln_gl_find_features(&gl->api);
    if (version == 0) {
        return explain_no_version(gl, options, error);
    }
    if (!gl->api.VERSION_3_3 && !gl->api.ES_VERSION_3_0) {
        return kiln_fail(error, KILN_ERROR_VERSION,
                         "Kiln needs OpenGL 3.3, OpenGL ES 3.0 or WebGL 2, and the context is "
                         "%s%d.%d",
                         gl->has.flavor == KILN_GL_DESKTOP ? "" : "ES ",
                         GLAD_VERSION_MAJOR(version), GLAD_VERSION_MINOR(version));
    }
    if (!kiln_gl_check_alive(gl, error)) {
        return false;
    }
    describe(gl, version);
    return kiln_gl_meet_host(gl, !options->clobber_state, error) && kiln_gl_mark_context(gl, error);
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

#include "tests/support/gpu.h"

#include "compiler/glsl/translate.h"
#include "tests/support/mess.h"

#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

static void GLAD_API_PTR note_error(GLenum source, GLenum type, GLuint id, GLenum severity,
                                    GLsizei length, const GLchar *message, const void *user) {
    (void)id, (void)severity, (void)length;
    gpu *self = (gpu *)user;
    bool wrong = type == GL_DEBUG_TYPE_ERROR || type == GL_DEBUG_TYPE_UNDEFINED_BEHAVIOR;
    if (wrong && source == GL_DEBUG_SOURCE_API && !self->debug_error[0]) {
        snprintf(self->debug_error, sizeof self->debug_error, "%s", message);
    }
}

static void assert_no_debug_error(const gpu *self) {
    require(!self->debug_error[0], "GL reported: %s", self->debug_error);
}

gpu *gpu_open(uint32_t width, uint32_t height, const kiln_gl_options *options) {
    gpu *self = calloc(1, sizeof *self);
    require(self, "out of memory");
    kiln_error error;
    host_options context = {.headless = true, .size = {width, height}, .debug = true};
    assert_ok(self->host = host_open(&context, &error), error);
    require(kiln_gl_load(&self->gl, host_get_proc_address) && self->gl.KHR_debug, "no KHR_debug");
    self->gl.Enable(GL_DEBUG_OUTPUT);
    self->gl.Enable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
    self->gl.DebugMessageCallback(note_error, self);

    kiln_gl_options device = options ? *options : (kiln_gl_options){0};
    device.get_proc_address =
        device.get_proc_address ? device.get_proc_address : host_get_proc_address;
    assert_ok(self->device = kiln_gl_device_create(&device, &error), error);
    assert_ok(self->frame = kiln_frame_create(self->device, &error), error);
    const kiln_device_info *info = kiln_device_get_info(self->device);
    require(info->es == host_is_es(), "the context is of the wrong API");
    if (getenv("MESA_GL_VERSION_OVERRIDE") && strstr(info->renderer, "llvmpipe")) {
        require(info->glsl_version == (info->es ? 300 : 330) && info->max_anisotropy == 1,
                "Mesa ignored the override");
    }
    self->gl.GenBuffers(1, &self->stray_buffer);
    self->gl.GenSamplers(1, &self->stray_sampler);
    self->width = width;
    self->height = height;
    self->camera = kiln_camera_2d((int32_t)width, (int32_t)height);
    return self;
}

void gpu_close(gpu *self) {
    host_make_current(self->host);
    kiln_frame_destroy(self->frame);
    kiln_device_destroy(self->device);
    assert_no_debug_error(self);
    host_close(self->host);
    free(self->pixels);
    free(self);
}

kiln_pass *gpu_begin(gpu *self, float red, float green, float blue, float alpha) {
    kiln_frame_recycle(self->frame);
    kiln_pass_options options = {.clear = {KILN_CLEAR_ALL, {red, green, blue, alpha}},
                                 .camera = &self->camera,
                                 .constraints.depth = KILN_ALLOW_ANY};
    kiln_error error;
    kiln_pass *pass = kiln_frame_begin_pass(self->frame, &options, &error);
    assert_ok(pass, error);
    return pass;
}

void gpu_read(gpu *self, const kiln_target *target) {
    uint32_t width = target ? kiln_target_get_info(target)->width : self->width;
    uint32_t height = target ? kiln_target_get_info(target)->height : self->height;
    size_t size = (size_t)width * height * 4;
    free(self->pixels);
    self->pixels = malloc(size);
    self->read_width = width;
    mess_up_pixel_store(self);
    kiln_error error;
    assert_ok(
        kiln_device_read_pixels(self->device, target, width, height, self->pixels, size, &error),
        error);
    assert_no_debug_error(self);
}

void gpu_play(gpu *self) {
    kiln_error error;
    mess_up_drawing(self);
    assert_ok(kiln_frame_play(self->frame, self->width, self->height, &error), error);
    gpu_read(self, NULL);
}

uint32_t gpu_pixel(const gpu *self, uint32_t x, uint32_t y) {
    const uint8_t *pixel = self->pixels + ((size_t)y * self->read_width + x) * 4;
    return (uint32_t)pixel[0] << 24 | (uint32_t)pixel[1] << 16 | (uint32_t)pixel[2] << 8 | pixel[3];
}

uint32_t color_distance(uint32_t a, uint32_t b) {
    uint32_t most = 0;
    for (int shift = 0; shift < 32; shift += 8) {
        uint32_t distance = (uint32_t)abs((int)(a >> shift & 0xFF) - (int)(b >> shift & 0xFF));
        most = distance > most ? distance : most;
    }
    return most;
}

kiln_texture *gpu_texture(gpu *self, uint32_t width, uint32_t height, const uint32_t *colors) {
    size_t size = (size_t)width * height * 4;
    uint8_t *bytes = malloc(size);
    require(bytes, "out of memory");
    for (size_t i = 0; i < size; i++) {
        bytes[i] = (uint8_t)(colors[i / 4] >> (24 - i % 4 * 8));
    }
    kiln_texture_options options = {
        .name = "test texture",
        .width = width,
        .height = height,
        .pixels = {bytes, size},
        .sampling = KILN_SAMPLING_NEAREST,
    };
    kiln_error error;
    mess_up_pixel_store(self);
    kiln_texture *texture = kiln_texture_create(self->device, &options, &error);
    free(bytes);
    assert_ok(texture, error);
    return texture;
}

/* Only a reflection can carry initialisers to ES, or say which of a block's uints were bools. */
static bool needs_reflection(const kiln_interface *reflection) {
    bool needed = false;
    for (uint32_t i = 0; i < reflection->uniform_count; i++) {
        const kiln_variable *uniform = &reflection->uniforms[i];
        needed |= uniform->initial_value.type || (uniform->block && uniform->type[0] == 'b');
    }
    return needed;
}

kiln_program *gpu_try_program(gpu *self, kiln_program_info source, kiln_error *error) {
    kiln_arena arena = {0};
    glsl_program translated = {0};
    if (host_is_es()) {
        translated = glsl_link_es(&arena, source.vertex.glsl, source.fragment.glsl);
    }
    if (translated.linked) {
        require(translated.es[GLSL_VERTEX], "%s", glsl_first_error(&translated));
        source.es_vertex.glsl = translated.es[GLSL_VERTEX];
        source.es_fragment.glsl = translated.es[GLSL_FRAGMENT];
    }
    if (needs_reflection(&translated.reflection)) {
        source.reflection = translated.reflection;
    }
    kiln_program *program = kiln_program_create(self->device, &source, error);
    kiln_arena_free(&arena);
    return program;
}

kiln_material *gpu_try_material(gpu *self, const char *vertex, const char *fragment,
                                const kiln_contract *contract, kiln_error *error) {
    kiln_program_info source = {kiln_id_of("test:program"), .vertex.glsl = vertex,
                                .fragment.glsl = fragment};
    kiln_program *program = gpu_try_program(self, source, error);
    kiln_pipeline *pipeline = program ? kiln_pipeline_create(program, contract, error) : NULL;
    kiln_material_options options = {.name = "test:material", .pipeline = pipeline};
    kiln_material *material = pipeline ? kiln_material_create(&options, error) : NULL;
    kiln_release(program);
    kiln_release(pipeline);
    return material;
}

kiln_material *gpu_material(gpu *self, const char *vertex, const char *fragment,
                            const kiln_contract *contract) {
    kiln_error error;
    kiln_material *material = gpu_try_material(self, vertex, fragment, contract, &error);
    assert_ok(material, error);
    return material;
}

int gpu_run_twice(const struct CMUnitTest *tests, size_t count) {
    /* Mesa reads its overrides once in a process. */
    pid_t child = fork();
    if (child == 0) {
        setenv("MESA_GL_VERSION_OVERRIDE", "3.3", 1);
        setenv("MESA_GLES_VERSION_OVERRIDE", "3.0", 1);
        setenv("MESA_GLSL_VERSION_OVERRIDE", "330", 1);
        setenv("MESA_EXTENSION_OVERRIDE",
               "-GL_EXT_texture_filter_anisotropic -GL_ARB_texture_filter_anisotropic", 1);
        exit(_cmocka_run_group_tests("on the least that Kiln takes", tests, count, NULL, NULL) !=
             0);
    }
    int status = 1;
    waitpid(child, &status, 0);
    return _cmocka_run_group_tests("on the driver as it is", tests, count, NULL, NULL) || status;
}

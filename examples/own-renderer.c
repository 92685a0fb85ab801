/* Kiln under a renderer of one's own. The library has no device, so it only reads, checks and
 * watches; this file makes every GL call, and links without libkiln-gl. */
#include "examples/support/command.h"
#include "host/host.h"

#include <kiln/camera.h>
#include <kiln/library.h>

#define GLAD_GL_IMPLEMENTATION
#include <glad/gl.h>

#include <stdio.h>
#include <stdlib.h>

/* All that draws the hero. A reload replaces it whole, or not at all. */
typedef struct look {
    GLuint program, texture;
    kiln_id program_id, image_id; /* only their hashes outlive the generation */
} look;

typedef struct renderer {
    GladGLContext gl;
    look hero;
} renderer;

static bool refuse(kiln_error *error, kiln_code code, kiln_id asset, const char *cause) {
    *error = (kiln_error){.code = code};
    snprintf(error->message, sizeof error->message, "\"%s\": %s", asset.text, cause);
    return false;
}

static bool add_stage(const GladGLContext *gl, GLuint program, GLenum type, const kiln_stage *stage,
                      char *log, GLsizei log_size) {
    GLuint shader = gl->CreateShader(type);
    gl->ShaderSource(shader, 1, &stage->glsl, NULL);
    gl->CompileShader(shader);
    GLint compiled = 0;
    gl->GetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    gl->GetShaderInfoLog(shader, log_size, NULL, log);
    gl->AttachShader(program, shader);
    gl->DeleteShader(shader);
    return compiled;
}

/* kiln_stage_locate turns a line of the driver's log into the author's file and line. */
static bool link_program(const GladGLContext *gl, const kiln_program_info *info, GLuint program,
                         kiln_error *error) {
    char log[512] = "";
    GLint linked = 0;
    const kiln_stage *vertex = gl->ES_VERSION_3_0 ? &info->es_vertex : &info->vertex;
    const kiln_stage *fragment = gl->ES_VERSION_3_0 ? &info->es_fragment : &info->fragment;
    if (!vertex->glsl) {
        return refuse(error, KILN_ERROR_VERSION, info->id, "it was baked for another --target");
    }
    if (add_stage(gl, program, GL_VERTEX_SHADER, vertex, log, sizeof log) &&
        add_stage(gl, program, GL_FRAGMENT_SHADER, fragment, log, sizeof log)) {
        gl->BindAttribLocation(program, 0, "in_Position");
        gl->BindAttribLocation(program, 1, "in_Texcoord");
        gl->LinkProgram(program);
        gl->GetProgramiv(program, GL_LINK_STATUS, &linked);
        gl->GetProgramInfoLog(program, sizeof log, NULL, log);
    }
    return linked || refuse(error, KILN_ERROR_SHADER, info->id, log);
}

static bool upload_image(const GladGLContext *gl, const kiln_catalogue *assets,
                         const kiln_image_info *image, GLuint texture, kiln_error *error) {
    size_t size = kiln_image_size(image);
    void *pixels = malloc(size);
    bool read = pixels ? kiln_catalogue_read_image(assets, image, pixels, size, error)
                       : refuse(error, KILN_ERROR_MEMORY, image->id, "out of memory");
    if (read) {
        /* Level 0 comes first, and is all that pixel art needs. */
        gl->BindTexture(GL_TEXTURE_2D, texture);
        gl->TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, (GLsizei)image->width, (GLsizei)image->height, 0,
                       GL_RGBA, GL_UNSIGNED_BYTE, pixels);
        gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    }
    free(pixels);
    return read;
}

static bool is_unchanged(const kiln_generation *candidate, kiln_kind kind, kiln_id now,
                         kiln_id before) {
    uint32_t count;
    const kiln_change *changes = kiln_generation_get_changes(candidate, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (changes[i].kind == kind && changes[i].id.hash == now.hash) {
            return false;
        }
    }
    return now.hash == before.hash;
}

static void delete_unshared(const GladGLContext *gl, look unwanted, look kept) {
    if (unwanted.program != kept.program) {
        gl->DeleteProgram(unwanted.program);
    }
    if (unwanted.texture != kept.texture) {
        gl->DeleteTextures(1, &unwanted.texture);
    }
}

static const kiln_sheet_info *find_hero(const kiln_catalogue *assets, kiln_error *error) {
    return kiln_catalogue_find_sheet(assets, kiln_id_of("world:hero"), error);
}

/* Rebuilds what has changed. If that fails, the library keeps the previous generation. */
static bool accept(void *user, const kiln_generation *candidate, kiln_error *error) {
    renderer *self = user;
    const kiln_catalogue *assets = kiln_generation_get_catalogue(candidate);
    const GladGLContext *gl = &self->gl;
    const kiln_sheet_info *hero = find_hero(assets, error);
    const kiln_material_info *material =
        hero ? kiln_catalogue_find_material(assets, hero->material, error) : NULL;
    if (!material) {
        return false;
    }
    /* The library has resolved every reference, so these two exist. */
    const kiln_program_info *program = kiln_catalogue_find_program(assets, material->program, NULL);
    const kiln_image_info *image = kiln_catalogue_find_image(assets, hero->image, NULL);
    look next = {self->hero.program, self->hero.texture, program->id, image->id};
    bool built = true;
    if (!is_unchanged(candidate, KILN_KIND_PROGRAM, program->id, self->hero.program_id)) {
        next.program = gl->CreateProgram();
        built = link_program(gl, program, next.program, error);
    }
    if (built && !is_unchanged(candidate, KILN_KIND_IMAGE, image->id, self->hero.image_id)) {
        gl->GenTextures(1, &next.texture);
        built = upload_image(gl, assets, image, next.texture, error);
    }
    delete_unshared(gl, built ? self->hero : next, built ? next : self->hero);
    self->hero = built ? next : self->hero;
    return built;
}

static void print_refusal(void *user, const kiln_error *error) {
    (void)user;
    fprintf(stderr, "rejected: %s\n", error->message);
}

/* The contract says which uniform takes what. The sampler is left at unit 0. */
static void set_uniforms(const renderer *self, const kiln_contract *contract, host_size screen) {
    static const float identity[16] = {[0] = 1, [5] = 1, [10] = 1, [15] = 1};
    kiln_camera camera = kiln_camera_2d((int32_t)screen.width, (int32_t)screen.height);
    kiln_camera_pan(&camera, (float)screen.width / -20, (float)screen.height / -40, 10);
    for (uint32_t i = 0; i < contract->parameter_count; i++) {
        const kiln_parameter *parameter = &contract->parameters[i];
        kiln_semantic semantic = parameter->semantic;
        GLint location = self->gl.GetUniformLocation(self->hero.program, parameter->uniform);
        if (parameter->type == KILN_TYPE_MAT4) {
            self->gl.UniformMatrix4fv(location, 1, GL_FALSE,
                                      semantic == KILN_SEMANTIC_PROJECTION ? camera.projection
                                      : semantic == KILN_SEMANTIC_VIEW     ? camera.view
                                                                           : identity);
        } else if (parameter->type == KILN_TYPE_FLOAT) {
            bool custom = semantic == KILN_SEMANTIC_CUSTOM;
            self->gl.Uniform1f(location, custom ? parameter->default_value.as.floats[0] : 1);
        }
    }
}

static void draw(const renderer *self, kiln_library *library, host_size screen, double time_ms) {
    const kiln_catalogue *assets = kiln_generation_get_catalogue(kiln_library_update(library));
    const GladGLContext *gl = &self->gl;
    gl->Viewport(0, 0, (GLsizei)screen.width, (GLsizei)screen.height);
    gl->ClearColor(0.13f, 0.16f, 0.22f, 1);
    gl->Clear(GL_COLOR_BUFFER_BIT);

    const kiln_sheet_info *hero = find_hero(assets, NULL);
    const kiln_clip *walk =
        hero ? kiln_sheet_find_clip(hero, kiln_id_of("walk"), kiln_id_of("down"), NULL) : NULL;
    uint32_t index = 0;
    kiln_cell cell;
    if (walk) {
        kiln_clip_cell_at(walk, time_ms, &index, NULL);
    }
    if (!hero || !kiln_sheet_cell(hero, index, &cell, NULL)) {
        return;
    }
    const kiln_image_info *image = kiln_catalogue_find_image(assets, cell.image, NULL);
    kiln_quad quad = kiln_cell_quad(&cell, image->width, image->height);
    const float vertices[4][5] = {
        {quad.left, quad.bottom, 0, quad.u_left, quad.v_bottom},
        {quad.right, quad.bottom, 0, quad.u_right, quad.v_bottom},
        {quad.left, quad.top, 0, quad.u_left, quad.v_top},
        {quad.right, quad.top, 0, quad.u_right, quad.v_top},
    };
    gl->UseProgram(self->hero.program);
    set_uniforms(self, &kiln_catalogue_find_material(assets, hero->material, NULL)->contract,
                 screen);
    gl->BindTexture(GL_TEXTURE_2D, self->hero.texture);
    gl->BufferData(GL_ARRAY_BUFFER, sizeof vertices, vertices, GL_STREAM_DRAW);
    gl->DrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

/* These objects last as long as the context. */
static void set_up_gl(GladGLContext *gl) {
    (host_is_es() ? gladLoadGLES2Context : gladLoadGLContext)(gl, host_get_proc_address);
    GLuint array, buffer;
    gl->GenVertexArrays(1, &array);
    gl->BindVertexArray(array);
    gl->GenBuffers(1, &buffer);
    gl->BindBuffer(GL_ARRAY_BUFFER, buffer);
    gl->VertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, 5 * sizeof(float), NULL);
    gl->VertexAttribPointer(1, 2, GL_FLOAT, GL_FALSE, 5 * sizeof(float),
                            (void *)(3 * sizeof(float)));
    gl->EnableVertexAttribArray(0);
    gl->EnableVertexAttribArray(1);
    gl->Enable(GL_BLEND);
    gl->BlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
}

static bool run(host *window, const example_command *command, kiln_error *error) {
    renderer self = {0};
    set_up_gl(&self.gl);
    const kiln_library_options options = {
        .path = command->catalogue,
        .watch = !command->headless,
        .accept = accept,
        .refused = command->headless ? NULL : print_refusal,
        .user = &self,
    };
    kiln_library *library = kiln_library_create(&options, error);
    bool done = library != NULL;
    if (library && command->headless) {
        draw(&self, library, host_get_size(window), command->still_ms);
        done = host_save_screenshot(window, command->screenshot, error);
    }
    while (library && !command->headless && host_poll(window, 0) &&
           !host_is_key_down(window, GLFW_KEY_ESCAPE)) {
        draw(&self, library, host_get_size(window), host_get_time() * 1000);
        host_present(window);
    }
    delete_unshared(&self.gl, self.hero, (look){0});
    kiln_library_destroy(library);
    return done;
}

int main(int count, char **words) {
    const example_options options = {
        .summary = "Draws and reloads with GL calls of its own. In another terminal, start\n"
                   "  build/bin/manifestc watch examples/assets -o build/examples/assets.kcat\n"
                   "and then save hero.png or sprite.frag.\n",
    };
    example_command command = example_parse(count, words, &options);
    kiln_error error;
    host_stop_on_signals();
    host *window =
        host_open(&(host_options){.headless = command.headless, .title = command.name}, &error);
    bool done = window && run(window, &command, &error);
    host_close(window);
    if (!done) {
        fprintf(stderr, "%s: error: %s\n", command.name, error.message);
    }
    return done ? 0 : 1;
}

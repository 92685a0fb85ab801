#include "runtime/opengl/programs.h"

#include "runtime/assets/glsl/es_names.h"
#include "runtime/assets/layout.h"
#include "runtime/base/hash.h"
#include "runtime/opengl/log.h"
#include "runtime/opengl/outputs.h"

/* Many warnings may come before the first error. */
typedef struct driver_log {
    char text[16 << 10];
} driver_log;

static bool refuse_stage(const kiln_stage *stage, const char *which, driver_log *log,
                         kiln_error *error) {
    uint32_t line = 0;
    const char *cause = kiln_gl_find_error(log->text, &line);
    const char *file = NULL;
    if (line > 0 && kiln_stage_locate(stage, line, &file, &line)) {
        kiln_fail(error, KILN_ERROR_SHADER, "%s", cause);
        return kiln_blame_line(error, file, line);
    }
    if (line == 0) {
        return kiln_fail(error, KILN_ERROR_SHADER, "its %s stage: %s", which, cause);
    }
    kiln_fail(error, KILN_ERROR_SHADER, "line %u of its %s stage: %s", line, which, cause);
    if (error) {
        error->line = line;
    }
    return false;
}

static bool attach(const kiln_program *owner, GLuint program, GLenum type, const kiln_stage *stage,
                   GLuint *attached, kiln_error *error) {
    const kiln_gl *gl = kiln_gl_of(owner);
    const char *which = type == GL_VERTEX_SHADER ? "vertex" : "fragment";
    GLuint shader = gl->api.CreateShader(type);
    if (!kiln_gl_check_made(gl, shader, "making a shader", error)) {
        gl->api.DeleteShader(shader);
        return false;
    }
    GLint compiled = GL_FALSE;
    driver_log log = {""};
    gl->api.ShaderSource(shader, 1, &stage->glsl, NULL);
    gl->api.CompileShader(shader);
    gl->api.GetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    gl->api.GetShaderInfoLog(shader, sizeof log.text, NULL, log.text);
    gl->api.AttachShader(program, shader);
    *attached = shader;
    /* A program's later links would only repeat its warnings. */
    if (compiled && log.text[0] && !owner->resource.native) {
        kiln_log_write(&gl->device->log, "program \"%s\", %s stage: %s", owner->resource.name,
                       which, log.text);
    }
    return compiled || (kiln_gl_check_alive(gl, error) && refuse_stage(stage, which, &log, error));
}

static bool link_attached(const kiln_program *owner, GLuint program, kiln_layout layout,
                          kiln_error *error) {
    const kiln_gl *gl = kiln_gl_of(owner);
    kiln_es_name name;
    for (GLuint i = 0; i < layout.attribute_count; i++) {
        gl->api.BindAttribLocation(program, kiln_layout_location(layout, i),
                                   kiln_es_spell(owner->info, layout.attributes[i].name, &name));
    }
    GLint linked = GL_FALSE;
    driver_log log = {""};
    gl->api.LinkProgram(program);
    gl->api.GetProgramiv(program, GL_LINK_STATUS, &linked);
    gl->api.GetProgramInfoLog(program, sizeof log.text, NULL, log.text);
    uint32_t line = 0;
    return kiln_gl_check(gl, "linking", error) &&
           (linked || (kiln_gl_check_alive(gl, error) &&
                       kiln_fail(error, KILN_ERROR_SHADER, "it does not link: %s",
                                 kiln_gl_find_error(log.text, &line))));
}

/* The program's list of links is the GL thread's cache, and no part of what makes it immutable. */
static kiln_gl_link *add_link(const kiln_program *program, const kiln_stage *vertex,
                              const kiln_stage *fragment, kiln_layout layout, kiln_error *error) {
    kiln_resource *owner = (kiln_resource *)&program->resource;
    const kiln_gl *gl = kiln_gl_of(program);
    /* Emscripten throws if a lost context is asked for a program. */
    if (!kiln_device_check_context(gl->device, error)) {
        return NULL;
    }
    GLuint name = gl->api.CreateProgram();
    if (name) {
        kiln_gl_bind_outputs(program, name);
    }
    GLuint shaders[2] = {0};
    bool linked = kiln_gl_check_made(gl, name, "making a program", error) &&
                  attach(program, name, GL_VERTEX_SHADER, vertex, &shaders[0], error) &&
                  attach(program, name, GL_FRAGMENT_SHADER, fragment, &shaders[1], error) &&
                  link_attached(program, name, layout, error);
    for (size_t i = 0; i < 2 && shaders[i]; i++) {
        gl->api.DetachShader(name, shaders[i]);
        gl->api.DeleteShader(shaders[i]);
    }
    kiln_gl_link *link = linked ? kiln_arena_allocate(&owner->arena, 1, sizeof *link, error) : NULL;
    if (!link) {
        gl->api.DeleteProgram(name);
        return NULL;
    }
    *link = (kiln_gl_link){name, .next = owner->native};
    owner->native = link;
    return link;
}

bool kiln_gl_create_program(kiln_program *program, kiln_error *error) {
    const kiln_program_info *info = program->info;
    kiln_gl_link *link = add_link(program, &info->vertex, &info->fragment, (kiln_layout){0}, error);
    if (!link || kiln_gl_find_outputs(program, link->name)) {
        return link != NULL;
    }
    kiln_gl_delete_program(program);
    program->resource.native = NULL;
    return add_link(program, &info->vertex, &info->fragment, (kiln_layout){0}, error);
}

void kiln_gl_delete_program(kiln_program *program) {
    for (const kiln_gl_link *link = program->resource.native; link; link = link->next) {
        kiln_gl_of(program)->api.DeleteProgram(link->name);
    }
}

static bool places_inputs(const kiln_program *program, const kiln_gl_link *link,
                          kiln_layout layout) {
    kiln_es_name buffer;
    for (uint32_t i = 0; i < layout.attribute_count; i++) {
        const char *name = kiln_es_spell(program->info, layout.attributes[i].name, &buffer);
        GLint location = kiln_gl_of(program)->api.GetAttribLocation(link->name, name);
        if (location >= 0 && (uint32_t)location != kiln_layout_location(layout, i)) {
            return false;
        }
    }
    return true;
}

kiln_gl_link *kiln_gl_link_for(const kiln_program *program, kiln_layout layout, kiln_error *error) {
    for (kiln_gl_link *link = program->resource.native; link; link = link->next) {
        if (!link->derived && places_inputs(program, link, layout)) {
            return link;
        }
    }
    return add_link(program, &program->info->vertex, &program->info->fragment, layout, error);
}

kiln_gl_link *kiln_gl_link_derived(const kiln_program *program, const char *vertex,
                                   const char *fragment, kiln_error *error) {
    uint64_t hash = kiln_hash_text(fragment, kiln_hash_text(vertex, 0)) | 1;
    kiln_gl_link *link = program->resource.native;
    while (link && link->derived != hash) {
        link = link->next;
    }
    if (!link) {
        link = add_link(program, &(kiln_stage){.glsl = vertex}, &(kiln_stage){.glsl = fragment},
                        (kiln_layout){0}, error);
    }
    if (link) {
        link->derived = hash;
    }
    return link;
}

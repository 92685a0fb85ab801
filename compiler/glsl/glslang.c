#include "compiler/glsl/glslang.h"

#include "compiler/glsl/scan/dialect.h"

#include <glslang/Include/glslang_c_interface.h>
#include <glslang/Public/resource_limits_c.h>

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

static const glslang_stage_t stages[GLSL_STAGE_COUNT] = {GLSLANG_STAGE_VERTEX,
                                                         GLSLANG_STAGE_FRAGMENT};

/* With no client the rules are a GL driver's. A client's would refuse GLSL 1.20 and ES. */
static glslang_input_t describe(glsl_stage stage, glslang_resource_t *resource) {
    *resource = *glslang_default_resource();
    resource->max_draw_buffers = resource->max_texture_coords = 8;
    resource->max_vertex_attribs = 16;
    return (glslang_input_t){
        .language = GLSLANG_SOURCE_GLSL,
        .stage = stages[stage],
        .client = GLSLANG_CLIENT_NONE,
        .target_language = GLSLANG_TARGET_NONE,
        .default_version = 110,
        .default_profile = GLSLANG_NO_PROFILE,
        .messages = GLSLANG_MSG_CASCADING_ERRORS_BIT,
        .resource = resource,
    };
}

/* Only once: on Windows each call of glslang 12's replaces the lock that other threads may hold. */
static void start_glslang(void) {
    static atomic_flag busy = ATOMIC_FLAG_INIT;
    static bool started;
    while (atomic_flag_test_and_set(&busy)) {
    }
    started = started || glslang_initialize_process();
    atomic_flag_clear(&busy);
}

void glsl_shader_expand(glsl_shader *shader, const char *text) {
    start_glslang();
    glsl_shader_close(shader);
    glslang_resource_t resource;
    glslang_input_t input = describe(shader->stage, &resource);
    input.code = text;
    shader->handle = must(glslang_shader_create(&input));
    shader->faulty = !glslang_shader_preprocess(shader->handle, &input);
    shader->expanded = glslang_shader_get_preprocessed_code(shader->handle);
}

bool glsl_shader_parse(kiln_arena *arena, glsl_shader *shader) {
    const char *earlier = arena_text(arena, glslang_shader_get_info_log(shader->handle));
    glslang_resource_t resource;
    glslang_input_t input = describe(shader->stage, &resource);
    bool parsed = glslang_shader_parse(shader->handle, &input);
    shader->log = glslang_shader_get_info_log(shader->handle) + strlen(earlier);
    /* Parsing says again what expanding said, but for errors in macros and conditions. After one of
     * those, the rest is noise. */
    const char *error = strstr(earlier, "ERROR: ");
    if (error && !strstr(shader->log, arena_slice(arena, error, strcspn(error, "\n")))) {
        shader->log = earlier;
    }
    return parsed && !shader->faulty;
}

/* The C API parses only what its preprocessor has put out, and each of the two steps starts by
 * declaring some hundreds of macros and constants, which is most of the work. A preamble needs no
 * first step, but it cannot state a version or a profile. */
static bool parse_as_preamble(glsl_shader *shader, const char *text, const glsl_dialect *dialect) {
    start_glslang();
    glsl_shader_close(shader);
    glslang_resource_t resource;
    glslang_input_t input = describe(shader->stage, &resource);
    input.code = "";
    input.default_version = (int)dialect->version;
    char *preamble = must(strdup(text));
    memset(preamble + (dialect->start - text), ' ', (size_t)(dialect->end - dialect->start));
    shader->handle = must(glslang_shader_create(&input));
    glslang_shader_set_preamble(shader->handle, preamble);
    bool parsed = glslang_shader_parse(shader->handle, &input);
    glslang_shader_set_preamble(shader->handle, "");
    free(preamble);
    shader->log = glslang_shader_get_info_log(shader->handle);
    return parsed;
}

bool glsl_shader_compile(kiln_arena *arena, glsl_shader *shader, const char *text) {
    glsl_dialect dialect = glsl_dialect_of(text);
    /* An error at the end of a preamble has no line, so a failure goes the long way too. */
    if (dialect.plain && parse_as_preamble(shader, text, &dialect)) {
        return true;
    }
    glsl_shader_expand(shader, text);
    return glsl_shader_parse(arena, shader);
}

/* glslang folds an index as soon as it has read it, and names one that is out of range. */
int64_t glsl_shader_evaluate(kiln_arena *arena, glsl_stage stage, const char *before,
                             const char *expression) {
    static const char start[] = "matrix index out of range '";
    glsl_shader shader = {.stage = stage};
    glsl_shader_expand(&shader, arena_format(arena, "%smat2(0)[%s]]", before, expression));
    glsl_shader_parse(arena, &shader);
    int64_t value = 1;
    for (const char *at = shader.log; (at = strstr(at, start));) {
        at += strlen(start);
        value = strtoll(at, NULL, 10);
    }
    glsl_shader_close(&shader);
    return value > 1 ? value : 1;
}

void glsl_shader_close(glsl_shader *shader) {
    glslang_shader_delete(shader->handle);
    *shader = (glsl_shader){.stage = shader->stage};
}

glsl_linkage glsl_linkage_open(const glsl_shader shaders[GLSL_STAGE_COUNT]) {
    glsl_linkage linkage = {.handle = must(glslang_program_create())};
    for (int i = 0; i < GLSL_STAGE_COUNT; i++) {
        glslang_program_add_shader(linkage.handle, shaders[i].handle);
    }
    linkage.linked = glslang_program_link(linkage.handle, GLSLANG_MSG_DEFAULT_BIT);
    linkage.log = glslang_program_get_info_log(linkage.handle);
    return linkage;
}

void glsl_linkage_close(glsl_linkage *linkage) {
    glslang_program_delete(linkage->handle);
}

glsl_spirv glsl_linkage_generate(kiln_arena *arena, const glsl_linkage *linkage, glsl_stage stage) {
    enum {
        MAGIC = 0x07230203,
        VERSION_1_0 = 0x10000
    };
    size_t earlier = glslang_program_SPIRV_get_size(linkage->handle);
    glslang_spv_options_t options = {.generate_debug_info = true, .disable_optimizer = true};
    glslang_program_SPIRV_generate_with_options(linkage->handle, stages[stage], &options);
    size_t count = glslang_program_SPIRV_get_size(linkage->handle);
    const uint32_t *all = glslang_program_SPIRV_get_ptr(linkage->handle);
    /* glslang 12 keeps the earlier stage's words in front. */
    size_t start = earlier < count && all[earlier] == MAGIC ? earlier : 0;
    uint32_t *words = arena_new(arena, uint32_t, count - start);
    memcpy(words, all + start, (count - start) * sizeof *words);
    /* With no client it writes version 0. */
    words[1] = VERSION_1_0;
    return (glsl_spirv){words, count - start};
}

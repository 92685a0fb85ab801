/* `shaderpack check` on 200 different programs and their materials, against one `glslangValidator`
 * process on all their stages. No two stages are equal, and none has an #include, which the
 * baseline lacks. */
#include "bench/support/bench.h"
#include "compiler/os/file.h"
#include "compiler/os/folder.h"

#include <string.h>

#define ROOT BUILD_DIR "/bench/trees/check"

enum {
    PROGRAM_COUNT = 200
};

#define VERTEX                                                                                     \
    "#version 330 core\n"                                                                          \
    "layout(location = 0) in vec3 in_Position;\n"                                                  \
    "layout(location = 1) in vec2 in_Texcoord;\n"                                                  \
    "uniform mat4 u_projection, u_view, u_model;\n"                                                \
    "uniform float u_time;\n"                                                                      \
    "out vec2 uv;\n"                                                                               \
    "void main() {\n"                                                                              \
    "    vec3 corner = in_Position;\n"                                                             \
    "    corner.x += sin(u_time + corner.y * 0.%03d) * in_Texcoord.y;\n"                           \
    "    uv = in_Texcoord;\n"                                                                      \
    "    gl_Position = u_projection * u_view * u_model * vec4(corner, 1.0);\n"                     \
    "}\n"

#define FRAGMENT                                                                                   \
    "#version 330 core\n"                                                                          \
    "uniform sampler2D u_image;\n"                                                                 \
    "uniform float u_alpha;\n"                                                                     \
    "in vec2 uv;\n"                                                                                \
    "out vec4 color;\n"                                                                            \
    "float noise(vec2 at) {\n"                                                                     \
    "    return fract(sin(dot(at, vec2(12.%03d, 78.2))) * 43758.5);\n"                             \
    "}\n"                                                                                          \
    "void main() {\n"                                                                              \
    "    vec2 texel = 1.0 / vec2(textureSize(u_image, 0));\n"                                      \
    "    vec4 sum = vec4(0.0);\n"                                                                  \
    "    for (int i = -2; i <= 2; i++) {\n"                                                        \
    "        sum += texture(u_image, uv + vec2(i, 0) * texel) * 0.2;\n"                            \
    "    }\n"                                                                                      \
    "    color = vec4(mix(sum.rgb, vec3(noise(uv)), 0.05), sum.a * u_alpha);\n"                    \
    "}\n"

#define DOCUMENT                                                                                   \
    "{'asset_class': 'shader', 'version': '2.0', 'namespace': 'effect-%d',"                        \
    " 'programs': [{'name': 'program', 'stages': {'vertex': '%d.vert', 'fragment': '%d.frag'}}],"  \
    " 'materials': [{'name': 'material', 'program': 'effect-%d:program',"                          \
    " 'vertex_layout': 'position3_uv2', 'topology': 'triangle_strip', 'parameters': ["             \
    "{'key': 'projection', 'type': 'mat4', 'semantic': 'projection'},"                             \
    " {'key': 'view', 'type': 'mat4', 'semantic': 'view'},"                                        \
    " {'key': 'model', 'type': 'mat4', 'semantic': 'model'},"                                      \
    " {'key': 'alpha', 'type': 'float', 'semantic': 'alpha'},"                                     \
    " {'key': 'time', 'type': 'float', 'default': 0}, {'key': 'image', 'type': 'sampler2d'}],"     \
    " 'bindings': {'opengl': {'parameters': {'projection': 'u_projection', 'view': 'u_view',"      \
    " 'model': 'u_model', 'alpha': 'u_alpha', 'time': 'u_time', 'image': 'u_image'}}}}]}"

static const char *path_of(kiln_arena *arena, int number, const char *extension) {
    return arena_format(arena, ROOT "/graphics/%d.%s", number, extension);
}

/* Each ' becomes ". */
static void write_text(const char *path, char *text) {
    for (char *quote = text; (quote = strchr(quote, '\''));) {
        *quote = '"';
    }
    bench_write(path, text, strlen(text));
}

static void write_tree(kiln_arena *arena) {
    kiln_error error;
    if (!folder_make(ROOT "/graphics", &error)) {
        bench_fail("cannot make " ROOT ": %s", error.message);
    }
    const char *list = "";
    for (int i = 0; i < PROGRAM_COUNT; i++) {
        write_text(path_of(arena, i, "vert"), arena_format(arena, VERTEX, i));
        write_text(path_of(arena, i, "frag"), arena_format(arena, FRAGMENT, i));
        write_text(path_of(arena, i, "json"), arena_format(arena, DOCUMENT, i, i, i, i));
        list = arena_format(arena, "%s%s'%d.json'", list, i ? ", " : "", i);
    }
    write_text(ROOT "/graphics/graphics-manifests.json",
               arena_format(arena, "{'version': '2.0', 'manifests': [%s]}", list));
}

int main(void) {
    kiln_arena arena = {0};
    write_tree(&arena);
    const char *check[] = {BUILD_DIR "/bin/shaderpack", "check", ROOT, NULL};
    const char *validate[2 * PROGRAM_COUNT + 3] = {"glslangValidator", "--quiet"};
    for (int i = 0; i < PROGRAM_COUNT; i++) {
        validate[2 + 2 * i] = path_of(&arena, i, "vert");
        validate[3 + 2 * i] = path_of(&arena, i, "frag");
    }
    contender both[] = {bench_command(check), bench_command(validate)};
    bench_race(both, 2, 7);
    bench_report("check", &both[0], &both[1]);
    kiln_arena_free(&arena);
    return 0;
}

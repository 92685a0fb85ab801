/* What the drawing tests share: colours, small shaders, and a flat material on a small screen. */
#ifndef TESTS_RUNTIME_DRAW_CANVAS_H
#define TESTS_RUNTIME_DRAW_CANVAS_H

#include "runtime/base/checked.h"
#include "tests/support/gpu.h"

#define RED 0xFF0000FFu
#define GREEN 0x00FF00FFu
#define BLUE 0x0000FFFFu
#define YELLOW 0xFFFF00FFu
#define WHITE 0xFFFFFFFFu
#define BLACK 0x000000FFu

#define GLSL "#version 330 core\n"
#define FRAGMENT(declarations, color)                                                              \
    GLSL "in vec2 uv;\nout vec4 result;\n" declarations "\nvoid main() { result = " color "; }\n"

/* Takes projection and model. */
#define PLACED_VERTEX                                                                              \
    GLSL                                                                                           \
        "in vec3 in_Position;\nin vec2 in_Texcoord;\nuniform mat4 projection, model;\n"            \
        "out vec2 uv;\nvoid main() {\n"                                                            \
        "    uv = in_Texcoord;\n    gl_Position = projection * model * vec4(in_Position, 1);\n}\n"

/* A parameter whose key is its uniform's name, and then any other fields. */
#define PARAMETER(name, ...)                                                                       \
    { .key = kiln_id_of(name), .uniform = name, .type = KILN_TYPE_##__VA_ARGS__ }

#define PLACEMENT_PARAMETERS                                                                       \
    PARAMETER("projection", MAT4, .semantic = KILN_SEMANTIC_PROJECTION),                           \
        PARAMETER("model", MAT4, .semantic = KILN_SEMANTIC_MODEL)

/* Opaque strips, which suit sprites. */
#define CONTRACT(list)                                                                             \
    (kiln_contract) {                                                                              \
        .topology = KILN_TOPOLOGY_TRIANGLE_STRIP, .state.blend = KILN_BLEND_OPAQUE,                \
        .parameters = (list), .parameter_count = KILN_COUNT(list)                                  \
    }

#define ARGUMENT(name, value)                                                                      \
    { kiln_id_of(name), value }

#define WITH(...)                                                                                  \
    .arguments = (kiln_argument[]){__VA_ARGS__},                                                   \
    .argument_count = KILN_COUNT(((kiln_argument[]){__VA_ARGS__}))

typedef struct canvas {
    gpu *gpu;
    kiln_pass *pass;       /* begun on opaque black */
    kiln_material *flat;   /* opaque, in the placement's tint */
    kiln_geometry *square; /* from (0, 0) to (1, 1), counter-clockwise, with UVs to match */
    kiln_error error;
    const void *held[32];
    uint32_t held_count;
} canvas;

canvas *canvas_open(uint32_t width, uint32_t height, const kiln_gl_options *options);
void canvas_close(canvas *self);

/* Fails the test with the canvas's error if `object` is NULL; else releases it at the close. */
void *canvas_hold(canvas *self, const void *object);

/* A held material of PLACED_VERTEX and this fragment shader. */
kiln_material *canvas_material(canvas *self, const char *fragment, kiln_contract contract);

/* The same with values of its own; `options.pipeline` is filled in. NULL if it is refused. */
kiln_material *canvas_try_material(canvas *self, const char *fragment, kiln_contract contract,
                                   kiln_material_options options);

/* Recycles the frame, and begins `pass` with these options and the screen's camera. */
void canvas_begin(canvas *self, kiln_pass_options options);

/* The square as the pixel in column `x` of the bottom row, or false. */
bool canvas_try_dot(canvas *self, float x, kiln_paint paint);
#define canvas_dot(self, x, ...)                                                                   \
    assert_ok(canvas_try_dot(self, x, (kiln_paint){.material = __VA_ARGS__}), (self)->error)
#define assert_dot_fails(self, code, ...)                                                          \
    assert_fails(canvas_try_dot(self, 0, (kiln_paint){.material = __VA_ARGS__}), (self)->error,    \
                 code)

/* The flat material on a square of `side` pixels. `tint` must outlive the packet. */
kiln_packet canvas_packet(const canvas *self, float x, float y, float side, const float tint[4]);
void canvas_add(canvas *self, kiln_packet packet);

/* Plays the frame, checks the screen and begins a new pass. Rows are from the top, with a space
 * between: R, G, B, W and Y for the colours, and a dot for black. */
void assert_picture(canvas *s, const char *picture);

/* A seeded number in that range. */
float random_between(uint64_t *seed, float least, float most);

extern const float red[4], green[4], blue[4], white[4];

#endif

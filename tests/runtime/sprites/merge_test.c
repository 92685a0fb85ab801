#include "tests/runtime/draw/canvas.h"

#include <stdio.h>

#define USUAL_VERTEX                                                                               \
    "layout(location = 0) in vec3 in_Position;\nlayout(location = 1) in vec2 in_Texcoord;\n"       \
    "uniform mat4 projection, view, model;\nuniform float scale;\nout vec2 uv;\n"
#define USUAL_MAIN                                                                                 \
    "void main() {\n    uv = in_Texcoord;\n"                                                       \
    "    gl_Position = projection * view * model * vec4(in_Position * scale, 1);\n}\n"
#define USUAL_FRAGMENT                                                                             \
    FRAGMENT("uniform sampler2D image; uniform float alpha;",                                      \
             "texture(image, uv) * vec4(1, 1, 1, alpha)")

typedef struct shader {
    const char *vertex, *fragment;
    const char *reason; /* why it cannot be converted, or NULL */
} shader;

static const shader shaders[] = {
    {GLSL USUAL_VERTEX USUAL_MAIN, USUAL_FRAGMENT, NULL},
    /* The local position, the model matrix, the scale and the tint in the fragment stage. */
    {GLSL USUAL_VERTEX
     "out vec3 local; flat out vec2 corner;\n"
     "void main() { uv = in_Texcoord; local = in_Position; corner = in_Position.xy;\n"
     "gl_Position = projection * view * model * vec4(in_Position * scale, 1); }",
     FRAGMENT("in vec3 local; flat in vec2 corner; uniform mat4 model; uniform float scale, alpha;"
              "uniform vec4 tint; uniform sampler2D image;",
              "vec4((model * vec4(local, 1)).xy / 64.0, model[2].z * scale / 4.0 + corner.x / 16.0,"
              " alpha) * tint * (0.5 + 0.5 * texture(image, uv))"),
     NULL},
    /* Comments, branches, shadowing, initialisers, prototypes and line ends that could mislead. */
    {"// uniform mat4 model;\r\n#version 330 core\r\n"
     "#extension GL_ARB_shading_language_420pack : enable\r\n/* in vec3 in_Position; void main() { "
     "*/\r\n"
     "#if 0\r\nuniform vec4 tint;\r\n#else\r\n" USUAL_VERTEX "#endif\r\n"
     "struct Parts { float scale; mat4 model; };\r\nconst float ONE = 1.0; vec2 shift = vec2(0, "
     "1e-9);\r\n"
     "vec3 grow(in vec3 in_Position, float scale) { return in_Position * scale * ONE; }\r\n"
     "void main(void);\r\n#define PLACE(p) \\\r\n (projection * view * p)\r\n"
     "void main(void) { Parts p = Parts(scale, model); uv = in_Texcoord + shift;\r\n"
     "gl_Position = PLACE(p.model) * vec4(grow(in_Position, p.scale), 1); return; } // no line end",
     GLSL "uniform float unused, alpha = 1.0; uniform sampler2D image; in vec2 uv; out vec4 c;"
          "void main() { c = texture(image, uv); if (c.a < 0.3) { discard; } c.a *= alpha; }",
     NULL},
    {GLSL USUAL_VERTEX USUAL_MAIN,
     GLSL "#define DECLARE(name) uniform float name;\nDECLARE(alpha) uniform sampler2D image;"
          "in vec2 uv; out vec4 c; void main() { c = texture(image, uv) * alpha; }",
     NULL},
    {GLSL USUAL_VERTEX "float twice = scale * 2.0;\n#define scale (twice / 2.0)\n" USUAL_MAIN,
     USUAL_FRAGMENT, NULL},
    /* Initialisers that hide behind a macro, a function, or braces that only #if pairs up. */
    {GLSL USUAL_VERTEX "#define KEEP(n) float kept##n = scale;\n#define KEEP_ALL KEEP(1)\n"
                       "KEEP_ALL\n#define scale kept1\n" USUAL_MAIN,
     USUAL_FRAGMENT, NULL},
    {GLSL USUAL_VERTEX "float get() { return scale; }\n#define GOT get()\n"
                       "float kept = GOT;\n#define scale kept\n" USUAL_MAIN,
     USUAL_FRAGMENT, NULL},
    {GLSL USUAL_VERTEX "#if 1\nfloat same(float x) {\n#else\nint same(int x) {\n#endif\nreturn x; }"
                       "float kept = same(scale);\n#define scale kept\n" USUAL_MAIN,
     USUAL_FRAGMENT, NULL},
    /* Initialisers that no sprite changes. */
    {GLSL USUAL_VERTEX "#define PI 3.14159\n#define TURN (2.0 * PI)\nconst float HALF = 0.5;\n"
                       "vec2 light = normalize(vec2(1, TURN)), dim = light.xy * HALF * view[0].x;\n"
                       "#define in_Texcoord (in_Texcoord * dim)\n" USUAL_MAIN,
     USUAL_FRAGMENT, NULL},
    {GLSL USUAL_VERTEX "#define in_Texcoord vec2(gl_VertexID & 1, 0.4)\n" USUAL_MAIN,
     USUAL_FRAGMENT, NULL},
    {"#version 150\nin vec3 in_Position; in vec2 in_Texcoord; uniform mat4 projection, view, model;"
     "uniform float scale; out vec2 uv;" USUAL_MAIN,
     USUAL_FRAGMENT, NULL},
    /* A driver's branches, around an extension and around a macro. */
    {GLSL "#ifdef GL_ARB_texture_gather\n#extension GL_ARB_texture_gather : enable\n#endif\n"
          "const float kiln_time = 0.0;\n" USUAL_VERTEX USUAL_MAIN,
     GLSL "#ifdef GL_ES\nprecision mediump float;\n#define READ texture2D\n#else\n"
          "#define READ texture\n#endif\nuniform sampler2D image; uniform float alpha; in vec2 uv;"
          "out vec4 c; void main() { c = READ(image, uv) * alpha; }",
     NULL},
    {GLSL "#ifndef GL_NO_SUCH_THING\n#define INPUT(name) in vec2 name;\n#endif\n"
          "INPUT(in_Texcoord) in vec3 in_Position; uniform mat4 projection, view, model;"
          "uniform float scale; out vec2 uv;" USUAL_MAIN,
     USUAL_FRAGMENT, "\"in_Texcoord\" is declared through a macro"},
    {GLSL USUAL_VERTEX USUAL_MAIN,
     GLSL "#ifndef GL_NO_SUCH_THING\n#define READ texture\n#endif\n"
          "uniform sampler2D image; uniform float alpha;"
          "in vec2 uv; out vec4 c; void main() { c = READ(image, uv) * alpha; }",
     "its converted form does not compile"},
};

enum {
    SIDE = 64,
    SHADER_COUNT = KILN_COUNT(shaders)
};

typedef struct world {
    canvas *s;
    kiln_material *materials[SHADER_COUNT + 1]; /* the last is NULL, for the built-in one */
    kiln_sheet *sheets[2];
    char log[4096];
} world;

static void keep_log(void *user, const char *message) {
    world *self = user;
    size_t used = strlen(self->log);
    snprintf(self->log + used, sizeof self->log - used, "%s\n", message);
}

static void open_world(world *self, bool unmerged) {
    static const kiln_sheet_info infos[] = {
        {.grid = {0, 0, 5, 7, 0, 0, 2, 3}, .pivot_x = 0.5f, .pivot_y = 0.25f},
        {.grid = {1, 2, 3, 3, 1, 2, 2, 3}, .pivot_y = 1}};
    *self = (world){0};
    self->s =
        canvas_open(SIDE, SIDE, &(kiln_gl_options){.log = {keep_log, self}, .unmerged = unmerged});
    kiln_parameter parameters[] = {
        PLACEMENT_PARAMETERS,
        PARAMETER("view", MAT4, .semantic = KILN_SEMANTIC_VIEW),
        PARAMETER("scale", FLOAT, .semantic = KILN_SEMANTIC_SCALE),
        PARAMETER("alpha", FLOAT, .semantic = KILN_SEMANTIC_ALPHA),
        PARAMETER("tint", VEC4, .semantic = KILN_SEMANTIC_TINT, .optional = true),
        PARAMETER("image", SAMPLER2D),
    };
    kiln_contract contract = CONTRACT(parameters);
    contract.state.blend = KILN_BLEND_STRAIGHT_ALPHA;
    for (size_t i = 0; i < SHADER_COUNT; i++) {
        self->materials[i] = canvas_hold(
            self->s, gpu_material(self->s->gpu, shaders[i].vertex, shaders[i].fragment, &contract));
    }
    uint64_t seed = 1;
    for (uint32_t i = 0; i < 2; i++) {
        uint32_t colors[15 * 15];
        for (size_t j = 0; j < KILN_COUNT(colors); j++) {
            colors[j] = random_below(&seed, UINT32_MAX);
        }
        kiln_sheet_options options = {
            &infos[i],
            .texture = canvas_hold(self->s, gpu_texture(self->s->gpu, 15 - 2 * i, 14 + i, colors))};
        self->sheets[i] = canvas_hold(self->s, kiln_sheet_create(&options, &self->s->error));
    }
}

/* GL lets two programs round differently, which now and then moves an edge across a pixel's centre.
 * So the numbers are ones that floats multiply exactly, and sprites turn by a matrix. */
static void add_random_sprite(world *self, uint64_t *seed, const kiln_sheet *sheet,
                              const kiln_paint *paint) {
    float numbers[13];
    for (size_t i = 0; i < KILN_COUNT(numbers); i++) {
        numbers[i] = (float)random_below(seed, 128) / 128;
    }
    uint32_t bits = random_below(seed, UINT32_MAX);
    float matrix[16] = {1, numbers[9] - 0.5f, 0, 0, 0, 1, 0, 0, 0, 0, numbers[10], 0, 3, 0, 0, 1};
    matrix[3] = bits & 1 ? numbers[11] / 256 : 0;
    matrix[4] = 0.5f - numbers[2];
    kiln_placement placement = {numbers[0] * SIDE,
                                numbers[1] * SIDE,
                                -0.5f * numbers[12],
                                .scale = 0.5f + 2 * numbers[3],
                                .fade = numbers[4],
                                .tint = bits & 32 ? &numbers[5] : NULL,
                                .matrix = bits & 64 ? matrix : NULL,
                                .flip_x = bits & 2,
                                .flip_y = bits & 4};
    assert_ok(kiln_pass_add_sprite(self->s->pass, sheet, (bits >> 8) % 6, &placement, paint,
                                   &self->s->error),
              self->s->error);
}

static void draw_random_scene(world *self, uint64_t seed) {
    canvas_begin(self->s, (kiln_pass_options){.order = (kiln_order)(seed % 2)});
    for (int run = 0; run < 24; run++) {
        kiln_paint paint = {.material = self->materials[random_below(&seed, SHADER_COUNT + 1)]};
        paint.state = random_below(&seed, 3) ? NULL : &(kiln_state){.cull = KILN_CULL_BACK};
        const kiln_sheet *sheet = self->sheets[random_below(&seed, 2)];
        for (uint32_t count = 1 + random_below(&seed, 12); count > 0; count--) {
            paint.depth = (float)random_below(&seed, 3);
            add_random_sprite(self, &seed, sheet, &paint);
        }
    }
    gpu_play(self->s->gpu);
}

TEST(random_scenes_look_the_same_merged_and_unmerged) {
    world merged;
    world plain;
    open_world(&merged, false);
    open_world(&plain, true);
    for (uint64_t seed = 0; seed < 20; seed++) {
        host_make_current(merged.s->gpu->host);
        draw_random_scene(&merged, seed);
        host_make_current(plain.s->gpu->host);
        draw_random_scene(&plain, seed);
        uint32_t painted = 0;
        for (uint32_t i = 0; i < SIDE * SIDE; i++) {
            assert_pixel(merged.s->gpu, i % SIDE, i / SIDE,
                         gpu_pixel(plain.s->gpu, i % SIDE, i / SIDE));
            painted += gpu_pixel(plain.s->gpu, i % SIDE, i / SIDE) != BLACK;
        }
        assert_true(painted > SIDE * SIDE / 3);
        kiln_statistics one_by_one = kiln_device_get_statistics(plain.s->gpu->device);
        assert_int_equal(one_by_one.draws, one_by_one.instances);
        assert_true(kiln_device_get_statistics(merged.s->gpu->device).draws < one_by_one.draws);
    }
    canvas_close(plain.s);
    canvas_close(merged.s);
}

TEST(each_shader_merges_or_says_why_not) {
    static const float tilted[16] = {[0] = 1, [3] = 0.01f, [5] = 1, [10] = 1, [15] = 1};
    world self;
    open_world(&self, false);
    for (size_t i = 0; i < 2 * SHADER_COUNT; i++) {
        const shader *tried = &shaders[i / 2];
        kiln_paint paint = {.material = self.materials[i / 2]};
        canvas_begin(self.s, (kiln_pass_options){0});
        for (uint32_t cell = 0; cell < 5; cell++) {
            kiln_placement placement = {
                .fade = (float)cell / 9, .flip_x = cell % 2, .matrix = i % 2 ? tilted : NULL};
            assert_true(
                kiln_pass_add_sprite(self.s->pass, self.sheets[0], cell, &placement, &paint, NULL));
        }
        gpu_play(self.s->gpu);
        uint32_t draws = kiln_device_get_statistics(self.s->gpu->device).draws;
        /* Translating for ES settles the conditionals that stand in the way. */
        const char *reason = host_is_es() ? NULL : tried->reason;
        require(draws == (reason ? 5 : 1), "shader %zu took %u draws:\n%s", i / 2, draws, self.log);
        assert_contains(self.log, reason ? reason : "");
    }
    canvas_close(self.s);
}

TEST(a_model_in_a_block_takes_a_draw_for_each_sprite_and_still_keeps_to_the_cell) {
    static const kiln_sheet_info pair = {.grid = {0, 0, 1, 1, 0, 0, 1, 2}, .pivot_y = 1};
    canvas *s = canvas_open(2, 1, NULL);
    kiln_parameter parameters[] = {
        PARAMETER("projection", MAT4, .semantic = KILN_SEMANTIC_PROJECTION),
        PARAMETER("model", MAT4, .semantic = KILN_SEMANTIC_MODEL, .block = "Object"),
        PARAMETER("image", SAMPLER2D)};
    kiln_sheet_options options = {
        &pair, .texture = canvas_hold(s, gpu_texture(s->gpu, 2, 1, (uint32_t[]){GREEN, RED})),
        .material = canvas_hold(
            s,
            gpu_material(s->gpu,
                         GLSL "in vec3 in_Position; in vec2 in_Texcoord; uniform mat4 projection;"
                              "layout(std140) uniform Object { mat4 model; }; out vec2 uv;"
                              "void main() { uv = in_Texcoord;"
                              "gl_Position = projection * model * vec4(in_Position, 1); }",
                         FRAGMENT("uniform sampler2D image;", "texture(image, 1.0 - uv)"),
                         &CONTRACT(parameters)))};
    const kiln_sprite sprites[] = {{1, {.x = 0}}, {0, {.x = 1}}};
    kiln_sheet *sheet = canvas_hold(s, kiln_sheet_create(&options, &s->error));
    assert_true(kiln_pass_add_sprites(s->pass, sheet, sprites, 2, NULL, NULL));
    gpu_play(s->gpu);
    assert_int_equal(kiln_device_get_statistics(s->gpu->device).draws, 2);
    assert_pixel(s->gpu, 0, 0, RED);
    assert_pixel(s->gpu, 1, 0, GREEN);
    canvas_close(s);
}

TEST(a_hundred_thousand_sprites_take_few_draws_and_keep_their_order) {
    enum {
        COUNT = 100000,
        WIDTH = 250
    };
    canvas *s = canvas_open(WIDTH, 200, NULL);
    const kiln_texture *image = kiln_device_get_white(s->gpu->device);
    for (uint32_t i = 0; i < COUNT; i++) {
        uint32_t row = i % (COUNT / 2) / WIDTH;
        kiln_placement placement = {(float)(i % WIDTH), (float)row,
                                    .tint = i < COUNT / 2 ? red : green};
        assert_true(kiln_pass_add_image(s->pass, image, &placement, NULL, NULL));
    }
    gpu_play(s->gpu);
    for (uint32_t i = 0; i < COUNT / 2; i++) {
        assert_pixel(s->gpu, i % WIDTH, i / WIDTH, GREEN);
    }
    kiln_statistics statistics = kiln_device_get_statistics(s->gpu->device);
    assert_int_equal(statistics.packets, 1);
    assert_int_equal(statistics.instances, COUNT);
    assert_in_range(statistics.draws, 1, 100);
    canvas_close(s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_scenes_look_the_same_merged_and_unmerged),
        cmocka_unit_test(each_shader_merges_or_says_why_not),
        cmocka_unit_test(
            a_model_in_a_block_takes_a_draw_for_each_sprite_and_still_keeps_to_the_cell),
        cmocka_unit_test(a_hundred_thousand_sprites_take_few_draws_and_keep_their_order),
    };
    return gpu_run_tests(tests);
}

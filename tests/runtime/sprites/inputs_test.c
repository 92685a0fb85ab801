/* Vertex stages as people write them, each against the built-in material. */
#include "runtime/materials/roles.h"
#include "tests/runtime/draw/canvas.h"

enum {
    SIDE = 48,
    SPRITES = 6,
};

#define OUTPUTS "out vec2 uv; out vec4 shade;\n"
#define INPUTS(...)                                                                                \
    { (kiln_attribute[]){__VA_ARGS__}, KILN_COUNT(((kiln_attribute[]){__VA_ARGS__})) }
#define INPUT(text, components)                                                                    \
    { .name = (text), .count = (components) }

typedef struct example {
    const char *vertex; /* its matrices are `a` and `b`, and it may use `tint` */
    kiln_layout layout;
    kiln_semantic a, b;
} example;

static const example examples[] = {
    {GLSL "in vec3 vertexPosition, vertexNormal; in vec2 vertexTexCoord; in vec4 vertexColor;\n"
          "uniform mat4 a;" OUTPUTS "void main() { uv = vertexTexCoord;\n"
          "shade = vertexColor * vertexNormal.z; gl_Position = a * vec4(vertexPosition, 1); }",
     INPUTS(INPUT("vertexPosition", 3), INPUT("vertexTexCoord", 2), INPUT("vertexNormal", 3),
            INPUT("vertexColor", 4)),
     KILN_SEMANTIC_MODEL_VIEW_PROJECTION, KILN_SEMANTIC_CUSTOM},
    /* With a tint of its own, its vertices are white. */
    {GLSL "in vec3 aColor; in vec2 a_texcoord, aPos; uniform mat4 a, b; uniform vec4 tint;" OUTPUTS
          "void main() { uv = a_texcoord; shade = vec4(aColor, 1) * tint;\n"
          "gl_Position = a * b * vec4(aPos, 0, 1); }",
     INPUTS(INPUT("aColor", 3), INPUT("a_texcoord", 2), INPUT("aPos", 2)),
     KILN_SEMANTIC_VIEW_PROJECTION, KILN_SEMANTIC_MODEL},
    {GLSL "in vec4 VertexCoord, COLOR, TexCoord; uniform mat4 a, b;" OUTPUTS
          "void main() { uv = TexCoord.xy; shade = COLOR; gl_Position = a * b * VertexCoord; }",
     INPUTS(INPUT("VertexCoord", 4),
            {.name = "COLOR", .count = 4, .component = KILN_COMPONENT_NORMALIZED_BYTE},
            INPUT("TexCoord", 4)),
     KILN_SEMANTIC_PROJECTION, KILN_SEMANTIC_MODEL_VIEW},
    {GLSL "in vec4 vertex; uniform mat4 a; uniform vec4 tint;" OUTPUTS
          "void main() { uv = vertex.zw; shade = tint; gl_Position = a * vec4(vertex.xy, 0, 1); }",
     INPUTS(INPUT("vertex", 4)), KILN_SEMANTIC_MODEL_VIEW_PROJECTION, KILN_SEMANTIC_CUSTOM},
    {GLSL "in vec2 p, q; in vec4 r; uniform mat4 a;" OUTPUTS
          "void main() { uv = q; shade = r; gl_Position = a * vec4(p, 0, 1); }",
     INPUTS(INPUT("p", 2), INPUT("q", 2), INPUT("r", 4)), KILN_SEMANTIC_MODEL_VIEW_PROJECTION,
     KILN_SEMANTIC_CUSTOM},
};

#define SHADED(read)                                                                               \
    FRAGMENT("in vec4 shade; uniform sampler2D image;\n" read, "READ(image, uv) * shade")
static const char convertible[] = SHADED("#define READ texture");
static const char unconvertible[] =
    SHADED("#ifndef GL_NO_SUCH_THING\n#define READ texture\n#endif");

static kiln_material *make(canvas *s, const example *wanted, const char *fragment) {
    kiln_parameter parameters[4] = {PARAMETER("image", SAMPLER2D),
                                    PARAMETER("a", MAT4, .semantic = wanted->a)};
    kiln_contract contract = {wanted->layout, .parameters = parameters, .parameter_count = 2};
    if (wanted->b) {
        parameters[contract.parameter_count++] =
            (kiln_parameter)PARAMETER("b", MAT4, .semantic = wanted->b);
    }
    if (strstr(wanted->vertex, "tint")) {
        parameters[contract.parameter_count++] =
            (kiln_parameter)PARAMETER("tint", VEC4, .semantic = KILN_SEMANTIC_TINT);
    }
    return canvas_hold(s, gpu_material(s->gpu, wanted->vertex, fragment, &contract));
}

/* Under a camera that is moved and zoomed, and between pixels. Returns the number of GL draws. */
static uint32_t draw(canvas *s, const kiln_sheet *sheet, const kiln_material *material,
                     const kiln_sampler *sampler) {
    static const float tint[4] = {1, 0.5f, 0.25f, 1};
    kiln_camera camera = s->gpu->camera;
    kiln_camera_pan(&camera, 100, -50, 2);
    canvas_begin(s, (kiln_pass_options){0});
    kiln_pass_set_camera(s->pass, &camera);
    for (uint32_t i = 0; i < SPRITES; i++) {
        kiln_placement placement = {101.25f + 3 * (float)i,      -47 + 2 * (float)i,
                                    .scale = (float)(1 + i % 2), .fade = i == 2 ? 0.5f : 0,
                                    .tint = i % 3 ? tint : NULL, .flip_y = i == 4};
        kiln_paint paint = {.material = material, .sampler = sampler};
        assert_ok(kiln_pass_add_sprite(s->pass, sheet, i % 4, &placement, &paint, &s->error),
                  s->error);
    }
    gpu_play(s->gpu);
    return kiln_device_get_statistics(s->gpu->device).draws;
}

/* A linear filter shows whether a sprite keeps to its cell. */
static void compare(bool unmerged, const char *fragment, kiln_filter filter, uint32_t draws) {
    static const kiln_sheet_info info = {.grid = {0, 0, 2, 2, 0, 0, 2, 2}, .pivot_y = 1};
    canvas *s = canvas_open(SIDE, SIDE, &(kiln_gl_options){.unmerged = unmerged});
    uint32_t colors[16];
    uint64_t seed = 1;
    for (size_t i = 0; i < KILN_COUNT(colors); i++) {
        colors[i] = random_below(&seed, UINT32_MAX) | 0x404040FF;
    }
    kiln_sheet_options options = {&info,
                                  .texture = canvas_hold(s, gpu_texture(s->gpu, 4, 4, colors))};
    const kiln_sheet *sheet = canvas_hold(s, kiln_sheet_create(&options, &s->error));
    kiln_sampling sampling = {filter, filter, .mipmaps = KILN_MIPMAPS_NONE};
    const kiln_sampler *sampler =
        canvas_hold(s, kiln_sampler_create(s->gpu->device, &sampling, &s->error));
    draw(s, sheet, NULL, sampler);
    uint32_t expected[SIDE * SIDE];
    uint32_t painted = 0;
    for (uint32_t i = 0; i < SIDE * SIDE; i++) {
        expected[i] = gpu_pixel(s->gpu, i % SIDE, i / SIDE);
        painted += expected[i] != BLACK;
    }
    assert_true(painted > 150);
    for (size_t n = 0; n < KILN_COUNT(examples); n++) {
        assert_int_equal(draw(s, sheet, make(s, &examples[n], fragment), sampler), draws);
        for (uint32_t i = 0; i < SIDE * SIDE; i++) {
            uint32_t found = gpu_pixel(s->gpu, i % SIDE, i / SIDE);
            require(color_distance(found, expected[i]) <= 2, "example %zu has %08X at %u, not %08X",
                    n, found, i, expected[i]);
        }
    }
    canvas_close(s);
}

TEST(other_inputs_and_combined_matrices_merge_and_keep_to_their_cells) {
    compare(false, convertible, KILN_FILTER_LINEAR, 1);
}

TEST(they_draw_the_same_one_by_one) {
    compare(true, convertible, KILN_FILTER_LINEAR, SPRITES);
}

TEST(they_draw_the_same_where_the_shader_cannot_be_converted) {
    needs_desktop("conditionals left after translation");
    compare(false, unconvertible, KILN_FILTER_NEAREST, SPRITES);
}

TEST(names_tell_roles) {
    static const struct {
        const char *name;
        kiln_vertex_role role;
    } names[] = {
        {"vertexPosition", KILN_VERTEX_POSITION},
        {"VertexCoord", KILN_VERTEX_POSITION},
        {"FragPos", KILN_VERTEX_POSITION},
        {"TEX0", KILN_VERTEX_TEXCOORD},
        {"vUV", KILN_VERTEX_TEXCOORD},
        {"texture_coords", KILN_VERTEX_TEXCOORD},
        {"v_vColour", KILN_VERTEX_COLOR},
        {"COL0", KILN_VERTEX_COLOR},
        {"aBitangent", KILN_VERTEX_BITANGENT},
        {"vertex", KILN_VERTEX_NONE},
        {"column", KILN_VERTEX_NONE},
        {"exposure", KILN_VERTEX_NONE},
    };
    for (size_t i = 0; i < KILN_COUNT(names); i++) {
        require(kiln_role_of_name(names[i].name) == names[i].role, "%s", names[i].name);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(other_inputs_and_combined_matrices_merge_and_keep_to_their_cells),
        cmocka_unit_test(they_draw_the_same_one_by_one),
        cmocka_unit_test(they_draw_the_same_where_the_shader_cannot_be_converted),
        cmocka_unit_test(names_tell_roles),
    };
    return gpu_run_tests(tests);
}

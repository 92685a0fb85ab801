/* From a manifest to pixels: what a document states must be what GL is given. */
#include "tests/runtime/draw/canvas.h"
#include "tests/support/bake.h"

typedef struct sample {
    const char *version, *vertex, *fragment;
    const char *members;  /* of the material, from its layout to its parameters */
    const char *uniforms; /* its OpenGL bindings */
} sample;

/* Bakes the material fx:it, and the sheet fx:pair that uses it if `sprite`: a red cell and a green
 * one, of a pixel each. */
static const kiln_generation *bake(canvas *s, sample shader, bool sprite) {
    scratch tree = scratch_new();
    scratch_write(tree, "graphics/it.vert", shader.vertex);
    scratch_write(tree, "graphics/it.frag", shader.fragment);
    scratch_write_png(tree, "graphics/pair.png", 2, 1, (uint8_t[]){255, 0, 0, 255, 0, 255, 0, 255});
    scratch_write_json(
        tree, "graphics/fx.json",
        "{'asset_class': 'shader', 'version': '%s', 'namespace': 'fx', 'programs': [{'name': 'p',"
        " 'stages': {'vertex': 'it.vert', 'fragment': 'it.frag'}}], 'materials': [{'name': 'it',"
        " 'program': 'fx:p', %s, 'bindings': {'opengl': {'parameters': {%s}}}}]}",
        shader.version, shader.members, shader.uniforms);
    tree_write_sheets(tree, "pair.json", "fx",
                      "'texture': 'pair.png', 'shader': 'fx:it',"
                      " 'sprites': {'pair': {" GRID(1, 1, 1, 2) "}}");
    tree_write_index(tree, "fx.json", sprite ? "pair.json" : NULL);
    kiln_library_options options = {s->gpu->device, .path = tree_bake(tree, "out.kcat")};
    kiln_library *library = kiln_library_create(&options, &s->error);
    assert_ok(library, s->error);
    const kiln_generation *assets = canvas_hold(s, kiln_library_retain_generation(library));
    kiln_library_destroy(library);
    return assets;
}

#define SPRITE_MEMBERS(parameters)                                                                 \
    "'vertex_layout': 'position3_uv2', 'topology': 'triangle_strip',"                              \
    " 'sampling': {'image': {'magnification': 'nearest', 'anisotropy': 'disabled'}},"              \
    " 'parameters': [{'key': 'p', 'type': 'mat4', 'semantic': 'projection'},"                      \
    " {'key': 'm', 'type': 'mat4', 'semantic': 'model'}, {'key': 'image', 'type': "                \
    "'sampler2d'}, " parameters "]"
#define SPRITE_UNIFORMS "'p': 'projection', 'm': 'model', 'image': 'image', "

/* Draws the red cell at the left and the green one beside it, and gives the GL draws taken. */
static uint32_t draw_pair(canvas *s, const kiln_generation *assets, kiln_placement left,
                          kiln_placement right) {
    const kiln_sprite sprites[] = {{0, left}, {1, right}};
    const kiln_sheet *sheet = kiln_generation_find_sheet(assets, kiln_id_of("fx:pair"), &s->error);
    assert_ok(kiln_pass_add_sprites(s->pass, sheet, sprites, 2, NULL, &s->error), s->error);
    gpu_play(s->gpu);
    return kiln_device_get_statistics(s->gpu->device).draws;
}

static const char *unmerged_reason(const kiln_generation *assets) {
    const kiln_catalogue *catalogue = kiln_generation_get_catalogue(assets);
    return kiln_catalogue_find_material(catalogue, kiln_id_of("fx:it"), NULL)->unmerged_reason;
}

static const sample plain = {
    "2.0",
    GLSL "uniform mat4 projection, model;\nuniform float size = 1.0;\n"
         "in vec3 in_Position;\nin vec2 in_Texcoord;\nout vec2 uv;\nvoid main(void) {\n"
         "\tgl_Position = projection * model * vec4(in_Position * size, 1.0); uv = in_Texcoord;\n}",
    FRAGMENT("uniform sampler2D image; uniform float opacity;",
             "texture(image, uv) * vec4(1, 1, 1, opacity)"),
    SPRITE_MEMBERS("{'key': 's', 'type': 'float', 'semantic': 'scale'},"
                   " {'key': 'a', 'type': 'float', 'semantic': 'alpha'}"),
    SPRITE_UNIFORMS "'s': 'size', 'a': 'opacity'",
};

static void draw_plain(const char *fragment, uint32_t draws) {
    canvas *s = canvas_open(4, 1, NULL);
    sample shader = plain;
    shader.fragment = fragment;
    const kiln_generation *assets = bake(s, shader, true);
    assert_int_equal(unmerged_reason(assets) != NULL, draws > 1);
    assert_int_equal(
        draw_pair(s, assets, (kiln_placement){.scale = 2}, (kiln_placement){.x = 2, .fade = 0.6f}),
        draws);
    assert_pixel(s->gpu, 1, 0, RED);
    assert_pixel(s->gpu, 2, 0, 0x006600FF);
    assert_pixel(s->gpu, 3, 0, BLACK);
    canvas_close(s);
}

TEST(a_plain_material_merges_or_not_as_its_catalogue_says) {
    draw_plain(plain.fragment, 1);
    draw_plain(FRAGMENT("uniform sampler2D image; uniform float opacity; float early = opacity;",
                        "texture(image, uv) * vec4(1, 1, 1, early)"),
               1);
    /* Translating for ES settles every conditional. */
    draw_plain(FRAGMENT("#ifndef GL_NO_SUCH_THING\n#define READ texture\n#endif\n"
                        "uniform sampler2D image; uniform float opacity;",
                        "READ(image, uv) * vec4(1, 1, 1, opacity)"),
               host_is_es() ? 1 : 2);
}

TEST(tint_and_a_block_of_members_reach_merged_sprites) {
    canvas *s = canvas_open(2, 1, NULL);
    const sample graded = {
        "2.0+kiln",
        PLACED_VERTEX,
        FRAGMENT(
            "uniform sampler2D image; uniform vec4 tint;"
            "layout(std140) uniform Grade { float gain; mat3 mixer; vec3 lift; } grade;",
            "vec4(grade.gain * (grade.mixer * texture(image, uv).rgb) + grade.lift, 1) * tint"),
        SPRITE_MEMBERS(
            "{'key': 't', 'type': 'vec4', 'semantic': 'tint'},"
            " {'key': 'gain', 'type': 'float', 'block': 'Grade', 'default': 0.8},"
            " {'key': 'mixer', 'type': 'mat3', 'block': 'Grade',"
            " 'default': [0, 1, 0, 0, 0, 1, 1, 0, 0]},"
            " {'key': 'lift', 'type': 'vec3', 'block': 'Grade', 'default': [0.2, 0, 0]}"),
        SPRITE_UNIFORMS "'t': 'tint', 'gain': 'gain', 'mixer': 'mixer', 'lift': 'lift'",
    };
    kiln_placement tinted = {.x = 1, .tint = (float[]){0, 1, 0.5f, 1}};
    assert_int_equal(draw_pair(s, bake(s, graded, true), (kiln_placement){0}, tinted), 1);
    /* By columns, the matrix turns red to green and green to blue. */
    assert_pixel(s->gpu, 0, 0, 0x33CC00FF);
    assert_pixel(s->gpu, 1, 0, 0x000066FF);
    canvas_close(s);
}

TEST(a_declared_layout_a_whole_block_a_default_image_and_full_state_are_drawn) {
    canvas *s = canvas_open(3, 1, NULL);
    const sample bars = {
        "2.0+kiln",
        GLSL "in uvec2 corner; in uint column; in vec4 paint; out vec4 c;"
             "layout(std140) uniform Gains { vec4 gains[3]; };"
             "void main() { c = paint * gains[column];"
             "gl_Position = vec4(vec2(corner.x + column, corner.y * 3u) / 1.5 - 1.0, 0, 1); }",
        GLSL "in vec4 c; uniform sampler2D image; out vec4 result;"
             "void main() { result = c * texelFetch(image, ivec2(1, 0), 0).g; }",
        "'vertex_layout': [{'input': 'corner', 'components': 2, 'type': 'byte'},"
        " {'input': 'column', 'components': 1, 'type': 'uint', 'per_instance': true},"
        " {'input': 'paint', 'components': 4, 'type': 'normalized_byte', 'per_instance': true}],"
        " 'topology': 'triangle_strip', 'images': {'image': 'pair.png'},"
        " 'state': {'cull': 'back', 'front_face': 'clockwise', 'depth': 'greater_equal',"
        " 'blend': {'color': {'source': 'one', 'destination': 'one',"
        " 'equation': 'reverse_subtract'}, 'alpha': {'source': 'zero', 'destination': 'one'}}},"
        " 'parameters': [{'key': 'gains', 'type': 'block'}, {'key': 'image', 'type': 'sampler2d'}]",
        "'gains': 'Gains', 'image': 'image'",
    };
    const kiln_material *material =
        kiln_generation_find_material(bake(s, bars, false), kiln_id_of("fx:it"), &s->error);
    assert_ok(material, s->error);

    const uint8_t clockwise[4][4] = {{0, 0}, {0, 1}, {1, 0}, {1, 1}};
    const struct {
        uint32_t column;
        uint8_t paint[4];
    } instances[] = {{2, {255, 102, 0, 255}}, {0, {0, 0, 51, 255}}};
    const float gains[3][4] = {{1, 1, 1, 1}, {0}, {0.2f, 0.5f, 1, 1}};
    kiln_mesh mesh = {kiln_material_get_contract(material)->layout, KILN_TOPOLOGY_TRIANGLE_STRIP,
                      .vertices = {clockwise, sizeof clockwise}};
    canvas_add(s, (kiln_packet){
                      .mesh = &mesh,
                      .instances = {instances, sizeof instances},
                      .paint = {material, WITH(ARGUMENT("gains", kiln_block(gains, sizeof gains)))},
                      .clear = {KILN_CLEAR_COLOR | KILN_CLEAR_DEPTH_TO_ZERO, {1, 1, 1, 1}}});
    gpu_play(s->gpu);
    assert_pixel(s->gpu, 0, 0, 0xFFFFCCFF);
    assert_pixel(s->gpu, 1, 0, WHITE);
    assert_pixel(s->gpu, 2, 0, 0xCCCCFFFF);
    canvas_close(s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_plain_material_merges_or_not_as_its_catalogue_says),
        cmocka_unit_test(tint_and_a_block_of_members_reach_merged_sprites),
        cmocka_unit_test(a_declared_layout_a_whole_block_a_default_image_and_full_state_are_drawn),
    };
    return gpu_run_tests(tests);
}

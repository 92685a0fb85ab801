/* From an image document to pixels: a colour-grading table and an array, as a material's images. */
#include "tests/runtime/draw/canvas.h"
#include "tests/support/bake.h"

enum {
    SIDE = 4
};

/* A strip with black at its top left, as graders save them, that turns the channels round. */
static void write_table(scratch tree, int turn) {
    uint8_t pixels[SIDE][SIDE][SIDE][4];
    for (int i = 0; i < SIDE * SIDE * SIDE; i++) {
        const int at[] = {i % SIDE, i / SIDE / SIDE, i / SIDE % SIDE};
        for (int channel = 0; channel < 4; channel++) {
            pixels[at[1]][at[2]][at[0]][channel] =
                (uint8_t)(channel < 3 ? at[(channel + turn) % 3] * 85 : 255);
        }
    }
    scratch_write_png(tree, "graphics/table.png", SIDE * SIDE, SIDE, pixels);
}

static void write_images(scratch tree, const char *members) {
    scratch_write_json(tree, "graphics/images.json",
                       "{'asset_class': 'image', 'version': '2.0+kiln', 'namespace': 'fx', %s}",
                       members);
}

#define GRADE "'volumes': {'grade': {'image': 'table.png'}}"

/* Each instance shows the top of one layer, graded. */
static scratch write_tree(const char *grade) {
    scratch tree = scratch_new();
    write_table(tree, 0);
    scratch_write_png(tree, "graphics/a.png", 1, 2, (uint8_t[]){200, 100, 30, 255, 0, 0, 0, 255});
    scratch_write_solid_png(tree, "graphics/b.png", 1, 2, RED);
    write_images(tree, GRADE ", 'arrays': {'ground': {'layers': ['a.png', 'b.png']}}");
    scratch_write(tree, "graphics/it.vert",
                  GLSL "in vec2 corner; in mat2 place; in int layer; flat out int chosen;\n"
                       "void main() { chosen = layer;\n"
                       "gl_Position = vec4(place[0] + place[1] * corner, 0, 1); }\n");
    scratch_write(tree, "graphics/it.frag",
                  GLSL "uniform sampler2DArray ground; uniform sampler3D grade;\n"
                       "flat in int chosen; out vec4 result; out vec4 spare;\nvoid main() {\n"
                       "vec3 color = texture(ground, vec3(0.5, 1, chosen)).rgb; spare = vec4(0);\n"
                       "result = texture(grade, color * 0.75 + 0.125); }\n");
    scratch_write_json(
        tree, "graphics/fx.json",
        "{'asset_class': 'shader', 'version': '2.0+kiln', 'namespace': 'fx', 'programs': [{'name':"
        " 'p', 'stages': {'vertex': 'it.vert', 'fragment': 'it.frag'}}], 'materials': [{'name':"
        " 'it', 'program': 'fx:p', 'topology': 'triangle_strip', 'vertex_layout': ["
        "{'input': 'corner', 'components': 2},"
        " {'input': 'place', 'components': 2, 'columns': 2, 'per_instance': true},"
        " {'input': 'layer', 'components': 1, 'type': 'int', 'per_instance': true}],"
        " 'parameters': [{'key': 'ground', 'type': 'sampler2d_array'},"
        " {'key': 'grade', 'type': 'sampler3d'}], 'images': {'ground': 'fx:ground', 'grade': '%s'},"
        " 'bindings': {'opengl': {'parameters': {'ground': 'ground', 'grade': 'grade'}}}}]}",
        grade);
    tree_write_index(tree, "fx.json", "images.json");
    return tree;
}

static void assert_graded(canvas *s, kiln_library *library, uint32_t first, uint32_t second) {
    static const float corners[] = {0, 0, 1, 0, 0, 1, 1, 1};
    static const struct {
        float place[4];
        int32_t layer;
    } instances[] = {{{-1, -1, 1, 2}, 0}, {{0, -1, 1, 2}, 1}};
    const kiln_generation *assets = kiln_library_finish(library, &s->error);
    assert_ok(assets, s->error);
    const kiln_material *material =
        kiln_generation_find_material(assets, kiln_id_of("fx:it"), NULL);
    const kiln_mesh mesh = {kiln_material_get_contract(material)->layout,
                            KILN_TOPOLOGY_TRIANGLE_STRIP,
                            {corners, sizeof corners},
                            .instances = {instances, sizeof instances}};
    canvas_begin(s, (kiln_pass_options){0});
    canvas_add(s, (kiln_packet){.mesh = &mesh, .paint.material = material});
    gpu_play(s->gpu);
    assert_pixel_near(s->gpu, 0, 0, first, 2);
    assert_pixel_near(s->gpu, 1, 0, second, 2);
}

TEST(a_table_grades_an_arrays_layers_through_a_reload_and_a_mod) {
    canvas *s = canvas_open(2, 1, NULL);
    scratch tree = write_tree("fx:grade");
    const kiln_library_options options = {s->gpu->device, .path = tree_bake(tree, "out.kcat")};
    kiln_library *library = kiln_library_create(&options, &s->error);
    assert_ok(library, s->error);
    assert_graded(s, library, 0xC8641EFF, RED);

    write_table(tree, 1);
    tree_bake(tree, "out.kcat");
    kiln_library_reload(library);
    assert_graded(s, library, 0x641EC8FF, BLUE);

    scratch mod = scratch_new();
    write_table(mod, 2);
    write_images(mod, GRADE);
    tree_write_index(mod, "images.json");
    const kiln_layer layers[] = {{.path = options.path}, {.path = tree_bake(mod, "mod.kcat")}};
    assert_ok(kiln_library_set_layers(library, layers, 2, &s->error), s->error);
    assert_graded(s, library, 0x1EC864FF, GREEN);

    write_images(mod, "'arrays': {'grade': {'image': 'table.png'}}");
    tree_bake(mod, "mod.kcat");
    kiln_library_reload(library);
    assert_fails(kiln_library_finish(library, &s->error), s->error, KILN_ERROR_WRONG_TYPE);
    assert_contains(s->error.message, "an array");
    kiln_library_destroy(library);
    canvas_close(s);
}

TEST(check_refuses_an_image_of_another_shape) {
    assert_contains(run_manifestc(write_tree("fx:ground"), "check", ".")->err,
                    "is an array, which a sampler3D cannot read");
    assert_contains(run_manifestc(write_tree("fx:none"), "check", ".")->err, "unknown-reference");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_table_grades_an_arrays_layers_through_a_reload_and_a_mod),
        cmocka_unit_test(check_refuses_an_image_of_another_shape),
    };
    return gpu_run_tests(tests);
}

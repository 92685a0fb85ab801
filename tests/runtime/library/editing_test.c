/* A shader is edited under a real `manifestc watch`, while a game that never changes draws with it.
 */
#include "tests/runtime/library/rig.h"
#include "tests/support/bake.h"

#include <signal.h>
#include <stdio.h>

#define MAGENTA 0xFF00FFFFu
#define SHEET 0xFF0000FFu /* of the sample tree */
#define DIMMED 0x330000FFu
#define READ "texture(u_image, v_uv)"
#define DIM(factor) READ " * vec4(vec3(" factor "), 1)"

static scratch tree;
static process *watch;

static void write_fragment(const char *declarations, const char *color) {
    scratch_write(
        tree, "next.tmp",
        scratch_format("#version 330 core\nuniform sampler2D u_image;\n%s\nin vec2 v_uv;\n"
                       "out vec4 color;\nvoid main() { color = %s; }\n",
                       declarations, color));
    assert_int_equal(rename(scratch_path(tree, "next.tmp"), scratch_path(tree, "graphics/fx.frag")),
                     0);
}

/* A NULL `material` keeps the sample's, which is "2.0". */
static void start(const char *material, const char *declarations, const char *color) {
    tree = tree_sample();
    scratch_write_solid_png(tree, "graphics/noise.png", 1, 1, MAGENTA);
    write_fragment(declarations, color);
    if (material) {
        scratch_write_json(tree, "graphics/fx.json",
                           "{'asset_class': 'shader', 'version': '2.0+kiln', 'namespace': 'fx',"
                           " 'materials': [{'name': 'material', 'fragment': 'fx.frag'%s}]}",
                           material);
    }
    watch = process_start((command){.arguments = WORDS(built_program("manifestc"), "watch",
                                                       tree.path, "-o", rig.path, host_target())});
    process_expect_line(watch, "wrote");
    rig_create(rig_options((kiln_library_options){.watch = true}));
    rig_update_until(rig.published > 0);
}

/* Returns whether the library published the edit. */
static bool edit(const char *declarations, const char *color) {
    int published = rig.published;
    int refused = rig.refused;
    write_fragment(declarations, color);
    require(strstr(process_expect_line(watch, "manifestc: "), "wrote"), "%s", watch->err);
    rig_update_until(rig.published > published || rig.refused > refused);
    return rig.published > published;
}

static bool try_sprite(const char *key, kiln_error *error) {
    const kiln_argument argument = {kiln_id_of(key), kiln_float(0.2f)};
    const kiln_paint paint = {.arguments = &argument, .argument_count = key != NULL};
    const kiln_sheet *sheet =
        kiln_generation_find_sheet(rig.assets, kiln_id_of("world:hero"), error);
    return kiln_pass_add_sprite(gpu_begin(rig.gpu, 0, 0, 1, 1), sheet, 0, NULL, &paint, error);
}

/* The game gives 0.2 for `key`, unless that is NULL. */
static void assert_draws(const char *key, uint32_t color) {
    kiln_error error;
    assert_ok(try_sprite(key, &error), error);
    gpu_play(rig.gpu);
    kiln_frame_recycle(rig.gpu->frame);
    assert_pixel(rig.gpu, 1, rig.gpu->height - 2, color);
}

TEST(a_plain_material_puts_up_with_edits_under_watch_alone) {
    start(NULL, "", READ);
    assert_draws(NULL, SHEET);
    assert_true(edit("", "vec4(1, 0, 1, 1)"));
    assert_draws(NULL, MAGENTA);
    assert_contains(watch->err, "[live-only]");
    assert_true(edit("uniform float gain = 0.2;", DIM("gain")));
    assert_draws(NULL, DIMMED);
    process_stop(watch, SIGINT);
    const process *build = run_manifestc(tree, "build", ".", "-o", rig.path, host_target());
    assert_status(build, 1);
    assert_contains(build->err, "[unbound-uniform]");
}

TEST(an_argument_outlives_its_uniform) {
    start(", 'defaults': {'gain': 1}", "uniform float gain;", DIM("gain"));
    assert_draws("gain", DIMMED);
    assert_true(edit("uniform float gain;", "vec4(1, 0, 1, 1)"));
    assert_draws("gain", MAGENTA);
    assert_true(edit("", READ));
    assert_draws("gain", SHEET);
    assert_true(edit("", READ ".rgra"));
    assert_draws("gain", MAGENTA);
    kiln_error error;
    assert_fails(try_sprite("gian", &error), error, KILN_ERROR_UNKNOWN_KEY);
    assert_true(edit("uniform float gain;", DIM("gain")));
    assert_draws("gain", DIMMED);
    process_stop(watch, SIGINT);
}

TEST(the_sprites_image_goes_to_a_sampler_that_is_read_and_has_no_other) {
    start("", "uniform sampler2D art;", "texture(art, v_uv)");
    assert_draws(NULL, SHEET);
    process_stop(watch, SIGINT);
}

static void assert_refused(const char *declarations, const char *color, const char *remedy) {
    assert_false(edit(declarations, color));
    assert_contains(kiln_library_get_diagnostics(rig.library), "fx:material");
    assert_contains(kiln_library_get_diagnostics(rig.library), remedy);
}

TEST(an_edit_that_the_game_could_not_draw_is_refused_aloud) {
    start("", "uniform float gain, later;", DIM("gain"));
    assert_draws("gain", DIMMED);
    assert_refused("uniform float gain, later;", DIM("later"), "give \"later\" an initialiser");
    assert_refused("uniform sampler2D mask;", READ " * texture(mask, v_uv)", "\"images\"");
    assert_refused("uniform vec3 gain;", DIM("gain"), "give \"gain\" an initialiser");
    assert_draws("gain", DIMMED);
    assert_true(edit("uniform vec3 gain = vec3(1);", DIM("gain")));
    assert_draws("gain", SHEET);
    process_stop(watch, SIGINT);
}

TEST(a_sprite_leaves_a_sampler_the_image_that_its_material_gives_it) {
    start(", 'images': {'noise': 'noise.png'}", "uniform sampler2D noise;", "texture(noise, v_uv)");
    assert_draws(NULL, MAGENTA);
    scratch_write(tree, "graphics/fx.frag",
                  "#version 330 core\nuniform sampler2D noise; in vec2 uv; out vec4 color;\n"
                  "void main() { color = texture(noise, uv).bbba; }\n");
    rig_update_until(rig.published > 1);
    assert_draws(NULL, WHITE);
    process_stop(watch, SIGINT);
}

TEST(a_style_may_bring_a_new_parameter_to_its_mesh_material) {
    game *assets = game_sample();
    rig_start(assets, (kiln_library_options){0});
    assert_int_equal(rig_color_of("world:hero"), RED);
    kiln_program_info *program = game_program(assets, "fx:program", PLAIN);
    program->fragment.glsl =
        "#version 330 core\nuniform sampler2D image; uniform float gain;\n"
        "in vec2 uv; out vec4 color;\n\nvoid main() { color = texture(image, uv) * gain; }\n";
    kiln_variable uniforms[4] = {{"gain", "float", .active = true, .location = -1}};
    memcpy(&uniforms[1], program->reflection.uniforms, 3 * sizeof *uniforms);
    program->reflection.uniforms = uniforms;
    program->reflection.uniform_count = 4;
    kiln_contract *contract = &game_material(assets, "fx:material", "fx:program")->contract;
    kiln_parameter parameters[4] = {[3] = {ID("gain"), KILN_TYPE_FLOAT, .uniform = "gain"}};
    memcpy(parameters, contract->parameters, 3 * sizeof *parameters);
    contract->parameters = parameters;
    contract->parameter_count = 4;
    rig_reload_refused(assets, KILN_ERROR_INTERFACE);
    assert_contains(rig.refusal.message, "gives it no value");

    const kiln_style_parameter gain = {ID("gain"), NULL, kiln_float(1), 0, 1};
    kiln_style_info *style = game_style(assets, "fx:style", "fx:material");
    *style = (kiln_style_info){style->id, .parameters = &gain, .parameter_count = 1,
                               .mesh_material = ID("fx:material")};
    rig_reload(assets);
}

TEST(an_edit_that_the_games_meshes_would_not_fit_is_refused_aloud) {
    static const float corners[3][5];
    const kiln_mesh mesh = {.vertices = {corners, sizeof corners}};
    start("", "", "v_uv.xyxy");
    kiln_error error;
    const kiln_packet packet = {
        .mesh = &mesh,
        .paint.material = kiln_generation_find_material(rig.assets, ID("fx:material"), &error)};
    assert_ok(kiln_pass_add(gpu_begin(rig.gpu, 0, 0, 1, 1), &packet, 1, &error), error);
    kiln_frame_recycle(rig.gpu->frame);
    assert_true(edit("", "v_uv.yxyx"));
    assert_refused("in vec4 v_color;", "v_color", "meshes do not fit");
    process_stop(watch, SIGINT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_plain_material_puts_up_with_edits_under_watch_alone),
        RIG_TEST(an_argument_outlives_its_uniform),
        RIG_TEST(the_sprites_image_goes_to_a_sampler_that_is_read_and_has_no_other),
        RIG_TEST(an_edit_that_the_game_could_not_draw_is_refused_aloud),
        RIG_TEST(a_sprite_leaves_a_sampler_the_image_that_its_material_gives_it),
        RIG_TEST(a_style_may_bring_a_new_parameter_to_its_mesh_material),
        RIG_TEST(an_edit_that_the_games_meshes_would_not_fit_is_refused_aloud),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

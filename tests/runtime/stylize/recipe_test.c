/* Instances and recipes, on styles that manifestc bakes. */
#include "tests/runtime/stylize/studio.h"

#include <math.h>
#include <signal.h>

#define ID kiln_id_of
#define POST(file) "'post': [{'fragment': '" file "', 'inputs': {'scene': 'color'}}]"
#define AMOUNT "'amount': {'type': 'float', 'default': 0.25, 'minimum': 0, 'maximum': 0.7}"

static void write_shader(scratch tree, const char *name, const char *type, const char *rgb) {
    scratch_write(tree, scratch_format("graphics/%s", name),
                  scratch_format("#version 330 core\nuniform sampler2D scene; uniform %s amount;\n"
                                 "in vec2 uv; out vec4 color;\n"
                                 "void main() { color = texture(scene, uv); color.rgb = %s; }\n",
                                 type, rgb));
}

/* `parameter` is that of t:add. */
static void write_styles(scratch tree, const char *parameter) {
    scratch_write_json(
        tree, "graphics/styles.json",
        "{'asset_class': 'style', 'version': '2.0+kiln', 'namespace': 't', "
        "'styles': {'add': {'parameters': {%s}, " POST(
            "add.frag") "}, "
                        "'early': {'priority': -1, " POST(
                            "double.frag") "}, "
                                           "'double': {" POST(
                                               "double.frag") "}, "
                                                              "'late': {'stage': "
                                                              "'after_tonemap', " POST(
                                                                  "double.frag") "}}}",
        parameter);
}

static scratch tree;

static studio *open_tree(void) {
    tree = scratch_new();
    tree_write_index(tree, "styles.json");
    write_styles(tree, AMOUNT);
    write_shader(tree, "add.frag", "float", "color.rgb + amount");
    write_shader(tree, "double.frag", "float", "color.rgb * 2.0");
    studio *set = studio_open(4, 4, tree_bake(tree, "game.kcat"));
    set->opaque[0] = (box){0, 0, 4, 4, .color = {0.125f, 0.125f, 0.125f, 1}};
    return set;
}

static void expect_level(studio *set, double level) {
    studio_show(set);
    studio_expect_grey(set, 1, 1, level);
}

static void reload(studio *set) {
    kiln_error error;
    tree_bake(tree, "game.kcat");
    kiln_library_reload(set->library);
    assert_ok(set->assets = kiln_library_finish(set->library, &error), error);
}

TEST(a_recipe_runs_by_priority_and_then_as_given) {
    studio *set = open_tree();
    expect_level(set, 0.125);
    studio_add(set, "t:add");
    studio_add(set, "t:double");
    expect_level(set, (0.125 + 0.25) * 2);
    set->instance_count = 1;
    studio_add(set, "t:early");
    expect_level(set, 0.125 * 2 + 0.25);
    studio_close(set);
}

TEST(a_parameter_may_be_an_array_and_a_uniform_with_an_initialiser_needs_none) {
    studio *set = open_tree();
    write_styles(tree, "'amount': {'type': 'ivec2[2]', 'default': [[0, 0], [0, 1]], 'maximum': 4}");
    write_shader(tree, "add.frag", "float steps[2] = float[2](0.5, 0.125); uniform ivec2[2]",
                 "color.rgb + steps[1] * float(amount[1].y)");
    reload(set);
    kiln_style_instance *add = studio_add(set, "t:add");
    expect_level(set, 0.25);
    int32_t amounts[] = {0, 0, 0, 3};
    studio_set(set, add, "amount", kiln_array(KILN_TYPE_IVEC2, 2, amounts));
    amounts[3] = 5;
    kiln_error error;
    assert_fails(kiln_style_instance_set(add, set->assets, ID("amount"),
                                         kiln_array(KILN_TYPE_IVEC2, 2, amounts), &error),
                 error, KILN_ERROR_ARGUMENT);
    expect_level(set, 0.5);
    kiln_style_instance_reset(add, ID("amount"));
    expect_level(set, 0.25);
    studio_close(set);
}

TEST(ten_instances_have_their_own_values_and_share_two_targets) {
    studio *set = open_tree();
    for (int i = 0; i < 10; i++) {
        studio_set(set, studio_add(set, "t:add"), "amount", kiln_float((float)i / 64));
    }
    set->scene.normals = studio_draw_normals;
    expect_level(set, 0.125 + 45 / 64.0);
    kiln_scheduler_statistics held = kiln_scheduler_get_statistics(set->scheduler);
    assert_int_equal(held.transient_targets, 2);
    assert_int_equal(held.depth_targets + held.normal_targets + set->normal_draws, 0);
    assert_int_equal(kiln_device_get_statistics(set->gpu->device).textures, 1 + 2);
    studio_close(set);
}

TEST(overrides_are_validated_and_can_be_dropped) {
    studio *set = open_tree();
    kiln_style_instance *add = studio_add(set, "t:add");
    studio_set(set, add, "amount", kiln_float(0.7f));
    const struct {
        const char *key;
        kiln_value value;
        kiln_code code;
        const char *part;
    } refusals[] = {
        {"amuont", kiln_float(0), KILN_ERROR_UNKNOWN_KEY, "style \"t:add\": parameter \"amuont\""},
        {"scene", kiln_float(0), KILN_ERROR_UNKNOWN_KEY, "no such parameter"},
        {"kiln_time", kiln_float(0), KILN_ERROR_UNKNOWN_KEY, "no such parameter"},
        {"amount", kiln_int(0), KILN_ERROR_WRONG_TYPE, "float"},
        {"amount", kiln_float(0.75f), KILN_ERROR_ARGUMENT,
         "0.75 is outside its range, from 0 to 0.7"},
        {"amount", kiln_float(-1), KILN_ERROR_ARGUMENT, "range"},
        {"amount", kiln_float(NAN), KILN_ERROR_ARGUMENT, "range"},
    };
    kiln_error error;
    for (size_t i = 0; i < sizeof refusals / sizeof *refusals; i++) {
        assert_fails(kiln_style_instance_set(add, set->assets, ID(refusals[i].key),
                                             refusals[i].value, &error),
                     error, refusals[i].code);
        assert_contains(error.message, refusals[i].part);
    }
    expect_level(set, 0.125 + 0.7);
    kiln_style_instance_reset(add, ID("amount"));
    expect_level(set, 0.125 + 0.25);
    studio_close(set);
}

static float ink_alpha(const studio *set, const kiln_style_instance *outline) {
    kiln_value value;
    assert_true(kiln_style_instance_get(outline, set->assets, ID("ink"), &value, NULL));
    return value.as.floats[3];
}

TEST(ranges_hold_for_integers_and_for_each_component) {
    studio *set = studio_open(4, 4, STOCK_STYLES);
    kiln_style_instance *outline = studio_add(set, "stock:outline");
    kiln_error error;
    assert_fails(kiln_style_instance_set(outline, set->assets, ID("width"), kiln_int(17), &error),
                 error, KILN_ERROR_ARGUMENT);
    assert_fails(
        kiln_style_instance_set(outline, set->assets, ID("ink"), kiln_vec4(0, 0, 0, -1), &error),
        error, KILN_ERROR_ARGUMENT);
    studio_set(set, outline, "width", kiln_int(16));
    studio_set(set, outline, "ink", kiln_vec4(0, 0, 0, 0.5f));
    kiln_style_instance_reset(outline, ID("width"));
    assert_true(ink_alpha(set, outline) == 0.5f);
    kiln_style_instance_reset(outline, (kiln_id){0});
    assert_true(ink_alpha(set, outline) == 1);
    studio_close(set);
}

TEST(an_override_outlasts_the_reloads_that_it_fits) {
    studio *set = open_tree();
    studio_set(set, studio_add(set, "t:add"), "amount", kiln_float(0.5f));
    studio_add(set, "t:add");
    write_styles(tree, "'new': {'type': 'int', 'default': 1}, "
                       "'amount': {'type': 'float', 'default': 0.125}");
    reload(set);
    expect_level(set, 0.125 + 0.5 + 0.125);
    write_styles(tree, "'amount': {'type': 'float', 'default': 0.0625, 'maximum': 0.4}");
    reload(set);
    expect_level(set, 0.125 + 2 * 0.0625);
    write_styles(tree, "'amount': {'type': 'vec3', 'default': [0.25, 0.25, 0.25]}");
    write_shader(tree, "add.frag", "vec3", "color.rgb + amount");
    reload(set);
    expect_level(set, 0.125 + 2 * 0.25);
    write_styles(tree, AMOUNT);
    write_shader(tree, "add.frag", "float", "color.rgb + amount");
    reload(set);
    expect_level(set, 0.125 + 0.5 + 0.25);
    studio_close(set);
}

TEST(mixed_stages_and_missing_techniques_are_refused) {
    studio *set = studio_open(4, 4, STOCK_STYLES);
    kiln_error error;
    kiln_restyle look;
    kiln_style_instance *bloom = studio_add(set, "stock:bloom");
    assert_fails(kiln_style_instance_get_mesh(bloom, set->assets, &look, &error), error,
                 KILN_ERROR_NOT_FOUND);
    assert_string_equal(error.message, "style \"stock:bloom\": it has no mesh technique");
    const struct {
        const char *style;
        kiln_code code;
        const char *part;
    } refusals[] = {
        {"stock:pixelate", KILN_ERROR_CONSTRAINT,
         "it runs after_tonemap and \"stock:bloom\" runs before_tonemap"},
        {"stock:toon", KILN_ERROR_NOT_FOUND, "no post technique"},
        {"stock:absent", KILN_ERROR_NOT_FOUND, "stock:absent"},
    };
    for (size_t i = 0; i < sizeof refusals / sizeof *refusals; i++) {
        set->instance_count = 1;
        studio_add(set, refusals[i].style);
        assert_fails(studio_record(set, &error), error, refusals[i].code);
        assert_contains(error.message, refusals[i].part);
    }
    set->instance_count = 0;
    studio_add(set, "stock:outline");
    assert_fails(studio_record(set, &error), error, KILN_ERROR_MISSING_VALUE);
    assert_contains(error.message, "effect \"stock:outline\"");
    studio_close(set);
}

TEST(history_outlasts_a_reload_that_changes_its_shader) {
    studio *set = open_tree();
    scratch_write_json(tree, "graphics/styles.json",
                       "{'asset_class': 'style', 'version': '2.0+kiln', 'namespace': 't', "
                       "'styles': {'sum': {'parameters': {" AMOUNT "}, 'post': "
                       "[{'fragment': 'add.frag', 'inputs': {'scene': 'history:main'}}]}}}");
    reload(set);
    studio_add(set, "t:sum");
    expect_level(set, 0.25);
    expect_level(set, 0.5);
    write_shader(tree, "add.frag", "float", "color.rgb + amount / 2.0");
    reload(set);
    expect_level(set, 0.625);
    studio_close(set);
}

TEST(a_style_with_both_techniques_gives_each_its_own_parameters) {
    studio *set = open_tree();
    assert_status(run_program("cp", "-r", "styles/graphics", tree.path), 0);
    scratch_write_json(tree, "graphics/styles.json",
                       "{'asset_class': 'style', 'version': '2.0+kiln', 'namespace': 't', "
                       "'styles': {'both': {'mesh': 'stock:toon', " POST(
                           "add.frag") ", "
                                       "'parameters': {" AMOUNT
                                       ", 'bands': {'type': 'int', 'default': 5}}}}}");
    reload(set);
    kiln_restyle look;
    assert_true(kiln_style_instance_get_mesh(studio_add(set, "t:both"), set->assets, &look, NULL));
    assert_string_equal(kiln_material_get_name(look.material), "stock:toon");
    assert_int_equal(look.argument_count, 1);
    assert_int_equal(look.arguments[0].value.as.integer, 5);
    expect_level(set, 0.125 + 0.25);
    studio_close(set);
}

static studio *open_busy_scene(void) {
    studio *set = studio_open(16, 16, STOCK_STYLES);
    set->scene.depth = true;
    set->opaque[0] = (box){2, 2, 4, 4, .color = {4, 4, 4, 1}};
    studio_add(set, "stock:bloom");
    studio_add(set, "stock:trails");
    return set;
}

TEST(a_warm_frame_creates_no_gl_object_and_allocates_nothing) {
    studio *set = open_busy_scene();
    studio_set(set, set->instances[0], "strength", kiln_float(1));
    studio_show(set);
    size_t made = set->counts.made;
    int objects = gl_spy.made;
    for (int frame = 1; frame <= 4; frame++) {
        set->scene.time_ms = frame * 1000;
        studio_set(set, set->instances[0], "strength", kiln_float((float)frame));
        studio_show(set);
    }
    assert_int_equal(set->counts.made, made);
    assert_int_equal(gl_spy.made, objects);
    studio_close(set);
}

/* Everything that a first frame makes is made anew. */
static bool start_afresh(studio *set, kiln_error *error) {
    kiln_scheduler_destroy(set->scheduler);
    kiln_recipe_destroy(set->recipe);
    set->scheduler = kiln_scheduler_create(set->gpu->device, error);
    set->recipe = kiln_recipe_create(&set->allocator, error);
    return set->scheduler && set->recipe && studio_record(set, error);
}

TEST(each_allocation_may_fail_without_a_leak) {
    studio *set = open_busy_scene();
    studio_show(set);
    uint32_t expected = gpu_pixel(set->gpu, 7, 10);
    kiln_error error;
    size_t failing = 0;
    do {
        set->counts.fail_at = set->counts.made + ++failing;
        error.code = KILN_OK;
    } while (!start_afresh(set, &error) && error.code == KILN_ERROR_MEMORY);
    require(set->counts.made < set->counts.fail_at, "allocation %zu: %s", failing, error.message);
    set->counts.fail_at = 0;
    gpu_play(set->gpu);
    assert_int_equal(gpu_pixel(set->gpu, 7, 10), expected);
    studio_close(set);
}

static void await_generation(studio *set) {
    uint64_t number = kiln_generation_get_number(set->assets);
    for (int waited = 0; kiln_generation_get_number(set->assets) == number; waited += 5) {
        require(waited < 60000, "no new generation came");
        sleep_ms(5);
        set->assets = kiln_library_update(set->library);
    }
}

TEST(saving_a_shader_changes_a_running_picture) {
    studio *set = open_tree();
    kiln_library_destroy(set->library);
    process *watch =
        process_start((command){.arguments = WORDS(built_program("manifestc"), "watch", ".", "-o",
                                                   "game.kcat", host_target()),
                                .folder = tree.path});
    process_expect_line(watch, "manifestc: ");
    const kiln_library_options options = {set->gpu->device, scratch_path(tree, "game.kcat"),
                                          .watch = true};
    set->library = kiln_library_create(&options, NULL);
    set->assets = kiln_library_update(set->library);
    studio_set(set, studio_add(set, "t:add"), "amount", kiln_float(0.5f));
    expect_level(set, 0.125 + 0.5);

    write_shader(tree, "add.frag", "float", "color.rgb + amuont");
    process_expect_line(watch, "add.frag:4");
    set->assets = kiln_library_update(set->library);
    expect_level(set, 0.125 + 0.5);

    write_shader(tree, "add.frag", "float", "amount - color.rgb");
    await_generation(set);
    expect_level(set, 0.5 - 0.125);
    assert_int_equal(process_stop(watch, SIGINT), 0);
    studio_close(set);
}

static void *lend_room(void *room, size_t size) {
    return size <= 256 ? room : NULL;
}

static void leave_room(__attribute__((unused)) void *room, __attribute__((unused)) void *block) {
}

TEST(a_new_instance_at_an_old_ones_address_has_no_history) {
    studio *set = studio_open(4, 4, STOCK_STYLES);
    _Alignas(max_align_t) char room[256];
    const kiln_allocator same_address = {lend_room, leave_room, room};
    set->opaque[0] = (box){0, 0, 4, 4, .color = {9, 9, 9, 1}};
    for (int round = 0; round < 2; round++) {
        set->instances[0] = kiln_style_instance_create(ID("stock:trails"), &same_address, NULL);
        set->instance_count = 1;
        expect_level(set, round == 0 ? 1 : 0);
        kiln_style_instance_destroy(set->instances[0]);
        set->instance_count = 0;
        set->opaque[0] = (box){0};
    }
    studio_close(set);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_recipe_runs_by_priority_and_then_as_given),
        cmocka_unit_test(a_parameter_may_be_an_array_and_a_uniform_with_an_initialiser_needs_none),
        cmocka_unit_test(ten_instances_have_their_own_values_and_share_two_targets),
        cmocka_unit_test(overrides_are_validated_and_can_be_dropped),
        cmocka_unit_test(ranges_hold_for_integers_and_for_each_component),
        cmocka_unit_test(an_override_outlasts_the_reloads_that_it_fits),
        cmocka_unit_test(mixed_stages_and_missing_techniques_are_refused),
        cmocka_unit_test(history_outlasts_a_reload_that_changes_its_shader),
        cmocka_unit_test(a_style_with_both_techniques_gives_each_its_own_parameters),
        cmocka_unit_test(a_warm_frame_creates_no_gl_object_and_allocates_nothing),
        cmocka_unit_test(each_allocation_may_fail_without_a_leak),
        cmocka_unit_test(saving_a_shader_changes_a_running_picture),
        cmocka_unit_test(a_new_instance_at_an_old_ones_address_has_no_history),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

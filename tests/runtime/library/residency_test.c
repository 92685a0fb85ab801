/* Acquiring and releasing, and the GPU memory that follows. */
#include "tests/runtime/library/rig.h"

static const kiln_library_options on_demand = {.on_demand = true};

enum {
    IMAGE_BYTES = 4 * (64 + 16 + 4 + 1)
};

static void acquire(const char *name) {
    kiln_error error;
    assert_ok(kiln_library_acquire(rig.library, ID(name), &error), error);
}

static void release(const char *name) {
    kiln_error error;
    assert_ok(kiln_library_release(rig.library, ID(name), &error), error);
}

static uint64_t gpu_bytes(void) {
    return kiln_device_get_statistics(rig.device).texture_bytes;
}

static game *game_with_broken_world(void) {
    game *broken = game_sample();
    game_program(broken, "fx:program", "broken");
    return broken;
}

TEST(what_is_not_acquired_is_described_but_cannot_be_drawn) {
    int creations = gl_spy.creations;
    rig_start(game_sample(), on_demand);
    assert_int_equal(gl_spy.creations, creations);
    kiln_error error;
    assert_fails(kiln_generation_find_sheet(rig.assets, ID("world:hero"), &error), error,
                 KILN_ERROR_NOT_RESIDENT);
    assert_string_equal(error.asset, "world:hero");
    assert_false(kiln_generation_is_resident(rig.assets, KILN_KIND_SHEET, ID("world:hero")));
    assert_non_null(kiln_catalogue_find_sheet(rig_catalogue(), ID("world:hero"), NULL));
}

TEST(gpu_memory_follows_one_namespace_in_and_another_out) {
    uint64_t empty = gpu_bytes();
    int programs = gl_spy.programs;
    rig_start(game_sample(), on_demand);
    acquire("world");
    rig_finish();
    assert_string_equal(
        rig_changes(),
        ">program fx:program, >material fx:material, >image hero.png, >sheet world:hero");
    assert_int_equal(rig_color_of("world:hero"), RED);
    assert_int_equal(gpu_bytes(), empty + IMAGE_BYTES);
    assert_true(gl_spy.programs > programs);

    acquire("forest");
    release("world");
    rig_finish();
    assert_string_equal(rig_changes(),
                        "<program fx:program, <material fx:material, <image hero.png, "
                        ">image tree.png, >sheet forest:tree, <sheet world:hero");
    assert_int_equal(gl_spy.programs, programs);
    assert_int_equal(gpu_bytes(), empty + IMAGE_BYTES);
    assert_int_equal(rig_color_of("forest:tree"), GREEN);
    release("forest");
    rig_finish();
    assert_int_equal(gpu_bytes(), empty);
}

TEST(an_id_a_path_or_a_style_brings_in_only_what_it_needs) {
    game *first = game_sample();
    game_sheet(first, "forest:owl", "hero.png", NULL);
    game_sheet(first, "forests:all", "tree.png", NULL);
    game_style(first, "post:glow", "fx:material");
    rig_start(first, on_demand);
    acquire("forest:owl");
    rig_finish();
    assert_string_equal(rig_changes(), ">image hero.png, >sheet forest:owl");
    acquire("tree.png");
    acquire("post:glow");
    rig_finish();
    assert_string_equal(
        rig_changes(),
        ">program fx:program, >material fx:material, >image tree.png, >style post:glow");
    acquire("forest");
    rig_finish();
    assert_string_equal(rig_changes(), ">sheet forest:tree");
}

TEST(acquisitions_are_counted_and_what_two_levels_use_stays) {
    game *first = game_sample();
    game_sheet(first, "town:tree", "tree.png", NULL);
    rig_start(first, on_demand);
    acquire("forest");
    acquire("forest");
    rig_finish();
    release("forest");
    rig_finish();
    assert_int_equal(kiln_generation_get_number(rig.assets), 2);

    int uploads = gl_spy.uploads;
    release("forest");
    acquire("town");
    rig_finish();
    assert_string_equal(rig_changes(), "<sheet forest:tree, >sheet town:tree");
    assert_int_equal(gl_spy.uploads, uploads);
    kiln_error error;
    assert_fails(kiln_library_release(rig.library, ID("forest"), &error), error,
                 KILN_ERROR_ARGUMENT);
    assert_contains(error.message, "\"forest\" is not acquired");
}

TEST(a_reload_rebuilds_only_what_is_resident_and_what_joins_its_namespace) {
    game *next = game_sample();
    rig_start(next, on_demand);
    acquire("forest");
    rig_finish();
    gl_counts before = gl_spy;
    game_program(next, "fx:program", SWAPPED);
    game_image(next, "hero.png", 8, YELLOW);
    game_image(next, "owl.png", 8, WHITE);
    game_sheet(next, "forest:owl", "owl.png", NULL);
    rig_reload(next);
    assert_int_equal(gl_spy.links, before.links);
    assert_int_equal(gl_spy.uploads, before.uploads + 1);
    assert_int_equal(rig_color_of("forest:owl"), WHITE);
}

TEST(a_frame_keeps_what_has_been_released) {
    uint64_t empty = gpu_bytes();
    rig_start(game_sample(), on_demand);
    acquire("world");
    rig_finish();
    kiln_frame *frame =
        rig_record(kiln_generation_find_sheet(rig.assets, ID("world:hero"), NULL), NULL);
    release("world");
    rig_finish();
    assert_int_equal(rig_play(frame), RED);
    kiln_device_collect(rig.device);
    assert_int_equal(gpu_bytes(), empty);
}

TEST(a_bad_file_does_not_hold_up_an_acquisition) {
    rig_start(game_sample(), on_demand);
    rig_save_file("game.kcat", (catalogue_file){(uint8_t *)"nonsense", 8});
    kiln_library_reload(rig.library);
    acquire("world");
    kiln_error error;
    assert_fails(kiln_library_finish(rig.library, &error), error, KILN_ERROR_DAMAGED);
    rig.assets = kiln_library_update(rig.library);
    assert_int_equal(rig_color_of("world:hero"), RED);
    assert_int_equal(kiln_library_get_error(rig.library)->code, KILN_ERROR_DAMAGED);
}

TEST(an_acquisition_from_an_overwritten_file_waits_for_the_next_good_one) {
    rig_start(game_sample(), on_demand);
    game *next = game_sample();
    game_image(next, "hero.png", 8, YELLOW);
    catalogue_file file = game_bake(next);
    scratch_write_bytes(rig.folder, "game.kcat", file.bytes, file.size);
    acquire("world");
    rig_finish_refused(KILN_ERROR_DAMAGED);
    kiln_library_reload(rig.library);
    rig_finish();
    assert_int_equal(rig_color_of("world:hero"), YELLOW);
    assert_null(kiln_library_get_error(rig.library));
}

TEST(finishing_succeeds_if_a_later_request_puts_a_refusal_right) {
    rig_start(game_with_broken_world(), on_demand);
    acquire("world");
    kiln_library_prepare(rig.library);
    release("world");
    acquire("forest");
    rig_finish();
    assert_int_equal(rig.refused, 1);
    assert_int_equal(rig_color_of("forest:tree"), GREEN);
}

TEST(releasing_what_could_not_be_built_clears_the_error) {
    rig_start(game_with_broken_world(), on_demand);
    acquire("world");
    rig_finish_refused(KILN_ERROR_SHADER);
    release("world");
    rig_finish();
    assert_null(kiln_library_get_error(rig.library));
}

static bool is_resident(const char *sheet) {
    return kiln_generation_is_resident(rig.assets, KILN_KIND_SHEET, ID(sheet));
}

/* Unlike rig_finish_refused, it lets the other requests publish a generation. */
static void finish_in_part(kiln_code code) {
    kiln_error error;
    assert_fails(kiln_library_finish(rig.library, &error), error, code);
    rig.assets = kiln_library_update(rig.library);
}

TEST(what_cannot_be_built_holds_up_no_other_acquisition_release_or_reload) {
    uint64_t empty = gpu_bytes();
    game *next = game_with_broken_world();
    rig_start(next, on_demand);
    acquire("world");
    acquire("fx:material");
    acquire("forest");
    finish_in_part(KILN_ERROR_SHADER);
    assert_int_equal(rig_color_of("forest:tree"), GREEN);
    assert_int_equal(gpu_bytes(), empty + IMAGE_BYTES);

    game_image(next, "tree.png", 8, YELLOW);
    rig_reload(next);
    assert_int_equal(rig_color_of("forest:tree"), YELLOW);
    release("forest");
    rig_finish();
    assert_int_equal(gpu_bytes(), empty);
    assert_int_equal(rig.refused, 1);
    assert_string_equal(kiln_library_get_error(rig.library)->asset, "fx:program");

    rig_reload(game_sample());
    assert_int_equal(rig_color_of("world:hero"), RED);
    assert_null(kiln_library_get_error(rig.library));
}

TEST(a_name_that_covers_nothing_is_refused_until_a_reload_brings_it) {
    game *next = game_sample();
    rig_start(next, on_demand);
    acquire("wrold");
    acquire("forest");
    finish_in_part(KILN_ERROR_NOT_FOUND);
    assert_string_equal(rig.refusal.asset, "wrold");
    assert_true(is_resident("forest:tree"));
    acquire("wrold");
    rig_finish_refused(KILN_ERROR_NOT_FOUND);

    game_sheet(next, "wrold:hero", "hero.png", NULL);
    rig_reload(next);
    assert_true(is_resident("wrold:hero"));
    assert_null(kiln_library_get_error(rig.library));
    rig_reload(game_sample());
    assert_null(kiln_library_get_error(rig.library));
}

TEST(a_name_may_be_acquired_together_with_the_layer_that_has_it) {
    rig_start(game_sample(), on_demand);
    game *mod = game_new();
    game_sheet(mod, "mod:tree", "tree.png", NULL);
    kiln_layer layers[] = {{.path = rig.path}, {.path = rig_save_file("mod.kcat", game_bake(mod))}};
    acquire("mod");
    assert_true(kiln_library_set_layers(rig.library, layers, 2, NULL));
    rig_finish();
    assert_int_equal(rig_color_of("mod:tree"), GREEN);
    assert_int_equal(rig.published, 2);
    assert_int_equal(rig.refused, 0);
}

TEST(the_error_is_always_of_a_name_that_is_still_acquired) {
    rig_start(game_with_broken_world(), on_demand);
    acquire("world");
    rig_finish_refused(KILN_ERROR_SHADER);
    acquire("nothing");
    rig_finish_refused(KILN_ERROR_NOT_FOUND);
    release("nothing");
    rig_finish();
    assert_int_equal(kiln_library_get_error(rig.library)->code, KILN_ERROR_SHADER);
}

TEST(a_reload_that_mends_one_refused_name_of_two_loads_that_one) {
    rig_start(game_with_broken_world(), on_demand);
    acquire("world");
    acquire("nothing");
    rig_finish_refused(KILN_ERROR_SHADER);
    assert_null(kiln_generation_find_program(rig.assets, ID("fx:program"), NULL));
    rig_reload(game_sample());
    assert_non_null(kiln_generation_find_program(rig.assets, ID("fx:program"), NULL));
    assert_int_equal(rig_color_of("world:hero"), RED);
    assert_int_equal(kiln_library_get_error(rig.library)->code, KILN_ERROR_NOT_FOUND);
}

TEST(a_reload_that_breaks_what_is_resident_is_refused_whole) {
    rig_start(game_sample(), on_demand);
    acquire("world");
    rig_finish();
    game *next = game_with_broken_world();
    game_image(next, "tree.png", 8, YELLOW);
    rig_save(next);
    kiln_library_reload(rig.library);
    acquire("fx");
    acquire("forest");
    finish_in_part(KILN_ERROR_SHADER);
    assert_int_equal(rig_color_of("world:hero"), RED);
    assert_int_equal(rig_color_of("forest:tree"), GREEN);
    assert_int_equal(kiln_library_get_error(rig.library)->code, KILN_ERROR_SHADER);
}

static bool accept_all_but_the_hero(void *user, const kiln_generation *candidate,
                                    kiln_error *error) {
    (void)user, (void)error;
    return !kiln_generation_is_resident(candidate, KILN_KIND_SHEET, ID("world:hero"));
}

TEST(an_acquisition_that_the_application_refuses_holds_up_no_reload) {
    game *next = game_sample();
    rig_start(next, (kiln_library_options){.on_demand = true, .accept = accept_all_but_the_hero});
    acquire("world");
    rig_finish_refused(KILN_ERROR_ARGUMENT);
    acquire("forest");
    rig_finish();
    game_image(next, "tree.png", 8, YELLOW);
    rig_reload(next);
    assert_int_equal(rig_color_of("forest:tree"), YELLOW);
}

TEST(released_names_take_no_memory) {
    rig_start(game_sample(), on_demand);
    acquire("first");
    release("first");
    rig_finish();
    size_t bytes = rig.memory.bytes;
    for (int i = 0; i < 1000; i++) {
        const char *name = scratch_format("level-%d", i);
        acquire(name);
        release(name);
    }
    assert_int_equal(rig.memory.bytes, bytes);
}

TEST(a_namespace_covers_its_cubes) {
    game *first = game_sample();
    game_image(first, "world:sky", 4, BLUE)->cube = true;
    rig_start(first, (kiln_library_options){.on_demand = true});
    assert_true(kiln_library_acquire(rig.library, ID("world"), NULL));
    rig_finish();
    assert_true(kiln_generation_is_resident(rig.assets, KILN_KIND_IMAGE, ID("world:sky")));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(what_is_not_acquired_is_described_but_cannot_be_drawn),
        RIG_TEST(gpu_memory_follows_one_namespace_in_and_another_out),
        RIG_TEST(an_id_a_path_or_a_style_brings_in_only_what_it_needs),
        RIG_TEST(acquisitions_are_counted_and_what_two_levels_use_stays),
        RIG_TEST(a_reload_rebuilds_only_what_is_resident_and_what_joins_its_namespace),
        RIG_TEST(a_frame_keeps_what_has_been_released),
        RIG_TEST(a_bad_file_does_not_hold_up_an_acquisition),
        RIG_TEST(an_acquisition_from_an_overwritten_file_waits_for_the_next_good_one),
        RIG_TEST(finishing_succeeds_if_a_later_request_puts_a_refusal_right),
        RIG_TEST(releasing_what_could_not_be_built_clears_the_error),
        RIG_TEST(what_cannot_be_built_holds_up_no_other_acquisition_release_or_reload),
        RIG_TEST(a_name_that_covers_nothing_is_refused_until_a_reload_brings_it),
        RIG_TEST(a_name_may_be_acquired_together_with_the_layer_that_has_it),
        RIG_TEST(the_error_is_always_of_a_name_that_is_still_acquired),
        RIG_TEST(a_reload_that_mends_one_refused_name_of_two_loads_that_one),
        RIG_TEST(a_reload_that_breaks_what_is_resident_is_refused_whole),
        RIG_TEST(an_acquisition_that_the_application_refuses_holds_up_no_reload),
        RIG_TEST(released_names_take_no_memory),
        RIG_TEST(a_namespace_covers_its_cubes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

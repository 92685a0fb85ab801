/* Each allocation fails in turn, from opening a catalogue that the compiler made to playing a frame
 * of all that it holds. Under AddressSanitizer that includes each block of an arena. */
#include "tests/fuzz/fuzz.h"
#include "tests/runtime/library/rig.h"
#include "tests/support/showcase.h"

/* `attempt` returns whether it was told that memory ran out, which it must be every time. */
static void fail_each(bool (*attempt)(void)) {
    assert_false(attempt());
    kiln_device_collect(rig.device);
    size_t live = rig.memory.live;
    int objects = gl_spy.live;
    for (size_t turn = 1;; turn++) {
        size_t fail_at = rig.memory.made + turn;
        rig.memory.fail_at = fail_at;
        bool told = attempt();
        rig.memory.fail_at = 0;
        require(told == (rig.memory.made >= fail_at), "allocation %zu failed unnoticed", turn);
        kiln_device_collect(rig.device);
        assert_int_equal(rig.memory.live, live);
        assert_int_equal(gl_spy.live, objects);
        if (!told) {
            assert_true(turn > 10);
            return;
        }
    }
}

static bool load_and_draw(void) {
    kiln_error error;
    kiln_library_options options = rig_options((kiln_library_options){0});
    kiln_library *library = kiln_library_create(&options, &error);
    if (!library) {
        require(error.code == KILN_ERROR_MEMORY, "%s", error.message);
        return true;
    }
    showcase_tally tally = showcase_draw(rig.gpu, kiln_library_update(library), options.allocator);
    kiln_library_destroy(library);
    return tally.out_of_memory > 0;
}

static void sweep_tree(const char *graphics) {
    sample_bake(graphics, rig.folder, "game.kcat");
    fail_each(load_and_draw);
}

TEST(sprites_and_tiles_survive_any_failed_allocation) {
    sweep_tree("fixtures/orchard/graphics");
}

TEST(fonts_and_cubes_survive_any_failed_allocation) {
    sweep_tree("fixtures/processed/graphics");
}

TEST(blocks_and_layouts_survive_any_failed_allocation) {
    sweep_tree("fixtures/shaders/graphics");
}

TEST(the_forward_pipeline_survives_any_failed_allocation) {
    sweep_tree("fixtures/forward/graphics");
}

TEST(styles_and_effects_survive_any_failed_allocation) {
    sweep_tree("fixtures/styles/graphics");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(sprites_and_tiles_survive_any_failed_allocation),
        RIG_TEST(fonts_and_cubes_survive_any_failed_allocation),
        RIG_TEST(blocks_and_layouts_survive_any_failed_allocation),
        RIG_TEST(the_forward_pipeline_survives_any_failed_allocation),
        RIG_TEST(styles_and_effects_survive_any_failed_allocation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

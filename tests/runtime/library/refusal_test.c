/* Whatever fails, the previous generation stays current and whole, and nothing leaks. */
#include "tests/runtime/library/rig.h"

static const kiln_library_options plain;

static void assert_sample_is_drawn(void) {
    assert_int_equal(rig_color_of("world:hero"), RED);
    assert_int_equal(rig_color_of("forest:tree"), GREEN);
}

/* Differs from the sample in every kind of asset. */
static game *rich_game(void) {
    game *next = game_sample();
    game_program(next, "fx:program", SWAPPED);
    game_image(next, "hero.png", 8, YELLOW);
    game_image(next, "page.png", 4, WHITE);
    game_image(next, "sky.png", 2, BLUE)->cube = true;
    kiln_material_info *pass = game_material(game_new(), "normals", "fx:program");
    EDIT(pass->policies[0], kiln_sampling_policy).sampling.wrap_u = KILN_WRAP_REPEAT;
    kiln_default_image *choice = scratch_allocate(sizeof *choice);
    *choice = (kiln_default_image){ID("image"), ID("page.png")};
    kiln_material_info *material = game_material(next, "fx:other", "fx:program");
    material->passes = pass;
    material->pass_count = 1;
    material->images = choice;
    material->image_count = 1;
    game_font(next, "ui:font", "page.png");
    game_style(next, "fx:style", "fx:other");
    return next;
}

TEST(the_drivers_refusal_names_the_program_and_the_authors_line) {
    rig_start(game_sample(), plain);
    game *next = rich_game();
    game_program(next, "fx:program", PLAIN " * undeclared");
    rig_reload_refused(next, KILN_ERROR_SHADER);
    assert_string_equal(rig.refusal.asset, "fx:program");
    assert_string_equal(rig.refusal.file, "fx.frag");
    assert_int_equal(rig.refusal.line, 21);
    assert_contains(rig.refusal.message, "undeclared");
    assert_sample_is_drawn();

    rig_reload(rich_game());
    assert_int_equal(kiln_generation_get_number(rig.assets), 2);
    assert_null(kiln_library_get_error(rig.library));
}

TEST(a_glsl_version_that_the_driver_lacks_is_refused) {
    needs_desktop("versions of GLSL but the one that is baked");
    game *next = game_sample();
    rig_start(next, plain);
    kiln_program_info *program = game_program(next, "fx:program", PLAIN);
    program->glsl_version = 990;
    program->fragment.glsl = "// #version 990\n\n #version 990 core\nvoid main() {}\n";
    rig_reload_refused(next, KILN_ERROR_VERSION);
    assert_string_equal(rig.refusal.asset, "fx:program");
    assert_contains(rig.refusal.message, "fx.frag:3: it needs GLSL 990");
}

/* Fails each step in turn, until a reload has no such step. Returns how many there were. */
static int fail_each(void (*arm)(int step), bool (*fired)(void), kiln_library_options options) {
    /* A generation holds its list of changes, so each round must reach it by the same way. */
    rig_start(rich_game(), options);
    assert_int_equal(rig_color_of("world:hero"), 0x00FFFFFF);
    rig_reload(game_sample());
    assert_sample_is_drawn();
    rig_save(rich_game());
    int live = gl_spy.live;
    size_t bytes = rig.memory.bytes;
    for (int step = 1;; step++) {
        arm(step);
        kiln_library_reload(rig.library);
        kiln_error error;
        const kiln_generation *published = kiln_library_finish(rig.library, &error);
        bool failed = fired();
        gl_spy.fail_at = 0;
        rig.memory.fail_at = 0;
        if (published) {
            /* What is only an optimisation may fail without refusing the generation. */
            rig.assets = published;
            assert_int_equal(rig_color_of("world:hero"), 0x00FFFFFF);
            if (!failed) {
                return step - 1;
            }
            rig_reload(game_sample());
            rig_save(rich_game());
        } else {
            require(failed, "refused for no reason: %s", error.message);
            require(error.code == KILN_ERROR_MEMORY || error.code == KILN_ERROR_SHADER, "%s",
                    error.message);
            assert_ptr_equal(kiln_library_update(rig.library), rig.assets);
        }
        assert_sample_is_drawn();
        assert_int_equal(gl_spy.live, live);
        assert_int_equal(rig.memory.bytes, bytes);
    }
}

static void arm_gl(int step) {
    gl_spy.fail_at = gl_spy.creations + step;
}

static bool gl_failed(void) {
    return gl_spy.creations >= gl_spy.fail_at;
}

static void arm_memory(int step) {
    rig.memory.fail_at = rig.memory.made + (size_t)step;
}

static bool memory_failed(void) {
    return rig.memory.made >= rig.memory.fail_at;
}

TEST(a_failure_of_any_gl_creation_leaves_the_old_picture) {
    /* A program takes 6 calls, the three textures 1 + 4, 1 + 3 and 1 + 12, and the sampler 1. */
    assert_true(fail_each(arm_gl, gl_failed, plain) >= 29);
}

TEST(a_failure_of_any_allocation_leaves_the_old_picture) {
    assert_true(fail_each(arm_memory, memory_failed, plain) > 30);
}

TEST(a_failure_of_any_allocation_in_creating_leaks_nothing) {
    rig_save(rich_game());
    kiln_library_options options = rig_options((kiln_library_options){.workers = 1});
    options.device = NULL;
    size_t live = rig.memory.live;
    for (int step = 1; !rig.library; step++) {
        assert_int_equal(rig.memory.live, live);
        arm_memory(step);
        kiln_error error;
        rig.library = kiln_library_create(&options, &error);
        assert_true(rig.library ? !memory_failed() : error.code == KILN_ERROR_MEMORY);
    }
    rig.memory.fail_at = 0;
}

TEST(a_failure_of_any_allocation_in_a_request_changes_nothing_or_is_reported) {
    rig_save(game_sample());
    kiln_layer layer = {.path = rig.path};
    rig_create(rig_options((kiln_library_options){.on_demand = true}));
    assert_true(kiln_library_acquire(rig.library, ID("fx"), NULL));
    rig_finish();
    kiln_material *manual =
        kiln_retain(kiln_generation_find_material(rig.assets, ID("fx:material"), NULL));
    bool done = false;
    for (int step = 1; !done; step++) {
        rig_create(rig_options((kiln_library_options){.on_demand = true}));
        arm_memory(step);
        kiln_error error;
        done = kiln_library_acquire(rig.library, ID("forest"), &error) &&
               kiln_library_set_material(rig.library, ID("my:own"), manual, &error) &&
               kiln_library_set_layers(rig.library, &layer, 1, &error) &&
               (rig.assets = kiln_library_finish(rig.library, &error));
        assert_true(done ? !memory_failed() : error.code == KILN_ERROR_MEMORY);
        rig.memory.fail_at = 0;
    }
    assert_int_equal(rig_color_of("forest:tree"), GREEN);
    kiln_release(manual);
}

TEST(a_file_cut_at_any_length_is_refused) {
    rig_start(game_sample(), plain);
    catalogue_file next = game_bake(rich_game());
    for (size_t size = 0; size < next.size; size++) {
        scratch_write_bytes(rig.folder, "game.kcat", next.bytes, size);
        kiln_library_reload(rig.library);
        rig_finish_refused(KILN_ERROR_DAMAGED);
    }
    assert_sample_is_drawn();
    rig_reload(rich_game());
    assert_int_equal(kiln_generation_get_number(rig.assets), 2);
}

static void refuse_damaged_pixels(void) {
    game *next = game_sample();
    const kiln_image_info *image = game_image(next, "tree.png", 8, BLUE);
    catalogue_file file = game_bake(next);
    file.bytes[image->payload.offset + 6] ^= 1;
    rig_save_file("game.kcat", file);
    kiln_library_reload(rig.library);
    rig_finish_refused(KILN_ERROR_DAMAGED);
    assert_string_equal(rig.refusal.asset, "tree.png");
}

TEST(damaged_pixels_are_refused_with_or_without_a_device) {
    rig_start(game_sample(), (kiln_library_options){.workers = 2});
    refuse_damaged_pixels();
    assert_sample_is_drawn();

    rig_save(game_sample());
    kiln_library_options options = rig_options(plain);
    options.device = NULL;
    rig_create(options);
    refuse_damaged_pixels();
}

TEST(a_file_overwritten_at_any_step_of_a_reload_gives_a_whole_generation_or_none) {
    catalogue_file next = game_bake(rich_game());
    uint8_t *zeros = scratch_allocate(next.size);
    int refused = 0;
    for (int steps = 0;; steps++) {
        rig_start(game_sample(), (kiln_library_options){.budget_ms = 1e-6});
        rig_save_file("game.kcat", next);
        kiln_library_reload(rig.library);
        for (int i = 0; i < steps; i++) {
            rig.assets = kiln_library_update(rig.library);
        }
        scratch_write_bytes(rig.folder, "game.kcat", zeros, steps % 2 ? next.size : 10);
        const kiln_generation *published = kiln_library_finish(rig.library, NULL);
        if (published) {
            rig.assets = published;
            break;
        }
        refused++;
        assert_sample_is_drawn();
    }
    assert_true(refused > 3); /* before opening, and before each of the three new images */
    assert_int_equal(rig_color_of("world:hero"), 0x00FFFFFF);
}

static bool accept_only_with_hero(void *user, const kiln_generation *candidate, kiln_error *error) {
    bool explains = *(bool *)user;
    return kiln_generation_find_sheet(candidate, ID("world:hero"), explains ? error : NULL);
}

TEST(the_application_can_refuse_a_complete_candidate) {
    bool explains = true;
    rig_start(game_sample(),
              (kiln_library_options){.accept = accept_only_with_hero, .user = &explains});
    rig_reload_refused(game_new(), KILN_ERROR_NOT_FOUND);
    assert_string_equal(rig.refusal.asset, "world:hero");
    explains = false;
    rig_reload_refused(game_new(), KILN_ERROR_ARGUMENT);
    assert_contains(rig.refusal.message, "the application refused");
    assert_sample_is_drawn();
    assert_int_equal(rig.published, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(the_drivers_refusal_names_the_program_and_the_authors_line),
        RIG_TEST(a_glsl_version_that_the_driver_lacks_is_refused),
        RIG_TEST(a_failure_of_any_gl_creation_leaves_the_old_picture),
        RIG_TEST(a_failure_of_any_allocation_leaves_the_old_picture),
        RIG_TEST(a_failure_of_any_allocation_in_creating_leaks_nothing),
        RIG_TEST(a_failure_of_any_allocation_in_a_request_changes_nothing_or_is_reported),
        RIG_TEST(a_file_cut_at_any_length_is_refused),
        RIG_TEST(damaged_pixels_are_refused_with_or_without_a_device),
        RIG_TEST(a_file_overwritten_at_any_step_of_a_reload_gives_a_whole_generation_or_none),
        RIG_TEST(the_application_can_refuse_a_complete_candidate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Which image a sprite draws, when several layers have its path. */
#include "tests/runtime/layers/mods.h"

#include "tests/support/gpu.h"

#define SPRITE(name) "'" name "': {" GRID(4, 4, 1, 1) "}"

static kiln_error error;

static scratch owning(const char *space, uint32_t color) {
    return with_sprites(painted(4, 4, color), space, "", SPRITE("s"));
}

static const char *game_of_two(void) {
    return bake(with_sprites(painted(4, 4, RED), "game", "", SPRITE("s") ", " SPRITE("t")), ".");
}

static uint32_t image_count(const kiln_catalogue *catalogue) {
    return kiln_catalogue_get_contents(catalogue)->image_count;
}

TEST(either_root_of_a_mod_replaces_either_root_of_a_game) {
    const char *const roots[] = {".", "graphics"};
    for (int i = 0; i < 8; i++) {
        const char *game = bake(owning("game", RED), roots[i % 2]);
        const char *mod =
            bake(painted(4, 4, GREEN), roots[i / 2 % 2], i < 4 ? "--base" : NULL, game);
        const kiln_catalogue *all = layered(&error, game, mod);
        assert_int_equal(color_of(all, "game:s"), GREEN);
        assert_int_equal(image_count(all), 1);
        assert_ptr_equal(kiln_catalogue_find_image(all, kiln_id_of(PATH), NULL),
                         image_of(all, "game:s"));
        assert_ptr_equal(kiln_catalogue_find_image(all, kiln_id_of("s.png"), NULL),
                         image_of(all, "game:s"));
    }
}

TEST(a_mod_replaces_the_images_of_format_1_and_gets_their_options) {
    scratch mod = painted(1, 1, 0);
    scratch_write_solid_png(mod, "graphics/picker.png", 12, 24, GREEN);
    scratch_write_solid_png(mod, "graphics/noise.png", 2, 2, 0xFF000080);
    const kiln_catalogue *all =
        layered(&error, "fixtures/format-1/lz4.kcat", bake(mod, "graphics"));
    assert_ok(all, error);
    assert_int_equal(color_of(all, "old:picker"), GREEN);
    const kiln_image_info *noise = kiln_catalogue_find_image(all, kiln_id_of("noise.png"), &error);
    assert_ok(noise, error);
    assert_true(noise->alpha == KILN_ALPHA_PREMULTIPLIED &&
                noise->color_space == KILN_COLOR_LINEAR);
    assert_memory_equal(pixels_of(all, noise), "\x80\0\0\x80", 4);
}

TEST(unrelated_mods_each_keep_their_own_and_leave_the_games_alone) {
    const char *game = game_of_two();
    const kiln_catalogue *all = layered(&error, game, bake(owning("alice", GREEN), "."),
                                        bake(owning("bob", BLUE), "graphics"));
    assert_int_equal(color_of(all, "game:s"), RED);
    assert_int_equal(color_of(all, "alice:s"), GREEN);
    assert_int_equal(color_of(all, "bob:s"), BLUE);
    assert_string_equal(image_of(all, "game:s")->id.text, PATH);
    assert_string_equal(image_of(all, "alice:s")->id.text, PATH "#layer1");
}

TEST(mods_of_one_base_repaint_it_in_turn_and_keep_their_own) {
    const char *game = game_of_two();
    const char *alice = bake(owning("alice", GREEN), ".", "--base", game);
    const kiln_catalogue *all = layered(&error, game, alice);
    assert_int_equal(color_of(all, "game:s"), GREEN);
    assert_int_equal(image_count(all), 1);

    all = layered(&error, game, alice, bake(owning("bob", BLUE), ".", "--base", game));
    assert_int_equal(color_of(all, "game:s"), BLUE);
    assert_int_equal(color_of(all, "alice:s"), GREEN);
    assert_int_equal(color_of(all, "bob:s"), BLUE);
}

TEST(declaring_one_sprite_again_repaints_the_others_on_its_image) {
    const char *game = game_of_two(), *again = bake(owning("game", GREEN), ".");
    assert_int_equal(color_of(layered(&error, game, again), "game:t"), GREEN);
    const kiln_catalogue *all = layered(&error, game, again, bake(painted(4, 4, BLUE), "."));
    assert_int_equal(color_of(all, "game:s"), BLUE);
    assert_int_equal(color_of(all, "game:t"), BLUE);
}

TEST(a_repaint_goes_to_the_first_image_unless_its_base_is_another) {
    const char *game = game_of_two(), *alice = bake(owning("alice", GREEN), ".");
    const kiln_catalogue *all = layered(&error, game, alice, bake(painted(4, 4, WHITE), "."));
    assert_int_equal(color_of(all, "game:s"), WHITE);
    assert_int_equal(color_of(all, "alice:s"), GREEN);
    all = layered(&error, game, alice, bake(painted(4, 4, WHITE), ".", "--base", alice));
    assert_int_equal(color_of(all, "game:s"), RED);
    assert_int_equal(color_of(all, "alice:s"), WHITE);
}

TEST(a_mod_that_made_room_can_be_repainted_whole_and_outlasts_a_repaint_of_its_base) {
    const char *game = game_of_two();
    const char *roomy =
        bake(with_sprites(painted(8, 8, GREEN), "alice", "", "'s': {" GRID(4, 4, 2, 2) "}"), ".",
             "--base", game);
    const kiln_catalogue *all =
        layered(&error, game, roomy, bake(painted(8, 8, BLUE), ".", "--base", roomy));
    assert_ok(all, error);
    assert_int_equal(color_of(all, "game:s"), BLUE);
    assert_int_equal(color_of(all, "alice:s"), BLUE);
    all = layered(&error, game, roomy, bake(painted(4, 4, WHITE), "."));
    assert_int_equal(color_of(all, "game:s"), WHITE);
    assert_int_equal(color_of(all, "alice:s"), GREEN);
}

TEST(a_replaced_font_takes_its_pages_with_it) {
    const char *frozen = "fixtures/format-1/lz4.kcat";
    scratch tree = scratch_new();
    const char *today = scratch_path(tree, "today.kcat");
    assert_status(run_program_in(".", built_program("manifestc"), "build",
                                 "fixtures/format-1/source", "-o", today),
                  0);
    const kiln_catalogue *alone = layered(&error, today), *both = layered(&error, frozen, today);
    assert_ok(both, error);
    assert_int_equal(image_count(both), image_count(alone));
    const kiln_id page = kiln_id_of("old:serif#0");
    assert_int_equal(kiln_catalogue_find_image(both, page, NULL)->content_hash,
                     kiln_catalogue_find_image(alone, page, NULL)->content_hash);
}

TEST(a_mods_own_sprite_is_resident_by_itself_and_outlives_its_library) {
    gpu *screen = gpu_open(4, 4, NULL);
    const kiln_layer layers[] = {{.path = game_of_two()}, {.path = bake(owning("bob", BLUE), ".")}};
    kiln_library *library =
        kiln_library_create(&(kiln_library_options){screen->device, .layers = layers,
                                                    .layer_count = 2, .on_demand = true},
                            &error);
    assert_ok(kiln_library_acquire(library, kiln_id_of("bob"), &error), error);
    const kiln_generation *assets = kiln_library_finish(library, &error);
    assert_false(kiln_generation_is_resident(assets, KILN_KIND_IMAGE, kiln_id_of(PATH)));
    kiln_sheet *sheet =
        kiln_retain(kiln_generation_find_sheet(assets, kiln_id_of("bob:s"), &error));
    assert_ok(sheet, error);
    assert_ok(kiln_library_acquire(library, kiln_id_of("s.png"), &error), error);
    assert_true(kiln_generation_is_resident(kiln_library_finish(library, &error), KILN_KIND_IMAGE,
                                            kiln_id_of(PATH)));
    kiln_library_destroy(library);

    assert_string_equal(kiln_sheet_get_info(sheet)->image.text, PATH "#layer1");
    assert_ok(kiln_pass_add_sprite(gpu_begin(screen, 0, 0, 0, 1), sheet, 0, NULL, NULL, &error),
              error);
    gpu_play(screen);
    assert_pixel(screen, 1, 1, BLUE);
    kiln_release(sheet);
    gpu_close(screen);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(either_root_of_a_mod_replaces_either_root_of_a_game),
        cmocka_unit_test(a_mod_replaces_the_images_of_format_1_and_gets_their_options),
        cmocka_unit_test(unrelated_mods_each_keep_their_own_and_leave_the_games_alone),
        cmocka_unit_test(mods_of_one_base_repaint_it_in_turn_and_keep_their_own),
        cmocka_unit_test(declaring_one_sprite_again_repaints_the_others_on_its_image),
        cmocka_unit_test(a_repaint_goes_to_the_first_image_unless_its_base_is_another),
        cmocka_unit_test(
            a_mod_that_made_room_can_be_repainted_whole_and_outlasts_a_repaint_of_its_base),
        cmocka_unit_test(a_replaced_font_takes_its_pages_with_it),
        cmocka_unit_test(a_mods_own_sprite_is_resident_by_itself_and_outlives_its_library),
    };
    return cmocka_run_group_tests(tests, NULL, release_layered);
}

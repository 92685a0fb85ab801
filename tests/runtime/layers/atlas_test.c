/* Mods over art that lies on an atlas. */
#include "tests/runtime/layers/mods.h"

#define SPRITE(name) "'" name "': {" GRID(4, 4, 1, 2) "}"

static kiln_error error;

static const char *bake_game(void) {
    return bake(with_sprites(painted(8, 4, RED), "game", "", SPRITE("a") "," SPRITE("b")), ".",
                "--atlas");
}

static uint32_t shown(const kiln_catalogue *catalogue, const char *id) {
    assert_ok(catalogue, error);
    kiln_cell cell;
    assert_ok(kiln_sheet_cell(kiln_catalogue_find_sheet(catalogue, kiln_id_of(id), &error), 0,
                              &cell, &error),
              error);
    const kiln_image_info *image = kiln_catalogue_find_image(catalogue, cell.image, &error);
    assert_ok(image, error);
    const uint8_t *pixel =
        pixels_of(catalogue, image) + 4 * ((image->height - 1 - cell.y) * image->width + cell.x);
    return (uint32_t)pixel[0] << 24 | pixel[1] << 16 | pixel[2] << 8 | pixel[3];
}

TEST(a_mod_replaces_one_sprite_and_not_the_page_of_the_same_name) {
    const char *mod =
        bake(with_sprites(painted(8, 4, GREEN), "game", "", SPRITE("a")), ".", "--atlas");
    const kiln_catalogue *both = layered(&error, bake_game(), mod);
    assert_int_equal(shown(both, "game:a"), GREEN);
    assert_int_equal(shown(both, "game:b"), RED);
}

TEST(a_file_at_the_images_path_repaints_its_grids) {
    const char *game = bake_game();
    const char *green = bake(painted(8, 4, GREEN), ".", "--werror");
    const char *blue = bake(painted(8, 4, BLUE), ".", "--werror", "--base", game);
    assert_int_equal(shown(layered(&error, game, green), "game:b"), GREEN);
    assert_int_equal(shown(layered(&error, game, green, blue), "game:a"), BLUE);
    assert_int_equal(shown(layered(&error, green, game), "game:a"), RED);
}

TEST(a_mods_own_image_at_that_path_repaints_nothing) {
    const char *mod =
        bake(with_sprites(painted(8, 4, GREEN), "mod", "", SPRITE("c")), ".", "--werror");
    const kiln_catalogue *both = layered(&error, bake_game(), mod);
    assert_int_equal(shown(both, "game:a"), RED);
    assert_int_equal(shown(both, "mod:c"), GREEN);
}

TEST(a_scaled_repaint_is_refused) {
    assert_fails(layered(&error, bake_game(), bake(painted(16, 8, GREEN), ".", "--werror")), error,
                 KILN_ERROR_DAMAGED);
    assert_contains(error.message, "16 x 8 pixels and replaces one of 8 x 4");
}

TEST(a_repaint_gets_the_options_of_the_pages) {
    for (uint32_t border = 0; border <= 2; border += 2) {
        const char *options = scratch_format("'texture_options': {'premultiply': true%s},",
                                             border ? ", 'extrude': 2" : "");
        const char *game = bake(with_sprites(painted(8, 4, 0xFF000080), "game", options,
                                             SPRITE("a") ", 'b': {" GRID(2, 4, 1, 1) "}"),
                                ".", "--atlas");
        scratch mod = painted(8, 4, 0x00FF0080);
        for (int based = 0; based < 2; based++) {
            const char *green = based ? bake(mod, ".", "--werror", "--base", game) : bake(mod, ".");
            const kiln_catalogue *both = layered(&error, game, green);
            assert_int_equal(shown(both, "game:a"), 0x00800080);
            assert_int_equal(shown(both, "game:b"), 0x00800080);
            assert_int_equal(image_of(both, "game:a")->source.options.extrude, border);
            assert_int_equal(image_of(both, "game:a")->height, border ? 16 : 4);
        }
    }
}

TEST(with_a_base_a_mods_sprite_on_that_path_repaints_the_others_too) {
    const char *game = bake_game();
    scratch mod = with_sprites(painted(8, 4, GREEN), "game", "", SPRITE("a"));
    assert_int_equal(shown(layered(&error, game, bake(mod, ".", "--base", game)), "game:b"), GREEN);
    assert_int_equal(
        shown(layered(&error, game, bake(mod, ".", "--atlas", "--base", game)), "game:b"), GREEN);
}

TEST(acquiring_an_atlas_covers_its_sheets_wherever_a_mod_puts_them) {
    scratch game =
        with_sprites(painted(8, 4, RED), "game", "'atlas': 'ui',", SPRITE("a") "," SPRITE("b"));
    scratch mod = with_sprites(painted(8, 4, GREEN), "game", "", SPRITE("a") "," SPRITE("c"));
    kiln_layer layers[] = {{.path = bake(game, ".")}, {.path = bake(mod, ".")}};
    kiln_library *library = kiln_library_create(
        &(kiln_library_options){.layers = layers, .layer_count = 2, .on_demand = true}, &error);
    assert_ok(library && kiln_library_acquire(library, kiln_id_of("atlas:ui"), &error) &&
                  kiln_library_finish(library, &error),
              error);
    const kiln_generation *assets = kiln_library_update(library);
    assert_true(kiln_generation_is_resident(assets, KILN_KIND_SHEET, kiln_id_of("game:a")));
    assert_true(kiln_generation_is_resident(assets, KILN_KIND_SHEET, kiln_id_of("game:b")));
    assert_false(kiln_generation_is_resident(assets, KILN_KIND_SHEET, kiln_id_of("game:c")));
    kiln_library_destroy(library);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mod_replaces_one_sprite_and_not_the_page_of_the_same_name),
        cmocka_unit_test(a_file_at_the_images_path_repaints_its_grids),
        cmocka_unit_test(a_mods_own_image_at_that_path_repaints_nothing),
        cmocka_unit_test(a_scaled_repaint_is_refused),
        cmocka_unit_test(acquiring_an_atlas_covers_its_sheets_wherever_a_mod_puts_them),
        cmocka_unit_test(a_repaint_gets_the_options_of_the_pages),
        cmocka_unit_test(with_a_base_a_mods_sprite_on_that_path_repaints_the_others_too),
    };
    return cmocka_run_group_tests(tests, NULL, release_layered);
}

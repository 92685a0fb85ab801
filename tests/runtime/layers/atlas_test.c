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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mod_replaces_one_sprite_and_not_the_page_of_the_same_name),
        cmocka_unit_test(a_file_at_the_images_path_repaints_its_grids),
        cmocka_unit_test(a_mods_own_image_at_that_path_repaints_nothing),
        cmocka_unit_test(a_scaled_repaint_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, release_layered);
}

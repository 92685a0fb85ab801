/* Mods and shader packs against the catalogue that they will be layered over. */
#include "tests/cmd/manifestc/helpers.h"

static const char *game_catalogue(void) {
    return tree_bake(tree_sample(), "game.kcat");
}

static process *check_over_game(scratch mod) {
    return run_manifestc(mod, "check", ".", "--base", game_catalogue());
}

TEST(a_misspelt_reference_gets_a_suggestion_from_the_base) {
    scratch mod = tree_sample();
    tree_write_index(mod, "world.json");
    edit_file(mod, "graphics/world.json", "fx:material", "fx:materal");
    assert_contains(check_over_game(mod)->err, "did you mean \"fx:material\"?");
}

TEST(a_replacing_material_must_still_draw_the_sprites_of_the_base) {
    scratch mod = tree_sample();
    tree_write_index(mod, "fx.json");
    assert_status(check_over_game(mod), 0);
    edit_file(mod, "graphics/fx.json", "triangle_strip", "triangles");
    const process *check = check_over_game(mod);
    assert_status(check, 1);
    assert_contains(check->err, "draws the base's \"world:hero\", so it needs the topology");
}

TEST(a_replacing_image_must_hold_the_grids_that_the_base_keeps) {
    scratch mod = tree_sample();
    tree_write_index(mod, "fx.json");
    scratch_write_solid_png(mod, "graphics/hero.png", 7, 4, 0x00FF00FF);
    const process *check = check_over_game(mod);
    assert_status(check, 1);
    assert_contains(check->err, "graphics/hero.png: error: this 7x4 image replaces the base's");
    assert_contains(check->err, "\"world:hero\" needs at least 8x4");

    tree_write_index(mod, "world.json");
    tree_write_sheets(mod, "world.json", "world",
                      "'texture': 'hero.png', 'sprites': {'hero': {" GRID(7, 4, 1, 1) "}}");
    assert_status(check_over_game(mod), 0);
}

TEST(the_default_images_of_a_shader_pack_must_be_in_the_base) {
    scratch pack = tree_sample();
    edit_file(pack, "graphics/fx.json", "'2.0'", "'2.0+kiln'");
    edit_file(pack, "graphics/fx.json", "'topology'",
              "'images': {'image': 'hero.png'}, 'topology'");
    const char *shaderpack = built_program("shaderpack");
    const char *game = game_catalogue();
    assert_status(run_program_in(pack.path, shaderpack, "check", ".", "--base", game), 0);
    const process *check =
        run_program_in(pack.path, shaderpack, "check", "graphics", "--base", game);
    assert_status(check, 1);
    assert_contains(check->err, "no base catalogue has the image \"hero.png\"");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_misspelt_reference_gets_a_suggestion_from_the_base),
        cmocka_unit_test(a_replacing_material_must_still_draw_the_sprites_of_the_base),
        cmocka_unit_test(a_replacing_image_must_hold_the_grids_that_the_base_keeps),
        cmocka_unit_test(the_default_images_of_a_shader_pack_must_be_in_the_base),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

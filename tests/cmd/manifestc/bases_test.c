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
    assert_status(run_program_in(pack.path, shaderpack, "check", "graphics", "--base", game), 0);
    scratch_write_solid_png(pack, "graphics/other.png", 1, 1, 0);
    edit_file(pack, "graphics/fx.json", "hero.png", "other.png");
    const process *check = run_program_in(pack.path, shaderpack, "check", ".", "--base", game);
    assert_status(check, 1);
    assert_contains(check->err, "no base catalogue has the image \"graphics/other.png\"");
}

TEST(an_image_that_just_misses_the_path_of_a_bases_gets_a_warning) {
    scratch mod = tree_sample();
    tree_write_index(mod, "fx.json");
    scratch_rename(mod, "graphics/hero.png", "graphics/Hero.png");
    assert_contains(check_over_game(mod)->err, "to replace \"graphics/hero.png\"");
    scratch_rename(mod, "graphics/Hero.png", "graphics/villain.png");
    assert_lacks(check_over_game(mod)->err, "replaces-nothing");
}

TEST(a_file_that_is_no_png_is_baked_if_it_replaces_an_image_of_the_base) {
    scratch game = tree_sample(), mod = tree_sample();
    const uint8_t tga[18 + 8 * 4 * 3] = {[2] = 2, [12] = 8, [14] = 4, [16] = 24};
    edit_file(game, "graphics/world.json", "hero.png", "hero.tga");
    scratch_write_bytes(game, "graphics/hero.tga", tga, sizeof tga);
    tree_write_index(mod, "fx.json");
    scratch_remove(mod, "graphics/hero.png");
    scratch_write_bytes(mod, "graphics/hero.tga", tga, sizeof tga);
    scratch_write(mod, "graphics/other.tga", "never read");
    assert_status(run_manifestc(game, "build", ".", "-o", "atlas.kcat", "--atlas"), 0);
    const char *bases[] = {tree_bake(game, "game.kcat"), scratch_path(game, "atlas.kcat")};
    for (int i = 0; i < 2; i++) {
        const process *build =
            run_manifestc(mod, "build", ".", "-o", "mod.kcat", "--base", bases[i]);
        assert_status(build, 0);
        assert_contains(build->err, " 1 image");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_misspelt_reference_gets_a_suggestion_from_the_base),
        cmocka_unit_test(a_replacing_material_must_still_draw_the_sprites_of_the_base),
        cmocka_unit_test(a_replacing_image_must_hold_the_grids_that_the_base_keeps),
        cmocka_unit_test(the_default_images_of_a_shader_pack_must_be_in_the_base),
        cmocka_unit_test(an_image_that_just_misses_the_path_of_a_bases_gets_a_warning),
        cmocka_unit_test(a_file_that_is_no_png_is_baked_if_it_replaces_an_image_of_the_base),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

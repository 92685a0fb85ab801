/* What becomes of an image that takes another's place. */
#include "tests/runtime/layers/mods.h"

#include "runtime/base/checked.h"
#include "tests/support/allocator.h"

/* Two grids on an image of 23 by 14, one of them spaced and neither aligned. */
#define SPRITES                                                                                    \
    "'s': {'grid': {'origin': {'x': 1, 'y': 2}, 'frame': {'width': 5, 'height': 3}, 'rows': 2,"    \
    " 'columns': 3, 'spacing': {'x': 2, 'y': 1}, 'cell_order': 'row-major'}},"                     \
    " 't': {" GRID(7, 7, 2, 3) "}"

enum {
    WIDTH = 23,
    HEIGHT = 14
};

static kiln_error error;

static scratch with_options(scratch tree, const char *options, const char *sprites) {
    return with_sprites(tree, "game", scratch_format("'texture_options': {%s},", options), sprites);
}

/* Half of it is transparent, over one colour or over many. */
static const uint8_t *make_noise(uint64_t seed, bool hides_one) {
    uint8_t *pixels = scratch_allocate(4 * WIDTH * HEIGHT);
    for (uint8_t *pixel = pixels; pixel < pixels + 4 * WIDTH * HEIGHT; pixel += 4) {
        bool visible = random_below(&seed, 2);
        for (int channel = 0; channel < 3; channel++) {
            pixel[channel] = visible || !hides_one ? random_below(&seed, 256) : 40u * channel;
        }
        pixel[3] = visible ? 1 + random_below(&seed, 255) : 0;
    }
    return pixels;
}

static scratch showing(const uint8_t *pixels) {
    scratch tree = painted(1, 1, 0);
    scratch_write_png(tree, PATH, WIDTH, HEIGHT, pixels);
    return tree;
}

static void assert_same_image(const kiln_catalogue *got, const kiln_catalogue *expected,
                              kiln_id path, const char *what) {
    const kiln_image_info *a = kiln_catalogue_find_image(got, path, &error);
    const kiln_image_info *b = kiln_catalogue_find_image(expected, path, &error);
    assert_ok(a && b, error);
    require(a->width == b->width && a->height == b->height && a->level_count == b->level_count &&
                a->alpha == b->alpha && a->color_space == b->color_space,
            "%s: another shape", what);
    require(memcmp(pixels_of(got, a), pixels_of(expected, b), kiln_image_size(b)) == 0,
            "%s: other pixels", what);
}

/* With --base, without, and small, each image is what the game would have baked from the mod's
 * file. */
static void assert_repaints(scratch game, const uint8_t *pixels, const char *what) {
    const char *base = bake(game, ".");
    scratch_write_png(game, PATH, WIDTH, HEIGHT, pixels);
    const kiln_catalogue *expected = layered(&error, bake(game, "."));
    const kiln_contents *contents = kiln_catalogue_get_contents(expected);
    const char *const ways[][2] = {{NULL}, {"--base", base}, {"--compress", "small"}};
    for (int way = 0; way < 3; way++) {
        const kiln_catalogue *all =
            layered(&error, base, bake(showing(pixels), ".", ways[way][0], ways[way][1]));
        assert_ok(all, error);
        assert_int_equal(kiln_catalogue_get_contents(all)->image_count, contents->image_count);
        for (uint32_t i = 0; i < contents->image_count; i++) {
            assert_same_image(all, expected, contents->images[i].id,
                              scratch_format("%s, way %d", what, way));
        }
    }
}

TEST(a_repaint_is_baked_as_its_base_was) {
    const char *const options[] = {
        "",
        "'premultiply': true",
        "'bleed': false",
        "'mipmaps': false",
        "'linear_light': true",
        "'color_space': 'linear'",
        "'extrude': 1",
        "'extrude': 4, 'premultiply': true",
        "'extrude': 2, 'bleed': false, 'color_space': 'linear'",
    };
    for (size_t i = 0; i < 2 * KILN_COUNT(options); i++) {
        scratch game = with_options(showing(make_noise(99, false)), options[i / 2], SPRITES);
        assert_repaints(game, make_noise(i, i % 2), options[i / 2]);
    }
}

static scratch with_material(const char *options, const char *members, const char *addition) {
    scratch game =
        with_sprites(showing(make_noise(99, false)), "game",
                     scratch_format("'texture_options': {%s}, %s", options, members), SPRITES);
    tree_write_index(game, "game.json", "fx.json");
    tree_write_shader(game, "fx.json", "fx", "texture(u_image, v_uv)");
    const char *text = scratch_read(game, "graphics/fx.json", NULL);
    const char *version = strstr(text, "\"2.0\"") + 4, *topology = strstr(text, "\"topology\"");
    require(version < topology, "the document has changed");
    scratch_write(game, "graphics/fx.json",
                  scratch_format("%.*s+kiln%.*s%s, %s", (int)(version - text), text,
                                 (int)(topology - version), version, json_quotes(addition),
                                 topology));
    return game;
}

TEST(colour_is_not_bled_under_a_premultiplied_blend) {
    scratch game =
        with_material("", "'shader': 'fx:material',", "'state': {'blend': 'premultiplied_alpha'}");
    assert_repaints(game, make_noise(1, true), "premultiplied by the artist");
}

TEST(an_image_that_is_baked_both_whole_and_extruded_is_repainted_both_ways) {
    scratch game =
        with_material("'extrude': 2, 'bleed': false", "", "'images': {'image': 's.png'}");
    assert_int_equal(kiln_catalogue_get_contents(layered(&error, bake(game, ".")))->image_count, 2);
    assert_repaints(game, make_noise(1, true), "both ways");
}

TEST(a_mod_follows_its_base_when_that_changes_its_options) {
    scratch game = with_options(painted(WIDTH, HEIGHT, 0xFF000080), "'premultiply': true", SPRITES);
    const char *mod = bake(painted(WIDTH, HEIGHT, 0x00FF0080), ".", "--base", bake(game, "."));
    assert_int_equal(kiln_catalogue_get_contents(layered(&error, mod))->images->alpha,
                     KILN_ALPHA_PREMULTIPLIED);
    const kiln_catalogue *all =
        layered(&error, bake(with_options(game, "'extrude': 2", SPRITES), "."), mod);
    assert_int_equal(color_of(all, "game:s"), 0x00FF0080);
    assert_int_equal(image_of(all, "game:s")->level_count, 2);
}

TEST(an_option_that_the_mod_states_wins_and_the_rest_are_the_bases) {
    const char *base = bake(with_options(painted(WIDTH, HEIGHT, 0xFF000080),
                                         "'premultiply': true, 'mipmaps': false", SPRITES),
                            ".");
    scratch mod = painted(WIDTH, HEIGHT, 0x00FF0080);
    tree_write_index(mod, "images.json");
    scratch_write_json(mod, "graphics/images.json",
                       "{'asset_class': 'image', 'version': '2.0+kiln', 'namespace': 'mod',"
                       " 'images': {'s.png': {'mipmaps': true}}}");
    for (int way = 0; way < 2; way++) {
        const kiln_catalogue *all =
            layered(&error, base, bake(mod, ".", way ? "--base" : NULL, base));
        assert_int_equal(color_of(all, "game:s"), 0x00800080);
        assert_int_equal(image_of(all, "game:s")->level_count, 5);
    }
}

TEST(a_mod_that_extrudes_its_own_cells_needs_its_base_to_repaint_the_rest) {
    const char *base = bake(with_options(painted(WIDTH, HEIGHT, RED), "", SPRITES), ".");
    scratch mod =
        with_options(painted(WIDTH, HEIGHT, GREEN), "'extrude': 2", "'t': {" GRID(7, 7, 2, 3) "}");
    assert_fails(layered(&error, base, bake(mod, ".")), error, KILN_ERROR_DAMAGED);
    assert_contains(error.message, "--base");
    const kiln_catalogue *all = layered(&error, base, bake(mod, ".", "--base", base));
    assert_int_equal(color_of(all, "game:s"), GREEN);
    assert_int_equal(image_of(all, "game:s")->width, WIDTH);
    assert_int_equal(color_of(all, "game:t"), GREEN);
    assert_int_equal(image_of(all, "game:t")->level_count, 2);
}

/* ---- Other sizes ---- */

static const char *strip_game(const char *options) {
    const char *sprites = "'s': {" GRID(4, 4, 1, 2) "}, 't': {" GRID(4, 4, 1, 2) "}";
    return bake(with_options(painted(8, 4, RED), options, sprites), ".");
}

static void assert_refused(const char *base, scratch mod, const char *checked, const char *loaded) {
    const process *check = run_manifestc(mod, "check", ".", "--base", base);
    assert_status(check, 1);
    assert_contains(check->err, checked);
    assert_fails(layered(&error, base, bake(mod, ".")), error, KILN_ERROR_DAMAGED);
    assert_contains(error.message, loaded);
    assert_string_equal(error.asset, "game:t");
}

TEST(a_scaled_or_smaller_image_is_refused_when_baked_and_when_loaded) {
    for (const char *const *options = WORDS("", "'extrude': 2"); *options; options++) {
        const char *base = strip_game(*options);
        assert_refused(base, painted(16, 8, GREEN), "would pick the wrong cells",
                       "16 x 8 pixels and replaces one of 8 x 4, so the grid would pick the wrong");
        assert_refused(base, painted(7, 4, GREEN), "needs at least 8x4", "does not fit");
        scratch half_done = with_options(painted(16, 8, GREEN), "", "'s': {" GRID(8, 8, 1, 2) "}");
        assert_refused(base, half_done, "of \"game:t\" would pick the wrong cells", "wrong cells");
    }
    const char *whole =
        bake(with_options(painted(4, 4, RED), "", "'t': {" GRID(4, 4, 1, 1) "}"), ".");
    assert_refused(whole, painted(4, 6, GREEN), "wrong cells", "wrong cells");
}

TEST(a_larger_image_is_fine_with_grids_of_its_own_and_gets_a_warning_without) {
    const char *base = strip_game("'extrude': 2");
    scratch scaled = with_options(painted(16, 8, GREEN), "",
                                  "'s': {" GRID(8, 8, 1, 2) "}, 't': {" GRID(8, 8, 1, 2) "}");
    scratch roomy = with_sprites(painted(16, 8, BLUE), "mod", "", "'s': {" GRID(4, 4, 2, 4) "}");
    assert_int_equal(
        color_of(layered(&error, base, bake(scaled, ".", "--werror", "--base", base)), "game:t"),
        GREEN);
    assert_int_equal(
        color_of(layered(&error, base, bake(roomy, ".", "--werror", "--base", base)), "game:t"),
        BLUE);
    scratch longer = painted(12, 4, WHITE);
    assert_contains(run_manifestc(longer, "check", ".", "--base", base)->err, "outgrown-grid");
    assert_int_equal(color_of(layered(&error, base, bake(longer, ".")), "game:t"), WHITE);
}

/* ---- Memory ---- */

static bool load_and_read(const char *const *paths, allocations *counts) {
    const kiln_layer layers[] = {{.path = paths[0]}, {.path = paths[1]}, {.path = paths[2]}};
    kiln_library *library = kiln_library_create(
        &(kiln_library_options){
            .layers = layers, .layer_count = 3, .allocator = counting_allocator(counts)},
        &error);
    const kiln_catalogue *all = kiln_generation_get_catalogue(kiln_library_update(library));
    const kiln_image_info *image = library ? image_of(all, "game:s") : NULL;
    size_t size = image ? kiln_image_size(image) : 0;
    bool done =
        image && kiln_catalogue_read_image(all, image, scratch_allocate(size), size, &error);
    kiln_library_destroy(library);
    return done;
}

TEST(each_allocation_of_layering_and_refitting_may_fail) {
    const char *bob =
        bake(with_sprites(painted(4, 4, BLUE), "bob", "", "'s': {" GRID(4, 4, 1, 1) "}"), ".");
    const char *repaint = bake(showing(make_noise(1, false)), ".");
    for (const char *const *options = WORDS("", "'extrude': 2"); *options; options++) {
        const char *base = bake(with_options(painted(WIDTH, HEIGHT, RED), *options, SPRITES), ".");
        bool done = false;
        for (size_t fail_at = 1; !done; fail_at++) {
            allocations counts = {.fail_at = fail_at};
            done = load_and_read(WORDS(base, bob, repaint), &counts);
            assert_true(done ? counts.made < fail_at : error.code == KILN_ERROR_MEMORY);
            assert_int_equal(counts.live, 0);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_repaint_is_baked_as_its_base_was),
        cmocka_unit_test(colour_is_not_bled_under_a_premultiplied_blend),
        cmocka_unit_test(an_image_that_is_baked_both_whole_and_extruded_is_repainted_both_ways),
        cmocka_unit_test(a_mod_follows_its_base_when_that_changes_its_options),
        cmocka_unit_test(an_option_that_the_mod_states_wins_and_the_rest_are_the_bases),
        cmocka_unit_test(a_mod_that_extrudes_its_own_cells_needs_its_base_to_repaint_the_rest),
        cmocka_unit_test(a_scaled_or_smaller_image_is_refused_when_baked_and_when_loaded),
        cmocka_unit_test(a_larger_image_is_fine_with_grids_of_its_own_and_gets_a_warning_without),
        cmocka_unit_test(each_allocation_of_layering_and_refitting_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, release_layered);
}

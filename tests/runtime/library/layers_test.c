/* Catalogues over one another, and manual materials over them all. */
#include "tests/runtime/library/rig.h"

#include <unistd.h>

static const kiln_library_options plain;

static void lay_over(game *mod, bool keep_existing) {
    kiln_error error;
    kiln_layer layers[] = {
        {.path = rig.path},
        {.path = rig_save_file("mod.kcat", game_bake(mod)), .keep_existing = keep_existing},
    };
    assert_ok(kiln_library_set_layers(rig.library, layers, 2, &error), error);
}

TEST(sprites_use_a_later_layers_material_until_it_is_taken_off) {
    rig_start(game_sample(), plain);
    game *mod = game_new();
    game_program(mod, "mod:program", SWAPPED);
    game_material(mod, "fx:material", "mod:program");
    lay_over(mod, false);
    rig_finish();
    assert_string_equal(rig_changes(),
                        "+program mod:program, ~material fx:material, ~sheet world:hero");
    assert_int_equal(rig_color_of("world:hero"), BLUE);

    assert_true(kiln_library_set_layers(rig.library, &(kiln_layer){.path = rig.path}, 1, NULL));
    rig_finish();
    assert_int_equal(rig_color_of("world:hero"), RED);
}

TEST(a_replaced_program_or_image_reaches_what_the_base_made_of_it) {
    rig_start(game_sample(), plain);
    game *mod = game_new();
    game_program(mod, "fx:program", SWAPPED);
    game_image(mod, "tree.png", 8, YELLOW);
    game_sheet(mod, "mod:knight", "hero.png", "fx:material");
    lay_over(mod, false);
    rig_finish();
    assert_int_equal(rig_color_of("world:hero"), BLUE);
    assert_int_equal(rig_color_of("forest:tree"), YELLOW);
    assert_int_equal(rig_color_of("mod:knight"), BLUE);
}

static uint8_t red_of(const kiln_catalogue *catalogue, const char *path) {
    kiln_error error;
    uint8_t pixels[4 * (64 + 16 + 4 + 1)];
    const kiln_image_info *image = kiln_catalogue_find_image(catalogue, ID(path), NULL);
    assert_ok(kiln_catalogue_read_image(catalogue, image, pixels, sizeof pixels, &error), error);
    return pixels[0];
}

TEST(a_generations_catalogue_reads_each_image_from_the_layer_that_wins) {
    game *mod = game_new(), *extra = game_new();
    game_image(mod, "hero.png", 8, 0x110000FF);
    game_image(extra, "hero.png", 8, 0x220000FF);
    game_image(extra, "owl.png", 8, 0x330000FF);
    catalogue_file extra_file = game_bake(extra);
    rig_save(game_sample());
    const kiln_layer layers[] = {
        {.path = rig.path},
        {.path = rig_save_file("mod.kcat", game_bake(mod))},
        {.path = rig_save_file("extra.kcat", extra_file), .keep_existing = true},
    };
    rig_create(rig_options((kiln_library_options){.layers = layers, .layer_count = 3}));
    const kiln_catalogue *all = kiln_retain(rig_catalogue());
    kiln_error error;
    assert_fails(kiln_library_set_layers(rig.library, &(kiln_layer){.catalogue = all}, 1, &error),
                 error, KILN_ERROR_ARGUMENT);
    rig_create((kiln_library_options){0});

    assert_int_equal(red_of(all, "tree.png"), 0);
    assert_int_equal(red_of(all, "hero.png"), 0x11);
    assert_int_equal(red_of(all, "owl.png"), 0x33);
    assert_ok(kiln_catalogue_verify(all, &error), error);
    assert_ok(kiln_catalogue_verify(rig_catalogue(), &error), error);
    extra_file.bytes[extra->images[0].payload.offset] ^= 1;
    scratch_write_bytes(rig.folder, "extra.kcat", extra_file.bytes, extra_file.size);
    assert_fails(kiln_catalogue_verify(all, &error), error, KILN_ERROR_DAMAGED);
    kiln_release(all);
}

TEST(a_layer_that_keeps_existing_ids_only_adds) {
    rig_start(game_sample(), plain);
    game *mod = game_sample();
    game_program(mod, "fx:program", SWAPPED);
    game_image(mod, "hero.png", 8, YELLOW);
    game_sheet(mod, "mod:knight", "hero.png", "fx:material");
    lay_over(mod, true);
    rig_finish();
    assert_string_equal(rig_changes(), "+image hero.png#layer1, +sheet mod:knight");
    assert_int_equal(rig_color_of("world:hero"), RED);
    assert_int_equal(rig_color_of("mod:knight"), YELLOW);
}

TEST(any_stack_of_layers_lists_each_id_once_in_order_from_the_layer_that_wins) {
    enum {
        LAYERS = 4,
        NAMES = 12
    };
    uint64_t seed = 1;
    for (int round = 0; round < 30; round++) {
        kiln_layer layers[LAYERS];
        uint32_t expected[NAMES] = {0}; /* the side of the winning image */
        for (uint32_t i = 0; i < LAYERS; i++) {
            bool keep = random_below(&seed, 3) == 0;
            game *layer = game_new();
            for (uint32_t name = 0; name < NAMES; name++) {
                if (random_below(&seed, 3) == 0) {
                    game_image(layer, scratch_format("%02u.png", name), i + 1, RED);
                    expected[name] = keep && expected[name] ? expected[name] : i + 1;
                }
            }
            layers[i] = (kiln_layer){NULL, file_open(game_bake(layer), NULL), keep};
        }
        rig_create((kiln_library_options){.layers = layers, .layer_count = LAYERS});
        const kiln_contents *contents = kiln_catalogue_get_contents(rig_catalogue());
        uint32_t count = 0;
        for (uint32_t name = 0; name < NAMES; name++) {
            if (expected[name]) {
                assert_true(count < contents->image_count);
                assert_string_equal(contents->images[count].id.text,
                                    scratch_format("%02u.png", name));
                assert_int_equal(contents->images[count++].width, expected[name]);
            }
        }
        assert_int_equal(contents->image_count, count);
        for (uint32_t i = 0; i < LAYERS; i++) {
            kiln_release(layers[i].catalogue);
        }
    }
}

/* The verdict needs no device and no residency. */
static void assert_mismatch(game *base, game *mod, kiln_code code, const char *asset,
                            const char *cause) {
    rig_save(base);
    for (int way = 0; way < 3; way++) {
        kiln_library_options options = rig_options((kiln_library_options){.on_demand = way == 1});
        options.device = way == 2 ? NULL : rig.device;
        rig_create(options);
        int creations = gl_spy.creations;
        lay_over(mod, false);
        rig_finish_refused(code);
        assert_string_equal(rig.refusal.asset, asset);
        assert_contains(rig.refusal.message, cause);
        assert_lacks(strstr(rig.refusal.message, asset) + 1, asset);
        assert_int_equal(gl_spy.creations, creations);
    }
}

TEST(a_program_that_does_not_fit_the_bases_material_is_refused) {
    game *mod = game_new();
    kiln_program_info *program = game_program(mod, "fx:program", PLAIN);
    EDIT(program->reflection.uniforms[1], kiln_variable).type = "mat3";
    assert_mismatch(
        game_sample(), mod, KILN_ERROR_INTERFACE, "fx:material",
        scratch_format("(with program \"fx:program\" from %s/mod.kcat)", rig.folder.path));
    assert_string_equal(rig.refusal.key, "model");
}

TEST(an_image_that_does_not_fit_a_grid_a_font_or_a_sampler_is_refused) {
    game *mod = game_new();
    game_image(mod, "hero.png", 7, RED);
    assert_mismatch(game_sample(), mod, KILN_ERROR_DAMAGED, "world:hero", "mod.kcat");

    game *base = game_new();
    game_image(base, "hero.png", 8, RED);
    game_font(base, "ui:font", "hero.png");
    game_image(mod, "hero.png", 3, RED);
    assert_mismatch(base, mod, KILN_ERROR_DAMAGED, "ui:font", "hero.png");

    base = game_sample();
    kiln_default_image choice = {ID("image"), ID("hero.png")};
    kiln_material_info *material = game_material(base, "fx:material", "fx:program");
    material->images = &choice;
    material->image_count = 1;
    game_image(mod, "hero.png", 8, RED)->cube = true;
    assert_mismatch(base, mod, KILN_ERROR_WRONG_TYPE, "fx:material", "a cube");
}

static const kiln_attribute instanced[] = {{.name = "in_Position", .count = 3},
                                           {.name = "in_Texcoord", .count = 2},
                                           {.name = "a_offset", .count = 2, .per_instance = true}};
static const kiln_layout instanced_layout = {instanced, 3};

TEST(a_material_that_does_not_suit_a_sheet_or_a_style_is_refused) {
    game *mod = game_new();
    game_material(mod, "fx:material", "fx:program")->contract.layout = instanced_layout;
    assert_mismatch(game_sample(), mod, KILN_ERROR_GEOMETRY, "world:hero", "a_offset");

    game *base = game_sample();
    kiln_style_info *style = game_style(base, "fx:style", "fx:material");
    kiln_material_info *material = game_material(mod, "fx:material", "fx:program");
    EDIT(material->contract.parameters[0], kiln_parameter).key = ID("picture");
    material->policy_count = 0;
    assert_mismatch(base, mod, KILN_ERROR_UNKNOWN_KEY, "fx:style", "parameter \"image\"");

    kiln_style_parameter offered = {ID("picture"), NULL, kiln_float(1), 0, 1};
    *style = (kiln_style_info){style->id, .parameters = &offered, .parameter_count = 1,
                               .mesh_material = ID("fx:material")};
    assert_mismatch(base, mod, KILN_ERROR_WRONG_TYPE, "fx:style", "parameter \"picture\"");
}

TEST(a_reference_that_no_layer_answers_is_refused) {
    game *mod = game_new();
    game_sheet(mod, "mod:knight", "hero.png", "fx:absent");
    assert_mismatch(game_sample(), mod, KILN_ERROR_NOT_FOUND, "mod:knight",
                    "material \"fx:absent\"");
    mod = game_new();
    game_material(mod, "mod:material", "fx:absent");
    assert_mismatch(game_sample(), mod, KILN_ERROR_NOT_FOUND, "mod:material",
                    "program \"fx:absent\"");
    mod = game_new();
    game_style(mod, "mod:style", "fx:absent");
    assert_mismatch(game_sample(), mod, KILN_ERROR_NOT_FOUND, "mod:style", "pass \"main\"");
}

static kiln_material *manual_material(kiln_device *device, const char *color, kiln_layout layout) {
    kiln_error error;
    kiln_program_info info = *game_program(game_new(), "by hand", color);
    info = (kiln_program_info){info.id, .vertex = info.vertex, .fragment = info.fragment};
    kiln_contract contract = game_material(game_new(), "unused", "unused")->contract;
    contract.layout = layout;
    kiln_program *program = kiln_program_create(device, &info, &error);
    kiln_pipeline *pipeline = program ? kiln_pipeline_create(program, &contract, &error) : NULL;
    assert_ok(pipeline, error);
    kiln_material *material =
        kiln_material_create(&(kiln_material_options){"by hand", .pipeline = pipeline}, &error);
    assert_ok(material, error);
    kiln_release(pipeline);
    kiln_release(program);
    return material;
}

static void set_manual(const char *id, const char *color) {
    kiln_error error;
    kiln_material *material = color ? manual_material(rig.device, color, (kiln_layout){0}) : NULL;
    char *text = strdup(id);
    assert_ok(kiln_library_set_material(rig.library, ID(text), material, &error), error);
    free(text);
    kiln_release(material);
}

TEST(a_manual_material_is_replaced_by_key_while_its_readers_keep_the_old_one) {
    rig_start(game_sample(), plain);
    set_manual("my:glow", SWAPPED);
    set_manual("a:first", PLAIN);
    set_manual("z:last", PLAIN);
    rig_finish();
    assert_string_equal(rig_changes(), "+material a:first, +material my:glow, +material z:last");
    kiln_material *old =
        kiln_retain(kiln_generation_find_material(rig.assets, ID("my:glow"), NULL));

    set_manual("my:glow", PLAIN ".grba");
    set_manual("a:first", NULL);
    rig_finish();
    assert_string_equal(rig_changes(), "-material a:first, ~material my:glow");
    const kiln_sheet *hero = kiln_generation_find_sheet(rig.assets, ID("world:hero"), NULL);
    const kiln_material *new = kiln_generation_find_material(rig.assets, ID("my:glow"), NULL);
    assert_int_equal(rig_play(rig_record(hero, new)), GREEN);
    assert_int_equal(rig_play(rig_record(hero, old)), BLUE);
    kiln_release(old);
}

TEST(a_manual_material_covers_the_catalogues_through_reloads) {
    game *next = game_sample();
    rig_start(next, plain);
    set_manual("fx:material", SWAPPED);
    rig_finish();
    assert_int_equal(rig_color_of("world:hero"), BLUE);
    game_program(next, "fx:program", PLAIN ".grba");
    rig_reload(next);
    assert_string_equal(rig_changes(), "~program fx:program");
    assert_int_equal(rig_color_of("world:hero"), BLUE);
    set_manual("fx:material", NULL);
    rig_finish();
    assert_int_equal(rig_color_of("world:hero"), GREEN);
}

TEST(a_manual_material_that_cannot_serve_is_refused_at_once) {
    rig_start(game_sample(), plain);
    kiln_error error;
    kiln_material *material = manual_material(rig.device, PLAIN, instanced_layout);
    assert_fails(kiln_library_set_material(rig.library, ID("fx:material"), material, &error), error,
                 KILN_ERROR_GEOMETRY);
    assert_string_equal(error.asset, "world:hero");
    assert_fails(kiln_library_set_material(rig.library, (kiln_id){1, NULL}, material, &error),
                 error, KILN_ERROR_ARGUMENT);
    kiln_release(material);

    kiln_device *other = kiln_gl_device_create(
        &(kiln_gl_options){.get_proc_address = host_get_proc_address}, &error);
    assert_ok(other, error);
    material = manual_material(other, PLAIN, (kiln_layout){0});
    assert_fails(kiln_library_set_material(rig.library, ID("my:own"), material, &error), error,
                 KILN_ERROR_DEVICE);
    kiln_release(material);
    kiln_device_destroy(other);
    rig_finish();
    assert_int_equal(kiln_generation_get_number(rig.assets), 1);
}

TEST(a_relative_path_outlasts_a_change_of_working_directory) {
    char home[4096];
    game *next = game_sample();
    rig_save(next);
    require(getcwd(home, sizeof home) && chdir(rig.folder.path) == 0, "cannot change folder");
    rig_create(rig_options(
        (kiln_library_options){.layers = &(kiln_layer){.path = "game.kcat"}, .layer_count = 1}));
    assert_int_equal(chdir(home), 0);
    game_image(next, "tree.png", 8, YELLOW);
    rig_reload(next);
    assert_int_equal(rig_color_of("forest:tree"), YELLOW);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(sprites_use_a_later_layers_material_until_it_is_taken_off),
        RIG_TEST(a_replaced_program_or_image_reaches_what_the_base_made_of_it),
        RIG_TEST(a_generations_catalogue_reads_each_image_from_the_layer_that_wins),
        RIG_TEST(a_layer_that_keeps_existing_ids_only_adds),
        RIG_TEST(any_stack_of_layers_lists_each_id_once_in_order_from_the_layer_that_wins),
        RIG_TEST(a_program_that_does_not_fit_the_bases_material_is_refused),
        RIG_TEST(an_image_that_does_not_fit_a_grid_a_font_or_a_sampler_is_refused),
        RIG_TEST(a_material_that_does_not_suit_a_sheet_or_a_style_is_refused),
        RIG_TEST(a_reference_that_no_layer_answers_is_refused),
        RIG_TEST(a_manual_material_is_replaced_by_key_while_its_readers_keep_the_old_one),
        RIG_TEST(a_manual_material_covers_the_catalogues_through_reloads),
        RIG_TEST(a_manual_material_that_cannot_serve_is_refused_at_once),
        RIG_TEST(a_relative_path_outlasts_a_change_of_working_directory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

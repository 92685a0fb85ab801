/* Loading and explicit reloading: what is shared, what is reported, and what old holders keep. */
#include "tests/runtime/library/rig.h"

#include <dirent.h>
#include <math.h>
#include <stdlib.h>

static const kiln_library_options plain;

static const kiln_material *material_of(const char *id) {
    return kiln_generation_find_material(rig.assets, ID(id), NULL);
}

static const kiln_texture *texture_of(const char *path) {
    return kiln_generation_find_texture(rig.assets, ID(path), NULL);
}

static int count_entries(const char *path) {
    DIR *folder = opendir(path);
    require(folder, "cannot list %s", path);
    int count = 0;
    while (readdir(folder)) {
        count++;
    }
    closedir(folder);
    return count;
}

TEST(a_new_library_has_loaded_everything_and_started_no_thread) {
    int threads = count_entries("/proc/self/task");
    rig_start(game_sample(), plain);
    assert_int_equal(count_entries("/proc/self/task"), threads);
    assert_int_equal(kiln_generation_get_number(rig.assets), 1);
    assert_int_equal(rig.published, 1);
    assert_string_equal(rig_changes(),
                        "+program fx:program, +material fx:material, +image hero.png, "
                        "+image tree.png, +sheet forest:tree, +sheet world:hero");
    assert_int_equal(rig_color_of("world:hero"), RED);
    assert_int_equal(rig_color_of("forest:tree"), GREEN);
    assert_int_equal(kiln_texture_get_info(texture_of("hero.png"))->level_count, 4);
    assert_null(kiln_library_get_error(rig.library));
}

TEST(an_idle_update_and_lookups_allocate_nothing) {
    rig_start(game_sample(), plain);
    size_t made = rig.memory.made;
    assert_ptr_equal(kiln_library_update(rig.library), rig.assets);
    assert_non_null(kiln_generation_find_sheet(rig.assets, ID("world:hero"), NULL));
    assert_int_equal(rig.memory.made, made);
}

TEST(a_library_that_does_not_watch_fails_without_its_file) {
    kiln_error error;
    kiln_library_options options = rig_options(plain);
    assert_fails(kiln_library_create(&options, &error), error, KILN_ERROR_IO);
    assert_contains(error.message, rig.path);
}

TEST(wrong_options_are_named) {
    kiln_error error;
    kiln_layer neither = {0};
    const kiln_library_options wrong[] = {
        {.path = "a", .layers = &neither, .layer_count = 1},
        {.layers = &neither, .layer_count = 1},
        {.layer_count = 1},
        {.budget_ms = -1},
        {.budget_ms = NAN},
        {.allocator.free = counting_allocator(&rig.memory).free},
    };
    for (size_t i = 0; i < KILN_COUNT(wrong); i++) {
        assert_fails(kiln_library_create(&wrong[i], &error), error, KILN_ERROR_ARGUMENT);
    }
    assert_fails(kiln_library_create(NULL, &error), error, KILN_ERROR_ARGUMENT);
    assert_fails(kiln_library_create(&(kiln_library_options){.workers = 100000}, &error), error,
                 KILN_ERROR_LIMIT);
    assert_fails(kiln_generation_find_sheet(NULL, ID("a:b"), &error), error, KILN_ERROR_ARGUMENT);
}

TEST(one_changed_image_of_400_is_one_upload_and_no_link) {
    game *art = game_sample();
    for (uint32_t i = 0; i < 398; i++) {
        const char *path = scratch_format("art/%03u.png", i);
        game_image(art, path, 8, i << 8 | 0x100000FF);
        game_sheet(art, scratch_format("art:%03u", i), path, "fx:material");
    }
    int textures = gl_spy.textures;
    rig_start(art, plain);
    assert_int_equal(gl_spy.textures, textures + 400);
    assert_int_equal(rig_color_of("art:200"), 0x1000C8FF);
    gl_counts before = gl_spy;
    const kiln_material *material = material_of("fx:material");

    game_image(art, "art/200.png", 8, BLUE);
    rig_reload(art);
    assert_string_equal(rig_changes(), "~image art/200.png, ~sheet art:200");
    assert_int_equal(rig_color_of("art:200"), BLUE);
    assert_int_equal(gl_spy.uploads, before.uploads + 1);
    assert_int_equal(gl_spy.links, before.links);
    assert_int_equal(gl_spy.live, before.live);
    assert_ptr_equal(material_of("fx:material"), material);
}

TEST(a_changed_program_changes_its_materials_and_sheets_and_uploads_nothing) {
    game *next = game_sample();
    rig_start(next, plain);
    int uploads = gl_spy.uploads;
    game_program(next, "fx:program", SWAPPED);
    rig_reload(next);
    assert_string_equal(rig_changes(),
                        "~program fx:program, ~material fx:material, ~sheet world:hero");
    assert_int_equal(rig_color_of("world:hero"), BLUE);
    assert_int_equal(gl_spy.uploads, uploads);
}

TEST(a_changed_material_makes_no_gl_object) {
    game *next = game_sample();
    rig_start(next, plain);
    rig_reload(next);
    int creations = gl_spy.creations;
    kiln_default_image choice = {ID("image"), ID("tree.png")};
    kiln_material_info *material = game_material(next, "fx:material", "fx:program");
    material->images = &choice;
    material->image_count = 1;
    rig_reload(next);
    assert_string_equal(rig_changes(), "~material fx:material, ~sheet world:hero");
    assert_int_equal(gl_spy.creations, creations);
}

TEST(equal_content_is_shared_whatever_it_is_called) {
    rig_start(game_sample(), plain);
    int creations = gl_spy.creations;
    game *next = game_new();
    game_program(next, "other:program", PLAIN);
    game_material(next, "other:material", "other:program");
    game_image(next, "a.png", 8, RED);
    game_image(next, "b.png", 8, RED);
    rig_reload(next);
    assert_int_equal(gl_spy.creations, creations);
    assert_ptr_equal(texture_of("a.png"), texture_of("b.png"));

    int uploads = gl_spy.uploads;
    game_image(next, "a.png", 8, BLUE);
    game_image(next, "b.png", 8, BLUE);
    rig_reload(next);
    assert_int_equal(gl_spy.uploads, uploads + 1);
}

TEST(an_id_tells_when_its_asset_cell_or_clip_has_gone) {
    rig_start(game_sample(), plain);
    game *next = game_new();
    game_image(next, "tree.png", 8, GREEN);
    kiln_sheet_info *tree = game_sheet(next, "forest:tree", "tree.png", NULL);
    tree->grid.columns = 1;
    tree->clip_count = 0;
    game_sheet(next, "forest:bush", "tree.png", NULL);
    rig_reload(next);
    assert_string_equal(rig_changes(),
                        "-program fx:program, -material fx:material, -image hero.png, "
                        "+sheet forest:bush, ~sheet forest:tree, -sheet world:hero");
    kiln_error error;
    assert_fails(kiln_generation_find_sheet(rig.assets, ID("world:hero"), &error), error,
                 KILN_ERROR_NOT_FOUND);
    assert_string_equal(error.asset, "world:hero");
    const kiln_sheet_info *info =
        kiln_sheet_get_info(kiln_generation_find_sheet(rig.assets, ID("forest:tree"), NULL));
    kiln_cell cell;
    assert_fails(kiln_sheet_cell(info, 1, &cell, &error), error, KILN_ERROR_NOT_FOUND);
    assert_string_equal(error.asset, "forest:tree");
    assert_fails(kiln_sheet_find_clip(info, ID("walk"), ID(NULL), &error), error,
                 KILN_ERROR_NOT_FOUND);
    assert_contains(error.message, "walk");
}

TEST(frames_and_handles_keep_the_old_picture_whatever_happens_to_file_and_library) {
    game *next = game_sample();
    rig_start(next, plain);
    kiln_sheet *sheet = kiln_retain(kiln_generation_find_sheet(rig.assets, ID("world:hero"), NULL));
    kiln_frame *frame = rig_record(sheet, NULL);
    game_image(next, "hero.png", 8, YELLOW);
    rig_reload(next);
    kiln_generation *second = kiln_library_retain_generation(rig.library);
    game_program(next, "fx:program", SWAPPED);
    rig_reload(next);
    assert_int_equal(rig_color_of("world:hero"), 0x00FFFFFF);

    scratch_write(rig.folder, "game.kcat", "");
    kiln_library_destroy(rig.library);
    rig.library = NULL;
    assert_int_equal(rig_play(frame), RED);
    assert_int_equal(rig_play(rig_record(sheet, NULL)), RED);
    assert_string_equal(kiln_sheet_get_info(sheet)->clips[0].name.text, "walk");
    rig.assets = second;
    assert_int_equal(rig_color_of("world:hero"), YELLOW);
    kiln_release(sheet);
    kiln_release(second);
}

TEST(old_files_are_closed) {
    game *next = game_sample();
    game_font(next, "ui:font", "tree.png");
    rig_start(next, plain);
    int files = count_entries("/proc/self/fd");
    for (uint32_t i = 1; i <= 5; i++) {
        game_image(next, "hero.png", 8, i);
        rig_reload(next);
    }
    assert_int_equal(count_entries("/proc/self/fd"), files);
}

TEST(large_old_files_are_closed_too_though_on_a_thread_that_then_ends) {
    game *next = game_sample();
    game_font(next, "ui:font", "tree.png");
    char *comment = memset(scratch_allocate(2 << 20), ' ', (2 << 20) - 1);
    game_sheet(next, "world:wordy", "hero.png", "fx:material")->description = comment;
    rig_save(next);
    int files = count_entries("/proc/self/fd");
    rig_create((kiln_library_options){.device = rig.device, .path = rig.path});
    int threads = count_entries("/proc/self/task");
    for (uint32_t i = 1; i <= 5; i++) {
        game_image(next, "hero.png", 8, i);
        rig_reload(next);
    }
    rig_update_until(count_entries("/proc/self/fd") == files + 1 &&
                     count_entries("/proc/self/task") <= threads);
    rig_reload(next);
    kiln_library_destroy(rig.library);
    rig.library = NULL;
    assert_int_equal(count_entries("/proc/self/fd"), files);
}

TEST(named_passes_default_images_and_fonts_follow_what_they_refer_to) {
    game *next = game_sample();
    game_program(next, "fx:normals", SWAPPED);
    kiln_material_info pass = *game_material(game_new(), "normals", "fx:normals");
    kiln_default_image choice = {ID("image"), ID("tree.png")};
    kiln_material_info *material = game_material(next, "fx:material", "fx:program");
    material->passes = &pass;
    material->pass_count = 1;
    material->images = &choice;
    material->image_count = 1;
    game_font(next, "ui:font", "tree.png");
    game_style(next, "fx:style", "fx:material");
    rig_start(next, plain);
    const kiln_sheet *hero = kiln_generation_find_sheet(rig.assets, ID("world:hero"), NULL);
    const kiln_material *normals =
        kiln_material_find_pass(material_of("fx:material"), ID("normals"));
    assert_int_equal(rig_play(rig_record(hero, normals)), BLUE);

    game_image(next, "tree.png", 8, WHITE);
    rig_reload(next);
    assert_string_equal(rig_changes(),
                        "~material fx:material, ~image tree.png, ~sheet forest:tree, "
                        "~sheet world:hero, ~font ui:font, ~style fx:style");
    const kiln_value *image = kiln_material_find_default(material_of("fx:material"), ID("image"));
    assert_ptr_equal(image->as.binding.texture, texture_of("tree.png"));
    const kiln_font *font = kiln_generation_find_font(rig.assets, ID("ui:font"), NULL);
    assert_string_equal(kiln_font_get_info(font)->id.text, "ui:font");
    assert_int_equal(kiln_catalogue_find_style(rig_catalogue(), ID("fx:style"), NULL)->pass_count,
                     1);
}

TEST(a_reload_can_come_from_any_source) {
    rig_create((kiln_library_options){.device = rig.device});
    assert_int_equal(kiln_generation_get_number(rig.assets), 0);
    assert_int_equal(kiln_catalogue_get_contents(rig_catalogue())->sheet_count, 0);

    kiln_error error;
    catalogue_file file = game_bake(game_sample());
    kiln_layer layer = {.catalogue = file_open_counted(&file, &rig.memory, &error)};
    assert_ok(kiln_library_set_layers(rig.library, &layer, 1, &error), error);
    kiln_release(layer.catalogue);
    rig.assets = kiln_library_update(rig.library);
    assert_int_equal(kiln_generation_get_number(rig.assets), 1);
    assert_int_equal(rig_color_of("world:hero"), RED);
}

TEST(a_budget_spreads_the_work_and_publishes_it_whole) {
    game *next = game_sample();
    rig_start(next, (kiln_library_options){.budget_ms = 1e-6});
    game_image(next, "hero.png", 8, YELLOW);
    game_image(next, "tree.png", 8, BLUE);
    rig_save(next);
    kiln_library_reload(rig.library);
    int uploads = gl_spy.uploads;
    int updates = 0;
    for (; kiln_generation_get_number(rig.assets) == 1; updates++) {
        assert_int_equal(rig_color_of("world:hero"), RED);
        assert_int_equal(rig_color_of("forest:tree"), GREEN);
        int before = gl_spy.uploads;
        rig.assets = kiln_library_update(rig.library);
        assert_in_range(gl_spy.uploads - before, 0, 1);
        assert_in_range(updates, 0, 20);
    }
    assert_int_equal(gl_spy.uploads, uploads + 2);
    assert_int_equal(rig_color_of("world:hero"), YELLOW);
    assert_int_equal(rig_color_of("forest:tree"), BLUE);
}

static void request_again(void *user, const kiln_generation *generation) {
    (void)user;
    if (rig.library) {
        kiln_error error;
        assert_ptr_equal(kiln_library_update(rig.library), generation);
        assert_fails(kiln_library_finish(rig.library, &error), error, KILN_ERROR_ARGUMENT);
        kiln_library_reload(rig.library);
    }
}

TEST(a_callback_may_make_a_request_which_waits_for_the_next_update) {
    rig_start(game_sample(), (kiln_library_options){.published = request_again});
    rig_reload(game_sample());
    assert_int_equal(kiln_generation_get_number(rig.assets), 2);
    assert_int_equal(kiln_generation_get_number(kiln_library_update(rig.library)), 3);
}

TEST(a_library_that_outlives_its_device_refuses_new_work) {
    game *next = game_sample();
    rig_start(next, plain);
    kiln_device_destroy(rig.device);
    rig.gpu->device = NULL;
    game_image(next, "hero.png", 8, BLUE);
    rig_reload_refused(next, KILN_ERROR_DEVICE);
}

TEST(without_a_device_there_are_descriptions_pixels_and_changes) {
    game *next = game_sample();
    game_font(next, "ui:font", "tree.png");
    rig_save(next);
    kiln_library_options options = rig_options(plain);
    options.device = NULL;
    int creations = gl_spy.creations;
    rig_create(options);
    game_image(next, "hero.png", 8, 0x01020304);
    rig_reload(next);
    assert_string_equal(rig_changes(), "~image hero.png, ~sheet world:hero");

    kiln_error error;
    uint8_t pixels[4 * (64 + 16 + 4 + 1)];
    const kiln_image_info *image = kiln_catalogue_find_image(rig_catalogue(), ID("hero.png"), NULL);
    assert_ok(kiln_catalogue_read_image(rig_catalogue(), image, pixels, sizeof pixels, &error),
              error);
    assert_memory_equal(pixels + sizeof pixels - 4, "\1\2\3\4", 4);
    const kiln_sheet_info *hero =
        kiln_catalogue_find_sheet(rig_catalogue(), ID("world:hero"), NULL);
    const kiln_material_info *material =
        kiln_catalogue_find_material(rig_catalogue(), hero->material, NULL);
    assert_contains(
        kiln_catalogue_find_program(rig_catalogue(), material->program, NULL)->fragment.glsl,
        PLAIN);
    assert_int_equal(kiln_catalogue_find_image(rig_catalogue(), hero->image, NULL)->width, 8);
    assert_int_equal(kiln_catalogue_find_font(rig_catalogue(), ID("ui:font"), NULL)->glyph_count,
                     1);
    assert_fails(kiln_generation_find_sheet(rig.assets, hero->id, &error), error,
                 KILN_ERROR_DEVICE);
    assert_int_equal(gl_spy.creations, creations);
}

int main(void) {
    /* Threads and files are counted, and on a busy machine Mesa's cache adds some of each. */
    setenv("MESA_SHADER_CACHE_DISABLE", "true", 1);
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_new_library_has_loaded_everything_and_started_no_thread),
        RIG_TEST(an_idle_update_and_lookups_allocate_nothing),
        RIG_TEST(a_library_that_does_not_watch_fails_without_its_file),
        RIG_TEST(wrong_options_are_named),
        RIG_TEST(one_changed_image_of_400_is_one_upload_and_no_link),
        RIG_TEST(a_changed_program_changes_its_materials_and_sheets_and_uploads_nothing),
        RIG_TEST(a_changed_material_makes_no_gl_object),
        RIG_TEST(equal_content_is_shared_whatever_it_is_called),
        RIG_TEST(an_id_tells_when_its_asset_cell_or_clip_has_gone),
        RIG_TEST(frames_and_handles_keep_the_old_picture_whatever_happens_to_file_and_library),
        RIG_TEST(old_files_are_closed),
        RIG_TEST(large_old_files_are_closed_too_though_on_a_thread_that_then_ends),
        RIG_TEST(named_passes_default_images_and_fonts_follow_what_they_refer_to),
        RIG_TEST(a_reload_can_come_from_any_source),
        RIG_TEST(a_budget_spreads_the_work_and_publishes_it_whole),
        RIG_TEST(a_callback_may_make_a_request_which_waits_for_the_next_update),
        RIG_TEST(a_library_that_outlives_its_device_refuses_new_work),
        RIG_TEST(without_a_device_there_are_descriptions_pixels_and_changes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

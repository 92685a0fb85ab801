/* The catalogues of fixtures/format-1, which every release must open, verify and draw. */
#include "tests/runtime/format/frozen.h"
#include "tests/support/bake.h"
#include "tests/support/gpu.h"

#include <kiln/forward.h>
#include <kiln/stylize.h>

#define FROZEN "fixtures/format-1/"

enum {
    SIDE = 16
};

static kiln_error error;

/* ---- What they hold ---- */

TEST(both_verify_and_together_use_every_section_record_and_field) {
    /* The first two have one value in format 1. A second page of glyphs would take megabytes. */
    assert_string_equal(frozen_unused_fields(WORDS(FROZEN "lz4.kcat", FROZEN "none.kcat"), 1),
                        "parameter.missing_value image.format glyph.page ");
}

TEST(a_font_is_hinted_if_its_source_said_so) {
    kiln_catalogue *catalogue = frozen_open(FROZEN "lz4.kcat");
    assert_true(kiln_catalogue_find_font(catalogue, kiln_id_of("old:tally"), NULL)->hinted);
    assert_false(kiln_catalogue_find_font(catalogue, kiln_id_of("old:serif"), NULL)->hinted);
    kiln_release(catalogue);
}

TEST(an_image_of_several_blocks_has_its_pixels) {
    kiln_catalogue *catalogue = frozen_open(FROZEN "lz4.kcat");
    const kiln_image_info *bands =
        kiln_catalogue_find_image(catalogue, kiln_id_of("graphics/bands.png"), &error);
    assert_ok(bands, error);
    size_t size = kiln_image_size(bands);
    uint8_t *pixels = scratch_allocate(size);
    assert_ok(kiln_catalogue_read_image(catalogue, bands, pixels, size, &error), error);

    int width, height;
    const uint8_t *source =
        scratch_read_png((scratch){FROZEN "source"}, "graphics/bands.png", &width, &height);
    assert_true(4 * width * height > 1 << 20);
    for (int y = 0; y < height; y++) {
        assert_memory_equal(pixels + 4 * width * (height - 1 - y), source + 4 * width * y,
                            4 * width);
    }
    kiln_release(catalogue);
}

/* ---- What their source bakes to today ---- */

static const char *baked_today(void) {
    static const char *path;
    if (!path) {
        path = scratch_path(scratch_new(), "today.kcat");
        const char *manifestc = built_program("manifestc");
        assert_status(run_program_in(FROZEN, manifestc, "build", "source", "-o", path), 0);
    }
    return path;
}

TEST(their_source_gives_the_same_assets) {
    assert_same_assets(FROZEN "lz4.kcat", baked_today(), 1);
}

typedef struct picture {
    const kiln_image_info *image;
    uint8_t *pixels;
} picture;

static picture read_picture(const kiln_catalogue *catalogue, kiln_id path) {
    picture read = {.image = kiln_catalogue_find_image(catalogue, path, &error)};
    assert_ok(read.image, error);
    size_t size = kiln_image_size(read.image);
    read.pixels = scratch_allocate(size);
    assert_ok(kiln_catalogue_read_image(catalogue, read.image, read.pixels, size, &error), error);
    return read;
}

/* The colour of a transparent pixel may have been bled. */
static void assert_look_alike(const uint8_t *old, const uint8_t *new, size_t count, kiln_id id) {
    for (size_t i = 0; i < 4 * count; i += 4) {
        require(old[i + 3] == new[i + 3] && (old[i + 3] == 0 || memcmp(old + i, new + i, 3) == 0),
                "%s has other pixels", id.text);
    }
}

static const uint8_t *glyph_row(picture page, const kiln_glyph *glyph, uint32_t y) {
    return page.pixels +
           4 * ((page.image->height - 1 - glyph->y - y) * page.image->width + glyph->x);
}

TEST(their_source_gives_the_same_pictures_and_glyphs) {
    kiln_catalogue *old = frozen_open(FROZEN "lz4.kcat"), *new = frozen_open(baked_today());
    const kiln_contents *contents = kiln_catalogue_get_contents(old);
    for (uint32_t i = 0; i < contents->image_count; i++) {
        const kiln_image_info *image = &contents->images[i];
        if (!strchr(image->id.text, '#')) {
            assert_look_alike(read_picture(old, image->id).pixels,
                              read_picture(new, image->id).pixels,
                              kiln_image_level(image, 0).size / 4, image->id);
        }
    }
    for (uint32_t i = 0; i < contents->font_count; i++) {
        const kiln_font_info *was = &contents->fonts[i];
        const kiln_font_info *is = kiln_catalogue_find_font(new, was->id, &error);
        assert_ok(is, error);
        picture old_page = read_picture(old, was->pages[0]),
                new_page = read_picture(new, is->pages[0]);
        for (const kiln_glyph *glyph = was->glyphs; glyph < was->glyphs + was->glyph_count;
             glyph++) {
            const kiln_glyph *today = kiln_font_find_glyph(is, glyph->index);
            require(today, "glyph %u has gone", glyph->index);
            for (uint32_t y = 0; y < glyph->height; y++) {
                assert_look_alike(glyph_row(old_page, glyph, y), glyph_row(new_page, today, y),
                                  glyph->width, was->id);
            }
        }
    }
    kiln_release(old);
    kiln_release(new);
}

/* ---- What they draw ---- */

typedef struct game {
    gpu *gpu;
    kiln_library *library;
    const kiln_generation *assets;
} game;

/* The state starts as the catalogue's path, or NULL for today's. */
static int start_game(void **state) {
    game *self = scratch_allocate(sizeof *self);
    const char *path = *state ? *state : baked_today();
    self->gpu = gpu_open(SIDE, SIDE, NULL);
    self->library = kiln_library_create(
        &(kiln_library_options){.device = self->gpu->device, .path = path}, &error);
    assert_ok(self->library, error);
    self->assets = kiln_library_update(self->library);
    *state = self;
    return 0;
}

static int end_game(void **state) {
    game *self = *state;
    kiln_library_destroy(self->library);
    gpu_close(self->gpu);
    return 0;
}

static void a_clip_draws_through_its_material(void **state) {
    game *self = *state;
    const kiln_sheet *picker =
        kiln_generation_find_sheet(self->assets, kiln_id_of("old:picker"), &error);
    assert_ok(picker, error);
    const kiln_clip *pick = kiln_sheet_find_clip(kiln_sheet_get_info(picker), kiln_id_of("pick"),
                                                 kiln_id_of("west"), &error);
    uint32_t cell;
    assert_ok(pick && kiln_clip_cell_at(pick, 200, &cell, &error), error);
    kiln_pass *pass = gpu_begin(self->gpu, 0, 0, 0, 1);
    assert_ok(
        kiln_pass_add_sprite(pass, picker, cell, &(kiln_placement){.y = SIDE - 6}, NULL, &error),
        error);
    gpu_play(self->gpu);
    /* The cell starts at (8, 18) of an image whose red is 20 x and whose blue is 10 y. The material
     * swaps those two, and drops green. */
    for (uint32_t y = 0; y < 6; y++) {
        for (uint32_t x = 0; x < 4; x++) {
            assert_pixel(self->gpu, x, y, 10 * (18 + y) << 24 | 20 * (8 + x) << 8 | 0xFF);
        }
    }
}

static void text_draws_with_its_fallback(void **state) {
    game *self = *state;
    const kiln_font *tally =
        kiln_generation_find_font(self->assets, kiln_id_of("old:tally"), &error);
    assert_ok(tally, error);
    kiln_pass *pass = gpu_begin(self->gpu, 0, 0, 0, 1);
    assert_ok(kiln_pass_add_text(pass, tally, "0?", &(kiln_placement){.y = SIDE - 3}, NULL, &error),
              error);
    gpu_play(self->gpu);
    const char *const rows[] = {"###  # ", "# #  # ", "###  # "};
    for (uint32_t y = 0; y < 3; y++) {
        for (uint32_t x = 0; x < 7; x++) {
            assert_pixel(self->gpu, x, y, rows[y][x] == '#' ? 0xFFFFFFFF : 0x000000FF);
        }
    }
}

static void a_mesh_draws_through_its_forward_pass(void **state) {
    game *self = *state;
    const float corners[3][8] = {{0, 0}, {SIDE, 0}, {0, SIDE}};
    const kiln_mesh mesh = {.layout = kiln_layout_of(KILN_LAYOUT_POSITION3_NORMAL3_UV2),
                            .vertices = {corners, sizeof corners}};
    const kiln_forward_object object = {
        .geometry = kiln_geometry_create(self->gpu->device, &mesh, &error),
        .material = kiln_generation_find_material(self->assets, kiln_id_of("old:clay"), &error),
        .tint = (const float[]){0.5f, 1, 1, 1},
    };
    kiln_forward *forward = kiln_forward_create(self->gpu->device, NULL, &error);
    assert_ok(forward && object.geometry && object.material, error);
    const kiln_forward_scene scene = {
        .camera = &self->gpu->camera, .objects = &object, .object_count = 1};
    gpu_begin(self->gpu, 0, 0, 0, 1);
    assert_ok(kiln_forward_draw(forward, self->gpu->frame, &scene, &(kiln_surface){0}, &error),
              error);
    gpu_play(self->gpu);
    assert_pixel(self->gpu, 1, SIDE - 2, 0x666633FF);
    kiln_forward_destroy(forward);
    kiln_release(object.geometry);
}

static void a_style_runs_its_passes(void **state) {
    game *self = *state;
    kiln_style_instance *brighten =
        kiln_style_instance_create(kiln_id_of("old:brighten"), NULL, &error);
    kiln_recipe *recipe = kiln_recipe_create(NULL, &error);
    kiln_scheduler *scheduler = kiln_scheduler_create(self->gpu->device, &error);
    assert_ok(brighten && recipe && scheduler, error);
    kiln_effect_chain chain;
    assert_ok(kiln_recipe_compile(recipe, self->assets, &brighten, 1, &chain, &error), error);
    const kiln_scene scene = {.width = SIDE,
                              .height = SIDE,
                              .background = {0.1f, 0.2f, 0.4f, 1},
                              .chains = &chain,
                              .chain_count = 1};
    assert_ok(kiln_scheduler_record(scheduler, self->gpu->frame, &scene, &error), error);
    gpu_play(self->gpu);
    /* With no history yet, the passes give 1, 1.5 and 2 times the scene. */
    assert_pixel_near(self->gpu, SIDE / 2, SIDE / 2, 0x3366CCFF, 2);
    kiln_scheduler_destroy(scheduler);
    kiln_recipe_destroy(recipe);
    kiln_style_instance_destroy(brighten);
}

#define DRAWING(test, path)                                                                        \
    cmocka_unit_test_prestate_setup_teardown(test, start_game, end_game, path)
#define THEN_AND_NOW(test) DRAWING(test, FROZEN "lz4.kcat"), DRAWING(test, NULL)

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(both_verify_and_together_use_every_section_record_and_field),
        cmocka_unit_test(a_font_is_hinted_if_its_source_said_so),
        cmocka_unit_test(an_image_of_several_blocks_has_its_pixels),
        cmocka_unit_test(their_source_gives_the_same_assets),
        cmocka_unit_test(their_source_gives_the_same_pictures_and_glyphs),
        THEN_AND_NOW(a_clip_draws_through_its_material),
        DRAWING(a_clip_draws_through_its_material, FROZEN "none.kcat"),
        THEN_AND_NOW(text_draws_with_its_fallback),
        THEN_AND_NOW(a_mesh_draws_through_its_forward_pass),
        THEN_AND_NOW(a_style_runs_its_passes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

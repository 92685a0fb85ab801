/* The catalogues of fixtures/format-2, which every release must open, verify and draw. */
#include "tests/runtime/draw/canvas.h"
#include "tests/runtime/format/frozen.h"
#include "tests/support/bake.h"

#include <kiln/shaping.h>

#define FROZEN "fixtures/format-2/"

static kiln_error error;

TEST(they_verify_and_together_use_every_section_record_and_field) {
    const char *const *paths =
        WORDS(FROZEN "lz4.kcat", FROZEN "small.kcat", FROZEN "old.kcat", FROZEN "mod.kcat");
    /* The first has one value in format 2. A second page of an atlas would take megabytes. */
    assert_string_equal(frozen_unused_fields(paths, 2), "image.format place.page ");
}

TEST(their_source_gives_the_same_assets) {
    const char *today = scratch_path(scratch_new(), "today.kcat");
    const char *source = FROZEN "source";
    assert_status(run_program(built_program("manifestc"), "build", source, "-o", today), 0);
    assert_same_assets(FROZEN "small.kcat", today, 2);
}

/* A small catalogue leaves mips and bleeding to its reader, and the other has them as they were. */
TEST(the_small_one_decodes_to_the_pixels_of_the_other) {
    kiln_catalogue *both[] = {frozen_open(FROZEN "lz4.kcat"), frozen_open(FROZEN "small.kcat")};
    for (uint32_t i = 0; i < kiln_catalogue_get_contents(both[0])->image_count; i++) {
        size_t size = kiln_image_size(&kiln_catalogue_get_contents(both[0])->images[i]);
        uint8_t *pixels[] = {scratch_allocate(size), scratch_allocate(size)};
        for (int n = 0; n < 2; n++) {
            const kiln_image_info *image = &kiln_catalogue_get_contents(both[n])->images[i];
            assert_ok(kiln_catalogue_read_image(both[n], image, pixels[n], size, &error), error);
        }
        assert_memory_equal(pixels[0], pixels[1], size);
    }
    kiln_release(both[0]);
    kiln_release(both[1]);
}

static const kiln_generation *load(canvas *s) {
    const kiln_library_options options = {s->gpu->device, .path = FROZEN "lz4.kcat"};
    kiln_library *library = kiln_library_create(&options, &error);
    assert_ok(library, error);
    const kiln_generation *assets = canvas_hold(s, kiln_library_retain_generation(library));
    kiln_library_destroy(library);
    return assets;
}

TEST(a_map_draws_its_tiles_from_the_atlas) {
    canvas *s = canvas_open(8, 8, NULL);
    const kiln_map *field = kiln_generation_find_map(load(s), kiln_id_of("two:field"), &error);
    assert_ok(field && kiln_pass_add_map(s->pass, field, NULL, NULL, &error), error);
    assert_picture(s, "YYYYBBBB YYYYBBBB YYYYBBBB YYYYBBBB GGGGRRRR GGGGRRRR GGGGRRRR GGGGRRRR");
    canvas_close(s);
}

TEST(a_material_keeps_its_initialiser) {
    canvas *s = canvas_open(4, 4, NULL);
    const kiln_generation *assets = load(s);
    const kiln_sheet *tiles = kiln_generation_find_sheet(assets, kiln_id_of("two:tiles"), &error);
    const kiln_paint paint = {
        .material = kiln_generation_find_material(assets, kiln_id_of("two:dim"), &error)};
    assert_ok(tiles && paint.material &&
                  kiln_pass_add_sprite(s->pass, tiles, 3, NULL, &paint, &error),
              error);
    gpu_play(s->gpu);
    assert_pixel(s->gpu, 1, 1, 0x808000FF);
    canvas_close(s);
}

TEST(a_font_shapes_with_its_tables) {
    canvas *s = canvas_open(16, 8, NULL);
    const kiln_font *bold = kiln_generation_find_font(load(s), kiln_id_of("two:bold"), &error);
    assert_ok(bold, error);
    kiln_shaper *shaper = kiln_shaper_create(NULL, &error);
    kiln_paragraph *words = kiln_paragraph_create(
        &(kiln_paragraph_options){"aba\u2B50", bold, .shaper = shaper}, &error);
    assert_ok(shaper && words, error);
    uint32_t count = 0;
    kiln_paragraph_get_glyphs(words, UINT32_MAX, &count);
    assert_int_equal(count, 3); /* the ligature, a letter, and the other face's star */
    kiln_paragraph_destroy(words);
    kiln_shaper_destroy(shaper);
    canvas_close(s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(they_verify_and_together_use_every_section_record_and_field),
        cmocka_unit_test(their_source_gives_the_same_assets),
        cmocka_unit_test(the_small_one_decodes_to_the_pixels_of_the_other),
        cmocka_unit_test(a_map_draws_its_tiles_from_the_atlas),
        cmocka_unit_test(a_material_keeps_its_initialiser),
        cmocka_unit_test(a_font_shapes_with_its_tables),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

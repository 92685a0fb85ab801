/* The catalogues of fixtures/format-1, which every release must open, verify and draw. */
#include "runtime/base/hash.h"
#include "runtime/format/record.h"
#include "tests/support/bake.h"
#include "tests/support/gpu.h"

#include <kiln/forward.h>
#include <kiln/stylize.h>

#define FROZEN "fixtures/format-1/"

enum {
    SIDE = 16,
    MAX_FIELDS = 512,
};

static kiln_error error;

static kiln_catalogue *open_frozen(const char *path) {
    kiln_catalogue *catalogue =
        kiln_catalogue_open(&(kiln_catalogue_options){.path = path}, &error);
    assert_ok(catalogue, error);
    return catalogue;
}

/* ---- What they hold ---- */

typedef struct field_set {
    const kiln_field *fields[MAX_FIELDS];
    uint32_t count;
} field_set;

/* Returns whether it is new. */
static bool set_add(field_set *set, const kiln_field *field) {
    for (uint32_t i = 0; i < set->count; i++) {
        if (set->fields[i] == field) {
            return false;
        }
    }
    require(set->count < MAX_FIELDS, "raise MAX_FIELDS");
    set->fields[set->count++] = field;
    return true;
}

/* Adds each field that is not zero, here or below. */
static void note_used(const kiln_record_type *type, const void *record, field_set *used) {
    const void *zeroed = scratch_allocate(type->size);
    for (const kiln_field *field = type->fields; field < type->fields + type->field_count;
         field++) {
        if (field->storage || !kiln_field_equal(field, record, zeroed)) {
            set_add(used, field);
        }
        if (field->kind == KILN_FIELD_RECORD) {
            note_used(field->type, kiln_field_at(field, record), used);
        } else if (field->kind == KILN_FIELD_LIST) {
            kiln_list list = kiln_field_list(field, record);
            for (uint32_t i = 0; i < list.count; i++) {
                note_used(list.type, kiln_list_at(list, i), used);
            }
        }
    }
}

static const char *list_unused(const kiln_record_type *type, field_set *used, field_set *seen) {
    const char *names = "";
    for (const kiln_field *field = type->fields; field < type->fields + type->field_count;
         field++) {
        if (field->since > 1) {
            continue;
        }
        if (set_add(used, field)) {
            names = scratch_format("%s%s.%s ", names, type->name, field->name);
        }
        if (field->type && set_add(seen, field)) {
            names = scratch_format("%s%s", names, list_unused(field->type, used, seen));
        }
    }
    return names;
}

TEST(both_verify_and_together_use_every_section_record_and_field) {
    field_set used = {0}, seen = {0};
    for (const char *const *path = WORDS(FROZEN "lz4.kcat", FROZEN "none.kcat"); *path; path++) {
        kiln_catalogue *catalogue = open_frozen(*path);
        assert_ok(kiln_catalogue_verify(catalogue, &error), error);
        note_used(&kiln_contents_record, kiln_catalogue_get_contents(catalogue), &used);
        kiln_release(catalogue);
    }
    /* The first two have one value in format 1. A second page of glyphs would take megabytes. */
    assert_string_equal(list_unused(&kiln_contents_record, &used, &seen),
                        "parameter.missing_value image.format glyph.page ");
}

/* Of a font of one page and its glyphs' pixels, wherever on the page those lie. */
static uint64_t hash_unpacked(const char *path, const char *id) {
    kiln_catalogue *catalogue = open_frozen(path);
    kiln_font_info font = *kiln_catalogue_find_font(catalogue, kiln_id_of(id), NULL);
    const kiln_image_info *page = kiln_catalogue_find_image(catalogue, font.pages[0], NULL);
    size_t size = kiln_image_size(page);
    uint32_t *pixels = scratch_allocate(size);
    assert_ok(kiln_catalogue_read_image(catalogue, page, pixels, size, &error), error);
    kiln_glyph *glyphs = scratch_allocate(font.glyph_count * sizeof *glyphs);
    uint64_t hash = 0;
    for (uint32_t i = 0; i < font.glyph_count; i++) {
        glyphs[i] = font.glyphs[i];
        for (uint32_t y = glyphs[i].y; y < glyphs[i].y + glyphs[i].height; y++) {
            const uint32_t *row = pixels + (page->height - 1 - y) * page->width;
            hash = kiln_hash(row + glyphs[i].x, glyphs[i].width * sizeof *row, hash);
        }
        glyphs[i].x = glyphs[i].y = 0;
    }
    font.glyphs = glyphs;
    hash ^= kiln_record_hash(&kiln_font_record, &font);
    kiln_release(catalogue);
    return hash;
}

TEST(they_mean_what_their_source_means_today) {
    const char *today = scratch_path(scratch_new(), "today.kcat");
    const char *manifestc = built_program("manifestc");
    assert_status(run_program_in(FROZEN, manifestc, "build", "source", "-o", today), 0);
    /* Only the packing of one font's glyphs differs. */
    const char *changes = run_program_in(FROZEN, manifestc, "diff", "lz4.kcat", today)->out;
    assert_contains(changes, "0 added, 0 removed, 2 changed");
    assert_contains(changes, "changed image old:serif#0\n");
    assert_contains(changes, "changed font old:serif\n");
    assert_true(hash_unpacked(FROZEN "lz4.kcat", "old:serif") == hash_unpacked(today, "old:serif"));
}

TEST(a_font_is_hinted_if_its_source_said_so) {
    kiln_catalogue *catalogue = open_frozen(FROZEN "lz4.kcat");
    assert_true(kiln_catalogue_find_font(catalogue, kiln_id_of("old:tally"), NULL)->hinted);
    assert_false(kiln_catalogue_find_font(catalogue, kiln_id_of("old:serif"), NULL)->hinted);
    kiln_release(catalogue);
}

TEST(an_image_of_several_blocks_has_its_pixels) {
    kiln_catalogue *catalogue = open_frozen(FROZEN "lz4.kcat");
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

/* ---- What they draw ---- */

typedef struct game {
    gpu *gpu;
    kiln_library *library;
    const kiln_generation *assets;
} game;

/* The state starts as the catalogue's path. */
static int start_game(void **state) {
    game *self = scratch_allocate(sizeof *self);
    self->gpu = gpu_open(SIDE, SIDE, NULL);
    self->library = kiln_library_create(
        &(kiln_library_options){.device = self->gpu->device, .path = *state}, &error);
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

#define DRAWING(test, file)                                                                        \
    cmocka_unit_test_prestate_setup_teardown(test, start_game, end_game, FROZEN file)

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(both_verify_and_together_use_every_section_record_and_field),
        cmocka_unit_test(they_mean_what_their_source_means_today),
        cmocka_unit_test(a_font_is_hinted_if_its_source_said_so),
        cmocka_unit_test(an_image_of_several_blocks_has_its_pixels),
        DRAWING(a_clip_draws_through_its_material, "lz4.kcat"),
        DRAWING(a_clip_draws_through_its_material, "none.kcat"),
        DRAWING(text_draws_with_its_fallback, "lz4.kcat"),
        DRAWING(a_mesh_draws_through_its_forward_pass, "lz4.kcat"),
        DRAWING(a_style_runs_its_passes, "lz4.kcat"),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Sprite and tileset documents: what they become, and what is refused. */
#include "runtime/base/checked.h"
#include "tests/compiler/project/orchard.h"

#include <stdio.h>

#define PICKER "/sprites/picker"
#define APPLE "/sprites/apple"
#define SOIL "/tilesets/soil"
#define PERSON "/animation_profiles/person"
#define LAWN SOIL "/autotiles/lawn"
#define HEDGE SOIL "/autotiles/hedge"

static compile_result orchard;

static int compile_orchard(void **state) {
    (void)state;
    orchard = compile(&(compile_options){.root = "fixtures/orchard", .report.werror = true});
    return !orchard.ok || orchard.contents.sheet_count != 3;
}

static int free_orchard(void **state) {
    (void)state;
    compile_free(&orchard);
    return 0;
}

static const char *describe_clips(const kiln_sheet_info *sheet) {
    const char *text = "";
    for (const kiln_clip *clip = sheet->clips; clip < sheet->clips + sheet->clip_count; clip++) {
        text = scratch_format("%s%s %s @%u %s", text, clip->name.text,
                              clip->facing.text ? clip->facing.text : "-", clip->target,
                              clip->loop ? "loops" : "holds");
        for (uint32_t i = 0; i < clip->frame_count; i++) {
            text =
                scratch_format("%s %u:%u", text, clip->frames[i].cell, clip->frames[i].duration_ms);
        }
        text = scratch_format("%s\n", text);
    }
    return text;
}

TEST(entries_override_the_texture_material_and_pivot_of_their_document) {
    const kiln_sheet_info *apple = &orchard.contents.sheets[0];
    const kiln_sheet_info *picker = &orchard.contents.sheets[1];
    const kiln_sheet_info *soil = &orchard.contents.sheets[2];
    assert_string_equal(apple->id.text, "orchard:apple");
    assert_string_equal(apple->image.text, "graphics/art/soil.png");
    assert_string_equal(apple->material.text, "looks:smooth");
    assert_true(apple->pivot_x == 0.75f && apple->pivot_y == 0);
    assert_string_equal(picker->image.text, "graphics/art/picker.png");
    assert_string_equal(picker->material.text, "looks:crisp");
    assert_string_equal(picker->description, "Picks apples.");
    assert_true(picker->pivot_x == 0.5f && picker->pivot_y == 1 && !picker->tileset);
    assert_true(soil->pivot_x == 0 && soil->pivot_y == 0.25f && soil->tileset);
    assert_memory_equal(&soil->grid, (&(kiln_grid){1, 2, 4, 4, 2, 1, 2, 4}), sizeof(kiln_grid));
}

TEST(views_and_orientations_are_sorted_by_name) {
    const kiln_sheet_info *picker = &orchard.contents.sheets[1];
    assert_int_equal(picker->view_count, 2);
    const kiln_view *view = &picker->views[0];
    assert_string_equal(view->name.text, "picking");
    assert_true(view->row == 2 && view->column == 1 && view->rows == 2 && view->columns == 2);
    assert_int_equal(picker->orientation_count, 2);
    assert_int_equal(picker->orientations[0].cell, 11);
    assert_int_equal(picker->orientations[1].cell, 5);
}

TEST(a_profile_gives_a_clip_for_each_facing_after_the_explicit_one) {
    assert_string_equal(describe_clips(&orchard.contents.sheets[1]),
                        "pick east @0 holds 8:90 6:90\n"
                        "pick west @0 holds 11:90 9:90\n"
                        "stand - @0 loops 2:70 10:30\n"
                        "stand east @0 loops 1:500\n"
                        "stand west @0 loops 4:500\n");
}

TEST(tile_clips_are_sorted_by_target) {
    assert_string_equal(describe_clips(&orchard.contents.sheets[2]),
                        "sprout - @3 holds 3:800\ndrip - @6 loops 7:150\n");
}

TEST(wang_tiles_are_sorted_by_signature_and_variants_keep_their_order) {
    const kiln_autotile *lawn = &orchard.contents.sheets[2].autotiles[3];
    assert_int_equal(lawn->type, KILN_AUTOTILE_WANG_CORNER);
    assert_true(lawn->tiles[0].cell == 1 && lawn->tiles[0].weight == 2.5);
    assert_true(lawn->tiles[1].cell == 0 && lawn->tiles[1].weight == 1);
    assert_memory_equal(lawn->tiles[2].terrains, ((uint32_t[]){0, 7, 0, 2, 0, 0, 0, 7}), 32);
    const kiln_terrain *grass = &lawn->terrains[0];
    const kiln_terrain *earth = &lawn->terrains[1];
    assert_true(grass->id == 2 && grass->color == 0x20A040FF && grass->representative == 1);
    assert_true(earth->id == 7 && earth->color == 0x80402010 && earth->probability == 0.25);
    assert_int_equal(earth->representative, KILN_NO_CELL);
    assert_false(orchard.contents.sheets[2].autotiles[1].terrains[0].has_color);
}

TEST(bitmask_cases_are_sorted_by_number_and_bits_keep_their_order) {
    const kiln_autotile *bed = &orchard.contents.sheets[2].autotiles[0];
    assert_int_equal(bed->case_count, 2);
    assert_memory_equal(bed->cases, ((kiln_mask_case[]){{2, 0}, {15, 7}}), 2 * sizeof *bed->cases);
    const kiln_autotile *hedge = &orchard.contents.sheets[2].autotiles[2];
    assert_true(hedge->bit_count == 2 && hedge->bits[0] == KILN_WEST &&
                hedge->bits[1] == KILN_EAST);
}

typedef struct mistake {
    const char *pointer, *value;
    const char *code, *mentions;
    const char *reported_at; /* by default `pointer` */
} mistake;

#define MISTAKE(...)                                                                               \
    { .pointer = __VA_ARGS__ }

static const mistake mistakes[] = {
    MISTAKE("/namespace", "'Orchard'", "invalid-name", "not a valid namespace"),
    MISTAKE("/namespace", NULL, "missing-property", "namespace", ""),
    MISTAKE("/$schema", "''", "wrong-length", "empty"),
    MISTAKE("/defaults/tileset", NULL, "missing-property", "tileset", "/defaults"),
    MISTAKE("/texture", NULL, "missing-property", "no texture", PICKER),
    MISTAKE("/texture_options", "{}", "needs-kiln-version", "\"version\": \"2.0+kiln\""),
    MISTAKE("/shader", "'looks:crsip'", "unknown-reference", "did you mean \"looks:crisp\""),
    MISTAKE("/shader", "'crisp'", "invalid-name", "namespace:name"),
    MISTAKE("/sprites", "{}", "wrong-length", "empty"),
    MISTAKE("/sprites/pear", "[]", "wrong-type", "an object"),
    MISTAKE("/sprites/soil", "{" GRID(1, 1, 1, 1) "}", "duplicate-id", "orchard:soil", SOIL),
    MISTAKE("/sprites/-pear", "{" GRID(1, 1, 1, 1) "}", "invalid-name", "-pear"),
    MISTAKE(APPLE "/shader", "'looks:shaded'", "wrong-kind", "is a program"),
    MISTAKE(APPLE "/pivot/x", "-0.01", "out-of-range", "from 0 to 1"),
    MISTAKE(APPLE "/autotiles", "{}", "unknown-property", "\"animation_profile\""),
    MISTAKE(SOIL "/animation_profile", "'person'", "unknown-property", "\"autotiles\""),
    MISTAKE(PICKER "/grid", NULL, "missing-property", "grid", PICKER),
    MISTAKE(PICKER "/grid/rows", "0", "out-of-range", "at least 1"),
    MISTAKE(PICKER "/grid/origin/x", "4294967296", "out-of-range", "limit of 4294967295"),
    MISTAKE(PICKER "/grid/rows", "5592406", "limit", "16777216", PICKER "/grid"),
    MISTAKE(PICKER "/grid/cell_order", "'column-major'", "invalid-value", "row-major"),
    MISTAKE(SOIL "/grid/origin/x", "2", "grid-outside-image", "24x11", SOIL "/grid"),
    MISTAKE(SOIL "/grid/spacing/y", "2", "grid-outside-image", "23x12", SOIL "/grid"),
    MISTAKE(SOIL "/grid/frame/width", "1073741828", "grid-outside-image", "4294967319x11",
            SOIL "/grid"),
    MISTAKE(PICKER "/views/picking/columns", "3", "outside-grid", "which has 3"),
    MISTAKE(PICKER "/views/picking/rows", "4294967295", "outside-grid", "which has 4"),
    MISTAKE(PICKER "/views/picking/row", "4", "outside-grid", "0 to 3"),
    MISTAKE(PICKER "/views/picking", "{'row': 7, 'column': 0, 'rows': 5, 'columns': 1}",
            "outside-grid", "0 to 3", PICKER "/views/picking/row"),
    MISTAKE(PICKER "/orientations/icon/index", "12", "outside-grid", "0 to 11"),
    MISTAKE(PICKER "/orientations/portrait/column", "3", "outside-grid", "0 to 2"),
    MISTAKE(PICKER "/orientations/icon", "{'index': 0, 'row': 0}", "invalid-value", "both"),
    MISTAKE(PICKER "/orientations/icon", "{'row': 0}", "missing-property", "column"),
    MISTAKE(PICKER "/orientations/icon", "3", "wrong-type", "an object"),
    MISTAKE(PICKER "/animations/stand/frames", "[]", "wrong-length", "at least 1"),
    MISTAKE(PICKER "/animations/stand/frames/1/duration_ms", "0", "out-of-range", "at least 1"),
    MISTAKE(PICKER "/animations/stand/target", "{'index': 0}", "unknown-property", "target"),
    MISTAKE(PICKER "/animation_profile", "'persno'", "unknown-reference",
            "did you mean \"person\""),
    MISTAKE(PERSON "/facings/west", "2", "outside-grid", "on row 4", PICKER "/animation_profile"),
    MISTAKE(PERSON "/facings/west", "4294967295", "outside-grid", "on row 4294967297",
            PICKER "/animation_profile"),
    MISTAKE(PERSON "/clips/stand/columns/0", "3", "outside-grid", "column 3",
            PICKER "/animation_profile"),
    MISTAKE(PERSON "/clips/pick/columns/1", "2", "duplicate-value", "column 2"),
    MISTAKE(PERSON "/facings", "{}", "wrong-length", "empty"),
    MISTAKE("/animation_profiles", "[]", "wrong-type", "an object"),
    MISTAKE(SOIL "/animations/sprout/target", "{'row': 1, 'column': 2}", "duplicate-value", "drip"),
    MISTAKE(SOIL "/animations/drip/target", NULL, "missing-property", "target",
            SOIL "/animations/drip"),
    MISTAKE(LAWN "/type", "'wang'", "invalid-value", "wang-corner"),
    MISTAKE(LAWN "/type", NULL, "missing-property", "type", LAWN),
    MISTAKE(LAWN "/type", "'four-neighbor'", "missing-property", "has \"tiles\""),
    MISTAKE(HEDGE "/type", "'wang-edge'", "missing-property", "has \"cases\""),
    MISTAKE(SOIL "/grid/rows", "1", "outside-grid", "(and 5 more like it)",
            SOIL "/animations/drip/target/index"),
    MISTAKE(LAWN "/cases", "{}", "unknown-property", "cases"),
    MISTAKE(LAWN "/slot_order/2", "'west'", "invalid-autotile", "must be \"east\""),
    MISTAKE(LAWN "/terrains/1/id", "7", "duplicate-value", "id 7"),
    MISTAKE(LAWN "/terrains/1/id", "0", "out-of-range", "at least 1"),
    MISTAKE(LAWN "/terrains/0/color", "'#fff'", "invalid-value", "#RRGGBB"),
    MISTAKE(LAWN "/terrains/0/probability", "0", "out-of-range", "above 0"),
    MISTAKE(LAWN "/terrains/1/representative/index", "8", "outside-grid", "0 to 7"),
    MISTAKE(LAWN "/tiles/0/wang", "[0, 7]", "wrong-length", "exactly 8"),
    MISTAKE(LAWN "/tiles/0/wang/3", "3", "unknown-reference", "id 3"),
    MISTAKE(LAWN "/tiles/0/wang/4", "2", "invalid-autotile", "\"south\" is an edge"),
    MISTAKE(SOIL "/autotiles/ditch/tiles/0/wang/1", "1", "invalid-autotile", "is a corner"),
    MISTAKE(LAWN "/tiles/1/weight", "-1", "out-of-range", "above 0"),
    MISTAKE(HEDGE "/bit_order/1", "'west'", "duplicate-value", "west"),
    MISTAKE(HEDGE "/bit_order/1", "'south_east'", "invalid-value", "\"south\", \"west\""),
    MISTAKE(HEDGE "/bit_order", "[]", "wrong-length", "at least 1"),
    MISTAKE(HEDGE "/cases/4", "{'index': 0}", "invalid-autotile", "0 to 3"),
    MISTAKE(HEDGE "/cases/18446744073709551617", "{'index': 0}", "invalid-autotile", "0 to 3"),
    MISTAKE(HEDGE "/cases/02", "{'index': 0}", "invalid-autotile", "leading zeros"),
    MISTAKE(HEDGE "/cases/-1", "{'index': 0}", "invalid-autotile", "decimal"),
};

TEST(each_mistake_gives_one_error_at_its_place) {
    scratch folder = orchard_copy();
    const char *original = scratch_read(folder, ORCHARD_SHEETS, NULL);
    for (const mistake *each = mistakes; each < mistakes + KILN_COUNT(mistakes); each++) {
        scratch_write(folder, ORCHARD_SHEETS, original);
        orchard_edit(folder, ORCHARD_SHEETS, each->pointer, each->value);
        findings found = orchard_check(folder);
        assert_string_equal(found.places,
                            scratch_format("%s sheets.json#%s\n", each->code,
                                           each->reported_at ? each->reported_at : each->pointer));
        assert_contains(found.messages, each->mentions);
    }
}

TEST(a_document_needs_sprites_or_tilesets) {
    scratch folder = orchard_copy();
    orchard_edit(folder, ORCHARD_SHEETS, "/sprites", NULL);
    assert_string_equal(orchard_check(folder).places, "");
    orchard_edit(folder, ORCHARD_SHEETS, "/tilesets", NULL);
    assert_string_equal(orchard_check(folder).places, "missing-property sheets.json#\n");
}

TEST(a_material_that_cannot_draw_cells_is_refused_where_it_is_named) {
    scratch folder = orchard_copy();
    orchard_edit(folder, ORCHARD_LOOKS, "/materials/0/topology", "'triangles'");
    orchard_edit(folder, ORCHARD_LOOKS, "/materials/1/vertex_layout", "'position3_uv2_color4'");
    findings found = orchard_check(folder);
    assert_string_equal(found.places,
                        "unfit-material sheets.json#/shader\nunfit-material sheets.json#" APPLE
                        "/shader\n");
    assert_contains(found.messages, "needs the topology \"triangle_strip\"\n");
    assert_contains(found.messages, "needs the vertex layout \"position3_uv2\"\n");
}

TEST(a_misspelt_topology_is_not_blamed_on_the_sheets) {
    scratch folder = orchard_copy();
    orchard_edit(folder, ORCHARD_LOOKS, "/materials/0/topology", "'strip'");
    assert_string_equal(orchard_check(folder).places,
                        "invalid-value looks.json#/materials/0/topology\n");
}

/* `count` items, each `format` with its number, between two brackets. */
static const char *numbered(const char *brackets, const char *format, int count) {
    char *text = scratch_allocate((strlen(format) + 12) * (size_t)count + 3);
    char *end = text;
    for (int i = 0; i < count; i++) {
        *end++ = ',';
        end += sprintf(end, format, i);
    }
    *text = brackets[0];
    *end = brackets[1];
    return text;
}

TEST(profiles_that_expand_past_the_limit_are_refused) {
    scratch folder = orchard_copy();
    scratch_write_solid_png(folder, "graphics/art/picker.png", 4096, 3, 0xFF0000FF);
    orchard_edit(folder, ORCHARD_SHEETS, PERSON "/facings", numbered("{}", "'f%d': 0", 1024));
    orchard_edit(folder, ORCHARD_SHEETS, PERSON "/clips/pick/columns", numbered("[]", "%d", 4095));
    orchard_edit(
        folder, ORCHARD_SHEETS, "/sprites",
        numbered("{}", "'s%d': {'animation_profile': 'person', " GRID(1, 1, 3, 4096) "}", 1000));
    findings found = orchard_check(folder);
    /* Each has 1024 * 4096 frames, so four reach the limit exactly. */
    assert_string_equal(found.places, "limit sheets.json#/sprites/s4/animation_profile\n");
    assert_contains(found.messages, "the limit is 16777216");
}

TEST(one_missing_texture_of_many_sprites_is_one_error) {
    scratch folder = orchard_copy();
    orchard_edit(folder, ORCHARD_SHEETS, "/sprites",
                 numbered("{}", "'s%d': {'texture': 'gone.png', " GRID(1, 1, 1, 1) "}", 50));
    findings found = orchard_check(folder);
    assert_string_equal(found.places, "file-not-found sheets.json#/sprites/s0/texture\n");
    assert_contains(found.messages, "(and 49 more like it)");
}

TEST(a_missing_schema_is_a_warning) {
    scratch folder = orchard_copy();
    orchard_edit(folder, ORCHARD_SHEETS, "/$schema", NULL);
    compile_result result = compile(&(compile_options){.root = folder.path});
    assert_true(result.ok);
    assert_string_equal(findings_of(result.report).places, "missing-schema sheets.json#\n");
    compile_free(&result);
}

TEST(touching_cells_need_no_option_under_filtering) {
    scratch folder = orchard_copy();
    orchard_edit(folder, ORCHARD_SHEETS, "/shader", NULL);
    assert_string_equal(orchard_check(folder).places, "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(entries_override_the_texture_material_and_pivot_of_their_document),
        cmocka_unit_test(views_and_orientations_are_sorted_by_name),
        cmocka_unit_test(a_profile_gives_a_clip_for_each_facing_after_the_explicit_one),
        cmocka_unit_test(tile_clips_are_sorted_by_target),
        cmocka_unit_test(wang_tiles_are_sorted_by_signature_and_variants_keep_their_order),
        cmocka_unit_test(bitmask_cases_are_sorted_by_number_and_bits_keep_their_order),
        cmocka_unit_test(each_mistake_gives_one_error_at_its_place),
        cmocka_unit_test(a_document_needs_sprites_or_tilesets),
        cmocka_unit_test(a_material_that_cannot_draw_cells_is_refused_where_it_is_named),
        cmocka_unit_test(a_misspelt_topology_is_not_blamed_on_the_sheets),
        cmocka_unit_test(profiles_that_expand_past_the_limit_are_refused),
        cmocka_unit_test(one_missing_texture_of_many_sprites_is_one_error),
        cmocka_unit_test(a_missing_schema_is_a_warning),
        cmocka_unit_test(touching_cells_need_no_option_under_filtering),
    };
    return cmocka_run_group_tests(tests, compile_orchard, free_orchard);
}

/* What a game asks of a map, with no GL. */
#include "runtime/assets/check.h"
#include "tests/runtime/maps/level.h"
#include "tests/support/allocator.h"

#include <math.h>

static kiln_error error;

static void assert_centre(const kiln_map_info *map, int32_t column, int32_t row, float x, float y) {
    kiln_point centre = kiln_map_to_world(map, NULL, column, row);
    require(centre.x == x && centre.y == y, "it is at (%g, %g)", centre.x, centre.y);
}

TEST(places_lie_where_tiled_has_them_with_y_up) {
    kiln_map_info *map = level_new(4, 3, 32);
    map->tile_height = 16;
    assert_centre(map, 1, 0, 48, 40);
    map->orientation = KILN_MAP_ISOMETRIC; /* 112 by 56 */
    assert_centre(map, 0, 0, 48, 48);
    assert_centre(map, 3, 2, 64, 8);
    map->orientation = KILN_MAP_STAGGERED; /* 144 by 32 */
    assert_centre(map, 0, 1, 32, 16);
    map->stagger_even = true;
    assert_centre(map, 0, 1, 16, 16);
    map->orientation = KILN_MAP_HEXAGONAL; /* 104 by 56 */
    map->stagger_x = true;
    map->hex_side = 16;
    assert_centre(map, 0, 0, 16, 40);
    assert_centre(map, 3, 2, 88, 16);
}

/* With places of 8 by 8, and a hexagon's sides of 4. */
static bool is_in_outline(const kiln_map_info *map, float x, float y) {
    float along = map->stagger_x ? x : y;
    float across = map->stagger_x ? y : x;
    if (map->orientation == KILN_MAP_HEXAGONAL) {
        return across <= 4 && along + across / 2 <= 4;
    }
    return map->orientation == KILN_MAP_ORTHOGONAL ? x <= 4 && y <= 4 : x + y <= 4;
}

TEST(a_point_is_within_the_outline_of_its_place) {
    for (uint64_t seed = 0, round = 0; round < 40; round++) {
        const kiln_map_info *map = level_random(&seed);
        for (int i = 0; i < 200; i++) {
            float x = (float)random_below(&seed, 4000) / 8 - 250;
            float y = (float)random_below(&seed, 4000) / 8 - 250;
            kiln_tile_position place = kiln_map_from_world(map, map->layers, x, y);
            kiln_point centre = kiln_map_to_world(map, map->layers, place.column, place.row);
            assert_true(is_in_outline(map, fabsf(x - centre.x), fabsf(y - centre.y)));
        }
        kiln_tile_position nowhere = kiln_map_from_world(map, NULL, NAN, INFINITY);
        assert_int_equal(kiln_map_get_tile(map, map->layers, NULL, nowhere.column, nowhere.row), 0);
    }
}

static uint32_t count_by_hand(const kiln_area_search *area) {
    uint32_t count = 0;
    for (int32_t row = -40; row < 40; row++) {
        for (int32_t column = -40; column < 40; column++) {
            kiln_point at = kiln_map_to_world(area->map, area->layer, column, row);
            count += at.x + 4 > area->left && at.x - 4 < area->right && at.y + 4 > area->bottom &&
                     at.y - 4 < area->top &&
                     kiln_map_get_tile(area->map, area->layer, area->edits, column, row);
        }
    }
    return count;
}

TEST(a_rectangle_gives_each_tile_that_overlaps_it_edits_included) {
    for (uint64_t seed = 1, round = 0; round < 60; round++) {
        const kiln_map_info *map = level_random(&seed);
        kiln_tile_edits *edits = kiln_tile_edits_create(NULL, &error);
        for (int i = 0; i < 300; i++) {
            int32_t column = (int32_t)random_below(&seed, 80) - 40;
            int32_t row = (int32_t)random_below(&seed, 80) - 40;
            kiln_tile tile = random_below(&seed, 3);
            assert_ok(kiln_tile_edits_set(edits, map, map->layers, column, row, tile, &error),
                      error);
            assert_int_equal(kiln_map_get_tile(map, map->layers, edits, column, row), tile);
        }
        float left = (float)random_below(&seed, 300) - 200;
        float bottom = (float)random_below(&seed, 300) - 200;
        kiln_area_search search = {map,
                                   map->layers,
                                   left,
                                   bottom,
                                   left + (float)random_below(&seed, 300),
                                   bottom + (float)random_below(&seed, 300),
                                   .edits = edits};
        uint32_t count = 0;
        for (kiln_placed_tile found; kiln_tile_next(&search, &found); count++) {
            assert_int_equal(found.tile,
                             kiln_map_get_tile(map, map->layers, edits, found.column, found.row));
        }
        assert_int_equal(count, count_by_hand(&search));
        kiln_tile_edits_destroy(edits);
    }
}

TEST(edits_follow_a_tileset_that_is_numbered_anew) {
    kiln_map_info *map = level_new(4, 4, 8);
    kiln_map_layer *layer = level_layer(map, "walls", KILN_MAP_LAYER_TILES);
    level_put(layer, 3, 1, 1);
    kiln_tile_edits *edits = kiln_tile_edits_create(NULL, &error);
    assert_ok(kiln_tile_edits_set(edits, map, layer, 3, 1, 2 | KILN_TILE_FLIP_X, &error), error);
    assert_fails(kiln_tile_edits_set(edits, map, layer, 4, 1, 2, &error), error,
                 KILN_ERROR_ARGUMENT);
    assert_fails(kiln_tile_edits_set(edits, map, layer, 3, 1, 5, &error), error,
                 KILN_ERROR_NOT_FOUND);
    assert_int_equal(kiln_map_get_tile(map, layer, NULL, 3, 1), 1);

    kiln_map_tileset *tileset = (kiln_map_tileset *)map->tilesets;
    tileset->first_tile = 11;
    level_put(layer, 3, 1, 11);
    assert_int_equal(kiln_map_get_tile(map, layer, edits, 3, 1), 12 | KILN_TILE_FLIP_X);
    tileset->sheet = ID("w:other");
    assert_int_equal(kiln_map_get_tile(map, layer, edits, 3, 1), 11);
    assert_ok(kiln_tile_edits_set(edits, map, layer, 3, 1, 0, &error), error);
    assert_int_equal(kiln_map_get_tile(map, layer, edits, 3, 1), 0);
    kiln_tile_edits_revert(edits, layer, 3, 1);
    assert_int_equal(kiln_map_get_tile(map, layer, edits, 3, 1), 11);
    assert_ok(kiln_tile_edits_set(edits, map, layer, 0, 0, 13, &error), error);
    kiln_tile_edits_clear(edits);
    assert_int_equal(kiln_map_get_tile(map, layer, edits, 0, 0), 0);
    kiln_tile_edits_destroy(edits);
}

TEST(an_edit_that_finds_no_memory_changes_and_leaks_nothing) {
    kiln_map_info *map = level_new(4, 4, 8);
    const kiln_map_layer *layer = level_layer(map, "walls", KILN_MAP_LAYER_TILES);
    bool made = false;
    for (size_t failing = 1; !made; failing++) {
        allocations counts = {.fail_at = failing};
        kiln_allocator allocator = counting_allocator(&counts);
        kiln_tile_edits *edits = kiln_tile_edits_create(&allocator, &error);
        made = kiln_tile_edits_set(edits, map, layer, 1, 1, 2, &error);
        assert_true(made || error.code == KILN_ERROR_MEMORY);
        assert_int_equal(kiln_map_get_tile(map, layer, edits, 1, 1), made ? 2 : 0);
        kiln_tile_edits_destroy(edits);
        assert_int_equal(counts.live, 0);
    }
}

TEST(layers_and_objects_are_found_by_name_class_id_and_group) {
    kiln_map_info *map = level_new(4, 4, 8);
    kiln_map_layer *group = level_layer(map, "cave", KILN_MAP_LAYER_GROUP);
    group->descendant_count = 1;
    kiln_map_layer *inner = level_layer(map, "bats", KILN_MAP_LAYER_OBJECTS);
    kiln_map_layer *outer = level_layer(map, "birds", KILN_MAP_LAYER_OBJECTS);
    kiln_map_object *bat = level_add(inner, level_box(0, 0, 1, 1, 0));
    kiln_map_object *nest = level_add(outer, level_box(0, 0, 1, 1, 0));
    kiln_map_object *crow = level_add(outer, level_box(0, 0, 1, 1, 0));
    bat->class_name = crow->class_name = outer->class_name = ID("enemy");
    nest->name = ID("nest");

    assert_ptr_equal(kiln_map_find_layer(map, ID("bats"), NULL), inner);
    assert_ptr_equal(kiln_map_find_layer_by_id(map, 3, NULL), outer);
    assert_ptr_equal(kiln_map_find_object(map, ID("nest"), NULL), nest);
    assert_ptr_equal(kiln_map_find_object_by_id(map, crow->id, NULL), crow);
    assert_fails(kiln_map_find_object(map, ID("egg"), &error), error, KILN_ERROR_NOT_FOUND);
    assert_string_equal(error.message, "map \"w:level\": has no object \"egg\"");

    kiln_map_search all = {map, .class_name = ID("enemy")};
    kiln_map_search layers = all;
    assert_ptr_equal(kiln_map_object_next(&all), bat);
    assert_ptr_equal(kiln_map_object_next(&all), crow);
    assert_null(kiln_map_object_next(&all));
    assert_ptr_equal(kiln_map_layer_next(&layers), outer);
    kiln_map_search cave = {map, .within = group};
    assert_ptr_equal(kiln_map_object_next(&cave), bat);
    assert_null(kiln_map_object_next(&cave));
}

/* Tile 2 is 4 by 8, with a shape that sticks out on its right. */
static kiln_catalogue *open_with_shapes(const kiln_map_info *map) {
    kiln_map_object shape = level_box(1, 0, 23, 2, 0);
    kiln_cell_note note = {1, .class_name = ID("ledge"), .shapes = &shape, .shape_count = 1};
    game *contents = game_new();
    game_image(contents, "tiles.png", 8, RED);
    kiln_sheet_info *sheet = game_sheet(contents, "w:tiles", "tiles.png", NULL);
    sheet->grid.frame_height = 8;
    sheet->notes = &note;
    sheet->note_count = 1;
    sheet->shape_overhang = 20;
    contents->maps = map;
    contents->map_count = 1;
    catalogue_file file = game_bake(contents);
    return kiln_catalogue_open(&(kiln_catalogue_options){.memory = {file.bytes, file.size}},
                               &error);
}

static void assert_one_collider(kiln_area_search search, float left, float bottom, float right,
                                float top) {
    kiln_collider found;
    assert_true(kiln_collider_next(&search, &found));
    require(found.left == left && found.bottom == bottom && found.right == right &&
                found.top == top,
            "it is (%g, %g) to (%g, %g)", found.left, found.bottom, found.right, found.top);
    assert_false(kiln_collider_next(&search, &found));
}

TEST(a_tiles_shapes_are_flipped_and_scaled_with_it) {
    kiln_map_info *written = level_new(40, 40, 4);
    level_put(level_layer(written, "walls", KILN_MAP_LAYER_TILES), 25, 14, 2); /* at (100, 100) */
    kiln_map_layer *things = level_layer(written, "things", KILN_MAP_LAYER_OBJECTS);
    level_add(things, level_box(10, 20, 8, 16, 2 | KILN_TILE_FLIP_Y));
    level_add(things, level_box(70, 70, 5, 5, 0));
    kiln_catalogue *catalogue = open_with_shapes(written);
    assert_ok(catalogue, error);
    const kiln_map_info *map = kiln_catalogue_find_map(catalogue, ID("w:level"), &error);
    assert_string_equal(kiln_map_get_note(map, catalogue, 2)->class_name.text, "ledge");
    assert_int_equal(kiln_map_get_note(map, catalogue, 1)->shape_count, 0);

    kiln_tile_edits *edits = kiln_tile_edits_create(NULL, &error);
    kiln_area_search search = {map, map->layers, 123, 101, 130, 110, edits, .catalogue = catalogue};
    assert_one_collider(search, 101, 100, 124, 102);
    search.left = search.bottom = 0;
    assert_true(kiln_tile_edits_set(edits, map, map->layers, 25, 14, 2 | KILN_TILE_FLIP_X, NULL));
    assert_one_collider(search, 80, 100, 103, 102);
    assert_true(
        kiln_tile_edits_set(edits, map, map->layers, 25, 14, 2 | KILN_TILE_FLIP_DIAGONAL, NULL));
    assert_one_collider(search, 106, 80, 108, 103);

    search.layer++;
    search.top = 70;
    assert_one_collider(search, 12, 32, 58, 36);
    search.bottom = search.top++;
    assert_one_collider(search, 70, 70, 75, 75);
    kiln_tile_edits_destroy(edits);
    kiln_release(catalogue);
}

#define assert_refused(change, words)                                                              \
    do {                                                                                           \
        kiln_map_info *map = level_new(4, 4, 8);                                                   \
        kiln_map_layer *tiles = level_layer(map, "tiles", KILN_MAP_LAYER_TILES);                   \
        level_put(tiles, 0, 0, 1);                                                                 \
        kiln_map_object *object = level_add(level_layer(map, "things", KILN_MAP_LAYER_OBJECTS),    \
                                            level_box(0, 0, 1, 1, 1));                             \
        assert_true(object &&kiln_map_check(map, NULL));                                           \
        (change);                                                                                  \
        assert_fails(open_with_shapes(map), error, KILN_ERROR_DAMAGED);                            \
        assert_contains(error.message, words);                                                     \
    } while (0)

TEST(a_catalogue_whose_map_breaks_a_rule_is_refused) {
    assert_refused(map->tile_height = 0, "out of range");
    assert_refused(level_put(tiles, 1, 0, 5), "no tileset has tile 5");
    assert_refused(((kiln_tile_chunk *)tiles->chunks)->tile_count = 255, "wrong size");
    assert_refused(((kiln_tile_chunk *)tiles->chunks)->row = 3, "out of place");
    assert_refused(
        (tiles->type = KILN_MAP_LAYER_GROUP, tiles->chunk_count = 0, tiles->descendant_count = 2),
        "more layers than follow");
    assert_refused(object->point_count = 3, "wrong number of points");
    assert_refused(object->tile = 9, "no tileset has tile 9");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(places_lie_where_tiled_has_them_with_y_up),
        cmocka_unit_test(a_point_is_within_the_outline_of_its_place),
        cmocka_unit_test(a_rectangle_gives_each_tile_that_overlaps_it_edits_included),
        cmocka_unit_test(edits_follow_a_tileset_that_is_numbered_anew),
        cmocka_unit_test(an_edit_that_finds_no_memory_changes_and_leaks_nothing),
        cmocka_unit_test(layers_and_objects_are_found_by_name_class_id_and_group),
        cmocka_unit_test(a_tiles_shapes_are_flipped_and_scaled_with_it),
        cmocka_unit_test(a_catalogue_whose_map_breaks_a_rule_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

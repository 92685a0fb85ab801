/* Maps against real GL, and against a painter that works one pixel at a time. */
#include "tests/runtime/library/rig.h"
#include "tests/runtime/maps/level.h"

#include <math.h>

#define BLACK 0x000000FFu

enum {
    SIDE = 64, /* of the screen */
    WIDE = 10, /* a patterned tile, which is larger than its place */
    TALL = 14,
};

static kiln_error error;
static gpu *screen;
static allocations memory;
static kiln_sheet *plain; /* cells of 8 by 16: red, green, blue, and white that turns red */

/* Every pixel of a patterned tile is its own, and some are clear. */
static uint32_t pattern(uint32_t cell, uint32_t x, uint32_t y) {
    return (x + 2 * y + cell) % 3 ? (cell * 60) << 24 | (x * 20) << 16 | (y * 15) << 8 | 0xFF : 0;
}

static kiln_sheet *make_sheet(uint32_t width, uint32_t height, const uint32_t *colors) {
    static const kiln_clip_frame frames[] = {{3, 100}, {0, 100}};
    kiln_clip *clip = scratch_allocate(sizeof *clip);
    *clip = (kiln_clip){ID("glow"), .target = 3, .loop = true, .frames = frames, .frame_count = 2};
    kiln_sheet_info *info = scratch_allocate(sizeof *info);
    *info = (kiln_sheet_info){
        .id = ID("w:tiles"),
        .grid = {.frame_width = width, .frame_height = height, .rows = 1, .columns = 4},
        .pivot_y = 1,
        .clips = clip,
        .clip_count = 1,
        .tileset = true,
        .filter = KILN_FILTER_NEAREST,
    };
    uint32_t pixels[4 * WIDE * 16];
    for (uint32_t i = 0; i < 4 * width * height; i++) {
        uint32_t cell = i / width % 4;
        pixels[i] = colors ? colors[cell] : pattern(cell, i % width, i / (4 * width));
    }
    kiln_texture *texture = gpu_texture(screen, 4 * width, height, pixels);
    kiln_sheet *sheet = kiln_sheet_create(&(kiln_sheet_options){info, .texture = texture}, &error);
    assert_ok(sheet, error);
    kiln_release(texture);
    return sheet;
}

static int set_up(void **state) {
    (void)state;
    screen = gpu_open(SIDE, SIDE, &(kiln_gl_options){.allocator = counting_allocator(&memory)});
    plain = make_sheet(8, 16, (const uint32_t[]){RED, GREEN, BLUE, WHITE});
    return 0;
}

static int tear_down(void **state) {
    (void)state;
    kiln_release(plain);
    gpu_close(screen);
    return memory.live != 0;
}

static kiln_map *make_map(const kiln_map_info *info, const kiln_sheet *sheet) {
    kiln_map_options options = {info, .sheets = &sheet, .sheet_count = 1};
    kiln_map *map = kiln_map_create(screen->device, &options, &error);
    assert_ok(map, error);
    return map;
}

static kiln_statistics draw_with(const kiln_map_info *info, const kiln_sheet *sheet,
                                 kiln_map_drawing drawing) {
    kiln_map *map = make_map(info, sheet);
    assert_ok(kiln_pass_add_map(gpu_begin(screen, 0, 0, 0, 1), map, &drawing, NULL, &error), error);
    kiln_release(map);
    gpu_play(screen);
    return kiln_device_get_statistics(screen->device);
}

#define draw(info, ...) draw_with(info, plain, (kiln_map_drawing){__VA_ARGS__})
#define assert_at(x, y, color) assert_pixel_near(screen, x, SIDE - 1 - (y), color, 2)

/* Of a tile whose bottom left is (x, y) away, or 0. */
static uint32_t tile_color(kiln_tile tile, int32_t x, int32_t y) {
    bool diagonal = tile & KILN_TILE_FLIP_DIAGONAL;
    int32_t width = diagonal ? TALL : WIDE;
    int32_t height = diagonal ? WIDE : TALL;
    if (tile == 0 || x < 0 || x >= width || y < 0 || y >= height) {
        return 0;
    }
    uint32_t across = (uint32_t)(tile & KILN_TILE_FLIP_X ? width - 1 - x : x);
    uint32_t down = (uint32_t)(tile & KILN_TILE_FLIP_Y ? y : height - 1 - y);
    return pattern((tile & KILN_TILE_NUMBER) - 1, diagonal ? down : across,
                   diagonal ? across : down);
}

/* Each pixel keeps the tile that comes last: by height, and then from the left. */
static void paint_by_hand(const kiln_map_info *map, int32_t left, int32_t bottom,
                          uint32_t colors[SIDE][SIDE]) {
    float latest[SIDE][SIDE];
    bool square = map->orientation == KILN_MAP_ORTHOGONAL;
    for (int32_t row = LEVEL_FIRST; row < LEVEL_END; row++) {
        for (int32_t column = LEVEL_FIRST; column < LEVEL_END; column++) {
            kiln_tile tile = kiln_map_get_tile(map, map->layers, NULL, column, row);
            kiln_point at = kiln_map_to_world(map, map->layers, column, row);
            float turn = at.y * (square && map->bottom_to_top ? 1000.0f : -1000.0f) +
                         at.x * (square && map->right_to_left ? -1.0f : 1.0f);
            for (int32_t i = 0; i < TALL * TALL; i++) {
                int32_t x = (int32_t)(at.x - 4 + map->tilesets->offset_x) + i % TALL - left;
                int32_t y = (int32_t)(at.y - 4 + map->tilesets->offset_y) + i / TALL - bottom;
                uint32_t color = tile_color(tile, i % TALL, i / TALL);
                if (color && x >= 0 && x < SIDE && y >= 0 && y < SIDE &&
                    (!colors[y][x] || turn > latest[y][x])) {
                    colors[y][x] = color;
                    latest[y][x] = turn;
                }
            }
        }
    }
}

TEST(every_orientation_order_and_flip_shows_the_right_pixels_in_one_draw) {
    kiln_sheet *sheet = make_sheet(WIDE, TALL, NULL);
    for (uint64_t seed = 0, round = 0; round < 48; round++) {
        kiln_map_info *map = level_random(&seed);
        kiln_map_tileset *tileset = (kiln_map_tileset *)map->tilesets;
        tileset->offset_x = (float)random_below(&seed, 21) - 10;
        tileset->offset_y = (float)random_below(&seed, 21) - 10;
        int32_t left = (int32_t)random_below(&seed, 180) - 90;
        int32_t bottom = (int32_t)random_below(&seed, 180) - 60;
        kiln_camera_pan(&screen->camera, (float)left, (float)bottom, 1);
        assert_in_range(draw_with(map, sheet, (kiln_map_drawing){0}).draws, 0, 1);
        uint32_t colors[SIDE][SIDE] = {0};
        paint_by_hand(map, left, bottom, colors);
        for (uint32_t i = 0; i < SIDE * SIDE; i++) {
            assert_at(i % SIDE, i / SIDE, colors[i / SIDE][i % SIDE] | BLACK);
        }
    }
    kiln_release(sheet);
}

TEST(a_hexagonal_tile_turns_clockwise_about_its_centre) {
    kiln_map_info *map = level_new(1, 1, 8);
    map->orientation = KILN_MAP_HEXAGONAL;
    kiln_map_layer *layer = level_layer(map, "ground", KILN_MAP_LAYER_TILES);
    level_put(layer, 0, 0, 1 | KILN_TILE_FLIP_DIAGONAL);
    draw(map, .x = 28, .y = 24); /* its centre is (32, 32) */
    assert_at(37, 35, RED);
    assert_at(37, 28, BLACK);
    level_put(layer, 0, 0, 1 | KILN_TILE_TURN_120);
    draw(map, .x = 28, .y = 24);
    assert_at(37, 35, BLACK);
    assert_at(37, 28, RED);
}

TEST(a_turned_camera_is_filled_by_only_the_tiles_that_it_sees) {
    kiln_map_info *map = level_new(96, 96, 8);
    map->infinite = true;
    kiln_map_layer *layer = level_layer(map, "ground", KILN_MAP_LAYER_TILES);
    for (int32_t i = 0; i < 96 * 96; i++) {
        level_put(layer, i % 96, i / 96, 2);
    }
    level_put(layer, 16000000, -16000000, 1);
    for (int step = 0; step < 12; step++) {
        float c = cosf((float)step * 0.55f);
        float s = sinf((float)step * 0.55f);
        const float view[16] = {c, s, 0, 0, -s, c, 0, 0, 0, 0, 1, 0, 384 * (s - c), -384 * (s + c),
                                0, 1};
        kiln_camera_set_view(&screen->camera, view);
        assert_in_range(draw(map, .x = 0).instances, 64, 170);
        for (uint32_t i = 0; i < SIDE * SIDE; i++) {
            assert_at(i % SIDE, i / SIDE, GREEN);
        }
    }
    kiln_camera_pan(&screen->camera, -1e9f, -1e9f, 1e-8f); /* all of it, and the space between */
    assert_int_equal(draw(map, .x = 0).instances, 96 * 96 + 1);
}

TEST(a_perspective_camera_sees_tiles_up_to_the_horizon) {
    kiln_map_info *map = level_new(64, 64, 8);
    kiln_map_layer *layer = level_layer(map, "ground", KILN_MAP_LAYER_TILES);
    for (int32_t i = 0; i < 64 * 64; i++) {
        level_put(layer, i % 64, i / 64, 2);
    }
    screen->camera = kiln_camera_3d(SIDE, SIDE);
    kiln_camera_look_at(&screen->camera, (float[]){256, 256, 20}, (float[]){256, 356, 0});
    assert_in_range(draw(map, .x = 0).instances, 32 * 32 / 2, 32 * 32);
    for (uint32_t i = 0; i < SIDE * SIDE / 2; i++) {
        assert_at(i % SIDE, i / SIDE, GREEN);
    }
    assert_at(SIDE / 2, SIDE - 1, BLACK);
}

/* A chequered map of two sheets, whose second is blue and this high. */
static uint32_t draws_of_two_sheets(uint32_t height) {
    kiln_sheet *sheets[] = {make_sheet(8, 8, (const uint32_t[]){RED, RED, RED, RED}),
                            make_sheet(8, height, (const uint32_t[]){BLUE, BLUE, BLUE, BLUE})};
    ((kiln_sheet_info *)kiln_sheet_get_info(sheets[1]))->id = ID("w:other");
    kiln_map_info *info = level_new(8, 8, 8);
    ((kiln_map_tileset *)info->tilesets)[info->tileset_count++] =
        (kiln_map_tileset){ID("w:other"), .first_tile = 5, .tile_count = 4};
    kiln_map_layer *layer = level_layer(info, "ground", KILN_MAP_LAYER_TILES);
    for (int32_t i = 0; i < 64; i++) {
        level_put(layer, i % 8, i / 8, ((i + i / 8) % 2 ? 1u : 5u) + (kiln_tile)i % 3);
    }
    kiln_map_options options = {info, .sheets = (const void *)sheets, .sheet_count = 2};
    kiln_map *map = kiln_map_create(screen->device, &options, &error);
    assert_ok(kiln_pass_add_map(gpu_begin(screen, 0, 0, 0, 1), map, NULL, NULL, &error), error);
    gpu_play(screen);
    kiln_release(map);
    kiln_release(sheets[0]);
    kiln_release(sheets[1]);
    assert_int_equal(kiln_device_get_statistics(screen->device).instances, 64);
    return kiln_device_get_statistics(screen->device).draws;
}

TEST(tiles_of_several_images_are_grouped_unless_they_overlap) {
    assert_int_equal(draws_of_two_sheets(8), 2);
    assert_at(4, 60, BLUE);
    assert_at(12, 57, RED);
    /* In their own order they alternate so often that one draw takes both images. */
    assert_int_equal(draws_of_two_sheets(12), 1);
    assert_at(12, 57, BLUE);
    assert_at(12, 61, RED);
}

/* Red, green and blue layers, each one tile farther right than the last and over it. */
static kiln_map_info *three_layers(void) {
    kiln_map_info *map = level_new(8, 8, 8);
    static const char *const names[] = {"red", "green", "blue"};
    for (int32_t i = 0; i < 3; i++) {
        kiln_map_layer *layer = level_layer(map, names[i], KILN_MAP_LAYER_TILES);
        for (int32_t column = i; column < 3; column++) {
            level_put(layer, column, 7, (kiln_tile)i + 1);
        }
    }
    return map;
}

TEST(a_range_and_choices_pick_the_layers) {
    kiln_map_info *map = three_layers();
    draw(map, .from = ID("green"), .before = ID("blue"));
    assert_at(4, 4, BLACK);
    assert_at(20, 4, GREEN);
    ((kiln_map_layer *)map->layers)->visible = false;
    draw(map, .x = 0);
    assert_at(4, 4, BLACK);
    assert_at(20, 4, BLUE);
    draw(map, ITEMS(choices, choice_count, kiln_map_layer_choice,
                    {.name = ID("red"), .visible = true}, {.id = 3}));
    assert_at(4, 4, RED);
    assert_at(20, 4, GREEN);
}

TEST(tint_opacity_animation_parallax_and_edits_show) {
    kiln_map_info *map = level_new(8, 8, 8);
    kiln_map_layer *layer = level_layer(map, "sky", KILN_MAP_LAYER_TILES);
    level_put(layer, 0, 7, 4);
    layer->opacity = 0.5f;
    layer->tint[1] = 0.5f;
    draw(map, .time_ms = 99);
    assert_at(4, 4, 0x804080FF);
    draw(map, .time_ms = 100);
    assert_at(4, 4, 0x800000FF);

    layer->opacity = 1;
    layer->parallax_x = 0.5f;
    map->parallax_origin_x = 8;
    kiln_tile_edits *edits = kiln_tile_edits_create(NULL, &error);
    assert_true(kiln_tile_edits_set(edits, map, layer, 0, 7, 3, NULL));
    draw(map, .edits = edits);
    assert_at(11, 4, BLACK);
    assert_at(12, 4, BLUE);
    draw(map, .edits = edits, .no_parallax = true);
    assert_at(0, 4, BLUE);
    kiln_tile_edits_destroy(edits);
}

/* Such a cell's instances have no move, though its sheet has pages. */
TEST(a_tint_survives_on_a_cell_that_fills_its_own_page) {
    const kiln_id page = ID("page");
    const kiln_place place = {.width = 2, .height = 2, .frame_width = 2, .frame_height = 2};
    const kiln_sheet_info info = {
        .id = ID("w:tiles"),
        .grid = {.frame_width = 2, .frame_height = 2, .rows = 1, .columns = 1},
        .pages = &page,
        .page_count = 1,
        .places = &place,
        .place_count = 1,
    };
    const kiln_texture *texture =
        gpu_texture(screen, 2, 2, (const uint32_t[]){WHITE, WHITE, WHITE, WHITE});
    kiln_sheet *sheet = kiln_sheet_create(&(kiln_sheet_options){&info, .pages = &texture}, &error);
    assert_ok(sheet, error);
    kiln_map_info *map = level_new(2, 1, 2);
    kiln_map_layer *layer = level_layer(map, "ground", KILN_MAP_LAYER_TILES);
    level_put(layer, 0, 0, 1);
    level_put(layer, 1, 0, 1);
    layer->tint[0] = 0.5f;
    layer->tint[2] = 0;
    draw_with(map, sheet, (kiln_map_drawing){0});
    assert_at(0, 0, 0x80FF00FF);
    assert_at(3, 1, 0x80FF00FF);
    kiln_frame_recycle(screen->frame);
    kiln_release(sheet);
    kiln_release(texture);
}

TEST(an_edit_reaches_into_sight_with_a_tileset_that_its_layer_lacked) {
    kiln_map_info *map = level_new(1, 1, 1);
    kiln_map_layer *layer = level_layer(map, "empty", KILN_MAP_LAYER_TILES);
    layer->unused_tilesets = UINT64_MAX;
    kiln_tile_edits *edits = kiln_tile_edits_create(NULL, &error);
    assert_true(kiln_tile_edits_set(edits, map, layer, 0, 0, 3, NULL));
    draw(map, .edits = edits, .x = -5, .y = -12);
    assert_at(1, 1, BLUE);
    kiln_tile_edits_destroy(edits);
}

TEST(an_image_beyond_the_map_is_drawn_when_nothing_is_culled) {
    kiln_map_info *info = level_new(1, 1, 8);
    info->right = info->top = 8;
    kiln_map_layer *layer = level_layer(info, "sky", KILN_MAP_LAYER_IMAGE);
    layer->sheet = ID("w:tiles");
    layer->image_top = 40;
    layer->repeat_x = true;
    kiln_map *map = make_map(info, plain);
    const kiln_paint paint = {.unculled = true};
    assert_ok(kiln_pass_add_map(gpu_begin(screen, 0, 0, 0, 1), map, NULL, &paint, &error), error);
    kiln_release(map);
    gpu_play(screen);
    assert_at(4, 30, RED);
    assert_at(12, 30, BLACK);
}

TEST(an_image_repeats_as_far_as_the_camera_sees) {
    kiln_map_info *map = level_new(8, 8, 8);
    kiln_map_layer *layer = level_layer(map, "hills", KILN_MAP_LAYER_IMAGE);
    layer->sheet = ID("w:tiles");
    layer->image_top = 40;
    layer->offset_x = 3;
    assert_int_equal(draw(map, .x = 0).instances, 1);
    assert_at(3, 24, RED);
    assert_at(3, 40, BLACK);
    kiln_camera_pan(&screen->camera, -8000, 0, 1);
    assert_int_equal(draw(map, .x = 0).instances, 0);
    layer->repeat_x = true;
    assert_int_equal(draw(map, .x = 0).instances, 9);
    assert_at(0, 39, RED);
    assert_at(63, 23, BLACK);
}

TEST(tile_objects_are_scaled_sorted_and_culled) {
    kiln_map_info *map = level_new(8, 8, 8);
    kiln_map_layer *layer = level_layer(map, "things", KILN_MAP_LAYER_OBJECTS);
    level_add(layer, level_box(0, 0, 30, 30, 1));
    level_add(layer, level_box(10, 10, 30, 30, 2));
    level_add(layer, level_box(0, 0, 60, 60, 3))->visible = false;
    for (int i = 0; i < 50; i++) {
        level_add(layer, level_box((float)i * 16 - 400, 50, 8, 8, 3));
    }
    assert_int_equal(draw(map, .x = 0).instances, 2 + 4);
    assert_at(29, 29, GREEN);
    assert_at(50, 52, BLUE);
    layer->top_down = true;
    draw(map, .x = 0);
    assert_at(29, 29, RED);
    assert_at(39, 39, GREEN);
}

TEST(actors_go_behind_and_before_tall_tiles) {
    kiln_map_info *map = level_new(8, 8, 8);
    map->bottom_to_top = true;
    kiln_map_layer *layer = level_layer(map, "trees", KILN_MAP_LAYER_TILES);
    for (int32_t column = 0; column < 3; column++) {
        level_put(layer, column, 5, 2); /* its foot is at 16 */
    }
    level_put(layer, 0, 6, 4);
    const kiln_paint jumping = {.lift = 10};
    draw(map, .actor_layer = ID("trees"),
         ITEMS(actors, actor_count, kiln_actor, {plain, 0, .placement = {.x = 8, .y = 15}},
               {plain, 2, .placement = {.x = 0, .y = 17}},
               {plain, 2, {.x = 16, .y = 20}, &jumping}));
    assert_at(4, 20, WHITE);
    assert_at(4, 28, GREEN);
    assert_at(4, 32, BLUE);
    assert_at(12, 20, RED);
    assert_at(20, 24, BLUE);
}

TEST(the_actors_layer_keeps_its_order_when_the_last_has_left) {
    kiln_map_info *map = level_new(8, 8, 8);
    kiln_map_layer *layer = level_layer(map, "things", KILN_MAP_LAYER_OBJECTS);
    level_add(layer, level_box(0, 0, 30, 30, 1));
    level_add(layer, level_box(10, 10, 30, 30, 2));
    draw(map, .actor_layer = ID("things"));
    assert_at(20, 20, RED);
}

TEST(actors_in_a_group_are_not_hidden_by_its_floor) {
    kiln_map_info *map = level_new(8, 8, 8);
    level_layer(map, "room", KILN_MAP_LAYER_GROUP)->descendant_count = 2;
    level_put(level_layer(map, "floor", KILN_MAP_LAYER_TILES), 0, 7, 2);
    level_put(level_layer(map, "walls", KILN_MAP_LAYER_TILES), 1, 7, 3);
    draw(map, .actor_layer = ID("room"),
         ITEMS(actors, actor_count, kiln_actor, {plain, 0, .placement = {.x = 4, .y = 2}}));
    assert_at(6, 8, RED);
    assert_at(10, 8, BLUE);
}

TEST(a_failure_adds_nothing_and_a_warm_frame_allocates_nothing) {
    kiln_map *map = make_map(three_layers(), plain);
    kiln_actor actor = {plain, .cell = 9};
    kiln_map_drawing drawing = {.actors = &actor, .actor_count = 1, .actor_layer = ID("blue")};
    kiln_pass *pass = gpu_begin(screen, 0, 0, 0, 1);
    assert_fails(kiln_pass_add_map(pass, map, &drawing, NULL, &error), error, KILN_ERROR_NOT_FOUND);
    assert_fails(kiln_pass_add_map(pass, map, &(kiln_map_drawing){.from = ID("x")}, NULL, &error),
                 error, KILN_ERROR_NOT_FOUND);
    gpu_play(screen);
    assert_at(4, 4, BLACK);

    actor.cell = 0;
    size_t made = 0;
    for (int frame = 0; frame < 2; frame++) {
        made = memory.made;
        assert_true(kiln_pass_add_map(gpu_begin(screen, 0, 0, 0, 1), map, &drawing, NULL, NULL));
        gpu_play(screen);
    }
    assert_int_equal(memory.made, made);
    kiln_release(map);
}

static game *game_with_level(uint32_t color) {
    game *contents = game_new();
    game_image(contents, "tiles.png", 8, color);
    game_sheet(contents, "art:tiles", "tiles.png", NULL);
    kiln_map_info *map = level_new(1, 1, 4);
    ((kiln_map_tileset *)map->tilesets)->sheet = ID("art:tiles");
    level_put(level_layer(map, "ground", KILN_MAP_LAYER_TILES), 0, 0, 2);
    contents->maps = map;
    contents->map_count = 1;
    return contents;
}

static uint32_t color_of_level(void) {
    const kiln_map *map = kiln_generation_find_map(rig.assets, ID("w:level"), &error);
    assert_ok(kiln_pass_add_map(gpu_begin(rig.gpu, 0, 0, 0, 1), map, NULL, NULL, &error), error);
    gpu_play(rig.gpu);
    kiln_frame_recycle(rig.gpu->frame);
    return gpu_pixel(rig.gpu, 1, rig.gpu->height - 2);
}

TEST(a_map_brings_its_tilesets_and_changes_with_them) {
    rig_start(game_with_level(RED), (kiln_library_options){.on_demand = true});
    assert_fails(kiln_generation_find_map(rig.assets, ID("w:level"), &error), error,
                 KILN_ERROR_NOT_RESIDENT);
    assert_ok(kiln_library_acquire(rig.library, ID("w:level"), &error), error);
    rig_finish();
    assert_int_equal(color_of_level(), RED);
    rig_reload(game_with_level(BLUE));
    assert_string_equal(rig_changes(), "~image tiles.png, ~sheet art:tiles, ~map w:level");
    assert_int_equal(color_of_level(), BLUE);
    game *broken = game_with_level(RED);
    broken->sheet_count = 0;
    rig_reload_refused(broken, KILN_ERROR_NOT_FOUND);
    assert_int_equal(color_of_level(), BLUE);
}

#define SCREEN_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        SCREEN_TEST(every_orientation_order_and_flip_shows_the_right_pixels_in_one_draw),
        SCREEN_TEST(a_hexagonal_tile_turns_clockwise_about_its_centre),
        SCREEN_TEST(a_turned_camera_is_filled_by_only_the_tiles_that_it_sees),
        SCREEN_TEST(a_perspective_camera_sees_tiles_up_to_the_horizon),
        SCREEN_TEST(tiles_of_several_images_are_grouped_unless_they_overlap),
        SCREEN_TEST(a_range_and_choices_pick_the_layers),
        SCREEN_TEST(tint_opacity_animation_parallax_and_edits_show),
        SCREEN_TEST(a_tint_survives_on_a_cell_that_fills_its_own_page),
        SCREEN_TEST(an_edit_reaches_into_sight_with_a_tileset_that_its_layer_lacked),
        SCREEN_TEST(an_image_beyond_the_map_is_drawn_when_nothing_is_culled),
        SCREEN_TEST(an_image_repeats_as_far_as_the_camera_sees),
        SCREEN_TEST(tile_objects_are_scaled_sorted_and_culled),
        SCREEN_TEST(actors_go_behind_and_before_tall_tiles),
        SCREEN_TEST(the_actors_layer_keeps_its_order_when_the_last_has_left),
        SCREEN_TEST(actors_in_a_group_are_not_hidden_by_its_floor),
        SCREEN_TEST(a_failure_adds_nothing_and_a_warm_frame_allocates_nothing),
        RIG_TEST(a_map_brings_its_tilesets_and_changes_with_them),
    };
    return gpu_run_tests(tests);
}

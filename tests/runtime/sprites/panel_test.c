#include "tests/runtime/draw/canvas.h"
#include "tests/support/allocator.h"

#include <math.h>

/* A frame of 5 by 4 whose left column is transparent. Its panel is the other 4 by 4. */
static const uint32_t frame_colors[] = {
    0, RED,   YELLOW, YELLOW, GREEN, //
    0, BLUE,  WHITE,  RED,    BLUE,  //
    0, BLUE,  GREEN,  WHITE,  BLUE,  //
    0, GREEN, YELLOW, YELLOW, RED,   //
};
static const kiln_box_key panel_key = {0, 1, 1, 0, 4, 4, .borders = {1, 1, 1, 1}};
static const kiln_box_key middle_key = {0, 1, 2, 1, 2, 2, .point_x = 0};
static const kiln_box_key overhang_key = {0, 1, 2, -1, 4, 3, .borders = {1, 2, 2, 0}};
static const kiln_box_track boxes[] = {{{1, "middle"}, &middle_key, .key_count = 1},
                                       {{2, "panel"}, &panel_key, .key_count = 1},
                                       {{3, "past the frame"}, &overhang_key, .key_count = 1}};
static const kiln_sheet_info in_place = {
    .grid = {0, 0, 5, 4, 0, 0, 1, 1}, .pivot_y = 1, .boxes = boxes, .box_count = 3};

/* The same frame trimmed, in the middle of a page whose other pixels are magenta. */
static kiln_sheet *make_sheet(canvas *s, bool moved) {
    static const kiln_id page = {1, "page"};
    static const kiln_place place = {0, 3, 1, 4, 4, 1, 0, 5, 4, 0, 4};
    static kiln_sheet_info on_page;
    on_page = in_place;
    on_page.pages = &page;
    on_page.places = &place;
    on_page.page_count = on_page.place_count = 1;
    uint32_t colors[8 * 7];
    for (uint32_t i = 0; i < KILN_COUNT(colors); i++) {
        uint32_t x = i % 8 - 3;
        uint32_t y = i / 8 - 1;
        colors[i] = x < 4 && y < 4 ? frame_colors[y * 5 + x + 1] : 0xFF00FFFF;
    }
    const kiln_texture *texture = canvas_hold(s, moved ? gpu_texture(s->gpu, 8, 7, colors)
                                                       : gpu_texture(s->gpu, 5, 4, frame_colors));
    kiln_sheet_options options = {moved ? &on_page : &in_place, .texture = texture,
                                  .pages = &texture};
    return canvas_hold(s, kiln_sheet_create(&options, &s->error));
}

static bool try_panel(canvas *s, const kiln_sheet *sheet, kiln_placement at, kiln_panel panel) {
    return kiln_pass_add_panel(s->pass, sheet, 0, &panel, &at, NULL, &s->error);
}

#define add_panel(s, sheet, at, ...)                                                               \
    assert_ok(try_panel(s, sheet, at, (kiln_panel){__VA_ARGS__}), (s)->error)

static const kiln_placement origin = {0};

static void draw_panels(bool moved, bool unmerged) {
    canvas *s = canvas_open(6, 4, &(kiln_gl_options){.unmerged = unmerged});
    const kiln_sheet *sheet = make_sheet(s, moved);
    add_panel(s, sheet, origin, .width = 6, .height = 4);
    assert_picture(s, "RYYYYG BWWRRB BGGWWB GYYYYR");
    assert_int_equal(kiln_device_get_statistics(s->gpu->device).draws, unmerged ? 9 : 1);
    add_panel(s, sheet, origin, .width = 5, .height = 3, .repeat = true);
    assert_picture(s, "...... RYYYG. BGWGB. GYYYR.");
    add_panel(s, sheet, origin, .width = 6, .height = 4, .repeat = true, .scroll_x = -41);
    assert_picture(s, "RYYYYG BRWRWB BWGWGB GYYYYR");
    add_panel(s, sheet, ((kiln_placement){6, 4, .flip_x = true, .flip_y = true}), .width = 6,
              .height = 4);
    assert_picture(s, "RYYYYG BWWGGB BRRWWB GYYYYR");
    /* Half as large as its borders, and then four times as large. */
    add_panel(s, sheet, ((kiln_placement){.scale = 4}), .width = 1, .height = 1);
    assert_picture(s, "RRGG.. RRGG.. GGRR.. GGRR..");
    add_panel(s, sheet, origin, .width = 6, .height = 2, .box = boxes[0].name);
    add_panel(s, sheet, origin, .width = 0, .height = 4);
    assert_picture(s, "...... ...... WWWRRR GGGWWW");
    add_panel(s, sheet, origin, .width = 6, .height = 3, .box = boxes[2].name);
    assert_picture(s, "...... YYYYYG WRRRRB WRRRRB");
    /* Borders of its own are those of the whole frame, with what was trimmed. */
    add_panel(s, sheet, origin, .width = 6, .height = 4, .borders = {1, 0, 3, 0});
    assert_picture(s, ".RRYYG .BBWRB .BBGWB .GGYYR");
    add_panel(s, sheet, origin, .width = 6, .height = 1, .part = {2, 1, 2, 1},
              .borders = {1, 0, 1, 0});
    assert_picture(s, "...... ...... ...... WWWWWR");

    assert_true(kiln_pass_add_sprite_part(s->pass, sheet, 0, (kiln_rect){0, 1, 3, 2},
                                          &(kiln_placement){.x = 1}, NULL, NULL));
    assert_picture(s, "...... ..BW.. ..BG.. ......");
    canvas_close(s);
}

TEST(a_panel_keeps_its_borders_at_any_size_on_an_atlas_or_not) {
    for (int i = 0; i < 4; i++) {
        draw_panels(i & 1, i & 2);
    }
}

TEST(a_shader_that_cannot_be_converted_draws_a_panel_too) {
    canvas *s = canvas_open(6, 4, NULL);
    const kiln_parameter parameters[] = {
        PLACEMENT_PARAMETERS, {kiln_id_of("image"), KILN_TYPE_SAMPLER2D, .uniform = "art.image"}};
    const kiln_paint paint = {
        .material = canvas_material(
            s,
            FRAGMENT("struct Art { sampler2D image; }; uniform Art art;", "texture(art.image, uv)"),
            CONTRACT(parameters))};
    assert_ok(kiln_pass_add_panel(s->pass, make_sheet(s, false), 0, &(kiln_panel){6, .height = 4},
                                  NULL, &paint, &s->error),
              s->error);
    assert_picture(s, "RYYYYG BWWRRB BGGWWB GYYYYR");
    assert_int_equal(kiln_device_get_statistics(s->gpu->device).draws, 9);
    canvas_close(s);
}

/* Half-faded white shows a gap as black, an overlap as lighter, and a neighbour as colour. */
TEST(no_pixel_of_a_panel_is_missed_or_doubled_at_any_zoom_or_turn) {
    canvas *s = canvas_open(96, 96, NULL);
    uint32_t colors[12 * 12];
    for (uint32_t i = 0; i < KILN_COUNT(colors); i++) {
        colors[i] = i % 12 - 2 < 8 && i / 12 - 2 < 8 ? WHITE : RED;
    }
    const kiln_texture *texture = canvas_hold(s, gpu_texture(s->gpu, 12, 12, colors));
    const kiln_paint linear = {
        .sampler = canvas_hold(
            s, kiln_sampler_create(s->gpu->device, &(kiln_sampling){.mipmaps = KILN_MIPMAPS_NONE},
                                   &s->error))};
    uint64_t seed = 14;
    for (int round = 0; round < 200; round++) {
        float zoom = round % 3 ? random_between(&seed, 0.6f, 2) : (float)(1 + round % 2);
        kiln_panel panel = {random_between(&seed, 3, 24), random_between(&seed, 3, 24),
                            .part = {2, 2, 8, 8},         .borders = {2, 3, 1, 2},
                            .repeat = round % 5 < 2,      .scroll_x = random_between(&seed, -9, 9)};
        kiln_placement at = {
            random_between(&seed, 40, 41), random_between(&seed, 40, 41), .scale = zoom,
            .rotation = round % 7 < 3 ? random_between(&seed, 0, 6) : 0, .fade = 0.5f};
        s->pass = gpu_begin(s->gpu, 0, 0, 0, 1);
        assert_ok(kiln_pass_add_image_panel(s->pass, texture, &panel, &at,
                                            round % 4 ? NULL : &linear, &s->error),
                  s->error);
        gpu_play(s->gpu);
        for (uint32_t i = 0; i < 96 * 96; i++) {
            uint32_t row = i / 96;
            float dx = (float)(i % 96) + 0.5f - at.x;
            float dy = 95.5f - (float)row - at.y;
            float x = dx * cosf(at.rotation) + dy * sinf(at.rotation);
            float y = dy * cosf(at.rotation) - dx * sinf(at.rotation);
            float inside =
                fminf(fminf(x, panel.width * zoom - x), fminf(y, panel.height * zoom - y));
            if (fabsf(inside) > 0.51f) {
                assert_pixel(s->gpu, i % 96, row, inside > 0 ? 0x808080FF : BLACK);
            }
        }
    }
    canvas_close(s);
}

TEST(a_texture_is_drawn_in_part_or_repeated_for_what_the_camera_sees) {
    allocations counts = {0};
    canvas *s = canvas_open(5, 2, &(kiln_gl_options){.allocator = counting_allocator(&counts)});
    const kiln_texture *texture = canvas_hold(
        s, gpu_texture(s->gpu, 3, 2, (uint32_t[]){RED, GREEN, BLUE, WHITE, YELLOW, RED}));
    assert_true(kiln_pass_add_image_part(s->pass, texture, (kiln_rect){1, 0, 2, 1},
                                         &(kiln_placement){.x = 3}, NULL, NULL));
    assert_picture(s, "..... ...GB");

    const kiln_placement far_away = {.x = -30000, .y = -30000};
    size_t warm = 0;
    for (int frame = 0; frame < 2; frame++) {
        warm = counts.made;
        kiln_panel endless = {1e6f, 1e6f, .repeat = true, .scroll_x = 1};
        assert_true(kiln_pass_add_image_panel(s->pass, texture, &endless, &far_away, NULL, NULL));
        assert_picture(s, "BRGBR RWYRW");
        assert_true(kiln_device_get_statistics(s->gpu->device).instances <= 4);
        endless.part = (kiln_rect){0, 0, 2, 2};
        assert_true(kiln_pass_add_image_panel(s->pass, texture, &endless, &far_away, NULL, NULL));
        assert_picture(s, "GRGRG YWYWY");
        assert_true(kiln_device_get_statistics(s->gpu->device).instances <= 20);
    }
    assert_int_equal(counts.made, warm);

    /* Half a texel along, at two pixels to one. */
    kiln_panel halves = {2.5f, 1, .part = {0, 0, 2, 1}, .repeat = true, .scroll_x = 0.5f};
    assert_true(kiln_pass_add_image_panel(s->pass, texture, &halves, &(kiln_placement){.scale = 2},
                                          NULL, NULL));
    assert_picture(s, "GRRGG GRRGG");
    canvas_close(s);
}

TEST(a_panel_that_makes_no_sense_is_refused_and_adds_nothing) {
    canvas *s = canvas_open(2, 1, NULL);
    const kiln_sheet *sheet = make_sheet(s, true);
    const kiln_panel wrong[] = {
        {2, 1, .part = {3, 0, 3, 1}},    {2, 1, .part = {-1, 0, 2, 1}},
        {2, 1, .borders = {3, 0, 3, 0}}, {2, 1, .borders = {0, UINT32_MAX, 0, 2}},
        {.width = NAN, .height = 1},     {2, 1, .scroll_y = INFINITY},
    };
    for (size_t i = 0; i < KILN_COUNT(wrong); i++) {
        assert_fails(try_panel(s, sheet, origin, wrong[i]), s->error, KILN_ERROR_ARGUMENT);
    }
    assert_fails(try_panel(s, sheet, origin, (kiln_panel){2, 1, .box = kiln_id_of("absent")}),
                 s->error, KILN_ERROR_NOT_FOUND);
    assert_fails(try_panel(s, sheet, (kiln_placement){.scale = 1e-6f},
                           (kiln_panel){1e6f, 1e6f, .repeat = true}),
                 s->error, KILN_ERROR_LIMIT);
    assert_picture(s, "..");
    canvas_close(s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_panel_keeps_its_borders_at_any_size_on_an_atlas_or_not),
        cmocka_unit_test(a_shader_that_cannot_be_converted_draws_a_panel_too),
        cmocka_unit_test(no_pixel_of_a_panel_is_missed_or_doubled_at_any_zoom_or_turn),
        cmocka_unit_test(a_texture_is_drawn_in_part_or_repeated_for_what_the_camera_sees),
        cmocka_unit_test(a_panel_that_makes_no_sense_is_refused_and_adds_nothing),
    };
    return gpu_run_tests(tests);
}

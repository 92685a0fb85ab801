#include "tests/runtime/draw/canvas.h"
#include "tests/support/allocator.h"

#include <math.h>

#define INK(...) (&(kiln_ink){__VA_ARGS__})
#define add(s, shape, ...)                                                                         \
    assert_ok(kiln_pass_add_##shape((s)->pass, __VA_ARGS__, NULL, &(s)->error), (s)->error)

static void draw_shapes(bool unmerged) {
    allocations counts = {0};
    canvas *s = canvas_open(
        6, 5, &(kiln_gl_options){.unmerged = unmerged, .allocator = counting_allocator(&counts)});
    size_t warm = 0;
    for (int frame = 0; frame < 2; frame++) {
        warm = counts.made;
        add(s, rectangle, 0, 0, 5, 4, INK(.color = {1, 0, 0, 1}, .width = 1));
        add(s, rectangle, 3, 3, -2, -1, INK(.color = {0, 1, 0, 1}));
        add(s, line, 1, 4.5f, 4, 4.5f, INK(.color = {0, 0, 1, 1}));
        add(s, line, 6, 3, 6, 1, INK(.color = {1, 1, 0, 1}, .width = 2));
        add(s, circle, 3.5f, 1.5f, 0.6f, INK(.color = {1, 1, 1, 1}, .crisp = true));
        assert_picture(s, ".BBB.. RRRRR. RGG.RY R..WRY RRRRR.");
    }
    assert_int_equal(counts.made, warm);
    assert_int_equal(kiln_device_get_statistics(s->gpu->device).draws, unmerged ? 12 : 1);

    const kiln_placement mirrored = {6, 1, .flip_x = true, .tint = green};
    add(s, line, 0, 0, 3, 3, INK(.color = {1, 1, 1, 1}, .placement = &mirrored));
    add(s, rectangle, 4, 0, 2, 1, INK(.color = {1, 1, 0, 1}, .width = 9, .placement = &mirrored));
    add(s, circle, 1, 1, 0, INK(.color = {1, 1, 1, 1}));
    add(s, line, 1, 1, 1, 1, INK(.color = {1, 1, 1, 1}));
    assert_picture(s, "...... ...G.. ....G. GG...G ......");
    canvas_close(s);
}

TEST(shapes_cover_the_pixels_inside_them_in_one_draw) {
    draw_shapes(false);
    draw_shapes(true);
}

TEST(a_translucent_outline_is_even_however_it_is_turned) {
    canvas *s = canvas_open(64, 64, NULL);
    for (int turn = 0; turn < 40; turn++) {
        const kiln_placement at = {32, 32, .rotation = (float)turn * 0.157f, .fade = 0.5f};
        s->pass = gpu_begin(s->gpu, 0, 0, 0, 1);
        add(s, rectangle, -20, -20, 40, 40, INK(.color = {1, 1, 1, 0.8f}, 6.3f, .placement = &at));
        gpu_play(s->gpu);
        for (uint32_t i = 0; i < 64 * 64; i++) {
            uint32_t row = i / 64;
            float x = (float)(i % 64) - 31.5f;
            float y = 31.5f - (float)row;
            float out = fmaxf(fabsf(x * cosf(at.rotation) + y * sinf(at.rotation)),
                              fabsf(y * cosf(at.rotation) - x * sinf(at.rotation)));
            if (fabsf(out - 20) > 0.02f && fabsf(out - 13.7f) > 0.02f) {
                assert_pixel(s->gpu, i % 64, row, out > 13.7f && out < 20 ? 0x666666FF : BLACK);
            }
        }
    }
    canvas_close(s);
}

TEST(a_circle_and_a_ring_cover_their_areas_with_smooth_edges) {
    canvas *s = canvas_open(64, 64, NULL);
    kiln_camera_pan(&s->gpu->camera, 0, 0, 4);
    const float widths[] = {0, 2, 0.125f};
    for (size_t i = 0; i < KILN_COUNT(widths); i++) {
        s->pass = gpu_begin(s->gpu, 0, 0, 0, 1);
        add(s, circle, 8, 8, 7, INK(.color = {1, 1, 1, 1}, .width = widths[i]));
        gpu_play(s->gpu);
        double area = 0;
        for (uint32_t pixel = 0; pixel < 64 * 64; pixel++) {
            area += (gpu_pixel(s->gpu, pixel % 64, pixel / 64) >> 24) / 255.0;
        }
        double hole = i ? 28 - 4 * (double)widths[i] : 0;
        double expected = M_PI * (28 * 28 - hole * hole);
        require(fabs(area - expected) < 2, "it covers %g pixels, not %g", area, expected);
        assert_pixel(s->gpu, 32, 32, i ? BLACK : WHITE);
        /* Its centre is 27.577 pixels out, and so 0.923 of it is inside. */
        assert_pixel_near(s->gpu, 51, 51, i == 2 ? 0x808080FF : 0xEBEBEBFF, 2);
    }
    canvas_close(s);
}

TEST(a_shape_that_makes_no_sense_is_refused) {
    canvas *s = canvas_open(1, 1, NULL);
    const kiln_ink *ink = INK(.color = {1, 1, 1, 1});
    kiln_error *error = &s->error;
    assert_fails(kiln_pass_add_circle(s->pass, 0, 0, NAN, ink, NULL, error), *error,
                 KILN_ERROR_ARGUMENT);
    assert_fails(kiln_pass_add_line(s->pass, 0, 0, INFINITY, 1, ink, NULL, error), *error,
                 KILN_ERROR_ARGUMENT);
    assert_fails(kiln_pass_add_rectangle(s->pass, 0, 0, 1, 1, INK(.width = -1), NULL, error),
                 *error, KILN_ERROR_ARGUMENT);
    assert_fails(
        kiln_pass_add_circle(s->pass, 0, 0, 9, ink, &(kiln_paint){.material = s->flat}, error),
        *error, KILN_ERROR_ARGUMENT);
    assert_false(kiln_pass_add_circle(s->pass, 0, 0, 9, NULL, NULL, error));
    assert_picture(s, ".");
    canvas_close(s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shapes_cover_the_pixels_inside_them_in_one_draw),
        cmocka_unit_test(a_translucent_outline_is_even_however_it_is_turned),
        cmocka_unit_test(a_circle_and_a_ring_cover_their_areas_with_smooth_edges),
        cmocka_unit_test(a_shape_that_makes_no_sense_is_refused),
    };
    return gpu_run_tests(tests);
}

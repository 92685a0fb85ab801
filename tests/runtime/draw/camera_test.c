#include "tests/support/test.h"

#include <kiln/camera.h>

#include <math.h>

/* Where the matrix takes (x, y, z), after the division by w. */
static void assert_takes(const float m[16], const float from[3], const float to[3]) {
    float w = m[3] * from[0] + m[7] * from[1] + m[11] * from[2] + m[15];
    for (int i = 0; i < 3; i++) {
        float got = (m[i] * from[0] + m[4 + i] * from[1] + m[8 + i] * from[2] + m[12 + i]) / w;
        require(fabsf(got - to[i]) < 1e-4f, "coordinate %d is %g, not %g", i, got, to[i]);
    }
}

#define AT(x, y, z) ((const float[]){x, y, z})

TEST(a_2d_camera_spans_its_pixels_with_y_up) {
    kiln_camera camera = kiln_camera_2d(0, 0);
    assert_takes(camera.projection, AT(1, 1, 0), AT(1, 1, -1));
    assert_int_equal(kiln_camera_2d(-1, 5).width, 0);
    assert_true(kiln_camera_set_size(&camera, 200, 100, NULL));
    assert_takes(camera.projection, AT(0, 0, 0), AT(-1, -1, -1));
    assert_takes(camera.projection, AT(200, 75, -1), AT(1, 0.5f, 1));
    assert_true(kiln_camera_set_size(&camera, 0, 100, NULL));
    assert_int_equal(camera.width, 0);
    assert_takes(camera.projection, AT(1, 100, 0), AT(1, 1, -1));
    kiln_camera_pan(&camera, 10, 20, 3);
    assert_takes(camera.view, AT(11, 22, -0.5f), AT(3, 6, -0.5f));
}

TEST(a_3d_camera_has_a_vertical_field_of_view) {
    kiln_camera camera = kiln_camera_3d(200, 100);
    assert_true(kiln_camera_set_perspective(&camera, (kiln_perspective){90, 1, 10}, NULL));
    assert_takes(camera.projection, AT(2, 1, -1), AT(1, 1, -1));
    assert_takes(camera.projection, AT(-10, 5, -10), AT(-0.5f, 0.5f, 1));
    kiln_camera_look_at(&camera, AT(5, 0, 0), AT(0, 0, 0));
    assert_takes(camera.view, AT(0, 1, -2), AT(2, 1, -5));
    kiln_camera_look_at(&camera, AT(0, 5, 0), AT(0, 0, 0));
    assert_takes(camera.view, AT(1, 0, -2), AT(1, 2, -5));
}

TEST(the_revision_counts_changes_only) {
    kiln_camera camera = kiln_camera_3d(0, 0);
    float view[16] = {[0] = INFINITY};
    for (uint64_t round = 0; round < 2; round++) {
        assert_true(kiln_camera_set_size(&camera, 3, 4, NULL));
        assert_int_equal(camera.revision, round ? 3 : 1);
        assert_true(kiln_camera_set_perspective(&camera, (kiln_perspective){45, 1, 2}, NULL));
        assert_int_equal(camera.revision, round ? 3 : 2);
        kiln_camera_set_view(&camera, view);
        assert_int_equal(camera.revision, 3);
    }
    view[15] = 1e-30f;
    kiln_camera_set_view(&camera, view);
    assert_int_equal(camera.revision, 4);
}

TEST(a_refused_change_leaves_the_camera_as_it_was) {
    const kiln_perspective faults[] = {{0, 1, 2},  {180, 1, 2},  {NAN, 1, 2},      {60, 0, 2},
                                       {60, 2, 2}, {60, NAN, 2}, {60, 1, INFINITY}};
    kiln_camera camera = kiln_camera_3d(0, 0);
    kiln_camera before;
    memcpy(&before, &camera, sizeof before);
    kiln_error error;
    for (size_t i = 0; i < sizeof faults / sizeof faults[0]; i++) {
        assert_fails(kiln_camera_set_perspective(&camera, faults[i], &error), error,
                     KILN_ERROR_ARGUMENT);
    }
    assert_fails(kiln_camera_set_size(&camera, 5, -1, &error), error, KILN_ERROR_ARGUMENT);
    assert_memory_equal(&camera, &before, sizeof camera);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_2d_camera_spans_its_pixels_with_y_up),
        cmocka_unit_test(a_3d_camera_has_a_vertical_field_of_view),
        cmocka_unit_test(the_revision_counts_changes_only),
        cmocka_unit_test(a_refused_change_leaves_the_camera_as_it_was),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

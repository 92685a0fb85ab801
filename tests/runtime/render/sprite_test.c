#include "tests/support/gpu.h"

#define RED 0xFF0000FFu
#define GREEN 0x00FF00FFu
#define BLUE 0x0000FFFFu
#define WHITE 0xFFFFFFFFu
#define BLACK 0x000000FFu

TEST(an_image_is_drawn_upright) {
    for (int unmerged = 0; unmerged < 2; unmerged++) {
        gpu *screen = gpu_open(4, 4, &(kiln_gl_options){.unmerged = unmerged});
        kiln_texture *image = gpu_texture(screen, 2, 2, (uint32_t[]){RED, GREEN, BLUE, WHITE});
        kiln_error error;
        kiln_pass *pass = gpu_begin(screen, 0, 0, 0, 1);
        assert_ok(kiln_pass_add_image(pass, image, &(kiln_placement){.x = 1}, NULL, &error), error);
        assert_ok(kiln_pass_add_image(pass, image, &(kiln_placement){.y = 2}, NULL, &error), error);
        gpu_play(screen);
        assert_pixel(screen, 1, 2, RED);
        assert_pixel(screen, 2, 2, GREEN);
        assert_pixel(screen, 1, 3, BLUE);
        assert_pixel(screen, 2, 3, WHITE);
        assert_pixel(screen, 0, 3, BLACK);
        assert_int_equal(kiln_device_get_statistics(screen->device).draws, unmerged ? 2 : 1);
        kiln_release(image);
        gpu_close(screen);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(an_image_is_drawn_upright)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

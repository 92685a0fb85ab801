/* The NULL of a failed call, passed straight on. */
#include "tests/support/gpu.h"

/* `call` fails, and the error still gives the cause of the first failure. */
#define assert_keeps(call)                                                                         \
    do {                                                                                           \
        error = cause;                                                                             \
        require(!(call), "%s did not fail", #call);                                                \
        require(error.code == cause.code && strstr(error.message, cause.message), "%s gave: %s",   \
                #call, error.message);                                                             \
    } while (0)

static kiln_error error;
static kiln_error cause;

static int fail_a_lookup(__attribute__((unused)) void **state) {
    const kiln_sheet_info sheet = {.id = kiln_id_of("game:hero")};
    return kiln_sheet_find_view(&sheet, kiln_id_of("tpyo"), &cause) != NULL;
}

TEST(lookups_keep_the_cause) {
    kiln_id id = kiln_id_of("x");
    uint32_t index = 0;
    assert_keeps(kiln_catalogue_find_sheet(NULL, id, &error));
    assert_keeps(kiln_catalogue_verify(NULL, &error));
    assert_keeps(kiln_catalogue_read_image(NULL, NULL, NULL, 0, &error));
    assert_keeps(kiln_catalogue_read_font_tables(NULL, NULL, NULL, 0, &error));
    assert_keeps(kiln_font_get_tables(NULL, &(kiln_bytes){0}, &error));
    assert_keeps(kiln_generation_find_font(kiln_library_update(NULL), id, &error));
    assert_keeps(kiln_library_finish(NULL, &error));
    assert_keeps(kiln_library_acquire(NULL, id, &error));
    assert_keeps(kiln_library_set_layers(NULL, NULL, 0, &error));
    assert_keeps(kiln_sheet_cell(kiln_sheet_get_info(NULL), 0, &(kiln_cell){0}, &error));
    assert_keeps(kiln_sheet_tile_at(NULL, 0, 0, &index, &error));
    assert_keeps(kiln_sheet_find_autotile(NULL, id, &error));
    assert_keeps(kiln_clip_cell_at(kiln_sheet_find_clip(NULL, id, id, &error), 0, &index, &error));
    assert_keeps(kiln_cursor_advance(&(kiln_cursor){0}, NULL, 1, &error));
}

TEST(making_and_drawing_keep_the_cause) {
    gpu *self = gpu_open(4, 4, NULL);
    kiln_pass *pass = gpu_begin(self, 0, 0, 0, 1);
    const kiln_texture *white = kiln_device_get_white(self->device);
    assert_keeps(kiln_frame_create(NULL, &error));
    assert_keeps(kiln_frame_begin_pass(NULL, NULL, &error));
    assert_keeps(kiln_pipeline_create(NULL, &(kiln_contract){0}, &error));
    assert_keeps(kiln_material_create(&(kiln_material_options){.name = "lit"}, &error));
    assert_keeps(kiln_sheet_create(&(kiln_sheet_options){.texture = white}, &error));
    assert_keeps(kiln_pass_add_image(NULL, white, NULL, NULL, &error));
    assert_keeps(kiln_pass_add_image(pass, kiln_sheet_get_texture(NULL), NULL, NULL, &error));
    assert_keeps(kiln_frame_begin_screen(NULL, &(kiln_screen){.scale = 1}, NULL, &error));
    assert_keeps(kiln_pass_add_panel(pass, NULL, 0, &(kiln_panel){0}, NULL, NULL, &error));
    assert_keeps(kiln_pass_add_circle(NULL, 0, 0, 1, &(kiln_ink){.width = 1}, NULL, &error));
    assert_keeps(kiln_pass_add_sprite(pass, NULL, 0, NULL, NULL, &error));
    assert_keeps(kiln_pass_add_animation(pass, NULL, &(kiln_animation){0}, NULL, NULL, &error));
    assert_keeps(kiln_pass_add_tile(pass, NULL, 0, 0, NULL, NULL, &error));
    assert_keeps(kiln_pass_add_text(pass, NULL, "a", NULL, NULL, &error));
    assert_keeps(kiln_pass_add(pass, &(kiln_packet){0}, 1, &error));
    gpu_close(self);
}

TEST(passing_it_on_in_a_loop_does_not_bury_the_cause) {
    error = cause;
    for (int i = 0; i < 1000; i++) {
        assert_null(kiln_material_create(&(kiln_material_options){.name = "lit"}, &error));
    }
    assert_contains(error.message, cause.message);
}

TEST(a_record_with_no_failure_in_it_is_filled) {
    for (int fill = 0; fill < 256; fill += 0x55) {
        memset(&error, fill, sizeof error);
        assert_null(kiln_frame_create(NULL, &error));
        assert_int_equal(error.code, KILN_ERROR_ARGUMENT);
        assert_string_equal(error.message, "the device is null");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lookups_keep_the_cause),
        cmocka_unit_test(making_and_drawing_keep_the_cause),
        cmocka_unit_test(passing_it_on_in_a_loop_does_not_bury_the_cause),
        cmocka_unit_test(a_record_with_no_failure_in_it_is_filled),
    };
    return cmocka_run_group_tests(tests, fail_a_lookup, NULL);
}

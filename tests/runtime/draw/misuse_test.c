/* Mistakes that a caller makes: each is an error that says what to mend, and never a crash. */
#include "tests/runtime/draw/canvas.h"

#define assert_refused(call, words)                                                                \
    do {                                                                                           \
        assert_fails(call, *error, KILN_ERROR_ARGUMENT);                                           \
        assert_contains(error->message, words);                                                    \
    } while (0)

TEST(a_null_description_is_refused) {
    canvas *s = canvas_open(1, 1, NULL);
    kiln_device *device = s->gpu->device;
    kiln_error *error = &s->error;
    kiln_program_info source = {.vertex.glsl = PLACED_VERTEX,
                                .fragment.glsl = FRAGMENT("", "vec4(1)")};
    kiln_program *program = canvas_hold(s, kiln_program_create(device, &source, error));
    assert_refused(kiln_program_create(device, NULL, error), "null");
    assert_refused(kiln_pipeline_create(program, NULL, error), "contract is null");
    assert_refused(kiln_material_create(NULL, error), "null");
    assert_refused(kiln_texture_create(device, NULL, error), "null");
    assert_refused(kiln_gl_texture_wrap(device, 1, NULL, error), "null");
    assert_refused(kiln_geometry_create(device, NULL, error), "mesh is null");
    assert_refused(kiln_target_create(device, NULL, error), "null");
    assert_refused(kiln_target_resize(NULL, 1, 1, error), "null");
    assert_refused(kiln_sheet_create(NULL, error), "null");
    assert_refused(kiln_font_create(device, NULL, error), "null");
    assert_refused(kiln_clip_region_resolve(NULL, 1, 1, &(kiln_rect){0}, error), "null");
    canvas_close(s);
}

TEST(what_a_failed_create_gave_can_be_passed_on) {
    kiln_error *error = &(kiln_error){0};
    kiln_frame_recycle(NULL);
    kiln_pass_set_camera(NULL, NULL);
    kiln_queue_set_camera(NULL, NULL);
    kiln_queue_barrier(NULL);
    assert_int_equal(kiln_gl_texture_get_name(NULL), 0);
    assert_refused(kiln_frame_begin_pass(NULL, NULL, error), "frame is null");
    assert_refused(kiln_frame_play(NULL, 1, 1, error), "frame is null");
    assert_refused(kiln_queue_get_pass(NULL, NULL, error), "queue is null");
    assert_refused(kiln_queue_draw(NULL, NULL, &(kiln_packet){0}, error), "queue is null");
    assert_refused(kiln_queue_flush(NULL, 1, 1, error), "queue is null");
}

TEST(null_options_are_the_defaults_where_those_will_do) {
    canvas *s = canvas_open(1, 1, NULL);
    kiln_device *device = s->gpu->device;
    assert_ptr_equal(canvas_hold(s, kiln_sampler_create(device, NULL, &s->error)),
                     canvas_hold(s, kiln_sampler_create(device, &(kiln_sampling){0}, &s->error)));
    assert_ok(s->pass = kiln_frame_begin_pass(s->gpu->frame, NULL, &s->error), s->error);
    canvas_add(s, (kiln_packet){.clear = {KILN_CLEAR_COLOR, {0, 1, 0, 1}}});
    gpu_play(s->gpu);
    assert_pixel(s->gpu, 0, 0, GREEN);
    canvas_close(s);
}

TEST(a_font_made_by_hand_is_checked_against_its_pages) {
    canvas *s = canvas_open(1, 1, NULL);
    kiln_device *device = s->gpu->device;
    kiln_error *error = &s->error;
    const kiln_texture *page = kiln_device_get_white(device);
    kiln_glyph glyph = {.page = 1, .width = 1, .height = 1};
    kiln_font_info info = {kiln_id_of("ui:hand"), .size = 1, .page_count = 1, .glyphs = &glyph,
                           .glyph_count = 1};
    kiln_font_options options = {&info, .pages = &page};
    assert_refused(kiln_font_create(device, &options, error), "\"ui:hand\": glyph 0 is on no page");
    glyph = (kiln_glyph){.y = 1, .width = 1, .height = 1};
    assert_refused(kiln_font_create(device, &options, error), "does not fit in \"white\"");
    glyph.y = 0;
    info.fallback = 1;
    assert_refused(kiln_font_create(device, &options, error), "fallback");
    info.fallback = 0;
    canvas_hold(s, kiln_font_create(device, &options, error));
    canvas_close(s);
}

TEST(a_sheet_made_by_hand_obeys_the_rules_of_a_baked_one) {
    canvas *s = canvas_open(1, 1, NULL);
    kiln_error *error = &s->error;
    kiln_clip_frame frame = {.cell = 1};
    kiln_clip clips[] = {{kiln_id_of("walk"), .frames = &frame, .frame_count = 1},
                         {kiln_id_of("idle"), .frames = &frame, .frame_count = 1}};
    kiln_direction bit = 40;
    kiln_autotile rule = {kiln_id_of("wall"), .type = KILN_AUTOTILE_EIGHT_NEIGHBOR, .bits = &bit,
                          .bit_count = 1};
    kiln_sheet_info info = {kiln_id_of("ui:hand"), .grid = {0, 0, 2, 1, 0, 0, 1, 1},
                            .clips = clips,        .clip_count = 2,
                            .autotiles = &rule,    .autotile_count = 1};
    kiln_sheet_options options = {&info, .texture = kiln_device_get_white(s->gpu->device)};
    assert_refused(kiln_sheet_create(&options, error), "\"ui:hand\": its grid does not fit");
    info.grid.frame_width = 1;
    assert_refused(kiln_sheet_create(&options, error), "clip \"walk\": cell 1 is outside");
    frame.cell = 0;
    assert_refused(kiln_sheet_create(&options, error), "a frame has no duration");
    frame.duration_ms = 100;
    assert_refused(kiln_sheet_create(&options, error), "its clips repeat or are out of order");
    clips[0].name = kiln_id_of("duck");
    assert_refused(kiln_sheet_create(&options, error), "autotile \"wall\": bit 0 cannot be");
    bit = KILN_WEST;
    canvas_hold(s, kiln_sheet_create(&options, error));
    canvas_close(s);
}

TEST(a_block_whose_size_wrapped_below_zero_is_refused) {
    canvas *s = canvas_open(1, 1, NULL);
    kiln_pass_options options = {WITH(ARGUMENT("B", kiln_block("bytes", (size_t)-16)))};
    assert_fails(kiln_frame_begin_pass(s->gpu->frame, &options, &s->error), s->error,
                 KILN_ERROR_MEMORY);
    canvas_close(s);
}

TEST(a_viewport_that_gl_would_shrink_is_refused) {
    canvas *s = canvas_open(1, 1, NULL);
    GLint most[2];
    s->gpu->gl.GetIntegerv(GL_MAX_VIEWPORT_DIMS, most);
    kiln_rect wide = {0, 0, (uint32_t)most[0] + 1, 1};
    assert_dot_fails(s, KILN_ERROR_LIMIT, s->flat, .viewport = wide);
    assert_fails(
        kiln_frame_begin_pass(s->gpu->frame, &(kiln_pass_options){.viewport = wide}, &s->error),
        s->error, KILN_ERROR_LIMIT);
    canvas_close(s);
}

TEST(errors_say_where_to_look) {
    canvas *s = canvas_open(1, 1, NULL);
    kiln_error *error = &s->error;
    kiln_packet packet = canvas_packet(s, 0, 0, 1, red);
    packet.clear.buffers = 99;
    assert_refused(kiln_pass_add(s->pass, &packet, 1, error), "material \"test:material\"");

    const float vertices[3][9] = {{0}};
    kiln_mesh mesh = {kiln_layout_of(KILN_LAYOUT_POSITION3_UV2_COLOR4),
                      .vertices = {vertices, sizeof vertices}};
    packet = (kiln_packet){.mesh = &mesh, .paint.material = s->flat};
    assert_fails(kiln_pass_add(s->pass, &packet, 1, error), *error, KILN_ERROR_GEOMETRY);
    assert_contains(error->message, "layout has 2 attributes, and the geometry's has 3");
    mesh.layout =
        (kiln_layout){(kiln_attribute[]){{.count = 3}, {.count = 2, KILN_COMPONENT_UINT}}, 2};
    mesh.vertices.size = sizeof(float[3][5]);
    assert_fails(kiln_pass_add(s->pass, &packet, 1, error), *error, KILN_ERROR_GEOMETRY);
    assert_contains(error->message, "\"in_Texcoord\" takes 2 float for each vertex, and the "
                                    "geometry has 2 uint for each vertex");

    kiln_parameter parameters[] = {PLACEMENT_PARAMETERS,
                                   PARAMETER("image", SAMPLER2D, .optional = true)};
    kiln_sampling_policy policy = {kiln_id_of("image"), {.wrap_u = 7}};
    assert_null(
        canvas_try_material(s, FRAGMENT("", "vec4(1)"), CONTRACT(parameters),
                            (kiln_material_options){.policies = &policy, .policy_count = 1}));
    assert_string_equal(error->key, "image");

    canvas_begin(s, (kiln_pass_options){WITH(ARGUMENT("time", kiln_float(0)))});
    assert_dot_fails(s, KILN_ERROR_UNKNOWN_KEY, s->flat);
    assert_contains(error->message, "\"time\": the pass gives it");
    assert_contains(error->message, "skip_unknown_keys");
    canvas_close(s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_null_description_is_refused),
        cmocka_unit_test(what_a_failed_create_gave_can_be_passed_on),
        cmocka_unit_test(null_options_are_the_defaults_where_those_will_do),
        cmocka_unit_test(a_font_made_by_hand_is_checked_against_its_pages),
        cmocka_unit_test(a_sheet_made_by_hand_obeys_the_rules_of_a_baked_one),
        cmocka_unit_test(a_block_whose_size_wrapped_below_zero_is_refused),
        cmocka_unit_test(a_viewport_that_gl_would_shrink_is_refused),
        cmocka_unit_test(errors_say_where_to_look),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Fragment outputs, and targets with several attachments. */
#include "tests/runtime/draw/canvas.h"
#include "tests/support/scratch.h"

#define ATTACHMENTS(...)                                                                           \
    .attachments = (kiln_attachment[]){__VA_ARGS__},                                               \
    .attachment_count = KILN_COUNT(((kiln_attachment[]){__VA_ARGS__}))
#define NEW(name)                                                                                  \
    { .format = KILN_PIXELS_##name }

static kiln_target *make_target(canvas *s, kiln_target_options options) {
    options.name = "it";
    options.width = s->gpu->width;
    options.height = 1;
    return canvas_hold(s, kiln_target_create(s->gpu->device, &options, &s->error));
}

static kiln_material *writer(canvas *s, const char *outputs, const char *body) {
    kiln_parameter parameters[] = {PLACEMENT_PARAMETERS};
    return canvas_material(s, scratch_format(GLSL "%s\nvoid main() { %s }", outputs, body),
                           CONTRACT(parameters));
}

static void begin_on(canvas *s, const kiln_target *target) {
    canvas_begin(s, (kiln_pass_options){target, .clear = {KILN_CLEAR_ALL, .color = {1, 1, 1, 1}},
                                        .constraints.depth = KILN_ALLOW_ANY});
}

/* The first pixel of an RGBA8 colour. */
static uint32_t color_of(canvas *s, const kiln_target *target, uint32_t index) {
    const kiln_texture *texture = kiln_target_get_info(target)->colors[index];
    gpu_read(s->gpu, make_target(s, (kiln_target_options){ATTACHMENTS({.texture = texture})}));
    kiln_release(s->held[--s->held_count]);
    return gpu_pixel(s->gpu, 0, 0);
}

TEST(a_g_buffer_is_cleared_drawn_and_then_lit) {
    canvas *s = canvas_open(2, 1, NULL);
    kiln_target *target = make_target(
        s, (kiln_target_options){ATTACHMENTS(NEW(RGBA8), NEW(RG16F), NEW(R32UI), NEW(R16I)),
                                 .depth = true});
    begin_on(s, target);
    canvas_dot(s, 0,
               writer(s, "out vec4 albedo; out vec2 normal; out uint object; out int offset;",
                      "albedo = vec4(0, 1, 0, 1); normal = vec2(-2, 8); object = 4000000001u;"
                      "offset = -5;"));
    gpu_play(s->gpu);

    kiln_parameter parameters[] = {PLACEMENT_PARAMETERS, PARAMETER("a", SAMPLER2D),
                                   PARAMETER("b", SAMPLER2D),
                                   PARAMETER("c", SAMPLER(KILN_TYPE_UINT, KILN_TEXTURE_2D)),
                                   PARAMETER("d", SAMPLER(KILN_TYPE_INT, KILN_TEXTURE_2D))};
    kiln_material *light = canvas_material(
        s,
        FRAGMENT("uniform sampler2D a, b; uniform usampler2D c; uniform isampler2D d;\n"
                 "#define AT(it) texelFetch(it, ivec2(gl_FragCoord.xy), 0)\n"
                 "bool has(vec2 normal, uint object, int offset) {\n"
                 "    return AT(b).xy == normal && AT(c).x == object && AT(d).x == offset;\n}",
                 "has(vec2(-2, 8), 4000000001u, -5) || has(vec2(1), 1u, 1) ? AT(a) : vec4(0)"),
        CONTRACT(parameters));
    const kiln_texture *const *colors = kiln_target_get_info(target)->colors;
    const kiln_paint paint = {light, WITH(ARGUMENT("a", kiln_image(colors[0], NULL)),
                                          ARGUMENT("b", kiln_image(colors[1], NULL)),
                                          ARGUMENT("c", kiln_image(colors[2], NULL)),
                                          ARGUMENT("d", kiln_image(colors[3], NULL)))};
    canvas_begin(s, (kiln_pass_options){0});
    assert_ok(canvas_try_dot(s, 0, paint) && canvas_try_dot(s, 1, paint), s->error);
    assert_picture(s, "GW");

    begin_on(
        s, make_target(s, (kiln_target_options){ATTACHMENTS(NEW(RGBA8), {.texture = colors[3]})}));
    assert_fails(canvas_try_dot(s, 0, paint), s->error, KILN_ERROR_FEEDBACK);
    canvas_close(s);
}

TEST(outputs_take_their_stated_locations_and_the_rest_in_the_order_declared) {
    static const char *const cases[][2] = {
        {"out vec4 z; out vec4 y, x;", "x = B; y = G; z = R;"},
        {"out vec4 z; out vec4 pair[2];", "pair[1] = B; pair[0] = G; z = R;"},
        {"const int N = 2; out vec4[N] pair; out highp vec4 z;",
         "pair[0] = R; pair[1] = G; z = B;"},
        {"out vec4 x; layout(location = 1) out vec4 y; out vec4 z;", "x = R; y = G; z = B;"},
        {"#define OUT(name) out vec4 name;\nOUT(x)\n#if 0\nOUT(w)\n#endif\nOUT(y) OUT(z)\n"
         "void set(out vec4 it) { it = G; }",
         "x = R; set(y); z = B;"},
    };
    canvas *s = canvas_open(1, 1, NULL);
    kiln_target *target =
        make_target(s, (kiln_target_options){ATTACHMENTS(NEW(RGBA8), NEW(RGBA8), NEW(RGBA8))});
    for (size_t i = 0; i < 2 * KILN_COUNT(cases); i++) {
        const char *outputs = scratch_format(
            "const vec4 R = vec4(1, 0, 0, 1), G = R.grba, B = R.gbra;\n%s", cases[i / 2][0]);
        kiln_parameter parameters[] = {PLACEMENT_PARAMETERS, PARAMETER("image", SAMPLER2D)};
        const char *fragment =
            scratch_format(GLSL "uniform sampler2D image; in vec2 uv;\n%s\nvoid main() { if "
                                "(texture(image, uv).a == 0.0) discard; %s }",
                           outputs, cases[i / 2][1]);
        kiln_paint paint = {
            .material = canvas_material(s, fragment, CONTRACT(parameters)),
            WITH(ARGUMENT("image", kiln_image(kiln_device_get_white(s->gpu->device), NULL)))};
        paint.argument_count = i % 2 == 0;
        begin_on(s, target);
        /* A sprite is drawn by a derived program. */
        assert_ok(i % 2 ? kiln_pass_add_image(s->pass, kiln_device_get_white(s->gpu->device), NULL,
                                              &paint, &s->error)
                        : canvas_try_dot(s, 0, paint),
                  s->error);
        gpu_play(s->gpu);
        require(color_of(s, target, 0) == RED && color_of(s, target, 1) == GREEN &&
                    color_of(s, target, 2) == BLUE,
                "case %zu is out of order", i);
    }
    canvas_close(s);
}

TEST(what_no_output_writes_stays_as_it_was) {
    canvas *s = canvas_open(1, 1, NULL);
    kiln_target *target =
        make_target(s, (kiln_target_options){ATTACHMENTS(NEW(RGBA8), NEW(RGBA8), NEW(RGBA8))});
    begin_on(s, target);
    canvas_dot(s, 0, writer(s, "out vec4 unused; out vec2 two;", "two = vec2(0);"));
    const GLboolean hosts[4] = {GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE};
    s->gpu->gl.ColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    assert_ok(kiln_frame_play(s->gpu->frame, 1, 1, &s->error), s->error);
    GLboolean mask[4];
    host_is_es() ? s->gpu->gl.GetBooleanv(GL_COLOR_WRITEMASK, mask)
                 : s->gpu->gl.GetBooleani_v(GL_COLOR_WRITEMASK, 2, mask);
    assert_memory_equal(mask, hosts, sizeof mask);
    assert_int_equal(color_of(s, target, 0), WHITE);
    assert_int_equal(color_of(s, target, 1), BLUE);
    assert_int_equal(color_of(s, target, 2), WHITE);

    canvas_begin(s, (kiln_pass_options){target, .clear = {KILN_CLEAR_COLOR, .color = {1, 0, 0, 1},
                                                          .kept_colors = 2}});
    gpu_play(s->gpu);
    assert_int_equal(color_of(s, target, 1), BLUE);
    assert_int_equal(color_of(s, target, 2), RED);

    /* On the screen too, where outputs past the first go nowhere. */
    begin_on(s, NULL);
    canvas_dot(s, 0, writer(s, "", ""));
    assert_picture(s, "W");
    canvas_dot(s, 0, writer(s, "out vec3 three, lost;", "three = vec3(0, 1, 0); lost = vec3(1);"),
               .state = &(kiln_state){KILN_BLEND_STRAIGHT_ALPHA});
    assert_picture(s, "G");
    canvas_close(s);
}

TEST(an_output_that_cannot_go_to_its_colour_is_refused) {
    canvas *s = canvas_open(1, 1, NULL);
    assert_dot_fails(s, KILN_ERROR_INTERFACE, writer(s, "out uint id;", "id = 1u;"));
    assert_contains(s->error.message, "\"id\" is of uint");
    assert_dot_fails(s, KILN_ERROR_INTERFACE,
                     writer(s, "layout(location = 1) out vec4 second;", "second = vec4(0);"));
    assert_contains(s->error.message, "has no colour");
    begin_on(s, make_target(s, (kiln_target_options){.format = KILN_PIXELS_R32I}));
    assert_dot_fails(s, KILN_ERROR_INTERFACE, s->flat);
    assert_contains(s->error.message, "holds int");
    begin_on(s, make_target(s, (kiln_target_options){ATTACHMENTS(NEW(RGBA8), NEW(RGBA8))}));
    assert_dot_fails(s, host_is_es() ? KILN_ERROR_LIMIT : KILN_ERROR_INTERFACE,
                     writer(s, "out vec3 a; out vec4 b;", "a = vec3(1); b = vec4(1);"),
                     .state = &(kiln_state){KILN_BLEND_STRAIGHT_ALPHA});
    assert_contains(s->error.message, host_is_es() ? "lacks a channel" : "\"a\" lacks");
    canvas_close(s);
}

static void cast_shadow(kiln_target_options options) {
    canvas *s = canvas_open(2, 1, NULL);
    kiln_target *map = make_target(s, options);
    const kiln_packet caster = {
        s->square, .placement.z = -0.25f,
        .paint = {writer(s, "", ""),
                  &(kiln_state){.depth = KILN_COMPARE_LESS, .depth_write = true}}};
    canvas_begin(s, (kiln_pass_options){map, .clear.buffers = KILN_CLEAR_COLOR,
                                        .constraints.depth = KILN_ALLOW_ANY});
    canvas_add(s, caster);
    gpu_play(s->gpu);

    kiln_parameter parameters[] = {PLACEMENT_PARAMETERS, PARAMETER("depth", SAMPLER2D),
                                   PARAMETER("shadow", SHADOW(KILN_TEXTURE_2D))};
    kiln_material *lit = canvas_material(
        s,
        FRAGMENT("uniform sampler2D depth; uniform sampler2DShadow shadow;\n"
                 "#define AT gl_FragCoord.xy / vec2(2, 1)",
                 "vec4(texture(shadow, vec3(AT, 0.5)), texture(depth, AT).r > 0.2, 0, 1)"),
        CONTRACT(parameters));
    kiln_value depth = kiln_image(kiln_target_get_info(map)->depth, NULL);
    const kiln_paint paint = {lit, WITH(ARGUMENT("depth", depth), ARGUMENT("shadow", depth))};
    canvas_begin(s, (kiln_pass_options){0});
    assert_ok(canvas_try_dot(s, 0, paint) && canvas_try_dot(s, 1, paint), s->error);
    assert_picture(s, "GY");
    canvas_close(s);
}

TEST(a_targets_depth_is_a_shadow_map_with_nothing_set) {
    cast_shadow((kiln_target_options){.depth = true});
    cast_shadow((kiln_target_options){ATTACHMENTS(NEW(DEPTH32F))});
}

TEST(a_resized_target_has_the_same_attachments) {
    needs_desktop("multisample textures");
    canvas *s = canvas_open(1, 1, NULL);
    kiln_target *target = kiln_retain(make_target(
        s, (kiln_target_options){ATTACHMENTS(NEW(DEPTH32F), NEW(R8), NEW(RG32UI)), .samples = 4}));
    assert_ok(kiln_target_resize(&target, 3, 2, &s->error), s->error);
    const kiln_target_info *info = kiln_target_get_info(canvas_hold(s, target));
    assert_int_equal(info->color_count, 2);
    assert_int_equal(info->format, KILN_PIXELS_R8);
    assert_int_equal(kiln_texture_get_info(info->colors[1])->format, KILN_PIXELS_RG32UI);
    assert_int_equal(kiln_texture_get_info(info->depth)->samples, 4);
    assert_int_equal(kiln_texture_get_info(info->depth)->width, 3);
    begin_on(s, target);
    assert_dot_fails(s, KILN_ERROR_CONSTRAINT, s->flat,
                     .state = &(kiln_state){.stencil.compare = KILN_COMPARE_EQUAL});
    canvas_close(s);
}

TEST(attachments_that_cannot_go_together_are_refused) {
    canvas *s = canvas_open(1, 1, NULL);
    const kiln_texture *color =
        kiln_target_get_info(make_target(s, (kiln_target_options){0}))->color;
    const kiln_texture *fixed = kiln_device_get_white(s->gpu->device);
    const kiln_attachment nine[9] = {0};
    const struct {
        kiln_target_options options;
        const char *said;
    } faults[] = {
        {{"", 1, 1, .attachments = nine, .attachment_count = 9}, "more than 8"},
        {{"", 1, 1, .attachment_count = 1}, "is null"},
        {{"", 1, 1, .depth = true, ATTACHMENTS(NEW(DEPTH32F))}, "depth twice"},
        {{"", 1, 1, ATTACHMENTS({.texture = fixed})}, "not made blank"},
        {{"", 2, 1, ATTACHMENTS({.texture = color})}, "not 2 by 1"},
        {{"", 1, 1, ATTACHMENTS({.texture = color, .layer = 1})}, "no layer 1"},
        {{"", 1, 1, ATTACHMENTS({.texture = color}, {.texture = color})}, "attached twice"},
        {{"", 1, 1, ATTACHMENTS({.texture = color}, NEW(R8)), .samples = 4},
         host_is_es() ? "no multisample" : "0 and 4 samples"},
    };
    for (size_t i = 0; i < KILN_COUNT(faults); i++) {
        assert_null(kiln_target_create(s->gpu->device, &faults[i].options, &s->error));
        assert_contains(s->error.message, faults[i].said);
    }
    canvas_close(s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_g_buffer_is_cleared_drawn_and_then_lit),
        cmocka_unit_test(outputs_take_their_stated_locations_and_the_rest_in_the_order_declared),
        cmocka_unit_test(what_no_output_writes_stays_as_it_was),
        cmocka_unit_test(an_output_that_cannot_go_to_its_colour_is_refused),
        cmocka_unit_test(a_targets_depth_is_a_shadow_map_with_nothing_set),
        cmocka_unit_test(a_resized_target_has_the_same_attachments),
        cmocka_unit_test(attachments_that_cannot_go_together_are_refused),
    };
    return gpu_run_tests(tests);
}

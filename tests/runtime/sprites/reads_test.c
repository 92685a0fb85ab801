/* A derived program's reads against GLSL's own, which a mesh gets; and cells on an atlas against
 * the same cells where they were drawn. */
#include "tests/runtime/draw/canvas.h"

#include <stdio.h>

enum {
    SIDE = 16,
    PIXELS = SIDE * SIDE,
};

/* Smooth, so that a filter's rounding shows little; and bluer at each level. */
static kiln_texture *make_ramps(canvas *s, kiln_sampling sampling) {
    uint8_t pixels[2 * PIXELS][4];
    size_t count = 0;
    for (uint32_t level = 0, side = SIDE; side > 0; level++, side /= 2) {
        for (uint32_t i = 0; i < side * side; i++) {
            const uint8_t pixel[] = {(uint8_t)(i % side * 255 / side),
                                     (uint8_t)(i / side * 255 / side), (uint8_t)(level * 60), 255};
            memcpy(pixels[count++], pixel, sizeof pixel);
        }
    }
    sampling.anisotropy = KILN_ANISOTROPY_DISABLED;
    kiln_texture_options options = {
        "ramps", SIDE, SIDE, {pixels, count * 4}, 5, .sampling = sampling};
    return canvas_hold(s, kiln_texture_create(s->gpu->device, &options, &s->error));
}

static kiln_material *make_material(canvas *s, const char *fragment) {
    kiln_parameter parameters[] = {PLACEMENT_PARAMETERS, PARAMETER("image", SAMPLER2D)};
    return canvas_material(s, fragment, CONTRACT(parameters));
}

static void assert_halves_match(canvas *s, const char *what) {
    uint32_t half = s->gpu->width / 2;
    gpu_play(s->gpu);
    for (uint32_t i = 0; i < half * s->gpu->height; i++) {
        uint32_t left = gpu_pixel(s->gpu, i % half, i / half);
        uint32_t right = gpu_pixel(s->gpu, half + i % half, i / half);
        require(color_distance(left, right) <= 3, "%s: pixel (%u, %u) is %08X, not %08X", what,
                i % half, i / half, left, right);
    }
}

/* The shader's read i fills band i of the screen. */
static void compare_with_a_mesh(const char *head, const char *const *reads, uint32_t count,
                                const kiln_sampling *samplings, size_t sampling_count) {
    char fragment[4096];
    int used = snprintf(fragment, sizeof fragment,
                        "%s uniform sampler2D image; in vec2 uv; out vec4 c; void main() {"
                        "int band = int(gl_FragCoord.y) / %d; vec2 p = uv * 1.25 - 0.1;"
                        "vec2 q = uv * 2.0, d = vec2(0.125, 0); c = vec4(0)",
                        head, SIDE);
    for (uint32_t i = 0; i < count; i++) {
        used += snprintf(fragment + used, sizeof fragment - (size_t)used,
                         " + float(band == %u) * %s", i, reads[i]);
    }
    snprintf(fragment + used, sizeof fragment - (size_t)used, "; }");
    canvas *s = canvas_open(2 * SIDE, count * SIDE, NULL);
    const kiln_material *material = make_material(s, fragment);
    for (size_t n = 0; n < sampling_count; n++) {
        const kiln_texture *texture = make_ramps(s, samplings[n]);
        canvas_begin(s, (kiln_pass_options){0});
        for (uint32_t i = 0; i < count; i++) {
            assert_true(kiln_pass_add_image(s->pass, texture,
                                            &(kiln_placement){.y = (float)i * SIDE},
                                            &(kiln_paint){.material = material}, NULL));
        }
        for (uint32_t i = 0; i < count; i++) {
            canvas_add(
                s, (kiln_packet){
                       s->square, .placement = {SIDE, (float)i * SIDE, .scale = SIDE},
                       .paint = {material, WITH(ARGUMENT("image", kiln_image(texture, NULL)))}});
        }
        assert_halves_match(s, reads[0]);
        assert_int_equal(kiln_device_get_statistics(s->gpu->device).draws, 1 + count);
    }
    canvas_close(s);
}

#define COMPARE(head, samplings, ...)                                                              \
    compare_with_a_mesh(head, (const char *[]){__VA_ARGS__},                                       \
                        KILN_COUNT(((const char *[]){__VA_ARGS__})), samplings,                    \
                        KILN_COUNT(samplings))

static const kiln_sampling plain[1] = {{0}};

TEST(each_form_of_read_gives_what_glsl_gives) {
    COMPARE(GLSL, plain, "textureOffset(image, q, ivec2(1, -2))",
            "textureOffset(image, uv, ivec2(1, 1), 2.0)",
            "textureLodOffset(image, p, 1.0, ivec2(2, 1))", "textureGrad(image, p, d, d.yx)",
            "textureGradOffset(image, p, d, d.yx, ivec2(-1, 0))",
            "texelFetch(image, ivec2(uv * 4.0), 2)",
            "texelFetchOffset(image, ivec2(uv * 4.0), 1, ivec2(3, 1))",
            "vec4(textureSize(image, 0).x, textureSize(image, 2).y, 0, 0) / 32.0");
    COMPARE(GLSL, plain, "textureProj(image, vec3(q, 2))", "textureProj(image, vec4(q, 9, 2), 1.0)",
            "textureProjOffset(image, vec3(q, 2), ivec2(2, 0))",
            "textureProjLod(image, vec3(q, 2), 2.5)",
            "textureProjLodOffset(image, vec4(q, 9, 2), 1.0, ivec2(0, 1))",
            "textureProjGrad(image, vec3(q, 2), d, d.yx)",
            "textureProjGradOffset(image, vec3(q, 2), d, d.yx, ivec2(1))");
    if (!host_is_es()) {
        COMPARE(GLSL "#extension GL_ARB_texture_gather : require\n", plain,
                "textureGather(image, p)", "textureGatherOffset(image, p, ivec2(2, 1))");
    }
    COMPARE("#version 140\n", plain, "texture2D(image, q)", "texture2DProj(image, vec3(q, 2))");
}

TEST(each_sampling_gives_what_glsl_gives) {
    const kiln_sampling samplings[] = {
        {0},
        KILN_SAMPLING_NEAREST,
        {.magnification = KILN_FILTER_NEAREST, .mipmaps = KILN_MIPMAPS_NEAREST},
        {.minification = KILN_FILTER_NEAREST, .mipmaps = KILN_MIPMAPS_NONE},
        {.wrap_u = KILN_WRAP_REPEAT, .wrap_v = KILN_WRAP_MIRRORED_REPEAT},
    };
    COMPARE(GLSL, samplings, "texture(image, uv * 0.5 + 0.1)", "texture(image, q - 0.01)",
            "textureLod(image, p + 0.01, 1.75)");
}

/* ---- Cells ---- */

TEST(a_function_reads_each_sampler_that_it_is_given_in_its_own_way) {
    static const kiln_sheet_info pair = {.grid = {0, 0, 1, 1, 0, 0, 1, 2}, .pivot_y = 1};
    canvas *s = canvas_open(1, 1, NULL);
    kiln_texture *texture = canvas_hold(s, gpu_texture(s->gpu, 2, 1, (uint32_t[]){GREEN, RED}));
    kiln_parameter parameters[] = {
        PLACEMENT_PARAMETERS, PARAMETER("image", SAMPLER2D),
        PARAMETER("other", SAMPLER2D, .default_value = kiln_image(texture, NULL))};
    const kiln_material *material = canvas_material(
        s,
        FRAGMENT("uniform sampler2D other, image; vec2 both(sampler2D image, sampler2D b) {"
                 "return vec2(texture(image, uv + 0.5).r, texture(b, uv + 0.5).r); }",
                 "vec4(both(image, other), both(other, image))"),
        CONTRACT(parameters));
    kiln_sheet_options options = {&pair, .texture = texture, .material = material};
    kiln_sheet *sheet = canvas_hold(s, kiln_sheet_create(&options, &s->error));
    assert_true(kiln_pass_add_sprite(s->pass, sheet, 0, NULL, NULL, NULL));
    gpu_play(s->gpu);
    assert_pixel(s->gpu, 0, 0, 0x00FFFF00);

    /* A sampler that repeats is left to do so. */
    kiln_sampling repeating = KILN_SAMPLING_NEAREST;
    repeating.wrap_u = KILN_WRAP_REPEAT;
    kiln_paint paint = {.sampler =
                            canvas_hold(s, kiln_sampler_create(s->gpu->device, &repeating, NULL))};
    assert_true(kiln_pass_add_sprite(s->pass, sheet, 0, NULL, &paint, NULL));
    gpu_play(s->gpu);
    assert_pixel(s->gpu, 0, 0, WHITE);
    canvas_close(s);
}

/* Three frames of 4 by 3. The first fills its frame, the second has 2 by 1 visible pixels, and the
 * third none. */
#define T 0x0000FF00u
static const uint32_t source_colors[] = {
    BLUE,  GREEN, BLUE,  WHITE, T, T,    T,           T, T, T, T, T, //
    GREEN, BLUE,  WHITE, BLUE,  T, T,    T,           T, T, T, T, T, //
    WHITE, WHITE, GREEN, GREEN, T, BLUE, 0x0000FF80u, T, T, T, T, T, //
};
static const uint32_t page_colors[] = {
    RED, RED,   RED,   RED,   RED,   RED,  RED,         //
    RED, BLUE,  GREEN, BLUE,  WHITE, BLUE, 0x0000FF80u, //
    RED, GREEN, BLUE,  WHITE, BLUE,  RED,  RED,         //
    RED, WHITE, WHITE, GREEN, GREEN, RED,  RED,         //
    RED, RED,   RED,   RED,   RED,   RED,  RED,         //
};
static const kiln_id pages[] = {{1, "page"}, {2, "other page"}};
static const kiln_place places[] = {{0, 1, 1, 4, 3, 0, 0, 4, 3, 1, 3},
                                    {0, 5, 1, 2, 1, 1, 2, 4, 3, 1, 3},
                                    {1, 0, 0, 0, 0, 0, 0, 4, 3, 1, 3}};
static const kiln_sheet_info in_place = {
    .image = {3, "source"}, .grid = {0, 0, 4, 3, 0, 0, 1, 3}, .pivot_x = 0.25f, .pivot_y = 1};

static kiln_sheet_info on_pages(void) {
    kiln_sheet_info info = in_place;
    info.pages = pages;
    info.page_count = KILN_COUNT(pages);
    info.places = places;
    info.place_count = KILN_COUNT(places);
    info.image_width = 12;
    info.image_height = 3;
    return info;
}

static kiln_texture *make_page(canvas *s) {
    return canvas_hold(s, gpu_texture(s->gpu, 7, 5, page_colors));
}

static kiln_sheet *make_sheet(canvas *s, const kiln_sheet_info *info, const kiln_texture *texture) {
    const kiln_texture *both[] = {texture, kiln_device_get_white(s->gpu->device)};
    kiln_sheet_options options = {info, .texture = texture, .pages = both};
    return canvas_hold(s, kiln_sheet_create(&options, &s->error));
}

static void compare_with_the_source(bool unmerged) {
    static const float halving_w[16] = {[0] = 1, [5] = 1, [10] = 1, [15] = 0.5f};
    canvas *s = canvas_open(2 * 48, 24, &(kiln_gl_options){.unmerged = unmerged});
    const kiln_sheet_info moved = on_pages();
    const kiln_sheet *sheets[] = {
        make_sheet(s, &moved, make_page(s)),
        make_sheet(s, &in_place, canvas_hold(s, gpu_texture(s->gpu, 12, 3, source_colors)))};
    /* An outline, the UVs and the size. */
    const kiln_material *materials[] = {
        NULL, make_material(s, FRAGMENT("uniform sampler2D image;",
                                        "vec4(uv, textureOffset(image, uv, ivec2(1, -1)).a,"
                                        "textureSize(image, 0).x / 24.0 + 0.25 * texelFetch(image,"
                                        "ivec2(uv * vec2(12, 3) + 0.01), 0).a)"))};
    const kiln_sampler *samplers[] = {
        NULL,
        canvas_hold(s, kiln_sampler_create(s->gpu->device,
                                           &(kiln_sampling){.mipmaps = KILN_MIPMAPS_NONE}, NULL))};
    for (uint32_t way = 0; way < 4; way++) {
        const kiln_paint paint = {materials[way & 1], .sampler = samplers[way >> 1]};
        canvas_begin(s, (kiln_pass_options){0});
        for (uint32_t i = 0; i < 2; i++) {
            const kiln_tile_layer row = {(uint32_t[]){0, 1, 2}, 3, 1, 0};
            const kiln_placement large = {(float)i * 48 + 4, .scale = 4, .tint = white};
            const kiln_placement mirrored = {(float)i * 24 + 12, 11, .matrix = halving_w,
                                             .flip_x = true, .flip_y = true};
            assert_ok(
                kiln_pass_add_tiles(s->pass, sheets[i], &row, &large, &paint, &s->error) &&
                    kiln_pass_add_tiles(s->pass, sheets[i], &row, &mirrored, &paint, &s->error),
                s->error);
        }
        assert_halves_match(s, (const char *[]){"built-in", "own", "linear", "own, linear"}[way]);
        assert_int_not_equal(gpu_pixel(s->gpu, 22, 22), BLACK);
    }
    canvas_close(s);
}

TEST(a_shader_cannot_tell_a_trimmed_cell_on_a_page_from_its_source) {
    compare_with_the_source(false);
    compare_with_the_source(true);
}

TEST(cells_of_different_sheets_on_one_page_are_one_draw) {
    canvas *s = canvas_open(8, 3, NULL);
    const kiln_sheet_info grid = on_pages();
    const kiln_sheet_info loose = {.grid = {0, 0, 4, 3, 0, 0, 1, 1},
                                   .pages = pages,
                                   .page_count = 1,
                                   .places = &places[1],
                                   .place_count = 1};
    const kiln_texture *page = make_page(s);
    const kiln_paint paint = {
        .material = make_material(
            s, FRAGMENT("uniform sampler2D image;",
                        "vec4(uv.x, textureSize(image, 0).x / 20.0, texture(image, uv).a, 1)"))};
    assert_true(kiln_pass_add_sprite(s->pass, make_sheet(s, &grid, page), 1,
                                     &(kiln_placement){.x = 1}, &paint, NULL));
    assert_true(kiln_pass_add_sprite(s->pass, make_sheet(s, &loose, page), 0,
                                     &(kiln_placement){.x = 5}, &paint, NULL));
    gpu_play(s->gpu);
    assert_int_equal(kiln_device_get_statistics(s->gpu->device).draws, 1);
    /* At 5.5 of 12 pixels, and then at 1.5 and 0.5 of a frame that is its own source. */
    assert_pixel(s->gpu, 1, 2, 0x7599FFFF);
    assert_pixel(s->gpu, 5, 2, 0x6033FFFF);
    assert_pixel(s->gpu, 4, 2, 0x203300FF);
    canvas_close(s);
}

TEST(what_could_only_draw_a_page_wrongly_is_refused_with_the_remedy) {
    needs_desktop("conditionals left after translation");
    canvas *s = canvas_open(4, 3, NULL);
    kiln_sheet_info moved = on_pages();
    const kiln_sheet *sheet = make_sheet(s, &moved, make_page(s));
    kiln_paint paint = {
        .material = make_material(
            s,
            FRAGMENT(
                "#ifndef GL_NO_SUCH_THING\n#define READ texture\n#endif\nuniform sampler2D image;",
                "READ(image, uv)"))};
    assert_fails(kiln_pass_add_sprite(s->pass, sheet, 0, NULL, &paint, &s->error), s->error,
                 KILN_ERROR_INTERFACE);
    assert_contains(s->error.message, "\"atlas\": false");
    const kiln_sampling repeating = {.mipmaps = KILN_MIPMAPS_NONE, .wrap_v = KILN_WRAP_REPEAT};
    paint = (kiln_paint){.sampler =
                             canvas_hold(s, kiln_sampler_create(s->gpu->device, &repeating, NULL))};
    assert_fails(kiln_pass_add_sprite(s->pass, sheet, 0, NULL, &paint, &s->error), s->error,
                 KILN_ERROR_SAMPLING);
    assert_contains(s->error.message, "\"atlas\": false");

    const kiln_texture *dot = kiln_device_get_white(s->gpu->device);
    const kiln_sheet_options small = {&moved, .pages = (const kiln_texture *[]){dot, dot}};
    assert_fails(kiln_sheet_create(&small, &s->error), s->error, KILN_ERROR_ARGUMENT);
    canvas_close(s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_form_of_read_gives_what_glsl_gives),
        cmocka_unit_test(each_sampling_gives_what_glsl_gives),
        cmocka_unit_test(a_function_reads_each_sampler_that_it_is_given_in_its_own_way),
        cmocka_unit_test(a_shader_cannot_tell_a_trimmed_cell_on_a_page_from_its_source),
        cmocka_unit_test(cells_of_different_sheets_on_one_page_are_one_draw),
        cmocka_unit_test(what_could_only_draw_a_page_wrongly_is_refused_with_the_remedy),
    };
    return gpu_run_tests(tests);
}

/* The stock styles, against the same pictures worked out on the CPU. */
#include "tests/runtime/stylize/studio.h"

#include <kiln/forward.h>

#include <math.h>

enum {
    WIDTH = 64,
    HEIGHT = 32
};

/* ---- Bloom ---- */

typedef struct plane {
    int width, height;
    double at[HEIGHT][WIDTH];
} plane;

static double texel(const plane *image, int x, int y) {
    return image
        ->at[(int)fmin(fmax(y, 0), image->height - 1)][(int)fmin(fmax(x, 0), image->width - 1)];
}

static double bilinear(const plane *image, double u, double v) {
    double x = u * image->width - 0.5, y = v * image->height - 0.5;
    int left = (int)floor(x), low = (int)floor(y);
    double across = x - left, up = y - low;
    return (1 - up) *
               ((1 - across) * texel(image, left, low) + across * texel(image, left + 1, low)) +
           up * ((1 - across) * texel(image, left, low + 1) +
                 across * texel(image, left + 1, low + 1));
}

static plane *halve(const plane *image, double threshold) {
    static const double taps[][3] = {{0, 0, 4}, {-1, -1, 1}, {1, -1, 1}, {-1, 1, 1}, {1, 1, 1}};
    plane *half = scratch_allocate(sizeof *half);
    *half = (plane){.width = image->width / 2, .height = image->height / 2};
    for (int i = 0; i < half->width * half->height * 5; i++) {
        int x = i / 5 % half->width, y = i / 5 / half->width;
        const double *tap = taps[i % 5];
        double light =
            bilinear(image, (x + 0.5 + tap[0]) / half->width, (y + 0.5 + tap[1]) / half->height);
        half->at[y][x] += fmax(light - threshold, 0) * tap[2] / 8;
    }
    return half;
}

static plane *add_enlarged(plane *image, double own, const plane *smaller, double other) {
    for (int i = 0; i < image->width * image->height; i++) {
        int x = i % image->width, y = i / image->width;
        image->at[y][x] *= own;
        for (int corner = 0; corner < 4; corner++) {
            double u = (x + 0.5) / image->width + (corner & 1 ? 0.75 : -0.75) / smaller->width;
            double v = (y + 0.5) / image->height + (corner & 2 ? 0.75 : -0.75) / smaller->height;
            image->at[y][x] += other * bilinear(smaller, u, v) / 4;
        }
    }
    return image;
}

TEST(bloom_spreads_what_is_over_the_threshold) {
    studio *set = studio_open(WIDTH, HEIGHT, STOCK_STYLES);
    set->opaque[0] = (box){12, 9, 5, 6, .color = {9, 4.5f, 0, 1}};
    set->opaque[1] = (box){44, 4, 10, 20, .color = {0.75f, 0.375f, 0, 1}};
    kiln_style_instance *bloom = studio_add(set, "stock:bloom");
    studio_set(set, bloom, "strength", kiln_float(1.5f));
    studio_set(set, bloom, "spread", kiln_float(0.4f));
    studio_show(set);

    plane red = {.width = WIDTH, .height = HEIGHT};
    for (const box *each = set->opaque; each->width > 0; each++) {
        for (int i = 0; i < (int)(each->width * each->height); i++) {
            red.at[(int)each->y + i / (int)each->width][(int)each->x + i % (int)each->width] =
                each->color[0];
        }
    }
    plane *quarter = halve(halve(&red, 1), 0);
    plane *eighth = halve(quarter, 0);
    add_enlarged(eighth, 0.6, halve(eighth, 0), 0.4);
    add_enlarged(&red, 1, add_enlarged(quarter, 0.6, eighth, 0.4), 1.5);
    assert_true(red.at[12][24] > 0.05);
    for (uint32_t i = 0; i < WIDTH * HEIGHT; i++) {
        double level = red.at[i / WIDTH][i % WIDTH];
        studio_expect(set, i % WIDTH, i / WIDTH, level, level / 2, 0);
    }
    studio_close(set);
}

/* ---- Trails ---- */

TEST(trails_halve_in_their_half_life_at_any_frame_rate) {
    studio *set = studio_open(8, 2, STOCK_STYLES);
    kiln_style_instance *trails = studio_add(set, "stock:trails");
    studio_set(set, trails, "half_life", kiln_float(0.5f));
    studio_set(set, trails, "threshold", kiln_float(0.5f));
    const double times[] = {0, 0.1, 0.5, 0.55, 1.5};
    for (uint32_t frame = 0; frame < 5; frame++) {
        set->opaque[0] = (box){(float)frame, 0, 1, 1, .color = {2, 0.5f, 0, 1}};
        set->opaque[1] = (box){(float)frame, 1, 1, 1, .color = {0.4f, 0.4f, 0.4f, 1}};
        set->scene.time_ms = times[frame] * 1000;
        studio_show(set);
        for (uint32_t x = 0; x < 8; x++) {
            double left = x <= frame ? pow(0.5, (times[frame] - times[x]) / 0.5) : 0;
            studio_expect(set, x, 0, 2 * left, 0.5 * left, 0);
            studio_expect_grey(set, x, 1, x == frame ? 0.4 : 0);
        }
    }
    studio_close(set);
}

/* ---- Pixelate ---- */

static double channel(uint32_t color, int index) {
    return (color >> (24 - 8 * index) & 0xFF) / 255.0;
}

static double palette_gap(const uint8_t *entry, const double color[3]) {
    static const double weights[] = {0.3, 0.5, 0.2};
    double sum = 0;
    for (int i = 0; i < 3; i++) {
        sum += weights[i] * pow(entry[i] / 255.0 - color[i], 2);
    }
    return sum;
}

static const uint8_t *palette_row(int row) {
    int width, height;
    const uint8_t *pixels =
        scratch_read_png((scratch){"styles/graphics/stock"}, "palettes.png", &width, &height);
    return pixels + (ptrdiff_t)row * width * 4;
}

TEST(pixelate_gives_each_block_the_nearest_colour_of_the_palette) {
    studio *set = studio_open(15, 8, STOCK_STYLES);
    uint32_t colors[8][15];
    uint64_t seed = 7;
    for (int i = 0; i < 8 * 15; i++) {
        colors[i / 15][i % 15] = random_below(&seed, 1 << 24) << 8 | 0xFF;
    }
    kiln_texture *noise = gpu_texture(set->gpu, 15, 8, (const uint32_t *)colors);
    set->opaque[0] = (box){.color = {1, 1, 1, 1}, .texture = noise};
    kiln_style_instance *pixelate = studio_add(set, "stock:pixelate");
    studio_set(set, pixelate, "size", kiln_int(2));
    studio_set(set, pixelate, "dither", kiln_float(0));
    for (int palette = -1; palette <= 2; palette++) {
        studio_set(set, pixelate, "palette", kiln_int(palette));
        studio_show(set);
        const uint8_t *row = palette_row(palette < 0 ? 0 : palette);
        for (uint32_t i = 0; i < 8 * 15; i++) {
            uint32_t x = i % 15, y = i / 15;
            double mean[3] = {0};
            for (uint32_t n = 0; n < 12; n++) {
                uint32_t column = (uint32_t)fmin((x & ~1u) + n % 2, 14);
                mean[n / 4] += channel(colors[7 - (y & ~1u) - n / 2 % 2][column], (int)n / 4) / 4;
            }
            const uint8_t *best = row;
            for (const uint8_t *entry = row; entry < row + 128 && entry[3]; entry += 4) {
                best = palette_gap(entry, mean) < palette_gap(best, mean) ? entry : best;
            }
            if (palette < 0) {
                studio_expect(set, x, y, mean[0], mean[1], mean[2]);
            } else {
                studio_expect(set, x, y, best[0] / 255.0, best[1] / 255.0, best[2] / 255.0);
            }
        }
    }
    kiln_release(noise);
    studio_close(set);
}

TEST(dither_mixes_two_colours_in_proportion) {
    studio *set = studio_open(4, 4, STOCK_STYLES);
    kiln_style_instance *pixelate = studio_add(set, "stock:pixelate");
    studio_set(set, pixelate, "size", kiln_int(1));
    studio_set(set, pixelate, "palette", kiln_int(3));
    studio_set(set, pixelate, "dither", kiln_float(1));
    const uint8_t *ink = palette_row(3), *paper = ink + 4;
    for (int share = 0; share <= 16; share++) {
        for (int i = 0; i < 3; i++) {
            set->scene.background[i] = (float)(ink[i] + (paper[i] - ink[i]) * share / 16.0) / 255;
        }
        studio_show(set);
        int light = 0;
        for (uint32_t i = 0; i < 16; i++) {
            light += gpu_pixel(set->gpu, i % 4, i / 4) >> 24 == paper[0];
        }
        assert_int_equal(light, share);
    }
    studio_close(set);
}

/* ---- Outline ---- */

static bool within(const box *area, float inset, uint32_t x, uint32_t y) {
    return (float)x >= area->x + inset && (float)x < area->x + area->width - inset &&
           (float)y >= area->y + inset && (float)y < area->y + area->height - inset;
}

TEST(outline_inks_silhouettes_and_creases_and_nothing_else) {
    studio *set = studio_open(32, 16, STOCK_STYLES);
    set->scene.depth = true;
    set->scene.normals = studio_draw_normals;
    set->scene.camera = &set->gpu->camera;
    /* A wall that bends by 90 degrees at x = 16 and by 20 at x = 22, and two things before it:
     * one far from it, and one too near for a silhouette. */
    const box parts[] = {
        {0, 0, 16, 16, {0.5f, 0.5f, 1, 1}, .distance = 0.8f},
        {16, 0, 6, 16, {1, 0.5f, 0.5f, 1}, .distance = 0.8f},
        {22, 0, 10, 16, {0.97f, 0.67f, 0.5f, 1}, .distance = 0.8f},
        {3, 2, 7, 7, {0.5f, 0.5f, 1, 1}, .distance = 0.4f},
    };
    memcpy(set->normals, parts, sizeof parts);
    set->opaque[0] = (box){0, 0, 32, 16, {0, 0.5f, 0, 1}, .distance = 0.8f};
    set->opaque[1] = (box){3, 2, 7, 7, {0, 0.5f, 0, 1}, .distance = 0.4f};
    set->opaque[2] = (box){3, 11, 7, 3, {0, 0.5f, 0, 1}, .distance = 0.795f};
    kiln_style_instance *outline = studio_add(set, "stock:outline");
    studio_set(set, outline, "ink", kiln_vec4(1, 0, 0, 0.5f));
    for (uint32_t width = 1; width <= 2; width++) {
        studio_set(set, outline, "width", kiln_int((int32_t)width));
        studio_show(set);
        for (uint32_t i = 0; i < 32 * 16; i++) {
            uint32_t x = i % 32, y = i / 32;
            bool border = within(&parts[3], 0, x, y) && !within(&parts[3], (float)width, x, y);
            bool line = border || (x >= 15 && x < 15 + width);
            studio_expect(set, x, y, line ? 0.5 : 0, line ? 0.25 : 0.5, 0);
        }
    }
    studio_set(set, outline, "reach", kiln_float(0.6f));
    studio_show(set);
    studio_expect(set, 3, 5, 0.5, 0.25, 0);
    studio_expect(set, 15, 5, 0, 0.5, 0);
    studio_close(set);
}

/* ---- Toon ---- */

TEST(toon_lights_a_mesh_in_bands) {
    studio *set = studio_open(32, 2, STOCK_STYLES);
    kiln_error error;
    /* A strip whose normal turns from facing the eye, on the left, to facing right. */
    const float vertices[][8] = {{0, 0, -0.5f, 0, 0, 1},
                                 {32, 0, -0.5f, 1, 0, 0},
                                 {32, 2, -0.5f, 1, 0, 0},
                                 {0, 2, -0.5f, 0, 0, 1}};
    const kiln_mesh mesh = {kiln_layout_of(KILN_LAYOUT_POSITION3_NORMAL3_UV2),
                            .vertices = {vertices, sizeof vertices},
                            .indices = (const uint32_t[]){0, 1, 2, 0, 2, 3}, .index_count = 6};
    kiln_geometry *strip = kiln_geometry_create(set->gpu->device, &mesh, NULL);
    kiln_forward *forward = kiln_forward_create(set->gpu->device, NULL, NULL);
    kiln_style_instance *toon = studio_add(set, "stock:toon");
    studio_set(set, toon, "bands", kiln_int(3));
    studio_set(set, toon, "rim", kiln_float(0.25f));
    kiln_restyle look;
    assert_ok(kiln_style_instance_get_mesh(toon, set->assets, &look, &error), error);

    kiln_camera camera = set->gpu->camera;
    camera.view[14] = -0.25f;
    const kiln_argument own = {kiln_id_of("base_color"), kiln_vec4(0.8f, 0.4f, 0, 1)};
    const kiln_forward_object object = {strip, .material = look.material, .arguments = &own,
                                        .argument_count = 1, .restyle = &look};
    const kiln_light sun = {{0.28f, 0, 0.96f}, .color = {0.6f, 0.6f, 0.6f}};
    const kiln_forward_scene scene = {&camera, &object, 1, &sun, 1, .ambient = {0.1f, 0.1f, 0.1f}};
    const kiln_surface screen = {.clear.buffers = KILN_CLEAR_ALL};
    assert_ok(kiln_forward_draw(forward, set->gpu->frame, &scene, &screen, &error), error);
    gpu_play(set->gpu);

    for (uint32_t x = 0; x < 32; x++) {
        double t = (x + 0.5) / 32, nx = t / hypot(t, 1 - t), nz = (1 - t) / hypot(t, 1 - t);
        double far = sqrt(pow(x + 0.5, 2) + 0.25 + 0.75 * 0.75);
        double eye[] = {-(x + 0.5) / far, -0.5 / far, 0.75 / far};
        double half[] = {eye[0] + 0.28, eye[1], eye[2] + 0.96};
        double level = ceil(3 * (0.28 * nx + 0.96 * nz)) / 3;
        bool rim = nx * eye[0] + nz * eye[2] <= 0.3;
        bool spot = (nx * half[0] + nz * half[2]) / hypot(hypot(half[0], half[1]), half[2]) > 0.985;
        double light = 0.1 + 0.6 * level * (rim ? 1.25 : 1), gloss = spot ? 0.6 * level * 0.3 : 0;
        studio_expect(set, x, 0, 0.8 * light + gloss, 0.4 * light + gloss, gloss);
    }
    kiln_forward_destroy(forward);
    kiln_release(strip);
    studio_close(set);
}

/* ---- All of them ---- */

TEST(each_style_claims_only_what_it_has_and_needs) {
    kiln_catalogue *stock =
        kiln_catalogue_open(&(kiln_catalogue_options){.path = STOCK_STYLES}, NULL);
    const kiln_contents *contents = kiln_catalogue_get_contents(stock);
    const char *claims = "";
    for (uint32_t i = 0; i < contents->style_count; i++) {
        const kiln_style_info *style = &contents->styles[i];
        claims = scratch_format("%s%s%s%s%s%s%s; ", claims, style->id.text,
                                style->pass_count ? " post" : "",
                                style->mesh_material.hash ? " mesh" : "",
                                kiln_style_reads(style, KILN_INPUT_DEPTH) ? " depth" : "",
                                kiln_style_reads(style, KILN_INPUT_NORMALS) ? " normals" : "",
                                kiln_style_reads(style, KILN_INPUT_HISTORY) ? " history" : "");
    }
    assert_string_equal(claims,
                        "stock:bloom post; stock:outline post depth normals; "
                        "stock:pixelate post; stock:toon mesh; stock:trails post history; ");
    kiln_release(stock);
    assert_status(run_program(built_program("manifestc"), "check", "styles", "--werror"), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bloom_spreads_what_is_over_the_threshold),
        cmocka_unit_test(trails_halve_in_their_half_life_at_any_frame_rate),
        cmocka_unit_test(pixelate_gives_each_block_the_nearest_colour_of_the_palette),
        cmocka_unit_test(dither_mixes_two_colours_in_proportion),
        cmocka_unit_test(outline_inks_silhouettes_and_creases_and_nothing_else),
        cmocka_unit_test(toon_lights_a_mesh_in_bands),
        cmocka_unit_test(each_style_claims_only_what_it_has_and_needs),
    };
    return gpu_run_tests(tests);
}

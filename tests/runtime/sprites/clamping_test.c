/* Nothing outside a cell reaches the screen: one green cell among red ones, drawn every way. */
#include "tests/runtime/draw/canvas.h"

#include <math.h>

enum {
    SCREEN = 48,
    SCENES = 400,
    LARGEST = 128, /* image */
};

#define IMAGE "uniform sampler2D image;\n"
#define WILD "(uv + vec2(sin(gl_FragCoord.y * 0.4), cos(gl_FragCoord.x * 0.3)) * 0.05)"

/* Each reads around the cell and beyond it, and keeps the brightest of all that it finds. */
static const char *const shaders[][2] = {
    {PLACED_VERTEX, FRAGMENT(IMAGE, "texture(image, uv)")},
    {PLACED_VERTEX,
     FRAGMENT(IMAGE "vec2 p() { return " WILD "; }",
              "max(max(max(texture(image, p(), 1.3), textureLod(image, p(), uv.x * 7.0)),"
              "textureGradOffset(image, uv, dFdx(uv) * 2.0, dFdy(uv), ivec2(-3, 2))),"
              "max(textureProj(image, vec3(p() * 2.0, 2.0)),"
              "texelFetchOffset(image, ivec2(p() * vec2(textureSize(image, 1))), 1, ivec2(2))))")},
    {PLACED_VERTEX, GLSL
     "#define SKIN image\n#define JOIN(a, b) a##b\n#define READ(s, p) JOIN(tex, ture)((s), (p))\n"
     "#if __VERSION__ > 300 && defined(SKIN)\nuniform highp sampler2D SKIN;\n#endif\n"
     "in vec2 uv; out vec4 result; vec4 near(in lowp sampler2D, vec2);\n"
     "vec4 far(float by, sampler2D from) { return near(from, uv + by); }\n"
     "vec4 near(in lowp sampler2D image, vec2 p) { return READ(image, p); }\n"
     "void main() { result = READ(SKIN, uv);"
     "if (mod(gl_FragCoord.x + gl_FragCoord.y, 3.0) < 1.0) result = far(0.1, SKIN); }"},
    {GLSL "in vec3 in_Position; in vec2 in_Texcoord; uniform mat4 projection, model;" IMAGE
          "out vec4 corner; void main() { corner = texture(image, in_Texcoord);"
          "gl_Position = projection * model * vec4(in_Position, 1); }",
     GLSL "in vec4 corner; out vec4 result; void main() { result = corner; }"},
};

typedef struct island {
    uint32_t width, height, level_count;
    kiln_rect cell; /* from the top left */
    uint8_t pixels[2 * LARGEST * LARGEST][4];
} island;

typedef struct scene {
    canvas *s;
    uint64_t seed;
    const kiln_material *materials[KILN_COUNT(shaders) + 1]; /* the last is the built-in one */
    island image;
} scene;

static uint32_t below(scene *self, uint32_t bound) {
    return random_below(&self->seed, bound);
}

static float between(scene *self, float low, float high) {
    return low + (high - low) * (float)below(self, 1 << 16) / (1 << 16);
}

static void paint(uint8_t pixel[4], bool pure) {
    memcpy(pixel, (uint8_t[]){pure ? 0 : 255, pure ? 255 : 0, 0, 255}, 4);
}

static uint32_t half(uint32_t side) {
    return side > 1 ? side / 2 : 1;
}

/* Whether all is green that a texel of the next level so much as touches. */
static bool is_pure(const uint8_t (*level)[4], uint32_t width, uint32_t height, uint32_t x,
                    uint32_t y) {
    bool pure = true;
    for (uint32_t row = y * height / half(height); row * half(height) < (y + 1) * height; row++) {
        for (uint32_t at = x * width / half(width); at * half(width) < (x + 1) * width; at++) {
            pure &= level[row * width + at][0] == 0;
        }
    }
    return pure;
}

/* With the worst mips that any filter could make. Gives their size. */
static size_t paint_island(island *self) {
    uint32_t width = self->width;
    uint32_t height = self->height;
    uint8_t(*level)[4] = self->pixels;
    for (uint32_t i = 0; i < width * height; i++) {
        paint(level[i], i % width - (uint32_t)self->cell.x < self->cell.width &&
                            i / width - (uint32_t)self->cell.y < self->cell.height);
    }
    for (self->level_count = 1; width > 1 || height > 1; self->level_count++) {
        uint8_t(*next)[4] = level + width * height;
        for (uint32_t i = 0; i < half(width) * half(height); i++) {
            paint(next[i], is_pure((const uint8_t(*)[4])level, width, height, i % half(width),
                                   i / half(width)));
        }
        level = next;
        width = half(width);
        height = half(height);
    }
    return (size_t)(level + 1 - self->pixels) * 4;
}

static kiln_texture *choose_image(scene *self, kiln_grid *grid, uint32_t cell) {
    bool aligned = below(self, 4) == 0;
    uint32_t gap = aligned || below(self, 2) ? 0 : below(self, 3);
    *grid = (kiln_grid){.spacing_x = gap, .spacing_y = gap, .rows = 3, .columns = 3};
    grid->origin_x = aligned ? 0 : below(self, 6);
    grid->origin_y = aligned ? 0 : below(self, 6);
    grid->frame_width = aligned ? 4u << below(self, 4) : 1 + below(self, 36);
    grid->frame_height = aligned ? 4u << below(self, 4) : 1 + below(self, 36);
    uint32_t across = grid->frame_width + gap;
    uint32_t down = grid->frame_height + gap;
    island *image = &self->image;
    image->width = grid->origin_x + 3 * across + (aligned ? 0 : below(self, 4));
    image->height = grid->origin_y + 3 * down + (aligned ? 0 : below(self, 4));
    image->cell = (kiln_rect){(int32_t)(grid->origin_x + cell % 3 * across),
                              (int32_t)(grid->origin_y + cell / 3 * down), grid->frame_width,
                              grid->frame_height};
    kiln_texture_options options = {"island", image->width, image->height,
                                    .pixels = {image->pixels, paint_island(image)}};
    options.level_count = image->level_count;
    if (below(self, 2)) {
        options.sampling.minification = (kiln_filter)below(self, 2);
        options.sampling.magnification = (kiln_filter)below(self, 2);
        options.sampling.mipmaps = (kiln_mipmaps)below(self, 3);
    }
    kiln_texture *texture = kiln_texture_create(self->s->gpu->device, &options, &self->s->error);
    assert_ok(texture, self->s->error);
    return texture;
}

/* The materials have no view, so it goes into the projection. */
static void choose_camera(scene *self) {
    kiln_camera camera = kiln_camera_2d(SCREEN, SCREEN);
    float zoom = below(self, 3) ? exp2f(between(self, -4, 2)) : (float)(1 + below(self, 3));
    float shift = below(self, 2) ? (float)below(self, 4) / 2 : between(self, 0, 2);
    kiln_camera_pan(&camera, shift - SCREEN / 2.0f / zoom, -shift - SCREEN / 2.0f / zoom, zoom);
    if (below(self, 3) == 0) {
        camera = kiln_camera_3d(SCREEN, SCREEN);
        const float eye[] = {between(self, -30, 30), between(self, -60, -5), between(self, 3, 80)};
        kiln_camera_look_at(&camera, eye, (float[]){0, 0, 0});
    }
    kiln_camera folded = {.view = {[0] = 1, [5] = 1, [10] = 1, [15] = 1}};
    for (int i = 0; i < 64; i++) {
        folded.projection[i / 4] +=
            camera.projection[i % 4 * 4 + i / 4 % 4] * camera.view[i / 16 * 4 + i % 4];
    }
    kiln_pass_set_camera(self->s->pass, &folded);
}

static void add_glyphs(scene *self, const kiln_texture *page, const kiln_placement *placement,
                       const kiln_paint *how) {
    const kiln_rect *cell = &self->image.cell;
    const kiln_glyph glyph = {0,
                              0,
                              (uint32_t)cell->x,
                              (uint32_t)cell->y,
                              cell->width,
                              cell->height,
                              .advance = (float)cell->width};
    const kiln_font_info info = {.size = 1,
                                 .line_height = (float)cell->height,
                                 .page_count = 1,
                                 .glyphs = &glyph,
                                 .glyph_count = 1,
                                 .hinted = below(self, 2)};
    kiln_error *error = &self->s->error;
    kiln_font *font =
        kiln_font_create(self->s->gpu->device, &(kiln_font_options){&info, .pages = &page}, error);
    assert_ok(kiln_pass_add_text(self->s->pass, font, "aaaa\naaaa\naaaa", placement, how, error),
              *error);
    kiln_release(font);
}

/* On an atlas, the image is the page, and holds what is left of a larger frame. */
static void add_tiles(scene *self, const kiln_texture *texture, kiln_sheet_info info, uint32_t cell,
                      const kiln_placement *placement, const kiln_paint *how) {
    const kiln_rect *kept = &self->image.cell;
    const kiln_id page = kiln_id_of("page");
    kiln_place place = {0,           (uint32_t)kept->x, (uint32_t)kept->y,
                        kept->width, kept->height,      .trim_x = below(self, 3)};
    if (below(self, 3) == 0) {
        place.frame_width = place.trim_x + kept->width;
        place.frame_height = kept->height + below(self, 3);
        info = (kiln_sheet_info){.grid = {0, 0, place.frame_width, place.frame_height, 0, 0, 1, 1},
                                 .pages = &page,
                                 .places = &place,
                                 .page_count = 1,
                                 .place_count = 1};
        cell = 0;
    }
    uint32_t cells[8 * 8];
    for (size_t i = 0; i < KILN_COUNT(cells); i++) {
        cells[i] = cell;
    }
    kiln_error *error = &self->s->error;
    kiln_sheet *sheet = kiln_sheet_create(
        &(kiln_sheet_options){&info, .texture = texture, .pages = &texture}, error);
    assert_ok(kiln_pass_add_tiles(self->s->pass, sheet, &(kiln_tile_layer){cells, 8, 8, 0},
                                  placement, how, error) &&
                  kiln_pass_add_sprite(self->s->pass, sheet, cell, NULL, how, error),
              *error);
    kiln_release(sheet);
}

/* Gives how many pixels are green. */
static uint32_t draw_scene(scene *self, uint64_t seed) {
    self->seed = seed;
    kiln_sheet_info info = {.pivot_x = 0.5f, .pivot_y = 0.5f};
    uint32_t cell = below(self, 2) ? 4 : below(self, 9);
    kiln_texture *texture = choose_image(self, &info.grid, cell);
    self->s->pass = gpu_begin(self->s->gpu, 0, 0, 0, 1);
    choose_camera(self);
    const kiln_placement placement = {between(self, -9, 0),
                                      (float)below(self, 5),
                                      .rotation = below(self, 2) ? between(self, 0, 7) : 0,
                                      .stretch_x = below(self, 4) ? 1 : between(self, 0.2f, 3),
                                      .flip_x = below(self, 2),
                                      .flip_y = below(self, 2)};
    uint32_t material = below(self, KILN_COUNT(self->materials));
    const kiln_paint how = {.material = self->materials[material]};
    if (below(self, 5) == 0) {
        add_glyphs(self, texture, &placement, &how);
    } else {
        add_tiles(self, texture, info, cell, &placement, &how);
    }
    kiln_release(texture);
    gpu_play(self->s->gpu);
    uint32_t green_count = 0;
    for (uint32_t i = 0; i < SCREEN * SCREEN; i++) {
        uint32_t pixel = gpu_pixel(self->s->gpu, i % SCREEN, i / SCREEN);
        require(pixel >> 24 == 0, "seed %u, material %u: pixel (%u, %u) is %08X", (unsigned)seed,
                material, i % SCREEN, i / SCREEN, pixel);
        green_count += (pixel >> 16 & 255) > 0;
    }
    return green_count;
}

static void draw_scenes(bool unmerged, uint32_t count) {
    scene *self = calloc(1, sizeof *self);
    require(self, "out of memory");
    self->s = canvas_open(SCREEN, SCREEN, &(kiln_gl_options){.unmerged = unmerged});
    kiln_parameter parameters[] = {PLACEMENT_PARAMETERS, PARAMETER("image", SAMPLER2D)};
    for (size_t i = 0; i < KILN_COUNT(shaders); i++) {
        self->materials[i] =
            canvas_hold(self->s, gpu_material(self->s->gpu, shaders[i][0], shaders[i][1],
                                              &CONTRACT(parameters)));
    }
    uint32_t green_count = 0;
    for (uint64_t seed = 0; seed < count; seed++) {
        green_count += draw_scene(self, seed);
    }
    assert_true(green_count > count * SCREEN * SCREEN / 8);
    canvas_close(self->s);
    free(self);
}

TEST(no_random_scene_shows_a_pixel_of_a_neighbouring_cell) {
    draw_scenes(false, SCENES);
}

TEST(nor_does_one_that_is_drawn_unmerged) {
    draw_scenes(true, SCENES / 40);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_random_scene_shows_a_pixel_of_a_neighbouring_cell),
        cmocka_unit_test(nor_does_one_that_is_drawn_unmerged),
    };
    return gpu_run_tests(tests);
}

/* Long runs, and short ones that alternate between textures, get programs of their own. Those must
 * draw what the general program does, which a device that never merges always uses. */
#include "tests/runtime/draw/canvas.h"
#include "tests/support/gl_spy.h"

#include <math.h>

enum {
    SIDE = 64,
    COUNT = 400,
    SHEET_COUNT = 5,
    SWARM = 20000, /* too many for one draw */
};

typedef struct scene {
    const char *name;
    kiln_placement last; /* is added to every hundredth sprite's place */
    bool panel;          /* ends the run */
    bool authored;       /* with a material of the author's, whose fragments use the camera */
    bool moved;
    bool turned_camera;
    bool filtered, on_pixels;
    uint32_t other_sheets;
    kiln_order order;
    kiln_rect viewport;
    bool clipped;
    uint32_t least_draws; /* if it is not one */
} scene;

static const scene scenes[] = {
    {.name = "bare"},
    {"tinted", .last = {.tint = green}},
    {"scaled", .last = {.scale = 2}, .authored = true},
    {"faded", .last = {.fade = 0.5f}, .authored = true},
    {"sunk", .last = {.z = -0.5f}, .authored = true},
    {"mirrored", .last = {.stretch_y = -1}},
    {"a panel", .panel = true},
    {"a turned camera", .turned_camera = true, .authored = true},
    {"a viewport", .viewport = {8, 4, 40, 32}},
    {"an odd viewport", .viewport = {-3, 4, 41, 32}},
    {"clipped", .viewport = {8, 4, 40, 32}, .clipped = true},
    {"on an atlas", .moved = true},
    {"filtered", .moved = true, .filtered = true},
    {"filtered, on whole pixels", .moved = true, .filtered = true, .on_pixels = true},
    {"two pages", .moved = true, .other_sheets = 1},
    {"four textures, sorted", .other_sheets = 3, .order = KILN_ORDER_BY_Y, .authored = true},
    {"five textures", .other_sheets = 4, .least_draws = 2},
};

typedef struct world {
    canvas *s;
    kiln_material *material;
    kiln_sampler *linear;
    kiln_sheet *sheets[2][SHEET_COUNT]; /* in place, and moved */
} world;

static kiln_material *make_material(canvas *s) {
    kiln_parameter parameters[] = {
        PLACEMENT_PARAMETERS,
        PARAMETER("view", MAT4, .semantic = KILN_SEMANTIC_VIEW),
        PARAMETER("scale", FLOAT, .semantic = KILN_SEMANTIC_SCALE),
        PARAMETER("alpha", FLOAT, .semantic = KILN_SEMANTIC_ALPHA),
        PARAMETER("image", SAMPLER2D),
    };
    return canvas_hold(
        s, gpu_material(
               s->gpu,
               GLSL "in vec3 in_Position; in vec2 in_Texcoord; out vec2 uv;"
                    "uniform mat4 projection, view, model; uniform float scale;"
                    "void main() { uv = in_Texcoord; gl_Position ="
                    "projection * view * model * vec4(in_Position * scale, 1); }",
               FRAGMENT("uniform sampler2D image; uniform mat4 view, model; uniform float alpha;",
                        "texture(image, uv) * vec4(alpha, 1.0 + model[3].z, view[3].x / 4.0, 1)"),
               &CONTRACT(parameters)));
}

static void open_world(world *self, bool unmerged) {
    static const kiln_id page = {1, "page"};
    static const kiln_place places[] = {{0, 1, 1, 3, 2, 1, 0, 4, 4, 2, 2},
                                        {0, 4, 3, 4, 4, 0, 0, 4, 4, 0, 4}};
    static const kiln_sheet_info infos[] = {
        {.grid = {0, 0, 4, 4, 0, 0, 1, 2}, .pivot_x = 0.5f, .pivot_y = 0.5f},
        {.grid = {0, 0, 4, 4, 0, 0, 1, 2},
         .pages = &page,
         .page_count = 1,
         .places = places,
         .place_count = 2}};
    self->s = canvas_open(SIDE, SIDE, &(kiln_gl_options){.unmerged = unmerged});
    self->material = make_material(self->s);
    self->linear =
        canvas_hold(self->s, kiln_sampler_create(self->s->gpu->device,
                                                 &(kiln_sampling){.mipmaps = KILN_MIPMAPS_NONE},
                                                 &self->s->error));
    uint64_t seed = 1;
    for (uint32_t i = 0; i < SHEET_COUNT; i++) {
        uint32_t colors[16 * 16];
        for (size_t j = 0; j < KILN_COUNT(colors); j++) {
            colors[j] = random_below(&seed, UINT32_MAX) | 0x80;
        }
        const kiln_texture *texture =
            canvas_hold(self->s, gpu_texture(self->s->gpu, 8 + i, 16 - i, colors));
        for (size_t moved = 0; moved < 2; moved++) {
            kiln_sheet_options options = {&infos[moved], .texture = texture, .pages = &texture};
            self->sheets[moved][i] =
                canvas_hold(self->s, kiln_sheet_create(&options, &self->s->error));
        }
    }
}

static void draw(const world *self, const scene *what) {
    static const float turned[16] = {0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1, 0, SIDE, 0, 0, 1};
    static const kiln_clip_region clip = {{2, 3, 30, 20}, 40, 32};
    canvas *s = self->s;
    host_make_current(s->gpu->host);
    kiln_rect area = what->viewport.width ? what->viewport : (kiln_rect){0, 0, SIDE, SIDE};
    s->gpu->camera = kiln_camera_2d((int32_t)area.width, (int32_t)area.height);
    kiln_camera_pan(&s->gpu->camera, -3, 2, 1);
    if (what->turned_camera) {
        kiln_camera_set_view(&s->gpu->camera, turned);
    }
    canvas_begin(s, (kiln_pass_options){.order = what->order, .viewport = what->viewport});
    const kiln_paint paint = {what->authored ? self->material : NULL,
                              .clip = what->clipped ? &clip : NULL,
                              .sampler = what->filtered ? self->linear : NULL};
    kiln_sheet *const *sheets = self->sheets[what->moved];
    uint64_t seed = 7;
    for (uint32_t i = 1; i <= COUNT; i++) {
        kiln_placement placement = i % 100 == 0 ? what->last : (kiln_placement){0};
        /* Between pixels, so that they are snapped; and some across the edges. */
        placement.x = (float)random_below(&seed, 4 * (SIDE + 8)) / 4 - 6;
        placement.y = (float)random_below(&seed, 4 * (SIDE + 8)) / 4 - 2;
        if (what->on_pixels) {
            placement.x = floorf(placement.x);
            placement.y = floorf(placement.y);
        }
        placement.flip_x = i % 3 == 0;
        const kiln_sheet *sheet = sheets[random_below(&seed, what->other_sheets + 1)];
        assert_ok(kiln_pass_add_sprite(s->pass, sheet, i % 2, &placement, &paint, &s->error),
                  s->error);
    }
    assert_true(!what->panel ||
                kiln_pass_add_panel(s->pass, sheets[0], 0, &(kiln_panel){.width = 16, .height = 8},
                                    &(kiln_placement){.x = 9, .y = 9}, NULL, NULL));
    gpu_play(s->gpu);
}

TEST(special_programs_draw_what_the_general_one_does) {
    world special;
    world general;
    open_world(&special, false);
    open_world(&general, true);
    for (const scene *what = scenes; what < scenes + KILN_COUNT(scenes); what++) {
        draw(&special, what);
        draw(&general, what);
        uint32_t painted = 0;
        for (uint32_t i = 0; i < SIDE * SIDE; i++) {
            uint32_t expected = gpu_pixel(general.s->gpu, i % SIDE, i / SIDE);
            require(color_distance(gpu_pixel(special.s->gpu, i % SIDE, i / SIDE), expected) <= 1,
                    "%s: pixel (%u, %u) differs", what->name, i % SIDE, i / SIDE);
            painted += expected != BLACK;
        }
        uint32_t draws = kiln_device_get_statistics(special.s->gpu->device).draws;
        require(painted > 200 && (what->least_draws ? draws >= what->least_draws : draws == 1),
                "%s: %u pixels in %u draws", what->name, painted, draws);
    }
    canvas_close(general.s);
    canvas_close(special.s);
}

static void add_dots(canvas *s, const kiln_texture *texture, uint32_t count, const float *tint) {
    for (uint32_t i = 0; i < count; i++) {
        kiln_placement placement = {(float)(i % SIDE), (float)(i / SIDE % SIDE), .tint = tint};
        assert_true(kiln_pass_add_image(s->pass, texture, &placement, NULL, NULL));
    }
}

/* With no paint, a sprite that is only moved is added by a shorter way. */
TEST(a_sprite_is_the_same_with_no_paint_and_with_an_empty_one) {
    const kiln_placement placements[] = {{.x = 4, .y = 4},
                                         {.x = 12, .y = 4, .flip_y = true},
                                         {.x = 20, .y = 4, .scale = kiln_scale(0)},
                                         {.x = 28, .y = 4, .fade = 0.5f},
                                         {.x = 36, .y = 4},
                                         {.x = 44, .y = 4, .tint = red}};
    static uint8_t first[SIDE * SIDE * 4];
    world self;
    open_world(&self, false);
    for (int painted = 0; painted < 2; painted++) {
        canvas_begin(self.s, (kiln_pass_options){0});
        for (uint32_t i = 0; i < 4 * KILN_COUNT(placements); i++) {
            uint32_t row = i / KILN_COUNT(placements);
            kiln_placement at = placements[i % KILN_COUNT(placements)];
            at.y += (float)(8 * row);
            assert_true(kiln_pass_add_sprite(self.s->pass, self.sheets[row / 2][row % 2], i % 2,
                                             &at, painted ? &(kiln_paint){0} : NULL, NULL));
        }
        gpu_play(self.s->gpu);
        if (!painted) {
            memcpy(first, self.s->gpu->pixels, sizeof first);
        }
    }
    assert_memory_equal(first, self.s->gpu->pixels, sizeof first);
    assert_int_not_equal(gpu_pixel(self.s->gpu, 12, SIDE - 4), BLACK);
    canvas_close(self.s);
}

typedef struct swarm {
    const char *name;
    kiln_placement odd; /* of one sprite, near the end */
    bool on_pixels, moved, at_once;
    uint32_t draws;
} swarm;

/* Each eighth of it has a band to itself, so that what comes early is not covered. */
static void draw_swarm(const world *self, const swarm *what, const kiln_paint *paint) {
    static kiln_sprite sprites[SWARM];
    canvas *s = self->s;
    const kiln_sheet *sheet = self->sheets[what->moved][0];
    uint64_t seed = 3;
    for (uint32_t i = 0; i < SWARM; i++) {
        uint32_t band = i * 8 / SWARM;
        kiln_placement at = i == SWARM - 5 ? what->odd : (kiln_placement){0};
        at.x = (float)random_below(&seed, 4 * SIDE) / 4;
        at.x = what->on_pixels ? floorf(at.x) : at.x;
        at.y = (float)(8 * band + random_below(&seed, 4));
        sprites[i] = (kiln_sprite){.cell = random_below(&seed, 2), .placement = at};
    }
    host_make_current(s->gpu->host);
    canvas_begin(s, (kiln_pass_options){0});
    /* A call that fails leaves nothing, though it has turned the run to spots. */
    for (uint32_t done = 0; what->at_once && done < SWARM; done += SWARM / 16) {
        assert_true(kiln_pass_add_sprites(s->pass, sheet, sprites + done, SWARM / 16, paint, NULL));
        if (done == 0) {
            uint32_t cell = sprites[SWARM / 2].cell;
            sprites[SWARM / 2].cell = 2;
            assert_false(kiln_pass_add_sprites(s->pass, sheet, sprites, SWARM, paint, NULL));
            sprites[SWARM / 2].cell = cell;
        }
    }
    for (const kiln_sprite *next = sprites; !what->at_once && next < sprites + SWARM; next++) {
        assert_true(
            kiln_pass_add_sprite(s->pass, sheet, next->cell, &next->placement, paint, NULL));
    }
    gpu_play(s->gpu);
}

/* With no paint it is kept as spots, which only the first of these devices draws as they are. */
TEST(a_swarm_is_the_same_however_it_is_recorded) {
    static const swarm swarms[] = {
        {"between pixels", .draws = 2},
        {"on pixels", .on_pixels = true, .draws = 2},
        {"at once", .at_once = true, .draws = 2},
        {"one tinted", .odd = {.tint = red}, .draws = 3},
        {"one flipped", .odd = {.flip_x = true}, .draws = 3},
        {"on an atlas", .moved = true, .draws = 2},
    };
    static uint8_t expected[SIDE * SIDE * 4];
    world merged;
    world unmerged;
    open_world(&merged, false);
    open_world(&unmerged, true);
    for (const swarm *what = swarms; what < swarms + KILN_COUNT(swarms); what++) {
        draw_swarm(&merged, what, &(kiln_paint){0});
        memcpy(expected, merged.s->gpu->pixels, sizeof expected);
        draw_swarm(&merged, what, NULL);
        kiln_statistics counts = kiln_device_get_statistics(merged.s->gpu->device);
        require(memcmp(expected, merged.s->gpu->pixels, sizeof expected) == 0 &&
                    counts.draws == what->draws && counts.instances == SWARM,
                "%s: it differs, or took %u draws", what->name, counts.draws);
        assert_int_not_equal(gpu_pixel(merged.s->gpu, SIDE / 2, SIDE - 2), BLACK);
    }
    draw_swarm(&unmerged, swarms, &(kiln_paint){0});
    memcpy(expected, unmerged.s->gpu->pixels, sizeof expected);
    draw_swarm(&unmerged, swarms, NULL);
    assert_memory_equal(expected, unmerged.s->gpu->pixels, sizeof expected);
    canvas_close(unmerged.s);
    canvas_close(merged.s);
}

TEST(a_frame_fills_each_stream_once) {
    canvas *s =
        canvas_open(SIDE, SIDE, &(kiln_gl_options){.get_proc_address = gl_spy_get_proc_address});
    kiln_parameter parameters[] = {PLACEMENT_PARAMETERS, PARAMETER("shade", VEC4, .block = "Look")};
    kiln_material *material = canvas_material(
        s, FRAGMENT("layout(std140) uniform Look { vec4 shade; };", "shade"), CONTRACT(parameters));
    for (uint32_t i = 0; i < 50; i++) {
        add_dots(s, kiln_device_get_white(s->gpu->device), 10 * i, NULL);
        canvas_dot(s, 0, material, WITH(ARGUMENT("shade", kiln_vec4(0, (float)i / 49, 0, 1))));
    }
    gpu_play(s->gpu);
    int creations = gl_spy.creations;
    gpu_play(s->gpu);
    /* One for the quads, and one for the blocks. */
    assert_int_equal(gl_spy.creations - creations, 2);
    assert_pixel(s->gpu, 0, SIDE - 1, GREEN);
    canvas_close(s);
}

TEST(a_frame_too_large_for_one_upload_keeps_its_order) {
    canvas *s =
        canvas_open(SIDE, SIDE, &(kiln_gl_options){.get_proc_address = gl_spy_get_proc_address});
    const kiln_texture *dot = kiln_device_get_white(s->gpu->device);
    add_dots(s, dot, 220000, red);
    add_dots(s, dot, SIDE * SIDE - 1, green);
    gpu_play(s->gpu);
    int creations = gl_spy.creations;
    gpu_play(s->gpu);
    assert_true(gl_spy.creations - creations > 1);
    assert_pixel(s->gpu, 0, SIDE - 1, GREEN);
    assert_pixel(s->gpu, SIDE - 2, 0, GREEN);
    assert_pixel(s->gpu, SIDE - 1, 0, RED);
    canvas_close(s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(special_programs_draw_what_the_general_one_does),
        cmocka_unit_test(a_sprite_is_the_same_with_no_paint_and_with_an_empty_one),
        cmocka_unit_test(a_swarm_is_the_same_however_it_is_recorded),
        cmocka_unit_test(a_frame_fills_each_stream_once),
        cmocka_unit_test(a_frame_too_large_for_one_upload_keeps_its_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* 100,000 moving sprites in one call. Their material is plain 2.0, with the model matrix and the
 * alpha as uniforms, and Kiln still draws them in a handful of GL calls. */
#include "examples/support/example.h"

#include <math.h>
#include <stdio.h>

#define TURN 6.2831853f

enum {
    SPRITE_COUNT = 100000,
    ARM_COUNT = 4, /* the sheet's first four cells are flowers */
};

typedef struct orbit {
    float radius; /* as a share of the spiral's */
    float angle;
    float speed; /* radians a second */
} orbit;

/* Milliseconds, smoothed. */
typedef struct timings {
    double moving, submitting, playing;
} timings;

static kiln_sprite sprites[SPRITE_COUNT];
static orbit orbits[SPRITE_COUNT];

/* From 0 to 1, and the same on every run. */
static float chance(void) {
    static uint32_t state = 1;
    state = state * 1664525 + 1013904223;
    return (float)(state >> 8) / (1 << 24);
}

/* A spiral of flowers. The last few are large, and lie on top of the specks. */
static void sow(void) {
    for (uint32_t i = 0; i < SPRITE_COUNT; i++) {
        uint32_t arm = i % ARM_COUNT;
        float radius = 0.02f + powf(chance(), 0.8f);
        float stray = tanf((chance() - 0.5f) * 2.9f) * 0.11f;
        orbits[i] = (orbit){radius, (float)arm * TURN / ARM_COUNT - 5 * sqrtf(radius) + stray,
                            0.12f + stray * stray / 8};
        float scale = i < SPRITE_COUNT - 900 ? 0.15f + 0.2f * chance() : 0.5f + 1.5f * radius;
        sprites[i] = (kiln_sprite){arm, {.scale = scale, .flip_x = chance() < 0.5f}};
    }
}

static void move(const kiln_camera *camera, float seconds) {
    const float x = (float)camera->width / 2, y = (float)camera->height / 2;
    for (uint32_t i = 0; i < SPRITE_COUNT; i++) {
        float angle = orbits[i].angle + orbits[i].speed * seconds;
        sprites[i].placement.x = x + 1.1f * x * orbits[i].radius * cosf(angle);
        sprites[i].placement.y = y + 1.3f * y * orbits[i].radius * sinf(angle);
    }
}

/* Folds the time since `*clock` into an average, and restarts the clock. */
static void lap(double *clock, double *average_ms) {
    double now = host_get_time(), taken_ms = (now - *clock) * 1000;
    *average_ms += (taken_ms - *average_ms) * (*average_ms > 0 ? 0.1 : 1);
    *clock = now;
}

/* Of the frame before, this panel included. */
static void describe(const example *app, const timings *times, char *text, size_t size) {
    const kiln_statistics counts = kiln_device_get_statistics(app->device);
    snprintf(text, size,
             "%u instances\n%u packets\n%u GL draws\n%u state changes\n\n"
             "%.1f ms moving\n%.1f ms submitting\n%.1f ms playing\n",
             counts.instances, counts.packets, counts.draws, counts.state_changes, times->moving,
             times->submitting, times->playing);
}

static bool draw_panel(example *app, kiln_pass *pass, const char *text) {
    static const float slate[] = {0.07f, 0.06f, 0.10f, 0.95f}, cream[] = {0.98f, 0.94f, 0.84f, 1};
    const float top = (float)app->camera.height - 16;
    const kiln_placement panel = {16, top - 180, .stretch_x = 190, .stretch_y = 180, .tint = slate};
    const kiln_placement start = {32, top - 28, .tint = cream};
    const kiln_font *font =
        kiln_generation_find_font(app->assets, kiln_id_of("ui:body"), &app->error);
    return font &&
           kiln_pass_add_image(pass, kiln_device_get_white(app->device), &panel, NULL,
                               &app->error) &&
           kiln_pass_add_text(pass, font, text, &start, NULL, &app->error);
}

static bool submit(example *app, const char *text) {
    const kiln_pass_options screen = {.camera = &app->camera,
                                      .clear = {KILN_CLEAR_COLOR, {0.11f, 0.10f, 0.15f, 1}}};
    kiln_pass *pass = kiln_frame_begin_pass(app->frame, &screen, &app->error);
    const kiln_sheet *plants =
        kiln_generation_find_sheet(app->assets, kiln_id_of("world:plant"), &app->error);
    return pass && plants &&
           kiln_pass_add_sprites(pass, plants, sprites, SPRITE_COUNT, NULL, &app->error) &&
           draw_panel(app, pass, text);
}

int main(int count, char **words) {
    const example_options options = {
        .summary =
            "100,000 moving sprites, and what they cost. It prints the figures as it ends.\n",
        .still_ms = 1000,
    };
    example app;
    timings times = {0};
    char text[256] = "";
    double clock = 0;
    bool running = example_start(&app, count, words, &options);
    sow();
    while (running && example_next_frame(&app)) {
        /* In a window, playing includes the wait for the display. */
        lap(&clock, app.number > 1 ? &times.playing : &(double){0});
        describe(&app, &times, text, sizeof text);
        move(&app.camera, (float)(app.time_ms / 1000));
        lap(&clock, &times.moving);
        running = submit(&app, text) || example_carry_on(&app);
        lap(&clock, &times.submitting);
    }
    fputs(text, stdout);
    return example_finish(&app);
}

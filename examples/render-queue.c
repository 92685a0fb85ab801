/* A render queue: a stencil mask in an offscreen target, a post pass that inverts it, an opaque
 * triangle and a blended one. They are queued in the wrong order, and the flush puts that right.
 * Each material's layout and state is in examples/render-queue/graphics/materials.json. */
#include "examples/support/example.h"

#include <math.h>

typedef struct scene {
    example *app;
    kiln_queue *queue;
    kiln_target *offscreen;
    kiln_geometry *triangle, *screenful;
} scene;

static kiln_geometry *create_triangle(kiln_device *device, kiln_error *error) {
    static const struct {
        float x, y;
        uint8_t color[4];
    } vertices[] = {
        {-180, -150, {250, 150, 60, 255}},
        {180, -150, {240, 60, 120, 255}},
        {0, 150, {120, 90, 240, 255}},
    };
    static const kiln_attribute attributes[] = {
        {.count = 2}, {.count = 4, .component = KILN_COMPONENT_NORMALIZED_BYTE}};
    const kiln_mesh mesh = {.layout = {attributes, 2}, .vertices = {vertices, sizeof vertices}};
    return kiln_geometry_create(device, &mesh, error);
}

static kiln_geometry *create_screenful(kiln_device *device, kiln_error *error) {
    static const float corners[] = {0, 0, 1, 0, 1, 1, 0, 1};
    static const uint32_t indices[] = {0, 1, 2, 2, 3, 0};
    const kiln_mesh mesh = {.layout = {&(kiln_attribute){.count = 2}, 1},
                            .vertices = {corners, sizeof corners},
                            .indices = indices,
                            .index_count = 6};
    return kiln_geometry_create(device, &mesh, error);
}

static bool open_scene(scene *self) {
    kiln_device *device = self->app->device;
    kiln_error *error = &self->app->error;
    const kiln_target_options offscreen = {"offscreen", 1, 1, .depth = true};
    self->queue = kiln_queue_create(device, NULL, error);
    self->offscreen = kiln_target_create(device, &offscreen, error);
    self->triangle = create_triangle(device, error);
    self->screenful = create_screenful(device, error);
    return self->queue && self->offscreen && self->triangle && self->screenful;
}

static void close_scene(const scene *self) {
    kiln_release(self->screenful);
    kiln_release(self->triangle);
    kiln_release(self->offscreen);
    kiln_queue_destroy(self->queue);
}

static bool enqueue(const scene *self, const kiln_target *target, const char *material,
                    kiln_packet packet) {
    kiln_error *error = &self->app->error;
    packet.paint.material =
        kiln_generation_find_material(self->app->assets, kiln_id_of(material), error);
    return packet.paint.material && kiln_queue_draw(self->queue, target, &packet, error);
}

/* The blended triangle is queued first and drawn last, and the depth test hides a part of it. */
static bool queue_screen(const scene *self, float x, float y, float swing) {
    const kiln_packet glass = {
        .geometry = self->triangle,
        .placement = {x + 110 - 40 * swing, y - 20, -0.5f, .fade = 0.2f},
        .paint = {.depth = 0.5f, .transparent = true},
    };
    const kiln_packet half = {
        .geometry = self->triangle,
        .placement = {x + 200, y + 50, -0.25f, .scale = 0.5f},
        .paint.depth = 0.25f,
    };
    const kiln_argument image = {kiln_id_of("image"),
                                 kiln_image(kiln_target_get_info(self->offscreen)->color, NULL)};
    const kiln_packet post = {.geometry = self->screenful,
                              .paint = {.arguments = &image, .argument_count = 1, .depth = 1}};
    const kiln_packet clear = {.clear.buffers = KILN_CLEAR_ALL};
    return kiln_queue_draw(self->queue, NULL, &clear, &self->app->error) &&
           enqueue(self, NULL, "queue:glass", glass) && enqueue(self, NULL, "queue:solid", half) &&
           enqueue(self, NULL, "queue:invert", post);
}

/* The second draw clears the mask's colour away, and leaves its mark in the stencil. */
static bool queue_offscreen(const scene *self, float x, float y, float swing) {
    const kiln_packet mask = {
        .geometry = self->triangle,
        .placement = {x - 140 + 20 * swing, y - 30, .rotation = swing, .scale = 0.4f},
        .clear.buffers = KILN_CLEAR_ALL,
    };
    const kiln_packet masked = {
        .geometry = self->triangle,
        .placement = {.x = x - 140, .y = y},
        .clear = {KILN_CLEAR_COLOR, {0.89f, 0.90f, 0.85f, 1}},
    };
    return enqueue(self, self->offscreen, "queue:mask", mask) &&
           enqueue(self, self->offscreen, "queue:masked", masked);
}

/* Sprites and text join the queue through the pass that it keeps for a target. */
static bool queue_captions(const scene *self, float x, float y) {
    static const float ash[] = {0.72f, 0.70f, 0.80f, 1};
    static const struct {
        float x, y;
        const char *text;
    } captions[] = {
        {-420, 110, "Drawn offscreen through\na stencil mask, then\ninverted by a post pass"},
        {245, 110, "Half size, opaque,\nand nearest"},
        {185, -200, "Blended, and\ndepth-tested"},
    };
    kiln_error *error = &self->app->error;
    kiln_pass *pass = kiln_queue_get_pass(self->queue, NULL, error);
    const kiln_font *font =
        kiln_generation_find_font(self->app->assets, kiln_id_of("ui:body"), error);
    bool queued = pass && font;
    for (size_t i = 0; queued && i < sizeof captions / sizeof *captions; i++) {
        const kiln_placement start = {x + captions[i].x, y + captions[i].y, .tint = ash};
        queued = kiln_pass_add_text(pass, font, captions[i].text, &start, NULL, error);
    }
    return queued;
}

static bool draw(scene *self) {
    example *app = self->app;
    const host_size size = host_get_size(app->host);
    const float x = floorf((float)size.width / 2), y = floorf((float)size.height / 2) + 20;
    const float swing = (float)sin(app->time_ms / 1200);
    kiln_queue_set_camera(self->queue, &app->camera);
    return kiln_target_resize(&self->offscreen, size.width, size.height, &app->error) &&
           queue_screen(self, x, y, swing) && queue_captions(self, x, y) &&
           queue_offscreen(self, x, y, swing) &&
           kiln_queue_flush(self->queue, size.width, size.height, &app->error);
}

int main(int count, char **words) {
    const example_options options = {
        .summary = "A render queue: a stencil mask in a target, a post pass, depth and blending.\n",
        .catalogue = "render-queue",
        .over_assets = true,
    };
    example app;
    scene scene = {.app = &app};
    bool running = example_start(&app, count, words, &options) && open_scene(&scene);
    while (running && example_next_frame(&app)) {
        running = draw(&scene) || example_carry_on(&app);
    }
    close_scene(&scene);
    return example_finish(&app);
}

/* Lit meshes from a catalogue. examples/support/pottery.c lays the scene out, and
 * examples/forward/graphics has its materials. */
#include "examples/support/example.h"
#include "examples/support/pottery.h"

enum {
    SUPERSAMPLING = 2 /* as develop.frag expects */
};

/* Brings the linear light of `picture` to the screen. */
static bool develop(example *app, const kiln_target *picture) {
    static const float triangle[][5] = {{-1, -1, 0, 0, 0}, {3, -1, 0, 2, 0}, {-1, 3, 0, 0, 2}};
    const kiln_argument image = {kiln_id_of("image"),
                                 kiln_image(kiln_target_get_info(picture)->color, NULL)};
    const kiln_packet packet = {
        .mesh = &(kiln_mesh){.vertices = {triangle, sizeof triangle}},
        .paint = {.material = kiln_generation_find_material(
                      app->assets, kiln_id_of("pottery:develop"), &app->error),
                  .arguments = &image,
                  .argument_count = 1},
    };
    kiln_pass *pass = kiln_frame_begin_pass(app->frame, &(kiln_pass_options){0}, &app->error);
    return packet.paint.material && pass && kiln_pass_add(pass, &packet, 1, &app->error);
}

static bool draw(example *app, pottery *wares, kiln_target **picture) {
    kiln_error *error = &app->error;
    uint32_t width = (uint32_t)app->camera.width * SUPERSAMPLING;
    uint32_t height = (uint32_t)app->camera.height * SUPERSAMPLING;
    if (width == 0 || height == 0) {
        return true; /* a minimised window */
    }
    if (!kiln_target_resize(picture, width, height, error) ||
        !pottery_arrange(wares, app->assets, &app->camera, (float)(app->time_ms / 1000), app->frame,
                         error)) {
        return false;
    }
    const kiln_surface surface = {.target = *picture, .clear.buffers = KILN_CLEAR_ALL};
    return kiln_forward_draw(wares->forward, app->frame, &wares->scene, &surface, error) &&
           develop(app, *picture);
}

int main(int count, char **words) {
    const example_options options = {
        .summary =
            "Draws glazed pots, glass and lamps with the forward pipeline. To edit it live, run\n"
            "  manifestc watch examples/forward -o build/examples/forward.kcat\n"
            "and save a file of examples/forward/graphics, such as solid.frag.\n",
        .catalogue = "forward",
    };
    const kiln_target_options picture_options = {
        .name = "picture", .width = 1, .height = 1, .format = KILN_PIXELS_RGBA16F, .depth = true};
    example app;
    pottery wares = {0};
    kiln_target *picture = NULL;
    if (example_start(&app, count, words, &options) &&
        pottery_open(&wares, app.device, &app.error)) {
        picture = kiln_target_create(app.device, &picture_options, &app.error);
    }
    bool running = picture != NULL;
    while (running && example_next_frame(&app)) {
        running = draw(&app, &wares, &picture) || example_carry_on(&app);
    }
    kiln_release(picture);
    pottery_close(&wares);
    return example_finish(&app);
}

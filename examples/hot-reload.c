/* Hot reload in a game's loop: one option, and one call a frame. The program keeps IDs, and finds
 * what they name in each frame's generation. */
#include "examples/support/example.h"

#include <stdio.h>

static void print_changes(void *user, const kiln_generation *generation) {
    (void)user;
    static const char *const words[] = {"added", "changed", "removed", "acquired", "released"};
    uint64_t number = kiln_generation_get_number(generation);
    printf("generation %llu\n", (unsigned long long)number);
    uint32_t count;
    const kiln_change *changes = kiln_generation_get_changes(generation, &count);
    for (uint32_t i = 0; number > 1 && i < count; i++) {
        printf("  %s %s\n", words[changes[i].type], changes[i].id.text);
    }
    fflush(stdout);
}

static void print_refusal(void *user, const kiln_error *error) {
    (void)user;
    printf("rejected: %s\n", error->message);
    fflush(stdout);
}

/* A reload may take the sheet or its clip away, and the error then says which. */
static bool draw_hero(example *app, kiln_pass *pass, kiln_error *error) {
    const kiln_sheet *hero =
        kiln_generation_find_sheet(app->assets, kiln_id_of("world:hero"), error);
    const kiln_animation walk = {kiln_id_of("walk"), kiln_id_of("down"), app->time_ms};
    kiln_placement centre = {
        .x = (float)app->camera.width / 2, .y = (float)app->camera.height / 4, .scale = 10};
    return hero && kiln_pass_add_animation(pass, hero, &walk, &centre, NULL, error);
}

static const char *caption(const kiln_library *library, const kiln_error *draw_error) {
    const char *diagnostics = kiln_library_get_diagnostics(library);
    return diagnostics  ? diagnostics
           : draw_error ? draw_error->message
                        : "Run manifestc watch, then save a PNG, a shader or a manifest.";
}

static bool draw(example *app, const kiln_library *library) {
    const kiln_pass_options options = {
        .clear = {.buffers = KILN_CLEAR_COLOR, .color = {0.13f, 0.16f, 0.22f, 1}},
        .camera = &app->camera,
    };
    kiln_pass *pass = kiln_frame_begin_pass(app->frame, &options, &app->error);
    if (!pass) {
        return false;
    }
    kiln_error error;
    const char *text = caption(library, draw_hero(app, pass, &error) ? NULL : &error);
    const kiln_font *font = kiln_generation_find_font(app->assets, kiln_id_of("ui:body"), NULL);
    kiln_placement corner = {.x = 16, .y = (float)app->camera.height - 32};
    return !font || kiln_pass_add_text(pass, font, text, &corner, NULL, &app->error);
}

int main(int count, char **words) {
    const example_options options = {
        .summary = "Reloads its assets while it runs. In another terminal, start\n"
                   "  build/bin/manifestc watch examples/assets -o build/examples/assets.kcat\n"
                   "and then save a file under examples/assets.\n",
        .own_library = true,
    };
    example app;
    if (!example_start(&app, count, words, &options)) {
        return example_finish(&app);
    }
    kiln_library *library = kiln_library_create(
        &(kiln_library_options){
            .device = app.device,
            .path = app.command.catalogue,
            .watch = !app.command.headless,
            .published = print_changes,
            .refused = print_refusal,
        },
        &app.error);
    bool running = library != NULL;
    while (running && example_next_frame(&app)) {
        app.assets = kiln_library_update(library);
        running = draw(&app, library) || example_carry_on(&app);
    }
    kiln_library_destroy(library);
    return example_finish(&app);
}

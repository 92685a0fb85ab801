/* save: from saving a file to seeing it, through a real `manifestc watch`, in a whole game against
 * a tree of that file alone. noop: building that game again, against a `stat` of each file. */
#include "bench/support/game.h"
#include "bench/support/loading.h"
#include "runtime/base/checked.h"
#include "runtime/base/os.h"

#include <fcntl.h>
#include <kiln/gl.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    SAVES = 45, /* many, since where a save falls between two polls is half of the shorter time */
    PAUSE_US = 150000,
    POLL_MS = 15,
    PATIENCE_MS = 60000
};

/* A tree that is being watched, and the game that shows it. */
typedef struct session {
    loading scene;
    pid_t watcher;
    source_kind kind;
    uint8_t red; /* what the last save asked for */
    uint64_t drawn;
} session;

static session small, large;

static void check(bool done, const kiln_error *error) {
    if (!done) {
        bench_fail("%s", error->message);
    }
}

static void add_picture(const session *self, const kiln_generation *assets, kiln_pass *pass) {
    kiln_error error;
    if (self->kind == SOURCE_MAP) {
        const kiln_map *map = kiln_generation_find_map(assets, kiln_id_of("art:level"), &error);
        check(map && kiln_pass_add_map(pass, map, NULL, NULL, &error), &error);
        return;
    }
    kiln_id id = kiln_id_of(self->kind == SOURCE_ASEPRITE ? "art:hero" : "grid:image");
    const kiln_sheet *sheet = kiln_generation_find_sheet(assets, id, &error);
    kiln_paint paint = {0};
    if (self->kind == SOURCE_SHADER) {
        paint.material = kiln_generation_find_material(assets, kiln_id_of("fx:material"), NULL);
    }
    check(sheet && kiln_pass_add_sprite(pass, sheet, 0, NULL, &paint, &error), &error);
}

static uint8_t draw_red(const session *self, const kiln_generation *assets) {
    kiln_error error;
    kiln_frame *frame = kiln_frame_create(self->scene.device, &error);
    check(frame, &error);
    kiln_camera camera = kiln_camera_2d(1, 1);
    kiln_pass *pass = kiln_frame_begin_pass(frame, &(kiln_pass_options){.camera = &camera}, &error);
    check(pass, &error);
    add_picture(self, assets, pass);
    uint8_t pixel[4];
    check(kiln_frame_play(frame, 1, 1, &error) &&
              kiln_device_read_pixels(self->scene.device, NULL, 1, 1, pixel, sizeof pixel, &error),
          &error);
    kiln_frame_destroy(frame);
    return pixel[0];
}

/* A game at a thousand frames a second, so that the wait for a frame hardly counts. */
static void await_picture(void *user) {
    session *self = user;
    double give_up_ms = kiln_now_ms() + PATIENCE_MS;
    for (bool shown = false; !shown;) {
        usleep(1000);
        if (kiln_now_ms() > give_up_ms) {
            bench_fail("a saved file did not reach the picture");
        }
        const kiln_generation *assets = kiln_library_update(self->scene.library);
        uint64_t number = kiln_generation_get_number(assets);
        shown = number != self->drawn && draw_red(self, assets) == self->red;
        self->drawn = number;
    }
}

/* The pauses are uneven, so that saves do not fall in step with the polling. */
static void pause_and_save(void *user) {
    session *self = user;
    usleep(PAUSE_US + 1000u * (self->red % POLL_MS));
    kiln_library_update(self->scene.library);
    game_save(&self->scene.files, self->kind, ++self->red);
}

static void start_watching(session *self) {
    const tree *files = &self->scene.files;
    const char *manifestc = BUILD_DIR "/bin/manifestc";
    const char *words[] = {manifestc, "watch", files->root, "-o", files->catalogue, NULL};
    posix_spawn_file_actions_t quiet;
    posix_spawn_file_actions_init(&quiet);
    posix_spawn_file_actions_addopen(&quiet, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    posix_spawn_file_actions_adddup2(&quiet, STDOUT_FILENO, STDERR_FILENO);
    if (posix_spawn(&self->watcher, manifestc, &quiet, NULL, (char *const *)words, environ) != 0) {
        bench_fail("cannot start %s", manifestc);
    }
    posix_spawn_file_actions_destroy(&quiet);
    self->scene.library = loading_create_library(&self->scene, true);
}

static void stop_watching(session *self) {
    if (self->watcher) {
        kill(self->watcher, SIGTERM);
        waitpid(self->watcher, NULL, 0);
    }
    self->watcher = 0;
}

static void stop_both(void) {
    stop_watching(&small);
    stop_watching(&large);
}

static void race_saves(const char *name, source_kind kind) {
    small = (session){large.scene, .kind = kind};
    small.scene.files = game_of_one("save-small", kind);
    tree_bake(&small.scene.files);
    start_watching(&small);
    large.kind = kind;
    contender both[] = {{await_picture, pause_and_save, .user = &large},
                        {await_picture, pause_and_save, .user = &small}};
    bench_race(both, KILN_COUNT(both), SAVES);
    bench_report(name, &both[0], &both[1]);
    stop_watching(&small);
    kiln_library_destroy(small.scene.library);
    tree_free(&small.scene.files);
}

static void race_noop(const tree *files) {
    const char *manifestc = BUILD_DIR "/bin/manifestc";
    const char *build[] = {manifestc,        "build",     files->root,      "-o",
                           files->catalogue, "--no-warn", "unused-program", NULL};
    const char *walk[] = {"find", files->root, "-size", "+1G", NULL};
    contender both[] = {bench_command(build), bench_command(walk)};
    bench_race(both, KILN_COUNT(both), 21);
    bench_report("noop", &both[0], &both[1]);
}

int main(void) {
    tree files = game_of_everything("save-large");
    tree_bake(&files);
    large.scene = loading_start_with(files);
    race_noop(&large.scene.files);
    atexit(stop_both);
    start_watching(&large);
    race_saves("save", SOURCE_IMAGE);
    race_saves("save_shader", SOURCE_SHADER);
    race_saves("save_aseprite", SOURCE_ASEPRITE);
    race_saves("save_map", SOURCE_MAP);
    kiln_library_destroy(large.scene.library);
    stop_both();
    loading_stop(&large.scene);
    return 0;
}

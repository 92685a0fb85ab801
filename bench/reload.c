/* reload: publishing after one image of 400 has changed, against loading them all. It also prints
 * the time from saving a file to seeing it, with a real `manifestc watch`. */
#include "bench/support/art.h"
#include "bench/support/loading.h"
#include "compiler/os/file.h"
#include "compiler/os/folder.h"
#include "compiler/os/replacement.h"
#include "compiler/support/memory.h"
#include "runtime/base/checked.h"
#include "runtime/base/os.h"

#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    SAVES = 11,
    PAUSE_US = 200000,
    PATIENCE_MS = 20000
};

typedef struct edit {
    loading *scene;
    kiln_library *library;
    uint32_t image; /* the one that changes */
    int width, height;
    file_data versions[2]; /* of the catalogue */
    uint32_t turn;
    /* What the last save asked for. */
    uint8_t red, green;
    uint64_t drawn; /* the generation */
} edit;

static void check(bool done, const kiln_error *error) {
    if (!done) {
        bench_fail("%s", error->message);
    }
}

static void replace_file(const char *path, const void *bytes, size_t size) {
    kiln_error error;
    check(file_replace(path, bytes, size, &error), &error);
}

/* The image whose size is nearest the mean, so that it is a 400th of the load. */
static void choose_image(edit *self) {
    const kiln_contents *contents = kiln_catalogue_get_contents(
        kiln_generation_get_catalogue(kiln_library_update(self->library)));
    long long mean = 0;
    for (uint32_t i = 0; i < contents->image_count; i++) {
        mean += (long long)(kiln_image_size(&contents->images[i]) / contents->image_count);
    }
    long long nearest = -1;
    for (uint32_t i = 0; i < contents->image_count; i++) {
        const kiln_image_info *image = &contents->images[i];
        long long distance = llabs((long long)kiln_image_size(image) - mean);
        if (nearest < 0 || distance < nearest) {
            nearest = distance;
            self->image = i;
            self->width = (int)image->width;
            self->height = (int)image->height;
        }
    }
}

static void swap_catalogue(void *user) {
    edit *self = user;
    const file_data *next = &self->versions[self->turn++ % 2];
    replace_file(self->scene->files.catalogue, next->bytes, next->size);
}

static void reload(void *user) {
    edit *self = user;
    kiln_error error;
    kiln_library_reload(self->library);
    const kiln_generation *generation = kiln_library_finish(self->library, &error);
    check(generation != NULL, &error);
    self->scene->gl.Finish();
    uint32_t count;
    kiln_generation_get_changes(generation, &count);
    if (count != 2) {
        bench_fail("%u assets changed, not one image and its sprite", count);
    }
}

static void race_reload(edit *self) {
    const tree *files = &self->scene->files;
    self->library = loading_create_library(self->scene, false);
    choose_image(self);
    for (uint32_t i = 0; i < KILN_COUNT(self->versions); i++) {
        kiln_error error;
        art_write(files->images[self->image], self->width, self->height, ART_IMAGE_COUNT + i);
        tree_bake(files);
        check(file_read(NULL, files->catalogue, SIZE_MAX, &self->versions[i], &error), &error);
    }
    contender both[] = {
        {reload, swap_catalogue, .user = self},
        loading_everything(self->scene),
    };
    bench_race(both, KILN_COUNT(both), 21);
    bench_report("reload", &both[0], &both[1]);
    kiln_library_destroy(self->library);
    free(self->versions[0].bytes);
    free(self->versions[1].bytes);
}

static void save_text(edit *self, const char *name, const char *text) {
    tree *files = &self->scene->files;
    kiln_error error;
    check(folder_make(arena_format(&files->arena, "%s/graphics/fx", files->root), &error), &error);
    replace_file(arena_format(&files->arena, "%s/graphics/fx/%s", files->root, name), text,
                 strlen(text));
}

/* The picture's red comes from the image, and its green from the shader. The driver keeps compiled
 * shaders on disk, so each run's are new. */
static void save_shader(edit *self) {
    self->green++;
    save_text(self, "fx.frag",
              arena_format(&self->scene->files.arena,
                           "#version 330 core\nuniform sampler2D image;\nout vec4 color;\n"
                           "void main() {\n"
                           "    color = vec4(texture(image, vec2(0.5)).r, %d.0 / 255.0, 0.%d, 1);\n"
                           "}\n",
                           self->green, (int)getpid()));
}

static void save_image(edit *self) {
    self->red++;
    size_t count = (size_t)self->width * (size_t)self->height;
    uint8_t *pixels = must(calloc(count, 4));
    for (size_t i = 0; i < count; i++) {
        pixels[4 * i] = self->red;
        pixels[4 * i + 3] = 255;
    }
    bench_write_png(self->scene->files.images[self->image], pixels, self->width, self->height);
    free(pixels);
}

static void add_material(edit *self) {
    save_text(self, "fx.vert",
              "#version 330 core\n"
              "void main() { gl_Position = vec4(gl_VertexID % 2 * 2 - 1, gl_VertexID / 2 * 2 - 1, "
              "0, 1); }\n");
    save_text(self, "fx.json",
              "{\"asset_class\": \"shader\", \"version\": \"2.0\", \"namespace\": \"fx\","
              " \"programs\": [{\"name\": \"program\","
              "  \"stages\": {\"vertex\": \"fx/fx.vert\", \"fragment\": \"fx/fx.frag\"}}],"
              " \"materials\": [{\"name\": \"material\", \"program\": \"fx:program\","
              "  \"vertex_layout\": \"position3_uv2\", \"topology\": \"triangle_strip\","
              "  \"parameters\": [{\"key\": \"image\", \"type\": \"sampler2d\"}],"
              "  \"bindings\": {\"opengl\": {\"parameters\": {\"image\": \"image\"}}}}]}");
    save_text(self, "graphics-manifests.json",
              "{\"version\": \"2.0\", \"manifests\": [\"fx/fx.json\"]}");
}

static bool shows_last_save(edit *self, const kiln_generation *assets) {
    char name[32];
    snprintf(name, sizeof name, "art:sprite-%u", self->image);
    kiln_error error;
    const kiln_sheet *sheet = kiln_generation_find_sheet(assets, kiln_id_of(name), &error);
    kiln_paint paint = {
        .material = kiln_generation_find_material(assets, kiln_id_of("fx:material"), &error)};
    kiln_frame *frame = kiln_frame_create(self->scene->device, &error);
    check(sheet && paint.material && frame, &error);
    kiln_pass *pass = kiln_frame_begin_pass(frame, &(kiln_pass_options){0}, &error);
    uint8_t pixel[4];
    check(pass && kiln_pass_add_sprite(pass, sheet, 0, NULL, &paint, &error) &&
              kiln_frame_play(frame, 1, 1, &error) &&
              kiln_device_read_pixels(self->scene->device, NULL, 1, 1, pixel, sizeof pixel, &error),
          &error);
    kiln_frame_destroy(frame);
    return pixel[0] == self->red && pixel[1] == self->green;
}

/* A game at a thousand frames a second, so that the wait for a frame hardly counts. */
static void await_picture(void *user) {
    edit *self = user;
    double give_up_ms = kiln_now_ms() + PATIENCE_MS;
    for (bool shown = false; !shown;) {
        usleep(1000);
        if (kiln_now_ms() > give_up_ms) {
            bench_fail("a saved file did not reach the picture");
        }
        const kiln_generation *assets = kiln_library_update(self->library);
        uint64_t number = kiln_generation_get_number(assets);
        shown = number != self->drawn && shows_last_save(self, assets);
        self->drawn = number;
    }
}

/* Uneven, so that saves do not fall in step with the polling. */
static void pause_between_saves(edit *self) {
    usleep(PAUSE_US + 1400 * (self->turn++ % SAVES));
    kiln_library_update(self->library);
}

static void pause_and_save_shader(void *user) {
    pause_between_saves(user);
    save_shader(user);
}

static void pause_and_save_image(void *user) {
    pause_between_saves(user);
    save_image(user);
}

static void time_saves(edit *self, const char *what, void (*save)(void *user)) {
    contender saving = {await_picture, save, .user = self};
    bench_race(&saving, 1, SAVES);
    bench_figure(what, saving.ms, "ms");
}

static pid_t start_watching(const tree *files) {
    const char *manifestc = BUILD_DIR "/bin/manifestc";
    const char *words[] = {manifestc, "watch", files->root, "-o", files->catalogue, NULL};
    posix_spawn_file_actions_t quiet;
    posix_spawn_file_actions_init(&quiet);
    posix_spawn_file_actions_addopen(&quiet, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    posix_spawn_file_actions_adddup2(&quiet, STDOUT_FILENO, STDERR_FILENO);
    pid_t child = 0;
    if (posix_spawn(&child, manifestc, &quiet, NULL, (char *const *)words, environ) != 0) {
        bench_fail("cannot start %s", manifestc);
    }
    posix_spawn_file_actions_destroy(&quiet);
    return child;
}

static pid_t watcher;

static void stop_watching(void) {
    kill(watcher, SIGTERM);
    waitpid(watcher, NULL, 0);
}

int main(void) {
    loading scene = loading_start("reload");
    edit self = {.scene = &scene};
    race_reload(&self);

    add_material(&self);
    save_shader(&self);
    save_image(&self);
    tree_bake(&scene.files);
    watcher = start_watching(&scene.files);
    atexit(stop_watching);
    self.library = loading_create_library(&scene, true);
    time_saves(&self, "from saving a shader to the picture", pause_and_save_shader);
    time_saves(&self, "from saving an image to the picture", pause_and_save_image);
    kiln_library_destroy(self.library);
    loading_stop(&scene);
    return 0;
}

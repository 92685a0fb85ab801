/* reload: publishing after one image of 400 has changed, against loading them all. */
#include "bench/support/art.h"
#include "bench/support/loading.h"
#include "compiler/os/file.h"
#include "compiler/os/replacement.h"
#include "compiler/support/memory.h"
#include "runtime/base/checked.h"

#include <stdlib.h>
#include <unistd.h>

#define SETTLING_US 100000

typedef struct edit {
    loading *scene;
    kiln_library *library;
    uint32_t image; /* the one that changes */
    int width, height;
    file_data versions[2]; /* of the catalogue */
    uint32_t turn;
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

/* The replaced file is closed on another thread, which must not slow the baseline. */
static void settle(void *user) {
    (void)user;
    usleep(SETTLING_US);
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
        {reload, swap_catalogue, settle, .user = self},
        loading_everything(self->scene),
    };
    bench_race(both, KILN_COUNT(both), 21);
    bench_report("reload", &both[0], &both[1]);
    kiln_library_destroy(self->library);
    free(self->versions[0].bytes);
    free(self->versions[1].bytes);
}

int main(void) {
    loading scene = loading_start("reload");
    edit self = {.scene = &scene};
    race_reload(&self);
    loading_stop(&scene);
    return 0;
}

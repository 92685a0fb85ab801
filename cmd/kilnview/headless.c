/* One asset to a PNG, once or for each generation. */
#include "cmd/common/writing.h"
#include "cmd/kilnview/capture.h"
#include "cmd/kilnview/kind.h"
#include "compiler/image/png.h"
#include "compiler/support/text.h"
#include "runtime/catalogue/catalogue.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define POLL_SECONDS 0.005

typedef struct headless {
    const viewer *viewer;
    kiln_library *library;
    capture shot;            /* of the last candidate */
    kiln_error output_error; /* ends the run */
} headless;

/* A map and its tileset are often named alike, and then the map is meant. */
static bool draw_candidate(void *user, const kiln_generation *candidate, kiln_error *error) {
    headless *self = user;
    const kiln_index *index = kiln_catalogue_get_index(kiln_generation_get_catalogue(candidate));
    bool map = kiln_index_find(index, KILN_KIND_MAP, self->viewer->asset, NULL);
    bool text = self->viewer->text || self->viewer->width;
    for (uint32_t row = 0; row < KILN_KIND_COUNT; row++) {
        const kind_view *view = text ? &font_view : map ? &map_view : kind_views[row];
        const void *info = kiln_index_find(index, view->kind, self->viewer->asset, NULL);
        if (info && view->take_picture) {
            return view->take_picture(&self->shot, candidate, info, error);
        }
    }
    return kiln_fail(
        error, KILN_ERROR_NOT_FOUND, "there is no %s \"%s\"; manifestc inspect lists them",
        text ? "font" : "sprite, tileset, map, font or image", self->viewer->asset.text);
}

/* A run may be long, so the place is checked again. */
static bool save(const headless *self, kiln_error *error) {
    const invocation *call = self->viewer->call;
    const char *path = self->viewer->screenshot;
    if (!may_write_picture(call, path, call->operand_count)) {
        return kiln_fail(error, KILN_ERROR_IO, "did not write %s", path);
    }
    return png_save(path, self->shot.pixels, self->shot.size.width, self->shot.size.height, error);
}

static void print_event(headless *self, const char *prefix, const char *text) {
    kiln_arena arena = {0};
    if (printf("%s%s\n", prefix, text_printable(&arena, text)) < 0 || fflush(stdout) != 0) {
        kiln_fail(&self->output_error, KILN_ERROR_IO, "cannot write to standard output: %s",
                  strerror(errno));
        clearerr(stdout);
    }
    kiln_arena_free(&arena);
}

static void save_generation(void *user, const kiln_generation *generation) {
    headless *self = user;
    if (save(self, &self->output_error)) {
        char number[24];
        snprintf(number, sizeof number, "%" PRIu64, kiln_generation_get_number(generation));
        print_event(self, "generation ", number);
    }
}

static void report_refusal(void *user, const kiln_error *error) {
    print_event(user, "rejected: ", error->message);
}

/* A candidate is drawn before it is published, so one that cannot be drawn is refused, and every
 * generation has its picture. */
static bool capture_each_generation(headless *self, kiln_error *error) {
    const kiln_library_options options = {
        .accept = draw_candidate,
        .published = save_generation,
        .refused = report_refusal,
        .user = self,
    };
    if (!viewer_open_library(self->viewer, options, &self->library, error)) {
        return false;
    }
    while (!self->output_error.code && host_poll(self->viewer->host, POLL_SECONDS)) {
        kiln_library_update(self->library);
    }
    *error = self->output_error;
    return !error->code;
}

/* Loads only what the picture needs. */
static bool capture_once(headless *self, kiln_error *error) {
    const viewer *viewer = self->viewer;
    const kiln_library_options options = {.on_demand = true};
    if (!viewer_open_library(viewer, options, &self->library, error) ||
        !kiln_library_acquire(self->library, viewer->asset, error) ||
        (viewer->material.hash && !kiln_library_acquire(self->library, viewer->material, error))) {
        return false;
    }
    /* Drawing has better words for a name that is not there. */
    bool loaded = kiln_library_finish(self->library, error) || error->code == KILN_ERROR_NOT_FOUND;
    return loaded && draw_candidate(self, kiln_library_update(self->library), error) &&
           save(self, error);
}

bool run_headless(const viewer *viewer, kiln_error *error) {
    headless self = {.viewer = viewer, .shot.viewer = viewer};
    bool done = (viewer->watch ? capture_each_generation : capture_once)(&self, error);
    kiln_library_destroy(self.library);
    free(self.shot.pixels);
    return done;
}

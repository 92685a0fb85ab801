/* One cell to a PNG, once or for each generation. */
#include "cmd/kilnview/subject.h"
#include "cmd/kilnview/viewer.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define POLL_SECONDS 0.005

typedef struct studio {
    const viewer *viewer;
    kiln_library *library;
    host_size size; /* of the last candidate's picture */
    uint8_t *pixels;
    kiln_error output_error; /* ends the run */
} studio;

static bool draw_to(const kiln_target *target, const subject *subject, studio *self,
                    kiln_error *error) {
    kiln_device *device = self->viewer->device;
    kiln_frame *frame = self->viewer->frame;
    host_size size = self->size;
    size_t bytes = (size_t)size.width * size.height * 4;
    free(self->pixels);
    self->pixels = malloc(bytes);
    if (!self->pixels) {
        return host_fail(error, KILN_ERROR_MEMORY, "out of memory");
    }
    kiln_pass *pass = kiln_frame_begin_pass(frame, &(kiln_pass_options){.target = target}, error);
    return pass && subject_draw(subject, device, pass, (kiln_rect){0}, false, error) &&
           kiln_frame_play(frame, size.width, size.height, error) &&
           kiln_device_read_pixels(device, target, size.width, size.height, self->pixels, bytes,
                                   error);
}

static bool draw_candidate(void *user, const kiln_generation *candidate, kiln_error *error) {
    studio *self = user;
    const viewer *viewer = self->viewer;
    subject subject;
    if (!subject_find(&subject, candidate, viewer->asset, viewer->cell, viewer->material, error)) {
        return false;
    }
    self->size = (host_size){subject.cell.width, subject.cell.height};
    const kiln_target_options options = {
        .name = "the screenshot", .width = self->size.width, .height = self->size.height};
    kiln_target *target = kiln_target_create(viewer->device, &options, error);
    bool drawn = target && draw_to(target, &subject, self, error);
    kiln_frame_recycle(viewer->frame);
    kiln_release(target);
    kiln_device_collect(viewer->device);
    return drawn;
}

static void report(studio *self, const char *prefix, const char *text) {
    if (!viewer_print(stdout, prefix, text)) {
        host_fail(&self->output_error, KILN_ERROR_IO, "cannot write to standard output: %s",
                  strerror(errno));
    }
}

static void save_generation(void *user, const kiln_generation *generation) {
    studio *self = user;
    if (host_write_png(self->viewer->screenshot, self->size, self->pixels, &self->output_error)) {
        char number[24];
        snprintf(number, sizeof number, "%" PRIu64, kiln_generation_get_number(generation));
        report(self, "generation ", number);
    }
}

static void report_refusal(void *user, const kiln_error *error) {
    report(user, "rejected: ", error->message);
}

/* A candidate is drawn before it is published, so one that cannot be drawn is refused, and every
 * generation has its picture. */
static bool watch(studio *self, kiln_error *error) {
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
static bool shoot(studio *self, kiln_error *error) {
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
           host_write_png(viewer->screenshot, self->size, self->pixels, error);
}

bool run_headless(const viewer *viewer, kiln_error *error) {
    studio self = {.viewer = viewer};
    bool done = (viewer->watch ? watch : shoot)(&self, error);
    kiln_library_destroy(self.library);
    free(self.pixels);
    return done;
}

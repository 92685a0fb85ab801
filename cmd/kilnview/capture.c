#include "cmd/kilnview/capture.h"

#include <stdlib.h>

static bool read_back(capture *shot, const kiln_target *target, host_size size, kiln_error *error) {
    size_t bytes = (size_t)size.width * size.height * 4;
    free(shot->pixels);
    shot->pixels = must(malloc(bytes));
    shot->size = size;
    return kiln_device_read_pixels(shot->viewer->device, target, size.width, size.height,
                                   shot->pixels, bytes, error);
}

bool capture_pass(capture *shot, host_size size,
                  bool (*fill)(const capture *shot, kiln_pass *pass, const void *user,
                               kiln_error *error),
                  const void *user, kiln_error *error) {
    const viewer *viewer = shot->viewer;
    const kiln_target_options options = {
        .name = "the screenshot", .width = size.width, .height = size.height};
    kiln_target *target = kiln_target_create(viewer->device, &options, error);
    if (!target) {
        return false;
    }
    kiln_pass *pass =
        kiln_frame_begin_pass(viewer->frame, &(kiln_pass_options){.target = target}, error);
    bool drawn = pass && fill(shot, pass, user, error) &&
                 kiln_frame_play(viewer->frame, size.width, size.height, error) &&
                 read_back(shot, target, size, error);
    kiln_frame_recycle(viewer->frame);
    kiln_release(target);
    kiln_device_collect(viewer->device);
    return drawn;
}

static bool fill_with_subject(const capture *shot, kiln_pass *pass, const void *subject,
                              kiln_error *error) {
    return subject_draw(subject, shot->viewer->device, pass, (kiln_rect){0}, false, error);
}

bool capture_subject(capture *shot, const subject *subject, kiln_error *error) {
    host_size size = {subject->cell.width, subject->cell.height};
    return capture_pass(shot, size, fill_with_subject, subject, error);
}

#include "cmd/kilnview/capture.h"

#include <math.h>
#include <stdlib.h>

#define PIECE_SIDE 1024u      /* which every driver's targets reach */
#define MOST_PIXELS 268435456 /* 1 GiB */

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
    host_size size = {subject->place.frame_width, subject->place.frame_height};
    return capture_pass(shot, size, fill_with_subject, subject, error);
}

static uint32_t least(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}

typedef struct piece {
    const world_part *part;
    uint32_t x, y; /* in the picture */
    host_size size;
} piece;

static bool fill_with_piece(const capture *shot, kiln_pass *pass, const void *user,
                            kiln_error *error) {
    (void)shot;
    const piece *piece = user;
    kiln_camera camera = kiln_camera_2d((int32_t)piece->size.width, (int32_t)piece->size.height);
    kiln_camera_pan(&camera, piece->part->left + (float)piece->x,
                    piece->part->top - (float)(piece->y + piece->size.height), 1);
    kiln_pass_set_camera(pass, &camera);
    return piece->part->draw(pass, piece->part->user, error);
}

/* Blending leaves a target premultiplied, and a PNG is not. */
static void copy_straight(uint8_t *to, const uint8_t *from, uint32_t count) {
    for (; count > 0; count--, to += 4, from += 4) {
        uint32_t alpha = to[3] = from[3];
        for (int i = 0; i < 3; i++) {
            to[i] = (uint8_t)(alpha ? (least(from[i], alpha) * 255 + alpha / 2) / alpha : 0);
        }
    }
}

static bool add_piece(capture *whole, capture *spare, const world_part *part, uint32_t x,
                      uint32_t y, kiln_error *error) {
    host_size size = {least(whole->size.width - x, PIECE_SIDE),
                      least(whole->size.height - y, PIECE_SIDE)};
    if (!capture_pass(spare, size, fill_with_piece, &(piece){part, x, y, size}, error)) {
        return false;
    }
    for (size_t row = 0; row < size.height; row++) {
        copy_straight(whole->pixels + ((y + row) * whole->size.width + x) * 4,
                      spare->pixels + row * size.width * 4, size.width);
    }
    return true;
}

bool capture_world(capture *shot, const world_part *part, kiln_error *error) {
    double width = fmax(ceil(part->width), 1), height = fmax(ceil(part->height), 1);
    if (width * height > MOST_PIXELS) {
        return kiln_fail(
            error, KILN_ERROR_LIMIT,
            "the picture of \"%s\" would be %.0f by %.0f, and a screenshot has at most "
            "%d pixels; the window shows any size",
            shot->viewer->asset.text, width, height, MOST_PIXELS);
    }
    free(shot->pixels);
    shot->size = (host_size){(uint32_t)width, (uint32_t)height};
    shot->pixels = must(malloc((size_t)shot->size.width * shot->size.height * 4));
    capture spare = {.viewer = shot->viewer};
    bool drawn = true;
    for (uint32_t y = 0; drawn && y < shot->size.height; y += PIECE_SIDE) {
        for (uint32_t x = 0; drawn && x < shot->size.width; x += PIECE_SIDE) {
            drawn = add_piece(shot, &spare, part, x, y, error);
        }
    }
    free(spare.pixels);
    return drawn;
}

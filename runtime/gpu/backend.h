/* All that the runtime asks of a graphics API. Every call is made on the GL thread, after `enter`,
 * with arguments that have been checked. A function that fails leaves what it has made in the
 * resource, for `delete_resource`. */
#ifndef KILN_GPU_BACKEND_H
#define KILN_GPU_BACKEND_H

#include "runtime/gpu/geometry.h"
#include "runtime/gpu/state.h"
#include "runtime/gpu/texture.h"

#include <kiln/frame.h>

typedef struct kiln_draw kiln_draw; /* in materials/draw.h */

typedef struct kiln_backend {
    /* Fails unless the device's context is current. It sets `lost` if that is why. */
    bool (*enter)(kiln_device *device, kiln_error *error);

    /* `pixels` holds `levels` of the texture's levels, bottom row first, or is NULL. */
    bool (*create_texture)(kiln_texture *texture, const void *pixels, uint32_t levels,
                           kiln_error *error);
    bool (*create_sampler)(kiln_sampler *sampler, kiln_error *error);
    bool (*create_target)(kiln_target *target, kiln_error *error);
    bool (*create_geometry)(kiln_geometry *geometry, kiln_error *error);
    bool (*create_program)(kiln_program *program, kiln_error *error);
    /* Links the program for the pipeline's attributes. What describes the result lasts as long as
     * the program; it has initialisers only if that was not baked. */
    bool (*link_pipeline)(kiln_pipeline *pipeline, kiln_interface *reflection, kiln_error *error);
    /* Once the pipeline has been checked and laid out. */
    bool (*finish_pipeline)(kiln_pipeline *pipeline, kiln_error *error);
    void (*delete_resource)(kiln_resource *resource);
    void (*delete_device)(kiln_device *device);
    /* Frees `native`, which may be NULL. Unlike the rest, on any thread and with no context. */
    void (*free_device)(kiln_device *device);

    void (*begin_frame)(kiln_device *device);
    /* Copies what the draw streams. It lowers the instance count to what it has taken, which is 0
     * if it needs an upload first. */
    bool (*stage)(kiln_device *device, kiln_draw *draw, kiln_error *error);
    /* Sends all that has been staged. Those draws can then be made, until the next upload. */
    bool (*upload)(kiln_device *device, kiln_error *error);
    void (*begin_pass)(kiln_device *device, const kiln_target *target, uint32_t height);
    void (*clear)(kiln_device *device, const kiln_clear *clear, const kiln_rect *area);
    void (*draw)(kiln_device *device, const kiln_draw *draw);
    bool (*end_frame)(kiln_device *device, kiln_error *error);

    /* Bottom row first. */
    bool (*read_pixels)(kiln_device *device, const kiln_target *target, uint32_t width,
                        uint32_t height, void *pixels, kiln_error *error);
} kiln_backend;

#endif

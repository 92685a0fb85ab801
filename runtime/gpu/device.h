/* The device, and the lifetime of everything that is made with it. */
#ifndef KILN_GPU_DEVICE_H
#define KILN_GPU_DEVICE_H

#include "runtime/base/error.h"
#include "runtime/base/memory.h"
#include "runtime/base/object.h"
#include "runtime/base/os.h"

#include <kiln/material.h>

typedef enum kiln_resource_kind {
    KILN_RESOURCE_TEXTURE,
    KILN_RESOURCE_SAMPLER,
    KILN_RESOURCE_TARGET,
    KILN_RESOURCE_GEOMETRY,
    KILN_RESOURCE_PROGRAM,
    KILN_RESOURCE_PIPELINE,
    KILN_RESOURCE_MATERIAL,
    KILN_RESOURCE_SHEET,
    KILN_RESOURCE_FONT,
    KILN_RESOURCE_MAP,
} kiln_resource_kind;

/* Shared objects that a resource retains. A sheet's three fit, so that it is one allocation. */
typedef struct kiln_held {
    const void *objects[3];
    struct kiln_held *more;
} kiln_held;

/* The first member of every shared object of a device. */
typedef struct kiln_resource {
    kiln_object object;
    kiln_device *device;
    kiln_resource_kind kind;
    const char *name;
    uint32_t handle; /* the backend's name for it, or 0 */
    bool borrowed;   /* the handle is the host's */
    void *native;    /* whatever else the backend keeps, in `arena` */
    kiln_arena arena;
    kiln_held held;
    struct kiln_resource *previous, *next;
} kiln_resource;

/* One for each kiln_sampling. */
#define KILN_SAMPLING_COUNT (2 * 2 * 3 * 3 * 3 * 2)

/* Resources and frames hold a reference, so that this outlives kiln_device_destroy and they can
 * find it gone. */
struct kiln_device {
    kiln_object object;
    const struct kiln_backend *backend;
    void *native;
    kiln_allocator allocator;
    kiln_log log;
    kiln_device_info info;
    bool swizzles;    /* a texture can be `white` */
    bool masks_apart; /* each colour of a target has its own write mask */
    kiln_texture *white;
    kiln_material *sprite_material;
    kiln_material *premultiplied_sprite_material;
    kiln_material *shape_material;
    kiln_material *distance_material; /* these three are in materials/lettering.h */
    kiln_material *look_material;
    struct kiln_geometry *look_square;
    atomic_bool gone;
    atomic_uint serial; /* orders programs and materials by creation */

    kiln_mutex mutex; /* guards the two lists */
    kiln_resource *alive;
    kiln_resource *released; /* waiting for the GL thread */

    /* The GL thread's alone. */
    bool lost;                                   /* its context, for good */
    kiln_sampler *samplers[KILN_SAMPLING_COUNT]; /* not retained */
    kiln_statistics statistics;
    kiln_buffer order;    /* scratch for sorting a pass */
    kiln_buffer gathered; /* scratch for joining the instances of sorted runs */
    kiln_buffer pages;    /* scratch for the page of each */
    kiln_buffer steps;    /* of a playback, waiting for an upload */
};

/* For a backend, which then sets `native` and `info`, and calls kiln_device_start. */
kiln_device *kiln_device_new(const struct kiln_backend *backend, const kiln_allocator *allocator,
                             const kiln_log *log, kiln_error *error);

/* Makes the built-in texture and materials. */
bool kiln_device_start(kiln_device *device, kiln_error *error);

/* Fails if a caller's argument is NULL. `what` goes before "is null". */
static inline bool kiln_given(const void *argument, const char *what, kiln_error *error) {
    return argument || kiln_fail(error, KILN_ERROR_ARGUMENT, "%s is null", what);
}

/* Fails if the device is NULL or gone. */
bool kiln_device_check(const kiln_device *device, kiln_error *error);

/* GL thread. Fails if the backend has found the context lost. */
bool kiln_device_check_context(const kiln_device *device, kiln_error *error);

/* What each GL-thread function does first: checks the device and its context, and collects. */
bool kiln_device_enter(kiln_device *device, kiln_error *error);

/* `size` zeroed bytes that start with a kiln_resource. `name` is copied, and may be NULL. */
void *kiln_resource_new(kiln_device *device, kiln_resource_kind kind, size_t size, const char *name,
                        kiln_error *error);

/* Retains the shared `object`, or NULL, for the rest of the resource's life. */
bool kiln_resource_hold(kiln_resource *resource, const void *object, kiln_error *error);

/* Ends a create function: gives the resource if `made`, else names it in the error and drops it. */
void *kiln_resource_finish(kiln_resource *resource, bool made, kiln_error *error);

/* Fails unless `resource`, which may be NULL, belongs to `device`. */
bool kiln_resource_check(const void *resource, const kiln_device *device, kiln_error *error);

#endif

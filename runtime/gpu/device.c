#include "runtime/gpu/device.h"

#include "runtime/base/checked.h"
#include "runtime/gpu/backend.h"

#include <string.h>

static const char *const kind_names[] = {
    [KILN_RESOURCE_TEXTURE] = "texture",   [KILN_RESOURCE_SAMPLER] = "sampler",
    [KILN_RESOURCE_TARGET] = "target",     [KILN_RESOURCE_GEOMETRY] = "geometry",
    [KILN_RESOURCE_PROGRAM] = "program",   [KILN_RESOURCE_PIPELINE] = "pipeline",
    [KILN_RESOURCE_MATERIAL] = "material", [KILN_RESOURCE_SHEET] = "sheet",
    [KILN_RESOURCE_FONT] = "font",         [KILN_RESOURCE_MAP] = "map",
};

static void free_resource(kiln_resource *resource) {
    kiln_device *device = resource->device;
    for (const kiln_held *held = &resource->held; held; held = held->more) {
        for (size_t i = 0; i < KILN_COUNT(held->objects); i++) {
            kiln_release(held->objects[i]);
        }
    }
    if (resource->kind == KILN_RESOURCE_GEOMETRY) {
        kiln_free(&device->allocator, ((kiln_geometry *)resource)->waiting);
    }
    kiln_arena_free(&resource->arena);
    kiln_free(&device->allocator, resource);
    kiln_object_release(device);
}

/* On whichever thread drops the last reference. */
static void retire_resource(void *object) {
    kiln_resource *resource = object;
    kiln_device *device = resource->device;
    kiln_mutex_lock(&device->mutex);
    *(resource->previous ? &resource->previous->next : &device->alive) = resource->next;
    if (resource->next) {
        resource->next->previous = resource->previous;
    }
    bool gone = atomic_load(&device->gone);
    if (!gone) {
        resource->next = device->released;
        device->released = resource;
    }
    kiln_mutex_unlock(&device->mutex);
    if (gone) {
        free_resource(resource);
    }
}

void *kiln_resource_new(kiln_device *device, kiln_resource_kind kind, size_t size, const char *name,
                        kiln_error *error) {
    size_t name_size = name ? strlen(name) + 1 : 0;
    kiln_resource *resource = kiln_allocate(&device->allocator, 1, size + name_size, error);
    if (!resource) {
        kiln_blame(error, kind_names[kind], name);
        return NULL;
    }
    kiln_object_init(&resource->object, retire_resource);
    resource->device = kiln_object_retain(device);
    resource->kind = kind;
    resource->name = name ? memcpy((char *)resource + size, name, name_size) : "(unnamed)";
    resource->arena.allocator = device->allocator;

    kiln_mutex_lock(&device->mutex);
    resource->next = device->alive;
    if (device->alive) {
        device->alive->previous = resource;
    }
    device->alive = resource;
    kiln_mutex_unlock(&device->mutex);
    return resource;
}

bool kiln_resource_hold(kiln_resource *resource, const void *object, kiln_error *error) {
    kiln_held *held = &resource->held;
    for (size_t i = 0; i < KILN_COUNT(held->objects); i++) {
        if (!held->objects[i]) {
            held->objects[i] = kiln_retain(object);
            return true;
        }
    }
    kiln_held *full = kiln_arena_copy(&resource->arena, held, 1, sizeof *held, error);
    if (full) {
        *held = (kiln_held){{kiln_retain(object)}, full};
    }
    return full != NULL;
}

void *kiln_resource_finish(kiln_resource *resource, bool made, kiln_error *error) {
    if (made) {
        return resource;
    }
    kiln_blame(error, kind_names[resource->kind], resource->name);
    kiln_object_release(resource);
    return NULL;
}

bool kiln_resource_check(const void *resource, const kiln_device *device, kiln_error *error) {
    const kiln_resource *header = resource;
    if (!header || header->device == device) {
        return true;
    }
    return kiln_fail(
        error, KILN_ERROR_DEVICE, "%s \"%s\" belongs to %s", kind_names[header->kind], header->name,
        atomic_load(&header->device->gone) ? "a device that has been destroyed" : "another device");
}

static void free_device(void *object) {
    kiln_device *device = object;
    kiln_allocator allocator = device->allocator;
    kiln_buffer_free(&device->order, &allocator);
    kiln_buffer_free(&device->gathered, &allocator);
    kiln_buffer_free(&device->pages, &allocator);
    kiln_buffer_free(&device->steps, &allocator);
    kiln_mutex_destroy(&device->mutex);
    device->backend->free_device(device);
    kiln_free(&allocator, device);
}

kiln_device *kiln_device_new(const kiln_backend *backend, const kiln_allocator *allocator,
                             const kiln_log *log, kiln_error *error) {
    if (!allocator->allocate != !allocator->free) {
        kiln_fail(error, KILN_ERROR_ARGUMENT, "an allocator needs both of its functions");
        return NULL;
    }
    kiln_device *device = kiln_allocate(allocator, 1, sizeof *device, error);
    if (device) {
        kiln_object_init(&device->object, free_device);
        kiln_mutex_init(&device->mutex);
        device->backend = backend;
        device->allocator = *allocator;
        device->log = *log;
    }
    return device;
}

bool kiln_device_check(const kiln_device *device, kiln_error *error) {
    return kiln_have(device, "the device", error) &&
           (!atomic_load_explicit(&device->gone, memory_order_relaxed) ||
            kiln_fail(error, KILN_ERROR_DEVICE, "the device has been destroyed"));
}

bool kiln_device_check_context(const kiln_device *device, kiln_error *error) {
    return !device->lost || kiln_fail(error, KILN_ERROR_CONTEXT_LOST,
                                      "the GL context has been lost; make a new device");
}

static void delete_native(kiln_resource *resource) {
    kiln_device *device = resource->device;
    if (!device->lost) {
        device->backend->delete_resource(resource);
    }
    resource->handle = 0;
    if (resource->kind == KILN_RESOURCE_TEXTURE) {
        kiln_texture_uncount((kiln_texture *)resource);
    } else if (resource->kind == KILN_RESOURCE_SAMPLER) {
        kiln_sampler_forget((kiln_sampler *)resource);
    }
}

/* Freeing one resource may release others, which join the list. */
static void collect(kiln_device *device, bool reachable) {
    for (;;) {
        kiln_mutex_lock(&device->mutex);
        kiln_resource *resource = device->released;
        device->released = resource ? resource->next : NULL;
        kiln_mutex_unlock(&device->mutex);
        if (!resource) {
            return;
        }
        if (reachable) {
            delete_native(resource);
        }
        free_resource(resource);
    }
}

bool kiln_device_enter(kiln_device *device, kiln_error *error) {
    if (!kiln_device_check(device, error)) {
        return false;
    }
    bool entered =
        kiln_device_check_context(device, error) && device->backend->enter(device, error);
    if (entered || device->lost) {
        collect(device, true);
    }
    return entered;
}

void kiln_device_collect(kiln_device *device) {
    kiln_device_enter(device, NULL);
}

void kiln_device_destroy(kiln_device *device) {
    if (!device) {
        return;
    }
    kiln_release(device->white);
    kiln_release(device->sprite_material);
    kiln_release(device->premultiplied_sprite_material);
    kiln_release(device->shape_material);
    kiln_release(device->distance_material);
    kiln_release(device->look_material);
    kiln_release(device->look_square);
    /* Without its context, deleting would hit another context's objects of the same names. */
    bool reachable = kiln_device_enter(device, NULL);

    kiln_mutex_lock(&device->mutex);
    atomic_store(&device->gone, true);
    for (kiln_resource *resource = device->alive; resource && reachable;
         resource = resource->next) {
        delete_native(resource);
    }
    kiln_mutex_unlock(&device->mutex);

    collect(device, reachable);
    if (reachable) {
        device->backend->delete_device(device);
    }
    kiln_object_release(device);
}

const kiln_device_info *kiln_device_get_info(const kiln_device *device) {
    return device ? &device->info : NULL;
}

const kiln_texture *kiln_device_get_white(const kiln_device *device) {
    return device ? device->white : NULL;
}

kiln_statistics kiln_device_get_statistics(const kiln_device *device) {
    return device ? device->statistics : (kiln_statistics){0};
}

#include "runtime/layers/layers.h"

#include "runtime/base/error.h"
#include "runtime/catalogue/private.h"

#include <stdio.h>

static void destroy_layers(void *object) {
    kiln_layers *layers = object;
    for (uint32_t i = 0; i < layers->count; i++) {
        kiln_release(layers->items[i].catalogue);
    }
    kiln_arena_free(&layers->arena);
}

/* For the layer that is added next. */
static bool keep_path(kiln_layers *layers, const char **path, kiln_error *error) {
    const char *name = kiln_arena_copy_text(&layers->arena, *path, error);
    const char *anchored = name ? kiln_path_anchor(name, &layers->arena, error) : NULL;
    if (!anchored) {
        return false;
    }
    size_t size = strlen(anchored) + sizeof ".errors";
    char *beside = kiln_arena_allocate(&layers->arena, size, 1, error);
    if (!beside) {
        return false;
    }
    snprintf(beside, size, "%s.errors", anchored);
    layers->files[layers->count] = (kiln_layer_file){name, beside};
    *path = anchored;
    return true;
}

static bool keep_layer(kiln_layers *layers, kiln_layer layer, kiln_error *error) {
    if (!layer.path &&
        !kiln_have(layer.catalogue, "a layer has no path, and its catalogue", error)) {
        return false;
    }
    if (layer.path && layer.catalogue) {
        return kiln_fail(error, KILN_ERROR_ARGUMENT,
                         "layer %u needs a path or a catalogue, and has both",
                         (unsigned)layers->count);
    }
    if (layer.catalogue && layer.catalogue->parts) {
        return kiln_fail(error, KILN_ERROR_ARGUMENT,
                         "layer %u is a generation's catalogue; give that one's layers instead",
                         (unsigned)layers->count);
    }
    if (layer.path && !keep_path(layers, &layer.path, error)) {
        return false;
    }
    kiln_retain(layer.catalogue);
    layers->items[layers->count++] = layer;
    return true;
}

static bool open_layer(kiln_layers *layers, kiln_layer layer, const char *name, kiln_error *error) {
    if (!layer.path) {
        return keep_layer(layers, layer, error);
    }
    kiln_catalogue_options options = {
        .path = layer.path, .name = name, .allocator = layers->arena.allocator};
    kiln_catalogue *catalogue = kiln_catalogue_open(&options, error);
    if (catalogue) {
        layers->items[layers->count++] =
            (kiln_layer){.catalogue = catalogue, .keep_existing = layer.keep_existing};
    }
    return catalogue != NULL;
}

/* Opens the paths if it is given their `files`. */
static kiln_layers *make_layers(const kiln_allocator *allocator, const kiln_layer *items,
                                uint32_t count, const kiln_layer_file *files, kiln_error *error) {
    kiln_arena arena = {.allocator = *allocator};
    kiln_layers *layers = kiln_arena_allocate(&arena, 1, sizeof *layers, error);
    if (!layers) {
        return NULL;
    }
    kiln_object_init(&layers->object, destroy_layers);
    layers->arena = arena;
    layers->items = kiln_arena_allocate(&layers->arena, count, sizeof *items, error);
    layers->files = kiln_arena_allocate(&layers->arena, count, sizeof *files, error);
    bool added = layers->items && layers->files;
    for (uint32_t i = 0; added && i < count; i++) {
        added = files ? open_layer(layers, items[i], files[i].name, error)
                      : keep_layer(layers, items[i], error);
    }
    if (!added) {
        kiln_object_release(layers);
        return NULL;
    }
    return layers;
}

kiln_layers *kiln_layers_create(const kiln_allocator *allocator, const kiln_layer *items,
                                uint32_t count, kiln_error *error) {
    return make_layers(allocator, items, count, NULL, error);
}

kiln_layers *kiln_layers_open(const kiln_layers *layers, kiln_error *error) {
    return make_layers(&layers->arena.allocator, layers->items, layers->count, layers->files,
                       error);
}

bool kiln_layers_have_allocator(const kiln_layers *layers) {
    bool found = layers->arena.allocator.allocate != NULL;
    for (uint32_t i = 0; i < layers->count; i++) {
        found |= layers->items[i].catalogue->arena.allocator.allocate != NULL;
    }
    return found;
}

bool kiln_layers_equal(const kiln_layers *layers, const kiln_layers *other) {
    bool equal = layers->count == other->count;
    for (uint32_t i = 0; equal && i < layers->count; i++) {
        equal = kiln_catalogue_get_facts(layers->items[i].catalogue).checksum ==
                kiln_catalogue_get_facts(other->items[i].catalogue).checksum;
    }
    return equal;
}

/* A list of layers. It is a shared object, so that planning and watching read it with no lock, and
 * generations of the same files hold the same one. */
#ifndef KILN_LAYERS_LAYERS_H
#define KILN_LAYERS_LAYERS_H

#include "runtime/base/memory.h"
#include "runtime/base/object.h"

#include <kiln/library.h>

typedef struct kiln_layer_file {
    const char *name; /* its path as it was given, for messages */
    const char *diagnostics_path;
} kiln_layer_file;

typedef struct kiln_layers {
    kiln_object object;
    kiln_arena arena;
    kiln_layer *items;
    kiln_layer_file *files; /* zeroed for a layer with no path */
    uint32_t count;
    /* The watching thread's. */
    uint64_t signature;       /* of all the files, from before they were last opened */
    double second_look_at_ms; /* or 0 */
} kiln_layers;

/* Anchors the paths in the working directory, and retains the catalogues. */
kiln_layers *kiln_layers_create(const kiln_allocator *allocator, const kiln_layer *items,
                                uint32_t count, kiln_error *error);

/* A list with a newly opened catalogue in place of each path. */
kiln_layers *kiln_layers_open(const kiln_layers *layers, kiln_error *error);

/* Whether the list or one of its open catalogues has the application's allocator, which need not be
 * safe for threads that it did not ask for. */
bool kiln_layers_have_allocator(const kiln_layers *layers);

/* Whether two opened lists have the same bytes in their files. */
bool kiln_layers_equal(const kiln_layers *layers, const kiln_layers *other);

#endif

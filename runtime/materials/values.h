/* Resolving a draw's layers of arguments into its values; see pipeline.h. */
#ifndef KILN_MATERIALS_VALUES_H
#define KILN_MATERIALS_VALUES_H

#include "runtime/materials/pipeline.h"

#include <kiln/target.h>

typedef struct kiln_arguments {
    const kiln_argument *items;
    uint32_t count;
} kiln_arguments;

/* Makes a failure the fault of one parameter. */
static inline bool kiln_blame_key(kiln_error *error, kiln_id key) {
    return error && kiln_fail_key(error, error->code, key, "%s", error->message);
}

/* Checks a material's defaults and packs them into its `values`, so that no draw does either. Keys
 * may be missing, and units may collide. Retains nothing. */
bool kiln_material_pack(kiln_material *material, kiln_arguments defaults, kiln_error *error);

/* A copy is the arguments, and then their keys' text, arrays and blocks. It retains nothing. A
 * size that overflows is SIZE_MAX, which no allocation gives. */
size_t kiln_arguments_size(kiln_arguments layer);
void kiln_arguments_copy(kiln_arguments layer, void *memory);

/* Checks what the contract's rules cannot know: a texture's device, shape and unit, and the size
 * that the driver gives a block. */
bool kiln_value_fits(const kiln_pipeline *pipeline, uint32_t parameter, const kiln_value *value,
                     kiln_error *error);

/* Has `owner` hold the value's texture and sampler, if it has any. */
bool kiln_value_hold(kiln_resource *owner, const kiln_value *value, kiln_error *error);

/* Writes a checked value where its parameter lies in `values`. */
void kiln_value_store(const kiln_pipeline *pipeline, uint32_t parameter, const kiln_value *value,
                      void *values);

typedef struct kiln_sources {
    const kiln_material *material;
    kiln_arguments pass;
    bool skip_unknown_keys; /* of the pass's */
    kiln_arguments draw;
    const kiln_argument *image; /* a sprite's own, as part of the draw's layer; or NULL */
    const float *projection;    /* or NULL */
    const float *view;
    const kiln_target *target; /* which must not be sampled */
} kiln_sources;

/* Fills the pipeline's `values_size` bytes, but for what instances supply. Each binding that has a
 * texture gets its final sampler and unit. Retains nothing. */
bool kiln_values_resolve(const kiln_sources *sources, void *values, kiln_error *error);

#endif

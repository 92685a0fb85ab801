/* A fragment stage's outputs, and how they meet a target's colours. GL 3.3 cannot list them, so
 * they are read from the text, and the backend then asks the driver about each by name. */
#ifndef KILN_MATERIALS_OUTPUTS_H
#define KILN_MATERIALS_OUTPUTS_H

#include "runtime/base/memory.h"
#include "runtime/gpu/state.h"

typedef struct kiln_output {
    const char *name;
    kiln_type type;   /* of an element; KILN_TYPE_NONE if a driver's macro hides it */
    bool placed;      /* by a layout(location) */
    bool used;        /* it is named again after its declaration */
    int32_t location; /* -1 until the program has been linked once */
    uint32_t length;  /* in locations; 0 if the driver has dropped it */
} kiln_output;

typedef struct kiln_outputs {
    kiln_output *items; /* in the order declared */
    uint32_t count;
    bool unknown; /* there may be others, such as gl_FragColor */
} kiln_outputs;

/* Only a lack of memory fails: what is wrong with the text is the driver's to report. */
bool kiln_outputs_read(const char *glsl, kiln_arena *arena, kiln_outputs *outputs,
                       kiln_error *error);

/* Given the driver's choice, puts those that are not `placed` at the lowest free locations, in
 * order. False if that moved any. */
bool kiln_outputs_place(kiln_outputs *outputs);

/* Changes `state` so that nothing undefined reaches the target, or NULL for the screen; or fails.
 */
bool kiln_outputs_fit(const kiln_outputs *outputs, const kiln_target *target,
                      kiln_packed_state *state, kiln_error *error);

#endif

/* A kiln_state in one spelling, so that equal states are equal bytes. */
#ifndef KILN_GPU_STATE_H
#define KILN_GPU_STATE_H

#include <kiln/frame.h>

/* Each byte holds a value of the enum that kiln_state has in its place. */
typedef struct kiln_packed_state {
    uint8_t blended;
    uint8_t factors[4];   /* colour's source and destination, then alpha's */
    uint8_t equations[2]; /* colour's, then alpha's */
    uint8_t depth;
    uint8_t depth_write;
    uint8_t cull;
    uint8_t front_face;
    uint8_t stencil;
    uint8_t stencil_reference;
    uint8_t stencil_read_mask;
    uint8_t stencil_write_mask;
    uint8_t stencil_actions[3];         /* fail, depth fail, pass */
    uint8_t unwritten[KILN_MAX_COLORS]; /* of each colour, a bit for each channel from red up */
} kiln_packed_state;

/* `state` has passed kiln_state_check. */
kiln_packed_state kiln_state_pack(const kiln_state *state);

bool kiln_constraints_check(const kiln_constraints *constraints, const kiln_state *state,
                            kiln_error *error);

#endif

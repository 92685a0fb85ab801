/* Where one parameter lies in a draw's values, and how its components are spaced there. */
#ifndef KILN_MATERIALS_SLOT_H
#define KILN_MATERIALS_SLOT_H

#include "runtime/base/type.h"

#include <kiln/shader.h>

#include <string.h>

typedef struct kiln_slot {
    uint32_t offset;
    uint32_t size;
    bool active;    /* the driver kept its uniform */
    kiln_type type; /* an array has only the elements that the driver kept */
    /* Of a literal, in bytes. Each component takes four, a bool too. */
    uint32_t row_stride, column_stride, element_stride;
    bool packed; /* its bytes are those of a kiln_value's components */
} kiln_slot;

/* Lays out a literal from `start`: as the driver's `member` of a block that starts there or, if
 * that is NULL, with no gaps, as glUniform takes it. */
kiln_slot kiln_slot_lay_out(kiln_type type, uint32_t start, const kiln_variable *member);

/* Writes the first `count` elements, from components as a kiln_value has them. */
void kiln_slot_scatter(const kiln_slot *slot, const void *components, uint32_t count, void *values);

/* The same for a slot that is no array. */
static inline void kiln_slot_write(const kiln_slot *slot, const void *components, void *values) {
    if (slot->packed) {
        memcpy((char *)values + slot->offset, components, slot->size);
    } else {
        kiln_slot_scatter(slot, components, 1, values);
    }
}

/* Reads a mat4 back. */
void kiln_slot_read_matrix(const kiln_slot *slot, const void *values, float matrix[16]);

#endif

#include "runtime/materials/slot.h"

enum {
    COMPONENT = 4
};

kiln_slot kiln_slot_lay_out(kiln_type type, uint32_t start, const kiln_variable *member) {
    uint32_t rows = kiln_type_rows(type);
    uint32_t columns = kiln_type_columns(type);
    uint32_t length = kiln_type_length(type);
    kiln_slot slot = {
        .offset = start + (member ? member->offset : 0),
        .type = type,
        .row_stride = COMPONENT,
        .column_stride = COMPONENT * rows,
        .element_stride = member ? member->array_stride : COMPONENT * rows * columns,
    };
    if (member && columns > 1) {
        slot.row_stride = member->row_major ? member->matrix_stride : COMPONENT;
        slot.column_stride = member->row_major ? COMPONENT : member->matrix_stride;
    }
    if (length > 0) {
        slot.size = (length - 1) * slot.element_stride + (columns - 1) * slot.column_stride +
                    (rows - 1) * slot.row_stride + COMPONENT;
    }
    slot.packed = slot.row_stride == COMPONENT && slot.size == kiln_literal_size(type);
    return slot;
}

void kiln_slot_scatter(const kiln_slot *slot, const void *components, uint32_t count,
                       void *values) {
    char *start = (char *)values + slot->offset;
    if (slot->packed && count > 0) {
        memcpy(start, components, count * kiln_literal_size(kiln_type_element(slot->type)));
        return;
    }
    bool boolean = kiln_type_base(slot->type) == KILN_TYPE_BOOL;
    const unsigned char *from = components;
    for (size_t element = 0; element < count; element++) {
        for (size_t column = 0; column < kiln_type_columns(slot->type); column++) {
            char *to = start + element * slot->element_stride + column * slot->column_stride;
            for (size_t row = 0; row < kiln_type_rows(slot->type); row++) {
                uint32_t truth = *from != 0;
                memcpy(to + row * slot->row_stride, boolean ? (const void *)&truth : from,
                       COMPONENT);
                from += boolean ? sizeof(bool) : COMPONENT;
            }
        }
    }
}

void kiln_slot_read_matrix(const kiln_slot *slot, const void *values, float matrix[16]) {
    const char *start = (const char *)values + slot->offset;
    if (slot->packed) {
        memcpy(matrix, start, slot->size);
        return;
    }
    for (size_t i = 0; i < 16; i++) {
        memcpy(&matrix[i], start + i / 4 * slot->column_stride + i % 4 * slot->row_stride,
               COMPONENT);
    }
}

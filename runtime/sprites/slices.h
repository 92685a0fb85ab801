/* One axis of a panel, cut into a border, a middle that stretches or repeats, and a border. */
#ifndef KILN_SPRITES_SLICES_H
#define KILN_SPRITES_SLICES_H

#include <stdbool.h>
#include <stdint.h>

/* Texels from `first` up to `end`, drawn between two places. */
typedef struct kiln_slice {
    double from, to;
    uint32_t first, end;
} kiln_slice;

typedef struct kiln_slicing {
    uint32_t texels[4]; /* where the three parts start, and the last one ends */
    double places[4];   /* the same in the panel */
    bool repeats;
    double origin;             /* where a repeat starts */
    double seen_from, seen_to; /* repeats outside these are left out */
} kiln_slicing;

/* `size` texels from `start`, with borders that fit them, drawn `length` long. */
kiln_slicing kiln_slicing_of(uint32_t start, uint32_t size, uint32_t first_border,
                             uint32_t last_border, double length);

/* Makes the middle repeat, moved by `scroll`. */
void kiln_slicing_repeat(kiln_slicing *self, double scroll, double seen_from, double seen_to);

/* At least as many as kiln_slice_next gives. */
double kiln_slice_count(const kiln_slicing *self);

/* Replaces `slice`, which starts zeroed, with the one after it. False when there are no more. */
bool kiln_slice_next(const kiln_slicing *self, kiln_slice *slice);

#endif

#include "runtime/sprites/slices.h"

#include <math.h>

/* A scroll is kept in these steps, so that sums of it and whole texels are exact. */
#define STEPS_PER_TEXEL 1024

kiln_slicing kiln_slicing_of(uint32_t start, uint32_t size, uint32_t first_border,
                             uint32_t last_border, double length) {
    kiln_slicing self = {
        .texels = {start, start + first_border, start + size - last_border, start + size},
        .places = {0, first_border, length - last_border, length},
    };
    if (length < first_border + last_border) {
        self.places[1] = self.places[2] = length * first_border / (first_border + last_border);
    }
    return self;
}

static uint32_t period_of(const kiln_slicing *self) {
    return self->texels[2] - self->texels[1];
}

void kiln_slicing_repeat(kiln_slicing *self, double scroll, double seen_from, double seen_to) {
    double period = period_of(self);
    self->repeats = period > 1 && self->places[1] < self->places[2];
    if (self->repeats) {
        scroll = round(fmod(scroll, period) * STEPS_PER_TEXEL) / STEPS_PER_TEXEL;
        self->origin = self->places[1] + scroll - period;
        self->seen_from = self->origin + floor((seen_from - self->origin) / period) * period;
        self->seen_to = seen_to;
    }
}

double kiln_slice_count(const kiln_slicing *self) {
    return 6 + (self->repeats ? (self->seen_to - self->seen_from) / period_of(self) : 0);
}

/* A quad shows whole texels, so one that the panel's edge cuts is a slice by itself. */
static kiln_slice repeat_at(const kiln_slicing *self, double from) {
    double stop = self->places[2];
    double texel = floor(from - self->origin);
    uint32_t first = self->texels[1] + (uint32_t)fmod(texel, period_of(self));
    double count = fmin(self->texels[2] - first, floor(stop - from));
    if (count == 0 || self->origin + texel < from) {
        return (kiln_slice){from, fmin(self->origin + texel + 1, stop), first, first + 1};
    }
    return (kiln_slice){from, from + count, first, first + (uint32_t)count};
}

bool kiln_slice_next(const kiln_slicing *self, kiln_slice *slice) {
    const double *places = self->places;
    const uint32_t *texels = self->texels;
    double from = slice->to;
    if (self->repeats && from >= places[1] && from < places[2]) {
        from = fmax(from, self->seen_from);
        if (from < places[2] && from < self->seen_to) {
            *slice = repeat_at(self, from);
            return true;
        }
        from = places[2];
    }
    int part = (from >= places[1]) + (from >= places[2]);
    *slice = (kiln_slice){from, places[part + 1], texels[part], texels[part + 1]};
    /* Borders that meet leave no middle, so the texel beside that place fills it. */
    if (slice->first == slice->end) {
        slice->first -= slice->first > texels[0];
        slice->end = slice->first + 1;
    }
    return from < places[3];
}

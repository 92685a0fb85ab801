/* What is acquired, and the assets that this makes resident.
 *
 * A new acquisition that makes a candidate fail is set aside, and the candidate is made again
 * without it. So it holds nothing else up while it waits for a reload that mends it. */
#ifndef KILN_LIBRARY_RESIDENCY_H
#define KILN_LIBRARY_RESIDENCY_H

#include "runtime/library/generation.h"

typedef enum kiln_standing {
    KILN_STANDING_ASKED,
    KILN_STANDING_GRANTED,
    KILN_STANDING_SET_ASIDE,
    KILN_STANDING_RETRIED, /* it was set aside, and has another chance */
} kiln_standing;

typedef struct kiln_acquisition {
    size_t count; /* never 0 */
    kiln_standing standing;
    char name[];
} kiln_acquisition;

static inline bool kiln_acquisition_was_refused(const kiln_acquisition *wanted) {
    return wanted->standing == KILN_STANDING_SET_ASIDE || wanted->standing == KILN_STANDING_RETRIED;
}

/* In the functions below, `acquisitions` maps a name's hash to its kiln_acquisition. */

/* Gives a new generation its claims: all that is not set aside. `retry` first takes that back in.
 */
bool kiln_residency_claim(kiln_generation *generation, kiln_table *acquisitions, bool retry,
                          kiln_error *error);

/* Makes resident what the claims of a linked generation need, or everything. Fails with
 * KILN_ERROR_NOT_FOUND if a claim that was never granted covers no asset. */
bool kiln_residency_spread(kiln_generation *generation, bool everything, kiln_error *error);

/* After a success. Returns whether any acquisition is still set aside. */
bool kiln_residency_grant(kiln_table *acquisitions, const kiln_generation *generation);

typedef struct kiln_verdict {
    bool any;   /* an acquisition was set aside */
    bool asked; /* and not only one that was being tried again */
} kiln_verdict;

/* After a failure. Sets aside the claims, never granted, that cover nothing or need an asset that
 * failed. If there are none and `all` is set, it sets aside every claim that was never granted. */
kiln_verdict kiln_residency_set_aside(kiln_table *acquisitions, kiln_generation *generation,
                                      bool all);

#endif

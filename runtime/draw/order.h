/* The order in which a sorted pass's runs are played. */
#ifndef KILN_DRAW_ORDER_H
#define KILN_DRAW_ORDER_H

#include "runtime/draw/pass.h"

typedef struct kiln_ranked {
    uint64_t key;
    uint32_t run;
} kiln_ranked;

/* `ranks` has room for twice the pass's runs; the order is left in its first half. */
void kiln_pass_sort(const kiln_pass *pass, kiln_ranked *ranks);

#endif

/* Finding the runs of a pass that one draw can serve. */
#ifndef KILN_DRAW_BATCH_H
#define KILN_DRAW_BATCH_H

#include "runtime/draw/order.h"
#include "runtime/materials/draw.h"

/* A pass's runs in the order that they are played. */
typedef struct kiln_playlist {
    const kiln_pass *pass;
    const kiln_ranked *ranks; /* NULL for the authored order */
} kiln_playlist;

static inline const kiln_run *kiln_run_at(kiln_playlist list, uint32_t position) {
    const kiln_run *runs = list.pass->runs.data;
    return &runs[list.ranks ? list.ranks[position].run : position];
}

/* Neighbours whose setups match, or differ only in the page that their quads show. */
typedef struct kiln_batch {
    uint32_t first, end; /* positions */
    uint32_t instance_count;
    const kiln_setup *pages[KILN_MAX_PAGES];
    uint32_t page_count;
} kiln_batch;

/* The batch that starts with the run at `position`. */
kiln_batch kiln_batch_at(kiln_playlist list, uint32_t position);

/* Gives its instances, which it may have to copy to the end of `gathered`. That has room. */
const void *kiln_batch_gather(kiln_playlist list, const kiln_batch *batch, kiln_buffer *gathered);

/* Writes each instance's page. */
void kiln_batch_list_pages(kiln_playlist list, const kiln_batch *batch, uint8_t *page_of);

#endif

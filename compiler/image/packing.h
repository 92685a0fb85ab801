/* Placing rectangles on as few pages as will hold them. The result depends on nothing but the
 * options, the sizes and their order. */
#ifndef COMPILER_IMAGE_PACKING_H
#define COMPILER_IMAGE_PACKING_H

#include "compiler/support/memory.h"

typedef struct packing_options {
    uint32_t side;      /* the most that a page measures, up to KILN_MAX_IMAGE_SIDE */
    uint32_t alignment; /* divides every position and every page's size; 0 is 1 */
    uint32_t padding;   /* the least room between two items, and between an item and an edge */
} packing_options;

typedef struct packing_item {
    uint32_t width, height; /* below 2^31 */
    uint32_t page, x, y;
} packing_item;

typedef struct packing_page {
    uint32_t width, height;
} packing_page;

typedef LIST(packing_page) packing_pages;

/* Gives each item its page and position. Each page is cut down to what it uses. An item that is too
 * large for a page gets one of its own size, and one with no area gets none and stays as it is. */
packing_pages pack_rectangles(kiln_arena *arena, packing_item *items, uint32_t count,
                              packing_options options);

#endif

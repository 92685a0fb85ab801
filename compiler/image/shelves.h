/* Places rectangles in rows, left to right. It wastes little when the tallest come first, and the
 * result depends on nothing but their order. */
#ifndef COMPILER_IMAGE_SHELVES_H
#define COMPILER_IMAGE_SHELVES_H

#include "compiler/image/filter.h"

/* Set the first two fields and zero the rest. */
typedef struct shelves {
    uint32_t width, height;
    uint32_t x, y; /* where the next rectangle goes, if it fits */
    uint32_t used_width, used_height;
} shelves;

/* Sets the position of `item`, or returns false if there is no room. */
static inline bool shelves_place(shelves *room, rectangle *item) {
    if (item->width > room->width - room->x) {
        room->x = 0;
        room->y = room->used_height;
    }
    if (item->width > room->width || item->height > room->height - room->y) {
        return false;
    }
    item->x = room->x;
    item->y = room->y;
    room->x += item->width;
    uint32_t bottom = room->y + item->height;
    room->used_width = room->x > room->used_width ? room->x : room->used_width;
    room->used_height = bottom > room->used_height ? bottom : room->used_height;
    return true;
}

#endif

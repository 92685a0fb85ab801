#include "runtime/map_drawing/ranks.h"

#include <string.h>

uint64_t kiln_rank_by_height(float y, uint32_t position) {
    uint32_t bits = 0;
    if (y != 0) {
        memcpy(&bits, &y, sizeof bits);
    }
    return (uint64_t)(bits >> 31 ? bits : 0x7FFFFFFF - bits) << 32 | position;
}

/* Puts `item` in the heap, whose `hole` is free. */
static void sift(kiln_map_item *heap, size_t count, size_t hole, kiln_map_item item) {
    for (size_t child; (child = 2 * hole + 1) < count; hole = child) {
        child += child + 1 < count && heap[child + 1].rank > heap[child].rank;
        if (heap[child].rank <= item.rank) {
            break;
        }
        heap[hole] = heap[child];
    }
    heap[hole] = item;
}

/* A heap sort, since qsort may allocate. */
void kiln_sort_items(kiln_map_item *items, size_t count) {
    size_t sorted = 1;
    while (sorted < count && items[sorted - 1].rank <= items[sorted].rank) {
        sorted++;
    }
    if (sorted >= count) {
        return;
    }
    for (size_t i = count / 2; i-- > 0;) {
        sift(items, count, i, items[i]);
    }
    while (--count > 0) {
        kiln_map_item last = items[count];
        items[count] = items[0];
        sift(items, count, 0, last);
    }
}

/* The orders in which a catalogue keeps its lists. Opening checks them, and lookups rely on them.
 */
#ifndef KILN_ASSETS_ORDER_H
#define KILN_ASSETS_ORDER_H

#include "runtime/assets/search.h"

#include <kiln/catalogue.h>

#include <string.h>

/* For items that start with a kiln_id. */
static inline int kiln_order_by_name(const void *a, const void *b) {
    const char *first = ((const kiln_id *)a)->text;
    const char *second = ((const kiln_id *)b)->text;
    return strcmp(first ? first : "", second ? second : "");
}

enum {
    KILN_SHORT_LIST = 16 /* scanning so few hashes beats comparing texts */
};

/* The first item with this name, in a list whose items start with theirs. Only the hash decides;
 * in a long list sorted by name, the text says where to look first. */
static inline const void *kiln_find_named(const void *items, uint32_t count, size_t size,
                                          kiln_id name) {
    const void *found = NULL;
    if (count > KILN_SHORT_LIST && name.text) {
        found = kiln_search(&name, items, count, size, kiln_order_by_name);
    }
    if (found && ((const kiln_id *)found)->hash == name.hash) {
        return found;
    }
    for (uint32_t i = 0; i < count; i++) {
        const kiln_id *item = (const void *)((const char *)items + i * size);
        if (item->hash == name.hash) {
            return item;
        }
    }
    return NULL;
}

static inline int kiln_order_sprite_clips(const void *a, const void *b) {
    int order = kiln_order_by_name(a, b);
    return order ? order
                 : kiln_order_by_name(&((const kiln_clip *)a)->facing,
                                      &((const kiln_clip *)b)->facing);
}

static inline int kiln_order_tile_clips(const void *a, const void *b) {
    return kiln_order_numbers(((const kiln_clip *)a)->target, ((const kiln_clip *)b)->target);
}

static inline int kiln_order_wang_tiles(const void *a, const void *b) {
    const kiln_wang_tile *first = a;
    const kiln_wang_tile *second = b;
    int order = 0;
    for (int slot = KILN_NORTH; order == 0 && slot <= KILN_NORTH_WEST; slot++) {
        order = kiln_order_numbers(first->terrains[slot], second->terrains[slot]);
    }
    return order;
}

static inline int kiln_order_glyphs(const void *a, const void *b) {
    const kiln_glyph *first = a;
    const kiln_glyph *second = b;
    int order = kiln_order_numbers(first->face, second->face);
    return order ? order : kiln_order_numbers(first->index, second->index);
}

static inline int kiln_order_kernings(const void *a, const void *b) {
    const kiln_kerning *first = a;
    const kiln_kerning *second = b;
    int order = kiln_order_numbers(first->left, second->left);
    return order ? order : kiln_order_numbers(first->right, second->right);
}

#endif

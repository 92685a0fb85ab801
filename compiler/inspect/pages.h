/* What a catalogue's atlas pages hold. */
#ifndef COMPILER_INSPECT_PAGES_H
#define COMPILER_INSPECT_PAGES_H

#include "compiler/support/memory.h"

#include <kiln/catalogue.h>

typedef struct page_use {
    const kiln_image_info *image;
    uint32_t cell_count;
    uint32_t picture_count; /* equal cells share one */
    double fill;            /* the part of its area that those cover */
} page_use;

typedef LIST(page_use) page_uses;

/* In the order of the images. */
page_uses pages_measure(kiln_arena *arena, const kiln_contents *contents);

/* An asset without what only says where its pixels are kept: NULL for a page, and a copy of a sheet
 * that has lost its positions. */
const void *asset_as_shown(kiln_arena *arena, kiln_kind kind, const void *asset);

#endif

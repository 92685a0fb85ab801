/* Aseprite's sheet exports, in array and hash form. Frame i becomes cell i. */
#ifndef COMPILER_SOURCES_ASEPRITE_EXPORT_H
#define COMPILER_SOURCES_ASEPRITE_EXPORT_H

#include "compiler/image/filter.h"
#include "compiler/sources/source.h"

void aseprite_read(draft *draft, const json *root);

/* The rest is shared with tags.c. */

typedef struct sprite_frame {
    const json *node;
    const char *stem; /* of a name such as "hero 12.aseprite" */
    long number;      /* of that name, or -1 */
    rectangle area;   /* of its pixels, in the image */
    rectangle canvas; /* where those lay on the canvas, and the canvas's size */
    uint32_t duration_ms;
} sprite_frame;

typedef struct sprite {
    source source;
    draft_sheet *sheet;
    sprite_frame *frames;
    uint32_t frame_count; /* at least 1 */
} sprite;

/* Adds a clip for each tag; or, if there are none, one for all the frames. */
void tags_read(sprite *sprite, const json *tags);

#endif

/* What a sheet's document says besides its info, whichever class that document is of. */
#ifndef COMPILER_KINDS_SHEET_DETAILS_H
#define COMPILER_KINDS_SHEET_DETAILS_H

#include "compiler/kinds/sheet/profile.h"
#include "compiler/sources/model/art.h"

/* An asset's `details`. */
typedef struct sheet_details {
    const json *shader; /* its own, or its document's */
    const asset *material;
    const char *atlas; /* that it asks to be on, or NULL */

    /* From a sprite and tileset document. */
    const profile *profile;
    const json **clip_nodes;

    const art_sheet *art; /* from an art document */

    /* Set if its cells go on pages. Any other sheet is among the `sheets` of an image_request. */
    const art_image *paged_image; /* that its grid lies on */
    kiln_image_options options;
} sheet_details;

/* Whether each frame is a picture of its own, so that it has no image to be drawn from. */
static inline bool sheet_has_frames(const sheet_details *details) {
    return details->art && !details->art->image;
}

#endif

/* Putting sheets' cells on pages: trimmed, shared where they are equal, and packed. */
#ifndef COMPILER_KINDS_ATLAS_ATLAS_H
#define COMPILER_KINDS_ATLAS_ATLAS_H

#include "compiler/project/project.h"
#include "compiler/sources/model/art.h"

/* A page's ID is this, its atlas's name, a slash and a number. No path or cube has that form. */
#define ATLAS_PAGE_PREFIX "atlas:"

typedef struct atlas_sheet {
    kiln_sheet_info *info; /* gets its pages, places and digests */
    /* Its cells are these frames, or else its own grid on `image`. */
    const art_sheet *frames;
    const art_image *image;
    const char *atlas; /* with NULL, each frame stays whole on a page of its own */
    kiln_image_options options;
    kiln_bleed bleed; /* as kiln_choose_bleed gives it */
} atlas_sheet;

typedef LIST(atlas_sheet) atlas_sheets;

/* Completes the infos, and adds the pages and their jobs. After an error it only reads the sources,
 * to report their mistakes too. */
void atlases_bake(project *project, baker *baker, atlas_sheets sheets);

#endif

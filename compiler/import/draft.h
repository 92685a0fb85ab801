/* What an import will write: a source's sheets as grids, and the images that those lie on. */
#ifndef COMPILER_IMPORT_DRAFT_H
#define COMPILER_IMPORT_DRAFT_H

#include "compiler/sources/model/art.h"

/* Only the first three are needed. Names and IDs are valid. */
typedef struct import_options {
    const char *source; /* a file, or a folder of frames */
    const char *document;
    const char *name_space;
    const char *name;     /* of the asset, in place of the source's */
    const char *shader;   /* a material's ID */
    const pivot *pivot;   /* in place of the source's */
    uint32_t border;      /* a power of two, which even an artist's own grid then gets */
    uint32_t duration_ms; /* of a loose frame */
    bool force;
    const char *const *layers; /* of an Aseprite file */
    uint32_t layer_count;
} import_options;

typedef struct draft_image {
    const char *path; /* of the file that the pixels came from, or NULL */
    bool made;        /* no file has these pixels yet */
    bitmap pixels;
} draft_image;

typedef struct draft_sheet {
    const art_sheet *source;
    const char *name;
    uint32_t image; /* which of the draft's */
    kiln_grid grid;
    pivot pivot;
    bitmap cells; /* see layout.h */
} draft_sheet;

typedef struct draft {
    kiln_arena arena;
    report *report;
    import_options options;
    art *art;                   /* NULL until the source is read */
    LIST(draft_sheet *) sheets; /* the art's, in its order, and all of one kind */
    LIST(draft_image) images;
} draft;

draft *draft_create(const import_options *options, report *report);
void draft_destroy(draft *draft);

/* The source as a whole. */
static inline place draft_place(const draft *draft) {
    return (place){.file = draft->options.source};
}

#endif

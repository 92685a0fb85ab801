/* What an import has read so far: sprites or a tileset, and the images that they lie on. */
#ifndef COMPILER_SOURCES_DRAFT_H
#define COMPILER_SOURCES_DRAFT_H

#include "compiler/image/image.h"
#include "compiler/json/read.h"

#include <kiln/sheet.h>

/* In all of a draft's clips. About twice as many would be past the limit of a document's size. */
#define IMPORT_MAX_FRAMES 500000
#define IMPORT_DEFAULT_DURATION_MS 100

/* The clip of frames that their source gives no name. */
#define IMPORT_DEFAULT_CLIP "default"

typedef struct pivot {
    double x, y;
} pivot;

#define SPRITE_PIVOT ((pivot){0.5, 1})
#define TILESET_PIVOT ((pivot){0, 1})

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
} import_options;

typedef struct draft_image {
    const char *path; /* of the file that the pixels came from, or NULL */
    bool made;        /* no file has these pixels yet */
    bitmap pixels;
} draft_image;

typedef struct draft_sheet {
    const char *name;
    bool tileset;
    uint32_t image; /* which of the draft's */
    kiln_grid grid;
    pivot pivot;
    LIST(kiln_clip) clips;
    LIST(kiln_autotile) autotiles;
    bitmap cells; /* see layout.h */
} draft_sheet;

typedef struct draft {
    kiln_arena arena;
    report *report;
    import_options options;
    LIST(draft_sheet *) sheets; /* of one kind, and with one pivot */
    LIST(draft_image) images;
    uint32_t frame_count;
    json_document *parsed;
} draft;

draft *draft_create(const import_options *options, report *report);
void draft_destroy(draft *draft);

/* The source as a whole. */
static inline place draft_place(const draft *draft) {
    return (place){.file = draft->options.source};
}

/* Its pivot is the options', else the usual one for its kind. */
draft_sheet *draft_add_sheet(draft *draft, const char *name, bool tileset);

/* A looping clip with room for `count` frames, or NULL past the limit, which is reported once. */
kiln_clip *draft_add_clip(draft *draft, draft_sheet *sheet, const char *name, uint64_t count,
                          kiln_clip_frame **frames);

static inline uint32_t grid_cell_count(const kiln_grid *grid) {
    return grid->rows * grid->columns;
}

#endif

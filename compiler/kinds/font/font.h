/* Font documents. */
#ifndef COMPILER_KINDS_FONT_FONT_H
#define COMPILER_KINDS_FONT_FONT_H

#include "compiler/project/project.h"

#define FONT_MAX_SIZE 512
#define FONT_MAX_SPREAD 32
#define FONT_LAST_CODEPOINT 0x10FFFF

typedef enum font_hinting {
    HINTING_LIGHT, /* heights and advances fit the pixel grid */
    HINTING_NONE,  /* for text that is scaled or turned */
    HINTING_MONO,  /* a pixel is covered or not */
} font_hinting;

typedef struct font_range {
    uint32_t first, last;
    const json *node; /* NULL for a default */
    const char *text; /* as it was written */
} font_range;

/* A file that a document names. */
typedef struct font_path {
    const json *node;
    const char *path; /* opens from the working directory */
} font_path;

typedef struct face_request {
    const json *node; /* has the members that these came from, unless it is only a path */
    font_path file;
    uint32_t number;      /* within a collection */
    const char *instance; /* of a variable font, or NULL */
} face_request;

/* A font asset's `details`. It is whole if the asset's node is valid. */
typedef struct font_request {
    LIST(face_request) faces; /* the first, then its fallbacks */
    uint32_t size;            /* pixels per em */
    uint32_t spread;          /* of a distance field, or 0 */
    font_hinting hinting;
    bool all_glyphs; /* those that only a shaper asks for, too */
    LIST(font_range) ranges;
    LIST(font_path) texts; /* whose characters are baked */
    font_range fallback;   /* one character; its node is NULL for the font's own missing glyph */
} font_request;

void font_document_read(project *project, const document *document);

#endif

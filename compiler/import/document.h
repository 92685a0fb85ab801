/* A draft as the text of a sprite and tileset document. */
#ifndef COMPILER_IMPORT_DOCUMENT_H
#define COMPILER_IMPORT_DOCUMENT_H

#include "compiler/import/draft.h"

/* How the document refers to one of the draft's images. */
typedef struct texture {
    const char *name;     /* from the graphics folder; NULL if no sheet lies on it */
    const char *checksum; /* see checksum.h */
} texture;

/* `listing` is the document's own path from the graphics folder. */
char *document_print(draft *draft, const char *listing, const texture *textures);

#endif

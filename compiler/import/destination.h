/* Where an imported document goes, and what its paths look like from there. */
#ifndef COMPILER_IMPORT_DESTINATION_H
#define COMPILER_IMPORT_DESTINATION_H

#include "compiler/import/import.h"

typedef struct destination {
    kiln_arena *arena;
    const char *document; /* opens from the working directory, as do the paths given out */
    const char *graphics; /* absolute: where paths start */
    const char *listing;  /* the document's path from there */
    bool below_graphics;  /* if not, paths start in the document's own folder */
} destination;

/* False has been reported. */
bool destination_find(draft *draft, destination *where);

/* How the document can name the existing file `path`, or NULL if it cannot. */
const char *destination_texture(const destination *where, const char *path);

/* The place of sheet `index` beside `document`: hero.sheet.png, hero.sheet2.png... */
const char *sheet_path(kiln_arena *arena, const char *document, uint32_t index,
                       const char *extension);
/* Whether the existing file `path` is `document`, or has the place of one of its PNG sheets. */
bool is_output_of(kiln_arena *arena, const char *document, const char *path);

/* Fills in what the result says about indexes. */
void destination_find_index(const destination *where, import_result *result);

#endif

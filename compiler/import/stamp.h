/* How a later import knows that a file is still as an earlier one left it. The record is in the
 * document's descriptions, so it is plain "2.0", and follows the files through version control:
 *
 *     "description": "Written by manifestc; checksum 0123456789abcdef; sheet 0123456789abcdef"
 *
 * The first entry has the checksum of the document, and each has that of its sheet, unless the
 * image is the artist's own. */
#ifndef COMPILER_IMPORT_STAMP_H
#define COMPILER_IMPORT_STAMP_H

#include "compiler/support/memory.h"

typedef enum stamp_state {
    STAMP_NONE,
    STAMP_EDITED,
    STAMP_INTACT,
} stamp_state;

/* What a description says of a sheet with these bytes. */
const char *stamp_of_sheet(kiln_arena *arena, const void *bytes, size_t size);

/* `sheet` is from stamp_of_sheet, or "". */
const char *stamp_description(kiln_arena *arena, bool first, const char *sheet);
bool stamp_names_a_sheet(const char *description);

/* Fills in the checksum of a printed document. */
void stamp_seal(char *text);
/* Line ends, indentation and a byte-order mark are not edits. */
stamp_state stamp_check(const char *text);

#endif

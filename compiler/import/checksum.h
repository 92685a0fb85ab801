/* How a later import knows that a file is still as an earlier one left it. The record is in the
 * document's descriptions, so it is plain "2.0", and follows the files through version control:
 *
 *     "description": "Written by manifestc; checksum 0123456789abcdef; sheet 0123456789abcdef"
 *
 * The first entry has the checksum of the document, and each has that of its sheet, unless the
 * image is the artist's own. */
#ifndef COMPILER_IMPORT_CHECKSUM_H
#define COMPILER_IMPORT_CHECKSUM_H

#include "compiler/support/memory.h"

typedef enum checksum_state {
    CHECKSUM_NONE,
    CHECKSUM_EDITED,
    CHECKSUM_INTACT,
} checksum_state;

/* What a description says of a sheet with these bytes. */
const char *checksum_of_sheet(kiln_arena *arena, const void *bytes, size_t size);

/* `sheet` is from checksum_of_sheet, or "". */
const char *checksum_description(kiln_arena *arena, bool first, const char *sheet);
bool checksum_names_a_sheet(const char *description);

/* Fills in the checksum of a printed document. */
void checksum_seal(char *text);
/* Line ends, indentation and a byte-order mark are not edits. */
checksum_state checksum_check(const char *text);

#endif

/* The characters that a translation uses, whatever kind of file holds it. */
#ifndef COMPILER_KINDS_FONT_WRITTEN_H
#define COMPILER_KINDS_FONT_WRITTEN_H

#include "compiler/kinds/font/font.h"
#include "compiler/os/file.h"

typedef struct written_character {
    uint32_t codepoint;
    bool implied; /* it is not there itself, but two neighbours compose to it */
    place at;     /* where it first occurs */
} written_character;

typedef LIST(written_character) written_list;

/* Lists each character once, with those that escapes such as \u00E9 and &#233; stand for. The
 * places borrow `path` and `file`. False has been reported. */
bool written_scan(kiln_arena *arena, report *report, const char *path, file_data file,
                  written_list *characters);

#endif

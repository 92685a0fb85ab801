/* C and C++ constants for a catalogue's names. docs/command-line.md lists them. */
#ifndef COMPILER_OUTPUT_HEADER_H
#define COMPILER_OUTPUT_HEADER_H

#include "compiler/report/report.h"

#include <kiln/catalogue.h>

/* NULL if two names would give one constant, which is reported as an error in the file `path`. */
const char *header_text(kiln_arena *arena, const kiln_contents *contents, const char *path,
                        report *report);

/* Leaves a file that has this text alone, so that nothing that includes it is compiled again. */
bool header_write(const char *path, const char *text, kiln_error *error);

#endif

/* C and C++ constants for a catalogue's names. docs/command-line.md lists them. */
#ifndef COMPILER_OUTPUT_HEADER_H
#define COMPILER_OUTPUT_HEADER_H

#include "compiler/compile.h"
#include "compiler/output/guard.h"

extern const output_kind header_output;

/* NULL if two names would give one constant, which is reported. */
const char *header_text(kiln_arena *arena, const compile_result *result);

/* Leaves a file that has this text alone, so that nothing that includes it is compiled again. */
bool header_write(const char *path, const char *text, kiln_error *error);

#endif

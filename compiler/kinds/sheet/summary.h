/* A sheet's lines in `inspect`. */
#ifndef COMPILER_KINDS_SHEET_SUMMARY_H
#define COMPILER_KINDS_SHEET_SUMMARY_H

#include "compiler/support/memory.h"

/* `info` is a kiln_sheet_info. */
void sheet_summarize(kiln_arena *arena, const void *info, FILE *stream);

#endif

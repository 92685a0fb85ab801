/* Reading a source in a scratch tree, and what it holds as text. */
#ifndef TESTS_COMPILER_SOURCES_DESCRIBED_H
#define TESTS_COMPILER_SOURCES_DESCRIBED_H

#include "compiler/sources/read.h"
#include "tests/support/process.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

/* It lasts until the next call. With `within`, the scratch tree is the asset root. */
const art *describe(scratch folder, const char *name, art_options options, bool within);
/* The same with no options, for a source that must have no diagnostics. */
const art *describe_quietly(scratch folder, const char *name);

/* The last source's so far, as lines of "LINE: CODE: MESSAGE". */
const char *described_diagnostics(void);
/* The names of the files that the tree has noted, with a ? after a missing one's. */
const char *described_inputs(void);

/* As a catalogue would have it, and checked by its rules. With a NULL name, the only sheet. */
const kiln_sheet_info *described_sheet(const char *name);

/* Each as "NAME CELL CELL...; ", with "once" after one that does not loop. */
const char *clips_text(const kiln_sheet_info *sheet);
/* As "NAME=VALUE ...". */
const char *properties_text(kiln_properties properties);

/* A PNG from a drawing, as tests/support/aseprite.h has them. */
void write_drawing(scratch folder, const char *name, const char *drawing);
/* A cell's trimmed pixels, as "X,Y DRAWING". */
const char *cell_drawing(const char *name, uint32_t cell);

#endif

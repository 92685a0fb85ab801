/* Importing into a scratch tree, and looking at what then bakes. The document is graphics/out.json,
 * in the namespace "art". */
#ifndef TESTS_COMPILER_IMPORT_IMPORTED_H
#define TESTS_COMPILER_IMPORT_IMPORTED_H

#include "tests/support/bake.h"

#include <kiln/catalogue.h>

#define OUTPUT "-o", "graphics/out.json", "--namespace", "art"

/* The source comes first, and any other options after it. */
#define run_import(tree, ...) run_manifestc(tree, "import", __VA_ARGS__, OUTPUT)
#define run_pack(tree, ...) run_manifestc(tree, "pack", __VA_ARGS__, OUTPUT)

/* Each pixel says where it is: red is x, green is y, and blue is `mark`. */
void write_marked_png(scratch tree, const char *name, int width, int height, uint8_t mark);
#define MARKED(x, y, mark) ((uint32_t)(x) << 24 | (uint32_t)(y) << 16 | (uint32_t)(mark) << 8 | 255)

/* Bakes the document, and finds the asset `name` in the result. It lasts until the next call. */
const kiln_sheet_info *bake_imported(scratch tree, const char *name);
const kiln_sheet_info *imported_sheet(const char *name);

/* As 0xRRGGBBAA, from the cell's top left; the point may lie outside the cell. */
uint32_t cell_pixel(const kiln_sheet_info *sheet, uint32_t index, int x, int y);

/* A clip as "CELL:MS CELL:MS ... loop", or "... once". */
const char *clip_text(const kiln_sheet_info *sheet, const char *name);

/* The command failed with this text, and wrote no document. */
#define assert_refused(tree, call, text)                                                           \
    do {                                                                                           \
        const process *refused_ = (call);                                                          \
        assert_status(refused_, 1);                                                                \
        assert_contains(refused_->err, text);                                                      \
        assert_false(scratch_exists(tree, "graphics/out.json"));                                   \
    } while (0)

/* The command succeeded. Returns its warnings. */
const char *warnings_of(const process *run);
#define assert_quiet(call) assert_string_equal(warnings_of(call), "")

#endif

/* Trees with an art document, and the cells that they bake to. */
#ifndef TESTS_COMPILER_ART_ARTS_H
#define TESTS_COMPILER_ART_ARTS_H

#include "tests/compiler/bake/baked.h"
#include "tests/support/aseprite.h"
#include "tests/support/test.h"

#define RED 0xFF0000FF
#define GREEN 0x00FF00FF
#define BLUE 0x0000FFFF

/* Its index lists art.json, in the namespace "t", with these members. */
scratch art_tree(const char *members);
void write_art(scratch tree, const char *members);

/* Writes graphics/NAME, a PNG from a drawing as an aseprite_cel has one. */
void write_picture(scratch tree, const char *name, const char *drawing);
/* One layer, and a frame for each drawing. */
void write_frames(scratch tree, const char *name, const char *const *drawings);

const kiln_sheet_info *baked_sheet(baked result, const char *id);
/* Their IDs, each followed by a space. */
const char *baked_sheet_ids(baked result);
const char *baked_image_ids(baked result);

/* A cell's whole frame, put together from its page. */
bitmap baked_frame(baked result, const char *id, uint32_t cell);
/* The same as a drawing, with '.' for whatever is transparent. */
const char *baked_drawing(baked result, const char *id, uint32_t cell);

#endif

/* Running the compiler within a test, and looking at the pixels that it baked. Everything returned
 * lasts until the test program exits. */
#ifndef TESTS_COMPILER_BAKE_BAKED_H
#define TESTS_COMPILER_BAKE_BAKED_H

#include "compiler/compile.h"
#include "compiler/image/image.h"
#include "tests/support/bake.h"

#define OUTPUT "out.kcat"

typedef struct baked {
    bool ok;
    uint32_t reused;
    const char *said; /* a line "CODE FILE-NAME POINTER: MESSAGE" for each diagnostic */
    uint32_t said_count;
    const char *bytes; /* of the output, if there is one by now */
    size_t size;
} baked;

/* Builds the tree into OUTPUT, with these other options. */
baked bake_with(scratch tree, compile_options options);
/* The same with none, and a diagnostic fails the test. */
baked bake_cleanly(scratch tree);

/* Both `check` and `build` give this one diagnostic, which `start` and `part` are found in. */
void assert_diagnosed(scratch tree, const char *start, const char *part);

void assert_same_bytes(baked one, baked other);

/* Fully verified. Its memory is the test's, so it need not be released. */
const kiln_catalogue *baked_catalogue(baked result);
const kiln_image_info *baked_image(baked result, const char *id);
/* One level of a flat image, top row first. */
bitmap baked_level(baked result, const char *id, uint32_t level);

/* A "2.0+kiln" document in the namespace "t"; `members` is the rest of it. */
void write_document(scratch tree, const char *name, const char *asset_class, const char *members);
/* Such a document of sprites and tilesets. */
void write_sheets(scratch tree, const char *name, const char *members);

/* A document with the material t:`material`, whose one parameter is the sampler "art". `members`
 * is added to the material. */
void write_material(scratch tree, const char *name, const char *material, const char *members);

/* Writes graphics/NAME, a PNG of seeded noise, and returns its pixels. */
const uint8_t *write_noise(scratch tree, const char *name, int width, int height, uint64_t seed);

#endif

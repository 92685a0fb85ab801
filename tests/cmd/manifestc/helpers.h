/* What the tests of manifestc share. */
#ifndef TESTS_CMD_MANIFESTC_HELPERS_H
#define TESTS_CMD_MANIFESTC_HELPERS_H

#include "tests/support/bake.h"

#include <sys/stat.h>

/* Replaces the first `old` in a text file, in place. Each ' is ". */
void edit_file(scratch folder, const char *name, const char *old, const char *new);

/* A PNG that does not compress, and so takes a while to bake. */
void write_noise_png(scratch folder, const char *name, int side, uint64_t seed);

bool same_bytes(const char *path, const char *other);
struct stat status_of(scratch folder, const char *name);
int count_in(const char *text, const char *part);

/* The top left pixel of a baked image as 0xRRGGBBAA, or 0 if the catalogue has no such image. */
uint32_t baked_color(const char *catalogue, const char *image);
/* The fragment stage of fx:program. */
const char *baked_glsl(const char *catalogue);

/* Each member of each object in `expected`, where ' is ", is in `actual`. Arrays match whole. */
void assert_json_has(const char *actual, const char *expected);

/* "PATH=..." with this build's programs first. */
const char *path_setting(void);

#endif

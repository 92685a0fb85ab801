/* Reading back what a test has made. Results last until the test program exits. */
#ifndef TESTS_COMPILER_SOURCES_ASEPRITE_ART_H
#define TESTS_COMPILER_SOURCES_ASEPRITE_ART_H

#include "compiler/sources/aseprite/render.h"
#include "tests/support/aseprite.h"
#include "tests/support/test.h"

const ase_file *art_parse(const aseprite *art);

/* `layers` are names parted by commas, or NULL for those that are visible. */
ase_picture art_render(const aseprite *art, uint32_t frame, const char *layers);
/* 0xRRGGBBAA, by its place on the canvas. */
uint32_t art_pixel(ase_picture picture, uint32_t x, uint32_t y);
/* The whole canvas is as `drawing`, which is written as a cel's is. */
void assert_art(const aseprite *art, uint32_t frame, const char *layers, const char *drawing);

/* The first failure in parsing the bytes and drawing all their frames. There must be one. */
kiln_error art_failure(const void *bytes, size_t size);
void assert_art_refused(const aseprite *art, kiln_code code, const char *chunk, const char *cause);

#endif

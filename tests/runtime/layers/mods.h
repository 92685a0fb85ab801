/* Games and mods baked by manifestc, and layered by a library with no device. Each tree has at most
 * one file, graphics/s.png. What is returned lasts until the test program exits. */
#ifndef TESTS_RUNTIME_LAYERS_MODS_H
#define TESTS_RUNTIME_LAYERS_MODS_H

#include "tests/support/bake.h"
#include "tests/support/test.h"

#include <kiln/library.h>

#define PATH "graphics/s.png"

#define RED 0xFF0000FFu
#define GREEN 0x00FF00FFu
#define BLUE 0x0000FFFFu
#define WHITE 0xFFFFFFFFu

/* A tree with no documents, whose image has one colour. */
scratch painted(int width, int height, uint32_t color);

/* Gives it the document NAMESPACE.json, of sprites on that image, in place of any others. `members`
 * go before the sprites. */
scratch with_sprites(scratch tree, const char *space, const char *members, const char *sprites);

/* Runs `manifestc build` in the tree with these arguments, and returns the catalogue's path. */
#define bake(tree, ...) bake_words(tree, WORDS(__VA_ARGS__))
const char *bake_words(scratch tree, const char *const *arguments);

/* NULL if the layers are refused. */
#define layered(error, ...) layer_paths(WORDS(__VA_ARGS__), error)
const kiln_catalogue *layer_paths(const char *const *paths, kiln_error *error);

const kiln_image_info *image_of(const kiln_catalogue *catalogue, const char *sheet);
const uint8_t *pixels_of(const kiln_catalogue *catalogue, const kiln_image_info *image);
/* The first pixel of a sheet's first cell, as 0xRRGGBBAA. */
uint32_t color_of(const kiln_catalogue *catalogue, const char *sheet);

/* A cmocka group teardown. */
int release_layered(void **state);

#endif

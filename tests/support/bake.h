/* Small trees, baked by this build's manifestc. A tree is a scratch folder that holds graphics/,
 * and each `name` below is a path from graphics/. JSON is written with ' for ". */
#ifndef TESTS_SUPPORT_BAKE_H
#define TESTS_SUPPORT_BAKE_H

#include "tests/support/process.h"
#include "tests/support/scratch.h"

/* A grid from the image's corner with no spacing, as a string literal: GRID(16, 16, 1, 4). */
#define GRID(width, height, rows, columns)                                                         \
    "'grid': {'origin': {'x': 0, 'y': 0}, 'frame': {'width': " #width ", 'height': " #height "},"  \
    " 'spacing': {'x': 0, 'y': 0}, 'rows': " #rows ", 'columns': " #columns ","                    \
    " 'cell_order': 'row-major'}"

/* The index, which lists the documents that follow. */
#define tree_write_index(tree, ...) tree_write_index_list(tree, WORDS(__VA_ARGS__))
void tree_write_index_list(scratch tree, const char *const *documents);

/* A "2.0" sprite and tileset document whose pivots are at the bottom left. `members` is the rest
 * of it: "'texture': 'a.png', 'sprites': {'a': {" GRID(4, 4, 1, 1) "}}". */
void tree_write_sheets(scratch tree, const char *name, const char *space, const char *members);

/* A shader document with the program SPACE:program and the material SPACE:material, which suits
 * sprites, and its sources SPACE.vert and SPACE.frag. Its parameters are projection, view, model
 * and `image`. `color` is GLSL, such as "texture(u_image, v_uv).bgra", and must use u_image. */
void tree_write_shader(scratch tree, const char *name, const char *space, const char *color);

/* Makes a GLSL source one that glslang accepts and every GL driver refuses, at its line 2. */
void tree_spoil_for_drivers(scratch tree, const char *name);

/* A whole tree that passes `check --werror`:
 *   fx.json      fx:program and fx:material, from fx.vert and fx.frag
 *   world.json   the sprite world:hero, with two 4x4 cells and a clip "walk", using fx:material
 *   hero.png     8x4, opaque red */
scratch tree_sample(void);

/* Runs manifestc with the tree as its working folder: run_manifestc(tree, "check", "."). */
#define run_manifestc(tree, ...)                                                                   \
    run_program_in((tree).path, built_program("manifestc"), __VA_ARGS__)

/* The option that bakes for the API that the tests draw with. */
const char *host_target(void);

/* Builds the tree into `output`, a path from its root, and returns the catalogue's absolute path.
 * A build that fails fails the test. */
const char *tree_bake(scratch tree, const char *output);

#endif

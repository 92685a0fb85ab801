/* The files that a source names. A function that gives NULL or false has reported why. */
#ifndef COMPILER_SOURCES_MODEL_FILES_H
#define COMPILER_SOURCES_MODEL_FILES_H

#include "compiler/sources/model/art.h"

/* What a path that leads nowhere may stand for. */
typedef enum path_origin {
    PATH_EXACT,         /* nothing, unless it is absolute */
    PATH_FROM_FILE,     /* only an absolute one is from another machine */
    PATH_FROM_ANYWHERE, /* exports give the path that they were asked to write */
} path_origin;

/* Finds the file that `at`, within the file `from`, calls `written`: a path from there, with either
 * kind of slash. If there is none in any letter case, the file of that name beside `from` is taken,
 * with a warning unless the path may only hold on the artist's machine. */
bool art_find_file(art *art, tree_file from, const json *at, const char *written,
                   path_origin origin, tree_file *file);

/* Adds an input and an image, whose size is read from its header. `at` may be NULL. */
art_image *art_probe_image(art *art, tree_file file, const json *at);

/* Warns if the size that the source states, where it does, is not the image's. */
void art_check_image_size(const art_image *image, const json *width, const json *height);

/* The text of an input, which a NUL follows. */
const char *art_load_text(art *art, tree_file file, size_t *size);
/* Parses a tool's JSON, which then lasts as long as the art. */
const json *art_parse_json(art *art, tree_file file, const char *text, size_t size);

#endif

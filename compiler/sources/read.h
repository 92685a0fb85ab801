/* The first step of reading an artist's source: describing it. This decodes no pixels; pixels.h
 * does that. Any thread may read a source of its own.
 *
 * The result is never NULL, and the caller gives it to art_destroy. Without a tree, a file's name
 * and path are the same. `options` may be NULL. */
#ifndef COMPILER_SOURCES_READ_H
#define COMPILER_SOURCES_READ_H

#include "compiler/sources/model/art.h"

/* An Aseprite file or its JSON export, TexturePacker's JSON, a Tiled map or tileset or an image,
 * told apart by what they hold. Only TexturePacker's gives more than one sheet. */
art *art_read_file(tree_file file, const art_options *options, report *report);

/* Images below `folder`, in any order, as loose frames. The caller chooses which files those are.
 */
art *art_read_frames(tree_file folder, tree_file_list files, const art_options *options,
                     report *report);

#endif

/* TexturePacker's JSON: its hash and array forms, a file that lists several "textures", and files
 * that name each other as "related_multi_packs". Its frames are named as loose files would be. */
#ifndef COMPILER_SOURCES_TEXTUREPACKER_TEXTUREPACKER_H
#define COMPILER_SOURCES_TEXTUREPACKER_TEXTUREPACKER_H

#include "compiler/sources/model/art.h"

#define TEXTUREPACKER_MAX_FILES 256

void texturepacker_read(art *art, const json *root);

#endif

/* Trees for timing saves: one of a single source, and that of a whole game. What is saved decides
 * the red of the picture. */
#ifndef BENCH_SUPPORT_GAME_H
#define BENCH_SUPPORT_GAME_H

#include "bench/support/tree.h"

typedef enum source_kind {
    SOURCE_IMAGE,    /* the sprite grid:image, of 16 pixels a side */
    SOURCE_SHADER,   /* the material fx:material, for the same sprite */
    SOURCE_ASEPRITE, /* the sprite art:hero, of eight frames */
    SOURCE_MAP,      /* the map art:level, of 100 by 100 tiles */
    SOURCE_KIND_COUNT,
} source_kind;

tree game_of_one(const char *name, source_kind kind);

/* One source of each kind, among 100 programs that share a library of 300 functions, 300 frames on
 * the atlas of art:hero, and all of $ART/images. With no $ART, 2,700 images are drawn here. */
tree game_of_everything(const char *name);

void game_save(tree *files, source_kind kind, uint8_t red);

#endif

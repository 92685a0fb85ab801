/* Loose frames, which their files' names sort into sprites and clips. Each name at the top becomes
 * a sprite, and so does each folder below it. */
#ifndef COMPILER_SOURCES_FRAMES_FRAMES_H
#define COMPILER_SOURCES_FRAMES_FRAMES_H

#include "compiler/sources/model/art.h"

/* The box that holds the borders of a whole frame. */
#define FRAMES_PANEL_BOX "nine-slice"

typedef struct loose_frame {
    const char *name; /* such as "hero/walk_01.png" */
    const json *at;   /* where a packed sheet lists it; NULL if it is a file */
    art_frame frame;
    bool has_pivot; /* in `frame` */
    bool has_borders;
    kiln_borders borders;
} loose_frame;

typedef LIST(loose_frame) loose_frames;

/* `top` names the sprite of frames at the top that have only a number. */
void frames_add_sprites(art *art, loose_frames list, const char *top);

/* The art's own file is the folder. */
void frames_read_folder(art *art, tree_file_list files);

#endif

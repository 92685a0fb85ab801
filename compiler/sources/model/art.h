/* What an artist's source holds, whichever tool saved it: sprites and tilesets, without their
 * pixels. sources/read.h makes one, and sources/pixels.h then gives each frame's pixels.
 *
 * Positions are pixels from a top left, with Y down. Every name is valid in a document. */
#ifndef COMPILER_SOURCES_MODEL_ART_H
#define COMPILER_SOURCES_MODEL_ART_H

#include "compiler/image/filter.h"
#include "compiler/json/read.h"
#include "compiler/project/tree.h"

#include <kiln/sheet.h>

/* The limits of one source. Frames are counted in its sprites, and again in all of its clips. */
#define ART_MAX_FRAMES 500000
/* Of boxes, events, objects and properties, counted wherever they are repeated. */
#define ART_MAX_NOTES_SIZE ((size_t)64 << 20)
/* In the different frames that are cut from one image. */
#define ART_MAX_CUT_PIXELS ((uint64_t)KILN_MAX_IMAGE_SIDE * KILN_MAX_IMAGE_SIDE)

#define ART_DEFAULT_DURATION_MS 100
/* The clip of frames that their source gives no name. */
#define ART_DEFAULT_CLIP "default"

typedef struct pivot {
    double x, y;
} pivot;

/* As fractions of a frame. */
#define SPRITE_PIVOT ((pivot){0.5, 1})
#define TILESET_PIVOT ((pivot){0, 1})

/* ---- What the user asks for ---- */

typedef enum art_looping {
    ART_AS_IN_SOURCE,
    ART_LOOP,
    ART_ONCE,
} art_looping;

typedef struct art_timing {
    const char *clip; /* "walk" in any sprite, or "hero/walk", which comes first */
    art_looping looping;
    uint32_t duration_ms; /* of each frame; 0 keeps the source's */
} art_timing;

typedef enum art_purpose {
    ART_FOR_DOCUMENT, /* an art document lists it */
    ART_FOR_MAP,      /* only a map uses it */
    ART_FOR_IMPORT,   /* it becomes a sprite and tileset document, which holds less */
} art_purpose;

/* All of it may be zero. What it points to lasts as long as the art. */
typedef struct art_options {
    /* Other files are then found within this tree, which notes them, and in their exact letter
     * case. With none they may be anywhere, in any case. */
    tree *tree;
    art_purpose purpose;
    const char *name;     /* of the asset; of loose frames, as for `pack --name` */
    const pivot *pivot;   /* as a fraction, in place of all the source's */
    uint32_t duration_ms; /* of a loose frame */
    const art_timing *timings;
    uint32_t timing_count;
    const char *const *layers; /* as for ase_choose_layers; an error for any other format */
    uint32_t layer_count;
    const json *layers_at; /* where to report one that is missing; else at the source */
} art_options;

/* ---- What the source holds ---- */

typedef struct art_sheet art_sheet;

/* A run of a sheet's cells. */
typedef struct art_use {
    const art_sheet *sheet;
    uint32_t first, count;
} art_use;

/* A file that holds pixels, and is decoded as a whole. */
typedef struct art_image {
    tree_file file;
    uint32_t width, height;
    uint32_t color_key;   /* pixels of this 0xRRGGBBAA become transparent; or 0 */
    uint32_t frame_count; /* of an Aseprite file; 0 for a plain image */
    const char *const *layers;
    uint32_t layer_count;
    LIST(art_use) uses;  /* every cell that comes from it */
    uint64_t cut_pixels; /* towards the limit */
} art_image;

typedef struct art_frame {
    const art_image *image;
    uint32_t number;        /* among an Aseprite file's frames */
    rectangle area;         /* its pixels as they lie on the image; it may have no size */
    bool turned;            /* they lie a quarter turn clockwise there */
    uint32_t x, y;          /* where they go in the frame, which they fit */
    uint32_t width, height; /* of the frame: from 1 to KILN_MAX_IMAGE_SIDE */
    pivot pivot;            /* in pixels; it may be outside the frame */
    uint32_t duration_ms;   /* where the source times frames and not clips; else 0 */
} art_frame;

typedef struct art_box {
    kiln_box_track track;
    const json *at; /* or NULL */
    bool gives_pivot;
} art_box;

/* A sprite or a tileset. Its lists are in the source's order. */
struct art_sheet {
    const char *name;
    const char *title; /* the name that a tileset gives itself, or "" */
    const char *file;  /* the path to name in a message about it */
    bool tileset;
    pivot pivot;          /* the first frame's, as a fraction */
    const json *pivot_at; /* or NULL */

    /* A tileset or a single image is a grid on an image. Any other has no image, and lists its
     * frames; its grid is then one row of them, of the largest's size. art_frame_of serves both. */
    const art_image *image;
    kiln_grid grid;
    LIST(art_frame) frames;

    LIST(kiln_clip) clips;
    LIST(kiln_autotile) autotiles;
    LIST(art_box) boxes;
    LIST(kiln_cell_note) notes;
    kiln_properties properties;
    kiln_id class_name;
    float shape_overhang;
};

/* It owns all that it points to, but for the options. One thread makes it, and any may read it. */
typedef struct art {
    kiln_arena arena;
    report *report;
    art_options options;
    tree_file file;           /* the source, or the folder of frames */
    bool failed;              /* an error was reported, and there are no sheets or images */
    LIST(art_sheet *) sheets; /* with different names */
    LIST(art_image *) images;
    LIST(tree_file) inputs; /* every file that it comes from, such as the rest of a multipack */
    const json *map;        /* of a Tiled map, which has no sheets: see tiled/map.h */
    const struct tileset *tileset; /* if it is Tiled's */

    /* For the readers. */
    LIST(json_document *) documents;
    kiln_table cuts;
    uint64_t cell_count, clip_frame_count, notes_size;
} art;

void art_destroy(art *art);

static inline uint32_t grid_cell_count(const kiln_grid *grid) {
    return grid->rows * grid->columns;
}

art_frame art_frame_of(const art_sheet *sheet, uint32_t cell);

/* With the bytes of its image's file, this decides a frame's pixels and their place in it. Frames
 * of one image with one key are the same picture. */
uint64_t art_frame_key(const art_frame *frame);

/* The sheet as a catalogue keeps it, with its lists sorted into `arena`. The caller adds its ID,
 * material and filter, and its image or its pages and places. It borrows from the art. */
kiln_sheet_info art_sheet_info(kiln_arena *arena, const art_sheet *sheet);

#endif

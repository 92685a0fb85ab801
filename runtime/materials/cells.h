/* What a quad shows: one cell of an image, and nothing that lies around it.
 *
 * Places are in pixels from an image's bottom left, two to a word with the first in the low half.
 * GLSL reads words, so halves of their own would depend on byte order. */
#ifndef KILN_MATERIALS_CELLS_H
#define KILN_MATERIALS_CELLS_H

#include <kiln/contract.h>

#define KILN_NO_IMAGE UINT32_MAX

/* An error's format, for the reason that a shader cannot be converted. */
#define KILN_UNCONVERTED_ON_ATLAS                                                                  \
    "to draw a cell of an atlas, give the sheet \"atlas\": false, or change the shader: %s"

typedef enum kiln_cell_kind {
    KILN_CELL_IN_PLACE, /* a read past its edge gives the edge */
    KILN_CELL_GLYPH,    /* a read past its edge is transparent */
    KILN_CELL_MOVED,    /* to a page, as its kiln_move says */
} kiln_cell_kind;

/* A cell on its source, the image that the author's shader believes it reads. */
typedef struct kiln_cutout {
    float corner[2];     /* the quad's bottom left, from the pivot */
    uint32_t texels[2];  /* what its left and right edges show, and its bottom and top ones */
    uint32_t last_level; /* the coarsest at which some texel holds nothing but the cell */
} kiln_cutout;

/* Where a cell's pixels lie instead. Those that were trimmed away read as transparent. */
typedef struct kiln_move {
    uint32_t kept[2];     /* the rest, on the source, as a cutout's texels */
    uint32_t place;       /* their bottom left on the page */
    uint32_t source_size; /* width and height */
} kiln_move;

typedef enum kiln_snapping {
    KILN_SNAP_NEVER,
    KILN_SNAP_AT_WHOLE_PIVOT, /* so that filtered art can still glide between pixels */
    KILN_SNAP_ALWAYS,
} kiln_snapping;

/* How the quads of a run read their image. It has no padding, and is compared as bytes. */
typedef struct kiln_quad_image {
    uint32_t parameter; /* that takes it, or KILN_NO_IMAGE */
    uint32_t width, height;
    kiln_cell_kind cells;
    kiln_snapping snapping;
    kiln_sampling sampling;
    uint32_t straightened; /* it is premultiplied, and the blend will multiply it again */
} kiln_quad_image;

static inline uint32_t kiln_pair(uint32_t low, uint32_t high) {
    return low | high << 16;
}

/* Lowers `level` until `size` pixels from `start`, of a side of `extent`, hold a whole texel of it.
 * A level's side is half the last one's, rounded down. However the two then overlap, the texels
 * that a margin touches are half as many, rounded up. */
static inline uint32_t kiln_limit_level(uint32_t level, uint32_t start, uint32_t size,
                                        uint32_t extent) {
    for (uint32_t after = extent - start - size; level > 0; level--) {
        uint32_t round_up = (1u << level) - 1;
        uint32_t spoiled = ((start + round_up) >> level) + ((after + round_up) >> level);
        if (spoiled == 0 || spoiled < extent >> level) {
            break;
        }
    }
    return level;
}

/* Fails unless a quad can feed each of the contract's inputs; see roles.h. */
bool kiln_quads_check(const kiln_contract *contract, kiln_error *error);

/* Whether a parameter or a vertex colour takes the placement's tint. */
bool kiln_quads_are_tinted(const kiln_contract *contract);

/* The parameter that takes a sprite's image unless a draw says otherwise: the one keyed
 * "image", else the only sampler that the program may use, else KILN_NO_IMAGE. */
uint32_t kiln_quads_find_image(const kiln_contract *contract);

#endif

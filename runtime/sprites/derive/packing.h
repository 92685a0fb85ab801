/* Quads as a derived program reads them: a few texels of four words each.
 *
 * The first has the model's origin and the cutout's corner, and the second the cutout's texels and
 * a kiln_reading. Which others follow depends on the program. A kiln_spot is one texel: the first
 * halves of those two, whose second halves are then a uniform. */
#ifndef KILN_SPRITES_DERIVE_PACKING_H
#define KILN_SPRITES_DERIVE_PACKING_H

#include "runtime/materials/draw.h"
#include "runtime/sprites/derive/derive.h"

enum {
    KILN_TEXEL_SIZE = 16
};

/* Where each part starts, or 0 if it is left out. */
typedef struct kiln_texels {
    uint32_t move;
    uint32_t pose; /* the two by two; then z, scale, alpha and depth_scale */
    uint32_t tint;
    uint32_t edges; /* the right and the top */
    uint32_t matrix;
    uint32_t count;
} kiln_texels;

kiln_texels kiln_texels_of(kiln_derivation derivation, bool tinted);

/* Writes the draw's quads, snapped, with one reading for each page. It stops at a quad that does
 * not fit the derivation's form, and gives the form that does; else it gives that one. `exact`
 * is as kiln_snap says. */
kiln_quad_form kiln_pack_quads(const kiln_draw *draw, kiln_derivation derivation,
                               const kiln_reading *readings, void *packed, bool *exact);

/* That uniform, from the draw's first quad. */
void kiln_pack_shared(const kiln_draw *draw, kiln_reading reading, uint32_t shared[4]);

#endif

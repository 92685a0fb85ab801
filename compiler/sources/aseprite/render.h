/* Drawing the frames of an Aseprite file, with the same pixels as Aseprite shows. Failures are as
 * ase.h describes them. */
#ifndef COMPILER_SOURCES_ASEPRITE_RENDER_H
#define COMPILER_SOURCES_ASEPRITE_RENDER_H

#include "compiler/image/image.h"
#include "compiler/sources/aseprite/ase.h"

/* Pixels in the tilesets; in one frame's picture and those of its groups; and in all frames. */
#define ASE_MAX_TILE_PIXELS (1u << 24)
#define ASE_MAX_FRAME_PIXELS (1u << 25)
#define ASE_MAX_TOTAL_PIXELS (1u << 27)
/* Pixels to unpack and blend for all frames. Those that are not blended normally count for more. */
#define ASE_MAX_WORK (1u << 28)

typedef struct ase_renderer ase_renderer;

/* For the layers that ase_choose_layers gave. Refuses a file whose frames would together be past a
 * limit, and inflates its tilesets. The result lies in `arena`, and borrows the rest. */
const ase_renderer *ase_renderer_create(kiln_arena *arena, const ase_file *file, const bool *shown,
                                        kiln_error *error);

/* The box around a frame's visible pixels, and where it lies on the canvas. */
typedef struct ase_picture {
    uint32_t x, y;
    bitmap image; /* straight alpha, and black where that is 0; zeroed if nothing is visible */
} ase_picture;

/* Several threads may call this at once. After success, the caller gives the image to bitmap_free.
 * It fails only where the file's pixels are damaged. */
bool ase_render(const ase_renderer *renderer, uint32_t frame, ase_picture *picture,
                kiln_error *error);

#endif

/* Deriving, from a sprite material's own GLSL, a program that draws a whole run of quads at once.
 *
 * The derived program has no inputs. Vertex n is corner n % 4 of instance n / 4, which it reads
 * from a buffer texture of kiln_instance. The runtime gives it to the driver; the compiler gives it
 * to glslang, to tell the author beforehand whether a material merges. */
#ifndef KILN_SPRITES_MERGE_H
#define KILN_SPRITES_MERGE_H

#include "runtime/base/memory.h"

#include <kiln/shader.h>

/* The uniforms that it adds. */
#define KILN_MERGE_INSTANCES "kiln_instances" /* usamplerBuffer, RGBA32UI */
#define KILN_MERGE_FIRST "kiln_first"         /* int: the texel at which the run starts */
#define KILN_MERGE_TEXEL "kiln_texel"         /* vec2: one pixel of the image, in UVs */

typedef struct kiln_merged {
    kiln_buffer vertex; /* texts that end in a NUL */
    kiln_buffer fragment;
} kiln_merged;

/* For runs with a `full_matrix`, or without; see instance.h. On failure the error says why the
 * material cannot merge. The caller frees `merged`, which starts zeroed, either way. */
bool kiln_merge_convert(const kiln_program_info *program, const kiln_contract *contract,
                        bool full_matrix, const kiln_allocator *allocator, kiln_merged *merged,
                        kiln_error *error);

/* The conversion does not run the preprocessor, so it can miss a declaration that a macro makes.
 * This finds that in the interface of the derived program, once it is linked. */
bool kiln_merge_check(const kiln_contract *contract, const kiln_interface *reflection,
                      kiln_error *error);

#endif

/* The GLSL that reads a sprite's image: one function that keeps to the cell, and over it a
 * stand-in for each of GLSL's own, such as kiln_textureLod. They take a kiln_sheet, an empty
 * struct, where those take the sampler. */
#ifndef KILN_SPRITES_DERIVE_READS_H
#define KILN_SPRITES_DERIVE_READS_H

#include "runtime/assets/glsl/tokens.h"
#include "runtime/sprites/derive/derive.h"
#include "runtime/sprites/derive/writer.h"

/* The bit that stands for the texture function that `word` names, or 0. */
uint32_t kiln_read_bit(const kiln_token *word);

/* Declares kiln_sheet; `void kiln_locate(uvec4 cutout, uvec4 move)`, which takes a kiln_cutout's
 * texels, a kiln_reading with the cutout's last level, and a kiln_move; the `vec2 kiln_source_size`
 * that it sets; and the stand-ins in `wanted`, a union of those bits. */
void kiln_reads_declare(kiln_glsl_writer *writer, kiln_derivation derivation, bool vertex,
                        uint32_t wanted);

#endif

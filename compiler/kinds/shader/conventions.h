/* What the names of uniforms say, by the habits of the engines that people come from. */
#ifndef COMPILER_KINDS_SHADER_CONVENTIONS_H
#define COMPILER_KINDS_SHADER_CONVENTIONS_H

#include "compiler/support/memory.h"

#include <kiln/contract.h>

/* "u_modelMatrix" and "uModelMatrix" both give "model_matrix", and "lamps[1].at" "lamps_1_at". */
const char *conventional_key(kiln_arena *arena, const char *uniform);

kiln_semantic conventional_semantic(kiln_arena *arena, const char *uniform, kiln_type type);

/* Whether a sampler with this key is the one that 2D engines give a sprite's image to. */
bool conventional_image(const char *key);

/* The ways in which a vertex stage uses a uniform, as flags. */
enum {
    USED_FOR_VERTICES = 1, /* in a statement that names no texture coordinate */
    USED_FOR_GL_POSITION = 2,
};

unsigned vertex_stage_uses(kiln_arena *arena, const char *glsl, const char *uniform);

#endif

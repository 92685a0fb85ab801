/* A contract that fits a program, with keys and semantics guessed from its uniforms' names. */
#ifndef COMPILER_SHADERPACK_GUESS_H
#define COMPILER_SHADERPACK_GUESS_H

#include "compiler/support/memory.h"

#include <kiln/shader.h>

/* Fails if the program uses something that no material can give it. */
bool guess_contract(kiln_arena *arena, const kiln_interface *reflection, kiln_contract *contract,
                    kiln_error *error);

#endif

/* Fixed-function state and sampling policies, as documents write them. A NULL node gives the
 * defaults. */
#ifndef COMPILER_KINDS_SHADER_STATE_H
#define COMPILER_KINDS_SHADER_STATE_H

#include "compiler/json/read.h"

#include <kiln/state.h>

/* What it leaves out is as in `base`, but that it writes no depth if it blends or has no test. */
kiln_state state_read(const json *node, const kiln_state *base);
kiln_sampling sampling_read(const json *node);

#endif

/* Fixed-function state and sampling policies, as documents write them. A NULL node gives the
 * defaults. */
#ifndef COMPILER_MANIFEST_STATE_H
#define COMPILER_MANIFEST_STATE_H

#include "compiler/json/read.h"

#include <kiln/state.h>

kiln_state state_read(const json *node);
kiln_sampling sampling_read(const json *node);

#endif

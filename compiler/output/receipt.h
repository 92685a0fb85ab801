/* The record of a good build, by which the next one can tell that it has nothing to do, and say
 * what that one said. */
#ifndef COMPILER_OUTPUT_RECEIPT_H
#define COMPILER_OUTPUT_RECEIPT_H

#include "compiler/compile.h"

/* `options` has the cache, and the evidence that the build gathered. `header` may be NULL. */
void receipt_put(const compile_options *options, const char *header, const compile_result *result);

/* Fills `result`, but for its inputs, if such a build would give just that. */
bool receipt_redeem(const compile_options *options, const char *header, compile_result *result);

#endif

/* Integer expressions, as in an #if, in which some values may be unknown. */
#ifndef KILN_ASSETS_GLSL_EXPRESSION_H
#define KILN_ASSETS_GLSL_EXPRESSION_H

#include "runtime/assets/glsl/tokens.h"

typedef struct kiln_expression_names {
    /* Gives the value of `name`, or of `defined name`. False if it is unknown. */
    bool (*look_up)(const void *user, const kiln_token *name, bool defined, int64_t *number);
    const void *user;
} kiln_expression_names;

/* False if it is malformed, or turns on what is unknown, as every name is if `names` is NULL. */
bool kiln_expression_evaluate(const kiln_token *tokens, size_t count,
                              const kiln_expression_names *names, int64_t *number);

#endif

/* Parameter types and their values, as documents write them. */
#ifndef COMPILER_KINDS_SHADER_LITERAL_H
#define COMPILER_KINDS_SHADER_LITERAL_H

#include "compiler/json/read.h"

#include <kiln/value.h>

/* Those that only "2.0+kiln" has. */
#define ADDED_TYPES                                                                                \
    (JSON_BIT(KILN_TYPE_MAT3) | JSON_BIT(KILN_TYPE_SAMPLER_CUBE) | JSON_BIT(KILN_TYPE_BLOCK))

/* Any type that the document's version allows. KILN_TYPE_NONE has been reported, unless `node` is
 * NULL. */
kiln_type literal_read_type(const json *node);

/* A value of `type`, or one of KILN_TYPE_NONE if that has been reported. A NULL node or
 * KILN_TYPE_NONE gives the latter in silence. */
kiln_value literal_read(const json *node, kiln_type type);

#endif

/* Parameter types and their values, as documents write them. */
#ifndef COMPILER_KINDS_SHADER_LITERAL_H
#define COMPILER_KINDS_SHADER_LITERAL_H

#include "compiler/json/read.h"

#include <kiln/value.h>

/* Whether only "2.0+kiln" has it. */
bool literal_is_addition(kiln_type type);

/* Any type that the document's version allows. KILN_TYPE_NONE has been reported, unless `node` is
 * NULL. */
kiln_type literal_read_type(const json *node);
/* The same, within what is an addition already. */
kiln_type literal_read_any_type(const json *node);

/* A value of `type`, or one of KILN_TYPE_NONE if that has been reported. A NULL node or
 * KILN_TYPE_NONE gives the latter in silence. An array may be shorter than its type, and
 * lives as long as the document. */
kiln_value literal_read(const json *node, kiln_type type);

#endif

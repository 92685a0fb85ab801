/* Flattening and linking, by way of the cache. Any thread may call these, with an arena of its own;
 * a result may point into the cache. */
#ifndef COMPILER_GLSL_REMEMBERED_H
#define COMPILER_GLSL_REMEMBERED_H

#include "compiler/glsl/flatten.h"
#include "compiler/glsl/link.h"

/* glsl_flatten, but a stage whose files are unchanged is not read, and so has no `sources`. */
glsl_text glsl_flatten_once(kiln_arena *arena, report *report, const glsl_input *input);

/* glsl_link, or with `es` glsl_link_es, unless these texts have been linked before. */
glsl_program glsl_link_once(kiln_arena *arena, cache *cache, const char *vertex,
                            const char *fragment, bool es);

#endif

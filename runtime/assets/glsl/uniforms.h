/* What a driver does not say about the uniforms of a program that was not baked, and its text does.
 * `name` is a uniform's, such as "gain" or "lamps[1].power". Macros are not expanded. */
#ifndef KILN_ASSETS_GLSL_UNIFORMS_H
#define KILN_ASSETS_GLSL_UNIFORMS_H

#include <kiln/shader.h>

/* Whether the two are, or are parts of, the same declared variable. */
bool kiln_same_root(const char *a, const char *b);

/* Whether either stage declares the variable that it is, or is part of, with an initialiser. */
bool kiln_glsl_initialises(const kiln_program_info *program, const char *name);

/* Whether each member on the way to it is named anywhere. */
bool kiln_glsl_names_members(const kiln_program_info *program, const char *name);

/* False only if some member on the way to it is never selected, so that nothing reads it. */
bool kiln_glsl_selects_members(const kiln_program_info *program, const char *name);

#endif

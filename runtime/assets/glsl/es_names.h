/* The names in a program that was translated to GLSL ES. They are the author's, but for words that
 * ES or WebGL keeps for itself, such as `sample`, `step` and `a__b`. Those are escaped. */
#ifndef KILN_ASSETS_GLSL_ES_NAMES_H
#define KILN_ASSETS_GLSL_ES_NAMES_H

#include <kiln/shader.h>

/* Starts an escaped word. After it, "_0" stands for an underscore. */
#define KILN_ES_ESCAPE "kilnES"

/* WebGL takes no longer name. */
#define KILN_ES_MAX_NAME 1024

typedef struct kiln_es_name {
    char text[KILN_ES_MAX_NAME + 1];
} kiln_es_name;

bool kiln_es_reserves(const char *word, size_t length);

/* How the program's `vertex` and `fragment` spell an author's name, such as "step" or
 * "lamps[1].sample". That is `name` itself, or in `buffer`. */
const char *kiln_es_spell(const kiln_program_info *program, const char *name, kiln_es_name *buffer);

/* With every word escaped, whether it is reserved or not. */
const char *kiln_es_escape(const char *name, kiln_es_name *buffer);

/* Changes either of those back, in place. */
void kiln_es_restore(char *name);

#endif

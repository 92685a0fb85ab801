/* Trees of fonts, from Debian's packages. */
#ifndef TESTS_SUPPORT_FONTS_H
#define TESTS_SUPPORT_FONTS_H

#include "tests/support/bake.h"

/* A tree whose one document has these members in the map of its fonts, in the namespace "t". Each
 * of sans.ttf, mono.ttf, cjk.ttf, hindi.ttf, variable.ttf and emoji.ttf that they name is put in
 * it, and words.txt holds `words`. */
scratch tree_with_fonts(const char *fonts, const char *words);

/* Where the system has one of those. */
const char *system_font(const char *name);

#endif

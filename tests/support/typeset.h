/* Fonts from Debian's packages, and ways to look at a paragraph. */
#ifndef TESTS_SUPPORT_TYPESET_H
#define TESTS_SUPPORT_TYPESET_H

#include "tests/support/bake.h"
#include "tests/support/test.h"

#include <kiln/shaping.h>

/* Writes a tree whose font document has the namespace "t" and these members of `fonts`. They may
 * name sans.ttf, mono.ttf, hindi.ttf, cjk.ttf, emoji.ttf, variable.ttf, and words.txt, which has
 * `words`. */
void typeset_write(scratch tree, const char *fonts, const char *words);
kiln_catalogue *typeset_bake(scratch tree, const char *fonts, const char *words);

/* The text of each line, with | between them. */
const char *typeset_lines(const kiln_paragraph *paragraph, const char *text);
/* The clusters that take room, from the left of each line, with | between lines. */
const char *typeset_seen(const kiln_paragraph *paragraph, const char *text);

/* Fails the test unless lines, carets and glyphs keep their promises to each other. */
void typeset_check(const kiln_paragraph *paragraph, const kiln_paragraph_options *options);

#define assert_near(value, expected)                                                               \
    require(fabs((double)(value) - (expected)) < 0.02, "%s is %g, not %g", #value,                 \
            (double)(value), (double)(expected))

#endif

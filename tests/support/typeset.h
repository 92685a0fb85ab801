/* Ways to look at a paragraph. */
#ifndef TESTS_SUPPORT_TYPESET_H
#define TESTS_SUPPORT_TYPESET_H

#include "tests/support/fonts.h"
#include "tests/support/test.h"

#include <kiln/shaping.h>

kiln_catalogue *typeset_bake(scratch tree);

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

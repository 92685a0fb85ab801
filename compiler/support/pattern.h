/* Patterns for normalised paths. Within one part, `*` stands for any characters and `?` for one. A
 * part that is `**` stands for any number of parts. */
#ifndef COMPILER_SUPPORT_PATTERN_H
#define COMPILER_SUPPORT_PATTERN_H

#include <stdbool.h>
#include <stddef.h>

bool pattern_has_wildcard(const char *pattern);
/* Of the folders before the first part that has one, with their slashes. */
size_t pattern_fixed_length(const char *pattern);

bool pattern_matches(const char *pattern, const char *path);
/* Whether something within the folder could match. */
bool pattern_reaches_into(const char *pattern, const char *folder);

#endif

/* The places where two JSON descriptions of one asset differ. */
#ifndef COMPILER_INSPECT_CHANGES_H
#define COMPILER_INSPECT_CHANGES_H

#include <cJSON.h>

/* Adds {"field", "before", "after"} to the array `changes` for each. A field is a path such as
 * "clips[walk].frames[2].cell": items that have a name are matched by it, and others by position.
 * An item that only one side has lacks "before" or "after". Text of several lines is narrowed to
 * the lines that differ. */
void changes_find(const cJSON *before, const cJSON *after, cJSON *changes);

#endif

/* Paths as text, with `/` between their parts. Nothing here asks the file system. */
#ifndef COMPILER_SUPPORT_PATH_H
#define COMPILER_SUPPORT_PATH_H

#include "compiler/support/memory.h"

/* `folder/name`. A folder that is "" or ".", or an absolute name, gives the name alone. */
const char *path_join(kiln_arena *arena, const char *folder, const char *name);

/* What comes before the last part: "" if there is nothing, "/" at the top. */
const char *path_folder(kiln_arena *arena, const char *path);

/* The last part. */
const char *path_name(const char *path);

/* Without `.` parts and doubled or final slashes, and with each `..` applied to the part before
 * it. Those that have none stay at the front. What comes to nothing is "". */
const char *path_normalize(kiln_arena *arena, const char *path);

/* The rest of `path` below `folder`, or NULL if it lies elsewhere. Both are normalised. */
const char *path_below(const char *path, const char *folder);

/* The nearest folder called `name` above a normalised path, or NULL. */
const char *path_folder_named(kiln_arena *arena, const char *path, const char *name);

/* Whether a manifest could hold it: it is UTF-8, with no backslash or colon. */
bool path_fits_a_document(const char *path);

#endif

/* Paths as text, with `/` between their parts. Nothing here asks the file system. */
#ifndef COMPILER_SUPPORT_PATH_H
#define COMPILER_SUPPORT_PATH_H

#include "compiler/support/memory.h"

#ifdef _WIN32
#define WINDOWS_PATHS true
#else
#define WINDOWS_PATHS false
#endif

/* Respells a path that the user or the system gave. On Windows its backslashes become slashes, and
 * it loses a \\?\ prefix. */
void path_adopt(char *path);

/* Of the "/" that starts an absolute path, or on Windows the "C:/" or "//server/share/". It is 0
 * for a relative one. */
size_t path_root_length(const char *path);
/* 2 for a path that starts with "C:/" on Windows, and otherwise 0. */
size_t path_drive_length(const char *path);
/* Whether there is nothing above it to name: it is a root, or "". */
bool path_is_top(const char *path);

/* `folder/name`. A folder that is "" or ".", or an absolute name, gives the name alone. */
const char *path_join(kiln_arena *arena, const char *folder, const char *name);

/* What comes before the last part: "" if there is nothing, the root at the top. */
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

/* What each system's folder gives to the files here that are the same on all of them. */
#ifndef COMPILER_OS_SYSTEM_H
#define COMPILER_OS_SYSTEM_H

#include "compiler/os/file.h"
#include "compiler/os/replacement.h"
#include "runtime/base/os.h"

/* For reading. Anything but a regular file fails. */
bool system_open(const char *path, kiln_file *file, file_status *status, kiln_error *error);
/* Reads on. A file that has shrunk gives what it still has, and lowers `*size`. */
bool system_read(const kiln_file *file, char *buffer, size_t *size, kiln_error *error);

/* These set `handle` to a new file: one in `folder`, or one among the user's temporary files. */
bool system_open_beside(replacement *file, kiln_error *error);
bool system_open_scratch(replacement *file, kiln_error *error);

/* The absolute path with every link followed; or NULL, and then whether it is just missing. */
const char *system_resolve(kiln_arena *arena, const char *path, bool *missing);

#endif

/* Whole files in, and files replaced in one step. A failure's message is the cause alone, such as
 * "Permission denied", and the caller names the file. */
#ifndef COMPILER_SUPPORT_FILE_H
#define COMPILER_SUPPORT_FILE_H

#include "compiler/support/memory.h"

#include <stdio.h>

/* A NUL follows the bytes. */
typedef struct file_data {
    char *bytes;
    size_t size;
} file_data;

/* Reads a regular file. One of more than `limit` bytes is not read, and fails with
 * KILN_ERROR_LIMIT; a missing one fails with KILN_ERROR_NOT_FOUND. With a NULL `arena` the caller
 * frees the bytes. */
bool file_read(kiln_arena *arena, const char *path, size_t limit, file_data *data,
               kiln_error *error);

/* A file on its way to `path`. It has no name until it is committed, so readers see the old file
 * or the whole new one, and a process that is killed leaves nothing behind. */
typedef struct replacement {
    FILE *stream; /* for writing, seeking and reading back */
    char *path;
    char *temporary; /* its name meanwhile, on a file system that demands one */
} replacement;

/* Makes the folders that `path` needs. A symbolic link is followed, and stays. */
bool replacement_begin(replacement *file, const char *path, kiln_error *error);
/* Each ends the replacement. Committing notices any earlier failed write to `stream`. */
bool replacement_commit(replacement *file, kiln_error *error);
void replacement_abandon(replacement *file);

/* All three steps, for bytes that are in memory. */
bool file_replace(const char *path, const void *bytes, size_t size, kiln_error *error);

/* Makes `path` and the folders above it, where they are missing. */
bool folder_make(const char *path, kiln_error *error);

#endif

/* Reading whole files; staged.h writes them. A failure's message is the cause alone, such as
 * "Permission denied", and the caller names the file. */
#ifndef COMPILER_OS_FILE_H
#define COMPILER_OS_FILE_H

#include "compiler/support/memory.h"

#include <sys/stat.h>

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

bool file_check_regular(const struct stat *status, kiln_error *error);

/* Makes `path` and the folders above it, where they are missing. */
bool folder_make(const char *path, kiln_error *error);

#endif

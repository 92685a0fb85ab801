/* A file that is changed where it lies, while others may be reading it. An error's message gives
 * the cause and not the path. */
#ifndef COMPILER_OS_AMENDMENT_H
#define COMPILER_OS_AMENDMENT_H

#include "compiler/os/file.h"

typedef struct amendment {
    intptr_t handle;
} amendment;

/* Fails if another process is amending the file, or if it has a second name, under which it should
 * stay as it is. `status` is of the one that was opened. */
bool amendment_open(amendment *file, const char *path, file_status *status);
bool amendment_write(const amendment *file, uint64_t offset, const void *bytes, size_t size,
                     kiln_error *error);
void amendment_close(amendment *file);

#endif

/* Listing and making folders. */
#ifndef COMPILER_OS_FOLDER_H
#define COMPILER_OS_FOLDER_H

#include "compiler/support/memory.h"

typedef struct folder_entry {
    const char *name;
    bool regular; /* known to be a regular file; for the others, ask file_examine */
} folder_entry;

typedef LIST(folder_entry) folder_entries;

/* In no particular order, and without "." and "..". A failure gives no entries. */
bool folder_list(kiln_arena *arena, const char *path, folder_entries *entries, kiln_error *error);

/* Makes `path` and the folders above it, where they are missing. */
bool folder_make(const char *path, kiln_error *error);

#endif

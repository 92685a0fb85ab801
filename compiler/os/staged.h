/* A file that is written aside, and then takes its path's place whole. Until then it has no name
 * where the file system allows that, so that a killed process leaves nothing behind. An error's
 * message gives the cause and not the path. */
#ifndef COMPILER_OS_STAGED_H
#define COMPILER_OS_STAGED_H

#include "compiler/support/memory.h"

typedef struct staged_file {
    int descriptor; /* open for reading too */
    kiln_arena arena;
    const char *path;
    const char *folder;
    const char *temporary; /* its name meanwhile, or NULL */
    /* The caller may set it, and then the commit does not wait for the disk. A power cut can leave
     * such a file empty or torn; any other is the old one or the new one, whole. */
    bool expendable;
} staged_file;

/* Makes missing folders, follows a link at `path`, and replaces nothing but a regular file. */
bool staged_open(staged_file *file, const char *path, kiln_error *error);
/* Several threads may write at once. */
bool staged_write(const staged_file *file, uint64_t offset, const void *bytes, size_t size,
                  kiln_error *error);
/* One of these two ends the file, whatever the result. */
bool staged_commit(staged_file *file, kiln_error *error);
void staged_discard(staged_file *file);

/* Opens, writes and commits. */
bool staged_replace(const char *path, const void *bytes, size_t size, kiln_error *error);
bool staged_replace_text(const char *path, const char *text, kiln_error *error);

#endif

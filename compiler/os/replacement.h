/* A file that is written aside, and then takes its path's place whole. Until then it has no name
 * where the file system allows that, so that a killed process leaves nothing behind. An error's
 * message gives the cause and not the path. */
#ifndef COMPILER_OS_REPLACEMENT_H
#define COMPILER_OS_REPLACEMENT_H

#include "compiler/support/memory.h"

typedef struct replacement {
    intptr_t handle; /* as a kiln_file has it, and open for reading too */
    kiln_arena arena;
    const char *path;
    const char *folder;    /* NULL if `path` is a stream */
    const char *temporary; /* its name meanwhile, or NULL */
    /* The caller may set it, and then the commit does not wait for the disk. A power cut can leave
     * such a file empty or torn; any other is the old one or the new one, whole. */
    bool expendable;
} replacement;

/* Makes missing folders, follows a link at `path`, and replaces nothing but a regular file, whose
 * permissions it keeps. A stream at `path` is sent the bytes by the commit. */
bool replacement_open(replacement *file, const char *path, kiln_error *error);
/* Several threads may write at once. */
bool replacement_write(const replacement *file, uint64_t offset, const void *bytes, size_t size,
                       kiln_error *error);
/* One of these two ends the file, whatever the result. */
bool replacement_commit(replacement *file, kiln_error *error);
void replacement_discard(replacement *file);

/* Opens, writes and commits. */
bool file_replace(const char *path, const void *bytes, size_t size, kiln_error *error);
bool file_replace_text(const char *path, const char *text, kiln_error *error);

#endif

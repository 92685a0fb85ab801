/* A file that is written aside, and then takes its path's place whole. Until then it has no name
 * where the file system allows that, so that a killed process leaves nothing behind. An error's
 * message gives the cause and not the path. */
#ifndef COMPILER_SUPPORT_STAGED_H
#define COMPILER_SUPPORT_STAGED_H

#include <kiln/core.h>

typedef struct staged_file {
    int descriptor; /* open for reading too */
    char *path;
    char *temporary; /* its name meanwhile, or NULL */
    /* The caller may set it: losing the file in a power cut matters less than waiting for the disk.
     */
    bool rebuildable;
} staged_file;

/* Follows a link at `path`, and refuses to replace anything but a regular file. */
bool staged_open(staged_file *file, const char *path, kiln_error *error);
/* Several threads may write at once. */
bool staged_write(const staged_file *file, uint64_t offset, const void *bytes, size_t size,
                  kiln_error *error);
/* One of these two ends the file, whatever the result. */
bool staged_commit(staged_file *file, kiln_error *error);
void staged_discard(staged_file *file);

/* Opens, writes and commits. */
bool staged_replace(const char *path, const void *bytes, size_t size, kiln_error *error);

#endif

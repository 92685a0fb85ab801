/* Looking at files and reading them; replacement.h writes them.
 *
 * Throughout this folder paths are UTF-8, and "" is the working directory. A failure's message is
 * the cause alone, such as "Permission denied", and the caller names the file. What is missing
 * fails with KILN_ERROR_NOT_FOUND. */
#ifndef COMPILER_OS_FILE_H
#define COMPILER_OS_FILE_H

#include "compiler/os/timestamp.h"
#include "compiler/support/memory.h"

typedef enum file_type {
    FILE_REGULAR = 1,
    FILE_FOLDER,
    FILE_LINK,
    FILE_STREAM,  /* a pipe, a terminal or the like of /dev/null: writing to it replaces nothing */
    FILE_SPECIAL, /* a disk or a socket */
} file_type;

typedef struct file_status {
    file_type type;
    uint64_t identity; /* the same by every path to it */
    uint64_t size;
    timestamp modified;
    timestamp changed; /* moves with a rename too, and no program can set it back */
} file_status;

/* Follows links; those that loop fail with KILN_ERROR_ARGUMENT. A failure zeroes `status`. */
bool file_examine(const char *path, file_status *status, kiln_error *error);
/* The same, but of a link itself. */
bool file_examine_link(const char *path, file_status *status, kiln_error *error);

bool file_exists(const char *path);
bool is_folder(const char *path);
bool is_stream(const char *path);
/* Whether both exist, and are one file. */
bool same_file(const char *a, const char *b);
bool file_check_regular(const file_status *status, kiln_error *error);

/* A NUL follows the bytes. */
typedef struct file_data {
    char *bytes;
    size_t size;
} file_data;

/* Reads a regular file. One of more than `limit` bytes is not read, and fails with
 * KILN_ERROR_LIMIT. With a NULL `arena` the caller frees the bytes. */
bool file_read(kiln_arena *arena, const char *path, size_t limit, file_data *data,
               kiln_error *error);
/* Reads the first `*size` bytes, and lowers `*size` if the file has fewer. */
bool file_read_start(const char *path, void *buffer, size_t *size, kiln_error *error);
/* Whether it is a regular file with exactly these bytes. */
bool file_holds(const char *path, const void *bytes, size_t size);

/* Is in the names of the hidden files that the tools make for themselves. */
#define OWN_FILE_MARK ".kiln-"

/* These three do what they can. */
/* For a file that may be left torn. No other user may read it; on Windows it is hidden, and has its
 * folder's permissions. It follows no link, and changes the folder only if the file is new. */
void file_overwrite_private(const char *path, const void *bytes, size_t size);
void file_remove(const char *path);
/* A `time` of 0 means now. */
void file_set_modified(const char *path, timestamp time);

/* What the link or junction holds, or NULL if `path` is neither. */
const char *link_read(kiln_arena *arena, const char *path);
/* Whatever is at `path` already stays, and that is no failure. Windows has users make none. */
bool link_make(const char *path, const char *target, kiln_error *error);

#endif

/* A stamp stands for one version of a file: it is a hash of the file's identity, size and times.
 * One of those times moves with every write, and no program can set it back. */
#ifndef COMPILER_CACHE_STAMP_H
#define COMPILER_CACHE_STAMP_H

#include "compiler/os/file.h"

/* Never 0. */
uint64_t stamp_of(const file_status *status);

/* The same, but 0 if the file changed so shortly before `examined_at` that a later write could get
 * the same times. Such a file has to be read. */
uint64_t stamp_if_settled(const file_status *status, timestamp examined_at);

/* Dates the file a microsecond later, which is off the beat of the clock that dates writes, so it
 * is settled at once. Gives its stamp, or 0 where the file system is too coarse for that. */
uint64_t stamp_seal(const char *path);

#endif

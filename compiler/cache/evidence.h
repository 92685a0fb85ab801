/* All that a build has learnt from the file system. If asking again gives the same answers, another
 * build would do just the same. For one thread at a time. */
#ifndef COMPILER_CACHE_EVIDENCE_H
#define COMPILER_CACHE_EVIDENCE_H

#include "compiler/cache/parcel.h"
#include "compiler/os/file.h"
#include "compiler/os/folder.h"

/* Zeroed, it is empty. */
typedef struct evidence {
    parcel answers;
    bool unsettled; /* a file may change again unseen, so the answers prove nothing */
} evidence;

/* Each calls its namesake in compiler/os, and notes the answer unless `self` is NULL. */
bool evidence_examine(evidence *self, const char *path, file_status *status, kiln_error *error);
bool evidence_list(evidence *self, kiln_arena *arena, const char *path, folder_entries *entries,
                   kiln_error *error);
const char *evidence_location(evidence *self, kiln_arena *arena, const char *path);
bool evidence_is_link(evidence *self, const char *path);

/* Notes a small file by its bytes, which serves however lately it was written. */
void evidence_add_contents(evidence *self, const char *path);

/* Whether each of the answers, which it takes, is still the one given. */
bool evidence_holds(parcel_reader *answers);

#endif

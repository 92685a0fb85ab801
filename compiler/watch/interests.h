/* The folder entries that one build depended on, and the inotify watches that cover them.
 *
 * Folders are watched, never files, because a save may put a new file in the old one's place. Each
 * part of each input's path is an entry of interest, so a missing, renamed or relinked folder on
 * the way to a file is seen too. */
#ifndef COMPILER_WATCH_INTERESTS_H
#define COMPILER_WATCH_INTERESTS_H

#include "compiler/os/timestamp.h"
#include "compiler/project/tree.h"

/* Zeroed, it is interested in nothing. */
typedef struct interests {
    kiln_arena arena;
    kiln_map folders; /* by watch descriptor */
    kiln_map entries; /* by entry_key */
} interests;

/* Replaces the set, and adds and removes watches of `notifier` to match. Sets `missed` if an input
 * changed after `since` while no watch covered it. */
bool interests_replace(interests *set, int notifier, input_list inputs, timestamp since,
                       bool *missed, kiln_error *error);

/* The same for names that differ only in letter case, since renaming one to the other mends a
 * build. */
uint64_t entry_key(int descriptor, const char *name);

typedef enum interest {
    INTEREST_NONE,
    INTEREST_KNOWN, /* an input, or a step on the way to one */
    INTEREST_NEW,   /* a search would now find it, or look into it */
} interest;

interest interest_in(const interests *set, int descriptor, const char *name);

/* Whether the entry is a regular file with nothing in it. */
bool entry_is_empty(const interests *set, int descriptor, const char *name);

#endif

/* The folder entries that one build depended on, and the watches that cover them.
 *
 * Folders are watched, never files, because a save may put a new file in the old one's place. Each
 * part of each input's path is such an entry, so a missing, renamed or relinked folder on
 * the way to a file is seen too. */
#ifndef COMPILER_WATCH_WATCHED_H
#define COMPILER_WATCH_WATCHED_H

#include "compiler/os/notifier.h"
#include "compiler/os/timestamp.h"
#include "compiler/project/tree.h"

/* Zeroed, it watches nothing. */
typedef struct watched_set {
    kiln_arena arena;
    kiln_table folders; /* by the notifier's number */
    kiln_table entries; /* by entry_key */
    kiln_table by_path; /* the same */
    bool unsure;        /* of every entry's status */
    bool any_shared;
    uint64_t survey; /* of the shared folders, as a build last saw them */
} watched_set;

/* Replaces the set, and adds and removes watches of `notifier` to match. Sets `missed` if an input
 * changed after `since` while no watch covered it. */
bool watched_replace(watched_set *set, notifier *notifier, input_list inputs, timestamp since,
                     bool *missed, kiln_error *error);

/* The status that `path` had when the set was made, if that was settled and there has been no news
 * of it since; else NULL. */
const file_status *watched_status(const watched_set *set, const char *path);
void watched_forget(watched_set *set, const change *news);

/* A hash of the sizes and times of all that matters in the shared folders. */
uint64_t watched_survey(const watched_set *set);

/* The same for names that differ only in letter case, since renaming one to the other mends a
 * build. */
uint64_t entry_key(int folder, const char *name);

typedef enum entry_role {
    ROLE_NONE,
    ROLE_INPUT, /* an input, or a step on the way to one */
    ROLE_NEW,   /* a search would now find it, or look into it */
} entry_role;

entry_role entry_role_of(const watched_set *set, int folder, const char *name);

/* Whether the entry is a regular file with nothing in it. */
bool entry_is_empty(const watched_set *set, int folder, const char *name);

#endif

/* News of what happens to the entries of folders. */
#ifndef COMPILER_OS_NOTIFIER_H
#define COMPILER_OS_NOTIFIER_H

#include "compiler/support/memory.h"

typedef struct notifier notifier;

typedef enum change_kind {
    CHANGE_CREATED,
    CHANGE_WRITING,    /* written to, and perhaps still open */
    CHANGE_FINISHED,   /* closed after writing, or renamed to this name */
    CHANGE_REMOVED,    /* or renamed away */
    CHANGE_ATTRIBUTES, /* permissions or times */
    CHANGE_UNKNOWN,    /* news was lost, so anything may have changed; it has no name */
} change_kind;

typedef struct change {
    change_kind kind;
    int folder; /* as notifier_add numbered it */
    const char *name;
    bool of_folder; /* the entry is a folder itself */
} change;

/* `root` is the folder that most of the watches will lie in. */
notifier *notifier_create(const char *root, kiln_error *error);
void notifier_destroy(notifier *self);

/* Watches one folder, without those below it. Every path to a folder gives the same number. Add
 * folders before those within them. Fails with KILN_ERROR_LIMIT, and the remedy as its message, if
 * the system allows no more. */
bool notifier_add(notifier *self, const char *path, int *number, kiln_error *error);
void notifier_remove(notifier *self, int number);

/* Whether other machines can change the folder, as on a network, or one that a virtual machine
 * shares with its host. There is no news of what they do. */
bool folder_is_shared(const char *path);

/* Waits until there are changes, which it gives to `take`, or until the process is asked to stop.
 * A negative timeout has no end, but it may return early. `take` says whether the entry matters;
 * where it does not, news of its closing may be left out. */
void notifier_wait(notifier *self, int timeout_ms, bool (*take)(void *user, const change *),
                   void *user);

#endif

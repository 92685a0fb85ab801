/* Waiting until a build's inputs have changed and are whole again. */
#ifndef COMPILER_WATCH_WATCHER_H
#define COMPILER_WATCH_WATCHER_H

#include "compiler/project/tree.h"

typedef struct watcher watcher;

/* `root` is that of the tree. */
watcher *watcher_create(const char *root, kiln_error *error);
/* NULL is allowed. */
void watcher_destroy(watcher *watch);

/* Sleeps until a build is due, which the first one is at once. False once the process has
 * been asked to stop. */
bool watcher_wait(watcher *watch);

/* Watches the inputs of the build that began when watcher_wait returned, in place of the earlier
 * ones. What changed during that build is not missed. Fails if the system refuses more watches. */
bool watcher_follow(watcher *watch, input_list inputs, kiln_error *error);

/* For the builds in between. A change that brings no news, as one made through a hard link, fools
 * it once: watcher_follow then finds that out, and another build is due. */
lookout watcher_lookout(const watcher *watch);

#endif

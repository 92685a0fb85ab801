/* An open folder, which tells of changes to its entries while its thread is in wait_for_news. */
#ifndef COMPILER_OS_WINDOWS_LISTENER_H
#define COMPILER_OS_WINDOWS_LISTENER_H

#include "compiler/os/windows/private.h"

typedef struct listener listener;

/* `action` is a FILE_ACTION_, and `path` starts with the listener's own. Where news was lost,
 * `path` is NULL. */
typedef void listener_callback(void *user, DWORD action, const char *path);

/* With `deep` it hears of all that lies below too. */
listener *listener_open(const char *path, bool deep, listener_callback *hear, void *user,
                        kiln_error *error);
/* Not from a callback. NULL is allowed. */
void listener_close(listener *self);

/* False once its folder has gone. */
bool listener_is_alive(const listener *self);

#endif

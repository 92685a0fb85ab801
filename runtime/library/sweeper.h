/* Freeing what a concluded candidate leaves behind. The system takes milliseconds to free a
 * replaced file or a large block, so that is left to whoever prepares, or else to a thread of its
 * own. */
#ifndef KILN_LIBRARY_SWEEPER_H
#define KILN_LIBRARY_SWEEPER_H

#include "runtime/base/os.h"
#include "runtime/library/staging.h"

typedef struct kiln_leftovers {
    const kiln_layers *files;
    kiln_staging staging;
} kiln_leftovers;

void kiln_leftovers_free(kiln_leftovers *leftovers, const kiln_allocator *allocator);

/* Zeroed, it is idle. Only the GL thread calls it. */
typedef struct kiln_sweeper {
    kiln_leftovers leftovers;
    kiln_thread thread;
    bool started; /* and not yet joined */
    atomic_bool busy;
} kiln_sweeper;

/* Starts a thread that frees them and ends. False, and they are still the caller's, if they are too
 * small for that, if it would run code of the application's, or if the last is not done. */
bool kiln_sweeper_take(kiln_sweeper *self, const kiln_leftovers *leftovers);

void kiln_sweeper_wait(kiln_sweeper *self);

#endif

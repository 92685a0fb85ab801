/* Threads that decode while the GL thread waits for a load, for a library that was given none. */
#ifndef KILN_LIBRARY_HELPERS_H
#define KILN_LIBRARY_HELPERS_H

#include "runtime/library/library.h"

/* More would only wait for the uploads. */
#define KILN_MOST_HELPERS 7

/* Set `library`, and zero the rest. Both functions are called with its lock held. */
typedef struct kiln_helpers {
    kiln_library *library;
    bool called, dismissed;
    uint32_t count;
    kiln_thread threads[KILN_MOST_HELPERS];
} kiln_helpers;

/* Starts them, the first time that the candidate has enough to decode. It cannot fail: where there
 * are no threads, the caller does all the work. */
void kiln_helpers_call(kiln_helpers *helpers);

/* Before the candidate is concluded. Waits for them to end, and lets go of the lock meanwhile. */
void kiln_helpers_dismiss(kiln_helpers *helpers);

#endif

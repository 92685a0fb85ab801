/* Times that can be compared with those of files. */
#ifndef COMPILER_OS_TIMESTAMP_H
#define COMPILER_OS_TIMESTAMP_H

#include <stdint.h>

#define TIMESTAMP_SECOND 1000000000

/* Nanoseconds since 1970. */
typedef uint64_t timestamp;

/* Files are dated by a clock that may lag by a tick. No earlier save is dated after the first of
 * these, and no later one before the second. */
timestamp timestamp_now(void);
timestamp timestamp_last_tick(void);

#endif

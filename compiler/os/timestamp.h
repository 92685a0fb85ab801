/* Times that can be compared with those of files. */
#ifndef COMPILER_OS_TIMESTAMP_H
#define COMPILER_OS_TIMESTAMP_H

#include <stdint.h>
#include <time.h>

#define TIMESTAMP_SECOND 1000000000

/* Nanoseconds since 1970. */
typedef uint64_t timestamp;

static inline timestamp timestamp_of(struct timespec time) {
    return time.tv_sec < 0 ? 0
                           : (timestamp)time.tv_sec * TIMESTAMP_SECOND + (timestamp)time.tv_nsec;
}

static inline struct timespec timestamp_as_timespec(timestamp time) {
    return (struct timespec){(time_t)(time / TIMESTAMP_SECOND), (long)(time % TIMESTAMP_SECOND)};
}

/* The kernel dates a file between CLOCK_REALTIME_COARSE, which lags by up to a tick, and
 * CLOCK_REALTIME. No later save is dated before the first, and no earlier one after the second. */
static inline timestamp timestamp_now(clockid_t clock) {
    struct timespec now = {0};
    clock_gettime(clock, &now);
    return timestamp_of(now);
}

#endif

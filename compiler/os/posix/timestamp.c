#include "compiler/os/timestamp.h"

#include "compiler/os/posix/private.h"

timestamp timestamp_of(struct timespec time) {
    return time.tv_sec < 0 ? 0
                           : (timestamp)time.tv_sec * TIMESTAMP_SECOND + (timestamp)time.tv_nsec;
}

static timestamp read_clock(clockid_t clock) {
    struct timespec now = {0};
    clock_gettime(clock, &now);
    return timestamp_of(now);
}

timestamp timestamp_now(void) {
    return read_clock(CLOCK_REALTIME);
}

timestamp timestamp_last_tick(void) {
    return read_clock(CLOCK_REALTIME_COARSE);
}

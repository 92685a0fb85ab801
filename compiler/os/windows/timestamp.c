#include "compiler/os/timestamp.h"

#include "compiler/os/windows/private.h"

#define TICKS_BEFORE_1970 INT64_C(116444736000000000)
#define TICK 100
/* The clock that dates files moves 64 times a second at its slowest. */
#define LONGEST_LAG (TIMESTAMP_SECOND / 64)

timestamp timestamp_of(int64_t ticks) {
    return ticks < TICKS_BEFORE_1970 ? 0 : (timestamp)(ticks - TICKS_BEFORE_1970) * TICK;
}

int64_t ticks_of(timestamp time) {
    return (int64_t)(time / TICK) + TICKS_BEFORE_1970;
}

timestamp timestamp_now(void) {
    FILETIME now;
    GetSystemTimePreciseAsFileTime(&now);
    return timestamp_of((int64_t)now.dwHighDateTime << 32 | now.dwLowDateTime);
}

timestamp timestamp_last_tick(void) {
    return timestamp_now() - LONGEST_LAG;
}

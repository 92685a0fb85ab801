#include "compiler/cache/stamp.h"

#include "runtime/base/hash.h"

#define MICROSECOND (TIMESTAMP_SECOND / 1000000)
/* Longer than a tick of any system's clock. */
#define FINE_TICK ((timestamp)20000 * MICROSECOND)
/* Of the file systems that keep whole seconds, FAT's is the longest. */
#define COARSE_TICK ((timestamp)2 * TIMESTAMP_SECOND + FINE_TICK)

uint64_t stamp_of(const file_status *status) {
    const uint64_t facts[] = {status->type, status->identity, status->size, status->modified,
                              status->changed};
    return kiln_hash(facts, sizeof facts, 0) | 1;
}

uint64_t stamp_if_settled(const file_status *status, timestamp examined_at) {
    timestamp tick = status->changed % TIMESTAMP_SECOND ? FINE_TICK : COARSE_TICK;
    return status->changed + tick < examined_at ? stamp_of(status) : 0;
}

uint64_t stamp_seal(const char *path) {
    file_status status;
    if (!file_examine(path, &status, NULL) || status.type != FILE_REGULAR) {
        return 0;
    }
    timestamp sealed = status.modified + MICROSECOND;
    file_set_modified(path, sealed);
    return file_examine(path, &status, NULL) && status.modified == sealed ? stamp_of(&status) : 0;
}

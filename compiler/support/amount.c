#include "compiler/support/amount.h"

#include "runtime/base/checked.h"

#include <inttypes.h>

const char *amount_of(kiln_arena *arena, uint64_t count, const char *noun) {
    return arena_format(arena, "%" PRIu64 " %s%s", count, noun, count == 1 ? "" : "s");
}

const char *amount_if_any(kiln_arena *arena, uint64_t count, const char *noun) {
    return count ? arena_format(arena, ", %s", amount_of(arena, count, noun)) : "";
}

const char *amount_of_bytes(kiln_arena *arena, uint64_t size) {
    static const char *const units[] = {"B", "KiB", "MiB", "GiB", "TiB"};
    double scaled = (double)size;
    size_t unit = 0;
    for (; scaled >= 1024 && unit + 1 < KILN_COUNT(units); unit++) {
        scaled /= 1024;
    }
    return arena_format(arena, "%.*f %s", unit > 0, scaled, units[unit]);
}

const char *amount_of_time(kiln_arena *arena, double milliseconds) {
    return milliseconds < 1000 ? arena_format(arena, "%.0f ms", milliseconds)
                               : arena_format(arena, "%.1f s", milliseconds / 1000);
}

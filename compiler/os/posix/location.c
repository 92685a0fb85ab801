#include "compiler/os/location.h"

#include "compiler/os/system.h"
#include "compiler/support/path.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

const char *system_resolve(kiln_arena *arena, const char *path, bool *missing) {
    char found[PATH_MAX];
    if (realpath(*path ? path : ".", found)) {
        return arena_text(arena, found);
    }
    *missing = errno == ENOENT;
    return NULL;
}

const char *location_as_named(kiln_arena *arena, const char *path) {
    char *here = get_current_dir_name();
    const char *whole = path_normalize(arena, path_join(arena, here ? here : "", path));
    free(here);
    return whole;
}

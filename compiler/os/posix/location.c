#include "compiler/os/location.h"

#include "compiler/os/file.h"
#include "compiler/support/path.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

const char *location_of(kiln_arena *arena, const char *path) {
    char found[PATH_MAX];
    if (realpath(*path ? path : ".", found)) {
        return arena_text(arena, found);
    }
    /* A link to a file that is not there yet. Links that loop fail with another error. */
    const char *target = errno == ENOENT ? link_read(arena, path) : NULL;
    const char *folder = path_folder(arena, path);
    if (target) {
        return location_of(arena, path_join(arena, folder, target));
    }
    if (strcmp(folder, path) == 0) {
        return path;
    }
    const char *whole = path_join(arena, location_of(arena, folder), path_name(path));
    /* After a missing folder, ".." leads back to what exists. */
    if (strcmp(path_name(path), "..") == 0) {
        return path_normalize(arena, whole);
    }
    return realpath(whole, found) ? arena_text(arena, found) : whole;
}

const char *location_as_named(kiln_arena *arena, const char *path) {
    char *here = get_current_dir_name();
    const char *whole = path_normalize(arena, path_join(arena, here ? here : "", path));
    free(here);
    return whole;
}

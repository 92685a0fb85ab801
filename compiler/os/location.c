/* The part of location.h that is the same on every system. */
#include "compiler/os/location.h"

#include "compiler/os/system.h"
#include "compiler/support/path.h"

#include <string.h>

const char *location_of(kiln_arena *arena, const char *path) {
    bool missing = false;
    const char *found = system_resolve(arena, path, &missing);
    if (found) {
        return found;
    }
    /* A link to a file that is not there yet. Links that loop fail with another error. */
    const char *target = missing ? link_read(arena, path) : NULL;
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
    found = system_resolve(arena, whole, &missing);
    return found ? found : whole;
}

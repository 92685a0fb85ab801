#include "compiler/output/location.h"

#include "compiler/support/path.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

const char *location_of(kiln_arena *arena, const char *path) {
    char real[PATH_MAX];
    if (realpath(*path ? path : ".", real)) {
        return arena_text(arena, real);
    }
    const char *folder = path_folder(arena, path);
    return strcmp(folder, path) == 0
               ? path
               : path_join(arena, location_of(arena, folder), path_name(path));
}

bool location_same(kiln_arena *arena, const char *path, const char *other) {
    return strcmp(location_of(arena, path), location_of(arena, other)) == 0;
}

#include "compiler/os/location.h"

#include "compiler/support/path.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

const char *location_of(kiln_arena *arena, const char *path) {
    char found[PATH_MAX];
    if (realpath(*path ? path : ".", found)) {
        return arena_text(arena, found);
    }
    /* A link to a file that is not there yet. Links that loop fail with another error. */
    ssize_t length = errno == ENOENT ? readlink(path, found, sizeof found) : -1;
    const char *folder = path_folder(arena, path);
    if (length > 0) {
        const char *target = arena_slice(arena, found, (size_t)length);
        return location_of(arena, path_join(arena, folder, target));
    }
    return strcmp(folder, path) == 0
               ? path
               : path_join(arena, location_of(arena, folder), path_name(path));
}

const char *location_as_named(kiln_arena *arena, const char *path) {
    char *here = get_current_dir_name();
    const char *whole = path_normalize(arena, path_join(arena, here ? here : "", path));
    free(here);
    return whole;
}

bool same_file(const char *a, const char *b) {
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

bool is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

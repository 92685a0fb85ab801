#include "compiler/support/path.h"

#include "compiler/support/text.h"

#include <string.h>

const char *path_join(kiln_arena *arena, const char *folder, const char *name) {
    if (!folder[0] || strcmp(folder, ".") == 0 || name[0] == '/') {
        return arena_text(arena, name);
    }
    size_t length = strlen(folder);
    char *path = arena_new(arena, char, length + strlen(name) + 2);
    stpcpy(stpcpy(mempcpy(path, folder, length), folder[length - 1] == '/' ? "" : "/"), name);
    return path;
}

const char *path_folder(kiln_arena *arena, const char *path) {
    const char *slash = strrchr(path, '/');
    return !slash ? "" : slash == path ? "/" : arena_slice(arena, path, (size_t)(slash - path));
}

const char *path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *path_normalize(kiln_arena *arena, const char *path) {
    char *result = arena_new(arena, char, strlen(path) + 1);
    bool absolute = path[0] == '/';
    char *start = absolute ? stpcpy(result, "/") : result;
    char *end = start;
    size_t depth = 0; /* the parts that a `..` can take away */
    for (size_t length = 0; *path; path += length + strspn(path + length, "/")) {
        length = strcspn(path, "/");
        bool up = length == 2 && path[0] == '.' && path[1] == '.';
        bool empty = length == 0 || (length == 1 && path[0] == '.');
        if (up && depth > 0) {
            char *slash = memrchr(start, '/', (size_t)(end - start));
            end = slash ? slash : start;
            depth--;
        } else if (!empty && !(up && absolute)) {
            end = mempcpy(end == start ? end : stpcpy(end, "/"), path, length);
            depth += up ? 0 : 1;
        }
    }
    *end = '\0';
    return result;
}

const char *path_below(const char *path, const char *folder) {
    size_t length = strlen(folder);
    if (strncmp(path, folder, length) != 0) {
        return NULL;
    }
    const char *rest = path + length;
    if (length > 0 && folder[length - 1] != '/' && *rest++ != '/') {
        return NULL;
    }
    bool leaves = rest[0] == '/' || strcmp(rest, "..") == 0 || strncmp(rest, "../", 3) == 0;
    return rest[0] && !leaves ? rest : NULL;
}

const char *path_folder_named(kiln_arena *arena, const char *path, const char *name) {
    do {
        path = path_folder(arena, path);
    } while (*path_name(path) && strcmp(path_name(path), name) != 0);
    return *path_name(path) ? path : NULL;
}

bool path_fits_a_document(const char *path) {
    return utf8_valid(path) && !strpbrk(path, "\\:");
}

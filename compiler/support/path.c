#include "compiler/support/path.h"

#include "compiler/support/text.h"

#include <ctype.h>
#include <string.h>

size_t path_drive_length(const char *path) {
    return WINDOWS_PATHS && isalpha((unsigned char)path[0]) && path[1] == ':' && path[2] == '/' ? 2
                                                                                                : 0;
}

void path_adopt(char *path) {
    if (!WINDOWS_PATHS) {
        return;
    }
    for (char *slash = path; (slash = strchr(slash, '\\'));) {
        *slash = '/';
    }
    if (strncmp(path, "//?/UNC/", 8) == 0) {
        memmove(path + 2, path + 8, strlen(path + 8) + 1);
    } else if (strncmp(path, "//?/", 4) == 0 && path_drive_length(path + 4)) {
        memmove(path, path + 4, strlen(path + 4) + 1);
    }
}

static const char *after_part(const char *path) {
    path += strcspn(path, "/");
    return path + (*path == '/');
}

size_t path_root_length(const char *path) {
    if (WINDOWS_PATHS && path[0] == '/' && path[1] == '/' && path[2] != '/') {
        return (size_t)(after_part(after_part(path + 2)) - path);
    }
    size_t drive = path_drive_length(path);
    return path[drive] == '/' ? drive + 1 : 0;
}

bool path_is_top(const char *path) {
    return !path[path_root_length(path)];
}

const char *path_join(kiln_arena *arena, const char *folder, const char *name) {
    if (!folder[0] || strcmp(folder, ".") == 0 || path_root_length(name)) {
        return arena_text(arena, name);
    }
    size_t length = strlen(folder);
    char *path = arena_new(arena, char, length + strlen(name) + 2);
    stpcpy(stpcpy(mempcpy(path, folder, length), folder[length - 1] == '/' ? "" : "/"), name);
    return path;
}

const char *path_folder(kiln_arena *arena, const char *path) {
    size_t length = (size_t)(path_name(path) - path);
    return arena_slice(arena, path, length > path_root_length(path) ? length - 1 : length);
}

const char *path_name(const char *path) {
    path += path_root_length(path);
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *path_normalize(kiln_arena *arena, const char *path) {
    char *result = arena_new(arena, char, strlen(path) + 1);
    size_t root_length = path_root_length(path);
    bool absolute = root_length > 0;
    char *start = mempcpy(result, path, root_length);
    path += root_length;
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
    bool leaves = path_root_length(rest) || strcmp(rest, "..") == 0 || strncmp(rest, "../", 3) == 0;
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

#include "compiler/os/folder.h"

#include "compiler/os/file.h"
#include "compiler/os/posix/private.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static const struct dirent *next_entry(DIR *stream) {
    errno = 0;
    return readdir(stream);
}

bool folder_list(kiln_arena *arena, const char *path, folder_entries *entries, kiln_error *error) {
    *entries = (folder_entries){0};
    DIR *stream = opendir(system_path(path));
    if (!stream) {
        return fail_with_errno(error);
    }
    for (const struct dirent *item; (item = next_entry(stream));) {
        if (strcmp(item->d_name, ".") != 0 && strcmp(item->d_name, "..") != 0) {
            *list_add(arena, entries) =
                (folder_entry){arena_text(arena, item->d_name), item->d_type == DT_REG};
        }
    }
    bool whole = errno == 0 || fail_with_errno(error);
    closedir(stream);
    entries->count = whole ? entries->count : 0;
    return whole;
}

bool folder_make(const char *path, kiln_error *error) {
    char *partial = must(strdup(path));
    int cause = 0;
    for (char *end = partial; *end && !cause;) {
        end = strchrnul(end + 1, '/');
        char kept = *end;
        *end = '\0';
        cause = mkdir(partial, 0777) == 0 || errno == EEXIST ? 0 : errno;
        *end = kept;
    }
    free(partial);
    if (!cause && !is_folder(path)) {
        cause = ENOTDIR;
    }
    return !cause || kiln_fail(error, KILN_ERROR_IO, "%s", strerror(cause));
}

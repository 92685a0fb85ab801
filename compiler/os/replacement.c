/* The part of replacement.h that is the same on every system. */
#include "compiler/os/replacement.h"

#include "compiler/os/folder.h"
#include "compiler/os/location.h"
#include "compiler/os/system.h"
#include "compiler/support/path.h"

#include <string.h>

/* A stream cannot be read back or written out of order, so the bytes wait in a scratch file. */
static bool open_for_stream(replacement *file, const char *path, kiln_error *error) {
    file->path = arena_text(&file->arena, path);
    return system_open_scratch(file, error);
}

static bool open_for_file(replacement *file, const char *path, kiln_error *error) {
    file->path = location_of(&file->arena, path);
    file->folder = path_folder(&file->arena, file->path);
    file_status status;
    return folder_make(file->folder, error) &&
           (!file_examine(file->path, &status, NULL) || file_check_regular(&status, error)) &&
           system_open_beside(file, error);
}

bool replacement_open(replacement *file, const char *path, kiln_error *error) {
    *file = (replacement){0};
    bool opened = (is_stream(path) ? open_for_stream : open_for_file)(file, path, error);
    if (!opened) {
        kiln_arena_free(&file->arena);
    }
    return opened;
}

bool file_replace(const char *path, const void *bytes, size_t size, kiln_error *error) {
    replacement file;
    if (!replacement_open(&file, path, error)) {
        return false;
    }
    if (!replacement_write(&file, 0, bytes, size, error)) {
        replacement_discard(&file);
        return false;
    }
    return replacement_commit(&file, error);
}

bool file_replace_text(const char *path, const char *text, kiln_error *error) {
    return file_replace(path, text, strlen(text), error);
}

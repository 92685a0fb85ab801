/* The part of replacement.h that is the same on every system. */
#include "compiler/os/replacement.h"

#include <string.h>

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

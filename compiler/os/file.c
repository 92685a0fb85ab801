/* The part of file.h that is the same on every system. */
#include "compiler/os/file.h"

#include <stdlib.h>
#include <string.h>

bool file_exists(const char *path) {
    file_status status;
    return file_examine(path, &status, NULL);
}

bool is_folder(const char *path) {
    file_status status;
    return file_examine(path, &status, NULL) && status.type == FILE_FOLDER;
}

bool is_stream(const char *path) {
    file_status status;
    return file_examine(path, &status, NULL) && status.type == FILE_STREAM;
}

bool same_file(const char *a, const char *b) {
    file_status first, second;
    return file_examine(a, &first, NULL) && file_examine(b, &second, NULL) &&
           first.identity == second.identity;
}

bool file_holds(const char *path, const void *bytes, size_t size) {
    file_data now = {0};
    bool same = !is_stream(path) && file_read(NULL, path, size, &now, NULL) && now.size == size &&
                memcmp(now.bytes, bytes, size) == 0;
    free(now.bytes);
    return same;
}

bool file_check_regular(const file_status *status, kiln_error *error) {
    return status->type == FILE_REGULAR ||
           kiln_fail(error, KILN_ERROR_IO, "it is %s, and not a regular file",
                     status->type == FILE_FOLDER ? "a folder" : "a device, pipe or socket");
}

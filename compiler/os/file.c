/* The part of file.h that is the same on every system. */
#include "compiler/os/file.h"

bool file_exists(const char *path) {
    file_status status;
    return file_examine(path, &status, NULL);
}

bool is_folder(const char *path) {
    file_status status;
    return file_examine(path, &status, NULL) && status.type == FILE_FOLDER;
}

bool same_file(const char *a, const char *b) {
    file_status first, second;
    return file_examine(a, &first, NULL) && file_examine(b, &second, NULL) &&
           first.identity == second.identity;
}

bool file_check_regular(const file_status *status, kiln_error *error) {
    return status->type == FILE_REGULAR ||
           kiln_fail(error, KILN_ERROR_IO, "it is %s, and not a regular file",
                     status->type == FILE_FOLDER ? "a folder" : "a device, pipe or socket");
}

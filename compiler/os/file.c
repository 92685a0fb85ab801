/* The part of file.h that is the same on every system. */
#include "compiler/os/file.h"

#include "compiler/os/system.h"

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

static bool read_whole(kiln_arena *arena, const kiln_file *file, size_t size, file_data *data,
                       kiln_error *error) {
    char *bytes = arena ? kiln_arena_allocate(arena, size + 1, 1, NULL) : malloc(size + 1);
    if (!bytes) {
        return kiln_fail(error, KILN_ERROR_MEMORY, "out of memory for its %zu bytes", size);
    }
    if (!system_read(file, bytes, &size, error)) {
        free(arena ? NULL : bytes);
        return false;
    }
    bytes[size] = '\0';
    *data = (file_data){bytes, size};
    return true;
}

bool file_read(kiln_arena *arena, const char *path, size_t limit, file_data *data,
               kiln_error *error) {
    kiln_file file;
    file_status status;
    if (!system_open(path, &file, &status, error)) {
        return false;
    }
    bool done = status.size > limit ? kiln_fail(error, KILN_ERROR_LIMIT,
                                                "it has %llu bytes, and the limit is %zu MiB",
                                                (unsigned long long)status.size, limit >> 20)
                                    : read_whole(arena, &file, (size_t)status.size, data, error);
    kiln_file_close(&file);
    return done;
}

bool file_read_start(const char *path, void *buffer, size_t *size, kiln_error *error) {
    kiln_file file;
    file_status status;
    if (!system_open(path, &file, &status, error)) {
        return false;
    }
    bool done = system_read(&file, buffer, size, error);
    kiln_file_close(&file);
    return done;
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

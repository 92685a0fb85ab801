#include "compiler/os/file.h"

#include "compiler/os/location.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool fail_with_cause(kiln_error *error, int cause) {
    bool missing = cause == ENOENT || cause == ENOTDIR;
    return kiln_fail(error, missing ? KILN_ERROR_NOT_FOUND : KILN_ERROR_IO, "%s", strerror(cause));
}

bool file_check_regular(const struct stat *status, kiln_error *error) {
    return S_ISREG(status->st_mode) ||
           kiln_fail(error, KILN_ERROR_IO, "it is %s, and not a regular file",
                     S_ISDIR(status->st_mode) ? "a folder" : "a device, pipe or socket");
}

static bool measure(int descriptor, size_t limit, size_t *size, kiln_error *error) {
    struct stat status;
    if (fstat(descriptor, &status) != 0) {
        return fail_with_cause(error, errno);
    }
    if (!file_check_regular(&status, error)) {
        return false;
    }
    if ((uint64_t)status.st_size > limit) {
        return kiln_fail(error, KILN_ERROR_LIMIT, "it has %lld bytes, and the limit is %zu MiB",
                         (long long)status.st_size, limit >> 20);
    }
    *size = (size_t)status.st_size;
    return true;
}

/* A file that shrinks meanwhile gives what it still has. */
static bool fill(int descriptor, file_data *data, size_t size, kiln_error *error) {
    for (ssize_t count = 1; data->size < size && count != 0;) {
        count = read(descriptor, data->bytes + data->size, size - data->size);
        if (count < 0 && errno != EINTR) {
            return fail_with_cause(error, errno);
        }
        data->size += count < 0 ? 0 : (size_t)count;
    }
    data->bytes[data->size] = '\0';
    return true;
}

bool file_read(kiln_arena *arena, const char *path, size_t limit, file_data *data,
               kiln_error *error) {
    /* Without O_NONBLOCK, opening a pipe would wait for a writer. */
    int descriptor = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (descriptor < 0) {
        return fail_with_cause(error, errno);
    }
    size_t size = 0;
    file_data whole = {0};
    bool done = measure(descriptor, limit, &size, error);
    if (done) {
        whole.bytes = arena ? arena_new(arena, char, size + 1) : must(malloc(size + 1));
        done = fill(descriptor, &whole, size, error);
    }
    close(descriptor);
    if (done) {
        *data = whole;
    } else if (!arena) {
        free(whole.bytes);
    }
    return done;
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
    if (!cause && path[0] && !is_folder(path)) {
        cause = ENOTDIR;
    }
    return !cause || kiln_fail(error, KILN_ERROR_IO, "%s", strerror(cause));
}

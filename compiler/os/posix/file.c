#include "compiler/os/file.h"

#include "compiler/os/posix/private.h"
#include "compiler/os/system.h"
#include "runtime/base/hash.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool fail_with_errno(kiln_error *error) {
    kiln_code code = errno == ENOENT || errno == ENOTDIR ? KILN_ERROR_NOT_FOUND
                     : errno == ENOMEM                   ? KILN_ERROR_MEMORY
                     : errno == ELOOP                    ? KILN_ERROR_ARGUMENT
                                                         : KILN_ERROR_IO;
    return kiln_fail(error, code, "%s", strerror(errno));
}

static file_type type_of(mode_t mode) {
    return S_ISREG(mode)                     ? FILE_REGULAR
           : S_ISDIR(mode)                   ? FILE_FOLDER
           : S_ISLNK(mode)                   ? FILE_LINK
           : S_ISCHR(mode) || S_ISFIFO(mode) ? FILE_STREAM
                                             : FILE_SPECIAL;
}

/* `result` is that of the call which filled `found`. */
static bool take_status(int result, const struct stat *found, file_status *status,
                        kiln_error *error) {
    if (result != 0) {
        *status = (file_status){0};
        return fail_with_errno(error);
    }
    *status = (file_status){
        .type = type_of(found->st_mode),
        .identity = kiln_hash(&found->st_ino, sizeof found->st_ino, found->st_dev),
        .size = (uint64_t)found->st_size,
        .modified = timestamp_of(found->st_mtim),
        .changed = timestamp_of(found->st_ctim),
    };
    return true;
}

bool file_examine(const char *path, file_status *status, kiln_error *error) {
    struct stat found;
    return take_status(stat(system_path(path), &found), &found, status, error);
}

bool file_examine_link(const char *path, file_status *status, kiln_error *error) {
    struct stat found;
    return take_status(lstat(system_path(path), &found), &found, status, error);
}

bool examine_open(int descriptor, file_status *status, kiln_error *error) {
    struct stat found;
    return take_status(fstat(descriptor, &found), &found, status, error);
}

bool system_open(const char *path, kiln_file *file, file_status *status, kiln_error *error) {
    /* Without O_NONBLOCK, opening a pipe would wait for a writer. */
    int descriptor = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (descriptor < 0) {
        return fail_with_errno(error);
    }
    if (!examine_open(descriptor, status, error) || !file_check_regular(status, error)) {
        close(descriptor);
        return false;
    }
    file->handle = descriptor;
    return true;
}

bool system_read(const kiln_file *file, char *buffer, size_t *size, kiln_error *error) {
    size_t done = 0;
    for (ssize_t count = 1; done < *size && count != 0;) {
        count = read((int)file->handle, buffer + done, *size - done);
        if (count < 0 && errno != EINTR) {
            return fail_with_errno(error);
        }
        done += count < 0 ? 0 : (size_t)count;
    }
    *size = done;
    return true;
}

bool write_whole(int descriptor, uint64_t offset, const void *bytes, size_t size,
                 kiln_error *error) {
    for (size_t done = 0; done < size;) {
        ssize_t written =
            pwrite(descriptor, (const char *)bytes + done, size - done, (off_t)(offset + done));
        if (written < 0 && errno != EINTR) {
            return fail_with_errno(error);
        }
        done += written < 0 ? 0 : (size_t)written;
    }
    return true;
}

/* It is cut afterwards, since ext4 waits for the disk when a file that was emptied is closed. */
void file_overwrite_private(const char *path, const void *bytes, size_t size) {
    int descriptor = open(path, O_WRONLY | O_CREAT | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC, 0600);
    if (descriptor < 0) {
        return;
    }
    if (!write_whole(descriptor, 0, bytes, size, NULL) || ftruncate(descriptor, (off_t)size) != 0) {
        unlink(path);
    }
    close(descriptor);
}

void file_remove(const char *path) {
    unlink(path);
}

void file_set_modified(const char *path, timestamp time) {
    const struct timespec times[2] = {
        {.tv_nsec = UTIME_OMIT},
        {(time_t)(time / TIMESTAMP_SECOND), time ? (long)(time % TIMESTAMP_SECOND) : UTIME_NOW},
    };
    utimensat(AT_FDCWD, path, times, 0);
}

const char *link_read(kiln_arena *arena, const char *path) {
    char target[PATH_MAX];
    ssize_t length = readlink(path, target, sizeof target);
    return length > 0 ? arena_slice(arena, target, (size_t)length) : NULL;
}

bool link_make(const char *path, const char *target, kiln_error *error) {
    return symlink(target, path) == 0 || errno == EEXIST || fail_with_errno(error);
}

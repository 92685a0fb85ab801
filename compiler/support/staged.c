#include "compiler/support/staged.h"

#include "compiler/support/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <unistd.h>

static bool fail_with_errno(kiln_error *error) {
    return kiln_fail(error, KILN_ERROR_IO, "%s", strerror(errno));
}

/* Hidden, so that no search for assets finds it, and random, so that racing builds do not meet. */
static char *temporary_name(const char *path) {
    const char *slash = strrchr(path, '/');
    int folder_length = slash ? (int)(slash + 1 - path) : 0;
    unsigned long long number = 0;
    char *name = NULL;
    bool made = getrandom(&number, sizeof number, 0) == sizeof number &&
                asprintf(&name, "%.*s.kiln-%016llx", folder_length, path, number) >= 0;
    return must(made ? name : NULL);
}

/* Naming it later takes /proc, which a bare chroot lacks. */
static int open_unnamed(const char *path) {
    if (access("/proc/self/fd", F_OK) != 0) {
        return -1;
    }
    char *copy = must(strdup(path));
    int descriptor = open(dirname(copy), O_TMPFILE | O_RDWR | O_CLOEXEC, 0666);
    free(copy);
    return descriptor;
}

bool staged_open(staged_file *file, const char *path, kiln_error *error) {
    struct stat status;
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode)) {
        return kiln_fail(error, KILN_ERROR_IO, "it is %s, and not a regular file",
                         S_ISDIR(status.st_mode) ? "a folder" : "a device, pipe or socket");
    }
    char *target = realpath(path, NULL);
    *file = (staged_file){.path = target ? target : must(strdup(path))};
    file->descriptor = open_unnamed(file->path);
    if (file->descriptor < 0) {
        /* Network and shared folders have no unnamed files. */
        file->temporary = temporary_name(file->path);
        file->descriptor = open(file->temporary, O_CREAT | O_EXCL | O_RDWR | O_CLOEXEC, 0666);
    }
    if (file->descriptor < 0) {
        fail_with_errno(error);
        free(file->temporary);
        free(file->path);
        return false;
    }
    return true;
}

bool staged_write(const staged_file *file, uint64_t offset, const void *bytes, size_t size,
                  kiln_error *error) {
    for (size_t done = 0; done < size;) {
        ssize_t written = pwrite(file->descriptor, (const char *)bytes + done, size - done,
                                 (off_t)(offset + done));
        if (written < 0 && errno != EINTR) {
            return fail_with_errno(error);
        }
        done += written < 0 ? 0 : (size_t)written;
    }
    return true;
}

/* A link cannot replace a file, so an unnamed one gets a name that a rename can then move. */
static bool give_name(staged_file *file) {
    char self[32];
    snprintf(self, sizeof self, "/proc/self/fd/%d", file->descriptor);
    file->temporary = temporary_name(file->path);
    return linkat(AT_FDCWD, self, AT_FDCWD, file->temporary, AT_SYMLINK_FOLLOW) == 0;
}

/* A network file system may report a full disk only when a descriptor is closed. */
static bool flush(const staged_file *file) {
    return close(dup(file->descriptor)) == 0;
}

/* ext4 starts writing a file to disk when it is renamed over another, which takes a third of a
 * rebuild. An exchange is as atomic, and leaves the old file to be discarded. */
static bool take_place(const staged_file *file) {
    return (file->rebuildable &&
            renameat2(AT_FDCWD, file->temporary, AT_FDCWD, file->path, RENAME_EXCHANGE) == 0) ||
           rename(file->temporary, file->path) == 0;
}

bool staged_commit(staged_file *file, kiln_error *error) {
    bool done = (flush(file) && (file->temporary || give_name(file)) && take_place(file)) ||
                fail_with_errno(error);
    staged_discard(file);
    return done;
}

void staged_discard(staged_file *file) {
    close(file->descriptor);
    if (file->temporary) {
        unlink(file->temporary);
    }
    free(file->temporary);
    free(file->path);
    *file = (staged_file){.descriptor = -1};
}

bool staged_replace(const char *path, const void *bytes, size_t size, kiln_error *error) {
    staged_file file;
    if (!staged_open(&file, path, error)) {
        return false;
    }
    if (!staged_write(&file, 0, bytes, size, error)) {
        staged_discard(&file);
        return false;
    }
    return staged_commit(&file, error);
}

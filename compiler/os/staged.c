#include "compiler/os/staged.h"

#include "compiler/os/file.h"
#include "compiler/os/location.h"
#include "compiler/support/path.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool fail_with_errno(kiln_error *error) {
    return kiln_fail(error, KILN_ERROR_IO, "%s", strerror(errno));
}

/* Hidden, so that no search for assets finds it, and random, so that racing builds do not meet. */
static void choose_temporary_name(staged_file *file) {
    unsigned long long number = 0;
    must(getentropy(&number, sizeof number) == 0 ? file : NULL);
    file->temporary = arena_format(&file->arena, "%s/.kiln-%016llx", file->folder, number);
}

/* Naming it later takes /proc, which a bare chroot lacks. */
static int open_unnamed(const char *folder) {
    return access("/proc/self/fd", F_OK) == 0 ? open(folder, O_TMPFILE | O_RDWR | O_CLOEXEC, 0666)
                                              : -1;
}

static bool open_beside(staged_file *file, kiln_error *error) {
    file->descriptor = open_unnamed(file->folder);
    if (file->descriptor < 0) {
        /* Network and shared folders have no unnamed files. */
        choose_temporary_name(file);
        file->descriptor = open(file->temporary, O_CREAT | O_EXCL | O_RDWR | O_CLOEXEC, 0666);
    }
    return file->descriptor >= 0 || fail_with_errno(error);
}

bool staged_open(staged_file *file, const char *path, kiln_error *error) {
    *file = (staged_file){0};
    file->path = location_of(&file->arena, path);
    file->folder = path_folder(&file->arena, file->path);
    struct stat status;
    bool opened = folder_make(file->folder, error) &&
                  (stat(path, &status) != 0 || file_check_regular(&status, error)) &&
                  open_beside(file, error);
    if (!opened) {
        kiln_arena_free(&file->arena);
    }
    return opened;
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
    choose_temporary_name(file);
    return linkat(AT_FDCWD, self, AT_FDCWD, file->temporary, AT_SYMLINK_FOLLOW) == 0;
}

/* A network file system may report a full disk only at a sync, or when a descriptor is closed. */
static bool flush(const staged_file *file) {
    return file->expendable ? close(dup(file->descriptor)) == 0 : fsync(file->descriptor) == 0;
}

/* ext4 starts writing a file to disk when it is renamed over another, which takes a third of a
 * rebuild. An exchange is as atomic, and leaves the old file to be discarded. */
static bool take_place(const staged_file *file) {
    return (file->expendable &&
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
    kiln_arena_free(&file->arena);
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

bool staged_replace_text(const char *path, const char *text, kiln_error *error) {
    return staged_replace(path, text, strlen(text), error);
}

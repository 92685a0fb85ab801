#include "compiler/os/replacement.h"

#include "compiler/os/file.h"
#include "compiler/os/posix/private.h"
#include "compiler/os/system.h"
#include "compiler/support/path.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

static int descriptor_of(const replacement *file) {
    return (int)file->handle;
}

/* Hidden, so that no search for assets finds it, and random, so that racing builds do not meet. */
static void choose_temporary_name(replacement *file) {
    unsigned long long number = 0;
    must(getentropy(&number, sizeof number) == 0 ? file : NULL);
    file->temporary =
        arena_format(&file->arena, "%s/" OWN_FILE_MARK "%016llx", file->folder, number);
}

/* Naming it later takes /proc, which a bare chroot lacks. */
static int open_unnamed(const char *folder) {
    return access("/proc/self/fd", F_OK) == 0 ? open(folder, O_TMPFILE | O_RDWR | O_CLOEXEC, 0666)
                                              : -1;
}

/* As far as the file system has them, and this user may give them. */
static void copy_permissions(const replacement *file) {
    static const char access_list[] = "system.posix_acl_access";
    int descriptor = descriptor_of(file);
    struct stat old;
    if (stat(file->path, &old) != 0) {
        return;
    }
    if (fchown(descriptor, old.st_uid, old.st_gid) != 0 &&
        fchown(descriptor, (uid_t)-1, old.st_gid) != 0) {
        /* It now has another group, which gets no more than everyone had. */
        old.st_mode &= ~(mode_t)S_IRWXG | (old.st_mode & S_IRWXO) << 3;
    }
    char entries[4096];
    ssize_t size = getxattr(file->path, access_list, entries, sizeof entries);
    if (size > 0) {
        fsetxattr(descriptor, access_list, entries, (size_t)size, 0);
    } else {
        fremovexattr(descriptor, access_list);
    }
    fchmod(descriptor, old.st_mode & ACCESSPERMS);
}

bool system_open_beside(replacement *file, kiln_error *error) {
    file->handle = open_unnamed(file->folder);
    if (file->handle < 0) {
        /* Network and shared folders have no unnamed files. */
        choose_temporary_name(file);
        file->handle = open(file->temporary, O_CREAT | O_EXCL | O_RDWR | O_CLOEXEC, 0666);
    }
    if (file->handle < 0) {
        return fail_with_errno(error);
    }
    copy_permissions(file);
    return true;
}

bool system_open_scratch(replacement *file, kiln_error *error) {
    FILE *scratch = tmpfile();
    if (!scratch) {
        return fail_with_errno(error);
    }
    file->handle = fcntl(fileno(scratch), F_DUPFD_CLOEXEC, 0);
    bool opened = file->handle >= 0 || fail_with_errno(error);
    fclose(scratch);
    return opened;
}

bool replacement_write(const replacement *file, uint64_t offset, const void *bytes, size_t size,
                       kiln_error *error) {
    return write_whole(descriptor_of(file), offset, bytes, size, error);
}

/* A link cannot replace a file, so an unnamed one gets a name that a rename can then move. */
static bool give_name(replacement *file) {
    char self[32];
    snprintf(self, sizeof self, "/proc/self/fd/%d", descriptor_of(file));
    choose_temporary_name(file);
    return linkat(AT_FDCWD, self, AT_FDCWD, file->temporary, AT_SYMLINK_FOLLOW) == 0;
}

/* A network file system may report a full disk only at a sync, or when a descriptor is closed. */
static bool flush(const replacement *file) {
    return file->expendable ? close(dup(descriptor_of(file))) == 0
                            : fsync(descriptor_of(file)) == 0;
}

/* ext4 starts writing a file to disk when it is renamed over another, which takes a third of a
 * rebuild. An exchange is as atomic, and leaves the old file to be discarded. */
static bool take_place(const replacement *file) {
    return (file->expendable &&
            renameat2(AT_FDCWD, file->temporary, AT_FDCWD, file->path, RENAME_EXCHANGE) == 0) ||
           rename(file->temporary, file->path) == 0;
}

static bool send_to_stream(const replacement *file) {
    FILE *stream = fopen(file->path, "we");
    if (!stream) {
        return false;
    }
    char buffer[64 << 10];
    ssize_t size;
    do {
        size = read(descriptor_of(file), buffer, sizeof buffer);
    } while (size > 0 && fwrite(buffer, 1, (size_t)size, stream) == (size_t)size);
    return fclose(stream) == 0 && size == 0;
}

static bool move_into_place(replacement *file) {
    return flush(file) && (file->temporary || give_name(file)) && take_place(file);
}

bool replacement_commit(replacement *file, kiln_error *error) {
    bool done =
        (file->folder ? move_into_place(file) : send_to_stream(file)) || fail_with_errno(error);
    replacement_discard(file);
    return done;
}

void replacement_discard(replacement *file) {
    close(descriptor_of(file));
    if (file->temporary) {
        unlink(file->temporary);
    }
    kiln_arena_free(&file->arena);
    *file = (replacement){.handle = -1};
}

#include "compiler/os/amendment.h"

#include "compiler/os/posix/private.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

static bool has_one_name(int descriptor) {
    struct stat found;
    return fstat(descriptor, &found) == 0 && found.st_nlink == 1;
}

bool amendment_open(amendment *file, const char *path, file_status *status) {
    int descriptor = open(path, O_WRONLY | O_NONBLOCK | O_CLOEXEC);
    if (descriptor < 0) {
        return false;
    }
    file->handle = descriptor;
    bool ok = flock(descriptor, LOCK_EX | LOCK_NB) == 0 && has_one_name(descriptor) &&
              examine_open(descriptor, status, NULL);
    if (!ok) {
        amendment_close(file);
    }
    return ok;
}

bool amendment_write(const amendment *file, uint64_t offset, const void *bytes, size_t size,
                     kiln_error *error) {
    return write_whole((int)file->handle, offset, bytes, size, error);
}

void amendment_close(amendment *file) {
    close((int)file->handle);
    file->handle = -1;
}

#include "compiler/os/notifier.h"

#include "compiler/os/posix/private.h"
#include "runtime/base/checked.h"

#include <errno.h>
#include <poll.h>
#include <stdalign.h>
#include <stdlib.h>
#include <string.h>
#include <sys/inotify.h>
#include <sys/vfs.h>
#include <unistd.h>

#define EVENTS                                                                                     \
    (IN_CREATE | IN_DELETE | IN_MOVE | IN_MODIFY | IN_CLOSE_WRITE | IN_ATTRIB | IN_EXCL_UNLINK)

struct notifier {
    int descriptor;
};

notifier *notifier_create(const char *root, kiln_error *error) {
    (void)root;
    int descriptor = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
    if (descriptor < 0) {
        kiln_fail(error, KILN_ERROR_IO, "cannot watch files: %s%s", strerror(errno),
                  errno == EMFILE ? "; raise fs.inotify.max_user_instances" : "");
        return NULL;
    }
    notifier *self = must(malloc(sizeof *self));
    self->descriptor = descriptor;
    return self;
}

void notifier_destroy(notifier *self) {
    close(self->descriptor);
    free(self);
}

bool notifier_add(notifier *self, const char *path, int *number, kiln_error *error) {
    *number = inotify_add_watch(self->descriptor, system_path(path), EVENTS | IN_ONLYDIR);
    if (*number < 0 && (errno == ENOSPC || errno == ENOMEM)) {
        return kiln_fail(error, KILN_ERROR_LIMIT, "raise fs.inotify.max_user_watches");
    }
    return *number >= 0 || fail_with_errno(error);
}

void notifier_remove(notifier *self, int number) {
    inotify_rm_watch(self->descriptor, number);
}

bool folder_is_shared(const char *path) {
    static const uint32_t types[] = {
        0x6969,     /* NFS */
        0xFF534D42, /* CIFS */
        0xFE534D42, /* SMB 2 */
        0x01021997, /* 9P, as in WSL */
        0x65735546, /* FUSE: sshfs, virtiofs, VMware and Docker Desktop */
        0x786F4256, /* VirtualBox */
        0x00C36400, /* Ceph */
    };
    struct statfs system;
    bool known = statfs(system_path(path), &system) == 0;
    for (size_t i = 0; known && i < KILN_COUNT(types); i++) {
        if ((uint32_t)system.f_type == types[i]) {
            return true;
        }
    }
    return false;
}

static change_kind kind_of(uint32_t mask) {
    return mask & (IN_Q_OVERFLOW | IN_UNMOUNT)  ? CHANGE_UNKNOWN
           : mask & (IN_DELETE | IN_MOVED_FROM) ? CHANGE_REMOVED
           : mask & IN_CREATE                   ? CHANGE_CREATED
           : mask & IN_ATTRIB                   ? CHANGE_ATTRIBUTES
           : mask & IN_MODIFY                   ? CHANGE_WRITING
                                                : CHANGE_FINISHED;
}

void notifier_wait(notifier *self, int timeout_ms, bool (*take)(void *user, const change *),
                   void *user) {
    struct pollfd sources[] = {{stop_descriptor(), POLLIN, 0}, {self->descriptor, POLLIN, 0}};
    poll(sources, 2, timeout_ms);
    alignas(struct inotify_event) char buffer[64 * 1024];
    ssize_t size = read(self->descriptor, buffer, sizeof buffer);
    for (ssize_t offset = 0; offset < size;) {
        const struct inotify_event *event = (const void *)(buffer + offset);
        const change news = {kind_of(event->mask), event->wd, event->len ? event->name : NULL,
                             (event->mask & IN_ISDIR) != 0};
        if (news.name || news.kind == CHANGE_UNKNOWN) {
            take(user, &news);
        }
        offset += (ssize_t)(sizeof *event + event->len);
    }
}

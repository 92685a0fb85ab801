#include "compiler/watch/watcher.h"

#include "compiler/watch/interests.h"
#include "runtime/base/os.h"

#include <errno.h>
#include <math.h>
#include <poll.h>
#include <stdalign.h>
#include <stdlib.h>
#include <string.h>
#include <sys/inotify.h>
#include <unistd.h>

/* How long the tree must have been still before a build, by what happened to it. */
enum {
    AFTER_SAVE_MS = 5,      /* one file is whole */
    AFTER_BURST_MS = 50,    /* several changed, or a folder, so more may follow */
    AFTER_REMOVAL_MS = 250, /* a file has gone, and a save by delete and create brings it back */
    AFTER_WRITE_MS = 2000,  /* a file is being written, and its writer has not closed it */
    /* Whole files that never stop changing hold a build back no longer than this. */
    MAX_DELAY_MS = 2000,
};

typedef enum entry_state {
    ENTRY_WHOLE,
    ENTRY_GONE,
    ENTRY_OPEN,
    ENTRY_PASSED, /* it came and went between two builds, as a save's temporary file does */
    ENTRY_STATE_COUNT,
} entry_state;

/* What has happened since the last build. */
typedef struct activity {
    kiln_arena arena;
    kiln_map states; /* an entry_state for each entry_key */
    uint32_t counts[ENTRY_STATE_COUNT];
    bool any;
    bool folder; /* a folder came or went */
    double first_ms;
    double last_ms;
} activity;

struct watcher {
    int notifier;
    int stop;
    interests interests;
    activity changes;
    timestamp build_start;
};

static void note_activity(activity *changes) {
    changes->last_ms = kiln_now_ms();
    if (!changes->any) {
        changes->any = true;
        changes->first_ms = changes->last_ms;
    }
}

static void note_state(activity *changes, uint64_t key, entry_state state) {
    entry_state *slot = kiln_map_get(&changes->states, key);
    if (slot) {
        changes->counts[*slot]--;
    } else {
        slot = arena_new(&changes->arena, entry_state, 1);
        map_put(&changes->arena, &changes->states, key, slot);
    }
    *slot = state;
    changes->counts[state]++;
}

static entry_state state_after(const watcher *watch, const struct inotify_event *event,
                               interest kind) {
    if (event->mask & (IN_DELETE | IN_MOVED_FROM)) {
        return kind == INTEREST_KNOWN ? ENTRY_GONE : ENTRY_PASSED;
    }
    /* A new link has contents at once, and nobody will close it. */
    bool opened =
        event->mask & IN_CREATE && entry_is_empty(&watch->interests, event->wd, event->name);
    return opened || event->mask & IN_MODIFY ? ENTRY_OPEN : ENTRY_WHOLE;
}

static void take_event(watcher *watch, const struct inotify_event *event) {
    if (event->mask & (IN_Q_OVERFLOW | IN_UNMOUNT)) {
        note_activity(&watch->changes);
    }
    interest kind =
        event->len > 0 ? interest_in(&watch->interests, event->wd, event->name) : INTEREST_NONE;
    if (kind == INTEREST_NONE) {
        return;
    }
    note_activity(&watch->changes);
    watch->changes.folder |= (event->mask & IN_ISDIR) != 0;
    /* New permissions or times say nothing of whether the file is whole. */
    if (!(event->mask & IN_ATTRIB)) {
        note_state(&watch->changes, entry_key(event->wd, event->name),
                   state_after(watch, event, kind));
    }
}

static void read_events(watcher *watch) {
    alignas(struct inotify_event) char buffer[64 * 1024];
    ssize_t size = read(watch->notifier, buffer, sizeof buffer);
    for (ssize_t offset = 0; offset < size;) {
        const struct inotify_event *event = (const void *)(buffer + offset);
        take_event(watch, event);
        offset += (ssize_t)(sizeof *event + event->len);
    }
}

static double due_ms(const activity *changes) {
    if (changes->counts[ENTRY_OPEN] > 0) {
        return changes->last_ms + AFTER_WRITE_MS;
    }
    bool burst = changes->counts[ENTRY_WHOLE] > 1 || changes->folder;
    int stillness = changes->counts[ENTRY_GONE] > 0 ? AFTER_REMOVAL_MS
                    : burst                         ? AFTER_BURST_MS
                                                    : AFTER_SAVE_MS;
    return fmin(changes->last_ms + stillness, changes->first_ms + MAX_DELAY_MS);
}

bool watcher_wait(watcher *watch) {
    activity *changes = &watch->changes;
    do {
        struct pollfd sources[] = {{watch->stop, POLLIN, 0}, {watch->notifier, POLLIN, 0}};
        int timeout = changes->any ? (int)ceil(fmax(0, due_ms(changes) - kiln_now_ms())) : -1;
        poll(sources, 2, timeout);
        if (sources[0].revents) {
            return false;
        }
        if (sources[1].revents) {
            read_events(watch);
        }
    } while (!changes->any || kiln_now_ms() < due_ms(changes));

    kiln_arena_free(&changes->arena);
    *changes = (activity){0};
    watch->build_start = timestamp_now(CLOCK_REALTIME_COARSE);
    return true;
}

bool watcher_follow(watcher *watch, input_list inputs, kiln_error *error) {
    bool missed = false;
    bool ok = interests_replace(&watch->interests, watch->notifier, inputs, watch->build_start,
                                &missed, error);
    if (missed) {
        note_activity(&watch->changes);
    }
    return ok;
}

watcher *watcher_create(int stop, kiln_error *error) {
    int notifier = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
    if (notifier < 0) {
        kiln_fail(error, KILN_ERROR_IO, "cannot watch files: %s%s", strerror(errno),
                  errno == EMFILE ? "; raise fs.inotify.max_user_instances" : "");
        return NULL;
    }
    watcher *watch = must(malloc(sizeof *watch));
    *watch = (watcher){.notifier = notifier, .stop = stop};
    note_activity(&watch->changes);
    return watch;
}

void watcher_destroy(watcher *watch) {
    if (watch) {
        close(watch->notifier);
        kiln_arena_free(&watch->interests.arena);
        kiln_arena_free(&watch->changes.arena);
        free(watch);
    }
}

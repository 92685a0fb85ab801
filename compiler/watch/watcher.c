#include "compiler/watch/watcher.h"

#include "compiler/os/process.h"
#include "compiler/watch/watched.h"
#include "runtime/base/os.h"

#include <math.h>
#include <stdlib.h>

/* How long the tree must have been still before a build, by what happened to it. */
enum {
    AFTER_SAVE_MS = 5,      /* one file is whole */
    AFTER_BURST_MS = 50,    /* several changed, or a folder, so more may follow */
    AFTER_REMOVAL_MS = 250, /* a file has gone, and a save by delete and create brings it back */
    AFTER_WRITE_MS = 2000,  /* a file is being written, and its writer has not closed it */
    /* Whole files that never stop changing hold a build back no longer than this. */
    MAX_DELAY_MS = 2000,
    SURVEY_INTERVAL_MS = 500,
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
    kiln_table states; /* an entry_state for each entry_key */
    uint32_t counts[ENTRY_STATE_COUNT];
    bool any;
    bool folder; /* a folder came or went */
    double first_ms;
    double last_ms;
} activity;

struct watcher {
    notifier *notifier;
    watched_set watched;
    activity changes;
    timestamp build_start;
    double next_survey_ms;
};

static void note_activity(activity *changes) {
    changes->last_ms = kiln_now_ms();
    if (!changes->any) {
        changes->any = true;
        changes->first_ms = changes->last_ms;
    }
}

static void note_state(activity *changes, uint64_t key, entry_state state) {
    entry_state *slot = kiln_table_get(&changes->states, key);
    if (slot) {
        changes->counts[*slot]--;
    } else {
        slot = arena_new(&changes->arena, entry_state, 1);
        map_put(&changes->arena, &changes->states, key, slot);
    }
    *slot = state;
    changes->counts[state]++;
}

static entry_state state_after(const watcher *watch, const change *news, entry_role role) {
    if (news->kind == CHANGE_REMOVED) {
        return role == ROLE_INPUT ? ENTRY_GONE : ENTRY_PASSED;
    }
    /* A new link has contents at once, and nobody will close it. */
    bool opened =
        news->kind == CHANGE_CREATED && entry_is_empty(&watch->watched, news->folder, news->name);
    return opened || news->kind == CHANGE_WRITING ? ENTRY_OPEN : ENTRY_WHOLE;
}

static bool take_change(void *user, const change *news) {
    watcher *watch = user;
    watched_forget(&watch->watched, news);
    if (news->kind == CHANGE_UNKNOWN) {
        note_activity(&watch->changes);
        return true;
    }
    entry_role role = entry_role_of(&watch->watched, news->folder, news->name);
    if (role == ROLE_NONE) {
        return false;
    }
    note_activity(&watch->changes);
    watch->changes.folder |= news->of_folder;
    /* New permissions or times say nothing of whether the file is whole. */
    if (news->kind != CHANGE_ATTRIBUTES) {
        note_state(&watch->changes, entry_key(news->folder, news->name),
                   state_after(watch, news, role));
    }
    return true;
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

/* A survey that is slow is made seldom, so that it takes a tenth of the time at most. */
static void survey_when_due(watcher *watch) {
    double start_ms = kiln_now_ms();
    if (watch->changes.any || start_ms < watch->next_survey_ms) {
        return;
    }
    if (watched_survey(&watch->watched) != watch->watched.survey) {
        note_activity(&watch->changes);
    }
    watch->next_survey_ms = start_ms + fmax(SURVEY_INTERVAL_MS, 10 * (kiln_now_ms() - start_ms));
}

static int timeout_ms(const watcher *watch) {
    if (!watch->changes.any && !watch->watched.any_shared) {
        return -1;
    }
    double until_ms = watch->changes.any ? due_ms(&watch->changes) : watch->next_survey_ms;
    return (int)ceil(fmax(0, until_ms - kiln_now_ms()));
}

bool watcher_wait(watcher *watch) {
    activity *changes = &watch->changes;
    do {
        survey_when_due(watch);
        notifier_wait(watch->notifier, timeout_ms(watch), take_change, watch);
        if (process_should_stop()) {
            return false;
        }
    } while (!changes->any || kiln_now_ms() < due_ms(changes));

    kiln_arena_free(&changes->arena);
    *changes = (activity){0};
    watch->build_start = timestamp_last_tick();
    watch->watched.survey = watched_survey(&watch->watched);
    return true;
}

bool watcher_follow(watcher *watch, input_list inputs, kiln_error *error) {
    bool missed = false;
    bool ok = watched_replace(&watch->watched, watch->notifier, inputs, watch->build_start, &missed,
                              error);
    if (missed) {
        note_activity(&watch->changes);
    }
    return ok;
}

static const file_status *find_status(const void *set, const char *path) {
    return watched_status(set, path);
}

lookout watcher_lookout(const watcher *watch) {
    return (lookout){find_status, &watch->watched};
}

watcher *watcher_create(const char *root, kiln_error *error) {
    notifier *notifier = notifier_create(root, error);
    if (!notifier) {
        return NULL;
    }
    watcher *watch = must(malloc(sizeof *watch));
    *watch = (watcher){.notifier = notifier};
    note_activity(&watch->changes);
    return watch;
}

void watcher_destroy(watcher *watch) {
    if (watch) {
        notifier_destroy(watch->notifier);
        kiln_arena_free(&watch->watched.arena);
        kiln_arena_free(&watch->changes.arena);
        free(watch);
    }
}

#include "compiler/watch/interests.h"

#include "compiler/project/select.h"
#include "compiler/support/path.h"
#include "compiler/support/text.h"
#include "runtime/base/hash.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/inotify.h>
#include <sys/stat.h>
#include <unistd.h>

#define EVENTS                                                                                     \
    (IN_CREATE | IN_DELETE | IN_MOVE | IN_MODIFY | IN_CLOSE_WRITE | IN_ATTRIB | IN_EXCL_UNLINK)

/* As many as Linux itself follows. */
#define MAX_LINK_DEPTH 40

typedef struct watched_folder {
    const char *path;
    int descriptor;
    bool searched;
    bool fresh; /* it had no watch during the last build */
} watched_folder;

static uint64_t folder_key(int descriptor) {
    return kiln_hash(&descriptor, sizeof descriptor, 0);
}

uint64_t entry_key(int descriptor, const char *name) {
    return text_caseless_hash(name) ^ folder_key(descriptor);
}

static bool stat_entry(const watched_folder *folder, const char *name, struct stat *status) {
    char path[PATH_MAX];
    return snprintf(path, sizeof path, "%s/%s", folder->path, name) < (int)sizeof path &&
           stat(path, status) == 0;
}

interest interest_in(const interests *set, int descriptor, const char *name) {
    const watched_folder *folder = kiln_map_get(&set->folders, folder_key(descriptor));
    if (kiln_map_get(&set->entries, entry_key(descriptor, name))) {
        return INTEREST_KNOWN;
    }
    if (!folder || !folder->searched || name[0] == '.') {
        return INTEREST_NONE;
    }
    struct stat status;
    bool wanted =
        selection_wants(name) || (stat_entry(folder, name, &status) && S_ISDIR(status.st_mode));
    return wanted ? INTEREST_NEW : INTEREST_NONE;
}

bool entry_is_empty(const interests *set, int descriptor, const char *name) {
    const watched_folder *folder = kiln_map_get(&set->folders, folder_key(descriptor));
    struct stat status;
    return folder && stat_entry(folder, name, &status) && S_ISREG(status.st_mode) &&
           status.st_size == 0;
}

/* ---- Placing the watches ---- */

typedef struct placement {
    interests set;
    const interests *before;
    int notifier;
    timestamp since;
    kiln_map folders_by_path;
    kiln_map followed;
    bool any_fresh;
    bool missed;
    bool exhausted;
} placement;

/* NULL if there is no such folder, or it cannot be read. */
static watched_folder *watch_folder(placement *work, const char *path) {
    kiln_arena *arena = &work->set.arena;
    path = *path ? path : ".";
    watched_folder *folder = kiln_map_get(&work->folders_by_path, kiln_hash_text(path, 0));
    if (folder) {
        return folder;
    }
    int descriptor = inotify_add_watch(work->notifier, path, EVENTS | IN_ONLYDIR);
    if (descriptor < 0) {
        work->exhausted |= errno == ENOSPC || errno == ENOMEM;
        return NULL;
    }
    /* Two paths to one folder get one descriptor. */
    uint64_t key = folder_key(descriptor);
    folder = kiln_map_get(&work->set.folders, key);
    if (!folder) {
        folder = arena_new(arena, watched_folder, 1);
        folder->path = arena_text(arena, path);
        folder->descriptor = descriptor;
        folder->fresh = !kiln_map_get(&work->before->folders, key);
        work->any_fresh |= folder->fresh;
        map_put(arena, &work->set.folders, key, folder);
    }
    map_put(arena, &work->folders_by_path, kiln_hash_text(path, 0), folder);
    return folder;
}

/* A file's change time moves with a rename too, and no program can set it back. */
static bool changed_since(const char *path, timestamp since) {
    struct stat status;
    return lstat(path, &status) == 0 && !S_ISDIR(status.st_mode) &&
           timestamp_of(status.st_ctim) >= since;
}

static void follow(placement *work, const char *path, int link_depth) {
    kiln_arena *arena = &work->set.arena;
    uint64_t key = kiln_hash_text(path, 0);
    if (!*path || strcmp(path, "/") == 0 || kiln_map_get(&work->followed, key)) {
        return;
    }
    map_put(arena, &work->followed, key, work);
    const char *above = path_folder(arena, path);
    follow(work, above, link_depth);
    const watched_folder *folder = watch_folder(work, above);
    if (!folder) {
        return;
    }
    map_put(arena, &work->set.entries, entry_key(folder->descriptor, path_name(path)), folder);
    work->missed |= folder->fresh && changed_since(path, work->since);

    char target[PATH_MAX];
    ssize_t length = readlink(path, target, sizeof target);
    if (length > 0 && link_depth < MAX_LINK_DEPTH) {
        const char *next = path_join(arena, above, arena_slice(arena, target, (size_t)length));
        follow(work, next, link_depth + 1);
    }
}

/* Whether something that the search wants came into a folder after it was listed. */
static bool has_new_entry(const placement *work, const watched_folder *folder) {
    DIR *listing = opendir(folder->path);
    bool found = false;
    for (const struct dirent *entry; listing && !found && (entry = readdir(listing));) {
        struct stat status;
        found = interest_in(&work->set, folder->descriptor, entry->d_name) == INTEREST_NEW &&
                stat_entry(folder, entry->d_name, &status) &&
                timestamp_of(status.st_ctim) >= work->since;
    }
    if (listing) {
        closedir(listing);
    }
    return found;
}

static void place_watches(placement *work, input_list inputs) {
    for (uint32_t i = 0; i < inputs.count; i++) {
        const input *item = &inputs.items[i];
        follow(work, item->path, 0);
        watched_folder *folder = item->kind == INPUT_FOLDER ? watch_folder(work, item->path) : NULL;
        if (folder) {
            folder->searched = true;
        }
    }
    for (uint32_t i = 0; i < inputs.count && work->any_fresh; i++) {
        bool existed = inputs.items[i].kind != INPUT_MISSING;
        work->missed |= existed != (access(inputs.items[i].path, F_OK) == 0);
    }
    for (size_t i = 0; i < work->set.folders.capacity && !work->missed; i++) {
        const watched_folder *folder = work->set.folders.slots[i].value;
        work->missed = folder && folder->fresh && folder->searched && has_new_entry(work, folder);
    }
}

bool interests_replace(interests *set, int notifier, input_list inputs, timestamp since,
                       bool *missed, kiln_error *error) {
    placement work = {.before = set, .notifier = notifier, .since = since};
    place_watches(&work, inputs);
    for (size_t i = 0; i < set->folders.capacity; i++) {
        const kiln_map_slot *slot = &set->folders.slots[i];
        if (slot->value && !kiln_map_get(&work.set.folders, slot->key)) {
            inotify_rm_watch(notifier, ((const watched_folder *)slot->value)->descriptor);
        }
    }
    kiln_arena_free(&set->arena);
    *set = work.set;
    *missed = work.missed;
    return !work.exhausted ||
           kiln_fail(error, KILN_ERROR_LIMIT,
                     "cannot watch more than %zu folders; raise fs.inotify.max_user_watches",
                     set->folders.count);
}

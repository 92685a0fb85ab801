#include "compiler/watch/watched.h"

#include "compiler/cache/stamp.h"
#include "compiler/os/file.h"
#include "compiler/os/folder.h"
#include "compiler/project/select.h"
#include "compiler/support/path.h"
#include "compiler/support/text.h"
#include "runtime/base/hash.h"

#include <string.h>

/* As many as Linux itself follows. */
#define MAX_LINK_DEPTH 40

typedef struct watched_folder {
    const char *path;
    int number;
    bool searched;
    bool for_art;
    bool shared;
    bool fresh;   /* it had no watch during the last build */
    bool stirred; /* there has been news of an entry */
} watched_folder;

typedef struct watched_entry {
    file_status status; /* of a link itself; zeroed if it is missing */
    bool trusted;
    const watched_folder *own;  /* the watch on it, if it is a folder that has one */
    struct watched_entry *twin; /* another with its entry_key */
} watched_entry;

static uint64_t folder_key(int number) {
    return kiln_hash(&number, sizeof number, 0);
}

uint64_t entry_key(int folder, const char *name) {
    return text_caseless_hash(name) ^ folder_key(folder);
}

/* Zeroed if it cannot be examined. */
static file_status examine_entry(const watched_folder *folder, const char *name) {
    kiln_arena arena = {0};
    file_status status;
    file_examine(path_join(&arena, folder->path, name), &status, NULL);
    kiln_arena_free(&arena);
    return status;
}

entry_role entry_role_of(const watched_set *set, int folder, const char *name) {
    const watched_folder *found = kiln_table_get(&set->folders, folder_key(folder));
    if (kiln_table_get(&set->entries, entry_key(folder, name))) {
        return ROLE_INPUT;
    }
    if (!found || !found->searched || name[0] == '.') {
        return ROLE_NONE;
    }
    bool wanted = selection_wants(name) || (found->for_art && selection_may_be_art(name)) ||
                  examine_entry(found, name).type == FILE_FOLDER;
    return wanted ? ROLE_NEW : ROLE_NONE;
}

bool entry_is_empty(const watched_set *set, int folder, const char *name) {
    const watched_folder *found = kiln_table_get(&set->folders, folder_key(folder));
    file_status status = found ? examine_entry(found, name) : (file_status){0};
    return status.type == FILE_REGULAR && status.size == 0;
}

const file_status *watched_status(const watched_set *set, const char *path) {
    const watched_entry *entry = kiln_table_get(&set->by_path, kiln_hash_text(path, 0));
    if (!entry || !entry->trusted || set->unsure) {
        return NULL;
    }
    /* A folder was examined before its own watch was placed. */
    const watched_folder *own = entry->own;
    bool quiet = own && !own->fresh && !own->shared && !own->stirred;
    bool known = entry->status.type == FILE_FOLDER ? quiet : entry->status.type == FILE_REGULAR;
    return known ? &entry->status : NULL;
}

/* Any path may lead through a folder or a link. */
void watched_forget(watched_set *set, const change *news) {
    watched_folder *folder = kiln_table_get(&set->folders, folder_key(news->folder));
    set->unsure |= news->kind == CHANGE_UNKNOWN;
    if (set->unsure || !folder) {
        return;
    }
    folder->stirred = true;
    for (watched_entry *entry = kiln_table_get(&set->entries, entry_key(news->folder, news->name));
         entry; entry = entry->twin) {
        entry->trusted = false;
        set->unsure |= entry->status.type == FILE_FOLDER || entry->status.type == FILE_LINK;
    }
}

/* A folder's own times move with entries that do not matter, such as the build's outputs. */
static uint64_t survey_entry(const watched_folder *folder, const char *name) {
    file_status status = examine_entry(folder, name);
    const uint64_t facts[] = {status.type, status.size, status.modified, status.changed};
    size_t size = status.type == FILE_FOLDER ? sizeof *facts : sizeof facts;
    return kiln_hash(facts, size, entry_key(folder->number, name));
}

static uint64_t survey_folder(const watched_set *set, const watched_folder *folder) {
    kiln_arena arena = {0};
    folder_entries entries;
    folder_list(&arena, folder->path, &entries, NULL);
    uint64_t sum = 0;
    for (uint32_t i = 0; i < entries.count; i++) {
        const char *name = entries.items[i].name;
        sum +=
            entry_role_of(set, folder->number, name) == ROLE_NONE ? 0 : survey_entry(folder, name);
    }
    kiln_arena_free(&arena);
    return sum;
}

uint64_t watched_survey(const watched_set *set) {
    uint64_t sum = 0;
    for (size_t i = 0; set->any_shared && i < set->folders.capacity; i++) {
        const watched_folder *folder = set->folders.slots[i].value;
        sum += folder && folder->shared ? survey_folder(set, folder) : 0;
    }
    return sum;
}

/* ---- Placing the watches ---- */

typedef struct placement {
    watched_set set;
    const watched_set *before;
    notifier *notifier;
    timestamp since;
    kiln_table folders_by_path;
    bool any_fresh;
    bool missed;
    kiln_error refusal; /* of one watch too many */
} placement;

/* NULL if there is no such folder, or it cannot be read. */
static watched_folder *watch_folder(placement *work, const char *path) {
    kiln_arena *arena = &work->set.arena;
    path = *path ? path : ".";
    watched_folder *folder = kiln_table_get(&work->folders_by_path, kiln_hash_text(path, 0));
    if (folder) {
        return folder;
    }
    int number;
    kiln_error error;
    if (!notifier_add(work->notifier, path, &number, &error)) {
        work->refusal = error.code == KILN_ERROR_LIMIT ? error : work->refusal;
        return NULL;
    }
    /* Two paths to one folder get one number. */
    uint64_t key = folder_key(number);
    folder = kiln_table_get(&work->set.folders, key);
    if (!folder) {
        folder = arena_new(arena, watched_folder, 1);
        folder->path = arena_text(arena, path);
        folder->number = number;
        const watched_folder *earlier = kiln_table_get(&work->before->folders, key);
        folder->fresh = !earlier;
        folder->shared = earlier ? earlier->shared : folder_is_shared(path);
        work->any_fresh |= folder->fresh;
        work->set.any_shared |= folder->shared;
        map_put(arena, &work->set.folders, key, folder);
    }
    map_put(arena, &work->folders_by_path, kiln_hash_text(path, 0), folder);
    watched_entry *entry = kiln_table_get(&work->set.by_path, kiln_hash_text(path, 0));
    if (entry) {
        entry->own = folder;
    }
    return folder;
}

static void examine_watched(placement *work, const watched_folder *folder, const char *path,
                            watched_entry *entry) {
    const file_status *status = &entry->status;
    timestamp now = timestamp_last_tick();
    bool exists = file_examine_link(path, &entry->status, NULL);
    entry->trusted = exists && !folder->shared && stamp_if_settled(status, now);
    const file_status *told = watched_status(work->before, path);
    if (status->type != FILE_FOLDER) {
        work->missed |= folder->fresh && exists && status->changed >= work->since;
        work->missed |= told && stamp_of(told) != stamp_of(status);
    }
}

static void follow(placement *work, const char *path, int link_depth) {
    kiln_arena *arena = &work->set.arena;
    uint64_t path_key = kiln_hash_text(path, 0);
    if (path_is_top(path) || kiln_table_get(&work->set.by_path, path_key)) {
        return;
    }
    watched_entry *entry = arena_new(arena, watched_entry, 1);
    map_put(arena, &work->set.by_path, path_key, entry);
    const char *above = path_folder(arena, path);
    follow(work, above, link_depth);
    const watched_folder *folder = watch_folder(work, above);
    if (!folder) {
        return;
    }
    uint64_t key = entry_key(folder->number, path_name(path));
    entry->twin = kiln_table_get(&work->set.entries, key);
    map_put(arena, &work->set.entries, key, entry);
    examine_watched(work, folder, path, entry);

    const char *target = entry->status.type == FILE_LINK ? link_read(arena, path) : NULL;
    if (target && link_depth < MAX_LINK_DEPTH) {
        follow(work, path_join(arena, above, target), link_depth + 1);
    }
}

/* Whether something that the search wants came into a folder after it was listed. */
static bool has_new_entry(const placement *work, const watched_folder *folder) {
    kiln_arena arena = {0};
    folder_entries entries;
    folder_list(&arena, folder->path, &entries, NULL);
    bool found = false;
    for (uint32_t i = 0; i < entries.count && !found; i++) {
        const char *name = entries.items[i].name;
        found = entry_role_of(&work->set, folder->number, name) == ROLE_NEW &&
                examine_entry(folder, name).changed >= work->since;
    }
    kiln_arena_free(&arena);
    return found;
}

static void place_watches(placement *work, input_list inputs) {
    for (uint32_t i = 0; i < inputs.count; i++) {
        const input *item = &inputs.items[i];
        follow(work, item->path, 0);
        watched_folder *folder = item->kind == INPUT_FOLDER ? watch_folder(work, item->path) : NULL;
        if (folder) {
            folder->searched = true;
            folder->for_art |= item->for_art;
        }
    }
    for (uint32_t i = 0; i < inputs.count && work->any_fresh; i++) {
        bool existed = inputs.items[i].kind != INPUT_MISSING;
        work->missed |= existed != file_exists(inputs.items[i].path);
    }
    for (size_t i = 0; i < work->set.folders.capacity && !work->missed; i++) {
        const watched_folder *folder = work->set.folders.slots[i].value;
        work->missed = folder && folder->fresh && folder->searched && has_new_entry(work, folder);
    }
}

bool watched_replace(watched_set *set, notifier *notifier, input_list inputs, timestamp since,
                     bool *missed, kiln_error *error) {
    placement work = {.before = set, .notifier = notifier, .since = since};
    place_watches(&work, inputs);
    /* Another machine's clock cannot be trusted, so an entry that is new here counts as changed. */
    work.set.survey = watched_survey(&work.set);
    work.missed |= work.set.survey != set->survey;
    for (size_t i = 0; i < set->folders.capacity; i++) {
        const kiln_table_slot *slot = &set->folders.slots[i];
        if (slot->value && !kiln_table_get(&work.set.folders, slot->key)) {
            notifier_remove(notifier, ((const watched_folder *)slot->value)->number);
        }
    }
    kiln_arena_free(&set->arena);
    *set = work.set;
    *missed = work.missed;
    return !work.refusal.code ||
           kiln_fail(error, KILN_ERROR_LIMIT, "cannot watch more than %zu folders; %s",
                     set->folders.count, work.refusal.message);
}

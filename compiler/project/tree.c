#include "compiler/project/tree_private.h"

#include "compiler/cache/stamp.h"
#include "compiler/os/location.h"
#include "compiler/support/path.h"
#include "compiler/support/text.h"
#include "runtime/base/hash.h"

#include <stdlib.h>
#include <string.h>

bool is_graphics_folder(kiln_arena *arena, const char *path) {
    return strcmp(path_name(path), GRAPHICS) == 0 ||
           strcmp(path_name(location_of(arena, path)), GRAPHICS) == 0;
}

tree *tree_create(const char *root, report *report) {
    tree *made = must(calloc(1, sizeof *made));
    kiln_mutex_init(&made->mutex);
    made->report = report;
    size_t length = strlen(root);
    while (length > path_root_length(root) && root[length - 1] == '/') {
        length--;
    }
    made->root = arena_slice(&made->arena, root, length);
    made->root_is_graphics = is_graphics_folder(&made->arena, made->root);
    return made;
}

void tree_destroy(tree *tree) {
    kiln_mutex_destroy(&tree->mutex);
    kiln_arena_free(&tree->arena);
    free(tree);
}

void tree_attach(tree *tree, cache *cache, evidence *evidence, lookout lookout) {
    tree->lookout = lookout;
    tree->cache = cache;
    tree->evidence = evidence;
    /* Whether it is the graphics folder depends on this. */
    tree_location(tree, tree->root);
}

cache *tree_cache(const tree *tree) {
    return tree ? tree->cache : NULL;
}

const char *tree_locate(tree *tree, const char *path) {
    return evidence_location(tree->evidence, &tree->arena, path);
}

const char *tree_location(tree *tree, const char *path) {
    kiln_mutex_lock(&tree->mutex);
    const char *location = tree_locate(tree, path);
    kiln_mutex_unlock(&tree->mutex);
    return location;
}

const char *tree_path_of(tree *tree, const char *name) {
    return name[0] ? path_join(&tree->arena, tree->root, name) : tree->root;
}

void tree_add_input(tree *tree, const char *path, input_kind kind, file_status status) {
    *list_add(&tree->arena, &tree->inputs) = (input){.path = path, .kind = kind, .status = status};
}

const file_status *tree_ask_lookout(const tree *tree, const char *path) {
    return tree->lookout.find ? tree->lookout.find(tree->lookout.user, path) : NULL;
}

/* ---- Listings ---- */

static int compare_entries(const void *a, const void *b) {
    return strcmp(((const folder_entry *)a)->name, ((const folder_entry *)b)->name);
}

static const folder_entry *find_exactly(const listing *list, const char *name) {
    folder_entry wanted = {.name = name};
    return list->entries.count == 0 ? NULL
                                    : bsearch(&wanted, list->entries.items, list->entries.count,
                                              sizeof wanted, compare_entries);
}

/* The entry of that name, or else one that differs only in how its accents are stored. */
static const folder_entry *find_entry(tree *tree, const listing *list, const char *name) {
    const folder_entry *found = find_exactly(list, name);
    if (found) {
        return found;
    }
    name = text_composed(&tree->arena, name);
    found = find_exactly(list, name);
    return found ? found : kiln_table_get(&list->composed, kiln_hash_text(name, 0));
}

/* What a catalogue calls the entry: its composed name, unless that leads to another. */
static const char *recorded_name(tree *tree, const listing *list, const folder_entry *item) {
    const char *composed = text_composed(&tree->arena, item->name);
    return composed == item->name || find_entry(tree, list, composed) == item ? composed
                                                                              : item->name;
}

static void report_twins(tree *tree, const char *folder, const char *first, const char *second) {
    kiln_arena *arena = &tree->arena;
    place at = {.file = tree_path_of(tree, path_join(arena, folder, second))};
    bool same_case = strcmp(text_composed(arena, first), text_composed(arena, second)) == 0;
    report_add(tree->report, CODE_CASE_CONFLICT, at,
               "\"%s\" and \"%s\" differ only in %s\na checkout on %s keeps only one of them",
               first, second, same_case ? "how their accents are stored" : "letter case",
               same_case ? "macOS" : "Windows or macOS");
}

static void index_entries(tree *tree, kiln_arena *arena, const char *folder, listing *list) {
    for (uint32_t i = 0; i < list->entries.count; i++) {
        const folder_entry *item = &list->entries.items[i];
        const char *composed = text_composed(&tree->arena, item->name);
        if (composed != item->name && !find_entry(tree, list, composed)) {
            map_put(arena, &list->composed, kiln_hash_text(composed, 0), item);
        }
        uint64_t hash = text_caseless_hash(item->name);
        const folder_entry *twin = kiln_table_get(&list->caseless, hash);
        if (!twin) {
            map_put(arena, &list->caseless, hash, item);
        } else if (item->name[0] != '.') {
            report_twins(tree, folder, twin->name, item->name);
        }
    }
}

static void read_listing(tree *tree, kiln_arena *arena, const char *folder, listing *list) {
    kiln_error error;
    if (!evidence_list(tree->evidence, arena, tree_path_of(tree, folder), &list->entries, &error)) {
        list->failure = error.code;
        list->cause = arena_text(arena, error.message);
    }
    list_sort(&list->entries, compare_entries);
    index_entries(tree, arena, folder, list);
}

static void destroy_listing(void *object) {
    kiln_arena_free(&((listing *)object)->arena);
    free(object);
}

/* Not every file system moves a folder's times, so an old listing needs the lookout's word. */
static listing *read_listing_once(tree *tree, const char *folder) {
    file_version version = {tree->cache, tree_path_of(tree, folder), 0};
    const file_status *known = tree_ask_lookout(tree, version.path);
    version.stamp = known ? stamp_of(known) : 0;
    listing *list = memo_take_object(version, "listing");
    if (list) {
        return list;
    }
    file_status status;
    timestamp now = timestamp_last_tick();
    version.stamp = file_examine(version.path, &status, NULL) ? stamp_if_settled(&status, now) : 0;
    uint64_t mark = report_mark(tree->report);
    list = must(calloc(1, sizeof *list));
    read_listing(tree, &list->arena, folder, list);
    memo_keep_object(version, "listing", list, destroy_listing,
                     !list->failure && report_mark(tree->report) == mark);
    return list;
}

const listing *tree_list_folder(tree *tree, const char *folder) {
    uint64_t key = kiln_hash_text(folder, 0);
    listing *list = kiln_table_get(&tree->listings, key);
    if (list) {
        return list;
    }
    if (cache_is_resident(tree->cache)) {
        list = read_listing_once(tree, folder);
    } else {
        list = arena_new(&tree->arena, listing, 1);
        read_listing(tree, &tree->arena, folder, list);
    }
    map_put(&tree->arena, &tree->listings, key, list);
    return list;
}

/* The end of a message about the missing `name`, if an entry comes close to it. */
static const char *near_miss(tree *tree, const listing *list, const char *name) {
    suggestion near = {.word = name};
    for (uint32_t i = 0; i < list->entries.count && tree->suggestions_offered < SUGGESTION_BUDGET;
         i++) {
        const char *candidate = list->entries.items[i].name;
        if (candidate[0] != '.') {
            suggestion_offer(&near, candidate);
        }
        tree->suggestions_offered++;
    }
    return suggestion_text(&tree->arena, &near);
}

/* ---- Finding one file or folder ---- */

/* A tree of the whole file system serves files that the user named by their paths. */
static const char *shown(tree *tree, const char *name) {
    return tree->root[0] && path_is_top(tree->root) ? tree_path_of(tree, name) : name;
}

static tree_fault unreadable(tree *tree, const char *name, const char *cause) {
    return (tree_fault){CODE_UNREADABLE_FILE, arena_format(&tree->arena, "cannot read \"%s\": %s",
                                                           shown(tree, name), cause)};
}

static tree_fault missing(tree *tree, const char *name, const char *reason) {
    return (tree_fault){CODE_FILE_NOT_FOUND, arena_format(&tree->arena, "there is no file \"%s\"%s",
                                                          shown(tree, name), reason)};
}

/* Follows `name` through the listings, whatever its case, to see what it is really called. Unless
 * that fails, `file` gets the name that a catalogue records and the path that the disk has, and
 * `*spelt` the name as the disk has it. */
static tree_fault resolve(tree *tree, const char *name, tree_file *file, const char **spelt) {
    kiln_arena *arena = &tree->arena;
    const char *actual = "";
    const char *recorded = "";
    bool wrong_case = false;
    char *rest = arena_text(arena, name);
    for (const char *part = strsep(&rest, "/"); part; part = strsep(&rest, "/")) {
        const listing *list = tree_list_folder(tree, actual);
        if (list->failure == KILN_ERROR_NOT_FOUND) {
            return missing(tree, name, arena_format(arena, ": \"%s\" is not a folder", actual));
        }
        if (list->failure) {
            return unreadable(tree, name, list->cause);
        }
        const folder_entry *item = find_entry(tree, list, part);
        wrong_case = wrong_case || !item;
        item = item ? item : kiln_table_get(&list->caseless, text_caseless_hash(part));
        if (!item) {
            return missing(tree, name, near_miss(tree, list, part));
        }
        actual = path_join(arena, actual, item->name);
        recorded = path_join(arena, recorded, recorded_name(tree, list, item));
        if (!wrong_case && strcmp(item->name, part) != 0) {
            /* If the rest is missing, this is where it is awaited. */
            file->path = tree_path_of(tree, rest ? path_join(arena, actual, rest) : actual);
        }
    }
    if (wrong_case) {
        return (tree_fault){CODE_PATH_CASE,
                            arena_format(arena,
                                         "\"%s\" is in the wrong letter case; the file is \"%s\"",
                                         name, actual)};
    }
    file->name = recorded;
    *spelt = actual;
    return (tree_fault){0};
}

/* Most names are ASCII, and lie as they are spelt in a folder that has been listed. */
static bool is_plainly_listed(tree *tree, const char *name) {
    const char *own = path_name(name);
    size_t folder_length = own > name ? (size_t)(own - name) - 1 : 0;
    const listing *list = kiln_table_get(&tree->listings, kiln_hash(name, folder_length, 0));
    return list && text_is_ascii(name) && find_exactly(list, own);
}

static tree_fault examine(tree *tree, lookup *result) {
    tree_file file = result->file;
    kiln_error error;
    timestamp now = timestamp_last_tick();
    const file_status *known = tree_ask_lookout(tree, file.path);
    result->status = known ? *known : (file_status){0};
    if ((known || evidence_examine(tree->evidence, file.path, &result->status, &error)) &&
        file_check_regular(&result->status, &error)) {
        result->stamp = stamp_if_settled(&result->status, now);
        map_put(&tree->arena, &tree->found, kiln_hash_text(file.path, 0), result);
        return (tree_fault){0};
    }
    return error.code == KILN_ERROR_NOT_FOUND
               ? missing(tree, file.name, ": it is a link that leads nowhere")
               : unreadable(tree, file.name, error.message);
}

const lookup *tree_look_up(tree *tree, const char *name) {
    uint64_t key = kiln_hash_text(name, 0);
    lookup *result = kiln_table_get(&tree->lookups, key);
    if (result && strcmp(result->asked, name) == 0) {
        return result;
    }
    result = arena_new(&tree->arena, lookup, 1);
    map_put(&tree->arena, &tree->lookups, key, result);
    result->asked = arena_text(&tree->arena, name);
    result->file =
        (tree_file){text_composed(&tree->arena, result->asked), tree_path_of(tree, name)};
    const char *spelt;
    result->fault = name[0] && !is_plainly_listed(tree, name)
                        ? resolve(tree, name, &result->file, &spelt)
                        : (tree_fault){0};
    if (!result->fault.message) {
        result->fault = examine(tree, result);
    }
    tree_add_input(tree, result->file.path, result->fault.message ? INPUT_MISSING : INPUT_FILE,
                   result->status);
    return result;
}

bool tree_find(tree *tree, const char *name, tree_file *file, tree_fault *fault) {
    kiln_mutex_lock(&tree->mutex);
    const lookup *result = tree_look_up(tree, name);
    kiln_mutex_unlock(&tree->mutex);
    *file = result->file;
    *fault = result->fault;
    return !result->fault.message;
}

static const lookup *found_at(tree *tree, const char *path) {
    static const lookup none = {0};
    kiln_mutex_lock(&tree->mutex);
    const lookup *result = kiln_table_get(&tree->found, kiln_hash_text(path, 0));
    kiln_mutex_unlock(&tree->mutex);
    return result ? result : &none;
}

file_version tree_version(tree *tree, const char *path) {
    cache *cache = tree_cache(tree);
    return (file_version){cache, path, cache ? found_at(tree, path)->stamp : 0};
}

uint64_t tree_size_of(tree *tree, const char *path) {
    return found_at(tree, path)->status.size;
}

tree_fault tree_find_folder(tree *tree, const char *name, tree_file *folder, const char **spelt,
                            uint64_t *identity) {
    name = arena_text(&tree->arena, name);
    *folder = (tree_file){name, tree_path_of(tree, name)};
    tree_fault fault = name[0] ? resolve(tree, name, folder, spelt) : (tree_fault){0};
    file_status status = {0};
    if (!fault.message && evidence_examine(tree->evidence, folder->path, &status, NULL) &&
        status.type == FILE_FOLDER) {
        *identity = status.identity;
        return fault;
    }
    tree_add_input(tree, folder->path, status.type ? INPUT_FILE : INPUT_MISSING, status);
    if (fault.message && fault.code != CODE_FILE_NOT_FOUND) {
        return fault;
    }
    const listing *above = tree_list_folder(tree, path_folder(&tree->arena, name));
    return (tree_fault){
        CODE_FILE_NOT_FOUND,
        arena_format(&tree->arena, "there is no folder \"%s\"%s", name,
                     status.type ? ": that is a file" : near_miss(tree, above, path_name(name)))};
}

const char *tree_graphics_folder(tree *tree, const char *name) {
    kiln_mutex_lock(&tree->mutex);
    const char *folder = path_folder_named(&tree->arena, name, GRAPHICS);
    kiln_mutex_unlock(&tree->mutex);
    return !folder && tree->root_is_graphics ? "" : folder;
}

/* ---- Inputs ---- */

input input_at(const char *path) {
    input item = {.path = path};
    item.kind = file_examine(path, &item.status, NULL) ? INPUT_FILE : INPUT_MISSING;
    return item;
}

void tree_note(tree *tree, const char *path) {
    kiln_mutex_lock(&tree->mutex);
    file_status status;
    evidence_examine(tree->evidence, path, &status, NULL);
    tree_add_input(tree, arena_text(&tree->arena, path), status.type ? INPUT_FILE : INPUT_MISSING,
                   status);
    kiln_mutex_unlock(&tree->mutex);
}

static int compare_inputs(const void *left, const void *right) {
    const input *a = left;
    const input *b = right;
    int order = strcmp(a->path, b->path);
    order = order ? order : compare_numbers(a->kind, b->kind);
    return order ? order : compare_numbers(b->for_art, a->for_art);
}

input_list tree_inputs(tree *tree) {
    kiln_mutex_lock(&tree->mutex);
    list_sort(&tree->inputs, compare_inputs);
    input_list unique = {0};
    for (uint32_t i = 0; i < tree->inputs.count; i++) {
        const input *item = &tree->inputs.items[i];
        if (i == 0 || strcmp(item[-1].path, item->path) != 0) {
            *list_add(&tree->arena, &unique) = *item;
        }
    }
    kiln_mutex_unlock(&tree->mutex);
    return unique;
}

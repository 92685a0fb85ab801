/* The part of tree.h that walks folders. */
#include "compiler/project/tree_private.h"

#include "compiler/support/path.h"
#include "compiler/support/text.h"

#include <string.h>

typedef struct search {
    tree *tree;
    const tree_filter *filter; /* in place of the next two, or NULL */
    const char *start;         /* the folder that its paths are from */
    bool (*wanted)(const char *name);
    bool (*wanted_in_graphics)(const char *name); /* or NULL */
    const char *root;                             /* with links followed */
    const char *named;  /* the same of `start`, which counts as within the root; or NULL */
    kiln_table visited; /* by identity */
    tree_file_list found;
} search;

typedef struct visit {
    const struct visit *parent;
    const char *name;
    uint64_t identity;
    bool linked; /* a link led here, or to a folder above */
    bool in_graphics;
    bool outside; /* one of those links left the root */
} visit;

/* No folder is entered from within itself. Links that were reached through a link lead only to new
 * folders, or a few folders that link to each other would have countless names. */
static bool may_enter(const search *search, const visit *next, bool link) {
    for (const visit *above = next->parent; above; above = above->parent) {
        if (above->identity == next->identity) {
            return false;
        }
    }
    return !(link && next->parent && next->parent->linked &&
             kiln_table_get(&search->visited, next->identity));
}

static void take_file(search *search, const char *name) {
    tree *tree = search->tree;
    const lookup *result = tree_look_up(tree, name);
    place at = {.file = result->file.path};
    if (result->fault.message) {
        report_add(tree->report, result->fault.code, at, "%s", result->fault.message);
    } else if (!utf8_valid(name)) {
        report_add(tree->report, CODE_ENCODING, at, "the file's path is not UTF-8; rename it");
    } else {
        *list_add(&tree->arena, &search->found) = result->file;
    }
}

static void report_unsearched(tree *tree, const char *path, const char *cause) {
    report_add(tree->report, CODE_UNREADABLE_FILE, (place){.file = path},
               "cannot search this folder: %s", cause);
}

static bool lies_in(const char *path, const char *folder) {
    return folder && (strcmp(path, folder) == 0 || path_below(path, folder));
}

static bool leaves_root(const search *search, const char *path) {
    const char *target = tree_locate(search->tree, path);
    return !lies_in(target, search->root) && !lies_in(target, search->named);
}

static void search_folder(search *search, const visit *here);

static bool passes(const search *search, const visit *here, const folder_entry *item, bool folder) {
    const tree_filter *filter = search->filter;
    if (!filter) {
        return folder || search->wanted(item->name);
    }
    const char *name = path_join(&search->tree->arena, here->name, item->name);
    return filter->accepts(filter->user, path_below(name, search->start), folder);
}

static void search_entry(search *search, const visit *here, const folder_entry *item) {
    bool wanted = passes(search, here, item, false);
    bool wanted_here = search->wanted_in_graphics && here->in_graphics && !here->outside &&
                       search->wanted_in_graphics(item->name);
    if (item->name[0] == '.' || (item->regular && !wanted && !wanted_here)) {
        return;
    }
    const char *name = path_join(&search->tree->arena, here->name, item->name);
    if (item->regular) {
        take_file(search, name);
        return;
    }
    const char *path = tree_path_of(search->tree, name);
    const file_status *known = tree_ask_lookout(search->tree, path);
    file_status status = known ? *known : (file_status){0};
    kiln_error error;
    bool examined = known || evidence_examine(search->tree->evidence, path, &status, &error);
    if (status.type == FILE_FOLDER) {
        visit next = {.parent = here, .name = name, .identity = status.identity};
        bool link = !known && evidence_is_link(search->tree->evidence, path);
        next.linked = here->linked || link;
        next.in_graphics = here->in_graphics || strcmp(item->name, GRAPHICS) == 0;
        next.outside = here->outside || (link && leaves_root(search, path));
        if (passes(search, here, item, true) && !(search->filter && next.outside) &&
            may_enter(search, &next, link)) {
            search_folder(search, &next);
        }
    } else if (search->filter && examined && leaves_root(search, path)) {
        return;
    } else if (wanted || (wanted_here && !leaves_root(search, path))) {
        take_file(search, name);
    } else if (!examined && error.code == KILN_ERROR_IO) {
        /* Unlike a link that leads nowhere, it may hold files that the build would then lack. */
        report_unsearched(search->tree, path, error.message);
    } else if (!examined && error.code == KILN_ERROR_NOT_FOUND) {
        tree_add_input(search->tree, path, INPUT_MISSING, status);
    }
}

static void search_folder(search *search, const visit *here) {
    tree *tree = search->tree;
    const char *path = tree_path_of(tree, here->name);
    const listing *list = tree_list_folder(tree, here->name);
    map_put(&tree->arena, &search->visited, here->identity, list);
    *list_add(&tree->arena, &tree->inputs) =
        (input){path, INPUT_FOLDER, .for_art = search->filter != NULL};
    if (list->cause) {
        report_unsearched(tree, path, list->cause);
    }
    for (uint32_t i = 0; i < list->entries.count; i++) {
        search_entry(search, here, &list->entries.items[i]);
    }
}

tree_file_list tree_search(tree *tree, bool (*wanted)(const char *name)) {
    return tree_search_assets(tree, wanted, NULL);
}

tree_file_list tree_search_assets(tree *tree, bool (*wanted)(const char *name),
                                  bool (*wanted_in_graphics)(const char *name)) {
    search search = {.tree = tree, .wanted = wanted, .wanted_in_graphics = wanted_in_graphics};
    kiln_mutex_lock(&tree->mutex);
    file_status status;
    evidence_examine(tree->evidence, tree->root, &status, NULL);
    visit top = {.name = "", .identity = status.identity, .in_graphics = tree->root_is_graphics};
    search.root = tree_locate(tree, tree->root);
    search_folder(&search, &top);
    kiln_mutex_unlock(&tree->mutex);
    return search.found;
}

bool tree_search_art(tree *tree, const char *name, tree_filter filter, tree_file *folder,
                     tree_file_list *found, tree_fault *fault) {
    kiln_mutex_lock(&tree->mutex);
    visit top = {.name = ""};
    *fault = tree_find_folder(tree, name, folder, &top.name, &top.identity);
    search search = {.tree = tree, .filter = &filter, .start = top.name};
    if (!fault->message) {
        search.root = tree_locate(tree, tree->root);
        search.named = tree_locate(tree, folder->path);
        search_folder(&search, &top);
    }
    kiln_mutex_unlock(&tree->mutex);
    *found = search.found;
    return !fault->message;
}

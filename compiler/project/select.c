#include "compiler/project/select.h"

#include "compiler/os/file.h"
#include "compiler/os/location.h"
#include "compiler/project/bases.h"
#include "compiler/project/document.h"
#include "compiler/support/path.h"
#include "compiler/support/text.h"
#include "runtime/base/checked.h"
#include "runtime/base/hash.h"

#include <string.h>
#include <strings.h>

/* In one index. Each that is missing is remembered, so that its arrival starts a build. */
#define MAX_LISTED_DOCUMENTS 500000

typedef struct selection {
    project *project;
    const char *root;
    kiln_table taken; /* indexes and documents, by the hash of their names */
} selection;

static bool is_index(const char *name) {
    return strcmp(path_name(name), INDEX_NAME) == 0;
}

static bool is_png(const char *name) {
    return text_ends_with(name, ".png");
}

static bool is_image(const char *name) {
    return is_png(name) || text_ends_with(name, ".jpg") || text_ends_with(name, ".jpeg") ||
           text_ends_with(name, ".bmp") || text_ends_with(name, ".tga");
}

bool selection_wants(const char *name) {
    return is_index(name) || is_image(name);
}

bool selection_may_be_art(const char *name) {
    static const char *const endings[] = {".aseprite", ".ase", ".tsx", ".tsj",  ".tmx", ".tmj",
                                          ".json",     ".png", ".jpg", ".jpeg", ".bmp", ".tga"};
    for (size_t i = 0; i < KILN_COUNT(endings); i++) {
        if (text_ends_with(name, endings[i])) {
            return true;
        }
    }
    return false;
}

/* NULL if the file has been taken before. */
static document *take(selection *selection, tree_file file) {
    project *project = selection->project;
    uint64_t key = kiln_hash_text(file.name, 0);
    if (kiln_table_get(&selection->taken, key)) {
        return NULL;
    }
    document *taken = arena_new(&project->arena, document, 1);
    *taken = (document){.file = file, .graphics = tree_graphics_folder(project->tree, file.name)};
    map_put(&project->arena, &selection->taken, key, taken);
    return taken;
}

static bool list_document(selection *selection, const document *index, const json *node) {
    project *project = selection->project;
    const char *path = json_text(node);
    if (path && !text_ends_with(path, ".json")) {
        json_report(node, CODE_INVALID_PATH,
                    "\"%s\" does not end in .json; an index lists documents", path);
        return false;
    }
    if (path && is_index(path)) {
        json_report(node, CODE_INVALID_INDEX,
                    "an index may not list an index\na full build finds every index, and --index "
                    "can be given more than once");
        return false;
    }
    tree_file file;
    if (!project_path(project, index, node, &file)) {
        return false;
    }
    document *listed = take(selection, file);
    if (listed) {
        *list_add(&project->arena, &project->documents) = listed;
    }
    return true;
}

/* False if a document that the index was meant to list may have been left out. */
static bool list_documents(selection *selection, document *index) {
    project *project = selection->project;
    if (!index->graphics) {
        report_add(
            project->report, CODE_INVALID_INDEX, (place){.file = index->file.path},
            "this index is not below a folder named \"graphics\", where its paths would start\n"
            "that folder is the asset root, or lies below it");
        return false;
    }
    if (!document_load(project, index)) {
        return false;
    }
    document_read_version(index);
    json_object(index->root, "$schema? version? manifests");
    json_text(json_get(index->root, "$schema"));
    const json *paths = json_array(json_get(index->root, "manifests"), 0, MAX_LISTED_DOCUMENTS);
    bool whole = paths != NULL;
    JSON_EACH(path, paths) {
        whole = list_document(selection, index, path) && whole;
    }
    return whole;
}

static void read_index(selection *selection, tree_file file) {
    document *index = take(selection, file);
    if (index && !list_documents(selection, index)) {
        project_mark_all_incomplete(selection->project);
    }
}

/* Links may give an index several names. It is read once, by a name below `graphics` if it has
 * one. */
static void read_found_indexes(selection *selection, tree_file_list found) {
    project *project = selection->project;
    kiln_table read = {0};
    for (int pass = 0; pass < 2; pass++) {
        for (uint32_t i = 0; i < found.count; i++) {
            tree_file file = found.items[i];
            if (!is_index(file.name) ||
                (pass == 0 && !tree_graphics_folder(project->tree, file.name))) {
                continue;
            }
            const char *folder = path_folder(&project->arena, file.path);
            uint64_t key = kiln_hash_text(tree_location(project->tree, folder), 0);
            if (!kiln_table_get(&read, key)) {
                map_put(&project->arena, &read, key, project);
                read_index(selection, file);
            }
        }
    }
}

static bool is_nearly_index(const char *name) {
    suggestion search = {.word = name};
    suggestion_offer(&search, INDEX_NAME);
    return search.best || strncasecmp(name, INDEX_NAME, strlen(INDEX_NAME)) == 0;
}

static const char *hint_for_no_index(selection *selection) {
    kiln_arena *arena = &selection->project->arena;
    tree_file_list near = tree_search(selection->project->tree, is_nearly_index);
    if (near.count > 0) {
        return arena_format(arena, "if %s is the index, give it exactly that name",
                            near.items[0].path);
    }
    const char *above = path_folder_named(arena, location_of(arena, selection->root), GRAPHICS);
    return above
               ? arena_format(arena, "this folder lies within %s; give that as the root", above)
               : "the root is the folder that holds graphics/, and `manifestc init DIR` makes one";
}

static void report_no_index(selection *selection) {
    report_add(selection->project->report, CODE_NO_INDEX, (place){.file = selection->root},
               "found no file named " INDEX_NAME " in this folder or below it\n%s",
               hint_for_no_index(selection));
}

static void select_all(selection *selection) {
    project *project = selection->project;
    tree_file_list found =
        tree_search_assets(project->tree, is_index, project->shaders_only ? NULL : is_image);
    read_found_indexes(selection, found);
    if (selection->taken.count == 0) {
        report_no_index(selection);
        return;
    }
    for (uint32_t i = 0; i < found.count; i++) {
        const char *name = found.items[i].name;
        if (is_png(name) || (is_image(name) && bases_find_source(project, kiln_id_of(name)))) {
            project_image(project, found.items[i], NULL);
        }
    }
}

/* The name from the root of the index at `path`, or NULL if it lies elsewhere. An absolute path
 * may reach the root by another route than the root's own path does. */
static const char *index_name(selection *selection, const char *path) {
    kiln_arena *arena = &selection->project->arena;
    const char *name = path_below(path_normalize(arena, path), "");
    if (name) {
        return name;
    }
    const char *root = location_of(arena, selection->root);
    const char *whole = path_normalize(arena, path_join(arena, root, path));
    for (const char *folder = whole; !path_is_top(folder);) {
        folder = path_folder(arena, folder);
        if (strcmp(tree_location(selection->project->tree, folder), root) == 0) {
            return path_below(whole, folder);
        }
    }
    return NULL;
}

/* The usual slips are a path from the working directory, or from the folder above the root, and
 * the path of the index's folder. Gives a hint, or "". */
static const char *hint_for_index(selection *selection, const char *path) {
    kiln_arena *arena = &selection->project->arena;
    const char *root = location_of(arena, selection->root);
    const char *starts[] = {root, location_of(arena, ""), path_folder(arena, root)};
    path = is_index(path) ? path : path_join(arena, path, INDEX_NAME);
    for (size_t i = 0; i < KILN_COUNT(starts); i++) {
        const char *whole = path_join(arena, starts[i], path);
        const char *name = file_exists(whole) ? index_name(selection, whole) : NULL;
        if (name) {
            return arena_format(arena, "an --index path starts at the asset root, so write \"%s\"",
                                name);
        }
    }
    return "";
}

static bool find_index(selection *selection, const char *path, tree_file *file) {
    project *project = selection->project;
    place at = {.file = path_join(&project->arena, selection->root, path)};
    const char *name = index_name(selection, path);
    const char *hint = hint_for_index(selection, path);
    tree_fault fault;
    if (!is_index(path)) {
        report_add(project->report, CODE_INVALID_INDEX, at,
                   "\"%s\" is not an index; only a file named " INDEX_NAME " is\n%s", path, hint);
    } else if (!name) {
        report_add(project->report, CODE_INVALID_INDEX, at,
                   "this index lies outside the asset root \"%s\"", selection->root);
    } else if (!tree_find(project->tree, name, file, &fault)) {
        report_add(project->report, fault.code, at, "%s\n%s", fault.message,
                   *hint ? hint
                         : "an --index path starts at the asset root, unless it is absolute");
    } else {
        return true;
    }
    return false;
}

static bool check_root(selection *selection) {
    file_status status;
    kiln_error error;
    bool usable =
        file_examine(selection->root, &status, &error) &&
        (status.type == FILE_FOLDER || kiln_fail(&error, KILN_ERROR_IO, "Not a directory"));
    if (!usable) {
        tree_note(selection->project->tree, selection->root);
        report_add(selection->project->report, CODE_INVALID_ROOT, (place){.file = selection->root},
                   "cannot open the asset root: %s\n"
                   "the root is the folder that holds graphics/, with its " INDEX_NAME,
                   error.message);
    }
    return usable;
}

static int compare_documents(const void *a, const void *b) {
    return strcmp((*(document *const *)a)->file.name, (*(document *const *)b)->file.name);
}

void select_documents(project *project, const char *root, const char *const *indexes,
                      uint32_t index_count) {
    selection selection = {.project = project, .root = root};
    if (!check_root(&selection)) {
        return;
    }
    if (index_count == 0) {
        select_all(&selection);
    }
    for (uint32_t i = 0; i < index_count; i++) {
        tree_file file;
        if (find_index(&selection, indexes[i], &file)) {
            read_index(&selection, file);
        } else {
            project_mark_all_incomplete(project);
        }
    }
    list_sort(&project->documents, compare_documents);
}

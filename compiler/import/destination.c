#include "compiler/import/destination.h"

#include "compiler/os/file.h"
#include "compiler/os/location.h"
#include "compiler/project/select.h"
#include "compiler/sources/model/names.h"
#include "compiler/support/path.h"
#include "compiler/support/text.h"

#include <stdlib.h>
#include <string.h>

bool destination_find(draft *draft, destination *where) {
    kiln_arena *arena = &draft->arena;
    const char *document = draft->options.document;
    const char *whole = location_as_named(arena, document);
    const char *folder = path_folder_named(arena, whole, GRAPHICS);
    *where = (destination){.arena = arena, .document = document};
    where->below_graphics = folder != NULL;
    where->graphics = where->below_graphics ? folder : path_folder(arena, whole);
    where->listing = path_below(whole, where->graphics);

    place at = {.file = document};
    if (!text_ends_with(document, ".json") || strcmp(path_name(document), INDEX_NAME) == 0) {
        report_add(draft->report, CODE_INVALID_PATH, at,
                   "a document's name ends in .json, and is not " INDEX_NAME);
        return false;
    }
    if (!path_fits_a_document(where->listing)) {
        report_add(draft->report, CODE_INVALID_PATH, at,
                   "an index cannot list this: a path is UTF-8, without \\ or :");
        return false;
    }
    if (!where->below_graphics) {
        report_add(draft->report, CODE_OUTSIDE_GRAPHICS, at,
                   "this is not below a folder named graphics, so its texture paths start in its "
                   "own folder\nto build it, move it and its images to the top of graphics/");
    }
    return true;
}

/* Either path may have come through a link, so both spellings are tried, and then confirmed. */
const char *destination_texture(const destination *where, const char *path) {
    kiln_arena *arena = where->arena;
    const char *names[] = {
        path_below(location_as_named(arena, path), where->graphics),
        path_below(location_of(arena, path), location_of(arena, where->graphics)),
    };
    for (size_t i = 0; i < 2; i++) {
        if (names[i] && path_fits_a_document(names[i]) &&
            same_file(path_join(arena, where->graphics, names[i]), path)) {
            return names[i];
        }
    }
    return NULL;
}

const char *sheet_path(kiln_arena *arena, const char *document, uint32_t index,
                       const char *extension) {
    const char *number = index ? arena_format(arena, "%u", index + 1) : "";
    return path_join(
        arena, path_folder(arena, document),
        arena_format(arena, "%s.sheet%s.%s", file_stem(arena, document), number, extension));
}

bool is_output_of(kiln_arena *arena, const char *document, const char *path) {
    const char *digits = cut_frame_number(arena, file_stem(arena, path));
    uint32_t index = digits ? (uint32_t)strtoul(digits, NULL, 10) - 1 : 0;
    return same_file(path, document) || same_file(path, sheet_path(arena, document, index, "png"));
}

static bool is_index_name(const char *name) {
    return strcmp(name, INDEX_NAME) == 0;
}

static bool index_lists(const destination *where, report *quiet, const char *index) {
    json_document *parsed = json_load(where->arena, quiet, index);
    bool found = false;
    JSON_EACH(item, json_get(parsed ? parsed->root : NULL, "manifests")) {
        const char *path = cJSON_GetStringValue(item->value);
        found = found || (path && strcmp(path_normalize(where->arena, path), where->listing) == 0);
    }
    json_close(parsed);
    return found;
}

/* The graphics folder by the way that the user named the document, where that passes through it. */
static const char *graphics_as_given(const destination *where) {
    const char *folder = path_normalize(where->arena, where->document);
    for (const char *part = where->listing; part; part = strchr(part + 1, '/')) {
        folder = path_folder(where->arena, folder);
    }
    return same_file(*folder ? folder : ".", where->graphics) ? folder : where->graphics;
}

/* The one to suggest is the nearest above the document. Faults in indexes are for `check`. */
void destination_find_index(const destination *where, import_result *result) {
    kiln_arena *arena = where->arena;
    result->listing = where->listing;
    if (!where->below_graphics) {
        return;
    }
    report *quiet = report_create(NULL);
    tree *tree = tree_create(where->graphics, quiet);
    tree_file_list indexes = tree_search(tree, is_index_name);
    const char *nearest = INDEX_NAME;
    for (uint32_t i = 0; i < indexes.count; i++) {
        const tree_file *index = &indexes.items[i];
        if (*tree_graphics_folder(tree, index->name)) {
            continue; /* its paths start in another graphics folder, within this one */
        }
        result->listed = result->listed || index_lists(where, quiet, index->path);
        if (path_below(where->listing, path_folder(arena, index->name)) &&
            strlen(index->name) >= strlen(nearest)) {
            nearest = index->name;
            result->index_exists = true;
        }
    }
    result->index = path_join(arena, graphics_as_given(where), nearest);
    tree_destroy(tree);
    report_destroy(quiet);
}

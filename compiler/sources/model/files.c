#include "compiler/sources/model/files.h"

#include "compiler/os/file.h"
#include "compiler/os/folder.h"
#include "compiler/sources/model/build.h"
#include "compiler/support/path.h"
#include "compiler/support/text.h"

#include <ctype.h>
#include <string.h>

#define LONGEST_PATH 4096

static const tree_fault absent = {CODE_FILE_NOT_FOUND, "it is missing"};

/* Moves `*path` on to its entry `name`, as the folder spells that. */
static tree_fault enter_in_any_case(kiln_arena *arena, const char **path, const char *name) {
    const char *folder = *path;
    *path = path_join(arena, folder, name);
    if (!*name || strcmp(name, ".") == 0 || strcmp(name, "..") == 0) {
        return (tree_fault){0};
    }
    folder_entries entries;
    folder_list(arena, folder, &entries, NULL);
    const char *composed = text_composed(arena, name);
    uint64_t wanted = text_caseless_hash(name);
    const char *same = NULL;
    const char *alike = NULL;
    uint32_t alike_count = 0;
    for (uint32_t i = 0; i < entries.count; i++) {
        const char *entry = entries.items[i].name;
        if (strcmp(entry, name) == 0) {
            return (tree_fault){0};
        }
        if (text_caseless_hash(entry) == wanted) {
            same = strcmp(text_composed(arena, entry), composed) == 0 ? entry : same;
            alike = entry;
            alike_count++;
        }
    }
    if (!same && alike_count > 1) {
        return (tree_fault){
            CODE_PATH_CASE,
            arena_format(arena, "there is no \"%s\", but there are %u in other letter cases", *path,
                         alike_count)};
    }
    *path = alike ? path_join(arena, folder, same ? same : alike) : *path;
    return file_exists(*path) ? (tree_fault){0} : absent;
}

/* Artists' machines mostly ignore letter case, in the names of folders too. */
static tree_fault find_anywhere(art *art, tree_file from, const char *wanted, tree_file *file) {
    size_t root_length = path_root_length(wanted);
    /* Windows would sign in to whatever server somebody's file names. */
    if (root_length > path_drive_length(wanted) + 1) {
        return absent;
    }
    const char *path = root_length ? arena_slice(&art->arena, wanted, root_length)
                                   : path_folder(&art->arena, from.path);
    tree_fault fault = {0};
    for (char *rest = arena_text(&art->arena, wanted + root_length); rest && !fault.message;) {
        fault = enter_in_any_case(&art->arena, &path, strsep(&rest, "/"));
    }
    *file = (tree_file){path, path};
    return fault;
}

static bool is_absolute(const char *path) {
    return path[0] == '/' || (isalpha((unsigned char)path[0]) && path[1] == ':');
}

static tree_fault find_in_tree(art *art, tree_file from, const char *wanted, tree_file *file) {
    kiln_arena *arena = &art->arena;
    const char *name =
        path_normalize(arena, path_join(arena, path_folder(arena, from.name), wanted));
    tree_fault fault = {0};
    if (is_absolute(wanted)) {
        return absent;
    }
    if (!path_below(name, "")) {
        return (tree_fault){CODE_INVALID_PATH,
                            arena_format(arena, "the path \"%s\" leaves the asset root", wanted)};
    }
    tree_find(art->options.tree, name, file, &fault);
    return fault;
}

static tree_fault find(art *art, tree_file from, const char *wanted, tree_file *file) {
    return (art->options.tree ? find_in_tree : find_anywhere)(art, from, wanted, file);
}

bool art_find_file(art *art, tree_file from, const json *at, const char *written,
                   path_origin origin, tree_file *file) {
    kiln_arena *arena = &art->arena;
    if (strlen(written) > LONGEST_PATH) {
        json_report(at, CODE_LIMIT, "this path has over %d bytes, which is the limit",
                    LONGEST_PATH);
        return false;
    }
    char *wanted = arena_text(arena, written);
    for (char *slash = wanted; (slash = strchr(slash, '\\'));) {
        *slash = '/';
    }
    const char *name = path_name(wanted);
    tree_fault fault = find(art, from, wanted, file);
    bool exact = origin == PATH_EXACT && !is_absolute(wanted);
    if (fault.message && fault.code == CODE_FILE_NOT_FOUND && name != wanted && *name && !exact) {
        fault = find(art, from, name, file);
        if (!fault.message && origin == PATH_FROM_FILE && !is_absolute(wanted)) {
            json_report(at, CODE_SOURCE_MISMATCH,
                        "there is no \"%s\", so %s is used\ncorrect the path", written, file->path);
        }
    }
    if (fault.message && fault.code == CODE_FILE_NOT_FOUND) {
        json_report(at, fault.code, "cannot find \"%s\"\nput it at %s", written,
                    path_normalize(arena, path_join(arena, path_folder(arena, from.path),
                                                    exact ? wanted : name)));
    } else if (fault.message) {
        json_report(at, fault.code, "%s", fault.message);
    }
    return !fault.message;
}

art_image *art_probe_image(art *art, tree_file file, const json *at) {
    file = art_add_input(art, file);
    uint32_t width, height;
    kiln_error error;
    if (image_probe(tree_version(art->options.tree, file.path), &width, &height, &error)) {
        return art_add_image(art, file, width, height);
    }
    report_code code = code_of_read_failure(&error);
    if (at) {
        json_report(at, code, "cannot read the image %s: %s", file.path, error.message);
    } else {
        art_report_file(art, file.path, code, "cannot read the image: %s", error.message);
    }
    return NULL;
}

void art_check_image_size(const art_image *image, const json *width, const json *height) {
    uint32_t stated_width = json_uint(width, 0, UINT32_MAX);
    uint32_t stated_height = json_uint(height, 0, UINT32_MAX);
    stated_width = stated_width ? stated_width : image->width;
    stated_height = stated_height ? stated_height : image->height;
    if (stated_width != image->width || stated_height != image->height) {
        json_report(stated_width != image->width ? width : height, CODE_SOURCE_MISMATCH,
                    "this file was saved for an image of %ux%u, but %s is %ux%u\n"
                    "the cells may be the wrong ones; save or export it again",
                    stated_width, stated_height, image->file.path, image->width, image->height);
    }
}

const char *art_load_text(art *art, tree_file file, size_t *size) {
    file_data data;
    kiln_error error;
    if (!file_read(&art->arena, file.path, JSON_MAX_SIZE, &data, &error)) {
        art_report_file(art, file.path, code_of_read_failure(&error), "cannot read the source: %s",
                        error.message);
        return NULL;
    }
    *size = data.size;
    return data.bytes;
}

const json *art_parse_json(art *art, tree_file file, const char *text, size_t size) {
    json_document *document = json_parse_export(&art->arena, art->report, file.path, text, size);
    if (!document) {
        art->failed = true;
        return NULL;
    }
    *list_add(&art->arena, &art->documents) = document;
    return document->root;
}

#include "compiler/output/depfile.h"

#include "compiler/os/file.h"
#include "compiler/os/folder.h"
#include "compiler/os/location.h"
#include "compiler/os/replacement.h"
#include "compiler/project/select.h"
#include "compiler/support/path.h"
#include "runtime/base/hash.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

/* Hidden, so that a search of the tree does not follow the links. */
#define LINKS ".kiln-links"
#define NEXT_PREREQUISITE " \\\n  "
#define MAX_DEPFILE_SIZE (256 << 20)

typedef LIST(const char *) path_list;

/* ---- Which paths to list ---- */

static void add_folders_above(kiln_arena *arena, kiln_table *folders, const char *path) {
    for (const char *folder = path_folder(arena, path);
         !kiln_table_get(folders, kiln_hash_text(folder, 0)); folder = path_folder(arena, folder)) {
        map_put(arena, folders, kiln_hash_text(folder, 0), folder);
    }
}

/* A build folder holds an output and no source. Where it lies inside the tree it is searched like
 * any other, but the rest of the user's build keeps changing it. */
static path_list find_build_folders(kiln_arena *arena, output_list outputs, input_list inputs) {
    kiln_table with_sources = {0};
    for (uint32_t i = 0; i < inputs.count; i++) {
        if (inputs.items[i].kind == INPUT_FILE) {
            add_folders_above(arena, &with_sources, path_normalize(arena, inputs.items[i].path));
        }
    }
    path_list found = {0};
    for (const output *written = outputs.items; written < outputs.items + outputs.count;
         written++) {
        const char *target = location_of(arena, written->path);
        for (uint32_t i = 0; i < inputs.count; i++) {
            const input *item = &inputs.items[i];
            if (item->kind != INPUT_FOLDER) {
                continue;
            }
            const char *folder = path_normalize(arena, item->path);
            if (!kiln_table_get(&with_sources, kiln_hash_text(folder, 0)) &&
                path_below(target, location_of(arena, folder))) {
                *list_add(arena, &found) = folder;
            }
        }
    }
    return found;
}

static bool lies_in_any(const char *path, path_list folders) {
    for (uint32_t i = 0; i < folders.count; i++) {
        if (strcmp(path, folders.items[i]) == 0 || path_below(path, folders.items[i])) {
            return true;
        }
    }
    return false;
}

/* A folder's time moves when an entry comes or goes. The final "/." keeps Make from taking it for
 * the user's own target of that name, such as `assets`. */
static const char *folder_prerequisite(kiln_arena *arena, const char *folder) {
    return arena_format(arena, "%s/.", *folder ? folder : ".");
}

/* The folder that will change when a missing file appears, or what a link leads to does. Links that
 * loop are not missing. */
static const char *folder_awaiting(kiln_arena *arena, const char *path) {
    file_status status;
    kiln_error error;
    while (!file_examine(path, &status, &error) && *path) {
        const char *target = error.code == KILN_ERROR_NOT_FOUND ? link_read(arena, path) : NULL;
        path = path_folder(arena, path);
        path = target ? path_join(arena, path, target) : path;
    }
    return status.type == FILE_FOLDER ? path : path_folder(arena, path);
}

typedef struct listing {
    kiln_arena *arena;
    output_list outputs;
    path_list paths;
    kiln_table folders;  /* among the paths */
    kiln_table examined; /* for links */
} listing;

/* False if it was there already. */
static bool remember(kiln_arena *arena, kiln_table *set, const char *path) {
    uint64_t key = kiln_hash_text(path, 0);
    if (kiln_table_get(set, key)) {
        return false;
    }
    map_put(arena, set, key, path);
    return true;
}

static void list_folder(listing *list, const char *folder) {
    const char *path = folder_prerequisite(list->arena, folder);
    if (remember(list->arena, &list->folders, path)) {
        *list_add(list->arena, &list->paths) = path;
    }
}

/* A link that an output lies behind or beside is in a folder that changes for other reasons. */
static bool is_near_output(const listing *list, const char *link) {
    const char *behind = location_of(list->arena, link);
    const char *beside = location_of(list->arena, path_folder(list->arena, link));
    for (uint32_t i = 0; i < list->outputs.count; i++) {
        const char *written = location_of(list->arena, list->outputs.items[i].path);
        if (path_below(written, behind) || strcmp(path_folder(list->arena, written), beside) == 0) {
            return true;
        }
    }
    return false;
}

/* Build systems take a link's time from its target, which may be an older file than the last. What
 * does move is the time of the folder that holds the link. */
static void list_links_on_the_way(listing *list, const char *path) {
    for (; *path && remember(list->arena, &list->examined, path);
         path = path_folder(list->arena, path)) {
        const char *target = link_read(list->arena, path);
        if (!target) {
            continue;
        }
        const char *folder = path_folder(list->arena, path);
        if (!is_near_output(list, path)) {
            list_folder(list, folder);
        }
        list_links_on_the_way(list, path_join(list->arena, folder, target));
    }
}

static path_list list_prerequisites(kiln_arena *arena, output_list outputs, input_list inputs) {
    path_list build_folders = find_build_folders(arena, outputs, inputs);
    listing list = {.arena = arena, .outputs = outputs};
    for (uint32_t i = 0; i < inputs.count; i++) {
        const char *path = inputs.items[i].path;
        if (inputs.items[i].kind == INPUT_FILE) {
            *list_add(arena, &list.paths) = path;
        } else if (inputs.items[i].kind == INPUT_MISSING) {
            path = folder_awaiting(arena, path);
            list_folder(&list, path);
        } else if (lies_in_any(path_normalize(arena, path), build_folders)) {
            continue;
        } else {
            list_folder(&list, path);
        }
        list_links_on_the_way(&list, path);
    }
    return list.paths;
}

/* ---- Spelling them ---- */

/* Ninja 1.11 has no way to write & ' " ? and others. Make gives % = [ * a leading ~ and a final )
 * meanings that its escapes would switch off, but Ninja would keep the backslash. */
static bool suits_make_and_ninja(const char *path) {
    path += path_drive_length(path);
    for (const unsigned char *c = (const unsigned char *)path; *c; c++) {
        if (*c < 0x80 && !isalnum(*c) && !strchr(" #$+,-./_~(){}@!", *c)) {
            return false;
        }
    }
    return !*path || (path[0] != '~' && !strchr(") ", path[strlen(path) - 1]));
}

/* CMake hands them a path without its escapes, and normalised as text, which drops a folder's "/."
 * and takes ".." after a link the wrong way. */
static bool suits_cmake(kiln_arena *arena, const char *path) {
    return !strpbrk(path, "#$") && !strstr(path, "/../") &&
           suits_make_and_ninja(path_normalize(arena, path));
}

bool depfile_can_name(const char *path) {
    return !strpbrk(path, ";\n\r\t");
}

/* A drive's colon stays bare, as compilers write it. */
static void put_escaped(const char *path, FILE *stream) {
    path += fwrite(path, 1, path_drive_length(path), stream);
    for (; *path; path++) {
        if (strchr(" #:", *path)) {
            fputc('\\', stream);
        } else if (*path == '$') {
            fputc('$', stream);
        }
        fputc(*path, stream);
    }
}

/* Both are absolute. The result is relative, so that it holds in a moved or copied project. */
static const char *way_between(kiln_arena *arena, const char *folder, const char *target) {
    const char *way = "";
    while (!path_is_top(folder) && !path_below(target, folder)) {
        folder = path_folder(arena, folder);
        way = arena_format(arena, "%s../", way);
    }
    const char *rest = target + strlen(folder);
    return arena_format(arena, "%s%s", way, rest + (*rest == '/'));
}

/* Replaces `*path` with a link to it that has a plain name. Build systems look through links. On
 * Windows making one takes a privilege, so a file that is never there has them run every time. */
static bool link_to(kiln_arena *arena, const char *links, const char **path, kiln_error *error) {
    if (WINDOWS_PATHS) {
        *path = LINKS "-absent";
        return true;
    }
    if (!folder_make(links, error)) {
        return false;
    }
    const char *target = path_join(arena, location_of(arena, ""), *path);
    const char *way = way_between(arena, location_of(arena, links), target);
    *path = arena_format(arena, "%s/%016" PRIx64, links, kiln_hash_text(way, 0));
    kiln_error cause;
    return link_make(*path, way, &cause) ||
           kiln_fail(error, KILN_ERROR_IO, "cannot make the link %s: %s", *path, cause.message);
}

static const char *rules_text(kiln_arena *arena, const char *target, path_list prerequisites,
                              bool plain) {
    text_stream text;
    FILE *stream = text_stream_open(&text);
    put_escaped(target, stream);
    fputc(':', stream);
    for (uint32_t i = 0; i < prerequisites.count; i++) {
        fputs(NEXT_PREREQUISITE, stream);
        put_escaped(prerequisites.items[i], stream);
    }
    fputs("\n\n", stream);
    /* With a rule of its own, a file that is gone makes Make rebuild and not stop. */
    for (uint32_t i = 0; !plain && i < prerequisites.count; i++) {
        put_escaped(prerequisites.items[i], stream);
        fputs(":\n", stream);
    }
    return text_stream_close(arena, &text);
}

bool depfile_write(const char *path, output_list outputs, input_list inputs, bool plain,
                   kiln_error *error) {
    kiln_arena arena = {0};
    path_list prerequisites = list_prerequisites(&arena, outputs, inputs);
    const char *links = path_join(&arena, is_stream(path) ? "" : path_folder(&arena, path), LINKS);
    bool ok = true;
    for (uint32_t i = 0; ok && i < prerequisites.count; i++) {
        const char **item = &prerequisites.items[i];
        ok = (suits_make_and_ninja(*item) && (!plain || suits_cmake(&arena, *item))) ||
             link_to(&arena, links, item, error);
    }
    const char *target = outputs.items[0].path;
    ok = ok && file_replace_text(path, rules_text(&arena, target, prerequisites, plain), error);
    kiln_arena_free(&arena);
    return ok;
}

/* ---- Knowing one again ---- */

/* The end of the line's one word, in which spaces are escaped. */
static const char *skip_word(const char *text) {
    for (; *text && !strchr(" \t\n", *text); text++) {
        text += text[0] == '\\' && text[1] == ' ';
    }
    return text;
}

/* The end of the "TARGET:" that starts `text`, or NULL. */
static const char *skip_target(const char *text) {
    const char *end = skip_word(text);
    return end > text && end[-1] == ':' ? end : NULL;
}

static bool has_only_our_rules(const char *text) {
    text = skip_target(text);
    while (text && strncmp(text, NEXT_PREREQUISITE, strlen(NEXT_PREREQUISITE)) == 0) {
        text = skip_word(text + strlen(NEXT_PREREQUISITE));
    }
    while (text && *text == '\n') {
        text += strspn(text, "\n");
        text = *text ? skip_target(text) : text;
    }
    return text && !*text;
}

/* Comments would not get past every reader, so the file has no mark. Its shape is enough: no
 * recipe, and an index among the prerequisites. */
static const char *object_to_depfile(const output *self, const existing_file *file) {
    (void)self;
    const char *text = file->start.bytes;
    bool ours = has_only_our_rules(text) && (strstr(text, INDEX_NAME) || strstr(text, LINKS));
    return ours ? NULL : "this file exists, and is not a depfile that manifestc wrote";
}

const output_kind depfile_output = {MAX_DEPFILE_SIZE, object_to_depfile};

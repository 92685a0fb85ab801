#include "compiler/sources/tiled/parse.h"

#include "compiler/sources/model/build.h"
#include "compiler/sources/model/files.h"
#include "compiler/sources/tiled/xml.h"
#include "compiler/support/text.h"

#include <stdlib.h>
#include <string.h>

#define SPACE " \t\r\n"
#define DATA "\"data\""

/* `quote` opens a string. */
static const char *string_end(const char *quote) {
    const char *next = quote + 1 + strcspn(quote + 1, "\"\\");
    while (*next == '\\' && next[1]) {
        next += 2 + strcspn(next + 2, "\"\\");
    }
    return next + (*next != '\0');
}

/* Moves `*at` past the "[" of the next array of tiles, and gives the length of its contents. */
static size_t find_tiles(const char **at) {
    for (const char *next = *at; (next = strchr(next, '"'));) {
        bool data = strncmp(next, DATA, strlen(DATA)) == 0;
        next = string_end(next);
        next += strspn(next, SPACE ":");
        size_t length = data && *next == '[' ? strspn(next + 1, SPACE "0123456789,") : 0;
        if (length && next[1 + length] == ']') {
            *at = next + 1;
            return length;
        }
    }
    return 0;
}

/* Blanks keep every other node at its line and column. */
static const json *parse_json(art *art, const char *text, size_t size) {
    char *blanked = NULL;
    const char *at = text;
    for (size_t length; (length = find_tiles(&at)); at += length) {
        blanked = blanked ? blanked : arena_slice(&art->arena, text, size);
        char *tiles = blanked + (at - text);
        for (size_t i = 0; i < length; i++) {
            if (tiles[i] > ' ') {
                tiles[i] = ' ';
            }
        }
    }
    const json *root = art_parse_json(art, art->file, blanked ? blanked : text, size);
    if (blanked) {
        memcpy(blanked, text, size);
    }
    return root;
}

static const json *parse_text(art *art, const char *hint) {
    size_t size = 0;
    const char *text = art_load_text(art, art->file, &size);
    if (!text) {
        return NULL;
    }
    const char *start = text + text_mark_size(text);
    start += strspn(start, SPACE);
    if (*start == '{' || text_wide_encoding(text, size)) {
        return parse_json(art, text, size);
    }
    if (*start == '<') {
        const json *root = xml_translate(&art->arena, art->report, art->file.path, text, size);
        art->failed = art->failed || !root;
        return root;
    }
    art_report_file(art, art->file.path, CODE_UNSUPPORTED_SOURCE, "%s\n%s",
                    *start ? "this is neither XML nor a JSON object" : "the file holds no text",
                    hint);
    return NULL;
}

/* Art that holds nothing but a parsed file, and outlives the build. */
typedef struct resident_text {
    art *holder;
    const json *root; /* or NULL */
} resident_text;

static void destroy_resident(void *object) {
    art_destroy(((resident_text *)object)->holder);
    free(object);
}

const json *art_parse_text(art *art, const char *hint) {
    file_version file = tree_version(art->options.tree, art_add_input(art, art->file).path);
    if (!cache_is_resident(file.cache)) {
        return parse_text(art, hint);
    }
    resident_text *kept = memo_take_object(file, "source text");
    if (kept && json_reuse(kept->root, &art->arena, art->report)) {
        return kept->root;
    }
    uint64_t mark = report_mark(art->report);
    kept = must(malloc(sizeof *kept));
    kept->holder = art_begin(art->file, NULL, art->report);
    kept->root = parse_text(kept->holder, hint);
    art->failed = art->failed || kept->holder->failed;
    memo_keep_object(file, "source text", kept, destroy_resident, report_mark(art->report) == mark);
    return kept->root;
}

/* Older JSON does not state its type. */
tiled_file tiled_file_of(const json *root) {
    const char *type = json_string(json_get(root, "type"));
    type = type ? type : "";
    if (strcmp(type, "map") == 0 || (json_get(root, "tilesets") && json_get(root, "layers"))) {
        return TILED_MAP;
    }
    if (strcmp(type, "template") == 0) {
        return TILED_TEMPLATE;
    }
    bool sized = json_get(root, "tilewidth") || json_get(root, "tileheight");
    return sized || strcmp(type, "tileset") == 0 ? TILED_TILESET : TILED_OTHER;
}

#include "compiler/kinds/font/font.h"
#include "runtime/assets/text.h"

#include "runtime/base/checked.h"

#include <stdlib.h>
#include <string.h>

/* ASCII and Latin-1, and what a word processor adds to them: the ligature of French, spaces,
 * dashes, quotes, the ellipsis, the euro, the trade mark and the minus. */
static const uint32_t default_ranges[][2] = {{0x20, 0xFF},     {0x152, 0x153},   {0x2000, 0x203A},
                                             {0x20AC, 0x20AC}, {0x2122, 0x2122}, {0x2212, 0x2212}};

static const char *const hinting_words[] = {"light", "none", "mono"};
static const kiln_names hinting_names = {"hinting", hinting_words, KILN_COUNT(hinting_words)};

/* Reads one to six hexadecimal digits, and moves past them. */
static bool read_codepoint(const char **text, uint32_t *codepoint) {
    size_t length = strspn(*text, "0123456789ABCDEFabcdef");
    *codepoint = (uint32_t)strtoul(*text, NULL, 16);
    *text += length;
    return length >= 1 && length <= 6;
}

/* As CSS writes them: "U+20AC" or "U+0020-007E". */
static bool parse_range(const char *text, bool single, font_range *range) {
    if (strncmp(text, "U+", 2) != 0) {
        return false;
    }
    text += 2;
    bool ok = read_codepoint(&text, &range->first);
    range->last = range->first;
    if (ok && !single && *text == '-') {
        text++;
        ok = read_codepoint(&text, &range->last);
    }
    return ok && *text == '\0';
}

static font_range read_range(const json *node, bool single) {
    const char *text = json_text(node);
    font_range range = {.node = node, .text = text};
    if (!text) {
        return range;
    }
    if (!parse_range(text, single, &range)) {
        json_report(node, CODE_INVALID_VALUE, "found \"%s\"; expected %s", text,
                    single ? "one character, such as \"U+FFFD\""
                           : "a character or a range, such as \"U+20AC\" or \"U+0020-007E\"");
    } else if (range.first > range.last) {
        json_report(node, CODE_OUT_OF_RANGE, "the range \"%s\" ends before it starts", text);
    } else if (range.last > FONT_LAST_CODEPOINT) {
        json_report(node, CODE_OUT_OF_RANGE, "\"%s\" goes past U+10FFFF, the end of Unicode", text);
    }
    return range;
}

static font_path read_path(project *project, const document *document, const json *node) {
    tree_file file;
    return (font_path){node, project_path(project, document, node, &file) ? file.path : NULL};
}

/* From the font's own object, or from a fallback's object or bare path. */
static face_request read_face(project *project, const document *document, const json *node) {
    return (face_request){
        .node = node,
        .file = read_path(project, document, json_string(node) ? node : json_get(node, "file")),
        .number = json_uint(json_get(node, "face"), 0, UINT16_MAX),
        .instance = json_text(json_get(node, "instance")),
    };
}

static void read_characters(project *project, const document *document, const json *node,
                            font_request *request) {
    kiln_arena *arena = &project->arena;
    bool stated = json_get(node, "ranges") || json_get(node, "characters_from");
    for (size_t i = 0; !stated && i < KILN_COUNT(default_ranges); i++) {
        *list_add(arena, &request->ranges) =
            (font_range){.first = default_ranges[i][0], .last = default_ranges[i][1]};
    }
    JSON_EACH(item, json_array(json_get(node, "ranges"), 1, UINT32_MAX)) {
        *list_add(arena, &request->ranges) = read_range(item, false);
    }
    JSON_EACH(item, json_array(json_get(node, "characters_from"), 1, UINT32_MAX)) {
        *list_add(arena, &request->texts) = read_path(project, document, item);
    }
    request->fallback = read_range(json_get(node, "fallback"), true);
}

static void read_rendering(const json *node, font_request *request) {
    const json *hinting = json_get(node, "hinting");
    const json *spread = json_get(node, "spread");
    request->hinting = json_enum(hinting, &hinting_names);
    request->spread = json_uint(spread, 2, FONT_MAX_SPREAD);
    if (!json_bool(json_get(node, "distance_field"), false)) {
        if (json_valid(spread) && json_valid(node)) {
            json_report(spread, CODE_INVALID_VALUE, "a spread needs \"distance_field\": true");
        }
        return;
    }
    if (json_valid(hinting) && request->hinting != HINTING_NONE) {
        json_report(hinting, CODE_INVALID_VALUE,
                    "a distance field is drawn at any size, so its hinting is \"none\"");
    }
    request->hinting = HINTING_NONE;
    if (!spread) {
        uint32_t sixth = request->size / 6;
        request->spread = sixth < 4 ? 4 : sixth > 16 ? 16 : sixth;
    }
}

static void read_font(project *project, const document *document, const json *node) {
    asset *font = project_declare(project, document, KILN_KIND_FONT, json_key_name(node), node);
    font_request *request = arena_new(&project->arena, font_request, 1);
    font->details = request;
    if (!json_object(node, "description? file face? instance? fallback_faces? size ranges? "
                           "characters_from? fallback? hinting? distance_field? spread? "
                           "all_glyphs?")) {
        return;
    }
    json_text(json_get(node, "description"));
    *list_add(&project->arena, &request->faces) = read_face(project, document, node);
    JSON_EACH(item, json_array(json_get(node, "fallback_faces"), 1, KILN_MAX_FONT_FACES - 1)) {
        if (json_string(item) || json_object(item, "file face? instance?")) {
            *list_add(&project->arena, &request->faces) = read_face(project, document, item);
        }
    }
    request->size = json_uint(json_get(node, "size"), 1, FONT_MAX_SIZE);
    request->all_glyphs = json_bool(json_get(node, "all_glyphs"), false);
    read_rendering(node, request);
    read_characters(project, document, node, request);
}

void font_document_read(project *project, const document *document) {
    json_object(document->root, DOCUMENT_KEYS " namespace fonts");
    JSON_EACH(member, json_map(json_get(document->root, "fonts"), 1)) {
        read_font(project, document, member);
    }
}

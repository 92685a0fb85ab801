#include "compiler/output/diagnostics.h"

#include "compiler/json/build.h"
#include "compiler/os/file.h"
#include "compiler/os/location.h"
#include "compiler/os/terminal.h"
#include "compiler/support/path.h"
#include "compiler/support/text.h"
#include "runtime/base/checked.h"

#include <stdlib.h>
#include <string.h>

static const char *const format_words[] = {"text", "json", "sarif", "github"};
const kiln_names report_format_names = {"format", format_words, KILN_COUNT(format_words)};

static const char *const severity_words[] = {"error", "warning"};

/* Each byte of `text` that is in `bytes` becomes `format`, which may print it. */
static const char *replace_bytes(kiln_arena *arena, const char *text, const char *bytes,
                                 const char *format) {
    char *result = arena_new(arena, char, strlen(text) * 3 + 1);
    for (char *end = result; *text; text++) {
        if (strchr(bytes, *text)) {
            end += sprintf(end, format, *text, *text);
        } else {
            *end++ = *text;
        }
    }
    return result;
}

static const char *message_with_hint(kiln_arena *arena, const diagnostic *item) {
    return item->hint ? arena_format(arena, "%s\nhint: %s", item->message, item->hint)
                      : item->message;
}

/* The top of the Git checkout that holds `folder`, or NULL. */
static const char *checkout_around(kiln_arena *arena, const char *folder) {
    while (!file_exists(path_join(arena, folder, ".git"))) {
        if (!*path_name(folder)) {
            return NULL;
        }
        folder = path_folder(arena, folder);
    }
    return folder;
}

/* GitHub matches a file by its path from the top of the checkout, in which "./a" is not "a". The
 * checkout that the command runs in comes first, since the file's own may be a submodule of it. */
static const char *repository_path(kiln_arena *arena, const char *path) {
    const char *location = location_of(arena, path);
    const char *starts[] = {location_of(arena, ""), path_folder(arena, location)};
    for (size_t i = 0; i < KILN_COUNT(starts); i++) {
        const char *top = checkout_around(arena, starts[i]);
        if (top && path_below(location, top)) {
            return path_below(location, top);
        }
    }
    const char *plain = path_normalize(arena, path);
    return *plain ? plain : path;
}

/* ":LINE:COLUMN", or "" for a whole file. */
static const char *position_text(kiln_arena *arena, const diagnostic *item) {
    return item->line ? arena_format(arena, ":%u:%u", item->line, item->column ? item->column : 1)
                      : "";
}

/* ---- Text ---- */

typedef struct palette {
    const char *place, *severities[2], *caret, *hint, *plain;
} palette;

static const palette *palette_for(FILE *stream) {
    static const palette none = {"", {"", ""}, "", "", ""};
    static const palette colors = {
        "\33[1m", {"\33[1;31m", "\33[1;35m"}, "\33[1;32m", "\33[1;36m", "\33[0m"};
    return stream_takes_colors(stream) ? &colors : &none;
}

static const char *quoted_source(kiln_arena *arena, const char *source) {
    return text_printable(arena, replace_bytes(arena, source, "\t", "  "));
}

static const char *excerpt_text(kiln_arena *arena, const diagnostic *item, const palette *colors) {
    if (!item->excerpt) {
        return "";
    }
    size_t indent =
        text_width(quoted_source(arena, arena_slice(arena, item->excerpt, item->caret)));
    const char *margin = arena_format(arena, "%5u", item->line);
    return arena_format(arena, "%s | %s\n%*s | %*s%s^%s\n", margin,
                        quoted_source(arena, item->excerpt), (int)strlen(margin), "", (int)indent,
                        "", colors->caret, colors->plain);
}

static const char *as_text(kiln_arena *arena, const diagnostic *item, const palette *colors) {
    const char *hint = !item->hint ? ""
                                   : arena_format(arena, "  %shint:%s %s\n", colors->hint,
                                                  colors->plain, text_printable(arena, item->hint));
    return arena_format(
        arena, "%s%s%s:%s %s%s:%s %s [%s]\n%s%s", colors->place, text_printable(arena, item->file),
        position_text(arena, item), colors->plain, colors->severities[item->severity],
        severity_words[item->severity], colors->plain, text_printable(arena, item->message),
        code_table[item->code].name, excerpt_text(arena, item, colors), hint);
}

/* ---- GitHub's workflow commands ---- */

static const char *percent_encoded(kiln_arena *arena, const char *text, const char *bytes) {
    return text_printable(arena, replace_bytes(arena, text, bytes, "%%%02X"));
}

/* GitHub shows only ten on their lines. The log has the text of all, so that says where. */
static const char *as_annotation(kiln_arena *arena, const diagnostic *item) {
    const char *file = repository_path(arena, item->file);
    const char *text = arena_format(arena, "%s%s: %s", file, position_text(arena, item),
                                    message_with_hint(arena, item));
    return arena_format(arena, "::%s file=%s%s%s,title=%s::%s\n", severity_words[item->severity],
                        percent_encoded(arena, file, "%\r\n:,"),
                        item->line ? arena_format(arena, ",line=%u", item->line) : "",
                        item->column ? arena_format(arena, ",col=%u", item->column) : "",
                        code_table[item->code].name, percent_encoded(arena, text, "%\r\n"));
}

/* ---- JSON ---- */

static void add_position(cJSON *object, const char *key, uint32_t value) {
    if (value) {
        json_add_number(object, key, value);
    }
}

static void fill_json(diagnostics list, cJSON *root) {
    cJSON *array = json_add_array(root, "diagnostics");
    for (const diagnostic *item = list.items; item < list.items + list.count; item++) {
        cJSON *object = json_add_object(array, NULL);
        json_add_text(object, "severity", severity_words[item->severity]);
        json_add_text(object, "code", code_table[item->code].name);
        json_add_text(object, "message", item->message);
        json_add_text(object, "file", item->file);
        add_position(object, "line", item->line);
        add_position(object, "column", item->column);
        json_add_text(object, "pointer", item->pointer);
        json_add_text(object, "hint", item->hint);
        if (item->count > 1) {
            json_add_number(object, "count", item->count);
        }
    }
}

/* ---- SARIF 2.1.0 ---- */

static const char *file_uri(kiln_arena *arena, const char *path) {
    static const char unreserved[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-._~/";
    char *uri = arena_new(arena, char, sizeof "file:///" + strlen(path) * 3);
    size_t drive = path_drive_length(path);
    size_t root = path_root_length(path);
    /* A share's path has its two slashes already. */
    char *end = stpcpy(uri, drive ? "file:///" : root > 1 ? "file:" : root ? "file://" : "");
    end = mempcpy(end, path, drive);
    for (path += drive; *path; path++) {
        end += sprintf(end, strchr(unreserved, *path) ? "%c" : "%%%02X", (uint8_t)*path);
    }
    return uri;
}

/* Braces would be placeholders, and [text](target) a link. */
static void add_message(kiln_arena *arena, cJSON *object, const char *key, const char *text) {
    text = replace_bytes(arena, text, "{}", "%c%c");
    text = strstr(text, "](") ? replace_bytes(arena, text, "[]\\", "\\%c") : text;
    json_add_text(json_add_object(object, key), "text", text);
}

static void fill_rule(kiln_arena *arena, const code_info *code, cJSON *rule) {
    json_add_text(rule, "id", code->name);
    /* GitHub's code scanning asks for all three. */
    add_message(arena, rule, "shortDescription", code->description);
    add_message(arena, rule, "fullDescription", code->description);
    add_message(arena, rule, "help",
                code->severity == SEVERITY_WARNING
                    ? arena_format(arena, "%s --no-warn %s switches this warning off.",
                                   code->description, code->name)
                    : code->description);
    json_add_text(json_add_object(rule, "defaultConfiguration"), "level",
                  severity_words[code->severity]);
}

/* GitHub shows no result that lacks a region, so a whole file is given its start. */
static void fill_region(const diagnostic *item, cJSON *region) {
    uint32_t line = item->line ? item->line : 1;
    uint32_t column = item->column ? item->column : 1;
    json_add_number(region, "startLine", line);
    json_add_number(region, "startColumn", column);
    json_add_number(region, "endLine", line);
    json_add_number(region, "endColumn", column + 1);
}

static void fill_result(kiln_arena *arena, const diagnostic *item, cJSON *result) {
    json_add_text(result, "ruleId", code_table[item->code].name);
    json_add_number(result, "ruleIndex", item->code);
    json_add_text(result, "level", severity_words[item->severity]);
    add_message(arena, result, "message", message_with_hint(arena, item));
    cJSON *location = json_add_object(json_add_array(result, "locations"), NULL);
    cJSON *physical = json_add_object(location, "physicalLocation");
    json_add_text(json_add_object(physical, "artifactLocation"), "uri",
                  file_uri(arena, repository_path(arena, item->file)));
    fill_region(item, json_add_object(physical, "region"));
    if (item->count > 1) {
        json_add_number(result, "occurrenceCount", item->count);
    }
    if (item->pointer && item->pointer[0]) {
        cJSON *logical = json_add_object(json_add_array(location, "logicalLocations"), NULL);
        json_add_text(logical, "fullyQualifiedName", item->pointer);
    }
}

static void fill_sarif(kiln_arena *arena, diagnostics list, const char *tool, cJSON *root) {
    json_add_text(root, "$schema", "https://json.schemastore.org/sarif-2.1.0.json");
    json_add_text(root, "version", "2.1.0");
    cJSON *run = json_add_object(json_add_array(root, "runs"), NULL);
    cJSON *driver = json_add_object(json_add_object(run, "tool"), "driver");
    json_add_text(driver, "name", tool);
    json_add_text(driver, "version", KILN_VERSION);
    cJSON *rules = json_add_array(driver, "rules");
    for (report_code code = 0; code < CODE_COUNT; code++) {
        fill_rule(arena, &code_table[code], json_add_object(rules, NULL));
    }
    json_add_text(run, "columnKind", "unicodeCodePoints");
    cJSON *results = json_add_array(run, "results");
    for (uint32_t i = 0; i < list.count; i++) {
        kiln_arena scratch = {0};
        fill_result(&scratch, &list.items[i], json_add_object(results, NULL));
        kiln_arena_free(&scratch);
    }
}

/* ---- Printing ---- */

static void print_document(diagnostics list, report_format format, const char *tool, FILE *stream) {
    kiln_arena arena = {0};
    cJSON *root = must(cJSON_CreateObject());
    if (format == REPORT_SARIF) {
        fill_sarif(&arena, list, tool, root);
    } else {
        fill_json(list, root);
    }
    /* One line, so that a reader of `watch` can tell where each build's document ends. */
    char *text = must(cJSON_PrintUnformatted(root));
    cJSON_Delete(root);
    fprintf(stream, "%s\n", text_printable_json(&arena, text));
    free(text);
    kiln_arena_free(&arena);
}

static void print_lines(diagnostics list, report_format format, FILE *stream) {
    const palette *colors = palette_for(stream);
    for (const diagnostic *item = list.items; item < list.items + list.count; item++) {
        kiln_arena arena = {0};
        fputs(format == REPORT_TEXT ? as_text(&arena, item, colors) : as_annotation(&arena, item),
              stream);
        kiln_arena_free(&arena);
    }
}

void report_print(diagnostics list, report_format format, const char *tool, FILE *stream) {
    if (format == REPORT_JSON || format == REPORT_SARIF) {
        print_document(list, format, tool, stream);
    } else {
        print_lines(list, format, stream);
    }
    fflush(stream);
}

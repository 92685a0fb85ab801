#include "compiler/report/report.h"

#include "compiler/support/text.h"
#include "runtime/base/hash.h"
#include "runtime/base/os.h"

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    EXCERPT_REACH = 100, /* bytes quoted on each side of the place */
    MESSAGE_REACH = 600, /* bytes kept at each end of an over-long message */
    GROUP_SHOWN = 3
};

struct report {
    report_options options;
    kiln_mutex mutex;
    kiln_arena arena;
    LIST(diagnostic) added;
    atomic_bool failed;
};

const code_info code_table[CODE_COUNT] = {
#define X(name, severity, code, description) {code, description, SEVERITY_##severity},
    REPORT_CODES(X)
#undef X
};

bool code_find(const char *name, report_code *code) {
    for (report_code each = 0; each < CODE_COUNT; each++) {
        if (strcmp(code_table[each].name, name) == 0) {
            *code = each;
            return true;
        }
    }
    return false;
}

place place_in_text(const char *file, const char *text, uint32_t line, uint32_t column) {
    place at = {.file = file, .line = line, .column = column};
    if (!text || line == 0) {
        return at;
    }
    text += text_mark_size(text);
    const char *cursor = text;
    for (uint32_t i = 1; i < line; i++) {
        cursor += strcspn(cursor, "\r\n");
        if (!*cursor) {
            return at;
        }
        cursor += cursor[0] == '\r' && cursor[1] == '\n' ? 2 : 1;
    }
    at.column = column ? column : (uint32_t)strspn(cursor, " \t") + 1;
    for (uint32_t i = 1; i < at.column && !strchr("\r\n", *cursor); i++) {
        do {
            cursor++;
        } while (utf8_continues(*cursor));
    }
    at.text = text;
    at.offset = (size_t)(cursor - text);
    return at;
}

report *report_create(const report_options *options) {
    report *made = must(calloc(1, sizeof *made));
    made->options = options ? *options : (report_options){0};
    kiln_mutex_init(&made->mutex);
    return made;
}

void report_destroy(report *report) {
    if (report) {
        kiln_mutex_destroy(&report->mutex);
        kiln_arena_free(&report->arena);
        free(report);
    }
}

bool report_wants(const report *report, report_code code) {
    return code_table[code].severity == SEVERITY_ERROR || !report->options.disabled[code];
}

bool report_failed(const report *report) {
    return report->failed;
}

static bool ends_line(char byte) {
    return byte == '\n' || byte == '\r' || byte == '\0';
}

/* Looks no further than it quotes, so that many errors on one huge line stay cheap. */
static void quote_line(kiln_arena *arena, place at, diagnostic *item) {
    const char *spot = at.text + at.offset;
    const char *start = spot;
    while (start > at.text && !ends_line(start[-1]) && spot - start < EXCERPT_REACH) {
        start--;
    }
    const char *end = spot;
    while (!ends_line(*end) && end - spot < EXCERPT_REACH) {
        end++;
    }
    const char *before = start > at.text && !ends_line(start[-1]) ? "..." : "";
    while (before[0] && start < spot && utf8_continues(*start)) {
        start++;
    }
    while (end > spot && utf8_continues(*end)) {
        end--;
    }
    item->excerpt = arena_format(arena, "%s%.*s%s", before, (int)(end - start), start,
                                 ends_line(*end) ? "" : "...");
    item->caret = (uint32_t)(strlen(before) + (size_t)(spot - start));
}

/* A huge value in a message would bury what the message says about it. */
static const char *shortened(kiln_arena *arena, const char *text, size_t length) {
    if (length <= 2 * MESSAGE_REACH) {
        return arena_slice(arena, text, length);
    }
    int head = MESSAGE_REACH;
    while (head > 0 && utf8_continues(text[head])) {
        head--;
    }
    int tail = MESSAGE_REACH;
    while (tail > 0 && utf8_continues(*(text + length - tail))) {
        tail--;
    }
    return arena_format(arena, "%.*s...%.*s", head, text, tail, text + length - tail);
}

/* The format decides where the hint starts, since users' text may have newlines of its own. */
static void write_message(kiln_arena *arena, const char *format, va_list arguments,
                          diagnostic *item) {
    char *message_format = must(strndup(format, strcspn(format, "\n")));
    va_list copy;
    va_copy(copy, arguments);
    size_t length = (size_t)vsnprintf(NULL, 0, message_format, copy);
    va_end(copy);
    char *whole = NULL;
    whole = must(vasprintf(&whole, format, arguments) < 0 ? NULL : whole);
    item->message = shortened(arena, whole, length);
    if (whole[length] && whole[length + 1]) {
        item->hint = shortened(arena, whole + length + 1, strlen(whole + length + 1));
    }
    free(whole);
    free(message_format);
}

void report_add_list(report *report, report_code code, place at, const char *format,
                     va_list arguments) {
    if (!report_wants(report, code)) {
        return;
    }
    bool warning = code_table[code].severity == SEVERITY_WARNING;
    uint64_t cause = warning ? 0 : at.cause;
    kiln_arena *arena = &report->arena;
    kiln_mutex_lock(&report->mutex);
    diagnostic *item = list_add(arena, &report->added);
    *item = (diagnostic){
        .severity = warning && !report->options.werror ? SEVERITY_WARNING : SEVERITY_ERROR,
        .code = code,
        .file = arena_text(arena, at.file),
        .line = at.line,
        .column = at.column,
        .pointer = at.pointer ? arena_text(arena, at.pointer) : NULL,
        .group = warning || cause ? kiln_hash_text(code_table[code].name, cause) : 0,
    };
    write_message(arena, format, arguments, item);
    if (at.text) {
        quote_line(arena, at, item);
    }
    if (item->severity == SEVERITY_ERROR) {
        report->failed = true;
    }
    kiln_mutex_unlock(&report->mutex);
}

void report_add(report *report, report_code code, place at, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report_add_list(report, code, at, format, arguments);
    va_end(arguments);
}

report_code code_of_read_failure(const kiln_error *error) {
    switch (error->code) {
    case KILN_ERROR_NOT_FOUND:
        return CODE_FILE_NOT_FOUND;
    case KILN_ERROR_LIMIT:
        return CODE_LIMIT;
    case KILN_ERROR_MEMORY:
        return CODE_OUT_OF_MEMORY;
    case KILN_ERROR_DAMAGED:
    case KILN_ERROR_VERSION:
        return CODE_INVALID_IMAGE;
    default:
        return CODE_UNREADABLE_FILE;
    }
}

void report_unwritten(report *report, const char *path, const kiln_error *error) {
    report_add(report, CODE_WRITE_FAILED, (place){.file = path}, "cannot write this file: %s",
               error->message);
}

/* 0 for repeats, which may still differ in their hints. */
static int compare_findings(const diagnostic *a, const diagnostic *b) {
    int order = strcmp(a->file, b->file);
    order = order ? order : compare_numbers(a->line, b->line);
    order = order ? order : compare_numbers(a->column, b->column);
    order = order ? order : compare_numbers(a->code, b->code);
    return order ? order : strcmp(a->message, b->message);
}

static int compare_diagnostics(const void *left, const void *right) {
    const diagnostic *a = left;
    const diagnostic *b = right;
    int order = compare_findings(a, b);
    return order ? order : strcmp(a->hint ? a->hint : "", b->hint ? b->hint : "");
}

static uint32_t drop_repeats(diagnostic *items, uint32_t count) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (kept == 0 || compare_findings(&items[kept - 1], &items[i]) != 0) {
            items[kept++] = items[i];
        }
    }
    return kept;
}

typedef struct group {
    uint32_t size;
    uint32_t shown;
    uint32_t latest; /* the last one shown, which stands for those that follow */
} group;

static kiln_map measure_groups(kiln_arena *arena, const diagnostic *items, uint32_t count) {
    kiln_map groups = {0};
    for (uint32_t i = 0; i < count; i++) {
        group *found = kiln_map_get(&groups, items[i].group);
        if (found) {
            found->size++;
        } else if (items[i].group) {
            found = arena_new(arena, group, 1);
            found->size = 1;
            map_put(arena, &groups, items[i].group, found);
        }
    }
    return groups;
}

/* A small group is shown whole, and a larger one by its first member in each of a few files. */
static uint32_t fold_groups(kiln_arena *arena, diagnostic *items, uint32_t count) {
    kiln_map groups = measure_groups(arena, items, count);
    uint32_t *hidden = arena_new(arena, uint32_t, count);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        group *found = kiln_map_get(&groups, items[i].group);
        if (found && found->size > GROUP_SHOWN) {
            bool same_file = found->shown && strcmp(items[found->latest].file, items[i].file) == 0;
            if (same_file || found->shown == GROUP_SHOWN) {
                hidden[found->latest]++;
                continue;
            }
            found->shown++;
            found->latest = kept;
        }
        items[kept++] = items[i];
    }
    for (uint32_t i = 0; i < kept; i++) {
        if (hidden[i] > 0) {
            items[i].message =
                arena_format(arena, "%s (and %u more like it)", items[i].message, hidden[i]);
        }
    }
    return kept;
}

diagnostics report_finish(report *report) {
    list_sort(&report->added, compare_diagnostics);
    report->added.count = drop_repeats(report->added.items, report->added.count);
    uint32_t count = report->added.count;
    diagnostic *items =
        must(kiln_arena_copy(&report->arena, report->added.items, count, sizeof *items, NULL));
    diagnostics list = {.items = items};
    for (uint32_t i = 0; i < count; i++) {
        list.error_count += items[i].severity == SEVERITY_ERROR;
    }
    list.warning_count = count - list.error_count;
    list.count = report->options.ungrouped ? count : fold_groups(&report->arena, items, count);
    return list;
}

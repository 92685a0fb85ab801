#include "compiler/report/report.h"

#include "compiler/report/fold.h"
#include "compiler/support/hash_set.h"
#include "compiler/support/text.h"
#include "runtime/base/checked.h"
#include "runtime/base/hash.h"
#include "runtime/base/os.h"

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    EXCERPT_REACH = 100, /* bytes quoted on each side of the place */
    MESSAGE_REACH = 600, /* bytes kept at each end of an over-long message */
    /* The largest groups that are listed whole. Like errors each need an edit of their own. */
    FEW_OF_ONE_CAUSE = 3,
    FEW_ALIKE = 10,
    /* Diagnostics of one code: in the result, with no grouping, and kept until the end. */
    ROOM = 40,
    ROOM_UNGROUPED = 100000,
    ROOM_MEANWHILE = 1000,
    FOLD_INTERVAL = 4096
};

/* It is folded as it grows, so millions of mistakes cost only a hash each. */
struct report {
    report_options options;
    kiln_mutex mutex;
    kiln_arena arena; /* of `added` */
    diagnostic_list added;
    uint32_t fold_at;
    hash_set findings;
    uint32_t counts[2]; /* by severity */
    kiln_arena results; /* of report_finish */
    atomic_bool failed;
    atomic_uint_fast64_t mark;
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
    made->fold_at = FOLD_INTERVAL;
    kiln_mutex_init(&made->mutex);
    return made;
}

void report_destroy(report *report) {
    if (report) {
        kiln_mutex_destroy(&report->mutex);
        kiln_arena_free(&report->arena);
        kiln_arena_free(&report->results);
        hash_set_free(&report->findings);
        free(report);
    }
}

bool report_wants(const report *report, report_code code) {
    return code_table[code].severity == SEVERITY_ERROR || !report->options.disabled[code];
}

bool report_failed(const report *report) {
    return report->failed;
}

uint64_t report_mark(const report *report) {
    return report->mark;
}

static bool ends_line(char byte) {
    return byte == '\n' || byte == '\r' || byte == '\0';
}

/* Looks no further than it quotes, so that many errors on one huge line stay cheap. */
static void quote_line(kiln_arena *arena, place at, diagnostic *item) {
    const char *spot = at.text + at.offset;
    const char *start = spot - (at.offset < EXCERPT_REACH ? at.offset : EXCERPT_REACH);
    const char *end = spot + strnlen(spot, EXCERPT_REACH);
    for (const char *line_end = "\n\r"; *line_end; line_end++) {
        const char *earlier = memrchr(start, *line_end, (size_t)(spot - start));
        const char *later = memchr(spot, *line_end, (size_t)(end - spot));
        start = earlier ? earlier + 1 : start;
        end = later ? later : end;
    }
    const char *before = start > at.text && !ends_line(start[-1]) ? "..." : "";
    while (before[0] && start < spot && utf8_continues(*start)) {
        start++;
    }
    while (end > spot && utf8_continues(*end)) {
        end--;
    }
    const char *after = ends_line(*end) ? "" : "...";
    size_t length = (size_t)(end - start);
    char *excerpt = arena_new(arena, char, strlen(before) + length + strlen(after) + 1);
    stpcpy(mempcpy(stpcpy(excerpt, before), start, length), after);
    item->excerpt = excerpt;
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
    va_list copy;
    va_copy(copy, arguments);
    const char *whole = arena_format_list(arena, format, copy);
    va_end(copy);
    const char *end = strchr(format, '\n');
    size_t length =
        end ? (size_t)vsnprintf(NULL, 0, arena_slice(arena, format, (size_t)(end - format)),
                                arguments)
            : strlen(whole);
    item->message = shortened(arena, whole, length);
    if (whole[length] && whole[length + 1]) {
        item->hint = shortened(arena, whole + length + 1, strlen(whole + length + 1));
    }
}

static uint64_t hash_of_finding(const diagnostic *item) {
    const uint32_t numbers[] = {item->code, item->line, item->column};
    uint64_t hash = kiln_hash(numbers, sizeof numbers, 0);
    return kiln_hash_text(item->message, kiln_hash_text(item->file, hash));
}

static uint64_t hash_without_digits(const char *text) {
    char rest[3 * MESSAGE_REACH];
    size_t length = 0;
    for (; *text && length < sizeof rest; text++) {
        rest[length] = *text;
        length += *text < '0' || *text > '9';
    }
    return kiln_hash(rest, length, 0);
}

static void choose_group(const report_options *options, uint64_t cause, diagnostic *item) {
    bool by_code =
        code_table[item->code].severity == SEVERITY_WARNING && !options->distinct_warnings;
    uint64_t key = options->ungrouped ? hash_of_finding(item)
                   : by_code          ? 0
                   : cause            ? cause
                                      : hash_without_digits(item->message);
    item->group = kiln_hash_text(code_table[item->code].name, key);
    item->small_group = by_code || cause ? FEW_OF_ONE_CAUSE : FEW_ALIKE;
}

#define TEXTS_OF(item)                                                                             \
    { &(item)->message, &(item)->hint, &(item)->file, &(item)->pointer, &(item)->excerpt }

static diagnostic_list copy_list(kiln_arena *arena, const diagnostic_list *list) {
    diagnostic_list copy = *list;
    copy.kept.capacity = copy.kept.count;
    copy.kept.items = arena_new(arena, diagnostic, copy.kept.count);
    for (uint32_t i = 0; i < copy.kept.count; i++) {
        diagnostic *item = &copy.kept.items[i];
        *item = list->kept.items[i];
        const char **texts[] = TEXTS_OF(item);
        for (size_t text = 0; text < KILN_COUNT(texts); text++) {
            *texts[text] = *texts[text] ? arena_text(arena, *texts[text]) : NULL;
        }
    }
    return copy;
}

static void fold_early(report *report) {
    fold_diagnostics(&report->added, report->options.ungrouped ? ROOM_UNGROUPED : ROOM_MEANWHILE);
    kiln_arena arena = {0};
    report->added = copy_list(&arena, &report->added);
    kiln_arena_free(&report->arena);
    report->arena = arena;
    report->fold_at = 2 * report->added.kept.count + FOLD_INTERVAL;
}

void report_add_list(report *report, report_code code, place at, const char *format,
                     va_list arguments) {
    report->mark++;
    if (!report_wants(report, code)) {
        return;
    }
    bool warning = code_table[code].severity == SEVERITY_WARNING && !report->options.werror;
    kiln_arena *arena = &report->arena;
    kiln_mutex_lock(&report->mutex);
    diagnostic *item = list_add(arena, &report->added.kept);
    *item = (diagnostic){
        .severity = warning ? SEVERITY_WARNING : SEVERITY_ERROR,
        .code = code,
        .file = arena_text(arena, at.file),
        .line = at.line,
        .column = at.column,
        .pointer = at.pointer ? arena_text(arena, at.pointer) : NULL,
    };
    write_message(arena, format, arguments, item);
    if (at.text) {
        quote_line(arena, at, item);
    }
    choose_group(&report->options, at.cause, item);
    item->count = hash_set_add(&report->findings, hash_of_finding(item));
    report->counts[item->severity] += item->count;
    if (!warning) {
        report->failed = true;
    }
    if (report->added.kept.count >= report->fold_at) {
        fold_early(report);
    }
    kiln_mutex_unlock(&report->mutex);
}

void report_add(report *report, report_code code, place at, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report_add_list(report, code, at, format, arguments);
    va_end(arguments);
}

void report_pack(report *report, parcel *to) {
    parcel_put(to, report->counts, sizeof report->counts);
    parcel_put(to, report->added.omitted, sizeof report->added.omitted);
    parcel_put_number(to, report->added.kept.count);
    for (uint32_t i = 0; i < report->added.kept.count; i++) {
        diagnostic *item = &report->added.kept.items[i];
        parcel_put(to, item, sizeof *item);
        const char **texts[] = TEXTS_OF(item);
        for (size_t text = 0; text < KILN_COUNT(texts); text++) {
            parcel_put_text(to, *texts[text]);
        }
    }
}

void report_unpack(report *report, parcel_reader *from) {
    kiln_arena scratch = {0};
    diagnostic_list list = {0};
    parcel_take_copy(from, report->counts, sizeof report->counts);
    parcel_take_copy(from, list.omitted, sizeof list.omitted);
    for (uint64_t left = parcel_take_number(from); left > 0 && !from->failed; left--) {
        diagnostic *item = list_add(&scratch, &list.kept);
        parcel_take_copy(from, item, sizeof *item);
        const char **texts[] = TEXTS_OF(item);
        for (size_t text = 0; text < KILN_COUNT(texts); text++) {
            *texts[text] = parcel_take_text(from);
        }
    }
    report->added = copy_list(&report->arena, &list);
    kiln_arena_free(&scratch);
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
    report_code code = error->code == KILN_ERROR_MEMORY ? CODE_OUT_OF_MEMORY : CODE_WRITE_FAILED;
    report_add(report, code, (place){.file = path}, "cannot write this file: %s", error->message);
}

diagnostics report_finish(report *report) {
    diagnostic_list list = copy_list(&report->results, &report->added);
    fold_diagnostics(&list, report->options.ungrouped ? ROOM_UNGROUPED : ROOM);
    /* The last of each code stands for those that had no room. */
    for (uint32_t i = list.kept.count; i-- > 0;) {
        diagnostic *item = &list.kept.items[i];
        item->count += list.omitted[item->code];
        list.omitted[item->code] = 0;
        if (item->count > 1) {
            item->message = arena_format(&report->results, "%s (and %u more like it)",
                                         item->message, item->count - 1);
        }
    }
    return (diagnostics){list.kept.items, list.kept.count, report->counts[SEVERITY_ERROR],
                         report->counts[SEVERITY_WARNING]};
}

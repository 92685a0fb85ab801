/* The diagnostics of one run. Any thread may add to them; report_finish puts them in an order that
 * does not depend on who came first. */
#ifndef COMPILER_REPORT_REPORT_H
#define COMPILER_REPORT_REPORT_H

#include "compiler/cache/parcel.h"
#include "compiler/report/codes.h"
#include "compiler/support/memory.h"

#include <stdarg.h>

typedef enum severity {
    SEVERITY_ERROR,
    SEVERITY_WARNING,
} severity;

typedef enum report_code {
#define X(name, ...) CODE_##name,
    REPORT_CODES(X)
#undef X
    CODE_COUNT
} report_code;

typedef struct code_info {
    const char *name; /* such as "unknown-property" */
    const char *description;
    severity severity;
} code_info;

extern const code_info code_table[CODE_COUNT];

bool code_find(const char *name, report_code *code);

/* Where a mistake is. Only `file` is needed, and everything is copied. */
typedef struct place {
    const char *file;    /* opens from the working directory */
    uint32_t line;       /* from 1, or 0 */
    uint32_t column;     /* in characters from 1, or 0 */
    const char *pointer; /* RFC 6901, or NULL */
    const char *text;    /* the file's text, ended by a NUL, to quote the line from; or NULL */
    size_t offset;       /* of the place in `text` */
    /* Optional: a hash of the one fault, such as a missing file, that may explain many errors. */
    uint64_t cause;
} place;

/* The place of a line and column of `text`. With column 0 the caret goes to the line's first word.
 * This reads the text from its start. */
place place_in_text(const char *file, const char *text, uint32_t line, uint32_t column);

typedef struct diagnostic {
    severity severity;
    report_code code;
    const char *message;
    const char *hint; /* or NULL */
    const char *file;
    uint32_t line;
    uint32_t column;
    const char *pointer;  /* or NULL */
    const char *excerpt;  /* the line, or of a long one the part around the place; or NULL */
    uint32_t caret;       /* the place's offset in `excerpt` */
    uint32_t count;       /* itself, and those like it that it stands for */
    uint64_t group;       /* shared by those that one may stand for */
    uint32_t small_group; /* the size up to which that group is listed whole */
} diagnostic;

typedef struct report_options {
    bool werror;
    bool ungrouped;            /* list every instance */
    bool distinct_warnings;    /* each says something else, so they are grouped as errors are */
    bool disabled[CODE_COUNT]; /* warnings to drop */
} report_options;

typedef struct report report;

/* `options` may be NULL. */
report *report_create(const report_options *options);
void report_destroy(report *report);

/* Adds an error or a warning, as the code's table says. The message says what was found and what
 * is allowed. What follows a newline in `format` is the hint. Users' text may be passed as it is:
 * each output format escapes it.
 *
 * Add one for every instance. Of one code's warnings, one cause's errors, or errors that differ
 * only in their numbers, the report keeps a few and counts the rest. */
KILN_PRINTF(4) void report_add(report *report, report_code code, place at, const char *format, ...);
void report_add_list(report *report, report_code code, place at, const char *format,
                     va_list arguments);

/* The code for a failure of file_read, or of reading an image. */
report_code code_of_read_failure(const kiln_error *error);
void report_unwritten(report *report, const char *path, const kiln_error *error);

/* False for a warning that is switched off, whose search can then be skipped. */
bool report_wants(const report *report, report_code code);

/* Whether there is an error so far; under `werror`, a warning is one. */
bool report_failed(const report *report);

/* Moves whenever any thread adds anything, even a warning that is switched off. Work during which
 * it stood still had nothing to say, and so may be skipped when its sources are unchanged. */
uint64_t report_mark(const report *report);

/* Packs all that has been added, for a new report with the same options to take. */
void report_pack(report *report, parcel *to);
void report_unpack(report *report, parcel_reader *from);

typedef struct diagnostics {
    const diagnostic *items;
    uint32_t count;
    uint32_t error_count; /* these two count each member of a group */
    uint32_t warning_count;
} diagnostics;

/* Sorts by place, drops repeats and groups. The result lives as long as the report. More
 * may be added afterwards, and this called again. */
diagnostics report_finish(report *report);

#endif

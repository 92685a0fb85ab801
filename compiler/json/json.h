/* Strict JSON (RFC 8259, UTF-8) as a tree whose nodes know where they were written. */
#ifndef COMPILER_JSON_JSON_H
#define COMPILER_JSON_JSON_H

#include "compiler/report/report.h"

#include <cJSON.h>
#include <stdatomic.h>

#define JSON_MAX_SIZE (64 << 20)
#define JSON_MAX_DEPTH 64
/* Each takes about 200 bytes. */
#define JSON_MAX_VALUES 3500000
/* Of one object. Each may be an asset, which takes far more. */
#define JSON_MAX_MEMBERS 500000

typedef struct json json;

typedef struct json_document {
    kiln_arena *arena;
    report *report;
    const char *file; /* opens from the working directory */
    const char *text;
    const json *root;
    bool translated; /* its nodes were made from another format, so errors have no pointer */
    bool exported;   /* see json_parse_export */
    bool additions;  /* it says "2.0+kiln" */
} json_document;

typedef struct json_position {
    uint32_t offset, line, column;
} json_position;

struct json {
    const cJSON *value;
    const char *key; /* of an object's member, else NULL */
    const json_document *document;
    json *parent, *first, *next;
    uint32_t index; /* within its parent */
    uint32_t count; /* of its items or members */
    json_position at, key_at;
    atomic_bool faulty; /* an error was reported at it or within it */
};

/* Parses `text`, which a NUL follows and which the document borrows. Reports and returns NULL if
 * it is not JSON. A repeated key is reported and left out, and the document is still returned. */
json_document *json_parse(kiln_arena *arena, report *report, const char *file, const char *text,
                          size_t size);
/* The same for what other tools write. Aseprite leaves line breaks and tabs raw within strings, and
 * repeats keys in the root's "frames", so both are kept. */
json_document *json_parse_export(kiln_arena *arena, report *report, const char *file,
                                 const char *text, size_t size);
/* Reads the file first. */
json_document *json_load(kiln_arena *arena, report *report, const char *file);
/* Readies a document of an earlier build for this one. False if that build found a fault in it,
 * and so may have changed it. */
bool json_reuse(const json *root, kiln_arena *arena, report *report);
/* Frees what is not in the arena, the strings among it. NULL is allowed. */
void json_close(json_document *document);

/* Declares `item`, and visits each item of an array or member of an object. `node` may be NULL. */
#define JSON_EACH(item, node) for (const json *item = json_first(node); item; item = item->next)

static inline const json *json_first(const json *node) {
    return node ? node->first : NULL;
}

/* The member `key`; NULL if there is none, or if `object` is NULL or no object. */
const json *json_get(const json *object, const char *key);

/* The text of a node that is a string, else NULL. Unlike json_text it reports nothing. */
static inline const char *json_string(const json *node) {
    return node ? cJSON_GetStringValue(node->value) : NULL;
}

/* Report an error or a warning at a value, or at a member's key. See report_add. They may run on
 * any thread. An error at a key is a fault of its object, and not of its value. */
KILN_PRINTF(3) void json_report(const json *node, report_code code, const char *format, ...);
KILN_PRINTF(3) void json_report_key(const json *member, report_code code, const char *format, ...);
/* For an error that one fault may cause at many places. `cause` names the fault, such as the file
 * that is missing, and the report groups by it. */
KILN_PRINTF(4)
void json_report_cause(const json *node, const char *cause, report_code code, const char *format,
                       ...);

/* Whether `node` is there, with no error so far at it or within it. A check that rests on other
 * values asks this first, so that one mistake gives one error. */
static inline bool json_valid(const json *node) {
    return node && !node->faulty;
}

/* "FILE:LINE:COLUMN", for a message that mentions a second place. */
const char *json_where(kiln_arena *arena, const json *node);

#endif

#include "compiler/json/json.h"

#include "compiler/json/scan.h"
#include "compiler/os/file.h"
#include "compiler/support/text.h"
#include "runtime/base/hash.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The key as it was written, even if it has been corrected since. */
static const char *written_key(const json *member) {
    return member->value->string;
}

static size_t pointer_capacity(const json *node) {
    size_t capacity = 1;
    for (; node->parent; node = node->parent) {
        capacity += node->key ? 1 + 2 * strlen(written_key(node)) : sizeof "/4294967295";
    }
    return capacity;
}

/* Returns the end of what it wrote. */
static char *write_pointer(char *end, const json *node) {
    if (!node->parent) {
        return end;
    }
    end = stpcpy(write_pointer(end, node->parent), "/");
    if (!node->key) {
        return end + sprintf(end, "%u", node->index);
    }
    for (const char *key = written_key(node); *key; key++) {
        end = *key == '~'   ? stpcpy(end, "~0")
              : *key == '/' ? stpcpy(end, "~1")
                            : mempcpy(end, key, 1);
    }
    return end;
}

static void report_node(const json *node, bool at_key, const char *cause, report_code code,
                        const char *format, va_list arguments) {
    const json_document *document = node->document;
    at_key = at_key && node->key;
    if (code_table[code].severity == SEVERITY_ERROR) {
        for (json *each = at_key ? node->parent : (json *)node; each; each = each->parent) {
            each->faulty = true;
        }
    }
    char *pointer = must(malloc(pointer_capacity(node)));
    *write_pointer(pointer, node) = '\0';
    /* A key says more about an object or array than its opening bracket does. */
    bool nested = cJSON_IsObject(node->value) || cJSON_IsArray(node->value);
    json_position at = at_key || (nested && node->key) ? node->key_at : node->at;
    place where = {
        .file = document->file,
        .line = at.line,
        .column = at.column,
        .pointer = document->translated ? NULL : pointer,
        .text = document->text,
        .offset = at.offset,
        .cause = cause ? kiln_hash_text(cause, 0) : 0,
    };
    report_add_list(document->report, code, where, format, arguments);
    free(pointer);
}

void json_report(const json *node, report_code code, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report_node(node, false, NULL, code, format, arguments);
    va_end(arguments);
}

void json_report_key(const json *member, report_code code, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report_node(member, true, NULL, code, format, arguments);
    va_end(arguments);
}

void json_report_cause(const json *node, const char *cause, report_code code, const char *format,
                       ...) {
    va_list arguments;
    va_start(arguments, format);
    report_node(node, false, cause, code, format, arguments);
    va_end(arguments);
}

const char *json_where(kiln_arena *arena, const json *node) {
    json_position at = node->key ? node->key_at : node->at;
    return arena_format(arena, "%s:%u:%u", node->document->file, at.line, at.column);
}

const json *json_get(const json *object, const char *key) {
    for (const json *member = json_first(object); member && member->key; member = member->next) {
        if (member->key[0] == key[0] && strcmp(member->key, key) == 0) {
            return member;
        }
    }
    return NULL;
}

/* Joins the scan's nodes to cJSON's values. */
typedef struct joiner {
    kiln_arena scratch;
    LIST(json *) members;
    bool blanked;
} joiner;

static int compare_members(const void *left, const void *right) {
    const json *a = *(const json *const *)left;
    const json *b = *(const json *const *)right;
    int order = strcmp(a->key, b->key);
    return order ? order : compare_numbers(a->index, b->index);
}

static void drop_repeated_keys(joiner *join, json *object) {
    join->members.count = 0;
    for (json *member = object->first; member; member = member->next) {
        *list_add(&join->scratch, &join->members) = member;
    }
    list_sort(&join->members, compare_members);
    const json *original = NULL;
    for (uint32_t i = 0; i < join->members.count; i++) {
        json *member = join->members.items[i];
        if (original && strcmp(original->key, member->key) == 0) {
            json_report_key(member, CODE_DUPLICATE_KEY,
                            "the key \"%s\" is repeated; it is first used on line %u", member->key,
                            original->key_at.line);
            member->key = NULL;
        } else {
            original = member;
        }
    }
    object->count = 0;
    for (json **link = &object->first; *link;) {
        if ((*link)->key) {
            (*link)->index = object->count++;
            link = &(*link)->next;
        } else {
            *link = (*link)->next;
        }
    }
}

static void join_number(const joiner *join, const json *node, cJSON *value) {
    const char *text = node->document->text + node->at.offset;
    if (join->blanked) {
        cJSON_SetNumberHelper(value, strtod(text, NULL));
    }
    if (!isfinite(value->valuedouble)) {
        json_report(node, CODE_OUT_OF_RANGE, "%.*s is too large to be a finite number",
                    (int)strspn(text, JSON_NUMBER_BYTES), text);
    }
}

static bool may_repeat_keys(const json *object) {
    return object->document->exported && object->key && !object->parent->parent &&
           strcmp(object->key, "frames") == 0;
}

static void join_value(joiner *join, json *node, cJSON *value) {
    node->value = value;
    node->key = value->string;
    cJSON *item = value->child;
    for (json *child = node->first; child; child = child->next, item = item->next) {
        join_value(join, child, item);
    }
    if (value->type == cJSON_Number) {
        join_number(join, node, value);
    } else if (value->type == cJSON_Object && !may_repeat_keys(node)) {
        drop_repeated_keys(join, node);
    }
}

static json_document *parse(kiln_arena *arena, report *report, const char *file, const char *text,
                            size_t size, bool exported) {
    const char *encoding = text_wide_encoding(text, size);
    if (encoding) {
        report_add(report, CODE_ENCODING, (place){.file = file, .line = 1, .column = 1},
                   "the file is %s, and must be saved as UTF-8", encoding);
        return NULL;
    }
    size_t mark = text_mark_size(text);
    json_document *document = arena_new(arena, json_document, 1);
    *document = (json_document){
        .arena = arena, .report = report, .file = file, .text = text + mark, .exported = exported};
    char *blanked = NULL;
    json *root = json_scan(document, size - mark, &blanked);
    if (!root) {
        return NULL;
    }
    joiner join = {.blanked = blanked != NULL};
    /* After the scan, only a lack of memory can stop cJSON. */
    join_value(&join, root,
               must(cJSON_ParseWithLength(blanked ? blanked : document->text, size - mark + 1)));
    kiln_arena_free(&join.scratch);
    document->root = root;
    return document;
}

json_document *json_parse(kiln_arena *arena, report *report, const char *file, const char *text,
                          size_t size) {
    return parse(arena, report, file, text, size, false);
}

json_document *json_parse_export(kiln_arena *arena, report *report, const char *file,
                                 const char *text, size_t size) {
    return parse(arena, report, file, text, size, true);
}

json_document *json_load(kiln_arena *arena, report *report, const char *file) {
    file_data data;
    kiln_error error;
    if (file_read(arena, file, JSON_MAX_SIZE, &data, &error)) {
        return json_parse(arena, report, file, data.bytes, data.size);
    }
    report_add(report, code_of_read_failure(&error), (place){.file = file},
               "cannot read the document: %s", error.message);
    return NULL;
}

bool json_reuse(const json *root, kiln_arena *arena, report *report) {
    json_document *document = (json_document *)root->document;
    document->arena = arena;
    document->report = report;
    return json_valid(root);
}

void json_close(json_document *document) {
    if (document) {
        cJSON_Delete((cJSON *)document->root->value);
    }
}

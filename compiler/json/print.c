#include "compiler/json/print.h"

#include "compiler/support/text.h"

#include <ctype.h>
#include <string.h>

#define LINE_WIDTH 100
#define INDENT 2

typedef struct printer {
    kiln_buffer text;
    size_t line_start;
} printer;

static void put(printer *out, const char *text) {
    size_t size = strlen(text);
    memcpy(must(kiln_buffer_extend(&out->text, &(kiln_allocator){0}, size, NULL)), text, size);
}

static bool needs_no_escape(const char *text) {
    while (isalnum((unsigned char)*text) || (*text && strchr("_-./", *text))) {
        text++;
    }
    return !*text;
}

/* Nearly all are names and small numbers, on which cJSON would spend most of the time. */
static bool put_simple_leaf(printer *out, const cJSON *leaf) {
    if (cJSON_IsString(leaf) && needs_no_escape(leaf->valuestring)) {
        put(out, "\"");
        put(out, leaf->valuestring);
        put(out, "\"");
        return true;
    }
    if (cJSON_IsNumber(leaf) && leaf->valuedouble == leaf->valueint) {
        char digits[sizeof "-2147483648"];
        snprintf(digits, sizeof digits, "%d", leaf->valueint);
        put(out, digits);
        return true;
    }
    return false;
}

static void put_leaf(printer *out, const cJSON *leaf) {
    if (put_simple_leaf(out, leaf)) {
        return;
    }
    char *text = must(cJSON_PrintUnformatted(leaf));
    kiln_arena arena = {0};
    put(out, text_printable_json(&arena, text));
    kiln_arena_free(&arena);
    cJSON_free(text);
}

static void put_key(printer *out, const cJSON *parent, const cJSON *child) {
    if (cJSON_IsObject(parent)) {
        put_leaf(out, &(cJSON){.type = cJSON_String, .valuestring = child->string});
        put(out, ": ");
    }
}

static void start_line(printer *out, uint32_t depth) {
    put(out, "\n");
    out->line_start = out->text.size;
    for (uint32_t i = 0; i < depth * INDENT; i++) {
        put(out, " ");
    }
}

/* Gives up as soon as the line has no room left for a comma. */
static bool put_on_one_line(printer *out, const cJSON *node) {
    if (node->child) {
        put(out, cJSON_IsObject(node) ? "{" : "[");
        for (const cJSON *child = node->child; child; child = child->next) {
            put_key(out, node, child);
            if (!put_on_one_line(out, child)) {
                return false;
            }
            put(out, child->next ? ", " : cJSON_IsObject(node) ? "}" : "]");
        }
    } else {
        put_leaf(out, node);
    }
    return out->text.size - out->line_start < LINE_WIDTH;
}

static bool is_container(const cJSON *node) {
    return cJSON_IsObject(node) || cJSON_IsArray(node);
}

/* An array's numbers and strings fill their lines. */
static bool put_beside(printer *out, const cJSON *parent, const cJSON *child) {
    if (!cJSON_IsArray(parent) || child == parent->child || is_container(child) ||
        is_container(child->prev)) {
        return false;
    }
    size_t start = out->text.size;
    put(out, " ");
    bool fits = put_on_one_line(out, child);
    out->text.size = fits ? out->text.size : start;
    return fits;
}

static void put_node(printer *out, const cJSON *node, uint32_t depth) {
    size_t start = out->text.size;
    if (put_on_one_line(out, node) || !node->child) {
        return;
    }
    out->text.size = start;
    put(out, cJSON_IsObject(node) ? "{" : "[");
    for (const cJSON *child = node->child; child; child = child->next) {
        if (!put_beside(out, node, child)) {
            start_line(out, depth + 1);
            put_key(out, node, child);
            put_node(out, child, depth + 1);
        }
        put(out, child->next ? "," : "");
    }
    start_line(out, depth);
    put(out, cJSON_IsObject(node) ? "}" : "]");
}

char *json_print(kiln_arena *arena, const cJSON *root) {
    printer out = {0};
    put_node(&out, root, 0);
    put(&out, "\n");
    char *text = arena_slice(arena, out.text.data, out.text.size);
    kiln_buffer_free(&out.text, &(kiln_allocator){0});
    return text;
}

/* ---- A piece at a time ---- */

/* After `before`, on a line of its own. */
static void write_value(FILE *file, const char *before, const char *name, cJSON *value,
                        uint32_t depth) {
    printer out = {0};
    put(&out, before);
    start_line(&out, depth);
    if (name) {
        put_leaf(&out, &(cJSON){.type = cJSON_String, .valuestring = (char *)name});
        put(&out, ": ");
    }
    if (value) {
        put_node(&out, value, depth);
    }
    fwrite(out.text.data, 1, out.text.size, file);
    kiln_buffer_free(&out.text, &(kiln_allocator){0});
    cJSON_Delete(value);
}

static void end_list(json_stream *stream) {
    if (stream->in_list) {
        fputs(stream->has_items ? "\n  ]" : "[]", stream->file);
    }
    stream->in_list = stream->has_items = false;
}

static void write_member(json_stream *stream, const char *name, cJSON *value) {
    end_list(stream);
    write_value(stream->file, stream->started ? "," : "{", name, value, 1);
    stream->started = true;
}

void json_stream_member(json_stream *stream, const char *name, cJSON *value) {
    write_member(stream, name, must(value));
}

void json_stream_list(json_stream *stream, const char *name) {
    write_member(stream, name, NULL);
    stream->in_list = true;
}

void json_stream_item(json_stream *stream, cJSON *item) {
    write_value(stream->file, stream->has_items ? "," : "[", NULL, must(item), 2);
    stream->has_items = true;
}

void json_stream_end(json_stream *stream) {
    end_list(stream);
    fputs(stream->started ? "\n}\n" : "{}\n", stream->file);
}

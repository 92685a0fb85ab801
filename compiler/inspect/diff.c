#include "compiler/inspect/diff.h"

#include "compiler/inspect/changes.h"
#include "compiler/inspect/describe.h"
#include "compiler/inspect/pages.h"
#include "compiler/json/build.h"
#include "compiler/json/print.h"
#include "compiler/kinds/kinds.h"
#include "compiler/support/text.h"
#include "runtime/catalogue/catalogue.h"

/* The text is a summary; the JSON has everything. */
enum {
    MAX_CHANGES_SHOWN = 12,
    MAX_LINES_SHOWN = 8,
    MAX_VALUE_SHOWN = 100,
};

static cJSON *member(const cJSON *object, const char *name) {
    return cJSON_GetObjectItemCaseSensitive(object, name);
}

/* ---- As text ---- */

static const char *show_value(kiln_arena *arena, const cJSON *value) {
    char *json = must(cJSON_PrintUnformatted(value));
    size_t length = strnlen(json, MAX_VALUE_SHOWN);
    while (utf8_continues(json[length])) {
        length--;
    }
    const char *shown = arena_format(arena, "%.*s%s", (int)length, json, json[length] ? "..." : "");
    cJSON_free(json);
    return text_printable(arena, shown);
}

static void print_lines(kiln_arena *arena, char sign, const char *text, FILE *stream) {
    for (int shown = 0; *text; shown++) {
        if (shown == MAX_LINES_SHOWN) {
            fprintf(stream, "      %c ...\n", sign);
            return;
        }
        size_t length = strcspn(text, "\n");
        fprintf(stream, "      %c %s\n", sign,
                text_printable(arena, arena_slice(arena, text, length)));
        text += length + (text[length] == '\n');
    }
}

static bool has_lines(const cJSON *value) {
    return cJSON_IsString(value) && strchr(value->valuestring, '\n');
}

static void print_change(kiln_arena *arena, const cJSON *change, FILE *stream) {
    const cJSON *before = member(change, "before");
    const cJSON *after = member(change, "after");
    fprintf(stream, "    %s:", text_printable(arena, member(change, "field")->valuestring));
    if (!before || !after) {
        fprintf(stream, " %s\n", before ? "removed" : "added");
    } else if (before->type == after->type && (has_lines(before) || has_lines(after))) {
        fputc('\n', stream);
        print_lines(arena, '-', before->valuestring, stream);
        print_lines(arena, '+', after->valuestring, stream);
    } else {
        fprintf(stream, " %s -> %s\n", show_value(arena, before), show_value(arena, after));
    }
}

static void print_entry(const char *verb, const cJSON *entry, FILE *stream) {
    kiln_arena arena = {0};
    fprintf(stream, "%s %s %s\n", verb, member(entry, "kind")->valuestring,
            text_printable(&arena, member(entry, "id")->valuestring));
    const cJSON *pixels = member(entry, "changed_pixels");
    if (pixels) {
        fprintf(stream, "    pixels changed: %.0f\n", pixels->valuedouble);
    }
    const cJSON *tiles = member(entry, "changed_tiles");
    if (tiles) {
        fprintf(stream, "    tiles changed: %.0f\n", tiles->valuedouble);
    }
    const cJSON *changes = member(entry, "changes");
    int shown = 0;
    for (const cJSON *change = changes ? changes->child : NULL; change; change = change->next) {
        if (shown++ == MAX_CHANGES_SHOWN) {
            fprintf(stream, "    and %d more\n", cJSON_GetArraySize(changes) - MAX_CHANGES_SHOWN);
            break;
        }
        print_change(&arena, change, stream);
    }
    kiln_arena_free(&arena);
}

/* ---- Finding the differences ---- */

typedef enum verb {
    ADDED,
    REMOVED,
    CHANGED,
    VERB_COUNT,
} verb;

static const char *const verbs[] = {"added", "removed", "changed"};

typedef struct comparison {
    const kiln_catalogue *catalogues[2];
    bool as_json;
    json_stream stream;
    uint32_t counts[VERB_COUNT];
    kiln_error *error;
} comparison;

static const char *asset_noun(kiln_kind kind, const void *asset) {
    return kind_noun(asset_kind_of(kind), asset);
}

/* A sprite that became a tileset counts as removed and added. */
static const void *find_counterpart(const kiln_catalogue *catalogue, kiln_kind kind,
                                    const void *asset) {
    const void *other =
        kiln_index_find(kiln_catalogue_get_index(catalogue), kind, *(const kiln_id *)asset, NULL);
    return other && strcmp(asset_noun(kind, asset), asset_noun(kind, other)) == 0 ? other : NULL;
}

static cJSON *new_entry(kiln_kind kind, const void *asset) {
    cJSON *entry = must(cJSON_CreateObject());
    json_add_text(entry, "kind", asset_noun(kind, asset));
    json_add_text(entry, "id", ((const kiln_id *)asset)->text);
    return entry;
}

/* Deletes the entry. */
static void put_entry(comparison *self, verb verb, cJSON *entry) {
    self->counts[verb]++;
    if (self->as_json) {
        json_stream_item(&self->stream, entry);
    } else {
        print_entry(verbs[verb], entry, self->stream.file);
        cJSON_Delete(entry);
    }
}

static bool put_change(comparison *self, kiln_kind kind, const void *before, const void *after) {
    cJSON *entry = new_entry(kind, after);
    cJSON *old = describe_asset(kind, before);
    cJSON *new = describe_asset(kind, after);
    changes_find(old, new, json_add_array(entry, "changes"));
    cJSON_Delete(old);
    cJSON_Delete(new);
    const asset_kind *row = asset_kind_of(kind);
    if (row->compare_payloads &&
        !row->compare_payloads(self->catalogues, (const void *[]){before, after}, entry,
                               self->error)) {
        cJSON_Delete(entry);
        return false;
    }
    put_entry(self, CHANGED, entry);
    return true;
}

/* `own` is of the second catalogue if it may have been added, and otherwise of the first. */
static bool compare_asset(comparison *self, kiln_arena *arena, verb verb, kiln_kind kind,
                          const void *own) {
    own = asset_as_shown(arena, kind, own);
    if (!own) {
        return true;
    }
    const void *other = find_counterpart(self->catalogues[verb != ADDED], kind, own);
    other = other ? asset_as_shown(arena, kind, other) : NULL;
    if (!other && verb != CHANGED) {
        put_entry(self, verb, new_entry(kind, own));
    }
    const kiln_record_type *type = kiln_contents_list(&(kiln_contents){0}, kind).type;
    return !other || verb != CHANGED ||
           kiln_record_hash(type, own) == kiln_record_hash(type, other) ||
           put_change(self, kind, own, other);
}

static bool list_differences(comparison *self, verb verb) {
    const kiln_contents *contents = kiln_catalogue_get_contents(self->catalogues[verb == ADDED]);
    bool ok = true;
    for (kiln_kind kind = 0; kind < KILN_KIND_COUNT; kind++) {
        kiln_list assets = kiln_contents_list(contents, kind);
        for (uint32_t i = 0; ok && i < assets.count; i++) {
            kiln_arena arena = {0};
            ok = compare_asset(self, &arena, verb, kind, kiln_list_at(assets, i));
            kiln_arena_free(&arena);
        }
    }
    return ok;
}

bool diff_print(const kiln_catalogue *before, const kiln_catalogue *after, bool as_json, FILE *file,
                bool *equal, kiln_error *error) {
    comparison self = {{before, after}, as_json, {.file = file}, .error = error};
    for (verb verb = 0; verb < VERB_COUNT; verb++) {
        if (as_json) {
            json_stream_list(&self.stream, verbs[verb]);
        }
        if (!list_differences(&self, verb)) {
            return false;
        }
    }
    const uint32_t *counts = self.counts;
    *equal = (counts[ADDED] | counts[REMOVED] | counts[CHANGED]) == 0;
    if (as_json) {
        json_stream_end(&self.stream);
    } else if (!*equal) {
        fprintf(file, "%u added, %u removed, %u changed\n", counts[ADDED], counts[REMOVED],
                counts[CHANGED]);
    }
    return true;
}

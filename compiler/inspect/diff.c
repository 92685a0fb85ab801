#include "compiler/inspect/diff.h"

#include "compiler/inspect/changes.h"
#include "compiler/inspect/describe.h"
#include "compiler/inspect/pages.h"
#include "compiler/json/build.h"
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

static const char *asset_noun(kiln_kind kind, const void *asset) {
    return kind_noun(asset_kind_of(kind), asset);
}

static cJSON *add_entry(cJSON *diff, const char *list, kiln_kind kind, const void *asset) {
    cJSON *entry = json_add_object(member(diff, list), NULL);
    json_add_text(entry, "kind", asset_noun(kind, asset));
    json_add_text(entry, "id", ((const kiln_id *)asset)->text);
    return entry;
}

/* A sprite that became a tileset counts as removed and added. */
static const void *find_counterpart(const kiln_catalogue *catalogue, kiln_kind kind,
                                    const void *asset) {
    const void *other =
        kiln_index_find(kiln_catalogue_get_index(catalogue), kind, *(const kiln_id *)asset, NULL);
    return other && strcmp(asset_noun(kind, asset), asset_noun(kind, other)) == 0 ? other : NULL;
}

static cJSON *add_changed(cJSON *diff, kiln_kind kind, const void *before, const void *after) {
    cJSON *entry = add_entry(diff, "changed", kind, after);
    cJSON *old = describe_asset(kind, before);
    cJSON *new = describe_asset(kind, after);
    changes_find(old, new, json_add_array(entry, "changes"));
    cJSON_Delete(old);
    cJSON_Delete(new);
    return entry;
}

static bool diff_kind(kiln_arena *arena, const kiln_catalogue *const catalogues[2], kiln_kind kind,
                      cJSON *diff, kiln_error *error) {
    kiln_list olds = kiln_contents_list(kiln_catalogue_get_contents(catalogues[0]), kind);
    for (uint32_t i = 0; i < olds.count; i++) {
        const void *old = asset_as_shown(arena, kind, kiln_list_at(olds, i));
        if (!old) {
            continue;
        }
        const void *new = find_counterpart(catalogues[1], kind, old);
        new = new ? asset_as_shown(arena, kind, new) : NULL;
        if (!new) {
            add_entry(diff, "removed", kind, old);
        } else if (kiln_record_hash(olds.type, old) != kiln_record_hash(olds.type, new)) {
            cJSON *entry = add_changed(diff, kind, old, new);
            const asset_kind *row = asset_kind_of(kind);
            if (row->compare_payloads &&
                !row->compare_payloads(catalogues, (const void *[]){old, new}, entry, error)) {
                return false;
            }
        }
    }
    kiln_list news = kiln_contents_list(kiln_catalogue_get_contents(catalogues[1]), kind);
    for (uint32_t i = 0; i < news.count; i++) {
        const void *new = kiln_list_at(news, i);
        if (!find_counterpart(catalogues[0], kind, new) && asset_as_shown(arena, kind, new)) {
            add_entry(diff, "added", kind, new);
        }
    }
    return true;
}

bool diff_is_empty(const cJSON *diff) {
    return !member(diff, "added")->child && !member(diff, "removed")->child &&
           !member(diff, "changed")->child;
}

cJSON *diff_catalogues(const kiln_catalogue *before, const kiln_catalogue *after,
                       kiln_error *error) {
    const kiln_catalogue *const catalogues[2] = {before, after};
    cJSON *diff = must(cJSON_CreateObject());
    json_add_array(diff, "added");
    json_add_array(diff, "removed");
    json_add_array(diff, "changed");
    kiln_arena arena = {0};
    for (kiln_kind kind = 0; diff && kind < KILN_KIND_COUNT; kind++) {
        if (!diff_kind(&arena, catalogues, kind, diff, error)) {
            cJSON_Delete(diff);
            diff = NULL;
        }
    }
    kiln_arena_free(&arena);
    return diff;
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

void diff_print(const cJSON *diff, FILE *stream) {
    for (const cJSON *list = diff->child; list; list = list->next) {
        for (const cJSON *entry = list->child; entry; entry = entry->next) {
            print_entry(list->string, entry, stream);
        }
    }
    if (!diff_is_empty(diff)) {
        fprintf(stream, "%d added, %d removed, %d changed\n",
                cJSON_GetArraySize(member(diff, "added")),
                cJSON_GetArraySize(member(diff, "removed")),
                cJSON_GetArraySize(member(diff, "changed")));
    }
}

#include "compiler/inspect/changes.h"

#include "compiler/json/build.h"
#include "compiler/support/memory.h"
#include "runtime/base/checked.h"
#include "runtime/base/hash.h"

#include <string.h>

typedef struct comparison {
    kiln_arena arena;
    cJSON *changes;
} comparison;

static void compare(comparison *work, const char *field, const cJSON *before, const cJSON *after);

/* Takes `before` and `after`, of which one may be NULL. */
static void add_change(comparison *work, const char *field, cJSON *before, cJSON *after) {
    cJSON *change = json_add_object(work->changes, NULL);
    json_add_text(change, "field", field);
    cJSON_AddItemToObject(change, "before", before);
    cJSON_AddItemToObject(change, "after", after);
}

static const cJSON *member(const cJSON *object, const char *name) {
    return cJSON_GetObjectItemCaseSensitive(object, name);
}

static void compare_objects(comparison *work, const char *field, const cJSON *before,
                            const cJSON *after) {
    const char *prefix = *field ? arena_format(&work->arena, "%s.", field) : "";
    for (const cJSON *old = before->child; old; old = old->next) {
        compare(work, arena_format(&work->arena, "%s%s", prefix, old->string), old,
                member(after, old->string));
    }
    for (const cJSON *new = after->child; new; new = new->next) {
        if (!member(before, new->string)) {
            compare(work, arena_format(&work->arena, "%s%s", prefix, new->string), NULL, new);
        }
    }
}

/* ---- Lists ---- */

typedef struct labelled {
    const char *label;
    const cJSON *item;
} labelled;

typedef struct labelled_list {
    LIST(labelled) items;
    kiln_table by_label;
} labelled_list;

static const char *label_of(kiln_arena *arena, const cJSON *item, uint32_t position) {
    static const char *const keys[] = {"id",   "key",   "name",     "backend",
                                       "mask", "index", "codepoint"};
    for (size_t i = 0; i < KILN_COUNT(keys); i++) {
        const cJSON *key = member(item, keys[i]);
        if (cJSON_IsNumber(key)) {
            return arena_format(arena, "%s=%.0f", keys[i], key->valuedouble);
        }
        if (cJSON_IsString(key)) {
            const char *facing = cJSON_GetStringValue(member(item, "facing"));
            return facing ? arena_format(arena, "%s/%s", key->valuestring, facing)
                          : key->valuestring;
        }
    }
    return arena_format(arena, "%u", position);
}

static const cJSON *find_item(const labelled_list *list, const char *label) {
    return kiln_table_get(&list->by_label, kiln_hash_text(label, 0));
}

static labelled_list label_items(kiln_arena *arena, const cJSON *array) {
    labelled_list list = {0};
    for (const cJSON *item = array->child; item; item = item->next) {
        const char *label = label_of(arena, item, list.items.count);
        if (find_item(&list, label)) {
            label = arena_format(arena, "%s#%u", label, list.items.count);
        }
        map_put(arena, &list.by_label, kiln_hash_text(label, 0), item);
        *list_add(arena, &list.items) = (labelled){label, item};
    }
    return list;
}

/* The labels of `list` that `other` has too, in their order. */
static cJSON *shared_labels(const labelled_list *list, const labelled_list *other) {
    cJSON *labels = must(cJSON_CreateArray());
    for (uint32_t i = 0; i < list->items.count; i++) {
        if (find_item(other, list->items.items[i].label)) {
            cJSON_AddItemToArray(labels, cJSON_CreateString(list->items.items[i].label));
        }
    }
    return labels;
}

static void compare_lists(comparison *work, const char *field, const cJSON *before,
                          const cJSON *after) {
    kiln_arena *arena = &work->arena;
    labelled_list olds = label_items(arena, before);
    labelled_list news = label_items(arena, after);
    for (uint32_t i = 0; i < olds.items.count; i++) {
        labelled old = olds.items.items[i];
        compare(work, arena_format(arena, "%s[%s]", field, old.label), old.item,
                find_item(&news, old.label));
    }
    for (uint32_t i = 0; i < news.items.count; i++) {
        labelled new = news.items.items[i];
        if (!find_item(&olds, new.label)) {
            compare(work, arena_format(arena, "%s[%s]", field, new.label), NULL, new.item);
        }
    }
    cJSON *old_order = shared_labels(&olds, &news);
    cJSON *new_order = shared_labels(&news, &olds);
    compare(work, arena_format(arena, "%s.order", field), old_order, new_order);
    cJSON_Delete(old_order);
    cJSON_Delete(new_order);
}

/* ---- Text ---- */

static bool starts_line(const char *start, const char *at) {
    return at == start || at[-1] == '\n';
}

/* Leaves out the whole lines that the two texts start with and end with. */
static void compare_lines(comparison *work, const char *field, const char *old, const char *new) {
    uint32_t line = 1;
    for (size_t length; old[length = strcspn(old, "\n")] && strncmp(old, new, length + 1) == 0;
         line++) {
        old += length + 1;
        new += length + 1;
    }
    size_t old_size = strlen(old);
    size_t new_size = strlen(new);
    size_t tail = 0;
    for (size_t i = 1; i <= old_size && i <= new_size && old[old_size - i] == new[new_size - i];
         i++) {
        if (starts_line(old, old + old_size - i) && starts_line(new, new + new_size - i)) {
            tail = i;
        }
    }
    add_change(work, arena_format(&work->arena, "%s:%u", field, line),
               cJSON_CreateString(arena_slice(&work->arena, old, old_size - tail)),
               cJSON_CreateString(arena_slice(&work->arena, new, new_size - tail)));
}

static bool is_list_of_records(const cJSON *json) {
    return cJSON_IsArray(json) && (!json->child || cJSON_IsObject(json->child));
}

static void compare(comparison *work, const char *field, const cJSON *before, const cJSON *after) {
    bool alike = before && after && before->type == after->type;
    if (alike && cJSON_IsObject(before)) {
        compare_objects(work, field, before, after);
    } else if (cJSON_Compare(before, after, true)) {
        return;
    } else if (alike && is_list_of_records(before) && is_list_of_records(after)) {
        compare_lists(work, field, before, after);
    } else if (alike && cJSON_IsString(before) && strchr(before->valuestring, '\n')) {
        compare_lines(work, field, before->valuestring, after->valuestring);
    } else {
        add_change(work, field, cJSON_Duplicate(before, true), cJSON_Duplicate(after, true));
    }
}

void changes_find(const cJSON *before, const cJSON *after, cJSON *changes) {
    comparison work = {.changes = changes};
    compare(&work, "", before, after);
    kiln_arena_free(&work.arena);
}

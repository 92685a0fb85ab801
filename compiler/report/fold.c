#include "compiler/report/fold.h"

#include <string.h>

enum {
    FILES_SHOWN = 3
};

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

/* A repeat has a count of 0. It is left with that if an earlier fold took the original away. */
static uint32_t drop_repeats(diagnostic *items, uint32_t count) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count;) {
        diagnostic first = items[i];
        while (++i < count && compare_findings(&first, &items[i]) == 0) {
            first.count += items[i].count;
        }
        if (first.count > 0) {
            items[kept++] = first;
        }
    }
    return kept;
}

typedef struct group {
    uint32_t size;
    uint32_t file_count; /* up to FILES_SHOWN */
    const char *last_file;
    bool has_room;
    uint32_t shown;
    diagnostic *latest; /* the last one shown, which stands for those that follow */
} group;

/* The group of each item. */
static group **measure_groups(kiln_arena *arena, const diagnostic *items, uint32_t count) {
    group **groups = arena_new(arena, group *, count);
    kiln_table by_key = {0};
    for (uint32_t i = 0; i < count; i++) {
        group *found = kiln_table_get(&by_key, items[i].group);
        if (!found) {
            found = arena_new(arena, group, 1);
            map_put(arena, &by_key, items[i].group, found);
        }
        bool new_file = !found->last_file || strcmp(found->last_file, items[i].file) != 0;
        found->file_count += new_file && found->file_count < FILES_SHOWN;
        found->last_file = items[i].file;
        found->size += items[i].count;
        groups[i] = found;
    }
    return groups;
}

static bool is_large(const group *members, const diagnostic *item) {
    return members->size > item->small_group;
}

static bool is_stood_for(const group *members, const diagnostic *item) {
    return is_large(members, item) && members->latest &&
           (members->shown == FILES_SHOWN || strcmp(members->latest->file, item->file) == 0);
}

void fold_diagnostics(diagnostic_list *list, uint32_t room) {
    list_sort(&list->kept, compare_diagnostics);
    diagnostic *items = list->kept.items;
    uint32_t count = drop_repeats(items, list->kept.count);
    kiln_arena arena = {0};
    group **groups = measure_groups(&arena, items, count);
    uint32_t taken[CODE_COUNT] = {0};
    list->kept.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        const diagnostic item = items[i];
        group *members = groups[i];
        /* A group gets room for all of its lines, or for none. */
        if (!members->has_room && taken[item.code] < room) {
            members->has_room = true;
            taken[item.code] += is_large(members, &item) ? members->file_count : members->size;
        }
        if (!members->has_room) {
            list->omitted[item.code] += item.count;
        } else if (is_stood_for(members, &item)) {
            members->latest->count += item.count;
        } else {
            members->shown++;
            members->latest = &items[list->kept.count++];
            *members->latest = item;
        }
    }
    kiln_arena_free(&arena);
}

/* Changes one value of a JSON text. Changed bytes alone would seldom get past the syntax check. */
#include "tests/fuzz/fuzz.h"

#include "runtime/base/checked.h"

#include <cJSON.h>

typedef struct slot {
    cJSON *parent;
    cJSON *value;
} slot;

typedef LIST(slot) slot_list;

static void list_slots(kiln_arena *arena, cJSON *parent, slot_list *slots) {
    for (cJSON *value = parent->child; value; value = value->next) {
        *list_add(arena, slots) = (slot){parent, value};
        list_slots(arena, value, slots);
    }
}

static cJSON *edge_value(uint64_t *seed) {
    static const char *const edges[] = {
        "0",     "1",     "-1",    "2",          "3",          "0.5",        "255",   "256",
        "16384", "16385", "65536", "2147483647", "2147483648", "4294967295", "1e-45", "4294967296",
        "1e39",  "1e308", "true",  "false",      "null",       "\"\"",       "[]",    "{}",
    };
    return cJSON_Parse(edges[random_below(seed, KILN_COUNT(edges))]);
}

/* Half are made afresh, which brings in the dictionary's words whole. */
static cJSON *changed_text(fuzz_mutation *input, const char *old) {
    char text[96] = "";
    size_t size = old && random_below(&input->seed, 2) ? strnlen(old, sizeof text - 1) : 0;
    size = input->mutate_bytes(memcpy(text, size ? old : "", size), size, sizeof text - 1);
    text[size] = '\0';
    return cJSON_CreateString(text);
}

static cJSON *new_value(fuzz_mutation *input, const cJSON *old, const cJSON *other) {
    uint32_t choice = random_below(&input->seed, 4);
    if (choice < 2 && cJSON_IsString(old)) {
        return changed_text(input, old->valuestring);
    }
    if (choice == 0 && cJSON_IsNumber(old)) {
        return cJSON_CreateNumber(old->valuedouble + random_below(&input->seed, 9) - 4);
    }
    return choice == 3 ? cJSON_Duplicate(other, true) : edge_value(&input->seed);
}

/* An array ignores the key. */
static void add(cJSON *parent, const char *key, cJSON *value) {
    cJSON_AddItemToObject(parent, key ? key : "key", value);
}

static void change(fuzz_mutation *input, slot at, const cJSON *other) {
    switch (random_below(&input->seed, 8)) {
    case 0:
        cJSON_Delete(cJSON_DetachItemViaPointer(at.parent, at.value));
        break;
    case 1:
        add(at.parent, other->string, cJSON_Duplicate(other, true));
        break;
    case 2: {
        cJSON *key = changed_text(input, at.value->string);
        add(at.parent, key->valuestring, cJSON_Duplicate(at.value, true));
        cJSON_Delete(key);
        break;
    }
    default: {
        cJSON *value = new_value(input, at.value, other);
        cJSON_free(value->string);
        value->string = at.value->string;
        at.value->string = NULL;
        cJSON_ReplaceItemViaPointer(at.parent, at.value, value);
    }
    }
}

/* Mostly one of the same type, since that is what a reader looks into. */
static const cJSON *pick_other(slot_list slots, const cJSON *like, uint64_t *seed) {
    const cJSON *other = NULL;
    for (int tries = 0; tries < 4 && (!other || other->type != like->type); tries++) {
        other = slots.items[random_below(seed, slots.count)].value;
    }
    return other;
}

void fuzz_mutate_json(fuzz_mutation *input) {
    kiln_arena arena = {0};
    slot_list slots = {0};
    cJSON *root = cJSON_ParseWithLength((const char *)input->bytes, input->size);
    if (root) {
        list_slots(&arena, root, &slots);
    }
    char *text = NULL;
    if (slots.count > 0) {
        slot at = slots.items[random_below(&input->seed, slots.count)];
        change(input, at, pick_other(slots, at.value, &input->seed));
        text = cJSON_PrintUnformatted(root);
    }
    size_t spaces = text ? strspn((const char *)input->bytes, " ") : 0;
    if (text && spaces + strlen(text) <= input->room) {
        input->size = spaces + strlen(text);
        memcpy(input->bytes + spaces, text, input->size - spaces);
    } else {
        input->size = input->mutate_bytes(input->bytes, input->size, input->room);
    }
    cJSON_free(text);
    cJSON_Delete(root);
    kiln_arena_free(&arena);
}

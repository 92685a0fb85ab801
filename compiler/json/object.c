/* Closed objects: which members are unknown, misspelt, missing or too new. */
#include "compiler/json/read.h"

#include "compiler/support/text.h"

#include <string.h>

enum {
    MOST_KEYS = 32
};

typedef struct key_rule {
    const char *name; /* not ended by a NUL */
    int length;
    char mark; /* '?', '+', or neither for a required key */
    bool present;
} key_rule;

typedef struct key_rules {
    key_rule items[MOST_KEYS];
    uint32_t count;
} key_rules;

static void parse_rules(const char *keys, key_rules *rules) {
    for (rules->count = 0; *keys && rules->count < MOST_KEYS; rules->count++) {
        size_t length = strcspn(keys, " ?+");
        rules->items[rules->count] = (key_rule){keys, (int)length, keys[length], false};
        keys += length + strspn(keys + length, " ?+");
    }
}

static key_rule *find_rule(key_rules *rules, const char *key) {
    for (key_rule *rule = rules->items; rule < rules->items + rules->count; rule++) {
        if (key[0] == rule->name[0] && strncmp(key, rule->name, (size_t)rule->length) == 0 &&
            !key[rule->length]) {
            return rule;
        }
    }
    return NULL;
}

/* The rest of the document is read as if the author had written `key`. */
static void correct_key(const json *member, const char *key) {
    json_report_key(member, CODE_UNKNOWN_PROPERTY, "unknown property \"%s\"; did you mean \"%s\"?",
                    member->key, key);
    ((json *)member)->key = arena_text(member->document->arena, key);
}

/* `"a", "b"` */
static const char *list_allowed(kiln_arena *arena, const key_rules *rules, bool additions) {
    const char *list = "";
    for (const key_rule *rule = rules->items; rule < rules->items + rules->count; rule++) {
        if (rule->mark != '+' || additions) {
            list = arena_format(arena, "%s%s\"%.*s\"", list, list[0] ? ", " : "", rule->length,
                                rule->name);
        }
    }
    return list;
}

/* The absent key that an unknown one was meant to be, or NULL. */
static const char *guess_key(kiln_arena *arena, const key_rules *rules, const char *key) {
    suggestion search = {.word = key};
    for (const key_rule *rule = rules->items; rule < rules->items + rules->count; rule++) {
        if (!rule->present) {
            suggestion_offer(&search, arena_slice(arena, rule->name, (size_t)rule->length));
        }
    }
    return search.best;
}

static void report_unknown(const json *object, key_rules *rules) {
    kiln_arena arena = {0};
    const char *allowed = NULL;
    JSON_EACH(member, object) {
        if (find_rule(rules, member->key)) {
            continue;
        }
        kiln_arena scratch = {0};
        const char *meant = guess_key(&scratch, rules, member->key);
        if (meant) {
            find_rule(rules, meant)->present = true;
            correct_key(member, meant);
        } else {
            allowed = allowed ? allowed : list_allowed(&arena, rules, object->document->additions);
            json_report_key(member, CODE_UNKNOWN_PROPERTY,
                            "unknown property \"%s\"; this object allows %s", member->key, allowed);
        }
        kiln_arena_free(&scratch);
    }
    kiln_arena_free(&arena);
}

bool json_object(const json *node, const char *keys) {
    if (!json_map(node, 0)) {
        return false;
    }
    key_rules rules;
    parse_rules(keys, &rules);
    bool all_known = true;
    JSON_EACH(member, node) {
        key_rule *rule = find_rule(&rules, member->key);
        all_known = all_known && rule;
        if (rule) {
            rule->present = true;
        }
        if (rule && rule->mark == '+' && !node->document->additions) {
            json_addition(member, arena_format(node->document->arena, "\"%s\"", member->key));
        }
    }
    /* Only now is it known which keys are absent, and so may have been meant. */
    if (!all_known) {
        report_unknown(node, &rules);
    }
    for (const key_rule *rule = rules.items; rule < rules.items + rules.count; rule++) {
        if (!rule->present && rule->mark != '?' && rule->mark != '+') {
            json_report(node, CODE_MISSING_PROPERTY, "the required property \"%.*s\" is missing",
                        rule->length, rule->name);
        }
    }
    return true;
}

const json *json_get_early(const json *object, const char *key) {
    const json *found = json_get(object, key);
    for (const json *member = json_first(object); !found && member && member->key;
         member = member->next) {
        suggestion search = {.word = member->key};
        suggestion_offer(&search, key);
        if (search.best) {
            correct_key(member, key);
            found = member;
        }
    }
    return found;
}

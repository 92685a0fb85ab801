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

static void report_unknown(const json *member, key_rules *rules) {
    kiln_arena scratch = {0};
    suggestion search = {.word = member->key};
    const char *allowed = "";
    for (const key_rule *rule = rules->items; rule < rules->items + rules->count; rule++) {
        const char *name = arena_slice(&scratch, rule->name, (size_t)rule->length);
        if (!rule->present) {
            suggestion_offer(&search, name);
        }
        if (rule->mark != '+' || member->document->additions) {
            allowed = arena_format(&scratch, "%s%s\"%s\"", allowed, allowed[0] ? ", " : "", name);
        }
    }
    key_rule *meant = search.best ? find_rule(rules, search.best) : NULL;
    if (meant) {
        meant->present = true;
        correct_key(member, search.best);
    } else {
        json_report_key(member, CODE_UNKNOWN_PROPERTY,
                        "unknown property \"%s\"; this object allows %s", member->key, allowed);
    }
    kiln_arena_free(&scratch);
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
    JSON_EACH(member, all_known ? NULL : node) {
        if (!find_rule(&rules, member->key)) {
            report_unknown(member, &rules);
        }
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

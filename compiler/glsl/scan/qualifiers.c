#include "compiler/glsl/scan/rules.h"

#include "runtime/base/hash.h"

/* Each is a token of length 0 if it is absent. */
typedef struct qualifiers {
    kiln_token storage, interpolation, centroid, layout, precision, invariant;
    kiln_token not_for_result; /* the first that a function's result cannot have */
} qualifiers;

typedef struct reader {
    glsl_rules *rules;
    bool any_order, in_struct;
    kiln_token token, previous;
    unsigned depth; /* in braces and parentheses, before `token` */
    qualifiers global, member;
    kiln_token block; /* the name of the one that it is in */
    kiln_table structs;
} reader;

static void advance(reader *at) {
    at->depth = kiln_token_nest(&at->token, at->depth);
    at->previous = at->token;
    while (kiln_token_next(&at->token) && at->token.directive) {
    }
}

static void refuse_if(reader *at, bool wrong, const kiln_token *word, const char *reason) {
    if (wrong && word->length) {
        glsl_rules_refuse(at->rules, word, reason);
    }
}

/* Where the qualifier at the reader belongs in `list`; or NULL if it is none. */
static kiln_token *slot_of(const reader *at, qualifiers *list) {
    const kiln_token *word = &at->token;
    if (kiln_token_is(word, "layout")) {
        kiln_token end = glsl_peek(*word);
        bool opens = end.text[0] == '(';
        while (opens && end.text[0] != ')' && kiln_token_next(&end)) {
        }
        return opens && glsl_peek(end).word ? &list->layout : NULL;
    }
    kiln_token *slot =
        kiln_token_is_one_of(word, "in out inout uniform const attribute varying buffer")
            ? &list->storage
        : kiln_token_is_one_of(word, "flat smooth noperspective") ? &list->interpolation
        : kiln_token_is_one_of(word, "highp mediump lowp")        ? &list->precision
        : kiln_token_is(word, "centroid")                         ? &list->centroid
        : kiln_token_is(word, "invariant")                        ? &list->invariant
                                                                  : NULL;
    return slot && glsl_peek(*word).word ? slot : NULL;
}

static void check_order(reader *at, const qualifiers *list, const kiln_token *slot) {
    if (at->any_order) {
        return;
    }
    if (list->precision.length) {
        refuse_if(at, true, &list->precision, "a precision must come after every other qualifier");
    } else if (slot == &list->layout) {
        refuse_if(
            at, list->layout.length || list->storage.length, &at->token,
            "before GLSL 4.20, a declaration has one layout(...), ahead of in, out or uniform");
    }
}

static qualifiers read_qualifiers(reader *at) {
    qualifiers list = {0};
    for (kiln_token *slot; at->token.word && (slot = slot_of(at, &list));) {
        check_order(at, &list, slot);
        *slot = at->token;
        if (slot != &list.precision && !list.not_for_result.length) {
            list.not_for_result = at->token;
        }
        unsigned depth = at->depth;
        do {
            advance(at);
        } while (at->token.length && (at->depth > depth || at->token.text[0] == '('));
    }
    return list;
}

static bool is_between_stages(const qualifiers *list) {
    return list->storage.length && kiln_token_is_one_of(&list->storage, "in out varying");
}

/* The reader is at the type that follows them. */
static void check_qualifiers(reader *at, const qualifiers *list) {
    const kiln_token *type = &at->token;
    kiln_token name = glsl_peek(*type);
    if (name.word && glsl_peek(name).text[0] == '(') {
        refuse_if(at, true, &list->not_for_result, "a function's result cannot have it");
    } else if (at->depth == 0 && !is_between_stages(list)) {
        const char *reason = "only a stage's inputs and outputs can have it";
        refuse_if(at, true, &list->interpolation, reason);
        refuse_if(at, true, &list->centroid, reason);
    }
    if (list->storage.length && kiln_token_is_one_of(&list->storage, "attribute varying")) {
        const char *reason = "it goes with in and out, and not with attribute or varying";
        refuse_if(at, true, &list->interpolation, reason);
        refuse_if(at, true, &list->layout, reason);
        refuse_if(at, at->block.length, &list->storage, "a block's member cannot have it");
    }
    refuse_if(at,
              list->precision.length && !at->in_struct &&
                  (kiln_token_is_one_of(type, "struct bool bvec2 bvec3 bvec4") ||
                   kiln_table_get(&at->structs, glsl_key_of(type, 0))),
              &list->precision, "only numbers and samplers have a precision");
    refuse_if(at,
              list->storage.length && kiln_token_is(&list->storage, "attribute") &&
                  at->rules->dialect.version < 130 &&
                  kiln_token_is_one_of(type, "int ivec2 ivec3 ivec4"),
              type, "an attribute cannot be an integer before GLSL 1.30");
}

/* `invariant NAME;` declares it a second time. */
static void note_name(reader *at, const qualifiers *list, uint64_t owner) {
    glsl_rules *rules = at->rules;
    uint64_t key = glsl_key_of(&at->token, owner);
    glsl_declared *entry = kiln_table_get(&rules->declared, key);
    if (!entry) {
        entry = arena_new(rules->arena, glsl_declared, 1);
        *entry = (glsl_declared){at->token.line, .member = owner != 0};
        map_put(rules->arena, &rules->declared, key, entry);
    }
    entry->invariant |= list->invariant.length > 0;
    entry->centroid |= list->centroid.length || (owner && at->global.centroid.length);
}

static void read_word(reader *at) {
    if (kiln_token_is(&at->previous, "struct")) {
        at->in_struct = true;
        map_put(at->rules->arena, &at->structs, glsl_key_of(&at->token, 0), at->token.text);
        return;
    }
    if (at->depth > (at->block.length > 0) ||
        !(at->previous.word || glsl_is_symbol(&at->previous, ",]}"))) {
        return;
    }
    kiln_token next = glsl_peek(at->token);
    if (at->depth == 0 && glsl_is_symbol(&next, ";,=[{")) {
        note_name(at, &at->global, 0);
        at->block = next.text[0] == '{' ? at->token : at->block;
    } else if (glsl_is_symbol(&next, ";,[")) {
        note_name(at, &at->member, glsl_key_of(&at->block, 0));
    }
}

void glsl_check_qualifiers(glsl_rules *rules, const char *text) {
    reader at = {.rules = rules, .token.text = text};
    at.any_order = glsl_dialect_from(&rules->dialect, 420, 310) ||
                   strstr(text, "GL_ARB_shading_language_420pack");
    for (advance(&at); at.token.length; advance(&at)) {
        qualifiers list = read_qualifiers(&at);
        if (list.not_for_result.length || list.precision.length) {
            check_qualifiers(&at, &list);
            *(at.depth == 0 ? &at.global : &at.member) = list;
        }
        if (at.token.word) {
            read_word(&at);
        } else if (at.token.text[0] == ';') {
            *(at.depth == 0 ? &at.global : &at.member) = (qualifiers){0};
        } else if (at.token.text[0] == '}') {
            at.in_struct = false;
            at.block.length = at.depth == 1 ? 0 : at.block.length;
        }
    }
}

static const glsl_declared *find(const glsl_rules *rules, const char *name, uint64_t owner) {
    return kiln_table_get(&rules->declared, kiln_hash(name, kiln_word_length(name), owner));
}

glsl_declared glsl_find_declared(const glsl_rules *rules, const char *block, const char *name) {
    const char *outer = block ? block : name;
    const char *dot = strchr(name, '.');
    const char *inner = block ? name : dot ? dot + 1 : "";
    const glsl_declared *found = find(rules, inner, kiln_hash(outer, kiln_word_length(outer), 0));
    found = found ? found : find(rules, outer, 0);
    return found ? *found : (glsl_declared){0};
}

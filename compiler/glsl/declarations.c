/* In GLSL one word follows another only in a declaration or after a keyword, so no grammar is
 * needed. Scopes are ignored, and a size that cannot be worked out counts as 1. */
#include "compiler/glsl/declarations.h"

#include "compiler/glsl/limits.h"
#include "runtime/assets/glsl/expression.h"
#include "runtime/base/checked.h"
#include "runtime/base/hash.h"

#include <inttypes.h>
#include <stdlib.h>

typedef struct extent {
    uint64_t values; /* stops growing just past the limit */
    int64_t length;  /* of an array, or 0 */
    uint32_t depth;  /* of structs within structs */
    bool unsized;    /* its initialiser says how large it is */
} extent;

typedef struct variable {
    extent size;
    const char *number; /* that it was set to, or NULL */
} variable;

typedef struct scanner {
    kiln_arena *arena;
    glsl_declarations *result;
    glsl_message *fault;
    kiln_token token;
    unsigned nesting; /* in braces and parentheses, before `token` */
    kiln_map structs, variables;
    uint64_t all_values;
} scanner;

/* The tokens of an expression that is short enough to be worked out. */
typedef struct expression {
    kiln_token tokens[64];
    size_t count;
    uint64_t values; /* at most, if it makes an array */
} expression;

static uint64_t key_of(const kiln_token *token, uint64_t seed) {
    return kiln_hash(token->text, token->length, seed);
}

static bool goes_on(const scanner *scan) {
    return scan->token.length > 0 && !scan->fault->text;
}

static bool is_at(const scanner *scan, const char *symbols) {
    return scan->token.length == 1 && strchr(symbols, scan->token.text[0]);
}

static kiln_token take(scanner *scan) {
    kiln_token taken = scan->token;
    scan->nesting = kiln_token_nest(&taken, scan->nesting);
    while (kiln_token_next(&scan->token) && scan->token.directive) {
    }
    return taken;
}

static void refuse(scanner *scan, const kiln_token *name, const char *unit, int limit) {
    glsl_refuse_name(scan->arena, scan->fault, name, unit, limit);
}

static void check_extent(scanner *scan, const kiln_token *name, extent size) {
    scan->all_values += size.values > 1 ? size.values : 0;
    if (size.values > GLSL_MAX_VALUES) {
        refuse(scan, name, "values in one struct or array", GLSL_MAX_VALUES);
    } else if (scan->all_values > GLSL_MAX_ALL_VALUES) {
        refuse(scan, name, "values in all of a stage's structs and arrays", GLSL_MAX_ALL_VALUES);
    } else if (size.depth > GLSL_MAX_STRUCT_DEPTH) {
        refuse(scan, name, "structs within each other", GLSL_MAX_STRUCT_DEPTH);
    } else if (scan->structs.count > GLSL_MAX_STRUCTS) {
        refuse(scan, name, "structs in a stage", GLSL_MAX_STRUCTS);
    }
}

/* ---- Sizes ----------------------------------------------------------------------------------- */

static const char *spell_number(scanner *scan, int64_t number) {
    return arena_format(scan->arena, "%" PRId64, number);
}

/* The whole number that `token`, which has just been taken, stands for; or NULL. */
static const char *read_number(scanner *scan, const kiln_token *token, const variable *known) {
    kiln_token member = scan->token;
    if (known && is_at(scan, ".") && kiln_token_next(&member) && kiln_token_is(&member, "length")) {
        for (int i = 0; i < 4; i++) {
            take(scan);
        }
        return spell_number(scan, known->size.length);
    }
    if (!token->word && token->length > 1 &&
        strchr(".eE", token->text[strspn(token->text, "0123456789")])) {
        double value = strtod(token->text, NULL);
        return spell_number(scan, value < 1e18 ? (int64_t)value : 0);
    }
    return known ? known->number : NULL;
}

static void read_term(scanner *scan, expression *result) {
    kiln_token token = take(scan);
    const variable *known = token.word ? kiln_map_get(&scan->variables, key_of(&token, 0)) : NULL;
    if (known && known->size.values > 1 && !is_at(scan, "[.")) {
        result->values += known->size.values;
    }
    if (result->count < KILN_COUNT(result->tokens) &&
        !kiln_token_is_one_of(&token, "int uint float")) {
        const char *number = read_number(scan, &token, known);
        result->tokens[result->count++] =
            number ? (kiln_token){.text = number, .length = strlen(number)} : token;
    }
}

/* Reads up to a semicolon, or to a comma or closing bracket that is not its own. */
static void read_expression(scanner *scan, expression *result) {
    result->count = 0;
    result->values = 1;
    for (size_t depth = 0; goes_on(scan) && !is_at(scan, depth ? ";" : ";,)]}");) {
        depth = depth + is_at(scan, "([{") - is_at(scan, ")]}");
        result->values += depth == 1 && is_at(scan, ",");
        read_term(scan, result);
    }
}

static bool work_out(const expression *read, int64_t *number) {
    return read->count < KILN_COUNT(read->tokens) &&
           kiln_expression_evaluate(read->tokens, read->count, NULL, number) && *number >= 0;
}

static extent read_dimensions(scanner *scan, extent size) {
    while (goes_on(scan) && is_at(scan, "[")) {
        take(scan);
        expression length;
        read_expression(scan, &length);
        int64_t count;
        if (work_out(&length, &count)) {
            bool over = count > GLSL_MAX_VALUES || size.values * (uint64_t)count > GLSL_MAX_VALUES;
            size.values = over ? GLSL_MAX_VALUES + 1 : size.values * (uint64_t)count;
            size.length = count;
        }
        size.unsized |= length.count == 0;
        if (is_at(scan, "]")) {
            take(scan);
        }
    }
    return size;
}

/* ---- Declarations ---------------------------------------------------------------------------- */

static void note_global(scanner *scan, const kiln_token *name) {
    if (scan->nesting == 0 && !kiln_map_get(&scan->result->globals, key_of(name, 0))) {
        map_put(scan->arena, &scan->result->globals, key_of(name, 0), name->text);
    }
}

static void read_variable(scanner *scan, const kiln_token *name, extent *size) {
    variable *entry = arena_new(scan->arena, variable, 1);
    note_global(scan, name);
    if (is_at(scan, "=")) {
        take(scan);
        expression value;
        read_expression(scan, &value);
        int64_t number;
        if (work_out(&value, &number)) {
            entry->number = spell_number(scan, number);
        }
        size->values = size->unsized && value.values > size->values ? value.values : size->values;
    }
    entry->size = *size;
    map_put(scan->arena, &scan->variables, key_of(name, 0), entry);
}

/* Reads any names that are declared with `type`. They are members if `owner` is not NULL. */
static extent read_names(scanner *scan, const kiln_token *type, extent element,
                         const kiln_token *owner) {
    extent all = {.depth = element.depth};
    while (goes_on(scan) && scan->token.word) {
        kiln_token start = scan->token;
        unsigned nesting = scan->nesting;
        kiln_token name = take(scan);
        extent size = read_dimensions(scan, element);
        if (!is_at(scan, ";,=)")) {
            scan->token = start;
            scan->nesting = nesting;
            break;
        }
        if (!owner) {
            read_variable(scan, &name, &size);
        } else if (kiln_token_is_one_of(type, "bool bvec2 bvec3 bvec4")) {
            map_put(scan->arena, &scan->result->booleans, key_of(&name, key_of(owner, 0)), "");
        }
        check_extent(scan, &name, size);
        all.values += size.values;
        if (!is_at(scan, ",")) {
            break;
        }
        take(scan);
    }
    return all;
}

static extent read_list(scanner *scan, const kiln_token *owner, uint32_t level);

/* From the opening brace of a struct or a block. */
static extent read_members(scanner *scan, const kiln_token *name, uint32_t level) {
    note_global(scan, name);
    check_extent(scan, name, (extent){.depth = level});
    take(scan);
    extent *size = arena_new(scan->arena, extent, 1);
    *size = read_list(scan, name, level);
    size->depth++;
    take(scan);
    map_put(scan->arena, &scan->structs, key_of(name, 0), size);
    check_extent(scan, name, *size);
    return *size;
}

/* Reads the members of `owner` or, if that is NULL, all the rest. */
static extent read_list(scanner *scan, const kiln_token *owner, uint32_t level) {
    extent all = {0};
    while (goes_on(scan) && !(owner && is_at(scan, "}"))) {
        kiln_token type = take(scan);
        if (!type.word || kiln_token_is_one_of(&type, "return else do case")) {
            continue;
        }
        const extent *known = kiln_map_get(&scan->structs, key_of(&type, 0));
        extent element = known ? *known : (extent){.values = 1};
        if (is_at(scan, "{")) {
            element = read_members(scan, &type, level + 1);
        }
        extent added = read_names(scan, &type, read_dimensions(scan, element), owner);
        all.values += added.values;
        all.depth = added.depth > all.depth ? added.depth : all.depth;
    }
    return all;
}

bool glsl_declarations_read(kiln_arena *arena, const char *text, glsl_declarations *declarations,
                            glsl_message *fault) {
    *declarations = (glsl_declarations){0};
    scanner scan = {arena, declarations, fault, .token.text = text};
    take(&scan);
    read_list(&scan, NULL, 0);
    return !fault->text;
}

size_t glsl_declared_position(const glsl_declarations *declarations, const char *name) {
    return (uintptr_t)kiln_map_get(&declarations->globals, kiln_hash_text(name, 0));
}

bool glsl_member_is_boolean(const glsl_declarations *declarations, const char *owner,
                            const char *member) {
    return kiln_map_get(&declarations->booleans, kiln_hash_text(member, kiln_hash_text(owner, 0)));
}

/* In GLSL one word follows another only in a declaration or after a keyword, so no grammar is
 * needed. Scopes are ignored. A size that is more than plain arithmetic is left to the evaluator.
 */
#include "compiler/glsl/scan/declarations.h"

#include "compiler/glsl/scan/dialect.h"
#include "compiler/glsl/scan/limits.h"
#include "runtime/assets/glsl/expression.h"
#include "runtime/base/checked.h"
#include "runtime/base/hash.h"

#include <inttypes.h>

typedef struct extent {
    uint64_t values; /* stops growing just past the limit */
    uint32_t depth;  /* of structs within structs */
    bool unsized;    /* its initialiser says how large it is */
} extent;

typedef struct variable {
    extent size;
    const char *number; /* that it was set to, if it is an integer and declared once; or NULL */
} variable;

typedef struct scanner {
    kiln_arena *arena;
    const char *text;
    glsl_evaluator evaluator;
    size_t evaluated; /* bytes of text that it has been given */
    glsl_declarations *result;
    glsl_message *fault;
    kiln_token token;
    unsigned nesting; /* in braces and parentheses, before `token` */
    kiln_table structs, variables;
    uint64_t all_values;
} scanner;

/* The tokens of an expression that is short enough to be worked out. */
typedef struct expression {
    kiln_token tokens[64];
    size_t count;
    uint64_t values; /* at most, if it makes an array */
} expression;

static bool goes_on(const scanner *scan) {
    return scan->token.length > 0 && !scan->fault->text;
}

static bool is_at(const scanner *scan, const char *symbols) {
    return glsl_is_symbol(&scan->token, symbols);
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

static void read_term(scanner *scan, expression *result) {
    kiln_token token = take(scan);
    const variable *known =
        token.word ? kiln_table_get(&scan->variables, glsl_key_of(&token, 0)) : NULL;
    if (known && known->size.values > 1 && !is_at(scan, "[.")) {
        result->values += known->size.values;
    }
    if (result->count < KILN_COUNT(result->tokens)) {
        const char *number = known ? known->number : NULL;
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

/* GLSL's integers wrap and may be unsigned, so a result is trusted only if it is small. */
static bool work_out(const expression *read, int64_t *number) {
    for (size_t i = 0; i < read->count; i++) {
        const kiln_token *token = &read->tokens[i];
        bool digit = token->text[0] >= '0' && token->text[0] <= '9';
        if (digit ? (token->text[token->length - 1] | 0x20) == 'u' || token->length > 9
                  : !glsl_is_symbol(token, "+-*/()")) {
            return false;
        }
    }
    return read->count < KILN_COUNT(read->tokens) &&
           kiln_expression_evaluate(read->tokens, read->count, NULL, number) && *number > 0 &&
           *number <= INT32_MAX;
}

/* The size from `start` to the scanner. All that comes before it is within the limits. */
static int64_t evaluate(scanner *scan, const kiln_token *name, const char *start) {
    scan->evaluated += (size_t)(scan->token.text - scan->text) + GLSL_EVALUATION_COST;
    if (scan->evaluated > (size_t)GLSL_MAX_EVALUATIONS * GLSL_EVALUATION_COST) {
        refuse(scan, name,
               "array sizes that are not plain integer arithmetic, or fewer in a long stage",
               GLSL_MAX_EVALUATIONS);
        return 1;
    }
    return scan->evaluator.evaluate(
        scan->evaluator.user, arena_slice(scan->arena, scan->text, (size_t)(start - scan->text)),
        arena_slice(scan->arena, start, (size_t)(scan->token.text - start)));
}

static extent read_dimensions(scanner *scan, const kiln_token *name, extent size) {
    while (goes_on(scan) && is_at(scan, "[") && size.values <= GLSL_MAX_VALUES) {
        take(scan);
        const char *start = scan->token.text;
        expression length;
        read_expression(scan, &length);
        int64_t count = 1;
        if (length.count > 0 && !work_out(&length, &count)) {
            count = evaluate(scan, name, start);
        }
        size.values *= (uint64_t)count;
        size.unsized |= length.count == 0;
        if (is_at(scan, "]")) {
            take(scan);
        }
    }
    if (size.values > GLSL_MAX_VALUES) {
        check_extent(scan, name, size);
    }
    return size;
}

/* The token after any brackets at the scanner. */
static kiln_token after_dimensions(const scanner *scan) {
    kiln_token token = scan->token;
    for (size_t depth = 0; token.length && token.text[0] != ';' && (depth || token.text[0] == '[');
         kiln_token_next(&token)) {
        depth = depth + (token.text[0] == '[') - (token.text[0] == ']');
    }
    return token;
}

/* ---- Declarations ---------------------------------------------------------------------------- */

static void note_global(scanner *scan, const kiln_token *name) {
    if (scan->nesting == 0 && !kiln_table_get(&scan->result->globals, glsl_key_of(name, 0))) {
        map_put(scan->arena, &scan->result->globals, glsl_key_of(name, 0), name->text);
    }
}

static void read_variable(scanner *scan, const kiln_token *type, const kiln_token *name,
                          extent *size) {
    variable *entry = arena_new(scan->arena, variable, 1);
    note_global(scan, name);
    if (is_at(scan, "=")) {
        take(scan);
        expression value;
        read_expression(scan, &value);
        int64_t number;
        if (kiln_token_is(type, "int") && !kiln_table_get(&scan->variables, glsl_key_of(name, 0)) &&
            work_out(&value, &number)) {
            entry->number = spell_number(scan, number);
        }
        size->values = size->unsized && value.values > size->values ? value.values : size->values;
    }
    entry->size = *size;
    map_put(scan->arena, &scan->variables, glsl_key_of(name, 0), entry);
}

/* Reads any names that are declared with `type`. They are members if `owner` is not NULL. */
static extent read_names(scanner *scan, const kiln_token *type, extent element,
                         const kiln_token *owner) {
    extent all = {.depth = element.depth};
    while (goes_on(scan) && scan->token.word) {
        kiln_token start = scan->token;
        unsigned nesting = scan->nesting;
        kiln_token name = take(scan);
        kiln_token next = after_dimensions(scan);
        if (!glsl_is_symbol(&next, ";,=)")) {
            scan->token = start;
            scan->nesting = nesting;
            break;
        }
        extent size = read_dimensions(scan, &name, element);
        if (!owner) {
            read_variable(scan, type, &name, &size);
        } else if (kiln_token_is_one_of(type, "bool bvec2 bvec3 bvec4")) {
            map_put(scan->arena, &scan->result->booleans, glsl_key_of(&name, glsl_key_of(owner, 0)),
                    "");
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
    map_put(scan->arena, &scan->structs, glsl_key_of(name, 0), size);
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
        const extent *known = kiln_table_get(&scan->structs, glsl_key_of(&type, 0));
        extent element = known ? *known : (extent){.values = 1};
        if (is_at(scan, "{")) {
            element = read_members(scan, &type, level + 1);
        }
        /* Brackets with no name after them hold an index. */
        if (is_at(scan, "[")) {
            kiln_token name = after_dimensions(scan);
            if (!name.word) {
                scan->token = name;
                continue;
            }
            element = read_dimensions(scan, &name, element);
        }
        extent added = read_names(scan, &type, element, owner);
        all.values += added.values;
        all.depth = added.depth > all.depth ? added.depth : all.depth;
    }
    return all;
}

bool glsl_declarations_read(kiln_arena *arena, const char *text, glsl_evaluator evaluator,
                            glsl_declarations *declarations, glsl_message *fault) {
    *declarations = (glsl_declarations){0};
    scanner scan = {
        arena, text, evaluator, .result = declarations, .fault = fault, .token.text = text};
    take(&scan);
    read_list(&scan, NULL, 0);
    return !fault->text;
}

size_t glsl_declared_position(const glsl_declarations *declarations, const char *name) {
    return (uintptr_t)kiln_table_get(&declarations->globals, kiln_hash_text(name, 0));
}

bool glsl_member_is_boolean(const glsl_declarations *declarations, const char *owner,
                            const char *member) {
    return kiln_table_get(&declarations->booleans,
                          kiln_hash_text(member, kiln_hash_text(owner, 0)));
}

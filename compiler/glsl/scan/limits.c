#include "compiler/glsl/scan/limits.h"

#include "compiler/glsl/scan/dialect.h"
#include "runtime/base/checked.h"
#include "runtime/base/hash.h"

void glsl_refuse_name(kiln_arena *arena, glsl_message *fault, const kiln_token *name,
                      const char *unit, int limit) {
    if (!fault->text) {
        fault->line = name->line;
        fault->word = arena_slice(arena, name->text, name->length);
        fault->text = arena_format(arena, "'%.*s' passes the limit of %d %s",
                                   kiln_token_shown(name), name->text, limit, unit);
    }
}

/* ---- Expressions ----------------------------------------------------------------------------- */

/* The operators so far, within one pair of parentheses. */
typedef struct group {
    uint32_t at_start;
    uint32_t most; /* in any argument before this one */
    bool list;     /* its commas part arguments or elements, and are no operators */
} group;

typedef struct expression {
    group groups[GLSL_MAX_PARENTHESES + 2];
    uint32_t depth;
    uint32_t operators;
} expression;

static bool is_callee(const kiln_token *token) {
    return token->word ? !kiln_token_is_one_of(token, "return if else for while do switch")
                       : token->text[0] == ']';
}

static void follow(expression *at, const kiln_token *previous, const kiln_token *token) {
    group *inner = &at->groups[at->depth];
    char symbol = token->text[0];
    inner->most = at->operators > inner->most ? at->operators : inner->most;
    if (strchr("#;{}", symbol)) {
        at->depth = at->operators = 0;
        at->groups[0].list = symbol != ';' && (at->groups[0].list || previous->text[0] == '=');
    } else if (symbol == '(') {
        at->groups[++at->depth] = (group){++at->operators, 0, is_callee(previous)};
    } else if (symbol == ')' && at->depth > 0) {
        at->operators = inner->most;
        at->depth--;
    } else if (symbol == ',' && inner->list) {
        at->operators = inner->at_start;
    } else {
        at->operators += strchr("+-*/%<>=!~&|^?[,", symbol) || kiln_token_is(token, ".");
    }
}

bool glsl_check_size(kiln_arena *arena, const char *text, glsl_message *fault) {
    expression at = {.depth = 0};
    uint32_t count = 0;
    kiln_token previous = {.text = text};
    for (kiln_token token = previous; !fault->text && kiln_token_next(&token); previous = token) {
        if (!token.word) {
            follow(&at, &previous, &token);
        }
        fault->line = token.line;
        if (at.operators > GLSL_MAX_OPERATORS || at.depth > GLSL_MAX_PARENTHESES) {
            fault->text = arena_format(
                arena,
                "this expression passes the limit of %d operators, or of %d nested parentheses",
                GLSL_MAX_OPERATORS, GLSL_MAX_PARENTHESES);
        } else if (++count > GLSL_MAX_TOKENS) {
            fault->text = arena_format(arena, "the stage passes the limit of %d tokens here",
                                       GLSL_MAX_TOKENS);
        }
    }
    return !fault->text;
}

/* ---- Calls ----------------------------------------------------------------------------------- */

typedef struct function {
    kiln_token name, body;
    struct function *overload;
    const struct function *last_caller;
    bool entered;
    uint64_t tokens; /* with its calls inlined; 0 while that is being worked out */
} function;

typedef struct call_graph {
    kiln_arena *arena;
    kiln_table functions;
    uint32_t size; /* in functions and calls */
    glsl_message *fault;
} call_graph;

static function *add_function(call_graph *graph, kiln_token name, kiln_token body) {
    function *entry = arena_new(graph->arena, function, 1);
    *entry = (function){name, body,
                        .overload = kiln_table_get(&graph->functions, glsl_key_of(&name, 0))};
    map_put(graph->arena, &graph->functions, glsl_key_of(&name, 0), entry);
    graph->size++;
    return entry;
}

static void count_call(call_graph *graph, const function *caller, const kiln_token *name) {
    function *callee = kiln_table_get(&graph->functions, glsl_key_of(name, 0));
    if (callee && callee->last_caller != caller) {
        callee->last_caller = caller;
        graph->size++;
    }
}

/* A function's body is the only brace outside all others that follows a parenthesis. */
static void find_functions(call_graph *graph, const char *text) {
    kiln_token name = {.text = text};
    kiln_token previous = name;
    const function *current = NULL;
    unsigned depth = 0;
    for (kiln_token token = name; !graph->fault->text && kiln_token_next(&token);
         previous = token) {
        if (token.directive) {
            continue;
        }
        if (token.text[0] == '(' && depth == 0) {
            name = previous;
        } else if (token.text[0] == '(') {
            count_call(graph, current, &previous);
        } else if (token.text[0] == '{' && depth == 0 && previous.text[0] == ')') {
            current = add_function(graph, name, token);
        }
        if (current && graph->size > GLSL_MAX_FUNCTIONS_AND_CALLS) {
            glsl_refuse_name(graph->arena, graph->fault, &current->name,
                             "functions and different calls in a stage",
                             GLSL_MAX_FUNCTIONS_AND_CALLS);
        }
        depth = kiln_token_nest(&token, depth);
    }
}

static uint64_t measure_call(call_graph *graph, function *first, uint32_t level);

static uint64_t measure_body(call_graph *graph, const function *entry, uint32_t level) {
    uint64_t tokens = 0;
    kiln_token token = entry->body;
    for (unsigned depth = 1; depth > 0 && !graph->fault->text; tokens++) {
        kiln_token previous = token;
        depth = kiln_token_next(&token) ? kiln_token_nest(&token, depth) : 0;
        if (previous.word && token.text[0] == '(') {
            tokens += measure_call(
                graph, kiln_table_get(&graph->functions, glsl_key_of(&previous, 0)), level);
        }
    }
    if (tokens > GLSL_MAX_INLINED_TOKENS) {
        glsl_refuse_name(graph->arena, graph->fault, &entry->name,
                         "tokens once its calls are inlined, as a driver will do",
                         GLSL_MAX_INLINED_TOKENS);
    }
    return tokens;
}

/* Which overload a call means is not known here, so it counts as the smallest. */
static uint64_t measure_call(call_graph *graph, function *first, uint32_t level) {
    if (first && !first->entered) {
        first->entered = true;
        if (level > GLSL_MAX_CALL_DEPTH) {
            glsl_refuse_name(graph->arena, graph->fault, &first->name, "calls within each other",
                             GLSL_MAX_CALL_DEPTH);
        }
        uint64_t least = UINT64_MAX;
        for (const function *each = first; each; each = each->overload) {
            uint64_t tokens = measure_body(graph, each, level + 1);
            least = tokens < least ? tokens : least;
        }
        first->tokens = least;
    }
    return first ? first->tokens : 0;
}

bool glsl_check_calls(kiln_arena *arena, const char *text, glsl_message *fault) {
    call_graph graph = {.arena = arena, .fault = fault};
    find_functions(&graph, text);
    measure_call(&graph, kiln_table_get(&graph.functions, kiln_hash_text("main", 0)), 0);
    return !fault->text;
}

/* ---- Crashes --------------------------------------------------------------------------------- */

/* From the opening parenthesis. */
static uint32_t count_arguments(kiln_token token) {
    uint32_t count = 1;
    for (unsigned depth = 1; depth > 0 && kiln_token_next(&token);) {
        count += depth == 1 && token.text[0] == ',';
        depth = token.text[0] == ';' ? 0 : kiln_token_nest(&token, depth);
    }
    return count;
}

/* Vulkan's forms of these have more arguments, which glslang reads as if they were constants. */
static bool has_memory_semantics(const kiln_token *name, const kiln_token *open) {
    static const struct {
        uint32_t arguments;
        const char *names;
    } forms[] = {
        {3, "memoryBarrier"},
        {4, "controlBarrier atomicAdd atomicMin atomicMax atomicAnd atomicOr atomicXor "
            "atomicExchange atomicCompSwap atomicLoad atomicStore"},
        {5, "imageAtomicLoad"},
        {6, "imageAtomicAdd imageAtomicMin imageAtomicMax imageAtomicAnd imageAtomicOr "
            "imageAtomicXor imageAtomicExchange imageAtomicCompSwap imageAtomicStore"},
    };
    for (size_t i = 0; name->length >= strlen("atomicOr") && i < KILN_COUNT(forms); i++) {
        if (kiln_token_is_one_of(name, forms[i].names)) {
            return count_arguments(*open) >= forms[i].arguments;
        }
    }
    return false;
}

static void refuse_word(kiln_arena *arena, glsl_message *fault, const kiln_token *word,
                        const char *reason) {
    fault->code = CODE_GLSL_COMPILE;
    fault->line = word->line;
    fault->word = arena_slice(arena, word->text, word->length);
    fault->text = arena_format(arena, "'%.*s': %s", kiln_token_shown(word), word->text, reason);
}

bool glsl_check_hazards(kiln_arena *arena, const char *text, glsl_message *fault) {
    kiln_table functions = {0};
    unsigned depth = 0;
    kiln_token name = {.text = text};
    for (kiln_token token = name; !fault->text && kiln_token_next(&token);) {
        if (token.directive) {
            continue;
        }
        char symbol = token.text[0];
        if (symbol == '"') {
            refuse_word(arena, fault, &token, "GLSL has no strings");
        } else if (symbol == '(' && has_memory_semantics(&name, &token)) {
            refuse_word(arena, fault, &name, "in OpenGL it does not take so many arguments");
        } else if (symbol == '(' && depth == 0) {
            map_put(arena, &functions, glsl_key_of(&name, 0), name.text);
        } else if (symbol == '{' && depth == 0 && name.word &&
                   kiln_table_get(&functions, glsl_key_of(&name, 0))) {
            refuse_word(arena, fault, &name, "a function has this name already");
        }
        depth = kiln_token_nest(&token, depth);
        name = token;
    }
    return !fault->text;
}

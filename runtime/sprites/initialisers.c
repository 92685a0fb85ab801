/* There is no preprocessor here, so an initialiser may use only words that are known to be safe. */
#include "runtime/sprites/initialisers.h"

#include "runtime/assets/tokens.h"
#include "runtime/base/error.h"
#include "runtime/base/hash.h"
#include "runtime/base/map.h"

/* A name keeps the highest that any of its definitions gives it. */
typedef enum risk {
    RISK_NONE,
    RISK_READS,   /* it may stand for one of the variables, or call what reads one */
    RISK_ASSIGNS, /* a macro that may hold a whole initialiser */
} risk;

/* What the map's values point to. */
static const risk risks[] = {RISK_NONE, RISK_READS, RISK_ASSIGNS};

static const char built_in[] =
    "true false bool int uint float vec2 vec3 vec4 ivec2 ivec3 ivec4 uvec2 uvec3 uvec4 mat2 mat3 "
    "mat4 radians degrees sin cos tan asin acos atan pow exp log exp2 log2 sqrt inversesqrt abs "
    "sign floor ceil round fract mod min max clamp mix step smoothstep length distance dot cross "
    "normalize transpose inverse";

enum {
    MOST_BRANCHES = 64
};

typedef struct scan {
    kiln_token token, previous;
    kiln_map names;
    const kiln_allocator *allocator;
    kiln_error *error;
    uint64_t macro; /* the one being defined, or 0 */
    unsigned depth; /* in braces and parentheses */
    bool constant;  /* this statement declares a const or a uniform */
    bool initialising;
    /* The depth at each open #if, since every branch of it may open the same brace. */
    unsigned branch_depths[MOST_BRANCHES];
    unsigned branch_count;
} scan;

static uint64_t key_of(const kiln_token *token) {
    return kiln_hash(token->text, token->length, 0);
}

static bool note(scan *at, uint64_t name, risk found) {
    const risk *known = kiln_map_get(&at->names, name);
    return (known && *known >= found) ||
           kiln_map_put(&at->names, at->allocator, name, &risks[found], at->error);
}

static risk risk_of_token(const scan *at) {
    if (!at->token.word || kiln_token_is(&at->previous, ".")) {
        return RISK_NONE;
    }
    const risk *known = kiln_map_get(&at->names, key_of(&at->token));
    return known ? *known : kiln_token_is_one_of(&at->token, built_in) ? RISK_NONE : RISK_READS;
}

static bool follow_branch(scan *at) {
    if (kiln_token_is_one_of(&at->token, "if ifdef ifndef")) {
        if (at->branch_count == MOST_BRANCHES) {
            return kiln_fail(at->error, KILN_ERROR_INTERFACE, "its #if lines nest over %d deep",
                             MOST_BRANCHES);
        }
        at->branch_depths[at->branch_count++] = at->depth;
    } else if (at->branch_count > 0 && kiln_token_is_one_of(&at->token, "else elif")) {
        at->depth = at->branch_depths[at->branch_count - 1];
    } else if (at->branch_count > 0 && kiln_token_is(&at->token, "endif")) {
        at->branch_count--;
    }
    return true;
}

static bool read_directive(scan *at) {
    if (kiln_token_is(&at->token, "#")) {
        at->macro = 0;
        return true;
    }
    if (at->macro) {
        bool assigns = kiln_token_is(&at->token, "=");
        return note(at, at->macro, assigns ? RISK_ASSIGNS : risk_of_token(at));
    }
    if (kiln_token_is(&at->previous, "define")) {
        at->macro = key_of(&at->token);
        return note(at, at->macro, RISK_NONE);
    }
    return !kiln_token_is(&at->previous, "#") || follow_branch(at);
}

static bool read_word(scan *at) {
    const kiln_token *token = &at->token;
    if (at->initialising) {
        return risk_of_token(at) == RISK_NONE ||
               kiln_fail(at->error, KILN_ERROR_INTERFACE,
                         "a global that is not const is initialised with \"%.*s\"; set it in main",
                         kiln_token_shown(token), token->text);
    }
    if (at->depth > 0) {
        return true;
    }
    if (risk_of_token(at) == RISK_ASSIGNS) {
        return kiln_fail(at->error, KILN_ERROR_INTERFACE,
                         "the macro %.*s may initialise a global; write that out",
                         kiln_token_shown(token), token->text);
    }
    at->constant |= kiln_token_is_one_of(token, "const uniform");
    /* What is declared here has passed this check, unless it is a function. */
    kiln_token next = *token;
    bool called = kiln_token_next(&next) && kiln_token_is(&next, "(");
    return called || note(at, key_of(token), RISK_NONE);
}

static void read_symbol(scan *at) {
    char symbol = at->token.text[0];
    at->depth = kiln_token_nest(&at->token, at->depth);
    if (at->depth == 0 && strchr("=,;}", symbol)) {
        at->initialising = symbol == '=' && !at->constant;
        at->constant &= symbol == '=' || symbol == ',';
    }
}

bool kiln_initialisers_check(const char *glsl, const char *const *names, size_t count,
                             const kiln_allocator *allocator, kiln_error *error) {
    scan at = {.token.text = glsl, .previous.text = glsl, .allocator = allocator, .error = error};
    bool safe = true;
    for (size_t i = 0; safe && i < count; i++) {
        safe = !names[i] || note(&at, kiln_hash_text(names[i], 0), RISK_READS);
    }
    for (; safe && kiln_token_next(&at.token); at.previous = at.token) {
        if (at.token.directive) {
            safe = read_directive(&at);
        } else if (at.token.word) {
            safe = read_word(&at);
        } else {
            read_symbol(&at);
        }
    }
    kiln_map_free(&at.names, allocator);
    return safe;
}

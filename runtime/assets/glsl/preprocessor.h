/* What the parts of the preprocessor share. branches.c first settles includes and conditionals, and
 * learns which macros must be left to the driver. preprocess.c then expands the others. */
#ifndef KILN_ASSETS_GLSL_PREPROCESSOR_H
#define KILN_ASSETS_GLSL_PREPROCESSOR_H

#include "runtime/assets/glsl/preprocess.h"
#include "runtime/base/error.h"
#include "runtime/base/table.h"

#define KILN_NO_PARAMETER UINT8_MAX

typedef struct kiln_definition {
    bool function;
    size_t parameter_count;
    size_t length;
    const kiln_token *body;
    const uint8_t *parameters; /* which one each token of the body is */
    const struct kiln_definition *other;
} kiln_definition;

typedef struct kiln_macro {
    const kiln_definition *current; /* NULL while it is undefined */
    const kiln_definition *all;     /* each that it has had, linked by `other` */
    const bool *branch_ended;       /* of the driver's branch that set it last, or NULL */
    bool varies;                    /* some driver's branch sets it */
    bool left;                      /* to the driver */
    bool expanding;
    struct kiln_macro *next, *next_left;
} kiln_macro;

typedef enum kiln_expansion {
    KILN_EXPAND_CONDITION,
    KILN_EXPAND_ALL, /* a macro that varies gives the longest result that it can */
    KILN_EXPAND_SETTLED,
} kiln_expansion;

/* Once `failed` is set nothing more is done, so most steps need no check. */
struct kiln_preprocessor {
    kiln_arena arena;
    kiln_error *error;
    bool failed;
    uint32_t line; /* of the output */
    uint32_t version;

    kiln_table macros, definitions;
    kiln_macro *first, *first_left;
    bool verbatim; /* no macro can be expanded here */
    bool indirect; /* a macro has pasted, or has been passed by name */
    bool unsure;   /* the condition has used a macro that depends on the driver */

    kiln_expansion expansion;
    kiln_token outermost; /* the macro that a limit is blamed on */
    size_t spent_tokens, spent_size;
    unsigned depth;
    kiln_buffer pending, active;

    kiln_buffer *output;
    uint32_t output_line;
    const char *written; /* the end of the last token, where it came from */
};

#define kiln_preprocessor_fail(self, code, ...)                                                    \
    ((void)((self)->failed || kiln_fail((self)->error, code, __VA_ARGS__)), (self)->failed = true)

static inline void kiln_preprocessor_append(kiln_preprocessor *self, kiln_buffer *buffer,
                                            const void *bytes, size_t size) {
    if (size > 0 && !self->failed) {
        self->failed =
            !kiln_buffer_append(buffer, &self->arena.allocator, bytes, size, self->error);
    }
}

static inline void *kiln_preprocessor_allocate(kiln_preprocessor *self, size_t count, size_t size) {
    void *block = self->failed ? NULL : kiln_arena_allocate(&self->arena, count, size, self->error);
    self->failed = !block;
    return block;
}

static inline size_t kiln_token_count(const kiln_buffer *tokens) {
    return tokens->size / sizeof(kiln_token);
}

/* ---- writer.c. Tokens go on `line`, unless the output is past it. ---- */

void kiln_write_begin(kiln_preprocessor *self, kiln_buffer *output);
void kiln_write_token(kiln_preprocessor *self, const kiln_token *token, uint32_t line);
/* From `token` to the end of its line, where `token` is left. */
void kiln_write_rest(kiln_preprocessor *self, kiln_token *token, uint32_t line);
void kiln_write_end(kiln_preprocessor *self, uint32_t line);

/* ---- macros.c ---- */

bool kiln_is_driver_macro(const kiln_preprocessor *self, const kiln_token *name);
kiln_macro *kiln_macro_find(const kiln_preprocessor *self, const kiln_token *name);
static inline bool kiln_macro_is_uncertain(const kiln_macro *macro) {
    return macro && macro->branch_ended && *macro->branch_ended;
}
/* Obeys the #define or #undef whose word is `word`. NULL if it names no macro. */
kiln_macro *kiln_macro_set(kiln_preprocessor *self, kiln_token word);
void kiln_macro_leave(kiln_preprocessor *self, kiln_macro *macro);
/* Leaves to the driver each macro after `token` on its line. */
void kiln_macros_leave_named(kiln_preprocessor *self, kiln_token token);
/* Leaves also those that they name. Returns whether any macro is left. */
bool kiln_macros_leave_needed(kiln_preprocessor *self);
/* Counts a token against the limits. */
void kiln_macros_spend(kiln_preprocessor *self, const kiln_token *token);

/* ---- expand.c. Both append to a buffer of tokens. ---- */

/* Expands the word at `source`, and moves it past any arguments. */
void kiln_expand_word(kiln_preprocessor *self, kiln_token *source, kiln_buffer *result);
/* Expands what follows `token` on its line. */
void kiln_expand_rest(kiln_preprocessor *self, kiln_token token, kiln_buffer *result);

/* ---- condition.c ---- */

typedef enum kiln_truth {
    KILN_NEVER,
    KILN_ALWAYS,
    KILN_UP_TO_DRIVER, /* also what is malformed, for the driver to report */
} kiln_truth;

/* Of the #if, #ifdef, #ifndef or #elif whose word is `word`. */
kiln_truth kiln_condition_evaluate(kiln_preprocessor *self, kiln_token word);

/* ---- branches.c ---- */

/* Writes `text` and what it includes, without comments and dead branches. */
void kiln_branches_settle(kiln_preprocessor *self, const char *text, const kiln_includer *includer);

#endif

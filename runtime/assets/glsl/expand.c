/* Macro expansion, by C's rules. Tokens that are yet to be read lie on the stack `pending`, the
 * next on top. A macro is off until its own tokens there have been read, and a name that is met
 * while its macro is off stops being a word, so that it is never expanded. */
#include "runtime/assets/glsl/preprocessor.h"

#include <stdio.h>

/* Reads `pending` down to `floor`, and then the arguments that follow `source`, if there is one. */
typedef struct reader {
    size_t floor;
    kiln_token *source;
} reader;

typedef struct active_macro {
    kiln_macro *macro;
    size_t floor; /* where its tokens end in `pending` */
} active_macro;

typedef struct argument {
    size_t start, count; /* in the call's tokens */
    bool is_expanded;
    kiln_buffer expanded;
} argument;

typedef struct call {
    kiln_token name;
    kiln_buffer tokens; /* with the parentheses and commas */
    kiln_buffer arguments;
} call;

static void expand_list(kiln_preprocessor *self, kiln_macro *within, const kiln_token *tokens,
                        size_t count, kiln_buffer *result);

static void add(kiln_preprocessor *self, kiln_buffer *list, const kiln_token *tokens,
                size_t count) {
    kiln_preprocessor_append(self, list, tokens, count * sizeof *tokens);
}

static void add_spending(kiln_preprocessor *self, kiln_buffer *list, const kiln_token *token) {
    kiln_macros_spend(self, token);
    add(self, list, token, 1);
}

static kiln_token *last_of(const kiln_buffer *list) {
    return (kiln_token *)list->data + kiln_token_count(list) - 1;
}

static void release(kiln_preprocessor *self, kiln_buffer *list) {
    kiln_buffer_free(list, &self->arena.allocator);
}

/* ---- Reading --------------------------------------------------------------------------------- */

/* `macro` may be NULL. */
static void push(kiln_preprocessor *self, kiln_macro *macro, const kiln_token *tokens,
                 size_t count) {
    if (macro) {
        active_macro entry = {macro, kiln_token_count(&self->pending)};
        kiln_preprocessor_append(self, &self->active, &entry, sizeof entry);
        macro->expanding = true;
    }
    while (count > 0) {
        add(self, &self->pending, &tokens[--count], 1);
    }
}

/* Turns on the macros, past the first `kept` bytes of `active`, whose tokens have all been read. */
static void end_macros(kiln_preprocessor *self, size_t kept) {
    while (self->active.size > kept) {
        const active_macro *top =
            (active_macro *)((char *)self->active.data + self->active.size) - 1;
        if (top->floor < kiln_token_count(&self->pending)) {
            return;
        }
        top->macro->expanding = false;
        self->active.size -= sizeof *top;
    }
}

static bool has_pending(const kiln_preprocessor *self, reader from) {
    return !self->failed && kiln_token_count(&self->pending) > from.floor;
}

static bool take(kiln_preprocessor *self, reader from, kiln_token *token) {
    if (has_pending(self, from)) {
        end_macros(self, 0);
        *token = *last_of(&self->pending);
        self->pending.size -= sizeof *token;
        const kiln_macro *macro = token->word ? kiln_macro_find(self, token) : NULL;
        token->word &= !macro || !macro->expanding;
        return true;
    }
    if (self->failed || !from.source) {
        return false;
    }
    end_macros(self, 0);
    while (kiln_token_next(from.source) && from.source->directive) {
        self->verbatim = true;
    }
    *token = *from.source;
    return token->length > 0;
}

static bool parenthesis_follows(const kiln_preprocessor *self, reader from) {
    if (has_pending(self, from)) {
        return kiln_token_is(last_of(&self->pending), "(");
    }
    kiln_token next = from.source ? *from.source : (kiln_token){.text = ""};
    return kiln_token_next(&next) && kiln_token_is(&next, "(");
}

/* ---- Calls ----------------------------------------------------------------------------------- */

static size_t nest(const kiln_token *token, size_t depth) {
    return depth + (token->text[0] == '(') - (token->text[0] == ')' && depth > 0);
}

static void read_call(kiln_preprocessor *self, reader from, kiln_buffer *tokens) {
    size_t depth = 0;
    for (kiln_token token; take(self, from, &token);) {
        add_spending(self, tokens, &token);
        if ((depth = nest(&token, depth)) == 0) {
            return;
        }
    }
    self->verbatim = true;
}

static void split_arguments(kiln_preprocessor *self, call *made) {
    const kiln_token *tokens = made->tokens.data;
    size_t count = kiln_token_count(&made->tokens);
    for (size_t i = 1, start = 1, depth = 1; i < count; i++) {
        depth = nest(&tokens[i], depth);
        if (i == count - 1 || (depth == 1 && tokens[i].text[0] == ',')) {
            argument entry = {.start = start, .count = i - start};
            kiln_preprocessor_append(self, &made->arguments, &entry, sizeof entry);
            start = i + 1;
        }
    }
}

static size_t argument_count(const call *made) {
    return made->arguments.size / sizeof(argument);
}

static void release_call(kiln_preprocessor *self, call *made) {
    for (size_t i = 0; i < argument_count(made); i++) {
        release(self, &((argument *)made->arguments.data)[i].expanded);
    }
    release(self, &made->arguments);
    release(self, &made->tokens);
}

/* Gives the number of `*tokens`. */
static size_t get_argument(kiln_preprocessor *self, call *made, size_t index, bool as_written,
                           const kiln_token **tokens) {
    if (index >= argument_count(made)) {
        return 0;
    }
    argument *entry = (argument *)made->arguments.data + index;
    *tokens = (const kiln_token *)made->tokens.data + entry->start;
    if (as_written) {
        return entry->count;
    }
    if (!entry->is_expanded) {
        entry->is_expanded = true;
        expand_list(self, NULL, *tokens, entry->count, &entry->expanded);
    }
    *tokens = entry->expanded.data;
    return kiln_token_count(&entry->expanded);
}

/* False if the two do not make one token, and so stay as they are. */
static bool paste(kiln_preprocessor *self, kiln_token *left, const kiln_token *right) {
    size_t length = left->length + right->length;
    kiln_macros_spend(self, &(kiln_token){.length = length});
    char *text = kiln_preprocessor_allocate(self, length + 1, 1);
    if (!text) {
        return false;
    }
    memcpy(text, left->text, left->length);
    memcpy(text + left->length, right->text, right->length);
    kiln_token joined = {.text = text};
    if (!kiln_token_next(&joined) || joined.length != length || strncmp(text, "/*", 2) == 0) {
        return false;
    }
    *left = (kiln_token){text, length, left->line, left->spaces, .word = joined.word};
    return true;
}

static void substitute(kiln_preprocessor *self, const kiln_definition *definition, call *made,
                       kiln_buffer *result) {
    bool pasting = false;
    bool has_left = false; /* the operand before ## is not empty */
    for (size_t i = 0; i < definition->length && !self->failed; i++) {
        kiln_token own = definition->body[i];
        own.line = made->name.line;
        kiln_macros_spend(self, &own);
        if (kiln_token_is(&own, "##")) {
            pasting = self->indirect = true;
            continue;
        }
        const kiln_token *tokens = &own;
        size_t count = 1;
        if (definition->parameters[i] != KILN_NO_PARAMETER) {
            bool pasted =
                i + 1 < definition->length && kiln_token_is(&definition->body[i + 1], "##");
            count = get_argument(self, made, definition->parameters[i], pasting || pasted, &tokens);
        }
        pasting &= has_left;
        for (size_t n = 0; n < count && !self->failed; n++) {
            kiln_token token = tokens[n];
            token.spaces = result->size == 0 ? made->name.spaces : n ? token.spaces : own.spaces;
            if (tokens != &own) {
                kiln_macros_spend(self, &token);
            }
            if (n > 0 || !pasting || !paste(self, last_of(result), &token)) {
                add(self, result, &token, 1);
            }
        }
        has_left = pasting || count > 0;
        pasting = false;
    }
}

/* Puts the macro's body back to be read. */
static void replace(kiln_preprocessor *self, reader from, kiln_macro *macro, kiln_token name) {
    const kiln_definition *definition = macro->current;
    call made = {.name = name};
    if (definition->function) {
        read_call(self, from, &made.tokens);
        split_arguments(self, &made);
        bool none = definition->parameter_count == 0 && kiln_token_count(&made.tokens) == 2;
        self->verbatim |= !none && argument_count(&made) != definition->parameter_count;
    }
    kiln_buffer body = {0};
    substitute(self, definition, &made, &body);
    push(self, macro, body.data, kiln_token_count(&body));
    release(self, &body);
    release_call(self, &made);
}

/* A macro that varies by driver is expanded only to hold each of its meanings to the limits. */
static void add_longest(kiln_preprocessor *self, reader from, kiln_macro *macro, kiln_token name,
                        kiln_buffer *result) {
    call made = {.name = name};
    kiln_buffer body = {0};
    if (parenthesis_follows(self, from)) {
        read_call(self, from, &body);
        expand_list(self, NULL, body.data, kiln_token_count(&body), &made.tokens);
        split_arguments(self, &made);
    }
    kiln_buffer longest = {0};
    name.word = false;
    add(self, &longest, &name, 1);
    add(self, &longest, made.tokens.data, kiln_token_count(&made.tokens));
    for (const kiln_definition *each = macro->all; each && !self->failed; each = each->other) {
        body.size = 0;
        substitute(self, each, &made, &body);
        for (size_t i = 0; !each->function && i < kiln_token_count(&made.tokens); i++) {
            add_spending(self, &body, (kiln_token *)made.tokens.data + i);
        }
        self->indirect |= each->function && made.tokens.size == 0;
        kiln_buffer expanded = {0};
        expand_list(self, macro, body.data, kiln_token_count(&body), &expanded);
        bool longer = expanded.size > longest.size;
        release(self, longer ? &longest : &expanded);
        longest = longer ? expanded : longest;
        kiln_macros_spend(self, &name);
    }
    add(self, result, longest.data, kiln_token_count(&longest));
    release(self, &longest);
    release(self, &body);
    release_call(self, &made);
}

/* ---- Expanding ------------------------------------------------------------------------------- */

static void replace_built_in(kiln_preprocessor *self, kiln_token *token) {
    bool line = kiln_token_is(token, "__LINE__");
    bool version = kiln_token_is(token, "__VERSION__") && self->version;
    if (line || version || kiln_token_is(token, "__FILE__")) {
        char *text = kiln_preprocessor_allocate(self, 16, 1);
        if (text) {
            unsigned value = line ? self->line : version ? self->version : 0;
            token->length = (size_t)snprintf(text, 16, "%u", value);
            token->text = text;
            token->word = false;
        }
    }
}

static void copy_operand_of_defined(kiln_preprocessor *self, reader from, kiln_buffer *result) {
    kiln_token token;
    for (int left = 1 + parenthesis_follows(self, from); left && take(self, from, &token); left--) {
        token.word = false;
        add(self, result, &token, 1);
    }
}

/* False if the word stands for itself. */
static bool expand_macro(kiln_preprocessor *self, reader from, kiln_token name,
                         kiln_buffer *result) {
    kiln_macro *macro = kiln_macro_find(self, &name);
    if (!macro || (self->expansion == KILN_EXPAND_SETTLED && macro->left)) {
        return false;
    }
    if (self->expansion == KILN_EXPAND_CONDITION && kiln_macro_is_uncertain(macro)) {
        self->unsure = true;
        return false;
    }
    if (self->depth == 1 && self->active.size == 0) {
        self->outermost = name;
    }
    if (self->expansion == KILN_EXPAND_ALL && macro->varies) {
        add_longest(self, from, macro, name, result);
        return true;
    }
    if (!macro->current || (macro->current->function && !parenthesis_follows(self, from))) {
        self->indirect |= macro->current != NULL;
        return false;
    }
    replace(self, from, macro, name);
    return true;
}

static void expand_pending(kiln_preprocessor *self, reader from, kiln_buffer *result) {
    if (++self->depth > KILN_MAX_NESTING + 1) {
        kiln_preprocessor_fail(self, KILN_ERROR_LIMIT,
                               "macros are nested deeper than the limit of %d", KILN_MAX_NESTING);
    }
    for (kiln_token token; has_pending(self, from) && take(self, from, &token);) {
        if (token.word && token.text[0] == '_') {
            replace_built_in(self, &token);
        }
        if (token.word && expand_macro(self, from, token, result)) {
            continue;
        }
        add(self, result, &token, 1);
        if (self->expansion == KILN_EXPAND_CONDITION && kiln_token_is(&token, "defined")) {
            copy_operand_of_defined(self, from, result);
        }
    }
    self->depth--;
}

/* Expands the tokens by themselves, with the macro `within` off. */
static void expand_list(kiln_preprocessor *self, kiln_macro *within, const kiln_token *tokens,
                        size_t count, kiln_buffer *result) {
    reader from = {.floor = kiln_token_count(&self->pending)};
    size_t outer = self->active.size;
    push(self, within, tokens, count);
    expand_pending(self, from, result);
    end_macros(self, outer);
}

void kiln_expand_word(kiln_preprocessor *self, kiln_token *source, kiln_buffer *result) {
    push(self, NULL, source, 1);
    expand_pending(self, (reader){.source = source}, result);
    end_macros(self, 0);
}

void kiln_expand_rest(kiln_preprocessor *self, kiln_token token, kiln_buffer *result) {
    kiln_buffer line = {0};
    self->outermost = token;
    while (!self->failed && kiln_token_next_on_line(&token)) {
        add_spending(self, &line, &token);
    }
    expand_list(self, NULL, line.data, kiln_token_count(&line), result);
    release(self, &line);
}

#include "runtime/assets/glsl/preprocessor.h"

/* The size of the line end at `text`, or 0. */
static size_t line_end_size(const char *text) {
    return text[0] == '\r' ? 1u + (text[1] == '\n') : text[0] == '\n';
}

size_t kiln_join_lines(char *copy, const char *text) {
    char *end = copy;
    for (size_t joined = 0; *text || joined;) {
        if (*text == '\\' && line_end_size(text + 1)) {
            text += 1 + line_end_size(text + 1);
            joined++;
        } else if (!*text || line_end_size(text)) {
            text += line_end_size(text);
            end = (char *)memset(end, '\n', joined + 1) + joined + 1;
            joined = 0;
        } else {
            *end++ = *text++;
        }
    }
    if (end > copy && end[-1] != '\n') {
        *end++ = '\n';
    }
    *end = '\0';
    return (size_t)(end - copy);
}

/* Leaves `token` anywhere on the directive's line. */
static void copy_directive(kiln_preprocessor *self, kiln_token *token, kiln_buffer *scratch) {
    kiln_token word = *token;
    bool named = kiln_token_is(&word, "#") && kiln_token_next_on_line(&word);
    if (named && kiln_token_is_one_of(&word, "define undef")) {
        const kiln_macro *macro = kiln_macro_set(self, word);
        if (macro && !macro->left) {
            return;
        }
    } else if (named && kiln_token_is_one_of(&word, "if elif line")) {
        /* Only to hold it to the limits. */
        kiln_expand_rest(self, word, scratch);
    }
    kiln_write_rest(self, token, token->line);
}

static void write_expanded(kiln_preprocessor *self, const kiln_buffer *tokens) {
    for (size_t i = 0; i < kiln_token_count(tokens); i++) {
        const kiln_token *token = (const kiln_token *)tokens->data + i;
        self->verbatim |= token->text[0] == '#';
        kiln_write_token(self, token, token->line);
    }
}

static void expand_text(kiln_preprocessor *self, const char *text, kiln_expansion expansion,
                        kiln_buffer *output) {
    for (kiln_macro *macro = self->first; macro; macro = macro->next) {
        macro->current = NULL;
    }
    self->expansion = expansion;
    self->spent_tokens = self->spent_size = 0;
    kiln_write_begin(self, output);
    kiln_buffer tokens = {0};
    kiln_token token = {.text = text};
    for (; !self->failed && kiln_token_next(&token); tokens.size = 0) {
        self->line = token.line;
        if (token.directive && token.starts_line) {
            copy_directive(self, &token, &tokens);
        } else if (!token.directive && token.word) {
            kiln_expand_word(self, &token, &tokens);
            write_expanded(self, &tokens);
        } else if (!token.directive) {
            kiln_write_token(self, &token, token.line);
        }
    }
    kiln_write_end(self, token.line);
    kiln_buffer_free(&tokens, &self->arena.allocator);
}

/* Expanding all macros tries the limits, and is the result unless some are left to the driver. */
static void expand_macros(kiln_preprocessor *self, const kiln_buffer *settled,
                          kiln_buffer *output) {
    bool some_left = kiln_macros_leave_needed(self);
    self->indirect = false;
    expand_text(self, settled->data, KILN_EXPAND_ALL, output);
    bool verbatim = self->verbatim || (some_left && self->indirect);
    if (some_left && !verbatim) {
        expand_text(self, settled->data, KILN_EXPAND_SETTLED, output);
    }
    if (verbatim || self->verbatim) {
        output->size = 0;
        kiln_preprocessor_append(self, output, settled->data, settled->size);
    }
}

bool kiln_preprocess(const char *glsl, const kiln_includer *includer,
                     const kiln_allocator *allocator, kiln_buffer *output, kiln_error *error) {
    kiln_preprocessor self = {.arena.allocator = *allocator, .error = error};
    kiln_buffer settled = {0};
    char *joined = kiln_preprocessor_allocate(&self, strlen(glsl) + 2, 1);
    if (joined) {
        kiln_join_lines(joined, glsl);
        kiln_write_begin(&self, &settled);
        kiln_branches_settle(&self, joined, includer);
    }
    if (!self.failed) {
        expand_macros(&self, &settled, output);
    }
    if (self.failed && error) {
        error->line = self.line;
    }
    kiln_buffer_free(&settled, allocator);
    kiln_buffer_free(&self.pending, allocator);
    kiln_buffer_free(&self.active, allocator);
    kiln_table_free(&self.macros, allocator);
    kiln_table_free(&self.definitions, allocator);
    kiln_arena_free(&self.arena);
    return !self.failed;
}

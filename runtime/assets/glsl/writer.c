#include "runtime/assets/glsl/preprocessor.h"

static void repeat(kiln_preprocessor *self, char byte, size_t count) {
    if (count > 0 && !self->failed) {
        char *room = kiln_buffer_extend(self->output, &self->arena.allocator, count, self->error);
        self->failed = !room || !memset(room, byte, count);
    }
}

static void go_to_line(kiln_preprocessor *self, uint32_t line) {
    if (line > self->output_line) {
        repeat(self, '\n', line - self->output_line);
        self->output_line = line;
        self->written = NULL;
    }
}

void kiln_write_begin(kiln_preprocessor *self, kiln_buffer *output) {
    output->size = 0;
    self->output = output;
    self->output_line = 1;
    self->written = NULL;
}

/* Tokens that a macro has brought together must not read as one, as - and -1 would. */
static bool could_join(const char *written, const kiln_token *token) {
    static const char apart[] = "()[]{},;";
    return written && written != token->text && !strchr(apart, written[-1]) &&
           !strchr(apart, token->text[0]);
}

void kiln_write_token(kiln_preprocessor *self, const kiln_token *token, uint32_t line) {
    go_to_line(self, line);
    size_t spaces = token->spaces > 0 || could_join(self->written, token);
    repeat(self, ' ', self->written ? spaces : token->spaces);
    kiln_preprocessor_append(self, self->output, token->text, token->length);
    self->written = token->text + token->length;
}

void kiln_write_rest(kiln_preprocessor *self, kiln_token *token, uint32_t line) {
    do {
        kiln_write_token(self, token, line);
    } while (kiln_token_next_on_line(token));
}

void kiln_write_end(kiln_preprocessor *self, uint32_t line) {
    go_to_line(self, line);
    repeat(self, '\0', 1);
}

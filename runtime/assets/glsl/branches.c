/* Includes and conditionals. A branch that only the driver can decide is read as if it were taken,
 * and what it has defined is uncertain once it ends. */
#include "runtime/assets/glsl/preprocessor.h"

#include <stdlib.h>

typedef struct conditional {
    uint32_t line;
    bool live;    /* the current branch can be reached */
    bool decided; /* no later one can */
    bool kept;    /* it is in the output */
    bool in_else;
    bool *ended; /* of the innermost branch that is the driver's, or NULL */
} conditional;

typedef struct walker {
    kiln_preprocessor *self;
    const kiln_includer *includer;
    conditional open[KILN_MAX_NESTING + 1]; /* the first stands for the whole text */
    size_t depth;
} walker;

typedef struct open_text {
    kiln_token token;
    uint32_t shift; /* from its lines to the output's */
    size_t depth;   /* of conditionals, at its start */
} open_text;

#define refuse(self, ...) kiln_preprocessor_fail(self, KILN_ERROR_SHADER, __VA_ARGS__)

/* Writes the directive whose word is `word`, with `name` in its place. */
static void write_as(kiln_preprocessor *self, const char *name, kiln_token word, bool operands) {
    kiln_write_token(self, &(kiln_token){.text = name, .length = strlen(name)}, self->line);
    if (operands && kiln_token_next_on_line(&word)) {
        kiln_write_rest(self, &word, self->line);
    }
}

static void end_branch(conditional *top) {
    if (top->kept && top->live && top->ended) {
        *top->ended = true;
    }
    top->live = false;
}

static void begin_branch(kiln_preprocessor *self, conditional *top, kiln_token word) {
    top->in_else = kiln_token_is(&word, "else");
    if (top->decided) {
        return;
    }
    kiln_truth truth = top->in_else ? KILN_ALWAYS : kiln_condition_evaluate(self, word);
    top->live = truth != KILN_NEVER;
    top->decided = truth == KILN_ALWAYS;
    if (truth == KILN_UP_TO_DRIVER) {
        const char *name = kiln_token_is(&word, "ifdef")    ? "#ifdef"
                           : kiln_token_is(&word, "ifndef") ? "#ifndef"
                                                            : "#if";
        write_as(self, top->kept ? "#elif" : name, word, true);
        kiln_macros_leave_named(self, word);
        top->kept = true;
    } else if (truth == KILN_ALWAYS && top->kept) {
        write_as(self, "#else", word, false);
    }
    if (top->kept && top->live) {
        top->ended = kiln_preprocessor_allocate(self, 1, sizeof *top->ended);
    }
}

static void begin_conditional(walker *walk, kiln_token word) {
    if (walk->depth == KILN_MAX_NESTING) {
        kiln_preprocessor_fail(walk->self, KILN_ERROR_LIMIT,
                               "conditionals are nested deeper than the limit of %d",
                               KILN_MAX_NESTING);
        return;
    }
    const conditional *outer = &walk->open[walk->depth];
    conditional *top = &walk->open[++walk->depth];
    *top = (conditional){walk->self->line, .decided = !outer->live, .ended = outer->ended};
    begin_branch(walk->self, top, word);
}

/* For #elif, #else and #endif. As in C, a file closes the conditionals that it opens. */
static void continue_conditional(walker *walk, const open_text *text, kiln_token word) {
    conditional *top = &walk->open[walk->depth];
    bool ends = kiln_token_is(&word, "endif");
    kiln_token extra = word;
    if (walk->depth == text->depth) {
        refuse(walk->self, "no #if in this file matches this line");
    } else if (top->in_else && !ends) {
        refuse(walk->self, "#%.*s cannot follow #else", kiln_token_shown(&word), word.text);
    } else if (top[-1].live && !kiln_token_is(&word, "elif") && kiln_token_next_on_line(&extra)) {
        refuse(walk->self, "nothing may follow #%.*s on its line", kiln_token_shown(&word),
               word.text);
    } else if (ends) {
        end_branch(top);
        if (top->kept) {
            write_as(walk->self, "#endif", word, false);
        }
        walk->depth--;
    } else {
        end_branch(top);
        begin_branch(walk->self, top, word);
    }
}

static uint32_t read_text(walker *walk, const char *glsl, uint32_t shift);

static void include(walker *walk, open_text *text, kiln_token word) {
    const kiln_includer *includer = walk->includer;
    kiln_include request = {walk->self, word, walk->self->line, !walk->open[walk->depth].ended};
    const char *included = includer->enter(includer->user, &request);
    if (included) {
        uint32_t next_line = read_text(walk, included, request.line);
        text->shift += next_line - (request.line + 1);
        if (!walk->self->failed) {
            includer->leave(includer->user, next_line);
        }
    }
}

static void set_macro(walker *walk, kiln_token word) {
    kiln_macro *macro = kiln_macro_set(walk->self, word);
    if (macro && (macro->branch_ended = walk->open[walk->depth].ended)) {
        macro->varies = true;
        kiln_macro_leave(walk->self, macro);
    }
}

static void read_live_directive(walker *walk, open_text *text, kiln_token word) {
    kiln_token operand = word;
    if (walk->includer && kiln_token_is(&word, "include")) {
        include(walk, text, word);
        return;
    }
    if (kiln_token_is_one_of(&word, "define undef")) {
        set_macro(walk, word);
    } else if (kiln_token_is(&word, "line")) {
        kiln_macros_leave_named(walk->self, word);
    } else if (kiln_token_is(&word, "version") && !walk->open[walk->depth].ended &&
               kiln_token_next_on_line(&operand)) {
        walk->self->version = (uint32_t)strtoul(operand.text, NULL, 10);
    }
    kiln_write_rest(walk->self, &text->token, walk->self->line);
}

static void read_directive(walker *walk, open_text *text) {
    kiln_token word = text->token;
    bool named = kiln_token_is(&word, "#") && kiln_token_next_on_line(&word);
    if (named && kiln_token_is_one_of(&word, "if ifdef ifndef")) {
        begin_conditional(walk, word);
    } else if (named && kiln_token_is_one_of(&word, "elif else endif")) {
        continue_conditional(walk, text, word);
    } else if (walk->open[walk->depth].live) {
        read_live_directive(walk, text, word);
    }
}

/* Returns the output's line after the text. */
static uint32_t read_text(walker *walk, const char *glsl, uint32_t shift) {
    kiln_preprocessor *self = walk->self;
    open_text text = {{.text = glsl}, shift, walk->depth};
    const kiln_token *token = &text.token;
    while (!self->failed && kiln_token_next(&text.token)) {
        self->line = text.shift + token->line;
        if (token->directive && token->starts_line) {
            read_directive(walk, &text);
        } else if (!token->directive && walk->open[walk->depth].live) {
            /* A stray # after a comment of several lines must not come to start a line. */
            kiln_write_token(self, token, token->text[0] == '#' ? 0 : self->line);
        }
        if (strncmp(token->text, "/*", 2) == 0) {
            refuse(self, "this comment is never closed with */");
        }
    }
    if (!self->failed && walk->depth > text.depth) {
        self->line = walk->open[text.depth + 1].line;
        refuse(self, "this conditional has no #endif in this file");
    }
    return text.shift + token->line;
}

void kiln_branches_settle(kiln_preprocessor *self, const char *text,
                          const kiln_includer *includer) {
    walker walk = {self, includer, .open[0].live = true};
    kiln_write_end(self, read_text(&walk, text, 0));
}

#include "compiler/glsl/scan/mend.h"

#include "compiler/glsl/scan/dialect.h"
#include "compiler/glsl/scan/editor.h"
#include "runtime/assets/glsl/preprocess.h"

typedef struct directive {
    const char *text;
    uint32_t line;
} directive;

typedef struct conditional {
    uint32_t start; /* in the list of what moves */
    bool needed;    /* something within it moves */
    bool fixed;     /* it turns on a macro of the author's, which the top of the text lacks */
} conditional;

typedef struct mender {
    kiln_arena *arena;
    glsl_dialect dialect;
    glsl_editor editor;
    kiln_token previous; /* the last token of code, unless a conditional came after it */
    unsigned depth;      /* in braces and parentheses */
    bool after_code, in_function, needs_compatibility;
    LIST(directive) moved; /* with the conditionals around them */
    conditional open[KILN_MAX_NESTING + 1];
    uint32_t nesting;
} mender;

/* ---- Directives ------------------------------------------------------------------------------ */

static void copy_to_top(mender *work, const kiln_token *hash) {
    *list_add(work->arena, &work->moved) =
        (directive){arena_slice(work->arena, hash->text, strcspn(hash->text, "\n")), hash->line};
}

static bool names_authors_macro(kiln_token word) {
    while (kiln_token_next_on_line(&word)) {
        if (word.word && !kiln_token_is(&word, "defined") && strncmp(word.text, "GL_", 3) != 0 &&
            strncmp(word.text, "__", 2) != 0) {
            return true;
        }
    }
    return false;
}

static void read_conditional(mender *work, const kiln_token *hash, const kiln_token *word) {
    conditional *top = &work->open[work->nesting];
    if (word->text[0] == 'i' && work->nesting < KILN_MAX_NESTING) {
        top[1] = (conditional){work->moved.count, .fixed = top->fixed};
        top = &work->open[++work->nesting];
    }
    top->fixed |= names_authors_macro(*word);
    if (!top->fixed || (top->needed && kiln_token_is(word, "endif"))) {
        copy_to_top(work, hash);
    }
    if (kiln_token_is(word, "endif") && work->nesting > 0) {
        work->moved.count = top->needed ? work->moved.count : top->start;
        work->open[--work->nesting].needed |= top->needed;
    }
    work->previous = *hash;
}

/* What is disabled was perhaps used before, so that line only goes. */
static void move_directive(mender *work, kiln_token *token) {
    kiln_token hash = *token;
    while (kiln_token_next_on_line(token)) {
    }
    if (!kiln_token_is(token, "disable")) {
        copy_to_top(work, &hash);
        work->open[work->nesting].needed = true;
    }
    glsl_edit(&work->editor, hash.text, (size_t)(token->text + token->length - hash.text), "");
}

static void read_directive(mender *work, kiln_token *hash) {
    kiln_token word = *hash;
    if (!kiln_token_next_on_line(&word)) {
        return;
    }
    kiln_token operand = glsl_peek(word);
    bool belongs_on_top =
        kiln_token_is(&word, "extension") ||
        (kiln_token_is(&word, "pragma") && kiln_token_is_one_of(&operand, "optimize debug STDGL"));
    if (kiln_token_is_one_of(&word, "if ifdef ifndef elif else endif")) {
        read_conditional(work, hash, &word);
    } else if (belongs_on_top && work->after_code && !work->open[work->nesting].fixed) {
        move_directive(work, hash);
    }
}

/* ---- Code ------------------------------------------------------------------------------------ */

static bool is_smooth_qualifier(const mender *work, const kiln_token *before,
                                const kiln_token *word) {
    if (!kiln_token_is(word, "smooth") || !glsl_dialect_from(&work->dialect, 130, 300)) {
        return false;
    }
    return word->directive ? !kiln_token_is_one_of(before, "define undef ifdef ifndef defined (")
                           : glsl_peek(*word).word;
}

static void read_code(mender *work, const kiln_token *token) {
    char before = work->previous.text[0];
    if (work->depth == 0 && token->text[0] == ';' &&
        (before == ';' || (before == '}' && work->in_function))) {
        glsl_edit(&work->editor, token->text, 1, "");
    }
    if (work->depth == 0 && token->text[0] == '{') {
        work->in_function = before == ')';
    }
    work->depth = kiln_token_nest(token, work->depth);
    work->previous = *token;
    work->after_code = true;
}

static void read_text(mender *work, const char *text) {
    kiln_token before = {.text = text};
    for (kiln_token token = before; kiln_token_next(&token); before = token) {
        work->needs_compatibility |=
            work->dialect.compatibility && glsl_needs_compatibility(&work->dialect, &token);
        if (token.directive && token.starts_line) {
            read_directive(work, &token);
        } else if (is_smooth_qualifier(work, &before, &token)) {
            glsl_edit(&work->editor, token.text, token.length, "");
        } else if (!token.directive) {
            read_code(work, &token);
        }
    }
}

/* ---- The top --------------------------------------------------------------------------------- */

static const char *write_top(const mender *work, const char *text) {
    glsl_dialect dialect = glsl_dialect_of(text);
    glsl_editor editor = {.rest = text};
    if (dialect.compatibility && !work->needs_compatibility) {
        glsl_edit(&editor, strstr(dialect.start, "compatibility"), strlen("compatibility"), "core");
    }
    const char *top = dialect.line ? dialect.end + strcspn(dialect.end, "\n") + 1 : text;
    for (uint32_t i = 0; i < work->moved.count; i++) {
        glsl_edit(&editor, top, 0, work->moved.items[i].text);
        glsl_edit(&editor, top, 0, "\n");
    }
    return glsl_editor_finish(work->arena, &editor);
}

static kiln_line_span span_of(const kiln_stage *stage, uint32_t old_line, uint32_t new_line) {
    kiln_line_span span = {.first_line = new_line};
    kiln_stage_locate(stage, old_line, &span.file, &span.line);
    return span;
}

/* The lines that moved follow `top`, the line of #version. */
static void map_moved_lines(const mender *work, uint32_t top, kiln_stage *stage) {
    uint32_t added = work->moved.count;
    kiln_line_span *spans = arena_new(work->arena, kiln_line_span, stage->span_count + added + 1);
    uint32_t kept = 0;
    for (; kept < stage->span_count && stage->spans[kept].first_line <= top; kept++) {
        spans[kept] = stage->spans[kept];
    }
    uint32_t count = kept;
    for (uint32_t i = 0; i <= added; i++) {
        uint32_t old_line = i < added ? work->moved.items[i].line : top + 1;
        spans[count++] = span_of(stage, old_line, top + 1 + i);
    }
    for (uint32_t i = kept; i < stage->span_count; i++) {
        spans[count] = stage->spans[i];
        spans[count++].first_line += added;
    }
    stage->spans = spans;
    stage->span_count = count;
}

kiln_stage glsl_mend(kiln_arena *arena, kiln_stage stage) {
    mender work = {.arena = arena,
                   .dialect = glsl_dialect_of(stage.glsl),
                   .editor.rest = stage.glsl,
                   .previous.text = ";"};
    read_text(&work, stage.glsl);
    stage.glsl = write_top(&work, glsl_editor_finish(arena, &work.editor));
    if (work.moved.count && stage.span_count) {
        map_moved_lines(&work, work.dialect.line, &stage);
    }
    return stage;
}

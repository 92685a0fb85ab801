#include "compiler/glsl/source.h"

#include "compiler/support/text.h"
#include "runtime/assets/glsl/preprocess.h"

static bool in_identifier(char c) {
    return c == '_' || (c >= '0' && c <= '9') || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z');
}

const char *glsl_find_word(const char *text, const char *word) {
    size_t length = strlen(word);
    for (const char *at = text; length && *at && *at != '\n'; at++) {
        if (*at != *word || strncmp(at, word, length) != 0) {
            continue;
        }
        bool joined = (at > text && in_identifier(at[-1])) || in_identifier(at[length]);
        if (!joined || !in_identifier(*word)) {
            return at;
        }
    }
    return NULL;
}

/* A comment saved in another encoding changes nothing, so it only loses its accents. Returns the
 * line of any other byte that is not UTF-8, or 0. */
static uint32_t mend_encoding(char *text) {
    kiln_token token = {.text = text};
    for (char *at = text; *at;) {
        uint32_t codepoint;
        size_t length = *at & 0x80 ? utf8_decode(at, &codepoint) : 1;
        if (!length) {
            while (token.text + token.length <= at && kiln_token_next(&token)) {
            }
            if (token.text <= at) {
                return token.line;
            }
            *at = '?';
        }
        at += length ? length : 1;
    }
    return 0;
}

/* Moves past the next token of the line if it is one of `words`. */
static bool accept(kiln_token *token, const char *words) {
    kiln_token next = *token;
    bool found = kiln_token_next_on_line(&next) && kiln_token_is_one_of(&next, words);
    *token = found ? next : *token;
    return found;
}

static bool is_directive(kiln_token hash, const char *word, const char *operands) {
    return accept(&hash, word) && (!operands || accept(&hash, operands));
}

/* The X of `#ifndef X` or `#if !defined(X)`, or NULL. */
static const char *undefined_macro(kiln_arena *arena, kiln_token token) {
    if (!accept(&token, "ifndef") &&
        !(accept(&token, "if") && accept(&token, "!") && accept(&token, "defined"))) {
        return NULL;
    }
    accept(&token, "(");
    bool named = kiln_token_next_on_line(&token) && token.word;
    kiln_token name = token;
    accept(&token, ")");
    return named && !kiln_token_next_on_line(&token) ? arena_slice(arena, name.text, name.length)
                                                     : NULL;
}

/* Whether the conditional that starts at `token` has one branch, and ends the text. */
static bool encloses_all(kiln_token token) {
    uint32_t depth = 0;
    do {
        bool hash = token.directive && token.starts_line;
        if (hash && depth == 1 && is_directive(token, "else elif", NULL)) {
            return false;
        }
        depth += hash && is_directive(token, "if ifdef ifndef", NULL);
        depth -= hash && accept(&token, "endif");
    } while (kiln_token_next(&token) && depth > 0);
    return depth == 0 && token.length == 0;
}

static void read_first_line(kiln_arena *arena, glsl_source *source) {
    kiln_token token = {.text = source->text};
    source->blank = !kiln_token_next(&token);
    if (!token.directive) {
        return;
    }
    const char *macro = undefined_macro(arena, token);
    source->guard = macro && encloses_all(token) ? macro : NULL;
    if (accept(&token, "version")) {
        while (kiln_token_next_on_line(&token)) {
        }
        source->version_end = (size_t)(token.text + token.length - source->text);
        source->version_line = token.line;
    }
}

static void drop_directives(kiln_arena *arena, glsl_source *source) {
    static const char include_extensions[] =
        "GL_GOOGLE_include_directive GL_GOOGLE_cpp_style_line_directive "
        "GL_ARB_shading_language_include";
    char *code = arena_text(arena, source->text);
    bool dropping = false;
    for (kiln_token token = {.text = source->text}; kiln_token_next(&token);) {
        if (token.directive && token.starts_line) {
            bool once = is_directive(token, "pragma", "once");
            source->once |= once;
            dropping = once || is_directive(token, "line", NULL) ||
                       is_directive(token, "extension", include_extensions);
        }
        /* A comment that is never closed stays, to be reported. */
        if (dropping && token.directive && strncmp(token.text, "/*", 2) != 0) {
            memset(code + (token.text - source->text), ' ', token.length);
        }
    }
    source->code = code;
}

bool glsl_source_scan(kiln_arena *arena, report *report, tree_file file, file_data data,
                      glsl_source *source) {
    const char *wide = text_wide_encoding(data.bytes, data.size);
    if (wide || memchr(data.bytes, 0, data.size)) {
        report_add(report, CODE_ENCODING, (place){.file = file.path, .line = 1},
                   "the file is %s; GLSL must be saved as UTF-8 text",
                   wide ? wide : "binary (it has a NUL byte)");
        return false;
    }
    char *text = arena_allocate(arena, data.size + 2, 1);
    size_t size = kiln_join_lines(text, data.bytes + text_mark_size(data.bytes));
    *source = (glsl_source){file, text, .size = size};
    uint32_t bad_line = mend_encoding(text);
    if (bad_line) {
        report_add(report, CODE_ENCODING, place_in_text(file.path, text, bad_line, 0),
                   "this line is not valid UTF-8");
        return false;
    }
    read_first_line(arena, source);
    drop_directives(arena, source);
    return true;
}

#include "compiler/glsl/source.h"

#include "compiler/support/text.h"
#include "runtime/base/checked.h"

#include <string.h>

#define SPACE " \t\v\f"
#define OPERATORS "+-*/%<>=!~&|^?.["

typedef struct scanner {
    kiln_arena *arena;
    report *report;
    glsl_source *source;
    char *text;
    char *code; /* `text` with a space for each byte of a comment */
    bool failed;
} scanner;

static bool in_identifier(char c) {
    return c == '_' || (c >= '0' && c <= '9') || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z');
}

size_t glsl_identifier_length(const char *text) {
    size_t length = 0;
    while (in_identifier(text[length])) {
        length++;
    }
    return text[0] >= '0' && text[0] <= '9' ? 0 : length;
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

static uint32_t count_lines(const char *from, const char *to) {
    uint32_t count = 0;
    for (; from < to; from++) {
        count += *from == '\n';
    }
    return count;
}

static void refuse(scanner *scan, report_code code, size_t offset, const char *message) {
    uint32_t line = 1 + count_lines(scan->text, scan->text + offset);
    place at = place_in_text(scan->source->file.path, scan->text, line, 0);
    report_add(scan->report, code, at, "%s", message);
    scan->failed = true;
}

/* The size of the line end at `text`, or 0. */
static size_t line_end_size(const char *text) {
    return text[0] == '\r' ? 1u + (text[1] == '\n') : text[0] == '\n';
}

/* GLSL 3.30 has no line continuation, though most drivers do. So continued lines are joined here,
 * and blank ones follow to keep the count. */
static void normalize(scanner *scan, file_data data) {
    char *text = arena_allocate(scan->arena, data.size + 2, 1);
    char *end = text;
    size_t joined = 0;
    for (const char *at = data.bytes + text_mark_size(data.bytes); *at || joined;) {
        if (*at == '\\' && line_end_size(at + 1)) {
            at += 1 + line_end_size(at + 1);
            joined++;
        } else if (!*at || line_end_size(at)) {
            at += line_end_size(at);
            end = (char *)memset(end, '\n', joined + 1) + joined + 1;
            joined = 0;
        } else {
            *end++ = *at++;
        }
    }
    if (end > text && end[-1] != '\n') {
        *end++ = '\n';
    }
    scan->source->text = scan->text = text;
    scan->source->size = (uint32_t)(end - text);
}

/* The end of the comment at `at`; `at` if there is none; NULL if it is never closed. */
static const char *skip_comment(const char *at) {
    if (at[1] == '*') {
        const char *close = strstr(at + 2, "*/");
        return close ? close + 2 : NULL;
    }
    return at[1] == '/' ? strchr(at, '\n') : at;
}

static void blank_comments(scanner *scan) {
    scan->code = arena_text(scan->arena, scan->text);
    for (char *at = scan->code; *(at += strcspn(at, "/\""));) {
        if (*at == '"') {
            /* A path may hold what looks like a comment. */
            size_t length = 1 + strcspn(at + 1, "\"\n");
            at += at[length] == '"' ? length + 1 : 1;
            continue;
        }
        const char *end = skip_comment(at);
        if (!end) {
            refuse(scan, CODE_GLSL_COMPILE, (size_t)(at - scan->code),
                   "this comment is never closed with */");
            return;
        }
        memset(at, ' ', (size_t)(end - at));
        at += end > at ? end - at : 1;
    }
}

/* A comment saved in another encoding changes nothing, so it only loses its accents. */
static void check_encoding(scanner *scan) {
    for (size_t i = 0; i < scan->source->size && !scan->failed;) {
        uint32_t codepoint;
        size_t length = scan->text[i] & 0x80 ? utf8_decode(&scan->text[i], &codepoint) : 1;
        if (!length && scan->code[i] != ' ') {
            refuse(scan, CODE_ENCODING, i, "this line is not valid UTF-8");
        } else if (!length) {
            scan->text[i] = '?';
        }
        i += length ? length : 1;
    }
}

/* glslang recurses on each operator and parenthesis, in a directive too, until its stack runs out.
 */
static void check_expressions(scanner *scan) {
    uint32_t operators = 0;
    uint32_t depth = 0;
    for (const char *at = scan->code; !scan->failed && *(at += strcspn(at, "#;{},()" OPERATORS));
         at++) {
        bool ends = strchr("#;{}", *at);
        operators = ends || *at == ',' ? 0 : operators + (*at != ')');
        depth = ends ? 0 : depth + (*at == '(') - (*at == ')' && depth > 0);
        if (operators > GLSL_MAX_OPERATORS || depth > GLSL_MAX_PARENTHESES) {
            refuse(scan, CODE_LIMIT, (size_t)(at - scan->code),
                   arena_format(scan->arena,
                                "this expression passes the limit of %d operators, or of %d nested "
                                "parentheses",
                                GLSL_MAX_OPERATORS, GLSL_MAX_PARENTHESES));
        }
    }
}

/* What follows `word` and any space, if `text` starts with that identifier; else NULL. */
static const char *after_word(const char *text, const char *word) {
    size_t length = strlen(word);
    bool found = strncmp(text, word, length) == 0 && !in_identifier(text[length]);
    return found ? text + length + strspn(text + length, SPACE) : NULL;
}

static void classify(directive *entry) {
    static const struct {
        const char *word, *operand;
        directive_kind kind;
    } known[] = {
        {"version", NULL, DIRECTIVE_VERSION},
        {"include", NULL, DIRECTIVE_INCLUDE},
        {"undef", NULL, DIRECTIVE_UNDEF},
        {"if", NULL, DIRECTIVE_IF},
        {"ifdef", NULL, DIRECTIVE_IF},
        {"ifndef", NULL, DIRECTIVE_IF},
        {"elif", NULL, DIRECTIVE_ELSE},
        {"else", NULL, DIRECTIVE_ELSE},
        {"endif", NULL, DIRECTIVE_ENDIF},
        {"pragma", "once", DIRECTIVE_ONCE},
        {"line", NULL, DIRECTIVE_DROPPED},
        {"extension", "GL_GOOGLE_include_directive", DIRECTIVE_DROPPED},
        {"extension", "GL_GOOGLE_cpp_style_line_directive", DIRECTIVE_DROPPED},
        {"extension", "GL_ARB_shading_language_include", DIRECTIVE_DROPPED},
    };
    const char *word = entry->code + 1 + strspn(entry->code + 1, SPACE);
    const char *rest = word + glsl_identifier_length(word);
    entry->operand = rest + strspn(rest, SPACE);
    for (size_t i = 0; i < KILN_COUNT(known); i++) {
        if (after_word(word, known[i].word) &&
            (!known[i].operand || after_word(entry->operand, known[i].operand))) {
            entry->kind = known[i].kind;
        }
    }
}

static void find_directives(scanner *scan) {
    glsl_source *source = scan->source;
    uint32_t line = 1;
    for (uint32_t start = 0, end; start < source->size; start = end) {
        const char *first = scan->code + start + strspn(scan->code + start, SPACE);
        const char *last = strchr(first, '\n');
        end = (uint32_t)(last + 1 - scan->code);
        const char *text = scan->text + start;
        uint32_t next_line = line + count_lines(text, scan->text + end);
        if (*first == '#') {
            directive *entry = list_add(scan->arena, &source->directives);
            *entry = (directive){
                .start = start,
                .end = end,
                .line = line + count_lines(text, scan->text + (first - scan->code)),
                .next_line = next_line,
                .code = arena_slice(scan->arena, first, (size_t)(last - first)),
            };
            classify(entry);
            source->once |= entry->kind == DIRECTIVE_ONCE;
        }
        line = next_line;
    }
}

/* As in C, a file closes the conditionals that it opens, and no others. Returns how many of them
 * start or go on at the outermost level. */
static uint32_t check_conditionals(scanner *scan) {
    uint32_t depth = 0;
    uint32_t outermost = 0;
    uint32_t opened = 0;
    for (uint32_t i = 0; i < scan->source->directives.count; i++) {
        const directive *entry = &scan->source->directives.items[i];
        if (!depth && (entry->kind == DIRECTIVE_ELSE || entry->kind == DIRECTIVE_ENDIF)) {
            refuse(scan, CODE_GLSL_COMPILE, entry->start, "no #if in this file matches this line");
            return 0;
        }
        opened = depth ? opened : entry->start;
        depth += entry->kind == DIRECTIVE_IF;
        outermost += depth == 1 && (entry->kind == DIRECTIVE_IF || entry->kind == DIRECTIVE_ELSE);
        depth -= entry->kind == DIRECTIVE_ENDIF;
    }
    if (depth) {
        refuse(scan, CODE_GLSL_COMPILE, opened, "this conditional has no #endif in this file");
    }
    return outermost;
}

/* The X of `#ifndef X` or `#if !defined(X)`, or NULL. */
static const char *undefined_macro(kiln_arena *arena, const directive *entry) {
    const char *name = NULL;
    if (entry->kind == DIRECTIVE_IF && glsl_find_word(entry->code, "ifndef")) {
        name = entry->operand;
    } else if (entry->kind == DIRECTIVE_IF && entry->operand[0] == '!') {
        name = after_word(entry->operand + 1 + strspn(entry->operand + 1, SPACE), "defined");
    }
    if (!name) {
        return NULL;
    }
    name += strspn(name, SPACE "(");
    const char *rest = name + glsl_identifier_length(name);
    bool alone = rest > name && !rest[strspn(rest, SPACE ")")];
    return alone ? arena_slice(arena, name, (size_t)(rest - name)) : NULL;
}

/* For a file with one outermost conditional. */
static const char *find_guard(const scanner *scan) {
    const directive *first = scan->source->directives.items;
    const directive *last = &first[scan->source->directives.count - 1];
    const char *after = scan->code + last->end;
    bool encloses = strspn(scan->code, SPACE "\n") >= first->start &&
                    last->kind == DIRECTIVE_ENDIF && !after[strspn(after, SPACE "\n")];
    const char *macro = encloses ? undefined_macro(scan->arena, first) : NULL;
    const char *second = first[1].code + 1 + strspn(first[1].code + 1, SPACE);
    bool defines = macro && after_word(second, "define") && after_word(first[1].operand, macro);
    return defines ? macro : NULL;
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
    *source = (glsl_source){.file = file};
    scanner scan = {.arena = arena, .report = report, .source = source};
    normalize(&scan, data);
    blank_comments(&scan);
    check_encoding(&scan);
    check_expressions(&scan);
    if (scan.failed) {
        return false;
    }
    source->blank = !scan.code[strspn(scan.code, SPACE "\n")];
    find_directives(&scan);
    if (check_conditionals(&scan) == 1 && !scan.failed) {
        source->guard = find_guard(&scan);
    }
    return !scan.failed;
}

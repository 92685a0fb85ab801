#include "compiler/glsl/log.h"

#include "compiler/glsl/source.h"
#include "compiler/support/text.h"
#include "runtime/assets/glsl/tokens.h"

#include <stdlib.h>
#include <string.h>

typedef struct log_reader {
    kiln_arena *arena;
    const char *text;
    uint32_t error_line; /* of the last error kept, or 0 */
    LIST(const char *) unknown_names;
    const char *cursor; /* the start of `cursor_line` in `text` */
    uint32_t cursor_line;
} log_reader;

static const char *after(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0 ? text + strlen(prefix) : NULL;
}

/* With each run of white space as one space, and none at the ends. */
static char *squeeze(kiln_arena *arena, const char *text, size_t length) {
    char *result = arena_allocate(arena, length + 1, 1);
    char *end = result;
    bool gap = false;
    for (const char *at = text; at < text + length; at++) {
        bool space = *at == ' ' || *at == '\n';
        if (!space && gap && end > result) {
            *end++ = ' ';
        }
        if (!space) {
            *end++ = *at;
        }
        gap = space;
    }
    return result;
}

uint32_t glsl_line_with(const char *text, const char *word) {
    for (uint32_t line = 1; text; line++) {
        if (glsl_find_word(text, word)) {
            return line;
        }
        text = strchr(text, '\n');
        text = text ? text + 1 : NULL;
    }
    return 0;
}

/* Messages come nearly in order, so the search starts at the line asked for before. */
static const char *line_start(log_reader *reader, uint32_t line) {
    for (; reader->cursor_line > line && reader->cursor_line > 1; reader->cursor_line--) {
        do {
            reader->cursor--;
        } while (reader->cursor > reader->text && reader->cursor[-1] != '\n');
    }
    for (const char *end; reader->cursor_line < line && (end = strchr(reader->cursor, '\n'));) {
        if (!end[1]) {
            break;
        }
        reader->cursor = end + 1;
        reader->cursor_line++;
    }
    return reader->cursor;
}

static bool in_one_statement(log_reader *reader, uint32_t a, uint32_t b) {
    const char *from = line_start(reader, a < b ? a : b);
    const char *to = line_start(reader, a < b ? b : a);
    return from + strcspn(from, ";{}#") >= to;
}

/* glslang takes what it could not make sense of for a float, and complains about that next. */
static bool follows_on(log_reader *reader, const glsl_message *message) {
    const char *line = line_start(reader, message->line);
    for (uint32_t i = 0; i < reader->unknown_names.count; i++) {
        if (glsl_find_word(line, reader->unknown_names.items[i])) {
            return true;
        }
    }
    return reader->error_line && in_one_statement(reader, reader->error_line, message->line);
}

static const char *describe(log_reader *reader, glsl_message *message, const char *reason) {
    line_start(reader, message->line);
    message->line = reader->cursor_line;
    return message->word[0] ? arena_format(reader->arena, "'%s': %s", message->word, reason)
                            : reason;
}

/* glslang's preprocessor writes "<bad token>" for a character that GLSL lacks, and its parser then
 * complains about those words. So an error on a line with such a character is put down to that. */
static bool blame_stray_character(log_reader *reader, glsl_message *message) {
    const char *at = line_start(reader, message->line);
    while (*at == '\t' || (*at >= ' ' && *at <= '~' && !strchr("#$@`\\", *at))) {
        at++;
    }
    uint32_t codepoint;
    size_t length = strchr("#\n", *at) ? 0 : utf8_decode(at, &codepoint);
    if (length) {
        message->word = arena_slice(reader->arena, at, length);
        message->text =
            codepoint >= ' ' && codepoint <= '~'
                ? arena_format(reader->arena, "'%s': unexpected token", message->word)
                : arena_format(reader->arena, "the character U+%04X is only allowed in comments",
                               codepoint);
    }
    return length > 0;
}

/* `text` is what follows the severity: `0:LINE: 'WORD' : REASON`, or a reason alone. A preamble has
 * -1 for the 0. */
static glsl_message parse(log_reader *reader, const char *text) {
    glsl_message message = {.text = text, .word = ""};
    char *rest;
    if (after(text, "0:") || after(text, "-1:")) {
        message.line = (uint32_t)strtoul(strchr(text, ':') + 1, &rest, 10);
        const char *reason = after(rest, ": ") ? rest + 2 : rest;
        const char *close = reason[0] == '\'' ? strstr(reason + 1, "' : ") : NULL;
        if (close) {
            message.word = arena_slice(reader->arena, reason + 1, (size_t)(close - reason - 1));
        }
        message.text = describe(reader, &message, close ? close + 4 : reason);
    }
    return message;
}

static bool keep_error(log_reader *reader, const glsl_message *message) {
    bool undeclared = strstr(message->text, "undeclared identifier");
    bool syntax = after(message->text, "syntax error") && message->line != reader->error_line;
    if (!undeclared && !syntax && follows_on(reader, message)) {
        return false;
    }
    if (undeclared || strstr(message->text, "no matching overloaded function")) {
        *list_add(reader->arena, &reader->unknown_names) = message->word;
    }
    reader->error_line = message->line;
    return true;
}

void glsl_read_compile_log(kiln_arena *arena, glsl_stage stage, const char *text, const char *log,
                           glsl_message_list *messages) {
    log_reader reader = {.arena = arena, .text = text, .cursor = text, .cursor_line = 1};
    bool failed = strstr(log, "ERROR: ");
    uint32_t kept = 0;
    for (const char *at = log; *at && kept < GLSL_MAX_MESSAGES; at += strspn(at, "\n")) {
        size_t length = strcspn(at, "\n");
        const char *error = after(at, "ERROR: ");
        /* Deprecated spellings are no news: every driver still takes them. Nor are glslang's own
         * gaps. */
        bool warning = !failed && (after(at, "WARNING: 0:") || after(at, "WARNING: -1:")) &&
                       !memmem(at, length, "deprecated", 10) &&
                       !memmem(at, length, "partially supported", 19);
        const char *body = error ? error : at + strlen("WARNING: ");
        at += length;
        if (!error && !warning) {
            continue;
        }
        body = squeeze(arena, body, (size_t)(at - body));
        if (error && kept &&
            (strstr(body, "compilation terminated") ||
             strstr(body, "compilation errors. No code generated"))) {
            continue;
        }
        glsl_message message = parse(&reader, body);
        message.stage = stage;
        message.code = error ? CODE_GLSL_COMPILE : CODE_GLSL_WARNING;
        if (!message.line) {
            /* It is about #version, which decides what all the rest means. */
            message.line = glsl_line_with(text, "version");
            *list_add(arena, messages) = message;
            return;
        }
        if (error && blame_stray_character(&reader, &message)) {
            *list_add(arena, messages) = message;
            return;
        }
        if (warning || keep_error(&reader, &message)) {
            *list_add(arena, messages) = message;
            kept++;
        }
    }
}

/* These have no line, but most name their subject, as in "Initializers must match: gain". */
static glsl_message parse_link_error(kiln_arena *arena, glsl_stage stage, const char *text,
                                     const char *reason) {
    glsl_message message = {.code = CODE_GLSL_LINK, .stage = stage, .text = reason};
    const char *subject = strstr(reason, "stage: ");
    subject = subject ? subject + strlen("stage") : strstr(reason, ": ");
    const char *block = strstr(reason, "Block: ");
    subject = block ? block + strlen("Block") : subject;
    if (after(reason, "Missing entry point")) {
        message.text = "the stage has no main function";
    } else if (strstr(reason, "gl_FragData")) {
        message.word = glsl_line_with(text, "gl_FragColor") ? "gl_FragColor" : "gl_FragData";
        message.line = glsl_line_with(text, message.word);
    } else if (subject) {
        message.word = arena_slice(arena, subject + 2, kiln_word_length(subject + 2));
        message.line = glsl_line_with(text, message.word);
    }
    return message;
}

void glsl_read_link_log(kiln_arena *arena, const char *const texts[GLSL_STAGE_COUNT],
                        const char *log, bool across, glsl_message_list *messages) {
    uint32_t errors = 0;
    for (const char *at = strstr(log, "ERROR: "), *next; at && errors < GLSL_MAX_MESSAGES;
         at = next) {
        at += strlen("ERROR: ");
        next = strstr(at, "ERROR: ");
        const char *text = squeeze(arena, at, next ? (size_t)(next - at) : strlen(at));
        bool vertex = after(text, "Linking vertex stage: ");
        /* glslang 15 starts an error between the stages in the same way, and then names both. */
        bool within =
            vertex ? !strstr(text, "fragment stage: ")
                   : after(text, "Linking fragment stage: ") && !strstr(text, "vertex stage: ");
        const char *reason = after(text, "Linking ") ? strstr(text, ": ") : NULL;
        glsl_stage stage = vertex ? GLSL_VERTEX : GLSL_FRAGMENT;
        if (across != within) {
            *list_add(arena, messages) =
                parse_link_error(arena, stage, texts[stage], reason ? reason + 2 : text);
            errors++;
        }
    }
}

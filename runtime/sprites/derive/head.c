#include "runtime/sprites/derive/head.h"

#include "runtime/assets/glsl/preprocess.h"
#include "runtime/assets/glsl/version.h"

/* The preprocessor leaves GL_ES to the driver, and with it every macro that turns on it. By now
 * the version has settled that, so it gets a name that nobody defines. */
static void settle_es(char *glsl) {
    for (kiln_token token = {.text = glsl}; kiln_token_next(&token);) {
        if (token.directive && kiln_token_is(&token, "GL_ES")) {
            glsl[token.text - glsl] = '_';
        }
    }
}

static bool preprocess(const kiln_glsl_writer *writer, const char *glsl, kiln_buffer *text) {
    kiln_buffer copy = {0};
    kiln_error cause;
    bool done = kiln_buffer_append(&copy, writer->allocator, glsl, strlen(glsl) + 1, &cause);
    if (done && !kiln_glsl_read_version(glsl).es) {
        settle_es(copy.data);
    }
    done = done && kiln_preprocess(copy.data, NULL, writer->allocator, text, &cause);
    kiln_buffer_free(&copy, writer->allocator);
    return done || kiln_fail(writer->error,
                             cause.code == KILN_ERROR_MEMORY ? cause.code : KILN_ERROR_INTERFACE,
                             "%s", cause.message);
}

/* After the last #extension before any code, and after the conditional that it is in unless code
 * comes first. */
static const char *find_end_of_extensions(const char *text) {
    const char *end = text;
    unsigned depth = 0;
    bool extending = false;
    for (kiln_token token = {.text = text}; kiln_token_next(&token) && token.directive;) {
        if (kiln_token_next_on_line(&token)) {
            depth += kiln_token_is_one_of(&token, "if ifdef ifndef");
            depth -= depth > 0 && kiln_token_is(&token, "endif");
        }
        bool extension = kiln_token_is(&token, "extension");
        while (kiln_token_next_on_line(&token)) {
        }
        if (extension || (extending && depth == 0)) {
            end = token.text + token.length;
            extending = depth > 0;
        }
    }
    return end;
}

const char *kiln_write_head(kiln_glsl_writer *writer, const char *glsl, kiln_buffer *text) {
    writer->failed = writer->failed || !preprocess(writer, glsl, text);
    if (writer->failed) {
        return NULL;
    }
    kiln_glsl_version stated = kiln_glsl_read_version(text->data);
    const char *from = text->data;
    if (stated.number < 330 && !stated.es) {
        kiln_say(writer, "#version 330\n");
        from = stated.end;
    }
    const char *rest = find_end_of_extensions(stated.end);
    kiln_emit(writer, from, (size_t)(rest - from));
    kiln_say(writer, "\nprecision highp float;\nprecision highp int;\n");
    return writer->failed ? NULL : rest;
}

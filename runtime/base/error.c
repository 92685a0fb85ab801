#include "runtime/base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* Copies what fits, and never ends inside a UTF-8 sequence. */
static void copy_text(char *field, size_t capacity, const char *text) {
    size_t length = strlen(text);
    if (length >= capacity) {
        length = capacity - 1;
        while (length > 0 && ((unsigned char)text[length] & 0xC0) == 0x80) {
            length--;
        }
    }
    memcpy(field, text, length);
    field[length] = '\0';
}

/* Longer than a message, so that it is copy_text that cuts. */
enum {
    DRAFT_SIZE = sizeof(kiln_error)
};

KILN_PRINTF(2) static void prefix_message(kiln_error *error, const char *format, ...) {
    char draft[DRAFT_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(draft, sizeof draft, format, arguments);
    va_end(arguments);
    if (strstr(error->message, draft)) {
        return; /* a failure that is passed on many times must not have its cause pushed out */
    }
    size_t used = strlen(draft);
    copy_text(draft + used, sizeof draft - used, error->message);
    copy_text(error->message, sizeof error->message, draft);
}

void kiln_error_set(kiln_error *error, kiln_code code, const char *key, const char *format, ...) {
    if (!error) {
        return;
    }
    char draft[DRAFT_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(draft, sizeof draft, format, arguments);
    va_end(arguments);

    *error = (kiln_error){.code = code};
    copy_text(error->message, sizeof error->message, draft);
    if (key) {
        copy_text(error->key, sizeof error->key, key);
        prefix_message(error, "parameter \"%s\": ", error->key);
    }
}

/* The caller need not have initialised the record, so its code alone is no proof. */
static bool holds_failure(const kiln_error *error) {
    return error->code > KILN_OK && error->code <= KILN_ERROR_CONTEXT_LOST && error->message[0] &&
           memchr(error->message, '\0', sizeof error->message);
}

void kiln_error_set_null(kiln_error *error, kiln_code code, const char *key, const char *what) {
    if (error && !holds_failure(error)) {
        kiln_error_set(error, code, key, "%s is null", what);
    }
}

void kiln_error_set_asset(kiln_error *error, const char *kind, const char *asset) {
    if (!error || !asset) {
        return;
    }
    char name[sizeof error->asset];
    copy_text(name, sizeof name, asset);
    if (!error->asset[0]) {
        copy_text(error->asset, sizeof error->asset, name);
    }
    prefix_message(error, "%s \"%s\": ", kind, name);
}

void kiln_error_set_place(kiln_error *error, const char *file, uint32_t line) {
    if (!error) {
        return;
    }
    copy_text(error->file, sizeof error->file, file);
    error->line = line;
    prefix_message(error, "%s:%u: ", error->file, (unsigned)line);
}

void kiln_log_write(const kiln_log *log, const char *format, ...) {
    if (!log->write) {
        return;
    }
    char message[DRAFT_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    log->write(log->user, message);
}

/* Filling in the caller's error record. Every function takes a NULL record, and returns false so
 * that a failure is one statement. */
#ifndef KILN_BASE_ERROR_H
#define KILN_BASE_ERROR_H

#include <kiln/core.h>

#if defined(__GNUC__) && !defined(_WIN32)
#define KILN_PRINTF(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#else
#define KILN_PRINTF(format_index)
#endif

KILN_PRINTF(4)
void kiln_error_set(kiln_error *error, kiln_code code, const char *key, const char *format, ...);
void kiln_error_set_null(kiln_error *error, kiln_code code, const char *key, const char *what);
void kiln_error_set_asset(kiln_error *error, const char *kind, const char *asset);
void kiln_error_set_place(kiln_error *error, const char *file, uint32_t line);

/* Macros and inline functions, so that the compiler and the analyser see the result. */
static inline bool kiln_failed(void) {
    return false;
}

#define kiln_fail(error, code, ...) (kiln_error_set(error, code, NULL, __VA_ARGS__), kiln_failed())

/* The same for a fault of one parameter; the message starts with `parameter "KEY": `. */
#define kiln_fail_key(error, code, key, ...)                                                       \
    (kiln_error_set(error, code, kiln_id_text(key), __VA_ARGS__), kiln_failed())

/* Fails if a handle is NULL. It is then most likely the result of a failed call, so a failure that
 * is already in `error` stays. `what` goes before "is null". */
static inline bool kiln_have(const void *handle, const char *what, kiln_error *error) {
    if (!handle) {
        kiln_error_set_null(error, KILN_ERROR_ARGUMENT, NULL, what);
    }
    return handle != NULL;
}

/* Puts `KIND "ASSET": ` before a failure's message. The innermost asset stays in `error->asset`. */
static inline bool kiln_blame(kiln_error *error, const char *kind, const char *asset) {
    kiln_error_set_asset(error, kind, asset);
    return false;
}

/* Puts `FILE:LINE: ` before a failure's message. */
static inline bool kiln_blame_line(kiln_error *error, const char *file, uint32_t line) {
    kiln_error_set_place(error, file, line);
    return false;
}

/* An ID's text for a message; never NULL. */
static inline const char *kiln_id_text(kiln_id id) {
    return id.text ? id.text : "(unnamed)";
}

KILN_PRINTF(2) void kiln_log_write(const kiln_log *log, const char *format, ...);

#endif

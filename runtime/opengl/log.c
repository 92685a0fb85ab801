/* Drivers write an error in one of these ways, and may put banners and warnings before it:
 *
 *     0:12(3): error: MESSAGE             Mesa; also "preprocessor error:"
 *     0(12) : error C1008: MESSAGE        NVIDIA; "(0) : error" has no place
 *     ERROR: 0:12: error(#143) MESSAGE    AMD
 *     ERROR: 0:12: MESSAGE                Intel, Apple, ANGLE and newer AMD
 *     error: MESSAGE                      a link, with no place
 */
#include "runtime/opengl/log.h"

#include <stdbool.h>
#include <stdio.h>
#include <string.h>

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

/* What follows the place, if `row` is an error; or NULL. */
static const char *read_error(const char *row, uint32_t *line) {
    unsigned found = 0;
    int end = 0;
    sscanf(row, "ERROR: %*u:%u: %n", &found, &end);
    if (end == 0) {
        sscanf(row, "%*u:%u(%*u): %n", &found, &end);
        sscanf(row, "%*u(%u) : %n", &found, &end);
        sscanf(row, "(%u) : %n", &found, &end);
        const char *rest = row + end;
        if (!starts_with(rest, "error") && !starts_with(rest, "ERROR:") &&
            !starts_with(rest, "fatal error") && !starts_with(rest, "preprocessor error")) {
            return NULL;
        }
    }
    *line = end > 0 ? found : 0;
    return row + end;
}

/* Such as "ERROR: 1 compilation errors.  No code generated." */
static bool only_counts_errors(const char *message) {
    return strstr(message, "compilation error") && strstr(message, "No code generated");
}

static const char *join_rows(char *log) {
    char *end = log;
    for (const char *at = log; *at; at++) {
        if (*at != '\n' && *at != '\r' && *at != ' ') {
            *end++ = *at;
        } else if (end > log && end[-1] != ' ') {
            *end++ = ' ';
        }
    }
    end -= end > log && end[-1] == ' ';
    *end = '\0';
    return *log ? log : "the driver gives no reason";
}

const char *kiln_gl_find_error(char *log, uint32_t *line) {
    for (char *row = log; *row; row += strspn(row, "\r\n\t ")) {
        char *end = row + strcspn(row, "\r\n");
        char ending = *end;
        *end = '\0';
        const char *message = read_error(row, line);
        if (message && !only_counts_errors(message)) {
            return message;
        }
        *end = ending;
        row = end;
    }
    *line = 0;
    return join_rows(log);
}

/* Diagnostics as people and tools read them. Each format escapes users' text in its own way. */
#ifndef COMPILER_OUTPUT_DIAGNOSTICS_H
#define COMPILER_OUTPUT_DIAGNOSTICS_H

#include "compiler/report/report.h"
#include "runtime/base/names.h"

#include <stdio.h>

typedef enum report_format {
    REPORT_TEXT,
    REPORT_JSON,
    REPORT_SARIF,
    REPORT_GITHUB,
} report_format;

extern const kiln_names report_format_names;

/* Text has colour only if `stream` is a terminal and NO_COLOR is not set. `tool` names the program
 * in SARIF. */
void report_print(diagnostics list, report_format format, const char *tool, FILE *stream);

#endif

/* What a standard stream can show. */
#ifndef COMPILER_OS_TERMINAL_H
#define COMPILER_OS_TERMINAL_H

#include <stdbool.h>
#include <stdio.h>

/* Has standard output and error pass bytes on as they are, and a terminal read them as UTF-8. */
void streams_prepare(void);

/* Whether `stream` is a terminal that takes cursor movements. */
bool stream_takes_escapes(FILE *stream);
/* The same, unless the user has set NO_COLOR. */
bool stream_takes_colors(FILE *stream);

#endif

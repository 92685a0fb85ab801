#include "compiler/os/terminal.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

void streams_prepare(void) {
}

bool stream_takes_escapes(FILE *stream) {
    const char *terminal = getenv("TERM");
    return isatty(fileno(stream)) && !(terminal && strcmp(terminal, "dumb") == 0);
}

bool stream_takes_colors(FILE *stream) {
    return stream_takes_escapes(stream) && !getenv("NO_COLOR");
}

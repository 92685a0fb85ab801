#include "compiler/os/terminal.h"

#include "compiler/os/windows/private.h"

#include <fcntl.h>
#include <io.h>
#include <stdlib.h>

static UINT users_code_page;

/* It is the console's, and would outlast the program. */
static void restore_code_page(void) {
    fflush(NULL);
    SetConsoleOutputCP(users_code_page);
}

void streams_prepare(void) {
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    UINT found = GetConsoleOutputCP();
    if (found != CP_UTF8 && SetConsoleOutputCP(CP_UTF8)) {
        users_code_page = found;
        atexit(restore_code_page);
    }
}

bool stream_takes_escapes(FILE *stream) {
    HANDLE console = (HANDLE)_get_osfhandle(_fileno(stream));
    DWORD mode;
    return GetConsoleMode(console, &mode) &&
           SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

bool stream_takes_colors(FILE *stream) {
    return stream_takes_escapes(stream) && !getenv("NO_COLOR");
}

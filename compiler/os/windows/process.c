#include "compiler/os/process.h"

#include "compiler/os/windows/private.h"
#include "compiler/support/path.h"
#include "runtime/base/hash.h"

#include <stdatomic.h>
#include <wchar.h>

static atomic_bool asked_to_stop;
static HANDLE stop_event;
static uint32_t patience;

/* How the C library reads the command line for wmain. */
// NOLINTNEXTLINE(bugprone-reserved-identifier)
int __wgetmainargs(int *count, wchar_t ***words, wchar_t ***environment, int expand, int *start_up);

/* No shell here expands a pattern such as *.png, so this does. */
char **process_arguments(int *count, char **words) {
    static kiln_arena arena;
    wchar_t **wide, **environment;
    if (__wgetmainargs(count, &wide, &environment, true, &(int){0}) != 0) {
        end_for_lack_of_memory();
    }
    words = arena_new(&arena, char *, (size_t)*count + 1);
    for (int i = 0; i < *count; i++) {
        words[i] = narrow(&arena, wide[i], wcslen(wide[i]));
    }
    path_adopt(words[0]);
    return words;
}

const char *process_program(kiln_arena *arena) {
    wide_path found;
    DWORD length = GetModuleFileNameW(NULL, found.units, KILN_PATH_UNITS);
    if (length == 0 || length == KILN_PATH_UNITS) {
        return NULL;
    }
    char *path = narrow(arena, found.units, length);
    path_adopt(path);
    return path;
}

/* Every library that has a say in what is baked is linked in. */
uint64_t process_identity(void) {
    kiln_arena arena = {0};
    const char *program = process_program(&arena);
    file_status file;
    file_examine(program ? program : "", &file, NULL);
    kiln_arena_free(&arena);
    const uint64_t facts[] = {file.identity, file.size, file.modified, file.changed};
    return kiln_hash(facts, sizeof facts, kiln_hash_text(KILN_VERSION, 0));
}

/* Neither ends a process here. */
void process_survive_size_limit(void) {
}

void process_survive_closed_pipe(void) {
}

/* It has a thread of its own. When the console is being closed, returning ends the process. */
static BOOL WINAPI ask_to_stop(DWORD event) {
    (void)event;
    asked_to_stop = true;
    SetEvent(stop_event);
    Sleep(patience ? patience * 1000 : INFINITE);
    ExitProcess(0);
}

bool process_catch_stop(uint32_t patience_seconds, kiln_error *error) {
    patience = patience_seconds;
    stop_event = CreateEventW(NULL, TRUE, FALSE, NULL);
    return (stop_event && SetConsoleCtrlHandler(ask_to_stop, TRUE)) || fail_with_last_error(error);
}

bool process_should_stop(void) {
    return asked_to_stop;
}

void wait_for_news(DWORD milliseconds) {
    if (stop_event) {
        WaitForSingleObjectEx(stop_event, milliseconds, TRUE);
    } else {
        SleepEx(milliseconds, TRUE);
    }
}

void process_sleep(uint32_t milliseconds) {
    if (stop_event) {
        WaitForSingleObject(stop_event, milliseconds);
    } else {
        Sleep(milliseconds);
    }
}

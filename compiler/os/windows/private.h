/* What the Windows files share. */
#ifndef COMPILER_OS_WINDOWS_PRIVATE_H
#define COMPILER_OS_WINDOWS_PRIVATE_H

#include "compiler/os/file.h"
#include "runtime/base/error.h"
#include "runtime/base/windows.h"

/* With the cause that GetLastError gives. */
bool fail_with_last_error(kiln_error *error);

typedef struct wide_path {
    wchar_t units[KILN_PATH_UNITS];
} wide_path;

/* Empty, which no call accepts, if the path cannot be one. */
wide_path widen(const char *path);
char *narrow(kiln_arena *arena, const wchar_t *units, size_t count);

/* A virus scanner, an indexer or the program that saved a file may hold it for a moment. After a
 * call has failed, this pauses and says whether to make it again. `*tries` starts at 0. */
bool should_try_again(int *tries);

/* A file or a folder that exists, which others may go on using; or INVALID_HANDLE_VALUE. */
HANDLE open_existing(const char *path, DWORD access, DWORD flags);
/* In the user's temporary folder, and gone once it is closed. */
HANDLE open_scratch(void);

bool examine_open(HANDLE handle, file_status *status, kiln_error *error);
bool write_whole(HANDLE handle, uint64_t offset, const void *bytes, size_t size, kiln_error *error);

/* Windows counts in tenths of a microsecond since 1601. */
timestamp timestamp_of(int64_t ticks);
int64_t ticks_of(timestamp time);

/* Ends early if the process is asked to stop, and after running completion routines. */
void wait_for_news(DWORD milliseconds);

#endif

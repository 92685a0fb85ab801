/* Windows has no stream that writes to memory, so each is a scratch file, which stays in the
 * system's cache. Making one is slow, and so they are used again. */
#include "compiler/os/windows/private.h"
#include "runtime/base/checked.h"

#include <fcntl.h>
#include <io.h>
#include <stdlib.h>

static SRWLOCK lock = SRWLOCK_INIT;
static FILE *idle[64];
static size_t idle_count;

static _Noreturn void end_for_lack_of_a_file(void) {
    fprintf(stderr, "error: cannot write to the folder for temporary files: %s\n",
            kiln_system_message_of(GetLastError()).text);
    _Exit(1);
}

FILE *text_stream_open(text_stream *stream) {
    AcquireSRWLockExclusive(&lock);
    stream->file = idle_count ? idle[--idle_count] : NULL;
    ReleaseSRWLockExclusive(&lock);
    if (stream->file) {
        return stream->file;
    }
    HANDLE handle = open_scratch();
    if (handle == INVALID_HANDLE_VALUE) {
        end_for_lack_of_a_file();
    }
    return stream->file = must(_fdopen(_open_osfhandle((intptr_t)handle, _O_RDWR), "w+b"));
}

static void keep(FILE *file) {
    AcquireSRWLockExclusive(&lock);
    if (idle_count < KILN_COUNT(idle)) {
        idle[idle_count++] = file;
    } else {
        fclose(file);
    }
    ReleaseSRWLockExclusive(&lock);
}

const char *text_stream_close(kiln_arena *arena, text_stream *stream) {
    FILE *file = stream->file;
    int64_t size = fflush(file) == 0 && !ferror(file) ? _ftelli64(file) : -1;
    if (size < 0) {
        end_for_lack_of_a_file();
    }
    char *text = arena_new(arena, char, (size_t)size + 1);
    rewind(file);
    if (fread(text, 1, (size_t)size, file) != (size_t)size) {
        end_for_lack_of_a_file();
    }
    rewind(file);
    keep(file);
    return text;
}

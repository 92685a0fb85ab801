#include "compiler/os/replacement.h"

#include "compiler/os/system.h"
#include "compiler/os/windows/private.h"
#include "compiler/support/path.h"
#include "runtime/base/hash.h"

#include <stdatomic.h>

static HANDLE handle_of(const replacement *file) {
    return (HANDLE)file->handle;
}

/* With a dot, so that no search for assets finds it, and unlike that of any racing build. */
static const char *temporary_name(replacement *file) {
    static atomic_uint made;
    const uint64_t facts[] = {GetCurrentProcessId(), timestamp_now(), made++};
    unsigned long long number = kiln_hash(facts, sizeof facts, 0);
    return path_join(&file->arena, file->folder,
                     arena_format(&file->arena, OWN_FILE_MARK "%016llx", number));
}

/* So that a process that is killed leaves nothing behind. */
static bool delete_on_close(const replacement *file, bool wanted) {
    FILE_DISPOSITION_INFO disposition = {wanted};
    return SetFileInformationByHandle(handle_of(file), FileDispositionInfo, &disposition,
                                      sizeof disposition);
}

bool system_open_scratch(replacement *file, kiln_error *error) {
    file->handle = (intptr_t)open_scratch();
    return handle_of(file) != INVALID_HANDLE_VALUE || fail_with_last_error(error);
}

bool system_open_beside(replacement *file, kiln_error *error) {
    file->temporary = temporary_name(file);
    file->handle =
        (intptr_t)CreateFileW(widen(file->temporary).units, GENERIC_READ | GENERIC_WRITE | DELETE,
                              KILN_SHARE_ALL, NULL, CREATE_NEW, 0, NULL);
    if (handle_of(file) == INVALID_HANDLE_VALUE) {
        return fail_with_last_error(error);
    }
    delete_on_close(file, true);
    return true;
}

bool replacement_write(const replacement *file, uint64_t offset, const void *bytes, size_t size,
                       kiln_error *error) {
    return write_whole(handle_of(file), offset, bytes, size, error);
}

/* In one step, even if a game has `to` open. Only NTFS can. */
static bool rename_as_posix(HANDLE from, const wchar_t *to) {
    const FILE_INFO_BY_HANDLE_CLASS with_flags = 22; /* FileRenameInfoEx, which MinGW hides */
    struct {
        DWORD flags;
        HANDLE root;
        DWORD size;
        wchar_t name[KILN_PATH_UNITS];
    } request = {.flags = FILE_RENAME_FLAG_REPLACE_IF_EXISTS | FILE_RENAME_FLAG_POSIX_SEMANTICS,
                 .size = (DWORD)(wcslen(to) * sizeof *to)};
    memcpy(request.name, to, request.size);
    return SetFileInformationByHandle(from, with_flags, &request, sizeof request);
}

/* Elsewhere an open file can still be renamed, and deleted when the game lets go of it. */
static bool rename_by_way_of(const wchar_t *aside, const wchar_t *from, const wchar_t *to) {
    if (!MoveFileW(to, aside)) {
        return false;
    }
    if (!MoveFileExW(from, to, MOVEFILE_REPLACE_EXISTING)) {
        DWORD cause = GetLastError();
        MoveFileW(aside, to);
        SetLastError(cause);
        return false;
    }
    SetFileAttributesW(aside, FILE_ATTRIBUTE_HIDDEN); /* and so not read-only */
    DeleteFileW(aside);
    return true;
}

static bool move_over(replacement *file) {
    const wide_path from = widen(file->temporary), to = widen(file->path);
    if (MoveFileExW(from.units, to.units, MOVEFILE_REPLACE_EXISTING)) {
        return true;
    }
    DWORD cause = GetLastError();
    if (GetFileAttributesW(to.units) == INVALID_FILE_ATTRIBUTES) {
        SetLastError(cause);
        return false;
    }
    /* While another holds the new file, the old one stays where it is. */
    HANDLE handle = open_existing(file->temporary, DELETE, 0);
    if (handle == INVALID_HANDLE_VALUE) {
        return false;
    }
    bool renamed = rename_as_posix(handle, to.units);
    CloseHandle(handle);
    return renamed || rename_by_way_of(widen(temporary_name(file)).units, from.units, to.units);
}

static bool move_into_place(replacement *file) {
    if (!(file->expendable || FlushFileBuffers(handle_of(file))) || !delete_on_close(file, false)) {
        return false;
    }
    CloseHandle(handle_of(file));
    file->handle = (intptr_t)INVALID_HANDLE_VALUE;
    const wide_path to = widen(file->path);
    DWORD attributes = GetFileAttributesW(to.units);
    for (int tries = 0; !move_over(file);) {
        if (!should_try_again(&tries)) {
            return false;
        }
    }
    const DWORD kept = FILE_ATTRIBUTE_READONLY | FILE_ATTRIBUTE_HIDDEN;
    if (attributes != INVALID_FILE_ATTRIBUTES && attributes & kept) {
        SetFileAttributesW(to.units, (attributes & kept) | FILE_ATTRIBUTE_ARCHIVE);
    }
    file->temporary = NULL;
    return true;
}

static bool send_to_stream(const replacement *file) {
    HANDLE stream = open_existing(file->path, GENERIC_WRITE, 0);
    if (stream == INVALID_HANDLE_VALUE) {
        return false;
    }
    char buffer[64 << 10];
    DWORD size = 1, sent;
    bool going = SetFilePointer(handle_of(file), 0, NULL, FILE_BEGIN) == 0;
    while (going && size > 0) {
        going = ReadFile(handle_of(file), buffer, sizeof buffer, &size, NULL) &&
                (size == 0 || WriteFile(stream, buffer, size, &sent, NULL));
    }
    CloseHandle(stream);
    return going;
}

bool replacement_commit(replacement *file, kiln_error *error) {
    bool done = (file->folder ? move_into_place(file) : send_to_stream(file)) ||
                fail_with_last_error(error);
    replacement_discard(file);
    return done;
}

void replacement_discard(replacement *file) {
    if (handle_of(file) != INVALID_HANDLE_VALUE) {
        CloseHandle(handle_of(file));
    }
    if (file->temporary) {
        file_remove(file->temporary);
    }
    kiln_arena_free(&file->arena);
    *file = (replacement){.handle = -1};
}

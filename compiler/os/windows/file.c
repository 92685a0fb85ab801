#include "compiler/os/file.h"

#include "compiler/os/system.h"
#include "compiler/os/windows/private.h"
#include "runtime/base/hash.h"

static kiln_code code_of(DWORD cause) {
    switch (cause) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_DIRECTORY:
    case ERROR_INVALID_NAME:
    case ERROR_INVALID_DRIVE:
    case ERROR_DELETE_PENDING:
        return KILN_ERROR_NOT_FOUND;
    case ERROR_NOT_ENOUGH_MEMORY:
    case ERROR_OUTOFMEMORY:
        return KILN_ERROR_MEMORY;
    case ERROR_CANT_RESOLVE_FILENAME:
        return KILN_ERROR_ARGUMENT;
    default:
        return KILN_ERROR_IO;
    }
}

bool fail_with_last_error(kiln_error *error) {
    DWORD cause = GetLastError();
    return error && kiln_fail(error, code_of(cause), "%s", kiln_system_message_of(cause).text);
}

bool should_try_again(int *tries) {
    enum {
        MOST_TRIES = 50,
        PAUSE_MS = 20,
    };
    DWORD cause = GetLastError();
    if (++*tries == MOST_TRIES ||
        (cause != ERROR_SHARING_VIOLATION && cause != ERROR_ACCESS_DENIED)) {
        return false;
    }
    Sleep(PAUSE_MS);
    return true;
}

HANDLE open_existing(const char *path, DWORD access, DWORD flags) {
    return CreateFileW(widen(path).units, access, KILN_SHARE_ALL, NULL, OPEN_EXISTING,
                       flags | FILE_FLAG_BACKUP_SEMANTICS, NULL);
}

HANDLE open_scratch(void) {
    wchar_t folder[MAX_PATH + 1], path[MAX_PATH];
    if (!GetTempPathW(MAX_PATH + 1, folder) || !GetTempFileNameW(folder, L"kln", 0, path)) {
        return INVALID_HANDLE_VALUE;
    }
    return CreateFileW(path, GENERIC_READ | GENERIC_WRITE, 0, NULL, CREATE_ALWAYS,
                       FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE, NULL);
}

/* A file that OneDrive keeps in the cloud is a reparse point too, and no link. */
static file_type type_of(HANDLE handle, DWORD attributes) {
    FILE_ATTRIBUTE_TAG_INFO tag;
    if (attributes & FILE_ATTRIBUTE_REPARSE_POINT &&
        GetFileInformationByHandleEx(handle, FileAttributeTagInfo, &tag, sizeof tag) &&
        IsReparseTagNameSurrogate(tag.ReparseTag)) {
        return FILE_LINK;
    }
    return attributes & FILE_ATTRIBUTE_DIRECTORY ? FILE_FOLDER : FILE_REGULAR;
}

bool examine_open(HANDLE handle, file_status *status, kiln_error *error) {
    *status = (file_status){0};
    if (GetFileType(handle) != FILE_TYPE_DISK) {
        status->type = FILE_STREAM;
        return true;
    }
    BY_HANDLE_FILE_INFORMATION found;
    FILE_BASIC_INFO times;
    if (!GetFileInformationByHandle(handle, &found) ||
        !GetFileInformationByHandleEx(handle, FileBasicInfo, &times, sizeof times)) {
        return fail_with_last_error(error);
    }
    const DWORD identity[] = {found.dwVolumeSerialNumber, found.nFileIndexHigh,
                              found.nFileIndexLow};
    *status = (file_status){
        .type = type_of(handle, found.dwFileAttributes),
        .identity = kiln_hash(identity, sizeof identity, 0),
        .size = (uint64_t)found.nFileSizeHigh << 32 | found.nFileSizeLow,
        .modified = timestamp_of(times.LastWriteTime.QuadPart),
        .changed = timestamp_of(times.ChangeTime.QuadPart),
    };
    /* FAT has no such time. */
    status->changed = status->changed ? status->changed : status->modified;
    return true;
}

static bool examine(const char *path, DWORD flags, file_status *status, kiln_error *error) {
    HANDLE handle = open_existing(path, FILE_READ_ATTRIBUTES, flags);
    if (handle == INVALID_HANDLE_VALUE) {
        *status = (file_status){0};
        return fail_with_last_error(error);
    }
    bool examined = examine_open(handle, status, error);
    CloseHandle(handle);
    return examined;
}

bool file_examine(const char *path, file_status *status, kiln_error *error) {
    return examine(path, 0, status, error);
}

bool file_examine_link(const char *path, file_status *status, kiln_error *error) {
    return examine(path, FILE_FLAG_OPEN_REPARSE_POINT, status, error);
}

bool system_open(const char *path, kiln_file *file, file_status *status, kiln_error *error) {
    HANDLE handle;
    for (int tries = 0; (handle = open_existing(path, GENERIC_READ, 0)) == INVALID_HANDLE_VALUE;) {
        if (GetLastError() != ERROR_SHARING_VIOLATION || !should_try_again(&tries)) {
            return fail_with_last_error(error);
        }
    }
    if (!examine_open(handle, status, error) || !file_check_regular(status, error)) {
        CloseHandle(handle);
        return false;
    }
    file->handle = (intptr_t)handle;
    return true;
}

static DWORD one_transfer(size_t size) {
    return size < KILN_MAX_TRANSFER ? (DWORD)size : KILN_MAX_TRANSFER;
}

bool system_read(const kiln_file *file, char *buffer, size_t *size, kiln_error *error) {
    size_t done = 0;
    for (DWORD count = 1; done < *size && count != 0; done += count) {
        if (!ReadFile((HANDLE)file->handle, buffer + done, one_transfer(*size - done), &count,
                      NULL)) {
            return fail_with_last_error(error);
        }
    }
    *size = done;
    return true;
}

bool write_whole(HANDLE handle, uint64_t offset, const void *bytes, size_t size,
                 kiln_error *error) {
    DWORD count = 0;
    for (size_t done = 0; done < size; done += count) {
        uint64_t start = offset + done;
        OVERLAPPED place = {.Offset = (DWORD)start, .OffsetHigh = (DWORD)(start >> 32)};
        if (!WriteFile(handle, (const char *)bytes + done, one_transfer(size - done), &count,
                       &place)) {
            return fail_with_last_error(error);
        }
    }
    return true;
}

void file_overwrite_private(const char *path, const void *bytes, size_t size) {
    HANDLE handle =
        CreateFileW(widen(path).units, GENERIC_WRITE | FILE_READ_ATTRIBUTES, KILN_SHARE_ALL, NULL,
                    OPEN_ALWAYS, FILE_ATTRIBUTE_HIDDEN | FILE_FLAG_OPEN_REPARSE_POINT, NULL);
    if (handle == INVALID_HANDLE_VALUE) {
        return;
    }
    file_status status;
    FILE_END_OF_FILE_INFO end = {.EndOfFile.QuadPart = (LONGLONG)size};
    bool torn = examine_open(handle, &status, NULL) && status.type == FILE_REGULAR &&
                !(write_whole(handle, 0, bytes, size, NULL) &&
                  SetFileInformationByHandle(handle, FileEndOfFileInfo, &end, sizeof end));
    CloseHandle(handle);
    if (torn) {
        file_remove(path);
    }
}

void file_remove(const char *path) {
    DeleteFileW(widen(path).units);
}

void file_set_modified(const char *path, timestamp time) {
    HANDLE handle = open_existing(path, FILE_WRITE_ATTRIBUTES, 0);
    if (handle != INVALID_HANDLE_VALUE) {
        uint64_t ticks = (uint64_t)ticks_of(time ? time : timestamp_now());
        SetFileTime(handle, NULL, NULL, &(FILETIME){(DWORD)ticks, (DWORD)(ticks >> 32)});
        CloseHandle(handle);
    }
}

/* It gives the end of a chain of links, and nothing for one that leads nowhere. */
const char *link_read(kiln_arena *arena, const char *path) {
    file_status status;
    bool missing;
    bool is_link = file_examine_link(path, &status, NULL) && status.type == FILE_LINK;
    return is_link ? system_resolve(arena, path, &missing) : NULL;
}

bool link_make(const char *path, const char *target, kiln_error *error) {
    (void)path, (void)target;
    return kiln_fail(error, KILN_ERROR_IO, "making a link takes a privilege on Windows");
}

#include "compiler/os/folder.h"

#include "compiler/os/windows/private.h"
#include "compiler/support/path.h"

#include <wchar.h>

bool folder_list(kiln_arena *arena, const char *path, folder_entries *entries, kiln_error *error) {
    *entries = (folder_entries){0};
    WIN32_FIND_DATAW item;
    HANDLE search = FindFirstFileExW(widen(path_join(arena, path, "*")).units, FindExInfoBasic,
                                     &item, FindExSearchNameMatch, NULL, 0);
    if (search == INVALID_HANDLE_VALUE) {
        /* An empty drive has not even "." in it. */
        return GetLastError() == ERROR_FILE_NOT_FOUND || fail_with_last_error(error);
    }
    do {
        if (wcscmp(item.cFileName, L".") != 0 && wcscmp(item.cFileName, L"..") != 0) {
            DWORD unusual = FILE_ATTRIBUTE_DIRECTORY | FILE_ATTRIBUTE_REPARSE_POINT;
            *list_add(arena, entries) =
                (folder_entry){narrow(arena, item.cFileName, wcslen(item.cFileName)),
                               !(item.dwFileAttributes & unusual)};
        }
    } while (FindNextFileW(search, &item));
    bool whole = GetLastError() == ERROR_NO_MORE_FILES || fail_with_last_error(error);
    FindClose(search);
    entries->count = whole ? entries->count : 0;
    return whole;
}

bool folder_make(const char *path, kiln_error *error) {
    if (is_folder(path)) {
        return true;
    }
    kiln_arena arena = {0};
    bool above = path_is_top(path) || folder_make(path_folder(&arena, path), error);
    kiln_arena_free(&arena);
    if (!above || CreateDirectoryW(widen(path).units, NULL)) {
        return above;
    }
    DWORD cause = GetLastError();
    /* Another build may have made it meanwhile. */
    return is_folder(path) ||
           kiln_fail(error, KILN_ERROR_IO, "%s",
                     cause == ERROR_ALREADY_EXISTS ? "Not a directory"
                                                   : kiln_system_message_of(cause).text);
}

/* Paths, between UTF-8 and the system. */
#include "compiler/support/path.h"
#include "compiler/os/location.h"
#include "compiler/os/system.h"
#include "compiler/os/windows/private.h"

#include <wchar.h>

wide_path widen(const char *path) {
    wide_path wide;
    if (!kiln_path_widen(*path ? path : ".", wide.units)) {
        wide.units[0] = L'\0';
    }
    return wide;
}

char *narrow(kiln_arena *arena, const wchar_t *units, size_t count) {
    int size = WideCharToMultiByte(CP_UTF8, 0, units, (int)count, NULL, 0, NULL, NULL);
    char *text = arena_new(arena, char, (size_t)size + 1);
    WideCharToMultiByte(CP_UTF8, 0, units, (int)count, text, size, NULL, NULL);
    return text;
}

const char *system_resolve(kiln_arena *arena, const char *path, bool *missing) {
    HANDLE handle = open_existing(path, 0, 0);
    if (handle == INVALID_HANDLE_VALUE) {
        *missing = GetLastError() == ERROR_FILE_NOT_FOUND;
        return NULL;
    }
    wide_path final;
    DWORD length = GetFinalPathNameByHandleW(handle, final.units, KILN_PATH_UNITS, 0);
    CloseHandle(handle);
    /* Some RAM disks and virtual drives cannot say. */
    if (length == 0 || length >= KILN_PATH_UNITS) {
        return location_as_named(arena, path);
    }
    char *found = narrow(arena, final.units, length);
    path_adopt(found);
    return found;
}

const char *location_as_named(kiln_arena *arena, const char *path) {
    wide_path whole = widen(path);
    char *found =
        whole.units[0] ? narrow(arena, whole.units, wcslen(whole.units)) : arena_text(arena, path);
    path_adopt(found);
    return path_normalize(arena, found);
}

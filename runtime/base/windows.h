/* Between UTF-8 and Windows's wide API, for os_windows.c and the tools' calls to the system. */
#ifndef KILN_BASE_WINDOWS_H
#define KILN_BASE_WINDOWS_H

#include <stdbool.h>

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

/* Nobody is kept from reading, writing, renaming or deleting a file that Kiln has open. */
#define KILN_SHARE_ALL (FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE)

enum {
    KILN_PATH_UNITS = 4096,
    KILN_PATH_BYTES = 3 * KILN_PATH_UNITS,
    KILN_MAX_TRANSFER = 1 << 30, /* ReadFile and WriteFile count in 32 bits */
};

/* Makes the path absolute, in the \\?\ form that is not held to 260 characters; a device's starts
 * with \\.\ instead. Like the system's own functions, it leaves a failure in GetLastError. */
bool kiln_path_widen(const char *path, wchar_t wide[KILN_PATH_UNITS]);

typedef struct kiln_system_message {
    char text[768];
} kiln_system_message;

/* In the user's language, and with no full stop. */
kiln_system_message kiln_system_message_of(DWORD cause);

#endif

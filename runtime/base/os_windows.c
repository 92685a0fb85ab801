#include "runtime/base/os.h"

#ifdef _WIN32

#include "runtime/base/checked.h"
#include "runtime/base/error.h"
#include "runtime/base/hash.h"
#include "runtime/base/windows.h"

#include <errno.h>
#include <process.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

_Static_assert(sizeof(kiln_mutex) == sizeof(SRWLOCK), "os.h stands in for windows.h");
_Static_assert(sizeof(kiln_condition) == sizeof(CONDITION_VARIABLE), "the same");

#define VERBATIM L"\\\\?\\"
#define VERBATIM_SHARE VERBATIM L"UNC"

/* With room to spare for either prefix. */
static bool make_absolute(const char *path, wchar_t whole[KILN_PATH_UNITS]) {
    const DWORD room = KILN_PATH_UNITS - KILN_COUNT(VERBATIM_SHARE);
    wchar_t given[KILN_PATH_UNITS];
    if (!MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, given, KILN_PATH_UNITS)) {
        SetLastError(strlen(path) < room ? ERROR_INVALID_NAME : ERROR_FILENAME_EXCED_RANGE);
        return false;
    }
    DWORD length = GetFullPathNameW(given, room, whole, NULL);
    if (length >= room) {
        SetLastError(ERROR_FILENAME_EXCED_RANGE);
    }
    return length > 0 && length < room;
}

static void replace_start(wchar_t *text, size_t length, const wchar_t *start) {
    wmemmove(text + wcslen(start), text + length, wcslen(text + length) + 1);
    wmemcpy(text, start, wcslen(start));
}

bool kiln_path_widen(const char *path, wchar_t wide[KILN_PATH_UNITS]) {
    if (!make_absolute(path, wide)) {
        return false;
    }
    if (wide[1] == L':') {
        replace_start(wide, 0, VERBATIM);
    } else if (wcsncmp(wide, VERBATIM, 4) != 0 && wcsncmp(wide, L"\\\\.\\", 4) != 0) {
        replace_start(wide, 1, VERBATIM_SHARE);
    }
    return true;
}

kiln_system_message kiln_system_message_of(DWORD cause) {
    kiln_system_message message = {0};
    wchar_t wide[sizeof message.text / 3];
    DWORD length = FormatMessageW(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS |
                                      FORMAT_MESSAGE_MAX_WIDTH_MASK,
                                  NULL, cause, 0, wide, KILN_COUNT(wide), NULL);
    while (length > 0 && wcschr(L". \r\n", wide[length - 1])) {
        length--;
    }
    if (!WideCharToMultiByte(CP_UTF8, 0, wide, (int)length, message.text, sizeof message.text - 1,
                             NULL, NULL)) {
        snprintf(message.text, sizeof message.text, "Windows error %lu", cause);
    }
    return message;
}

/* Leaves the cause of a failure in GetLastError. */
static HANDLE open_shared(const char *path, DWORD access) {
    wchar_t wide[KILN_PATH_UNITS];
    if (!kiln_path_widen(path, wide)) {
        return INVALID_HANDLE_VALUE;
    }
    return CreateFileW(wide, access, KILN_SHARE_ALL, NULL, OPEN_EXISTING, 0, NULL);
}

bool kiln_file_open(kiln_file *file, const char *path, kiln_error *error) {
    HANDLE handle = open_shared(path, GENERIC_READ);
    if (handle == INVALID_HANDLE_VALUE) {
        kiln_system_message cause = kiln_system_message_of(GetLastError());
        return kiln_fail(error, KILN_ERROR_IO, "cannot open the file: %s", cause.text);
    }
    LARGE_INTEGER size;
    if (GetFileType(handle) != FILE_TYPE_DISK || !GetFileSizeEx(handle, &size)) {
        CloseHandle(handle);
        return kiln_fail(error, KILN_ERROR_IO, "not a regular file");
    }
    *file = (kiln_file){(intptr_t)handle, (uint64_t)size.QuadPart};
    return true;
}

bool kiln_file_read_at(const kiln_file *file, uint64_t offset, void *buffer, size_t size) {
    size_t done = 0;
    while (done < size) {
        /* Each read names its own offset, so threads do not depend on the handle's. */
        uint64_t start = offset + done;
        OVERLAPPED place = {.Offset = (DWORD)start, .OffsetHigh = (DWORD)(start >> 32)};
        DWORD wanted = size - done < KILN_MAX_TRANSFER ? (DWORD)(size - done) : KILN_MAX_TRANSFER;
        DWORD got;
        if (!ReadFile((HANDLE)file->handle, (char *)buffer + done, wanted, &got, &place) || !got) {
            return false;
        }
        done += got;
    }
    return true;
}

void kiln_file_close(kiln_file *file) {
    CloseHandle((HANDLE)file->handle);
}

const char *kiln_path_anchor(const char *path, kiln_arena *arena, kiln_error *error) {
    wchar_t whole[KILN_PATH_UNITS];
    char text[KILN_PATH_BYTES];
    bool known = make_absolute(path, whole) &&
                 WideCharToMultiByte(CP_UTF8, 0, whole, -1, text, sizeof text, NULL, NULL);
    return kiln_arena_copy_text(arena, known ? text : path, error);
}

uint64_t kiln_file_signature(const char *path) {
    /* A folder's listing lags behind a file that is open for writing; a handle does not. */
    HANDLE handle = open_shared(path, FILE_READ_ATTRIBUTES);
    if (handle == INVALID_HANDLE_VALUE) {
        return 0;
    }
    BY_HANDLE_FILE_INFORMATION identity;
    FILE_BASIC_INFO times;
    bool known = GetFileInformationByHandle(handle, &identity) &&
                 GetFileInformationByHandleEx(handle, FileBasicInfo, &times, sizeof times);
    CloseHandle(handle);
    if (!known) {
        return 0;
    }
    const int64_t facts[] = {
        identity.dwVolumeSerialNumber, identity.nFileIndexHigh, identity.nFileIndexLow,
        identity.nFileSizeHigh,        identity.nFileSizeLow,   times.LastWriteTime.QuadPart,
        times.ChangeTime.QuadPart,
    };
    return kiln_hash(facts, sizeof facts, 0) | 1;
}

/* Large pages need a privilege that games do not have. */
void *kiln_heap_allocate(size_t size) {
    return malloc(size);
}

void kiln_mutex_init(kiln_mutex *mutex) {
    InitializeSRWLock((SRWLOCK *)mutex);
}

void kiln_mutex_destroy(kiln_mutex *mutex) {
    (void)mutex;
}

void kiln_mutex_lock(kiln_mutex *mutex) {
    AcquireSRWLockExclusive((SRWLOCK *)mutex);
}

void kiln_mutex_unlock(kiln_mutex *mutex) {
    ReleaseSRWLockExclusive((SRWLOCK *)mutex);
}

void kiln_condition_init(kiln_condition *condition) {
    InitializeConditionVariable((CONDITION_VARIABLE *)condition);
}

void kiln_condition_destroy(kiln_condition *condition) {
    (void)condition;
}

void kiln_condition_wait(kiln_condition *condition, kiln_mutex *mutex) {
    kiln_condition_wait_for(condition, mutex, INFINITE);
}

void kiln_condition_wait_for(kiln_condition *condition, kiln_mutex *mutex, uint32_t milliseconds) {
    SleepConditionVariableSRW((CONDITION_VARIABLE *)condition, (SRWLOCK *)mutex, milliseconds, 0);
}

void kiln_condition_wake_all(kiln_condition *condition) {
    WakeAllConditionVariable((CONDITION_VARIABLE *)condition);
}

static unsigned __stdcall run_thread(void *user) {
    const kiln_thread *thread = user;
    thread->run(thread->user);
    return 0;
}

bool kiln_thread_start(kiln_thread *thread, void *(*run)(void *), void *user, kiln_error *error) {
    *thread = (kiln_thread){.run = run, .user = user};
    thread->handle = (HANDLE)_beginthreadex(NULL, 0, run_thread, thread, 0, NULL);
    return thread->handle ||
           kiln_fail(error, KILN_ERROR_MEMORY, "cannot start a thread: %s", strerror(errno));
}

void kiln_thread_join(kiln_thread thread) {
    WaitForSingleObject(thread.handle, INFINITE);
    CloseHandle(thread.handle);
}

uint32_t kiln_core_count(void) {
    DWORD_PTR cores, all;
    uint32_t count = 0;
    if (GetProcessAffinityMask(GetCurrentProcess(), &cores, &all)) {
        for (; cores; cores &= cores - 1) {
            count++;
        }
    }
    return count ? count : 1;
}

double kiln_now_ms(void) {
    LARGE_INTEGER ticks, per_second;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&per_second);
    return (double)ticks.QuadPart * 1e3 / (double)per_second.QuadPart;
}

#endif

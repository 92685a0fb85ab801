#include "compiler/os/amendment.h"

#include "compiler/os/windows/private.h"

static bool has_one_name(HANDLE handle) {
    BY_HANDLE_FILE_INFORMATION found;
    return GetFileInformationByHandle(handle, &found) && found.nNumberOfLinks == 1;
}

bool amendment_open(amendment *file, const char *path, file_status *status) {
    HANDLE handle = CreateFileW(widen(path).units, GENERIC_WRITE | FILE_READ_ATTRIBUTES,
                                FILE_SHARE_READ | FILE_SHARE_DELETE, NULL, OPEN_EXISTING, 0, NULL);
    if (handle == INVALID_HANDLE_VALUE) {
        return false;
    }
    file->handle = (intptr_t)handle;
    bool ok = has_one_name(handle) && examine_open(handle, status, NULL);
    if (!ok) {
        amendment_close(file);
    }
    return ok;
}

bool amendment_write(const amendment *file, uint64_t offset, const void *bytes, size_t size,
                     kiln_error *error) {
    return write_whole((HANDLE)file->handle, offset, bytes, size, error);
}

void amendment_close(amendment *file) {
    CloseHandle((HANDLE)file->handle);
    file->handle = -1;
}

/* What the POSIX files share. The notifier and unnamed files need Linux. */
#ifndef COMPILER_OS_POSIX_PRIVATE_H
#define COMPILER_OS_POSIX_PRIVATE_H

#include "compiler/os/file.h"
#include "runtime/base/error.h"

#include <time.h>

bool fail_with_errno(kiln_error *error);

static inline const char *system_path(const char *path) {
    return *path ? path : ".";
}

bool examine_open(int descriptor, file_status *status, kiln_error *error);
bool write_whole(int descriptor, uint64_t offset, const void *bytes, size_t size,
                 kiln_error *error);

timestamp timestamp_of(struct timespec time);

/* Readable once the process has been asked to stop; -1 before process_catch_stop. */
int stop_descriptor(void);

#endif

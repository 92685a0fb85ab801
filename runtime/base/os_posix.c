#include "runtime/base/os.h"

#ifndef _WIN32

#include "runtime/base/error.h"
#include "runtime/base/hash.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

bool kiln_file_open(kiln_file *file, const char *path, kiln_error *error) {
    /* Without O_NONBLOCK, a pipe in the file's place would hang the caller. */
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0) {
        return kiln_fail(error, KILN_ERROR_IO, "cannot open the file: %s", strerror(errno));
    }
    struct stat status;
    if (fstat(descriptor, &status) != 0 || !S_ISREG(status.st_mode)) {
        close(descriptor);
        return kiln_fail(error, KILN_ERROR_IO, "not a regular file");
    }
    *file = (kiln_file){descriptor, (uint64_t)status.st_size};
    return true;
}

bool kiln_file_read_at(const kiln_file *file, uint64_t offset, void *buffer, size_t size) {
    size_t done = 0;
    while (done < size) {
        ssize_t got =
            pread((int)file->handle, (char *)buffer + done, size - done, (off_t)(offset + done));
        if (got > 0) {
            done += (size_t)got;
        } else if (got == 0 || errno != EINTR) {
            return false;
        }
    }
    return true;
}

void kiln_file_close(kiln_file *file) {
    close((int)file->handle);
}

const char *kiln_path_anchor(const char *path, kiln_arena *arena, kiln_error *error) {
    char folder[4096];
    if (path[0] == '/' || !path[0] || !getcwd(folder, sizeof folder)) {
        return kiln_arena_copy_text(arena, path, error);
    }
    size_t size = strlen(folder) + strlen(path) + sizeof "/";
    char *whole = kiln_arena_allocate(arena, size, 1, error);
    if (whole) {
        snprintf(whole, size, "%s/%s", folder[1] ? folder : "", path);
    }
    return whole;
}

uint64_t kiln_file_signature(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) {
        return 0;
    }
    const int64_t facts[] = {
        (int64_t)status.st_dev, (int64_t)status.st_ino, status.st_size,
        status.st_mtim.tv_sec,  status.st_mtim.tv_nsec, status.st_ctim.tv_sec,
        status.st_ctim.tv_nsec,
    };
    return kiln_hash(facts, sizeof facts, 0) | 1;
}

void *kiln_heap_allocate(size_t size) {
#ifdef __EMSCRIPTEN__
    return malloc(size);
#else
    const size_t huge_page = 2 << 20;
    /* Whole huge pages only, the last of which is half used, or three quarters if it is alone. */
    size_t covered = (size + huge_page / (size > huge_page ? 2 : 4)) / huge_page * huge_page;
    if (covered == 0) {
        return malloc(size);
    }
    void *block = NULL;
    if (posix_memalign(&block, huge_page, size > covered ? size : covered) != 0) {
        return NULL;
    }
    madvise(block, covered, MADV_HUGEPAGE);
    return block;
#endif
}

void kiln_mutex_init(kiln_mutex *mutex) {
    pthread_mutex_init(mutex, NULL);
}

void kiln_mutex_destroy(kiln_mutex *mutex) {
    pthread_mutex_destroy(mutex);
}

void kiln_mutex_lock(kiln_mutex *mutex) {
    pthread_mutex_lock(mutex);
}

void kiln_mutex_unlock(kiln_mutex *mutex) {
    pthread_mutex_unlock(mutex);
}

void kiln_condition_init(kiln_condition *condition) {
    pthread_condattr_t attributes;
    pthread_condattr_init(&attributes);
    pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC);
    pthread_cond_init(condition, &attributes);
    pthread_condattr_destroy(&attributes);
}

void kiln_condition_destroy(kiln_condition *condition) {
    pthread_cond_destroy(condition);
}

void kiln_condition_wait(kiln_condition *condition, kiln_mutex *mutex) {
    pthread_cond_wait(condition, mutex);
}

void kiln_condition_wait_for(kiln_condition *condition, kiln_mutex *mutex, uint32_t milliseconds) {
    struct timespec deadline;
    clock_gettime(CLOCK_MONOTONIC, &deadline);
    int64_t nanoseconds = deadline.tv_nsec + (int64_t)milliseconds * 1000000;
    deadline.tv_sec += nanoseconds / 1000000000;
    deadline.tv_nsec = nanoseconds % 1000000000;
    pthread_cond_timedwait(condition, mutex, &deadline);
}

void kiln_condition_wake_all(kiln_condition *condition) {
    pthread_cond_broadcast(condition);
}

bool kiln_thread_start(kiln_thread *thread, void *(*run)(void *), void *user, kiln_error *error) {
    int failure = pthread_create(thread, NULL, run, user);
    return failure == 0 ||
           kiln_fail(error, KILN_ERROR_MEMORY, "cannot start a thread: %s", strerror(failure));
}

void kiln_thread_join(kiln_thread thread) {
    pthread_join(thread, NULL);
}

uint32_t kiln_core_count(void) {
#ifdef __EMSCRIPTEN__
    return 1;
#else
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? (uint32_t)CPU_COUNT(&cores) : 1;
#endif
}

double kiln_now_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

#endif

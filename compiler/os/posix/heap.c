#include "compiler/os/heap.h"

#include "compiler/os/file.h"
#include "compiler/support/path.h"

#include <malloc.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

#define PLENTY ((uint64_t)4 << 30)

typedef struct small_text {
    char text[4096];
} small_text;

/* Empty if there is no such file. */
static small_text read_small(const char *path) {
    small_text file;
    size_t size = sizeof file.text - 1;
    file.text[file_read_start(path, file.text, &size, NULL) ? size : 0] = '\0';
    return file;
}

/* From a line such as "VmRSS: 12 kB". */
static uint64_t bytes_after(const char *text, const char *label, uint64_t otherwise) {
    const char *line = strstr(text, label);
    return line ? strtoull(line + strlen(label), NULL, 10) << 10 : otherwise;
}

static uint64_t least(uint64_t a, uint64_t b) {
    return a < b ? a : b;
}

static uint64_t left_of(uint64_t limit, uint64_t used) {
    return limit - least(limit, used);
}

static uint64_t own_limit(int resource) {
    struct rlimit limit;
    bool limited = getrlimit(resource, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY;
    return limited ? limit.rlim_cur : UINT64_MAX;
}

/* The lowest limit of the control group whose path follows `label`, and of those above it. */
static uint64_t group_limit(const char *groups, const char *label, const char *top,
                            const char *name) {
    const char *line = strstr(groups, label);
    if (!line) {
        return UINT64_MAX;
    }
    kiln_arena arena = {0};
    line += strlen(label);
    uint64_t limit = UINT64_MAX;
    for (const char *group = arena_slice(&arena, line, strcspn(line, "\n"));;) {
        small_text file = read_small(arena_format(&arena, "%s/%s/%s", top, group, name));
        uint64_t stated = strtoull(file.text, NULL, 10); /* 0 for "max" */
        limit = stated ? least(limit, stated) : limit;
        if (!group[0] || group[0] == '/') {
            break;
        }
        group = path_folder(&arena, group);
    }
    kiln_arena_free(&arena);
    return limit;
}

static uint64_t container_limit(void) {
    small_text groups = read_small("/proc/self/cgroup");
    return least(
        group_limit(groups.text, "0::/", "/sys/fs/cgroup", "memory.max"),
        group_limit(groups.text, ":memory:/", "/sys/fs/cgroup/memory", "memory.limit_in_bytes"));
}

size_t heap_available(void) {
    small_text machine = read_small("/proc/meminfo");
    small_text own = read_small("/proc/self/status");
    uint64_t room = bytes_after(machine.text, "MemAvailable:", SIZE_MAX);
    room = least(room, left_of(container_limit(), bytes_after(own.text, "VmRSS:", 0)));
    room = least(room, left_of(own_limit(RLIMIT_AS), bytes_after(own.text, "VmSize:", 0)));
    room = least(room, left_of(own_limit(RLIMIT_DATA), bytes_after(own.text, "VmData:", 0)));
    return (size_t)least(room, SIZE_MAX);
}

void heap_tune(void) {
    /* These limits count the address space of each thread's arena, which is never given back. */
    bool limited = least(own_limit(RLIMIT_AS), own_limit(RLIMIT_DATA)) < UINT64_MAX;
    if (limited) {
        mallopt(M_ARENA_MAX, 1);
    }
    bool keep = !limited && heap_available() >= PLENTY;
    mallopt(M_MMAP_THRESHOLD, keep ? 32 << 20 : 1 << 20);
    mallopt(M_TRIM_THRESHOLD, keep ? 128 << 20 : 4 << 20);
}

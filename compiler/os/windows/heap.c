#include "compiler/os/heap.h"

#include "compiler/os/windows/private.h"

size_t heap_available(void) {
    MEMORYSTATUSEX memory = {.dwLength = sizeof memory};
    if (!GlobalMemoryStatusEx(&memory)) {
        return SIZE_MAX;
    }
    /* The second is what this process may still commit. */
    return memory.ullAvailPhys < memory.ullAvailPageFile ? memory.ullAvailPhys
                                                         : memory.ullAvailPageFile;
}

/* The system's heap has no such settings. */
void heap_tune(void) {
}

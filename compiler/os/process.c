/* The part of process.h that is the same on every system. */
#include "compiler/os/process.h"

#include <stdlib.h>

const char *process_setting(const char *name) {
    const char *value = getenv(name);
    return value ? value : "";
}

typedef void (*new_handler)(void);

/* std::set_new_handler, by its name in the Itanium ABI. Weak, since not every program has C++. */
__attribute__((weak)) new_handler
set_new_handler(new_handler handler) __asm__("_ZSt15set_new_handlerPFvvE");

void process_report_failed_new(void) {
    if (set_new_handler) {
        set_new_handler(end_for_lack_of_memory);
    }
}

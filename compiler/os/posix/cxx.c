#include "compiler/os/process.h"

typedef void (*new_handler)(void);

/* std::set_new_handler, by its name in the Itanium ABI. Weak, since not every program has C++. */
__attribute__((weak)) new_handler
set_new_handler(new_handler handler) __asm__("_ZSt15set_new_handlerPFvvE");

void process_report_failed_new(void) {
    if (set_new_handler) {
        set_new_handler(end_for_lack_of_memory);
    }
}

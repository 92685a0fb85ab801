#include "cmd/kilnview/ui/embedded.h"

__asm__(".pushsection .rodata\n"
        "catalogue_start: .incbin \"cmd/kilnview/assets.kcat\"\n"
        "catalogue_end:\n"
        ".popsection");

__attribute__((visibility("hidden"))) extern const char catalogue_start[], catalogue_end[];

kiln_bytes embedded_catalogue(void) {
    return (kiln_bytes){catalogue_start, (uintptr_t)catalogue_end - (uintptr_t)catalogue_start};
}

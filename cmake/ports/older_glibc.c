/* Debian 12's archives call three functions that came after glibc 2.34. With these in their place,
 * the programs also run on RHEL 9 and Ubuntu 22.04. */
#include <dlfcn.h>
#include <link.h>
#include <stdlib.h>
#include <sys/random.h>

/* So that no library that is loaded later takes them for the C library's. */
#define HIDDEN __attribute__((visibility("hidden")))

/* Expat salts its hashes with a few bytes. */
HIDDEN void arc4random_buf(void *buf, size_t size) {
    if (getentropy(buf, size) != 0) {
        abort();
    }
}

HIDDEN uint32_t arc4random(void) {
    uint32_t number;
    arc4random_buf(&number, sizeof number);
    return number;
}

typedef struct search {
    uintptr_t address;
    void *unwind_table;
} search;

static int search_object(struct dl_phdr_info *object, size_t size, void *user) {
    (void)size;
    search *wanted = user;
    int found = 0;
    wanted->unwind_table = NULL;
    for (int i = 0; i < object->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &object->dlpi_phdr[i];
        uintptr_t start = object->dlpi_addr + segment->p_vaddr;
        found |= segment->p_type == PT_LOAD && wanted->address - start < segment->p_memsz;
        if (segment->p_type == PT_GNU_EH_FRAME) {
            wanted->unwind_table = (void *)start;
        }
    }
    return found;
}

/* Only libgcc calls it, when C++ throws, and reads only the one field. */
HIDDEN int _dl_find_object(void *address, struct dl_find_object *result) {
    search wanted = {(uintptr_t)address, NULL};
    int found = dl_iterate_phdr(search_object, &wanted);
    *result = (struct dl_find_object){.dlfo_eh_frame = wanted.unwind_table};
    return found ? 0 : -1;
}

#include "runtime/base/object.h"

void kiln_object_init(kiln_object *object, void (*destroy)(void *object)) {
    atomic_init(&object->references, 1);
    object->destroy = destroy;
}

bool kiln_object_revive(kiln_object *object) {
    size_t references = atomic_load(&object->references);
    while (references > 0) {
        if (atomic_compare_exchange_weak(&object->references, &references, references + 1)) {
            return true;
        }
    }
    return false;
}

void *(kiln_retain)(const void *object) {
    kiln_object *header = (kiln_object *)object;
    if (header) {
        atomic_fetch_add_explicit(&header->references, 1, memory_order_relaxed);
    }
    return header;
}

void(kiln_release)(const void *object) {
    kiln_object *header = (kiln_object *)object;
    if (header && atomic_fetch_sub_explicit(&header->references, 1, memory_order_acq_rel) == 1) {
        header->destroy(header);
    }
}

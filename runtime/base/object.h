/* The reference count behind kiln_retain and kiln_release. */
#ifndef KILN_BASE_OBJECT_H
#define KILN_BASE_OBJECT_H

#include <kiln/core.h>

#include <stdatomic.h>

/* The first member of every shared object. */
typedef struct kiln_object {
    atomic_size_t references;
    void (*destroy)(void *object); /* on whichever thread drops the last reference */
} kiln_object;

/* Starts with one reference. */
void kiln_object_init(kiln_object *object, void (*destroy)(void *object));

/* For Kiln's private shared objects, which the public names refuse. */
#define kiln_object_retain (kiln_retain)
#define kiln_object_release (kiln_release)

/* For caches that hold no reference: false if the last one has already been dropped. */
bool kiln_object_revive(kiln_object *object);

#endif

/* An allocator that counts, and fails when told to. */
#ifndef TESTS_SUPPORT_ALLOCATOR_H
#define TESTS_SUPPORT_ALLOCATOR_H

#include <kiln/core.h>

#include <stdatomic.h>

typedef struct allocations {
    atomic_size_t made;    /* calls so far, failed ones included */
    atomic_size_t live;    /* blocks not yet freed */
    atomic_size_t bytes;   /* in those blocks */
    atomic_size_t peak;    /* the most that `bytes` has been */
    atomic_size_t fail_at; /* the call that brings `made` to this fails; 0 for none */
} allocations;

kiln_allocator counting_allocator(allocations *counts);

#endif

/* Values as bytes, for the cache. Only the program that packed them reads them, so they lie as they
 * do in memory. */
#ifndef COMPILER_CACHE_PARCEL_H
#define COMPILER_CACHE_PARCEL_H

#include "compiler/support/memory.h"
#include "runtime/format/record.h"

/* Zeroed, it is empty. */
typedef struct parcel {
    kiln_buffer bytes;
} parcel;

void parcel_put(parcel *to, const void *bytes, size_t size);
void parcel_put_number(parcel *to, uint64_t number);
/* `text` may be NULL. */
void parcel_put_text(parcel *to, const char *text);
void parcel_put_asset(parcel *to, const kiln_record_type *type, const void *info);
void parcel_free(parcel *self);

/* What is taken points into the parcel's bytes. Past their end it is zero, and `failed` is set. */
typedef struct parcel_reader {
    const char *at, *end;
    bool failed;
} parcel_reader;

const void *parcel_take(parcel_reader *from, uint64_t size);
void parcel_take_copy(parcel_reader *from, void *value, size_t size);
uint64_t parcel_take_number(parcel_reader *from);
const char *parcel_take_text(parcel_reader *from);
void parcel_take_asset(parcel_reader *from, const kiln_record_type *type, kiln_arena *arena,
                       void *info);

static inline bool parcel_has_more(const parcel_reader *from) {
    return !from->failed && from->at < from->end;
}

#endif

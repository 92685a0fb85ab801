/* The assets of one kind as the bytes of a section. */
#ifndef KILN_FORMAT_CODING_H
#define KILN_FORMAT_CODING_H

#include "runtime/format/record.h"

/* Zero bytes that must follow what is decoded. No field reads further past the end than this, so
 * the decoder checks its place once a field and not once a byte. */
#define KILN_DECODE_PADDING 32

enum {
    KILN_TAIL_REACH = 127, /* an asset may reuse one of the last so many tails */
    /* Reused tails may add up to this many times the bytes before them, so that whatever walks the
     * assets still takes time in proportion to the file. */
    KILN_TAIL_REUSE_RATIO = 16,
};

/* Appends to `out`. */
bool kiln_assets_encode(kiln_list assets, kiln_buffer *out, const kiln_allocator *allocator,
                        kiln_error *error);

/* The fewest bytes that a record takes in a file of this version, since a field takes one. */
uint32_t kiln_record_least_size(const kiln_record_type *type, uint32_t version);

/* Fills the items of `assets` from exactly `size` bytes. Texts point into those, and lists into
 * `arena`. Each field is checked by itself; how they relate is the caller's to check. */
bool kiln_assets_decode(kiln_list assets, uint32_t version, const uint8_t *bytes, size_t size,
                        kiln_arena *arena, kiln_error *error);

#endif

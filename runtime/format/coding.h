/* Lists of records as the bytes of a section. */
#ifndef KILN_FORMAT_CODING_H
#define KILN_FORMAT_CODING_H

#include "runtime/format/record.h"

/* Zero bytes that must follow what is decoded. No field reads further past the end than this, so
 * the decoder checks its place once a field and not once a byte. */
#define KILN_DECODE_PADDING 80

/* Appends to `out`. */
bool kiln_list_encode(kiln_list list, kiln_buffer *out, const kiln_allocator *allocator,
                      kiln_error *error);

/* Decodes assets of list->type from exactly `size` bytes. Texts point into those, and the rest
 * into `arena`. Each field is checked by itself; how they relate is the caller's to check. */
bool kiln_list_decode(kiln_list *list, const uint8_t *bytes, size_t size, kiln_arena *arena,
                      kiln_error *error);

#endif

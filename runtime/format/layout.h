/* The catalogue file: a header with a table of sections, the payloads, then the sections.
 * docs/catalogue-format.md has the bytes.
 *
 * The metadata comes last so that a writer can stream. It
 *   1. starts with `end = KILN_HEADER_SIZE`;
 *   2. calls kiln_payload_place for each distinct payload, in an order that the inputs alone decide
 *      (any will do), and writes it at its offset, from any thread;
 *   3. calls kiln_contents_encode, and writes the metadata at `end` and the header at 0.
 * Bytes that it skips must read as zero, as the holes of a new file do. */
#ifndef KILN_FORMAT_LAYOUT_H
#define KILN_FORMAT_LAYOUT_H

#include "runtime/base/memory.h"

#include <kiln/catalogue.h>

enum {
    KILN_FORMAT_VERSION = 1,
    KILN_HEADER_SIZE = 224, /* as this version writes it, with its table */
    KILN_PAYLOAD_ALIGNMENT = 64,
};

/* Sets the payload's offset to the first aligned one from `*end`, and moves `*end` past it. */
void kiln_payload_place(kiln_payload *payload, uint64_t *end);

/* Fills `header` and the empty buffer `metadata`, which belongs at `end` and finishes the file.
 * Fails only for lack of memory: it is opening that judges the contents. */
bool kiln_contents_encode(const kiln_contents *contents, uint64_t end,
                          uint8_t header[KILN_HEADER_SIZE], kiln_buffer *metadata,
                          const kiln_allocator *allocator, kiln_error *error);

#endif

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

#include "runtime/format/record.h"

enum {
    KILN_MAX_SECTIONS = 100,
    KILN_PAYLOAD_ALIGNMENT = 64,
};

#define KILN_HEADER_SIZE_FOR(section_count) (32 + 40 * (section_count))
#define KILN_HEADER_SIZE KILN_HEADER_SIZE_FOR(KILN_KIND_COUNT) /* as this version writes it */
#define KILN_LIVE_HEADER_SIZE KILN_HEADER_SIZE_FOR(KILN_KIND_COUNT + 1)
#define KILN_LARGEST_HEADER KILN_HEADER_SIZE_FOR(KILN_MAX_SECTIONS)

/* Sets the payload's offset to the first aligned one from `*end`, and moves `*end` past it. */
void kiln_payload_place(kiln_payload *payload, uint64_t *end);

/* Fills `header` and the empty buffer `metadata`, which belongs at `end` and finishes the file.
 * Fails only for lack of memory: it is opening that judges the contents. */
bool kiln_contents_encode(const kiln_contents *contents, uint64_t end,
                          uint8_t header[KILN_HEADER_SIZE], kiln_buffer *metadata,
                          const kiln_allocator *allocator, kiln_error *error);

/* A live file has room after its metadata. Its writer adds payloads and new metadata there, and
 * then rewrites the header, so bytes that belong to no part may be anything. This makes such a
 * file's header from the one that kiln_contents_encode gave. */
void kiln_header_make_live(uint8_t header[KILN_LIVE_HEADER_SIZE], uint64_t file_size);

uint64_t kiln_header_checksum(const uint8_t *header);

typedef struct kiln_section {
    kiln_kind kind;   /* KILN_KIND_COUNT for one that this version skips */
    uint32_t version; /* whose fields its records have */
    uint32_t count;   /* of its assets */
    uint64_t offset;
    uint64_t size;
    uint64_t checksum;
} kiln_section;

typedef struct kiln_header {
    uint32_t version;
    uint32_t size; /* with its table */
    uint64_t checksum;
    bool live;
    uint32_t section_count;
    kiln_section sections[KILN_MAX_SECTIONS]; /* in the file, in order and apart */
} kiln_header;

/* `bytes` is the start of the file: KILN_LARGEST_HEADER bytes, or all of a shorter one. */
bool kiln_header_decode(kiln_header *header, const uint8_t *bytes, uint64_t file_size,
                        kiln_error *error);

/* Whether `bytes` have this checksum; if not, the error says that `what` is damaged. */
bool kiln_checksum_check(const void *bytes, size_t size, uint64_t checksum, const char *what,
                         kiln_error *error);

#endif

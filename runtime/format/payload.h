/* An asset's bulk, such as pixels, as it is stored: as it is, in independent LZ4 blocks, or as
 * small.h says. */
#ifndef KILN_FORMAT_PAYLOAD_H
#define KILN_FORMAT_PAYLOAD_H

#include "runtime/base/error.h"
#include "runtime/format/record.h"

/* `size` is what the payload decodes to. Returns whether to go on. */
typedef bool kiln_payload_visitor(void *user, const kiln_payload *payload, size_t size);

/* Whether a record of this type can own payloads. Only an asset does, in fields of its own. */
bool kiln_record_has_payloads(const kiln_record_type *type);

/* Visits the payloads of a record in the order of its fields, but for those that decode to nothing,
 * which are absent. Returns false if the visitor did. */
bool kiln_record_visit_payloads(const kiln_record_type *type, const void *record,
                                kiln_payload_visitor *visit, void *user);

/* What they decode to in all. */
uint64_t kiln_record_payloads_size(const kiln_record_type *type, const void *record);

/* The most that `size` bytes take when stored, with any codec. */
size_t kiln_payload_bound(size_t size);

/* Stores `size` bytes in `stored`, which holds kiln_payload_bound(size). The result has no offset
 * yet. Only the compiler makes KILN_CODEC_SMALL. */
kiln_payload kiln_payload_encode(kiln_codec codec, const void *bytes, size_t size, void *stored);

/* Whether `stored`, of payload->size bytes, has the payload's checksum. */
bool kiln_payload_check(const kiln_payload *payload, const void *stored, kiln_error *error);

/* What a payload decodes to, and where. */
typedef struct kiln_decoding {
    void *bytes;
    size_t size;
    size_t wanted;                /* all that `bytes` holds: `size`, or an image's level 0 */
    const kiln_image_info *image; /* that owns the payload, or NULL for another kind */
    const kiln_allocator *allocator;
} kiln_decoding;

/* It is safe on any input, but does not look at the checksum. */
bool kiln_payload_decode(const kiln_payload *payload, const void *stored,
                         const kiln_decoding *decoding, kiln_error *error);

static inline bool kiln_decoding_fail(const kiln_decoding *decoding, kiln_error *error) {
    return kiln_fail(error, KILN_ERROR_DAMAGED, "the payload does not decode to %zu bytes",
                     decoding->size);
}

/* What its offset is a multiple of. */
uint64_t kiln_payload_alignment(const kiln_payload *payload);

/* Whether a payload of this size and codec could hold `size` bytes. */
bool kiln_payload_plausible(const kiln_payload *payload, size_t size);

#endif

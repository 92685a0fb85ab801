/* An image's pixels as they are stored: as they are, or in independent LZ4 blocks. */
#ifndef KILN_FORMAT_PAYLOAD_H
#define KILN_FORMAT_PAYLOAD_H

#include <kiln/image.h>

/* The most that `size` bytes take when stored, with any codec. */
size_t kiln_payload_bound(size_t size);

/* Stores `size` bytes in `stored`, which holds kiln_payload_bound(size). The result has no offset
 * yet. */
kiln_payload kiln_payload_encode(kiln_codec codec, const void *pixels, size_t size, void *stored);

/* Whether `stored`, of payload->size bytes, has the payload's checksum. */
bool kiln_payload_check(const kiln_payload *payload, const void *stored, kiln_error *error);

/* Decodes exactly `size` bytes. It is safe on any input, but does not look at the checksum. */
bool kiln_payload_decode(const kiln_payload *payload, const void *stored, void *pixels, size_t size,
                         kiln_error *error);

/* The same for only the first `wanted` of those bytes, which is all that `pixels` need hold. */
bool kiln_payload_decode_start(const kiln_payload *payload, const void *stored, void *pixels,
                               size_t size, size_t wanted, kiln_error *error);

/* Whether a payload of this size and codec could hold `size` bytes. */
bool kiln_payload_plausible(const kiln_payload *payload, size_t size);

#endif

#include "runtime/format/payload.h"

#include "runtime/base/hash.h"
#include "runtime/format/bytes.h"
#include "runtime/format/layout.h"
#include "runtime/format/small.h"

#include <lz4.h>
#include <string.h>

enum {
    BLOCK_SIZE = 1 << 20, /* decoded */
    PREFIX_SIZE = 4,      /* before each block: its stored size */
    MOST_FRAMING = 64,    /* that any codec adds to a block */
    ACCELERATION = 4,     /* looking for a match once a pixel is a fifth faster, and 5% larger */
    BEST_RATIO = 255,     /* that LZ4 can reach */
};

static bool is_payload(const kiln_field *field) {
    return field->decoded_size != NULL;
}

bool kiln_record_has_payloads(const kiln_record_type *type) {
    return kiln_record_has(type, is_payload);
}

bool kiln_record_visit_payloads(const kiln_record_type *type, const void *record,
                                kiln_payload_visitor *visit, void *user) {
    for (const kiln_field *field = type->fields; field < type->fields + type->field_count;
         field++) {
        size_t size = is_payload(field) ? field->decoded_size(record) : 0;
        if (size > 0 && !visit(user, kiln_field_at(field, record), size)) {
            return false;
        }
    }
    return true;
}

static bool add_size(void *user, const kiln_payload *payload, size_t size) {
    (void)payload;
    *(uint64_t *)user += size;
    return true;
}

uint64_t kiln_record_payloads_size(const kiln_record_type *type, const void *record) {
    uint64_t total = 0;
    kiln_record_visit_payloads(type, record, add_size, &total);
    return total;
}

static size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

size_t kiln_payload_bound(size_t size) {
    /* LZ4 is faster when it has room for its worst case, which any one block may need. */
    size_t spare = LZ4_COMPRESSBOUND(BLOCK_SIZE) - BLOCK_SIZE;
    return size + (size / BLOCK_SIZE + 1) * MOST_FRAMING + spare;
}

bool kiln_payload_plausible(const kiln_payload *payload, size_t size) {
    if (payload->codec == KILN_CODEC_NONE) {
        return payload->size == size;
    }
    size_t ratio = payload->codec == KILN_CODEC_SMALL ? KILN_SMALL_BEST_RATIO : BEST_RATIO;
    return payload->size > size / ratio && payload->size <= kiln_payload_bound(size);
}

/* A block that would not shrink is stored as it is. Returns the bytes written. */
static size_t encode_block(const char *bytes, size_t size, uint8_t *stored) {
    char *body = (char *)stored + PREFIX_SIZE;
    int room = LZ4_compressBound((int)size);
    size_t packed = (size_t)LZ4_compress_fast(bytes, body, (int)size, room, ACCELERATION);
    if (packed >= size) {
        memcpy(body, bytes, size);
        packed = size;
    }
    kiln_store32(stored, (uint32_t)packed);
    return PREFIX_SIZE + packed;
}

kiln_payload kiln_payload_encode(kiln_codec codec, const void *bytes, size_t size, void *stored) {
    size_t used = 0;
    if (codec == KILN_CODEC_NONE) {
        memcpy(stored, bytes, size);
        used = size;
    } else {
        for (size_t done = 0; done < size; done += BLOCK_SIZE) {
            used += encode_block((const char *)bytes + done, smaller(size - done, BLOCK_SIZE),
                                 (uint8_t *)stored + used);
        }
    }
    return (kiln_payload){.size = used, .checksum = kiln_hash(stored, used, 0), .codec = codec};
}

bool kiln_payload_check(const kiln_payload *payload, const void *stored, kiln_error *error) {
    return kiln_checksum_check(stored, (size_t)payload->size, payload->checksum, "payload", error);
}

static bool decode_block(const char *body, size_t packed, char *bytes, size_t size, size_t wanted) {
    if (packed == size) {
        memcpy(bytes, body, wanted);
        return true;
    }
    int got = wanted == size
                  ? LZ4_decompress_safe(body, bytes, (int)packed, (int)size)
                  : LZ4_decompress_safe_partial(body, bytes, (int)packed, (int)wanted, (int)wanted);
    return got == (int)wanted;
}

static bool decode_blocks(const uint8_t *stored, size_t left, char *bytes, size_t size,
                          size_t wanted) {
    for (size_t done = 0; done < wanted; done += BLOCK_SIZE) {
        if (left < PREFIX_SIZE) {
            return false;
        }
        size_t block = smaller(size - done, BLOCK_SIZE);
        size_t packed = kiln_load32(stored);
        if (packed > smaller(block, left - PREFIX_SIZE) ||
            !decode_block((const char *)stored + PREFIX_SIZE, packed, bytes + done, block,
                          smaller(wanted - done, block))) {
            return false;
        }
        stored += PREFIX_SIZE + packed;
        left -= PREFIX_SIZE + packed;
    }
    return left == 0 || wanted < size;
}

bool kiln_payload_decode(const kiln_payload *payload, const void *stored,
                         const kiln_decoding *decoding, kiln_error *error) {
    if (!kiln_payload_plausible(payload, decoding->size)) {
        return kiln_decoding_fail(decoding, error);
    }
    if (payload->codec == KILN_CODEC_SMALL) {
        return kiln_small_decode(stored, (size_t)payload->size, decoding, error);
    }
    if (payload->codec == KILN_CODEC_NONE) {
        memcpy(decoding->bytes, stored, decoding->wanted);
        return true;
    }
    return decode_blocks(stored, (size_t)payload->size, decoding->bytes, decoding->size,
                         decoding->wanted) ||
           kiln_decoding_fail(decoding, error);
}

/* Padding would be a tenth of a small sprite. */
uint64_t kiln_payload_alignment(const kiln_payload *payload) {
    return payload->codec == KILN_CODEC_SMALL ? 1 : KILN_PAYLOAD_ALIGNMENT;
}

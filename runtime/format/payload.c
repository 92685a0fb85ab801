#include "runtime/format/payload.h"

#include "runtime/base/error.h"
#include "runtime/base/hash.h"
#include "runtime/format/bytes.h"
#include "runtime/format/layout.h"

#include <lz4.h>
#include <string.h>

enum {
    BLOCK_SIZE = 1 << 20, /* decoded */
    PREFIX_SIZE = 4,      /* before each block: its stored size */
    BEST_RATIO = 255,     /* that LZ4 can reach */
};

bool kiln_record_has_payloads(const kiln_record_type *type) {
    for (const kiln_field *field = type->fields; field < type->fields + type->field_count;
         field++) {
        if (field->decoded_size ||
            (field->type && field->type != type && kiln_record_has_payloads(field->type))) {
            return true;
        }
    }
    return false;
}

static bool visit_field(const kiln_field *field, const void *record, kiln_payload_visitor *visit,
                        void *user) {
    if (field->decoded_size) {
        size_t size = field->decoded_size(record);
        return size == 0 || visit(user, kiln_field_at(field, record), size);
    }
    kiln_list list = field->kind == KILN_FIELD_LIST
                         ? kiln_field_list(field, record)
                         : (kiln_list){field->type, kiln_field_at(field, record), 1};
    uint32_t count = kiln_record_has_payloads(list.type) ? list.count : 0;
    for (uint32_t i = 0; i < count; i++) {
        if (!kiln_record_visit_payloads(list.type, kiln_list_at(list, i), visit, user)) {
            return false;
        }
    }
    return true;
}

bool kiln_record_visit_payloads(const kiln_record_type *type, const void *record,
                                kiln_payload_visitor *visit, void *user) {
    for (const kiln_field *field = type->fields; field < type->fields + type->field_count;
         field++) {
        if (field->type && !visit_field(field, record, visit, user)) {
            return false;
        }
    }
    return true;
}

static size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

size_t kiln_payload_bound(size_t size) {
    /* LZ4 is faster when it has room for its worst case, which any one block may need. */
    size_t spare = LZ4_COMPRESSBOUND(BLOCK_SIZE) - BLOCK_SIZE;
    return size + (size / BLOCK_SIZE + 1) * PREFIX_SIZE + spare;
}

bool kiln_payload_plausible(const kiln_payload *payload, size_t size) {
    if (payload->codec == KILN_CODEC_NONE) {
        return payload->size == size;
    }
    return payload->size > size / BEST_RATIO && payload->size <= kiln_payload_bound(size);
}

/* A block that would not shrink is stored as it is. Returns the bytes written. */
static size_t encode_block(const char *pixels, size_t size, uint8_t *stored) {
    char *body = (char *)stored + PREFIX_SIZE;
    int room = LZ4_compressBound((int)size);
    size_t packed = (size_t)LZ4_compress_default(pixels, body, (int)size, room);
    if (packed >= size) {
        memcpy(body, pixels, size);
        packed = size;
    }
    kiln_store32(stored, (uint32_t)packed);
    return PREFIX_SIZE + packed;
}

kiln_payload kiln_payload_encode(kiln_codec codec, const void *pixels, size_t size, void *stored) {
    size_t used = 0;
    if (codec == KILN_CODEC_NONE) {
        memcpy(stored, pixels, size);
        used = size;
    } else {
        for (size_t done = 0; done < size; done += BLOCK_SIZE) {
            used += encode_block((const char *)pixels + done, smaller(size - done, BLOCK_SIZE),
                                 (uint8_t *)stored + used);
        }
    }
    return (kiln_payload){.size = used, .checksum = kiln_hash(stored, used, 0), .codec = codec};
}

bool kiln_payload_check(const kiln_payload *payload, const void *stored, kiln_error *error) {
    return kiln_checksum_check(stored, (size_t)payload->size, payload->checksum, "pixels", error);
}

static bool decode_block(const char *body, size_t packed, char *pixels, size_t size,
                         size_t wanted) {
    if (packed == size) {
        memcpy(pixels, body, wanted);
        return true;
    }
    int got = wanted == size ? LZ4_decompress_safe(body, pixels, (int)packed, (int)size)
                             : LZ4_decompress_safe_partial(body, pixels, (int)packed, (int)wanted,
                                                           (int)wanted);
    return got == (int)wanted;
}

static bool decode_blocks(const uint8_t *stored, size_t left, char *pixels, size_t size,
                          size_t wanted) {
    for (size_t done = 0; done < wanted; done += BLOCK_SIZE) {
        if (left < PREFIX_SIZE) {
            return false;
        }
        size_t block = smaller(size - done, BLOCK_SIZE);
        size_t packed = kiln_load32(stored);
        if (packed > smaller(block, left - PREFIX_SIZE) ||
            !decode_block((const char *)stored + PREFIX_SIZE, packed, pixels + done, block,
                          smaller(wanted - done, block))) {
            return false;
        }
        stored += PREFIX_SIZE + packed;
        left -= PREFIX_SIZE + packed;
    }
    return left == 0 || wanted < size;
}

bool kiln_payload_decode_start(const kiln_payload *payload, const void *stored, void *pixels,
                               size_t size, size_t wanted, kiln_error *error) {
    bool sound = kiln_payload_plausible(payload, size);
    if (sound && payload->codec == KILN_CODEC_NONE) {
        memcpy(pixels, stored, wanted);
    } else if (sound) {
        sound = decode_blocks(stored, (size_t)payload->size, pixels, size, wanted);
    }
    return sound ||
           kiln_fail(error, KILN_ERROR_DAMAGED, "the pixels do not decode to %zu bytes", size);
}

bool kiln_payload_decode(const kiln_payload *payload, const void *stored, void *pixels, size_t size,
                         kiln_error *error) {
    return kiln_payload_decode_start(payload, stored, pixels, size, size, error);
}

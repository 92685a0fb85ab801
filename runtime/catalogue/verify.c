#include "runtime/catalogue/private.h"

enum {
    PADDING_PIECE = 4096
};

/* Goes through the file from its start to its end. */
typedef struct verifier {
    const kiln_catalogue *catalogue;
    bool decode;
    uint64_t position;
    kiln_buffer stored;
    kiln_buffer decoded;
    kiln_error *error;
} verifier;

static bool verify_padding(verifier *walk, uint64_t end) {
    walk->position = walk->catalogue->header.live ? end : walk->position;
    while (walk->position < end) {
        uint64_t size = end - walk->position < PADDING_PIECE ? end - walk->position : PADDING_PIECE;
        const uint8_t *bytes =
            kiln_catalogue_fetch(walk->catalogue, walk->position, size, &walk->stored, walk->error);
        if (!bytes) {
            return false;
        }
        for (size_t i = 0; i < size; i++, walk->position++) {
            if (bytes[i] != 0) {
                return kiln_fail(walk->error, KILN_ERROR_DAMAGED,
                                 "the padding at offset %llu is not zero",
                                 (unsigned long long)walk->position);
            }
        }
    }
    return true;
}

static bool verify_header(verifier *walk) {
    kiln_header now;
    if (!kiln_catalogue_read_header(walk->catalogue, &now, walk->error)) {
        return false;
    }
    return now.checksum == walk->catalogue->header.checksum ||
           kiln_fail(walk->error, KILN_ERROR_DAMAGED, "the file was overwritten while it was open");
}

static bool verify_payload(verifier *walk, const kiln_owned_payload *owned) {
    if (!verify_padding(walk, owned->payload->offset)) {
        return false;
    }
    if (walk->decode && !kiln_buffer_reserve(&walk->decoded, &walk->catalogue->arena.allocator,
                                             owned->size, walk->error)) {
        return false;
    }
    return kiln_catalogue_decode_payload(walk->catalogue, owned, walk->decoded.data, owned->size,
                                         &walk->stored, walk->error) ||
           kiln_blame_owner(owned, walk->error);
}

static bool verify_section(verifier *walk, const kiln_section *section) {
    if (!verify_padding(walk, section->offset)) {
        return false;
    }
    walk->position += section->size;
    const uint8_t *bytes = kiln_catalogue_fetch(walk->catalogue, section->offset, section->size,
                                                &walk->stored, walk->error);
    return bytes && kiln_checksum_check(bytes, (size_t)section->size, section->checksum, "metadata",
                                        walk->error);
}

/* Opening compared the sizes, but a file can grow afterwards. */
static bool verify_end(verifier *walk) {
    const kiln_catalogue *catalogue = walk->catalogue;
    bool is_file = catalogue->source.user == &catalogue->file;
    uint8_t byte = 0;
    if (is_file && kiln_file_read_at(&catalogue->file, catalogue->source.size, &byte, 1)) {
        return kiln_fail(walk->error, KILN_ERROR_DAMAGED, "the file grew while it was open");
    }
    return verify_padding(walk, catalogue->source.size);
}

static bool verify_metadata(verifier *walk) {
    const kiln_header *header = &walk->catalogue->header;
    bool sound = header->live || verify_header(walk);
    for (uint32_t i = 0; sound && i < header->section_count; i++) {
        sound = verify_section(walk, &header->sections[i]);
    }
    return sound && verify_end(walk);
}

static bool verify(const kiln_catalogue *catalogue, bool decode, uint32_t part, uint32_t part_count,
                   kiln_error *error) {
    verifier walk = {catalogue, decode, catalogue->header.size, .error = error};
    uint64_t part_size = catalogue->source.size / part_count + 1;
    bool sound = true;
    for (size_t i = 0; sound && i < catalogue->payload_count; i++) {
        const kiln_owned_payload *owned = &catalogue->payloads[i];
        sound = owned->payload->offset / part_size != part || verify_payload(&walk, owned);
        walk.position = owned->payload->offset + owned->payload->size;
    }
    sound = sound && (part > 0 || verify_metadata(&walk));
    kiln_buffer_free(&walk.stored, &catalogue->arena.allocator);
    kiln_buffer_free(&walk.decoded, &catalogue->arena.allocator);
    return sound || kiln_catalogue_blame(catalogue, error);
}

bool kiln_catalogue_verify(const kiln_catalogue *catalogue, kiln_error *error) {
    if (!kiln_have(catalogue, "the catalogue", error)) {
        return false;
    }
    for (uint32_t i = 0; i < catalogue->part_count; i++) {
        if (!kiln_catalogue_verify(catalogue->parts[i], error)) {
            return false;
        }
    }
    return catalogue->parts || verify(catalogue, true, 0, 1, error);
}

bool kiln_catalogue_verify_bytes(const kiln_catalogue *catalogue, uint32_t part,
                                 uint32_t part_count, kiln_error *error) {
    return verify(catalogue, false, part, part_count, error);
}

/* The part of the file that opening leaves unread: where it lies, reading it, and verifying it. */
#include "runtime/catalogue/private.h"

#include "runtime/base/checked.h"
#include "runtime/format/payload.h"

#include <stdlib.h>

enum {
    PADDING_PIECE = 4096
};

static int by_offset(const void *a, const void *b) {
    uint64_t first = (*(const kiln_image_info *const *)a)->payload.offset;
    uint64_t second = (*(const kiln_image_info *const *)b)->payload.offset;
    return (first > second) - (first < second);
}

static bool share_payload(const kiln_image_info *a, const kiln_image_info *b) {
    return a->payload.offset == b->payload.offset && a->payload.size == b->payload.size &&
           a->payload.checksum == b->payload.checksum && a->payload.codec == b->payload.codec &&
           kiln_image_size(a) == kiln_image_size(b);
}

/* Payloads lie between the header and the first section. */
static uint64_t payloads_end(const kiln_catalogue *catalogue) {
    const kiln_header *header = &catalogue->header;
    return header->section_count ? header->sections[0].offset : catalogue->source.size;
}

bool kiln_catalogue_list_payloads(kiln_catalogue *catalogue, kiln_error *error) {
    uint32_t count = catalogue->contents.image_count;
    const kiln_image_info **images =
        kiln_arena_allocate(&catalogue->arena, count, sizeof *images, error);
    if (!images) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        images[i] = &catalogue->contents.images[i];
    }
    qsort(images, count, sizeof *images, by_offset);

    uint32_t kept = 0;
    uint64_t end = catalogue->header.size;
    for (uint32_t i = 0; i < count; i++) {
        const kiln_payload *payload = &images[i]->payload;
        if (kept > 0 && share_payload(images[kept - 1], images[i])) {
            continue;
        }
        if (payload->offset < end || payload->offset % KILN_PAYLOAD_ALIGNMENT != 0 ||
            !kiln_range_fits(payload->offset, payload->size, payloads_end(catalogue))) {
            kiln_fail(error, KILN_ERROR_DAMAGED, "its payload is out of place");
            return kiln_blame(error, "image", images[i]->id.text);
        }
        end = payload->offset + payload->size;
        images[kept++] = images[i];
    }
    catalogue->stored_images = images;
    catalogue->stored_image_count = kept;
    return true;
}

/* Lends a range of the file: where it lies if that is in memory, else read into `scratch`. */
static const uint8_t *fetch(const kiln_catalogue *catalogue, uint64_t offset, uint64_t size,
                            kiln_buffer *scratch, kiln_error *error) {
    if (catalogue->memory) {
        return catalogue->memory + offset;
    }
    scratch->size = 0;
    size_t wanted = size < SIZE_MAX ? (size_t)size : SIZE_MAX;
    uint8_t *bytes = kiln_buffer_extend(scratch, &catalogue->arena.allocator, wanted, error);
    return bytes && kiln_catalogue_read(catalogue, offset, bytes, wanted, error) ? bytes : NULL;
}

/* Without `pixels`, only checks the checksum. */
static bool read_pixels(const kiln_catalogue *catalogue, const kiln_image_info *image, void *pixels,
                        kiln_buffer *scratch, kiln_error *error) {
    const kiln_payload *payload = &image->payload;
    if (pixels && payload->codec == KILN_CODEC_NONE) {
        return kiln_catalogue_read_payload(catalogue, payload, pixels, error);
    }
    const uint8_t *stored = fetch(catalogue, payload->offset, payload->size, scratch, error);
    return stored && kiln_payload_check(payload, stored, error) &&
           (!pixels || kiln_payload_decode(payload, stored, pixels, kiln_image_size(image), error));
}

bool kiln_catalogue_read_payload(const kiln_catalogue *catalogue, const kiln_payload *payload,
                                 void *stored, kiln_error *error) {
    return kiln_catalogue_read(catalogue, payload->offset, stored, (size_t)payload->size, error) &&
           kiln_payload_check(payload, stored, error);
}

/* `image` may be a copy of the catalogue's own. */
static bool check_request(const kiln_catalogue *catalogue, const kiln_image_info *image,
                          const void *pixels, size_t size, kiln_error *error) {
    const kiln_image_info *own = kiln_catalogue_find_image(catalogue, image->id, NULL);
    if (!own || !share_payload(own, image)) {
        return kiln_fail(error, KILN_ERROR_ARGUMENT, "it belongs to another catalogue");
    }
    return (pixels && size >= kiln_image_size(image)) ||
           kiln_fail(error, KILN_ERROR_ARGUMENT, "it takes %zu bytes, and the buffer has %zu",
                     kiln_image_size(image), pixels ? size : 0);
}

bool kiln_catalogue_read_image(const kiln_catalogue *catalogue, const kiln_image_info *image,
                               void *pixels, size_t size, kiln_error *error) {
    if (!image) {
        return kiln_fail(error, KILN_ERROR_ARGUMENT, "the image is null");
    }
    kiln_buffer scratch = {0};
    bool done = check_request(catalogue, image, pixels, size, error) &&
                read_pixels(catalogue, image, pixels, &scratch, error);
    kiln_buffer_free(&scratch, &catalogue->arena.allocator);
    if (!done) {
        kiln_blame(error, "image", image->id.text);
        return kiln_catalogue_blame(catalogue, error);
    }
    return true;
}

/* Goes through the file from its start to its end. */
typedef struct verifier {
    const kiln_catalogue *catalogue;
    bool decode;
    uint64_t position;
    kiln_buffer stored;
    kiln_buffer pixels;
    kiln_error *error;
} verifier;

static bool verify_padding(verifier *walk, uint64_t end) {
    while (walk->position < end) {
        uint64_t size = end - walk->position < PADDING_PIECE ? end - walk->position : PADDING_PIECE;
        const uint8_t *bytes =
            fetch(walk->catalogue, walk->position, size, &walk->stored, walk->error);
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
    walk->position = now.size;
    return now.checksum == walk->catalogue->header.checksum ||
           kiln_fail(walk->error, KILN_ERROR_DAMAGED, "the file was overwritten while it was open");
}

static bool verify_payload(verifier *walk, const kiln_image_info *image) {
    if (!verify_padding(walk, image->payload.offset)) {
        return false;
    }
    if (walk->decode && !kiln_buffer_reserve(&walk->pixels, &walk->catalogue->arena.allocator,
                                             kiln_image_size(image), walk->error)) {
        return false;
    }
    walk->position += image->payload.size;
    return read_pixels(walk->catalogue, image, walk->pixels.data, &walk->stored, walk->error) ||
           kiln_blame(walk->error, "image", image->id.text);
}

static bool verify_section(verifier *walk, const kiln_section *section) {
    if (!verify_padding(walk, section->offset)) {
        return false;
    }
    walk->position += section->size;
    const uint8_t *bytes =
        fetch(walk->catalogue, section->offset, section->size, &walk->stored, walk->error);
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

static bool verify(const kiln_catalogue *catalogue, bool decode, kiln_error *error) {
    verifier walk = {.catalogue = catalogue, .decode = decode, .error = error};
    bool sound = verify_header(&walk);
    for (uint32_t i = 0; sound && i < catalogue->stored_image_count; i++) {
        sound = verify_payload(&walk, catalogue->stored_images[i]);
    }
    for (uint32_t i = 0; sound && i < catalogue->header.section_count; i++) {
        sound = verify_section(&walk, &catalogue->header.sections[i]);
    }
    sound = sound && verify_end(&walk);
    kiln_buffer_free(&walk.stored, &catalogue->arena.allocator);
    kiln_buffer_free(&walk.pixels, &catalogue->arena.allocator);
    return sound || kiln_catalogue_blame(catalogue, error);
}

bool kiln_catalogue_verify(const kiln_catalogue *catalogue, kiln_error *error) {
    return verify(catalogue, true, error);
}

bool kiln_catalogue_verify_bytes(const kiln_catalogue *catalogue, kiln_error *error) {
    return verify(catalogue, false, error);
}

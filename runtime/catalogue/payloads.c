/* The part of the file that opening leaves unread: where it lies, and reading it. */
#include "runtime/catalogue/private.h"

#include "runtime/assets/rules.h"
#include "runtime/format/payload.h"

#include <stdlib.h>

/* All that says how an image's bytes are read, as one number. */
static uint64_t shape_of(const kiln_image_info *image) {
    return (uint64_t)image->width << 48 | (uint64_t)image->height << 32 | image->level_count << 24 |
           (uint32_t)image->cube << 16 | (uint32_t)image->color_space << 8 | (uint32_t)image->alpha;
}

static int by_offset_and_shape(const void *a, const void *b) {
    const kiln_image_info *first = *(const kiln_image_info *const *)a;
    const kiln_image_info *second = *(const kiln_image_info *const *)b;
    int order = kiln_order_numbers(first->payload.offset, second->payload.offset);
    return order ? order : kiln_order_numbers(shape_of(first), shape_of(second));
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

static bool check_place(const kiln_catalogue *catalogue, const kiln_image_info *image,
                        const kiln_image_info *previous, kiln_error *error) {
    const kiln_payload *payload = &image->payload;
    uint64_t start =
        previous ? previous->payload.offset + previous->payload.size : catalogue->header.size;
    return kiln_rule(payload->offset >= start && payload->offset % KILN_PAYLOAD_ALIGNMENT == 0 &&
                         kiln_range_fits(payload->offset, payload->size, payloads_end(catalogue)),
                     error, "its payload is out of place");
}

/* Textures are shared by content hash, so without this one payload could fill any GPU. */
static bool check_twin(const kiln_image_info *image, const kiln_image_info *twin,
                       kiln_error *error) {
    return kiln_rule(shape_of(image) != shape_of(twin) || image->content_hash == twin->content_hash,
                     error, "it has the pixels of \"%s\", but another content hash", twin->id.text);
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
    qsort(images, count, sizeof *images, by_offset_and_shape);

    uint32_t kept = 0;
    const kiln_image_info *previous = NULL;
    for (uint32_t i = 0; i < count; i++) {
        const kiln_image_info *image = images[i];
        bool shared = previous && share_payload(previous, image);
        if (!(shared ? check_twin(image, previous, error)
                     : check_place(catalogue, image, previous, error))) {
            return kiln_blame(error, "image", image->id.text);
        }
        if (!shared) {
            images[kept++] = image;
        }
        previous = image;
    }
    catalogue->stored_images = images;
    catalogue->stored_image_count = kept;
    return true;
}

const uint8_t *kiln_catalogue_fetch(const kiln_catalogue *catalogue, uint64_t offset, uint64_t size,
                                    kiln_buffer *scratch, kiln_error *error) {
    if (catalogue->memory) {
        return catalogue->memory + offset;
    }
    scratch->size = 0;
    size_t wanted = size < SIZE_MAX ? (size_t)size : SIZE_MAX;
    uint8_t *bytes = kiln_buffer_extend(scratch, &catalogue->arena.allocator, wanted, error);
    return bytes && kiln_catalogue_read(catalogue, offset, bytes, wanted, error) ? bytes : NULL;
}

bool kiln_catalogue_read_pixels(const kiln_catalogue *catalogue, const kiln_image_info *image,
                                void *pixels, kiln_buffer *scratch, kiln_error *error) {
    const kiln_payload *payload = &image->payload;
    if (pixels && payload->codec == KILN_CODEC_NONE) {
        return kiln_catalogue_read_payload(catalogue, payload, pixels, error);
    }
    const uint8_t *stored =
        kiln_catalogue_fetch(catalogue, payload->offset, payload->size, scratch, error);
    return stored && kiln_payload_check(payload, stored, error) &&
           (!pixels || kiln_payload_decode(payload, stored, pixels, kiln_image_size(image), error));
}

bool kiln_catalogue_read_payload(const kiln_catalogue *catalogue, const kiln_payload *payload,
                                 void *stored, kiln_error *error) {
    return kiln_catalogue_read(catalogue, payload->offset, stored, (size_t)payload->size, error) &&
           kiln_payload_check(payload, stored, error);
}

/* The catalogue whose file has the image's pixels. */
static const kiln_catalogue *holder_of(const kiln_catalogue *catalogue,
                                       const kiln_image_info *image) {
    const kiln_image_info *listed = kiln_catalogue_find_image(catalogue, image->id, NULL);
    for (uint32_t i = 0; listed && i < catalogue->part_count; i++) {
        const kiln_image_info *own =
            kiln_catalogue_find_image(catalogue->parts[i], image->id, NULL);
        if (own && own->id.text == listed->id.text) {
            return catalogue->parts[i];
        }
    }
    return catalogue;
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
    if (!kiln_have(catalogue, "the catalogue", error) || !kiln_have(image, "the image", error)) {
        return false;
    }
    catalogue = holder_of(catalogue, image);
    kiln_buffer scratch = {0};
    bool done = check_request(catalogue, image, pixels, size, error) &&
                kiln_catalogue_read_pixels(catalogue, image, pixels, &scratch, error);
    kiln_buffer_free(&scratch, &catalogue->arena.allocator);
    if (!done) {
        kiln_blame(error, "image", image->id.text);
        return kiln_catalogue_blame(catalogue, error);
    }
    return true;
}

#include "runtime/library/staging.h"

#include "runtime/base/checked.h"
#include "runtime/base/error.h"
#include "runtime/catalogue/catalogue.h"

/* Neighbours are written by different threads, so they share no cache line. */
enum {
    RING_ALIGNMENT = 64
};

static bool list_images(kiln_staging *staging, const kiln_generation *generation,
                        const kiln_generation *previous, kiln_error *error) {
    const kiln_allocator *allocator = &generation->arena.allocator;
    kiln_buffer images = {0};
    kiln_map seen = {0};
    bool listed = true;
    for (uint32_t i = 0; listed && i < generation->merged.contents.image_count; i++) {
        kiln_asset *asset = &generation->assets[KILN_KIND_IMAGE][i];
        if (!asset->resident || kiln_map_get(&previous->shared[KILN_SHARED_TEXTURE], asset->hash) ||
            kiln_map_get(&seen, asset->hash)) {
            continue;
        }
        kiln_staged_image image = {
            .asset = asset, .size = kiln_align(kiln_image_size(asset->info), RING_ALIGNMENT)};
        listed = kiln_map_put(&seen, allocator, asset->hash, asset, error) &&
                 kiln_buffer_append(&images, allocator, &image, sizeof image, error);
    }
    kiln_map_free(&seen, allocator);
    staging->images = images.data;
    staging->count = (uint32_t)(images.size / sizeof *staging->images);
    return listed;
}

bool kiln_staging_plan(kiln_staging *staging, const kiln_generation *generation,
                       const kiln_generation *previous, size_t limit, kiln_error *error) {
    if (!list_images(staging, generation, previous, error)) {
        return false;
    }
    if (staging->count == 0) {
        return true;
    }
    uint64_t total = 0;
    for (uint32_t i = 0; i < staging->count; i++) {
        size_t size = staging->images[i].size;
        limit = size > limit ? size : limit;
        total += size;
    }
    staging->capacity = total < limit ? (size_t)total : limit;
    staging->ring = kiln_allocate_raw(&generation->arena.allocator, staging->capacity, error);
    return staging->ring != NULL;
}

void kiln_staging_free(kiln_staging *staging, const kiln_allocator *allocator) {
    kiln_free(allocator, staging->images);
    kiln_free(allocator, staging->ring);
    *staging = (kiln_staging){0};
}

/* Where the next image would go, or SIZE_MAX while there is no room. */
static size_t next_offset(const kiln_staging *staging) {
    if (staging->uploaded == staging->claimed) {
        return 0;
    }
    size_t size = staging->images[staging->claimed].size;
    size_t start = staging->images[staging->uploaded].offset;
    const kiln_staged_image *last = &staging->images[staging->claimed - 1];
    size_t end = last->offset + last->size;
    if (end <= start) {
        return size <= start - end ? end : SIZE_MAX;
    }
    if (size <= staging->capacity - end) {
        return end;
    }
    return size <= start ? 0 : SIZE_MAX;
}

bool kiln_staging_can_claim(const kiln_staging *staging) {
    return staging->claimed < staging->count && next_offset(staging) != SIZE_MAX;
}

kiln_staged_image *kiln_staging_claim(kiln_staging *staging) {
    kiln_staged_image *image = &staging->images[staging->claimed];
    image->offset = next_offset(staging);
    staging->claimed++;
    return image;
}

bool kiln_staging_decode(const kiln_staging *staging, const kiln_staged_image *image,
                         kiln_error *error) {
    return kiln_catalogue_read_image(image->asset->catalogue, image->asset->info,
                                     staging->ring + image->offset, image->size, error);
}

static bool check_payload(const kiln_asset *asset, kiln_buffer *stored,
                          const kiln_allocator *allocator, kiln_error *error) {
    const kiln_image_info *image = asset->info;
    bool intact =
        kiln_buffer_reserve(stored, allocator, (size_t)image->payload.size, error) &&
        kiln_catalogue_read_payload(asset->catalogue, &image->payload, stored->data, error);
    return intact || kiln_blame(error, "image", image->id.text);
}

bool kiln_check_new_payloads(const kiln_generation *generation, kiln_error *error) {
    const kiln_allocator *allocator = &generation->arena.allocator;
    kiln_buffer stored = {0};
    bool intact = true;
    for (uint32_t i = 0; intact && i < generation->change_count; i++) {
        const kiln_change *change = &generation->changes[i];
        kiln_asset *asset = kiln_generation_find(generation, change->kind, change->id, NULL);
        if (change->kind == KILN_KIND_IMAGE && asset && asset->resident) {
            intact = check_payload(asset, &stored, allocator, error);
            asset->failed = !intact;
        }
    }
    kiln_buffer_free(&stored, allocator);
    return intact;
}

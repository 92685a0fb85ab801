#include "runtime/library/staging.h"

#include "runtime/base/checked.h"
#include "runtime/base/error.h"
#include "runtime/format/kinds.h"
#include "runtime/format/payload.h"
#include "runtime/library/kinds.h"

/* Neighbours are written by different threads, so they share no cache line. */
enum {
    RING_ALIGNMENT = 64
};

static bool list_asset(kiln_buffer *list, kiln_kind kind, kiln_asset *asset,
                       const kiln_allocator *allocator, kiln_error *error) {
    uint64_t size = kiln_record_payloads_size(kiln_format_of(kind)->record, asset->info);
    if (size > SIZE_MAX - RING_ALIGNMENT) {
        kiln_fail(error, KILN_ERROR_LIMIT, "it is too large for this machine");
        return kiln_blame(error, kiln_name(&kiln_kind_names, kind), kiln_asset_id(asset).text);
    }
    kiln_staged_asset item = {
        .kind = kind, .asset = asset, .size = kiln_align((size_t)size, RING_ALIGNMENT)};
    return size == 0 || kiln_buffer_append(list, allocator, &item, sizeof item, error);
}

static bool list_kind(kiln_buffer *list, kiln_kind kind, const kiln_generation *generation,
                      kiln_error *error) {
    const kiln_allocator *allocator = &generation->arena.allocator;
    kiln_table seen = {0};
    bool listed = true;
    for (uint32_t i = 0; listed && i < kiln_generation_count(generation, kind); i++) {
        kiln_asset *asset = &generation->assets[kind][i];
        if (asset->resident && !asset->object && !kiln_table_get(&seen, asset->own_hash)) {
            listed = kiln_table_put(&seen, allocator, asset->own_hash, asset, error) &&
                     list_asset(list, kind, asset, allocator, error);
        }
    }
    kiln_table_free(&seen, allocator);
    return listed;
}

static bool is_loaded_payload(const kiln_field *field) {
    return field->decoded_size && !field->on_demand;
}

static bool has_payloads(kiln_kind kind) {
    return kiln_record_has(kiln_format_of(kind)->record, is_loaded_payload);
}

/* In the order of building. */
static bool list_assets(kiln_staging *staging, const kiln_generation *generation,
                        kiln_error *error) {
    kiln_buffer list = {0};
    bool listed = true;
    for (uint32_t i = 0; listed && i < KILN_KIND_COUNT; i++) {
        kiln_kind kind = kiln_dependency_order[i];
        listed = !has_payloads(kind) || !kiln_loader_of(kind)->build ||
                 list_kind(&list, kind, generation, error);
    }
    staging->items = list.data;
    staging->count = (uint32_t)(list.size / sizeof *staging->items);
    return listed;
}

bool kiln_staging_plan(kiln_staging *staging, const kiln_generation *generation, size_t limit,
                       kiln_error *error) {
    if (!list_assets(staging, generation, error)) {
        return false;
    }
    if (staging->count == 0) {
        return true;
    }
    uint64_t total = 0;
    for (uint32_t i = 0; i < staging->count; i++) {
        size_t size = staging->items[i].size;
        limit = size > limit ? size : limit;
        total += size;
    }
    staging->capacity = total < limit ? (size_t)total : limit;
    staging->ring = kiln_allocate_raw(&generation->arena.allocator, staging->capacity, error);
    return staging->ring != NULL;
}

void kiln_staging_free(kiln_staging *staging, const kiln_allocator *allocator) {
    kiln_free(allocator, staging->items);
    kiln_free(allocator, staging->ring);
    *staging = (kiln_staging){0};
}

/* Where the next item would go, or SIZE_MAX while there is no room. */
static size_t next_offset(const kiln_staging *staging) {
    if (staging->consumed == staging->claimed) {
        return 0;
    }
    size_t size = staging->items[staging->claimed].size;
    size_t start = staging->items[staging->consumed].offset;
    const kiln_staged_asset *last = &staging->items[staging->claimed - 1];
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

kiln_staged_asset *kiln_staging_claim(kiln_staging *staging) {
    kiln_staged_asset *item = &staging->items[staging->claimed];
    item->offset = next_offset(staging);
    staging->claimed++;
    return item;
}

bool kiln_staging_decode(const kiln_staging *staging, const kiln_staged_asset *item,
                         kiln_error *error) {
    return kiln_asset_read(item->kind, item->asset, staging->ring + item->offset, error);
}

bool kiln_check_new_payloads(const kiln_generation *generation, kiln_error *error) {
    bool checked[KILN_KIND_COUNT];
    for (kiln_kind kind = 0; kind < KILN_KIND_COUNT; kind++) {
        checked[kind] = has_payloads(kind);
    }
    for (uint32_t i = 0; i < generation->change_count; i++) {
        const kiln_change *change = &generation->changes[i];
        kiln_asset *asset = kiln_generation_find(generation, change->kind, change->id, NULL);
        if (checked[change->kind] && asset && asset->resident &&
            !kiln_asset_read(change->kind, asset, NULL, error)) {
            asset->failed = true;
            return false;
        }
    }
    return true;
}

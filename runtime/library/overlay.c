/* Laying catalogues over each other. */
#include "runtime/library/pairs.h"

/* Lays `layer` over `winners`, whose items have room for both. */
static void lay_over(kiln_asset_list *winners, kiln_asset_list layer, bool keep_existing) {
    /* Moved up, the earlier assets stay ahead of what is written from the start. */
    kiln_asset *earlier = winners->items + layer.count;
    memmove(earlier, winners->items, winners->count * sizeof *earlier);
    kiln_pairs both = {.before = {earlier, winners->count}, .after = layer};
    winners->count = 0;
    const kiln_asset *below, *above;
    while (kiln_pairs_next(&both, &below, &above)) {
        winners->items[winners->count++] = !above || (below && keep_existing) ? *below : *above;
    }
}

static kiln_list layer_list(const kiln_layer *layer, kiln_kind kind) {
    return kiln_contents_list(kiln_catalogue_get_contents(layer->catalogue), kind);
}

/* `winners` and `spare` each have room for every layer's assets. */
static void lay_all(const kiln_generation *generation, kiln_kind kind, kiln_asset_list *winners,
                    kiln_asset *spare) {
    for (uint32_t i = 0; i < generation->layers->count; i++) {
        const kiln_layer *layer = &generation->layers->items[i];
        kiln_list list = layer_list(layer, kind);
        for (uint32_t j = 0; j < list.count; j++) {
            spare[j] = (kiln_asset){.info = kiln_list_at(list, j), .catalogue = layer->catalogue};
        }
        lay_over(winners, (kiln_asset_list){spare, list.count}, layer->keep_existing);
    }
    if (kind == KILN_KIND_MATERIAL) {
        for (uint32_t i = 0; i < generation->manual_count; i++) {
            const kiln_manual_material *manual = &generation->manuals[i];
            spare[i] = (kiln_asset){.info = &manual->info, .object = manual->material};
        }
        lay_over(winners, (kiln_asset_list){spare, generation->manual_count}, false);
    }
}

/* Makes `winners` the generation's assets of that kind. */
static bool adopt(kiln_generation *generation, kiln_kind kind, kiln_asset_list winners,
                  kiln_error *error) {
    size_t size = kiln_contents_list(&generation->catalogue.contents, kind).type->size;
    char *infos = kiln_arena_allocate(&generation->arena, winners.count, size, error);
    if (!infos) {
        return false;
    }
    for (uint32_t i = 0; i < winners.count; i++) {
        memcpy(infos + i * size, winners.items[i].info, size);
        kiln_retain(winners.items[i].object);
    }
    generation->assets[kind] = winners.items;
    kiln_contents_set_list(&generation->catalogue.contents, kind, infos, winners.count);
    return true;
}

static bool overlay_kind(kiln_generation *generation, kiln_kind kind, kiln_error *error) {
    uint64_t most = kind == KILN_KIND_MATERIAL ? generation->manual_count : 0;
    for (uint32_t i = 0; i < generation->layers->count; i++) {
        most += layer_list(&generation->layers->items[i], kind).count;
    }
    if (most == 0) {
        return true;
    }
    if (most > UINT32_MAX / (2 * KILN_KIND_COUNT)) {
        return kiln_fail(error, KILN_ERROR_LIMIT, "the layers have too many assets to count");
    }
    kiln_arena *arena = &generation->arena;
    kiln_asset_list winners = {kiln_arena_allocate(arena, (size_t)most, sizeof(kiln_asset), error),
                               0};
    kiln_asset *spare =
        winners.items ? kiln_allocate(&arena->allocator, (size_t)most, sizeof *spare, error) : NULL;
    if (!spare) {
        return false;
    }
    lay_all(generation, kind, &winners, spare);
    kiln_free(&arena->allocator, spare);
    return adopt(generation, kind, winners, error);
}

static bool list_parts(kiln_generation *generation, kiln_error *error) {
    const kiln_layers *layers = generation->layers;
    const kiln_catalogue **parts =
        kiln_arena_allocate(&generation->arena, layers->count, sizeof *parts, error);
    for (uint32_t i = 0; parts && i < layers->count; i++) {
        parts[generation->catalogue.part_count++] = layers->items[i].catalogue;
    }
    generation->catalogue.parts = parts;
    return parts != NULL;
}

bool kiln_generation_overlay(kiln_generation *generation, kiln_error *error) {
    if (!list_parts(generation, error)) {
        return false;
    }
    for (kiln_kind kind = 0; kind < KILN_KIND_COUNT; kind++) {
        if (!overlay_kind(generation, kind, error)) {
            return false;
        }
    }
    return kiln_index_build(&generation->catalogue.index, &generation->catalogue.contents,
                            &generation->arena, error);
}

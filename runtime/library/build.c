#include "runtime/library/build.h"

#include "runtime/library/kinds.h"

static bool inherit_kind(kiln_generation *generation, const kiln_table *known, kiln_kind kind,
                         kiln_error *error) {
    const kiln_allocator *allocator = &generation->arena.allocator;
    kiln_table *shared = &generation->shared[kind];
    kiln_asset *assets = generation->assets[kind];
    uint32_t count = kiln_generation_count(generation, kind);
    /* With room for all that is known, no put can fail. */
    if (!kiln_table_reserve(shared, allocator, known->count, error)) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        assets[i].object = assets[i].resident ? kiln_table_get(known, assets[i].own_hash) : NULL;
    }
    for (uint32_t i = 0; i < count; i++) {
        kiln_prefetch(kiln_object_ahead((kiln_asset_list){assets, count}, i));
        const void *object = kiln_retain(assets[i].object);
        if (object && !kiln_table_get(shared, assets[i].own_hash)) {
            kiln_table_put(shared, allocator, assets[i].own_hash, kiln_retain(object), NULL);
        }
    }
    return true;
}

bool kiln_generation_inherit(kiln_generation *generation, const kiln_generation *previous,
                             kiln_error *error) {
    bool done = true;
    for (kiln_kind kind = 0; done && kind < KILN_KIND_COUNT; kind++) {
        done = !kiln_loader_of(kind)->hash_content ||
               inherit_kind(generation, &previous->shared[kind], kind, error);
    }
    return done;
}

void *kiln_builder_reuse(const kiln_builder *self, kiln_kind kind, uint64_t hash) {
    void *object = kiln_table_get(&self->generation->shared[kind], hash);
    return kiln_retain(object ? object : kiln_table_get(&self->previous->shared[kind], hash));
}

const void *kiln_builder_share(kiln_builder *self, kiln_kind kind, uint64_t hash,
                               const void *object, kiln_error *error) {
    kiln_table *shared = &self->generation->shared[kind];
    if (!object) {
        return NULL;
    }
    if (kiln_table_get(shared, hash) ||
        !kiln_table_put(shared, &self->generation->arena.allocator, hash, object, error)) {
        kiln_release(object);
    }
    return kiln_table_get(shared, hash);
}

const kiln_asset *kiln_builder_find(const kiln_builder *self, kiln_kind kind, kiln_id id) {
    return kiln_generation_find(self->generation, kind, id, NULL);
}

const kiln_asset *kiln_builder_peek(kiln_builder *self) {
    for (; self->device && self->kinds_built < KILN_KIND_COUNT; self->kinds_built++) {
        kiln_kind kind = kiln_dependency_order[self->kinds_built];
        uint32_t count =
            kiln_loader_of(kind)->build ? kiln_generation_count(self->generation, kind) : 0;
        for (; self->position < count; self->position++) {
            const kiln_asset *asset = &self->generation->assets[kind][self->position];
            if (asset->resident && !asset->object) {
                return asset;
            }
        }
        self->position = 0;
    }
    return NULL;
}

bool kiln_builder_step(kiln_builder *self, const void *payloads, kiln_error *error) {
    kiln_kind kind = kiln_dependency_order[self->kinds_built];
    kiln_asset *asset = &self->generation->assets[kind][self->position];
    asset->object = kiln_loader_of(kind)->build(self, asset, payloads, error);
    asset->failed = !asset->object;
    if (asset->failed && !error->asset[0]) {
        kiln_blame(error, kiln_name(&kiln_kind_names, kind), kiln_asset_id(asset).text);
    }
    return !asset->failed;
}

const kiln_texture **kiln_builder_find_pages(kiln_builder *self, const kiln_id *ids, uint32_t count,
                                             kiln_error *error) {
    const kiln_texture **pages =
        kiln_arena_allocate(&self->generation->arena, count, sizeof *pages, error);
    for (uint32_t i = 0; pages && i < count; i++) {
        pages[i] = kiln_builder_find(self, KILN_KIND_IMAGE, ids[i])->object;
    }
    return pages;
}

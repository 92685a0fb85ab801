#include "runtime/library/build.h"

#include "runtime/library/kinds.h"

void *kiln_builder_reuse(const kiln_builder *self, kiln_kind kind, uint64_t hash) {
    void *object = kiln_map_get(&self->generation->shared[kind], hash);
    return kiln_retain(object ? object : kiln_map_get(&self->previous->shared[kind], hash));
}

const void *kiln_builder_share(kiln_builder *self, kiln_kind kind, uint64_t hash,
                               const void *object, kiln_error *error) {
    kiln_map *shared = &self->generation->shared[kind];
    if (!object) {
        return NULL;
    }
    if (kiln_map_get(shared, hash) ||
        !kiln_map_put(shared, &self->generation->arena.allocator, hash, object, error)) {
        kiln_release(object);
    }
    return kiln_map_get(shared, hash);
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

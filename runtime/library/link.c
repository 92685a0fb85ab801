#include "runtime/library/link.h"

#include "runtime/base/hash.h"
#include "runtime/format/kinds.h"
#include "runtime/library/kinds.h"

const kiln_asset *kiln_linker_follow(kiln_linker *self, kiln_kind kind, kiln_id id) {
    kiln_reference found = {self->asset,
                            kiln_generation_find(self->generation, kind, id, self->error)};
    if (!found.to ||
        !kiln_buffer_append(&self->generation->references, &self->generation->arena.allocator,
                            &found, sizeof found, self->error)) {
        return NULL;
    }
    self->asset->hash = kiln_hash(&found.to->hash, sizeof found.to->hash, self->asset->hash);
    return found.to;
}

bool kiln_linker_blame(kiln_linker *self, kiln_kind kind, const kiln_asset *other) {
    kiln_error longer;
    kiln_error_set(&longer, KILN_OK, NULL, "%s (with %s \"%s\" from %s)", self->error->message,
                   kiln_name(&kiln_kind_names, kind), kiln_asset_id(other).text,
                   other->catalogue ? kiln_catalogue_get_name(other->catalogue)
                                    : "the application");
    memcpy(self->error->message, longer.message, sizeof longer.message);
    return false;
}

static uint64_t own_hash(kiln_kind kind, const kiln_asset *asset) {
    const kiln_kind_loader *loader = kiln_loader_of(kind);
    if (!asset->catalogue) {
        /* The previous generation keeps its material alive, so no other has that address. */
        return kiln_hash(&asset->object, sizeof asset->object, 0);
    }
    return loader->hash_content ? loader->hash_content(asset->info)
                                : kiln_record_hash(kiln_format_of(kind)->record, asset->info);
}

/* Names the asset, unless the check that failed has done so. */
static bool blame_asset(kiln_error *error, kiln_kind kind, kiln_id id) {
    if (error->code != KILN_ERROR_NOT_FOUND && strcmp(error->asset, id.text) == 0) {
        return false;
    }
    error->asset[0] = '\0';
    return kiln_blame(error, kiln_name(&kiln_kind_names, kind), id.text);
}

/* The checksum of the section whose assets are just the generation's of that kind, or 0. */
static uint64_t section_checksum(const kiln_generation *generation, kiln_kind kind) {
    kiln_list all = kiln_contents_list(&generation->catalogue.contents, kind);
    const kiln_catalogue *source = all.count > 0 ? generation->assets[kind][0].catalogue : NULL;
    kiln_list own = source ? kiln_contents_list(&source->contents, kind) : (kiln_list){0};
    if (!source || own.items != all.items || own.count != all.count) {
        return 0;
    }
    const kiln_section *section = source->header.sections;
    while (section->kind != kind) {
        section++;
    }
    const uint64_t facts[] = {section->checksum, section->version, section->count};
    return kiln_hash(facts, sizeof facts, 0);
}

static bool link_kind(kiln_linker *self, const kiln_generation *previous, kiln_kind kind) {
    const kiln_kind_loader *loader = kiln_loader_of(kind);
    uint32_t count = kiln_generation_count(self->generation, kind);
    /* A save seldom changes more than a kind or two, and the others need not be hashed again. */
    uint64_t checksum = section_checksum(self->generation, kind);
    bool as_before = checksum != 0 && checksum == section_checksum(previous, kind);
    for (uint32_t i = 0; i < count; i++) {
        kiln_asset *asset = &self->generation->assets[kind][i];
        asset->own_hash = as_before ? previous->assets[kind][i].own_hash : own_hash(kind, asset);
        asset->hash = asset->own_hash;
        self->asset = asset;
        if (loader->link && asset->catalogue && !loader->link(self, asset->info)) {
            return blame_asset(self->error, kind, kiln_asset_id(asset));
        }
    }
    return true;
}

bool kiln_generation_link(kiln_generation *generation, const kiln_generation *previous,
                          kiln_error *error) {
    kiln_linker self = {.generation = generation, .error = error};
    bool linked = true;
    for (uint32_t i = 0; linked && i < KILN_KIND_COUNT; i++) {
        linked = link_kind(&self, previous, kiln_dependency_order[i]);
    }
    return linked;
}

bool kiln_generation_check_material(const kiln_generation *generation,
                                    const kiln_material_info *material, kiln_error *error) {
    for (kiln_kind kind = 0; kind < KILN_KIND_COUNT; kind++) {
        const kiln_kind_loader *loader = kiln_loader_of(kind);
        uint32_t count = loader->accepts_material ? kiln_generation_count(generation, kind) : 0;
        for (uint32_t i = 0; i < count; i++) {
            const kiln_asset *asset = &generation->assets[kind][i];
            if (!loader->accepts_material(asset->info, material, error)) {
                return kiln_blame(error, kiln_name(&kiln_kind_names, kind),
                                  kiln_asset_id(asset).text);
            }
        }
    }
    return true;
}

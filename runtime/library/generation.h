/* What a generation is made of, and the steps that make one, in their order. Until it is published
 * a generation belongs to its maker, who releases it if a step fails. */
#ifndef KILN_LIBRARY_GENERATION_H
#define KILN_LIBRARY_GENERATION_H

#include "runtime/base/table.h"
#include "runtime/catalogue/private.h"
#include "runtime/format/prefetch.h"
#include "runtime/layers/overlay.h"

typedef struct kiln_reference {
    kiln_asset *from, *to;
} kiln_reference;

typedef struct kiln_manual_material {
    kiln_material_info info;
    const kiln_material *material;
} kiln_manual_material;

struct kiln_generation {
    kiln_catalogue catalogue; /* first, so that the two have one reference count */
    kiln_arena arena;
    uint64_t number;
    bool has_device;
    const kiln_layers *layers;     /* opened, and retained */
    kiln_overlay *overlay;         /* retained; it holds `assets` */
    kiln_manual_material *manuals; /* retained, and sorted by ID text */
    uint32_t manual_count;
    kiln_asset *assets[KILN_KIND_COUNT]; /* in step with the lists of `catalogue` */
    /* Of kiln_reference. Those that an asset makes come before those to it. */
    kiln_buffer references;
    kiln_table claims; /* by the hash of an acquired name; see residency.h */
    kiln_change *changes;
    uint32_t change_count;
    /* What each kind has built, by content hash and retained, for the next generation to find. */
    kiln_table shared[KILN_KIND_COUNT];
};

static inline uint32_t kiln_generation_count(const kiln_generation *generation, kiln_kind kind) {
    return kiln_contents_list(&generation->catalogue.contents, kind).count;
}

/* What to prefetch in a walk that counts references: objects lie far apart, and each count waits
 * for the last. */
static inline const void *kiln_object_ahead(kiln_asset_list assets, uint32_t position) {
    bool any = assets.count - position > KILN_PREFETCH_AHEAD;
    return any ? assets.items[position + KILN_PREFETCH_AHEAD].object : NULL;
}

/* Fails with KILN_ERROR_NOT_FOUND. */
kiln_asset *kiln_generation_find(const kiln_generation *generation, kiln_kind kind, kiln_id id,
                                 kiln_error *error);

/* Each kind after those that it can refer to. */
extern const kiln_kind kiln_dependency_order[KILN_KIND_COUNT];

/* 1. With no assets. The maker then gives it its layers and its manual materials. */
kiln_generation *kiln_generation_create(const kiln_allocator *allocator, uint64_t number,
                                        bool has_device, kiln_error *error);

/* 2. Lays the catalogues over each other, and the manual materials over them. */
bool kiln_generation_overlay(kiln_generation *generation, kiln_error *error);

/* 3. Resolves and checks every reference, and sets each asset's hash. The maker then decides what
 * is resident. */
bool kiln_generation_link(kiln_generation *generation, const kiln_generation *previous,
                          kiln_error *error);

/* 4. Lists the changes. */
bool kiln_generation_compare(kiln_generation *generation, const kiln_generation *previous,
                             kiln_error *error);

/* 5. Gives resident assets the objects that `previous` has for equal content, so that the GL thread
 * is left with what is new. */
bool kiln_generation_inherit(kiln_generation *generation, const kiln_generation *previous,
                             kiln_error *error);

/* Whether the sheets and styles that name `material` could use it. */
bool kiln_generation_check_material(const kiln_generation *generation,
                                    const kiln_material_info *material, kiln_error *error);

#endif

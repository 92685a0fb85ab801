/* Layers, and what differs between two generations. Lists are sorted by ID text, so both are walks
 * along two lists at once. */
#include "runtime/base/error.h"
#include "runtime/library/generation.h"

typedef struct asset_list {
    kiln_asset *items;
    uint32_t count;
} asset_list;

typedef struct walk {
    asset_list before, after;
    kiln_id id; /* where it stands; the text is `after`'s if that has the ID */
} walk;

static const kiln_asset *take_first(asset_list *list) {
    list->count--;
    return list->items++;
}

/* Gives the next ID's asset in each list, or NULL where that list lacks it. False at the end. */
static bool walk_on(walk *self, const kiln_asset **before, const kiln_asset **after) {
    int order = self->before.count > 0 ? -1 : 1;
    if (self->before.count > 0 && self->after.count > 0) {
        order =
            strcmp(kiln_asset_id(self->before.items).text, kiln_asset_id(self->after.items).text);
    } else if (self->before.count == 0 && self->after.count == 0) {
        return false;
    }
    self->id = kiln_asset_id(order < 0 ? self->before.items : self->after.items);
    *before = order <= 0 ? take_first(&self->before) : NULL;
    *after = order >= 0 ? take_first(&self->after) : NULL;
    return true;
}

/* Lays `layer` over `merged`, whose items have room for both. */
static void lay_over(asset_list *merged, asset_list layer, bool keep_existing) {
    /* Moved up, the earlier assets stay ahead of what is written from the start. */
    kiln_asset *earlier = merged->items + layer.count;
    memmove(earlier, merged->items, merged->count * sizeof *earlier);
    walk both = {.before = {earlier, merged->count}, .after = layer};
    merged->count = 0;
    const kiln_asset *below, *above;
    while (walk_on(&both, &below, &above)) {
        merged->items[merged->count++] = !above || (below && keep_existing) ? *below : *above;
    }
}

static kiln_list layer_list(const kiln_layer *layer, kiln_kind kind) {
    return kiln_contents_list(kiln_catalogue_get_contents(layer->catalogue), kind);
}

/* `merged` and `spare` each have room for every layer's assets. */
static void lay_all(const kiln_generation *generation, kiln_kind kind, asset_list *merged,
                    kiln_asset *spare) {
    for (uint32_t i = 0; i < generation->layers->count; i++) {
        const kiln_layer *layer = &generation->layers->items[i];
        kiln_list list = layer_list(layer, kind);
        for (uint32_t j = 0; j < list.count; j++) {
            spare[j] = (kiln_asset){.info = kiln_list_at(list, j), .catalogue = layer->catalogue};
        }
        lay_over(merged, (asset_list){spare, list.count}, layer->keep_existing);
    }
    if (kind == KILN_KIND_MATERIAL) {
        for (uint32_t i = 0; i < generation->manual_count; i++) {
            const kiln_manual_material *manual = &generation->manuals[i];
            spare[i] = (kiln_asset){.info = &manual->info, .object = manual->material};
        }
        lay_over(merged, (asset_list){spare, generation->manual_count}, false);
    }
}

/* Makes `merged` the generation's assets of that kind. */
static bool adopt(kiln_generation *generation, kiln_kind kind, asset_list merged,
                  kiln_error *error) {
    size_t size = kiln_contents_list(&generation->merged.contents, kind).type->size;
    char *infos = kiln_arena_allocate(&generation->arena, merged.count, size, error);
    if (!infos) {
        return false;
    }
    for (uint32_t i = 0; i < merged.count; i++) {
        memcpy(infos + i * size, merged.items[i].info, size);
        kiln_retain(merged.items[i].object);
    }
    generation->assets[kind] = merged.items;
    kiln_contents_set_list(&generation->merged.contents, kind, infos, merged.count);
    return true;
}

static bool merge_kind(kiln_generation *generation, kiln_kind kind, kiln_error *error) {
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
    asset_list merged = {kiln_arena_allocate(arena, (size_t)most, sizeof(kiln_asset), error), 0};
    kiln_asset *spare =
        merged.items ? kiln_allocate(&arena->allocator, (size_t)most, sizeof *spare, error) : NULL;
    if (!spare) {
        return false;
    }
    lay_all(generation, kind, &merged, spare);
    kiln_free(&arena->allocator, spare);
    return adopt(generation, kind, merged, error);
}

static bool list_parts(kiln_generation *generation, kiln_error *error) {
    const kiln_layers *layers = generation->layers;
    const kiln_catalogue **parts =
        kiln_arena_allocate(&generation->arena, layers->count, sizeof *parts, error);
    for (uint32_t i = 0; parts && i < layers->count; i++) {
        parts[generation->merged.part_count++] = layers->items[i].catalogue;
    }
    generation->merged.parts = parts;
    return parts != NULL;
}

bool kiln_generation_merge(kiln_generation *generation, kiln_error *error) {
    if (!list_parts(generation, error)) {
        return false;
    }
    for (kiln_kind kind = 0; kind < KILN_KIND_COUNT; kind++) {
        if (!merge_kind(generation, kind, error)) {
            return false;
        }
    }
    return kiln_index_build(&generation->merged.index, &generation->merged.contents,
                            &generation->arena, error);
}

/* False if nothing changed. */
static bool classify(const kiln_asset *before, const kiln_asset *after, kiln_change_type *type) {
    if (!before || !after) {
        *type = after ? KILN_CHANGE_ADDED : KILN_CHANGE_REMOVED;
        return true;
    }
    if (before->hash != after->hash) {
        *type = KILN_CHANGE_CHANGED;
        return true;
    }
    *type = after->resident ? KILN_CHANGE_ACQUIRED : KILN_CHANGE_RELEASED;
    return before->resident != after->resident;
}

static bool list_changes(kiln_generation *generation, const kiln_generation *previous,
                         kiln_kind kind, kiln_buffer *changes, kiln_error *error) {
    walk both = {
        .before = {previous->assets[kind], kiln_generation_count(previous, kind)},
        .after = {generation->assets[kind], kiln_generation_count(generation, kind)},
    };
    const kiln_asset *before, *after;
    while (walk_on(&both, &before, &after)) {
        kiln_change change = {.kind = kind, .id = both.id};
        if (!classify(before, after, &change.type)) {
            continue;
        }
        if (!after) {
            /* The catalogue that holds this text is about to go. */
            change.id.text = kiln_arena_copy_text(&generation->arena, change.id.text, error);
        }
        if (!change.id.text || !kiln_buffer_append(changes, &generation->arena.allocator, &change,
                                                   sizeof change, error)) {
            return false;
        }
    }
    return true;
}

bool kiln_generation_compare(kiln_generation *generation, const kiln_generation *previous,
                             kiln_error *error) {
    kiln_buffer changes = {0};
    bool listed = true;
    for (kiln_kind kind = 0; listed && kind < KILN_KIND_COUNT; kind++) {
        listed = list_changes(generation, previous, kind, &changes, error);
    }
    if (listed && changes.size > 0) {
        generation->changes =
            kiln_arena_copy(&generation->arena, changes.data, changes.size, 1, error);
        generation->change_count = (uint32_t)(changes.size / sizeof(kiln_change));
        listed = generation->changes != NULL;
    }
    kiln_buffer_free(&changes, &generation->arena.allocator);
    return listed;
}

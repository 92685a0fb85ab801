#include "runtime/library/generation.h"

#include "runtime/base/error.h"

const kiln_kind kiln_dependency_order[KILN_KIND_COUNT] = {KILN_KINDS(KILN_KIND_VALUE)};

static void destroy_generation(void *object) {
    kiln_generation *generation = object;
    for (kiln_kind kind = 0; kind < KILN_KIND_COUNT; kind++) {
        kiln_asset_list assets = {generation->assets[kind],
                                  kiln_generation_count(generation, kind)};
        for (uint32_t i = 0; i < assets.count; i++) {
            kiln_prefetch(kiln_object_ahead(assets, i));
            kiln_release(assets.items[i].object);
        }
    }
    for (kiln_kind kind = 0; kind < KILN_KIND_COUNT; kind++) {
        kiln_table *shared = &generation->shared[kind];
        for (size_t i = 0; i < shared->capacity; i++) {
            kiln_release(shared->slots[i].value);
        }
        kiln_table_free(shared, &generation->arena.allocator);
    }
    for (uint32_t i = 0; i < generation->manual_count; i++) {
        kiln_release(generation->manuals[i].material);
    }
    kiln_buffer_free(&generation->references, &generation->arena.allocator);
    kiln_table_free(&generation->claims, &generation->arena.allocator);
    kiln_object_release(generation->overlay);
    kiln_object_release(generation->layers);
    kiln_arena_free(&generation->arena);
}

static bool read_asset(const kiln_catalogue *catalogue, kiln_kind kind, uint32_t position,
                       void *bytes, kiln_error *error) {
    const kiln_generation *generation = (const kiln_generation *)catalogue;
    return kiln_asset_read(kind, &generation->assets[kind][position], bytes, error);
}

kiln_generation *kiln_generation_create(const kiln_allocator *allocator, uint64_t number,
                                        bool has_device, kiln_error *error) {
    kiln_arena arena = {.allocator = *allocator};
    kiln_generation *generation = kiln_arena_allocate(&arena, 1, sizeof *generation, error);
    if (generation) {
        kiln_object_init(&generation->catalogue.object, destroy_generation);
        generation->catalogue.name = "(layers)";
        generation->catalogue.read_asset = read_asset;
        generation->arena = arena;
        generation->number = number;
        generation->has_device = has_device;
    }
    return generation;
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

/* Their infos as one list. They are one already unless layers have met in this kind. */
static const void *gather_infos(kiln_asset_list assets, size_t size, kiln_arena *arena,
                                kiln_error *error) {
    bool in_line = assets.count > 0;
    for (uint32_t i = 1; in_line && i < assets.count; i++) {
        in_line = assets.items[i].info == (const char *)assets.items[i - 1].info + size;
    }
    if (in_line) {
        return assets.items[0].info;
    }
    char *infos = kiln_arena_allocate(arena, assets.count, size, error);
    for (uint32_t i = 0; infos && i < assets.count; i++) {
        memcpy(infos + i * size, assets.items[i].info, size);
    }
    return infos;
}

/* Makes the overlay's assets of that kind the generation's. */
static bool adopt(kiln_generation *generation, kiln_kind kind, kiln_error *error) {
    kiln_asset_list assets = generation->overlay->assets[kind];
    size_t size = kiln_contents_list(&generation->catalogue.contents, kind).type->size;
    const void *infos = gather_infos(assets, size, &generation->arena, error);
    if (!infos) {
        return false;
    }
    for (uint32_t i = 0; i < assets.count; i++) {
        kiln_retain(assets.items[i].object);
    }
    generation->assets[kind] = assets.items;
    kiln_contents_set_list(&generation->catalogue.contents, kind, infos, assets.count);
    return true;
}

bool kiln_generation_overlay(kiln_generation *generation, kiln_error *error) {
    kiln_asset_list manuals = {.count = generation->manual_count};
    manuals.items =
        kiln_arena_allocate(&generation->arena, manuals.count, sizeof(kiln_asset), error);
    for (uint32_t i = 0; manuals.items && i < manuals.count; i++) {
        const kiln_manual_material *manual = &generation->manuals[i];
        manuals.items[i] = (kiln_asset){.info = &manual->info, .object = manual->material};
    }
    generation->overlay =
        manuals.items ? kiln_overlay_create(generation->layers, manuals, error) : NULL;
    bool laid = generation->overlay && list_parts(generation, error);
    for (kiln_kind kind = 0; laid && kind < KILN_KIND_COUNT; kind++) {
        laid = adopt(generation, kind, error);
    }
    return laid && kiln_index_build(&generation->catalogue.index, &generation->catalogue.contents,
                                    &generation->arena, error);
}

kiln_asset *kiln_generation_find(const kiln_generation *generation, kiln_kind kind, kiln_id id,
                                 kiln_error *error) {
    if (!kiln_have(generation, "the generation", error)) {
        return NULL;
    }
    const char *info = kiln_index_resolve(&generation->catalogue.index, kind, id, NULL);
    if (!info) {
        kiln_error_set(error, KILN_ERROR_NOT_FOUND, NULL,
                       generation->number
                           ? "no loaded catalogue has it"
                           : "nothing has been loaded; kiln_library_get_diagnostics may say why");
        kiln_blame(error, kiln_name(&kiln_kind_names, kind), kiln_id_text(id));
        return NULL;
    }
    kiln_list list = kiln_contents_list(&generation->catalogue.contents, kind);
    return &generation->assets[kind][(size_t)(info - (const char *)list.items) / list.type->size];
}

static const void *find_object(const kiln_generation *generation, kiln_kind kind, kiln_id id,
                               kiln_error *error) {
    const kiln_asset *asset = kiln_generation_find(generation, kind, id, error);
    if (!asset || asset->object) {
        return asset ? asset->object : NULL;
    }
    if (generation->has_device) {
        kiln_error_set(error, KILN_ERROR_NOT_RESIDENT, NULL,
                       "is not resident; acquire it with kiln_library_acquire");
    } else {
        kiln_error_set(error, KILN_ERROR_DEVICE, NULL, "its library has no device to draw it with");
    }
    kiln_blame(error, kiln_name(&kiln_kind_names, kind), kiln_asset_id(asset).text);
    return NULL;
}

uint64_t kiln_generation_get_number(const kiln_generation *generation) {
    return generation ? generation->number : 0;
}

const kiln_catalogue *kiln_generation_get_catalogue(const kiln_generation *generation) {
    return generation ? &generation->catalogue : NULL;
}

const kiln_change *kiln_generation_get_changes(const kiln_generation *generation, uint32_t *count) {
    *count = generation ? generation->change_count : 0;
    return generation ? generation->changes : NULL;
}

bool kiln_generation_is_resident(const kiln_generation *generation, kiln_kind kind, kiln_id id) {
    if (!kiln_is_kind(kind)) {
        return false;
    }
    const kiln_asset *asset = kiln_generation_find(generation, kind, id, NULL);
    return asset && asset->resident;
}

const kiln_sheet *kiln_generation_find_sheet(const kiln_generation *generation, kiln_id id,
                                             kiln_error *error) {
    return find_object(generation, KILN_KIND_SHEET, id, error);
}

const kiln_font *kiln_generation_find_font(const kiln_generation *generation, kiln_id id,
                                           kiln_error *error) {
    return find_object(generation, KILN_KIND_FONT, id, error);
}

const kiln_material *kiln_generation_find_material(const kiln_generation *generation, kiln_id id,
                                                   kiln_error *error) {
    return find_object(generation, KILN_KIND_MATERIAL, id, error);
}

const kiln_program *kiln_generation_find_program(const kiln_generation *generation, kiln_id id,
                                                 kiln_error *error) {
    return find_object(generation, KILN_KIND_PROGRAM, id, error);
}

const kiln_texture *kiln_generation_find_texture(const kiln_generation *generation, kiln_id path,
                                                 kiln_error *error) {
    return find_object(generation, KILN_KIND_IMAGE, path, error);
}

const kiln_map *kiln_generation_find_map(const kiln_generation *generation, kiln_id id,
                                         kiln_error *error) {
    return find_object(generation, KILN_KIND_MAP, id, error);
}

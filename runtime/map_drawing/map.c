#include "runtime/map_drawing/map.h"

#include "runtime/assets/check.h"
#include "runtime/assets/sheet.h"
#include "runtime/base/table.h"

const kiln_sheet *kiln_map_use(const kiln_map *map, kiln_tile tile, kiln_tile_use *use) {
    uint32_t cell = 0;
    const kiln_map_tileset *tileset = kiln_map_get_tileset(map->info, tile, &cell);
    const kiln_sheet *sheet = tileset ? map->sheets[tileset - map->info->tilesets] : NULL;
    if (!sheet || cell >= kiln_cell_count(sheet->info)) {
        return NULL;
    }
    *use = (kiln_tile_use){map->info, tileset, sheet->info, tile, cell, cell};
    return sheet;
}

static bool hold_sheets(kiln_resource *resource, const kiln_map_options *options, kiln_table *by_id,
                        kiln_error *error) {
    for (uint32_t i = 0; i < options->sheet_count; i++) {
        const kiln_sheet *sheet = options->sheets[i];
        if (!kiln_have(sheet, "a sheet", error) ||
            !kiln_resource_check(sheet, resource->device, error) ||
            !kiln_resource_hold(resource, sheet, error) ||
            !kiln_table_put(by_id, &resource->device->allocator, sheet->info->id.hash, sheet,
                            error)) {
            return false;
        }
    }
    return true;
}

static bool find_sheet(const kiln_table *by_id, kiln_id id, const kiln_sheet **sheet,
                       kiln_error *error) {
    *sheet = kiln_table_get(by_id, id.hash);
    return *sheet || kiln_fail(error, KILN_ERROR_NOT_FOUND, "it was not given sheet \"%s\"",
                               kiln_id_text(id));
}

static bool join_sheets(kiln_map *map, const kiln_table *by_id, kiln_error *error) {
    const kiln_map_info *info = map->info;
    kiln_arena *arena = &map->resource.arena;
    map->sheets = kiln_arena_allocate(arena, info->tileset_count, sizeof *map->sheets, error);
    map->layers = kiln_arena_allocate(arena, info->layer_count, sizeof *map->layers, error);
    map->reaches = kiln_arena_allocate(arena, info->tileset_count, sizeof *map->reaches, error);
    bool joined = map->sheets && map->layers && map->reaches;
    for (uint32_t i = 0; joined && i < info->tileset_count; i++) {
        joined = find_sheet(by_id, info->tilesets[i].sheet, &map->sheets[i], error);
    }
    for (uint32_t i = 0; joined && i < info->layer_count; i++) {
        kiln_id image = info->layers[i].sheet;
        joined = image.hash == 0 || find_sheet(by_id, image, &map->layers[i].image, error);
    }
    return joined;
}

static bool measure(kiln_map *map, kiln_error *error) {
    const kiln_map_info *info = map->info;
    for (uint32_t i = 0; i < info->tileset_count; i++) {
        map->reaches[i] = kiln_tileset_reach(info, &info->tilesets[i], map->sheets[i]->info, 0);
    }
    for (uint32_t i = 0; i < info->layer_count; i++) {
        if (info->layers[i].object_count > 0 && !kiln_index_objects(map, i, error)) {
            return false;
        }
    }
    return true;
}

static bool build_map(kiln_map *map, const kiln_map_options *options, kiln_error *error) {
    kiln_resource *resource = &map->resource;
    if (!kiln_map_check(options->info, error)) {
        if (error) {
            error->code = KILN_ERROR_ARGUMENT;
        }
        return false;
    }
    map->info = options->info;
    map->grid = kiln_map_grid_of(map->info);
    kiln_table by_id = {0};
    bool built = kiln_resource_hold(resource, options->owner, error) &&
                 hold_sheets(resource, options, &by_id, error) && join_sheets(map, &by_id, error);
    kiln_table_free(&by_id, &resource->device->allocator);
    return built && measure(map, error);
}

kiln_map *kiln_map_create(kiln_device *device, const kiln_map_options *options, kiln_error *error) {
    if (!kiln_device_check(device, error) || !kiln_given(options, "the map's description", error) ||
        !kiln_have(options->info, "the map's info", error) ||
        (options->sheet_count > 0 && !kiln_given(options->sheets, "the list of sheets", error))) {
        return NULL;
    }
    kiln_map *map =
        kiln_resource_new(device, KILN_RESOURCE_MAP, sizeof *map, options->info->id.text, error);
    return map ? kiln_resource_finish(&map->resource, build_map(map, options, error), error) : NULL;
}

const kiln_map_info *kiln_map_get_info(const kiln_map *map) {
    return map ? map->info : NULL;
}

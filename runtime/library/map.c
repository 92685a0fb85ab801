#include "runtime/library/kinds.h"

/* A map has a sheet for each tileset, and then may have one for each layer. */
static kiln_id sheet_at(const kiln_map_info *map, uint32_t position) {
    return position < map->tileset_count ? map->tilesets[position].sheet
                                         : map->layers[position - map->tileset_count].sheet;
}

/* A sheet may have fewer cells than the map counts on. Those tiles are not drawn. */
static bool link_map(kiln_linker *self, const void *info) {
    const kiln_map_info *map = info;
    for (uint32_t i = 0; i < map->tileset_count + map->layer_count; i++) {
        kiln_id sheet = sheet_at(map, i);
        if (sheet.hash != 0 && !kiln_linker_follow(self, KILN_KIND_SHEET, sheet)) {
            return false;
        }
    }
    return true;
}

/* A map points into its catalogue, so sharing it would keep old files open. */
static const void *build_map(kiln_builder *self, const kiln_asset *asset, const void *payloads,
                             kiln_error *error) {
    (void)payloads;
    const kiln_map_info *map = asset->info;
    uint32_t most = map->tileset_count + map->layer_count;
    const kiln_sheet **sheets =
        kiln_arena_allocate(&self->generation->arena, most, sizeof *sheets, error);
    if (!sheets) {
        return NULL;
    }
    kiln_map_options options = {.info = map, .owner = asset->catalogue, .sheets = sheets};
    for (uint32_t i = 0; i < most; i++) {
        kiln_id sheet = sheet_at(map, i);
        if (sheet.hash != 0) {
            sheets[options.sheet_count++] = kiln_builder_find(self, KILN_KIND_SHEET, sheet)->object;
        }
    }
    return kiln_map_create(self->device, &options, error);
}

/* clang-format off */
KILN_KIND_LOADER(map,
    .hash_content = NULL,
    .link = link_map,
    .accepts_material = NULL,
    .build = build_map);
/* clang-format on */

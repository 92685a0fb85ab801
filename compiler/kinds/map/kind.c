#include "compiler/kinds/map/kind.h"

#include "compiler/json/build.h"
#include "compiler/kinds/map/tiles.h"
#include "compiler/support/amount.h"
#include "compiler/support/text.h"

#include <inttypes.h>
#include <string.h>

/* The text is a summary; the JSON has everything but the tiles. */
#define MAX_SHOWN 12

/* ---- inspect ---- */

static const char *describe_layer(kiln_arena *arena, const kiln_map_layer *layer) {
    switch (layer->type) {
    case KILN_MAP_LAYER_TILES:
        return amount_of(arena, layer_count_tiles(layer), "tile");
    case KILN_MAP_LAYER_OBJECTS:
        return amount_of(arena, layer->object_count, "object");
    case KILN_MAP_LAYER_IMAGE:
        return layer->sheet.text ? text_printable(arena, layer->sheet.text) : "no image";
    case KILN_MAP_LAYER_GROUP:
        break;
    }
    return arena_format(arena, "a group of %u", layer->descendant_count);
}

/* False when enough have been shown. */
static bool start_item(const char *label, uint32_t index, FILE *stream) {
    if (index == 0) {
        fprintf(stream, "\n    %s:", label);
    }
    fputs(index == 0 ? " " : index < MAX_SHOWN ? ", " : ", ...", stream);
    return index < MAX_SHOWN;
}

static void summarize(kiln_arena *arena, const void *info, FILE *stream) {
    const kiln_map_info *map = info;
    fprintf(
        stream, "%s, %s tiles of %ux%u%s", kiln_name(&kiln_map_orientation_names, map->orientation),
        map->infinite ? "infinite, with" : arena_format(arena, "%u by %u", map->columns, map->rows),
        map->tile_width, map->tile_height, amount_if_any(arena, map->layer_count, "layer"));
    for (uint32_t i = 0; i < map->layer_count && start_item("layers", i, stream); i++) {
        const kiln_map_layer *layer = &map->layers[i];
        fprintf(stream, "%s (%s%s)",
                layer->name.text ? text_printable(arena, layer->name.text) : "unnamed",
                describe_layer(arena, layer), layer->visible ? "" : ", hidden");
    }
    for (uint32_t i = 0; i < map->tileset_count && start_item("tilesets", i, stream); i++) {
        fputs(text_printable(arena, kiln_id_text(map->tilesets[i].sheet)), stream);
    }
}

static void adjust_layer(cJSON *json, const kiln_map_layer *layer) {
    json_drop(json, "chunks");
    json_drop(json, "unused_tilesets");
    if (layer->type == KILN_MAP_LAYER_TILES) {
        char hash[17];
        snprintf(hash, sizeof hash, "%016" PRIx64, layer_hash_tiles(layer));
        json_add_number(json, "chunk_count", layer->chunk_count);
        json_add_number(json, "tile_count", (double)layer_count_tiles(layer));
        json_add_text(json, "tiles_hash", hash);
    }
    cJSON *tint = json_add_array(json, "tint");
    static const char *const parts[] = {"tint[0]", "tint[1]", "tint[2]", "tint[3]"};
    for (size_t i = 0; i < 4; i++) {
        json_add(tint, NULL, json_take(json, parts[i]));
    }
}

static void adjust_json(cJSON *json, const char *record_name, const void *record) {
    if (strcmp(record_name, "chunk") == 0) {
        json_drop(json, "tiles");
    } else if (strcmp(record_name, "layer") == 0) {
        adjust_layer(json, record);
    } else if (strcmp(record_name, "map") == 0) {
        char color[sizeof "#RRGGBBAA"];
        snprintf(color, sizeof color, "#%08" PRIX32, ((const kiln_map_info *)record)->background);
        json_drop(json, "background");
        json_add_text(json, "background", color);
    }
}

/* ---- diff, and the header ---- */

static bool compare_tiles(const kiln_catalogue *const catalogues[2], const void *const infos[2],
                          cJSON *entry, kiln_error *error) {
    (void)catalogues, (void)error;
    uint64_t count = map_count_changed_tiles(infos[0], infos[1]);
    if (count) {
        json_add_number(entry, "changed_tiles", (double)count);
    }
    return true;
}

static void list_names(kiln_arena *arena, const void *info, header_names *names) {
    const kiln_map_info *map = info;
    header_names_add(arena, names, "MAP", map->id);
    header_labels_add(arena, names, "CLASS", map->class_name);
    header_properties_add(arena, names, map->properties);
    for (uint32_t i = 0; i < map->layer_count; i++) {
        const kiln_map_layer *layer = &map->layers[i];
        header_labels_add(arena, names, "LAYER", layer->name);
        header_labels_add(arena, names, "CLASS", layer->class_name);
        header_properties_add(arena, names, layer->properties);
        for (uint32_t j = 0; j < layer->object_count; j++) {
            header_labels_add(arena, names, "OBJECT", layer->objects[j].name);
            header_labels_add(arena, names, "CLASS", layer->objects[j].class_name);
            header_properties_add(arena, names, layer->objects[j].properties);
        }
    }
}

/* clang-format off */
const asset_kind map_kind = ASSET_KIND(
    .kind = KILN_KIND_MAP,
    .id_space = KILN_KIND_MAP,
    .resolve = NULL,
    .check = NULL,
    .bake = NULL,
    .check_baked = NULL,
    .nouns = NOUNS("map"),
    .choose_noun = NULL,
    .records_label = "maps",
    .summarize = summarize,
    .adjust_json = adjust_json,
    .compare_payloads = compare_tiles,
    .list_names = list_names);
/* clang-format on */

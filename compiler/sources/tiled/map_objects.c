/* Object layers: each object with its template and its tile applied. */
#include "compiler/sources/tiled/map_reader.h"

#include "compiler/sources/tiled/properties.h"

static void apply_tile(map_reader *self, const used_tileset *used, uint32_t cell, kiln_tile flags,
                       tiled_object *read) {
    const tileset *set = used->part->art->tileset;
    kiln_map_object *object = &read->object;
    object->shape = KILN_SHAPE_TILE;
    object->tile = map_clean_tile(self, flags | (used->info.first_tile + cell));
    tiled_point size = tileset_tile_size(set, cell);
    read->size.x = read->size.x != 0 ? read->size.x : size.x;
    read->size.y = read->size.y != 0 ? read->size.y : size.y;
    read->anchor = tileset_anchor(set, self->info->orientation);
    const tile_entry *tile = tileset_find_tile(set, cell);
    if (tile) {
        object->class_name = object->class_name.text ? object->class_name : tile->note.class_name;
        object->properties =
            properties_inherit(&self->art->arena, object->properties, tile->note.properties);
    }
}

static void read_tile(map_reader *self, const json *node, const tiled_template *base,
                      tiled_object *read) {
    const json *gid = json_get(node, "gid");
    kiln_tile tile = json_uint(gid, 0, UINT32_MAX);
    uint32_t number = tile & KILN_TILE_NUMBER;
    if (number) {
        report_code code;
        const char *fault = map_judge_tile(self, number, &code);
        if (fault) {
            json_report(gid, code, "%s", fault);
        }
        const used_tileset *used = map_find_tileset(self, number);
        if (json_valid(gid) && used && used->part) {
            apply_tile(self, used, number - used->info.first_tile, tile - number, read);
        }
    } else if (base && base->tileset) {
        tile = base->object.object.tile;
        uint32_t cell = tile & KILN_TILE_NUMBER;
        const used_tileset *used = map_adopt_tileset(self, base->tileset, cell, node);
        if (used) {
            apply_tile(self, used, cell, tile - cell, read);
        }
    }
}

static tiled_object read_object(map_reader *self, const json *node) {
    const json *path = json_get(node, "template");
    const tiled_template *base = NULL;
    if (*source_text(path)) {
        base = library_template(self->library, self->art, path);
        self->art->failed = self->art->failed || !base;
    }
    tiled_object read = tiled_object_read(self->art, node, base ? &base->object : NULL);
    read_tile(self, node, base, &read);
    return read;
}

void map_read_objects(map_reader *self, const json *node, kiln_map_layer *layer) {
    layer->top_down = tiled_choice(node, "draworder", "topdown", "index") == 0;
    kiln_point offset = {layer->offset_x, layer->offset_y};
    LIST(kiln_map_object) objects = {0};
    for (const json *item = json_first(source_list(node, "objects")); item && !self->full;
         item = item->next) {
        tiled_object read = read_object(self, item);
        if (!tiled_object_place(self->art, item, &read, &self->grid, offset, KILN_MAP_FARTHEST,
                                list_add(&self->art->arena, &objects))) {
            self->full = true;
        }
    }
    layer->objects = objects.items;
    layer->object_count = objects.count;
}

#include "compiler/sources/tiled/map_reader.h"

#include "compiler/sources/tiled/properties.h"
#include "compiler/support/hash_set.h"
#include "runtime/base/hash.h"

#include <math.h>
#include <string.h>

#define MOST_PARALLAX 1e6

/* ---- Layers ---- */

static float read_parallax(const json *node, const char *key, float around) {
    double factor = around * json_number(json_get(node, key), -MOST_PARALLAX, MOST_PARALLAX, 1);
    return (float)fmin(fmax(factor, -MOST_PARALLAX), MOST_PARALLAX);
}

static void read_appearance(const json *node, const kiln_map_layer *group, kiln_map_layer *layer) {
    layer->visible = tiled_flag(node, "visible", true) && group->visible;
    layer->opacity = tiled_opacity(node, 1) * group->opacity;
    uint32_t tint = UINT32_MAX;
    tiled_color(json_get(node, "tintcolor"), &tint);
    for (uint32_t i = 0; i < 4; i++) {
        layer->tint[i] = (float)(tint >> (24 - 8 * i) & 0xFF) / 255 * group->tint[i];
    }
    layer->offset_x = (float)(group->offset_x + tiled_pixels(node, "offsetx"));
    layer->offset_y = (float)(group->offset_y - tiled_pixels(node, "offsety"));
    layer->parallax_x = read_parallax(node, "parallaxx", group->parallax_x);
    layer->parallax_y = read_parallax(node, "parallaxy", group->parallax_y);
    const json *mode = json_get(node, "mode");
    if (*source_text(mode) && strcmp(source_text(mode), "normal") != 0) {
        json_report(mode, CODE_NOT_CARRIED,
                    "the blend mode \"%s\" is left out, so the layer is drawn as a normal one",
                    source_text(mode));
    }
}

static void read_image(map_reader *self, const json *node, used_layer *used) {
    kiln_map_layer *layer = &used->info;
    used->image = library_image(self->library, self->art, node);
    self->art->failed = self->art->failed || (used->image && used->image->art->failed);
    layer->image_top = kiln_grid_from_screen(&self->grid, 0, 0).y;
    /* Before Tiled 0.15, these were its offset. */
    layer->offset_x += (float)tiled_pixels(node, "x");
    layer->offset_y -= (float)tiled_pixels(node, "y");
    layer->repeat_x = tiled_flag(node, "repeatx", false);
    layer->repeat_y = tiled_flag(node, "repeaty", false);
}

static void read_layers(map_reader *self, const json *owner, const kiln_map_layer *group);

static void read_layer(map_reader *self, const json *node, const kiln_map_layer *group) {
    if (!source_need(json_map(node, 0), "type")) {
        return;
    }
    used_layer used = {.info = {
                           .id = json_uint(json_get(node, "id"), 0, INT32_MAX),
                           .name = tiled_name(node, "name"),
                           .class_name = tiled_name(node, "class"),
                           .type = (kiln_map_layer_type)tiled_choice(
                               node, "type", "tilelayer", "objectgroup", "imagelayer", "group"),
                           .properties = tiled_properties(self->art, node),
                       }};
    kiln_map_layer *layer = &used.info;
    read_appearance(node, group, layer);
    uint32_t position = self->layers.count;
    (void)list_add(&self->scratch, &self->layers);
    switch (layer->type) {
    case KILN_MAP_LAYER_TILES:
        map_read_tiles(self, node, layer);
        break;
    case KILN_MAP_LAYER_OBJECTS:
        map_read_objects(self, node, layer);
        break;
    case KILN_MAP_LAYER_IMAGE:
        read_image(self, node, &used);
        break;
    case KILN_MAP_LAYER_GROUP:
        read_layers(self, node, layer);
        layer->descendant_count = self->layers.count - position - 1;
        break;
    }
    self->layers.items[position] = used;
}

static void read_layers(map_reader *self, const json *owner, const kiln_map_layer *group) {
    for (const json *node = json_first(source_list(owner, "layers")); node && !self->full;
         node = node->next) {
        if (self->layers.count == MAP_MAX_LAYERS) {
            json_report(node, CODE_LIMIT, "the map has more than %d layers, which is the limit",
                        MAP_MAX_LAYERS);
            self->full = true;
        } else {
            read_layer(self, node, group);
        }
    }
}

/* Before Tiled 1.2 layers had no IDs, and merging two people's edits can repeat one. */
static void number_layers(kiln_map_layer *layers, uint32_t count) {
    uint32_t highest = 0;
    for (uint32_t i = 0; i < count; i++) {
        highest = layers[i].id > highest ? layers[i].id : highest;
    }
    hash_set taken = {0};
    for (uint32_t i = 0; i < count; i++) {
        uint32_t *id = &layers[i].id;
        *id = *id && hash_set_add(&taken, kiln_hash(id, sizeof *id, 0)) ? *id : ++highest;
    }
    hash_set_free(&taken);
}

/* ---- The whole ---- */

static void read_grid(const json *root, kiln_map_info *info) {
    source_need(root, "orientation");
    info->orientation = (kiln_map_orientation)tiled_choice(root, "orientation", "orthogonal",
                                                           "isometric", "staggered", "hexagonal");
    info->columns = json_uint(source_need(root, "width"), 0, KILN_MAX_MAP_REACH);
    info->rows = json_uint(source_need(root, "height"), 0, KILN_MAX_MAP_REACH);
    info->tile_width = json_uint(source_need(root, "tilewidth"), 1, KILN_MAX_TILE_SIDE);
    info->tile_height = json_uint(source_need(root, "tileheight"), 1, KILN_MAX_TILE_SIDE);
    info->infinite = tiled_flag(root, "infinite", false);
    uint32_t order =
        tiled_choice(root, "renderorder", "right-down", "right-up", "left-down", "left-up");
    info->bottom_to_top = order % 2;
    info->right_to_left = order / 2;
    if (info->orientation == KILN_MAP_STAGGERED || info->orientation == KILN_MAP_HEXAGONAL) {
        info->stagger_x = tiled_choice(root, "staggeraxis", "y", "x");
        info->stagger_even = tiled_choice(root, "staggerindex", "odd", "even");
    }
    if (info->orientation == KILN_MAP_HEXAGONAL) {
        info->hex_side = json_uint(json_get(root, "hexsidelength"), 0, KILN_MAX_TILE_SIDE);
    }
}

static kiln_area picture_of_chunks(const kiln_map_info *info, const kiln_map_grid *grid) {
    kiln_tile_range all = {INT32_MAX, INT32_MIN, INT32_MAX, INT32_MIN};
    for (uint32_t i = 0; i < info->layer_count; i++) {
        for (uint32_t j = 0; j < info->layers[i].chunk_count; j++) {
            const kiln_tile_chunk *chunk = &info->layers[i].chunks[j];
            all.first_column = chunk->column < all.first_column ? chunk->column : all.first_column;
            all.last_column = chunk->column > all.last_column ? chunk->column : all.last_column;
            all.first_row = chunk->row < all.first_row ? chunk->row : all.first_row;
            all.last_row = chunk->row > all.last_row ? chunk->row : all.last_row;
        }
    }
    if (all.first_row > all.last_row) {
        return kiln_grid_picture(grid, 0, 0, 1, 1);
    }
    return kiln_grid_picture(grid, all.first_column, all.first_row,
                             (uint32_t)(all.last_column - all.first_column) + KILN_CHUNK_SIDE,
                             (uint32_t)(all.last_row - all.first_row) + KILN_CHUNK_SIDE);
}

static void find_bounds(kiln_map_info *info, const kiln_map_grid *grid) {
    kiln_area picture = info->infinite ? picture_of_chunks(info, grid)
                                       : kiln_grid_picture(grid, 0, 0, info->columns, info->rows);
    kiln_area margins = {0};
    for (uint32_t i = 0; i < info->layer_count; i++) {
        const kiln_map_layer *layer = &info->layers[i];
        if (layer->type != KILN_MAP_LAYER_GROUP) {
            margins.left = fmin(margins.left, floorf(layer->offset_x));
            margins.right = fmax(margins.right, ceilf(layer->offset_x));
            margins.bottom = fmin(margins.bottom, floorf(layer->offset_y));
            margins.top = fmax(margins.top, ceilf(layer->offset_y));
        }
    }
    info->left = (float)(picture.left + margins.left);
    info->right = (float)(picture.right + margins.right);
    info->bottom = (float)(picture.bottom + margins.bottom);
    info->top = (float)(picture.top + margins.top);
}

/* So that a backdrop among the tilesets does not widen every search of a layer of small tiles. */
static uint64_t find_unused_tilesets(const kiln_map_info *map, const kiln_map_layer *layer) {
    uint64_t used = 0;
    const kiln_map_tileset *last = NULL;
    for (uint32_t i = 0; i < layer->chunk_count; i++) {
        for (uint32_t j = 0; j < KILN_CHUNK_TILES; j++) {
            uint32_t number = layer->chunks[i].tiles[j] & KILN_TILE_NUMBER;
            if (number && (!last || number - last->first_tile >= last->tile_count)) {
                last = kiln_map_get_tileset(map, number, NULL);
                used |= last ? kiln_tileset_bit(map, last) : 0;
            }
        }
    }
    return ~used;
}

static void add_link(art *art, tiled_map *map, const map_part *part, kiln_id *id) {
    *list_add(&art->arena, &map->links) = (map_link){part, id};
}

/* An empty tileset has no sheet, and is left out. */
static void gather(const map_reader *self, tiled_map *map) {
    kiln_arena *arena = &self->art->arena;
    kiln_map_tileset *tilesets = arena_new(arena, kiln_map_tileset, self->tilesets.count);
    for (uint32_t i = 0; i < self->tilesets.count; i++) {
        const used_tileset *used = &self->tilesets.items[i];
        if (used->part && used->part->sheet) {
            kiln_map_tileset *next = &tilesets[map->info.tileset_count++];
            *next = used->info;
            add_link(self->art, map, used->part, &next->sheet);
        }
    }
    map->info.tilesets = tilesets;
    kiln_map_layer *layers = arena_new(arena, kiln_map_layer, self->layers.count);
    for (uint32_t i = 0; i < self->layers.count; i++) {
        const used_layer *used = &self->layers.items[i];
        layers[i] = used->info;
        layers[i].unused_tilesets = find_unused_tilesets(&map->info, &layers[i]);
        if (used->image && used->image->sheet) {
            add_link(self->art, map, used->image, &layers[i].sheet);
        }
    }
    number_layers(layers, self->layers.count);
    map->info.layers = layers;
    map->info.layer_count = self->layers.count;
}

static void read_contents(map_reader *self, const json *root) {
    static const kiln_map_layer plain = {
        .visible = true, .opacity = 1, .tint = {1, 1, 1, 1}, .parallax_x = 1, .parallax_y = 1};
    kiln_map_info *info = self->info;
    info->class_name = tiled_name(root, "class");
    info->properties = tiled_properties(self->art, root);
    tiled_color(json_get(root, "backgroundcolor"), &info->background);
    kiln_point origin = kiln_grid_from_screen(&self->grid, tiled_pixels(root, "parallaxoriginx"),
                                              tiled_pixels(root, "parallaxoriginy"));
    info->parallax_origin_x = origin.x;
    info->parallax_origin_y = origin.y;
    map_read_tilesets(self, root);
    read_layers(self, root, &plain);
}

tiled_map *tiled_map_read(art *art, tiled_library *library) {
    const json *root = art->map;
    tiled_map *map = arena_new(&art->arena, tiled_map, 1);
    read_grid(root, &map->info);
    if (json_valid(root)) {
        map_reader self = {.art = art,
                           .library = library,
                           .info = &map->info,
                           .grid = kiln_map_grid_of(&map->info)};
        read_contents(&self, root);
        if (!self.full) {
            gather(&self, map);
        }
        find_bounds(&map->info, &self.grid);
        kiln_arena_free(&self.scratch);
    }
    art->failed = art->failed || !json_valid(root);
    return map;
}

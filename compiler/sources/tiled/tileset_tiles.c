/* What a tileset says of single tiles. */
#include "compiler/sources/tiled/tileset.h"

#include "compiler/sources/model/build.h"
#include "compiler/sources/tiled/properties.h"
#include "runtime/assets/sheet.h"
#include "runtime/base/hash.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define FARTHEST_SHAPE (KILN_FARTHEST - KILN_MAX_IMAGE_SIDE)

/* ---- Finding ---- */

static uint64_t tile_key(uint32_t id) {
    return kiln_hash(&id, sizeof id, 0);
}

tile_entry *tileset_find_tile(const tileset *set, uint32_t id) {
    return kiln_table_get(&set->tiles, tile_key(id));
}

tile_state tileset_tile_state(const tileset *set, uint32_t id) {
    if (set->collection) {
        const tile_entry *tile = tileset_find_tile(set, id);
        return tile && tile->frame.image ? TILE_PRESENT : TILE_ABSENT;
    }
    if (id < grid_cell_count(&set->sheet->grid)) {
        return TILE_PRESENT;
    }
    return id < set->saved_count ? TILE_LOST : TILE_ABSENT;
}

uint32_t tileset_cell(const tileset *set, const json *node) {
    uint32_t id = json_uint(node, 0, INT32_MAX);
    const kiln_grid *grid = &set->sheet->grid;
    tile_state state = tileset_tile_state(set, id);
    /* Tiled goes on naming a tile that was removed from a collection. */
    if (json_valid(node) && state == TILE_ABSENT && grid->rows && !set->collection) {
        json_report(node, CODE_OUTSIDE_GRID,
                    "there is no tile %u: the image holds tiles 0 to %u, in %u columns", id,
                    grid_cell_count(grid) - 1, grid->columns);
    }
    return json_valid(node) && state == TILE_PRESENT ? id : KILN_NO_CELL;
}

tiled_point tileset_tile_size(const tileset *set, uint32_t id) {
    const tile_entry *tile = set->collection ? tileset_find_tile(set, id) : NULL;
    return tile ? (tiled_point){tile->frame.width, tile->frame.height}
                : (tiled_point){set->sheet->grid.frame_width, set->sheet->grid.frame_height};
}

/* ---- Listing ---- */

/* Before Tiled 1.2, JSON kept the tiles in an object, under their IDs. */
static bool read_tile_id(const json *node, uint32_t *id) {
    if (!node->key) {
        const json *number = source_need(node, "id");
        *id = json_uint(number, 0, INT32_MAX);
        return json_valid(number);
    }
    size_t digits = strspn(node->key, "0123456789");
    if (digits == 0 || digits > 9 || node->key[digits]) {
        json_report_key(node, CODE_INVALID_VALUE, "found \"%s\"; expected a tile's ID", node->key);
        return false;
    }
    *id = (uint32_t)strtoul(node->key, NULL, 10);
    return true;
}

static void list_tile(tileset *set, const json *node) {
    kiln_arena *arena = &set->source.art->arena;
    uint32_t id;
    if (!source_object(&set->source, node, "id probability animation") ||
        !read_tile_id(node, &id)) {
        return;
    }
    const tile_entry *other = tileset_find_tile(set, id);
    if (other) {
        json_report(node, CODE_DUPLICATE_VALUE, "tile %u is described twice; first on line %u", id,
                    other->node->at.line);
        return;
    }
    tile_entry *tile = arena_new(arena, tile_entry, 1);
    tile->node = node;
    tile->id = id;
    tile->probability = json_number(json_get(node, "probability"), 0, INFINITY, 1);
    map_put(arena, &set->tiles, tile_key(id), tile);
    *list_add(arena, &set->entries) = tile;
    /* Tiled keeps what was said of a tile after its image has lost it. */
    if (id >= set->saved_count && id < KILN_MAX_CELLS) {
        set->saved_count = id + 1;
    }
}

void tileset_list_tiles(tileset *set, const json *root) {
    const json *list = json_get(root, "tiles");
    JSON_EACH(node, list && cJSON_IsObject(list->value) ? list : source_list(root, "tiles")) {
        list_tile(set, node);
    }
}

/* ---- Animations ---- */

static bool has_every_frame(tileset *set, const json *list) {
    JSON_EACH(node, list) {
        source_object(&set->source, node, "tileid duration");
        if (tileset_cell(set, source_need(node, "tileid")) == KILN_NO_CELL) {
            if (json_valid(node)) {
                json_report(node, CODE_SOURCE_MISMATCH,
                            "the tileset no longer has this tile, so the animation is left out");
            }
            return false;
        }
    }
    return true;
}

static void report_stop(const art *art, const json *duration, uint32_t id) {
    if (art->options.purpose != ART_FOR_MAP) {
        json_report(duration, CODE_NOT_CARRIED,
                    "Tiled stops at a frame of duration 0, so the clip of tile %u ends here and "
                    "does not loop",
                    id);
    }
}

static void read_animation(tileset *set, uint32_t id, const json *list) {
    art *art = set->source.art;
    if (json_count(list) == 0 || !has_every_frame(set, list)) {
        return;
    }
    kiln_clip_frame *frames;
    const char *name = arena_format(&art->arena, "tile-%u", id);
    kiln_clip *clip = art_add_clip(art, set->sheet, name, list->count, &frames);
    if (!clip) {
        return;
    }
    clip->target = id;
    JSON_EACH(node, list) {
        const json *duration = source_need(node, "duration");
        kiln_clip_frame *frame = &frames[node->index];
        frame->cell = tileset_cell(set, json_get(node, "tileid"));
        frame->duration_ms = json_uint(duration, 0, UINT32_MAX);
        if (frame->duration_ms == 0 && json_valid(duration) && clip->loop) {
            /* Tiled never leaves a frame of no duration. */
            frame->duration_ms = 1;
            clip->loop = false;
            clip->frame_count = node->index + 1;
            report_stop(art, duration, id);
        }
    }
}

/* ---- Notes ---- */

/* Tiled edits shapes on a map of one place, which has the tile at its bottom left. */
static kiln_map_grid grid_of_shapes(const json *root, tiled_point size) {
    const json *stated = json_get(root, "grid");
    kiln_map_info map = {
        .columns = 1, .rows = 1, .tile_width = (uint32_t)size.x, .tile_height = (uint32_t)size.y};
    if (json_valid(stated) && tiled_choice(stated, "orientation", "orthogonal", "isometric")) {
        uint32_t width = json_uint(source_need(stated, "width"), 1, KILN_MAX_TILE_SIDE);
        uint32_t height = json_uint(source_need(stated, "height"), 1, KILN_MAX_TILE_SIDE);
        map.orientation = KILN_MAP_ISOMETRIC;
        map.tile_width = width ? width : 1;
        map.tile_height = height ? height : 1;
    }
    return kiln_map_grid_of(&map);
}

static void read_shapes(tileset *set, const json *root, const json *list, kiln_cell_note *note) {
    art *art = set->source.art;
    tiled_point size = tileset_tile_size(set, note->cell);
    kiln_map_grid grid = grid_of_shapes(root, size);
    kiln_map_object *shapes = arena_new(&art->arena, kiln_map_object, list->count);
    note->shapes = shapes;
    JSON_EACH(node, list) {
        if (json_get(node, "template") || json_get(node, "gid")) {
            json_report(node, CODE_NOT_CARRIED,
                        "this is left out: a collision shape is no tile or template\n"
                        "detach it from its template");
            continue;
        }
        tiled_object read = tiled_object_read(art, node, NULL);
        kiln_map_object *shape = &shapes[note->shape_count++];
        if (!tiled_object_place(art, node, &read, &grid, (kiln_point){0, 0}, FARTHEST_SHAPE,
                                shape)) {
            return;
        }
        float across = fmaxf(-shape->left, shape->right - (float)size.x);
        float up = fmaxf(-shape->bottom, shape->top - (float)size.y);
        float overhang = fmaxf(across, up);
        if (overhang > set->sheet->shape_overhang) {
            set->sheet->shape_overhang = overhang;
        }
    }
}

static void read_note(tileset *set, const json *root, tile_entry *tile) {
    art *art = set->source.art;
    kiln_cell_note *note = &tile->note;
    kiln_id stated = tiled_name(tile->node, "class");
    note->cell = tile->id;
    note->class_name = stated.text ? stated : tiled_name(tile->node, "type");
    note->properties = tiled_properties(art, tile->node);
    if (tileset_tile_state(set, tile->id) != TILE_PRESENT) {
        return;
    }
    const json *shapes = source_list(json_get(tile->node, "objectgroup"), "objects");
    if (shapes) {
        read_shapes(set, root, shapes, note);
    }
    if (note->class_name.text || note->properties.count || note->shape_count) {
        *list_add(&art->arena, &set->sheet->notes) = *note;
    }
}

void tileset_describe_tiles(tileset *set, const json *root) {
    for (uint32_t i = 0; i < set->entries.count; i++) {
        tile_entry *tile = set->entries.items[i];
        if (tileset_tile_state(set, tile->id) == TILE_PRESENT) {
            read_animation(set, tile->id, source_list(tile->node, "animation"));
        }
        if (set->source.art->options.purpose != ART_FOR_IMPORT) {
            read_note(set, root, tile);
        }
    }
}

#include "compiler/sources/tiled/tileset.h"

#include "compiler/sources/model/build.h"
#include "compiler/sources/model/files.h"
#include "runtime/assets/sheet.h"
#include "runtime/base/hash.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define FARTHEST_OFFSET (KILN_FARTHEST - KILN_MAX_IMAGE_SIDE)

static uint64_t tile_key(uint32_t id) {
    return kiln_hash(&id, sizeof id, 0);
}

tile_entry *tileset_find_tile(const tileset *set, uint32_t id) {
    return kiln_map_get(&set->tiles, tile_key(id));
}

static bool is_in_grid(const tileset *set, const json *at, uint32_t id) {
    const kiln_grid *grid = &set->sheet->grid;
    if (grid->rows && id >= grid_cell_count(grid)) {
        json_report(at, CODE_OUTSIDE_GRID,
                    "there is no tile %u: the image holds tiles 0 to %u, in %u columns", id,
                    grid_cell_count(grid) - 1, grid->columns);
        return false;
    }
    return true;
}

uint32_t tileset_cell(const tileset *set, const json *node) {
    uint32_t id = json_uint(node, 0, INT32_MAX);
    return json_valid(node) && is_in_grid(set, node, id) ? id : KILN_NO_CELL;
}

bool tiled_color(const json *node, uint32_t *color) {
    const char *text = source_text(node);
    const char *digits = text + (*text == '#');
    size_t count = strspn(digits, "0123456789abcdefABCDEF");
    if (digits[count] || (count != 6 && count != 8)) {
        if (*text) {
            json_report(node, CODE_INVALID_VALUE, "found \"%s\"; a colour is #RRGGBB or #AARRGGBB",
                        text);
        }
        return false;
    }
    uint32_t value = (uint32_t)strtoul(digits, NULL, 16);
    *color = value << 8 | (count == 8 ? value >> 24 : 0xFF);
    return true;
}

/* As in Tiled, the margin is only needed before the first tile. */
static uint32_t tiles_along(uint32_t length, uint32_t margin, uint32_t tile, uint32_t spacing) {
    return length < margin + tile ? 0 : (length - margin + spacing) / (tile + spacing);
}

/* The file's tile IDs count in the columns that it was saved with, whatever the image has now. */
static uint32_t read_columns(const json *root, const kiln_grid *grid) {
    const json *stated = json_get(root, "columns");
    uint32_t columns = json_uint(stated, 0, UINT32_MAX);
    if (columns == 0) {
        stated = json_get(root, "imagewidth");
        columns = tiles_along(json_valid(stated) ? json_uint(stated, 0, INT32_MAX) : 0,
                              grid->origin_x, grid->frame_width, grid->spacing_x);
    }
    if (columns > grid->columns) {
        json_report(stated, CODE_GRID_OUTSIDE_IMAGE,
                    "the tileset has %u columns, but its image has room for %u\n"
                    "if the image was resized, open the tileset in Tiled and save it again",
                    columns, grid->columns);
        return 0;
    }
    if (columns && columns < grid->columns) {
        json_report(stated, CODE_SOURCE_MISMATCH,
                    "the image has room for %u columns; only the tileset's %u are imported\n"
                    "if the image was resized, open the tileset in Tiled and save it again",
                    grid->columns, columns);
    }
    return columns ? columns : grid->columns;
}

static void read_grid(tileset *set, const json *root, art_image *image) {
    const json *width = source_need(root, "tilewidth");
    const json *height = source_need(root, "tileheight");
    kiln_grid grid = {.frame_width = json_uint(width, 1, KILN_MAX_IMAGE_SIDE),
                      .frame_height = json_uint(height, 1, KILN_MAX_IMAGE_SIDE)};
    grid.origin_x = grid.origin_y = json_uint(json_get(root, "margin"), 0, KILN_MAX_IMAGE_SIDE);
    grid.spacing_x = grid.spacing_y = json_uint(json_get(root, "spacing"), 0, KILN_MAX_IMAGE_SIDE);
    if (!image || !json_valid(root)) {
        return;
    }
    grid.columns = tiles_along(image->width, grid.origin_x, grid.frame_width, grid.spacing_x);
    grid.rows = tiles_along(image->height, grid.origin_y, grid.frame_height, grid.spacing_y);
    if (grid_cell_count(&grid) == 0) {
        json_report(grid.columns ? height : width, CODE_GRID_OUTSIDE_IMAGE,
                    "a tile of %ux%u with a margin of %u does not fit in %s, which is %ux%u",
                    grid.frame_width, grid.frame_height, grid.origin_x, image->file.path,
                    image->width, image->height);
        return;
    }
    art_check_image_size(image, json_get(root, "imagewidth"), json_get(root, "imageheight"));
    grid.columns = read_columns(root, &grid);
    if (grid_cell_count(&grid) > KILN_MAX_CELLS) {
        json_report(width, CODE_LIMIT, "the image holds %u tiles; the limit is %d",
                    grid_cell_count(&grid), KILN_MAX_CELLS);
    } else if (grid.columns) {
        art_set_grid(set->source.art, set->sheet, image, grid);
    }
}

/* Tiled draws a tile with its bottom left corner at the offset, where y points down. */
static void read_offset(tileset *set, const json *node) {
    if (source_object(&set->source, node, "x y")) {
        double x = json_number(json_get(node, "x"), -FARTHEST_OFFSET, FARTHEST_OFFSET, 0);
        double y = json_number(json_get(node, "y"), -FARTHEST_OFFSET, FARTHEST_OFFSET, 0);
        if (set->sheet->grid.rows) {
            pivot origin = {0 - x, set->sheet->grid.frame_height - y};
            art_set_pivot(set->source.art, set->sheet, 0, origin, node);
        }
    }
}

static void read_animation(tileset *set, uint32_t id, const json *list) {
    art *art = set->source.art;
    if (json_count(list) == 0 || !is_in_grid(set, list->parent, id)) {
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
        source_object(&set->source, node, "tileid duration");
        const json *duration = source_need(node, "duration");
        kiln_clip_frame *frame = &frames[node->index];
        frame->cell = tileset_cell(set, source_need(node, "tileid"));
        frame->duration_ms = json_uint(duration, 0, UINT32_MAX);
        if (frame->duration_ms == 0 && json_valid(duration) && clip->loop) {
            /* Tiled never leaves a frame of no duration. */
            frame->duration_ms = 1;
            clip->loop = false;
            clip->frame_count = node->index + 1;
            json_report(duration, CODE_NOT_CARRIED,
                        "Tiled stops at a frame of duration 0, so the clip of tile %u ends here "
                        "and does not loop",
                        id);
        }
    }
}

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

static tile_entry *read_tile(tileset *set, const json *node) {
    kiln_arena *arena = &set->source.art->arena;
    uint32_t id;
    if (!source_object(&set->source, node, "id probability animation") ||
        !read_tile_id(node, &id)) {
        return NULL;
    }
    const tile_entry *other = tileset_find_tile(set, id);
    if (other) {
        json_report(node, CODE_DUPLICATE_VALUE, "tile %u is described twice; first on line %u", id,
                    other->node->at.line);
        return NULL;
    }
    tile_entry *tile = arena_new(arena, tile_entry, 1);
    tile->node = node;
    tile->probability = json_number(json_get(node, "probability"), 0, INFINITY, 1);
    map_put(arena, &set->tiles, tile_key(id), tile);
    read_animation(set, id, source_list(node, "animation"));
    return tile;
}

static void read_tiles_and_wang_sets(tileset *set, const json *root) {
    const json *list = json_get(root, "tiles");
    list = list && cJSON_IsObject(list->value) ? list : source_list(root, "tiles");
    tile_entry **tiles = arena_new(&set->source.art->arena, tile_entry *, json_count(list));
    JSON_EACH(node, list) {
        tiles[node->index] = read_tile(set, node);
    }
    JSON_EACH(node, source_list(root, "wangsets")) {
        wang_set_read(set, node);
    }
    JSON_EACH(node, list) {
        const tile_entry *tile = tiles[node->index];
        if (tile && tile->probability != 1 && !tile->in_wang_set) {
            source_leave(&set->source, json_get(node, "probability"));
        }
    }
}

static void report_no_image(const json *root) {
    bool collection = false;
    JSON_EACH(tile, json_get(root, "tiles")) {
        collection = collection || json_get(tile, "image");
    }
    json_report(root, CODE_UNSUPPORTED_SOURCE,
                collection ? "this tileset is an image collection, which has no grid to import\n"
                             "`manifestc pack` makes sheets of a folder of images"
                : json_get(root, "data")
                    ? "this tileset's image is embedded in it\nsave the image as a file of its own"
                    : "this tileset names no image");
}

void tiled_read(art *art, const json *root) {
    const json *path = json_get(root, "image");
    if (!*source_text(path)) {
        report_no_image(root);
        return;
    }
    tileset set = {.source = {.art = art}};
    source_object(&set.source, root,
                  "name tilewidth tileheight margin spacing columns image imagewidth imageheight "
                  "transparentcolor tileoffset tiles wangsets "
                  "type version tiledversion tilecount firstgid backgroundcolor editorsettings");
    set.sheet = art_add_only_sheet(art, source_text(json_get(root, "name")), true);
    tree_file file;
    bool found = art_find_file(art, art->file, path, source_text(path), PATH_FROM_FILE, &file);
    art_image *image = found ? art_probe_image(art, file, path) : NULL;
    read_grid(&set, root, image);
    uint32_t key;
    if (tiled_color(json_get(root, "transparentcolor"), &key) && image) {
        image->color_key = key | 0xFF; /* Tiled clears only opaque pixels */
    }
    read_offset(&set, json_get(root, "tileoffset"));
    read_tiles_and_wang_sets(&set, root);
    source_report_leftovers(&set.source);
}

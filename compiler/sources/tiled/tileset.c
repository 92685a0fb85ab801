#include "compiler/sources/tiled/tileset.h"

#include "compiler/sources/model/build.h"
#include "compiler/sources/tiled/properties.h"
#include "runtime/assets/sheet.h"

#define FARTHEST_OFFSET (KILN_FARTHEST - KILN_MAX_IMAGE_SIDE)

/* Tiled draws a tile with its bottom left corner at the offset, where y points down. */
static void read_offset(tileset *set, const json *node) {
    if (!source_object(&set->source, node, "x y")) {
        return;
    }
    double x = json_number(json_get(node, "x"), -FARTHEST_OFFSET, FARTHEST_OFFSET, 0);
    double y = json_number(json_get(node, "y"), -FARTHEST_OFFSET, FARTHEST_OFFSET, 0);
    set->style.offset_x = (float)x;
    set->style.offset_y = (float)(0 - y);
    uint32_t count = set->collection ? set->sheet->frames.count : set->sheet->grid.rows > 0;
    for (uint32_t cell = 0; cell < count; cell++) {
        pivot origin = {0 - x, art_frame_of(set->sheet, cell).height - y};
        art_set_pivot(set->source.art, set->sheet, cell, origin, node);
    }
}

/* What only a map or its game has a use for. */
static void read_style(tileset *set, const json *root) {
    uint32_t count = grid_cell_count(&set->sheet->grid);
    set->style.tile_count = set->collection || count > set->saved_count ? count : set->saved_count;
    set->style.fit_grid = tiled_choice(root, "tilerendersize", "tile", "grid");
    set->style.keep_aspect = tiled_choice(root, "fillmode", "stretch", "preserve-aspect-fit");
    set->alignment =
        tiled_choice(root, "objectalignment", "unspecified", "topleft", "top", "topright", "left",
                     "center", "right", "bottomleft", "bottom", "bottomright");
    set->sheet->class_name = tiled_name(root, "class");
    set->sheet->properties = tiled_properties(set->source.art, root);
    const json *older = json_get(root, "tileproperties");
    if (json_count(older)) {
        json_report_key(older, CODE_NOT_CARRIED,
                        "properties of tiles from before Tiled 1.2 are left out\n"
                        "save the file again in a later Tiled");
    }
}

tiled_point tileset_anchor(const tileset *set, kiln_map_orientation orientation) {
    if (set->alignment == 0) {
        return (tiled_point){orientation == KILN_MAP_ISOMETRIC ? 0.5 : 0, 1};
    }
    uint32_t column = (set->alignment - 1) % 3;
    uint32_t row = (set->alignment - 1) / 3;
    return (tiled_point){column / 2.0, row / 2.0};
}

static void report_no_grid(const json *root) {
    bool collection = false;
    JSON_EACH(tile, json_get(root, "tiles")) {
        collection = collection || json_get(tile, "image");
    }
    json_report(root, CODE_UNSUPPORTED_SOURCE,
                collection ? "this tileset is an image collection, which has no grid to import\n"
                             "list it in an art document"
                           : "this tileset names no image");
}

static void report_losses(tileset *set) {
    for (uint32_t i = 0; i < set->entries.count; i++) {
        const tile_entry *tile = set->entries.items[i];
        if (tile->probability != 1 && !tile->in_wang_set) {
            source_leave(&set->source, json_get(tile->node, "probability"));
        }
    }
    source_report_leftovers(&set->source);
}

static void read_tileset(tileset *set, const json *root) {
    art *art = set->source.art;
    source_object(&set->source, root,
                  "name tilewidth tileheight margin spacing columns image imagewidth imageheight "
                  "transparentcolor tileoffset tiles wangsets "
                  "type version tiledversion tilecount firstgid backgroundcolor editorsettings");
    set->sheet = art_add_only_sheet(art, source_text(json_get(root, "name")), true);
    if (!set->collection) {
        tileset_read_grid(set, root);
    }
    tileset_list_tiles(set, root);
    if (set->collection) {
        tileset_read_collection(set);
    }
    read_offset(set, json_get(root, "tileoffset"));
    tileset_describe_tiles(set, root);
    /* A map needs none, and one that cannot become an autotile should not stop it. */
    JSON_EACH(node, art->options.purpose == ART_FOR_MAP ? NULL : source_list(root, "wangsets")) {
        wang_set_read(set, node);
    }
    if (art->options.purpose == ART_FOR_IMPORT) {
        report_losses(set);
    } else {
        read_style(set, root);
    }
}

void tiled_read(art *art, const json *root) {
    tileset *set = arena_new(&art->arena, tileset, 1);
    set->source.art = art;
    set->collection = !*source_text(json_get(root, "image")) && !json_get(root, "data");
    art->tileset = set;
    if (set->collection && art->options.purpose == ART_FOR_IMPORT) {
        report_no_grid(root);
    } else {
        read_tileset(set, root);
    }
    art->sheets.count = set->sheet && set->sheet->grid.rows;
    art->failed = art->failed || !json_valid(root);
}

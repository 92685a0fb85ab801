/* Tiled's Wang sets as autotiles. Its eight slots are in the order of kiln_direction. */
#include "compiler/sources/tiled/tileset.h"

#include <math.h>

/* Masks of slots. */
enum {
    EDGES = 0x55,
    CORNERS = 0xAA,
    MIXED = EDGES | CORNERS,
};

typedef struct wang_set {
    tileset *tileset;
    kiln_arena *arena;
    const json *node;
    const char *title;
    uint32_t slots; /* those that its type uses */
    LIST(kiln_terrain) terrains;
    LIST(kiln_wang_tile) tiles;
} wang_set;

/* Before Tiled 1.5 a set had no type, but one list of colours for corners and one for edges. */
static uint32_t read_slots(const json *node) {
    static const char *const words[] = {"corner", "edge", "mixed"};
    static const kiln_names types = {"Wang set type", words, 3};
    static const uint32_t slots[] = {CORNERS, EDGES, MIXED};
    const json *type = json_get(node, "type");
    if (type) {
        return slots[json_enum(type, &types)];
    }
    uint32_t older = (json_count(json_get(node, "cornercolors")) ? CORNERS : 0u) |
                     (json_count(json_get(node, "edgecolors")) ? EDGES : 0u);
    return older ? older : MIXED;
}

static void read_color(wang_set *set, const json *node) {
    kiln_terrain *terrain = list_add(set->arena, &set->terrains);
    terrain->id = set->terrains.count;
    source_object(&set->tileset->source, node, "name color tile probability");
    const char *name = source_text(json_get(node, "name"));
    terrain->name = *name ? name : arena_format(set->arena, "terrain %u", terrain->id);
    terrain->has_color = tiled_color(json_get(node, "color"), &terrain->color);
    const json *tile = json_get(node, "tile");
    bool has_tile = tile && cJSON_GetNumberValue(tile->value) != -1;
    terrain->representative = has_tile ? tileset_cell(set->tileset, tile) : KILN_NO_CELL;
    const json *probability = json_get(node, "probability");
    terrain->probability = json_number(probability, 0, INFINITY, 0);
    if (json_valid(probability) && terrain->probability == 0) {
        json_report(probability, CODE_ZERO_PROBABILITY,
                    "the terrain \"%s\" is kept without its probability of 0, which a document "
                    "cannot say",
                    terrain->name);
    }
}

static void read_signature(const wang_set *set, const json *node, kiln_wang_tile *tile) {
    bool stray = false;
    JSON_EACH(slot, json_array(node, 8, 8)) {
        uint32_t color = json_uint(slot, 0, UINT32_MAX);
        if (color > set->terrains.count) {
            json_report(slot, CODE_INVALID_AUTOTILE, "there is no colour %u: \"%s\" has %u", color,
                        set->title, set->terrains.count);
        } else if (set->slots >> slot->index & 1) {
            tile->terrains[slot->index] = color;
        } else {
            stray = stray || color;
        }
    }
    if (stray && json_valid(node)) {
        json_report(node, CODE_NOT_CARRIED,
                    "the colours on this tile's %s are left out: \"%s\" does not use them",
                    set->slots == CORNERS ? "edges" : "corners", set->title);
    }
}

static void read_tile(wang_set *set, const json *node) {
    source_object(&set->tileset->source, node, "tileid wangid hflip vflip dflip");
    kiln_wang_tile tile = {.cell = tileset_cell(set->tileset, source_need(node, "tileid"))};
    read_signature(set, source_need(node, "wangid"), &tile);
    tile_entry *entry = tileset_find_tile(set->tileset, tile.cell);
    tile.weight = entry ? entry->probability : 1;
    if (entry) {
        entry->in_wang_set = true;
    }
    if (!json_valid(node) || tile.cell == KILN_NO_CELL) {
        return;
    }
    if (source_flag(json_get(node, "hflip")) || source_flag(json_get(node, "vflip")) ||
        source_flag(json_get(node, "dflip"))) {
        json_report(node, CODE_NOT_CARRIED,
                    "a flipped use of tile %u is left out of \"%s\": an autotile cannot flip cells",
                    tile.cell, set->title);
    } else if (tile.weight == 0) {
        json_report(node, CODE_ZERO_PROBABILITY,
                    "tile %u has probability 0, so it is left out of the Wang set \"%s\"",
                    tile.cell, set->title);
    } else {
        *list_add(set->arena, &set->tiles) = tile;
    }
}

static uint32_t mask_of(const kiln_wang_tile *tile) {
    uint32_t mask = 0;
    for (uint32_t slot = 0; slot < 8; slot++) {
        mask |= tile->terrains[slot] ? 1u << slot : 0;
    }
    return mask;
}

static bool corners_have_both_sides(uint32_t mask) {
    uint32_t side_before = mask << 1;
    uint32_t side_after = mask >> 1 | mask << 7;
    return (mask & CORNERS & ~(side_before & side_after)) == 0;
}

/* A case has one cell, so of several tiles that look alike the likeliest stays. */
static void choose_blob_tiles(const wang_set *set, const kiln_wang_tile *chosen[256]) {
    for (uint32_t i = 0; i < set->tiles.count; i++) {
        const kiln_wang_tile *tile = &set->tiles.items[i];
        const kiln_wang_tile **best = &chosen[mask_of(tile)];
        *best = !*best || tile->weight > (*best)->weight ? tile : *best;
    }
    for (uint32_t i = 0; i < set->tiles.count; i++) {
        const kiln_wang_tile *tile = &set->tiles.items[i];
        const kiln_wang_tile *best = chosen[mask_of(tile)];
        if (tile != best) {
            json_report(set->node, CODE_NOT_CARRIED,
                        "tile %u is left out of \"%s\": it is a variant of tile %u, and an "
                        "eight-neighbour rule has one cell for each case",
                        tile->cell, set->title, best->cell);
        }
    }
}

static void make_blob_rule(const wang_set *set, kiln_autotile *rule) {
    static const kiln_direction bits[] = {KILN_NORTH, KILN_NORTH_EAST, KILN_EAST, KILN_SOUTH_EAST,
                                          KILN_SOUTH, KILN_SOUTH_WEST, KILN_WEST, KILN_NORTH_WEST};
    const kiln_wang_tile *chosen[256] = {0};
    choose_blob_tiles(set, chosen);
    kiln_mask_case *cases = arena_new(set->arena, kiln_mask_case, set->tiles.count);
    uint32_t irregular = 0;
    for (uint32_t mask = 0; mask < 256; mask++) {
        if (chosen[mask]) {
            cases[rule->case_count++] = (kiln_mask_case){mask, chosen[mask]->cell};
            irregular += !corners_have_both_sides(mask);
        }
    }
    rule->type = KILN_AUTOTILE_EIGHT_NEIGHBOR;
    rule->description = arena_format(set->arena, "Terrain: %s", set->terrains.items[0].name);
    rule->bits = bits;
    rule->bit_count = 8;
    rule->cases = cases;
    if (irregular) {
        json_report(set->node, CODE_IRREGULAR_BLOB,
                    "in %u of the %u cases of \"%s\" a corner lacks a side beside it\n"
                    "those are only chosen by a query that sets independent_diagonals",
                    irregular, rule->case_count, set->title);
    }
}

static void add_autotile(const wang_set *set) {
    const json *name = source_need(set->node, "name");
    kiln_autotile *rule = list_add(set->arena, &set->tileset->sheet->autotiles);
    rule->name = kiln_id_of(source_name(&set->tileset->source, name, "Wang set"));
    if (set->slots == MIXED) {
        make_blob_rule(set, rule);
        return;
    }
    rule->type = set->slots == CORNERS ? KILN_AUTOTILE_WANG_CORNER : KILN_AUTOTILE_WANG_EDGE;
    rule->terrains = set->terrains.items;
    rule->terrain_count = set->terrains.count;
    rule->tiles = set->tiles.items;
    rule->tile_count = set->tiles.count;
}

void wang_set_read(tileset *tileset, const json *node) {
    if (!source_object(&tileset->source, node,
                       "name type tile colors cornercolors edgecolors wangtiles")) {
        return;
    }
    wang_set set = {.tileset = tileset, .arena = &tileset->source.art->arena, .node = node};
    set.title = source_text(json_get(node, "name"));
    set.slots = read_slots(node);
    static const char *const color_lists[] = {"colors", "cornercolors", "edgecolors"};
    for (size_t i = 0; i < 3; i++) {
        JSON_EACH(color, source_list(node, color_lists[i])) {
            read_color(&set, color);
        }
    }
    JSON_EACH(tile, source_list(node, "wangtiles")) {
        read_tile(&set, tile);
    }
    if (!json_valid(node)) {
        return;
    }
    if (set.slots == MIXED && set.terrains.count > 1) {
        json_report(node, CODE_NOT_CARRIED,
                    "the mixed Wang set \"%s\" is left out: it has %u terrains\n"
                    "a document can hold corner sets, edge sets, and mixed sets of one terrain",
                    set.title, set.terrains.count);
    } else if (set.terrains.count == 0 || set.tiles.count == 0) {
        json_report(node, CODE_NOT_CARRIED, "the Wang set \"%s\" is left out: it has no %s",
                    set.title, set.terrains.count ? "tile that can be chosen" : "terrain");
    } else {
        add_autotile(&set);
    }
}

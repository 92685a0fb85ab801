#include "compiler/kinds/sheet/autotile.h"

#include "compiler/kinds/sheet/grid.h"

#include <stdlib.h>
#include <string.h>

enum {
    SLOT_COUNT = 8
};

#define CARDINALS                                                                                  \
    (JSON_BIT(KILN_NORTH) | JSON_BIT(KILN_EAST) | JSON_BIT(KILN_SOUTH) | JSON_BIT(KILN_WEST))

typedef struct rule_reader {
    kiln_arena *arena;
    const kiln_grid *grid;
    const json *node;
    const char *cause; /* a wrong type or bit order makes an error of every tile or case */
    kiln_autotile *rule;
} rule_reader;

/* ---- Wang rules ---- */

typedef struct stated_terrain {
    kiln_terrain terrain;
    const json *node;
} stated_terrain;

typedef struct stated_tile {
    kiln_wang_tile tile;
    uint32_t position;
} stated_tile;

static void read_slot_order(const json *array) {
    JSON_EACH(node, json_array(array, SLOT_COUNT, SLOT_COUNT)) {
        const char *expected = kiln_name(&kiln_direction_names, node->index);
        const char *found = json_string(node);
        if (!found || strcmp(found, expected) != 0) {
            json_report(
                node, CODE_INVALID_AUTOTILE,
                "slot %u must be \"%s\", not %s; the slots always run clockwise from \"north\"",
                node->index, expected, json_describe(node));
            return;
        }
    }
}

static void read_color(const json *node, kiln_terrain *terrain) {
    const char *text = json_text(node);
    if (!text) {
        return;
    }
    size_t digits = strspn(text + 1, "0123456789abcdefABCDEF");
    if (text[0] != '#' || text[1 + digits] || (digits != 6 && digits != 8)) {
        json_report(node, CODE_INVALID_VALUE, "a color is #RRGGBB or #RRGGBBAA, not \"%s\"", text);
        return;
    }
    uint32_t value = (uint32_t)strtoul(text + 1, NULL, 16);
    terrain->color = digits == 6 ? value << 8 | 0xFF : value;
    terrain->has_color = true;
}

static kiln_terrain read_terrain(const kiln_grid *grid, const json *node) {
    kiln_terrain terrain = {0};
    json_object(node, "id name color? probability? representative?");
    terrain.id = json_uint(json_get(node, "id"), 1, UINT32_MAX);
    terrain.name = json_text(json_get(node, "name"));
    read_color(json_get(node, "color"), &terrain);
    terrain.probability = json_positive(json_get(node, "probability"), 0);
    const json *representative = json_get(node, "representative");
    terrain.representative = representative ? grid_read_cell(grid, representative) : KILN_NO_CELL;
    return terrain;
}

static int compare_terrains(const void *a, const void *b) {
    return compare_numbers(((const kiln_terrain *)a)->id, ((const kiln_terrain *)b)->id);
}

static int compare_stated_terrains(const void *left, const void *right) {
    const stated_terrain *a = left;
    const stated_terrain *b = right;
    int order = compare_terrains(&a->terrain, &b->terrain);
    return order ? order : compare_numbers(a->node->index, b->node->index);
}

/* Whether every ID is sound, so that tiles can be checked against them. */
static bool read_terrains(const rule_reader *reader) {
    const json *array = json_array(json_get(reader->node, "terrains"), 1, UINT32_MAX);
    uint32_t count = json_count(array);
    stated_terrain *stated = arena_new(reader->arena, stated_terrain, count);
    JSON_EACH(node, array) {
        stated[node->index] = (stated_terrain){read_terrain(reader->grid, node), node};
    }
    sort_items(stated, count, sizeof *stated, compare_stated_terrains);
    kiln_terrain *terrains = arena_new(reader->arena, kiln_terrain, count);
    bool sound = count > 0;
    for (uint32_t i = 0; i < count; i++) {
        terrains[i] = stated[i].terrain;
        const json *id = json_get(stated[i].node, "id");
        if (i > 0 && terrains[i].id != 0 && terrains[i].id == terrains[i - 1].id) {
            json_report(id, CODE_DUPLICATE_VALUE, "the terrain id %u is already used on line %u",
                        terrains[i].id, stated[i - 1].node->at.line);
        }
        sound = sound && json_valid(id);
    }
    reader->rule->terrains = terrains;
    reader->rule->terrain_count = count;
    return sound;
}

static void check_slot(const rule_reader *reader, const json *node, uint32_t terrain,
                       bool terrains_sound) {
    const kiln_autotile *rule = reader->rule;
    bool corner_set = rule->type == KILN_AUTOTILE_WANG_CORNER;
    bool corner_slot = node->index % 2 == 1;
    kiln_terrain wanted = {.id = terrain};
    if (corner_slot != corner_set) {
        json_report_cause(node, reader->cause, CODE_INVALID_AUTOTILE,
                          "the slot \"%s\" is %s, so in a %s set it must be 0, not %u",
                          kiln_name(&kiln_direction_names, node->index),
                          corner_slot ? "a corner" : "an edge",
                          kiln_name(&kiln_autotile_type_names, rule->type), terrain);
    } else if (terrains_sound && !bsearch(&wanted, rule->terrains, rule->terrain_count,
                                          sizeof wanted, compare_terrains)) {
        json_report_cause(node, reader->cause, CODE_UNKNOWN_REFERENCE,
                          "this autotile declares no terrain with the id %u; a slot holds one that "
                          "it declares, or 0",
                          terrain);
    }
}

static kiln_wang_tile read_tile(const rule_reader *reader, const json *node, bool terrains_sound) {
    kiln_wang_tile tile = {0};
    json_object(node, "cell wang weight?");
    tile.cell = grid_read_cell(reader->grid, json_get(node, "cell"));
    tile.weight = json_positive(json_get(node, "weight"), 1);
    const json *slots = json_array(json_get(node, "wang"), SLOT_COUNT, SLOT_COUNT);
    JSON_EACH(slot, slots) {
        uint32_t terrain = tile.terrains[slot->index] = json_uint(slot, 0, UINT32_MAX);
        if (terrain != 0 && json_valid(slots)) {
            check_slot(reader, slot, terrain, terrains_sound);
        }
    }
    return tile;
}

static int compare_tiles(const void *left, const void *right) {
    const stated_tile *a = left;
    const stated_tile *b = right;
    for (int slot = 0; slot < SLOT_COUNT; slot++) {
        if (a->tile.terrains[slot] != b->tile.terrains[slot]) {
            return compare_numbers(a->tile.terrains[slot], b->tile.terrains[slot]);
        }
    }
    return compare_numbers(a->position, b->position);
}

static void read_wang(const rule_reader *reader) {
    json_object(reader->node, "description? type slot_order terrains tiles");
    read_slot_order(json_get(reader->node, "slot_order"));
    bool terrains_sound = read_terrains(reader);
    const json *array = json_array(json_get(reader->node, "tiles"), 1, UINT32_MAX);
    uint32_t count = json_count(array);
    stated_tile *stated = arena_new(reader->arena, stated_tile, count);
    JSON_EACH(node, array) {
        stated[node->index] = (stated_tile){read_tile(reader, node, terrains_sound), node->index};
    }
    sort_items(stated, count, sizeof *stated, compare_tiles);
    kiln_wang_tile *tiles = arena_new(reader->arena, kiln_wang_tile, count);
    for (uint32_t i = 0; i < count; i++) {
        tiles[i] = stated[i].tile;
    }
    reader->rule->tiles = tiles;
    reader->rule->tile_count = count;
}

/* ---- Bitmask rules ---- */

static void read_bit_order(const rule_reader *reader) {
    bool four = reader->rule->type == KILN_AUTOTILE_FOUR_NEIGHBOR;
    const json *array = json_array(json_get(reader->node, "bit_order"), 1, four ? 4 : SLOT_COUNT);
    kiln_direction *bits = arena_new(reader->arena, kiln_direction, json_count(array));
    uint32_t seen = 0;
    JSON_EACH(node, array) {
        bits[node->index] =
            json_enum_of(node, &kiln_direction_names, four ? CARDINALS : UINT32_MAX, 0);
        uint32_t bit = json_valid(node) ? JSON_BIT(bits[node->index]) : 0;
        if (seen & bit) {
            json_report(node, CODE_DUPLICATE_VALUE,
                        "\"%s\" is repeated; each direction has one bit", json_string(node));
        }
        seen |= bit;
    }
    reader->rule->bits = bits;
    reader->rule->bit_count = json_count(array);
}

static uint32_t read_mask(const rule_reader *reader, const json *member) {
    const char *key = member->key;
    if (!key[0] || key[strspn(key, "0123456789")] || (key[0] == '0' && key[1])) {
        json_report_key(member, CODE_INVALID_AUTOTILE,
                        "the mask \"%s\" must be a decimal number without leading zeros", key);
        return 0;
    }
    unsigned long long mask = strtoull(key, NULL, 10);
    uint32_t bit_count = reader->rule->bit_count;
    if (bit_count > 0 && mask >> bit_count) {
        json_report_cause(
            member, reader->cause, CODE_INVALID_AUTOTILE,
            "the mask %s is too large: the %u-bit \"bit_order\" gives masks from 0 to %u", key,
            bit_count, (1u << bit_count) - 1);
    }
    return (uint32_t)mask;
}

static int compare_cases(const void *a, const void *b) {
    return compare_numbers(((const kiln_mask_case *)a)->mask, ((const kiln_mask_case *)b)->mask);
}

static void read_bitmask(const rule_reader *reader) {
    json_object(reader->node, "description? type bit_order cases");
    read_bit_order(reader);
    const json *map = json_map(json_get(reader->node, "cases"), 1);
    kiln_mask_case *cases = arena_new(reader->arena, kiln_mask_case, json_count(map));
    JSON_EACH(node, map) {
        cases[node->index].mask = read_mask(reader, node);
        cases[node->index].cell = grid_read_cell(reader->grid, node);
    }
    sort_items(cases, json_count(map), sizeof *cases, compare_cases);
    reader->rule->cases = cases;
    reader->rule->case_count = json_count(map);
}

/* ---- Both ---- */

static void read_rule(const rule_reader *reader) {
    const json *type = json_get_early(reader->node, "type");
    kiln_autotile *rule = reader->rule;
    rule->type = json_enum(type, &kiln_autotile_type_names);
    bool wang = rule->type == KILN_AUTOTILE_WANG_CORNER || rule->type == KILN_AUTOTILE_WANG_EDGE;
    const char *own = wang ? "tiles" : "cases";
    const char *other = wang ? "cases" : "tiles";
    if (json_valid(type) && !json_get(reader->node, own) && json_get(reader->node, other)) {
        json_report(type, CODE_MISSING_PROPERTY,
                    "a %s autotile needs \"%s\", but this one has \"%s\", as a %s one does",
                    json_string(type), own, other,
                    wang ? "four-neighbor or eight-neighbor" : "wang-corner or wang-edge");
    }
    if (!json_valid(type)) {
        json_object(reader->node,
                    "description? type slot_order? terrains? tiles? bit_order? cases?");
    } else if (wang) {
        read_wang(reader);
    } else {
        read_bitmask(reader);
    }
    rule->description = json_text(json_get(reader->node, "description"));
}

void autotiles_read(project *project, kiln_sheet_info *sheet, const json *map) {
    kiln_arena *arena = &project->arena;
    map = json_map(map, 1);
    kiln_autotile *rules = arena_new(arena, kiln_autotile, json_count(map));
    JSON_EACH(node, map) {
        kiln_autotile *rule = &rules[sheet->autotile_count++];
        rule->name = member_id(project, node);
        read_rule(&(rule_reader){arena, &sheet->grid, node, json_where(arena, node), rule});
    }
    sort_items(rules, sheet->autotile_count, sizeof *rules, compare_by_id);
    sheet->autotiles = rules;
}

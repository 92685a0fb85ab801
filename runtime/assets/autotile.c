#include <kiln/autotile.h>

#include "runtime/assets/wang.h"

/* Sets of directions, with bit 1 << direction. */
enum {
    DIRECTION_COUNT = 8,
    CARDINALS = 0x55,
    DIAGONALS = 0xAA,
};

/* A bitmask rule declares no terrains, and so knows them all. */
static bool knows(const kiln_autotile *autotile, uint32_t terrain) {
    return !kiln_is_wang(autotile) || kiln_has_terrain(autotile, terrain);
}

/* The terrain at one site, after the policies; false if it stays unresolved. */
static bool sample_site(const kiln_autotile *autotile, const kiln_autotile_query *query,
                        kiln_direction direction, uint32_t *terrain) {
    kiln_site site = query->sample(query->user, direction, terrain);
    if (site == KILN_SITE_KNOWN && knows(autotile, *terrain)) {
        return true;
    }
    bool outside = site == KILN_SITE_OUTSIDE;
    kiln_site_policy policy = outside ? query->outside : query->unknown;
    if (policy == KILN_POLICY_DEFAULT) {
        policy = outside ? KILN_POLICY_EMPTY : KILN_POLICY_UNRESOLVED;
    }
    *terrain = policy == KILN_POLICY_CENTER ? query->terrain : 0;
    return policy == KILN_POLICY_EMPTY ||
           (policy == KILN_POLICY_CENTER && knows(autotile, *terrain));
}

/* The neighbours that must all match for `direction` to connect. */
static uint32_t sites_of_bit(kiln_direction direction, const kiln_autotile_query *query) {
    uint32_t sites = 1u << direction;
    if (sites & DIAGONALS && !query->independent_diagonals) {
        sites |= 1u << (direction - 1) | 1u << (direction + 1) % DIRECTION_COUNT;
    }
    return sites;
}

static uint32_t needed_sites(const kiln_autotile *autotile, const kiln_autotile_query *query) {
    if (kiln_is_wang(autotile)) {
        return autotile->type == KILN_AUTOTILE_WANG_CORNER ? DIAGONALS : CARDINALS;
    }
    uint32_t sites = 0;
    for (uint32_t i = 0; i < autotile->bit_count; i++) {
        sites |= sites_of_bit(autotile->bits[i], query);
    }
    return sites;
}

static const uint32_t *choose_by_mask(const kiln_autotile *autotile,
                                      const kiln_autotile_query *query, const uint32_t *terrains) {
    uint32_t matching = 0;
    for (uint32_t i = 0; query->terrain != 0 && i < DIRECTION_COUNT; i++) {
        matching |= (uint32_t)(terrains[i] == query->terrain) << i;
    }
    uint32_t mask = 0;
    for (uint32_t i = 0; i < autotile->bit_count; i++) {
        uint32_t sites = sites_of_bit(autotile->bits[i], query);
        mask |= (uint32_t)((matching & sites) == sites) << i;
    }
    const kiln_mask_case *found = kiln_search(&mask, autotile->cases, autotile->case_count,
                                              sizeof *found, kiln_order_by_number);
    return found ? &found->cell : NULL;
}

/* One output of SplitMix64, as a fraction below 1. */
static double fraction_of(uint64_t seed) {
    uint64_t mixed = seed + 0x9E3779B97F4A7C15u;
    mixed = (mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9u;
    mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EBu;
    return (double)((mixed ^ mixed >> 31) >> 11) * 0x1p-53;
}

/* The format fixes this arithmetic, so that a seed gives the same tile in every engine. */
static const kiln_wang_tile *pick_variant(const kiln_wang_tile *variants, uint32_t count,
                                          uint64_t seed) {
    double largest = 0;
    for (uint32_t i = 0; i < count; i++) {
        largest = variants[i].weight > largest ? variants[i].weight : largest;
    }
    double total = 0;
    for (uint32_t i = 0; i < count; i++) {
        total += variants[i].weight / largest;
    }
    double target = fraction_of(seed) * total;
    double sum = 0;
    for (uint32_t i = 0; i + 1 < count; i++) {
        sum += variants[i].weight / largest;
        if (sum > target) {
            return &variants[i];
        }
    }
    return &variants[count - 1];
}

static const uint32_t *choose_by_signature(const kiln_autotile *autotile,
                                           const kiln_wang_tile *wanted, uint64_t seed) {
    const kiln_wang_tile *first = kiln_search(wanted, autotile->tiles, autotile->tile_count,
                                              sizeof *first, kiln_order_wang_tiles);
    if (!first) {
        return NULL;
    }
    uint32_t left = autotile->tile_count - (uint32_t)(first - autotile->tiles);
    uint32_t count = 1;
    while (count < left && kiln_order_wang_tiles(wanted, &first[count]) == 0) {
        count++;
    }
    return &pick_variant(first, count, seed)->cell;
}

kiln_autotile_result kiln_autotile_choose(const kiln_autotile *autotile,
                                          const kiln_autotile_query *query, uint32_t *cell) {
    uint32_t needed = needed_sites(autotile, query);
    kiln_wang_tile around = {0};
    bool complete = true;
    for (kiln_direction direction = KILN_NORTH; direction <= KILN_NORTH_WEST; direction++) {
        if (needed & 1u << direction &&
            !sample_site(autotile, query, direction, &around.terrains[direction])) {
            complete = false;
        }
    }
    if (!complete) {
        return KILN_AUTOTILE_INCOMPLETE;
    }
    const uint32_t *chosen = kiln_is_wang(autotile)
                                 ? choose_by_signature(autotile, &around, query->seed)
                                 : choose_by_mask(autotile, query, around.terrains);
    if (!chosen) {
        return KILN_AUTOTILE_NO_MATCH;
    }
    *cell = *chosen;
    return KILN_AUTOTILE_CHOSEN;
}

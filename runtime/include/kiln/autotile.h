/* Choosing a tile from the terrain around it. None of this needs GL. */
#ifndef KILN_AUTOTILE_H
#define KILN_AUTOTILE_H

#include <kiln/core.h>

typedef enum kiln_direction {
    KILN_NORTH,
    KILN_NORTH_EAST,
    KILN_EAST,
    KILN_SOUTH_EAST,
    KILN_SOUTH,
    KILN_SOUTH_WEST,
    KILN_WEST,
    KILN_NORTH_WEST,
} kiln_direction;

typedef enum kiln_autotile_type {
    KILN_AUTOTILE_WANG_CORNER,
    KILN_AUTOTILE_WANG_EDGE,
    KILN_AUTOTILE_FOUR_NEIGHBOR,
    KILN_AUTOTILE_EIGHT_NEIGHBOR,
} kiln_autotile_type;

#define KILN_NO_CELL UINT32_MAX

typedef struct kiln_terrain {
    uint32_t id;
    const char *name;
    bool has_color;
    uint32_t color;          /* 0xRRGGBBAA */
    double probability;      /* 0 where the manifest gives none */
    uint32_t representative; /* a cell, or KILN_NO_CELL */
} kiln_terrain;

typedef struct kiln_wang_tile {
    uint32_t terrains[8]; /* by kiln_direction; 0 is no terrain */
    uint32_t cell;
    double weight;
} kiln_wang_tile;

typedef struct kiln_mask_case {
    uint32_t mask;
    uint32_t cell;
} kiln_mask_case;

/* A Wang rule has terrains and tiles; a bitmask rule has bits and cases. */
typedef struct kiln_autotile {
    kiln_id name;
    const char *description; /* or NULL */
    kiln_autotile_type type;
    const kiln_terrain *terrains; /* by rising id */
    uint32_t terrain_count;
    const kiln_wang_tile *tiles; /* by signature, slot by slot; variants in document order */
    uint32_t tile_count;
    const kiln_direction *bits; /* entry i is bit 1 << i */
    uint32_t bit_count;
    const kiln_mask_case *cases; /* by rising mask */
    uint32_t case_count;
} kiln_autotile;

typedef enum kiln_site {
    KILN_SITE_KNOWN,
    KILN_SITE_OUTSIDE,
    KILN_SITE_UNKNOWN,
} kiln_site;

typedef enum kiln_site_policy {
    KILN_POLICY_DEFAULT,    /* outside is empty, unknown is unresolved */
    KILN_POLICY_EMPTY,      /* no terrain */
    KILN_POLICY_CENTER,     /* the tile's own terrain; unresolved if a Wang rule lacks that */
    KILN_POLICY_UNRESOLVED, /* choose nothing */
} kiln_site_policy;

typedef struct kiln_autotile_query {
    /* Asked once for each needed site, in the order of kiln_direction; sets `terrain` where it is
     * known. Wang sites are the tile's own corners or edges, bitmask sites the cells around it. */
    kiln_site (*sample)(void *user, kiln_direction direction, uint32_t *terrain);
    void *user;
    uint32_t terrain; /* the tile's own */
    uint64_t seed;    /* picks among Wang variants */
    kiln_site_policy outside;
    kiln_site_policy unknown;
    bool independent_diagonals; /* a diagonal connects without the two cardinals beside it */
} kiln_autotile_query;

typedef enum kiln_autotile_result {
    KILN_AUTOTILE_CHOSEN,
    KILN_AUTOTILE_NO_MATCH,
    KILN_AUTOTILE_INCOMPLETE, /* a needed site stayed unresolved */
} kiln_autotile_result;

/* Sets `cell` only when one is chosen. For a bitmask rule, a neighbour connects if it has the
 * query's terrain and that is not 0. For a Wang rule, a terrain that it does not declare is
 * unknown. Among variants, the top 53 bits of SplitMix64's first output for `seed` are a fraction,
 * the weights are divided by the largest, and the first variant whose running sum exceeds that
 * fraction of the total is chosen. */
KILN_API kiln_autotile_result kiln_autotile_choose(const kiln_autotile *autotile,
                                                   const kiln_autotile_query *query,
                                                   uint32_t *cell);

#endif

/* What the window remembers of the map on show. It names layers and objects by Tiled's IDs, so it
 * follows reloads. */
#ifndef CMD_KILNVIEW_MAP_STATE_H
#define CMD_KILNVIEW_MAP_STATE_H

#include <kiln/kiln.h>

/* What was clicked last. */
typedef struct map_pick {
    uint32_t layer; /* or 0, for nothing */
    bool within;    /* not only the layer, but one of the next two */
    uint32_t object;
    kiln_tile_position place;
} map_pick;

typedef struct map_state {
    uint64_t map; /* the hash of its ID */
    kiln_map_layer_choice *choices;
    uint32_t choice_count;
    float first_layer;
    double time_ms;
    bool paused, no_parallax;

    kiln_point pointer; /* in the world, where it last was over the map */
    map_pick pick;
} map_state;

/* Starts afresh unless `map` is a version of the one that it was about. */
void map_state_follow(map_state *self, const kiln_map_info *map);
void map_state_free(map_state *self);

bool map_state_shows(const map_state *self, const kiln_map_info *map, const kiln_map_layer *layer);
/* Shows or hides a layer, or all of a group. */
void map_state_toggle(map_state *self, const kiln_map_info *map, const kiln_map_layer *layer);

/* Returns whether any tile may be moving. */
bool map_state_advance(map_state *self, const kiln_map_info *map, const kiln_catalogue *catalogue,
                       double time_ms);

#endif

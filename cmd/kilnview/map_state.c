#include "cmd/kilnview/map_state.h"

#include "compiler/support/memory.h"

#include <stdlib.h>

static void forget_lost_layers(map_state *self, const kiln_map_info *map) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < self->choice_count; i++) {
        if (kiln_map_find_layer_by_id(map, self->choices[i].id, NULL)) {
            self->choices[kept++] = self->choices[i];
        }
    }
    self->choice_count = kept;
}

void map_state_follow(map_state *self, const kiln_map_info *map) {
    if (self->map != map->id.hash) {
        map_state_free(self);
        *self = (map_state){.map = map->id.hash, .no_parallax = self->no_parallax};
    } else {
        forget_lost_layers(self, map);
    }
}

void map_state_free(map_state *self) {
    free(self->choices);
}

static bool covers(const kiln_map_layer *outer, const kiln_map_layer *layer) {
    return outer && layer && layer >= outer && layer <= outer + outer->descendant_count;
}

bool map_state_shows(const map_state *self, const kiln_map_info *map, const kiln_map_layer *layer) {
    for (uint32_t i = self->choice_count; i-- > 0;) {
        if (covers(kiln_map_find_layer_by_id(map, self->choices[i].id, NULL), layer)) {
            return self->choices[i].visible;
        }
    }
    return layer->visible;
}

/* A second toggle leaves no choice behind, so the map's own word holds again. */
void map_state_toggle(map_state *self, const kiln_map_info *map, const kiln_map_layer *layer) {
    bool wanted = !map_state_shows(self, map, layer);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < self->choice_count; i++) {
        if (!covers(layer, kiln_map_find_layer_by_id(map, self->choices[i].id, NULL))) {
            self->choices[kept++] = self->choices[i];
        }
    }
    self->choice_count = kept;
    if (map_state_shows(self, map, layer) != wanted) {
        self->choices = must(realloc(self->choices, ((size_t)kept + 1) * sizeof *self->choices));
        self->choices[self->choice_count++] =
            (kiln_map_layer_choice){.id = layer->id, .visible = wanted};
    }
}

bool map_state_advance(map_state *self, const kiln_map_info *map, const kiln_catalogue *catalogue,
                       double time_ms) {
    if (self->paused) {
        return false;
    }
    self->time_ms += time_ms;
    for (uint32_t i = 0; i < map->tileset_count; i++) {
        const kiln_sheet_info *sheet =
            kiln_catalogue_find_sheet(catalogue, map->tilesets[i].sheet, NULL);
        if (sheet && sheet->clip_count) {
            return true;
        }
    }
    return false;
}

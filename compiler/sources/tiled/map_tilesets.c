/* A map's tilesets, and the numbers that they give its tiles. Those stay as Tiled has them. */
#include "compiler/sources/tiled/map_reader.h"

static int compare_tilesets(const void *left, const void *right) {
    const used_tileset *a = left;
    const used_tileset *b = right;
    int order = compare_numbers(a->info.first_tile, b->info.first_tile);
    return order ? order : compare_numbers(a->node->index, b->node->index);
}

static used_tileset *add_tileset(map_reader *self, const map_part *part, uint32_t first,
                                 const json *node) {
    used_tileset *used = list_add(&self->scratch, &self->tilesets);
    used->node = node;
    used->part = part && !part->art->failed ? part : NULL;
    self->art->failed = self->art->failed || !used->part;
    used->info = used->part ? part->art->tileset->style : (kiln_map_tileset){0};
    used->info.first_tile = first;
    return used;
}

/* A tileset that has grown since the map was saved keeps only the numbers that it had. */
static void limit_numbers(used_tileset *used, uint32_t end) {
    uint32_t room = end - used->info.first_tile;
    used->info.tile_count = used->info.tile_count < room ? used->info.tile_count : room;
}

static void count_cells(map_reader *self, const map_part *part, const json *node) {
    const kiln_grid *grid = &part->sheet->grid;
    self->cell_count += grid_cell_count(grid);
    if (part->sheet->image) {
        self->pixel_count +=
            (uint64_t)grid_cell_count(grid) * grid->frame_width * grid->frame_height;
    }
    for (uint32_t i = 0; i < part->art->images.count; i++) {
        self->pixel_count += part->art->images.items[i]->cut_pixels;
    }
    if (self->cell_count > MAP_MAX_CELLS || self->pixel_count > MAP_MAX_PIXELS) {
        json_report(node, CODE_LIMIT,
                    "the map's tilesets come to more than the limit of %u tiles or %u pixels",
                    MAP_MAX_CELLS, MAP_MAX_PIXELS);
        self->full = true;
    }
}

void map_read_tilesets(map_reader *self, const json *root) {
    const json *list = source_list(root, "tilesets");
    if (json_count(list) > MAP_MAX_TILESETS) {
        json_report(list, CODE_LIMIT, "the map has %u tilesets; the limit is %d", list->count,
                    MAP_MAX_TILESETS);
        self->full = true;
        return;
    }
    for (const json *node = json_first(list); node && !self->full; node = node->next) {
        uint32_t first = json_uint(source_need(node, "firstgid"), 1, KILN_TILE_NUMBER);
        const map_part *part = library_tileset(self->library, self->art, node);
        add_tileset(self, first ? part : NULL, first, node);
        if (part && part->sheet) {
            count_cells(self, part, node);
        }
    }
    list_sort(&self->tilesets, compare_tilesets);
    self->listed_count = self->tilesets.count;
    for (uint32_t i = 0; i < self->listed_count; i++) {
        used_tileset *used = &self->tilesets.items[i];
        bool last = i + 1 == self->listed_count;
        if (!last && used[1].info.first_tile == used->info.first_tile && used->info.tile_count) {
            json_report(used[1].node, CODE_DUPLICATE_VALUE,
                        "the tileset on line %u has the same firstgid", used->node->at.line);
        }
        limit_numbers(used, last ? KILN_TILE_NUMBER + 1 : used[1].info.first_tile);
    }
}

kiln_tile map_clean_tile(const map_reader *self, kiln_tile tile) {
    bool hexagonal = self->info->orientation == KILN_MAP_HEXAGONAL;
    return !(tile & KILN_TILE_NUMBER) ? 0 : hexagonal ? tile : tile & ~KILN_TILE_TURN_120;
}

used_tileset *map_find_tileset(const map_reader *self, uint32_t number) {
    uint32_t low = 0;
    for (uint32_t high = self->listed_count; low < high;) {
        uint32_t middle = (low + high) / 2;
        if (self->tilesets.items[middle].info.first_tile <= number) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low ? &self->tilesets.items[low - 1] : NULL;
}

static const char *title_of(const map_part *part) {
    return part->title ? part->title : part->art->file.path;
}

const char *map_judge_tile(map_reader *self, uint32_t number, report_code *code) {
    used_tileset *used = map_find_tileset(self, number);
    *code = CODE_OUTSIDE_GRID;
    if (!used) {
        return arena_format(&self->scratch, "no tileset has the tile ID %u", number);
    }
    uint32_t cell = number - used->info.first_tile;
    const tileset *set = used->part ? used->part->art->tileset : NULL;
    tile_state state = set ? tileset_tile_state(set, cell) : TILE_PRESENT;
    if (state == TILE_PRESENT || (state == TILE_LOST && used->warned)) {
        return NULL;
    }
    if (state == TILE_LOST) {
        used->warned = true;
        *code = CODE_SOURCE_MISMATCH;
        return arena_format(&self->scratch,
                            "the image of the tileset \"%s\" no longer has tile %u, so such tiles "
                            "are not drawn",
                            title_of(used->part), cell);
    }
    return arena_format(&self->scratch, "the tile ID %u is tile %u of the tileset \"%s\", which %s",
                        number, cell, title_of(used->part),
                        cell < set->style.tile_count ? "has been removed from it"
                        : set->style.tile_count
                            ? arena_format(&self->scratch, "ends at %u", set->style.tile_count - 1)
                            : "is empty");
}

const used_tileset *map_adopt_tileset(map_reader *self, const map_part *part, uint32_t cell,
                                      const json *at) {
    uint32_t first = 1;
    for (uint32_t i = 0; i < self->tilesets.count; i++) {
        const used_tileset *used = &self->tilesets.items[i];
        if (used->part == part && cell < used->info.tile_count) {
            return used;
        }
        first = used->info.first_tile + used->info.tile_count;
    }
    if (self->tilesets.count == MAP_MAX_TILESETS ||
        part->art->tileset->style.tile_count > KILN_TILE_NUMBER + 1 - first) {
        json_report(at, CODE_LIMIT, "the map has no room for this template's tileset");
        self->full = true;
        return NULL;
    }
    return add_tileset(self, part, first, at);
}

#include "compiler/inspect/pages.h"

#include "compiler/kinds/atlas/atlas.h"
#include "runtime/base/hash.h"

#include <string.h>

static bool is_page(const kiln_image_info *image) {
    return strncmp(image->id.text, ATLAS_PAGE_PREFIX, strlen(ATLAS_PAGE_PREFIX)) == 0 &&
           strchr(image->id.text, '/');
}

static void count_place(kiln_arena *arena, page_use *page, const kiln_place *place,
                        kiln_table *seen) {
    const uint32_t corner[] = {place->x, place->y};
    uint64_t key = kiln_hash(corner, sizeof corner, page->image->id.hash);
    page->cell_count++;
    if (!kiln_table_get(seen, key)) {
        map_put(arena, seen, key, place);
        page->picture_count++;
        page->fill += (double)place->width * place->height;
    }
}

page_uses pages_measure(kiln_arena *arena, const kiln_contents *contents) {
    page_uses pages = {0};
    for (uint32_t i = 0; i < contents->image_count; i++) {
        if (is_page(&contents->images[i])) {
            list_add(arena, &pages)->image = &contents->images[i];
        }
    }
    kiln_table by_id = {0};
    for (uint32_t i = 0; i < pages.count; i++) {
        map_put(arena, &by_id, pages.items[i].image->id.hash, &pages.items[i]);
    }
    kiln_table seen = {0};
    for (uint32_t i = 0; i < contents->sheet_count; i++) {
        const kiln_sheet_info *sheet = &contents->sheets[i];
        for (uint32_t cell = 0; cell < sheet->place_count; cell++) {
            const kiln_place *place = &sheet->places[cell];
            page_use *page = kiln_table_get(&by_id, sheet->pages[place->page].hash);
            if (page && place->width) {
                count_place(arena, page, place, &seen);
            }
        }
    }
    for (uint32_t i = 0; i < pages.count; i++) {
        pages.items[i].fill /= (double)pages.items[i].image->width * pages.items[i].image->height;
    }
    return pages;
}

static const kiln_sheet_info *without_positions(kiln_arena *arena, const kiln_sheet_info *sheet) {
    kiln_place *places = arena_new(arena, kiln_place, sheet->place_count);
    for (uint32_t i = 0; i < sheet->place_count; i++) {
        places[i] = sheet->places[i];
        places[i].page = places[i].x = places[i].y = 0;
    }
    kiln_sheet_info *copy = arena_new(arena, kiln_sheet_info, 1);
    *copy = *sheet;
    copy->places = places;
    copy->page_count = 0;
    return copy;
}

const void *asset_as_shown(kiln_arena *arena, kiln_kind kind, const void *asset) {
    if (kind == KILN_KIND_SHEET && ((const kiln_sheet_info *)asset)->digest_count) {
        return without_positions(arena, asset);
    }
    return kind == KILN_KIND_IMAGE && is_page(asset) ? NULL : asset;
}

#include "compiler/kinds/atlas/staying.h"

#include "runtime/base/hash.h"

#include <string.h>

/* A page of fewer pixels is drawn again in a few milliseconds. */
#define LEAST_AREA (512 * 512)

typedef struct candidate {
    page page;
    uint64_t used_area;
} candidate;

static uint64_t area_of(uint32_t width, uint32_t height) {
    return (uint64_t)width * height;
}

static bool may_stay(const kiln_image_info *old) {
    return old && area_of(old->width, old->height) >= LEAST_AREA;
}

static bool is_named(const kiln_image_info *old, const char *prefix) {
    size_t length = strlen(prefix);
    return strncmp(old->id.text, prefix, length) == 0 && !strchr(old->id.text + length, '/');
}

typedef struct keeper {
    kiln_arena *arena;
    LIST(candidate *) candidates;
    kiln_table by_id;
    kiln_table pieces; /* by page and position */
} keeper;

static candidate *find_candidate(keeper *self, const kiln_image_info *old) {
    candidate *found = kiln_table_get(&self->by_id, old->id.hash);
    if (!found) {
        found = arena_new(self->arena, candidate, 1);
        found->page = (page){old->width, old->height, .old = old};
        found->page.id = kiln_id_of(arena_text(self->arena, old->id.text));
        map_put(self->arena, &self->by_id, old->id.hash, found);
        *list_add(self->arena, &self->candidates) = found;
    }
    return found;
}

static const piece *find_piece(keeper *self, const atlas_cell *cell) {
    const cut *cut = cell->cut;
    const uint32_t position[] = {cut->old_x, cut->old_y};
    uint64_t key = kiln_hash(position, sizeof position, cut->old_page->id.hash);
    piece *found = kiln_table_get(&self->pieces, key);
    if (!found) {
        candidate *home = find_candidate(self, cut->old_page);
        found = arena_new(self->arena, piece, 1);
        *found = (piece){cut, cut->old_x, cut->old_y, atlas_old_slot(cell), &home->page};
        *list_add(self->arena, &home->page.pieces) = found;
        home->used_area += area_of(found->slot.width, found->slot.height);
        map_put(self->arena, &self->pieces, key, found);
    }
    return found;
}

/* One that is mostly dead goes, so that the pages do not grow without end. */
static bool stays(const page *page) {
    return 3 * ((const candidate *)page)->used_area >= area_of(page->width, page->height);
}

page_list atlas_keep_pages(kiln_arena *arena, atlas_cell *cells, uint32_t count,
                           const char *prefix) {
    keeper self = {.arena = arena};
    for (atlas_cell *cell = cells; cell < cells + count; cell++) {
        const kiln_image_info *old = cell->cut->old_page;
        if (cell->cut->kept.width > 0 && may_stay(old) && is_named(old, prefix)) {
            cell->piece = find_piece(&self, cell);
        }
    }
    for (atlas_cell *cell = cells; cell < cells + count; cell++) {
        cell->piece = cell->piece && stays(cell->piece->page) ? cell->piece : NULL;
    }
    page_list pages = {0};
    for (uint32_t i = 0; i < self.candidates.count; i++) {
        if (stays(&self.candidates.items[i]->page)) {
            *list_add(arena, &pages) = &self.candidates.items[i]->page;
        }
    }
    return pages;
}

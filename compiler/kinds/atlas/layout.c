#include "compiler/kinds/atlas/layout.h"

#include "compiler/image/packing.h"
#include "runtime/base/checked.h"
#include "runtime/base/hash.h"

#define PAGE_AREA ((uint64_t)ATLAS_PAGE_SIDE * ATLAS_PAGE_SIDE)
/* A page's sides are multiples of this, so that its first mips halve it exactly. */
#define PAGE_STEP 16

typedef struct layout {
    kiln_arena *arena;
    cache *cache;
    page_list pages;
    uint32_t border;       /* of its own edge pixels around each picture */
    uint32_t step;         /* divides each picture's position, and each slot's size */
    uint32_t side;         /* of the room for slots */
    kiln_table singletons; /* the pieces that have a page to themselves, by content */
} layout;

static uint32_t slot_side(const layout *self, uint32_t side) {
    return (uint32_t)kiln_align(side + 2 * self->border, self->step);
}

static page *add_page(layout *self, uint32_t width, uint32_t height) {
    page *added = arena_new(self->arena, page, 1);
    *added = (page){.width = width, .height = height};
    *list_add(self->arena, &self->pages) = added;
    return added;
}

static piece *add_piece(layout *self, page *page, piece placed) {
    piece *added = arena_new(self->arena, piece, 1);
    *added = placed;
    added->page = page;
    *list_add(self->arena, &page->pieces) = added;
    return added;
}

static bool is_blank(const atlas_cell *cell) {
    return cell->cut->kept.width == 0;
}

static bool stands_alone(const layout *self, const atlas_cell *cell) {
    rectangle kept = cell->cut->kept;
    return !cell->sheet->atlas || slot_side(self, kept.width) > self->side ||
           slot_side(self, kept.height) > self->side;
}

static const piece *place_alone(layout *self, const cut *cut) {
    const piece *found = kiln_table_get(&self->singletons, cut->digest.content_hash);
    if (!found) {
        rectangle whole = {0, 0, cut->kept.width, cut->kept.height};
        found = add_piece(self, add_page(self, whole.width, whole.height),
                          (piece){.cut = cut, .slot = whole});
        map_put(self->arena, &self->singletons, cut->digest.content_hash, found);
    }
    return found;
}

/* ---- One page ---- */

typedef struct attempt {
    kiln_arena arena;
    kiln_table shown_by; /* by content: the first cell that shows it */
    LIST(atlas_cell *) firsts;
    LIST(packing_item) items;
} attempt;

static bool waits(const atlas_cell *cell) {
    return !cell->piece && !is_blank(cell);
}

/* False as soon as their area alone is too much. */
static bool list_items(const layout *self, attempt *try, atlas_cell *cells, uint32_t count) {
    uint64_t area = 0;
    for (atlas_cell *cell = cells; cell < cells + count && area <= PAGE_AREA; cell++) {
        const cut *cut = cell->cut;
        if (waits(cell) && !kiln_table_get(&try->shown_by, cut->digest.content_hash)) {
            packing_item item = {.width = slot_side(self, cut->kept.width),
                                 .height = slot_side(self, cut->kept.height)};
            map_put(&try->arena, &try->shown_by, cut->digest.content_hash, cell);
            *list_add(&try->arena, &try->firsts) = cell;
            *list_add(&try->arena, &try->items) = item;
            area += (uint64_t)item.width * item.height;
        }
    }
    return area <= PAGE_AREA;
}

static void settle(layout *self, const attempt *try, packing_page used) {
    uint32_t margin = self->step - self->border;
    page *page = add_page(self, (uint32_t)kiln_align(margin + used.width, PAGE_STEP),
                          (uint32_t)kiln_align(margin + used.height, PAGE_STEP));
    for (uint32_t i = 0; i < try->items.count; i++) {
        packing_item item = try->items.items[i];
        atlas_cell *cell = try->firsts.items[i];
        rectangle slot = {margin + item.x, margin + item.y, item.width, item.height};
        cell->piece =
            add_piece(self, page,
                      (piece){cell->cut, slot.x + self->border, slot.y + self->border, slot, NULL});
    }
}

/* The sizes alone decide, so repainting a cell seldom packs anything. */
static packing_pages pack_once(const layout *self, attempt *try) {
    packing_options options = {.side = self->side, .alignment = self->step};
    packing_item *items = try->items.items;
    size_t size = try->items.count * sizeof *items;
    uint64_t key =
        cache_key("packing", kiln_hash(items, size, kiln_hash(&options, sizeof options, 0)));
    packing_pages pages = {0};
    parcel_reader known;
    if (cache_find(self->cache, key, &known)) {
        parcel_take_copy(&known, items, size);
        while (parcel_has_more(&known)) {
            parcel_take_copy(&known, list_add(&try->arena, &pages), sizeof *pages.items);
        }
        return pages;
    }
    pages = pack_rectangles(&try->arena, items, try->items.count, options);
    parcel value = {0};
    parcel_put(&value, items, size);
    parcel_put(&value, pages.items, pages.count * sizeof *pages.items);
    cache_put(self->cache, key, &value);
    return pages;
}

static bool fit_on_one_page(layout *self, atlas_cell *cells, uint32_t count) {
    attempt try = {0};
    packing_pages packed = {0};
    bool fits = list_items(self, &try, cells, count);
    if (fits && try.items.count > 0) {
        packed = pack_once(self, &try);
        fits = packed.count <= 1;
    }
    if (packed.count == 1) {
        settle(self, &try, packed.items[0]);
    }
    for (atlas_cell *cell = cells; fits && cell < cells + count; cell++) {
        if (waits(cell)) {
            const atlas_cell *first = kiln_table_get(&try.shown_by, cell->cut->digest.content_hash);
            cell->piece = first->piece;
        }
    }
    kiln_arena_free(&try.arena);
    return fits;
}

/* ---- Splitting ---- */

/* A guess at the room that it takes, from its canvas. No sheet counts for more than a page, since a
 * huge canvas is mostly empty. */
static uint64_t weight_of(const atlas_cell *cell) {
    const art_frame *frame = &cell->cut->frame;
    uint64_t area = (uint64_t)frame->width * frame->height;
    uint64_t most = PAGE_AREA / grid_cell_count(&cell->sheet->info->grid);
    return area < most ? area : most;
}

/* Between sheets if there are several, so that a sheet keeps to one page where it can. Of the
 * places in the middle third, it is the one whose name has the highest hash, which a new file
 * seldom changes. With none there, it is the nearest to the middle. */
static uint32_t choose_split(const atlas_cell *cells, uint32_t count) {
    bool one_sheet = cells[0].sheet == cells[count - 1].sheet;
    uint64_t total = 0;
    for (uint32_t i = 0; i < count; i++) {
        total += weight_of(&cells[i]);
    }
    uint64_t before = 0;
    uint64_t best_rank = 0;
    uint32_t best = 0;
    for (uint32_t i = 1; i < count; i++) {
        before += weight_of(&cells[i - 1]);
        const atlas_cell *cell = &cells[i];
        if (!one_sheet && cell->index > 0) {
            continue;
        }
        uint64_t lesser = before < total - before ? before : total - before;
        uint64_t hash = kiln_hash(&cell->index, sizeof cell->index, cell->sheet->info->id.hash);
        uint64_t rank = 3 * lesser >= total ? hash | (uint64_t)1 << 63 : lesser;
        if (best == 0 || rank > best_rank) {
            best = i;
            best_rank = rank;
        }
    }
    return best;
}

/* One cell always fits, or has a page already. */
static void lay_out_run(layout *self, atlas_cell *cells, uint32_t count) {
    if (!fit_on_one_page(self, cells, count)) {
        uint32_t split = choose_split(cells, count);
        lay_out_run(self, cells, split);
        lay_out_run(self, cells + split, count - split);
    }
}

static layout layout_for(const atlas_sheet *sheet) {
    uint32_t extrude = sheet->options.extrude;
    /* At even positions, a tile's first mip holds all of it. */
    layout self = {.border = extrude ? extrude : 1, .step = extrude > 2 ? extrude : 2};
    self.side = ATLAS_PAGE_SIDE - (self.step > self.border ? self.step : 0);
    return self;
}

rectangle atlas_old_slot(const atlas_cell *cell) {
    layout self = layout_for(cell->sheet);
    const cut *cut = cell->cut;
    if (stands_alone(&self, cell)) {
        return (rectangle){0, 0, cut->kept.width, cut->kept.height};
    }
    return (rectangle){cut->old_x - self.border, cut->old_y - self.border,
                       slot_side(&self, cut->kept.width), slot_side(&self, cut->kept.height)};
}

page_list atlas_lay_out(kiln_arena *arena, cache *cache, atlas_cell *cells, uint32_t count) {
    layout self = layout_for(cells->sheet);
    self.arena = arena;
    self.cache = cache;
    for (atlas_cell *cell = cells; cell < cells + count; cell++) {
        if (waits(cell) && stands_alone(&self, cell)) {
            cell->piece = place_alone(&self, cell->cut);
        }
    }
    lay_out_run(&self, cells, count);
    return self.pages;
}

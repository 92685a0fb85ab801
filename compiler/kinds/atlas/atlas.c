#include "compiler/kinds/atlas/atlas.h"

#include "compiler/kinds/atlas/page.h"
#include "compiler/kinds/atlas/staying.h"
#include "runtime/assets/sheet.h"
#include "runtime/pixels/options.h"

#include <string.h>

/* The cells of the sheets that may share a page. */
typedef struct atlas {
    atlas_cell *cells;
    uint32_t count;
    const char *prefix; /* of its pages' IDs */
    page_list pages;
} atlas;

typedef struct atlases {
    project *project;
    baker *baker;
    cut_set *cuts;
    kiln_table staying;  /* the previous catalogue's pages that stay, by ID */
    const char *name;    /* starts the IDs of the pages that are being added */
    uint32_t page_count; /* under that name */
} atlases;

/* ---- Order ---- */

/* A sheet that is on no atlas has pages of its own. */
static const char *atlas_name(const atlas_sheet *sheet) {
    return sheet->atlas ? sheet->atlas : sheet->info->id.text;
}

/* 0 for sheets that may share a page. */
static int compare_atlases(const atlas_sheet *a, const atlas_sheet *b) {
    int order = strcmp(atlas_name(a), atlas_name(b));
    return order ? order
                 : compare_numbers(kiln_image_options_key(&a->options),
                                   kiln_image_options_key(&b->options));
}

static int compare_sheets(const void *left, const void *right) {
    const atlas_sheet *a = left;
    const atlas_sheet *b = right;
    int order = compare_atlases(a, b);
    return order ? order : strcmp(a->info->id.text, b->info->id.text);
}

/* ---- Cells ---- */

static art_frame frame_of(const atlas_sheet *sheet, uint32_t index) {
    if (sheet->frames) {
        return art_frame_of(sheet->frames, index);
    }
    kiln_place place = kiln_grid_place(sheet->info, index);
    return (art_frame){.image = sheet->image,
                       .area = {place.x, place.y, place.width, place.height},
                       .width = place.width,
                       .height = place.height,
                       .pivot = {place.pivot_x, place.pivot_y}};
}

static kiln_place place_of(const atlas_cell *cell, uint32_t page) {
    art_frame frame = frame_of(cell->sheet, cell->index);
    rectangle kept = cell->cut->kept;
    return (kiln_place){
        .page = page,
        .x = cell->piece ? cell->piece->x : 0,
        .y = cell->piece ? cell->piece->y : 0,
        .width = kept.width,
        .height = kept.height,
        .trim_x = kept.x,
        .trim_y = kept.y,
        .frame_width = frame.width,
        .frame_height = frame.height,
        .pivot_x = (float)frame.pivot.x,
        .pivot_y = (float)frame.pivot.y,
    };
}

/* A cell that shows nothing names the sheet's first page, which is `spare` if it has no other. */
static void complete_sheet(kiln_arena *arena, const atlas_cell *cells, const page *spare) {
    kiln_sheet_info *info = cells->sheet->info;
    uint32_t count = grid_cell_count(&info->grid);
    kiln_place *places = arena_new(arena, kiln_place, count);
    kiln_cell_digest *digests = arena_new(arena, kiln_cell_digest, count);
    LIST(kiln_id) pages = {0};
    kiln_arena scratch = {0};
    kiln_table firsts = {0}; /* by page: the first place on it */
    for (uint32_t i = 0; i < count; i++) {
        const page *page = cells[i].piece ? cells[i].piece->page : NULL;
        const kiln_place *first = page ? kiln_table_get(&firsts, page->id.hash) : NULL;
        places[i] = place_of(&cells[i], first ? first->page : page ? pages.count : 0);
        digests[i] = cells[i].cut->digest;
        if (page && !first) {
            map_put(&scratch, &firsts, page->id.hash, &places[i]);
            *list_add(arena, &pages) = page->id;
        }
    }
    kiln_arena_free(&scratch);
    info->pages = pages.count ? pages.items : &spare->id;
    info->page_count = pages.count ? pages.count : 1;
    info->places = places;
    info->digests = digests;
    info->place_count = info->digest_count = count;
}

/* ---- Pages ---- */

static atlas begin_atlas(atlases *self, atlas_cell *cells, uint32_t count) {
    kiln_arena *arena = &self->project->arena;
    atlas made = {cells, count,
                  .prefix = arena_format(arena, ATLAS_PAGE_PREFIX "%s/", atlas_name(cells->sheet))};
    if (baker_is_live(self->baker)) {
        made.pages = atlas_keep_pages(arena, cells, count, made.prefix);
    }
    for (uint32_t i = 0; i < made.pages.count; i++) {
        map_put(arena, &self->staying, made.pages.items[i]->id.hash, made.pages.items[i]);
    }
    return made;
}

static kiln_id next_page_id(atlases *self, const char *prefix) {
    self->page_count = self->name && strcmp(self->name, prefix) == 0 ? self->page_count : 0;
    self->name = prefix;
    kiln_id id;
    do {
        id = kiln_id_of(arena_format(&self->project->arena, "%s%u", prefix, self->page_count++));
    } while (kiln_table_get(&self->staying, id.hash));
    return id;
}

static void bake_atlas(atlases *self, const atlas *group) {
    kiln_arena *arena = &self->project->arena;
    atlas_cell *cells = group->cells;
    uint32_t count = group->count;
    page_list pages = group->pages;
    page_list fresh = atlas_lay_out(arena, tree_cache(self->project->tree), cells, count);
    if (pages.count + fresh.count == 0) {
        page *blank = arena_new(arena, page, 1);
        blank->width = blank->height = 1;
        *list_add(arena, &fresh) = blank;
    }
    for (uint32_t i = 0; i < fresh.count; i++) {
        fresh.items[i]->id = next_page_id(self, group->prefix);
        *list_add(arena, &pages) = fresh.items[i];
    }
    for (uint32_t i = 0; i < pages.count; i++) {
        page_add(self->project, self->baker, self->cuts, pages.items[i], cells->sheet);
    }
    for (uint32_t i = 0; i < count; i += grid_cell_count(&cells[i].sheet->info->grid)) {
        complete_sheet(arena, &cells[i], pages.items[pages.count - 1]);
    }
}

void atlases_bake(project *project, baker *baker, atlas_sheets sheets) {
    if (sheets.count == 0) {
        return;
    }
    atlases self = {project, baker, .cuts = cuts_create(project, baker_previous(baker))};
    list_sort(&sheets, compare_sheets);
    kiln_arena scratch = {0};
    LIST(atlas_cell) cells = {0};
    for (const atlas_sheet *sheet = sheets.items; sheet < sheets.items + sheets.count; sheet++) {
        for (uint32_t i = 0; i < grid_cell_count(&sheet->info->grid); i++) {
            *list_add(&scratch, &cells) =
                (atlas_cell){sheet, i, cuts_add(self.cuts, sheet, frame_of(sheet, i)), NULL};
        }
    }
    cuts_measure(self.cuts, project->jobs, baker_will_write(baker));
    /* Several may have one prefix, so every page that stays is known before any is named. */
    LIST(atlas) groups = {0};
    for (uint32_t first = 0, end = 0; first < cells.count && !report_failed(project->report);
         first = end) {
        const atlas_sheet *sheet = cells.items[first].sheet;
        while (end < cells.count && compare_atlases(sheet, cells.items[end].sheet) == 0) {
            end += grid_cell_count(&cells.items[end].sheet->info->grid);
        }
        *list_add(&scratch, &groups) = begin_atlas(&self, &cells.items[first], end - first);
    }
    for (uint32_t i = 0; i < groups.count; i++) {
        bake_atlas(&self, &groups.items[i]);
    }
    kiln_arena_free(&scratch);
}

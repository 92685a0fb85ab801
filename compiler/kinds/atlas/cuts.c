#include "compiler/kinds/atlas/cuts.h"

#include "compiler/bake/budget.h"
#include "compiler/os/heap.h"
#include "compiler/os/jobs.h"
#include "compiler/sources/aseprite/render.h"
#include "runtime/base/hash.h"
#include "runtime/pixels/alpha.h"
#include "runtime/pixels/bleed.h"
#include "runtime/pixels/finish.h"
#include "runtime/pixels/options.h"

#include <stdatomic.h>
#include <stdlib.h>

/* Past this, or a quarter of the free memory, pictures are decoded again when their page is drawn.
 */
#define MOST_HELD ((size_t)512 << 20)

/* ---- Listing ---- */

static void destroy(void *user) {
    cut_set *set = user;
    for (uint32_t i = 0; i < set->sources.count; i++) {
        const cut_source *source = set->sources.items[i];
        for (uint32_t j = 0; j < source->cuts.count; j++) {
            bitmap_free(&source->cuts.items[j]->picture);
        }
    }
    kiln_arena_free(&set->arena);
}

cut_set *cuts_create(project *project, const kiln_catalogue *previous) {
    cut_set *set = arena_new(&project->arena, cut_set, 1);
    *set = (cut_set){.report = project->report,
                     .tree = project->tree,
                     .previous = previous,
                     .decoded_count = &project->decoded_count};
    project_defer(project, destroy, set);
    return set;
}

/* Files count twice, since a decoder may copy them. */
static size_t memory_to_decode(const cut_set *set, const art_image *image) {
    uint64_t pixels = (uint64_t)image->width * image->height;
    pixels = image->frame_count && pixels > ASE_MAX_FRAME_PIXELS ? ASE_MAX_FRAME_PIXELS : pixels;
    uint64_t size = tree_size_of(set->tree, image->file.path);
    uint64_t memory = 4 * pixels + image_decoding_size((uint32_t)pixels, 1) +
                      (size <= IMAGE_MAX_FILE_SIZE ? 2 * size : 0);
    return memory < SIZE_MAX ? (size_t)memory : SIZE_MAX;
}

static cut_source *find_source(cut_set *set, const art_image *image) {
    uint64_t key = kiln_hash_text(image->file.path, art_frame_key(&(art_frame){.image = image}));
    cut_source *source = kiln_table_get(&set->sources_by_key, key);
    if (!source) {
        source = arena_new(&set->arena, cut_source, 1);
        *source = (cut_source){image, set->sources.count, .memory = memory_to_decode(set, image)};
        map_put(&set->arena, &set->sources_by_key, key, source);
        *list_add(&set->arena, &set->sources) = source;
    }
    return source;
}

static uint64_t preparation_key(const atlas_sheet *sheet, const art_frame *frame) {
    const uint64_t facts[] = {art_frame_key(frame), frame->width,
                              frame->height,        kiln_image_options_key(&sheet->options),
                              sheet->bleed,         sheet->atlas != NULL};
    return kiln_hash(facts, sizeof facts, bake_tool_key());
}

cut *cuts_add(cut_set *set, const atlas_sheet *sheet, art_frame frame) {
    uint64_t preparation = preparation_key(sheet, &frame);
    uint64_t key = kiln_hash_text(frame.image->file.path, preparation);
    cut *found = kiln_table_get(&set->cuts_by_key, key);
    if (!found) {
        found = arena_new(&set->arena, cut, 1);
        *found = (cut){frame, sheet, find_source(set, frame.image), .preparation = preparation};
        map_put(&set->arena, &set->cuts_by_key, key, found);
        *list_add(&set->arena, &found->source->cuts) = found;
    }
    return found;
}

/* ---- One picture ---- */

/* Adds transparent black, out to `area` of the frame. */
static void widen(art_picture *picture, rectangle area) {
    bitmap *image = &picture->image;
    if (area.width == image->width && area.height == image->height) {
        return;
    }
    bitmap wide = bitmap_create(area.width, area.height);
    bitmap_copy(&wide, picture->x - area.x, picture->y - area.y, image,
                (rectangle){0, 0, image->width, image->height});
    bitmap_free(image);
    *picture = (art_picture){area.x, area.y, wide};
}

static rectangle one_pixel_around(const art_picture *picture, const art_frame *frame) {
    uint32_t left = picture->x - (picture->x > 0);
    uint32_t top = picture->y - (picture->y > 0);
    uint32_t right = picture->x + picture->image.width;
    uint32_t bottom = picture->y + picture->image.height;
    return (rectangle){left, top, right + (right < frame->width) - left,
                       bottom + (bottom < frame->height) - top};
}

/* What is trimmed away reads as the colour of the edge, with no alpha. Where transparent pixels'
 * colour matters, they stay; and if the source trimmed them, the edge is made of them again. */
bool cut_prepare(const cut *cut, const art_pixels *pixels, art_picture *picture) {
    const atlas_sheet *sheet = cut->sheet;
    bool trimmed = sheet->bleed == KILN_BLEED_ALWAYS || sheet->options.premultiply;
    if (!art_pixels_cut(pixels, &cut->frame, trimmed ? ART_TRIMMED : ART_EXACT, picture)) {
        return false;
    }
    bitmap *image = &picture->image;
    if (!sheet->atlas) {
        widen(picture, (rectangle){0, 0, cut->frame.width, cut->frame.height});
    } else if (!image->pixels) {
        return true;
    } else if (!trimmed) {
        widen(picture, one_pixel_around(picture, &cut->frame));
    }
    if (sheet->options.premultiply) {
        kiln_pixels_premultiply(image->pixels, bitmap_size(image) / 4);
    }
    uint32_t hidden_color;
    kiln_error error;
    if (kiln_bleed_applies(sheet->bleed, image, &hidden_color) &&
        !kiln_bitmap_bleed(image, (rectangle){0, 0, image->width, image->height},
                           &(kiln_allocator){0}, &error)) {
        bake_report_file(pixels->report, "image", pixels->image->file.path, &error);
        bitmap_free(image);
        return false;
    }
    return true;
}

uint64_t cut_hash(const cut *cut, const bitmap *picture) {
    const uint64_t shape[] = {picture->width, picture->height,
                              kiln_image_options_key(&cut->sheet->options)};
    uint64_t hash = kiln_hash(shape, sizeof shape, 0);
    return picture->pixels ? kiln_hash(picture->pixels, bitmap_size(picture), hash) : hash;
}

/* ---- Measuring ---- */

typedef struct old_cell {
    const kiln_place *place;
    const kiln_cell_digest *digest;
    const kiln_image_info *page;
} old_cell;

typedef struct measuring {
    cut_set *set;
    kiln_arena arena;
    kiln_table old_cells; /* by source_hash */
    LIST(const cut_source *) unknown;
    budget memory;
    atomic_size_t held;
    size_t most_held;
} measuring;

static void list_old_cells(measuring *work, const kiln_sheet_info *sheet) {
    for (uint32_t i = 0; i < sheet->digest_count; i++) {
        const kiln_place *place = &sheet->places[i];
        old_cell *old = arena_new(&work->arena, old_cell, 1);
        *old = (old_cell){
            place, &sheet->digests[i],
            kiln_catalogue_find_image(work->set->previous, sheet->pages[place->page], NULL)};
        map_put(&work->arena, &work->old_cells, old->digest->source_hash, old);
    }
}

static bool recall(const measuring *work, cut *cut, uint64_t file_hash) {
    cut->digest.source_hash = kiln_hash(&file_hash, sizeof file_hash, cut->preparation);
    cut->old_page = NULL;
    const old_cell *old = kiln_table_get(&work->old_cells, cut->digest.source_hash);
    if (old) {
        const kiln_place *place = old->place;
        cut->digest = *old->digest;
        cut->kept = (rectangle){place->trim_x, place->trim_y, place->width, place->height};
        cut->old_page = old->page;
        cut->old_x = place->x;
        cut->old_y = place->y;
    }
    return old != NULL;
}

static bool measure(measuring *work, cut *cut, const art_pixels *pixels) {
    art_picture picture;
    if (!cut_prepare(cut, pixels, &picture)) {
        return false;
    }
    bitmap *image = &picture.image;
    size_t size = bitmap_size(image);
    cut->kept = (rectangle){picture.x, picture.y, image->width, image->height};
    cut->digest.content_hash = cut_hash(cut, image);
    cut->digest.opaque = image->width == cut->frame.width && image->height == cut->frame.height &&
                         kiln_pixels_have_alpha(image->pixels, size / 4, 255);
    if (atomic_fetch_add(&work->held, size) + size <= work->most_held) {
        cut->picture = *image;
    } else {
        atomic_fetch_sub(&work->held, size);
        bitmap_free(image);
    }
    return true;
}

static file_version version_of(const measuring *work, const cut_source *source) {
    return tree_version(work->set->tree, source->image->file.path);
}

static bool recall_unread(const measuring *work, const cut_source *source) {
    uint64_t file_hash;
    bool known = memo_find_hash(version_of(work, source), &file_hash);
    for (uint32_t i = 0; known && i < source->cuts.count; i++) {
        known = recall(work, source->cuts.items[i], file_hash);
    }
    return known;
}

/* The bytes that are hashed are the ones decoded, whatever happens to the file meanwhile. */
static void measure_file(measuring *work, const cut_source *source, file_data file) {
    uint64_t file_hash = memo_put_hash(version_of(work, source), file.bytes, file.size);
    art_pixels pixels = {0};
    bool opened = false;
    for (uint32_t i = 0; i < source->cuts.count; i++) {
        cut *cut = source->cuts.items[i];
        if (recall(work, cut, file_hash)) {
            continue;
        }
        opened = opened || art_pixels_decode(&pixels, source->image, file, work->set->report);
        if (!opened || !measure(work, cut, &pixels)) {
            break;
        }
    }
    *work->set->decoded_count += opened;
    art_pixels_close(&pixels);
}

static void measure_source(void *user, uint32_t turn, uint32_t worker) {
    (void)worker;
    measuring *work = user;
    const cut_source *source = work->unknown.items[turn];
    budget_take(&work->memory, turn, source->memory);
    file_data file;
    if (art_pixels_read(source->image, &file, work->set->report)) {
        measure_file(work, source, file);
        free(file.bytes);
    }
    budget_give_back(&work->memory, source->memory);
}

void cuts_measure(cut_set *set, uint32_t jobs, bool hold) {
    measuring work = {.set = set};
    const kiln_contents *old = set->previous ? kiln_catalogue_get_contents(set->previous) : NULL;
    for (uint32_t i = 0; old && i < old->sheet_count; i++) {
        list_old_cells(&work, &old->sheets[i]);
    }
    size_t hungriest = 0;
    for (uint32_t i = 0; i < set->sources.count; i++) {
        const cut_source *source = set->sources.items[i];
        if (!recall_unread(&work, source)) {
            *list_add(&work.arena, &work.unknown) = source;
            hungriest = source->memory > hungriest ? source->memory : hungriest;
        }
    }
    size_t available = heap_available();
    size_t quarter = available > hungriest ? (available - hungriest) / 4 : 0;
    work.most_held = !hold ? 0 : quarter < MOST_HELD ? quarter : MOST_HELD;
    budget_init(&work.memory, available - work.most_held, hungriest, jobs);
    jobs_run(work.memory.threads, work.unknown.count, measure_source, &work);
    budget_destroy(&work.memory);
    kiln_arena_free(&work.arena);
}

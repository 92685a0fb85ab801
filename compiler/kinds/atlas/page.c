#include "compiler/kinds/atlas/page.h"

#include "compiler/kinds/image/extract.h"
#include "compiler/kinds/image/job.h"
#include "runtime/base/hash.h"
#include "runtime/pixels/alpha.h"

#include <stdlib.h>

/* A job's subject. */
typedef struct page_plan {
    const page *page;
    const cut_set *cuts;
    uint64_t key; /* of a page with just these pieces */
} page_plan;

typedef LIST(const piece *) piece_list;

static uint32_t nearest_inside(uint32_t position, uint32_t start, uint32_t size) {
    return position < start ? 0 : position - start < size ? position - start : size - 1;
}

static void paint(const bitmap *canvas, const piece *piece, const bitmap *picture) {
    rectangle slot = piece->slot;
    for (uint32_t y = slot.y; y < slot.y + slot.height; y++) {
        const uint8_t *row = bitmap_at(picture, 0, nearest_inside(y, piece->y, picture->height));
        memcpy(bitmap_at(canvas, piece->x, y), row, (size_t)picture->width * 4);
        for (uint32_t x = slot.x; x < piece->x; x++) {
            memcpy(bitmap_at(canvas, x, y), row, 4);
        }
        for (uint32_t x = piece->x + picture->width; x < slot.x + slot.width; x++) {
            memcpy(bitmap_at(canvas, x, y), row + 4 * (size_t)(picture->width - 1), 4);
        }
    }
}

/* Frees the picture. False if it is not the one that was measured. */
static bool paint_if_same(const bitmap *canvas, const piece *piece, bitmap *picture) {
    bool same = cut_hash(piece->cut, picture) == piece->cut->digest.content_hash;
    if (same) {
        paint(canvas, piece, picture);
    }
    bitmap_free(picture);
    return same;
}

/* ---- Pictures from the previous catalogue ---- */

static int by_old_page(const void *a, const void *b) {
    return compare_numbers((uintptr_t)(*(const piece *const *)a)->cut->old_page,
                           (uintptr_t)(*(const piece *const *)b)->cut->old_page);
}

static bool paint_from(const bitmap *canvas, const piece *piece, const bitmap *old) {
    const cut *cut = piece->cut;
    bitmap picture = bitmap_create(cut->kept.width, cut->kept.height);
    bitmap_copy(&picture, 0, 0, old,
                (rectangle){cut->old_x, cut->old_y, picture.width, picture.height});
    return paint_if_same(canvas, piece, &picture);
}

/* Leaves in the list those that it lacks, or that are damaged there. */
static void paint_old(const bitmap *canvas, const kiln_catalogue *previous, piece_list *pieces) {
    list_sort(pieces, by_old_page);
    const kiln_image_info *open = NULL;
    bitmap old = {0};
    uint32_t left = 0;
    for (uint32_t i = 0; i < pieces->count; i++) {
        const piece *piece = pieces->items[i];
        if (piece->cut->old_page != open) {
            open = piece->cut->old_page;
            bitmap_free(&old);
            extract_picture(previous, open, &old, NULL);
        }
        if (!old.pixels || !paint_from(canvas, piece, &old)) {
            pieces->items[left++] = piece;
        }
    }
    bitmap_free(&old);
    pieces->count = left;
}

/* ---- Pictures from their sources ---- */

static int by_source(const void *a, const void *b) {
    return compare_numbers((*(const piece *const *)a)->cut->source->number,
                           (*(const piece *const *)b)->cut->source->number);
}

static bool paint_decoded(const bitmap *canvas, const cut_set *cuts, piece_list pieces) {
    list_sort(&pieces, by_source);
    art_pixels pixels = {0};
    bool ok = true;
    for (uint32_t i = 0; ok && i < pieces.count; i++) {
        const cut *cut = pieces.items[i]->cut;
        if (pixels.image != cut->source->image) {
            art_pixels_close(&pixels);
            ok = art_pixels_open(&pixels, cut->source->image, cuts->report);
            ++*cuts->decoded_count;
        }
        art_picture picture;
        ok =
            ok && cut_prepare(cut, &pixels, &picture) &&
            (paint_if_same(canvas, pieces.items[i], &picture.image) || art_pixels_changed(&pixels));
    }
    art_pixels_close(&pixels);
    return ok;
}

/* ---- The job ---- */

static bool draw_page(const image_job *image, uint32_t face, file_data *file, bitmap *canvas) {
    (void)face, (void)file;
    const page_plan *plan = image->subject;
    const page *page = plan->page;
    /* One that was to stay, and is damaged, now lacks its dead cells. */
    *image->job.key = plan->key;
    *canvas = bitmap_create(page->width, page->height);
    kiln_arena scratch = {0};
    piece_list lacking = {0};
    for (uint32_t i = 0; i < page->pieces.count; i++) {
        const piece *piece = page->pieces.items[i];
        if (piece->cut->picture.pixels) {
            paint(canvas, piece, &piece->cut->picture);
        } else {
            *list_add(&scratch, &lacking) = piece;
        }
    }
    paint_old(canvas, plan->cuts->previous, &lacking);
    bool ok = paint_decoded(canvas, plan->cuts, lacking);
    kiln_arena_free(&scratch);
    if (!ok) {
        bitmap_free(canvas);
    } else if (image->info->source.options.premultiply) {
        /* Mips are made from straight colours, and old pages have lost those. So that the cache
         * makes no difference, new pictures have been through the same. */
        kiln_pixels_unpremultiply(canvas->pixels, bitmap_size(canvas) / 4);
    }
    return ok;
}

/* The most that getting its picture holds at once. */
static size_t memory_to_fetch(const cut *cut) {
    size_t own = (size_t)cut->kept.width * cut->kept.height * 4;
    return cut->picture.pixels ? 0
           : cut->old_page     ? own + 2 * kiln_image_size(cut->old_page)
                               : own + cut->source->memory;
}

static bool may_be_bled(const cut *cut) {
    return cut->sheet->bleed != KILN_BLEED_NEVER && !cut->digest.opaque;
}

static void describe_job(image_job *image, const page *page) {
    uint64_t *key = image->job.key;
    const uint32_t size[] = {page->width, page->height};
    *key = kiln_hash(size, sizeof size, *key);
    size_t hungriest = 0;
    for (uint32_t i = 0; i < page->pieces.count; i++) {
        const piece *piece = page->pieces.items[i];
        /* The last changes no pixel, but it does change how they are compressed. */
        const uint64_t facts[] = {piece->cut->digest.content_hash, piece->x, piece->y,
                                  may_be_bled(piece->cut)};
        *key = kiln_hash(facts, sizeof facts, *key);
        size_t memory = memory_to_fetch(piece->cut);
        hungriest = memory > hungriest ? memory : hungriest;
    }
    image->job.scratch_size += hungriest;
    image->job.origin =
        page->pieces.count ? page->pieces.items[0]->cut->source->image->file.path : page->id.text;
}

/* Each picture was bled by itself. */
static void hint_at_bleeding(kiln_arena *arena, const page *page, small_hints *hints) {
    kiln_grid *bled = arena_new(arena, kiln_grid, page->pieces.count);
    for (uint32_t i = 0; i < page->pieces.count; i++) {
        const piece *piece = page->pieces.items[i];
        const cut *cut = piece->cut;
        if (may_be_bled(cut)) {
            bled[hints->bled_count++] = (kiln_grid){piece->x,         piece->y,  cut->kept.width,
                                                    cut->kept.height, .rows = 1, .columns = 1};
        }
    }
    hints->bled = bled;
}

void page_add(project *project, baker *baker, const cut_set *cuts, const page *page,
              const atlas_sheet *sheet) {
    kiln_image_info *info = project_add(project, KILN_KIND_IMAGE, page->id, NULL)->image;
    info->width = page->width;
    info->height = page->height;
    if (!baker_will_write(baker)) {
        return;
    }
    kiln_image_options options = sheet->options;
    options.extrude = sheet->atlas ? options.extrude : 0;
    image_job *image = image_job_add(project, baker, info, options);
    page_plan *plan = arena_new(&project->arena, page_plan, 1);
    *plan = (page_plan){page, cuts, 0};
    image->subject = plan;
    image->draw = draw_page;
    describe_job(image, page);
    hint_at_bleeding(&project->arena, page, &image->job.hints);
    plan->key = info->source_hash;
    info->source_hash = page->old ? page->old->source_hash : plan->key;
}

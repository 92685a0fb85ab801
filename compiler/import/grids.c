#include "compiler/import/grids.h"

#include "compiler/import/layout.h"
#include "compiler/import/losses.h"
#include "compiler/os/jobs.h"
#include "compiler/sources/pixels.h"
#include "compiler/support/path.h"
#include "runtime/base/hash.h"
#include "runtime/base/os.h"

#include <math.h>

/* In all the cells made of one file, whose frames may be far larger than their pixels. */
#define MOST_PIXELS (2 * ART_MAX_CUT_PIXELS)

/* Where a frame goes so that its own pivot is the cell's, to the nearest pixel. */
static uint32_t margin_before(double cell_pivot, double frame_pivot) {
    return (uint32_t)floor(cell_pivot - frame_pivot + 1e-6);
}

/* In pixels. */
static pivot common_pivot(const art_sheet *source) {
    pivot common = source->frames.items->pivot;
    for (uint32_t i = 0; i < source->frames.count; i++) {
        common.x = fmax(common.x, source->frames.items[i].pivot.x);
        common.y = fmax(common.y, source->frames.items[i].pivot.y);
    }
    return common;
}

static void report_padding(draft *draft, const draft_sheet *sheet, const art_frame *odd) {
    const art_frame *first = sheet->source->frames.items;
    bool own_file = odd->image != first->image;
    bool same_size = odd->width == first->width && odd->height == first->height;
    const char *cause =
        same_size ? "the pivot moves"
                  : arena_format(&draft->arena, "%s frame is %ux%u and %s is %ux%u",
                                 own_file ? "this" : "a", odd->width, odd->height,
                                 own_file ? path_name(first->image->file.path) : "the first",
                                 first->width, first->height);
    report_add(draft->report, CODE_PADDED_FRAMES,
               (place){.file = own_file ? odd->image->file.path : sheet->source->file},
               "%s, so the frames of \"%s\" are padded to %ux%u around their pivots", cause,
               sheet->name, sheet->grid.frame_width, sheet->grid.frame_height);
}

/* Makes the cell large enough for every frame. Returns whether they all fill it. */
static bool size_cells(draft *draft, draft_sheet *sheet) {
    const art_frame *frames = sheet->source->frames.items;
    kiln_grid *grid = &sheet->grid;
    pivot common = common_pivot(sheet->source);
    const art_frame *odd = NULL;
    for (const art_frame *frame = frames; frame < frames + sheet->source->frames.count; frame++) {
        uint32_t width = margin_before(common.x, frame->pivot.x) + frame->width;
        uint32_t height = margin_before(common.y, frame->pivot.y) + frame->height;
        grid->frame_width = width > grid->frame_width ? width : grid->frame_width;
        grid->frame_height = height > grid->frame_height ? height : grid->frame_height;
        bool alike = frame->width == frames->width && frame->height == frames->height &&
                     frame->pivot.x == frames->pivot.x && frame->pivot.y == frames->pivot.y;
        odd = odd || alike ? odd : frame;
    }
    sheet->pivot = (pivot){common.x / grid->frame_width, common.y / grid->frame_height};
    if (odd) {
        report_padding(draft, sheet, odd);
    }
    return !odd;
}

/* Completes the grid if the frames are whole, and already lie on one in their order. */
static bool find_grid(draft_sheet *sheet) {
    const art_frame *frames = sheet->source->frames.items;
    uint32_t count = sheet->source->frames.count;
    kiln_grid grid = sheet->grid;
    grid.origin_x = frames[0].area.x;
    grid.origin_y = frames[0].area.y;
    grid.columns = 1;
    while (grid.columns < count && frames[grid.columns].area.y == grid.origin_y) {
        grid.columns++;
    }
    grid.rows = (count + grid.columns - 1) / grid.columns;
    int64_t step_x =
        grid.columns > 1 ? (int64_t)frames[1].area.x - grid.origin_x : grid.frame_width;
    int64_t step_y =
        grid.rows > 1 ? (int64_t)frames[grid.columns].area.y - grid.origin_y : grid.frame_height;
    bool regular = step_x >= grid.frame_width && step_y >= grid.frame_height;
    for (uint32_t i = 0; regular && i < count; i++) {
        const rectangle *area = &frames[i].area;
        regular = !frames[i].turned && area->width == grid.frame_width &&
                  area->height == grid.frame_height &&
                  area->x == grid.origin_x + i % grid.columns * step_x &&
                  area->y == grid.origin_y + i / grid.columns * step_y;
    }
    if (regular) {
        grid.spacing_x = (uint32_t)step_x - grid.frame_width;
        grid.spacing_y = (uint32_t)step_y - grid.frame_height;
        sheet->grid = grid;
    }
    return regular;
}

/* The image is decoded even if it is not copied, so that a damaged one is found now. */
static void use_own_image(draft *draft) {
    const art_image *image = draft->art->images.items[0];
    art_pixels pixels;
    if (!art_pixels_open(&pixels, image, draft->report)) {
        return;
    }
    *list_add(&draft->arena, &draft->images) =
        (draft_image){.path = image->file.path, .made = pixels.keyed, .pixels = pixels.whole};
    pixels.whole = (bitmap){0};
    art_pixels_close(&pixels);
    if (draft->options.border) {
        layout_respace(draft);
    }
}

typedef struct canvas {
    const draft_sheet *sheet;
    pivot common;
} canvas;

typedef struct painting {
    const draft *draft;
    kiln_table canvases; /* by the name of their art_sheet */
} painting;

static bool paint_cell(const canvas *to, uint32_t cell, const art_pixels *pixels) {
    art_frame frame = art_frame_of(to->sheet->source, cell);
    art_picture picture;
    if (!art_pixels_cut(pixels, &frame, ART_EXACT, &picture)) {
        return false;
    }
    rectangle place = kiln_area_of_cell(&to->sheet->grid, cell);
    bitmap_copy(&to->sheet->cells, place.x + margin_before(to->common.x, frame.pivot.x) + picture.x,
                place.y + margin_before(to->common.y, frame.pivot.y) + picture.y, &picture.image,
                (rectangle){0, 0, picture.image.width, picture.image.height});
    bitmap_free(&picture.image);
    return true;
}

static void paint_image(void *user, uint32_t index, uint32_t worker) {
    (void)worker;
    const painting *job = user;
    const art_image *image = job->draft->art->images.items[index];
    art_pixels pixels;
    if (!art_pixels_open(&pixels, image, job->draft->report)) {
        return;
    }
    bool sound = true;
    for (const art_use *use = image->uses.items; use < image->uses.items + image->uses.count;
         use++) {
        const canvas *to = kiln_table_get(&job->canvases, kiln_hash_text(use->sheet->name, 0));
        for (uint32_t i = 0; sound && i < use->count; i++) {
            sound = paint_cell(to, use->first + i, &pixels);
        }
    }
    art_pixels_close(&pixels);
}

static void lay_out_anew(draft *draft, bool loose) {
    painting job = {.draft = draft};
    uint64_t area = 0;
    for (uint32_t i = 0; i < draft->sheets.count; i++) {
        draft_sheet *sheet = draft->sheets.items[i];
        if (!layout_begin(draft, sheet, sheet->source->frames.count)) {
            return;
        }
        area += (uint64_t)sheet->cells.width * sheet->cells.height;
        if (!loose && area > MOST_PIXELS) {
            report_add(draft->report, CODE_LIMIT, draft_place(draft),
                       "as grids, the frames come to more than %llu pixels, which is the limit\n"
                       "an art document keeps only their visible pixels",
                       (unsigned long long)MOST_PIXELS);
            return;
        }
        canvas *made = arena_new(&draft->arena, canvas, 1);
        *made = (canvas){sheet, common_pivot(sheet->source)};
        map_put(&draft->arena, &job.canvases, kiln_hash_text(sheet->source->name, 0), made);
    }
    jobs_run(kiln_core_count(), draft->art->images.count, paint_image, &job);
    if (!report_failed(draft->report)) {
        layout_finish(draft);
    }
}

void grids_make(draft *draft, bool loose) {
    const art *art = draft->art;
    bool uniform = true;
    for (uint32_t i = 0; i < draft->sheets.count; i++) {
        draft_sheet *sheet = draft->sheets.items[i];
        uniform = sheet->source->image || size_cells(draft, sheet);
        keep_pivot_inside(draft, sheet);
    }
    if (report_failed(draft->report)) {
        return;
    }
    draft_sheet *first = draft->sheets.items[0];
    bool may_stay = !loose && !draft->options.border && uniform && draft->sheets.count == 1 &&
                    art->images.count == 1 && !art->images.items[0]->frame_count;
    if (first->source->image || (may_stay && find_grid(first))) {
        use_own_image(draft);
    } else {
        lay_out_anew(draft, loose);
    }
}

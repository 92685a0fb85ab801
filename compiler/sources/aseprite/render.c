#include "compiler/sources/aseprite/render.h"

#include "compiler/sources/aseprite/blend.h"
#include "compiler/sources/aseprite/paint.h"
#include "compiler/sources/aseprite/parser.h"
#include "compiler/sources/aseprite/rows.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* What starting on a cel or group costs, in pixels. */
#define STEP_WORK 256

struct ase_renderer {
    const ase_file *file;
    const bool *shown;
    uint8_t **tiles; /* for each tileset that is drawn, its pixels as the file stores them */
};

static uint64_t area_of(ase_box box) {
    return (uint64_t)box.width * box.height;
}

/* ---- Limits, and tilesets ---- */

typedef struct survey {
    kiln_arena *arena;
    ase_renderer *renderer;
    kiln_error *error;
    uint64_t work, tile_pixels, total_pixels;
} survey;

typedef struct tile_store {
    uint8_t *pixels;
    size_t row_size;
} tile_store;

static void store_row(void *context, uint32_t y, const uint8_t *row) {
    const tile_store *store = context;
    memcpy(store->pixels + y * store->row_size, row, store->row_size);
}

static bool load_tileset(survey *self, uint32_t index) {
    const ase_image *image = &self->renderer->file->tilesets.items[index].image;
    if (self->renderer->tiles[index] || image->height == 0) {
        return true;
    }
    if (!image->bytes) {
        return ase_fail_at(self->error, KILN_ERROR_VERSION, image->place,
                           "its tiles are kept in another file, which is not supported");
    }
    self->tile_pixels += (uint64_t)image->width * image->height;
    if (self->tile_pixels > ASE_MAX_TILE_PIXELS) {
        return ase_fail_at(self->error, KILN_ERROR_LIMIT, image->place,
                           "the tilesets have %" PRIu64 " pixels; the limit is %u",
                           self->tile_pixels, ASE_MAX_TILE_PIXELS);
    }
    tile_store store = {.row_size = (size_t)image->width * image->item_size};
    store.pixels = arena_allocate(self->arena, image->height, store.row_size);
    self->renderer->tiles[index] = store.pixels;
    return ase_read_rows(image, store_row, &store, self->error);
}

static uint64_t work_of(const ase_step *step) {
    if (!step->layer) {
        return STEP_WORK;
    }
    bool tiled = step->layer->kind == ASE_LAYER_TILEMAP;
    uint64_t drawn = area_of(step->box) * (ase_blend_cost(step->layer->blend) + tiled);
    if (!step->cel) {
        return STEP_WORK + drawn;
    }
    /* A byte of the file takes about as long to inflate as a pixel does to blend. */
    const ase_image *image = step->cel->image;
    uint64_t unpacked = (uint64_t)image->width * image->height;
    return STEP_WORK + image->size + (unpacked > drawn ? unpacked : drawn);
}

/* `held` counts the pixels of the pictures that this step is drawn within. */
static bool survey_step(survey *self, const ase_step *step, uint64_t held) {
    self->work += work_of(step);
    for (uint32_t i = 0; i < step->steps.count; i++) {
        if (!survey_step(self, step->steps.items[i], held + area_of(step->box))) {
            return false;
        }
    }
    if (!step->cel) {
        return true;
    }
    ase_place place = step->cel->place;
    if (held > ASE_MAX_FRAME_PIXELS) {
        return ase_fail_at(self->error, KILN_ERROR_LIMIT, place,
                           "its frame takes %" PRIu64 " pixels to draw; the limit is %u", held,
                           ASE_MAX_FRAME_PIXELS);
    }
    if (self->total_pixels > ASE_MAX_TOTAL_PIXELS) {
        return ase_fail_at(self->error, KILN_ERROR_LIMIT, place,
                           "the frames so far have %" PRIu64 " pixels; the limit is %u",
                           self->total_pixels, ASE_MAX_TOTAL_PIXELS);
    }
    if (self->work > ASE_MAX_WORK) {
        return ase_fail_at(self->error, KILN_ERROR_LIMIT, place,
                           "the cels so far are as much work to draw as %" PRIu64
                           " pixels; the limit is %u",
                           self->work, ASE_MAX_WORK);
    }
    return step->layer->kind != ASE_LAYER_TILEMAP || load_tileset(self, step->layer->tileset);
}

const ase_renderer *ase_renderer_create(kiln_arena *arena, const ase_file *file, const bool *shown,
                                        kiln_error *error) {
    ase_renderer *renderer = arena_new(arena, ase_renderer, 1);
    *renderer = (ase_renderer){file, shown, arena_new(arena, uint8_t *, file->tilesets.count)};
    survey self = {arena, renderer, .error = error};
    bool ok = true;
    for (uint32_t frame = 0; ok && frame < file->frame_count; frame++) {
        kiln_arena scratch = {0};
        const ase_step *plan = ase_plan(&scratch, file, shown, frame);
        self.total_pixels += area_of(plan->box);
        ok = survey_step(&self, plan, 0);
        kiln_arena_free(&scratch);
    }
    return ok ? renderer : NULL;
}

/* ---- Drawing ---- */

static void blend_group(const ase_picture *onto, const ase_picture *group, ase_blending how) {
    for (uint32_t y = 0; y < group->image.height; y++) {
        ase_blend(bitmap_at(&onto->image, group->x - onto->x, group->y - onto->y + y),
                  bitmap_at(&group->image, 0, y), group->image.width, how);
    }
}

/* The picture is the caller's to free, whatever the result. */
static bool compose(const ase_renderer *self, const ase_step *whole, ase_picture *picture,
                    kiln_error *error) {
    *picture = (ase_picture){(uint32_t)whole->box.x, (uint32_t)whole->box.y,
                             bitmap_create(whole->box.width, whole->box.height)};
    bool ok = true;
    for (uint32_t i = 0; ok && i < whole->steps.count; i++) {
        const ase_step *step = whole->steps.items[i];
        const ase_layer *layer = step->layer;
        if (step->cel) {
            bool tiled = layer->kind == ASE_LAYER_TILEMAP;
            const uint8_t *tiles = tiled ? self->tiles[layer->tileset] : NULL;
            ok = ase_paint_cel(picture, self->file, step, tiles, error);
        } else {
            ase_picture group;
            ok = compose(self, step, &group, error);
            blend_group(picture, &group,
                        (ase_blending){layer->blend, layer->opacity, self->file->old_saturation});
            bitmap_free(&group.image);
        }
    }
    return ok;
}

static ase_box visible_part(const bitmap *image) {
    uint32_t left = image->width, right = 0, top = image->height, bottom = 0;
    for (uint32_t y = 0; y < image->height; y++) {
        uint32_t first = 0, end = image->width;
        while (first < end && bitmap_at(image, first, y)[3] == 0) {
            first++;
        }
        while (first < end && bitmap_at(image, end - 1, y)[3] == 0) {
            end--;
        }
        if (first < end) {
            left = first < left ? first : left;
            right = end > right ? end : right;
            top = y < top ? y : top;
            bottom = y + 1;
        }
    }
    return bottom > 0 ? (ase_box){(int32_t)left, (int32_t)top, right - left, bottom - top}
                      : (ase_box){0};
}

static void trim(ase_picture *picture) {
    ase_box part = visible_part(&picture->image);
    if (part.width == picture->image.width && part.height == picture->image.height) {
        return;
    }
    ase_picture trimmed = {0};
    if (part.width > 0) {
        trimmed = (ase_picture){picture->x + (uint32_t)part.x, picture->y + (uint32_t)part.y,
                                bitmap_create(part.width, part.height)};
    }
    for (uint32_t y = 0; y < trimmed.image.height; y++) {
        memcpy(bitmap_at(&trimmed.image, 0, y),
               bitmap_at(&picture->image, (uint32_t)part.x, (uint32_t)part.y + y),
               (size_t)part.width * 4);
    }
    bitmap_free(&picture->image);
    *picture = trimmed;
}

bool ase_render(const ase_renderer *renderer, uint32_t frame, ase_picture *picture,
                kiln_error *error) {
    kiln_arena scratch = {0};
    const ase_step *plan = ase_plan(&scratch, renderer->file, renderer->shown, frame);
    *picture = (ase_picture){0};
    bool ok = plan->steps.count == 0 || compose(renderer, plan, picture, error);
    kiln_arena_free(&scratch);
    if (ok) {
        trim(picture);
    } else {
        bitmap_free(&picture->image);
    }
    return ok;
}

#include "compiler/sources/aseprite/paint.h"

#include "compiler/sources/aseprite/blend.h"
#include "compiler/sources/aseprite/rows.h"

#include <stdlib.h>
#include <string.h>

typedef struct painter {
    const ase_picture *picture;
    const ase_file *file;
    const ase_step *step;
    const uint8_t *tiles;
    ase_blending blending;
    uint32_t left, top; /* of the step's box, within the cel */
    uint8_t *stored;    /* a row of the box as the file would store it, from tiles */
    uint8_t *rgba;      /* a row of the box */
} painter;

static const uint8_t *as_rgba(const painter *self, const uint8_t *stored) {
    const ase_file *file = self->file;
    if (file->pixel_size == 4) {
        return stored;
    }
    const ase_palette *palette = file->frames[self->step->cel->place.frame].palette;
    uint8_t *to = self->rgba;
    for (uint32_t x = 0; x < self->step->box.width; x++, to += 4, stored += file->pixel_size) {
        if (file->pixel_size == 2) {
            memset(to, stored[0], 3);
            to[3] = stored[1];
        } else if (*stored == file->transparent_index && !self->step->layer->background) {
            memset(to, 0, 4);
        } else {
            memcpy(to, palette->colors[*stored], 4);
        }
    }
    return self->rgba;
}

/* `y` counts from the top of the box. */
static void paint_row(const painter *self, uint32_t y, const uint8_t *stored) {
    ase_box box = self->step->box;
    const ase_picture *picture = self->picture;
    ase_blend(
        bitmap_at(&picture->image, (uint32_t)box.x - picture->x, (uint32_t)box.y + y - picture->y),
        as_rgba(self, stored), box.width, self->blending);
}

static void take_pixels(void *context, uint32_t y, const uint8_t *row) {
    const painter *self = context;
    if (y >= self->top && y - self->top < self->step->box.height) {
        paint_row(self, y - self->top, row + (size_t)self->left * self->file->pixel_size);
    }
}

/* ---- Tilemaps ---- */

typedef struct tile {
    const uint8_t *pixels; /* NULL for an empty one */
    bool flip_x, flip_y, flip_diagonal;
} tile;

static const ase_tileset *tileset_of(const painter *self) {
    return &self->file->tilesets.items[self->step->layer->tileset];
}

/* As in Aseprite, a tile that its tileset lacks is empty. */
static tile tile_at(const painter *self, const uint8_t *row, uint32_t column) {
    const ase_image *map = self->step->cel->image;
    const ase_tileset *tileset = tileset_of(self);
    uint32_t bits = 0;
    for (uint32_t i = 0; i < map->item_size; i++) {
        bits |= (uint32_t)row[column * map->item_size + i] << 8 * i;
    }
    uint32_t id = (bits & map->masks.id) >> __builtin_ctz(map->masks.id);
    if (id >= tileset->tile_count || (id == 0 && tileset->first_is_empty)) {
        return (tile){0};
    }
    size_t size = (size_t)tileset->tile_width * tileset->tile_height * self->file->pixel_size;
    return (tile){self->tiles + id * size, bits & map->masks.flip_x, bits & map->masks.flip_y,
                  bits & map->masks.flip_diagonal};
}

/* NULL where there is none, as beside an oblong tile that is flipped diagonally. */
static const uint8_t *tile_pixel(const painter *self, tile of, uint32_t x, uint32_t y) {
    uint32_t width = tileset_of(self)->tile_width;
    uint32_t height = tileset_of(self)->tile_height;
    x = of.flip_x ? width - 1 - x : x;
    y = of.flip_y ? height - 1 - y : y;
    uint32_t column = of.flip_diagonal ? y : x;
    uint32_t row = of.flip_diagonal ? x : y;
    return of.pixels && column < width && row < height
               ? of.pixels + ((size_t)row * width + column) * self->file->pixel_size
               : NULL;
}

/* Fills `stored` from one line of pixels, `y`, of a row of tiles. */
static void gather(const painter *self, const uint8_t *row, uint32_t y) {
    uint32_t pixel_size = self->file->pixel_size;
    const uint8_t empty[4] = {pixel_size == 1 ? self->file->transparent_index : 0};
    uint32_t width = tileset_of(self)->tile_width;
    uint8_t *to = self->stored;
    const uint8_t *end = to + (size_t)self->step->box.width * pixel_size;
    for (uint32_t column = self->left / width, x = self->left % width; to < end; column++, x = 0) {
        tile current = tile_at(self, row, column);
        for (; x < width && to < end; x++) {
            const uint8_t *from = tile_pixel(self, current, x, y);
            for (uint32_t i = 0; i < pixel_size; i++) {
                *to++ = from ? from[i] : empty[i];
            }
        }
    }
}

static void take_tiles(void *context, uint32_t index, const uint8_t *row) {
    const painter *self = context;
    uint32_t height = tileset_of(self)->tile_height;
    uint32_t start = index * height;
    uint32_t bottom = self->top + self->step->box.height;
    for (uint32_t y = start > self->top ? start : self->top; y < bottom && y - start < height;
         y++) {
        gather(self, row, y - start);
        paint_row(self, y - self->top, self->stored);
    }
}

bool ase_paint_cel(const ase_picture *picture, const ase_file *file, const ase_step *step,
                   const uint8_t *tiles, kiln_error *error) {
    const ase_cel *cel = step->cel;
    size_t row_size = (size_t)step->box.width * 4;
    uint8_t *rows = must(malloc(2 * row_size));
    uint8_t opacity = (uint8_t)ase_product(cel->opacity, step->layer->opacity);
    painter self = {
        .picture = picture,
        .file = file,
        .step = step,
        .tiles = tiles,
        .blending = {step->layer->blend, opacity, file->old_saturation},
        .left = (uint32_t)(step->box.x - cel->x),
        .top = (uint32_t)(step->box.y - cel->y),
        .stored = rows,
        .rgba = rows + row_size,
    };
    bool tiled = step->layer->kind == ASE_LAYER_TILEMAP;
    bool ok = ase_read_rows(cel->image, tiled ? take_tiles : take_pixels, &self, error);
    free(rows);
    return ok;
}

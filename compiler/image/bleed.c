#include "compiler/image/bleed.h"

#include <stdlib.h>
#include <string.h>

/* Further than any two pixels of an image lie apart, in steps across and down. */
#define FAR INT16_MAX

/* Grids may overlap without end. Past this many times the image's area the rest are left out. */
#define MOST_COVERINGS 8

typedef int32_t four_pixels __attribute__((vector_size(16)));
typedef int16_t four_distances __attribute__((vector_size(8)));

bool bitmap_hides_one_color(const bitmap *image) {
    const uint8_t *end = bitmap_at(image, 0, image->height);
    const uint8_t *first = image->pixels;
    while (first < end && first[3] > 0) {
        first += 4;
    }
    bool differs = false;
    for (const uint8_t *pixel = first; pixel < end; pixel += 4) {
        differs |= (pixel[3] == 0) & (memcmp(pixel, first, 4) != 0);
    }
    return first < end && !differs;
}

/* The pixel's colour with an alpha of 0, as a word. */
static inline int32_t hidden(const uint8_t *pixel) {
    int32_t word;
    memcpy(&word, (const uint8_t[]){pixel[0], pixel[1], pixel[2], 0}, sizeof word);
    return word;
}

/* Copies the colour of the visible pixel `from` to those from `start` up to `end`. */
static inline void spread(uint8_t *row, int16_t *distances, int from, int start, int end) {
    int32_t color = hidden(row + 4 * from);
    for (int x = start; x < end; x++) {
        memcpy(row + 4 * x, &color, sizeof color);
        distances[x] = (int16_t)abs(x - from);
    }
}

/* Fills each transparent run from its nearer end. */
static void bleed_row(uint8_t *row, int16_t *distances, int width) {
    memset(distances, 0, (size_t)width * sizeof *distances);
    for (int end = 0; end < width; end++) {
        if (row[4 * end + 3] > 0) {
            continue;
        }
        int start = end;
        while (end < width && row[4 * end + 3] == 0) {
            end++;
        }
        int middle = start == 0 ? 0 : end == width ? width : (start + end + 1) / 2;
        if (start > 0) {
            spread(row, distances, start - 1, start, middle);
        }
        if (end < width) {
            spread(row, distances, end, middle, end);
        }
        for (int x = 0; end - start == width && x < width; x++) {
            distances[x] = FAR;
        }
    }
}

/* Takes the colours of the row beside this one, where they come from nearer. */
static void take_nearer(uint8_t *row, int16_t *distances, const uint8_t *other_row,
                        const int16_t *other_distances, size_t width) {
    int32_t color_mask = hidden((const uint8_t[]){255, 255, 255});
    size_t x = 0;
    for (; x + 4 <= width; x += 4) {
        four_distances own, other;
        memcpy(&own, distances + x, sizeof own);
        memcpy(&other, other_distances + x, sizeof other);
        four_distances nearer = other < own - 1;
        own = ((other & nearer) - nearer) | (own & ~nearer);
        memcpy(distances + x, &own, sizeof own);

        four_pixels colors, other_colors;
        memcpy(&colors, row + 4 * x, sizeof colors);
        memcpy(&other_colors, other_row + 4 * x, sizeof other_colors);
        colors ^=
            (colors ^ other_colors) & __builtin_convertvector(nearer, four_pixels) & color_mask;
        memcpy(row + 4 * x, &colors, sizeof colors);
    }
    for (; x < width; x++) {
        if (other_distances[x] + 1 < distances[x]) {
            distances[x] = (int16_t)(other_distances[x] + 1);
            memcpy(row + 4 * x, other_row + 4 * x, 3);
        }
    }
}

/* A distance transform that carries colour: along each row, then down, then up. */
bool bitmap_bleed(const bitmap *image, rectangle area) {
    size_t width = area.width;
    size_t stride = (size_t)image->width * 4;
    int16_t *all = malloc(width * area.height * sizeof *all);
    if (!all) {
        return false;
    }
    for (uint32_t y = 0; y < area.height; y++) {
        uint8_t *row = bitmap_at(image, area.x, area.y + y);
        int16_t *distances = all + y * width;
        bleed_row(row, distances, (int)width);
        if (y > 0) {
            take_nearer(row, distances, row - stride, distances - width, width);
        }
    }
    for (uint32_t y = area.height - 1; y-- > 0;) {
        uint8_t *row = bitmap_at(image, area.x, area.y + y);
        int16_t *distances = all + y * width;
        take_nearer(row, distances, row + stride, distances + width, width);
    }
    free(all);
    return true;
}

static uint64_t area_of_cells(const kiln_grid *grid) {
    return (uint64_t)grid->frame_width * grid->frame_height * grid->rows * grid->columns;
}

bool bitmap_bleed_cells(const bitmap *image, const kiln_grid *grids, uint32_t count) {
    uint64_t whole = (uint64_t)image->width * image->height;
    uint32_t taken = 0;
    for (uint64_t covered = 0; taken < count && covered < MOST_COVERINGS * whole; taken++) {
        covered += area_of_cells(&grids[taken]);
    }
    bool filled = count == 1 && area_of_cells(grids) == whole;
    bool ok = filled || bitmap_bleed(image, (rectangle){0, 0, image->width, image->height});
    while (taken-- > 0) {
        const kiln_grid *grid = &grids[taken];
        for (uint32_t cell = 0; ok && cell < grid->rows * grid->columns; cell++) {
            ok = bitmap_bleed(image, rectangle_of_cell(grid, cell));
        }
    }
    return ok;
}

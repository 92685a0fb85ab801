#include "runtime/pixels/bleed.h"

#include "runtime/assets/search.h"
#include "runtime/base/memory.h"

#include <stdlib.h>
#include <string.h>

/* Further than any two pixels of an image lie apart, in steps across and down. */
#define FARTHEST INT16_MAX

/* Pixels at a time: a loop of fixed length is one that compilers turn into vector code. */
#define BLOCK 8

uint32_t kiln_bitmap_hidden_color(const kiln_bitmap *image) {
    const uint8_t *end = kiln_bitmap_at(image, 0, image->height);
    const uint8_t *first = image->pixels;
    while (first < end && first[3] > 0) {
        first += 4;
    }
    if (first == end) {
        return 0;
    }
    for (const uint8_t *pixel = first; pixel < end; pixel += 4) {
        if (pixel[3] == 0 && memcmp(pixel, first, 4) != 0) {
            return 0;
        }
    }
    return (uint32_t)first[0] << 24 | (uint32_t)first[1] << 16 | (uint32_t)first[2] << 8 | 0xFF;
}

void kiln_bitmap_restore_hidden(const kiln_bitmap *image, uint32_t color) {
    const uint8_t bytes[3] = {(uint8_t)(color >> 24), (uint8_t)(color >> 16),
                              (uint8_t)(color >> 8)};
    const uint8_t *end = kiln_bitmap_at(image, 0, image->height);
    for (uint8_t *pixel = image->pixels; pixel < end; pixel += 4) {
        if (pixel[3] == 0) {
            memcpy(pixel, bytes, sizeof bytes);
        }
    }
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
            distances[x] = FARTHEST;
        }
    }
}

/* Takes the colours of the row beside this one, where they come from nearer. */
static void take_nearer(uint8_t *row, int16_t *distances, const uint8_t *other_row,
                        const int16_t *other_distances, size_t width) {
    int32_t color_mask = hidden((const uint8_t[]){255, 255, 255});
    size_t x = 0;
    for (; x + BLOCK <= width; x += BLOCK) {
        int16_t own[BLOCK], other[BLOCK];
        int32_t colors[BLOCK], other_colors[BLOCK];
        memcpy(own, distances + x, sizeof own);
        memcpy(other, other_distances + x, sizeof other);
        memcpy(colors, row + 4 * x, sizeof colors);
        memcpy(other_colors, other_row + 4 * x, sizeof other_colors);
        for (int i = 0; i < BLOCK; i++) {
            int16_t nearer = other[i] < (int16_t)(own[i] - 1) ? -1 : 0;
            own[i] = (int16_t)(((other[i] & nearer) - nearer) | (own[i] & ~nearer));
            colors[i] ^= (colors[i] ^ other_colors[i]) & nearer & color_mask;
        }
        memcpy(distances + x, own, sizeof own);
        memcpy(row + 4 * x, colors, sizeof colors);
    }
    for (; x < width; x++) {
        if (other_distances[x] + 1 < distances[x]) {
            distances[x] = (int16_t)(other_distances[x] + 1);
            memcpy(row + 4 * x, other_row + 4 * x, 3);
        }
    }
}

/* A distance transform that carries colour: along each row, then down, then up. */
bool kiln_bitmap_bleed(const kiln_bitmap *image, kiln_pixel_area area,
                       const kiln_allocator *allocator, kiln_error *error) {
    size_t width = area.width;
    size_t stride = (size_t)image->width * 4;
    int16_t *all = kiln_allocate_raw(allocator, width * area.height * sizeof *all, error);
    if (!all) {
        return false;
    }
    for (uint32_t y = 0; y < area.height; y++) {
        uint8_t *row = kiln_bitmap_at(image, area.x, area.y + y);
        int16_t *distances = all + y * width;
        bleed_row(row, distances, (int)width);
        if (y > 0) {
            take_nearer(row, distances, row - stride, distances - width, width);
        }
    }
    for (uint32_t y = area.height - 1; y-- > 0;) {
        uint8_t *row = kiln_bitmap_at(image, area.x, area.y + y);
        int16_t *distances = all + y * width;
        take_nearer(row, distances, row + stride, distances + width, width);
    }
    kiln_free(allocator, all);
    return true;
}

/* Small cells first, since a large one that overlaps them may take their colour. */
static int compare_grids(const void *a, const void *b) {
    const kiln_grid *left = a;
    const kiln_grid *right = b;
    int order = kiln_order_numbers((uint64_t)left->frame_width * left->frame_height,
                                   (uint64_t)right->frame_width * right->frame_height);
    return order ? order : memcmp(left, right, sizeof *left);
}

uint32_t kiln_grids_sort(kiln_grid *grids, uint32_t count, uint32_t width, uint32_t height) {
    if (count > 1) {
        qsort(grids, count, sizeof *grids, compare_grids);
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        bool whole = grids[i].frame_width == width && grids[i].frame_height == height;
        if (!whole && (kept == 0 || compare_grids(&grids[kept - 1], &grids[i]) != 0)) {
            grids[kept++] = grids[i];
        }
    }
    return kept;
}

bool kiln_bitmap_bleed_grid(const kiln_bitmap *image, const kiln_grid *grid,
                            const kiln_allocator *allocator, kiln_error *error) {
    bool ok = true;
    for (uint32_t cell = 0; ok && cell < grid->rows * grid->columns; cell++) {
        ok = kiln_bitmap_bleed(image, kiln_area_of_cell(grid, cell), allocator, error);
    }
    return ok;
}

kiln_bleed_plan kiln_bleed_plan_for(const kiln_grid *grids, uint32_t count, uint32_t width,
                                    uint32_t height) {
    uint64_t whole = (uint64_t)width * height;
    kiln_bleed_plan plan = {.whole = count != 1 || kiln_grid_area(grids) != whole};
    for (uint64_t covered = 0; plan.count < count && covered < KILN_MOST_COVERINGS * whole;) {
        covered += kiln_grid_area(&grids[plan.count++]);
    }
    return plan;
}

bool kiln_bitmap_bleed_cells(const kiln_bitmap *image, const kiln_grid *grids, uint32_t count,
                             const kiln_allocator *allocator, kiln_error *error) {
    kiln_bleed_plan plan = kiln_bleed_plan_for(grids, count, image->width, image->height);
    kiln_pixel_area whole = {0, 0, image->width, image->height};
    bool ok = !plan.whole || kiln_bitmap_bleed(image, whole, allocator, error);
    while (ok && plan.count-- > 0) {
        ok = kiln_bitmap_bleed_grid(image, &grids[plan.count], allocator, error);
    }
    return ok;
}

/* The edge is traced as short segments, and each lowers the distance of the pixels in its reach. */
#include "compiler/kinds/font/distance.h"

#include "compiler/support/memory.h"

#include <math.h>
#include <stdlib.h>

#define EDGE 127.5f

typedef struct point {
    float x, y;
} point;

typedef struct field {
    const fine_drawing *drawing;
    int width, height;
    float spread;
    float *squares; /* of each pixel's distance to the nearest segment so far */
} field;

static float coverage_at(const fine_drawing *drawing, int x, int y) {
    bool inside = x >= 0 && y >= 0 && x < drawing->width && y < drawing->height;
    return inside ? (float)drawing->coverage[(ptrdiff_t)y * drawing->width + x] : 0;
}

static float clamp(float value, float low, float high) {
    return value < low ? low : value > high ? high : value;
}

/* In the field's pixels, from the centre of its first. */
static void add_segment(const field *self, point from, point to) {
    point along = {to.x - from.x, to.y - from.y};
    float inverse = 1 / fmaxf(along.x * along.x + along.y * along.y, 1e-12f);
    int left = (int)clamp(from.x - self->spread, 0, (float)self->width);
    int right = (int)clamp(from.x + self->spread + 2, 0, (float)self->width);
    int top = (int)clamp(from.y - self->spread, 0, (float)self->height);
    int bottom = (int)clamp(from.y + self->spread + 2, 0, (float)self->height);
    for (int y = top; y < bottom; y++) {
        float *row = self->squares + (ptrdiff_t)y * self->width;
        for (int x = left; x < right; x++) {
            point way = {(float)x - from.x, (float)y - from.y};
            float part = clamp((way.x * along.x + way.y * along.y) * inverse, 0, 1);
            way = (point){way.x - part * along.x, way.y - part * along.y};
            float square = way.x * way.x + way.y * way.y;
            row[x] = square < row[x] ? square : row[x];
        }
    }
}

/* Marching squares: where the edge crosses the sides of the square between four fine pixels. */
static void trace_square(const field *self, int x, int y) {
    static const int corners[5][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}, {0, 0}};
    const fine_drawing *drawing = self->drawing;
    point crossings[4];
    int count = 0;
    float from = coverage_at(drawing, x, y);
    for (int i = 0; i < 4; i++) {
        const int *start = corners[i];
        const int *end = corners[i + 1];
        float to = coverage_at(drawing, x + end[0], y + end[1]);
        if ((from > EDGE) != (to > EDGE)) {
            float part = (EDGE - from) / (to - from);
            float across = (float)(x + start[0]) + part * (float)(end[0] - start[0]) + 0.5f;
            float down = (float)(y + start[1]) + part * (float)(end[1] - start[1]) + 0.5f;
            crossings[count++] = (point){drawing->left + across * drawing->step - 0.5f,
                                         drawing->top + down * drawing->step - 0.5f};
        }
        from = to;
    }
    for (int i = 0; i + 1 < count; i += 2) {
        add_segment(self, crossings[i], crossings[i + 1]);
    }
}

/* A pixel's centre lies where four fine pixels meet. */
static bool is_inside(const fine_drawing *drawing, int x, int y) {
    int across = (int)lroundf(((float)x + 0.5f - drawing->left) / drawing->step);
    int down = (int)lroundf(((float)y + 0.5f - drawing->top) / drawing->step);
    return coverage_at(drawing, across - 1, down - 1) + coverage_at(drawing, across, down - 1) +
               coverage_at(drawing, across - 1, down) + coverage_at(drawing, across, down) >
           4 * EDGE;
}

void distance_draw(const fine_drawing *drawing, uint32_t spread, const kiln_glyph *glyph,
                   const bitmap *page) {
    size_t count = (size_t)glyph->width * glyph->height;
    field self = {drawing, (int)glyph->width, (int)glyph->height, (float)spread,
                  must(calloc(count, sizeof(float)))};
    for (size_t i = 0; i < count; i++) {
        self.squares[i] = self.spread * self.spread;
    }
    for (int y = -1; y < drawing->height; y++) {
        for (int x = -1; x < drawing->width; x++) {
            trace_square(&self, x, y);
        }
    }
    const float *square = self.squares;
    for (int y = 0; y < self.height; y++) {
        for (int x = 0; x < self.width; x++) {
            float distance = sqrtf(*square++) / self.spread * EDGE;
            bitmap_at(page, glyph->x + (uint32_t)x, glyph->y + (uint32_t)y)[3] =
                (uint8_t)(EDGE + (is_inside(drawing, x, y) ? distance : -distance) + 0.5f);
        }
    }
    free(self.squares);
}

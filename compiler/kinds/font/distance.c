/* The edge is traced as short segments, which give the pixels beside them their nearest points.
 * Two sweeps then pass those on to the rest. */
#include "compiler/kinds/font/distance.h"

#include "compiler/support/memory.h"

#include <math.h>
#include <stdlib.h>

#define EDGE 127.5f
#define FAR 1e6f

/* In the field's pixels, from the centre of its first. */
typedef struct point {
    float x, y;
} point;

typedef struct nearest {
    point edge;
    float square; /* of the distance to it */
} nearest;

typedef struct field {
    const fine_drawing *drawing;
    int width, height;
    nearest *pixels;
} field;

static float coverage_at(const fine_drawing *drawing, int x, int y) {
    bool inside = x >= 0 && y >= 0 && x < drawing->width && y < drawing->height;
    return inside ? (float)drawing->coverage[(ptrdiff_t)y * drawing->width + x] : 0;
}

static float clamp(float value, float low, float high) {
    return value < low ? low : value > high ? high : value;
}

static void offer(nearest *pixel, int x, int y, point edge) {
    float square =
        (edge.x - (float)x) * (edge.x - (float)x) + (edge.y - (float)y) * (edge.y - (float)y);
    if (square < pixel->square) {
        *pixel = (nearest){edge, square};
    }
}

static nearest *pixel_at(const field *self, int x, int y) {
    return self->pixels + (ptrdiff_t)y * self->width + x;
}

/* To the four by four pixels around it. */
static void add_segment(const field *self, point from, point to) {
    point along = {to.x - from.x, to.y - from.y};
    float inverse = 1 / (along.x * along.x + along.y * along.y + 1e-12f);
    int right = (int)clamp(from.x + 3, 0, (float)self->width);
    int bottom = (int)clamp(from.y + 3, 0, (float)self->height);
    for (int y = bottom > 4 ? bottom - 4 : 0; y < bottom; y++) {
        for (int x = right > 4 ? right - 4 : 0; x < right; x++) {
            float part = ((float)x - from.x) * along.x + ((float)y - from.y) * along.y;
            part = clamp(part * inverse, 0, 1);
            offer(pixel_at(self, x, y), x, y,
                  (point){from.x + part * along.x, from.y + part * along.y});
        }
    }
}

static void pass_on(const field *self, int x, int y, int from_x, int from_y) {
    if (from_x >= 0 && from_x < self->width && from_y >= 0 && from_y < self->height) {
        offer(pixel_at(self, x, y), x, y, pixel_at(self, from_x, from_y)->edge);
    }
}

/* Down the rows if `way` is 1, and up them if it is -1. */
static void sweep(const field *self, int way) {
    for (int y = way > 0 ? 0 : self->height - 1; y >= 0 && y < self->height; y += way) {
        for (int x = 0; x < self->width; x++) {
            pass_on(self, x, y, x - 1, y);
            for (int from_x = x - 1; from_x <= x + 1; from_x++) {
                pass_on(self, x, y, from_x, y - way);
            }
        }
        for (int x = self->width - 1; x >= 0; x--) {
            pass_on(self, x, y, x + 1, y);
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

static void trace_row(const field *self, int y) {
    const fine_drawing *drawing = self->drawing;
    int before = 0; /* how many of a square's two left corners are inside */
    for (int x = 0; x <= drawing->width; x++) {
        int after = (coverage_at(drawing, x, y) > EDGE) + (coverage_at(drawing, x, y + 1) > EDGE);
        if ((before + after) % 4 != 0) {
            trace_square(self, x - 1, y);
        }
        before = after;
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
    field self = {drawing, (int)glyph->width, (int)glyph->height,
                  must(calloc(count, sizeof(nearest)))};
    for (size_t i = 0; i < count; i++) {
        self.pixels[i] = (nearest){{FAR, FAR}, FAR};
    }
    for (int y = -1; y < drawing->height; y++) {
        trace_row(&self, y);
    }
    sweep(&self, 1);
    sweep(&self, -1);
    for (int y = 0; y < self.height; y++) {
        for (int x = 0; x < self.width; x++) {
            float distance =
                clamp(sqrtf(pixel_at(&self, x, y)->square) / (float)spread, 0, 1) * EDGE;
            bitmap_at(page, glyph->x + (uint32_t)x, glyph->y + (uint32_t)y)[3] =
                (uint8_t)(EDGE + (is_inside(drawing, x, y) ? distance : -distance) + 0.5f);
        }
    }
    free(self.pixels);
}

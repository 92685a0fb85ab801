#include "runtime/materials/snap.h"

#include <math.h>
#include <string.h>

/* The grid's origin is kept in these steps, and a place rounds up from between two of them. So
 * neighbouring tiles, whose sums are then exact, all move the same way. */
#define STEPS_PER_PIXEL 128
#define HALFWAY (0.5f + 0.5f / STEPS_PER_PIXEL)

#define FARTHEST 0x1p22f /* beyond it floats hold no fractions worth the name */
#define WHOLE_PLACE 2e-3f
#define WHOLE_SCALE 1e-4f
#define OWN_SIZE 1.01f /* squared; within it a derived program reads level 0 alone */

static void read_matrix(const kiln_pipeline *pipeline, const void *values, kiln_semantic semantic,
                        float matrix[16]) {
    static const float identity[16] = {[0] = 1, [5] = 1, [10] = 1, [15] = 1};
    const kiln_slot *slot = pipeline->semantics[semantic];
    if (slot) {
        kiln_slot_read_matrix(slot, values, matrix);
    } else {
        memcpy(matrix, identity, sizeof identity);
    }
}

static void read_camera(const kiln_pipeline *pipeline, const void *values, float projection[16],
                        float view[16]) {
    const kiln_slot *const *has = pipeline->semantics;
    kiln_semantic both = has[KILN_SEMANTIC_VIEW_PROJECTION] ? KILN_SEMANTIC_VIEW_PROJECTION
                                                            : KILN_SEMANTIC_MODEL_VIEW_PROJECTION;
    kiln_semantic apart = has[KILN_SEMANTIC_VIEW] ? KILN_SEMANTIC_VIEW : KILN_SEMANTIC_MODEL_VIEW;
    read_matrix(pipeline, values, has[both] ? both : KILN_SEMANTIC_PROJECTION, projection);
    /* No slot is the custom semantic's, which so gives the identity. */
    read_matrix(pipeline, values, has[both] ? KILN_SEMANTIC_CUSTOM : apart, view);
}

static double product(const float a[16], const float b[16], int row, int column) {
    double sum = 0;
    for (int i = 0; i < 4; i++) {
        sum += (double)a[4 * i + row] * b[4 * column + i];
    }
    return sum;
}

/* A projection divides by the size that the viewport multiplies by. This undoes their rounding. */
static float tidy(double factor) {
    double near = round(factor * STEPS_PER_PIXEL) / STEPS_PER_PIXEL;
    return (float)(fabs(factor - near) < 1e-6 * fabs(factor) ? near : factor);
}

static bool invert(const float m[4], float inverse[4]) {
    float determinant = m[0] * m[3] - m[1] * m[2];
    if (!(fabsf(determinant) > 0)) {
        return false;
    }
    const float adjugate[4] = {m[3], -m[1], -m[2], m[0]};
    for (int i = 0; i < 4; i++) {
        inverse[i] = adjugate[i] / determinant;
    }
    return true;
}

kiln_pixel_grid kiln_pixel_grid_of(const kiln_pipeline *pipeline, const void *values,
                                   kiln_rect viewport, kiln_snapping snapping) {
    float projection[16];
    float view[16];
    read_camera(pipeline, values, projection, view);
    kiln_pixel_grid grid = {.tilted = view[2] != 0 || view[6] != 0 ||
                                      product(projection, view, 3, 0) != 0 ||
                                      product(projection, view, 3, 1) != 0};
    bool flat = !grid.tilted && product(projection, view, 3, 3) == 1;
    for (int row = 0; flat && row < 4; row++) {
        flat = row == 2 || product(projection, view, row, 2) == 0;
    }
    if (!flat || (pipeline->matrices | KILN_MATRIX_VIEW) != KILN_MATRIX_ALL) {
        return grid;
    }
    for (int row = 0; row < 2; row++) {
        double half = (row ? viewport.height : viewport.width) / 2.0;
        double origin = (product(projection, view, row, 3) + 1) * half;
        grid.to_pixels[row] = tidy(product(projection, view, row, 0) * half);
        grid.to_pixels[2 + row] = tidy(product(projection, view, row, 1) * half);
        grid.origin[row] = (float)(round(origin * STEPS_PER_PIXEL) / STEPS_PER_PIXEL);
    }
    grid.snapping = invert(grid.to_pixels, grid.to_units) ? snapping : KILN_SNAP_NEVER;
    return grid;
}

bool kiln_camera_is_upright(const kiln_pipeline *pipeline, const void *values) {
    bool upright = true;
    for (int semantic = 0; semantic < KILN_SEMANTIC_COUNT; semantic++) {
        float m[16];
        if (kiln_factors_of((kiln_semantic)semantic) & ~(uint32_t)KILN_MATRIX_MODEL) {
            read_matrix(pipeline, values, (kiln_semantic)semantic, m);
            for (int i = 0; i < 12; i++) {
                upright &= i % 5 == 0 || m[i] == 0;
            }
            upright &= m[15] == 1;
        }
    }
    return upright;
}

typedef struct point {
    float x, y;
} point;

static point times(const float m[4], point p) {
    return (point){m[0] * p.x + m[2] * p.y, m[1] * p.x + m[3] * p.y};
}

static point to_pixels(const kiln_pixel_grid *grid, point p) {
    p = times(grid->to_pixels, p);
    return (point){p.x + grid->origin[0], p.y + grid->origin[1]};
}

/* With x's sign. truncf would be a call. */
static float fraction_of(float x) {
    return fabsf(x) < FARTHEST ? x - (float)(int32_t)x : 0;
}

/* Whether it is whole. The sum has no bits for a fraction, and this is much the quickest way. */
static bool is_exact(float x) {
    float sum = x + 3 * FARTHEST;
    return sum - 3 * FARTHEST == x;
}

static float way_to_whole(float x) {
    float fraction = fraction_of(x);
    return (float)((fraction > HALFWAY) - (fraction <= HALFWAY - 1)) - fraction;
}

static bool is_whole(point p, float tolerance) {
    return fabsf(way_to_whole(p.x)) < tolerance && fabsf(way_to_whole(p.y)) < tolerance;
}

/* In pixels. */
static point texel_side(const kiln_pixel_grid *grid, const kiln_instance *instance, size_t axis) {
    const float *side = &instance->linear[2 * axis];
    return times(grid->to_pixels, (point){side[0] * instance->scale, side[1] * instance->scale});
}

static bool has_whole_texels(const kiln_pixel_grid *grid, const kiln_instance *instance) {
    return is_whole(texel_side(grid, instance, 0), WHOLE_SCALE) &&
           is_whole(texel_side(grid, instance, 1), WHOLE_SCALE);
}

/* A step of one pixel, across or up, must cross at most one texel. */
static bool may_be_minified(const kiln_pixel_grid *grid, const kiln_instance *instance) {
    if (instance->cutout.last_level & KILN_STRETCHED) {
        return true;
    }
    point across = texel_side(grid, instance, 0);
    point up = texel_side(grid, instance, 1);
    float area = across.x * up.y - across.y * up.x;
    float most = area * area * OWN_SIZE;
    return !(across.x * across.x + up.x * up.x < most && across.y * across.y + up.y * up.y < most);
}

bool kiln_none_minified(const kiln_pixel_grid *grid, const void *instances, size_t size,
                        uint32_t count) {
    for (size_t at = 0; at < size * count; at += size) {
        if (may_be_minified(grid, (const void *)((const char *)instances + at))) {
            return false;
        }
    }
    return true;
}

/* Stretched quads go by their pivot, so that the pieces of a panel move as one. */
static point find_corner(const kiln_pixel_grid *grid, const kiln_instance *instance,
                         const float origin[2]) {
    static const float pivot[2] = {0};
    const kiln_cutout *cutout = &instance->cutout;
    const float *corner = cutout->last_level & KILN_STRETCHED ? pivot : cutout->corner;
    point arm =
        times(instance->linear, (point){corner[0] * instance->scale, corner[1] * instance->scale});
    return to_pixels(grid, (point){origin[0] + arm.x, origin[1] + arm.y});
}

static void snap(const kiln_pixel_grid *grid, const kiln_instance *instance, point corner,
                 float origin[2]) {
    point pivot = {origin[0], origin[1]};
    point way = {way_to_whole(corner.x), way_to_whole(corner.y)};
    if (grid->snapping == KILN_SNAP_AT_WHOLE_PIVOT) {
        point at = to_pixels(grid, pivot);
        way.x = fabsf(way_to_whole(at.x)) < WHOLE_PLACE ? way.x : 0;
        way.y = fabsf(way_to_whole(at.y)) < WHOLE_PLACE ? way.y : 0;
    }
    if (has_whole_texels(grid, instance)) {
        way = times(grid->to_units, way);
        origin[0] = pivot.x + way.x;
        origin[1] = pivot.y + way.y;
    }
}

/* Whether `count` pairs of floats are whole, as is_exact has it, but with no branch. */
static bool are_exact(const void *pairs, size_t stride, size_t count) {
    uint64_t odd = 0;
    for (size_t i = 0; i < count; i++) {
        const float *pair = (const void *)((const char *)pairs + i * stride);
        const float sums[] = {pair[0] + 3 * FARTHEST, pair[1] + 3 * FARTHEST};
        const float whole[] = {sums[0] - 3 * FARTHEST, sums[1] - 3 * FARTHEST};
        odd |= kiln_two_words(whole) ^ kiln_two_words(pair);
    }
    return !(odd & 0x7FFFFFFF7FFFFFFF); /* a zero may have lost its sign */
}

/* Sums and products of whole numbers are whole. */
static bool are_on_pixels(const kiln_pixel_grid *grid, const kiln_snapped *quads) {
    const kiln_instance *first = quads->instances;
    return quads->bare && quads->size == 0 && are_exact(grid->to_pixels, 2 * sizeof(float), 2) &&
           are_exact(grid->origin, 0, 1) && are_exact(first->cutout.corner, 0, 1) &&
           are_exact(quads->origins, quads->stride, quads->count);
}

bool kiln_snap(const kiln_pixel_grid *given, const kiln_snapped *list) {
    /* Copies, which no store in the loop can change. */
    const kiln_pixel_grid grid = *given;
    const kiln_snapped quads = *list;
    bool exact = grid.snapping != KILN_SNAP_NEVER;
    if (exact && are_on_pixels(&grid, &quads)) {
        return true;
    }
    for (size_t i = 0; grid.snapping != KILN_SNAP_NEVER && i < quads.count; i++) {
        const kiln_instance *instance =
            (const void *)((const char *)quads.instances + i * quads.size);
        const float *arm = instance->cutout.corner;
        float *origin = (void *)((char *)quads.origins + i * quads.stride);
        point corner = quads.bare
                           ? to_pixels(&grid, (point){origin[0] + arm[0], origin[1] + arm[1]})
                           : find_corner(&grid, instance, origin);
        if (!is_exact(corner.x) || !is_exact(corner.y)) {
            exact = false;
            snap(&grid, instance, corner, origin);
        }
    }
    return exact;
}

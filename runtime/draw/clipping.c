#include <kiln/clipping.h>

#include "runtime/base/error.h"

#include <math.h>

static bool check_edges(kiln_edges edges, kiln_error *error) {
    bool finite = isfinite(edges.left) && isfinite(edges.top) && isfinite(edges.right) &&
                  isfinite(edges.bottom);
    return (finite && edges.left <= edges.right && edges.top <= edges.bottom) ||
           kiln_fail(error, KILN_ERROR_ARGUMENT,
                     "a clip's edges must be finite and in order, not left %g, top %g, right %g, "
                     "bottom %g",
                     (double)edges.left, (double)edges.top, (double)edges.right,
                     (double)edges.bottom);
}

bool kiln_edges_intersect(kiln_edges a, kiln_edges b, kiln_edges *both, kiln_error *error) {
    if (!check_edges(a, error) || !check_edges(b, error)) {
        return false;
    }
    both->left = fmaxf(a.left, b.left);
    both->top = fmaxf(a.top, b.top);
    both->right = fmaxf(both->left, fminf(a.right, b.right));
    both->bottom = fmaxf(both->top, fminf(a.bottom, b.bottom));
    return true;
}

/* Multiplies first: that is exact in a double, so an edge that falls on a pixel's stays on it. */
static double to_pixels(float edge, float logical, uint32_t pixels) {
    return (double)edge * pixels / (double)logical;
}

bool kiln_clip_region_resolve(const kiln_clip_region *region, uint32_t width, uint32_t height,
                              kiln_rect *pixels, kiln_error *error) {
    if (!region) {
        return kiln_fail(error, KILN_ERROR_ARGUMENT, "the clip region is null");
    }
    float across = region->logical_width;
    float down = region->logical_height;
    if (!(isfinite(across) && isfinite(down) && across > 0 && down > 0)) {
        return kiln_fail(error, KILN_ERROR_ARGUMENT,
                         "a clip's logical size must be finite and above 0, not %g by %g",
                         (double)across, (double)down);
    }
    if (width > INT32_MAX || height > INT32_MAX) {
        return kiln_fail(error, KILN_ERROR_LIMIT, "%u by %u pixels is past the limit of %d a side",
                         width, height, INT32_MAX);
    }
    kiln_edges edges;
    if (!kiln_edges_intersect(region->edges, (kiln_edges){0, 0, across, down}, &edges, error)) {
        return false;
    }
    *pixels = (kiln_rect){0};
    if (edges.left < edges.right && edges.top < edges.bottom && width > 0 && height > 0) {
        double left = floor(to_pixels(edges.left, across, width));
        double top = floor(to_pixels(edges.top, down, height));
        *pixels = (kiln_rect){(int32_t)left, (int32_t)top,
                              (uint32_t)(ceil(to_pixels(edges.right, across, width)) - left),
                              (uint32_t)(ceil(to_pixels(edges.bottom, down, height)) - top)};
    }
    return true;
}

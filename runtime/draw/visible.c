#include "runtime/draw/visible.h"

#include "runtime/gpu/values.h"

/* A corner of the area, in the plane's own space. */
typedef struct corner {
    double x, y;
} corner;

/* A convex polygon gains at most one corner from a cut. This leaves room for rounding too. */
enum { MOST_CORNERS = 16 };

typedef struct polygon {
    corner corners[MOST_CORNERS];
    int count;
} polygon;

static void transform(const float matrix[16], double vector[4]) {
    double result[4] = {0};
    for (int i = 0; i < 16; i++) {
        result[i % 4] += (double)matrix[i] * vector[i / 4];
    }
    memcpy(vector, result, sizeof result);
}

/* The plane's X axis, Y axis and origin, in clip space. */
static void project_plane(const kiln_pass *pass, bool viewed, const kiln_placement *placement,
                          double plane[3][4]) {
    double scale = (double)kiln_or_one(placement->scale);
    double across = scale * (double)kiln_or_one(placement->stretch_x);
    double up = scale * (double)kiln_or_one(placement->stretch_y);
    double sine = (double)sinf(placement->rotation);
    double cosine = (double)cosf(placement->rotation);
    const double own[3][4] = {
        {cosine * across, sine * across, 0, 0},
        {-sine * up, cosine * up, 0, 0},
        {(double)placement->x, (double)placement->y, (double)placement->z, 1}};
    memcpy(plane, own, sizeof own);
    for (int i = 0; i < 3; i++) {
        if (placement->matrix) {
            transform(placement->matrix, plane[i]);
        }
        if (viewed) {
            transform(pass->view, plane[i]);
        }
        transform(pass->projection, plane[i]);
    }
}

static void add_corner(polygon *shape, corner point) {
    if (shape->count < MOST_CORNERS) {
        shape->corners[shape->count++] = point;
    }
}

/* Keeps the side where a x + b y + c is not negative. */
static polygon cut(const polygon *whole, double a, double b, double c) {
    polygon kept = {.count = 0};
    for (int i = 0; i < whole->count; i++) {
        corner from = whole->corners[i];
        corner to = whole->corners[(i + 1) % whole->count];
        double start = a * from.x + b * from.y + c;
        double end = a * to.x + b * to.y + c;
        if (start >= 0) {
            add_corner(&kept, from);
        }
        if ((start > 0 && end < 0) || (start < 0 && end > 0)) {
            double part = start / (start - end);
            add_corner(&kept,
                       (corner){from.x + (to.x - from.x) * part, from.y + (to.y - from.y) * part});
        }
    }
    return kept;
}

bool kiln_pass_sees(const kiln_pass *pass, const kiln_material *material,
                    const kiln_placement *placement, kiln_area *area) {
    const kiln_pipeline *pipeline = (material ? material : pass->device->sprite_material)->pipeline;
    if (!pass->has_projection || !pipeline->semantics[KILN_SEMANTIC_PROJECTION] ||
        !pipeline->semantics[KILN_SEMANTIC_MODEL]) {
        return true;
    }
    double plane[3][4];
    project_plane(pass, pipeline->semantics[KILN_SEMANTIC_VIEW] != NULL, placement, plane);
    polygon seen = {{{area->left, area->bottom},
                     {area->right, area->bottom},
                     {area->right, area->top},
                     {area->left, area->top}},
                    4};
    /* A point is seen where -w <= x <= w and -w <= y <= w. */
    for (int side = 0; side < 4; side++) {
        int axis = side / 2;
        double sign = side % 2 ? -1 : 1;
        seen = cut(&seen, plane[0][3] + sign * plane[0][axis], plane[1][3] + sign * plane[1][axis],
                   plane[2][3] + sign * plane[2][axis]);
    }
    kiln_area bounds = {area->right, area->top, area->left, area->bottom};
    for (int i = 0; i < seen.count; i++) {
        corner point = seen.corners[i];
        bounds = (kiln_area){fmin(bounds.left, point.x), fmin(bounds.bottom, point.y),
                             fmax(bounds.right, point.x), fmax(bounds.top, point.y)};
    }
    *area = bounds;
    return bounds.left <= bounds.right && bounds.bottom <= bounds.top;
}

#include "runtime/draw/sight.h"

bool kiln_follows_camera(const kiln_paint *paint, const kiln_material *own) {
    const kiln_material *material = paint->material ? paint->material : own;
    const kiln_pipeline *pipeline = material ? material->pipeline : NULL;
    return !paint->unculled && (!pipeline || pipeline->matrices == KILN_MATRIX_ALL);
}

static void transform(const float matrix[16], double vector[4]) {
    double result[4] = {0};
    for (int i = 0; i < 16; i++) {
        result[i % 4] += (double)matrix[i] * vector[i / 4];
    }
    memcpy(vector, result, sizeof result);
}

/* Each coordinate of clip space, as a function of the plane's x and y. */
static void project_plane(const kiln_pass *pass, const kiln_placement *placement,
                          double lines[4][3]) {
    double scale = (double)kiln_or_one(placement->scale);
    double across =
        (placement->flip_x ? -scale : scale) * (double)kiln_or_one(placement->stretch_x);
    double up = (placement->flip_y ? -scale : scale) * (double)kiln_or_one(placement->stretch_y);
    double sine = (double)sinf(placement->rotation);
    double cosine = (double)cosf(placement->rotation);
    double terms[3][4] = {{cosine * across, sine * across, 0, 0},
                          {-sine * up, cosine * up, 0, 0},
                          {(double)placement->x, (double)placement->y, (double)placement->z, 1}};
    for (int term = 0; term < 3; term++) {
        if (placement->matrix) {
            transform(placement->matrix, terms[term]);
        }
        transform(pass->view, terms[term]);
        transform(pass->projection, terms[term]);
        for (int row = 0; row < 4; row++) {
            lines[row][term] = terms[term][row];
        }
    }
}

/* Where two lines cross, if that is before the camera. */
static bool cross(const double a[3], const double b[3], const double w[3], kiln_area *point) {
    double determinant = a[0] * b[1] - a[1] * b[0];
    if (determinant == 0) {
        return false;
    }
    double x = (a[1] * b[2] - a[2] * b[1]) / determinant;
    double y = (a[2] * b[0] - a[0] * b[2]) / determinant;
    *point = (kiln_area){x, y, x, y};
    return w[0] * x + w[1] * y + w[2] > 0;
}

kiln_sight kiln_sight_of(const kiln_pass *pass, const kiln_placement *placement, bool follows) {
    double lines[4][3];
    project_plane(pass, placement, lines);
    const double *x = lines[0];
    const double *y = lines[1];
    const double *w = lines[3];
    kiln_sight sight = {.bounds = KILN_NO_AREA};
    for (int term = 0; term < 3; term++) {
        sight.edges[0][term] = w[term] + x[term];
        sight.edges[1][term] = w[term] + y[term];
        sight.edges[2][term] = w[term] - x[term];
        sight.edges[3][term] = w[term] - y[term];
    }
    kiln_area point;
    for (int i = 0; i < 4; i++) {
        if (!cross(sight.edges[i], sight.edges[(i + 1) % 4], w, &point)) {
            point = KILN_EVERYWHERE;
        }
        sight.bounds = kiln_area_join(sight.bounds, point);
    }
    if (cross(x, y, w, &point)) {
        sight.centre = (kiln_point){(float)point.left, (float)point.bottom};
    }
    return follows ? sight
                   : (kiln_sight){{{0, 0, 1}, {0, 0, 1}, {0, 0, 1}, {0, 0, 1}},
                                  KILN_EVERYWHERE,
                                  sight.centre};
}

bool kiln_sight_narrow(const kiln_sight *sight, kiln_area *area) {
    *area =
        (kiln_area){fmax(area->left, sight->bounds.left), fmax(area->bottom, sight->bounds.bottom),
                    fmin(area->right, sight->bounds.right), fmin(area->top, sight->bounds.top)};
    return area->left < area->right && area->bottom < area->top;
}

/* At the corner of the area that is farthest inside the edge. */
static double most_of(const double edge[3], kiln_area area) {
    return edge[0] * (edge[0] > 0 ? area.right : area.left) +
           edge[1] * (edge[1] > 0 ? area.top : area.bottom) + edge[2];
}

bool kiln_sight_meets(const kiln_sight *sight, kiln_area area) {
    bool meets = kiln_areas_overlap(sight->bounds, area);
    for (int i = 0; meets && i < 4; i++) {
        meets = most_of(sight->edges[i], area) > 0;
    }
    return meets;
}

void kiln_sight_span(const kiln_sight *sight, kiln_area reach, double y, double *left,
                     double *right) {
    *left = -HUGE_VAL;
    *right = HUGE_VAL;
    for (int i = 0; i < 4; i++) {
        double slope = sight->edges[i][0];
        double at_zero = most_of(sight->edges[i], kiln_area_move(reach, 0, y));
        if (slope > 0) {
            *left = fmax(*left, -at_zero / slope);
        } else if (slope < 0) {
            *right = fmin(*right, -at_zero / slope);
        } else if (!(at_zero > 0)) {
            *right = -HUGE_VAL;
        }
    }
}

#include "runtime/map_drawing/sight.h"

/* A coordinate of clip space, as a function of the plane's x and y. */
static void clip_row(const kiln_pass *pass, int row, double line[3]) {
    static const int columns[3] = {0, 1, 3};
    for (int term = 0; term < 3; term++) {
        line[term] = 0;
        for (int i = 0; i < 4; i++) {
            line[term] +=
                (double)pass->projection[4 * i + row] * (double)pass->view[4 * columns[term] + i];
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

kiln_sight kiln_sight_of(const kiln_pass *pass) {
    double x[3];
    double y[3];
    double w[3];
    clip_row(pass, 0, x);
    clip_row(pass, 1, y);
    clip_row(pass, 3, w);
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
    return sight;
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

/* The part of a plane that a pass's camera sees, however it is turned or tilted. */
#ifndef KILN_DRAW_SIGHT_H
#define KILN_DRAW_SIGHT_H

#include "runtime/draw/pass.h"
#include "runtime/maps/tile_pose.h"

typedef struct kiln_sight {
    double edges[4][3]; /* a point is seen if a x + b y + c is above 0 for each */
    kiln_area bounds;   /* infinite if the horizon is in view */
    kiln_point centre;
} kiln_sight;

/* Whether the camera and the placement alone decide where quads appear. `own` is the material of
 * their sheet, or NULL. */
bool kiln_follows_camera(const kiln_paint *paint, const kiln_material *own);

/* In the placement's own space, flips included. Unless the quads follow the camera, all is seen. */
kiln_sight kiln_sight_of(const kiln_pass *pass, const kiln_placement *placement, bool follows);

/* Narrows the area to the sight's bounds. False if nothing is left. */
bool kiln_sight_narrow(const kiln_sight *sight, kiln_area *area);

/* Whether any of the area may be seen. */
bool kiln_sight_meets(const kiln_sight *sight, kiln_area area);

/* The points of the line at `y` from which some of `reach` may be seen. */
void kiln_sight_span(const kiln_sight *sight, kiln_area reach, double y, double *left,
                     double *right);

#endif

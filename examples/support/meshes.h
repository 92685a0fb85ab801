/* Procedural meshes for the forward pipeline. The caller releases each. */
#ifndef EXAMPLES_SUPPORT_MESHES_H
#define EXAMPLES_SUPPORT_MESHES_H

#include <kiln/geometry.h>

#define PROFILE_POINTS 16

/* Half of a cross-section, as (radius, height), from the bottom outwards and up. The surface starts
 * and ends at its ends, and rounds off each corner between them. */
typedef struct profile {
    uint32_t count; /* at least 3 */
    float points[PROFILE_POINTS][2];
} profile;

/* The profile, turned about Y. U goes once around, and V is the height. */
kiln_geometry *mesh_turn(kiln_device *device, const profile *outline, kiln_error *error);

/* A square that faces up, and reaches `reach` from the origin. Its UVs are its X and Z. */
kiln_geometry *mesh_floor(kiln_device *device, float reach, kiln_error *error);

#endif

/* A placement worked out for one pipeline: an instance, but for its quad. */
#ifndef KILN_DRAW_POSE_H
#define KILN_DRAW_POSE_H

#include "runtime/assets/scale.h"
#include "runtime/materials/instance.h"

#include <kiln/frame.h>

#include <math.h>
#include <string.h>

typedef struct kiln_pose {
    kiln_instance instance;
    float tint[4];
    bool full_matrix; /* the model does more than the instance can say, and is in `model` */
    float model[16];
    float ground; /* the Y that it is sorted by, which moves and turns leave alone */
} kiln_pose;

void kiln_pose_set(kiln_pose *pose, const kiln_pipeline *pipeline, const kiln_placement *placement);

/* Moves the pose by (x, y) of its own space, the scale included. */
void kiln_pose_move(kiln_pose *pose, float x, float y);

/* Puts a two by two, by columns, before the pose's own transform. It is mirrored with the quad, by
 * the placement's flips. */
void kiln_pose_turn(kiln_pose *pose, const float turn[4], const kiln_placement *placement);

/* Sets all but the cutout, and leaves out the placement's matrix. */
static inline void kiln_instance_place(kiln_instance *instance, const kiln_pipeline *pipeline,
                                       const kiln_placement *placement) {
    float sine = 0;
    float cosine = 1;
    if (placement->rotation != 0) {
        sine = sinf(placement->rotation);
        cosine = cosf(placement->rotation);
    }
    bool scales = pipeline->semantics[KILN_SEMANTIC_SCALE];
    float scale = kiln_or_one(placement->scale);
    float folded = scales ? 1 : scale;
    float across = folded * kiln_or_one(placement->stretch_x);
    float up = folded * kiln_or_one(placement->stretch_y);
    instance->linear[0] = cosine * across;
    instance->linear[1] = sine * across;
    instance->linear[2] = -sine * up;
    instance->linear[3] = cosine * up;
    instance->origin[0] = placement->x;
    instance->origin[1] = placement->y;
    instance->origin[2] = placement->z;
    instance->scale = scales ? scale : 1;
    instance->alpha = 1 - placement->fade;
    instance->depth_scale = folded;
    instance->right = 0;
}

static inline void kiln_tint_set(float tint[4], const kiln_pipeline *pipeline,
                                 const kiln_placement *placement) {
    static const float white[4] = {1, 1, 1, 1};
    const float *given = placement->tint ? placement->tint : white;
    memcpy(tint, given, 3 * sizeof *tint);
    tint[3] = given[3] * (pipeline->semantics[KILN_SEMANTIC_ALPHA] ? 1 : 1 - placement->fade);
}

#endif

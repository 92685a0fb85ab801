/* A placement worked out for one pipeline: an instance, but for its quad. */
#ifndef KILN_DRAW_POSE_H
#define KILN_DRAW_POSE_H

#include "runtime/gpu/instance.h"

#include <kiln/frame.h>

#include <math.h>
#include <string.h>

typedef struct kiln_pose {
    kiln_instance instance;
    float tint[4];
    bool full_matrix; /* the model does more than the instance can say, and is in `model` */
    float model[16];
} kiln_pose;

/* Puts `matrix` after the pose's own transform. */
void kiln_pose_transform(kiln_pose *pose, const float matrix[16]);

/* Moves the pose by (x, y) of its own space, the scale included. */
void kiln_pose_move(kiln_pose *pose, float x, float y);

static inline float kiln_or_one(float factor) {
    return factor != 0 ? factor : 1;
}

static inline void kiln_pose_set(kiln_pose *pose, const kiln_pipeline *pipeline,
                                 const kiln_placement *placement) {
    static const float white[4] = {1, 1, 1, 1};
    bool scales = pipeline->semantics[KILN_SEMANTIC_SCALE];
    float scale = kiln_or_one(placement->scale);
    float folded = scales ? 1 : scale;
    float across = folded * kiln_or_one(placement->stretch_x);
    float up = folded * kiln_or_one(placement->stretch_y);
    float sine = 0;
    float cosine = 1;
    if (placement->rotation != 0) {
        sine = sinf(placement->rotation);
        cosine = cosf(placement->rotation);
    }
    pose->instance = (kiln_instance){
        .linear = {cosine * across, sine * across, -sine * up, cosine * up},
        .origin = {placement->x, placement->y, placement->z},
        .scale = scales ? scale : 1,
        .alpha = 1 - placement->fade,
        .depth_scale = folded,
    };
    memcpy(pose->tint, placement->tint ? placement->tint : white, sizeof pose->tint);
    if (!pipeline->semantics[KILN_SEMANTIC_ALPHA]) {
        pose->tint[3] *= pose->instance.alpha;
    }
    pose->full_matrix = false;
    if (placement->matrix) {
        kiln_pose_transform(pose, placement->matrix);
    }
}

#endif

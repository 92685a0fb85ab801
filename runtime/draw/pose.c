#include "runtime/draw/pose.h"

#include <cglm/mat4.h>

float kiln_scale(float factor) {
    return factor == 0 ? copysignf(0, -1) : factor;
}

/* Puts `matrix` after the pose's own transform. */
static void transform(kiln_pose *pose, const float matrix[16]) {
    kiln_instance *instance = &pose->instance;
    mat4 parent;
    mat4 own;
    mat4 m;
    memcpy(parent, matrix, sizeof parent);
    kiln_instance_model(instance, own);
    glm_mat4_mul(parent, own, m);

    bool flat = m[0][2] == 0 && m[1][2] == 0 && m[2][0] == 0 && m[2][1] == 0 && m[0][3] == 0 &&
                m[1][3] == 0 && m[2][3] == 0 && m[3][3] == 1;
    pose->full_matrix = !flat;
    memcpy(pose->model, m, sizeof pose->model);
    memcpy(instance->linear, (float[]){m[0][0], m[0][1], m[1][0], m[1][1]},
           sizeof instance->linear);
    memcpy(instance->origin, m[3], sizeof instance->origin);
    instance->depth_scale = m[2][2];
}

void kiln_pose_set(kiln_pose *pose, const kiln_pipeline *pipeline,
                   const kiln_placement *placement) {
    pose->instance.cutout = (kiln_cutout){0};
    pose->full_matrix = false;
    kiln_instance_place(&pose->instance, pipeline, placement);
    kiln_tint_set(pose->tint, pipeline, placement);
    if (placement->matrix) {
        transform(pose, placement->matrix);
    }
    pose->ground = pose->instance.origin[1];
}

void kiln_pose_move(kiln_pose *pose, float x, float y) {
    kiln_instance *instance = &pose->instance;
    x *= instance->scale;
    y *= instance->scale;
    for (int row = 0; row < 2; row++) {
        instance->origin[row] += instance->linear[row] * x + instance->linear[2 + row] * y;
    }
    for (int row = 0; pose->full_matrix && row < 4; row++) {
        pose->model[12 + row] += pose->model[row] * x + pose->model[4 + row] * y;
    }
}

static void turn_columns(float *columns, int rows, const float turn[4], float sign) {
    for (int row = 0; row < rows; row++) {
        float x = columns[row];
        float y = columns[rows + row];
        columns[row] = x * turn[0] + y * turn[1] * sign;
        columns[rows + row] = x * turn[2] * sign + y * turn[3];
    }
}

void kiln_pose_turn(kiln_pose *pose, const float turn[4], const kiln_placement *placement) {
    float sign = placement->flip_x == placement->flip_y ? 1.0f : -1.0f;
    turn_columns(pose->instance.linear, 2, turn, sign);
    if (pose->full_matrix) {
        turn_columns(pose->model, 4, turn, sign);
    }
}

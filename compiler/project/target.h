/* The APIs that a catalogue's programs are baked for. */
#ifndef COMPILER_PROJECT_TARGET_H
#define COMPILER_PROJECT_TARGET_H

#include "runtime/base/names.h"

#include <kiln/shader.h>

typedef enum bake_target {
    TARGET_GL,
    TARGET_ES,
    TARGET_COUNT,
} bake_target;

/* Bit n stands for target n. */
typedef uint32_t target_set;

extern const kiln_names target_names;

static inline bool targets_have(target_set targets, bake_target wanted) {
    return targets >> wanted & 1;
}

target_set targets_of(const kiln_program_info *program);

/* A copy whose `vertex` and `fragment` are that target's. */
kiln_program_info program_for_target(const kiln_program_info *program, bake_target wanted);

/* Empties the stages of every other target. */
void program_keep_targets(kiln_program_info *program, target_set targets);

#endif

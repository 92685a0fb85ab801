#include "compiler/project/target.h"

#include "runtime/assets/check.h"

const kiln_names target_names = {"target", (const char *const[]){"gl", "es"}, TARGET_COUNT};

target_set targets_of(const kiln_program_info *program) {
    return (target_set)kiln_stage_has_text(&program->vertex) << TARGET_GL |
           (target_set)kiln_stage_has_text(&program->es_vertex) << TARGET_ES;
}

kiln_program_info program_for_target(const kiln_program_info *program, bake_target wanted) {
    kiln_program_info copy = *program;
    if (wanted == TARGET_ES) {
        copy.vertex = program->es_vertex;
        copy.fragment = program->es_fragment;
    }
    return copy;
}

void program_keep_targets(kiln_program_info *program, target_set targets) {
    if (!targets_have(targets, TARGET_GL)) {
        program->vertex = program->fragment = (kiln_stage){0};
    }
    if (!targets_have(targets, TARGET_ES)) {
        program->es_vertex = program->es_fragment = (kiln_stage){0};
    }
}

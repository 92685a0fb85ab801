#include "compiler/project/target.h"

const kiln_names target_names = {"target", (const char *const[]){"gl", "es"}, TARGET_COUNT};

static bool has_text(const kiln_stage *stage) {
    return stage->glsl && stage->glsl[0];
}

target_set targets_of(const kiln_program_info *program) {
    return (target_set)has_text(&program->vertex) << TARGET_GL |
           (target_set)has_text(&program->es_vertex) << TARGET_ES;
}

kiln_program_info program_for_target(const kiln_program_info *program, target wanted) {
    kiln_program_info copy = *program;
    if (wanted == TARGET_ES) {
        copy.vertex = program->es_vertex;
        copy.fragment = program->es_fragment;
    }
    return copy;
}

void program_keep_targets(kiln_program_info *program, target_set targets) {
    if (!targets_have(targets, TARGET_GL)) {
        program->vertex = program->fragment = (kiln_stage){.glsl = ""};
    }
    if (!targets_have(targets, TARGET_ES)) {
        program->es_vertex = program->es_fragment = (kiln_stage){.glsl = ""};
    }
}

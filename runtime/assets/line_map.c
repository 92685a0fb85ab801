#include "runtime/assets/rules.h"

#include "runtime/assets/search.h"

static int order_after_span(const void *line, const void *span) {
    return *(const uint32_t *)line >= ((const kiln_line_span *)span)->first_line ? 1 : -1;
}

bool kiln_stage_locate(const kiln_stage *stage, uint32_t line, const char **file,
                       uint32_t *file_line) {
    uint32_t begun = kiln_lower_bound(&line, stage->spans, stage->span_count, sizeof *stage->spans,
                                      order_after_span);
    if (begun == 0) {
        return false;
    }
    const kiln_line_span *span = &stage->spans[begun - 1];
    *file = span->file;
    *file_line = span->line + (line - span->first_line);
    return true;
}

static bool check_stage(const kiln_stage *stage, kiln_error *error) {
    for (uint32_t i = 1; i < stage->span_count; i++) {
        if (stage->spans[i].first_line < stage->spans[i - 1].first_line) {
            return kiln_fail(error, KILN_ERROR_DAMAGED, "its line map is out of order");
        }
    }
    return true;
}

bool kiln_program_check(const kiln_program_info *program, kiln_error *error) {
    bool gl = kiln_stage_has_text(&program->vertex), es = kiln_stage_has_text(&program->es_vertex);
    if (!(gl || es) || gl != kiln_stage_has_text(&program->fragment) ||
        es != kiln_stage_has_text(&program->es_fragment)) {
        return kiln_fail(error, KILN_ERROR_DAMAGED, "it lacks a stage");
    }
    return check_stage(&program->vertex, error) && check_stage(&program->fragment, error) &&
           check_stage(&program->es_vertex, error) && check_stage(&program->es_fragment, error);
}

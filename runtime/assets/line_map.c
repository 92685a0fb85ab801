#include <kiln/shader.h>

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

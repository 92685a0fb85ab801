#include "cmd/common/writing.h"

#include "cmd/common/reporting.h"
#include "compiler/output/picture.h"

const option_spec force_option = {
    .name = "force",
    .help = "replace files that are not earlier outputs, or were edited",
};

bool may_write_picture(const invocation *call, const char *path, uint32_t input_count) {
    kiln_arena arena = {0};
    input_list inputs = {0};
    for (uint32_t i = 0; i < input_count; i++) {
        *list_add(&arena, &inputs) = input_at(call->operands[i]);
    }
    output picture = {.path = path, .kind = &picture_output};
    report *report = report_create(NULL);
    bool allowed = outputs_check(report, (output_list){&picture, 1, 1}, inputs,
                                 option_given(call, &force_option));
    reporting_print(call, report_finish(report));
    report_destroy(report);
    kiln_arena_free(&arena);
    return allowed;
}

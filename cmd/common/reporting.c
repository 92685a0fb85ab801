#include "cmd/common/reporting.h"

#include "compiler/support/text.h"

#include <string.h>

const option_spec format_option = {
    .name = "format",
    .choices = &report_format_names,
    .help = "text goes to standard error, the others to standard output",
};
const option_spec werror_option = {
    .name = "werror",
    .help = "treat warnings as errors",
};
const option_spec no_warn_option = {
    .name = "no-warn",
    .value = "CODE",
    .help = "switch a warning off; may be repeated",
};
const option_spec no_group_option = {
    .name = "no-group",
    .help = "list each one of many like diagnostics",
};

static exit_status refuse_warning(invocation *call, const char *name) {
    suggestion search = {.word = name};
    for (size_t code = 0; code < CODE_COUNT; code++) {
        if (code_table[code].severity == SEVERITY_WARNING) {
            suggestion_offer(&search, code_table[code].name);
        }
    }
    return fail_usage(call, "--no-warn takes a warning's code, not \"%s\"%s", name,
                      suggestion_text(&call->arena, &search));
}

exit_status reporting_read_options(invocation *call, report_options *options) {
    options->werror = option_given(call, &werror_option);
    options->ungrouped = option_given(call, &no_group_option);
    uint32_t count = 0;
    const char *const *names = option_list(call, &no_warn_option, &count);
    for (uint32_t i = 0; i < count; i++) {
        /* Codes are stable, so a build may name one that is no longer given. */
        if (strcmp(names[i], "filtered-grid") == 0) {
            continue;
        }
        report_code code;
        if (!code_find(names[i], &code) || code_table[code].severity != SEVERITY_WARNING) {
            return refuse_warning(call, names[i]);
        }
        options->disabled[code] = true;
    }
    return STATUS_DONE;
}

report_format reporting_format(const invocation *call) {
    return (report_format)option_choice(call, &format_option);
}

void reporting_print(const invocation *call, diagnostics list) {
    report_format format = reporting_format(call);
    report_print(list, format, call->program->name, format == REPORT_TEXT ? stderr : stdout);
}

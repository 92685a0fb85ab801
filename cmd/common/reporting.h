/* The options of every command whose result is a list of diagnostics. */
#ifndef CMD_COMMON_REPORTING_H
#define CMD_COMMON_REPORTING_H

#include "cmd/common/program.h"
#include "compiler/output/diagnostics.h"

extern const option_spec format_option;
extern const option_spec werror_option;
extern const option_spec no_warn_option;
extern const option_spec no_group_option;
#define REPORTING_OPTIONS &format_option, &werror_option, &no_warn_option, &no_group_option

exit_status reporting_read_options(invocation *call, report_options *options);

report_format reporting_format(const invocation *call);

/* In the format that was asked for: text to standard error, and the others to standard output. */
void reporting_print(const invocation *call, diagnostics list);

#endif

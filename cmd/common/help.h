/* The text of --help, made from the tables of program.h. */
#ifndef CMD_COMMON_HELP_H
#define CMD_COMMON_HELP_H

#include "cmd/common/program.h"

#include <stdio.h>

void help_print_program(const program_spec *program, FILE *stream);
void help_print_command(const program_spec *program, const command_spec *command, FILE *stream);

/* "manifestc build", or the program alone. `command` may be NULL. */
void help_print_name(const program_spec *program, const command_spec *command, FILE *stream);

/* The one line that starts with "Usage:". */
void help_print_usage(const program_spec *program, const command_spec *command, FILE *stream);

/* The words that an option takes, as "lz4|none". */
const char *help_choices(kiln_arena *arena, const kiln_names *choices);

#endif

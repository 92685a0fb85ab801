/* manifestc's own commands. To add one, define it in a file, and name it here and in main.c. */
#ifndef CMD_MANIFESTC_COMMANDS_H
#define CMD_MANIFESTC_COMMANDS_H

#include "cmd/common/program.h"

extern const command_spec verify_command;
extern const command_spec inspect_command;
extern const command_spec extract_command;
extern const command_spec diff_command;
extern const command_spec import_command;
extern const command_spec pack_command;
extern const command_spec init_command;

#endif

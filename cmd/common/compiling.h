/* The commands that compile a tree, which manifestc and shaderpack share. */
#ifndef CMD_COMMON_COMPILING_H
#define CMD_COMMON_COMPILING_H

#include "cmd/common/program.h"

extern const command_spec check_command;
extern const command_spec build_command;
extern const command_spec watch_command;

#endif

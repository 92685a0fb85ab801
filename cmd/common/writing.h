/* What the commands that write files share. */
#ifndef CMD_COMMON_WRITING_H
#define CMD_COMMON_WRITING_H

#include "cmd/common/program.h"

extern const option_spec force_option;

/* Whether the command may write a PNG to `path`. If not, it prints why. Its first
 * `input_count` operands are files that it reads. */
bool may_write_picture(const invocation *call, const char *path, uint32_t input_count);

#endif

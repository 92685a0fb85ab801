/* A PNG that a command is told to write: a screenshot, or an extracted image. */
#ifndef COMPILER_OUTPUT_PICTURE_H
#define COMPILER_OUTPUT_PICTURE_H

#include "compiler/output/guard.h"

extern const output_kind picture_output;

#endif

/* The sheets of --base catalogues, against the materials and images that replace theirs. */
#ifndef COMPILER_KINDS_SHEET_BASES_H
#define COMPILER_KINDS_SHEET_BASES_H

#include "compiler/project/project.h"

void sheets_check_bases(project *project);

#endif

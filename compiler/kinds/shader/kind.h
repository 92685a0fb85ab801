/* This folder's rows in kinds.c. */
#ifndef COMPILER_KINDS_SHADER_KIND_H
#define COMPILER_KINDS_SHADER_KIND_H

#include "compiler/project/document.h"

extern const asset_kind program_kind;
extern const asset_kind material_kind;
extern const document_class shader_class;

#endif

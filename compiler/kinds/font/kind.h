/* This folder's rows in kinds.c. */
#ifndef COMPILER_KINDS_FONT_KIND_H
#define COMPILER_KINDS_FONT_KIND_H

#include "compiler/project/document.h"

extern const asset_kind font_kind;
extern const document_class font_class;

#endif

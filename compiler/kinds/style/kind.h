/* This folder's rows in kinds.c. */
#ifndef COMPILER_KINDS_STYLE_KIND_H
#define COMPILER_KINDS_STYLE_KIND_H

#include "compiler/project/document.h"

extern const asset_kind style_kind;
extern const document_class style_class;

#endif

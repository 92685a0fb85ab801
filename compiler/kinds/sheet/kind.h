/* This folder's rows in kinds.c. */
#ifndef COMPILER_KINDS_SHEET_KIND_H
#define COMPILER_KINDS_SHEET_KIND_H

#include "compiler/project/document.h"

extern const asset_kind sheet_kind;
extern const document_class sheet_class;

#endif

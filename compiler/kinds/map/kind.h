/* This folder's row in kinds.c. */
#ifndef COMPILER_KINDS_MAP_KIND_H
#define COMPILER_KINDS_MAP_KIND_H

#include "compiler/project/document.h"

extern const asset_kind map_kind;

#endif

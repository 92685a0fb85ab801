/* This folder's rows in kinds.c. */
#ifndef COMPILER_KINDS_IMAGE_KIND_H
#define COMPILER_KINDS_IMAGE_KIND_H

#include "compiler/project/document.h"

extern const asset_kind image_kind;
extern const document_class image_class;

#endif

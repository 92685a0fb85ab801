/* This folder's row in kinds.c. Art documents declare sheets and maps, and have no kind of their
 * own. */
#ifndef COMPILER_KINDS_ART_KIND_H
#define COMPILER_KINDS_ART_KIND_H

#include "compiler/project/document.h"

extern const document_class art_class;

#endif

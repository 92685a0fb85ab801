/* Every asset kind, and every class of document. */
#ifndef COMPILER_KINDS_KINDS_H
#define COMPILER_KINDS_KINDS_H

#include "compiler/project/document.h"

/* KILN_KIND_COUNT of them, in the order in which they take each step and are shown. */
extern const asset_kind *const asset_kinds[];

const asset_kind *asset_kind_of(kiln_kind kind);

/* Ended by NULL. */
extern const document_class *const document_classes[];

#endif

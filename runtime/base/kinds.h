/* The one list of asset kinds. Each layer makes its table of descriptors from it, so a kind that
 * lacks a row or a part does not compile. docs/architecture.md says how to add one. */
#ifndef KILN_BASE_KINDS_H
#define KILN_BASE_KINDS_H

#include <kiln/catalogue.h>

/* Each kind comes after those that it can refer to. names.c fails to compile if one is missing. */
#define KILN_KINDS(X)                                                                              \
    X(KILN_KIND_PROGRAM, program)                                                                  \
    X(KILN_KIND_IMAGE, image)                                                                      \
    X(KILN_KIND_MATERIAL, material)                                                                \
    X(KILN_KIND_SHEET, sheet)                                                                      \
    X(KILN_KIND_FONT, font)                                                                        \
    X(KILN_KIND_STYLE, style)                                                                      \
    X(KILN_KIND_MAP, map)

#define KILN_KIND_VALUE(kind, name) kind,
#define KILN_KIND_COUNT ((uint32_t)sizeof((char[]){KILN_KINDS(KILN_KIND_VALUE)}))

bool kiln_is_kind(kiln_kind kind);

#endif

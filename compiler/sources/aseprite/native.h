/* Aseprite's own files as sources. Frame N becomes cell N. */
#ifndef COMPILER_SOURCES_ASEPRITE_NATIVE_H
#define COMPILER_SOURCES_ASEPRITE_NATIVE_H

#include "compiler/sources/aseprite/ase.h"
#include "compiler/sources/model/art.h"

/* By a file's name, or its first bytes. */
bool aseprite_is_native(const char *name, const void *start, size_t size);

void aseprite_read_native(art *art);

/* Reports a failure of the parser or the renderer, and returns false. */
bool aseprite_fail(report *report, const char *path, const kiln_error *error);

#endif

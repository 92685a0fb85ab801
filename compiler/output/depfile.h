/* What a build depends on, in the part of Make's syntax that GNU Make and Ninja read in
 * the same way. docs/build-systems.md describes the file. */
#ifndef COMPILER_OUTPUT_DEPFILE_H
#define COMPILER_OUTPUT_DEPFILE_H

#include "compiler/output/guard.h"

extern const output_kind depfile_output;

/* False for a path that no rule can name, because Make would run part of it. */
bool depfile_can_name(const char *path);

/* `outputs` are the files that the build writes, with the rule's target first.
 * `plain` is for CMake, which rewrites the file: it loses the escapes of # and $, and adds the
 * empty rules itself. CMake 3.22 misreads those of others. */
bool depfile_write(const char *path, output_list outputs, input_list inputs, bool plain,
                   kiln_error *error);

#endif

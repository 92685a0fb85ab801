/* What a command may replace: nothing, an empty file, or an earlier output of the same kind. Every
 * command asks before it starts to work. docs/command-line.md has the rules. */
#ifndef COMPILER_OUTPUT_GUARD_H
#define COMPILER_OUTPUT_GUARD_H

#include "compiler/os/file.h"
#include "compiler/project/tree.h"

typedef struct output output;

/* A regular file that is in an output's place, and is not empty. */
typedef struct existing_file {
    const char *location; /* with links followed */
    file_data start;      /* as much of it as the kind asks for */
    uint64_t size;
} existing_file;

typedef struct output_kind {
    size_t sample_size;
    /* Why replacing the file could lose someone's work, or NULL. */
    const char *(*objection)(const output *self, const existing_file *file);
} output_kind;

struct output {
    const char *path;
    const output_kind *kind;
    const void *user; /* for the kind */
};

typedef LIST(output) output_list;

/* Reports each output that may not be written, and returns whether all may. `force` overrules
 * objections, but never lets an output replace one of `inputs` or another output. */
bool outputs_check(report *report, output_list outputs, input_list inputs, bool force);

/* The same for one output with no force, in silence. */
bool output_is_replaceable(output item);

#endif

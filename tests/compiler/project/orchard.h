/* Copies of fixtures/orchard to edit, and what the compiler then finds in them. */
#ifndef TESTS_COMPILER_PROJECT_ORCHARD_H
#define TESTS_COMPILER_PROJECT_ORCHARD_H

#include "compiler/compile.h"
#include "tests/support/bake.h"

#define ORCHARD_INDEX "graphics/graphics-manifests.json"
#define ORCHARD_SHEETS "graphics/sheets.json"
#define ORCHARD_LOOKS "graphics/shaders/looks.json"

scratch orchard_copy(void);

/* Sets the value at `pointer` to JSON that is written with ' for ". NULL removes it, and an index
 * past an array's end appends. */
void orchard_edit(scratch folder, const char *file, const char *pointer, const char *value);

typedef struct findings {
    const char *places; /* a line for each diagnostic: "CODE FILE#POINTER", with FILE's own name */
    const char *messages; /* a line for each message and each hint */
} findings;

findings findings_of(report *report);

/* Compiles `folder`, unless the options name another root. */
findings orchard_check_with(scratch folder, compile_options options);
#define orchard_check(folder) orchard_check_with(folder, (compile_options){0})

#endif

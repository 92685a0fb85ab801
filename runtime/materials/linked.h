/* A pipeline against what the driver linked. Drivers differ in what they keep: one lists members of
 * a struct that nothing reads, another drops them, and most cut an array after its last used
 * element. None of that is a fault. */
#ifndef KILN_MATERIALS_LINKED_H
#define KILN_MATERIALS_LINKED_H

#include "runtime/materials/pipeline.h"

/* Checks the pipeline's contract, and gives its parameters their initialisers as defaults. `driver`
 * becomes a copy in `scratch`, in which what no shader reads is inactive. */
bool kiln_linked_check(kiln_pipeline *pipeline, kiln_interface *driver, kiln_arena *scratch,
                       kiln_error *error);

/* Lists the pipeline's spare uniforms, once its slots are laid out. */
bool kiln_linked_find_spares(kiln_pipeline *pipeline, const kiln_interface *driver,
                             kiln_error *error);

#endif

/* Stacks: cubes, arrays and volumes. Each is an image of several layers, and has an ID in place of
 * a path. */
#ifndef COMPILER_KINDS_IMAGE_STACK_H
#define COMPILER_KINDS_IMAGE_STACK_H

#include "compiler/project/project.h"

typedef struct stack_request {
    /* Its ID, and `cube` or `volume`. `layer_count` is 1 for an array or a volume until
     * stack_measure gives it and the size. */
    kiln_image_info shape;
    const json *node;
    kiln_image_options options;
    LIST(image_request) files; /* one for each layer, or one grid; a bad path leaves NULL */
    const json *grid;          /* the path of that grid, or NULL */
    uint32_t columns, rows;    /* as stated, or 0 */
    bool bottom_up;            /* each layer is turned over */
} stack_request;

/* False if the image document has no member for stacks. */
bool stacks_read(project *project, const document *document);

/* The stack of this ID, or NULL. */
const stack_request *project_find_stack(const project *project, kiln_id id);

/* Once the files are probed: completes the shape, and gives a grid's file its cells. False has been
 * reported. */
bool stack_measure(kiln_arena *arena, stack_request *stack);

#endif

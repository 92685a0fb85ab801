/* Adding one object of a scene to a pass. */
#ifndef KILN_FORWARD_OBJECT_H
#define KILN_FORWARD_OBJECT_H

#include "runtime/forward/constants.h"

/* One step of a sequence, as it is being recorded. */
typedef struct kiln_step_recording {
    kiln_forward *forward;
    const kiln_forward_scene *scene;
    kiln_viewpoint view;
    const kiln_clip_region *clip; /* or NULL */
    kiln_forward_step step;       /* its pass is never zeroed */
    kiln_pass *pass;
} kiln_step_recording;

/* True too if the step has no use for the object. */
bool kiln_step_add(const kiln_step_recording *recording, const kiln_forward_object *object,
                   kiln_error *error);

const kiln_value *kiln_arguments_find(const kiln_argument *arguments, uint32_t count, kiln_id key);

#endif

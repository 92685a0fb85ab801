/* Recording effects one after another, each reading the colour that the last one left. */
#ifndef KILN_EFFECTS_RUN_H
#define KILN_EFFECTS_RUN_H

#include "runtime/assets/effect_rules.h"
#include "runtime/effects/targets.h"

struct kiln_scheduler {
    kiln_targets targets;
    kiln_geometry *triangle; /* covers the viewport */
    kiln_material *copy;     /* both read the sampler KILN_BUILTIN_INPUT */
    kiln_material *tonemap;
    kiln_buffer arguments; /* scratch for one pass's */
    double time_ms;        /* of the scene before; NaN if there was none */
};

#define KILN_BUILTIN_INPUT "image"

/* One scene, while it is being recorded. */
typedef struct kiln_recording {
    kiln_scheduler *scheduler;
    kiln_frame *frame;
    const kiln_scene *scene;
    kiln_error *error;
    kiln_argument supplied[KILN_SUPPLIED_COUNT]; /* with no value where the scene lacks one */
    const kiln_target *color;                    /* the picture so far */
    bool color_is_history;                       /* and so must not be drawn over */
    const kiln_target *depth;                    /* or NULL */
    const kiln_target *normals;                  /* or NULL */
} kiln_recording;

/* The effect has been checked, and the recording has what it reads. The `last` one of a scene also
 * delivers the picture to the scene's target. */
bool kiln_effect_run(kiln_recording *work, const kiln_effect *effect, bool last);

/* Stretches `from` over the offscreen target `to`. */
bool kiln_effect_copy(kiln_recording *work, const kiln_target *from, const kiln_target *to);

#endif

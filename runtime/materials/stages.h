/* Which of a program's texts a device is given. */
#ifndef KILN_MATERIALS_STAGES_H
#define KILN_MATERIALS_STAGES_H

#include "runtime/gpu/device.h"

/* Fails, and names the flag, unless a baked program has stages for the device. */
bool kiln_stages_check_target(const kiln_device *device, const kiln_program_info *baked,
                              kiln_error *error);

/* A copy of `info` whose `vertex` and `fragment` are what the driver should compile. `adapted` says
 * whether that is desktop GLSL under the head of GLSL ES. */
const kiln_program_info *kiln_stages_choose(const kiln_device *device,
                                            const kiln_program_info *info, kiln_arena *arena,
                                            bool *adapted, kiln_error *error);

#endif

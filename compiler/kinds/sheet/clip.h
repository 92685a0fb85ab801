/* The clips of a sprite or a tileset. */
#ifndef COMPILER_KINDS_SHEET_CLIP_H
#define COMPILER_KINDS_SHEET_CLIP_H

#include "compiler/kinds/sheet/profile.h"

/* Fills in the sheet's clips from the animations of its `entry`, and from `profile`, which may be
 * NULL. Returns the node that each clip came from, in the clips' order. */
const json **clips_read(project *project, kiln_sheet_info *sheet, const json *entry,
                        const profile *profile);

#endif

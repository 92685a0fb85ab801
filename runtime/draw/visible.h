/* What a pass's camera can see of a plane, so that a large layer costs only that. */
#ifndef KILN_DRAW_VISIBLE_H
#define KILN_DRAW_VISIBLE_H

#include "runtime/assets/map_grid.h"
#include "runtime/draw/pass.h"

/* Narrows `area`, which is finite and in the placement's own space, to the bounds of what is seen of
 * it, under any camera. False if nothing is. `material` is NULL for the built-in one; one that takes
 * no projection or no model could put anything anywhere, and so sees it all. */
bool kiln_pass_sees(const kiln_pass *pass, const kiln_material *material,
                    const kiln_placement *placement, kiln_area *area);

#endif

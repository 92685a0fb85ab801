/* Animation profiles: clips that are stated once, for every facing of every sprite that asks. */
#ifndef COMPILER_KINDS_SHEET_PROFILE_H
#define COMPILER_KINDS_SHEET_PROFILE_H

#include "compiler/project/project.h"

#define PROFILE_MAX_FRAMES 16777216

typedef struct profile profile;

/* Those of one document. */
typedef struct profile_set {
    const json *map;
    kiln_table by_name;
    uint64_t frame_count; /* that the profiles in use expand to */
} profile_set;

/* `map` may be NULL. */
profile_set profiles_read(project *project, const json *map);

/* The profile that `reference` names, if it is sound and fits `grid`. Counts its frames, so that
 * the limit is known before any is made. */
const profile *profiles_use(profile_set *set, const json *reference, const kiln_grid *grid);

/* One clip for each of the profile's clips in each of its facings. */
uint32_t profile_clip_count(const profile *profile);
kiln_clip profile_clip(kiln_arena *arena, const profile *profile, uint32_t index,
                       const kiln_grid *grid);

#endif

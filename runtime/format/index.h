/* Finding the assets of a kiln_contents by ID. */
#ifndef KILN_FORMAT_INDEX_H
#define KILN_FORMAT_INDEX_H

#include "runtime/format/record.h"

typedef struct kiln_index_table {
    kiln_list assets;
    uint32_t *slots;  /* a position in `assets` plus one, or 0 */
    uint64_t *hashes; /* of `assets`, close together, so that a search visits none of them */
    uint64_t multiplier;
    uint32_t shift;
} kiln_index_table;

typedef struct kiln_index {
    kiln_index_table tables[KILN_KIND_COUNT];
} kiln_index;

/* Borrows the lists of `contents`, which may be in any order. Fails with KILN_ERROR_DAMAGED, naming
 * both, if two assets of one kind have the same hash. */
bool kiln_index_build(kiln_index *index, const kiln_contents *contents, kiln_arena *arena,
                      kiln_error *error);

/* The asset, which lies in its list, or KILN_ERROR_NOT_FOUND. Allocates nothing. */
const void *kiln_index_find(const kiln_index *index, kiln_kind kind, kiln_id id, kiln_error *error);

/* Paths start with this, unless their catalogue was baked from that folder itself. */
#define KILN_GRAPHICS_PREFIX "graphics/"

/* The hash of the path with that prefix taken off, or put on; 0 if it has no text. */
uint64_t kiln_path_respell(kiln_id path);

/* As kiln_index_find, for an ID from outside the catalogue: a path may have either spelling. */
const void *kiln_index_resolve(const kiln_index *index, kiln_kind kind, kiln_id id,
                               kiln_error *error);

#endif

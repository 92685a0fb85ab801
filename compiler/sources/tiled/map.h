/* Tiled's maps, in the shape of their JSON form. */
#ifndef COMPILER_SOURCES_TILED_MAP_H
#define COMPILER_SOURCES_TILED_MAP_H

#include "compiler/sources/tiled/library.h"

/* In all the layers of one map: the places that its data lists, empty ones too, and the chunks that
 * are not empty. */
#define MAP_MAX_PLACES (1u << 26)
#define MAP_MAX_CHUNKS (MAP_MAX_PLACES / KILN_CHUNK_TILES)
#define MAP_MAX_LAYERS 65536
#define MAP_MAX_TILESETS 4096
/* In all of those, since a line of a map can ask for any image to be cut in a new way. */
#define MAP_MAX_CELLS (1u << 21)
#define MAP_MAX_PIXELS (1u << 30)

/* Where the map wants the ID of a part's sheet. */
typedef struct map_link {
    const map_part *part;
    kiln_id *id;
} map_link;

typedef struct tiled_map {
    kiln_map_info info; /* lacks its own ID, and those of the links */
    LIST(map_link) links;
} tiled_map;

/* The second step for art that has a `map`. The result lies in its arena, and borrows from the
 * library. If the art has then failed, only the links hold. */
tiled_map *tiled_map_read(art *art, tiled_library *library);

#endif

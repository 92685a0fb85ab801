/* Trees with Tiled maps in them. XML is written with ' for ". */
#ifndef TESTS_COMPILER_MAPS_LEVELS_H
#define TESTS_COMPILER_MAPS_LEVELS_H

#include "tests/compiler/art/arts.h"

/* The members of an orthogonal map of 3 by 2 tiles, each 2 by 2. */
#define SMALL "orientation='orthogonal' width='3' height='2' tilewidth='2' tileheight='2'"
#define GROUND "<tileset firstgid='1' source='ground.tsx'/>"
#define LAYER(data) "<layer id='1' name='floor' width='3' height='2'>" data "</layer>"
#define CSV(tiles) LAYER("<data encoding='csv'>" tiles "</data>")

/* It lists level.tmx, which is not written, and has ground.tsx: a red, a green, a blue and a white
 * tile in two rows. */
scratch level_tree(void);
/* `children` start on line 2. */
void write_level(scratch tree, const char *attributes, const char *children);
void write_ground(scratch tree, const char *name, const char *children);

const kiln_map_info *baked_map(baked result, const char *id);
/* write_level, and then a clean build's t:level. */
const kiln_map_info *bake_level(scratch tree, const char *attributes, const char *children);

/* Each of Tiled's ways to write tiles. */
typedef enum data_form {
    AS_CSV,
    AS_ELEMENTS,
    AS_BASE64,
    AS_ZLIB,
    AS_GZIP,
    AS_ZSTD,
    DATA_FORM_COUNT,
} data_form;

/* The attributes of <data>, and the content of it or of a <chunk>. */
const char *data_attributes(data_form form);
const char *data_content(data_form form, const kiln_tile *tiles, size_t count);

#endif

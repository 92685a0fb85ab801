/* Aseprite's own files, `.aseprite` and `.ase`, from bytes in memory. Parsing gives all but the
 * pixels, which render.h draws. Positions are pixels from the canvas's top left, with Y down.
 *
 * A failure is KILN_ERROR_DAMAGED, KILN_ERROR_LIMIT, or KILN_ERROR_VERSION for what is not
 * supported. Its message gives the frame (from 1, as Aseprite shows it), the chunk and its offset,
 * but not the file. */
#ifndef COMPILER_SOURCES_ASEPRITE_ASE_H
#define COMPILER_SOURCES_ASEPRITE_ASE_H

#include "compiler/support/memory.h"

#define ASE_MAX_FILE_SIZE ((size_t)256 << 20)
/* Of groups within groups, and of properties within properties. */
#define ASE_MAX_DEPTH 128
/* What the structs and texts below may take, besides the spare room of their lists. */
#define ASE_MAX_DESCRIPTION_SIZE ((size_t)32 << 20)
#define ASE_NONE UINT32_MAX

/* ---- User data. Every text here is valid UTF-8, and "" where there is none. ---- */

typedef enum ase_property_type {
    ASE_BOOL,    /* `integer` is 0 or 1 */
    ASE_INTEGER, /* of any width */
    ASE_NUMBER,  /* never a NaN; also an unsigned integer past INT64_MAX */
    ASE_TEXT,    /* also a UUID, as it is usually written, and "NaN" */
    ASE_LIST,    /* its members have no names */
    ASE_MAP,     /* also a point, size or rectangle, with `x`, `y`, `width` and `height` */
} ase_property_type;

/* In the file's order. */
typedef struct ase_properties {
    struct ase_property *items;
    uint32_t count;
} ase_properties;

typedef struct ase_property {
    const char *name;
    ase_property_type type;
    int64_t integer;
    double number;
    const char *text;
    ase_properties members;
} ase_property;

typedef struct ase_user_data {
    const char *text;
    uint8_t color[4];          /* RGBA; all 0 where there is none */
    ase_properties properties; /* the artist's */
    ase_properties extensions; /* a map for each extension that has some, as "publisher/name" */
} ase_user_data;

/* ---- Layers, cels and frames ---- */

typedef enum ase_layer_kind {
    ASE_LAYER_IMAGE,
    ASE_LAYER_GROUP,
    ASE_LAYER_TILEMAP,
} ase_layer_kind;

typedef enum ase_blend_mode {
    ASE_BLEND_NORMAL,
    ASE_BLEND_MULTIPLY,
    ASE_BLEND_SCREEN,
    ASE_BLEND_OVERLAY,
    ASE_BLEND_DARKEN,
    ASE_BLEND_LIGHTEN,
    ASE_BLEND_COLOR_DODGE,
    ASE_BLEND_COLOR_BURN,
    ASE_BLEND_HARD_LIGHT,
    ASE_BLEND_SOFT_LIGHT,
    ASE_BLEND_DIFFERENCE,
    ASE_BLEND_EXCLUSION,
    ASE_BLEND_HUE,
    ASE_BLEND_SATURATION,
    ASE_BLEND_COLOR,
    ASE_BLEND_LUMINOSITY,
    ASE_BLEND_ADDITION,
    ASE_BLEND_SUBTRACT,
    ASE_BLEND_DIVIDE,
} ase_blend_mode;

typedef struct ase_layer {
    const char *name;
    ase_layer_kind kind;
    uint32_t parent;   /* an earlier layer, or ASE_NONE */
    uint32_t depth;    /* how many groups it is in */
    uint32_t position; /* among its parent's children, from the bottom */
    bool visible;      /* by its own switch, whatever its parent's */
    bool background;
    bool reference; /* a guide for the artist, which is never drawn */
    ase_blend_mode blend;
    uint8_t opacity;
    uint32_t tileset; /* a tilemap's, as a position in the file's `tilesets` */
    ase_user_data user;
} ase_layer;

/* Where a chunk is, for messages. */
typedef struct ase_place {
    uint32_t frame; /* ASE_NONE in the file's header */
    uint32_t type;  /* ASE_NONE outside any chunk */
    size_t offset;
} ase_place;

/* Rows of pixels or tiles, as they lie in the file. */
typedef struct ase_image {
    ase_place place;
    const uint8_t *bytes; /* NULL for tiles that are kept in another file */
    size_t size;
    bool compressed;
    uint32_t width, height;
    uint32_t item_size; /* the bytes of a pixel or tile */
    struct {
        uint32_t id, flip_x, flip_y, flip_diagonal;
    } masks; /* of a tile */
} ase_image;

typedef struct ase_cel {
    ase_place place;
    uint32_t layer;
    int32_t x, y;
    int32_t z_index;
    uint8_t opacity;
    const ase_image *image; /* linked cels share it, and have the same user data */
    ase_user_data user;
} ase_cel;

typedef struct ase_palette {
    uint8_t colors[256][4];
} ase_palette;

typedef struct ase_frame {
    uint32_t duration_ms; /* at least 1 */
    LIST(ase_cel) cels;   /* by rising layer, and at most one for each */
    const ase_palette *palette;
} ase_frame;

/* ---- Tags, slices and tilesets ---- */

typedef enum ase_direction {
    ASE_FORWARD,
    ASE_REVERSE,
    ASE_PING_PONG,
    ASE_PING_PONG_REVERSE,
} ase_direction;

typedef struct ase_tag {
    const char *name;     /* two may have the same */
    uint32_t first, last; /* frames of the file, in this order */
    ase_direction direction;
    uint32_t repeat; /* passes, of which a ping-pong makes one each way; 0 for ever */
    ase_user_data user;
} ase_tag;

typedef struct ase_box {
    int32_t x, y;
    uint32_t width, height; /* below 2^31 */
} ase_box;

typedef struct ase_slice_key {
    uint32_t frame; /* it holds from here until the next key */
    ase_box bounds;
    ase_box center; /* of a nine-patch, from the corner of `bounds`; else of no size */
    bool has_pivot;
    int32_t pivot_x, pivot_y; /* from the corner of `bounds` */
} ase_slice_key;

typedef struct ase_slice {
    const char *name;
    ase_slice_key *keys; /* by rising frame */
    uint32_t key_count;
    ase_user_data user;
} ase_slice;

typedef struct ase_tileset {
    const char *name;
    uint32_t tile_width, tile_height, tile_count;
    bool first_is_empty;
    ase_image image; /* a column of the tiles */
    ase_user_data user;
    LIST(ase_user_data) tiles; /* from tile 0, for as many as have any */
} ase_tileset;

/* ---- The file ---- */

typedef struct ase_file {
    uint32_t width, height;             /* of the canvas, up to KILN_MAX_IMAGE_SIDE */
    uint32_t pixel_width, pixel_height; /* a pixel's shape: 1 by 1, or such as 2 by 1 */
    uint32_t pixel_size;                /* in bytes: 4 is RGBA, 2 is grey and 1 is indexed */
    uint8_t transparent_index;
    bool composes_groups; /* each is drawn by itself, and then blended as a layer is */
    /* Until 2025, Aseprite's Hue and Saturation modes tinted colours with two equal channels. A
     * file with both kinds of palette is older than that, so its artist saw the tint. */
    bool old_saturation;
    ase_frame *frames;
    uint32_t frame_count;   /* at least 1 */
    LIST(ase_layer) layers; /* from the bottom, with each group before its children */
    LIST(ase_tag) tags;
    LIST(ase_slice) slices;
    LIST(ase_tileset) tilesets;
    ase_user_data user;
} ase_file;

/* Whether the bytes start as such a file does. */
bool ase_recognise(const void *bytes, size_t size);

/* Inflates nothing. The result lies in `arena`, and borrows the bytes. */
const ase_file *ase_parse(kiln_arena *arena, const void *bytes, size_t size, kiln_error *error);

/* The key that holds at `frame`; NULL before the first, and where the slice is hidden. */
const ase_slice_key *ase_slice_at(const ase_slice *slice, uint32_t frame);

/* Says of each layer whether it is shown. With no names, those are that Aseprite shows. Otherwise
 * they are the layers named, as "hat" or "head/hat", hidden or not, and what is visible within the
 * groups named; and so the groups around those. Gives NULL if a name fits no layer that can be
 * drawn, and its place in `*unknown`. */
const bool *ase_choose_layers(kiln_arena *arena, const ase_file *file, const char *const *names,
                              uint32_t name_count, uint32_t *unknown);

#endif

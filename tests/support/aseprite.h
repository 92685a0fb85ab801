/* Making `.aseprite` files. Zero is the default everywhere, and a frame exists once it is named:
 *
 *     aseprite *hero = aseprite_new((aseprite_canvas){8, 8});
 *     uint32_t body = aseprite_add_layer(hero, (aseprite_layer){"body"});
 *     aseprite_add_cel(hero, (aseprite_cel){body, .frame = 0, .x = 2, .drawing = "rr/.g"});
 *     aseprite_add_cel(hero, (aseprite_cel){body, .frame = 1, .fill = 0x0000FFFF});
 *     aseprite_add_tag(hero, (aseprite_tag){"walk", 0, 1, .user.text = "step"});
 *     aseprite_write(hero, tree, "graphics/hero.aseprite");
 *
 * What is passed is copied, and all memory lasts until the test program exits. */
#ifndef TESTS_SUPPORT_ASEPRITE_H
#define TESTS_SUPPORT_ASEPRITE_H

#include "compiler/sources/aseprite/ase.h"
#include "tests/support/scratch.h"

/* The structs below are meant to be given in part. */
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"

/* ---- User data ---- */

/* The format's own numbers. */
typedef enum aseprite_type {
    ASEPRITE_BOOL = 1,
    ASEPRITE_INT8,
    ASEPRITE_UINT8,
    ASEPRITE_INT16,
    ASEPRITE_UINT16,
    ASEPRITE_INT32,
    ASEPRITE_UINT32,
    ASEPRITE_INT64,
    ASEPRITE_UINT64,
    ASEPRITE_FIXED,
    ASEPRITE_FLOAT,
    ASEPRITE_DOUBLE,
    ASEPRITE_STRING,
    ASEPRITE_POINT,
    ASEPRITE_SIZE,
    ASEPRITE_RECT,
    ASEPRITE_VECTOR,
    ASEPRITE_MAP,
    ASEPRITE_UUID,
} aseprite_type;

/* As in {"damage", ASEPRITE_INT32, .integer = 3}. */
typedef struct aseprite_property {
    const char *name;
    aseprite_type type;
    int64_t integer;
    double number;
    const char *text;    /* also the 16 bytes of a UUID */
    int32_t geometry[4]; /* of a point, size or rectangle */
    const struct aseprite_property *members;
} aseprite_property;

/* A list of them, for `properties` or `members`. */
#define ASEPRITE_PROPERTIES(...) ((const aseprite_property[]){__VA_ARGS__, {0}})

typedef struct aseprite_user {
    const char *text;
    uint32_t color; /* 0xRRGGBBAA */
    const aseprite_property *properties;
    uint32_t extension; /* whose the properties are, as aseprite_add_extension gave it */
} aseprite_user;

/* ---- The file ---- */

typedef enum aseprite_colors {
    ASEPRITE_RGBA,    /* a pixel's value is 0xRRGGBBAA */
    ASEPRITE_GREY,    /* 0xVVAA */
    ASEPRITE_INDEXED, /* its index */
} aseprite_colors;

typedef struct aseprite_canvas {
    uint32_t width, height;
    aseprite_colors colors;
    uint8_t transparent_index;
    bool composes_groups;
    aseprite_user user;
} aseprite_canvas;

typedef struct aseprite aseprite;

aseprite *aseprite_new(aseprite_canvas canvas);
void aseprite_write(const aseprite *art, scratch folder, const char *name);
/* They may be changed. */
uint8_t *aseprite_bytes(const aseprite *art, size_t *size);

/* A frame lasts 100 ms unless this says otherwise. */
void aseprite_set_duration(aseprite *art, uint32_t frame, uint32_t duration_ms);
/* From this frame on. Each colour is 0xRRGGBBAA. */
void aseprite_set_palette(aseprite *art, uint32_t frame, const uint32_t *colors, uint32_t count);
uint32_t aseprite_add_extension(aseprite *art, const char *name);
/* Any other chunk, at the end of the frame as it is so far. */
void aseprite_add_chunk(aseprite *art, uint32_t frame, uint32_t type, const void *body,
                        size_t size);

/* ---- Layers and pixels ---- */

typedef struct aseprite_tileset {
    const char *name;
    uint32_t width, height; /* of a tile */
    const char *drawing;    /* as a cel's: a column of the tiles, of which the first is empty */
    aseprite_user user;
    const aseprite_user *tile_users; /* one for each tile */
} aseprite_tileset;

typedef struct aseprite_layer {
    const char *name;
    ase_layer_kind kind;
    uint32_t depth; /* one more than that of the group which it follows, to be in it */
    bool hidden, background, reference;
    ase_blend_mode blend;
    uint8_t opacity; /* 0 is 255 */
    uint32_t tileset;
    aseprite_user user;
} aseprite_layer;

#define ASEPRITE_FLIP_X 0x80000000u
#define ASEPRITE_FLIP_Y 0x40000000u
#define ASEPRITE_FLIP_DIAGONAL 0x20000000u

/* Pixels or tiles are given in one of three ways:
 *
 * - `drawing`: rows parted by '/', which give the size too. A '.' is 0, a digit is its number, and
 *   r, g, b, y, w and k are opaque red, green, blue, yellow, white and black.
 * - `values`: `width` by `height` of them.
 * - `fill`: one value for all.
 *
 * A cel that states no size has the canvas's. */
typedef struct aseprite_cel {
    uint32_t layer, frame;
    int32_t x, y;
    const char *drawing;
    const uint32_t *values;
    uint32_t fill;
    uint32_t width, height;
    uint8_t opacity; /* 0 is 255 */
    int32_t z_index;
    bool raw;    /* not compressed */
    bool linked; /* it has the pixels of frame `link` */
    uint32_t link;
    aseprite_user user;
} aseprite_cel;

/* These return its number. Layers go from the bottom. */
uint32_t aseprite_add_tileset(aseprite *art, aseprite_tileset tileset);
uint32_t aseprite_add_layer(aseprite *art, aseprite_layer layer);
void aseprite_add_cel(aseprite *art, aseprite_cel cel);

/* The values of a `drawing`. */
uint32_t *aseprite_draw(const char *drawing, uint32_t *width, uint32_t *height);

/* ---- Tags and slices ---- */

typedef struct aseprite_tag {
    const char *name;
    uint32_t first, last;
    ase_direction direction;
    uint32_t repeat;
    aseprite_user user;
} aseprite_tag;

typedef struct aseprite_slice {
    const char *name;
    const ase_slice_key *keys; /* the first says whether all have a centre, and a pivot */
    uint32_t key_count;
    aseprite_user user;
} aseprite_slice;

/* As in {"hit", ASEPRITE_KEYS({0, {1, 1, 4, 4}}, {2, {3, 1, 4, 4}})}. */
#define ASEPRITE_KEYS(...)                                                                         \
    .keys = (const ase_slice_key[]){__VA_ARGS__},                                                  \
    .key_count = sizeof((ase_slice_key[]){__VA_ARGS__}) / sizeof(ase_slice_key)

void aseprite_add_tag(aseprite *art, aseprite_tag tag);
void aseprite_add_slice(aseprite *art, aseprite_slice slice);

#endif

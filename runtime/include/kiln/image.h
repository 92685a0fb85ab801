/* Images as a catalogue describes them. None of this needs GL. */
#ifndef KILN_IMAGE_H
#define KILN_IMAGE_H

#include <kiln/core.h>

#define KILN_MAX_IMAGE_SIDE 16384
#define KILN_MAX_IMAGE_LAYERS 2048

/* A catalogue's images are RGBA8. In memory a channel has the size and sign that its format names,
 * but every F channel is a float. */
typedef enum kiln_pixel_format {
    KILN_PIXELS_RGBA8,
    KILN_PIXELS_RGBA16F,
    KILN_PIXELS_DEPTH_STENCIL, /* a uint32_t, with depth in its upper 24 bits */
    KILN_PIXELS_DEPTH32F,
    KILN_PIXELS_R8,
    KILN_PIXELS_RG8,
    KILN_PIXELS_R16F,
    KILN_PIXELS_RG16F,
    KILN_PIXELS_R32F,
    KILN_PIXELS_RG32F,
    KILN_PIXELS_RGBA32F,
    KILN_PIXELS_R11G11B10F,
    /* For a usampler. */
    KILN_PIXELS_R8UI,
    KILN_PIXELS_RGBA8UI,
    KILN_PIXELS_R16UI,
    KILN_PIXELS_RGBA16UI,
    KILN_PIXELS_R32UI,
    KILN_PIXELS_RG32UI,
    KILN_PIXELS_RGBA32UI,
    /* For an isampler. */
    KILN_PIXELS_R8I,
    KILN_PIXELS_RGBA8I,
    KILN_PIXELS_R16I,
    KILN_PIXELS_RGBA16I,
    KILN_PIXELS_R32I,
    KILN_PIXELS_RG32I,
    KILN_PIXELS_RGBA32I,
} kiln_pixel_format;

/* What the bytes mean. Kiln samples them as they are, with no conversion. */
typedef enum kiln_color_space {
    KILN_COLOR_SRGB,
    KILN_COLOR_LINEAR,
} kiln_color_space;

typedef enum kiln_alpha_kind {
    KILN_ALPHA_STRAIGHT,
    KILN_ALPHA_PREMULTIPLIED,
    KILN_ALPHA_OPAQUE, /* every pixel's alpha is 255 */
} kiln_alpha_kind;

typedef enum kiln_codec {
    KILN_CODEC_LZ4,
    KILN_CODEC_NONE,
    KILN_CODEC_SMALL,
} kiln_codec;

/* Where an asset's bulk, such as an image's pixels, lies in the catalogue. Equal ones are shared.
 */
typedef struct kiln_payload {
    uint64_t offset;
    uint64_t size;
    uint64_t checksum;
    kiln_codec codec;
} kiln_payload;

/* In pixels from the image's top left. Cell i is at row i / columns, column i % columns. */
typedef struct kiln_grid {
    uint32_t origin_x, origin_y;
    uint32_t frame_width, frame_height;
    uint32_t spacing_x, spacing_y;
    uint32_t rows, columns;
} kiln_grid;

/* Whether transparent pixels take the colour of the nearest visible ones. */
typedef enum kiln_bleed {
    KILN_BLEED_DEFAULT, /* where they carry no data */
    KILN_BLEED_ALWAYS,
    KILN_BLEED_NEVER,
} kiln_bleed;

/* A document's "texture_options". Zero is the default. */
typedef struct kiln_image_options {
    bool premultiply;
    bool no_mipmaps;
    bool linear_light; /* mips average light, and not sRGB values */
    kiln_bleed bleed;
    kiln_color_space color_space;
    /* A power of two, or 0. Each cell of the image's grids gets a border this wide of its own edge
     * pixels, and the mip chain ends where that border is one texel. */
    uint32_t extrude;
} kiln_image_options;

/* Where a grid lay in the image's file, and where extruding put it. */
typedef struct kiln_grid_move {
    kiln_grid from, to;
} kiln_grid_move;

/* How an image came from its file, so that a library can fit a mod's image into its place. */
typedef struct kiln_image_source {
    kiln_image_options options;
    uint8_t stated;         /* a bit for each option, in order, that its own documents gave */
    bool page;              /* there was no file: it holds glyphs or cells for its own catalogue */
    bool white;             /* a page whose every pixel is, so that a GPU need hold only alpha */
    uint32_t hidden_color;  /* 0xRRGGBBFF if bleeding covered that one colour, else 0 */
    uint32_t width, height; /* if there are moves; otherwise the image's own are the file's */
    const kiln_grid_move *moves;
    /* If a base had this path: the IDs of what uses it there, or the path if nothing does. */
    const kiln_id *made_for;
    uint32_t move_count, made_for_count;
} kiln_image_source;

/* Decoded, an image is its levels from the largest down, with no padding. A level is its layers,
 * and a layer its rows in upload order: bottom row first, so that v = 1 at the top. A cube's layers
 * are its faces +X, -X, +Y, -Y, +Z, -Z. They and a volume's start with their top row. */
typedef struct kiln_image_info {
    kiln_id id; /* its path from the asset root, or the ID of a cube, an array or a volume */
    uint32_t width;
    uint32_t height;
    uint32_t level_count;
    bool cube;
    kiln_pixel_format format;
    kiln_color_space color_space;
    kiln_alpha_kind alpha;
    uint64_t content_hash; /* of the shape and the decoded pixels, whatever the codec */
    uint64_t source_hash;  /* of the source, its options and the tool: the build cache's key */
    kiln_payload payload;
    kiln_image_source source;
    uint32_t layer_count; /* of an array or a volume; otherwise 0 */
    bool volume;          /* a 3D image, whose layers halve with each level */
} kiln_image_info;

typedef struct kiln_level {
    uint32_t width;
    uint32_t height;
    size_t offset;        /* in the decoded image */
    size_t size;          /* of all its layers */
    uint32_t layer_count; /* 1 in a flat image, and 6 in a cube */
} kiln_level;

/* A mip level's size and place. `level` is below the image's level_count. */
KILN_API kiln_level kiln_image_level(const kiln_image_info *image, uint32_t level);

/* The bytes that all levels take when decoded. */
KILN_API size_t kiln_image_size(const kiln_image_info *image);

/* A rectangle of an image, and where to draw it. */
typedef struct kiln_cell {
    kiln_id image;
    uint32_t x; /* in pixels from the image's top left */
    uint32_t y;
    uint32_t width;
    uint32_t height;
    float offset_x; /* from the pivot to the rectangle's bottom left, Y up */
    float offset_y;
} kiln_cell;

/* A cell ready to draw: edges in pixels around the pivot with Y up, and their UVs. As a
 * counter-clockwise strip it is bottom left, bottom right, top left, top right. */
typedef struct kiln_quad {
    float left, bottom, right, top;
    float u_left, v_bottom, u_right, v_top;
} kiln_quad;

/* The quad of a cell on an image of this size. */
KILN_API kiln_quad kiln_cell_quad(const kiln_cell *cell, uint32_t image_width,
                                  uint32_t image_height);

#endif

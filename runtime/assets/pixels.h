/* What each pixel format takes in memory, and what it may be used for. */
#ifndef KILN_ASSETS_PIXELS_H
#define KILN_ASSETS_PIXELS_H

#include <kiln/image.h>
#include <kiln/value.h>

/* In all the layers of an array or a volume: as many as the largest flat image has. */
#define KILN_MAX_LAYERED_PIXELS ((uint64_t)KILN_MAX_IMAGE_SIDE * KILN_MAX_IMAGE_SIDE)

typedef struct kiln_pixel_traits {
    uint32_t block_width; /* in pixels: 1 by 1 unless the format is compressed */
    uint32_t block_height;
    uint32_t block_bytes;
    uint32_t given_bytes; /* of a block in the caller's memory, where a half is a float */
    kiln_type base;       /* what a shader reads and writes: float, int or uint */
    bool depth;
    bool baked; /* a catalogue's image may have it */
} kiln_pixel_traits;

/* A value that is no kiln_pixel_format has the traits of rgba8. */
const kiln_pixel_traits *kiln_pixel_traits_of(kiln_pixel_format format);

/* The bytes of a rectangle, in whole blocks. */
uint64_t kiln_pixels_size(kiln_pixel_format format, uint32_t width, uint32_t height);

/* All that says how a checked image's bytes are read, as one number. */
uint64_t kiln_image_shape(const kiln_image_info *image);

/* Whether it is one picture, which has a path; and not a cube, an array or a volume. */
static inline bool kiln_image_is_flat(const kiln_image_info *image) {
    return !image->cube && image->layer_count == 0;
}

static inline kiln_texture_shape kiln_image_texture_shape(const kiln_image_info *image) {
    if (image->layer_count > 0) {
        return image->volume ? KILN_TEXTURE_3D : KILN_TEXTURE_2D_ARRAY;
    }
    return image->cube ? KILN_TEXTURE_CUBE : KILN_TEXTURE_2D;
}

/* The one type of sampler that reads it. */
static inline kiln_type kiln_image_sampler_type(const kiln_image_info *image) {
    return KILN_TYPE_SAMPLER(KILN_TYPE_FLOAT, kiln_image_texture_shape(image));
}

/* Such as "a cube", for messages. */
const char *kiln_image_noun(const kiln_image_info *image);

/* How many levels go down to one texel. */
uint32_t kiln_image_whole_chain(const kiln_image_info *image);

/* Turns `count` rows upside down, in place. */
void kiln_flip_rows(void *rows, size_t row_size, uint32_t count);

#endif

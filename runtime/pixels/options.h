/* What follows from an image's options. */
#ifndef KILN_PIXELS_OPTIONS_H
#define KILN_PIXELS_OPTIONS_H

#include <kiln/image.h>

#define KILN_MAX_EXTRUDE 64

/* The bits of kiln_image_source.stated. */
enum {
    KILN_OPTION_PREMULTIPLY = 1,
    KILN_OPTION_MIPMAPS = 2,
    KILN_OPTION_LINEAR_LIGHT = 4,
    KILN_OPTION_BLEED = 8,
    KILN_OPTION_COLOR_SPACE = 16,
    KILN_OPTION_EXTRUDE = 32,
};

/* Those that are not at their default. */
uint8_t kiln_image_options_set(const kiln_image_options *options);

/* Equal for equal options. */
uint64_t kiln_image_options_key(const kiln_image_options *options);

/* `own` where they are `stated`, and otherwise `base`. */
kiln_image_options kiln_image_options_inherit(const kiln_image_options *own, uint8_t stated,
                                              const kiln_image_options *base);

uint32_t kiln_count_levels(uint32_t width, uint32_t height, const kiln_image_options *options);

/* How what uses an image blends it. */
typedef struct kiln_blending {
    bool straight;      /* by a sheet */
    bool premultiplied; /* by a sheet or a material */
} kiln_blending;

/* KILN_BLEED_DEFAULT leaves it to the pixels. */
kiln_bleed kiln_choose_bleed(const kiln_image_options *options, kiln_blending blending);

#endif

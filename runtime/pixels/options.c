#include "runtime/pixels/options.h"

uint8_t kiln_image_options_set(const kiln_image_options *options) {
    return (options->premultiply ? KILN_OPTION_PREMULTIPLY : 0) |
           (options->no_mipmaps ? KILN_OPTION_MIPMAPS : 0) |
           (options->linear_light ? KILN_OPTION_LINEAR_LIGHT : 0) |
           (options->bleed ? KILN_OPTION_BLEED : 0) |
           (options->color_space ? KILN_OPTION_COLOR_SPACE : 0) |
           (options->extrude ? KILN_OPTION_EXTRUDE : 0);
}

uint64_t kiln_image_options_key(const kiln_image_options *options) {
    return (uint64_t)options->premultiply | (uint64_t)options->bleed << 4 |
           (uint64_t)options->no_mipmaps << 2 | (uint64_t)options->linear_light << 3 |
           (uint64_t)options->color_space << 8 | (uint64_t)options->extrude << 32;
}

kiln_image_options kiln_image_options_inherit(const kiln_image_options *own, uint8_t stated,
                                              const kiln_image_options *base) {
    return (kiln_image_options){
        .premultiply = (stated & KILN_OPTION_PREMULTIPLY ? own : base)->premultiply,
        .no_mipmaps = (stated & KILN_OPTION_MIPMAPS ? own : base)->no_mipmaps,
        .linear_light = (stated & KILN_OPTION_LINEAR_LIGHT ? own : base)->linear_light,
        .bleed = (stated & KILN_OPTION_BLEED ? own : base)->bleed,
        .color_space = (stated & KILN_OPTION_COLOR_SPACE ? own : base)->color_space,
        .extrude = (stated & KILN_OPTION_EXTRUDE ? own : base)->extrude,
    };
}

/* Halving stops when the longer side, or the border around cells, is one texel. */
uint32_t kiln_count_levels(uint32_t width, uint32_t height, const kiln_image_options *options) {
    uint32_t count = 1;
    for (uint32_t side = options->extrude ? options->extrude : width | height; side > 1;
         side /= 2) {
        count++;
    }
    return options->no_mipmaps ? 1 : count;
}

kiln_bleed kiln_choose_bleed(const kiln_image_options *options, kiln_blending blending) {
    if (options->bleed != KILN_BLEED_DEFAULT) {
        return options->bleed;
    }
    /* A premultiplied blend would add the bled colour to the screen. */
    if (options->premultiply || blending.premultiplied ||
        options->color_space == KILN_COLOR_LINEAR) {
        return KILN_BLEED_NEVER;
    }
    return blending.straight ? KILN_BLEED_ALWAYS : KILN_BLEED_DEFAULT;
}

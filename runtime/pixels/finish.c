#include "runtime/pixels/finish.h"

#include "runtime/assets/pixels.h"
#include "runtime/pixels/alpha.h"
#include "runtime/pixels/bleed.h"
#include "runtime/pixels/mips.h"

bool kiln_bleed_applies(kiln_bleed rule, const kiln_bitmap *picture, uint32_t *hidden_color) {
    size_t count = (size_t)picture->width * picture->height;
    bool possible =
        rule != KILN_BLEED_NEVER && !kiln_pixels_have_alpha(picture->pixels, count, 255);
    *hidden_color = possible ? kiln_bitmap_hidden_color(picture) : 0;
    return possible && (rule == KILN_BLEED_ALWAYS || *hidden_color != 0);
}

kiln_bitmap kiln_image_face(const kiln_image_info *image, uint8_t *pixels, uint32_t level,
                            uint32_t face) {
    kiln_level place = kiln_image_level(image, level);
    size_t face_size = place.size / place.layer_count;
    return (kiln_bitmap){pixels + place.offset + face * face_size, place.width, place.height};
}

void kiln_bitmap_turn_over(const kiln_bitmap *picture) {
    kiln_flip_rows(picture->pixels, (size_t)picture->width * 4, picture->height);
}

kiln_bitmap kiln_image_rows(const kiln_image_info *image, uint8_t *pixels) {
    size_t rows = kiln_image_level(image, 0).size / 4 / image->width;
    return (kiln_bitmap){pixels, image->width, (uint32_t)rows};
}

/* In premultiplied data too, alpha says how much of a pixel is there. */
static kiln_mip_filter filter_for(const kiln_image_options *options) {
    if (options->color_space == KILN_COLOR_LINEAR && !options->premultiply) {
        return KILN_MIP_DATA;
    }
    return options->linear_light ? KILN_MIP_LIGHT : KILN_MIP_COLOR;
}

static void shrink_volume(const kiln_image_info *image, uint8_t *pixels, kiln_mip_filter filter) {
    for (uint32_t level = 1; level < image->level_count; level++) {
        kiln_volume whole = {kiln_image_face(image, pixels, level - 1, 0),
                             kiln_image_level(image, level - 1).layer_count};
        kiln_volume half = {kiln_image_face(image, pixels, level, 0),
                            kiln_image_level(image, level).layer_count};
        kiln_mips_halve_volume(&whole, &half, filter);
    }
}

bool kiln_image_make_levels(const kiln_image_info *image, uint8_t *pixels,
                            const kiln_allocator *allocator, kiln_error *error) {
    if (image->level_count == 1) {
        return true;
    }
    if (image->alpha == KILN_ALPHA_PREMULTIPLIED) {
        kiln_pixels_unpremultiply(pixels, kiln_image_level(image, 0).size / 4);
    }
    kiln_mip_filter filter = filter_for(&image->source.options);
    if (image->volume) {
        shrink_volume(image, pixels, filter);
    }
    uint32_t separate_layers = image->volume ? 0 : kiln_image_level(image, 0).layer_count;
    for (uint32_t face = 0; face < separate_layers; face++) {
        kiln_bitmap levels[KILN_MAX_LEVEL_COUNT] = {0};
        for (uint32_t level = 0; level < image->level_count; level++) {
            levels[level] = kiln_image_face(image, pixels, level, face);
        }
        if (!kiln_mips_make(levels, image->level_count, filter, allocator, error)) {
            return false;
        }
    }
    /* Last, so that faint pixels keep their precision all the way down the chain. */
    if (image->alpha == KILN_ALPHA_PREMULTIPLIED) {
        kiln_pixels_premultiply(pixels, kiln_image_size(image) / 4);
    }
    return true;
}

bool kiln_image_finish(const kiln_image_info *image, uint8_t *pixels,
                       const kiln_allocator *allocator, kiln_error *error) {
    if (image->alpha == KILN_ALPHA_PREMULTIPLIED) {
        kiln_pixels_premultiply(pixels, kiln_image_level(image, 0).size / 4);
    }
    return kiln_image_make_levels(image, pixels, allocator, error);
}

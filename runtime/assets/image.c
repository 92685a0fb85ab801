#include "runtime/assets/pixels.h"

#include "runtime/assets/rules.h"

#include <string.h>

const kiln_pixel_traits *kiln_pixel_traits_of(kiln_pixel_format format) {
    static const kiln_pixel_traits traits[] = {
        [KILN_PIXELS_RGBA8] = {1, 1, 4, 4, .base = KILN_TYPE_FLOAT, .baked = true},
        [KILN_PIXELS_RGBA16F] = {1, 1, 8, 16, .base = KILN_TYPE_FLOAT},
        [KILN_PIXELS_DEPTH_STENCIL] = {1, 1, 4, 4, .base = KILN_TYPE_FLOAT, .depth = true},
        [KILN_PIXELS_DEPTH32F] = {1, 1, 4, 4, .base = KILN_TYPE_FLOAT, .depth = true},
        [KILN_PIXELS_R8] = {1, 1, 1, 1, .base = KILN_TYPE_FLOAT},
        [KILN_PIXELS_RG8] = {1, 1, 2, 2, .base = KILN_TYPE_FLOAT},
        [KILN_PIXELS_R16F] = {1, 1, 2, 4, .base = KILN_TYPE_FLOAT},
        [KILN_PIXELS_RG16F] = {1, 1, 4, 8, .base = KILN_TYPE_FLOAT},
        [KILN_PIXELS_R32F] = {1, 1, 4, 4, .base = KILN_TYPE_FLOAT},
        [KILN_PIXELS_RG32F] = {1, 1, 8, 8, .base = KILN_TYPE_FLOAT},
        [KILN_PIXELS_RGBA32F] = {1, 1, 16, 16, .base = KILN_TYPE_FLOAT},
        [KILN_PIXELS_R11G11B10F] = {1, 1, 4, 12, .base = KILN_TYPE_FLOAT},
        [KILN_PIXELS_R8UI] = {1, 1, 1, 1, .base = KILN_TYPE_UINT},
        [KILN_PIXELS_RGBA8UI] = {1, 1, 4, 4, .base = KILN_TYPE_UINT},
        [KILN_PIXELS_R16UI] = {1, 1, 2, 2, .base = KILN_TYPE_UINT},
        [KILN_PIXELS_RGBA16UI] = {1, 1, 8, 8, .base = KILN_TYPE_UINT},
        [KILN_PIXELS_R32UI] = {1, 1, 4, 4, .base = KILN_TYPE_UINT},
        [KILN_PIXELS_RG32UI] = {1, 1, 8, 8, .base = KILN_TYPE_UINT},
        [KILN_PIXELS_RGBA32UI] = {1, 1, 16, 16, .base = KILN_TYPE_UINT},
        [KILN_PIXELS_R8I] = {1, 1, 1, 1, .base = KILN_TYPE_INT},
        [KILN_PIXELS_RGBA8I] = {1, 1, 4, 4, .base = KILN_TYPE_INT},
        [KILN_PIXELS_R16I] = {1, 1, 2, 2, .base = KILN_TYPE_INT},
        [KILN_PIXELS_RGBA16I] = {1, 1, 8, 8, .base = KILN_TYPE_INT},
        [KILN_PIXELS_R32I] = {1, 1, 4, 4, .base = KILN_TYPE_INT},
        [KILN_PIXELS_RG32I] = {1, 1, 8, 8, .base = KILN_TYPE_INT},
        [KILN_PIXELS_RGBA32I] = {1, 1, 16, 16, .base = KILN_TYPE_INT},
    };
    return &traits[(size_t)format < KILN_COUNT(traits) ? format : KILN_PIXELS_RGBA8];
}

static inline uint64_t size_of(const kiln_pixel_traits *traits, uint32_t width, uint32_t height) {
    /* Opening asks this for every level of every image, and dividing is slow. */
    if (traits->block_width == 1 && traits->block_height == 1) {
        return (uint64_t)width * height * traits->block_bytes;
    }
    uint64_t columns = ((uint64_t)width + traits->block_width - 1) / traits->block_width;
    uint64_t rows = ((uint64_t)height + traits->block_height - 1) / traits->block_height;
    return columns * rows * traits->block_bytes;
}

uint64_t kiln_pixels_size(kiln_pixel_format format, uint32_t width, uint32_t height) {
    return size_of(kiln_pixel_traits_of(format), width, height);
}

void kiln_flip_rows(void *rows, size_t row_size, uint32_t count) {
    uint8_t spare[1024];
    for (uint32_t row = 0; row < count / 2; row++) {
        uint8_t *top = (uint8_t *)rows + row * row_size;
        uint8_t *bottom = (uint8_t *)rows + (count - 1 - row) * row_size;
        for (size_t done = 0; done < row_size; done += sizeof spare) {
            size_t size = row_size - done < sizeof spare ? row_size - done : sizeof spare;
            memcpy(spare, top + done, size);
            memcpy(top + done, bottom + done, size);
            memcpy(bottom + done, spare, size);
        }
    }
}

static uint32_t halve(uint32_t side, uint32_t times) {
    return times < 32 && side >> times ? side >> times : 1;
}

kiln_level kiln_image_level(const kiln_image_info *image, uint32_t level) {
    const kiln_pixel_traits *traits = kiln_pixel_traits_of(image->format);
    kiln_level at = {.width = halve(image->width, 0),
                     .height = halve(image->height, 0),
                     .layer_count = image->cube ? 6 : halve(image->layer_count, 0)};
    for (uint32_t i = 0;; i++) {
        at.size = at.layer_count * (size_t)size_of(traits, at.width, at.height);
        if (i == level) {
            return at;
        }
        at.offset += at.size;
        at.width = halve(at.width, 1);
        at.height = halve(at.height, 1);
        at.layer_count = image->volume ? halve(at.layer_count, 1) : at.layer_count;
    }
}

size_t kiln_image_size(const kiln_image_info *image) {
    return kiln_image_level(image, image->level_count).offset;
}

uint64_t kiln_image_shape(const kiln_image_info *image) {
    return (uint64_t)image->width << 48 | (uint64_t)image->height << 32 | image->layer_count << 20 |
           image->level_count << 14 | (uint32_t)image->format << 6 | (uint32_t)image->volume << 5 |
           (uint32_t)image->cube << 4 | (uint32_t)image->color_space << 2 | (uint32_t)image->alpha;
}

const char *kiln_image_noun(const kiln_image_info *image) {
    if (image->layer_count > 0) {
        return image->volume ? "a volume" : "an array";
    }
    return image->cube ? "a cube" : "a flat image";
}

uint32_t kiln_image_whole_chain(const kiln_image_info *image) {
    uint32_t levels = 1;
    uint32_t depth = image->volume ? image->layer_count : 1;
    for (uint32_t side = image->width | image->height | depth; side > 1; side /= 2) {
        levels++;
    }
    return levels;
}

kiln_quad kiln_cell_quad(const kiln_cell *cell, uint32_t image_width, uint32_t image_height) {
    float width = (float)image_width;
    float height = (float)image_height;
    float top = height - (float)cell->y;
    return (kiln_quad){
        .left = cell->offset_x,
        .bottom = cell->offset_y,
        .right = cell->offset_x + (float)cell->width,
        .top = cell->offset_y + (float)cell->height,
        .u_left = (float)cell->x / width,
        .v_bottom = (top - (float)cell->height) / height,
        .u_right = (float)(cell->x + cell->width) / width,
        .v_top = top / height,
    };
}

static bool is_side(uint32_t pixels) {
    return pixels > 0 && pixels <= KILN_MAX_IMAGE_SIDE;
}

static bool has_sound_layers(const kiln_image_info *image) {
    if (image->layer_count == 0) {
        return !image->volume;
    }
    return !image->cube && image->layer_count <= KILN_MAX_IMAGE_LAYERS &&
           (uint64_t)image->width * image->height * image->layer_count <= KILN_MAX_LAYERED_PIXELS;
}

bool kiln_image_check(const kiln_image_info *image, kiln_error *error) {
    uint32_t levels = image->level_count;
    if (!kiln_rule(is_side(image->width) && is_side(image->height) &&
                       (!image->cube || image->width == image->height),
                   error, "it cannot be %u x %u pixels", (unsigned)image->width,
                   (unsigned)image->height)) {
        return false;
    }
    uint32_t layers = image->cube ? 6 : halve(image->layer_count, 0);
    /* Mips at most double a layer. */
    uint64_t most = 2 * kiln_pixels_size(image->format, image->width, image->height) * layers;
    return kiln_rule(has_sound_layers(image), error, "it cannot have %u layers",
                     (unsigned)image->layer_count) &&
           kiln_rule(most <= SIZE_MAX, error, "it is too large for this machine") &&
           kiln_rule(levels > 0 && levels <= kiln_image_whole_chain(image), error,
                     "it cannot have %u levels", (unsigned)levels) &&
           kiln_rule(!image->source.white || (kiln_image_is_flat(image) && image->level_count == 1),
                     error, "it is a white page, but not of one flat level") &&
           kiln_rule(kiln_pixel_traits_of(image->format)->baked, error, "its pixels are not rgba8");
}

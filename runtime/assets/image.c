#include "runtime/assets/pixels.h"

#include "runtime/assets/rules.h"

const kiln_pixel_traits *kiln_pixel_traits_of(kiln_pixel_format format) {
    static const kiln_pixel_traits traits[] = {
        [KILN_PIXELS_RGBA8] = {1, 1, 4, .read_bytes = 4, .baked = true},
        [KILN_PIXELS_RGBA16F] = {1, 1, 8, .read_bytes = 4 * sizeof(float)},
        [KILN_PIXELS_DEPTH_STENCIL] = {1, 1, 4, .read_bytes = 0},
    };
    return &traits[(size_t)format < KILN_COUNT(traits) ? format : KILN_PIXELS_RGBA8];
}

uint64_t kiln_pixels_size(kiln_pixel_format format, uint32_t width, uint32_t height) {
    const kiln_pixel_traits *traits = kiln_pixel_traits_of(format);
    uint64_t columns = ((uint64_t)width + traits->block_width - 1) / traits->block_width;
    uint64_t rows = ((uint64_t)height + traits->block_height - 1) / traits->block_height;
    return columns * rows * traits->block_bytes;
}

static uint32_t halve(uint32_t side, uint32_t times) {
    return times < 32 && side >> times ? side >> times : 1;
}

kiln_level kiln_image_level(const kiln_image_info *image, uint32_t level) {
    size_t face_count = image->cube ? 6 : 1;
    kiln_level result = {0};
    for (uint32_t i = 0; i <= level; i++) {
        result.offset += result.size;
        result.width = halve(image->width, i);
        result.height = halve(image->height, i);
        result.size =
            face_count * (size_t)kiln_pixels_size(image->format, result.width, result.height);
    }
    return result;
}

size_t kiln_image_size(const kiln_image_info *image) {
    return kiln_image_level(image, image->level_count).offset;
}

uint64_t kiln_image_shape(const kiln_image_info *image) {
    return (uint64_t)image->width << 48 | (uint64_t)image->height << 32 | image->level_count << 24 |
           (uint32_t)image->format << 16 | (uint32_t)image->cube << 8 |
           (uint32_t)image->color_space << 4 | (uint32_t)image->alpha;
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

bool kiln_image_check(const kiln_image_info *image, kiln_error *error) {
    uint32_t levels = image->level_count;
    if (!kiln_rule(is_side(image->width) && is_side(image->height) &&
                       (!image->cube || image->width == image->height),
                   error, "it cannot be %u x %u pixels", (unsigned)image->width,
                   (unsigned)image->height)) {
        return false;
    }
    /* Mips at most double a face. */
    uint64_t most =
        2 * kiln_pixels_size(image->format, image->width, image->height) * (image->cube ? 6 : 1);
    return kiln_rule(most <= SIZE_MAX, error, "it is too large for this machine") &&
           kiln_rule(levels > 0 && levels < 32 && (image->width | image->height) >> (levels - 1),
                     error, "it cannot have %u levels", (unsigned)levels) &&
           kiln_rule(kiln_pixel_traits_of(image->format)->baked, error, "its pixels are not rgba8");
}

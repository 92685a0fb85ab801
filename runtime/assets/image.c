#include "runtime/assets/pixels.h"

#include "runtime/base/checked.h"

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

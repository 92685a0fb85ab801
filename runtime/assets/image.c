#include <kiln/image.h>

static uint32_t halve(uint32_t side, uint32_t times) {
    return times < 32 && side >> times ? side >> times : 1;
}

kiln_level kiln_image_level(const kiln_image_info *image, uint32_t level) {
    size_t pixel_size = image->format == KILN_PIXELS_RGBA16F ? 8 : 4;
    size_t face_count = image->cube ? 6 : 1;
    kiln_level result = {0};
    for (uint32_t i = 0; i <= level; i++) {
        result.offset += result.size;
        result.width = halve(image->width, i);
        result.height = halve(image->height, i);
        result.size = pixel_size * face_count * result.width * result.height;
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

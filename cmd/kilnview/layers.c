#include "cmd/kilnview/layers.h"

#include "compiler/kinds/image/extract.h"

#include <math.h>
#include <string.h>

kiln_texture *layers_flatten(kiln_device *device, const kiln_catalogue *catalogue,
                             const kiln_image_info *image, uint32_t first, uint32_t count,
                             kiln_error *error) {
    bitmap layers;
    if (!extract_picture(catalogue, image, &layers, error)) {
        return NULL;
    }
    uint32_t columns = (uint32_t)ceil(sqrt(count));
    bitmap grid =
        bitmap_create(columns * image->width, (count + columns - 1) / columns * image->height);
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t y = 0; y < image->height; y++) {
            memcpy(bitmap_at(&grid, i % columns * image->width, i / columns * image->height + y),
                   bitmap_at(&layers, 0, (first + i) * image->height + y),
                   (size_t)image->width * 4);
        }
    }
    const kiln_texture_options options = {image->id.text,
                                          grid.width,
                                          grid.height,
                                          {grid.pixels, bitmap_size(&grid)},
                                          .alpha = image->alpha};
    kiln_texture *texture = kiln_texture_create(device, &options, error);
    bitmap_free(&grid);
    bitmap_free(&layers);
    return texture;
}

#include "compiler/image/orientation.h"

#include "compiler/image/bytes.h"

#include <stdlib.h>
#include <string.h>

#define ORIENTATION_TAG 0x0112
#define TYPE_LONG 4
#define ENTRY_SIZE 12

static const orientation by_exif_value[] = {
    [2] = {.mirror_x = true},
    [3] = {.mirror_x = true, .mirror_y = true},
    [4] = {.mirror_y = true},
    [5] = {.transpose = true},
    [6] = {.mirror_y = true, .transpose = true},
    [7] = {.mirror_x = true, .mirror_y = true, .transpose = true},
    [8] = {.mirror_x = true, .transpose = true},
};

/* The tag's value in the first directory of TIFF data, or 0. */
static uint32_t find_orientation(const uint8_t *tiff, size_t size) {
    if (size < 8 || (memcmp(tiff, "MM\0*", 4) != 0 && memcmp(tiff, "II*\0", 4) != 0)) {
        return 0;
    }
    uint32_t (*read16)(const uint8_t *) = tiff[0] == 'M' ? big16 : little16;
    uint32_t (*read32)(const uint8_t *) = tiff[0] == 'M' ? big32 : little32;
    size_t at = read32(tiff + 4);
    uint32_t count = at <= size - 2 ? read16(tiff + at) : 0;
    for (at += 2; count > 0 && size - at >= ENTRY_SIZE; count--, at += ENTRY_SIZE) {
        if (read16(tiff + at) == ORIENTATION_TAG) {
            return (read16(tiff + at + 2) == TYPE_LONG ? read32 : read16)(tiff + at + 8);
        }
    }
    return 0;
}

orientation orientation_from_exif(const uint8_t *exif, size_t size) {
    size_t label = size >= 6 && memcmp(exif, "Exif", 5) == 0 ? 6 : 0;
    uint32_t value = find_orientation(exif + label, size - label);
    return by_exif_value[value <= 8 ? value : 0];
}

bool bitmap_orient(bitmap *image, orientation turn) {
    if (!turn.mirror_x && !turn.mirror_y && !turn.transpose) {
        return true;
    }
    bitmap shown = {malloc(bitmap_size(image)), turn.transpose ? image->height : image->width,
                    turn.transpose ? image->width : image->height};
    for (uint32_t y = 0; shown.pixels && y < image->height; y++) {
        uint32_t down = turn.mirror_y ? image->height - 1 - y : y;
        for (uint32_t x = 0; x < image->width; x++) {
            uint32_t across = turn.mirror_x ? image->width - 1 - x : x;
            uint8_t *to =
                turn.transpose ? bitmap_at(&shown, down, across) : bitmap_at(&shown, across, down);
            memcpy(to, bitmap_at(image, x, y), 4);
        }
    }
    bitmap_free(image);
    *image = shown;
    return shown.pixels != NULL;
}

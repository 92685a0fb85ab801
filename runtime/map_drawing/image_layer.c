#include "runtime/assets/sheet.h"
#include "runtime/map_drawing/painter.h"

enum {
    MOST_COPIES = 1 << 22
};

/* Along one axis, the copies of an image that are between `from` and `to`. */
typedef struct copies {
    double first; /* where it starts */
    double count;
} copies;

static copies copies_of(double start, double size, bool repeats, double from, double to) {
    start = kiln_round_shift(start);
    double first = floor((from - start) / size);
    double end = ceil((to - start) / size);
    if (!repeats) {
        return (copies){start, first <= 0 && end > 0};
    }
    return (copies){start + first * size, end - first};
}

bool kiln_paint_image(kiln_painter *self, const kiln_drawn_layer *layer) {
    if (!layer->image) {
        return true;
    }
    const kiln_map_layer *info = self->layer;
    const kiln_map_info *map = self->map->info;
    kiln_place place = kiln_place_of(layer->image->info, 0);
    if (place.width == 0 || place.height == 0) {
        return true;
    }
    double width = place.frame_width;
    double height = place.frame_height;
    kiln_area seen = self->sight.bounds;
    /* Where there is no end to what is seen, repeats end with the map. */
    if (info->repeat_x && isinf(seen.right)) {
        seen.left = (double)map->left + self->shift_x;
        seen.right = (double)map->right + self->shift_x;
    }
    if (info->repeat_y && isinf(seen.top)) {
        seen.bottom = (double)map->bottom + self->shift_y;
        seen.top = (double)map->top + self->shift_y;
    }
    double left = self->shift_x + (double)info->offset_x + kiln_tie_breaker(info->offset_x);
    double top = self->shift_y + (double)info->offset_y + (double)info->image_top;
    copies across = copies_of(left, width, info->repeat_x, seen.left, seen.right);
    copies up = copies_of(top - height, height, info->repeat_y, seen.bottom, seen.top);
    if (!(across.count > 0 && up.count > 0)) {
        return true;
    }
    if (across.count * up.count > MOST_COPIES) {
        return kiln_fail(self->error, KILN_ERROR_LIMIT,
                         "more than %d copies of its image are in view", MOST_COPIES);
    }
    const kiln_tile_pose pose = {
        .x_axis = {1, 0}, .y_axis = {0, 1}, .width = (float)width, .height = (float)height};
    kiln_piece piece;
    kiln_piece_make(self, layer->image, 0, &pose, 1, &piece);
    bool painted = true;
    for (uint32_t row = 0; painted && row < (uint32_t)up.count; row++) {
        for (uint32_t column = 0; painted && column < (uint32_t)across.count; column++) {
            painted = kiln_piece_place(self, &piece, across.first + column * width,
                                       up.first + row * height);
        }
    }
    return painted;
}

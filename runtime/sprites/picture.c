#include "runtime/sprites/picture.h"

#include <kiln/panel.h>

static uint32_t low(uint32_t pair) {
    return pair & 0xFFFF;
}

static uint32_t high(uint32_t pair) {
    return pair >> 16;
}

kiln_picture kiln_picture_of_texture(const kiln_texture *texture) {
    const kiln_texture_info *info = &texture->info;
    kiln_rect whole = {0, 0, info->width, info->height};
    return (kiln_picture){{.texture = texture},
                          kiln_cutout_of(whole, info->height, 0, 0, info->level_count - 1),
                          NULL,
                          info->width,
                          info->height};
}

bool kiln_picture_of_cell(const kiln_sheet *sheet, uint32_t cell, kiln_picture *found,
                          kiln_error *error) {
    kiln_place place;
    if (!kiln_sheet_place(sheet->info, cell, &place, error)) {
        return false;
    }
    *found = (kiln_picture){sheet->source, kiln_sheet_cutout(sheet, cell), NULL, place.frame_width,
                            place.frame_height};
    if (sheet->moved) {
        found->source.texture = sheet->moved[cell].page;
        found->move = sheet->source.cells == KILN_CELL_MOVED ? &sheet->moved[cell].move : NULL;
    }
    return true;
}

bool kiln_picture_check_part(const kiln_picture *art, kiln_rect part, kiln_error *error) {
    bool inside = part.x >= 0 && part.y >= 0 && (uint64_t)part.x + part.width <= art->width &&
                  (uint64_t)part.y + part.height <= art->height;
    return inside || kiln_fail(error, KILN_ERROR_ARGUMENT,
                               "%u by %u pixels at (%d, %d) are not within the picture's %u by %u",
                               part.width, part.height, part.x, part.y, art->width, art->height);
}

/* What the page has of these texels of the source. */
static kiln_move narrow_move(kiln_move move, const uint32_t texels[2]) {
    for (int axis = 0; axis < 2; axis++) {
        uint32_t start = low(move.kept[axis]);
        uint32_t end = high(move.kept[axis]);
        uint32_t from = low(texels[axis]) > start ? low(texels[axis]) : start;
        uint32_t to = high(texels[axis]) < end ? high(texels[axis]) : end;
        move.kept[axis] = from < to ? kiln_pair(from, to) : kiln_pair(start, start);
        move.place += from < to ? (from - start) << 16 * axis : 0;
    }
    return move;
}

static uint32_t last_level_of(const uint32_t texels[2], uint32_t x, uint32_t y,
                              const kiln_texture *texture) {
    uint32_t height = high(texels[1]) - low(texels[1]);
    return kiln_last_level_of((kiln_rect){(int32_t)x, (int32_t)(texture->info.height - y - height),
                                          high(texels[0]) - low(texels[0]), height},
                              texture);
}

kiln_cutout kiln_picture_cut(const kiln_pass *pass, kiln_instance *instance,
                             const kiln_picture *art, kiln_slice across, kiln_slice up) {
    kiln_cutout piece = art->cutout;
    uint32_t left = low(piece.texels[0]);
    uint32_t bottom = low(piece.texels[1]);
    piece.corner[0] += (float)across.first;
    piece.corner[1] += (float)up.first;
    piece.texels[0] = kiln_pair(left + across.first, left + across.end);
    piece.texels[1] = kiln_pair(bottom + up.first, bottom + up.end);
    if (art->move) {
        kiln_move move = narrow_move(*art->move, piece.texels);
        memcpy((char *)instance + pass->instance_size - sizeof move, &move, sizeof move);
        piece.last_level =
            last_level_of(move.kept, low(move.place), high(move.place), art->source.texture);
    } else if (!art->source.wrapped) {
        piece.last_level = last_level_of(piece.texels, left + across.first, bottom + up.first,
                                         art->source.texture);
    }
    return piece;
}

uint32_t kiln_picture_bottom_of(const kiln_picture *art, kiln_rect part) {
    return art->height - (uint32_t)part.y - part.height;
}

static bool add_part(const kiln_quads *quads, const kiln_picture *art, kiln_rect part,
                     const kiln_placement *placement, kiln_error *error) {
    placement = placement ? placement : &kiln_plain_placement;
    if (!kiln_picture_check_part(art, part, error) || !kiln_quads_use(quads, &art->source, error) ||
        !kiln_quads_check_z(quads, placement, error)) {
        return false;
    }
    if (part.width == 0 || part.height == 0) {
        return true;
    }
    kiln_instance *instance = kiln_pass_place(quads->pass, placement, quads->paint, error);
    if (instance) {
        kiln_slice across = {.first = (uint32_t)part.x, .end = (uint32_t)part.x + part.width};
        kiln_slice up = {.first = kiln_picture_bottom_of(art, part),
                         .end = art->height - (uint32_t)part.y};
        kiln_instance_cut(instance, kiln_picture_cut(quads->pass, instance, art, across, up),
                          placement);
    }
    return instance != NULL;
}

bool kiln_pass_add_sprite_part(kiln_pass *pass, const kiln_sheet *sheet, uint32_t cell,
                               kiln_rect part, const kiln_placement *placement,
                               const kiln_paint *paint, kiln_error *error) {
    kiln_quads quads;
    kiln_picture art;
    return kiln_quads_begin(&quads, pass, sheet, "the sheet", paint, error) &&
           kiln_picture_of_cell(sheet, cell, &art, error) &&
           add_part(&quads, &art, part, placement, error);
}

bool kiln_pass_add_image_part(kiln_pass *pass, const kiln_texture *texture, kiln_rect part,
                              const kiln_placement *placement, const kiln_paint *paint,
                              kiln_error *error) {
    kiln_quads quads;
    if (!kiln_quads_begin(&quads, pass, texture, "the texture", paint, error)) {
        return false;
    }
    kiln_picture art = kiln_picture_of_texture(texture);
    art.cutout.corner[0] = -(float)part.x;
    art.cutout.corner[1] = -(float)kiln_picture_bottom_of(&art, part);
    return add_part(&quads, &art, part, placement, error);
}

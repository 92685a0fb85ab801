#include "runtime/sprites/quads.h"
#include "runtime/sprites/sheet.h"

static inline bool add_sprite(const kiln_quads *quads, const kiln_sheet *sheet, uint32_t index,
                              const kiln_placement *placement, kiln_error *error) {
    kiln_cell cell;
    kiln_pose pose;
    kiln_pose_set(&pose, quads->material->pipeline, placement);
    return kiln_sheet_cell(sheet->info, index, &cell, error) &&
           kiln_quads_add(quads, &pose, placement, &cell, error);
}

bool kiln_pass_add_sprite(kiln_pass *pass, const kiln_sheet *sheet, uint32_t cell,
                          const kiln_placement *placement, const kiln_paint *paint,
                          kiln_error *error) {
    kiln_quads quads;
    if (!kiln_quads_begin(&quads, pass, sheet, "the sheet", paint, error)) {
        return false;
    }
    placement = placement ? placement : &kiln_plain_placement;
    return kiln_quads_end(&quads, kiln_quads_use(&quads, sheet->texture, sheet->material, error) &&
                                      add_sprite(&quads, sheet, cell, placement, error));
}

bool kiln_pass_add_animation(kiln_pass *pass, const kiln_sheet *sheet,
                             const kiln_animation *animation, const kiln_placement *placement,
                             const kiln_paint *paint, kiln_error *error) {
    if (!kiln_have(sheet, "the sheet", error) || !kiln_given(animation, "the animation", error)) {
        return false;
    }
    const kiln_clip *clip =
        kiln_sheet_find_clip(sheet->info, animation->clip, animation->facing, error);
    uint32_t cell = 0;
    return clip && kiln_clip_cell_at(clip, animation->time_ms, &cell, error) &&
           kiln_pass_add_sprite(pass, sheet, cell, placement, paint, error);
}

bool kiln_pass_add_sprites(kiln_pass *pass, const kiln_sheet *sheet, const kiln_sprite *sprites,
                           uint32_t count, const kiln_paint *paint, kiln_error *error) {
    kiln_quads quads;
    if (!kiln_quads_begin(&quads, pass, sheet, "the sheet", paint, error)) {
        return false;
    }
    if (count > 0 && !sprites) {
        return kiln_fail(error, KILN_ERROR_ARGUMENT, "the sprites are null");
    }
    bool added = kiln_quads_use(&quads, sheet->texture, sheet->material, error);
    for (uint32_t i = 0; added && i < count; i++) {
        added = add_sprite(&quads, sheet, sprites[i].cell, &sprites[i].placement, error);
    }
    return kiln_quads_end(&quads, added);
}

static bool add_tile(const kiln_quads *quads, const kiln_sheet *sheet, uint32_t base,
                     double time_ms, const kiln_pose *pose, const kiln_placement *placement,
                     kiln_error *error) {
    uint32_t shown = 0;
    kiln_cell cell;
    return kiln_sheet_tile_at(sheet->info, base, time_ms, &shown, error) &&
           kiln_sheet_cell(sheet->info, shown, &cell, error) &&
           kiln_quads_add(quads, pose, placement, &cell, error);
}

static bool add_layer(const kiln_quads *quads, const kiln_sheet *sheet,
                      const kiln_tile_layer *layer, const kiln_placement *placement,
                      kiln_error *error) {
    float across = (float)sheet->info->grid.frame_width * (placement->flip_x ? -1.0f : 1.0f);
    float up = (float)sheet->info->grid.frame_height * (placement->flip_y ? -1.0f : 1.0f);
    kiln_pose corner;
    kiln_pose_set(&corner, quads->material->pipeline, placement);
    const uint32_t *base = layer->cells;
    for (uint32_t row = layer->rows; row-- > 0;) {
        for (uint32_t column = 0; column < layer->columns; column++, base++) {
            if (*base == KILN_NO_CELL) {
                continue;
            }
            kiln_pose pose = corner;
            kiln_pose_move(&pose, (float)column * across, (float)row * up);
            if (!add_tile(quads, sheet, *base, layer->time_ms, &pose, placement, error)) {
                return false;
            }
        }
    }
    return true;
}

bool kiln_pass_add_tiles(kiln_pass *pass, const kiln_sheet *sheet, const kiln_tile_layer *layer,
                         const kiln_placement *placement, const kiln_paint *paint,
                         kiln_error *error) {
    kiln_quads quads;
    if (!kiln_quads_begin(&quads, pass, sheet, "the sheet", paint, error)) {
        return false;
    }
    if (!layer || (!layer->cells && layer->rows > 0 && layer->columns > 0)) {
        return kiln_fail(error, KILN_ERROR_ARGUMENT, "the layer's cells are null");
    }
    placement = placement ? placement : &kiln_plain_placement;
    return kiln_quads_end(&quads, kiln_quads_use(&quads, sheet->texture, sheet->material, error) &&
                                      add_layer(&quads, sheet, layer, placement, error));
}

bool kiln_pass_add_tile(kiln_pass *pass, const kiln_sheet *sheet, uint32_t base, double time_ms,
                        const kiln_placement *placement, const kiln_paint *paint,
                        kiln_error *error) {
    kiln_tile_layer layer = {&base, 1, 1, time_ms};
    return kiln_pass_add_tiles(pass, sheet, &layer, placement, paint, error);
}

bool kiln_pass_add_image(kiln_pass *pass, const kiln_texture *texture,
                         const kiln_placement *placement, const kiln_paint *paint,
                         kiln_error *error) {
    kiln_quads quads;
    if (!kiln_quads_begin(&quads, pass, texture, "the texture", paint, error)) {
        return false;
    }
    if (!kiln_quads_use(&quads, texture, NULL, error)) {
        return kiln_quads_end(&quads, false);
    }
    placement = placement ? placement : &kiln_plain_placement;
    kiln_cell whole = {.width = texture->info.width, .height = texture->info.height};
    kiln_pose pose;
    kiln_pose_set(&pose, quads.material->pipeline, placement);
    return kiln_quads_end(&quads, kiln_quads_add(&quads, &pose, placement, &whole, error));
}

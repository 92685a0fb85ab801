/* A game's own layers of tiles. */
#include "runtime/draw/sight.h"
#include "runtime/sprites/cell.h"

#define FLIPS (KILN_TILE_FLIP_X | KILN_TILE_FLIP_Y | KILN_TILE_FLIP_DIAGONAL)

typedef struct tile_writer {
    kiln_quads quads;
    const kiln_sheet *sheet;
    const kiln_placement *placement;
    double time_ms;
    const kiln_texture *page; /* in use */
    kiln_pose corner;         /* of the bottom left tile, once a page is in use */
} tile_writer;

static void move(const tile_writer *self, kiln_pose *pose, float x, float y) {
    kiln_pose_move(pose, self->placement->flip_x ? -x : x, self->placement->flip_y ? -y : y);
}

/* As an orthogonal map would flip it, with the frame's bottom left where it was. */
static bool add_flipped(const tile_writer *self, kiln_pose *pose, kiln_tile tile, uint32_t shown,
                        kiln_error *error) {
    static const kiln_map_info orthogonal = {.orientation = KILN_MAP_ORTHOGONAL};
    static const kiln_map_tileset plain = {.fit_grid = false};
    const kiln_sheet *sheet = self->sheet;
    kiln_tile_pose flip =
        kiln_pose_on_grid(&(kiln_tile_use){&orthogonal, &plain, sheet->info, tile, shown, shown});
    kiln_cutout cutout = kiln_sheet_cutout(sheet, shown);
    move(self, pose, cutout.corner[0] + flip.origin.x, cutout.corner[1] + flip.origin.y);
    kiln_pose_turn(pose, (float[]){flip.x_axis.x, flip.x_axis.y, flip.y_axis.x, flip.y_axis.y},
                   self->placement);
    kiln_instance *instance = kiln_pass_push(self->quads.pass, pose, self->quads.paint, error);
    const kiln_placement *layer = self->placement;
    const kiln_placement both = {.flip_x = flip.flip_x != layer->flip_x,
                                 .flip_y = flip.flip_y != layer->flip_y};
    if (!kiln_cut_cell(self->quads.pass, instance, sheet, shown, &both)) {
        return false;
    }
    instance->cutout.corner[0] = layer->flip_x ? -flip.width : 0;
    instance->cutout.corner[1] = layer->flip_y ? -flip.height : 0;
    return true;
}

static bool add_tile(tile_writer *self, kiln_tile tile, uint32_t column, uint32_t row,
                     kiln_error *error) {
    const kiln_sheet *sheet = self->sheet;
    const kiln_grid *grid = &sheet->info->grid;
    kiln_pass *pass = self->quads.pass;
    bool first = !self->page;
    uint32_t shown = 0;
    if (!kiln_sheet_tile_at(sheet->info, tile & ~FLIPS, self->time_ms, &shown, error) ||
        !kiln_use_next_cell(&self->quads, sheet, shown, self->placement, &self->page, error)) {
        return false;
    }
    if (first) {
        kiln_pose_set(&self->corner, pass->pipeline, self->placement);
    }
    kiln_pose pose = self->corner;
    move(self, &pose, (float)column * (float)grid->frame_width,
         (float)row * (float)grid->frame_height);
    if (tile & FLIPS) {
        return add_flipped(self, &pose, tile, shown, error);
    }
    return kiln_cut_cell(pass, kiln_pass_push(pass, &pose, self->quads.paint, error), sheet, shown,
                         self->placement);
}

/* How many of `count` places, `step` apart from 0, lie before `edge`. */
static uint32_t count_before(double edge, double step, uint32_t count) {
    return (uint32_t)fmin(fmax(ceil(edge / step), 0), count);
}

static bool add_layer(tile_writer *self, const kiln_tile_layer *layer, kiln_error *error) {
    bool culled = kiln_follows_camera(self->quads.paint, self->sheet->source.material);
    kiln_sight sight = kiln_sight_of(self->quads.pass, self->placement, culled);
    double across = self->sheet->info->grid.frame_width;
    double up = self->sheet->info->grid.frame_height;
    /* With a frame to spare, for a diagonal flip, for snapping and for a shader's sway. */
    double reach = (double)self->sheet->reach + fmax(across, up);

    uint32_t lowest = count_before(sight.bounds.bottom - reach, up, layer->rows);
    for (uint32_t row = count_before(sight.bounds.top + reach, up, layer->rows); row-- > lowest;) {
        const uint32_t *cells = layer->cells + (size_t)(layer->rows - 1 - row) * layer->columns;
        double left;
        double right;
        kiln_sight_span(&sight, (kiln_area){-reach, -reach, reach, reach}, row * up, &left, &right);
        uint32_t end = count_before(right, across, layer->columns);
        for (uint32_t column = count_before(left, across, layer->columns); column < end; column++) {
            if (cells[column] != KILN_NO_CELL &&
                !add_tile(self, cells[column], column, row, error)) {
                return false;
            }
        }
    }
    return true;
}

bool kiln_pass_add_tiles(kiln_pass *pass, const kiln_sheet *sheet, const kiln_tile_layer *layer,
                         const kiln_placement *placement, const kiln_paint *paint,
                         kiln_error *error) {
    tile_writer self = {.sheet = sheet, .placement = placement ? placement : &kiln_plain_placement};
    if (!kiln_quads_begin(&self.quads, pass, sheet, "the sheet", paint, error)) {
        return false;
    }
    if (layer && (layer->rows == 0 || layer->columns == 0)) {
        return true;
    }
    if (!layer || !layer->cells) {
        return kiln_fail(error, KILN_ERROR_ARGUMENT, "the layer's cells are null");
    }
    kiln_mark mark = kiln_pass_mark(pass);
    self.time_ms = layer->time_ms;
    pass->adding_backdrop = true;
    bool added = add_layer(&self, layer, error);
    pass->adding_backdrop = false;
    return added || kiln_pass_undo(pass, mark);
}

bool kiln_pass_add_tile(kiln_pass *pass, const kiln_sheet *sheet, uint32_t base, double time_ms,
                        const kiln_placement *placement, const kiln_paint *paint,
                        kiln_error *error) {
    tile_writer self = {.sheet = sheet,
                        .placement = placement ? placement : &kiln_plain_placement,
                        .time_ms = time_ms};
    return kiln_quads_begin(&self.quads, pass, sheet, "the sheet", paint, error) &&
           (base == KILN_NO_CELL || add_tile(&self, base, 0, 0, error));
}

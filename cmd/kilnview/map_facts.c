/* What the inspector says of a map and of what was clicked on it, and the list of its layers. */
#include "cmd/kilnview/browser.h"

#include "runtime/base/names.h"

#include <math.h>

static void describe_tile(const browser *self, ui *ui, box *rest, const kiln_map_info *map,
                          kiln_tile tile) {
    uint32_t cell;
    const kiln_map_tileset *tileset = kiln_map_get_tileset(map, tile, &cell);
    if (!tileset) {
        return;
    }
    inspector_section(ui, rest, COLOR_TEXT, "tileset", tileset->sheet.text);
    ui_label(ui, inspector_row(ui, rest, "tile"), COLOR_TEXT, "%u%s%s%s%s%s", cell,
             tile & ~KILN_TILE_NUMBER ? ", flags" : "", tile & KILN_TILE_FLIP_X ? " X" : "",
             tile & KILN_TILE_FLIP_Y ? " Y" : "", tile & KILN_TILE_FLIP_DIAGONAL ? " diagonal" : "",
             tile & KILN_TILE_TURN_120 ? " 120" : "");
    const kiln_cell_note *note = kiln_map_get_note(map, self->catalogue, tile);
    inspector_class(ui, rest, note->class_name, note->properties);
}

static void describe_object(ui *ui, box *rest, const kiln_map_object *object) {
    inspector_section(ui, rest, color_of_mark(object->class_name.hash), "object",
                      kiln_id_text(object->name));
    ui_label(ui, inspector_row(ui, rest, "shape"), COLOR_TEXT, "%s, ID %u",
             kiln_name(&kiln_object_shape_names, object->shape), object->id);
    ui_label(ui, inspector_row(ui, rest, "at"), COLOR_TEXT, "%g, %g", object->x, object->y);
    if (object->width > 0 || object->height > 0) {
        ui_label(ui, inspector_row(ui, rest, "size"), COLOR_TEXT, "%g × %g px", object->width,
                 object->height);
    }
    if (object->text) {
        ui_paragraph(ui, rest, COLOR_TEXT, object->text);
    }
    inspector_class(ui, rest, object->class_name, object->properties);
}

static void describe_layer(ui *ui, box *rest, const kiln_map_layer *layer) {
    inspector_section(ui, rest, COLOR_TEXT, "layer", kiln_id_text(layer->name));
    if (layer->opacity != 1) {
        ui_label(ui, inspector_row(ui, rest, "opacity"), COLOR_TEXT, "%g", layer->opacity);
    }
    if (layer->offset_x != 0 || layer->offset_y != 0) {
        ui_label(ui, inspector_row(ui, rest, "offset"), COLOR_TEXT, "%g, %g", layer->offset_x,
                 layer->offset_y);
    }
    if (layer->parallax_x != 1 || layer->parallax_y != 1) {
        ui_label(ui, inspector_row(ui, rest, "parallax"), COLOR_TEXT, "%g, %g", layer->parallax_x,
                 layer->parallax_y);
    }
    inspector_class(ui, rest, layer->class_name, layer->properties);
}

static void describe_pick(const browser *self, ui *ui, box *rest, const kiln_map_info *map,
                          const kiln_map_layer *layer) {
    const map_pick *pick = &self->map.pick;
    for (uint32_t i = 0; pick->within && i < layer->object_count; i++) {
        if (layer->objects[i].id == pick->object) {
            describe_object(ui, rest, &layer->objects[i]);
            describe_tile(self, ui, rest, map, layer->objects[i].tile);
            break;
        }
    }
    if (pick->within && layer->type == KILN_MAP_LAYER_TILES) {
        describe_tile(self, ui, rest, map,
                      kiln_map_get_tile(map, layer, NULL, pick->place.column, pick->place.row));
    }
    describe_layer(ui, rest, layer);
}

void describe_map(const browser *self, ui *ui, box *rest, const void *info) {
    const kiln_map_info *map = info;
    ui_label(ui, inspector_row(ui, rest, "kind"), COLOR_TEXT, "%s%s",
             kiln_name(&kiln_map_orientation_names, map->orientation),
             map->infinite ? ", infinite" : "");
    ui_label(ui, inspector_row(ui, rest, "grid"), COLOR_TEXT, "%u × %u of %u × %u px", map->columns,
             map->rows, map->tile_width, map->tile_height);
    kiln_point pointer = self->map.pointer;
    kiln_tile_position place = kiln_map_from_world(map, NULL, pointer.x, pointer.y);
    ui_label(ui, inspector_row(ui, rest, "pointer"), COLOR_TEXT, "%.0f, %.0f", floorf(pointer.x),
             floorf(pointer.y));
    ui_label(ui, inspector_row(ui, rest, ""), COLOR_TEXT, "column %d, row %d", place.column,
             place.row);
    inspector_class(ui, rest, map->class_name, map->properties);
    const kiln_map_layer *layer = kiln_map_find_layer_by_id(map, self->map.pick.layer, NULL);
    if (layer) {
        describe_pick(self, ui, rest, map, layer);
    }
}

static void draw_layer(ui *ui, const void *user, uint32_t row, box area) {
    const browser *self = user;
    const kiln_map_info *map = browser_get_map(self);
    const kiln_map_layer *layer = &map->layers[row];
    for (uint32_t i = 0; i < row; i++) {
        cut_left(&area, i + map->layers[i].descendant_count >= row ? UI_GAP : 0);
    }
    bool shown = map_state_shows(&self->map, map, layer);
    box tick = {area.x, area.y + 5, 12, 12};
    ui_outline(ui, tick, COLOR_FAINT);
    if (shown) {
        ui_fill(ui, inset(tick, 3, 3), COLOR_ACCENT);
    }
    cut_left(&area, 20);
    const char *type = kiln_name(&kiln_layer_type_names, layer->type);
    ui_label(ui, cut_right(&area, ui_measure(ui, type)), COLOR_FAINT, "%s", type);
    cut_right(&area, UI_GAP);
    ui_label(ui, area, shown ? COLOR_TEXT : COLOR_FAINT, "%s", kiln_id_text(layer->name));
}

void draw_layers(browser *self, ui *ui, const kiln_map_info *map, box area) {
    box heading = cut_top(&area, UI_HEADING);
    ui_fill(ui, heading, COLOR_RAISED);
    ui_label(ui, inset(heading, UI_GAP, 0), COLOR_FAINT, "layers, from the back");
    list layers = {.area = area,
                   .count = map->layer_count,
                   .selected = map->layer_count,
                   .first = &self->map.first_layer,
                   .draw_row = draw_layer,
                   .user = self};
    if (ui_list(ui, &layers)) {
        const kiln_map_layer *layer = &map->layers[layers.selected];
        map_state_toggle(&self->map, map, layer);
        self->map.pick = (map_pick){.layer = layer->id};
    }
}

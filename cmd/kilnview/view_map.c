/* A map as a game draws it, with its objects and collision shapes outlined. */
#include "cmd/kilnview/browser.h"
#include "cmd/kilnview/capture.h"
#include "cmd/kilnview/marks.h"

#include <math.h>

#define MOST_TILES 500000.0f    /* on the canvas at once */
#define SMALLEST_COLLIDING 4.0f /* the side of a tile whose shapes are worth drawing */
#define PICK_SLACK 5.0f
enum {
    MOST_NAMES = 100
};

/* One frame's view of a map. */
typedef struct scene {
    browser *browser;
    ui *ui;
    const kiln_map_info *map;
    box canvas;
    projection view;
    box names[MOST_NAMES]; /* those that have been drawn */
    uint32_t name_count;
    /* What is under the pointer. */
    map_pick pointed;
    const kiln_map_object *object;
    projection object_view;
} scene;

static badge choose_badge(const void *info) {
    (void)info;
    return (badge){"map", 0x5FD0B0FF};
}

/* A map of millions of tiles is never shown whole, so that the window stays quick. */
static float find_least_zoom(const kiln_map_info *map, box canvas) {
    float tiles = 0, layers = 0;
    for (uint32_t i = 0; i < map->layer_count; i++) {
        tiles += (float)map->layers[i].chunk_count * KILN_CHUNK_SIDE * KILN_CHUNK_SIDE;
        layers += map->layers[i].chunk_count ? 1 : 0;
    }
    float places = canvas.width * canvas.height / (float)(map->tile_width * map->tile_height);
    return tiles > MOST_TILES ? fminf(2 * sqrtf(places * layers / MOST_TILES), 1) : 0;
}

/* Returns whether the map has any. */
static bool go_to_first_tiles(browser *self, const kiln_map_info *map) {
    for (uint32_t i = 0; i < map->layer_count; i++) {
        const kiln_map_layer *layer = &map->layers[i];
        if (layer->chunk_count) {
            kiln_point middle =
                kiln_map_to_world(map, layer, layer->chunks->column + KILN_CHUNK_SIDE / 2,
                                  layer->chunks->row + KILN_CHUNK_SIDE / 2);
            self->fitted = false;
            self->zoom = 1;
            self->pan_x = (map->left + map->right) / 2 - middle.x;
            self->pan_y = middle.y - (map->bottom + map->top) / 2;
            return true;
        }
    }
    return false;
}

/* A map that cannot be fitted may have nothing at its centre, so it opens on some tiles. */
static box place_map(browser *self, const ui *ui, box canvas, const kiln_map_info *map) {
    float width = fmaxf(map->right - map->left, 1), height = fmaxf(map->top - map->bottom, 1);
    float least = find_least_zoom(map, canvas);
    box picture = canvas_place_at_least(self, ui, canvas, width, height, least);
    bool fits = picture.width <= canvas.width && picture.height <= canvas.height;
    if (self->fitted && !fits && go_to_first_tiles(self, map)) {
        picture = canvas_place_at_least(self, ui, canvas, width, height, least);
    }
    return picture;
}

static kiln_point unproject(projection view, float x, float y) {
    return (kiln_point){(x - view.x) / view.zoom, (view.y - y) / view.zoom};
}

static projection view_of_layer(const scene *self, const kiln_map_layer *layer) {
    if (self->browser->map.no_parallax) {
        return self->view;
    }
    box canvas = self->canvas;
    kiln_point centre =
        unproject(self->view, canvas.x + canvas.width / 2, canvas.y + canvas.height / 2);
    kiln_point origin =
        project(self->view, kiln_map_parallax(self->map, layer, centre.x, centre.y));
    return (projection){origin.x, origin.y, self->view.zoom};
}

/* The canvas is the whole viewport, since parallax follows the centre of the view. */
static bool draw_tiles(const scene *self, const kiln_map *map, kiln_error *error) {
    const map_state *state = &self->browser->map;
    box canvas = self->canvas;
    kiln_camera camera = kiln_camera_2d((int32_t)canvas.width, (int32_t)canvas.height);
    kiln_point corner = unproject(self->view, canvas.x, canvas.y + canvas.height);
    kiln_camera_pan(&camera, corner.x, corner.y, self->view.zoom);
    const kiln_map_drawing drawing = {.choices = state->choices,
                                      .choice_count = state->choice_count,
                                      .time_ms = state->time_ms,
                                      .no_parallax = state->no_parallax};
    const kiln_paint paint = {.viewport = ui_to_pixels(self->ui, canvas),
                              .sampler = self->view.zoom < 1 ? NULL : self->ui->nearest};
    kiln_pass_set_camera(self->ui->pass, &camera);
    bool drawn = kiln_pass_add_map(self->ui->pass, map, &drawing, &paint, error);
    kiln_pass_set_camera(self->ui->pass, &self->ui->camera);
    return drawn;
}

static void outline_colliders(const scene *self, const kiln_map_layer *layer, projection view) {
    box canvas = self->canvas;
    kiln_point low = unproject(view, canvas.x, canvas.y + canvas.height);
    kiln_point high = unproject(view, canvas.x + canvas.width, canvas.y);
    kiln_area_search search = {.map = self->map,
                               .layer = layer,
                               .left = low.x,
                               .bottom = low.y,
                               .right = high.x,
                               .top = high.y,
                               .catalogue = self->browser->catalogue};
    for (kiln_collider found; kiln_collider_next(&search, &found);) {
        if (found.tile) {
            outline_shape(self->ui, view, found.shape, &found, COLOR_COLLIDER);
        }
    }
}

static box locate_object(projection view, const kiln_map_object *object) {
    kiln_point corner = project(view, (kiln_point){object->left, object->top});
    return (box){corner.x, corner.y, (object->right - object->left) * view.zoom,
                 (object->top - object->bottom) * view.zoom};
}

static const char *name_of(const kiln_map_object *object) {
    return object->name.hash         ? object->name.text
           : object->class_name.hash ? object->class_name.text
                                     : NULL;
}

static box locate_name(const ui *ui, projection view, const kiln_map_object *object) {
    box area = locate_object(view, object);
    return ui_place_tag(ui, area.x, area.y - (area.height > 0 ? 2.0f : 8.0f), name_of(object));
}

/* A name that would cover another is left out. */
static void name_object(scene *self, projection view, const kiln_map_object *object,
                        uint32_t color) {
    if (!name_of(object) || self->name_count == MOST_NAMES) {
        return;
    }
    box area = locate_name(self->ui, view, object);
    for (uint32_t i = 0; i < self->name_count; i++) {
        if (boxes_overlap(area, self->names[i])) {
            return;
        }
    }
    self->names[self->name_count++] = area;
    ui_tag(self->ui, area, color, name_of(object));
}

static float area_of(const kiln_map_object *object) {
    return (object->right - object->left) * (object->top - object->bottom);
}

/* Of the objects under the pointer the smallest is picked, so that each can be reached. */
static void outline_objects(scene *self, const kiln_map_layer *layer, projection view) {
    const map_pick *pick = &self->browser->map.pick;
    for (uint32_t i = 0; i < layer->object_count; i++) {
        const kiln_map_object *object = &layer->objects[i];
        box reach = inset(locate_object(view, object), -PICK_SLACK, -PICK_SLACK);
        if (!boxes_overlap(reach, self->canvas)) {
            continue;
        }
        bool picked = pick->within && pick->layer == layer->id && pick->object == object->id;
        uint32_t color = with_alpha(picked ? COLOR_ACCENT : color_of_mark(object->class_name.hash),
                                    object->visible ? 1 : 0.4f);
        /* A tile with no name or class is scenery. */
        if (picked || object->shape != KILN_SHAPE_TILE || name_of(object)) {
            outline_shape(self->ui, view, object, NULL, color);
            name_object(self, view, object, color);
        }
        if (ui_is_over(self->ui, reach) &&
            (!self->object || area_of(object) <= area_of(self->object))) {
            self->pointed = (map_pick){.layer = layer->id, .within = true, .object = object->id};
            self->object = object;
            self->object_view = view;
        }
    }
}

static void point_at_tile(scene *self, const kiln_map_layer *layer, projection view) {
    kiln_point at = unproject(view, self->ui->pointer.x, self->ui->pointer.y);
    kiln_tile_position place = kiln_map_from_world(self->map, layer, at.x, at.y);
    if (!self->object && kiln_map_get_tile(self->map, layer, NULL, place.column, place.row)) {
        self->pointed = (map_pick){.layer = layer->id, .within = true, .place = place};
    }
}

/* Every grid's place is a rectangle with its corners cut: not at all, to a diamond, or between. */
static void outline_place(const scene *self, const map_pick *pick, uint32_t color) {
    const kiln_map_info *map = self->map;
    const kiln_map_layer *layer = kiln_map_find_layer_by_id(map, pick->layer, NULL);
    if (!layer || !pick->within || layer->type != KILN_MAP_LAYER_TILES) {
        return;
    }
    float x = (float)map->tile_width / 2, y = (float)map->tile_height / 2;
    float side = map->orientation == KILN_MAP_HEXAGONAL ? (float)map->hex_side / 2 : 0;
    bool square = map->orientation == KILN_MAP_ORTHOGONAL;
    float flat_x = square ? x : map->stagger_x ? side : 0;
    float flat_y = square ? y : map->stagger_x ? 0 : side;
    const kiln_point points[] = {{x, -flat_y}, {x, flat_y},   {flat_x, y},   {-flat_x, y},
                                 {-x, flat_y}, {-x, -flat_y}, {-flat_x, -y}, {flat_x, -y}};
    const kiln_map_object outline = {
        .shape = KILN_SHAPE_POLYGON, .left = -x, .right = x, .points = points, .point_count = 8};
    kiln_point centre = project(view_of_layer(self, layer),
                                kiln_map_to_world(map, layer, pick->place.column, pick->place.row));
    outline_shape(self->ui, (projection){centre.x, centre.y, self->view.zoom}, &outline, NULL,
                  color);
}

static void mark_layer(scene *self, const kiln_map_layer *layer) {
    projection view = view_of_layer(self, layer);
    if (self->browser->colliders &&
        (float)self->map->tile_width * view.zoom >= SMALLEST_COLLIDING) {
        outline_colliders(self, layer, view);
    }
    if (layer->type == KILN_MAP_LAYER_TILES) {
        point_at_tile(self, layer, view);
    } else if (self->browser->outlines) {
        outline_objects(self, layer, view);
    }
}

static void follow_pointer(const scene *self) {
    map_state *state = &self->browser->map;
    state->pointer = unproject(self->view, self->ui->pointer.x, self->ui->pointer.y);
    if (self->object) {
        outline_shape(self->ui, self->object_view, self->object, NULL, COLOR_TEXT);
    } else {
        outline_place(self, &self->pointed, COLOR_TEXT);
    }
    if (self->object && name_of(self->object)) {
        ui_tag(self->ui, locate_name(self->ui, self->object_view, self->object), COLOR_TEXT,
               name_of(self->object));
    }
    if (self->ui->pointer.clicked) {
        state->pick = self->pointed;
    }
}

static void draw_map(browser *self, ui *ui, box canvas, const void *info) {
    const kiln_map_info *map = info;
    const kiln_map *drawable = kiln_generation_find_map(self->assets, map->id, NULL);
    if (!drawable || canvas.width < 1 || canvas.height < 1) {
        return;
    }
    box picture = place_map(self, ui, canvas, map);
    ui_checks(ui, picture, self->light);
    ui_fill(ui, picture, map->background);
    scene scene = {.browser = self,
                   .ui = ui,
                   .map = map,
                   .canvas = canvas,
                   .view = {picture.x - map->left * self->zoom, picture.y + map->top * self->zoom,
                            self->zoom}};
    kiln_error error;
    if (!draw_tiles(&scene, drawable, &error)) {
        ui_fill(ui, canvas, COLOR_CANVAS);
        box text = inset(canvas, 2 * UI_GAP, 2 * UI_GAP);
        ui_paragraph(ui, &text, COLOR_ERROR, error.message);
        return;
    }
    for (uint32_t i = 0; i < map->layer_count; i++) {
        if (map_state_shows(&self->map, map, &map->layers[i])) {
            mark_layer(&scene, &map->layers[i]);
        }
    }
    if (ui_is_over(ui, canvas)) {
        follow_pointer(&scene);
    }
    outline_place(&scene, &self->map.pick, COLOR_ACCENT);
}

static bool draw_exported(kiln_pass *pass, const void *map, kiln_error *error) {
    return kiln_pass_add_map(pass, map, &(kiln_map_drawing){.no_parallax = true}, NULL, error);
}

static bool take_picture(capture *shot, const kiln_generation *assets, const void *info,
                         kiln_error *error) {
    const kiln_map_info *map = info;
    if (shot->viewer->cell != 0 || shot->viewer->material.hash) {
        return kiln_fail(error, KILN_ERROR_ARGUMENT,
                         "the map \"%s\" is drawn whole, and takes no --cell or --material",
                         map->id.text);
    }
    const world_part whole = {.left = map->left,
                              .top = map->top,
                              .width = (double)map->right - map->left,
                              .height = (double)map->top - map->bottom,
                              .draw = draw_exported,
                              .user = kiln_generation_find_map(assets, map->id, error)};
    return whole.user && capture_world(shot, &whole, error);
}

const kind_view map_view =
    KIND_VIEW(KILN_KIND_MAP, NO_SHEET, choose_badge, draw_map, describe_map, take_picture);

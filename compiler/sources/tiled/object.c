#include "compiler/sources/tiled/object.h"

#include "compiler/sources/model/build.h"
#include "compiler/sources/tiled/properties.h"
#include "compiler/sources/tiled/values.h"

#include <math.h>
#include <string.h>

#define RADIANS_PER_DEGREE (3.14159265358979323846 / 180)

/* ---- Reading ---- */

static void read_outline(art *art, const json *list, tiled_object *object) {
    tiled_point *points = arena_new(&art->arena, tiled_point, json_count(list));
    object->outline = points;
    object->outline_count = 0;
    JSON_EACH(node, json_array(list, 0, UINT32_MAX)) {
        json_map(node, 0);
        points[object->outline_count++] =
            (tiled_point){tiled_pixels(node, "x"), tiled_pixels(node, "y")};
    }
}

static void read_shape(art *art, const json *node, tiled_object *object) {
    static const struct {
        const char *key;
        kiln_object_shape shape;
    } shapes[] = {
        {"ellipse", KILN_SHAPE_ELLIPSE},   {"capsule", KILN_SHAPE_CAPSULE},
        {"point", KILN_SHAPE_POINT},       {"polygon", KILN_SHAPE_POLYGON},
        {"polyline", KILN_SHAPE_POLYLINE}, {"text", KILN_SHAPE_TEXT},
    };
    for (size_t i = 0; i < KILN_COUNT(shapes); i++) {
        const json *member = json_get(node, shapes[i].key);
        if (!member || cJSON_IsFalse(member->value)) {
            continue;
        }
        kiln_object_shape shape = object->object.shape = shapes[i].shape;
        if (shape == KILN_SHAPE_POLYGON || shape == KILN_SHAPE_POLYLINE) {
            read_outline(art, member, object);
        } else if (shape == KILN_SHAPE_TEXT) {
            object->object.text = tiled_name(json_map(member, 0), "text").text;
            object->object.text_style = tiled_text_style(art, member);
        }
    }
}

static kiln_id either(kiln_id first, kiln_id second) {
    return first.text ? first : second;
}

tiled_object tiled_object_read(art *art, const json *node, const tiled_object *base) {
    tiled_object read = base ? *base : (tiled_object){.object = {.opacity = 1, .visible = true}};
    kiln_map_object *object = &read.object;
    json_map(node, 0);
    object->id = json_uint(json_get(node, "id"), 0, UINT32_MAX);
    object->name = either(tiled_name(node, "name"), object->name);
    /* Only Tiled 1.9 wrote "class". */
    object->class_name =
        either(tiled_name(node, "class"), either(tiled_name(node, "type"), object->class_name));
    object->opacity = tiled_opacity(node, object->opacity);
    object->visible = tiled_flag(node, "visible", object->visible);
    object->properties =
        properties_inherit(&art->arena, tiled_properties(art, node), object->properties);
    read.position = (tiled_point){tiled_pixels(node, "x"), tiled_pixels(node, "y")};
    tiled_point size = {tiled_pixels(node, "width"), tiled_pixels(node, "height")};
    read.size = !base || (size.x > 0 && size.y > 0) ? size : base->size;
    read.degrees =
        json_number(json_get(node, "rotation"), -TILED_FARTHEST, TILED_FARTHEST, read.degrees);
    read_shape(art, node, &read);
    return read;
}

/* ---- Placing ---- */

static bool has_outline(kiln_object_shape shape) {
    return shape == KILN_SHAPE_POLYGON || shape == KILN_SHAPE_POLYLINE;
}

/* From the object's position. */
static tiled_point own_point(const tiled_object *object, uint32_t index) {
    static const tiled_point corners[] = {{0, 1}, {1, 1}, {1, 0}, {0, 0}};
    if (has_outline(object->object.shape)) {
        return object->outline[index];
    }
    if (object->object.shape == KILN_SHAPE_POINT) {
        return (tiled_point){0, 0};
    }
    return (tiled_point){(corners[index].x - object->anchor.x) * object->size.x,
                         (corners[index].y - object->anchor.y) * object->size.y};
}

/* An isometric map lays shapes on its ground, while tiles and text stand upright. */
static tiled_point project_step(const tiled_object *object, const kiln_map_grid *grid,
                                tiled_point step) {
    kiln_object_shape shape = object->object.shape;
    if (grid->orientation != KILN_MAP_ISOMETRIC || shape == KILN_SHAPE_TILE ||
        shape == KILN_SHAPE_TEXT) {
        return step;
    }
    return (tiled_point){(step.x - step.y) * (double)grid->width / (double)(2 * grid->height),
                         (step.x + step.y) / 2};
}

/* The cosine and the sine, exact at right angles. */
static tiled_point direction_of(double degrees) {
    tiled_point direction = {cos(degrees * RADIANS_PER_DEGREE), sin(degrees * RADIANS_PER_DEGREE)};
    return fmod(degrees, 90) == 0 ? (tiled_point){round(direction.x), round(direction.y)}
                                  : direction;
}

static void find_bounds(kiln_map_object *object) {
    kiln_point first = object->point_count ? *object->points : (kiln_point){object->x, object->y};
    object->left = object->right = first.x;
    object->bottom = object->top = first.y;
    for (uint32_t i = 1; i < object->point_count; i++) {
        object->left = fminf(object->left, object->points[i].x);
        object->right = fmaxf(object->right, object->points[i].x);
        object->bottom = fminf(object->bottom, object->points[i].y);
        object->top = fmaxf(object->top, object->points[i].y);
    }
}

static uint64_t size_of(const kiln_map_object *object) {
    const char *const texts[] = {object->name.text, object->class_name.text, object->text};
    uint64_t size = sizeof *object + object->point_count * sizeof *object->points +
                    properties_size(object->properties) + properties_size(object->text_style);
    for (size_t i = 0; i < KILN_COUNT(texts); i++) {
        size += texts[i] ? strlen(texts[i]) : 0;
    }
    return size;
}

static float reach_of(const kiln_map_object *object) {
    return fmaxf(fmaxf(fmaxf(-object->left, object->right), fmaxf(-object->bottom, object->top)),
                 fmaxf(fabsf(object->x), fabsf(object->y)));
}

bool tiled_object_place(art *art, const json *node, const tiled_object *object,
                        const kiln_map_grid *grid, kiln_point offset, float farthest,
                        kiln_map_object *placed) {
    *placed = object->object;
    placed->point_count = has_outline(placed->shape)          ? object->outline_count
                          : placed->shape == KILN_SHAPE_POINT ? 1
                                                              : 4;
    if (!art_spend(art, size_of(placed))) {
        return false;
    }
    kiln_point origin = kiln_grid_from_pixels(grid, object->position.x, object->position.y);
    placed->x = origin.x + offset.x;
    placed->y = origin.y + offset.y;
    placed->width = (float)object->size.x;
    placed->height = (float)object->size.y;
    placed->rotation = (float)(0 - object->degrees * RADIANS_PER_DEGREE);
    tiled_point turn = direction_of(object->degrees);
    kiln_point *points = arena_new(&art->arena, kiln_point, placed->point_count);
    for (uint32_t i = 0; i < placed->point_count; i++) {
        tiled_point step = project_step(object, grid, own_point(object, i));
        points[i] = (kiln_point){(float)(placed->x + (step.x * turn.x - step.y * turn.y)),
                                 (float)(placed->y - (step.x * turn.y + step.y * turn.x))};
    }
    placed->points = points;
    find_bounds(placed);
    if (reach_of(placed) > farthest) {
        json_report(node, CODE_LIMIT, "this object reaches farther than the limit of %.0f pixels",
                    (double)farthest);
    }
    return true;
}

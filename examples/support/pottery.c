#include "examples/support/pottery.h"

#include "examples/support/meshes.h"

#include <cglm/affine.h>
#include <stdio.h>
#include <string.h>

#define COUNT(array) ((uint32_t)(sizeof(array) / sizeof((array)[0])))

enum {
    SHADOW_MAP_SIDE = 2048
};

typedef enum shape {
    BALL,
    STAND,
    VASE,
    JAR,
    BOTTLE,
    BOWL,
    CUP,
    FLASK,
    RING,
    FLOOR
} shape;

/* clang-format off */
static const profile profiles[] = {
    [BALL] = {6, {{0, -1}, {.414f, -1}, {1, -.414f}, {1, .414f}, {.414f, 1}, {0, 1}}},
    [STAND] = {5, {{1, 0}, {1, .88f}, {1, 1}, {.96f, 1}, {0, 1}}},
    [VASE] = {11, {{.2f, 0}, {.22f, .05f}, {.3f, .35f}, {.52f, .9f}, {.44f, 1.22f}, {.12f, 1.33f},
                   {.12f, 1.5f}, {.23f, 1.6f}, {.19f, 1.62f}, {.09f, 1.52f}, {.09f, 1.2f}}},
    [JAR] = {10, {{.24f, 0}, {.26f, .04f}, {.56f, .26f}, {.58f, .64f}, {.26f, .84f}, {.25f, .9f},
                  {.32f, .96f}, {.26f, .98f}, {.2f, .88f}, {.3f, .6f}}},
    [BOTTLE] = {10, {{.17f, 0}, {.19f, .03f}, {.38f, .2f}, {.34f, .52f}, {.08f, .75f},
                     {.05f, 1.28f}, {.11f, 1.38f}, {.08f, 1.4f}, {.035f, 1.3f}, {.035f, 1}}},
    [BOWL] = {9, {{.2f, 0}, {.19f, .06f}, {.44f, .12f}, {.58f, .36f}, {.585f, .41f}, {.55f, .39f},
                  {.42f, .17f}, {.16f, .1f}, {0, .1f}}},
    [CUP] = {9, {{.3f, 0}, {.3f, .08f}, {.5f, .16f}, {.52f, .84f}, {.52f, .92f}, {.46f, .92f},
                 {.45f, .8f}, {.44f, .2f}, {0, .2f}}},
    [FLASK] = {9, {{0, .01f}, {.3f, .01f}, {.52f, .2f}, {.52f, .62f}, {.12f, .88f}, {.1f, 1.2f},
                   {.17f, 1.26f}, {.15f, 1.3f}, {.08f, 1.27f}}},
    [RING] = {6, {{.8f, -.2f}, {1, -.2f}, {1, .2f}, {.6f, .2f}, {.6f, -.2f}, {.8f, -.2f}}},
};

typedef struct piece {
    shape shape;
    float position[3];
    float width, height;
    uint32_t color; /* sRGB */
    uint32_t foot;  /* the colour below `dip`, where the glaze stops */
    float dip;
} piece;

static const piece pots[] = {
    {STAND, {0, 0, 0}, 3.1f, .16f, 0x94806C, 0x94806C, 2},
    {STAND, {.1f, .16f, -.75f}, 1.15f, .42f, 0xAD9A84, 0xAD9A84, 2},
    {STAND, {-1.6f, .16f, -.2f}, .62f, .22f, 0xAD9A84, 0xAD9A84, 2},
    {VASE, {-.15f, .58f, -.8f}, 1.25f, 1.25f, 0x1F4FA8, 0xE8DCC4, .42f},
    {BOTTLE, {.78f, .58f, -.55f}, .8f, .85f, 0xF0E6D2, 0xB5653A, .16f},
    {JAR, {-1.6f, .38f, -.2f}, 1.1f, 1.1f, 0x5FB3A1, 0x9C5A38, .26f},
    {BOTTLE, {1.85f, .16f, -.75f}, 1.25f, 1.3f, 0xB3261E, 0x3A2420, .17f},
    {BOWL, {-.45f, .16f, 1.55f}, 1.15f, 1.1f, 0xE9A426, 0xB5653A, .06f},
    {CUP, {-1.75f, .16f, 1.25f}, .42f, .42f, 0xF0E6D2, 0x1F4FA8, .42f},
    {CUP, {-2.25f, .16f, .75f}, .36f, .4f, 0xB3261E, 0xE8DCC4, .35f},
    {JAR, {2.3f, .16f, .55f}, .58f, .58f, 0x23727F, 0xE8DCC4, .3f},
    {JAR, {-5.1f, 0, -5.5f}, 1.35f, 1.5f, 0x9C5A38, 0x9C5A38, 2},
    {VASE, {5.6f, 0, -6}, 1.3f, 1.1f, 0x9C5A38, 0x9C5A38, 2},
};

static const piece glassware[] = {
    {FLASK, {1.05f, .16f, 1.15f}, .95f, .95f, 0x58D6C4, 0, 0},
    {BALL, {.5f, .38f, 2.2f}, .22f, .22f, 0x4A78FF, 0, 0},
    {RING, {1.8f, .23f, 1.85f}, .33f, .33f, 0xFF5A1E, 0, 0},
};

/* Each is a point light too. */
static const piece lamps[] = {
    {BALL, {-.55f, .9f, 1.5f}, .42f, .42f, 0xFFB45E, 0, 0},
    {BALL, {-2.2f, 1.85f, .45f}, .38f, .38f, 0xFF8A5C, 0, 0},
    {BALL, {1.2f, 2.35f, -.1f}, .32f, .32f, 0xFFD08A, 0, 0},
    {BALL, {2.6f, 1.3f, .45f}, .38f, .38f, 0x6FD0FF, 0, 0},
};
/* clang-format on */

/* The faces of examples/forward's sky have their glow in this direction. */
static const kiln_light sun = {.position = {-.78f, .42f, .3f}, .color = {2.5f, 1.75f, 1.15f}};

static void report_skipped(void *user, uint32_t object, const kiln_error *error) {
    pottery *self = user;
    if (self->reported_generation != self->generation) {
        self->reported_generation = self->generation;
        fprintf(stderr, "object %u is not drawn: %s\n", object, error->message);
    }
}

bool pottery_open(pottery *self, kiln_device *device, kiln_error *error) {
    const kiln_forward_options options = {.skipped = report_skipped, .user = self};
    *self = (pottery){.forward = kiln_forward_create(device, &options, error)};
    for (shape i = 0; self->forward && i <= FLOOR; i++) {
        self->shapes[i] =
            i == FLOOR ? mesh_floor(device, 60, error) : mesh_turn(device, &profiles[i], error);
        if (!self->shapes[i]) {
            return false;
        }
    }
    const kiln_target_options map = {
        .name = "shadow map", .width = SHADOW_MAP_SIDE, .height = SHADOW_MAP_SIDE, .depth = true};
    self->shadow_map = self->forward ? kiln_target_create(device, &map, error) : NULL;
    return self->shadow_map != NULL;
}

void pottery_close(pottery *self) {
    for (int i = 0; i < POTTERY_SHAPES; i++) {
        kiln_release(self->shapes[i]);
    }
    kiln_release(self->shadow_map);
    kiln_forward_destroy(self->forward);
}

static kiln_value linear_color(uint32_t srgb, float alpha) {
    kiln_value color = kiln_vec4(0, 0, 0, alpha);
    for (int i = 0; i < 3; i++) {
        color.as.floats[i] = powf((float)(srgb >> (16 - 8 * i) & 0xFF) / 255, 2.2f);
    }
    return color;
}

/* A material that the catalogue lacks is NULL, and the pipeline then reports the object. */
static void place(pottery *self, const kiln_generation *assets, const char *material,
                  const piece *pieces, uint32_t count) {
    for (const piece *item = pieces; item < pieces + count; item++) {
        uint32_t index = self->scene.object_count++;
        mat4 model;
        glm_scale_make(model, (vec3){item->width, item->height, item->width});
        memcpy(model[3], item->position, sizeof item->position);
        memcpy(self->models[index], model, sizeof model);
        kiln_argument *colors = self->colors[index];
        colors[0] = (kiln_argument){kiln_id_of("base_color"), linear_color(item->color, 1)};
        colors[1] = (kiln_argument){kiln_id_of("foot"), linear_color(item->foot, item->dip)};
        self->objects[index] = (kiln_forward_object){
            .geometry = self->shapes[item->shape],
            .material = kiln_generation_find_material(assets, kiln_id_of(material), NULL),
            .model = self->models[index],
            .arguments = colors,
            .argument_count = item->foot    ? 2
                              : item->color ? 1
                                            : 0,
        };
    }
}

static void place_lamps(pottery *self, const kiln_generation *assets) {
    self->lights[self->scene.light_count++] = sun;
    for (uint32_t i = 0; i < COUNT(lamps); i++) {
        piece lamp = lamps[i];
        lamp.position[1] += .07f * sinf((float)self->scene.time_ms * .0013f + 2 * (float)i);
        kiln_light *light = &self->lights[self->scene.light_count++];
        light->range = 2.3f;
        glm_vec3_copy(lamp.position, light->position);
        glm_vec3_scale(linear_color(lamp.color, 1).as.floats, .85f, light->color);
        place(self, assets, "pottery:lamp", &lamp, 1);
    }
}

/* A pass of the application's own: the scene from the sun, by its materials' "shadow" passes. */
static bool draw_shadows(pottery *self, kiln_frame *frame, kiln_error *error) {
    kiln_camera from_sun = kiln_camera_3d(0, 0);
    vec3 eye;
    glm_vec3_scale_as((float *)sun.position, 60, eye);
    kiln_camera_look_at(&from_sun, eye, GLM_VEC3_ZERO);
    kiln_forward_scene scene = self->scene;
    scene.camera = &from_sun;
    const kiln_surface surface = {.target = self->shadow_map, .clear.buffers = KILN_CLEAR_DEPTH};
    const kiln_forward_step step = {kiln_id_of("shadow"), KILN_SELECT_ALL};
    if (!kiln_camera_set_perspective(&from_sun, (kiln_perspective){17, 45, 85}, error) ||
        !kiln_forward_draw_steps(self->forward, frame, &scene, &surface, &step, 1, error)) {
        return false;
    }
    mat4 projection;
    mat4 view;
    memcpy(projection, from_sun.projection, sizeof projection);
    memcpy(view, from_sun.view, sizeof view);
    glm_mat4_mul(projection, view, view);
    const kiln_texture *depth = kiln_target_get_info(self->shadow_map)->depth;
    self->shadow_arguments[0] =
        (kiln_argument){kiln_id_of("shadow_matrix"), kiln_mat4((float *)view)};
    self->shadow_arguments[1] = (kiln_argument){kiln_id_of("shadow_map"), kiln_image(depth, NULL)};
    self->scene.arguments = self->shadow_arguments;
    self->scene.argument_count = COUNT(self->shadow_arguments);
    return true;
}

bool pottery_arrange(pottery *self, const kiln_generation *assets, kiln_camera *camera,
                     float seconds, kiln_frame *frame, kiln_error *error) {
    self->generation = kiln_generation_get_number(assets);
    self->scene = (kiln_forward_scene){.camera = camera,
                                       .objects = self->objects,
                                       .lights = self->lights,
                                       .ambient = {.13f, .15f, .26f},
                                       .time_ms = seconds * 1000};
    place(self, assets, "pottery:glaze", pots, COUNT(pots));
    self->pot_count = self->scene.object_count;
    place(self, assets, "pottery:tiles", &(piece){.shape = FLOOR, .width = 1, .height = 1}, 1);
    place(self, assets, "pottery:glass", glassware, COUNT(glassware));
    place_lamps(self, assets);
    place(self, assets, "pottery:sky", &(piece){.shape = BALL, .width = 1, .height = 1}, 1);

    float angle = .5f * sinf(seconds * .2f);
    kiln_camera_look_at(camera, (vec3){9 * sinf(angle), 2.3f, 9 * cosf(angle)}, (vec3){0, .98f, 0});
    return kiln_camera_set_perspective(camera, (kiln_perspective){29, .5f, 100}, error) &&
           draw_shadows(self, frame, error);
}

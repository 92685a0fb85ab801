/* The stock styles, on a 3D scene and on a 2D one. examples/stylize has only links: to the styles,
 * and to the materials of the forward example. */
#include "examples/support/example.h"
#include "examples/support/pottery.h"

#include <kiln/stylize.h>

#include <math.h>
#include <stdio.h>
#include <string.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

typedef enum style {
    TOON,
    OUTLINE,
    TRAILS,
    BLOOM,
    PIXELATE,
    STYLE_COUNT
} style;

static const struct {
    const char *name;
    int key;
} styles[STYLE_COUNT] = {
    {"toon", GLFW_KEY_T},  {"outline", GLFW_KEY_O},  {"trails", GLFW_KEY_R},
    {"bloom", GLFW_KEY_B}, {"pixelate", GLFW_KEY_P},
};

enum {
    VIEW_COUNT = 4,
    STAGE_COUNT = KILN_STAGE_AFTER_TONEMAP + 1,
};

/* Each view has targets and history of its own, and so a scheduler of its own. */
typedef struct view {
    bool flat;
    bool uses[STYLE_COUNT];
    kiln_scheduler *scheduler;
} view;

typedef struct gallery {
    example app;
    pottery wares;
    kiln_camera eye;
    double seconds;
    kiln_style_instance *instances[STYLE_COUNT];
    kiln_recipe *recipes[STAGE_COUNT];
    view views[VIEW_COUNT];
    view *enlarged; /* or NULL */
} gallery;

/* ---- The 3D scene ---- */

static bool draw_wares(gallery *self, kiln_frame *frame, const kiln_target *target,
                       kiln_forward_step step, kiln_error *error) {
    return kiln_forward_draw_steps(self->wares.forward, frame, &self->wares.scene,
                                   &(kiln_surface){.target = target}, &step, 1, error);
}

static bool draw_opaque(void *self, kiln_frame *frame, const kiln_target *target,
                        kiln_error *error) {
    return draw_wares(self, frame, target, (kiln_forward_step){.objects = KILN_SELECT_OPAQUE},
                      error);
}

static bool draw_glass(void *self, kiln_frame *frame, const kiln_target *target,
                       kiln_error *error) {
    return draw_wares(self, frame, target, (kiln_forward_step){.objects = KILN_SELECT_TRANSPARENT},
                      error);
}

static bool draw_normals(void *self, kiln_frame *frame, const kiln_target *target,
                         kiln_error *error) {
    return draw_wares(self, frame, target,
                      (kiln_forward_step){kiln_id_of("normals"), KILN_SELECT_OPAQUE}, error);
}

/* The stands keep their own material, which takes shadows. */
static void restyle_pots(pottery *wares, const kiln_restyle *look) {
    for (uint32_t i = 0; i < wares->pot_count; i++) {
        bool stand = wares->objects[i].geometry == wares->objects[0].geometry;
        wares->objects[i].restyle = stand ? NULL : look;
    }
}

/* ---- The 2D scene ---- */

static bool draw_yard(const gallery *self, kiln_pass *pass, kiln_error *error) {
    static const float grass[] = {.1f, .2f, .2f, 1};
    static const struct {
        const char *sheet;
        uint32_t cell;
        float x, y;
    } things[] = {
        {"world:tree", 4, -108, 26}, {"world:tree", 4, 108, 26}, {"world:tree", 0, 84, 24},
        {"world:house", 0, -66, 24}, {"world:tree", 2, 58, 20},  {"world:kiln", 0, 10, 14},
        {"world:prop", 5, 40, 12},   {"world:prop", 4, -18, 10}, {"world:hero", 14, 58, 6},
        {"world:plant", 8, 96, 4},   {"world:plant", 0, -60, 2}, {"world:plant", 7, -100, 2},
    };
    const kiln_generation *assets = self->app.assets;
    const kiln_placement ground = {.x = -500, .stretch_x = 1000, .stretch_y = 34, .tint = grass};
    const kiln_paint paint = {
        .material = kiln_generation_find_material(assets, kiln_id_of("fx:sprite"), error)};
    bool ok = paint.material && kiln_pass_add_image(pass, kiln_device_get_white(self->app.device),
                                                    &ground, NULL, error);
    for (size_t i = 0; ok && i < COUNT(things); i++) {
        const kiln_sheet *sheet =
            kiln_generation_find_sheet(assets, kiln_id_of(things[i].sheet), error);
        const kiln_placement at = {.x = things[i].x, .y = things[i].y};
        ok = sheet && kiln_pass_add_sprite(pass, sheet, things[i].cell, &at, &paint, error);
    }
    return ok;
}

/* Tints above 1 survive until the tonemap, and are what the trails and the bloom pick out. */
static bool draw_sparks(const gallery *self, kiln_pass *pass, kiln_error *error) {
    static const float colors[][3] = {{9, 3, .7f}, {8, 5.5f, 1.2f}, {9, 1.2f, 2}, {1, 4.5f, 9}};
    const double lifetime = 3.2;
    bool ok = true;
    for (size_t i = 0; ok && i < 36; i++) {
        float age = (float)fmod(self->seconds + lifetime * 0.618 * (double)i, lifetime);
        float angle = .75f * sinf(2.4f * (float)i), speed = 46 + 8 * cosf(7 * (float)i);
        float heat = 1 - .85f * age / (float)lifetime;
        const float *color = colors[i % COUNT(colors)];
        const kiln_placement at = {
            .x = 10 + speed * sinf(angle) * age,
            .y = 74 + speed * cosf(angle) * age - 13 * age * age,
            .scale = 1.25f,
            .tint = (float[]){color[0] * heat, color[1] * heat, color[2] * heat, 1},
        };
        ok = kiln_pass_add_image(pass, kiln_device_get_white(self->app.device), &at, NULL, error);
    }
    return ok;
}

static bool draw_night(void *user, kiln_frame *frame, const kiln_target *target,
                       kiln_error *error) {
    const gallery *self = user;
    kiln_camera camera = self->app.camera;
    float zoom = (float)camera.height / 135;
    kiln_camera_pan(&camera, -(float)camera.width / zoom / 2, 0, zoom);
    const kiln_pass_options options = {target, .camera = &camera};
    kiln_pass *pass = kiln_frame_begin_pass(frame, &options, error);
    return pass && draw_yard(self, pass, error) && draw_sparks(self, pass, error);
}

/* ---- Views ---- */

/* A recipe takes one stage, so the view's styles are dealt out by theirs. */
static bool compile_stage(gallery *self, const view *shown, kiln_effect_stage stage,
                          kiln_effect_chain *chain) {
    kiln_style_instance *chosen[STYLE_COUNT];
    uint32_t count = 0;
    for (style i = 0; i < STYLE_COUNT; i++) {
        const kiln_style_info *info =
            kiln_style_instance_find_style(self->instances[i], self->app.assets, NULL);
        bool drawable = info && info->pass_count > 0 &&
                        !(shown->flat && (kiln_style_reads(info, KILN_INPUT_DEPTH) ||
                                          kiln_style_reads(info, KILN_INPUT_NORMALS)));
        if (shown->uses[i] && drawable && info->stage == stage) {
            chosen[count++] = self->instances[i];
        }
    }
    return kiln_recipe_compile(self->recipes[stage], self->app.assets, chosen, count, chain,
                               &self->app.error);
}

/* Each scene is drawn at the window's size, so in a quarter of it a pixel has four samples. */
static bool draw_view(gallery *self, const view *shown, kiln_rect area) {
    example *app = &self->app;
    kiln_effect_chain chains[STAGE_COUNT];
    for (kiln_effect_stage stage = 0; stage <= KILN_STAGE_AFTER_TONEMAP; stage++) {
        if (!compile_stage(self, shown, stage, &chains[stage])) {
            return false;
        }
    }
    kiln_restyle toon;
    bool has_toon = kiln_style_instance_get_mesh(self->instances[TOON], app->assets, &toon, NULL);
    const kiln_scene flat = {.opaque = draw_night, .background = {.05f, .05f, .14f, 1}};
    const kiln_scene solid = {
        .opaque = draw_opaque,
        .transparent = draw_glass,
        .normals = draw_normals,
        .depth = true,
        .camera = &self->eye,
        .tonemap = KILN_TONEMAP_FILMIC,
        .exposure = .7f,
        .encode_srgb = true,
    };
    kiln_scene scene = shown->flat ? flat : solid;
    scene.viewport = area;
    scene.width = (uint32_t)app->camera.width;
    scene.height = (uint32_t)app->camera.height;
    scene.time_ms = self->seconds * 1000;
    scene.user = self;
    scene.chains = chains;
    scene.chain_count = STAGE_COUNT;
    restyle_pots(&self->wares, has_toon && shown->uses[TOON] ? &toon : NULL);
    bool drawn = kiln_scheduler_record(shown->scheduler, app->frame, &scene, &app->error);
    restyle_pots(&self->wares, NULL);
    return drawn;
}

static bool draw_label(example *app, const view *shown, kiln_rect area) {
    static const float shade[] = {.04f, .03f, .08f, .7f};
    char text[128];
    int length = snprintf(text, sizeof text, "%s", shown->flat ? "2D" : "3D");
    for (style i = 0; i < STYLE_COUNT; i++) {
        if (shown->uses[i]) {
            length +=
                snprintf(text + length, sizeof text - (size_t)length, " + %s", styles[i].name);
        }
    }
    const kiln_font *font =
        kiln_generation_find_font(app->assets, kiln_id_of("ui:body"), &app->error);
    kiln_pass *pass = kiln_frame_begin_pass(
        app->frame, &(kiln_pass_options){.camera = &app->camera}, &app->error);
    if (!font || !pass) {
        return false;
    }
    float width = kiln_text_measure(kiln_font_get_info(font), text, strlen(text)).width;
    const kiln_placement plate = {(float)area.x, (float)(app->camera.height - area.y - 28),
                                  .stretch_x = width + 20, .stretch_y = 28, .tint = shade};
    const kiln_placement start = {.x = plate.x + 10, .y = plate.y + 9};
    return kiln_pass_add_image(pass, kiln_device_get_white(app->device), &plate, NULL,
                               &app->error) &&
           kiln_pass_add_text(pass, font, text, &start, NULL, &app->error);
}

/* A screenshot has no frames before it to leave trails, so they are drawn now. */
static bool catch_up(gallery *self, const view *shown, kiln_rect area) {
    view trails_alone = {shown->flat, {[TRAILS] = true}, shown->scheduler};
    double now = self->seconds;
    bool ok = true;
    for (int before = 24; ok && before > 0; before--) {
        self->seconds = now - before / 60.0;
        ok = draw_view(self, &trails_alone, area);
    }
    self->seconds = now;
    return ok;
}

static bool draw(gallery *self) {
    example *app = &self->app;
    uint32_t width = (uint32_t)app->camera.width, height = (uint32_t)app->camera.height;
    bool screenshot = app->command.headless && app->number > 1;
    self->seconds = app->time_ms / 1000;
    bool ok =
        kiln_camera_set_size(&self->eye, app->camera.width, app->camera.height, &app->error) &&
        pottery_arrange(&self->wares, app->assets, &self->eye, (float)self->seconds, app->frame,
                        &app->error) &&
        kiln_camera_set_perspective(&self->eye, (kiln_perspective){23, .5f, 100}, &app->error);
    for (uint32_t i = 0; ok && i < VIEW_COUNT; i++) {
        const view *shown = &self->views[i];
        kiln_rect area = {(int32_t)(i % 2 * width / 2), (int32_t)(i / 2 * height / 2),
                          (width + 1) / 2, (height + 1) / 2};
        area = self->enlarged ? (kiln_rect){0} : area;
        if (!self->enlarged || self->enlarged == shown) {
            ok = (!screenshot || !shown->uses[TRAILS] || catch_up(self, shown, area)) &&
                 draw_view(self, shown, area) && draw_label(app, shown, area);
        }
    }
    return ok;
}

static void read_keys(gallery *self) {
    for (int i = 0; i < VIEW_COUNT; i++) {
        view *each = &self->views[i];
        if (example_was_pressed(&self->app, GLFW_KEY_1 + i)) {
            self->enlarged = self->enlarged == each ? NULL : each;
        }
        for (style n = 0; n < STYLE_COUNT; n++) {
            bool visible = !self->enlarged || self->enlarged == each;
            bool applies = !each->flat || (n != TOON && n != OUTLINE);
            each->uses[n] ^= visible && applies && example_was_pressed(&self->app, styles[n].key);
        }
    }
}

/* ---- Setting up ---- */

static bool set(gallery *self, style which, const char *key, kiln_value value) {
    return kiln_style_instance_set(self->instances[which], self->app.assets, kiln_id_of(key), value,
                                   &self->app.error);
}

static bool open_gallery(gallery *self) {
    kiln_error *error = &self->app.error;
    bool ok = pottery_open(&self->wares, self->app.device, error);
    for (style i = 0; ok && i < STYLE_COUNT; i++) {
        char id[32];
        snprintf(id, sizeof id, "stock:%s", styles[i].name);
        self->instances[i] = kiln_style_instance_create(kiln_id_of(id), NULL, error);
        ok = self->instances[i];
    }
    for (int i = 0; ok && i < STAGE_COUNT; i++) {
        self->recipes[i] = kiln_recipe_create(NULL, error);
        ok = self->recipes[i];
    }
    for (int i = 0; ok && i < VIEW_COUNT; i++) {
        self->views[i].scheduler = kiln_scheduler_create(self->app.device, error);
        ok = self->views[i].scheduler;
    }
    return ok && set(self, OUTLINE, "width", kiln_int(3)) &&
           set(self, OUTLINE, "reach", kiln_float(20)) &&
           set(self, PIXELATE, "size", kiln_int(6)) &&
           set(self, PIXELATE, "dither", kiln_float(.4f)) &&
           set(self, BLOOM, "threshold", kiln_float(.8f)) &&
           set(self, TRAILS, "threshold", kiln_float(1.1f)) &&
           set(self, TRAILS, "half_life", kiln_float(.1f)) &&
           set(self, BLOOM, "strength", kiln_float(2));
}

static void close_gallery(gallery *self) {
    for (int i = 0; i < VIEW_COUNT; i++) {
        kiln_scheduler_destroy(self->views[i].scheduler);
    }
    for (int i = 0; i < STAGE_COUNT; i++) {
        kiln_recipe_destroy(self->recipes[i]);
    }
    for (style i = 0; i < STYLE_COUNT; i++) {
        kiln_style_instance_destroy(self->instances[i]);
    }
    pottery_close(&self->wares);
}

int main(int count, char **words) {
    const example_options options = {
        .summary = "Shows the stock styles in four views. 1 to 4 enlarge a view, and go back.\n"
                   "T, O, R, B and P switch toon, outline, trails, bloom and pixelate.\n"
                   "To edit a style live, run\n"
                   "  manifestc watch examples/stylize -o build/examples/stylize.kcat\n"
                   "and save a file of styles/graphics/stock, such as outline.frag.\n",
        .catalogue = "stylize",
        .over_assets = true,
        .still_ms = 1000,
    };
    gallery self = {
        .eye = kiln_camera_3d(0, 0),
        .views = {{.uses = {[TOON] = true, [OUTLINE] = true}},
                  {.uses = {[BLOOM] = true}},
                  {.uses = {[PIXELATE] = true}},
                  {.uses = {[TRAILS] = true, [BLOOM] = true}, .flat = true}},
    };
    bool running = example_start(&self.app, count, words, &options) && open_gallery(&self);
    while (running && example_next_frame(&self.app)) {
        read_keys(&self);
        running = draw(&self) || example_carry_on(&self.app);
    }
    close_gallery(&self);
    return example_finish(&self.app);
}

/* A small platform game: a fox gathers embers to light a kiln. The level, its collision shapes and
 * its spawn points come from Tiled; the fox's clips, hit box and footsteps come from Aseprite. All
 * are found anew in each frame, so saving any of them changes the running game. */
#include "examples/support/example.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
    WIDTH = 320,
    HEIGHT = 180,
    MAX_EMBERS = 256,
    MAX_PUFFS = 16,
};

/* Lengths are in pixels, and speeds in pixels a second. */
#define RUN_SPEED 90.0f
#define JUMP_SPEED 270.0f
#define GRAVITY 640.0f
#define TICK_MS 8.0
#define LATE_JUMP_MS 80.0 /* he may still jump for this long after he leaves a ledge */

typedef struct controls {
    int run; /* -1, 0 or 1 */
    bool jump;
} controls;

typedef struct fox {
    kiln_placement at;
    float rise; /* his speed upwards */
    double airborne_ms;
    bool jump_held;
    kiln_cursor cursor;
    uint32_t cell;
} fox;

typedef struct puff {
    kiln_id clip;
    kiln_placement at;
    double born_ms;
} puff;

typedef struct game {
    /* Lent by this frame's generation. */
    const kiln_catalogue *catalogue;
    const kiln_map *map;
    const kiln_map_info *level;
    const kiln_map_layer *ground;
    const kiln_map_object *start;
    const kiln_sheet *hero, *ember, *puff, *panel;
    const kiln_font *font;

    /* The game's own. It points at no asset, so it outlives a reload. */
    double time_ms;
    fox fox;
    kiln_tile_edits *broken;
    uint32_t taken[MAX_EMBERS], taken_count; /* the embers' IDs in Tiled */
    puff puffs[MAX_PUFFS];
    uint32_t puff_count, footsteps, bricks;
} game;

static bool find_assets(game *g, const kiln_generation *assets, kiln_error *error) {
    g->catalogue = kiln_generation_get_catalogue(assets);
    g->map = kiln_generation_find_map(assets, kiln_id_of("game:valley"), error);
    g->level = g->map ? kiln_map_get_info(g->map) : NULL;
    return g->map && (g->ground = kiln_map_find_layer(g->level, kiln_id_of("ground"), error)) &&
           (g->start = kiln_map_find_object(g->level, kiln_id_of("start"), error)) &&
           (g->hero = kiln_generation_find_sheet(assets, kiln_id_of("game:hero"), error)) &&
           (g->ember = kiln_generation_find_sheet(assets, kiln_id_of("game:ember"), error)) &&
           (g->puff = kiln_generation_find_sheet(assets, kiln_id_of("game:puff"), error)) &&
           (g->panel = kiln_generation_find_sheet(assets, kiln_id_of("game:panel"), error)) &&
           (g->font = kiln_generation_find_font(assets, kiln_id_of("game:capitals"), error));
}

/* ---- Playing ---- */

static void add_puff(game *g, const char *clip, float x, float y) {
    g->puffs[g->puff_count++ % MAX_PUFFS] = (puff){kiln_id_of(clip), {.x = x, .y = y}, g->time_ms};
}

/* The slice named "hit" in the sprite's file, where the sprite stands. */
static bool find_hit_box(const kiln_sheet *sheet, uint32_t cell, kiln_placement at, kiln_box *box,
                         kiln_error *error) {
    return kiln_sheet_find_box(kiln_sheet_get_info(sheet), cell, kiln_id_of("hit"), &at, box,
                               error);
}

/* Whether the fox, whose own box is `body`, is in any collision shape of the ground. */
static bool collides(const game *g, const kiln_box *body, kiln_collider *solid) {
    kiln_area_search search = {.map = g->level,
                               .layer = g->ground,
                               .left = g->fox.at.x + body->left,
                               .bottom = g->fox.at.y + body->bottom,
                               .right = g->fox.at.x + body->right,
                               .top = g->fox.at.y + body->top,
                               .edits = g->broken,
                               .catalogue = g->catalogue};
    return kiln_collider_next(&search, solid);
}

/* A tile of the class "brick" breaks when his head hits it. */
static bool bump(game *g, const kiln_collider *solid, kiln_error *error) {
    const kiln_cell_note *note = kiln_map_get_note(g->level, g->catalogue, solid->tile);
    if (note->class_name.hash != kiln_id_of("brick").hash) {
        return true;
    }
    g->bricks++;
    add_puff(g, "sparks", (solid->left + solid->right) / 2, solid->bottom);
    return kiln_tile_edits_set(g->broken, g->level, g->ground, solid->column, solid->row, 0, error);
}

static void steer(fox *self, controls input, double ms) {
    if (input.jump && !self->jump_held && self->airborne_ms < LATE_JUMP_MS) {
        self->rise = JUMP_SPEED;
        self->airborne_ms = LATE_JUMP_MS;
    }
    self->jump_held = input.jump;
    self->airborne_ms += ms;
    self->at.flip_x = input.run ? input.run < 0 : self->at.flip_x;
    const float pull = self->rise > 0 && !input.jump ? 3 * GRAVITY : GRAVITY; /* a tap is a hop */
    self->rise = fmaxf(self->rise - pull * (float)ms / 1000, -JUMP_SPEED);
}

/* One axis at a time, so that he slides along walls. */
static bool move(game *g, const kiln_box *body, float across, float up, kiln_error *error) {
    fox *self = &g->fox;
    kiln_collider solid;
    if (collides(g, body, &solid)) { /* a new version of the level has buried him */
        self->at.y = solid.top - body->bottom;
        return true;
    }
    self->at.x = fmaxf(fminf(self->at.x + across, g->level->right - body->right), -body->left);
    if (collides(g, body, &solid)) {
        self->at.x = across > 0 ? solid.left - body->right : solid.right - body->left;
    }
    self->at.y += up;
    if (!collides(g, body, &solid)) {
        return true;
    }
    self->rise = 0;
    if (up > 0) {
        self->at.y = solid.bottom - body->top;
        return bump(g, &solid, error);
    }
    self->at.y = solid.top - body->bottom;
    self->airborne_ms = 0;
    return true;
}

static bool animate(game *g, controls input, double ms, kiln_error *error) {
    fox *self = &g->fox;
    const kiln_sheet_info *sheet = kiln_sheet_get_info(g->hero);
    const char *tag = input.run ? "run" : "idle";
    const kiln_clip *clip = kiln_sheet_find_clip(
        sheet, kiln_id_of(self->airborne_ms < LATE_JUMP_MS ? tag : "jump"), (kiln_id){0}, error);
    if (!clip || !kiln_cursor_play(&self->cursor, clip, ms, 1, error)) {
        return false;
    }
    self->cell = kiln_cursor_cell(&self->cursor, clip);
    if (kiln_cursor_passed(&self->cursor, sheet, clip, kiln_id_of("footstep"))) {
        g->footsteps++;
        add_puff(g, "dust", self->at.x, self->at.y);
    }
    return true;
}

static kiln_map_search search_embers(const game *g) {
    return (kiln_map_search){.map = g->level, .class_name = kiln_id_of("ember")};
}

/* The next that he has not taken, or NULL. */
static const kiln_map_object *next_ember(const game *g, kiln_map_search *search) {
    for (const kiln_map_object *ember; (ember = kiln_map_object_next(search));) {
        uint32_t i = 0;
        while (i < g->taken_count && g->taken[i] != ember->id) {
            i++;
        }
        if (i == g->taken_count) {
            return ember;
        }
    }
    return NULL;
}

static bool gather(game *g, const kiln_box *body, kiln_error *error) {
    kiln_map_search search = search_embers(g);
    for (const kiln_map_object *ember; (ember = next_ember(g, &search));) {
        const kiln_placement from_fox = {.x = ember->x - g->fox.at.x, .y = ember->y - g->fox.at.y};
        kiln_box box;
        if (!find_hit_box(g->ember, 0, from_fox, &box, error)) {
            return false;
        }
        if (box.left < body->right && body->left < box.right && box.bottom < body->top &&
            body->bottom < box.top && g->taken_count < MAX_EMBERS) {
            g->taken[g->taken_count++] = ember->id;
            add_puff(g, "sparks", ember->x, ember->y);
        }
    }
    return true;
}

static bool tick(game *g, controls input, double ms, kiln_error *error) {
    if (g->fox.at.y < g->level->bottom - 32) {
        g->fox = (fox){.at = {.x = g->start->x, .y = g->start->y}, .airborne_ms = LATE_JUMP_MS};
    }
    g->time_ms += ms;
    steer(&g->fox, input, ms);
    const float seconds = (float)ms / 1000;
    kiln_box body;
    return animate(g, input, ms, error) &&
           find_hit_box(g->hero, g->fox.cell, (kiln_placement){0}, &body, error) &&
           move(g, &body, (float)input.run * RUN_SPEED * seconds, g->fox.rise * seconds, error) &&
           gather(g, &body, error);
}

static controls read_keys(const host *window) {
    return (controls){
        host_is_key_down(window, GLFW_KEY_RIGHT) - host_is_key_down(window, GLFW_KEY_LEFT),
        host_is_key_down(window, GLFW_KEY_SPACE) || host_is_key_down(window, GLFW_KEY_UP)};
}

/* With no display he waits, runs, breaks a brick and leaps from the bridge. */
static controls read_script(double ms) {
    return (controls){ms > 1000, (ms > 1750 && ms < 2000) || (ms > 2400 && ms < 2800)};
}

/* In ticks too short to carry him through a tile. A window that stalls does not catch up. */
static bool play(game *g, example *app) {
    const bool scripted = app->command.headless;
    double left_ms = fmin(app->step_ms, scripted ? 60000 : 100);
    do {
        const controls input = scripted ? read_script(g->time_ms) : read_keys(app->host);
        if (!tick(g, input, fmin(left_ms, TICK_MS), &app->error)) {
            return false;
        }
        left_ms -= TICK_MS;
    } while (left_ms > 0);
    return true;
}

/* ---- Drawing ---- */

static bool draw_cast(const game *g, kiln_pass *pass, kiln_error *error) {
    bool drawn = true;
    kiln_map_search search = search_embers(g);
    for (const kiln_map_object *ember; drawn && (ember = next_ember(g, &search));) {
        const kiln_animation burn = {kiln_id_of("burn"), .time_ms = g->time_ms + 170.0 * ember->id};
        const kiln_placement at = {.x = ember->x, .y = ember->y};
        drawn = kiln_pass_add_animation(pass, g->ember, &burn, &at, NULL, error);
    }
    for (uint32_t i = 0; drawn && i < g->puff_count && i < MAX_PUFFS; i++) {
        /* These clips play once, and end on a blank frame. */
        const puff *one = &g->puffs[i];
        const kiln_animation fade = {one->clip, .time_ms = g->time_ms - one->born_ms};
        drawn = kiln_pass_add_animation(pass, g->puff, &fade, &one->at, NULL, error);
    }
    return drawn && kiln_pass_add_sprite(pass, g->hero, g->fox.cell, &g->fox.at, NULL, error);
}

/* The cast goes between the layers, so that he can fall behind the water. */
static bool draw_level(const game *g, kiln_pass *pass, bool won, kiln_error *error) {
    const kiln_map_layer_choice fire = {kiln_id_of("fire"), .visible = won};
    const kiln_map_drawing back = {.before = kiln_id_of("water"),
                                   .choices = &fire,
                                   .choice_count = 1,
                                   .time_ms = g->time_ms,
                                   .edits = g->broken};
    const kiln_map_drawing front = {.from = back.before, .time_ms = g->time_ms};
    return kiln_pass_add_map(pass, g->map, &back, NULL, error) && draw_cast(g, pass, error) &&
           kiln_pass_add_map(pass, g->map, &front, NULL, error);
}

static bool draw_sign(const game *g, kiln_pass *pass, uint32_t embers, kiln_error *error) {
    char text[48] = "THE KILN IS LIT!";
    if (embers > 0) {
        snprintf(text, sizeof text, "EMBERS TO FIND: %u", embers);
    }
    const kiln_text_size size = kiln_text_measure(kiln_font_get_info(g->font), text, strlen(text));
    const kiln_panel panel = {.width = size.width + 13, .height = 17};
    const kiln_placement corner = {.x = 5, .y = HEIGHT - 22};
    const kiln_placement pen = {.x = corner.x + 7, .y = corner.y + 6};
    return kiln_pass_add_panel(pass, g->panel, 0, &panel, &corner, NULL, error) &&
           kiln_pass_add_text(pass, g->font, text, &pen, NULL, error);
}

static bool draw(const game *g, kiln_frame *frame, host_size window, kiln_error *error) {
    uint32_t embers = 0;
    for (kiln_map_search search = search_embers(g); next_ember(g, &search);) {
        embers++;
    }
    kiln_screen_options view = {window.width, window.height, .width = WIDTH, .height = HEIGHT};
    const kiln_screen overlay = kiln_screen_of(&view);
    view.center = &(kiln_point){g->fox.at.x, g->fox.at.y};
    view.right = g->level->right;
    view.top = g->level->top;
    const kiln_screen world = kiln_screen_of(&view);

    const kiln_pass_options cleared = {.clear = {KILN_CLEAR_COLOR, {0, 0, 0, 1}}};
    kiln_pass *pass = kiln_frame_begin_screen(frame, &world, &cleared, error);
    if (!pass || !draw_level(g, pass, embers == 0, error)) {
        return false;
    }
    pass = kiln_frame_begin_screen(frame, &overlay, &(kiln_pass_options){0}, error);
    return pass && draw_sign(g, pass, embers, error);
}

int main(int count, char **words) {
    const example_options options = {
        .summary = "A platform game. The arrow keys run, and Space jumps. Headless, it plays by\n"
                   "itself and prints how far it got.\n",
        .catalogue = "platformer",
        .still_ms = 2560,
        .recovers = true,
    };
    example app;
    game g = {.fox.at.y = -INFINITY}; /* as if he had fallen, so that he begins at the start */
    bool running = example_start(&app, count, words, &options) &&
                   (g.broken = kiln_tile_edits_create(NULL, &app.error));
    while (running && example_next_frame(&app)) {
        running = (find_assets(&g, app.assets, &app.error) && play(&g, &app) &&
                   draw(&g, app.frame, host_get_size(app.host), &app.error)) ||
                  example_carry_on(&app);
    }
    if (running && app.command.headless) {
        printf("at %.0f, %.0f; footsteps %u, embers %u, bricks %u\n", (double)g.fox.at.x,
               (double)g.fox.at.y, g.footsteps, g.taken_count, g.bricks);
    }
    kiln_tile_edits_destroy(g.broken);
    return example_finish(&app);
}

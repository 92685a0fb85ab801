/* A small game scene: layers of autotiles, animated water, scenery sorted by depth, and a potter
 * who walks. Every asset is found by its ID each frame, so all of it follows a reload. */
#include "examples/support/example.h"

#include <math.h>
#include <string.h>

enum {
    COLUMNS = 30,
    ROWS = 17,
    TILE = 16
};

/* The terrain at the tiles' corners: grass . glade , path # water ~ deep water w bridged water = */
static const char corners[ROWS + 1][COLUMNS + 2] = {
    ",,,,,,,,,,,,,,,,,..~~~..,,,,,,,", //
    ",,,,,,,,,,,,,,,,...~~~..,,,,,,,", //
    ",,,,,,,,..,,,,.....~~~~..,,,,,,", //
    ",,,,,...............~~~...,,,,,", //
    ",,,,................~~~~...,,,,", //
    ",,,..........###....~~~~....,,,", //
    ",,..........#####...~~~~.....,,", //
    ".......##...######..~~~~.......", //
    "...#################====####...", //
    "####################====#######", //
    "###........##......~~~~~....###", //
    "...........##.....~~~~~~~......", //
    "...,,,,,,.###...~~~~www~~~~...,", //
    ",..,,,,,,.##...~~~wwwww~~~~~..,", //
    ",,.,,,,,,......~~wwwww~~~~~~~.,", //
    ",,,...........~~~wwwww~...~~~,,", //
    ",,,,,...,,..~~~~wwwwww~...~~~~,", //
    ",,,,,,,,,,,~~~~wwwwwwww~~~~~~~~", //
};

/* What stands on each tile: a letter of the legend, a fence + or the rest of a building x. */
static const char things[ROWS][COLUMNS + 1] = {
    "  P   O  P   P  O        P  P ", //
    "P   P      O           r     O", //
    "  O    P        P          P  ", //
    "P     xxx  u      u l        P", //
    "   A xxxxx        r      C    ", //
    "P    xxxxx  Lxxx m          M ", //
    "  g UxxHxxU j K a v     s y   ", //
    " d              b    B      g ", //
    "                              ", //
    "                              ", //
    "    y  d pi  p  g        p    ", //
    "  ++++++++    d   r    r   R  ", //
    "  +ffffff+       l  D         ", //
    "  +k kk k    g r          l   ", //
    "O ++++++++  t              r P", //
    "   m      v     l       C     ", //
    " P   u  y g  r                ", //
};

typedef struct scenery {
    const char *sheet;
    const char *orientation; /* the name of its cell, or else */
    const char *clip;        /* what it plays, or else it is cell 0 */
    bool solid;
} scenery;

// clang-format off
static const scenery legend[128] = {
    ['H'] = {"world:house", .solid = true},    ['K'] = {"world:kiln", NULL, "burn", true},
    ['B'] = {"world:bridge"},                  ['D'] = {"world:duck", NULL, "swim"},
    ['O'] = {"world:tree", "oak", NULL, true},    ['A'] = {"world:tree", "apple", NULL, true},
    ['C'] = {"world:tree", "cherry", NULL, true}, ['M'] = {"world:tree", "maple", NULL, true},
    ['P'] = {"world:tree", "pine", NULL, true},   ['u'] = {"world:plant", "bush", NULL, true},
    ['U'] = {"world:plant", "rose-bush", NULL, true},
    ['d'] = {"world:plant", "daisies"},        ['p'] = {"world:plant", "poppies"},
    ['v'] = {"world:plant", "violets"},        ['y'] = {"world:plant", "buttercups"},
    ['g'] = {"world:plant", "grass"},          ['r'] = {"world:plant", "reeds"},
    ['f'] = {"world:plant", "sunflower"},      ['k'] = {"world:prop", "pumpkin"},
    ['R'] = {"world:prop", "boulder", NULL, true}, ['t'] = {"world:prop", "stump", NULL, true},
    ['L'] = {"world:prop", "logs", NULL, true},    ['i'] = {"world:prop", "sign", NULL, true},
    ['s'] = {"world:prop", "stones"},          ['m'] = {"world:prop", "mushrooms"},
    ['j'] = {"world:prop", "jar"},             ['a'] = {"world:prop", "vase"},
    ['b'] = {"world:prop", "bowl"},            ['l'] = {"world:prop", "lily"},
    ['+'] = {.solid = true},                   ['x'] = {.solid = true},
};
// clang-format on

/* In pixels from the map's top left. Kiln's Y is up, so `place` turns it over. */
typedef struct point {
    float x, y;
} point;

static kiln_placement place(point at) {
    return (kiln_placement){.x = roundf(at.x), .y = ROWS * TILE - roundf(at.y)};
}

static const kiln_sheet *find_sheet(example *app, const char *id) {
    return kiln_generation_find_sheet(app->assets, kiln_id_of(id), &app->error);
}

/* ---- Tiles ---- */

typedef struct layer {
    const char *sheet;
    const char *autotile;
    const char *letters; /* where it has its terrain */
} layer;

static const layer grounds[] = {
    {"world:water", "surface", "~w="}, {"world:water", "depths", "w"},
    {"world:ground", "land", ".,#"},   {"world:ground", "glade", ","},
    {"world:ground", "path", "#"},
};

typedef struct tile {
    const char *letters;
    int column, row;
} tile;

static kiln_site sample_corner(void *user, kiln_direction corner, uint32_t *terrain) {
    const tile *at = user;
    int column = at->column + (corner == KILN_NORTH_EAST || corner == KILN_SOUTH_EAST);
    int row = at->row + (corner == KILN_SOUTH_EAST || corner == KILN_SOUTH_WEST);
    *terrain = strchr(at->letters, corners[row][column]) != NULL;
    return KILN_SITE_KNOWN;
}

static kiln_site sample_neighbour(void *user, kiln_direction side, uint32_t *terrain) {
    const tile *at = user;
    int column = at->column + (side == KILN_EAST) - (side == KILN_WEST);
    int row = at->row + (side == KILN_SOUTH) - (side == KILN_NORTH);
    if (column < 0 || column >= COLUMNS || row < 0 || row >= ROWS) {
        return KILN_SITE_OUTSIDE;
    }
    *terrain = things[row][column] == '+';
    return KILN_SITE_KNOWN;
}

/* The cell for a tile, or KILN_NO_CELL where the rule has none. A large map would keep these. */
static uint32_t choose(const kiln_autotile *rule, tile at) {
    const kiln_autotile_query query = {
        .sample = rule->type == KILN_AUTOTILE_WANG_CORNER ? sample_corner : sample_neighbour,
        .user = &at,
        .terrain = 1,
        .seed = (uint64_t)at.row * COLUMNS + (uint64_t)at.column,
    };
    uint32_t cell = KILN_NO_CELL;
    kiln_autotile_choose(rule, &query, &cell);
    return cell;
}

static const kiln_autotile *find_rule(example *app, const kiln_sheet *sheet, const char *name) {
    return sheet
               ? kiln_sheet_find_autotile(kiln_sheet_get_info(sheet), kiln_id_of(name), &app->error)
               : NULL;
}

static bool draw_ground(example *app, kiln_pass *pass, const layer *ground) {
    const kiln_sheet *sheet = find_sheet(app, ground->sheet);
    const kiln_autotile *rule = find_rule(app, sheet, ground->autotile);
    if (!rule) {
        return false;
    }
    uint32_t cells[ROWS * COLUMNS];
    for (int i = 0; i < ROWS * COLUMNS; i++) {
        cells[i] = choose(rule, (tile){ground->letters, i % COLUMNS, i / COLUMNS});
    }
    const kiln_tile_layer tiles = {cells, COLUMNS, ROWS, app->time_ms};
    return kiln_pass_add_tiles(pass, sheet, &tiles, NULL, NULL, &app->error);
}

/* ---- Scenery ---- */

/* For a sorted pass: what is higher up the map is further away. */
static kiln_paint standing_at(float y) {
    return (kiln_paint){.depth = ROWS * TILE - y, .transparent = true};
}

static bool draw_fence(example *app, kiln_pass *pass, tile at) {
    const kiln_sheet *sheet = find_sheet(app, "world:fence");
    const kiln_autotile *rule = find_rule(app, sheet, "rails");
    const point corner = {(float)(at.column * TILE), (float)((at.row + 1) * TILE)};
    const kiln_placement placement = place(corner);
    const kiln_paint paint = standing_at(corner.y - 2);
    return rule &&
           kiln_pass_add_sprite(pass, sheet, choose(rule, at), &placement, &paint, &app->error);
}

static bool cell_at(example *app, const kiln_sheet *sheet, const char *name, const char *facing,
                    double time_ms, uint32_t *cell) {
    const kiln_clip *clip = kiln_sheet_find_clip(kiln_sheet_get_info(sheet), kiln_id_of(name),
                                                 kiln_id_of(facing), &app->error);
    return clip && kiln_clip_cell_at(clip, time_ms, cell, &app->error);
}

static bool draw_scenery(example *app, kiln_pass *pass, const scenery *kind, point foot) {
    const kiln_sheet *sheet = find_sheet(app, kind->sheet);
    uint32_t cell = 0;
    if (!sheet || (kind->clip && !cell_at(app, sheet, kind->clip, NULL, app->time_ms, &cell))) {
        return false;
    }
    if (kind->orientation) {
        const kiln_orientation *named = kiln_sheet_find_orientation(
            kiln_sheet_get_info(sheet), kiln_id_of(kind->orientation), &app->error);
        if (!named) {
            return false;
        }
        cell = named->cell;
    }
    const kiln_placement placement = place(foot);
    const kiln_paint paint = standing_at(foot.y);
    return kiln_pass_add_sprite(pass, sheet, cell, &placement, &paint, &app->error);
}

static bool draw_smoke(example *app, kiln_pass *pass, point chimney) {
    enum {
        PUFFS = 4,
        LIFE_MS = 3200
    };
    const kiln_sheet *sheet = find_sheet(app, "world:smoke");
    const kiln_paint paint = standing_at(ROWS * TILE);
    bool drawn = sheet != NULL;
    for (int i = 0; drawn && i < PUFFS; i++) {
        double age_ms = fmod(app->time_ms + (double)i * LIFE_MS / PUFFS, LIFE_MS);
        float age = (float)age_ms / LIFE_MS;
        kiln_placement placement = place((point){chimney.x + 26 * age * age, chimney.y - 38 * age});
        placement.fade = age * age;
        uint32_t cell;
        drawn = cell_at(app, sheet, "rise", NULL, age_ms, &cell) &&
                kiln_pass_add_sprite(pass, sheet, cell, &placement, &paint, &app->error);
    }
    return drawn;
}

static bool draw_thing(example *app, kiln_pass *pass, tile at) {
    char letter = things[at.row][at.column];
    const scenery *kind = &legend[(int)letter];
    const point foot = {(float)(at.column * TILE + 8), (float)(at.row * TILE + 12)};
    if (letter == '+') {
        return draw_fence(app, pass, at);
    }
    if (letter == 'K' && !draw_smoke(app, pass, (point){foot.x, foot.y - 56})) {
        return false;
    }
    return !kind->sheet || draw_scenery(app, pass, kind, foot);
}

/* ---- The potter ---- */

#define PIXELS_PER_MS 0.045f
#define FLASH_MS 300.0

static const point stroll[] = {{120, 118}, {120, 140}, {232, 140}, {232, 122},
                               {232, 140}, {440, 140}, {120, 140}};

typedef struct potter {
    point at;
    const char *facing;
    bool walking;
    bool steered; /* until then, he strolls */
    size_t goal;
    double flash_ms; /* left */
} potter;

static bool is_free(point at) {
    if (at.x < 0 || at.x >= COLUMNS * TILE || at.y < 0 || at.y >= ROWS * TILE) {
        return false;
    }
    return !legend[(int)things[(int)at.y / TILE][(int)at.x / TILE]].solid &&
           !strchr("~w", corners[lroundf((at.y + 4) / TILE)][lroundf(at.x / TILE)]);
}

static bool can_stand(point at) {
    return is_free((point){at.x - 5, at.y}) && is_free((point){at.x + 5, at.y});
}

static point read_keys(const host *host) {
    return (point){
        (float)(host_is_key_down(host, GLFW_KEY_RIGHT) - host_is_key_down(host, GLFW_KEY_LEFT)),
        (float)(host_is_key_down(host, GLFW_KEY_DOWN) - host_is_key_down(host, GLFW_KEY_UP))};
}

static void walk(potter *self, point keys, float pixels) {
    point way = keys;
    self->steered |= keys.x != 0 || keys.y != 0;
    if (!self->steered) {
        way = (point){stroll[self->goal].x - self->at.x, stroll[self->goal].y - self->at.y};
        if (hypotf(way.x, way.y) <= pixels) {
            self->at = stroll[self->goal];
            self->goal = (self->goal + 1) % (sizeof stroll / sizeof *stroll);
            return;
        }
    }
    self->walking = way.x != 0 || way.y != 0;
    if (!self->walking) {
        return;
    }
    bool across = fabsf(way.x) >= fabsf(way.y);
    self->facing = across ? (way.x < 0 ? "left" : "right") : (way.y < 0 ? "up" : "down");
    /* One axis at a time, so that he slides along walls. */
    float share = pixels / hypotf(way.x, way.y);
    point next = {self->at.x + way.x * share, self->at.y};
    self->at = can_stand(next) ? next : self->at;
    next = (point){self->at.x, self->at.y + way.y * share};
    self->at = can_stand(next) ? next : self->at;
}

static void update_potter(const example *app, potter *self) {
    self->flash_ms =
        example_was_pressed(app, GLFW_KEY_SPACE) ? FLASH_MS : self->flash_ms - app->step_ms;
    /* A pixel at a time, however long the frame, but at most a minute's worth. */
    const point keys = read_keys(app->host);
    float pixels = (float)fmin(app->step_ms, 60000) * PIXELS_PER_MS;
    for (int step = 0; step < (int)ceilf(pixels); step++) {
        walk(self, keys, fminf(pixels - (float)step, 1));
    }
}

static bool draw_potter(example *app, kiln_pass *pass, const potter *self) {
    const kiln_sheet *sheet = find_sheet(app, "world:hero");
    const kiln_placement placement = place(self->at);
    const kiln_argument amount = {kiln_id_of("amount"),
                                  kiln_float((float)(self->flash_ms / FLASH_MS))};
    kiln_paint paint = standing_at(self->at.y);
    if (self->flash_ms > 0) {
        paint.material = kiln_generation_find_material(app->assets, kiln_id_of("fx:flash"), NULL);
        paint.arguments = &amount;
        paint.argument_count = paint.material != NULL;
    }
    uint32_t cell;
    return sheet &&
           cell_at(app, sheet, self->walking ? "walk" : "idle", self->facing, app->time_ms,
                   &cell) &&
           kiln_pass_add_sprite(pass, sheet, cell, &placement, &paint, &app->error);
}

/* ---- The frame ---- */

/* Fills the screen at a whole zoom, and keeps the potter in view. */
static void aim_camera(kiln_camera *camera, const potter *hero) {
    const float width = COLUMNS * TILE, height = ROWS * TILE;
    float zoom = ceilf(fmaxf((float)camera->width / width, (float)camera->height / height));
    const point seen = {(float)camera->width / zoom, (float)camera->height / zoom};
    const kiln_placement focus = place(hero->at);
    kiln_camera_pan(camera, floorf(fmaxf(fminf(focus.x - seen.x / 2, width - seen.x), 0)),
                    floorf(fmaxf(fminf(focus.y - seen.y / 2, height - seen.y), 0)), zoom);
}

static bool draw(example *app, const potter *hero) {
    aim_camera(&app->camera, hero);
    /* For the water and the plants; the other materials have no such parameter. */
    const kiln_argument time = {kiln_id_of("time"), kiln_float((float)(app->time_ms / 1000))};
    kiln_pass_options options = {.camera = &app->camera,
                                 .arguments = &time,
                                 .argument_count = 1,
                                 .skip_unknown_keys = true,
                                 .clear = {KILN_CLEAR_COLOR, {0.19f, 0.51f, 0.71f, 1}}};
    kiln_pass *pass = kiln_frame_begin_pass(app->frame, &options, &app->error);
    bool drawn = pass != NULL;
    for (size_t i = 0; drawn && i < sizeof grounds / sizeof *grounds; i++) {
        drawn = draw_ground(app, pass, &grounds[i]);
    }
    options.clear.buffers = 0;
    options.order = KILN_ORDER_SORTED;
    pass = drawn ? kiln_frame_begin_pass(app->frame, &options, &app->error) : NULL;
    drawn = pass != NULL;
    for (int i = 0; drawn && i < ROWS * COLUMNS; i++) {
        drawn = draw_thing(app, pass, (tile){.column = i % COLUMNS, .row = i / COLUMNS});
    }
    return drawn && draw_potter(app, pass, hero);
}

int main(int count, char **words) {
    const example_options options = {
        .summary =
            "A map of autotiles with animated water. The potter strolls until the arrow keys\n"
            "steer him, and Space makes him flash.\n",
        .still_ms = 2500,
    };
    example app;
    potter hero = {.at = stroll[0], .facing = "down"};
    bool running = example_start(&app, count, words, &options);
    while (running && example_next_frame(&app)) {
        update_potter(&app, &hero);
        running = draw(&app, &hero) || example_carry_on(&app);
    }
    return example_finish(&app);
}

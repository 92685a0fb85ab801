/* `map`: a frame of a large map that scrolls. Kiln is handed the whole map, baked from Tiled's file
 * with default settings, and SDL2 only the tiles in view. Both must first draw the same picture. */
#include "bench/support/players.h"
#include "bench/support/tree.h"
#include "runtime/base/checked.h"

#include <stdio.h>
#include <sys/stat.h>

#define ROOT BUILD_DIR "/bench/level"

enum {
    MAP_SIDE = 512,
    TILE_SIDE = 16,
    TILESET_COLUMNS = 16, /* and as many rows */
    TILESET_SIDE = TILE_SIDE * TILESET_COLUMNS,
    WORLD_SIDE = MAP_SIDE * TILE_SIDE,
};

static swarm *scene;
static uint8_t tileset[TILESET_SIDE][TILESET_SIDE][4];
static uint8_t cells[MAP_SIDE][MAP_SIDE];
static SDL_Texture *texture;
static int left, top; /* of the view, in pixels from the map's top left */

static void invent_level(void) {
    for (int y = 0; y < TILESET_SIDE; y++) {
        for (int x = 0; x < TILESET_SIDE; x++) {
            memcpy(tileset[y][x], (uint8_t[]){(uint8_t)x, (uint8_t)y, (uint8_t)(x * y), 255}, 4);
        }
    }
    uint32_t random = 1;
    for (int i = 0; i < MAP_SIDE * MAP_SIDE; i++) {
        random = random * 1664525 + 1013904223;
        cells[i / MAP_SIDE][i % MAP_SIDE] = (uint8_t)(random >> 24);
    }
}

static void write_level(const char *path) {
    static char text[1024 + 4 * MAP_SIDE * MAP_SIDE];
    int length = snprintf(
        text, sizeof text,
        "<map version='1.10' orientation='orthogonal' width='%d' height='%d' tilewidth='%d'"
        " tileheight='%d'>\n<tileset firstgid='1' name='ground' tilewidth='%d' tileheight='%d'>"
        "<image source='ground.png'/></tileset>\n"
        "<layer id='1' name='ground' width='%d' height='%d'><data encoding='csv'>",
        MAP_SIDE, MAP_SIDE, TILE_SIDE, TILE_SIDE, TILE_SIDE, TILE_SIDE, MAP_SIDE, MAP_SIDE);
    for (int i = 0; i < MAP_SIDE * MAP_SIDE; i++) {
        length += snprintf(text + length, sizeof text - (size_t)length, "%d%s",
                           cells[i / MAP_SIDE][i % MAP_SIDE] + 1,
                           i + 1 < MAP_SIDE * MAP_SIDE ? "," : "</data></layer></map>\n");
    }
    bench_write(path, text, (size_t)length);
}

static void bake(void) {
    static const char index_json[] = "{\"version\": \"2.0\", \"manifests\": [\"art.json\"]}";
    static const char art_json[] =
        "{\"asset_class\": \"art\", \"version\": \"2.0+kiln\", \"namespace\": \"game\","
        " \"sources\": [{\"file\": \"level.tmx\"}]}";
    mkdir(ROOT, 0777);
    mkdir(ROOT "/graphics", 0777);
    bench_write(ROOT "/graphics/graphics-manifests.json", index_json, strlen(index_json));
    bench_write(ROOT "/graphics/art.json", art_json, strlen(art_json));
    bench_write_png(ROOT "/graphics/ground.png", tileset, TILESET_SIDE, TILESET_SIDE);
    write_level(ROOT "/graphics/level.tmx");
    tree_bake(&(tree){.root = ROOT, .catalogue = ROOT ".kcat"});
}

static void kiln_prepare(void *user) {
    with_kiln_clear(user);
}

static void kiln_run(void *user) {
    with_kiln *self = user;
    kiln_camera_pan(&scene->camera, (float)left, (float)(WORLD_SIDE - top - SWARM_HEIGHT), 1);
    kiln_pass *pass = with_kiln_begin(self);
    const kiln_map *map =
        kiln_generation_find_map(self->assets, kiln_id_of("game:level"), &self->error);
    with_kiln_finish(self, kiln_pass_add_map(pass, map, NULL, NULL, &self->error));
}

static void sdl_prepare(void *user) {
    with_sdl_clear(user);
}

static void sdl_run(void *user) {
    const with_sdl *self = user;
    for (int row = top / TILE_SIDE; row * TILE_SIDE < top + SWARM_HEIGHT; row++) {
        for (int column = left / TILE_SIDE; column * TILE_SIDE < left + SWARM_WIDTH; column++) {
            int cell = cells[row][column];
            SDL_Rect from = {cell % TILESET_COLUMNS * TILE_SIDE, cell / TILESET_COLUMNS * TILE_SIDE,
                             TILE_SIDE, TILE_SIDE};
            SDL_Rect to = {column * TILE_SIDE - left, row * TILE_SIDE - top, TILE_SIDE, TILE_SIDE};
            SDL_RenderCopy(self->renderer, texture, &from, &to);
        }
    }
    with_sdl_finish(self);
}

static void scroll(void) {
    left = (left + 7) % (WORLD_SIDE - SWARM_WIDTH);
    top = (top + 5) % (WORLD_SIDE - SWARM_HEIGHT);
}

static void sdl_end(void *user) {
    with_sdl_leave(user);
    scroll();
}

int main(void) {
    scene = swarm_open();
    invent_level();
    bake();
    scroll();
    with_kiln kiln = with_kiln_open(scene, ROOT ".kcat");
    with_sdl sdl = with_sdl_open(scene);
    texture = with_sdl_texture(&sdl, tileset, TILESET_SIDE, TILESET_SIDE);
    with_sdl_leave(&sdl);
    contender runners[] = {
        {kiln_run, kiln_prepare, .user = &kiln},
        {sdl_run, sdl_prepare, sdl_end, .user = &sdl},
    };
    swarm_compare(scene, runners, KILN_COUNT(runners));

    scene->discard = true;
    bench_race(runners, KILN_COUNT(runners), 501);
    bench_report("map", &runners[0], &runners[1]);
    scene->discard = false;
    bench_race(runners, KILN_COUNT(runners), 21);
    bench_report("map_whole", &runners[0], &runners[1]);
    return 0;
}

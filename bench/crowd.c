/* `crowd`: sprites of many loose images, from the back of the scene to its front, through an art
 * document with no settings. In `crowd_two_pages` the page changes at every other sprite, and in
 * `crowd_clipped` some cross the screen's edges. Every contender must first draw the same picture.
 */
#include "bench/support/art.h"
#include "bench/support/players.h"
#include "bench/support/tree.h"
#include "compiler/os/folder.h"
#include "runtime/base/checked.h"

#include <stb_image.h>
#include <stdio.h>
#include <stdlib.h>

#define ROOT BUILD_DIR "/bench/trees/crowd"

enum {
    IMAGE_COUNT = 300,
    CROWD_COUNT = 20000,
    LARGEST_SIDE = 64,
};

static const char *const documents[][2] = {
    {ROOT "/graphics/graphics-manifests.json",
     "{\"version\": \"2.0\", \"manifests\": [\"crowd.json\", \"parted.json\"]}"},
    {ROOT "/graphics/crowd.json",
     "{\"asset_class\": \"art\", \"version\": \"2.0+kiln\", \"namespace\": \"crowd\","
     " \"sources\": [{\"file\": \"*/*.png\"}]}"},
    {ROOT "/graphics/parted.json",
     "{\"asset_class\": \"art\", \"version\": \"2.0+kiln\", \"namespace\": \"parted\","
     " \"sources\": [{\"file\": \"even/*.png\"}, {\"file\": \"odd/*.png\", \"atlas\": \"odd\"}]}"},
};

typedef struct figure {
    const char *path;
    int width, height;
    SDL_Texture *texture;
} figure;

static kiln_arena arena;
static swarm *scene;
static with_kiln kiln;
static with_sdl sdl;
static figure figures[IMAGE_COUNT];
static mote crowd[CROWD_COUNT];       /* each at its feet, with a figure for a cell */
static uint32_t spare = LARGEST_SIDE; /* of the screen's sides, where no feet go */
static uint32_t steps;

static void bake(void) {
    static const int sides[] = {16, 24, 32, 32, 48, LARGEST_SIDE};
    bench_run((const char *[]){"rm", "-rf", ROOT, ROOT ".kcat", NULL});
    kiln_error error;
    if (!folder_make(ROOT "/graphics/even", &error) || !folder_make(ROOT "/graphics/odd", &error)) {
        bench_fail("cannot make " ROOT ": %s", error.message);
    }
    for (uint32_t i = 0; i < IMAGE_COUNT; i++) {
        figures[i] = (figure){.path = arena_format(&arena, ROOT "/graphics/%s/figure%u.png",
                                                   i % 2 ? "odd" : "even", i),
                              .width = sides[i % KILN_COUNT(sides)],
                              .height = sides[i / 5 % KILN_COUNT(sides)]};
        art_write(figures[i].path, figures[i].width, figures[i].height, i);
    }
    for (size_t i = 0; i < KILN_COUNT(documents); i++) {
        bench_write(documents[i][0], documents[i][1], strlen(documents[i][1]));
    }
    tree_bake(&(tree){.root = ROOT, .catalogue = ROOT ".kcat"});
}

static void step(void) {
    uint32_t left = spare / 2;
    uint32_t random = 1;
    steps++;
    for (uint32_t i = 0; i < CROWD_COUNT; i++) {
        random = random * 1664525 + 1013904223;
        uint32_t x = left + ((random >> 4) + steps * (1 + i % 3)) % (SWARM_WIDTH - spare);
        uint32_t y = (CROWD_COUNT - 1 - i) * (SWARM_HEIGHT - spare) / CROWD_COUNT;
        crowd[i] = (mote){(float)x, (float)y, (random >> 16) % IMAGE_COUNT};
    }
}

static void find_sheets(const char *space, const kiln_sheet *sheets[IMAGE_COUNT]) {
    for (uint32_t i = 0; i < IMAGE_COUNT; i++) {
        kiln_id id = kiln_id_of(arena_format(&arena, "%s:figure%u", space, i));
        sheets[i] = kiln_generation_find_sheet(kiln.assets, id, &kiln.error);
        if (!sheets[i]) {
            bench_fail("%s", kiln.error.message);
        }
    }
}

static void kiln_clear_screen(void *user) {
    (void)user;
    with_kiln_clear(&kiln);
}

static void kiln_draw_crowd(void *user) {
    const kiln_sheet *const *sheets = user;
    kiln_pass *pass = with_kiln_begin(&kiln);
    bool added = pass != NULL;
    kiln_placement placement = {0};
    for (const mote *one = crowd; added && one < crowd + CROWD_COUNT; one++) {
        placement.x = one->x;
        placement.y = one->y;
        added = kiln_pass_add_sprite(pass, sheets[one->cell], 0, &placement, NULL, &kiln.error);
    }
    with_kiln_finish(&kiln, added);
}

static void sdl_load(void) {
    for (figure *one = figures; one < figures + IMAGE_COUNT; one++) {
        uint8_t *pixels = must(stbi_load(one->path, &one->width, &one->height, NULL, 4));
        one->texture = with_sdl_texture(&sdl, pixels, one->width, one->height);
        stbi_image_free(pixels);
    }
    with_sdl_leave(&sdl);
}

static void sdl_begin(void *user) {
    (void)user;
    with_sdl_clear(&sdl);
}

static void sdl_run(void *user) {
    (void)user;
    for (const mote *one = crowd; one < crowd + CROWD_COUNT; one++) {
        const figure *shown = &figures[one->cell];
        float width = (float)shown->width;
        float height = (float)shown->height;
        SDL_FRect place = {one->x - width / 2, SWARM_HEIGHT - one->y - height, width, height};
        SDL_RenderCopyF(sdl.renderer, shown->texture, NULL, &place);
    }
    with_sdl_finish(&sdl);
}

static void sdl_end(void *user) {
    (void)user;
    with_sdl_leave(&sdl);
    step();
}

int main(void) {
    static const kiln_sheet *together[IMAGE_COUNT];
    static const kiln_sheet *parted[IMAGE_COUNT];
    scene = swarm_open();
    bake();
    step();
    kiln = with_kiln_open(scene, ROOT ".kcat");
    find_sheets("crowd", together);
    find_sheets("parted", parted);
    sdl = with_sdl_open(scene);
    sdl_load();
    contender runners[] = {
        {kiln_draw_crowd, kiln_clear_screen, .user = parted},
        {kiln_draw_crowd, kiln_clear_screen, .user = together},
        {sdl_run, sdl_begin, sdl_end, .user = NULL},
    };
    swarm_compare(scene, runners, KILN_COUNT(runners));

    scene->discard = true;
    bench_race(runners, KILN_COUNT(runners), 21);
    bench_report("crowd", &runners[1], &runners[2]);
    bench_report("crowd_two_pages", &runners[0], &runners[2]);
    spare = 0;
    bench_race(runners + 1, 2, 11);
    bench_report("crowd_clipped", &runners[1], &runners[2]);
    spare = LARGEST_SIDE;
    scene->discard = false;
    bench_race(runners + 1, 2, 3);
    bench_report("crowd_whole", &runners[1], &runners[2]);
    printf("| GL draws for the crowd | %u |\n", kiln_device_get_statistics(kiln.device).draws);
    return 0;
}

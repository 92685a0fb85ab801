/* `draw_sdl` and `draw_floor`: submitting and playing the swarm, one call for each sprite, through
 * a baked "2.0" material with default sampling. Every contender must first draw the same picture.
 */
#include "bench/support/players.h"
#include "bench/support/quads.h"
#include "bench/support/tree.h"
#include "runtime/base/checked.h"

#include <stdio.h>
#include <sys/stat.h>

#define ROOT BUILD_DIR "/bench/swarm"

static const char vertex_glsl[] =
    "#version 330 core\n"
    "in vec3 in_Position;\n"
    "in vec2 in_Texcoord;\n"
    "uniform mat4 projection, view, model;\n"
    "uniform float scale;\n"
    "out vec2 uv;\n"
    "void main() {\n"
    "    uv = in_Texcoord;\n"
    "    gl_Position = projection * view * model * vec4(in_Position * scale, 1.0);\n"
    "}\n";

static const char fragment_glsl[] = "#version 330 core\n"
                                    "uniform sampler2D image;\n"
                                    "uniform float alpha;\n"
                                    "in vec2 uv;\n"
                                    "out vec4 color;\n"
                                    "void main() {\n"
                                    "    color = texture(image, uv) * vec4(1.0, 1.0, 1.0, alpha);\n"
                                    "}\n";

static const char index_json[] = "{'version': '2.0', 'manifests': ['fx.json', 'motes.json']}";

static const char shader_json[] =
    "{'asset_class': 'shader', 'version': '2.0', 'namespace': 'fx',"
    " 'programs': [{'name': 'program', 'stages': {'vertex': 'a.vert', 'fragment': 'a.frag'}}],"
    " 'materials': [{'name': 'sprite', 'program': 'fx:program', 'vertex_layout': 'position3_uv2',"
    "  'topology': 'triangle_strip', 'parameters': ["
    "   {'key': 'projection', 'type': 'mat4', 'semantic': 'projection'},"
    "   {'key': 'view', 'type': 'mat4', 'semantic': 'view'},"
    "   {'key': 'model', 'type': 'mat4', 'semantic': 'model'},"
    "   {'key': 'scale', 'type': 'float', 'semantic': 'scale'},"
    "   {'key': 'alpha', 'type': 'float', 'semantic': 'alpha'},"
    "   {'key': 'image', 'type': 'sampler2d'}],"
    "  'bindings': {'opengl': {'parameters': {'projection': 'projection', 'view': 'view',"
    "   'model': 'model', 'scale': 'scale', 'alpha': 'alpha', 'image': 'image'}}}}]}";

static const char sheet_json[] =
    "{'$schema': 'none', 'asset_class': 'sprite-tileset', 'version': '2.0', 'namespace': 'swarm',"
    " 'defaults': {'sprite': {'pivot': {'x': 0, 'y': 1}}, 'tileset': {'pivot': {'x': 0, 'y': 1}}},"
    " 'sprites': {'mote': {'texture': 'motes.png', 'shader': 'fx:sprite',"
    "  'grid': {'origin': {'x': 0, 'y': 0}, 'frame': {'width': 8, 'height': 8},"
    "   'spacing': {'x': 0, 'y': 0}, 'rows': 4, 'columns': 4, 'cell_order': 'row-major'}}}}";

static swarm *scene;
static with_kiln kiln;
static with_sdl sdl;

static void write_json(const char *path, const char *quoted) {
    char text[sizeof shader_json];
    size_t length = strlen(quoted);
    for (size_t i = 0; i < length; i++) {
        text[i] = (char)(quoted[i] == '\'' ? '"' : quoted[i]);
    }
    bench_write(path, text, length);
}

static void bake(void) {
    mkdir(ROOT, 0777);
    mkdir(ROOT "/graphics", 0777);
    write_json(ROOT "/graphics/graphics-manifests.json", index_json);
    write_json(ROOT "/graphics/fx.json", shader_json);
    write_json(ROOT "/graphics/motes.json", sheet_json);
    bench_write(ROOT "/graphics/a.vert", vertex_glsl, strlen(vertex_glsl));
    bench_write(ROOT "/graphics/a.frag", fragment_glsl, strlen(fragment_glsl));
    bench_write_png(ROOT "/graphics/motes.png", scene->sheet, SHEET_SIDE, SHEET_SIDE);
    tree_bake(&(tree){.root = ROOT, .catalogue = ROOT ".kcat"});
}

static void begin(void *user) {
    (void)user;
    with_kiln_clear(&kiln);
}

static void kiln_draw_swarm(void *user) {
    (void)user;
    const kiln_sheet *sheet =
        kiln_generation_find_sheet(kiln.assets, kiln_id_of("swarm:mote"), &kiln.error);
    kiln_pass *pass = with_kiln_begin(&kiln);
    bool added = pass != NULL;
    kiln_placement placement = {0};
    for (uint32_t i = 0; added && i < SWARM_COUNT; i++) {
        const mote *sprite = &scene->motes[i];
        placement.x = sprite->x;
        placement.y = sprite->y;
        added = kiln_pass_add_sprite(pass, sheet, sprite->cell, &placement, NULL, &kiln.error);
    }
    with_kiln_finish(&kiln, added);
}

static void sdl_begin(void *user) {
    (void)user;
    with_sdl_clear(&sdl);
}

static void sdl_run(void *texture) {
    for (uint32_t i = 0; i < SWARM_COUNT; i++) {
        const mote *sprite = &scene->motes[i];
        SDL_Rect cell = {(int)(sprite->cell % SHEET_COLUMNS * CELL_SIDE),
                         (int)(sprite->cell / SHEET_COLUMNS * CELL_SIDE), CELL_SIDE, CELL_SIDE};
        SDL_FRect place = {sprite->x, SWARM_HEIGHT - CELL_SIDE - sprite->y, CELL_SIDE, CELL_SIDE};
        SDL_RenderCopyF(sdl.renderer, texture, &cell, &place);
    }
    with_sdl_finish(&sdl);
}

static void sdl_end(void *user) {
    (void)user;
    with_sdl_leave(&sdl);
    swarm_step(scene);
}

int main(void) {
    scene = swarm_open();
    bake();
    quads by_hand = quads_create(scene);
    kiln = with_kiln_open(scene, ROOT ".kcat");
    sdl = with_sdl_open(scene);
    SDL_Texture *texture = with_sdl_texture(&sdl, scene->sheet, SHEET_SIDE, SHEET_SIDE);
    with_sdl_leave(&sdl);
    contender runners[] = {
        {kiln_draw_swarm, begin, .user = NULL},
        {quads_draw, begin, .user = &by_hand},
        {sdl_run, sdl_begin, sdl_end, .user = texture},
    };
    swarm_compare(scene, runners, KILN_COUNT(runners));

    scene->discard = true;
    bench_race(runners, KILN_COUNT(runners), 101);
    bench_report("draw_sdl", &runners[0], &runners[2]);
    bench_report("draw_floor", &runners[0], &runners[1]);
    scene->discard = false;
    bench_race(runners, KILN_COUNT(runners), 11);
    bench_report("draw_sdl_whole", &runners[0], &runners[2]);
    bench_report("draw_floor_whole", &runners[0], &runners[1]);
    printf("| GL draws for the 100,000 sprites | %u |\n",
           kiln_device_get_statistics(kiln.device).draws);
    return 0;
}

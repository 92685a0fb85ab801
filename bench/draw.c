/* `draw_sdl` and `draw_floor`: submitting and playing the swarm, one call for each sprite, through
 * a baked "2.0" material with default sampling. Every contender must first draw the same picture.
 */
#include "bench/support/bench.h"
#include "bench/support/quads.h"
#include "bench/support/swarm.h"
#include "bench/support/tree.h"
#include "runtime/base/checked.h"

#include <kiln/kiln.h>

#include <SDL.h>
#include <stdio.h>
#include <sys/stat.h>

#define ROOT BUILD_DIR "/bench/swarm"

static const char vertex_glsl[] =
    "#version 330 core\n"
    "layout(location = 0) in vec3 in_Position;\n"
    "layout(location = 1) in vec2 in_Texcoord;\n"
    "uniform mat4 projection;\n"
    "uniform mat4 view;\n"
    "uniform mat4 model;\n"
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

/* Kiln switches the rasteriser on with each playback; the benchmark has the last word. */
static void GLAD_API_PTR disable_but_discard(GLenum capability) {
    if (capability != GL_RASTERIZER_DISCARD) {
        scene->gl.Disable(capability);
    }
}

static kiln_gl_function get_proc_address(const char *name) {
    return strcmp(name, "glDisable") == 0 ? (kiln_gl_function)disable_but_discard
                                          : host_get_proc_address(name);
}

typedef struct with_kiln {
    kiln_device *device;
    kiln_library *library;
    kiln_frame *frame;
    const kiln_sheet *sheet;
} with_kiln;

static with_kiln kiln_open(void) {
    with_kiln self = {0};
    kiln_error error;
    self.device =
        kiln_gl_device_create(&(kiln_gl_options){.get_proc_address = get_proc_address}, &error);
    kiln_library_options options = {self.device, .path = ROOT ".kcat"};
    self.frame = self.device ? kiln_frame_create(self.device, &error) : NULL;
    self.library = self.frame ? kiln_library_create(&options, &error) : NULL;
    if (!self.library) {
        bench_fail("%s", error.message);
    }
    self.sheet = kiln_generation_find_sheet(kiln_library_update(self.library),
                                            kiln_id_of("swarm:mote"), NULL);
    return self;
}

static void kiln_run(void *user) {
    const with_kiln *self = user;
    kiln_error error;
    kiln_frame_recycle(self->frame);
    kiln_pass_options options = {.camera = &scene->camera};
    kiln_pass *pass = kiln_frame_begin_pass(self->frame, &options, &error);
    bool drawn = pass != NULL;
    kiln_placement placement = {0};
    for (uint32_t i = 0; drawn && i < SWARM_COUNT; i++) {
        const mote *sprite = &scene->motes[i];
        placement.x = sprite->x;
        placement.y = sprite->y;
        drawn = kiln_pass_add_sprite(pass, self->sheet, sprite->cell, &placement, NULL, &error);
    }
    if (!drawn || !kiln_frame_play(self->frame, SWARM_WIDTH, SWARM_HEIGHT, &error)) {
        bench_fail("%s", error.message);
    }
    scene->gl.Finish();
}

typedef struct with_sdl {
    SDL_Window *window;
    SDL_GLContext context;
    SDL_Renderer *renderer;
    SDL_Texture *texture;
} with_sdl;

static with_sdl sdl_open(void) {
    with_sdl self = {0};
    SDL_SetHint(SDL_HINT_VIDEODRIVER, "offscreen");
    SDL_SetHint(SDL_HINT_RENDER_DRIVER, "opengl");
    /* Batching is the default, but naming a driver switches it off. */
    SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1");
    if (SDL_Init(SDL_INIT_VIDEO) == 0) {
        self.window = SDL_CreateWindow("", 0, 0, SWARM_WIDTH, SWARM_HEIGHT, SDL_WINDOW_OPENGL);
    }
    self.renderer =
        self.window ? SDL_CreateRenderer(self.window, -1, SDL_RENDERER_ACCELERATED) : NULL;
    if (!self.renderer) {
        bench_fail("SDL: %s", SDL_GetError());
    }
    self.context = SDL_GL_GetCurrentContext();
    self.texture = SDL_CreateTexture(self.renderer, SDL_PIXELFORMAT_RGBA32,
                                     SDL_TEXTUREACCESS_STATIC, SHEET_SIDE, SHEET_SIDE);
    SDL_UpdateTexture(self.texture, NULL, scene->sheet, sizeof scene->sheet[0]);
    SDL_SetTextureBlendMode(self.texture, SDL_BLENDMODE_BLEND);
    SDL_GL_MakeCurrent(self.window, NULL);
    return self;
}

static void sdl_begin(void *user) {
    const with_sdl *self = user;
    SDL_GL_MakeCurrent(self->window, self->context);
    swarm_clear(scene);
}

static void sdl_run(void *user) {
    const with_sdl *self = user;
    for (uint32_t i = 0; i < SWARM_COUNT; i++) {
        const mote *sprite = &scene->motes[i];
        SDL_Rect cell = {(int)(sprite->cell % SHEET_COLUMNS * CELL_SIDE),
                         (int)(sprite->cell / SHEET_COLUMNS * CELL_SIDE), CELL_SIDE, CELL_SIDE};
        SDL_FRect place = {sprite->x, SWARM_HEIGHT - CELL_SIDE - sprite->y, CELL_SIDE, CELL_SIDE};
        SDL_RenderCopyF(self->renderer, self->texture, &cell, &place);
    }
    SDL_RenderFlush(self->renderer);
    scene->gl.Finish();
}

static void sdl_end(void *user) {
    SDL_GL_MakeCurrent(((const with_sdl *)user)->window, NULL);
    swarm_step(scene);
}

static void begin(void *user) {
    (void)user;
    host_make_current(scene->host);
    swarm_clear(scene);
}

int main(void) {
    scene = swarm_open();
    bake();
    quads by_hand = quads_create(scene);
    with_kiln kiln = kiln_open();
    with_sdl sdl = sdl_open();
    contender runners[] = {
        {kiln_run, begin, .user = &kiln},
        {quads_draw, begin, .user = &by_hand},
        {sdl_run, sdl_begin, sdl_end, .user = &sdl},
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

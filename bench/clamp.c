/* `clamp` and `clamp_nearest`: whole frames of tiles that fill the screen, against the same
 * material and sampling on one fixed mesh, whose reads are GLSL's own. `clamp_magnified` is `clamp`
 * from nearer, and `clamp_built_in` is that with no material. */
#include "bench/support/bench.h"
#include "bench/support/swarm.h"
#include "compiler/support/memory.h"
#include "runtime/base/checked.h"

#include <kiln/kiln.h>

#include <stdlib.h>

enum {
    TILE = SHEET_SIDE / 2,
    COLUMNS = 100,
    ROWS = 57,
    TILE_COUNT = COLUMNS * ROWS,
};

static const char vertex_glsl[] =
    "#version 330 core\n"
    "in vec3 in_Position;\n"
    "in vec2 in_Texcoord;\n"
    "uniform mat4 projection, view, model;\n"
    "out vec2 uv;\n"
    "void main() {\n"
    "    uv = in_Texcoord;\n"
    "    gl_Position = projection * view * model * vec4(in_Position, 1.0);\n"
    "}\n";

static const char fragment_glsl[] = "#version 330 core\n"
                                    "uniform sampler2D image;\n"
                                    "in vec2 uv;\n"
                                    "out vec4 color;\n"
                                    "void main() { color = texture(image, uv); }\n";

static const kiln_sheet_info tileset = {.grid = {0, 0, TILE, TILE, 0, 0, 2, 2}, .pivot_y = 1};

typedef struct floor_scene {
    swarm *screen;
    kiln_error error;
    kiln_frame *frame;
    kiln_camera camera;
    const kiln_material *material;
    bool built_in; /* for the tiles */
    const kiln_sheet *sheet;
    const kiln_geometry *mesh;
    const kiln_sampler *sampler;
    uint32_t cells[TILE_COUNT];
} floor_scene;

static void insist(const floor_scene *self, bool done) {
    if (!done) {
        bench_fail("%s", self->error.message);
    }
}

static kiln_material *create_material(kiln_device *device, kiln_error *error) {
    const kiln_parameter parameters[] = {
        {kiln_id_of("projection"), KILN_TYPE_MAT4, "projection",
         .semantic = KILN_SEMANTIC_PROJECTION},
        {kiln_id_of("view"), KILN_TYPE_MAT4, "view", .semantic = KILN_SEMANTIC_VIEW},
        {kiln_id_of("model"), KILN_TYPE_MAT4, "model", .semantic = KILN_SEMANTIC_MODEL},
        {kiln_id_of("image"), KILN_TYPE_SAMPLER2D, .uniform = "image"},
    };
    const kiln_contract contract = {.parameters = parameters,
                                    .parameter_count = KILN_COUNT(parameters)};
    const kiln_program_info source = {.vertex.glsl = vertex_glsl, .fragment.glsl = fragment_glsl};
    kiln_program *program = kiln_program_create(device, &source, error);
    kiln_material_options options = {.pipeline = kiln_pipeline_create(program, &contract, error)};
    return kiln_material_create(&options, error);
}

static kiln_geometry *create_mesh(floor_scene *self, kiln_device *device) {
    static const int corners[] = {0, 1, 2, 2, 1, 3};
    float(*vertices)[6][5] = must(calloc(TILE_COUNT, sizeof *vertices));
    for (uint32_t i = 0; i < TILE_COUNT; i++) {
        uint32_t row = ROWS - 1 - i / COLUMNS;
        kiln_cell cell;
        insist(self, kiln_sheet_cell(&tileset, self->cells[i], &cell, &self->error));
        kiln_quad quad = kiln_cell_quad(&cell, SHEET_SIDE, SHEET_SIDE);
        for (size_t n = 0; n < KILN_COUNT(corners); n++) {
            bool right = corners[n] & 1;
            bool top = corners[n] & 2;
            vertices[i][n][0] = (float)(i % COLUMNS * TILE) + (right ? quad.right : quad.left);
            vertices[i][n][1] = (float)(row * TILE) + (top ? quad.top : quad.bottom);
            vertices[i][n][3] = right ? quad.u_right : quad.u_left;
            vertices[i][n][4] = top ? quad.v_top : quad.v_bottom;
        }
    }
    const kiln_mesh mesh = {.vertices = {vertices, TILE_COUNT * sizeof *vertices}};
    kiln_geometry *geometry = kiln_geometry_create(device, &mesh, &self->error);
    free(vertices);
    return geometry;
}

static kiln_pass *begin(floor_scene *self) {
    const kiln_pass_options options = {.camera = &self->camera, .clear.buffers = KILN_CLEAR_COLOR};
    kiln_frame_recycle(self->frame);
    return kiln_frame_begin_pass(self->frame, &options, &self->error);
}

static void finish(floor_scene *self, bool added) {
    insist(self, added && kiln_frame_play(self->frame, SWARM_WIDTH, SWARM_HEIGHT, &self->error));
    self->screen->gl.Finish();
}

static void draw_tiles(void *user) {
    floor_scene *self = user;
    const kiln_tile_layer layer = {self->cells, COLUMNS, ROWS, 0};
    const kiln_paint paint = {self->built_in ? NULL : self->material, .sampler = self->sampler};
    finish(self, kiln_pass_add_tiles(begin(self), self->sheet, &layer, NULL, &paint, &self->error));
}

static void draw_mesh(void *user) {
    floor_scene *self = user;
    const kiln_argument image = {kiln_id_of("image"),
                                 kiln_image(kiln_sheet_get_texture(self->sheet), self->sampler)};
    const kiln_packet packet = {
        self->mesh, .paint = {self->material, .arguments = &image, .argument_count = 1}};
    finish(self, kiln_pass_add(begin(self), &packet, 1, &self->error));
}

static void race(floor_scene *self, kiln_device *device, const char *name, kiln_sampling sampling) {
    self->sampler = kiln_sampler_create(device, &sampling, &self->error);
    insist(self, self->sampler != NULL);
    contender runners[] = {{draw_tiles, .user = self}, {draw_mesh, .user = self}};
    bench_race(runners, KILN_COUNT(runners), 21);
    bench_report(name, &runners[0], &runners[1]);
}

int main(void) {
    static floor_scene self;
    self.screen = swarm_open();
    self.camera = self.screen->camera;
    kiln_camera_pan(&self.camera, 0, 0, (float)SWARM_WIDTH / (COLUMNS * TILE));
    for (uint32_t i = 0; i < TILE_COUNT; i++) {
        self.cells[i] = self.screen->motes[i].cell % 4;
    }
    const kiln_gl_options options = {.get_proc_address = host_get_proc_address};
    kiln_device *device = kiln_gl_device_create(&options, &self.error);
    const kiln_texture_options image = {"tiles", SHEET_SIDE, SHEET_SIDE,
                                        .pixels = {self.screen->sheet, sizeof self.screen->sheet}};
    const kiln_sheet_options sheet = {&tileset,
                                      .texture = kiln_texture_create(device, &image, &self.error)};
    self.sheet = kiln_sheet_create(&sheet, &self.error);
    self.frame = kiln_frame_create(device, &self.error);
    self.material = create_material(device, &self.error);
    self.mesh = create_mesh(&self, device);
    insist(&self, self.sheet && self.frame && self.material && self.mesh);

    /* Flat tiles get no anisotropy anyway, and the mesh would. */
    const kiln_sampling trilinear = {.anisotropy = KILN_ANISOTROPY_DISABLED};
    race(&self, device, "clamp", trilinear);
    race(&self, device, "clamp_nearest", (kiln_sampling)KILN_SAMPLING_NEAREST);
    kiln_camera_pan(&self.camera, 0, 0, 1.25f);
    race(&self, device, "clamp_magnified", trilinear);
    self.built_in = true;
    race(&self, device, "clamp_built_in", trilinear);
    return 0;
}

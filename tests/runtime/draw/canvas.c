#include "tests/runtime/draw/canvas.h"

const float red[4] = {1, 0, 0, 1};
const float green[4] = {0, 1, 0, 1};
const float blue[4] = {0, 0, 1, 1};
const float white[4] = {1, 1, 1, 1};

void *canvas_hold(canvas *self, const void *object) {
    require(object, "%s", self->error.message);
    require(self->held_count < KILN_COUNT(self->held), "the canvas holds too much");
    self->held[self->held_count++] = object;
    return (void *)object;
}

kiln_material *canvas_try_material(canvas *self, const char *fragment, kiln_contract contract,
                                   kiln_material_options options) {
    kiln_program_info source = {kiln_id_of("test:program"), .vertex.glsl = PLACED_VERTEX,
                                .fragment.glsl = fragment};
    kiln_program *program = gpu_try_program(self->gpu, source, &self->error);
    options.name = "test:material";
    options.pipeline = program ? kiln_pipeline_create(program, &contract, &self->error) : NULL;
    kiln_material *material =
        options.pipeline ? kiln_material_create(&options, &self->error) : NULL;
    kiln_release(program);
    kiln_release(options.pipeline);
    return material ? canvas_hold(self, material) : NULL;
}

kiln_material *canvas_material(canvas *self, const char *fragment, kiln_contract contract) {
    kiln_material *material =
        canvas_try_material(self, fragment, contract, (kiln_material_options){0});
    assert_ok(material, self->error);
    return material;
}

canvas *canvas_open(uint32_t width, uint32_t height, const kiln_gl_options *options) {
    static const float corners[] = {0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 1, 1, 0, 1, 1};
    canvas *self = calloc(1, sizeof *self);
    require(self, "out of memory");
    self->gpu = gpu_open(width, height, options);
    kiln_parameter parameters[] = {PLACEMENT_PARAMETERS,
                                   PARAMETER("tint", VEC4, .semantic = KILN_SEMANTIC_TINT)};
    self->flat =
        canvas_material(self, FRAGMENT("uniform vec4 tint;", "tint"), CONTRACT(parameters));
    kiln_mesh mesh = {.topology = KILN_TOPOLOGY_TRIANGLE_STRIP,
                      .vertices = {corners, sizeof corners}};
    self->square = canvas_hold(self, kiln_geometry_create(self->gpu->device, &mesh, &self->error));
    self->pass = gpu_begin(self->gpu, 0, 0, 0, 1);
    return self;
}

void canvas_close(canvas *self) {
    while (self->held_count > 0) {
        kiln_release(self->held[--self->held_count]);
    }
    gpu_close(self->gpu);
    free(self);
}

void canvas_begin(canvas *self, kiln_pass_options options) {
    kiln_frame_recycle(self->gpu->frame);
    options.camera = &self->gpu->camera;
    if (!options.clear.buffers) {
        options.clear = (kiln_clear){KILN_CLEAR_ALL, .color = {0, 0, 0, 1}};
    }
    assert_ok(self->pass = kiln_frame_begin_pass(self->gpu->frame, &options, &self->error),
              self->error);
}

bool canvas_try_dot(canvas *self, float x, kiln_paint paint) {
    kiln_packet packet = {self->square, .placement.x = x, .paint = paint};
    return kiln_pass_add(self->pass, &packet, 1, &self->error);
}

kiln_packet canvas_packet(const canvas *self, float x, float y, float side, const float tint[4]) {
    return (kiln_packet){self->square, .placement = {x, y, .scale = side, .tint = tint},
                         .paint.material = self->flat};
}

void canvas_add(canvas *self, kiln_packet packet) {
    assert_ok(kiln_pass_add(self->pass, &packet, 1, &self->error), self->error);
}

void assert_picture(canvas *s, const char *picture) {
    static const uint32_t colors[128] = {
        ['R'] = RED, ['G'] = GREEN, ['B'] = BLUE, ['W'] = WHITE, ['Y'] = YELLOW, ['.'] = BLACK};
    gpu_play(s->gpu);
    for (uint32_t y = 0; y < s->gpu->height; y++) {
        for (uint32_t x = 0; x < s->gpu->width; x++) {
            assert_pixel(s->gpu, x, y, colors[(int)picture[y * (s->gpu->width + 1) + x]]);
        }
    }
    s->pass = gpu_begin(s->gpu, 0, 0, 0, 1);
}

float random_between(uint64_t *seed, float least, float most) {
    return least + (most - least) * (float)random_below(seed, 1 << 20) / (1 << 20);
}

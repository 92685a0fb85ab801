/* Drawing with no catalogue, as a UI library's backend would: a program from GLSL text, a pipeline,
 * a material, a texture from pixels, and coloured vertices that are streamed and clipped. */
#include "examples/support/example.h"

#include <math.h>

#define GLSL(...) "#version 330 core\n" #__VA_ARGS__

// clang-format off
static const char vertex_source[] = GLSL(
    layout(location = 0) in vec3 in_Position;
    layout(location = 1) in vec2 in_Texcoord;
    layout(location = 2) in vec4 in_Color;
    uniform mat4 u_projection;
    out vec2 v_uv;
    out vec4 v_color;
    void main() {
        v_uv = in_Texcoord;
        v_color = in_Color;
        gl_Position = u_projection * vec4(in_Position, 1.0);
    }
);

static const char fragment_source[] = GLSL(
    uniform sampler2D u_shape;
    uniform float u_brightness;
    in vec2 v_uv;
    in vec4 v_color;
    out vec4 out_color;
    void main() {
        out_color = texture(u_shape, v_uv) * v_color * vec4(vec3(u_brightness), 1.0);
    }
);
// clang-format on

/* A white disc. Its quarters are the corners of every rounded box. */
static kiln_texture *create_disc(kiln_device *device, kiln_error *error) {
    enum {
        SIDE = 32
    };
    uint8_t pixels[SIDE][SIDE][4];
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            double inside = SIDE / 2.0 - hypot(x + 0.5 - SIDE / 2.0, y + 0.5 - SIDE / 2.0);
            pixels[y][x][0] = pixels[y][x][1] = pixels[y][x][2] = 255;
            pixels[y][x][3] = (uint8_t)(255 * fmin(fmax(inside + 0.5, 0), 1));
        }
    }
    const kiln_texture_options options = {
        .name = "disc",
        .width = SIDE,
        .height = SIDE,
        .pixels = {pixels, sizeof pixels},
        .sampling = {.mipmaps = KILN_MIPMAPS_NONE},
    };
    return kiln_texture_create(device, &options, error);
}

static kiln_material *create_material(kiln_device *device, kiln_error *error) {
    const kiln_program_info sources = {
        .id = kiln_id_of("boxes"), .vertex.glsl = vertex_source, .fragment.glsl = fragment_source};
    const kiln_parameter parameters[] = {
        {kiln_id_of("projection"), KILN_TYPE_MAT4, "u_projection",
         .semantic = KILN_SEMANTIC_PROJECTION},
        {kiln_id_of("shape"), KILN_TYPE_SAMPLER2D, .uniform = "u_shape"},
        {kiln_id_of("brightness"), KILN_TYPE_FLOAT, "u_brightness", .default_value = kiln_float(1)},
    };
    const kiln_contract contract = {
        .layout = kiln_layout_of(KILN_LAYOUT_POSITION3_UV2_COLOR4),
        .topology = KILN_TOPOLOGY_TRIANGLES,
        .parameters = parameters,
        .parameter_count = sizeof parameters / sizeof *parameters,
    };
    kiln_program *program = kiln_program_create(device, &sources, error);
    kiln_pipeline *pipeline = program ? kiln_pipeline_create(program, &contract, error) : NULL;
    kiln_texture *disc = pipeline ? create_disc(device, error) : NULL;
    kiln_material *material = NULL;
    if (disc) {
        const kiln_argument shape = {kiln_id_of("shape"), kiln_image(disc, NULL)};
        const kiln_material_options options = {
            .name = "boxes", .pipeline = pipeline, .defaults = &shape, .default_count = 1};
        material = kiln_material_create(&options, error);
    }
    /* The material retains what it needs. */
    kiln_release(disc);
    kiln_release(pipeline);
    kiln_release(program);
    return material;
}

/* The interface is laid out in logical units from the top left, whatever the window's size. */
#define WIDTH 640.0f
#define HEIGHT 360.0f

enum {
    BOX_LIMIT = 64
};

typedef struct color {
    float red, green, blue, alpha;
} color;

typedef struct vertex {
    float x, y, z, u, v;
    color color;
} vertex;

typedef struct batch {
    vertex vertices[BOX_LIMIT * 16];
    uint32_t indices[BOX_LIMIT * 9 * 6];
    uint32_t vertex_count, index_count;
} batch;

/* Nine quads on a grid of four by four vertices, shaded from left to right. */
static void add_box(batch *batch, kiln_edges box, float radius, color left, color right) {
    const float xs[] = {box.left, box.left + radius, box.right - radius, box.right};
    const float ys[] = {box.top, box.top + radius, box.bottom - radius, box.bottom};
    const float uvs[] = {0, 0.5f, 0.5f, 1};
    for (uint32_t i = 0; i < 16; i++) {
        uint32_t column = i % 4, row = i / 4, here = batch->vertex_count++;
        batch->vertices[here] =
            (vertex){xs[column], ys[row], 0, uvs[column], uvs[row], column < 2 ? left : right};
        const uint32_t quad[] = {here, here + 4, here + 1, here + 1, here + 4, here + 5};
        for (int k = 0; k < 6 && column < 3 && row < 3; k++) {
            batch->indices[batch->index_count++] = quad[k];
        }
    }
}

/* The pass copies the vertices, so the batch can be filled again at once. */
static bool flush(batch *batch, kiln_pass *pass, kiln_paint paint, kiln_edges clip,
                  kiln_error *error) {
    const kiln_mesh mesh = {
        .layout = kiln_layout_of(KILN_LAYOUT_POSITION3_UV2_COLOR4),
        .topology = KILN_TOPOLOGY_TRIANGLES,
        .vertices = {batch->vertices, batch->vertex_count * sizeof(vertex)},
        .indices = batch->indices,
        .index_count = batch->index_count,
    };
    const kiln_clip_region region = {clip, WIDTH, HEIGHT};
    paint.clip = &region;
    batch->vertex_count = batch->index_count = 0;
    return kiln_pass_add(pass, &(kiln_packet){.mesh = &mesh, .paint = paint}, 1, error);
}

static color rainbow(float turn) {
    return (color){0.62f + 0.36f * cosf(turn), 0.58f + 0.3f * cosf(turn - 2.1f),
                   0.6f + 0.34f * cosf(turn + 2.1f), 1};
}

/* Rows that scroll past the edges of their clip. */
static void add_rows(batch *batch, kiln_edges view, float seconds) {
    const color card = {0.25f, 0.23f, 0.33f, 1};
    float first = floorf(seconds / 2);
    for (int i = 0; i < 7; i++) {
        float row = first + (float)i, top = view.top + (row - seconds / 2) * 48;
        float length = 95 + 55 * sinf(row * 2.4f), x = view.left;
        add_box(batch, (kiln_edges){x, top, view.right, top + 40}, 10, card, card);
        add_box(batch, (kiln_edges){x + 8, top + 8, x + 32, top + 32}, 12, rainbow(row),
                rainbow(row));
        add_box(batch, (kiln_edges){x + 42, top + 15, x + 42 + length, top + 25}, 5, rainbow(row),
                rainbow(row + 1));
    }
}

/* Bars whose round feet are cut off by their clip. */
static void add_bars(batch *batch, kiln_edges view, float seconds) {
    for (int i = 0; i < 10; i++) {
        float x = view.left + (float)i * 28, turn = (float)i * 0.45f;
        float top = view.top + 115 + 100 * sinf(turn * 1.4f + seconds) * cosf(turn - seconds / 3);
        add_box(batch, (kiln_edges){x, top, x + 20, view.bottom + 20}, 10, rainbow(turn),
                rainbow(turn));
    }
}

static bool draw(example *app, const kiln_material *material, batch *batch) {
    kiln_camera y_down = kiln_camera_2d((int32_t)WIDTH, (int32_t)HEIGHT);
    y_down.projection[5] *= -1;
    y_down.projection[13] *= -1;
    const kiln_pass_options screen = {.camera = &y_down,
                                      .clear = {KILN_CLEAR_COLOR, {0.11f, 0.10f, 0.15f, 1}}};
    kiln_pass *pass = kiln_frame_begin_pass(app->frame, &screen, &app->error);
    const kiln_edges list = {48, 48, 272, 312}, chart = {320, 48, 592, 312};
    const color panel = {0.17f, 0.16f, 0.23f, 1};
    const float seconds = (float)(app->time_ms / 1000);
    kiln_paint paint = {.material = material};

    add_box(batch, (kiln_edges){32, 32, 288, 328}, 16, panel, panel);
    add_box(batch, (kiln_edges){304, 32, 608, 328}, 16, panel, panel);
    if (!pass || !flush(batch, pass, paint, (kiln_edges){0, 0, WIDTH, HEIGHT}, &app->error)) {
        return false;
    }
    add_rows(batch, list, seconds);
    if (!flush(batch, pass, paint, list, &app->error)) {
        return false;
    }
    /* A draw's own value wins over the contract's default, for this draw alone. */
    const kiln_argument pulse = {kiln_id_of("brightness"), kiln_float(1 + sinf(seconds * 3) / 10)};
    paint.arguments = &pulse;
    paint.argument_count = 1;
    add_bars(batch, chart, seconds);
    return flush(batch, pass, paint, chart, &app->error);
}

int main(int count, char **words) {
    const example_options options = {
        .summary = "A material made by hand, and streamed, clipped geometry, as a UI would draw.\n",
        .still_ms = 1000,
        .own_library = true,
    };
    static batch batch;
    example app;
    kiln_material *material = example_start(&app, count, words, &options)
                                  ? create_material(app.device, &app.error)
                                  : NULL;
    bool running = material != NULL;
    while (running && example_next_frame(&app)) {
        running = draw(&app, material, &batch) || example_carry_on(&app);
    }
    kiln_release(material);
    return example_finish(&app);
}

#include "tests/runtime/draw/canvas.h"

#define PASS_COLOR GLSL "in vec4 c; out vec4 result; void main() { result = c; }"
#define BYTES(array) ((kiln_bytes){array, sizeof(array)})

/* Two quads side by side that fill the screen: red, then blue. */
static const float colored[8][9] = {{-1, -1, 0, 0, 0, 1, 0, 0, 1}, {0, -1, 0, 0, 0, 1, 0, 0, 1},
                                    {-1, 1, 0, 0, 0, 1, 0, 0, 1},  {0, 1, 0, 0, 0, 1, 0, 0, 1},
                                    {0, -1, 0, 0, 0, 0, 0, 1, 1},  {1, -1, 0, 0, 0, 0, 0, 1, 1},
                                    {0, 1, 0, 0, 0, 0, 0, 1, 1},   {1, 1, 0, 0, 0, 0, 0, 1, 1}};
static const uint32_t triangles[] = {0, 1, 2, 2, 1, 3, 4, 5, 6, 6, 5, 7};

static kiln_material *colored_material(canvas *s, kiln_topology topology) {
    kiln_contract contract = {kiln_layout_of(KILN_LAYOUT_POSITION3_UV2_COLOR4),
                              .topology = topology};
    const char *vertex = GLSL "in vec3 in_Position; in vec4 in_Color; out vec4 c;"
                              "void main() { c = in_Color; gl_Position = vec4(in_Position, 1); }";
    return canvas_hold(s, gpu_material(s->gpu, vertex, PASS_COLOR, &contract));
}

static kiln_mesh colored_mesh(kiln_topology topology) {
    bool indexed = topology == KILN_TOPOLOGY_TRIANGLES;
    return (kiln_mesh){kiln_layout_of(KILN_LAYOUT_POSITION3_UV2_COLOR4), topology, BYTES(colored),
                       indexed ? triangles : NULL, .index_count = indexed ? 12 : 0};
}

TEST(a_range_draws_alike_fixed_or_streamed_in_either_topology) {
    canvas *s = canvas_open(2, 1, NULL);
    for (int kind = 0; kind < 4; kind++) {
        kiln_mesh mesh = colored_mesh(kind % 2);
        uint32_t half = mesh.index_count ? 6 : 4;
        kiln_packet packet = {.mesh = &mesh, .paint.material = colored_material(s, mesh.topology)};
        if (kind >= 2) {
            packet.geometry =
                canvas_hold(s, kiln_geometry_create(s->gpu->device, &mesh, &s->error));
            packet.mesh = NULL;
        }
        for (uint32_t side = 0; side < 2; side++) {
            canvas_begin(s, (kiln_pass_options){0});
            packet.first = side * half;
            packet.count = side ? 0 : half;
            canvas_add(s, packet);
            gpu_play(s->gpu);
            assert_pixel(s->gpu, 0, 0, side ? BLACK : RED);
            assert_pixel(s->gpu, 1, 0, side ? BLUE : BLACK);
        }
    }
    canvas_close(s);
}

TEST(a_mesh_is_copied_and_its_ranges_may_have_their_own_clips) {
    canvas *s = canvas_open(4, 1, NULL);
    float vertices[8][9];
    kiln_mesh mesh = colored_mesh(KILN_TOPOLOGY_TRIANGLES);
    mesh.vertices.data = memcpy(vertices, colored, sizeof vertices);
    kiln_material *material = colored_material(s, mesh.topology);
    kiln_packet packets[] = {
        {.mesh = &mesh,
         .count = 6,
         .paint = {material, .clip = &(kiln_clip_region){{0, 0, 1, 1}, 4, 1}}},
        {.mesh = &mesh,
         .first = 6,
         .paint = {material, .clip = &(kiln_clip_region){{3, 0, 4, 1}, 4, 1}}},
    };
    assert_ok(kiln_pass_add(s->pass, packets, 2, &s->error), s->error);
    for (int i = 0; i < 4; i++) {
        memcpy(&vertices[i][5], green, sizeof green);
    }
    packets[0].paint.clip = &(kiln_clip_region){{1, 0, 2, 1}, 4, 1};
    canvas_add(s, packets[0]);
    memset(vertices, 0, sizeof vertices);
    gpu_play(s->gpu);
    const uint32_t expected[] = {RED, GREEN, BLACK, BLUE};
    for (uint32_t x = 0; x < 4; x++) {
        assert_pixel(s->gpu, x, 0, expected[x]);
    }
    canvas_close(s);
}

TEST(a_streamed_mesh_may_outgrow_the_stream) {
    enum {
        PADDING = 40000
    };
    canvas *s = canvas_open(2, 1, NULL);
    float(*vertices)[9] = calloc(PADDING + 8, sizeof *vertices);
    require(vertices, "out of memory");
    memcpy(vertices + PADDING, colored, sizeof colored);
    kiln_mesh mesh = colored_mesh(KILN_TOPOLOGY_TRIANGLE_STRIP);
    mesh.vertices = (kiln_bytes){vertices, (PADDING + 8) * sizeof *vertices};
    kiln_material *material = colored_material(s, mesh.topology);
    canvas_add(s, (kiln_packet){.mesh = &mesh, PADDING, 4, .paint.material = material});
    canvas_add(s, (kiln_packet){.mesh = &mesh, PADDING + 4, 4, .paint.material = material});
    free(vertices);
    gpu_play(s->gpu);
    assert_pixel(s->gpu, 0, 0, RED);
    assert_pixel(s->gpu, 1, 0, BLUE);
    canvas_close(s);
}

TEST(geometry_is_uploaded_at_its_first_playing_and_only_then) {
    canvas *s = canvas_open(1, 1, NULL);
    const kiln_geometry_info *info = kiln_geometry_get_info(s->square);
    assert_int_equal(info->vertex_count, 4);
    assert_int_equal(info->layout.attribute_count, 2);
    assert_int_equal(info->topology, KILN_TOPOLOGY_TRIANGLE_STRIP);
    canvas_dot(s, 0, s->flat);
    assert_int_equal(s->square->resource.handle, 0);
    gpu_play(s->gpu);
    GLuint buffer = s->square->resource.handle;
    assert_true(s->gpu->gl.IsBuffer(buffer));
    assert_null(s->square->waiting);
    gpu_play(s->gpu);
    assert_int_equal(s->square->resource.handle, buffer);
    assert_pixel(s->gpu, 0, 0, WHITE);
    canvas_close(s);
}

typedef struct dot {
    uint8_t color[3]; /* padded to four bytes */
    uint32_t column;
} dot;

static const kiln_attribute dotted[] = {
    {"color", 3, KILN_COMPONENT_NORMALIZED_BYTE, .per_instance = true},
    {"corner", 2, KILN_COMPONENT_BYTE, .per_instance = false},
    {"column", 1, KILN_COMPONENT_UINT, .per_instance = true},
};

TEST(instances_take_byte_and_unsigned_attributes_from_the_mesh_or_the_packet) {
    canvas *s = canvas_open(4, 1, NULL);
    kiln_contract contract = {{dotted, 3}, .topology = KILN_TOPOLOGY_TRIANGLE_STRIP};
    const char *vertex = GLSL "in vec3 color; in uvec2 corner; in uint column; out vec4 c;"
                              "void main() { c = vec4(color, 1); gl_Position = vec4("
                              "vec2(corner.x + column, corner.y) * vec2(0.5, 2) - 1.0, 0, 1); }";
    const uint8_t corners[4][4] = {{0, 0}, {1, 0}, {0, 1}, {1, 1}};
    const dot fixed[] = {{{255, 0, 0}, 0}, {{0, 255, 0}, 1}, {{9, 9, 9}, 2}};
    const dot moving[] = {{{0, 0, 255}, 3}};
    kiln_mesh mesh = {contract.layout, contract.topology, BYTES(corners),
                      .instances = BYTES(fixed)};
    kiln_geometry *geometry =
        canvas_hold(s, kiln_geometry_create(s->gpu->device, &mesh, &s->error));
    kiln_material *material = canvas_hold(s, gpu_material(s->gpu, vertex, PASS_COLOR, &contract));
    for (int streamed = 0; streamed < 2; streamed++) {
        kiln_packet packet = {streamed ? NULL : geometry, streamed ? &mesh : NULL,
                              .instance_count = 2, .paint.material = material};
        canvas_begin(s, (kiln_pass_options){0});
        canvas_add(s, packet);
        packet.instances = BYTES(moving);
        assert_fails(kiln_pass_add(s->pass, &packet, 1, &s->error), s->error, KILN_ERROR_GEOMETRY);
        packet.instance_count = 0;
        canvas_add(s, packet);
        gpu_play(s->gpu);
        const uint32_t expected[] = {RED, GREEN, BLACK, BLUE};
        for (uint32_t x = 0; x < 4; x++) {
            assert_pixel(s->gpu, x, 0, expected[x]);
        }
        assert_int_equal(kiln_device_get_statistics(s->gpu->device).draws, 2);
    }
    canvas_close(s);
}

TEST(what_does_not_fit_or_make_triangles_is_refused) {
    canvas *s = canvas_open(1, 1, NULL);
    kiln_mesh list = colored_mesh(KILN_TOPOLOGY_TRIANGLES);
    kiln_mesh strip = colored_mesh(KILN_TOPOLOGY_TRIANGLE_STRIP);
    kiln_mesh cut = list;
    kiln_mesh stray = list;
    kiln_mesh empty = strip;
    cut.vertices.size--;
    stray.vertices.size -= sizeof colored[0];
    empty.vertices.size = 0;
    kiln_paint lists = {.material = colored_material(s, list.topology)};
    kiln_paint strips = {.material = colored_material(s, strip.topology)};
    const kiln_packet faults[] = {
        {.mesh = &strip, .paint.material = s->flat},
        {.mesh = &strip, .paint = lists},
        {.mesh = &list, .count = 4, .paint = lists},
        {.mesh = &strip, .count = 2, .paint = strips},
        {.mesh = &list, .first = 9, .count = 6, .paint = lists},
        {.mesh = &list, .first = 3, .count = UINT32_MAX, .paint = lists},
        {.mesh = &list, .first = 12, .paint = lists},
        {.mesh = &cut, .paint = lists},
        {.mesh = &stray, .paint = lists},
        {.mesh = &empty, .paint = strips},
        {.mesh = &list, .instances = BYTES(triangles), .paint = lists},
    };
    for (size_t i = 0; i < KILN_COUNT(faults); i++) {
        assert_fails(kiln_pass_add(s->pass, &faults[i], 1, &s->error), s->error,
                     KILN_ERROR_GEOMETRY);
        assert_contains(s->error.message, "material \"");
    }
    assert_fails(kiln_geometry_create(s->gpu->device, &stray, &s->error), s->error,
                 KILN_ERROR_GEOMETRY);
    const kiln_packet unclear[] = {
        {.paint = lists}, {s->square, &list, .paint = lists}, {.mesh = &list}};
    for (size_t i = 0; i < KILN_COUNT(unclear); i++) {
        assert_fails(kiln_pass_add(s->pass, &unclear[i], 1, &s->error), s->error,
                     KILN_ERROR_ARGUMENT);
    }
    canvas_close(s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_range_draws_alike_fixed_or_streamed_in_either_topology),
        cmocka_unit_test(a_mesh_is_copied_and_its_ranges_may_have_their_own_clips),
        cmocka_unit_test(a_streamed_mesh_may_outgrow_the_stream),
        cmocka_unit_test(geometry_is_uploaded_at_its_first_playing_and_only_then),
        cmocka_unit_test(instances_take_byte_and_unsigned_attributes_from_the_mesh_or_the_packet),
        cmocka_unit_test(what_does_not_fit_or_make_triangles_is_refused),
    };
    return gpu_run_tests(tests);
}

/* Vertex inputs that are integers, matrices or arrays. */
#include "tests/runtime/draw/canvas.h"
#include "tests/support/scratch.h"

#define SHADED GLSL "in vec4 shade;\nout vec4 result;\nvoid main() { result = shade; }\n"
#define VERTEX(declarations, body)                                                                 \
    GLSL "uniform mat4 projection;\nout vec4 shade;\n" declarations "\nvoid main() {\n"            \
         "vec4 at = vec4(gl_VertexID & 1, gl_VertexID >> 1, 0, 1);\n" body                         \
         "\ngl_Position = projection * at; }\n"
#define LAYOUT(list) ((kiln_layout){list, KILN_COUNT(list)})

static kiln_material *try_material(canvas *s, const char *vertex, kiln_layout layout) {
    kiln_parameter parameters[] = {
        PARAMETER("projection", MAT4, .semantic = KILN_SEMANTIC_PROJECTION),
        PARAMETER("bones", ARRAY(KILN_TYPE_MAT4, 3), .optional = !strstr(vertex, "bones"))};
    kiln_contract contract = CONTRACT(parameters);
    contract.layout = layout;
    kiln_material *material = gpu_try_material(s->gpu, vertex, SHADED, &contract, &s->error);
    return material ? canvas_hold(s, material) : NULL;
}

/* A square of four equal vertices, which the shader spreads. */
static void add_square(canvas *s, const char *vertex, kiln_layout layout, kiln_bytes corner,
                       kiln_packet packet) {
    char *corners = scratch_allocate(4 * corner.size);
    for (size_t i = 0; i < 4; i++) {
        memcpy(corners + i * corner.size, corner.data, corner.size);
    }
    const kiln_mesh mesh = {layout, KILN_TOPOLOGY_TRIANGLE_STRIP,
                            .vertices = {corners, 4 * corner.size}};
    packet.mesh = &mesh;
    assert_ok(packet.paint.material = try_material(s, vertex, layout), s->error);
    canvas_add(s, packet);
}

TEST(a_mesh_is_skinned_by_integer_joints) {
    static const kiln_attribute attributes[] = {
        {"joints", 2, .component = KILN_COMPONENT_INT},
        {"weights", 2, .component = KILN_COMPONENT_NORMALIZED_SHORT}};
    const struct {
        int32_t joints[2];
        uint16_t weights[2];
    } corner = {{2, 1}, {49151, 16384}};
    float bones[3][16] = {{0}};
    for (int i = 0; i < 3; i++) {
        bones[i][0] = bones[i][5] = bones[i][10] = bones[i][15] = 1;
    }
    bones[1][12] = -1;
    bones[2][12] = 3;
    canvas *s = canvas_open(4, 1, NULL);
    add_square(
        s,
        VERTEX("in ivec2 joints; in vec2 weights; uniform mat4 bones[3];",
               "at = (bones[joints.x] * weights.x + bones[joints.y] * weights.y) * at;"
               "shade = vec4(0, 1, 0, 1);"),
        LAYOUT(attributes), (kiln_bytes){&corner, sizeof corner},
        (kiln_packet){.paint = {WITH(ARGUMENT("bones", kiln_array(KILN_TYPE_MAT4, 3, bones)))}});
    assert_picture(s, "..G.");
    canvas_close(s);
}

TEST(instances_take_a_matrix_and_an_array_over_several_locations) {
    needs_desktop("arrays of inputs");
    static const kiln_attribute attributes[] = {
        {"place", 2, .per_instance = true, .columns = 3},
        {"colors", 3, KILN_COMPONENT_NORMALIZED_BYTE, true, .array_size = 2},
        {"choice", 1, .component = KILN_COMPONENT_SHORT}};
    static const char *const declarations[] = {
        "in uint choice; in vec3 colors[2]; in mat3x2 place;",
        "layout(location = 5) in uint choice; layout(location = 3) in vec3 colors[2];"
        " layout(location = 0) in mat3x2 place;"};
    const struct {
        float place[6];
        uint8_t colors[2][4];
    } instances[] = {{{2, 0, 0, 1, 0, 0}, {{0}, {255, 0, 0}}},
                     {{1, 0, 0, 1, 3, 0}, {{0}, {0, 0, 255}}}};
    canvas *s = canvas_open(4, 1, NULL);
    for (uint32_t i = 0; i < 2; i++) {
        const char *vertex =
            scratch_format(VERTEX("%s", "at.xy = place * at.xyw; shade = vec4(colors[choice], 1);"),
                           declarations[i]);
        add_square(s, vertex, LAYOUT(attributes), (kiln_bytes){(uint16_t[]){1, 0}, 4},
                   (kiln_packet){.instance_count = i, .instances = {instances, sizeof instances}});
        assert_picture(s, i ? "RR.." : "RR.B");
    }
    canvas_close(s);
}

TEST(each_component_has_its_size_and_sign) {
    static const struct {
        kiln_component component;
        const char *type, *expected;
    } rows[] = {
        {KILN_COMPONENT_INT, "int", "-2147385345"},
        {KILN_COMPONENT_SHORT, "uint", "32767"},
        {KILN_COMPONENT_SIGNED_BYTE, "ivec2", "-1, 127"},
        {KILN_COMPONENT_SIGNED_SHORT, "ivec2", "32767, -32767"},
        {KILN_COMPONENT_NORMALIZED_SHORT, "float", "0.5"},
        {KILN_COMPONENT_NORMALIZED_SIGNED_BYTE, "vec4", "0, 1, 0, -1"},
        {KILN_COMPONENT_NORMALIZED_SIGNED_SHORT, "vec2", "1, -1"},
    };
    canvas *s = canvas_open(1, 1, NULL);
    for (size_t i = 0; i < KILN_COUNT(rows); i++) {
        const char *type = rows[i].type;
        const char *digit = strpbrk(type, "24");
        const kiln_attribute attribute[] = {
            {"it", digit ? (uint32_t)(*digit - '0') : 1, .component = rows[i].component}};
        const char *vertex = scratch_format(
            VERTEX("in %s it;", "shade = vec4(0, length(1.0 * (it - %s(%s))) < 0.03, 0, 1);"), type,
            type, rows[i].expected);
        add_square(s, vertex, LAYOUT(attribute), (kiln_bytes){&(uint32_t){0x80017FFF}, 4},
                   (kiln_packet){0});
        assert_picture(s, "G");
    }
    canvas_close(s);
}

TEST(a_layout_that_does_not_feed_its_inputs_is_refused) {
    needs_desktop("arrays of inputs");
    static const struct {
        kiln_attribute attribute;
        const char *said;
    } faults[] = {
        {{"it", 4, .array_size = 2}, "gives it an array of vec4"},
        {{"it", 4, .columns = 4}, "gives it mat4"},
        {{"it", 4, .columns = 4, .array_size = 1}, "has 2 elements"},
        {{"it", 4, .columns = 4, .array_size = 5}, "16 locations"},
        {{"it", 4, .columns = 4, .array_size = 1u << 30}, "16 locations"},
        {{"it", 4, KILN_COMPONENT_INT, .columns = 4}, "a matrix has"},
        {{"it", 1, .columns = 2}, "a matrix has"},
    };
    canvas *s = canvas_open(1, 1, NULL);
    for (size_t i = 0; i < KILN_COUNT(faults); i++) {
        assert_null(try_material(s, VERTEX("in mat4 it[2];", "shade = it[0][0] + it[1][3];"),
                                 (kiln_layout){&faults[i].attribute, 1}));
        assert_contains(s->error.message, faults[i].said);
    }
    canvas_close(s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mesh_is_skinned_by_integer_joints),
        cmocka_unit_test(instances_take_a_matrix_and_an_array_over_several_locations),
        cmocka_unit_test(each_component_has_its_size_and_sign),
        cmocka_unit_test(a_layout_that_does_not_feed_its_inputs_is_refused),
    };
    return gpu_run_tests(tests);
}

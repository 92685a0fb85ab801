#include "runtime/assets/interface.h"
#include "tests/support/test.h"

static kiln_error error;

/* A contract and a program that agree, for each test to change. */
static struct {
    kiln_variable inputs[3];
    kiln_variable uniforms[5];
    kiln_uniform_block blocks[2];
    kiln_parameter parameters[5];
} pair;

static void reset(void) {
    const kiln_variable inputs[] = {{"in_Position", "vec3", .active = true, .location = 0},
                                    {"in_Texcoord", "vec2", .active = true, .location = -1},
                                    {"spare", "mat4", .location = 0}};
    const kiln_variable uniforms[] = {{"u_gain", "float", .active = true},
                                      {"u_spare", "vec2", .array_size = 3},
                                      {"shine", "float", .active = true, .block = "Surface"},
                                      {"albedo", "vec3", .block = "Surface", .offset = 16},
                                      {"lights", "vec4", 4, true, .block = "Frame"}};
    const kiln_parameter parameters[] = {
        {kiln_id_of("gain"), KILN_TYPE_FLOAT, .uniform = "u_gain"},
        {kiln_id_of("shine"), KILN_TYPE_FLOAT, "shine", .block = "Surface"},
        {kiln_id_of("frame"), KILN_TYPE_BLOCK, .uniform = "Frame"},
        {kiln_id_of("albedo"), KILN_TYPE_VEC3, "albedo", .block = "Surface"},
        {kiln_id_of("absent"), KILN_TYPE_SAMPLER2D, "u_absent", .optional = true}};
    memcpy(pair.inputs, inputs, sizeof inputs);
    memcpy(pair.uniforms, uniforms, sizeof uniforms);
    memcpy(pair.parameters, parameters, sizeof parameters);
    pair.blocks[0] = (kiln_uniform_block){"Surface", 32, true, true};
    pair.blocks[1] = (kiln_uniform_block){"Frame", 64, true, true};
}

static bool check(void) {
    kiln_contract contract = {.parameters = pair.parameters, .parameter_count = 5};
    kiln_interface reflection = {pair.inputs, 3, pair.uniforms, 5, pair.blocks, 2};
    return kiln_interface_check(&contract, &reflection, &error);
}

#define assert_accepted_after(change)                                                              \
    do {                                                                                           \
        reset();                                                                                   \
        change;                                                                                    \
        assert_ok(check(), error);                                                                 \
    } while (0)

#define assert_refused_after(change, part)                                                         \
    do {                                                                                           \
        reset();                                                                                   \
        change;                                                                                    \
        assert_fails(check(), error, KILN_ERROR_INTERFACE);                                        \
        assert_contains(error.message, part);                                                      \
    } while (0)

TEST(active_inputs_match_the_layout_by_name_type_and_location) {
    assert_accepted_after(pair.inputs[1].location = 1);
    assert_refused_after(pair.inputs[1].location = 2, "location 2");
    assert_refused_after(pair.inputs[0].type = "vec4", "is vec4");
    assert_refused_after(pair.inputs[0].array_size = 1, "array");
    assert_refused_after(pair.inputs[2].active = true, "\"spare\", which the vertex layout lacks");
}

TEST(whole_numbers_are_read_as_uint_unless_normalized) {
    assert_string_equal(
        kiln_attribute_type(&(kiln_attribute){"a", 1, KILN_COMPONENT_UINT, .per_instance = false}),
        "uint");
    assert_string_equal(
        kiln_attribute_type(&(kiln_attribute){"a", 4, KILN_COMPONENT_BYTE, .per_instance = false}),
        "uvec4");
    assert_string_equal(kiln_attribute_type(&(kiln_attribute){
                            "a", 3, KILN_COMPONENT_NORMALIZED_BYTE, .per_instance = false}),
                        "vec3");
}

TEST(a_required_parameter_has_an_active_uniform_of_its_type) {
    assert_refused_after(pair.uniforms[0].active = false, "never uses the uniform \"u_gain\"");
    assert_string_equal(error.key, "gain");
    assert_refused_after(pair.parameters[4].optional = false, "no active uniform \"u_absent\"");
    assert_refused_after(pair.uniforms[0].type = "int", "is int");
    assert_refused_after(pair.uniforms[0].array_size = 2, "is float[2], which is an array");
    assert_accepted_after(pair.parameters[4].uniform = "u_spare");
}

TEST(every_active_uniform_and_block_has_a_parameter) {
    assert_refused_after(pair.uniforms[1].active = true, "\"u_spare\" (vec2[3])");
    assert_accepted_after((pair.uniforms[1].active = true,
                           pair.uniforms[1].initial_value = kiln_array(KILN_TYPE_VEC2, 0, NULL)));
    assert_refused_after((pair.parameters[2].uniform = "Other", pair.parameters[2].optional = true),
                         "block \"Frame\", which no parameter");
}

TEST(an_active_optional_uniform_is_always_given_a_value) {
    kiln_parameter *gain = &pair.parameters[0];
    assert_refused_after(gain->optional = true, "needs a default");
    assert_refused_after(pair.parameters[2].optional = true, "must be required");
    assert_accepted_after((gain->optional = true, gain->default_value = kiln_float(1)));
    assert_accepted_after((gain->optional = true, pair.uniforms[0].initial_value = kiln_float(1)));
    assert_accepted_after((gain->optional = true, gain->missing_value = kiln_float(1)));
    assert_accepted_after((gain->optional = true, gain->semantic = KILN_SEMANTIC_ALPHA));
}

TEST(a_block_is_std140_if_whole_and_else_has_the_members_that_are_used) {
    assert_refused_after(pair.blocks[1].std140 = false, "layout(std140)");
    assert_accepted_after((pair.uniforms[3].offset = 32, pair.blocks[0].std140 = false));
    assert_refused_after(pair.parameters[1].block = NULL, "member of the uniform block");
    assert_refused_after(pair.parameters[0].block = "Surface", "not in the block");
    assert_accepted_after(
        (pair.parameters[3].uniform = "other", pair.parameters[3].optional = true));
    assert_refused_after((pair.parameters[1].uniform = "other", pair.parameters[1].optional = true),
                         "no parameter is bound to \"shine\"");
    assert_refused_after(pair.blocks[0].active = false, "never uses");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(active_inputs_match_the_layout_by_name_type_and_location),
        cmocka_unit_test(whole_numbers_are_read_as_uint_unless_normalized),
        cmocka_unit_test(a_required_parameter_has_an_active_uniform_of_its_type),
        cmocka_unit_test(every_active_uniform_and_block_has_a_parameter),
        cmocka_unit_test(an_active_optional_uniform_is_always_given_a_value),
        cmocka_unit_test(a_block_is_std140_if_whole_and_else_has_the_members_that_are_used),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "runtime/assets/contract.h"
#include "tests/support/test.h"

#include <stdio.h>

static kiln_error error;

static kiln_parameter parameter(const char *key, kiln_type type) {
    return (kiln_parameter){.key = kiln_id_of(key), .type = type, .uniform = key};
}

static bool check_pair(kiln_parameter first, kiln_parameter second) {
    kiln_parameter both[] = {first, second};
    return kiln_contract_check(&(kiln_contract){.parameters = both, .parameter_count = 2}, &error);
}

/* Beside a valid parameter "first", a float with the semantic alpha. */
static void assert_refused(kiln_parameter second, const char *part) {
    kiln_parameter first = parameter("first", KILN_TYPE_FLOAT);
    first.semantic = KILN_SEMANTIC_ALPHA;
    assert_fails(check_pair(first, second), error, KILN_ERROR_CONTRACT);
    assert_contains(error.message, part);
}

TEST(values_hold_their_type_and_components) {
    const float counting[16] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16};
    const kiln_value values[] = {kiln_float(1),         kiln_vec2(1, 2),     kiln_vec3(1, 2, 3),
                                 kiln_vec4(1, 2, 3, 4), kiln_mat3(counting), kiln_mat4(counting)};
    const uint32_t counts[] = {1, 2, 3, 4, 9, 16};
    for (int i = 0; i < 6; i++) {
        assert_int_equal(kiln_component_count(values[i].type), counts[i]);
        assert_memory_equal(values[i].as.floats, counting, counts[i] * sizeof(float));
    }
    assert_true(kiln_int(-3).type == KILN_TYPE_INT && kiln_int(-3).as.integer == -3);
    assert_true(kiln_uint(7).type == KILN_TYPE_UINT && kiln_uint(7).as.natural == 7);
    assert_true(kiln_bool(true).type == KILN_TYPE_BOOL && kiln_bool(true).as.boolean);
    assert_ptr_equal(kiln_block(counting, 8).as.block.data, counting);
}

TEST(a_zeroed_contract_is_valid_and_has_the_sprite_layout) {
    assert_ok(kiln_contract_check(&(kiln_contract){0}, &error), error);
    assert_true(kiln_layout_equal((kiln_layout){0}, kiln_layout_of(KILN_LAYOUT_POSITION3_UV2)));
    assert_false(kiln_layout_equal(kiln_layout_of(KILN_LAYOUT_POSITION3_UV2_COLOR4),
                                   kiln_layout_of(KILN_LAYOUT_POSITION3_NORMAL3_UV2)));
}

TEST(every_enum_is_checked_for_its_range) {
    const kiln_contract contracts[] = {
        {.topology = 2},
        {.state.blend = 5},
        {.state.color_blend.source = 10},
        {.state.alpha_blend.destination = 10},
        {.state.alpha_blend.equation = 5},
        {.state.depth = 9},
        {.state.cull = 3},
        {.state.front_face = 2},
        {.state.stencil.compare = 9},
        {.state.stencil.fail = 8},
        {.state.stencil.depth_fail = 8},
        {.state.stencil.pass = (kiln_stencil_action)-1},
    };
    for (size_t i = 0; i < sizeof contracts / sizeof *contracts; i++) {
        assert_fails(kiln_contract_check(&contracts[i], &error), error, KILN_ERROR_CONTRACT);
    }
    const kiln_sampling samplings[] = {{.minification = 2}, {.magnification = 2},
                                       {.mipmaps = 3},      {.wrap_u = 3},
                                       {.wrap_v = 3},       {.anisotropy = 2}};
    for (int i = 0; i < 6; i++) {
        assert_fails(kiln_sampling_check(&samplings[i], &error), error, KILN_ERROR_CONTRACT);
    }
}

TEST(writing_depth_needs_a_depth_test) {
    kiln_state writing = {.depth_write = true};
    assert_fails(kiln_state_check(&writing, &error), error, KILN_ERROR_CONTRACT);
    writing.depth = KILN_COMPARE_ALWAYS;
    assert_ok(kiln_state_check(&writing, &error), error);
}

TEST(a_contract_needs_attribute_names_and_geometry_does_not) {
    kiln_attribute attributes[17] = {{.count = 3}, {.name = "b", .count = 4}};
    kiln_contract contract = {.layout = {attributes, 2}};
    assert_ok(kiln_layout_check(&contract.layout, &error), error);
    assert_fails(kiln_contract_check(&contract, &error), error, KILN_ERROR_CONTRACT);
    attributes[0].name = "b";
    assert_fails(kiln_contract_check(&contract, &error), error, KILN_ERROR_CONTRACT);
    attributes[0].name = "a";
    assert_ok(kiln_contract_check(&contract, &error), error);
    attributes[1].count = 5;
    assert_fails(kiln_contract_check(&contract, &error), error, KILN_ERROR_CONTRACT);
    contract.layout.attribute_count = 17;
    assert_fails(kiln_contract_check(&contract, &error), error, KILN_ERROR_LIMIT);
}

TEST(keys_and_uniforms_are_present_and_distinct) {
    assert_refused(parameter("", KILN_TYPE_INT), "empty key");
    assert_refused(parameter("first", KILN_TYPE_INT), "repeated");
    assert_string_equal(error.key, "first");
    assert_refused(parameter("second", KILN_TYPE_NONE), "not a valid type");
    assert_refused(parameter("second", 13), "not a valid type");
    kiln_parameter second = parameter("second", KILN_TYPE_INT);
    second.uniform = NULL;
    assert_refused(second, "names no uniform");
    second.uniform = "first";
    assert_refused(second, "also bound to \"first\"");
}

TEST(an_engine_semantic_has_its_type_no_default_and_no_twin) {
    kiln_parameter second = parameter("second", KILN_TYPE_FLOAT);
    second.semantic = KILN_SEMANTIC_ALPHA;
    assert_refused(second, "may appear once");
    second.semantic = KILN_SEMANTIC_TINT;
    assert_refused(second, "needs the type vec4");
    second.semantic = 99;
    assert_refused(second, "not a valid semantic");
    second.semantic = KILN_SEMANTIC_SCALE;
    second.default_value = kiln_float(1);
    assert_refused(second, "the engine supplies");
}

TEST(defaults_and_missing_values_have_the_parameters_type) {
    kiln_parameter second = parameter("second", KILN_TYPE_VEC2);
    second.default_value = kiln_float(1);
    assert_refused(second, "value's is float");
    second.default_value = kiln_vec2(1, 2);
    second.missing_value = kiln_int(1);
    assert_refused(second, "value's is int");
}

TEST(a_block_is_given_whole_or_by_members_that_can_be_packed) {
    kiln_parameter member = parameter("member", KILN_TYPE_SAMPLER2D);
    member.block = "Block";
    assert_refused(member, "cannot be a member");
    member.type = KILN_TYPE_MAT3;
    assert_fails(check_pair(member, parameter("Block", KILN_TYPE_BLOCK)), error,
                 KILN_ERROR_CONTRACT);
    kiln_parameter namesake = member;
    namesake.key = kiln_id_of("namesake");
    namesake.block = "Other";
    assert_ok(check_pair(member, namesake), error);
}

TEST(samplers_blocks_and_parameters_have_limits) {
    static char names[1025][16];
    static kiln_parameter many[1025];
    const struct {
        kiln_type type;
        uint32_t limit;
    } cases[] = {{KILN_TYPE_SAMPLER_CUBE, 16}, {KILN_TYPE_BLOCK, 12}, {KILN_TYPE_INT, 1024}};
    for (int i = 0; i < 3; i++) {
        for (int n = 0; n < 1025; n++) {
            snprintf(names[n], sizeof names[n], "p%d", n);
            many[n] = parameter(names[n], cases[i].type);
        }
        kiln_contract contract = {.parameters = many, .parameter_count = cases[i].limit};
        assert_ok(kiln_contract_check(&contract, &error), error);
        contract.parameter_count++;
        assert_fails(kiln_contract_check(&contract, &error), error, KILN_ERROR_LIMIT);
    }
}

TEST(a_value_may_not_override_a_semantic_change_type_or_be_null) {
    kiln_parameter target = parameter("target", KILN_TYPE_FLOAT);
    kiln_value value = kiln_int(1);
    assert_fails(kiln_value_check(&target, &value, &error), error, KILN_ERROR_WRONG_TYPE);
    value = kiln_float(1);
    assert_ok(kiln_value_check(&target, &value, &error), error);
    target.semantic = KILN_SEMANTIC_ALPHA;
    assert_fails(kiln_value_check(&target, &value, &error), error, KILN_ERROR_SEMANTIC);
    const kiln_type pointers[] = {KILN_TYPE_SAMPLER2D, KILN_TYPE_SAMPLER_CUBE, KILN_TYPE_BLOCK,
                                  KILN_TYPE_ARRAY(KILN_TYPE_INT, 2)};
    for (int i = 0; i < 4; i++) {
        target = parameter("target", pointers[i]);
        value = (kiln_value){.type = pointers[i]};
        assert_fails(kiln_value_check(&target, &value, &error), error, KILN_ERROR_MISSING_VALUE);
    }
}

TEST(a_stored_material_names_its_own_parameters_once) {
    kiln_id gain = kiln_id_of("gain");
    kiln_id image = kiln_id_of("image");
    kiln_parameter parameters[] = {parameter("gain", KILN_TYPE_FLOAT),
                                   parameter("image", KILN_TYPE_SAMPLER2D)};
    kiln_argument defaults[] = {{gain, kiln_float(1)}, {gain, kiln_float(2)}};
    kiln_sampling_policy policy = {.key = image};
    kiln_default_image picture = {image, kiln_id_of("a.png")};
    kiln_material_info material = {
        .program = kiln_id_of("a:b"),
        .contract = {.parameters = parameters, .parameter_count = 2},
        .defaults = defaults,
        .default_count = 1,
        .policies = &policy,
        .policy_count = 1,
        .images = &picture,
        .image_count = 1,
    };
    assert_ok(kiln_material_info_check(&material, &error), error);
    picture.key = gain;
    assert_fails(kiln_material_info_check(&material, &error), error, KILN_ERROR_WRONG_TYPE);
    policy.key = kiln_id_of("other");
    assert_fails(kiln_material_info_check(&material, &error), error, KILN_ERROR_UNKNOWN_KEY);
    material.default_count = 2;
    assert_fails(kiln_material_info_check(&material, &error), error, KILN_ERROR_CONTRACT);
}

TEST(passes_are_named_apart_and_checked_like_materials) {
    kiln_id program = kiln_id_of("a:b");
    kiln_material_info passes[] = {{.id = kiln_id_of("normals"), .program = program},
                                   {.id = kiln_id_of("shadow"), .program = program}};
    kiln_material_info material = {.program = program, .passes = passes, .pass_count = 2};
    assert_ok(kiln_material_info_check(&material, &error), error);
    passes[1].contract.state.depth_write = true;
    assert_fails(kiln_material_info_check(&material, &error), error, KILN_ERROR_CONTRACT);
    assert_contains(error.message, "pass \"shadow\"");
    passes[1] = passes[0];
    assert_false(kiln_material_info_check(&material, &error));
    assert_contains(error.message, "repeated");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_hold_their_type_and_components),
        cmocka_unit_test(a_zeroed_contract_is_valid_and_has_the_sprite_layout),
        cmocka_unit_test(every_enum_is_checked_for_its_range),
        cmocka_unit_test(writing_depth_needs_a_depth_test),
        cmocka_unit_test(a_contract_needs_attribute_names_and_geometry_does_not),
        cmocka_unit_test(keys_and_uniforms_are_present_and_distinct),
        cmocka_unit_test(an_engine_semantic_has_its_type_no_default_and_no_twin),
        cmocka_unit_test(defaults_and_missing_values_have_the_parameters_type),
        cmocka_unit_test(a_block_is_given_whole_or_by_members_that_can_be_packed),
        cmocka_unit_test(samplers_blocks_and_parameters_have_limits),
        cmocka_unit_test(a_value_may_not_override_a_semantic_change_type_or_be_null),
        cmocka_unit_test(a_stored_material_names_its_own_parameters_once),
        cmocka_unit_test(passes_are_named_apart_and_checked_like_materials),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

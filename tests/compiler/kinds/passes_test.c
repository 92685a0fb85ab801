/* Each test starts from fixtures/forward. */
#include "compiler/compile.h"
#include "runtime/assets/contract.h"
#include "tests/runtime/forward/studio.h"

#define MIXED "/materials/0"
#define MIXED_PASS MIXED "/passes/forward"
#define SKY_RESOURCES "/materials/1/passes/forward/resources"
#define CLAY "/materials/2"

/* Compiles the tree, which must give exactly this one diagnostic. */
static void assert_refused(scratch tree, report_code code, const char *pointer, const char *part) {
    compile_result result = compile(&(compile_options){.root = tree.path});
    diagnostics found = report_finish(result.report);
    require(found.count > 0 && !result.ok, "nothing was refused; expected %s", part);
    const diagnostic *last = &found.items[found.count - 1];
    require(found.count == 1 && last->code == code && kiln_same_name(last->pointer, pointer) &&
                last->line > 0 && strstr(last->message, part),
            "expected \"%s\" at %s, got %u ending with [%s] %s at %s", part, pointer, found.count,
            code_table[last->code].name, last->message, last->pointer);
    compile_free(&result);
}

static void refuse(const char *old, const char *new, report_code code, const char *pointer,
                   const char *part) {
    scratch tree = studio_copy_tree();
    studio_edit(tree, "materials.json", old, new);
    assert_refused(tree, code, pointer, part);
}

static const kiln_parameter *find(const kiln_material_info *pass, const char *key) {
    return kiln_contract_find(&pass->contract, kiln_id_of(key), NULL);
}

TEST(declarations_become_parameters_of_each_pass) {
    kiln_error error;
    kiln_catalogue *catalogue = kiln_catalogue_open(
        &(kiln_catalogue_options){.path = tree_bake(studio_copy_tree(), "a")}, &error);
    assert_ok(catalogue, error);
    const kiln_material_info *clay =
        kiln_catalogue_find_material(catalogue, kiln_id_of("scene:clay"), NULL);
    assert_int_equal(clay->pass_count, 2);
    assert_string_equal(clay->program.text, "scene:lit");
    const kiln_material_info *normals = &clay->passes[0], *lit = &clay->passes[1];
    assert_string_equal(normals->id.text, "normals");
    assert_string_equal(find(lit, "per_object")->uniform, "KilnObject");
    assert_int_equal(find(lit, "per_frame")->type, KILN_TYPE_BLOCK);
    assert_string_equal(find(lit, "base_color")->block, "Material");
    assert_true(!find(lit, "base_color")->optional && find(normals, "base_color")->optional);
    const kiln_state *fixed = &lit->contract.state;
    assert_true(fixed->blend == KILN_BLEND_OPAQUE && fixed->depth == KILN_COMPARE_LESS_EQUAL &&
                fixed->depth_write && fixed->cull == KILN_CULL_BACK);

    fixed =
        &kiln_catalogue_find_material(catalogue, kiln_id_of("scene:glass"), NULL)->contract.state;
    assert_true(fixed->depth == KILN_COMPARE_LESS_EQUAL && !fixed->depth_write);
    const kiln_material_info *sky =
        kiln_catalogue_find_material(catalogue, kiln_id_of("scene:sky"), NULL);
    assert_int_equal(find(sky, "base_color_texture")->type, KILN_TYPE_SAMPLER_CUBE);
    assert_true(!find(sky, "per_frame") && !find(sky, "base_color"));
    const kiln_material_info *mixed =
        kiln_catalogue_find_material(catalogue, kiln_id_of("scene:mixed"), NULL);
    assert_string_equal(mixed->payloads[0].json, "{\"push_constants\":16}");
    kiln_release(catalogue);
}

TEST(each_faulty_declaration_is_refused_where_it_was_written) {
    const char *sampler = "'set': 3, 'binding': 0, 'semantic': 'linear_clamp_sampler'";
    refuse("'linear_clamp_sampler'", "'shadow_map'", CODE_INVALID_VALUE,
           SKY_RESOURCES "/2/semantic", "per_object");
    refuse("'linear_clamp_sampler'", "'per_object'", CODE_INVALID_RESOURCE,
           SKY_RESOURCES "/2/semantic", "declared twice");
    refuse("'set': 3", "'set': 8", CODE_INVALID_RESOURCE, SKY_RESOURCES "/2/set", "0 to 7");
    refuse("'set': 3", "'set': -1", CODE_OUT_OF_RANGE, SKY_RESOURCES "/2/set", "-1");
    refuse("'set': 3, 'binding': 0", "'set': 3, 'binding': 16", CODE_INVALID_RESOURCE,
           SKY_RESOURCES "/2/binding", "0 to 15");
    refuse("'set': 2, 'binding': 1", "'set': 2, 'binding': 0", CODE_INVALID_RESOURCE,
           SKY_RESOURCES "/1/binding", "taken by per_object");
    refuse("'set': 3, 'binding': 0", "'set': 2, 'binding': 2", CODE_INVALID_RESOURCE,
           SKY_RESOURCES "/2/set", "a sampler needs a set of its own");
    refuse("{'set': 2, 'binding': 0, 'semantic': 'per_object'},", "", CODE_INVALID_RESOURCE,
           SKY_RESOURCES, "every pass needs");
    refuse(sampler, scratch_format("%s, 'cube': true", sampler), CODE_INVALID_RESOURCE,
           SKY_RESOURCES "/2/cube", "cannot be a cube");
    refuse(sampler, scratch_format("%s, 'uniform': 's'", sampler), CODE_INVALID_RESOURCE,
           SKY_RESOURCES "/2/uniform", "has no uniform");
    refuse("'Look'", "'KilnFrame'", CODE_INVALID_RESOURCE, MIXED_PASS, "also bound");
    refuse("'normals': {'program': 'scene:normals'}, ",
           "'normals': {'program': 'scene:normals', 'resources': [{'set': 0, 'binding': 0, "
           "'semantic': 'per_object'}, {'set': 0, 'binding': 1, 'semantic': 'per_frame'}, {'set': "
           "1, 'binding': 0, 'semantic': 'base_color_texture', 'cube': true}]}, ",
           CODE_INVALID_RESOURCE, CLAY "/passes/forward", "a cube in the pass \"normals\"");
}

TEST(mistakes_in_the_rest_of_a_material_are_refused) {
    refuse("'base_color': [0.8", "'base_colour': [0.8", CODE_UNKNOWN_PARAMETER,
           CLAY "/defaults/base_colour", "did you mean \"base_color\"");
    refuse("'scene:overcast'", "'scene:clear'", CODE_UNKNOWN_REFERENCE,
           "/materials/1/images/base_color_texture", "scene:clear");
    refuse("'program': 'scene:cube'", "'program': 'scene:cub'", CODE_UNKNOWN_REFERENCE,
           "/materials/1/passes/forward/program", "scene:cube");
    refuse("{'normals': {'program': 'scene:normals'}}}", "{}}", CODE_WRONG_LENGTH,
           "/materials/5/passes", "");
    refuse("{'normals': {'program': 'scene:normals'}}}", "{'Z': {'program': 'scene:normals'}}}",
           CODE_INVALID_NAME, "/materials/5/passes/Z", "Z");
    refuse("'vulkan'", "'opengl'", CODE_INVALID_BINDING, MIXED "/bindings/opengl", "no OpenGL");
    refuse("'key': 'timed'", "'key': 'per_frame'", CODE_INVALID_PARAMETER, MIXED "/parameters/2",
           "belongs to the resource");
    refuse("'type': 'bool', 'default': false", "'type': 'block'", CODE_INVALID_PARAMETER,
           MIXED "/parameters/2", "list this one's members");
    refuse("'cull': 'none'", "'depth': 'disabled'", CODE_INVALID_STATE,
           MIXED_PASS "/state/depth_write", "needs a depth test");
    const char *many = "";
    for (int i = 0; i < KILN_MAX_MATERIAL_PASSES; i++) {
        many = scratch_format("%s'p%d': {'program': 'scene:normals'}, ", many, i);
    }
    refuse("'normals': {'program': 'scene:normals'}, ", many, CODE_LIMIT, CLAY "/passes", "17");
}

TEST(a_pass_must_fit_its_program) {
    refuse("'type': 'float'", "'type': 'vec2', 'default': [0, 0]}, {'key': 'x', 'type': 'float'",
           CODE_UNIFORM_MISMATCH, MIXED "/parameters/0", "its type is vec2");
    refuse("{'key': 'gain', 'type': 'float', 'default': 0.5},", "", CODE_UNBOUND_UNIFORM,
           MIXED_PASS "/program", "\"gain\"");
    refuse("{'key': 'mask'", "{'key': 'spare', 'type': 'sampler2d'}, {'key': 'mask'",
           CODE_UNIFORM_MISMATCH, MIXED "/parameters/5", "no pass uses");
    refuse("{'key': 'mask'", "{'key': 'spare', 'type': 'int'}, {'key': 'mask'",
           CODE_UNIFORM_MISMATCH, MIXED "/parameters/5", "no pass uses");
    refuse("{'set': 0, 'binding': 1, 'semantic': 'per_frame'},", "", CODE_UNBOUND_UNIFORM,
           MIXED_PASS "/program", "KilnFrame");

    scratch tree = studio_copy_tree();
    studio_edit(tree, "packed.frag", "#include 'forward.glsl'",
                "layout(std140) uniform KilnFrame { vec3 camera_position; float time; } "
                "kiln_frame;");
    scratch_write(tree, "graphics/bare.vert",
                  "#version 330 core\nvoid main() { gl_Position = vec4(0.0); }\n");
    studio_edit(tree, "materials.json", "'mesh.vert', 'fragment': 'packed",
                "'bare.vert', 'fragment': 'packed");
    assert_refused(tree, CODE_UNIFORM_MISMATCH, MIXED_PASS "/resources/1",
                   "has 16 bytes, but these constants have 416");
    scratch_write(tree, "graphics/bare.vert",
                  "#version 330 core\nin vec4 corner;\nvoid main() { gl_Position = corner; }\n");
    studio_edit(tree, "packed.frag", "vec3 camera_position; float time; }",
                "vec4 unread[8]; vec3 camera_position; float time; vec4 rest[17]; }");
    assert_refused(tree, CODE_INPUT_MISMATCH, MIXED_PASS "/program", "\"corner\"");
}

TEST(inspect_lists_a_materials_passes) {
    scratch tree = studio_copy_tree();
    const process *inspect = run_manifestc(tree, "inspect", tree_bake(tree, "a.kcat"));
    assert_contains(inspect->out, "\n    passes: normals, forward\n");
}

TEST(passes_need_the_kiln_version) {
    scratch tree = studio_copy_tree();
    scratch_write_json(tree, "graphics/materials.json",
                       "{'asset_class': 'shader', 'version': '2.0', 'namespace': 'a', 'programs': "
                       "[], 'materials': [{'name': 'b', 'passes': {'forward': {}}}]}");
    assert_refused(tree, CODE_NEEDS_KILN_VERSION, MIXED "/passes", "2.0+kiln");
}

TEST(the_members_of_the_pipelines_blocks_must_be_where_it_writes_them) {
    const char *const cases[][3] = {
        {"float time;\n    vec3 ambient;\n    int light_count;",
         "int light_count;\n    vec3 ambient;\n    float time;",
         "\"light_count\" is int at byte 140, but the pipeline writes int light_count at byte 156"},
        {"mat4 view;\n    mat4 projection;", "mat4 projection;\n    mat4 view;",
         "\"projection\" is mat4 at byte 0"},
        {"float time;", "int time;", "writes float time"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        scratch tree = studio_copy_tree();
        studio_edit(tree, "forward.glsl", cases[i][0], cases[i][1]);
        const process *check = run_manifestc(tree, "check", tree.path);
        assert_status(check, 1);
        assert_contains(check->err, cases[i][2]);
    }
}

TEST(a_member_may_have_another_name_if_it_has_the_type_of_its_place) {
    scratch tree = studio_copy_tree();
    studio_edit(tree, "forward.glsl", "float time;", "float seconds;");
    studio_edit(tree, "packed.frag", "kiln_frame.time", "kiln_frame.seconds");
    assert_status(run_manifestc(tree, "check", tree.path), 0);
    studio_edit(tree, "forward.glsl", "float seconds;", "uint seconds;");
    assert_refused(tree, CODE_UNIFORM_MISMATCH, MIXED_PASS "/resources/1", "no uint at that byte");
}

TEST(a_pass_that_is_nearly_named_forward_gets_a_warning) {
    scratch tree = studio_copy_tree();
    studio_edit(tree, "materials.json", "'plain', 'passes': {'forward'",
                "'plain', 'passes': {'foward'");
    const process *check = run_manifestc(tree, "check", tree.path);
    assert_status(check, 0);
    assert_contains(check->err, "did you mean \"forward\"? [misspelt-pass]");
}

TEST(a_texture_with_no_mips_needs_a_policy_in_place_of_the_plans_sampler) {
    scratch tree = studio_copy_tree();
    scratch_write_png(tree, "graphics/flat.png", 2, 1, (const uint8_t[8]){0});
    studio_edit(tree, "cubes.json",
                "'cubes':", "'images': {'flat.png': {'mipmaps': false}}, 'cubes':");
    studio_edit(tree, "materials.json", "'name': 'clay',",
                "'name': 'clay', 'images': {'base_color_texture': 'flat.png'},");
    assert_refused(tree, CODE_CONFLICTING_OPTIONS, CLAY "/images/base_color_texture", "no mips");
    studio_edit(tree, "materials.json", "'name': 'clay',",
                "'name': 'clay', 'sampling': {'base_color_texture': {'mipmaps': 'none', "
                "'anisotropy': 'disabled'}},");
    assert_status(run_manifestc(tree, "check", tree.path), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(declarations_become_parameters_of_each_pass),
        cmocka_unit_test(each_faulty_declaration_is_refused_where_it_was_written),
        cmocka_unit_test(mistakes_in_the_rest_of_a_material_are_refused),
        cmocka_unit_test(a_pass_must_fit_its_program),
        cmocka_unit_test(inspect_lists_a_materials_passes),
        cmocka_unit_test(passes_need_the_kiln_version),
        cmocka_unit_test(the_members_of_the_pipelines_blocks_must_be_where_it_writes_them),
        cmocka_unit_test(a_member_may_have_another_name_if_it_has_the_type_of_its_place),
        cmocka_unit_test(a_pass_that_is_nearly_named_forward_gets_a_warning),
        cmocka_unit_test(a_texture_with_no_mips_needs_a_policy_in_place_of_the_plans_sampler),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Each test starts from fixtures/shaders, which uses all that a shader document can say. */
#include "compiler/compile.h"
#include "runtime/assets/contract.h"
#include "tests/support/bake.h"
#include "tests/support/gpu.h"

#include <cJSON.h>

#define POSTER "/materials/0"

static compile_result result;
static diagnostics found;

static scratch copy_fixture(void) {
    scratch folder = scratch_new();
    assert_status(run_program("cp", "-r", "fixtures/shaders/graphics", folder.path), 0);
    return folder;
}

/* Replaces the first `old` in a file of graphics/. JSON is written with ' for ". */
static void edit(scratch folder, const char *file, const char *old, const char *new) {
    const char *name = scratch_format("graphics/%s", file);
    char *text = scratch_read(folder, name, NULL);
    char *at = strstr(text, json_quotes(old));
    require(at, "%s has no %s", file, old);
    *at = '\0';
    scratch_write(folder, name, scratch_format("%s%s%s", text, json_quotes(new), at + strlen(old)));
}

static void run(compile_options options) {
    if (result.report) {
        compile_free(&result);
    }
    result = compile(&options);
    found = report_finish(result.report);
}

static const char *all_found(void) {
    const char *text = "";
    for (uint32_t i = 0; i < found.count; i++) {
        const diagnostic *item = &found.items[i];
        text = scratch_format("%s%s:%u %s [%s] %s\n", text, item->file, item->line,
                              item->pointer ? item->pointer : "", code_table[item->code].name,
                              item->message);
    }
    return text;
}

static void assert_clean(void) {
    require(result.ok && !found.count, "%s", all_found());
}

static void assert_only(report_code code, const char *pointer, const char *part) {
    require(
        found.count == 1 && found.items[0].code == code &&
            kiln_same_name(found.items[0].pointer, pointer) && strstr(found.items[0].message, part),
        "expected %s at %s with %s, got:\n%s", code_table[code].name, pointer, part, all_found());
}

/* One edit of the fixture, which gives exactly one diagnostic. */
static void refuse(const char *file, const char *old, const char *new, report_code code,
                   const char *pointer, const char *part) {
    scratch folder = copy_fixture();
    edit(folder, file, old, new);
    run((compile_options){.root = folder.path});
    assert_only(code, pointer, part);
}

static const kiln_material_info *material(const char *id) {
    for (uint32_t i = 0; i < result.contents.material_count; i++) {
        if (strcmp(result.contents.materials[i].id.text, id) == 0) {
            return &result.contents.materials[i];
        }
    }
    require(false, "no material %s", id);
}

static const kiln_parameter *parameter(const kiln_material_info *owner, const char *key) {
    const kiln_parameter *match = kiln_contract_find(&owner->contract, kiln_id_of(key), NULL);
    require(match, "no parameter %s", key);
    return match;
}

TEST(a_plain_material_is_read_as_written) {
    run((compile_options){.root = "fixtures/shaders"});
    assert_clean();
    const kiln_material_info *poster = material("plain:poster");
    const kiln_contract *contract = &poster->contract;
    assert_string_equal(poster->program.text, "plain:banded");
    assert_string_equal(contract->layout.attributes[2].name, "a_shade");
    assert_int_equal(contract->topology, KILN_TOPOLOGY_TRIANGLE_STRIP);
    assert_true(contract->state.blend == KILN_BLEND_ADDITIVE && contract->state.depth_write &&
                contract->state.depth == KILN_COMPARE_LESS &&
                contract->state.cull == KILN_CULL_FRONT);
    assert_int_equal(parameter(poster, "view")->semantic, KILN_SEMANTIC_VIEW);
    assert_string_equal(parameter(poster, "haze")->uniform, "u_haze");
    assert_true(parameter(poster, "exposure")->optional && !parameter(poster, "bands")->optional);
    assert_int_equal(parameter(poster, "bands")->default_value.as.integer, -6);
    assert_int_equal(parameter(poster, "channel")->default_value.as.natural, 3);
    assert_true(parameter(poster, "banded")->default_value.as.boolean);
    assert_float_equal(parameter(poster, "bend")->default_value.as.floats[13], 8, 0);
    assert_float_equal(poster->defaults[1].value.as.floats[1], 0.75, 0);
    kiln_sampling sampling = {KILN_FILTER_NEAREST,       KILN_FILTER_LINEAR,
                              KILN_MIPMAPS_NONE,         KILN_WRAP_REPEAT,
                              KILN_WRAP_MIRRORED_REPEAT, KILN_ANISOTROPY_DISABLED};
    assert_memory_equal(&poster->policies[0].sampling, &sampling, sizeof sampling);
    assert_int_equal(poster->payload_count, 1);
    assert_string_equal(poster->payloads[0].backend, "metal");
    assert_string_equal(poster->payloads[0].json, json_quotes("{'buffers':[0,1],'entry':null}"));
}

TEST(the_additions_are_read_as_written) {
    run((compile_options){.root = "fixtures/shaders"});
    assert_clean();
    const kiln_material_info *statue = material("lit:statue");
    kiln_state fixed = statue->contract.state;
    assert_true(fixed.blend == KILN_BLEND_CUSTOM && fixed.depth == KILN_COMPARE_GREATER &&
                fixed.front_face == KILN_WINDING_CLOCKWISE);
    assert_true(fixed.color_blend.source == KILN_FACTOR_DESTINATION_COLOR &&
                fixed.color_blend.equation == KILN_EQUATION_SUBTRACT &&
                fixed.alpha_blend.destination == KILN_FACTOR_SOURCE_ALPHA);
    assert_true(fixed.stencil.reference == 5 && fixed.stencil.unread_bits == 0xF0 &&
                fixed.stencil.unwritten_bits == 0x0F && fixed.stencil.fail == KILN_STENCIL_ZERO &&
                fixed.stencil.depth_fail == KILN_STENCIL_INVERT &&
                fixed.stencil.pass == KILN_STENCIL_REPLACE);
    assert_string_equal(parameter(statue, "albedo")->block, "Surface");
    assert_float_equal(parameter(statue, "turn")->default_value.as.floats[8], 9, 0);
    assert_string_equal(statue->images[0].image.text, "graphics/grey.png");
    assert_string_equal(statue->images[1].image.text, "lit:overcast");

    const kiln_contract *crowd = &material("lit:crowd")->contract;
    assert_int_equal(crowd->state.alpha_blend.equation, KILN_EQUATION_MAX);
    const kiln_attribute *shade = &crowd->layout.attributes[3];
    assert_true(shade->per_instance && shade->component == KILN_COMPONENT_NORMALIZED_BYTE);
}

TEST(defines_make_variants_of_one_source) {
    run((compile_options){.root = "fixtures/shaders", .jobs = 3});
    const kiln_program_info *instanced = &result.contents.programs[0];
    const kiln_program_info *single = &result.contents.programs[1];
    assert_contains(single->vertex.glsl, "in_Position * 1.0;");
    assert_contains(instanced->fragment.glsl, "vec3(0.1)");
    assert_int_equal(single->reflection.input_count, 2);
    assert_int_equal(instanced->reflection.input_count, 4);
    refuse("additions.json", "'SIZE'", "'GL_SIZE'", CODE_INVALID_VALUE,
           "/programs/0/defines/GL_SIZE", "reserves");
    refuse("additions.json", "(0.0)", "(0.0)\\n#error", CODE_INVALID_VALUE,
           "/programs/0/defines/GLOW", "one line");
}

TEST(the_order_of_a_maps_members_does_not_change_the_catalogue) {
    scratch first = copy_fixture();
    scratch second = copy_fixture();
    edit(first, "plain.json", "'metal'", "'vulkan': {}, 'metal'");
    edit(second, "plain.json", "null}", "null}, 'vulkan': {}");
    edit(second, "plain.json", "'wash': [1, 0.75, 0.5, 1], 'bands': 4",
         "'bands': 4, 'wash': [1, 0.75, 0.5, 1]");
    edit(first, "additions.json", "'images'", "'sampling': {'grain': {}, 'sky': {}}, 'images'");
    edit(second, "additions.json", "'images': {'grain': 'grey.png', 'sky': 'lit:overcast'}",
         "'images': {'sky': 'lit:overcast', 'grain': 'grey.png'}, 'sampling': {'sky': {}, 'grain': "
         "{}}");
    edit(second, "additions.json", "'CROWD': false, 'SIZE': 1.0", "'SIZE': 1.0, 'CROWD': false");
    assert_status(run_program("cmp", tree_bake(first, "out.kcat"), tree_bake(second, "out.kcat")),
                  0);
}

TEST(each_addition_is_refused_under_version_2_0) {
    const char *const cases[][3] = {
        {"'plain.frag'}", "'plain.frag'}, 'defines': {'A': 1}", "/programs/0/defines"},
        {"'less'", "'always'", POSTER "/state/depth"},
        {"'additive'", "{'color': {'source': 'one', 'destination': 'one'}}", POSTER "/state/blend"},
        {"'cull'", "'front_face': 'clockwise', 'cull'", POSTER "/state/front_face"},
        {"'cull'", "'stencil': {'compare': 'less'}, 'cull'", POSTER "/state/stencil"},
        {"'default': [1, 1, 1, 1]", "'semantic': 'tint'", POSTER "/parameters/12/semantic"},
        {"'sampler2d'", "'sampler_cube'", POSTER "/parameters/5/type"},
        {"'uint',", "'uint', 'block': 'B',", POSTER "/parameters/8/block"},
        {"'defaults'", "'images': {'image': 'grey.png'}, 'defaults'", POSTER "/images"},
        {"'position3_uv2_color4'", "'position3_normal3_uv2'", POSTER "/vertex_layout"},
        {"'position3_uv2_color4'", "[{'input': 'a', 'components': 3}]", POSTER "/vertex_layout"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        scratch folder = copy_fixture();
        edit(folder, "plain.json", "'wash': [1, 0.75, 0.5, 1], ", "");
        edit(folder, "plain.json", cases[i][0], cases[i][1]);
        run((compile_options){.root = folder.path});
        assert_only(CODE_NEEDS_KILN_VERSION, cases[i][2], "2.0+kiln");
    }
}

TEST(a_literal_has_its_parameters_type_and_range) {
    const char *file = "plain.json";
    refuse(file, "-6", "2147483648", CODE_OUT_OF_RANGE, POSTER "/parameters/7/default", "");
    refuse(file, "'default': 3", "'default': -1", CODE_OUT_OF_RANGE, POSTER "/parameters/8/default",
           "");
    refuse(file, "1.5", "4e38", CODE_OUT_OF_RANGE, POSTER "/parameters/6/default", "");
    refuse(file, "'default': true", "'default': 1", CODE_WRONG_TYPE, POSTER "/parameters/9/default",
           "true or false");
    refuse(file, "0.75, ", "", CODE_WRONG_LENGTH, POSTER "/defaults/wash", "exactly 4");
    refuse(file, "'required': true", "'default': 'a.png'", CODE_INVALID_PARAMETER,
           POSTER "/parameters/5/default", "never has a literal");
}

TEST(a_contract_that_contradicts_itself_gives_one_error) {
    const char *file = "plain.json";
    refuse(file, "'less'", "'disabled'", CODE_INVALID_STATE, POSTER "/state/depth_write", "depth");
    refuse(file, "'less'", "'lesser'", CODE_INVALID_VALUE, POSTER "/state/depth", "less_equal");
    refuse(file, "'semantic': 'view'", "'semantic': 'model'", CODE_INVALID_PARAMETER,
           POSTER "/parameters/2/semantic", "once");
    refuse(file, "'semantic': 'alpha'", "'semantic': 'alpha', 'default': 1", CODE_INVALID_PARAMETER,
           POSTER "/parameters/3/default", "engine");
    refuse(file, "'type': 'vec4'", "'type': 'vec5'", CODE_INVALID_VALUE,
           POSTER "/parameters/12/type", "");
    refuse(file, "'key': 'wash'", "'key': 'haze'", CODE_DUPLICATE_VALUE,
           POSTER "/parameters/12/key", "haze");
    refuse(file, "'key': 'image'", "'key': 7", CODE_WRONG_TYPE, POSTER "/parameters/5/key", "");
    refuse(file, "'bands': 4", "'scale': 4", CODE_INVALID_PARAMETER, POSTER "/defaults/scale",
           "engine");
    refuse(file, "'bands': 4", "'bnads': 4", CODE_UNKNOWN_PARAMETER, POSTER "/defaults/bnads",
           "did you mean \"bands\"");
    refuse(file, "'image': {", "'haze': {", CODE_INVALID_PARAMETER, POSTER "/sampling/haze",
           "only a sampler");
}

#define OPENGL POSTER "/bindings/opengl"

TEST(bindings_pair_parameters_and_uniforms_one_to_one) {
    const char *file = "plain.json";
    refuse(file, "'haze': 'u_haze',", "", CODE_INVALID_BINDING, OPENGL "/parameters", "haze");
    refuse(file, "'drift': 'u", "'drfit': 'u", CODE_UNKNOWN_PARAMETER, OPENGL "/parameters/drfit",
           "drift");
    refuse(file, "'u_model'", "'u_view'", CODE_INVALID_BINDING, OPENGL "/parameters/model",
           "also bound");
    refuse(file, "'a_uv'", "'a_corner'", CODE_INVALID_BINDING, OPENGL "/attributes/texcoord",
           "both location 0 and location 1");
    refuse(file, "'opengl'", "'OpenGL'", CODE_UNKNOWN_PROPERTY, POSTER "/bindings/OpenGL",
           "opengl");
    refuse(file, "{'buffers': [0, 1], 'entry': null}", "[]", CODE_WRONG_TYPE,
           POSTER "/bindings/metal", "object");
}

TEST(a_material_that_disagrees_with_its_program_gives_one_error) {
    refuse("plain.json", "u_exposure", "u_expsure", CODE_UNBOUND_UNIFORM, POSTER "/parameters",
           "u_exposure");
    refuse("plain.json", "u_alpha", "u_alhpa", CODE_UNIFORM_MISMATCH, OPENGL "/parameters/alpha",
           "did you mean \"u_alpha\"");
    refuse("plain.frag", " + u_haze", "", CODE_UNIFORM_MISMATCH, OPENGL "/parameters/haze",
           "never uses");
    refuse("plain.frag", "vec3 u_haze", "float u_haze", CODE_UNIFORM_MISMATCH,
           POSTER "/parameters/11", "is float");
    refuse("plain.frag", "uniform vec3 u_haze;", "uniform B { vec3 u_haze; };",
           CODE_UNIFORM_MISMATCH, OPENGL "/parameters/haze", "block");
    refuse("plain.json", ", 'default': 1.5", "", CODE_UNIFORM_MISMATCH, POSTER "/parameters/6",
           "needs a default");
    refuse("plain.json", "_color4", "", CODE_INPUT_MISMATCH, POSTER "/vertex_layout", "a_shade");
    refuse("additions.json", "'components': 2", "'components': 1", CODE_INPUT_MISMATCH,
           "/materials/1/vertex_layout", "uvec2");
    refuse("additions.json", "lit:overcast", "lit:sunny", CODE_UNKNOWN_REFERENCE,
           POSTER "/images/sky", "cube");
}

TEST(a_glsl_error_is_reported_once_at_the_authors_line) {
    refuse("lib/bands.glsl", "floor(color", "floor(colour", CODE_GLSL_COMPILE, NULL, "colour");
    assert_contains(found.items[0].file, "graphics/lib/bands.glsl");
    assert_int_equal(found.items[0].line, 5);
    assert_int_equal(found.items[0].column, 18);
    /* Two programs share this file, and have lines added to it. */
    refuse("lit.frag", "albedo *", "albeda *", CODE_GLSL_COMPILE, NULL, "albeda");
    assert_int_equal(found.items[0].line, 14);
    refuse("plain.json", "plain.frag", "gone.frag", CODE_FILE_NOT_FOUND,
           "/programs/0/stages/fragment", "gone.frag");
}

TEST(independent_mistakes_are_all_reported) {
    scratch folder = copy_fixture();
    edit(folder, "plain.json", "'front'", "'left'");
    edit(folder, "plain.json", "-6", "0.5");
    edit(folder, "plain.json", "u_alpha", "u_alhpa");
    edit(folder, "plain.json", "a_uv", "a_st");
    edit(folder, "plain.frag", "vec3 u_haze", "float u_haze");
    edit(folder, "lit.vert", "u_turn *", "u_turned *");
    edit(folder, "lit.frag", "* shine", "* shone");
    run((compile_options){.root = folder.path});
    require(found.count == 7, "%s", all_found());
}

TEST(what_is_legal_but_pointless_gives_a_warning) {
    refuse("plain.json", "'programs': [",
           "'programs': [{'name': 'spare', 'stages': {'vertex': 'plain.vert', 'fragment': "
           "'plain.frag'}},",
           CODE_UNUSED_PROGRAM, "/programs/0/name", "plain:spare");
    assert_true(result.ok);
    refuse("plain.json", "plain:banded", "plain:bended", CODE_UNKNOWN_REFERENCE, POSTER "/program",
           "plain:banded");

    scratch folder = copy_fixture();
    edit(folder, "plain.json", "'required': true", "'required': false");
    edit(folder, "plain.frag", "texture(u_image, v_uv + u_drift)", "vec4(v_uv, u_drift)");
    run((compile_options){.root = folder.path});
    assert_only(CODE_INACTIVE_SAMPLING, POSTER "/sampling/image", "u_image");
    assert_true(result.ok);
}

/* The fixture with only plain.json selected, and one of its arrays emptied. */
static scratch mod_with_only(const char *kept) {
    scratch folder = copy_fixture();
    edit(folder, "graphics-manifests.json", ", 'additions.json', 'sky.json'", "");
    cJSON *root = cJSON_Parse(scratch_read(folder, "graphics/plain.json", NULL));
    cJSON_ReplaceItemInObject(root, strcmp(kept, "programs") == 0 ? "materials" : "programs",
                              cJSON_CreateArray());
    char *text = cJSON_Print(root);
    scratch_write(folder, "graphics/plain.json", text);
    cJSON_free(text);
    cJSON_Delete(root);
    return folder;
}

TEST(a_mod_is_checked_against_its_base_in_both_directions) {
    const char *base = scratch_path(scratch_new(), "base.kcat");
    run((compile_options){.root = "fixtures/shaders", .output = base});
    assert_clean();

    scratch mod = mod_with_only("materials");
    compile_options layered = {.root = mod.path, .bases = &base, .base_count = 1};
    run(layered);
    assert_clean();
    assert_int_equal(result.contents.program_count, 0);
    edit(mod, "plain.json", "u_haze", "u_hase");
    run(layered);
    assert_only(CODE_UNIFORM_MISMATCH, OPENGL "/parameters/haze", "u_haze");

    mod = mod_with_only("programs");
    layered.root = mod.path;
    run(layered);
    assert_clean();
    edit(mod, "plain.frag", " + u_haze", "");
    run(layered);
    assert_only(CODE_UNIFORM_MISMATCH, "/programs/0", "plain:poster");
}

/* Of the sample tree's material, after one edit of its vertex stage. */
static const char *unmerged_reason(const char *old, const char *new) {
    scratch folder = tree_sample();
    edit(folder, "fx.vert", old, new);
    run((compile_options){.root = folder.path, .output = scratch_path(folder, "out.kcat")});
    assert_clean();
    return material("fx:material")->unmerged_reason;
}

TEST(a_build_says_why_a_material_does_not_merge) {
    assert_null(unmerged_reason("main()", "main(void)"));
    assert_null(
        unmerged_reason("in vec3 in_Position;", "\n#define CORNER in vec3 in_Position\nCORNER;"));
    assert_contains(
        unmerged_reason("in vec3 in_Position;",
                        "\n#ifndef GL_X\n#define CORNER in vec3 in_Position\n#endif\nCORNER;"),
        "as it lies: \"in_Position\" is declared through a macro");
    run((compile_options){.root = "fixtures/shaders",
                          .output = scratch_path(scratch_new(), "out.kcat")});
    assert_non_null(material("lit:crowd")->unmerged_reason);
}

/* The manual builders hold a contract against the driver's own reflection, offsets included. */
TEST(a_real_driver_agrees_with_each_material) {
    run((compile_options){.root = "fixtures/shaders"});
    gpu *screen = gpu_open(1, 1, NULL);
    const char *const users[] = {"lit:crowd", "lit:statue", "plain:poster"};
    for (int i = 0; i < 3; i++) {
        const kiln_program_info *program = &result.contents.programs[i];
        assert_int_equal(material(users[i])->program.hash, program->id.hash);
        kiln_release(gpu_material(screen, program->vertex.glsl, program->fragment.glsl,
                                  &material(users[i])->contract));
    }
    gpu_close(screen);
}

TEST(a_document_needs_a_program_or_a_material) {
    scratch folder = copy_fixture();
    scratch_write_json(folder, "graphics/plain.json",
                       "{'asset_class': 'shader', 'version': '2.0', 'namespace': 'a',"
                       " 'programs': [], 'materials': []}");
    run((compile_options){.root = folder.path});
    assert_only(CODE_WRONG_LENGTH, "/programs", "both empty");
}

/* Replaces the `countdown`th value in document order. Returns false if there are fewer. */
static bool replace_value(cJSON *parent, int *countdown, const char *text) {
    for (cJSON *node = parent->child; node; node = node->next) {
        if ((*countdown)-- == 0) {
            cJSON *other = cJSON_Parse(text);
            return node->string ? cJSON_ReplaceItemInObject(parent, node->string, other)
                                : cJSON_ReplaceItemViaPointer(parent, node, other);
        }
        if (replace_value(node, countdown, text)) {
            return true;
        }
    }
    return false;
}

TEST(any_value_of_the_wrong_kind_gives_few_errors_or_a_valid_material) {
    const char *const others[] = {"null", "[{}]", "{\"\": 1}", "\"x\""};
    scratch folder = copy_fixture();
    const char *original = scratch_read(folder, "graphics/additions.json", NULL);
    edit(folder, "graphics-manifests.json", "'plain.json', ", "");
    for (int i = 0, more = true; more; i++) {
        cJSON *root = cJSON_Parse(original);
        int countdown = i / 2;
        more = replace_value(root, &countdown, others[i % 2 ? 1 + i / 2 % 3 : 0]);
        char *text = cJSON_Print(root);
        scratch_write(folder, "graphics/additions.json", text);
        run((compile_options){.root = folder.path, .shaders_only = true});
        require(found.error_count <= 7, "%s", all_found());
        for (uint32_t m = 0; result.ok && m < result.contents.material_count; m++) {
            assert_true(kiln_material_info_check(&result.contents.materials[m], NULL));
        }
        cJSON_free(text);
        cJSON_Delete(root);
    }
}

TEST(the_largest_float_may_be_written_as_it_is_printed) {
    scratch folder = copy_fixture();
    edit(folder, "plain.json", "'default': 1.5", "'default': -3.4028235e38");
    assert_contains(run_manifestc(folder, "inspect", tree_bake(folder, "out.kcat"), "--json")->out,
                    "-3.4028235e+38");
    refuse("plain.json", "'default': 1.5", "'default': 3.4028236e38", CODE_OUT_OF_RANGE,
           POSTER "/parameters/6/default", "must be from");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_plain_material_is_read_as_written),
        cmocka_unit_test(the_additions_are_read_as_written),
        cmocka_unit_test(defines_make_variants_of_one_source),
        cmocka_unit_test(the_order_of_a_maps_members_does_not_change_the_catalogue),
        cmocka_unit_test(each_addition_is_refused_under_version_2_0),
        cmocka_unit_test(a_literal_has_its_parameters_type_and_range),
        cmocka_unit_test(a_contract_that_contradicts_itself_gives_one_error),
        cmocka_unit_test(bindings_pair_parameters_and_uniforms_one_to_one),
        cmocka_unit_test(a_material_that_disagrees_with_its_program_gives_one_error),
        cmocka_unit_test(a_glsl_error_is_reported_once_at_the_authors_line),
        cmocka_unit_test(independent_mistakes_are_all_reported),
        cmocka_unit_test(what_is_legal_but_pointless_gives_a_warning),
        cmocka_unit_test(a_mod_is_checked_against_its_base_in_both_directions),
        cmocka_unit_test(a_build_says_why_a_material_does_not_merge),
        cmocka_unit_test(a_real_driver_agrees_with_each_material),
        cmocka_unit_test(a_document_needs_a_program_or_a_material),
        cmocka_unit_test(any_value_of_the_wrong_kind_gives_few_errors_or_a_valid_material),
        cmocka_unit_test(the_largest_float_may_be_written_as_it_is_printed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* What a "2.0+kiln" material may leave out. */
#include "compiler/compile.h"
#include "runtime/assets/contract.h"
#include "runtime/base/checked.h"
#include "runtime/base/names.h"
#include "runtime/materials/roles.h"
#include "tests/support/bake.h"

#define GLSL "#version 330 core\n"
#define FRAGMENT(declarations, color)                                                              \
    GLSL declarations "\nout vec4 color;\nvoid main() { color = " color "; }\n"
#define VERTEX(declarations, statements) GLSL declarations "\nvoid main() { " statements " }\n"
#define WHITE FRAGMENT("", "vec4(1)")

static compile_result result;
static diagnostics found;

/* `vertex` may be NULL. `more` is the rest of the material, from its comma on. */
static void run(const char *vertex, const char *fragment, const char *more) {
    scratch tree = scratch_new();
    tree_write_index(tree, "m.json");
    scratch_write(tree, "graphics/m.vert", vertex ? vertex : "");
    scratch_write(tree, "graphics/m.frag", fragment);
    scratch_write_solid_png(tree, "graphics/a.png", 1, 1, 0xFF);
    scratch_write_json(tree, "graphics/m.json",
                       "{'asset_class': 'shader', 'version': '2.0+kiln', 'namespace': 'a',"
                       " 'materials': [{'name': 'm', %s'fragment': 'm.frag'%s}]}",
                       vertex ? "'vertex': 'm.vert', " : "", more);
    if (result.report) {
        compile_free(&result);
    }
    result = compile(&(compile_options){.root = tree.path});
    found = report_finish(result.report);
}

static const char *all_found(void) {
    const char *text = "";
    for (uint32_t i = 0; i < found.count; i++) {
        const diagnostic *item = &found.items[i];
        text = scratch_format("%s%s:%u [%s] %s\n", text, strrchr(item->file, '/') + 1, item->line,
                              code_table[item->code].name, item->message);
    }
    return text;
}

static const kiln_contract *contract_of(const char *vertex, const char *fragment,
                                        const char *more) {
    run(vertex, fragment, more);
    require(result.ok && !found.count, "%s", all_found());
    assert_true(kiln_material_info_check(&result.contents.materials[0], NULL));
    return &result.contents.materials[0].contract;
}

/* Each as KEY=UNIFORM, then its semantic in brackets, 0 if it is zeroed or ? if it is optional. */
static const char *parameters(const char *vertex, const char *fragment, const char *more) {
    const kiln_contract *contract = contract_of(vertex, fragment, more);
    const char *text = "";
    for (uint32_t i = 0; i < contract->parameter_count; i++) {
        const kiln_parameter *each = &contract->parameters[i];
        const char *mark = each->missing_value.type ? ":0" : each->optional ? "?" : "";
        if (each->semantic) {
            mark = scratch_format("[%s]", kiln_name(&kiln_semantic_names, each->semantic));
        }
        if (strncmp(each->uniform, "kiln_", 5) != 0) {
            text = scratch_format("%s%s%s=%s%s", text, *text ? " " : "", each->key.text,
                                  each->uniform, mark);
        }
    }
    return text;
}

static const char *inputs(const char *vertex, const char *more) {
    kiln_layout layout = contract_of(vertex, WHITE, more)->layout;
    const char *text = "";
    for (uint32_t i = 0; i < layout.attribute_count; i++) {
        text = scratch_format("%s%s%s", text, i ? " " : "", layout.attributes[i].name);
    }
    return text;
}

static void assert_refused(const char *vertex, const char *fragment, const char *more,
                           const char *part) {
    run(vertex, fragment, more);
    require(!result.ok && found.count == 1 && strstr(all_found(), json_quotes(part)), "%s",
            all_found());
}

TEST(keys_and_semantics_come_from_names) {
    assert_string_equal(
        parameters(VERTEX("in vec3 p; uniform mat4 projectionMatrix, uView, u_model, model;"
                          "uniform float u_scale;",
                          "gl_Position = projectionMatrix * uView * u_model * model *"
                          " vec4(p * u_scale, 1);"),
                   FRAGMENT("uniform vec4 u_tint, u_alpha; uniform float opacity, outlineSize = 2,"
                            " spare; uniform sampler2D sheet;",
                            "texture(sheet, vec2(outlineSize)) * u_tint * u_alpha * opacity"),
                   ""),
        "projection=projectionMatrix[projection] view=uView[view] model=u_model[model] "
        "model_2=model:0 scale=u_scale[scale] tint=u_tint[tint] alpha=u_alpha:0 "
        "alpha_2=opacity[alpha] outline_size=outlineSize image=sheet spare=spare?");
}

TEST(not_every_scale_or_alpha_is_the_sprites) {
    assert_string_equal(parameters(NULL,
                                   FRAGMENT("uniform float scale, alpha = 0.5; uniform vec4 tint;",
                                            "vec4(scale, 0, 0, alpha)"),
                                   ""),
                        "scale=scale:0 alpha=alpha");
    assert_string_equal(parameters(VERTEX("in vec3 p; in vec2 t; out vec2 uv; uniform float scale;",
                                          "uv = t * scale; gl_Position = vec4(p, 1);"),
                                   WHITE, ""),
                        "scale=scale:0");
}

static const char *matrices(const char *names, const char *product) {
    return parameters(
        scratch_format(VERTEX("in vec3 p; uniform mat4 %s;", "gl_Position = %s * vec4(p, 1);"),
                       names, product),
        WHITE, "");
}

TEST(the_model_or_view_joins_another_matrix_where_the_shader_has_none) {
    assert_contains(matrices("MVPMatrix", "MVPMatrix"), "[model_view_projection]");
    assert_string_equal(matrices("u_projTrans", "u_projTrans"),
                        "proj_trans=u_projTrans[model_view_projection]");
    assert_string_equal(matrices("proj, view", "proj * view"),
                        "projection=proj[projection] view=view[model_view]");
    assert_string_equal(matrices("viewProj, world", "viewProj * world"),
                        "view_projection=viewProj[view_projection] model=world[model]");
    assert_string_equal(matrices("proj, model", "proj * model"),
                        "projection=proj[view_projection] model=model[model]");
    assert_string_equal(matrices("light, other", "light * other"), "light=light:0 other=other:0");
}

#define TWO_SAMPLERS(a, b)                                                                         \
    FRAGMENT("uniform sampler2D " a ", " b ";", "texture(" a ", vec2(0)) * texture(" b ", "        \
                                                "vec2(0))")

TEST(the_image_is_the_usual_sampler_or_the_only_one_without_its_own) {
    assert_string_equal(parameters(NULL, TWO_SAMPLERS("mask", "texture0"), ""),
                        "mask=mask image=texture0");
    assert_string_equal(
        parameters(NULL, TWO_SAMPLERS("u_noise", "art"), ", 'images': {'noise': 'a.png'}"),
        "noise=u_noise image=art");
    assert_string_equal(parameters(NULL, TWO_SAMPLERS("a", "b"), ""), "a=a b=b");
    assert_string_equal(parameters(NULL, TWO_SAMPLERS("tex", "b"),
                                   ", 'bindings': {'opengl': {'parameters': {'image': 'b'}}}"),
                        "tex=tex image=b");
}

#define KNOBS                                                                                      \
    FRAGMENT("uniform float u_gain, u_alpha, fadeOut; uniform vec2 taps[3];"                       \
             "uniform Look { float lift; };",                                                      \
             "vec4(taps[2] * u_gain, u_alpha + lift, fadeOut)")

TEST(a_material_states_only_what_differs) {
    assert_string_equal(
        parameters(NULL, KNOBS,
                   ", 'parameters': [{'key': 'gain', 'required': true}, {'key': 'alpha', "
                   "'default': 0.25}, {'key': 'fadeOut', 'semantic': 'alpha'}]"),
        "gain=u_gain alpha=u_alpha fadeOut=fadeOut[alpha] taps=taps:0 lift=lift:0");
    assert_contains(parameters(NULL, FRAGMENT("layout(std140) uniform Look { vec4 v; };", "v"),
                               ", 'parameters': [{'key': 'look', 'type': 'block'}]"),
                    "look=Look");
    /* With a type and a binding, a parameter is taken at its word. */
    assert_contains(parameters(NULL, KNOBS,
                               ", 'parameters': [{'key': 'a', 'type': 'float'}],"
                               " 'bindings': {'opengl': {'parameters': {'a': 'u_alpha'}}}"),
                    "a=u_alpha gain=u_gain:0");
}

TEST(a_name_that_the_program_lacks_is_one_error) {
    assert_refused(NULL, KNOBS, ", 'parameters': [{'key': 'gian'}]", "did you mean 'gain'");
    assert_refused(NULL, KNOBS, ", 'defaults': {'u_gain': 1}", "did you mean 'gain'");
    assert_refused(NULL, KNOBS, ", 'bindings': {'opengl': {'parameters': {'g': 'u_gian'}}}",
                   "did you mean 'u_gain'");
    assert_refused(NULL, KNOBS, ", 'parameters': [{'key': 'gain', 'type': 'vec2'}]", "is float");
    assert_refused(NULL, FRAGMENT("", "oops"), ", 'defaults': {'gain': 1}", "m.frag:4");
}

TEST(the_layout_follows_the_declarations) {
    assert_string_equal(
        inputs(VERTEX("in vec2 st; in vec3 corner;", "gl_Position = vec4(corner, 1);"), ""),
        "corner st");
    assert_string_equal(
        inputs(VERTEX("in vec3 n0rmal, aNormal; in vec2 uv;", "gl_Position = vec4(aNormal, 1);"),
               ""),
        "n0rmal aNormal uv");
    assert_string_equal(inputs(VERTEX("layout(location = 2) in uvec2 cell; in float size;",
                                      "gl_Position = vec4(size);"),
                               ""),
                        "size kiln_unused_1 cell");
    assert_string_equal(inputs(VERTEX("in vec4 c; in vec3 p;", "gl_Position = c * p.x;"),
                               ", 'vertex_layout': 'position3_uv2_color4'"),
                        "p in_Texcoord c");
}

static const char *vertex_stage_for(const char *fragment) {
    contract_of(NULL, fragment, "");
    return result.contents.programs[0].vertex.glsl;
}

TEST(the_built_in_stage_feeds_inputs_by_name_and_then_by_type) {
    const char *text = vertex_stage_for(
        FRAGMENT("in vec2 where; flat in vec4 k; in vec3 FragPos, v_local; in mat3 unused;"
                 "uniform mat4 u_view;",
                 "u_view * vec4(where, FragPos.x, v_local.y) * k"));
    assert_contains(text, "where = vec2(vec4(kiln_Texcoord");
    assert_contains(text, "k = vec4(kiln_Color)");
    assert_contains(text, "FragPos = vec3(kiln_World)");
    assert_contains(text, "v_local = vec3(vec4(kiln_Position");
    assert_contains(vertex_stage_for(FRAGMENT("in Out { vec2 TexCoords; vec3 Normal; } v;",
                                              "vec4(v.TexCoords, v.Normal.xy)")),
                    "v.Normal = ");
    vertex_stage_for(FRAGMENT("layout(origin_upper_left) in vec4 gl_FragCoord;", "gl_FragCoord"));
    vertex_stage_for("#version 420\nlayout(early_fragment_tests) in; in vec2 uv; out vec4 o;"
                     "void main() { o = uv.xyxy; }");
    vertex_stage_for("varying vec2 t; void main() { gl_FragColor = t.xyxy; }");
    vertex_stage_for("#version 300 es\nprecision mediump float; in lowp vec4 c; out vec4 o;"
                     "void main() { o = c; }");
    vertex_stage_for("#version 410\nlayout(location = 3) in vec2 uv; out vec4 o;"
                     "void main() { o = uv.xyxy; }");
}

TEST(an_input_that_it_cannot_tell_is_reported_at_its_line) {
    assert_refused(NULL, FRAGMENT("in vec2 uv;\nin vec2 other;", "vec4(uv, other)"), "",
                   "m.frag:3 [glsl-link] the built-in vertex stage cannot tell what to give the "
                   "input 'other'");
    assert_refused(NULL, FRAGMENT("in vec4 lightPos;", "lightPos"), "", "'lightPos'");
    assert_refused(NULL, FRAGMENT("in float height;", "vec4(height)"), "", "'height'");
}

TEST(the_model_finds_its_matrix_by_way_of_variables) {
    assert_string_equal(
        parameters(VERTEX("in vec3 p; uniform mat4 proj, view;",
                          "vec4 seen = view * vec4(p, 1); gl_Position = proj * seen;"),
                   WHITE, ""),
        "projection=proj[projection] view=view[model_view]");
    assert_string_equal(parameters(VERTEX("in vec3 p; uniform mat4 proj;",
                                          "vec4 clip = proj * vec4(p, 1); gl_Position = clip;"),
                                   WHITE, ""),
                        "projection=proj[model_view_projection]");
    assert_string_equal(
        parameters(VERTEX("in vec3 p; uniform mat4 view, viewProj;",
                          "vec4 clip = viewProj * (p.x * view[0]); gl_Position = clip;"),
                   WHITE, ""),
        "view=view[view] view_projection=viewProj[model_view_projection]");
}

TEST(the_fragment_stage_gets_the_camera_however_it_declares_it) {
    static const char *const fragments[] = {
        FRAGMENT("uniform mat4 view;", "view[0]"),
        FRAGMENT("uniform highp mat4 view;", "view[0]"),
        FRAGMENT("layout(std140) uniform Camera { float near; mat4 view; };", "view[0]"),
        FRAGMENT("uniform mat4 view, viewProj;", "view[0] + viewProj[0]"),
        "#version 300 es\nprecision mediump float; uniform mat4 view; out vec4 o;"
        "void main() { o = view[0]; }",
    };
    for (size_t i = 0; i < KILN_COUNT(fragments); i++) {
        assert_contains(parameters(NULL, fragments[i], ""), "view=view[view]");
    }
}

TEST(a_flat_position_is_not_taken_for_the_texture_coordinate) {
    static const char *const stages[] = {
        VERTEX("in vec2 aPos;", "gl_Position = aPos.xyxy;"),
        VERTEX("in vec3 aTexCoord; in vec2 aPos;", "gl_Position = aPos.xyxy + aTexCoord.x;"),
        VERTEX("in vec2 p;", "gl_Position = p.xyxy;"),
        VERTEX("in vec2 aPos; in vec3 aColor;", "gl_Position = aPos.xyxy + aColor.x;"),
        VERTEX("in vec3 aColor; in vec2 aPos;", "gl_Position = aPos.xyxy + aColor.x;"),
    };
    for (size_t i = 0; i < KILN_COUNT(stages); i++) {
        kiln_layout layout = contract_of(stages[i], WHITE, "")->layout;
        uint32_t flat = layout.attributes[0].count == 2 ? 0 : 1;
        assert_int_equal(kiln_roles_of(layout).of[flat], KILN_VERTEX_POSITION);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keys_and_semantics_come_from_names),
        cmocka_unit_test(not_every_scale_or_alpha_is_the_sprites),
        cmocka_unit_test(the_model_or_view_joins_another_matrix_where_the_shader_has_none),
        cmocka_unit_test(the_image_is_the_usual_sampler_or_the_only_one_without_its_own),
        cmocka_unit_test(a_material_states_only_what_differs),
        cmocka_unit_test(a_name_that_the_program_lacks_is_one_error),
        cmocka_unit_test(the_layout_follows_the_declarations),
        cmocka_unit_test(the_built_in_stage_feeds_inputs_by_name_and_then_by_type),
        cmocka_unit_test(an_input_that_it_cannot_tell_is_reported_at_its_line),
        cmocka_unit_test(the_model_finds_its_matrix_by_way_of_variables),
        cmocka_unit_test(the_fragment_stage_gets_the_camera_however_it_declares_it),
        cmocka_unit_test(a_flat_position_is_not_taken_for_the_texture_coordinate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

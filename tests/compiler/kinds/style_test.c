/* Each test starts from fixtures/styles, which uses all that a style document can say. */
#include "runtime/base/names.h"
#include "tests/compiler/project/orchard.h"

#define STYLES "graphics/styles.json"
#define ECHO "/styles/echo"
#define SMALL ECHO "/post/0"
#define LAST ECHO "/post/1"

static scratch copy_fixture(void) {
    scratch folder = scratch_new();
    assert_status(run_program("cp", "-r", "fixtures/styles/graphics", folder.path), 0);
    return folder;
}

static void assert_found(scratch folder, const char *code, const char *place, const char *part) {
    findings found = orchard_check(folder);
    require(strcmp(found.places, scratch_format("%s %s\n", code, place)) == 0,
            "expected %s at %s, got:\n%s%s", code, place, found.places, found.messages);
    assert_contains(found.messages, part);
}

/* One edit gives exactly one diagnostic, at `place` or, if that is NULL, at the edit. */
static void refuse(const char *pointer, const char *value, const char *code, const char *place,
                   const char *part) {
    scratch folder = copy_fixture();
    orchard_edit(folder, STYLES, pointer, value);
    assert_found(folder, code, scratch_format("styles.json#%s", place ? place : pointer), part);
}

/* The passes of look:echo as they are stored, such as "main(first=pass 0)". */
static const char *stored_passes(scratch folder) {
    const kiln_catalogue_options options = {.path = tree_bake(folder, "game.kcat")};
    kiln_catalogue *catalogue = kiln_catalogue_open(&options, NULL);
    const kiln_style_info *style =
        kiln_catalogue_find_style(catalogue, kiln_id_of("look:echo"), NULL);
    const char *text = "";
    for (uint32_t i = 0; i < style->pass_count; i++) {
        const kiln_style_pass *pass = &style->passes[i];
        assert_non_null(kiln_catalogue_find_material(catalogue, pass->material, NULL));
        text = scratch_format("%s%s*%g(", text, pass->material.text, (double)pass->scale);
        for (uint32_t n = 0; n < pass->input_count; n++) {
            const kiln_effect_input *input = &pass->inputs[n];
            text = scratch_format("%s%s%s=%s %u", text, n ? ", " : "", input->key.text,
                                  kiln_name(&kiln_input_source_names, input->source), input->pass);
        }
        text = scratch_format("%s) ", text);
    }
    kiln_release(catalogue);
    return text;
}

TEST(a_style_is_stored_with_a_material_for_each_pass) {
    scratch folder = copy_fixture();
    assert_string_equal(orchard_check(folder).places, "");
    assert_string_equal(stored_passes(folder), "look:echo/small*0.5(first=color 0, "
                                               "second=history 0) look:echo/main*1(first=pass 0) ");
    kiln_catalogue *catalogue = kiln_catalogue_open(
        &(kiln_catalogue_options){.path = scratch_path(folder, "game.kcat")}, NULL);
    const kiln_contents *contents = kiln_catalogue_get_contents(catalogue);
    const kiln_style_info *echo = &contents->styles[0], *flat = &contents->styles[1];
    assert_int_equal(echo->stage, KILN_STAGE_AFTER_OPAQUE);
    assert_int_equal(echo->priority, -3);
    assert_int_equal(echo->parameter_count, 6);
    assert_true(echo->parameters[0].default_value.as.floats[0] == 0.5f);
    assert_true(echo->parameters[0].minimum == 0 && echo->parameters[0].maximum == 1);
    assert_int_equal(echo->mesh_material.hash, 0);
    assert_string_equal(flat->mesh_material.text, "look:plain");
    assert_int_equal(flat->pass_count, 0);

    const kiln_material_info *last = &contents->materials[0], *small = &contents->materials[1];
    assert_string_equal(last->images[0].image.text, "graphics/grey.png");
    assert_int_equal(small->policies[0].sampling.magnification, KILN_FILTER_NEAREST);
    assert_int_equal(small->policies[0].sampling.mipmaps, KILN_MIPMAPS_NONE);
    assert_contains(contents->programs[1].fragment.glsl, "color.rgb * 2.0;");
    kiln_release(catalogue);
}

#define PASS(name, first, second)                                                                  \
    "{'name': '" name "', 'fragment': 'echo.frag', 'inputs': {'first': '" first                    \
    "', 'second': '" second "'}}"

TEST(passes_are_put_after_those_that_they_read) {
    scratch folder = copy_fixture();
    orchard_edit(folder, STYLES, ECHO "/post",
                 "[" PASS("a", "b", "history:c") "," PASS("b", "depth",
                                                          "history:a") "," PASS("c", "a", "b") "]");
    assert_string_equal(stored_passes(folder), "look:echo/b*1(first=depth 0, second=history 1) "
                                               "look:echo/a*1(first=pass 0, second=history 2) "
                                               "look:echo/c*1(first=pass 1, second=pass 0) ");
}

TEST(cycles_are_refused) {
    refuse(SMALL "/inputs/second", "'small'", "pass-cycle", NULL, "small -> small");
    refuse(ECHO "/post",
           "[" PASS("a", "color", "b") "," PASS("b", "color", "c") "," PASS("c", "a", "color") "]",
           "pass-cycle", ECHO "/post/2/inputs/first", "a -> b -> c -> a");
    refuse(ECHO "/post", "[" PASS("a", "color", "b") "," PASS("b", "color", "history:a") "]",
           "invalid-pass", SMALL "/inputs/second", "only its history");
}

TEST(an_input_that_nothing_supplies_is_refused) {
    refuse(SMALL "/inputs/first", "'motion'", "unknown-reference", NULL, "nothing supplies");
    refuse(SMALL "/inputs/first", "'colour'", "unknown-reference", NULL, "did you mean \"color\"");
    refuse(SMALL "/inputs/first", "'history:color'", "unknown-reference", NULL, "history:color");
    refuse(SMALL "/inputs/second", NULL, "unbound-uniform", SMALL "/fragment", "\"inputs\"");
    refuse(LAST "/images/second", "'gray.png'", "file-not-found", NULL, "gray.png");
    refuse(LAST "/sampling", "{'third': {}}", "unknown-parameter", LAST "/sampling/third", "third");
}

TEST(what_no_shader_reads_is_left_out_with_a_warning) {
    scratch folder = copy_fixture();
    orchard_edit(folder, STYLES, LAST "/inputs/far", "'depth'");
    assert_found(folder, "unused-in-style", "styles.json#" LAST "/inputs/far", "does not use it");
    assert_lacks(stored_passes(folder), "depth");

    folder = copy_fixture();
    orchard_edit(folder, STYLES, LAST "/inputs/first", "'normals'");
    assert_found(folder, "unused-in-style", "styles.json#" SMALL, "\"small\" is left out");
    assert_string_equal(stored_passes(folder), "look:echo/main*1(first=normals 0) ");
    refuse(ECHO "/parameters/spare", "{'type': 'int', 'default': 0}", "unused-in-style", NULL,
           "\"spare\"");
}

TEST(faulty_parameters_are_refused) {
#define AMOUNT ECHO "/parameters/amount"
    refuse(AMOUNT "/default", "1.5", "invalid-parameter", NULL, "from 0 to 1");
    refuse(AMOUNT "/default", NULL, "missing-property", AMOUNT, "default");
    refuse(AMOUNT "/minimum", "2", "invalid-parameter", AMOUNT "/maximum", "below the minimum");
    refuse(AMOUNT "/type", "'sampler2d'", "invalid-value", NULL, "sampler2d");
    refuse(ECHO "/parameters/enabled/maximum", "1", "invalid-parameter", NULL, "no range");
    refuse(ECHO "/parameters/count/type", "'float'", "uniform-mismatch", NULL, "echo.frag");
    refuse(ECHO "/parameters/kiln_time", "{'type': 'float', 'default': 0}", "invalid-name", NULL,
           "the renderer supplies");
    refuse(ECHO "/parameters/a-b", "{'type': 'float', 'default': 0}", "invalid-name", NULL,
           "cannot name a uniform");
    refuse(LAST "/inputs/amount", "'color'", "duplicate-value", NULL, "already a parameter");
}

TEST(faulty_passes_and_styles_are_refused) {
    refuse(LAST "/scale", "0.5", "invalid-pass", NULL, "must be 1");
    refuse(SMALL "/scale", "5", "out-of-range", NULL, "4");
    refuse(SMALL "/scale", "1e-60", "invalid-pass", NULL, "above 0");
    refuse(SMALL "/name", "'depth'", "duplicate-value", NULL, "scene's inputs");
    refuse(SMALL "/name", NULL, "duplicate-value", LAST, "\"main\"");
    refuse(ECHO "/post", NULL, "missing-property", ECHO, "technique");
    refuse(ECHO "/stage", "'before_tonemapping'", "invalid-value", NULL, "before_tonemap");
    refuse("/version", "'2.0'", "needs-kiln-version", "/asset_class", "2.0+kiln");
    const char *many = "{}";
    for (int i = 0; i < KILN_MAX_EFFECT_PASSES; i++) {
        many = scratch_format("%s, {}", many);
    }
    refuse(ECHO "/post", scratch_format("[%s]", many), "limit", NULL, "limit of 32");
}

TEST(a_mesh_technique_is_checked_against_its_material) {
    refuse("/styles/flat/mesh", "'look:plane'", "unknown-reference", NULL, "look:plain");
    scratch folder = copy_fixture();
    tree_write_shader(folder, "fx.json", "fx", "texture(u_image, v_uv)");
    tree_write_index(folder, "fx.json", "styles.json");
    orchard_edit(folder, STYLES, "/styles/flat",
                 "{'mesh': 'fx:material', 'parameters': {'image': {'type': 'int', 'default': 0}}}");
    assert_found(folder, "uniform-mismatch", "styles.json#/styles/flat/parameters/image/type",
                 "fx:material");
}

static void refuse_shader(const char *head, const char *value, const char *code, const char *place,
                          const char *part) {
    scratch folder = copy_fixture();
    orchard_edit(folder, STYLES, ECHO, "{'post': [{'fragment': 'echo.frag'}]}");
    scratch_write(folder, "graphics/echo.frag",
                  scratch_format("#version 330 core\n%s\nout vec4 color;\n"
                                 "void main() { color = vec4(%s); }\n",
                                 head, value));
    assert_found(folder, code, place, part);
}

TEST(mistakes_in_a_shader_are_located) {
    const char *fragment = "styles.json#" SMALL "/fragment";
    refuse_shader("", "nothing", "glsl-compile", "echo.frag", "nothing");
    refuse_shader("in vec2 v_uv;", "v_uv.x", "glsl-link", "echo.frag", "v_uv");
    refuse_shader("uniform float kiln_tim;", "kiln_tim", "unbound-uniform", fragment,
                  "did you mean \"kiln_time\"");
    refuse_shader("uniform float time;", "time", "unbound-uniform", fragment,
                  "did you mean \"kiln_time\"");
    refuse_shader("uniform int kiln_time;", "kiln_time", "uniform-mismatch", fragment, "float");
    refuse_shader("uniform vec4 all[2];", "all[1]", "unbound-uniform", fragment, "\"parameters\"");
    refuse_shader("uniform B { vec4 x; };", "x", "unbound-uniform", fragment, "block \"B\"");
}

TEST(a_repeated_style_is_one_mistake) {
    scratch folder = copy_fixture();
    scratch_write(folder, "graphics/twin.json", scratch_read(folder, STYLES, NULL));
    orchard_edit(folder, "graphics/twin.json", "/styles/flat", NULL);
    tree_write_index(folder, "plain.json", "styles.json", "twin.json");
    assert_found(folder, "duplicate-id", "twin.json#" ECHO, "look:echo");
}

TEST(the_header_names_styles_and_their_parameters_but_not_their_passes) {
    scratch folder = copy_fixture();
    assert_status(run_manifestc(folder, "build", ".", "-o", "game.kcat", "--header", "ids.h"), 0);
    const char *header = scratch_read(folder, "ids.h", NULL);
    assert_contains(header, "STYLE_LOOK_ECHO");
    assert_contains(header, "PARAMETER_AMOUNT");
    assert_lacks(header, "ECHO_SMALL");
}

TEST(a_mod_may_replace_a_style_with_one_of_other_parameters) {
    const char *base = tree_bake(copy_fixture(), "base.kcat");
    scratch mod = copy_fixture();
    scratch_write(mod, "graphics/glow.frag",
                  "#version 330 core\nuniform float glow;\nout vec4 color;\n"
                  "void main() { color = vec4(glow); }\n");
    orchard_edit(mod, STYLES, ECHO "/parameters", "{'glow': {'type': 'float', 'default': 1}}");
    orchard_edit(mod, STYLES, ECHO "/post", "[{'fragment': 'glow.frag'}]");
    assert_status(run_manifestc(mod, "check", ".", "--base", base), 0);
}

TEST(inspect_lists_a_style_and_says_nothing_of_merging_its_passes) {
    scratch folder = copy_fixture();
    const process *inspect = run_manifestc(folder, "inspect", tree_bake(folder, "game.kcat"));
    assert_contains(inspect->out, "full-screen draws");
    const char *pass = strstr(strstr(inspect->out, "\nMaterials\n"), "look:echo/");
    assert_memory_equal(strchr(pass, '\n'), "\n  look:echo/", 13);
}

TEST(an_image_with_no_mips_cannot_be_sampled_with_them) {
    scratch folder = copy_fixture();
    scratch_write_json(folder, "graphics/images.json",
                       "{'asset_class': 'image', 'version': '2.0+kiln', 'namespace': 'look', "
                       "'images': {'grey.png': {'mipmaps': false}}}");
    orchard_edit(folder, "graphics/graphics-manifests.json", "/manifests",
                 "['styles.json', 'plain.json', 'images.json']");
    orchard_edit(folder, STYLES, LAST "/sampling", "{'second': {}}");
    assert_found(folder, "conflicting-options", "styles.json#" LAST "/images/second", "no mips");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_style_is_stored_with_a_material_for_each_pass),
        cmocka_unit_test(passes_are_put_after_those_that_they_read),
        cmocka_unit_test(cycles_are_refused),
        cmocka_unit_test(an_input_that_nothing_supplies_is_refused),
        cmocka_unit_test(what_no_shader_reads_is_left_out_with_a_warning),
        cmocka_unit_test(faulty_parameters_are_refused),
        cmocka_unit_test(faulty_passes_and_styles_are_refused),
        cmocka_unit_test(a_mesh_technique_is_checked_against_its_material),
        cmocka_unit_test(mistakes_in_a_shader_are_located),
        cmocka_unit_test(a_repeated_style_is_one_mistake),
        cmocka_unit_test(the_header_names_styles_and_their_parameters_but_not_their_passes),
        cmocka_unit_test(a_mod_may_replace_a_style_with_one_of_other_parameters),
        cmocka_unit_test(inspect_lists_a_style_and_says_nothing_of_merging_its_passes),
        cmocka_unit_test(an_image_with_no_mips_cannot_be_sampled_with_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "tests/support/bake.h"

#include <kiln/catalogue.h>

#include <cJSON.h>

#define shaderpack(folder, ...)                                                                    \
    run_program_in((folder).path, built_program("shaderpack"), __VA_ARGS__)

#define VERSION "#version 330 core\n"
#define WHITE VERSION "out vec4 color; void main() { color = vec4(1); }\n"
#define ORIGIN VERSION "void main() { gl_Position = vec4(0); }\n"

static scratch with_pair(const char *vertex, const char *fragment) {
    scratch folder = scratch_new();
    scratch_write(folder, "graphics/my fx/a.vert", vertex);
    scratch_write(folder, "graphics/my fx/a.frag", fragment);
    return folder;
}

#define PAIR "graphics/my fx/a.vert", "./graphics/my fx/a.frag"

/* The document for a pair, which has passed a check. */
static const char *scaffold(const char *vertex, const char *fragment) {
    scratch folder = with_pair(vertex, fragment);
    process *made = shaderpack(folder, "scaffold", PAIR, "--id", "my.game:fx");
    assert_status(made, 0);
    scratch_write(folder, "graphics/fx.json", made->out);
    tree_write_index(folder, "fx.json");
    assert_status(shaderpack(folder, "check", ".", "--werror"), 0);
    return made->out;
}

#define assert_says(text, part) assert_contains(text, json_quotes(part))

TEST(scaffold_writes_the_short_form) {
    assert_says(scaffold(ORIGIN, WHITE),
                "[{'name': 'fx', 'vertex': 'my fx/a.vert', 'fragment': 'my fx/a.frag'}]");
    process *made = shaderpack(with_pair(ORIGIN, WHITE), "scaffold", "graphics/my fx/a.frag",
                               "--id", "a:b", "-DGLOW");
    assert_status(made, 0);
    assert_says(made->out, "{'name': 'b', 'fragment': 'my fx/a.frag', 'defines': {'GLOW': '1'}}");
    assert_status(shaderpack(scratch_new(), "scaffold", "--id", "a:b"), 2);
}

TEST(scaffold_refuses_what_no_material_can_give) {
    const char *const cases[][2] = {
        {"#version 400\nuniform dvec4 exact; void main() { gl_Position = vec4(exact); }", "dvec4"},
        {VERSION "in mat4 wide[5]; void main() { gl_Position = wide[4][0]; }", "wide"},
    };
    for (int i = 0; i < 2; i++) {
        process *made = shaderpack(with_pair(cases[i][0], WHITE), "scaffold", PAIR, "--id", "a:b");
        assert_status(made, 1);
        assert_string_equal(made->out, "");
        assert_contains(made->err, cases[i][1]);
    }
    assert_status(shaderpack(with_pair(ORIGIN, WHITE), "scaffold", PAIR, "--id", "Fx"), 2);
}

TEST(files_outside_a_graphics_folder_can_be_used) {
    scratch folder = scratch_new();
    scratch_write(folder, "src/a.vert", "#version 330\n#include \"../main.glsl\"\n");
    scratch_write(folder, "main.glsl", "void main() {}\n");
    process *made = shaderpack(folder, "scaffold", "src/a.vert", "src/a.vert", "--id", "a:b");
    assert_status(made, 0);
    assert_says(made->out, "'vertex': 'a.vert'");
    assert_contains(made->err, "[outside-graphics]");
}

TEST(reflect_lists_declarations_as_text_and_as_json) {
    scratch folder = with_pair(VERSION "layout(location = 3) in vec4 p; uniform int spare[N];\n"
                                       "layout(std140) uniform B { float a; vec4 b; };\n"
                                       "void main() { gl_Position = p + b; }",
                               WHITE);
    process *text = shaderpack(folder, "reflect", PAIR, "-D", "N=7");
    assert_status(text, 0);
    assert_string_equal(text->out, "#version 330\n"
                                   "layout(location = 3) in vec4 p;\n"
                                   "uniform int spare[7]; // inactive\n"
                                   "layout(std140) uniform B { // 32 bytes\n"
                                   "    float a; // at byte 0, inactive\n"
                                   "    vec4 b; // at byte 16\n"
                                   "};\n");
    cJSON *root = cJSON_Parse(shaderpack(folder, "reflect", PAIR, "-DN", "--json")->out);
    cJSON *input = cJSON_GetArrayItem(cJSON_GetObjectItem(root, "inputs"), 0);
    assert_int_equal(cJSON_GetNumberValue(cJSON_GetObjectItem(input, "location")), 3);
    assert_int_equal(cJSON_GetArraySize(cJSON_GetObjectItem(root, "uniforms")), 3);
    assert_int_equal(cJSON_GetNumberValue(cJSON_GetObjectItem(root, "glsl_version")), 330);
    cJSON_Delete(root);

    process *failed = shaderpack(folder, "reflect", PAIR);
    assert_status(failed, 1);
    assert_contains(failed->err, "graphics/my fx/a.vert:2:");
    assert_status(shaderpack(folder, "reflect", PAIR, "-D", "1x"), 2);
}

static kiln_catalogue *open_catalogue(const char *path) {
    kiln_error error;
    kiln_catalogue *catalogue =
        kiln_catalogue_open(&(kiln_catalogue_options){.path = path}, &error);
    assert_ok(catalogue, error);
    return catalogue;
}

TEST(expand_prints_what_a_catalogue_stores) {
    scratch folder = scratch_new();
    assert_status(run_program("cp", "-r", "fixtures/shaders/graphics", folder.path), 0);
    kiln_catalogue *catalogue = open_catalogue(tree_bake(folder, "all.kcat"));
    const kiln_program_info *program =
        kiln_catalogue_find_program(catalogue, kiln_id_of("plain:banded"), NULL);
    assert_contains(program->fragment.glsl, "\nuniform int u_bands;\n");
    assert_string_equal(shaderpack(folder, "expand", "graphics/plain.frag")->out,
                        program->fragment.glsl);
    scratch inside = {scratch_path(folder, "graphics/lib")};
    assert_string_equal(shaderpack(inside, "expand", "../plain.frag")->out, program->fragment.glsl);
    kiln_release(catalogue);

    scratch_write(folder, "graphics/lib/bands.glsl", "#include \"../../all.kcat\"\n");
    process *escaping = shaderpack(inside, "expand", "../plain.frag");
    assert_status(escaping, 1);
    assert_contains(escaping->err, "leaves the graphics folder");
    assert_status(shaderpack(folder, "expand", "graphics/gone.frag"), 1);
}

TEST(build_reads_no_image_and_keeps_the_references_to_them) {
    scratch folder = scratch_new();
    assert_status(run_program("cp", "-r", "fixtures/shaders/graphics", folder.path), 0);
    scratch_write(folder, "graphics/grey.png", "not a picture");
    assert_status(run_manifestc(folder, "check", "."), 1);
    assert_status(shaderpack(folder, "build", ".", "-o", "shaders.kcat", "--werror"), 0);
    kiln_catalogue *catalogue = open_catalogue(scratch_path(folder, "shaders.kcat"));
    assert_int_equal(kiln_catalogue_get_contents(catalogue)->image_count, 0);
    const kiln_material_info *statue =
        kiln_catalogue_find_material(catalogue, kiln_id_of("lit:statue"), NULL);
    assert_string_equal(statue->images[0].image.text, "graphics/grey.png");
    kiln_release(catalogue);
}

TEST(swapped_stages_are_named_as_the_likely_cause) {
    scratch folder = with_pair(ORIGIN, WHITE);
    const process *run =
        shaderpack(folder, "reflect", "graphics/my fx/a.frag", "graphics/my fx/a.vert");
    assert_status(run, 1);
    assert_contains(run->err, "given as the fragment stage; are the stages swapped?");
}

TEST(a_missing_include_outside_a_graphics_folder_is_named_by_its_whole_path) {
    scratch folder = scratch_new();
    scratch_write(folder, "a.frag", VERSION "#include \"gone.glsl\"\n");
    assert_contains(shaderpack(folder, "expand", "a.frag")->err, "there is no file \"/");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(scaffold_writes_the_short_form),
        cmocka_unit_test(scaffold_refuses_what_no_material_can_give),
        cmocka_unit_test(files_outside_a_graphics_folder_can_be_used),
        cmocka_unit_test(reflect_lists_declarations_as_text_and_as_json),
        cmocka_unit_test(expand_prints_what_a_catalogue_stores),
        cmocka_unit_test(build_reads_no_image_and_keeps_the_references_to_them),
        cmocka_unit_test(swapped_stages_are_named_as_the_likely_cause),
        cmocka_unit_test(a_missing_include_outside_a_graphics_folder_is_named_by_its_whole_path),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

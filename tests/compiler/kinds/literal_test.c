/* The types and literals of parameters, from a document to the tools and the shader. */
#include "tests/runtime/draw/canvas.h"
#include "tests/support/bake.h"

static scratch write_tree(const char *version, const char *fragment, const char *parameters,
                          const char *uniforms, const char *more) {
    scratch tree = scratch_new();
    scratch_write(tree, "graphics/it.vert", PLACED_VERTEX);
    scratch_write(tree, "graphics/it.frag", fragment);
    scratch_write_json(
        tree, "graphics/fx.json",
        "{'asset_class': 'shader', 'version': '%s', 'namespace': 'fx', 'programs': [{'name': 'p',"
        " 'stages': {'vertex': 'it.vert', 'fragment': 'it.frag'}}], 'materials': [{'name': 'it',"
        " 'program': 'fx:p', 'vertex_layout': 'position3_uv2', 'topology': 'triangle_strip', %s"
        " 'parameters': [{'key': 'p', 'type': 'mat4', 'semantic': 'projection'},"
        " {'key': 'm', 'type': 'mat4', 'semantic': 'model'}%s],"
        " 'bindings': {'opengl': {'parameters': {'p': 'projection', 'm': 'model'%s}}}}]}",
        version, more, parameters, uniforms);
    tree_write_index(tree, "fx.json");
    return tree;
}

static scratch write_every_literal(int id) {
    return write_tree(
        "2.0+kiln",
        FRAGMENT(
            "struct Lamp { vec3 at; float power; }; uniform Lamp lamps[2];"
            "uniform ivec2 steps[3]; uniform bvec2 on; uniform mat2x3 turn; uniform uint ids[2];"
            "uniform bool flags[2] = bool[2](false, true);",
            "vec4(lamps[1].power == 7.0 && steps[1] == ivec2(3, -4) && steps[2] == ivec2(0),"
            " on.y && !on.x && flags[1], turn[1] == vec3(4, 5, 6) && ids[1] == 4000000000u, 1)"),
        ", {'key': 'lamps[1].power', 'type': 'float'}, {'key': 'on', 'type': 'bvec2', 'default':"
        " [false, true]}, {'key': 'steps', 'type': 'ivec2[3]', 'default': [[1, 2], [3, -4]]},"
        " {'key': 'turn', 'type': 'mat2x3', 'default': [1, 2, 3, 4, 5, 6]},"
        " {'key': 'ids[2]', 'type': 'uint[2]'}",
        ", 'lamps[1].power': 'lamps[1].power', 'on': 'on', 'steps': 'steps', 'turn': 'turn',"
        " 'ids[2]': 'ids'",
        scratch_format("'defaults': {'lamps[1].power': 7, 'ids[2]': [%d, 4000000000]},", id));
}

TEST(a_documents_literals_reach_the_shader) {
    canvas *s = canvas_open(1, 1, NULL);
    kiln_library_options options = {s->gpu->device,
                                    .path = tree_bake(write_every_literal(1), "a.kcat")};
    kiln_library *library = kiln_library_create(&options, &s->error);
    assert_ok(library, s->error);
    const kiln_generation *assets = canvas_hold(s, kiln_library_retain_generation(library));
    kiln_library_destroy(library);
    canvas_dot(s, 0, kiln_generation_find_material(assets, kiln_id_of("fx:it"), NULL));
    assert_picture(s, "W");
    canvas_close(s);
}

TEST(the_tools_show_types_arrays_and_initialisers) {
    scratch tree = write_every_literal(1);
    assert_status(run_manifestc(tree, "build", ".", "-o", "a.kcat", "--header", "a.h"), 0);
    const char *header = scratch_read(tree, "a.h", NULL);
    assert_contains(header, "PARAMETER_LAMPS_1_POWER ");
    assert_contains(header, "PARAMETER_IDS_2 ");
    const char *shown = run_manifestc(tree, "inspect", "a.kcat", "--json")->out;
    assert_contains(shown, "\"ivec2[3]\"");
    assert_contains(shown, "[[1, 2], [3, -4]]");
    assert_contains(shown, "\"initial_value\": [false, true]");
    const char *other = tree_bake(write_every_literal(12345), "b.kcat");
    assert_contains(run_manifestc(tree, "diff", "a.kcat", other)->out, "12345");
}

static void assert_refused(scratch tree, const char *part) {
    process *checked = run_manifestc(tree, "check", ".");
    assert_status(checked, 1);
    assert_contains(checked->err, part);
}

#define GAIN FRAGMENT("uniform float k = 1.0;", "vec4(k)")
#define PAIR FRAGMENT("uniform ivec2 k[2];", "vec4(k[0], k[1])")
#define K(members) ", {'key': 'k', " members "}", ", 'k': 'k'", ""

TEST(version_2_0_keeps_its_rules) {
    assert_refused(write_tree("2.0", GAIN, "", "", ""), "no parameter is bound");
    assert_refused(write_tree("2.0", GAIN, K("'type': 'float', 'required': false")),
                   "needs a default");
    assert_refused(write_tree("2.0", PAIR, K("'type': 'ivec2[2]'")), "needs-kiln-version");
    assert_refused(write_tree("2.0", FRAGMENT("uniform sampler2D k[2];", "texture(k[1], uv)"),
                              ", {'key': 'k', 'type': 'sampler2d'}", ", 'k': 'k[1]'", ""),
                   "needs-kiln-version");
}

TEST(a_wrong_type_or_literal_is_explained) {
    const char *kiln = "2.0+kiln";
    assert_refused(write_tree(kiln, PAIR, K("'type': 'ivec2[3]'")), "\"k\" is ivec2[2]");
    assert_refused(write_tree(kiln, PAIR, K("'type': 'sampler2DArray'")),
                   "mean \"sampler2d_array\"");
    assert_refused(write_tree(kiln, PAIR, K("'type': 'sampler2d[2]'")), "a parameter of its own");
    assert_refused(
        write_tree(kiln, PAIR, K("'type': 'ivec2[2]', 'default': [[1, 2], [3, 4], [5, 6]]")),
        "wrong-length");
    assert_refused(write_tree(kiln, PAIR, K("'type': 'ivec2[2]', 'default': [[1, 2.5]]")), "2.5");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_documents_literals_reach_the_shader),
        cmocka_unit_test(the_tools_show_types_arrays_and_initialisers),
        cmocka_unit_test(version_2_0_keeps_its_rules),
        cmocka_unit_test(a_wrong_type_or_literal_is_explained),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "tests/cmd/manifestc/helpers.h"

#define STRICT "-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Werror"

static process *build_header(scratch tree) {
    return run_manifestc(tree, "build", ".", "-o", "a.kcat", "--header", "assets.h");
}

/* The sample, with one more parameter, whose key is written as in JSON. */
static scratch tree_with_key(const char *key) {
    scratch tree = tree_sample();
    edit_file(
        tree, "graphics/fx.json", "'parameters': [",
        scratch_format("'parameters': [{'key': '%s', 'type': 'int', 'required': false},", key));
    edit_file(tree, "graphics/fx.json", "'parameters': {",
              scratch_format("'parameters': {'%s': 'u_absent',", key));
    return tree;
}

/* A program that includes the header alone prints `text` and its hash. */
static void assert_constant(scratch tree, const char *constant, const char *text) {
    scratch_write(
        tree, "main.c",
        scratch_format("#include \"assets.h\"\n#include <stdio.h>\nint main(void) {\n"
                       "  printf(\"%%llx %%s\", (unsigned long long)%s.hash, %s.text);\n}\n",
                       constant, constant));
    assert_status(run_program_in(tree.path, "cc", "-std=c11", STRICT, "main.c", "-o", "main"), 0);
    assert_string_equal(run_program(scratch_path(tree, "main"))->out,
                        scratch_format("%llx %s", (unsigned long long)kiln_id_of(text).hash, text));
}

static process *compile_source(scratch tree, bool as_cpp, const char *source) {
    scratch_write(tree, "main.c", source);
    return run_program("cc", "-x", as_cpp ? "c++" : "c", as_cpp ? "-std=c++11" : "-std=c11", STRICT,
                       "-Iruntime/include", "-fsyntax-only", scratch_path(tree, "main.c"));
}

TEST(a_constant_has_the_hash_that_the_runtime_computes) {
    scratch tree = tree_sample();
    assert_status(build_header(tree), 0);
    assert_constant(tree, "SPRITE_WORLD_HERO", "world:hero");
    assert_constant(tree, "CLIP_WALK", "walk");
}

TEST(every_kind_of_name_has_a_constant) {
    scratch tree = tree_sample();
    tree_write_index(tree, "fx.json", "world.json", "more.json");
    tree_write_sheets(
        tree, "more.json", "2d.level-1",
        "'texture': 'hero.png', 'animation_profiles': {'p': {'facings': {'left': 0}, 'clips': {"
        "  'walk': {'row_offset': 0, 'columns': [0], 'frame_duration_ms': 1, 'loop': true}}}},"
        "'sprites': {'bat': {'animation_profile': 'p', " GRID(
            4, 4, 1, 2) "}},"
                        "'tilesets': {'ground': {'orientations': {'north': {'index': 0}},"
                        "  'views': {'doors': {'row': 0, 'column': 0, 'rows': 1, 'columns': 1}},"
                        "  'autotiles': {'wall': {'type': 'four-neighbor', 'bit_order': ['north'],"
                        "    'cases': {'0': {'index': 0}}}}, " GRID(4, 4, 1, 2) "}}");
    assert_status(build_header(tree), 0);
    const char *header = scratch_read(tree, "assets.h", NULL);
    const char *const *names =
        WORDS("PROGRAM_FX_PROGRAM", "MATERIAL_FX_MATERIAL", "PARAMETER_IMAGE",
              "SPRITE_2D_LEVEL_1_BAT", "TILESET_2D_LEVEL_1_GROUND", "CLIP_WALK", "FACING_LEFT",
              "VIEW_DOORS", "ORIENTATION_NORTH", "AUTOTILE_WALL");
    for (; *names; names++) {
        assert_int_equal(count_in(header, scratch_format("#define %s ", *names)), 1);
    }
}

TEST(it_compiles_as_c_and_cpp_before_or_after_kilns_headers_and_twice) {
    scratch tree = tree_sample();
    assert_status(build_header(tree), 0);
    const char *use = "const void *find(const kiln_catalogue *c) {\n"
                      "  return kiln_catalogue_find_sheet(c, SPRITE_WORLD_HERO, NULL);\n}\n"
                      "#ifdef __cplusplus\nstatic_assert(CLIP_WALK.hash != 0, \"\");\n#endif\n";
    for (int i = 0; i < 4; i++) {
        const char *source =
            scratch_format("%s#include <kiln/catalogue.h>\n#include \"assets.h\"\n%s",
                           i % 2 ? "#include \"assets.h\"\n" : "", use);
        assert_status(compile_source(tree, i >= 2, source), 0);
    }
    const process *misspelt = compile_source(
        tree, false, "#include \"assets.h\"\nkiln_id f(void) { return SPRITE_WORLD_HEOR; }\n");
    assert_status(misspelt, 1);
    assert_contains(misspelt->err, "SPRITE_WORLD_HEOR");
}

TEST(a_key_of_any_text_stays_text) {
    scratch tree = tree_with_key("a\\\"b\\\\ */ ?\?/\\n#error 1\\t7\\u00e9%s");
    assert_status(build_header(tree), 0);
    assert_constant(tree, "PARAMETER_A_B_ERROR_1_7U00E9_S", "a\"b\\ */ ?\?/\n#error 1\t7é%s");
}

TEST(names_that_would_collide_are_an_error_and_nothing_is_written) {
    scratch tree = tree_with_key("Image");
    tree_write_sheets(tree, "world.json", "world",
                      "'texture': 'hero.png', 'sprites': {'a-b': {" GRID(
                          4, 4, 1, 1) "},"
                                      " 'a_b': {" GRID(4, 4, 1, 1) "}}");
    const process *build = build_header(tree);
    assert_status(build, 1);
    assert_contains(build->err,
                    json_quotes("error: 'world:a_b' and 'world:a-b' (at graphics/world.json:"));
    assert_contains(build->err, "would both be the constant SPRITE_WORLD_A_B");
    assert_contains(build->err, json_quotes("error: 'image' and 'Image' (at graphics/fx.json:"));
    assert_false(scratch_exists(tree, "assets.h") || scratch_exists(tree, "a.kcat"));
    tree_bake(tree, "a.kcat");
}

TEST(a_collision_points_at_the_name_in_its_document) {
    scratch tree = tree_sample();
    tree_write_sheets(
        tree, "world.json", "world",
        "'texture': 'hero.png', 'animation_profiles': {'p': {'facings': {'up-left': 0, 'up_left': "
        "0},"
        " 'clips': {'a': {'row_offset': 0, 'columns': [0], 'frame_duration_ms': 1, 'loop': "
        "true}}}},"
        "'sprites': {'bat': {'animation_profile': 'p', 'orientations': {'n-e': {'index': 0},"
        " 'n_e': {'index': 0}}, " GRID(4, 4, 1, 1) "}}");
    const char *said =
        run_manifestc(tree, "build", ".", "-o", "a.kcat", "--header", "a.h", "--format", "json")
            ->out;
    assert_contains(said, json_quotes("'pointer':'/animation_profiles/p/facings/up_left'"));
    assert_contains(said, json_quotes("'pointer':'/sprites/bat/orientations/n_e'"));
}

TEST(the_header_is_rewritten_only_when_a_name_changes) {
    scratch tree = tree_sample();
    assert_status(build_header(tree), 0);
    struct stat before = status_of(tree, "assets.h");
    sleep_ms(15);
    edit_file(tree, "graphics/world.json", "150", "200");
    assert_status(build_header(tree), 0);
    struct stat after = status_of(tree, "assets.h");
    assert_memory_equal(&before.st_mtim, &after.st_mtim, sizeof before.st_mtim);

    edit_file(tree, "graphics/world.json", "walk", "talk");
    assert_status(build_header(tree), 0);
    assert_contains(scratch_read(tree, "assets.h", NULL), "CLIP_TALK");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_constant_has_the_hash_that_the_runtime_computes),
        cmocka_unit_test(every_kind_of_name_has_a_constant),
        cmocka_unit_test(it_compiles_as_c_and_cpp_before_or_after_kilns_headers_and_twice),
        cmocka_unit_test(a_key_of_any_text_stays_text),
        cmocka_unit_test(names_that_would_collide_are_an_error_and_nothing_is_written),
        cmocka_unit_test(the_header_is_rewritten_only_when_a_name_changes),
        cmocka_unit_test(a_collision_points_at_the_name_in_its_document),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

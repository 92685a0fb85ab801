/* Drives real Make, Ninja and CMake, with the recipes of docs/build-systems.md. */
#include "tests/cmd/manifestc/helpers.h"
#include "tests/docs/page.h"

#include "runtime/base/checked.h"

#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <unistd.h>

#define GREEN 0x00FF00FF
#define BLUE 0x0000FFFF

typedef struct project {
    scratch folder;
    scratch tree;
    const char *tool[4];
    const char *catalogue;
} project;

/* Files are dated by a clock that ticks at least a hundred times a second. */
static void let_time_pass(void) {
    sleep_ms(12);
}

static process *run_in(scratch folder, const char *const *arguments) {
    return process_run(
        (command){arguments, WORDS(path_setting(), "MAKEFLAGS"), .folder = folder.path});
}

/* Returns what the tool printed. */
static const char *expect_bakes(project work, int count) {
    let_time_pass();
    const process *run = run_in(work.folder, work.tool);
    assert_status(run, 0);
    const char *printed = scratch_format("%s%s", run->out, run->err);
    require(count_in(printed, "manifestc: wrote") == count, "expected %d bakes in:\n%s", count,
            printed);
    let_time_pass();
    return printed;
}

static void expect_one_bake_then_none(project work) {
    expect_bakes(work, 1);
    expect_bakes(work, 0);
}

static project new_project(const char *folder_name, const char *tree_name) {
    project work = {.folder = {scratch_path(scratch_new(), folder_name)}};
    work.tree = (scratch){scratch_path(work.folder, tree_name)};
    assert_status(run_program("mkdir", "-p", work.tree.path), 0);
    assert_int_equal(
        rename(scratch_path(tree_sample(), "graphics"), scratch_path(work.tree, "graphics")), 0);
    work.catalogue = scratch_path(work.folder, "build/game.kcat");
    scratch_write(work.folder, "main.c",
                  "#include \"assets.h\"\nint main(void) { return !SPRITE_WORLD_HERO.hash; }\n");
    return work;
}

static bool game_was_rebuilt(project work, struct stat *last) {
    struct stat before = *last;
    *last = status_of(work.folder, "build/game");
    return memcmp(&before.st_mtim, &last->st_mtim, sizeof before.st_mtim) != 0;
}

static void follows_sources(project work) {
    scratch_write_solid_png(work.tree, "graphics/hero.png", 8, 4, GREEN);
    expect_one_bake_then_none(work);
    assert_int_equal(baked_color(work.catalogue, "graphics/hero.png"), GREEN);

    const char *added = "graphics/new/a #1 $x & it's [2].png";
    scratch_make_folder(work.tree, "graphics/new");
    expect_one_bake_then_none(work);
    scratch_write_solid_png(work.tree, added, 2, 2, GREEN);
    let_time_pass();
    scratch_write_solid_png(work.tree, added, 2, 2, BLUE);
    expect_one_bake_then_none(work);
    assert_int_equal(baked_color(work.catalogue, added), BLUE);
    scratch_remove(work.tree, "graphics/new");
    expect_one_bake_then_none(work);
    assert_int_equal(baked_color(work.catalogue, added), 0);

    scratch_write(work.tree, "graphics/a #1 $x.glsl", "int first;\n");
    edit_file(work.tree, "graphics/fx.frag", "uniform", "#include 'a #1 $x.glsl'\nuniform");
    expect_bakes(work, 1);
    scratch_write(work.tree, "graphics/a #1 $x.glsl", "int second;\n");
    expect_one_bake_then_none(work);
    assert_contains(baked_glsl(work.catalogue), "int second;");
}

static void follows_edit_add_remove_and_no_op(project work) {
    struct stat game = {0};
    expect_one_bake_then_none(work);
    assert_true(game_was_rebuilt(work, &game));
    follows_sources(work);
    assert_false(game_was_rebuilt(work, &game));

    /* A mistake fails each run until it is mended. */
    scratch_rename(work.tree, "graphics/hero.png", "away");
    let_time_pass();
    assert_int_not_equal(run_in(work.folder, work.tool)->status, 0);
    assert_int_not_equal(run_in(work.folder, work.tool)->status, 0);
    scratch_rename(work.tree, "away", "graphics/hero.png");
    expect_one_bake_then_none(work);

    /* A new name reaches the program in the same run. */
    edit_file(work.tree, "graphics/world.json", "walk", "run");
    expect_bakes(work, 1);
    assert_true(game_was_rebuilt(work, &game));
    expect_bakes(work, 0);
    assert_false(game_was_rebuilt(work, &game));
}

static void restores_a_deleted_header(project work) {
    scratch_remove(work.folder, "build/assets.h");
    expect_one_bake_then_none(work);
}

static project with_tool(project work, const char *tool, const char *recipe) {
    work.tool[0] = tool;
    scratch_write(work.folder, strcmp(tool, "make") == 0 ? "Makefile" : "build.ninja", recipe);
    return work;
}

static project documented_project(const char *tool) {
    return with_tool(new_project("game", "assets"), tool,
                     documented_block("build-systems.md", tool));
}

static const char *cmake_module_path(void) {
    char path[PATH_MAX];
    require(realpath("cmake", path), "there is no cmake/");
    return scratch_format("-DCMAKE_MODULE_PATH=%s", path);
}

static const char *const generators[] = {"Ninja", "Unix Makefiles"};

static project with_cmake(project work, const char *generator, const char *lists) {
    memcpy(work.tool, WORDS("cmake", "--build", "build"), sizeof work.tool);
    scratch_write(work.folder, "CMakeLists.txt", lists);
    assert_status(
        run_in(work.folder, WORDS("cmake", "-B", "build", "-G", generator, cmake_module_path())),
        0);
    return work;
}

TEST(make_follows_edit_add_remove_and_no_op) {
    project work = documented_project("make");
    follows_edit_add_remove_and_no_op(work);
    restores_a_deleted_header(work);
    scratch_write_solid_png(work.tree, "graphics/hero.png", 8, 4, BLUE);
    assert_status(run_in(work.folder, WORDS("make", "-q")), 1);
    expect_bakes(work, 1);
    assert_status(run_in(work.folder, WORDS("make", "-q")), 0);
}

TEST(ninja_follows_edit_add_remove_and_no_op) {
    project work = documented_project("ninja");
    follows_edit_add_remove_and_no_op(work);
    restores_a_deleted_header(work);
}

TEST(cmake_with_ninja_follows_edit_add_remove_and_no_op) {
    follows_edit_add_remove_and_no_op(with_cmake(new_project("my game", "assets"), "Ninja",
                                                 documented_block("build-systems.md", "cmake")));
}

TEST(cmake_with_make_follows_edit_add_remove_and_no_op) {
    follows_edit_add_remove_and_no_op(with_cmake(new_project("my game", "assets"), "Unix Makefiles",
                                                 documented_block("build-systems.md", "cmake")));
}

TEST(cmake_bakes_again_after_its_own_files_were_deleted) {
    const char *lists = documented_block("build-systems.md", "cmake");
    for (size_t i = 0; i < KILN_COUNT(generators); i++) {
        project work = with_cmake(new_project("game", "assets"), generators[i], lists);
        expect_bakes(work, 1);
        scratch_remove(work.folder, "build/CMakeFiles");
        expect_one_bake_then_none(with_cmake(work, generators[i], lists));
    }
}

/* CMake 3.22 takes the target of an empty rule for an output. */
TEST(cmake_restores_a_deleted_header_and_spares_a_hand_written_one) {
    const char *lists = documented_block("build-systems.md", "cmake");
    for (const char *const *tool = WORDS("Ninja", "Unix Makefiles"); *tool; tool++) {
        project work = with_cmake(new_project("game", "assets"), *tool, lists);
        expect_bakes(work, 1);
        scratch_remove(work.folder, "build/assets.h");
        expect_bakes(work, 0);
        assert_contains(scratch_read(work.folder, "build/assets.h", NULL), "SPRITE_WORLD_HERO");

        scratch_write(work.folder, "build/assets.h", "/* mine */");
        const process *run = run_in(work.folder, WORDS("cmake", "-B", "build"));
        assert_status(run, 1);
        assert_contains(run->err, "kiln_add_catalogue:");
    }
}

TEST(a_plain_depfile_has_one_rule) {
    scratch tree = tree_sample();
    assert_status(
        run_manifestc(tree, "build", ".", "-o", "a.kcat", "--depfile", "a.d", "--plain-depfile"),
        0);
    assert_int_equal(count_in(scratch_read(tree, "a.d", NULL), ":"), 1);
}

/* One rule with no header. `root` and `output` are as the tool's own syntax needs them. */
static project plain_project(const char *tool, project work, const char *root, const char *output) {
    const char *line =
        scratch_format("manifestc build '%s' -o '%s' --depfile deps.d", root, output);
    work.catalogue = scratch_path(work.folder, output);
    return with_tool(
        work, tool,
        strcmp(tool, "make") == 0
            ? scratch_format("%s:\n\t%s\n-include deps.d\n", output, line)
            : scratch_format(
                  "builddir = .ninja\nrule r\n  command = %s\n  depfile = deps.d\n  restat = 1\n"
                  "build %s: r\n",
                  line, output));
}

static const char *const tools[] = {"make", "ninja"};

static void follows_files_of_any_name(project work) {
    const char *const names[] = {"a b", "#",   "$(a)", "a:b",    "%",     "a=b",  "[ab]",
                                 "*",   "a\\", "'&\"", ";|",     "a\tb",  "a\nb", "é",
                                 "(a)", "~",   "a ",   "{+,}@!", "a (b)", "a(b c"};
    scratch_write_solid_png(work.tree, "graphics/a/a.png", 1, 1, GREEN);
    for (size_t i = 0; i < KILN_COUNT(names); i++) {
        scratch_write_solid_png(work.tree, scratch_format("graphics/%s/a.png", names[i]), 1, 1,
                                GREEN);
    }
    tree_write_index_list(work.tree, WORDS(NULL));
    expect_one_bake_then_none(work);
    for (size_t i = 0; i < KILN_COUNT(names); i++) {
        scratch_write_solid_png(work.tree, scratch_format("graphics/%s/a.png", names[i]), 1, 1,
                                BLUE);
        expect_bakes(work, 1);
    }
    scratch_remove(work.tree, "graphics/%/a.png");
    expect_one_bake_then_none(work);
    scratch_write_solid_png(work.tree, "graphics/a (b)/new.png", 1, 1, BLUE);
    expect_one_bake_then_none(work);
    scratch_remove(work.tree, "graphics/a (b)");
    expect_one_bake_then_none(work);
}

/* It compiles nothing. */
static project cmake_project(project work, const char *generator, const char *arguments) {
    return with_cmake(work, generator,
                      scratch_format("cmake_minimum_required(VERSION 3.21)\nproject(game NONE)\n"
                                     "include(KilnCatalogue)\nkiln_add_catalogue(game %s)\n",
                                     arguments));
}

TEST(a_path_may_hold_any_character) {
    for (size_t i = 0; i < KILN_COUNT(tools); i++) {
        follows_files_of_any_name(
            plain_project(tools[i], new_project("game", "my #1 $x"), "my #1 $$x", "a.kcat"));
        follows_files_of_any_name(cmake_project(new_project("game (2)", "art (old)"), generators[i],
                                                "ROOT \"art (old)\""));
    }
}

static void point_link(scratch folder, const char *name, const char *target) {
    unlink(scratch_path(folder, name));
    assert_int_equal(symlink(target, scratch_path(folder, name)), 0);
}

/* The links lie in folders that no build searches. */
static void follows_links_to_older_files(project work) {
    const uint32_t colors[] = {GREEN, BLUE, 0x00FFFFFF};
    scratch_write_solid_png(work.folder, "shared/one/hero.png", 8, 4, colors[0]);
    scratch_write_solid_png(work.folder, "shared/two/hero.png", 8, 4, colors[1]);
    scratch_write_solid_png(work.folder, "shared/other.png", 8, 4, colors[2]);
    scratch_make_folder(work.folder, "picks");
    point_link(work.folder, "shared/current", "one");
    point_link(work.folder, "picks/hero.png", "../shared/current/hero.png");
    point_link(work.tree, "graphics/hero.png", "../../picks/hero.png");
    const char *const changes[][2] = {{"shared/current", "two"},
                                      {"picks/hero.png", "../shared/other.png"}};
    for (size_t i = 0; i < KILN_COUNT(colors); i++) {
        if (i > 0) {
            point_link(work.folder, changes[i - 1][0], changes[i - 1][1]);
        }
        expect_one_bake_then_none(work);
        assert_int_equal(baked_color(work.catalogue, "graphics/hero.png"), colors[i]);
    }
}

TEST(a_link_that_is_pointed_at_an_older_file_starts_a_build) {
    for (size_t i = 0; i < KILN_COUNT(tools); i++) {
        follows_links_to_older_files(
            plain_project(tools[i], new_project("game", "assets"), "assets", "a.kcat"));
        follows_links_to_older_files(
            cmake_project(new_project("game", "assets"), generators[i],
                          "ROOT assets INDEXES graphics/graphics-manifests.json"));
    }
}

TEST(make_tries_no_built_in_rule_on_a_source_but_still_the_games_own) {
    project work = with_tool(new_project("game", "assets"), "make",
                             scratch_format("%s%%.png: %%.art\n\tcp $< $@\n",
                                            documented_block("build-systems.md", "make")));
    expect_bakes(work, 1);
    const char *trace = run_in(work.folder, WORDS("make", "-d"))->out;
    assert_contains(trace, "assets/graphics/hero.art");
    assert_lacks(trace, "assets/graphics/hero.png.c");
    scratch_write_solid_png(work.tree, "graphics/hero.art", 8, 4, BLUE);
    expect_bakes(work, 1);
    assert_int_equal(baked_color(work.catalogue, "graphics/hero.png"), BLUE);
}

TEST(an_output_inside_the_tree_makes_no_loop_and_hides_no_new_file) {
    const char *const outputs[] = {"a.kcat", "graphics/a.kcat", "build/baked/a.kcat"};
    for (size_t i = 0; i < KILN_COUNT(tools) * KILN_COUNT(outputs); i++) {
        project work = plain_project(tools[i % 2], new_project("game", "."), ".", outputs[i / 2]);
        expect_one_bake_then_none(work);
        scratch_write_solid_png(work.tree, "new.png", 1, 1, BLUE);
        expect_one_bake_then_none(work);
        if (scratch_exists(work.folder, "build")) {
            scratch_write(work.folder, "build/objects/main.o", "");
            expect_bakes(work, 0);
        }
    }
}

TEST(a_linked_folder_is_baked_once_it_appears) {
    for (size_t i = 0; i < KILN_COUNT(tools); i++) {
        project work = plain_project(tools[i], new_project("game", "assets"), "assets", "a.kcat");
        scratch_make_folder(work.tree, ".vendor");
        assert_int_equal(symlink("../.vendor/ui/art", scratch_path(work.tree, "graphics/ui")), 0);
        expect_one_bake_then_none(work);
        scratch_write_solid_png(work.tree, ".vendor/ui/art/new.png", 1, 1, BLUE);
        expect_one_bake_then_none(work);
        assert_int_equal(baked_color(work.catalogue, "graphics/ui/new.png"), BLUE);
    }
}

TEST(make_does_not_take_the_root_for_a_target_of_that_name) {
    project work = with_tool(new_project("game", "assets"), "make",
                             scratch_format(".PHONY: assets\nassets: build/game.kcat\n%s",
                                            documented_block("build-systems.md", "make")));
    expect_bakes(work, 1);
    assert_lacks(expect_bakes(work, 0), "Circular");
}

TEST(a_source_saved_during_the_build_stays_newer_than_the_catalogue) {
    scratch tree = tree_sample();
    for (int i = 0; i < 8; i++) {
        write_noise_png(tree, scratch_format("graphics/%d.png", i), 200, (uint64_t)i);
    }
    const char *source = scratch_path(tree, "graphics/fx.frag");
    const char *output = scratch_path(tree, "out/a.kcat");
    process *build = process_start(
        (command){.arguments = WORDS(built_program("manifestc"), "build", tree.path, "-o", output,
                                     "--depfile", scratch_path(tree, "out/a.d"))});
    while (access(output, F_OK) != 0 && !build->ended) {
        utimensat(AT_FDCWD, source, NULL, 0);
        process_wait_for_line(build, "wrote", 1);
    }
    assert_int_equal(process_wait(build), 0);
    assert_status(run_program("test", source, "-nt", output), 0);
}

TEST(cmake_bakes_a_focused_mod_over_its_base_with_an_imported_manifestc) {
    project work = new_project("game", "assets");
    scratch mod = {scratch_path(work.folder, "mod")};
    scratch_make_folder(work.folder, "mod");
    tree_write_index(mod, "mod.json");
    tree_write_sheets(mod, "mod.json", "mod",
                      "'texture': 'bat.png', 'shader': 'fx:material',"
                      " 'sprites': {'bat': {" GRID(4, 4, 1, 1) "}}");
    scratch_write_solid_png(mod, "graphics/bat.png", 4, 4, GREEN);
    scratch_write(mod, "graphics/unused.png", "broken");
    work = with_cmake(
        work, "Ninja",
        scratch_format(
            "cmake_minimum_required(VERSION 3.21)\nproject(game NONE)\n"
            "set(KILN_MANIFESTC false CACHE FILEPATH \"\")\n"
            "add_executable(Kiln::manifestc IMPORTED)\n"
            "set_target_properties(Kiln::manifestc PROPERTIES IMPORTED_LOCATION \"%s\")\n"
            "include(KilnCatalogue)\nkiln_add_catalogue(game ROOT assets)\n"
            "kiln_add_catalogue(bats ROOT mod BASES game OPTIONS --werror\n"
            "                   INDEXES graphics/graphics-manifests.json)\n",
            built_program("manifestc")));
    expect_bakes(work, 2);
    expect_bakes(work, 0);
    assert_int_equal(baked_color(scratch_path(work.folder, "build/bats.kcat"), "graphics/bat.png"),
                     GREEN);
    edit_file(work.tree, "graphics/fx.frag", "v_uv)", "v_uv).bgra");
    expect_bakes(work, 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(make_follows_edit_add_remove_and_no_op),
        cmocka_unit_test(ninja_follows_edit_add_remove_and_no_op),
        cmocka_unit_test(cmake_with_ninja_follows_edit_add_remove_and_no_op),
        cmocka_unit_test(cmake_with_make_follows_edit_add_remove_and_no_op),
        cmocka_unit_test(cmake_bakes_again_after_its_own_files_were_deleted),
        cmocka_unit_test(cmake_restores_a_deleted_header_and_spares_a_hand_written_one),
        cmocka_unit_test(a_plain_depfile_has_one_rule),
        cmocka_unit_test(a_path_may_hold_any_character),
        cmocka_unit_test(a_link_that_is_pointed_at_an_older_file_starts_a_build),
        cmocka_unit_test(make_tries_no_built_in_rule_on_a_source_but_still_the_games_own),
        cmocka_unit_test(an_output_inside_the_tree_makes_no_loop_and_hides_no_new_file),
        cmocka_unit_test(a_linked_folder_is_baked_once_it_appears),
        cmocka_unit_test(make_does_not_take_the_root_for_a_target_of_that_name),
        cmocka_unit_test(a_source_saved_during_the_build_stays_newer_than_the_catalogue),
        cmocka_unit_test(cmake_bakes_a_focused_mod_over_its_base_with_an_imported_manifestc),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

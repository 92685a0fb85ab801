/* A CMake game builds Kiln as a part of itself. The tests share one build, and run in order. */
#include "tests/docs/page.h"
#include "tests/install/flame.h"
#include "tests/install/lantern.h"
#include "tests/support/display.h"
#include "tests/support/shell.h"

/* Unoptimised, because this is a whole second build. The rest is what games often set. */
#define CONFIGURE "CFLAGS='-O0 -ffast-math' CPPFLAGS= cmake -S host -B build"
#define BUILD_GAME "cmake --build build -j$(nproc)"

static scratch outer, work;

/* Writes the game's CMakeLists.txt, with `how` in place of its find_package. */
static void use_kiln(const char *how) {
    scratch_write(work, "how.cmake",
                  scratch_format("include_directories(../other)\n%s\n"
                                 "set_property(DIRECTORY PROPERTY INCLUDE_DIRECTORIES)\n"
                                 "add_executable(checks ../checks.c)\n"
                                 "target_link_libraries(checks PRIVATE Kiln::kiln)\n"
                                 "file(WRITE ${CMAKE_BINARY_DIR}/data.txt ${Kiln_DATA_DIR})\n",
                                 how));
    shell(work, "sed -e '/^find_package/{r how.cmake' -e 'd}' \\\n"
                "    \"$ROOT/fixtures/host/CMakeLists.txt\" > host/CMakeLists.txt");
}

/* The repository is made from the archive, since the tests may run where there is no .git. */
static int write_game_and_repository(void **state) {
    (void)state;
    outer = scratch_new();
    scratch_make_folder(outer, "my game");
    work = (scratch){scratch_path(outer, "my game")};
    scratch_write(work, "other/glad/gl.h", "#error this is the glad of the game\n");
    scratch_write(work, "checks.c",
                  "#include <kiln/camera.h>\n#include <stdlib.h>\n"
                  "int main(void) {\n"
                  "    kiln_camera camera = kiln_camera_3d(1, 1);\n"
                  "    kiln_perspective endless = {60, 1, strtof(\"inf\", NULL)};\n"
                  "    return kiln_camera_set_perspective(&camera, endless, NULL);\n"
                  "}\n");
    flame_write_game(work);
    shell(outer, "make -s -C \"$ROOT\" dist BUILD=\"$HERE\"; tar -xf *.tar.gz\n"
                 "cd kiln-*/; git init -q -b main; git add .\n"
                 "git -c user.name=test -c user.email= commit -qm Kiln --no-gpg-sign");
    return 0;
}

static const char *documented_recipe(void) {
    const block *item = page_read("docs/installing.md").blocks;
    while (item && !strstr(item->text, "FetchContent_Declare")) {
        item = item->next;
    }
    require(item, "docs/installing.md does not show FetchContent");
    return item->text;
}

static void assert_game_draws(void) {
    assert_string_equal(shell(work, "build/shared build/assets.kcat"), flame_expected_output(work));
    assert_string_equal(shell(work, "build/static build/assets.kcat"), flame_expected_output(work));
}

TEST(a_game_fetches_kiln_and_bakes_and_draws_with_it) {
    const char *recipe = documented_recipe();
    const char *url = strstr(recipe, "https://");
    use_kiln(scratch_format("%.*sfile://%s/kiln-" KILN_VERSION "%s", (int)(url - recipe), recipe,
                            outer.path, url + strcspn(url, " \n")));
    shell(work, CONFIGURE "; " BUILD_GAME);
    assert_game_draws();
    shell(work, "data=$(cat build/data.txt); diff -r \"$data/schemas\" \"$ROOT/schemas\"\n"
                "cmp \"$data/styles.kcat\" \"$BUILT/styles.kcat\"");
}

TEST(so_does_the_tutorials) {
    scratch game = {scratch_path(work, "lantern")};
    shell(work, "build/_deps/kiln-build/manifestc init lantern/assets");
    lantern_write(game);
    scratch_write(game, "CMakeLists.txt",
                  "find_package(glfw3 REQUIRED)\n"
                  "kiln_add_catalogue(night ROOT assets OUTPUT game.kcat HEADER assets.h)\n"
                  "add_executable(game game.c)\n"
                  "target_link_libraries(game PRIVATE night Kiln::gl glfw)\n");
    shell(work, "echo 'add_subdirectory(../lantern lantern)' >> host/CMakeLists.txt\n" BUILD_GAME);
    lantern_play((command){WORDS("./game"), .folder = scratch_path(work, "build/lantern")});
}

TEST(the_games_fast_maths_does_not_turn_off_kilns_checks) {
    shell(work, "build/checks");
}

TEST(the_game_gets_nothing_that_it_did_not_ask_for) {
    assert_string_equal(shell(work, "cmake --install build --prefix installed > log\n"
                                    "find . -name installed -o -name 'example-*' -o -type f \\\n"
                                    "    -perm -u=x '(' -name kilnview -o -name shaderpack ')'"),
                        "");
    shell(work, "grep -x CMAKE_BUILD_TYPE:STRING= build/CMakeCache.txt");
}

TEST(an_edit_bakes_again_and_builds_nothing) {
    assert_lacks(shell(work, BUILD_GAME), "Baking");
    scratch_write_solid_png(work, "host/graphics/added.png", 1, 1, 0xFF0000FF);
    const char *said = shell(work, BUILD_GAME);
    assert_contains(said, "Baking assets");
    assert_lacks(said, "Building");
    shell(work, "grep -qaF graphics/added.png build/assets.kcat");
}

/* In the same folders as before, where the runtime's objects already are. */
TEST(a_game_adds_the_runtime_alone_where_the_tools_packages_are_missing) {
    use_kiln("set(KILN_TOOLS OFF)\nadd_subdirectory(../build/_deps/kiln-src _deps/kiln-build)");
    shell(
        work,
        "cd build; rm CMakeCache.txt assets.kcat shared static _deps/kiln-build/manifestc\n"
        "cd ..; mkdir modules; cp $(pkg-config --path $(awk -F: \\\n"
        "    '/^[^ ]+ +[a-z,]*runtime.* (module|headers):/ { print $2 }' \\\n"
        "    \"$ROOT/scripts/packages.txt\")) modules\n"
        "export PKG_CONFIG_LIBDIR=$HERE/modules PKG_CONFIG_PATH= PATH=$BUILT/bin:$PATH\n" CONFIGURE
        "; " BUILD_GAME "\n"
        "[ ! -e build/_deps/kiln-build/manifestc ]\n"
        "! grep KILN_GLSLANG_LIBRARY build/CMakeCache.txt");
    assert_game_draws();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_game_fetches_kiln_and_bakes_and_draws_with_it),
        cmocka_unit_test_setup_teardown(so_does_the_tutorials, display_start, display_stop),
        cmocka_unit_test(the_games_fast_maths_does_not_turn_off_kilns_checks),
        cmocka_unit_test(the_game_gets_nothing_that_it_did_not_ask_for),
        cmocka_unit_test(an_edit_bakes_again_and_builds_nothing),
        cmocka_unit_test(a_game_adds_the_runtime_alone_where_the_tools_packages_are_missing),
    };
    return cmocka_run_group_tests(tests, write_game_and_repository, NULL);
}

/* The Makefile's variables, the packages of each goal, and a build with parts left out. */
#include "tests/support/shell.h"

#define MAKE "make -C \"$ROOT\" BUILD=\"$HERE/build\" "

/* The commands that it takes to bring one object up to date with these variables. */
static const char *commands_with(scratch folder, const char *variables) {
    return shell(folder,
                 scratch_format("unset CC CPPFLAGS CFLAGS LDFLAGS\n"
                                "object=CMakeFiles/kiln_kiln_objects.dir/runtime/base/error.c.o\n"
                                "(cd \"$ROOT\"; %s scripts/configure \"$HERE/build\")\n"
                                "ninja -v -C build $object",
                                variables));
}

TEST(a_changed_compiler_or_flag_rebuilds_and_nothing_else_does) {
    scratch folder = scratch_new();
    assert_contains(commands_with(folder, ""), " -O2 -g ");
    assert_contains(commands_with(folder, ""), "no work to do");
    assert_contains(commands_with(folder, "CFLAGS=-Os"), " -Os ");
    assert_contains(commands_with(folder, "CFLAGS=-Os"), "no work to do");
    assert_contains(commands_with(folder, "CFLAGS=-Os CPPFLAGS=-DMINE"), " -DMINE -Os ");
    assert_contains(commands_with(folder, "CFLAGS=-Os CPPFLAGS=-DMINE CC=clang"), "clang ");
    assert_lacks(commands_with(folder, "CFLAGS=-Os CPPFLAGS=-DMINE"), "clang ");
}

TEST(a_build_names_the_one_package_that_is_missing) {
    const char *said = shell(scratch_new(), "mkdir modules\n"
                                            "for folder in $(pkg-config --variable=pc_path "
                                            "pkg-config | tr : ' '); do\n"
                                            "    [ ! -d $folder ] || cp -rsn $folder/. modules\n"
                                            "done\n"
                                            "rm modules/{libcjson,cmocka,sdl2}.pc\n"
                                            "export PKG_CONFIG_LIBDIR=$HERE/modules\n"
                                            "! " MAKE "-j4 2>&1");
    assert_contains(said, "Missing packages: libcjson-dev\n");
    assert_lacks(said, "Building");
}

/* What `make deps GOALS` asks of a system that has no packages, one a line. Its apt-get fails, and
 * so the goals must not start. */
static const char *packages_for(const char *goals) {
    scratch bare = scratch_new();
    scratch_write(bare, "dpkg-query", "#!/bin/sh\nexit 1\n");
    scratch_write(bare, "sudo", "#!/bin/sh\nexec \"$@\"\n");
    scratch_write(bare, "apt-get",
                  "#!/bin/sh\n[ $1 = update ] || { printf '%s\\n' \"$@\"; exit 1; }\n");
    return shell(bare, scratch_format("chmod +x *; export PATH=$HERE:$PATH\n" MAKE
                                      "-s -j deps %s > asked && exit 1\n"
                                      "[ ! -e build ]; sed '1d; /^-/d' asked",
                                      goals));
}

TEST(deps_installs_what_the_goal_needs_and_no_more) {
    static const struct {
        const char *goal, *needed, *needless;
    } goals[] = {
        {"", "libglfw3-dev\n", "libcmocka-dev\n"},
        {"runtime", "python3-glad\n", "libcjson-dev\n"},
        {"\"$HERE/build/bin/manifestc\"", "glslang-dev\n", "libglfw3-dev\n"},
        {"demo", "libgl1-mesa-dri\n", "clang\n"},
        {"demo", "libglfw3-dev\n", "libsdl2-dev\n"},
        {"install", "libglfw3-dev\n", "xvfb\n"},
        {"test", "libcmocka-dev\n", "clang-tidy\n"},
        {"lint", "clang-tidy\n", "xvfb\n"},
        {"format", "clang-format\n", "cmake\n"},
        {"fuzz", "libclang-rt-dev\n", "xvfb\n"},
        {"windows", "g++-mingw", "wine\n"},
        {"test-windows", "wine64\n", "libcmocka-dev\n"},
        {"demo-web", "emscripten\n", "chromium\n"},
        {"test-web", "chromium\n", "wine\n"},
        {"release", "zip\n", "emscripten\n"},
        {"bench", "libsdl2-dev\n", "libcmocka-dev\n"},
    };
    for (size_t i = 0; i < sizeof goals / sizeof *goals; i++) {
        const char *packages = packages_for(goals[i].goal);
        assert_contains(packages, goals[i].needed);
        assert_lacks(packages, goals[i].needless);
    }
}

TEST(some_goal_needs_each_package) {
    assert_string_equal(
        packages_for("$(grep -oP '^needs\\.\\K[a-z-]+' \"$ROOT/Makefile\")"),
        shell(scratch_new(), "awk '/^[a-z]/ { print $1 }' \"$ROOT/scripts/packages.txt\""));
}

TEST(cmake_alone_builds_and_installs_libkiln_with_no_python) {
    scratch folder = scratch_new();
    scratch_write(folder, "game/CMakeLists.txt",
                  "cmake_minimum_required(VERSION 3.21)\nproject(game C)\n"
                  "find_package(Kiln REQUIRED)\n"
                  "add_executable(game game.c)\ntarget_link_libraries(game PRIVATE Kiln::kiln)\n"
                  "if(TARGET Kiln::gl OR TARGET Kiln::text OR TARGET Kiln::manifestc)\n"
                  "  message(FATAL_ERROR \"there is a target with no file\")\nendif()\n");
    scratch_write(folder, "game/game.c",
                  "#include <kiln/kiln.h>\n"
                  "int main(void) { return kiln_camera_2d(3, 4).height != 4; }\n");
    shell(folder, "CFLAGS=-O0 cmake -S \"$ROOT\" -B build -G Ninja -DCMAKE_BUILD_TYPE=None \\\n"
                  "    -DKILN_TOOLS=OFF -DKILN_OPENGL=OFF -DKILN_PYTHON=false\n"
                  "cmake --build build; cmake --install build --prefix 'my prefix'\n"
                  "cmake -S game -B game -G Ninja -DCMAKE_PREFIX_PATH=\"$HERE/my prefix\"\n"
                  "cmake --build game; game/game");
    assert_string_equal(shell(folder, "cd my*; ls . lib/pkgconfig"),
                        ".:\ninclude\nlib\nshare\n\nlib/pkgconfig:\nkiln.pc\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_changed_compiler_or_flag_rebuilds_and_nothing_else_does),
        cmocka_unit_test(a_build_names_the_one_package_that_is_missing),
        cmocka_unit_test(deps_installs_what_the_goal_needs_and_no_more),
        cmocka_unit_test(some_goal_needs_each_package),
        cmocka_unit_test(cmake_alone_builds_and_installs_libkiln_with_no_python),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

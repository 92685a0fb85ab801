/* The archives of `make release`, unpacked where a user might, and used with nothing else of
 * Kiln's. */
#include "tests/docs/page.h"
#include "tests/install/lantern.h"
#include "tests/support/display.h"
#include "tests/support/shell.h"

#define LINUX "kiln-" KILN_VERSION "-linux-x86_64"
#define WINDOWS "kiln-" KILN_VERSION "-windows-x86_64"
#define BAKE " build assets -o game.kcat --header assets.h\n"

/* Every archive has one folder, with no path of the machine that made it. */
static scratch unpack(const char *unpacker, const char *top) {
    scratch work = scratch_new();
    shell(work, scratch_format(
                    "mkdir got; cd got; %s; [ \"$(ls -A)\" = %s ]\n"
                    "mv %s ../kiln; cd ../kiln\n"
                    "if grep -rlF \"$BUILT\" .; then false; fi\n"
                    "cd share/doc/kiln; ls LICENSE notices/common-licenses/LGPL-2.1\n"
                    "ls notices/{freetype2,glslang,harfbuzz,libzstd}.txt notices/fribidi_*.orig.*",
                    unpacker, top, top));
    return work;
}

static scratch unpack_for_linux(void) {
    return unpack("tar -xf \"$BUILT/" LINUX ".tar.gz\"", LINUX);
}

TEST(the_linux_tools_and_libraries_need_only_the_c_library) {
    scratch work = unpack_for_linux();
    assert_string_equal(shell(work,
                              "objdump -p kiln/bin/{manifestc,shaderpack} kiln/lib/*.so |\n"
                              "    sed -n '/ld-linux\\|libkiln/d; s/ *NEEDED *//p' | sort -u"),
                        "libc.so.6\nlibm.so.6\n");
    assert_string_equal(shell(work, "objdump -T kiln/bin/* kiln/lib/*.so |\n"
                                    "    grep -o 'GLIBC_2[0-9.]*' | sort -V | tail -n 1"),
                        "GLIBC_2.34\n");
    shell(
        work,
        "for tree in assets text stylize; do\n"
        "    kiln/bin/manifestc build \"$ROOT/examples/$tree\" -o a.kcat --target gl --target es\n"
        "    cmp a.kcat \"$BUILT/examples/$tree.kcat\"\n"
        "done\n"
        "kiln/bin/kilnview \"$BUILT/examples/text.kcat\" --headless --asset talk:speech \\\n"
        "    --text 'שלום' --screenshot theirs.png\n"
        "\"$BUILT/bin/kilnview\" \"$BUILT/examples/text.kcat\" --headless --asset talk:speech \\\n"
        "    --text 'שלום' --screenshot ours.png\n"
        "cmp theirs.png ours.png");
}

TEST(the_tutorials_game_builds_and_runs_from_the_linux_archive) {
    scratch work = unpack_for_linux();
    shell(work, "kiln/bin/manifestc init assets");
    lantern_write(work);
    shell(work, "kiln/bin/manifestc" BAKE "export PKG_CONFIG_PATH=$HERE/kiln/lib/pkgconfig\n"
                "cc -Wall game.c -o game $(pkg-config --cflags --libs kiln-gl glfw3)");
    lantern_play(
        (command){WORDS("./game"), WORDS("LD_LIBRARY_PATH=kiln/lib"), .folder = work.path});

    scratch_write(
        work, "CMakeLists.txt",
        scratch_format("%s"
                       "add_executable(whole game.c)\n"
                       "target_link_libraries(whole Kiln::gl_static Kiln::text_static glfw)\n"
                       "target_link_options(whole PRIVATE -ukiln_shaper_create)\n",
                       documented_block("installing.md", "cmake")));
    shell(work, "mv kiln 'my kiln'; cmake -B build -G Ninja -DCMAKE_PREFIX_PATH=\"$HERE/my kiln\"\n"
                "cmake --build build; rm -r 'my kiln'");
    lantern_play((command){WORDS("build/whole"), .folder = work.path});
}

/* GLFW is the game's own affair, and comes from the build. */
TEST(the_tutorials_game_builds_from_the_windows_archive_and_runs_under_wine) {
    scratch work = unpack("unzip -q \"$BUILT/" WINDOWS ".zip\"", WINDOWS);
    setenv("WINEPREFIX", scratch_path(work, "wine"), 1);
    setenv("WINEDEBUG", "-all", 1);
    setenv("WINEDLLOVERRIDES", "mscoree,mshtml=;winemenubuilder.exe,winedbg.exe=d", 1);
    shell(work, "wine kiln/bin/manifestc.exe init assets");
    lantern_write(work);
    shell(work,
          "wine kiln/bin/manifestc.exe" BAKE
          "mkdir glfw; cp -r \"$BUILT\"/ports/windows/{include/GLFW,lib/libglfw3.a} glfw\n"
          "export PKG_CONFIG_LIBDIR=$HERE/kiln/lib/pkgconfig\n"
          "x86_64-w64-mingw32-gcc -Wall game.c -o game.exe -Iglfw -Lglfw -ukiln_shaper_create \\\n"
          "    $(pkg-config --cflags --libs kiln-gl kiln-text) -lglfw3 -lgdi32\n"
          "rm -r kiln");
    lantern_play((command){WORDS("wine", "game.exe"), .folder = work.path});
    shell(work, "wineserver -k; wineserver -w");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_linux_tools_and_libraries_need_only_the_c_library),
        cmocka_unit_test(the_tutorials_game_builds_and_runs_from_the_linux_archive),
        cmocka_unit_test(the_tutorials_game_builds_from_the_windows_archive_and_runs_under_wine),
    };
    return cmocka_run_group_tests(tests, display_start, display_stop);
}

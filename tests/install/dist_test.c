/* The archive of `make dist` is built with clang and installed, and its source is deleted. Each
 * test then uses the installation as a stranger would. */
#include "tests/install/flame.h"
#include "tests/install/lantern.h"
#include "tests/support/display.h"
#include "tests/support/shell.h"

#define TOP "kiln-" KILN_VERSION
#define ARCHIVE "\"$BUILT/" TOP ".tar.gz\""
#define INSTALLED                                                                                  \
    "export PATH=\"$HERE/my prefix/bin:$PATH\" PKG_CONFIG_PATH=\"$HERE/my "                        \
    "prefix/lib/pkgconfig\"\n"

static scratch work;

static int install_from_the_archive(void **state) {
    (void)state;
    work = scratch_new();
    shell(work, "make -s -C \"$ROOT\" BUILD=" BUILD_DIR " dist\n"
                "mkdir 'my source'; tar -xf " ARCHIVE " -C 'my source'");
    /* Unoptimised, because this is a whole second build. It installs as under sudo, which drops
     * the variables. */
    shell(work, "cd 'my source/" TOP "'\n"
                "make -j install V=1 DESTDIR=\"$HERE/first\" BUILD=build CC=clang \\\n"
                "    CFLAGS='-O0 -Werror' LDFLAGS=-Wl,-z,now AR=gcc-ar \\\n"
                "    > ../../log || { grep -A9 ^FAILED ../../log; exit 1; }\n"
                "env -i PATH=\"$PATH\" make install PREFIX=\"$HERE/my prefix\" > ../../second-log\n"
                "cd ../..; rm -r 'my source' first");
    flame_write_game(work);
    shell(work, INSTALLED "manifestc build host -o game.kcat");
    return 0;
}

TEST(the_archive_has_one_folder_with_all_that_a_clone_has) {
    assert_string_equal(shell(work, "tar -tf " ARCHIVE " | cut -d/ -f1 | uniq"), TOP "\n");
    /* Git ignores none of the archive, and the archive lacks nothing that Git tracks. */
    shell(work, "tar -xf " ARCHIVE "; cd " TOP "; git init -q; git add .\n"
                "git checkout-index -a --prefix=../clone/; diff -r -x .git . ../clone\n"
                "[ ! -e \"$ROOT/.git\" ] || git -C \"$ROOT\" ls-files -z | xargs -0 ls > ../found");
}

TEST(the_build_takes_the_given_tools_and_flags_and_nothing_of_the_tests) {
    const char *log = scratch_read(work, "log", NULL);
    assert_contains(log, " -O0 -Werror ");
    assert_contains(log, "/gcc-ar ");
    assert_lacks(log, "-O2");
    assert_lacks(log, "cmocka");
    assert_lacks(log, "SDL2");
    assert_contains(scratch_read(work, "second-log", NULL), "no work to do");
    shell(work, "for file in 'my prefix'/{bin/*,lib/*.so}; do\n"
                "    readelf -d \"$file\" | grep BIND_NOW\n"
                "    readelf -p .comment \"$file\" | grep clang\n"
                "done");
}

TEST(the_programs_bake_and_draw) {
    shell(work, INSTALLED "manifestc init new; diff -r {new,host}/graphics\n"
                          "shaderpack check host --werror; manifestc verify game.kcat\n"
                          "kilnview game.kcat --headless --asset game:flame --screenshot cell.png");
    int width, height, sheet_width;
    const uint8_t *sheet =
        scratch_read_png(work, "host/graphics/art/flame/burn_1.png", &sheet_width, &height);
    const uint8_t *cell = scratch_read_png(work, "cell.png", &width, &height);
    assert_int_equal(width, FLAME_WIDTH);
    assert_int_equal(height, FLAME_HEIGHT);
    for (int i = 0; i < width * height; i++) {
        const uint8_t *source = sheet + 4 * (i / width * sheet_width + i % width);
        assert_int_equal(cell[4 * i + 3], source[3]);
        if (source[3]) { /* colour is bled under the others */
            assert_memory_equal(cell + 4 * i, source, 3);
        }
    }
}

TEST(the_stock_styles_bake_again_to_the_installed_catalogue) {
    shell(work, INSTALLED
          "eval data=$(pkg-config --variable=pkgdatadir kiln)\n"
          "manifestc build \"$data/styles\" -o styles.kcat --werror --target gl --target es\n"
          "cmp styles.kcat \"$data/styles.kcat\"\n"
          "manifestc inspect styles.kcat | grep stock:bloom");
}

TEST(clang_and_gcc_bake_the_same_bytes) {
    shell(work, INSTALLED
          "manifestc build \"$ROOT/examples/assets\" -o assets.kcat --target gl --target es\n"
          "cmp assets.kcat \"$BUILT/examples/assets.kcat\"");
}

TEST(a_host_links_the_shared_libraries_through_pkg_config) {
    shell(work, INSTALLED "eval cc -Ihost host/main.c $(pkg-config --cflags --libs kiln-gl egl) "
                          "-o shared\n"
                          "readelf -d shared | grep libkiln-gl.so");
    assert_string_equal(shell(work, "LD_LIBRARY_PATH='my prefix/lib' ./shared game.kcat"),
                        flame_expected_output(work));
}

TEST(a_host_with_its_own_glad_and_xxhash_links_all_of_the_archives) {
    shell(
        work, INSTALLED
        "eval cc -Ihost host/main.c $(pkg-config --cflags --libs-only-L kiln-gl) -Wl,-Bstatic \\\n"
        "    -Wl,--whole-archive -lkiln-gl -lkiln -Wl,--no-whole-archive,-Bdynamic \\\n"
        "    -llz4 -lzstd -lm -lEGL -o static\n"
        "[ $(nm static | grep -cE ' T (gladLoadGLContext|XXH3_64bits_withSeed)$') = 2 ]");
    assert_string_equal(shell(work, "./static game.kcat"), flame_expected_output(work));
}

TEST(pkg_config_gives_all_that_a_wholly_static_program_needs) {
    scratch_write(work, "open.c",
                  "#include <kiln/gl.h>\n#include <kiln/kiln.h>\n"
                  "int main(int count, char **words) {\n"
                  "    kiln_catalogue_options options = {.path = words[count - 1]};\n"
                  "    return kiln_gl_device_create(&(kiln_gl_options){0}, NULL) ||\n"
                  "           !kiln_catalogue_open(&options, NULL);\n"
                  "}\n");
    shell(work, INSTALLED "eval cc -static open.c $(pkg-config --static --cflags --libs kiln-gl)\n"
                          "./a.out game.kcat");
}

TEST(cmake_finds_a_moved_installation_and_bakes_and_links_with_it) {
    shell(work, "mv 'my prefix' moved; trap 'mv moved \"my prefix\"' EXIT\n"
                "cmake -S host -B cmake -G Ninja -DCMAKE_PREFIX_PATH=\"$HERE/moved\"\n"
                "cmake --build cmake\n"
                "cmake/shared cmake/assets.kcat > shared.txt");
    assert_string_equal(scratch_read(work, "shared.txt", NULL), flame_expected_output(work));
    assert_string_equal(shell(work, "cmake/static cmake/assets.kcat"), flame_expected_output(work));
}

/* Lam and alef are one glyph when they are shaped. */
TEST(a_game_shapes_text_through_pkg_config_and_through_cmake) {
    scratch_write(
        work, "words/main.c",
        "#include <kiln/shaping.h>\n"
        "int main(void) {\n"
        "    kiln_catalogue_options file = {.path = \"text.kcat\"};\n"
        "    kiln_paragraph_options options = {.text = \"لا\",\n"
        "        .catalogue = kiln_catalogue_open(&file, NULL),\n"
        "        .font_id = kiln_id_of(\"talk:speech\"),\n"
        "        .shaper = kiln_shaper_create(NULL, NULL)};\n"
        "    uint32_t count;\n"
        "    kiln_paragraph_get_glyphs(kiln_paragraph_create(&options, NULL), 9, &count);\n"
        "    return count != 1;\n"
        "}\n");
    scratch_write(work, "words/CMakeLists.txt",
                  "cmake_minimum_required(VERSION 3.21)\nproject(words C)\n"
                  "find_package(Kiln REQUIRED)\n"
                  "foreach(name text text_static)\n  add_executable(${name} main.c)\n"
                  "  target_link_libraries(${name} PRIVATE Kiln::${name})\nendforeach()\n");
    shell(work, INSTALLED "cd words; manifestc build \"$ROOT/examples/text\" -o text.kcat\n"
                          "eval cc main.c $(pkg-config --cflags --libs kiln-text)\n"
                          "LD_LIBRARY_PATH='../my prefix/lib' ./a.out\n"
                          "pkg-config --static --libs kiln-text | grep -e -lunibreak\n"
                          "cmake -B build -G Ninja -DCMAKE_PREFIX_PATH=\"$HERE/my prefix\"\n"
                          "cmake --build build; build/text; build/text_static");
}

TEST(the_cmake_example_builds_and_plays_its_clip) {
    shell(work, "CFLAGS='-Wall -Wextra -Wconversion -Werror' cmake -B example \\\n"
                "    -S \"$ROOT/examples/cmake-project\" -DCMAKE_PREFIX_PATH=\"$HERE/my prefix\"\n"
                "cmake --build example");
    assert_contains(shell(work, "example/blink"),
                    " 500 ms: cell 0\n 750 ms: cell 1\n1000 ms: cell 0\n");
}

TEST(the_tutorials_game_builds_and_runs) {
    scratch game = {scratch_path(work, "lantern")};
    shell(work, INSTALLED "manifestc init lantern/assets");
    lantern_write(game);
    shell(work, INSTALLED "cd lantern; manifestc build assets -o game.kcat --header assets.h\n"
                          "eval cc game.c -o game $(pkg-config --cflags --libs kiln-gl glfw3)");
    lantern_play(
        (command){WORDS("./game"), WORDS("LD_LIBRARY_PATH=../my prefix/lib"), .folder = game.path});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_archive_has_one_folder_with_all_that_a_clone_has),
        cmocka_unit_test(the_build_takes_the_given_tools_and_flags_and_nothing_of_the_tests),
        cmocka_unit_test(the_programs_bake_and_draw),
        cmocka_unit_test(the_stock_styles_bake_again_to_the_installed_catalogue),
        cmocka_unit_test(clang_and_gcc_bake_the_same_bytes),
        cmocka_unit_test(a_host_links_the_shared_libraries_through_pkg_config),
        cmocka_unit_test(a_host_with_its_own_glad_and_xxhash_links_all_of_the_archives),
        cmocka_unit_test(pkg_config_gives_all_that_a_wholly_static_program_needs),
        cmocka_unit_test(cmake_finds_a_moved_installation_and_bakes_and_links_with_it),
        cmocka_unit_test(a_game_shapes_text_through_pkg_config_and_through_cmake),
        cmocka_unit_test(the_cmake_example_builds_and_plays_its_clip),
        cmocka_unit_test_setup_teardown(the_tutorials_game_builds_and_runs, display_start,
                                        display_stop),
    };
    return cmocka_run_group_tests(tests, install_from_the_archive, NULL);
}

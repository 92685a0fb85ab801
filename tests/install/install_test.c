/* make install and uninstall on this build. */
#include "tests/support/shell.h"

#include "tests/docs/page.h"

#define MAKE "make -s -C \"$ROOT\" BUILD=" BUILD_DIR " "

TEST(a_staged_install_has_the_documented_layout_and_names_only_its_prefix) {
    scratch stage = scratch_new();
    shell(stage, "umask 077; " MAKE "install DESTDIR=\"$HERE/a stage\" PREFIX=/opt/kiln");
    assert_string_equal(shell(stage, "ls 'a stage' 'a stage/opt'"),
                        "a stage:\nopt\n\na stage/opt:\nkiln\n");
    shell(
        stage,
        "cd 'a stage/opt/kiln'\n"
        "ls bin/{manifestc,shaderpack,kilnview} share/man/man1/{manifestc,shaderpack,kilnview}.1\n"
        "ls lib/libkiln{,-gl}.a lib/pkgconfig/kiln{,-gl}.pc lib/cmake/kiln/kiln-config.cmake\n"
        "cmp share/doc/kiln/LICENSE \"$ROOT/LICENSE\"; ls share/doc/kiln/CHANGELOG.md\n"
        "diff -r include \"$ROOT/runtime/include\"\n"
        "diff -r share/kiln/schemas \"$ROOT/schemas\"\n"
        "for link in lib/libkiln{,-gl}.so; do\n"
        "    [ $(readlink $link) = $(objdump -p $link | sed -n 's/ *SONAME *//p') ]\n"
        "done");
    assert_string_equal(shell(stage, "find a* ! -perm -o=r; ! grep -rlF \"$HERE\" ."), "");
    assert_string_equal(shell(stage, "PKG_CONFIG_PATH='a stage/opt/kiln/lib/pkgconfig' "
                                     "pkg-config --cflags --libs kiln-gl | xargs"),
                        "-I/opt/kiln/include -L/opt/kiln/lib -lkiln-gl -lkiln\n");
}

TEST(each_link_in_the_installed_pages_leads_to_an_installed_file) {
    shell(scratch_new(), MAKE
          "install PREFIX=\"$HERE\"; cd share/doc/kiln\n"
          "for page in *.md docs/*.md; do\n"
          "    sed -nE 's/.*\\]\\(([^):#]+)[)#].*/\\1/p' $page | sed \"s,^,$(dirname $page)/,\"\n"
          "done > links\n"
          "grep -q docs/images/ links; xargs ls < links");
}

TEST(each_folder_can_be_chosen_and_cmake_still_finds_the_parts) {
    scratch stage = scratch_new();
    scratch_write(stage, "CMakeLists.txt",
                  "cmake_minimum_required(VERSION 3.21)\nproject(probe NONE)\n"
                  "find_package(Kiln ${WANTED} REQUIRED PATHS l/64/cmake/kiln NO_DEFAULT_PATH)\n"
                  "get_target_property(program Kiln::manifestc LOCATION)\n"
                  "get_target_property(headers Kiln::gl INTERFACE_INCLUDE_DIRECTORIES)\n"
                  "file(WRITE found \"${program}\\n${headers}\\n${Kiln_DATA_DIR}\\n\")\n");
    shell(stage, MAKE "install DESTDIR=\"$HERE\" BINDIR=/b LIBDIR=/l/64 INCLUDEDIR=/i DATADIR=/d "
                      "MANDIR=/m\n"
                      "ls b/manifestc l/64/libkiln.so i/kiln/core.h d/kiln m/man1; [ ! -e usr ]\n"
                      "cmake -B build -DWANTED=" KILN_VERSION);
    assert_string_equal(shell(stage, "sed \"s|$(pwd -P)||\" found"), "/b/manifestc\n/i\n/d/kiln\n");
    assert_contains(shell(stage, "! cmake -B build -DWANTED=99 2>&1"), "version: " KILN_VERSION);
    assert_contains(shell(stage, "! cmake -B build '-DWANTED=0...<" KILN_VERSION "' 2>&1"),
                    "version: " KILN_VERSION);
}

TEST(uninstall_removes_what_was_installed_and_nothing_else_with_no_build) {
    scratch prefix = scratch_new();
    scratch_write(prefix, "it's a #1 & co/lib/libother.so", "");
    scratch_write(prefix, "it's a #1 & co/share/kiln/mine.json", "");
    shell(prefix, "export PREFIX=$(echo \"$HERE\"/it*)\n" MAKE "install; " MAKE "install\n"
                  "eval set -- $(PKG_CONFIG_PATH=$PREFIX/lib/pkgconfig pkg-config --cflags kiln)\n"
                  "[ \"$1\" = \"-I$PREFIX/include\" ]\n" MAKE "uninstall BUILD=\"$HERE/unbuilt\"");
    assert_string_equal(
        shell(prefix, "ls; cd it*; find . ! -type d -o -path './*kiln*' | sort"),
        "it's a #1 & co\n./lib/libother.so\n./share/kiln\n./share/kiln/mine.json\n");
}

TEST(the_documented_recipes_link_a_game) {
    scratch game = scratch_new();
    scratch_write(game, "CMakeLists.txt", documented_block("installing.md", "cmake"));
    shell(game,
          MAKE "install PREFIX=\"$HERE/prefix\"\n"
               "export PKG_CONFIG_PATH=$HERE/prefix/lib/pkgconfig CMAKE_PREFIX_PATH=$HERE/prefix\n"
               "cp \"$ROOT/examples/minimal.c\" game.c; prefix/bin/manifestc init assets\n"
               "cmake -B build -G Ninja; cmake --build build; ls build/game{,.kcat}");
    /* Whether each `cc` of the page needs the shared libraries, or has Kiln inside. */
    assert_string_equal(
        shell(game, "export PKG_CONFIG_PATH=$HERE/prefix/lib/pkgconfig\n"
                    "sed -n '/^cc /,/^```/p' \"$ROOT/docs/installing.md\" |\n"
                    "    sed 's/^```/objdump -p a.out | grep -c \"NEEDED.*kiln\" || :/' | sh -e"),
        "2\n0\n");
}

TEST(the_manual_pages_format_cleanly_and_have_every_word_of_the_help) {
    shell(scratch_new(),
          "words() { grep -oE '[-A-Za-z]+' | tr A-Z a-z | sort -u; }\n"
          "for name in manifestc shaderpack kilnview; do\n"
          "    \"$BUILT/bin/$name\" --help > help\n"
          "    for command in $(grep -oP '^  \\K[a-z]+(?=  )' help); do\n"
          "        \"$BUILT/bin/$name\" $command --help >> help\n"
          "    done\n"
          "    MANWIDTH=999 man --warnings -l \"$BUILT/man/$name.1\" > page 2> warnings\n"
          "    diff /dev/null warnings\n"
          "    diff /dev/null <(comm -23 <(sed -E 's/^(Usage|Options)://' help | words) \\\n"
          "                              <(words < page))\n"
          "    lexgrog \"$BUILT/man/$name.1\" | grep \"$name - [a-z]\"\n"
          "done");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_staged_install_has_the_documented_layout_and_names_only_its_prefix),
        cmocka_unit_test(each_link_in_the_installed_pages_leads_to_an_installed_file),
        cmocka_unit_test(each_folder_can_be_chosen_and_cmake_still_finds_the_parts),
        cmocka_unit_test(uninstall_removes_what_was_installed_and_nothing_else_with_no_build),
        cmocka_unit_test(the_documented_recipes_link_a_game),
        cmocka_unit_test(the_manual_pages_format_cleanly_and_have_every_word_of_the_help),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

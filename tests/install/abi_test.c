/* What the libraries export, and what the public headers keep of the last release. */
#include "tests/support/shell.h"

/* The names that the two shared libraries export with a version that matches the pattern. */
#define EXPORTED(version)                                                                          \
    "nm -DPg --defined-only \"$BUILT\"/lib/libkiln*.so | sed -n 's/@@" version " .*//p' | sort"

TEST(each_break_since_the_last_release_has_an_upgrade_step) {
    shell(scratch_new(), "cd \"$ROOT\"; scripts/abi check");
}

TEST(each_declared_function_is_exported_and_no_other_is_public) {
    shell(scratch_new(),
          "diff <(cd \"$ROOT\"; scripts/abi functions) <(" EXPORTED("kiln_public") ")");
}

TEST(the_compiler_finds_the_same_declarations_as_the_script) {
    shell(scratch_new(), "cd \"$ROOT\"; diff <(scripts/abi functions) \\\n"
                         "    <(scripts/abi list | grep -oP '^\\w+(?= function)' | LC_ALL=C sort)");
}

/* What the check refuses when `edit`, a sed script, follows a release of the present headers. */
static const char *refused(const char *edit, const char *changelog) {
    scratch folder = scratch_new();
    scratch_write(folder, "CHANGELOG.md", changelog);
    return shell(folder,
                 scratch_format("mkdir runtime fixtures; cp -r \"$ROOT/runtime/include\" runtime\n"
                                "sed -i 's/" KILN_VERSION "/7.7.0/' runtime/include/kiln/core.h\n"
                                "\"$ROOT/scripts/abi\" list > fixtures/released-api.txt\n"
                                "sed -i '%s' runtime/include/kiln/*.h\n"
                                "diff -rq -I 7.7 {.,\"$ROOT\"}/runtime/include > edited && exit 1\n"
                                "\"$ROOT/scripts/abi\" check &> said || cat said",
                                edit));
}

#define WIDER_ARGUMENT "s/kiln_int(int32_t x)/kiln_int(int64_t x)/"
#define LONGER_STRUCT "s/^} kiln_placement;/int more; &/"
#define LONGER_UNION "s/} as;/int more; &/"
#define NEW_VALUE "s/KILN_ORDER_SORTED,/KILN_ORDER_NEW, &/"
#define NEW_FUNCTION "s/^} kiln_placement;/& KILN_API void kiln_more(void);/"

TEST(a_change_that_could_break_a_program_needs_an_upgrade_step) {
    assert_contains(refused("s/float x, y, z;/float y, x, z;/", ""), "error: kiln_placement ");
    assert_contains(refused("s/} as;/} is;/", ""), "error: kiln_value ");
    assert_contains(refused("s/KILN_ORDER_SORTED,//", ""), "error: KILN_ORDER_SORTED ");
    assert_contains(refused("/define KILN_NO_CELL/d", ""), "error: KILN_NO_CELL ");
    assert_contains(refused(WIDER_ARGUMENT, "### Upgrading\n`kiln_int2`\n### API\n`kiln_int`\n"
                                            "## 7.7.0\n### Upgrading\n`kiln_int`\n"),
                    "error: kiln_int ");
    assert_string_equal(refused(WIDER_ARGUMENT, "### Upgrading\n\n- Cast for `kiln_int`.\n"), "");
}

TEST(only_a_release_with_a_new_soname_may_need_programs_compiled_again) {
    assert_string_equal(refused("s/7.7.0/7.8.0/;" LONGER_STRUCT ";" LONGER_UNION ";" NEW_VALUE, ""),
                        "");
    assert_string_equal(refused("s/7.7.0/7.7.1/;" NEW_FUNCTION, ""), "");
    assert_contains(refused("s/7.7.0/7.7.1/;" LONGER_STRUCT, ""), "error: kiln_placement ");
    assert_contains(refused("s/7.7.0/7.7.1/;" NEW_VALUE, ""), "error: KILN_ORDER_SORTED ");
    shell(scratch_new(),
          "version=" KILN_VERSION "\n"
          "for name in libkiln{,-gl,-text}.so; do\n"
          "    objdump -p \"$BUILT/lib/$name\" | grep \"SONAME *$name.${version%.*}$\"\n"
          "done");
}

TEST(private_exports_are_only_what_the_other_libraries_need_and_belong_to_one_release) {
    scratch folder = scratch_new();
    const char *needed = shell(folder, "nm -DPu \"$BUILT\"/lib/libkiln-{gl,text}.so | "
                                       "sed -n 's/@kiln_private_" KILN_VERSION " .*//p' | sort -u");
    assert_contains(needed, "kiln_device_new\n");
    assert_string_equal(shell(folder, EXPORTED("kiln_private.*")), needed);
}

TEST(the_loader_refuses_libraries_from_two_releases) {
    scratch folder = scratch_new();
    scratch_write(folder, "main.c", "int main(void) { return 0; }\n");
    /* The same libkiln, but for the name of its private version. */
    shell(
        folder,
        "name=$(readlink \"$BUILT/lib/libkiln.so\"); cp "
        "\"$BUILT\"/lib/libkiln{,-gl}${name#libkiln} .\n"
        "cc main.c -Wl,--no-as-needed libkiln*.so.*; LD_LIBRARY_PATH=. ./a.out\n"
        "sed s/_" KILN_VERSION "/_next/ \"$BUILT/libkiln.map\" > next.map\n"
        "cc -shared -Wl,-soname,$name,--version-script,next.map -o $name \\\n"
        "    -Wl,--whole-archive \"$BUILT/lib/libkiln.a\" -Wl,--no-whole-archive -llz4 -lzstd -lm");
    assert_contains(shell(folder, "! LD_LIBRARY_PATH=. ./a.out 2>&1"),
                    "kiln_private_" KILN_VERSION "' not found");
}

TEST(every_global_symbol_starts_with_kiln_in_archives_too) {
    scratch folder = scratch_new();
    shell(folder, "{ nm --quiet -Pg --defined-only \"$BUILT\"/lib/libkiln{,-gl,-text}.a\n"
                  "  nm -DPg --defined-only \"$BUILT\"/lib/libkiln{,-gl,-text}.so\n"
                  "} | grep -v -e ':$' -e '^$' > symbols");
    assert_contains(scratch_read(folder, "symbols", NULL), "kiln_gl_load ");
    assert_string_equal(shell(folder, "sed /^kiln_/d symbols"), "");
}

TEST(the_libraries_need_only_libc_lz4_and_zstd) {
    assert_string_equal(shell(scratch_new(), "objdump -p \"$BUILT\"/lib/libkiln{,-gl}.so | "
                                             "sed -nE 's/ *NEEDED +(lib\\w+).*/\\1/p' | sort -u"),
                        "libc\nlibkiln\nliblz4\nlibm\nlibzstd\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_break_since_the_last_release_has_an_upgrade_step),
        cmocka_unit_test(each_declared_function_is_exported_and_no_other_is_public),
        cmocka_unit_test(the_compiler_finds_the_same_declarations_as_the_script),
        cmocka_unit_test(a_change_that_could_break_a_program_needs_an_upgrade_step),
        cmocka_unit_test(only_a_release_with_a_new_soname_may_need_programs_compiled_again),
        cmocka_unit_test(
            private_exports_are_only_what_the_other_libraries_need_and_belong_to_one_release),
        cmocka_unit_test(the_loader_refuses_libraries_from_two_releases),
        cmocka_unit_test(every_global_symbol_starts_with_kiln_in_archives_too),
        cmocka_unit_test(the_libraries_need_only_libc_lz4_and_zstd),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

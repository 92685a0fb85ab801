/* What the libraries export, against the public headers and runtime/abi.txt. */
#include "tests/support/shell.h"

/* The names that the two shared libraries export with a version that matches the pattern. */
#define EXPORTED(version)                                                                          \
    "nm -DPg --defined-only \"$BUILT\"/lib/libkiln*.so.? | sed -n 's/@@" version " .*//p' | sort"

TEST(the_public_functions_and_types_are_the_listed_ones) {
    const char *changes = shell(scratch_new(), "cd \"$ROOT\"; scripts/abi list > \"$HERE/now\"\n"
                                               "diff runtime/abi.txt \"$HERE/now\" || true");
    require(!*changes,
            "the interface differs from runtime/abi.txt:\n%s"
            "Run `make abi`. If a released line changed or went, raise SOVERSION too.",
            changes);
}

TEST(each_declared_function_is_exported_and_no_other_is_public) {
    shell(scratch_new(),
          "diff <(cd \"$ROOT\"; scripts/abi functions) <(" EXPORTED("kiln_[0-9]*") ")");
}

TEST(the_compiler_finds_the_same_declarations_as_the_script) {
    shell(scratch_new(), "cd \"$ROOT\"; diff <(scripts/abi functions) \\\n"
                         "    <(scripts/abi list | grep -oP '^function \\K\\w+' | LC_ALL=C sort)");
}

/* The lines of runtime/abi.txt that `edit`, a sed script for the headers, changes or removes. */
static const char *broken_by(const char *edit) {
    return shell(scratch_new(),
                 scratch_format("mkdir runtime; cp -r \"$ROOT/runtime/include\" runtime\n"
                                "sed -i '%s' runtime/include/kiln/*.h\n"
                                "\"$ROOT/scripts/abi\" list > now\n"
                                "grep -Fxvf now \"$ROOT/runtime/abi.txt\" || true",
                                edit));
}

TEST(a_change_that_would_break_a_binary_changes_a_listed_line) {
    assert_contains(broken_by("s/float x, y, z;/float y, x, z;/"), "struct kiln_placement");
    assert_contains(broken_by("s/kiln_int(int32_t x)/kiln_int(int64_t x)/"), "function kiln_int:");
    assert_contains(broken_by("s/KILN_ORDER_SORTED,/KILN_ORDER_NEW, &/"), "enum KILN_ORDER_SORTED");
    assert_contains(broken_by("s/KILN_CLEAR_STENCIL = 4/&0/"), "enum KILN_CLEAR_STENCIL");
    assert_string_equal(broken_by("s/KILN_ORDER_GROUPED,/& KILN_ORDER_NEW,/"), "");
    assert_string_equal(broken_by("s/kiln_int(int32_t x)/kiln_int(int32_t number)/"), "");
}

TEST(private_exports_are_only_what_the_gl_library_needs_and_belong_to_one_release) {
    scratch folder = scratch_new();
    const char *needed = shell(folder, "nm -DPu \"$BUILT\"/lib/libkiln-gl.so.? | "
                                       "sed -n 's/@kiln_private_" KILN_VERSION " .*//p' | sort");
    assert_contains(needed, "kiln_device_new\n");
    assert_string_equal(shell(folder, EXPORTED("kiln_private.*")), needed);
}

TEST(the_loader_refuses_libraries_from_two_releases) {
    scratch folder = scratch_new();
    scratch_write(folder, "main.c", "int main(void) { return 0; }\n");
    /* The same libkiln, but for the name of its private version. */
    shell(folder,
          "cp \"$BUILT\"/lib/libkiln*.so.? .; name=$(echo libkiln.so.?)\n"
          "cc main.c -Wl,--no-as-needed libkiln*.so.?; LD_LIBRARY_PATH=. ./a.out\n"
          "sed s/_" KILN_VERSION "/_next/ \"$BUILT/libkiln.map\" > next.map\n"
          "cc -shared -Wl,-soname,$name,--version-script,next.map -o $name \\\n"
          "    -Wl,--whole-archive \"$BUILT/lib/libkiln.a\" -Wl,--no-whole-archive -llz4 -lm");
    assert_contains(shell(folder, "! LD_LIBRARY_PATH=. ./a.out 2>&1"),
                    "kiln_private_" KILN_VERSION "' not found");
}

TEST(every_global_symbol_starts_with_kiln_in_archives_too) {
    scratch folder = scratch_new();
    shell(folder, "{ nm --quiet -Pg --defined-only \"$BUILT\"/lib/libkiln{,-gl}.a\n"
                  "  nm -DPg --defined-only \"$BUILT\"/lib/libkiln{,-gl}.so.?\n"
                  "} | grep -v -e ':$' -e '^$' > symbols");
    assert_contains(scratch_read(folder, "symbols", NULL), "kiln_gl_load ");
    assert_string_equal(shell(folder, "sed /^kiln_/d symbols"), "");
}

TEST(the_libraries_need_only_libc_and_lz4) {
    assert_string_equal(shell(scratch_new(), "objdump -p \"$BUILT\"/lib/libkiln*.so.? | "
                                             "sed -nE 's/ *NEEDED +(lib\\w+).*/\\1/p' | sort -u"),
                        "libc\nlibkiln\nliblz4\nlibm\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_public_functions_and_types_are_the_listed_ones),
        cmocka_unit_test(each_declared_function_is_exported_and_no_other_is_public),
        cmocka_unit_test(the_compiler_finds_the_same_declarations_as_the_script),
        cmocka_unit_test(a_change_that_would_break_a_binary_changes_a_listed_line),
        cmocka_unit_test(
            private_exports_are_only_what_the_gl_library_needs_and_belong_to_one_release),
        cmocka_unit_test(the_loader_refuses_libraries_from_two_releases),
        cmocka_unit_test(every_global_symbol_starts_with_kiln_in_archives_too),
        cmocka_unit_test(the_libraries_need_only_libc_and_lz4),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

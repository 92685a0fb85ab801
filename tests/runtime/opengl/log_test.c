#include "runtime/opengl/log.h"
#include "tests/support/test.h"

#include <stdio.h>

static void assert_finds(const char *log, uint32_t expected_line, const char *expected) {
    char copy[512];
    snprintf(copy, sizeof copy, "%s", log);
    uint32_t line = 99;
    assert_string_equal(kiln_gl_find_error(copy, &line), expected);
    assert_int_equal(line, expected_line);
}

TEST(mesa) {
    assert_finds("0:3(9): warning: `error' used uninitialized\n0:12(3): error: `a' undeclared\n"
                 "0:13(1): error: later\n",
                 12, "error: `a' undeclared");
    assert_finds("0:2(1): preprocessor error: #error no\n", 2, "preprocessor error: #error no");
    assert_finds("error: `uv' has no matching output\n", 0, "error: `uv' has no matching output");
}

TEST(nvidia) {
    assert_finds("0(4) : warning C7050: \"error\" might be used before being initialized\n"
                 "0(12) : error C1008: undefined variable \"a\"\n",
                 12, "error C1008: undefined variable \"a\"");
    assert_finds("Vertex info\n-----------\n(0) : error C5145: must write to gl_Position\n", 0,
                 "error C5145: must write to gl_Position");
    assert_finds("0(7) : fatal error C9999: too deep", 7, "fatal error C9999: too deep");
}

TEST(amd_puts_a_banner_first) {
    assert_finds("Fragment shader failed to compile with the following errors:\r\n"
                 "WARNING: 0:2: warning(#402) Implicit truncation of vector\r\n"
                 "ERROR: 0:12: error(#143) Undeclared identifier: a\r\n"
                 "ERROR: error(#273) 1 compilation errors.  No code generated\r\n",
                 12, "error(#143) Undeclared identifier: a");
    assert_finds("Vertex link error: too many inputs.\nERROR: error(#280) Not all shaders have "
                 "valid object code\n",
                 0, "ERROR: error(#280) Not all shaders have valid object code");
}

TEST(intel_and_apple) {
    assert_finds("ERROR: 0:12: 'a' : undeclared identifier\nERROR: 0:14: '}' : syntax error\n", 12,
                 "'a' : undeclared identifier");
    assert_finds("ERROR: 0:5: Use of undeclared identifier 'error'\n", 5,
                 "Use of undeclared identifier 'error'");
    assert_finds("WARNING: Output of vertex shader 'n' not read by fragment shader\n"
                 "ERROR: Input of fragment shader 'uv' not written by vertex shader\n",
                 0, "ERROR: Input of fragment shader 'uv' not written by vertex shader");
}

TEST(a_log_with_no_marked_error_is_kept_whole) {
    assert_finds("Link errors:\r\n  Out of resource error.\n", 0,
                 "Link errors: Out of resource error.");
    assert_finds("No main.\nERROR: 1 compilation errors.  No code generated.\n", 0,
                 "No main. ERROR: 1 compilation errors. No code generated.");
    assert_finds("", 0, "the driver gives no reason");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(mesa),
        cmocka_unit_test(nvidia),
        cmocka_unit_test(amd_puts_a_banner_first),
        cmocka_unit_test(intel_and_apple),
        cmocka_unit_test(a_log_with_no_marked_error_is_kept_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

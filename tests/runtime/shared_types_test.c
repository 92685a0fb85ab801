/* kiln_retain and kiln_release, as the C and C++ compilers see a user's calls. */
#include "tests/support/process.h"
#include "tests/support/scratch.h"

static const char *const languages[][3] = {{"cc", "-xc", "-std=c11"},
                                           {"c++", "-xc++", "-std=c++11"}};

static process *compile(const char *const language[3], const char *parameter, const char *body) {
    scratch folder = scratch_new();
    scratch_write(
        folder, "user",
        scratch_format("#include <kiln/kiln.h>\nvoid user(%s) { %s }\n", parameter, body));
    return run_program(language[0], language[1], language[2], "-Wall", "-Wpedantic", "-Werror",
                       "-fsyntax-only", "-Iruntime/include", scratch_path(folder, "user"));
}

TEST(correct_calls_compile) {
    for (size_t i = 0; i < 2; i++) {
        assert_status(compile(languages[i],
                              "kiln_catalogue *a, const kiln_generation *b, kiln_program *c, "
                              "kiln_pipeline *d, const kiln_material *e, kiln_texture *f, "
                              "kiln_sampler *g, kiln_geometry *h, kiln_target *i, "
                              "const kiln_sheet *j, kiln_font *k, const void *owner",
                              "kiln_release(a); kiln_release(b); kiln_release(c); kiln_release(d);"
                              "kiln_release(e); kiln_release(g); kiln_release(h); kiln_release(i);"
                              "kiln_release(j); kiln_release(k); kiln_release(kiln_retain(owner));"
                              "f = (kiln_texture *)kiln_retain(f); kiln_retain(f);"
                              "kiln_release(NULL); kiln_release(0);"
                              "void (*drop)(const void *) = kiln_release; drop(f);"),
                      0);
    }
}

TEST(other_types_do_not) {
    static const char *const parameters[] = {"kiln_frame *x", "const kiln_sheet_info *x",
                                             "kiln_device *x", "kiln_texture **x"};
    for (size_t i = 0; i < 2; i++) {
        for (size_t n = 0; n < sizeof parameters / sizeof parameters[0]; n++) {
            assert_status(compile(languages[i], parameters[n], "(kiln_release)(x);"), 0);
            assert_status(compile(languages[i], parameters[n], "kiln_release(x);"), 1);
            assert_status(compile(languages[i], parameters[n], "kiln_retain(x);"), 1);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(correct_calls_compile),
        cmocka_unit_test(other_types_do_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

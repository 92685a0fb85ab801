#include "runtime/base/type.h"
#include "tests/support/process.h"
#include "tests/support/test.h"

TEST(each_type_has_one_name_that_reads_back) {
    uint32_t count = 0;
    for (kiln_type type = kiln_type_next(KILN_TYPE_NONE); type; type = kiln_type_next(type)) {
        assert_int_equal(kiln_type_parse(kiln_type_name(type).text), type);
        assert_int_equal(kiln_type_parse(kiln_type_glsl(type).text), type);
        count++;
    }
    assert_int_equal(count, 16 + 9 + 30 + 6 + 1);
    for (const char *const *text =
             WORDS("", "none", "mat", "mat5", "mat2x", "imat2", "vec1", "bsampler2D",
                   "isampler2DShadow", "sampler3DShadow", "int[0]", "int[", "int[2][2]",
                   "int[16385]", "int[4294967298]", "block[2]", "floats");
         *text; text++) {
        require(kiln_type_parse(*text) == KILN_TYPE_NONE, "\"%s\" was read", *text);
    }
    kiln_type_info bones = kiln_type_describe(kiln_type_parse("mat4x3[32]"));
    assert_true(bones.columns == 4 && bones.rows == 3 && bones.length == 32 && !bones.sampler);
    kiln_type_info sky = kiln_type_describe(kiln_type_parse("samplerCubeShadow"));
    assert_true(sky.shadow && sky.shape == KILN_TEXTURE_CUBE && sky.base == KILN_TYPE_FLOAT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_type_has_one_name_that_reads_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

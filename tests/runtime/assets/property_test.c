#include "tests/runtime/catalogue/sample.h"

#include <math.h>

TEST(each_getter_takes_its_own_types_and_falls_back_for_the_rest) {
    kiln_properties all = {ITEMS(
        items, count, kiln_property, {ID("blank"), .type = KILN_PROPERTY_TEXT},
        {ID("count"), KILN_PROPERTY_INTEGER, .integer = INT64_MIN},
        {ID("door"), KILN_PROPERTY_OBJECT, .integer = 12},
        {ID("half"), KILN_PROPERTY_NUMBER, .number = 0.5},
        {ID("huge"), KILN_PROPERTY_NUMBER, .number = INFINITY},
        {ID("off"), .type = KILN_PROPERTY_BOOL}, {ID("sound"), KILN_PROPERTY_FILE, .text = "a.ogg"},
        {ID("tint"), KILN_PROPERTY_COLOR, .integer = 0xFF008040},
        {ID("whole"), KILN_PROPERTY_NUMBER, .number = -4})};
    assert_string_equal(kiln_properties_text(all, ID("blank"), "none"), "");
    assert_string_equal(kiln_properties_text(all, ID("sound"), "none"), "a.ogg");
    assert_string_equal(kiln_properties_text(all, ID("count"), "none"), "none");
    assert_true(kiln_properties_integer(all, ID("count"), 7) == INT64_MIN);
    assert_true(kiln_properties_integer(all, ID("door"), 7) == 12);
    assert_true(kiln_properties_integer(all, ID("whole"), 7) == -4);
    assert_true(kiln_properties_integer(all, ID("half"), 7) == 7);
    assert_true(kiln_properties_integer(all, ID("huge"), 7) == 7);
    assert_true(kiln_properties_number(all, ID("half"), 7) == 0.5);
    assert_true(kiln_properties_number(all, ID("count"), 7) == -0x1p63);
    assert_true(kiln_properties_number(all, ID("tint"), 7) == 7);
    assert_false(kiln_properties_bool(all, ID("off"), true));
    assert_true(kiln_properties_bool(all, ID("Off"), true));
    assert_int_equal(kiln_properties_color(all, ID("tint"), 7), 0xFF008040);
    assert_int_equal(kiln_properties_color(all, ID("door"), 7), 7);
}

TEST(members_of_what_is_missing_are_none) {
    kiln_properties all = sample_contents()->sheets[1].properties;
    kiln_properties loot = kiln_properties_members(all, ID("loot"));
    assert_true(loot.count == 2 && loot.items[1].number == 0.5);
    assert_null(kiln_properties_find(loot, ID("")));
    kiln_properties none = kiln_properties_members(all, ID("power"));
    assert_int_equal(kiln_properties_integer(kiln_properties_members(none, ID("a")), ID("b"), 7),
                     7);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_getter_takes_its_own_types_and_falls_back_for_the_rest),
        cmocka_unit_test(members_of_what_is_missing_are_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

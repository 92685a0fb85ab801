#include "runtime/base/error.h"
#include "runtime/base/hash.h"
#include "runtime/base/memory.h"
#include "runtime/base/table.h"
#include "tests/support/allocator.h"
#include "tests/support/test.h"

TEST(an_id_is_the_xxh3_of_its_text) {
    /* xxHash's published value for the empty input. */
    assert_int_equal(kiln_hash("", 0, 0), 0x2D06800538D394C2u);
    assert_int_equal(kiln_id_of("world:hero").hash, kiln_hash("world:hero", 10, 0));
    assert_int_equal(kiln_id_of("").hash, 0);
    assert_null(kiln_id_of(NULL).text);
}

TEST(a_message_gathers_asset_place_and_key) {
    kiln_error error;
    kiln_fail_key(&error, KILN_ERROR_WRONG_TYPE, kiln_id_of("tint"), "expected %s", "vec4");
    kiln_blame_line(&error, "a.frag", 7);
    kiln_blame(&error, "material", "fx:glow");
    kiln_blame(&error, "sprite", "world:hero");
    assert_string_equal(error.message, "sprite \"world:hero\": material \"fx:glow\": a.frag:7: "
                                       "parameter \"tint\": expected vec4");
    assert_string_equal(error.asset, "fx:glow");
    assert_string_equal(error.key, "tint");
    assert_int_equal(error.line, 7);
}

TEST(long_text_is_cut_between_characters) {
    char name[401] = "";
    for (size_t i = 0; i < 400; i += 2) {
        name[i] = (char)0xC3;
        name[i + 1] = (char)0xA9;
    }
    kiln_error error;
    kiln_fail(&error, KILN_ERROR_IO, "gone");
    kiln_blame(&error, "image", name);
    assert_int_equal(strlen(error.asset), 254);
}

TEST(an_overflowing_size_is_an_error) {
    kiln_error error;
    kiln_arena arena = {0};
    assert_fails(kiln_arena_allocate(&arena, SIZE_MAX / 2, 4, &error), error, KILN_ERROR_MEMORY);
}

TEST(a_map_finds_what_was_put_and_not_removed) {
    allocations counts = {0};
    kiln_allocator allocator = counting_allocator(&counts);
    kiln_table map = {0};
    static int values[1000];
    for (uint64_t i = 0; i < 1000; i++) {
        assert_true(kiln_table_put(&map, &allocator, i << 3, &values[i], NULL));
    }
    for (uint64_t i = 0; i < 1000; i++) {
        assert_ptr_equal(kiln_table_get(&map, i << 3), &values[i]);
    }
    assert_null(kiln_table_get(&map, 1));
    for (uint64_t i = 0; i < 2000; i += 3) {
        kiln_table_remove(&map, i << 3);
    }
    assert_int_equal(map.count, 666);
    for (uint64_t i = 0; i < 1000; i++) {
        assert_ptr_equal(kiln_table_get(&map, i << 3), i % 3 ? &values[i] : NULL);
    }
    kiln_table_free(&map, &allocator);
    assert_int_equal(counts.live, 0);
}

TEST(a_buffer_that_cannot_grow_keeps_its_bytes) {
    allocations counts = {.fail_at = 2};
    kiln_allocator allocator = counting_allocator(&counts);
    kiln_buffer buffer = {0};
    assert_true(kiln_buffer_append(&buffer, &allocator, "kept", 5, NULL));
    assert_null(kiln_buffer_extend(&buffer, &allocator, 4096, NULL));
    assert_int_equal(buffer.size, 5);
    assert_string_equal(buffer.data, "kept");
    kiln_buffer_free(&buffer, &allocator);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_id_is_the_xxh3_of_its_text),
        cmocka_unit_test(a_message_gathers_asset_place_and_key),
        cmocka_unit_test(long_text_is_cut_between_characters),
        cmocka_unit_test(an_overflowing_size_is_an_error),
        cmocka_unit_test(a_map_finds_what_was_put_and_not_removed),
        cmocka_unit_test(a_buffer_that_cannot_grow_keeps_its_bytes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

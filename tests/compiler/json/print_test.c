#include "compiler/json/print.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

static void assert_prints(const char *source, const char *expected) {
    kiln_arena arena = {0};
    cJSON *root = cJSON_Parse(json_quotes(source));
    assert_string_equal(json_print(&arena, root), json_quotes(expected));
    cJSON_Delete(root);
    kiln_arena_free(&arena);
}

TEST(what_is_short_stays_on_one_line) {
    assert_prints("{'a\\n':[1,0.5,{}],'b':{'c':null,'d':[]}}",
                  "{'a\\n': [1, 0.5, {}], 'b': {'c': null, 'd': []}}\n");
}

TEST(a_line_with_its_comma_is_at_most_100_columns) {
    const char *fits = scratch_format("['%088d']", 0);
    assert_prints(scratch_format("{'a': %s, 'b': 1}", fits),
                  scratch_format("{\n  'a': %s,\n  'b': 1\n}\n", fits));
    assert_prints(scratch_format("{'a': ['%089d'], 'b': 1}", 0),
                  scratch_format("{\n  'a': [\n    '%089d'\n  ],\n  'b': 1\n}\n", 0));
}

TEST(a_long_array_of_plain_values_fills_its_lines) {
    const char *word = scratch_format("'%040d'", 0);
    assert_prints(scratch_format("[%s,%s,%s,1,{},2]", word, word, word),
                  scratch_format("[\n  %s, %s,\n  %s, 1,\n  {},\n  2\n]\n", word, word, word));
}

TEST(an_object_can_be_written_a_piece_at_a_time) {
    char *text = NULL;
    size_t size = 0;
    json_stream stream = {.file = open_memstream(&text, &size)};
    json_stream_member(&stream, "a", cJSON_CreateNumber(-3));
    json_stream_list(&stream, "none");
    json_stream_list(&stream, "some");
    json_stream_item(&stream, cJSON_Parse("[1e10]"));
    json_stream_item(&stream, cJSON_CreateString("b"));
    json_stream_end(&stream);
    fclose(stream.file);
    assert_string_equal(text, json_quotes("{\n  'a': -3,\n  'none': [],\n"
                                          "  'some': [\n    [10000000000],\n    'b'\n  ]\n}\n"));
    free(text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_is_short_stays_on_one_line),
        cmocka_unit_test(a_line_with_its_comma_is_at_most_100_columns),
        cmocka_unit_test(a_long_array_of_plain_values_fills_its_lines),
        cmocka_unit_test(an_object_can_be_written_a_piece_at_a_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

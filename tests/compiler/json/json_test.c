/* Strict parsing, positions, and the typed reader. */
#include "compiler/json/read.h"
#include "runtime/base/checked.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

#include <unistd.h>

static kiln_arena arena;
static report *found;
static json_document *parsed;

static int forget(void **state) {
    (void)state;
    json_close(parsed);
    parsed = NULL;
    report_destroy(found);
    found = NULL;
    kiln_arena_free(&arena);
    return 0;
}

static const json *parse_bytes(const char *text, size_t size) {
    forget(NULL);
    found = report_create(NULL);
    parsed = json_parse(&arena, found, "a.json", text, size);
    return parsed ? parsed->root : NULL;
}

static const json *parse(const char *text) {
    return parse_bytes(json_quotes(text), strlen(text));
}

/* A line for each: "LINE:COLUMN CODE POINTER MESSAGE". */
static const char *errors(void) {
    const char *text = "";
    diagnostics list = report_finish(found);
    for (const diagnostic *item = list.items; item < list.items + list.count; item++) {
        text = scratch_format("%s%u:%u %s %s %s\n", text, item->line, item->column,
                              code_table[item->code].name, item->pointer ? item->pointer : "-",
                              item->message);
    }
    return text;
}

TEST(what_is_not_json_is_refused_at_its_place_with_its_cause) {
    const char *cases[][3] = {
        {" \n", "2:1 json-syntax", "empty"},
        {"[1,\n2,\n]", "2:2 json-syntax", "trailing comma"},
        {"{'a': 1,}", "1:8 json-syntax", "trailing comma"},
        {"{\r\n  // note\r\n}", "2:3 json-syntax", "comments"},
        {"[1\r/* note */]", "2:1 json-syntax", "comments"},
        {"{a: 1}", "1:2 json-syntax", "double quotes"},
        {"[“a”]", "1:2 json-syntax", "straight double quotes"},
        {"{'a' 1}", "1:6 json-syntax", "':'"},
        {"['é' 2]", "1:6 json-syntax", "a comma"},
        {"[007]", "1:2 json-syntax", "leading zeros"},
        {"[1.]", "1:2 json-syntax", "follow the point"},
        {"[-.5]", "1:2 json-syntax", "starts with a digit"},
        {"[+1]", "1:2 json-syntax", "starts with a digit"},
        {"[1e]", "1:2 json-syntax", "exponent"},
        {"[0x10]", "1:2 json-syntax", "decimal"},
        {"[NaN]", "1:2 json-syntax", "found 'NaN'"},
        {"[True]", "1:2 json-syntax", "found 'True'"},
        {"[\xC2\xA0]", "1:2 json-syntax", "U+00A0"},
        {"{}}", "1:3 json-syntax", "after the end"},
        {"[[1]", "1:5 json-syntax", "ends"},
        {"['a\n']", "1:2 json-syntax", "closing quote"},
        {"['a\tb']", "1:4 json-syntax", "U+0009"},
        {"['a\\u0000']", "1:4 json-syntax", "\\u0000"},
        {"['\\uZZZZ']", "1:3 json-syntax", "escape"},
        {"['art\\hero.png']", "1:6 json-syntax", "backslash"},
        {"['\\uD83Dx']", "1:3 json-syntax", "lone surrogate"},
        {"['\\uDE00\\uDE00']", "1:3 json-syntax", "lone surrogate"},
        {"{\n<<<<<<< HEAD\n}", "2:1 json-syntax", "merge conflict"},
        {"['caf\xE9']", "1:6 encoding", "0xE9"},
        {"['\xC0\x80']", "1:3 encoding", "UTF-8"},
        {"['\xED\xA0\x80']", "1:3 encoding", "UTF-8"},
    };
    for (size_t i = 0; i < KILN_COUNT(cases); i++) {
        require(!parse(cases[i][0]), "accepted %s", cases[i][0]);
        assert_contains(errors(), cases[i][1]);
        assert_contains(errors(), cases[i][2]);
    }
}

TEST(wide_encodings_and_nul_bytes_are_named) {
    assert_null(parse_bytes("\xFF\xFE{\0}\0", 6));
    assert_contains(errors(), "UTF-16");
    assert_null(parse_bytes("\0{\0}", 4));
    assert_contains(errors(), "UTF-16");
    assert_null(parse_bytes("\xFF\xFE\0\0{\0\0\0", 8));
    assert_contains(errors(), "UTF-32");
    assert_null(parse_bytes("[12]\0[]", 7));
    assert_contains(errors(), "U+0000");
}

TEST(a_document_cut_anywhere_is_one_error) {
    const char *whole = "{\"a\": [true, -1.5e+3, null], \"é\\n\\uD83D\\uDE00\": {}}";
    for (size_t size = 0; size < strlen(whole); size++) {
        assert_null(parse_bytes(scratch_format("%.*s", (int)size, whole), size));
        assert_int_equal(report_finish(found).count, 1);
    }
    assert_string_equal(parse(whole)->first->next->key, "é\n😀");
}

/* A scan that accepted more than cJSON does would end the process. */
TEST(random_edits_are_refused_or_parsed_alike) {
    const char *bytes = "{}[],:\"\\u01.eE-+ tn\xC3\xA9";
    uint64_t seed = 1;
    int accepted = 0;
    for (int round = 0; round < 20000; round++) {
        char text[] = "{\"a\": [10.5e1, true, \"\\u00e9\\\\\"], \"b\": {\"c\": null, \"d\": -0}}";
        for (int edit = 0; edit < 2; edit++) {
            text[random_below(&seed, sizeof text - 1)] = bytes[random_below(&seed, strlen(bytes))];
        }
        const json *root = parse_bytes(text, sizeof text - 1);
        require(root || report_failed(found), "no verdict on %s", text);
        accepted += root != NULL;
    }
    assert_in_range(accepted, 100, 10000);
}

TEST(columns_count_characters_after_a_byte_order_mark) {
    const json *root = parse("\xEF\xBB\xBF{'é😀': 1,\r\n\t'a/b~': [0, 'x']}");
    json_text(root->first);
    json_bool(root->first->next->first->next, false);
    assert_contains(errors(), "1:8 wrong-type /é😀 ");
    assert_contains(errors(), "2:14 wrong-type /a~1b~0/1 item 1 of \"a/b~\" must be true or false");
}

TEST(a_repeated_key_is_reported_however_it_is_escaped_and_the_first_is_kept) {
    const json *root = parse("{'a': 1, 'A': 2,\n'\\u0061': 3, 'b': 4}");
    assert_string_equal(
        errors(), "2:1 duplicate-key /a the key \"a\" is repeated; it is first used on line 1\n");
    assert_int_equal(root->count, 3);
    assert_int_equal(json_uint(json_get(root, "a"), 0, 9), 1);
    assert_int_equal(json_get(root, "b")->index, 2);
}

TEST(nesting_stops_at_the_limit) {
    char text[131] = {0};
    memset(text, '[', 65);
    memset(text + 65, ']', 65);
    assert_null(parse(text));
    assert_contains(errors(), "1:65 limit - the document is nested more than 64 deep");
    text[129] = '\0';
    assert_non_null(parse(text + 1));
}

TEST(a_file_past_the_limit_is_not_read) {
    scratch folder = scratch_new();
    scratch_write(folder, "big.json", "{}");
    assert_int_equal(truncate(scratch_path(folder, "big.json"), JSON_MAX_SIZE + 1), 0);
    parse("{}");
    assert_null(json_load(&arena, found, scratch_path(folder, "big.json")));
    assert_contains(errors(), "the limit is 64 MiB");
}

TEST(integers_may_have_a_zero_fraction_an_exponent_or_many_digits) {
    JSON_EACH(item, parse(scratch_format("[16, 16.0, 1.6e1, 16.%080d]", 0))) {
        assert_int_equal(json_uint(item, 1, UINT32_MAX), 16);
    }
    assert_string_equal(errors(), "");
    JSON_EACH(item, parse("[1.5,\n'4',\n-1,\n4294967296,\n1e999]")) {
        assert_int_equal(json_uint(item, 0, UINT32_MAX), 0);
        assert_false(json_valid(item));
    }
    assert_int_equal(report_finish(found).count, 5);
    assert_contains(errors(), "must be an integer, not the string \"4\"");
    assert_contains(errors(), "5:1 out-of-range /4 1e999 is too large");
}

TEST(a_misspelt_key_is_one_error_and_its_value_is_still_read) {
    const json *root = parse("{'Rows': 4, 'duration': 7}");
    assert_true(json_object(root, "rows duration_ms loop?"));
    assert_string_equal(
        errors(), "1:2 unknown-property /Rows unknown property \"Rows\"; did you mean \"rows\"?\n"
                  "1:13 unknown-property /duration unknown property \"duration\"; did you mean "
                  "\"duration_ms\"?\n");
    assert_int_equal(json_uint(json_get(root, "rows"), 0, 9), 4);
    assert_false(json_valid(root));
}

TEST(a_key_that_is_present_is_never_suggested) {
    json_object(parse("{'row': 1, 'rows': 2}"), "rows cells new+");
    assert_string_equal(errors(),
                        "1:1 missing-property  the required property \"cells\" is missing\n"
                        "1:2 unknown-property /row unknown property \"row\"; this object allows "
                        "\"rows\", \"cells\"\n");
}

TEST(additions_say_which_version_to_write) {
    const char *text = "{'new': 1, 'cull': 'back'}";
    for (int additions = 0; additions < 2; additions++) {
        const json *root = parse(text);
        parsed->additions = additions;
        json_object(root, "new+ cull");
        assert_int_equal(json_enum_of(json_get(root, "cull"), &kiln_cull_names,
                                      JSON_BIT(KILN_CULL_NONE), JSON_BIT(KILN_CULL_BACK)),
                         KILN_CULL_BACK);
        assert_int_equal(report_finish(found).count, additions ? 0 : 2);
        assert_true(additions || strstr(errors(), "write \"version\": \"2.0+kiln\""));
    }
}

TEST(a_wrong_word_lists_the_right_ones) {
    json_enum(parse("{'cull': 'bakc'}")->first, &kiln_cull_names);
    assert_contains(errors(), "\"cull\" must be one of \"none\", \"front\", \"back\", not the "
                              "string \"bakc\"; did you mean \"back\"?");
}

TEST(names_namespaces_and_ids_follow_their_patterns) {
    assert_true(name_valid("0a_-") && namespace_valid("a.b-2") && id_valid("a.b:c_1"));
    const char *bad_names[] = {"", "_a", "-a", "A", "a.b", "a b", "é", "a\n"};
    for (size_t i = 0; i < KILN_COUNT(bad_names); i++) {
        assert_false(name_valid(bad_names[i]));
        assert_false(id_valid(scratch_format("a:%s", bad_names[i])));
    }
    assert_false(namespace_valid(".a") || id_valid("a") || id_valid(":a") || id_valid("a:b:c"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_is_not_json_is_refused_at_its_place_with_its_cause),
        cmocka_unit_test(wide_encodings_and_nul_bytes_are_named),
        cmocka_unit_test(a_document_cut_anywhere_is_one_error),
        cmocka_unit_test(random_edits_are_refused_or_parsed_alike),
        cmocka_unit_test(columns_count_characters_after_a_byte_order_mark),
        cmocka_unit_test(a_repeated_key_is_reported_however_it_is_escaped_and_the_first_is_kept),
        cmocka_unit_test(nesting_stops_at_the_limit),
        cmocka_unit_test(a_file_past_the_limit_is_not_read),
        cmocka_unit_test(integers_may_have_a_zero_fraction_an_exponent_or_many_digits),
        cmocka_unit_test(a_misspelt_key_is_one_error_and_its_value_is_still_read),
        cmocka_unit_test(a_key_that_is_present_is_never_suggested),
        cmocka_unit_test(additions_say_which_version_to_write),
        cmocka_unit_test(a_wrong_word_lists_the_right_ones),
        cmocka_unit_test(names_namespaces_and_ids_follow_their_patterns),
    };
    return cmocka_run_group_tests(tests, NULL, forget);
}

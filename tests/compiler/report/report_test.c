/* Ordering and grouping diagnostics, and each output format. */
#include "compiler/os/jobs.h"
#include "compiler/output/diagnostics.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

#include <cJSON.h>
#include <pty.h>
#include <unistd.h>

/* These two destroy the report. */
static const char *printed(report *report, report_format format) {
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    report_print(report_finish(report), format, "manifestc", stream);
    fclose(stream);
    report_destroy(report);
    const char *kept = scratch_format("%s", text);
    free(text);
    return kept;
}

static const char *printed_on_terminal(report *report) {
    int screen = -1;
    int terminal = -1;
    assert_int_equal(openpty(&screen, &terminal, NULL, NULL, NULL), 0);
    FILE *stream = fdopen(terminal, "w");
    report_print(report_finish(report), REPORT_TEXT, "manifestc", stream);
    char *text = scratch_allocate(1024);
    assert_true(read(screen, text, 1023) > 0);
    fclose(stream);
    close(screen);
    report_destroy(report);
    return text;
}

static report *one_error(place at, const char *message) {
    report *report = report_create(NULL);
    report_add(report, CODE_WRONG_TYPE, at, "%s\ntry %d", message, 2);
    return report;
}

TEST(text_shows_the_line_a_caret_and_the_hint) {
    place at = place_in_text("a.json", "one\r\n\t\"é日\": x\r\nthree", 2, 8);
    assert_string_equal(printed(one_error(at, "bad"), REPORT_TEXT),
                        "a.json:2:8: error: bad [wrong-type]\n"
                        "    2 |   \"é日\": x\n"
                        "      |          ^\n"
                        "  hint: try 2\n");
}

TEST(a_huge_line_or_value_is_cut_around_what_matters) {
    const char *line = scratch_format("%05000dX%05000d", 0, 0);
    const char *text = printed(
        one_error(place_in_text("a", line, 1, 5001), scratch_format("<%s>", line)), REPORT_TEXT);
    assert_in_range(strlen(text), 300, 2000);
    assert_contains(text, "000> [wrong-type]");
    assert_contains(text, scratch_format("| ...%0100dX%099d...\n      | %103s^\n", 0, 0, ""));
}

TEST(users_text_cannot_steer_the_terminal) {
    place at = place_in_text("a\33[2J\xFF", "\33]0;title\7 x", 1, 1);
    const char *text = printed(one_error(at, "b\nc\xC2\x9B"), REPORT_TEXT);
    assert_contains(text, "a\\x1B[2J\\xFF:1:1: error: b\\nc\\u009B [wrong-type]\n");
    assert_lacks(text, "\33");
}

TEST(only_a_terminal_gets_colour_and_never_with_no_color) {
    setenv("TERM", "xterm", 1);
    unsetenv("NO_COLOR");
    assert_contains(printed_on_terminal(one_error((place){.file = "a"}, "b")), "\33[1;31merror:");
    assert_lacks(printed(one_error((place){.file = "a"}, "b"), REPORT_TEXT), "\33");
    setenv("NO_COLOR", "1", 1);
    assert_lacks(printed_on_terminal(one_error((place){.file = "a"}, "b")), "\33");
}

TEST(json_is_utf8_whatever_the_file_is_called) {
    place at = {.file = "caf\xE9", .line = 4, .column = 7, .pointer = "/a/0"};
    assert_string_equal(
        printed(one_error(at, "\"b\"\n"), REPORT_JSON),
        json_quotes(
            "{'diagnostics':[{'severity':'error','code':'wrong-type','message':'\\'b\\'\\n',"
            "'file':'caf\\\\xE9','line':4,'column':7,'pointer':'/a/0','hint':'try 2'}]}\n"));
    assert_string_equal(printed(report_create(NULL), REPORT_JSON), "{\"diagnostics\":[]}\n");
}

TEST(annotations_escape_what_would_end_a_property_or_start_a_command) {
    place at = {.file = "a,b:100%.json", .line = 3, .column = 9};
    assert_string_equal(printed(one_error(at, "5%\r\n::error::x"), REPORT_GITHUB),
                        "::error "
                        "file=a%2Cb%3A100%25.json,line=3,col=9,title=wrong-type::"
                        "a,b:100%25.json:3:9: 5%25%0D%0A::error::x%0Ahint: try 2\n");
}

TEST(sarif_has_uris_rules_and_no_accidental_placeholder_or_link) {
    place at = {.file = "/My Art/é#1.json", .line = 3, .column = 9};
    const char *text = printed(one_error(at, "{0} [a](b)"), REPORT_SARIF);
    assert_contains(
        text,
        json_quotes(
            "'uri':'file:///My%20Art/%C3%A9%231.json'},'region':{'startLine':3,'startColumn':9,"
            "'endLine':3,'endColumn':10}"));
    assert_contains(
        text,
        json_quotes("'level':'error','message':{'text':'{{0}} \\\\[a\\\\](b)\\nhint: try 2'}"));
    cJSON *root = cJSON_Parse(text);
    assert_string_equal(cJSON_GetObjectItem(root, "version")->valuestring, "2.1.0");
    const cJSON *run = cJSON_GetObjectItem(root, "runs")->child;
    const cJSON *driver = cJSON_GetObjectItem(cJSON_GetObjectItem(run, "tool"), "driver");
    int index =
        cJSON_GetObjectItem(cJSON_GetObjectItem(run, "results")->child, "ruleIndex")->valueint;
    const cJSON *rule = cJSON_GetArrayItem(cJSON_GetObjectItem(driver, "rules"), index);
    assert_string_equal(cJSON_GetObjectItem(rule, "id")->valuestring, "wrong-type");
    assert_true(cJSON_HasObjectItem(rule, "fullDescription") && cJSON_HasObjectItem(rule, "help"));
    cJSON_Delete(root);
}

static void add_numbered(void *report, uint32_t index, uint32_t worker) {
    (void)worker;
    report_add(report, CODE_LIMIT, (place){.file = "a", .line = 500 - index / 2}, "same");
}

TEST(threads_give_one_order_without_repeats) {
    report *report = report_create(&(report_options){.ungrouped = true});
    jobs_run(4, 1000, add_numbered, report);
    diagnostics list = report_finish(report);
    assert_int_equal(list.count, 500);
    for (uint32_t i = 0; i < list.count; i++) {
        assert_int_equal(list.items[i].line, i + 1);
    }
    report_destroy(report);
}

/* One warning for each letter, in the file of that name. */
static report *warnings_in(const char *files, report_options options) {
    report *report = report_create(&options);
    for (uint32_t i = 0; files[i]; i++) {
        report_add(report, CODE_MISSING_SCHEMA,
                   (place){.file = (char[]){files[i], 0}, .line = i + 1}, "w");
    }
    return report;
}

TEST(many_warnings_of_one_code_become_a_few_lines) {
    assert_string_equal(printed(warnings_in("aaabccde", (report_options){0}), REPORT_TEXT),
                        "a:1:1: warning: w (and 2 more like it) [missing-schema]\n"
                        "b:4:1: warning: w [missing-schema]\n"
                        "c:5:1: warning: w (and 3 more like it) [missing-schema]\n");
    assert_lacks(printed(warnings_in("aaa", (report_options){0}), REPORT_TEXT), "more");
    assert_contains(printed(warnings_in("aaaaa", (report_options){.ungrouped = true}), REPORT_TEXT),
                    "a:5:1");
}

TEST(errors_that_differ_only_in_numbers_are_grouped_past_ten) {
    for (uint32_t count = 10; count <= 11; count++) {
        report *report = report_create(NULL);
        for (uint32_t i = 1; i <= count; i++) {
            report_add(report, CODE_WRONG_TYPE, (place){.file = "a", .line = i}, "item %u", i);
        }
        report_add(report, CODE_WRONG_TYPE, (place){.file = "a", .line = 99}, "another");
        diagnostics list = report_finish(report);
        assert_int_equal(list.count, count == 10 ? 11 : 2);
        assert_int_equal(list.error_count, count + 1);
        assert_string_equal(list.items[0].message,
                            count == 10 ? "item 1" : "item 1 (and 10 more like it)");
        assert_string_equal(list.items[list.count - 1].message, "another");
        report_destroy(report);
    }
}

enum {
    MANY = 30011 /* a prime, so that any stride visits every number below it */
};

/* Each twice, with two hints. A third are one mistake, and the others each have their own words. */
static report *many_errors(uint32_t stride) {
    report *report = report_create(NULL);
    for (uint64_t turn = 0; turn < 2 * MANY; turn++) {
        uint32_t i = (uint32_t)(turn * stride % MANY);
        char word[] = {(char)('a' + i % 26), (char)('a' + i / 26 % 26), (char)('a' + i / 676 % 26),
                       (char)('a' + i / 17576), 0};
        place at = {.file = (char[]){(char)('a' + i % 5), 0}, .line = i + 1};
        report_add(report, i % 3 ? CODE_INVALID_NAME : CODE_WRONG_TYPE, at, "%s\n%s",
                   i % 3 ? word : "same", (turn < MANY) == (stride == 1) ? "one" : "two");
    }
    return report;
}

TEST(a_flood_is_short_and_truly_counted_in_whatever_order_it_comes) {
    report *report = many_errors(1);
    diagnostics list = report_finish(report);
    uint32_t stood_for = 0;
    for (uint32_t i = 0; i < list.count; i++) {
        stood_for += list.items[i].count;
    }
    assert_int_equal(list.count, 40 + 3);
    assert_int_equal(list.error_count, MANY);
    assert_int_equal(stood_for, MANY);
    /* Every fifteenth is that mistake in that file. */
    assert_string_equal(list.items[0].message, "same (and 2000 more like it)");

    const char *expected = printed(report, REPORT_JSON);
    assert_contains(expected, "\"count\":2001");
    assert_string_equal(printed(many_errors(MANY - 1), REPORT_JSON), expected);
    assert_string_equal(printed(many_errors(7919), REPORT_JSON), expected);
    assert_contains(printed(many_errors(1), REPORT_SARIF), "\"occurrenceCount\":2001");
}

TEST(a_sarif_result_for_a_whole_file_has_a_region_too) {
    assert_contains(
        printed(one_error((place){.file = "a.png"}, "x"), REPORT_SARIF),
        json_quotes("'region':{'startLine':1,'startColumn':1,'endLine':1,'endColumn':2}"));
}

TEST(no_format_lets_users_text_steer_a_log_or_a_terminal) {
    const char *message = "##[group] \xC2\x9B \xE2\x80\xAE \x7F";
    place at = place_in_text(" ::group::a", message, 1, 1);
    for (report_format format = 0; format < report_format_names.count; format++) {
        const char *text = printed(one_error(at, message), format);
        assert_null(strpbrk(text, "\x9B\xAE\x7F"));
        assert_lacks(text, "##[");
        assert_int_not_equal(strncmp(text + strspn(text, " "), "::group", 7), 0);
    }
    cJSON *root = cJSON_Parse(printed(one_error(at, message), REPORT_JSON));
    assert_string_equal(cJSON_GetObjectItem(root->child->child, "message")->valuestring, message);
    cJSON_Delete(root);
}

TEST(werror_fails_on_warnings_that_are_not_switched_off) {
    report_options options = {0};
    report *report = warnings_in("a", options);
    assert_false(report_failed(report));
    report_destroy(report);

    options.werror = true;
    report = warnings_in("a", options);
    assert_true(report_failed(report));
    assert_contains(printed(report, REPORT_TEXT), "error: w [missing-schema]");

    options.disabled[CODE_MISSING_SCHEMA] = true;
    report = warnings_in("a", options);
    assert_false(report_failed(report));
    assert_string_equal(printed(report, REPORT_TEXT), "");
}

TEST(the_manual_lists_exactly_the_warnings_of_the_table) {
    const char *manual = scratch_read((scratch){"docs"}, "diagnostics.md", NULL);
    int warnings = 0;
    for (const code_info *info = code_table; info < code_table + CODE_COUNT; info++) {
        if (info->severity == SEVERITY_WARNING) {
            const char *row = scratch_format("\n| `%s` | %s |", info->name, info->description);
            require(strstr(manual, row), "docs/diagnostics.md needs this row:%s", row);
            warnings++;
        }
    }
    int rows = 0;
    for (const char *row = strstr(manual, "\n| `"); row; row = strstr(row + 1, "\n| `")) {
        rows++;
    }
    assert_int_equal(rows, warnings);
}

TEST(files_in_ci_formats_have_no_leading_dot) {
    place at = {.file = "././assets/a.json"};
    assert_contains(printed(one_error(at, "x"), REPORT_GITHUB), "file=assets/a.json,");
    assert_contains(printed(one_error(at, "x"), REPORT_SARIF),
                    json_quotes("'uri':'assets/a.json'"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_shows_the_line_a_caret_and_the_hint),
        cmocka_unit_test(a_huge_line_or_value_is_cut_around_what_matters),
        cmocka_unit_test(users_text_cannot_steer_the_terminal),
        cmocka_unit_test(only_a_terminal_gets_colour_and_never_with_no_color),
        cmocka_unit_test(json_is_utf8_whatever_the_file_is_called),
        cmocka_unit_test(annotations_escape_what_would_end_a_property_or_start_a_command),
        cmocka_unit_test(sarif_has_uris_rules_and_no_accidental_placeholder_or_link),
        cmocka_unit_test(threads_give_one_order_without_repeats),
        cmocka_unit_test(many_warnings_of_one_code_become_a_few_lines),
        cmocka_unit_test(errors_that_differ_only_in_numbers_are_grouped_past_ten),
        cmocka_unit_test(a_flood_is_short_and_truly_counted_in_whatever_order_it_comes),
        cmocka_unit_test(a_sarif_result_for_a_whole_file_has_a_region_too),
        cmocka_unit_test(no_format_lets_users_text_steer_a_log_or_a_terminal),
        cmocka_unit_test(werror_fails_on_warnings_that_are_not_switched_off),
        cmocka_unit_test(the_manual_lists_exactly_the_warnings_of_the_table),
        cmocka_unit_test(files_in_ci_formats_have_no_leading_dot),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

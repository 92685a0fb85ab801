/* Which files a build takes, and how paths and references find their targets. */
#include "compiler/kinds/kinds.h"
#include "compiler/project/select.h"
#include "runtime/base/checked.h"
#include "tests/compiler/project/orchard.h"

#include <sys/stat.h>
#include <unistd.h>

#define ORCHARD_IMAGES "graphics/art/picker.png\ngraphics/art/soil.png\n"
#define WITH_INDEXES(...)                                                                          \
    (compile_options) {                                                                            \
        .indexes = WORDS(__VA_ARGS__), .index_count = KILN_COUNT(WORDS(__VA_ARGS__)) - 1           \
    }

static const char *images_of(const char *root, compile_options options) {
    options.root = root;
    compile_result result = compile(&options);
    require(result.ok, "%s", findings_of(result.report).messages);
    const char *text = "";
    for (uint32_t i = 0; i < result.contents.image_count; i++) {
        text = scratch_format("%s%s\n", text, result.contents.images[i].id.text);
    }
    compile_free(&result);
    return text;
}

static const char *all_images(scratch folder) {
    return images_of(folder.path, (compile_options){0});
}

static void write_png(scratch folder, const char *name) {
    scratch_write_solid_png(folder, name, 2, 2, 0x336699FF);
}

static void make_link(scratch folder, const char *name, const char *target) {
    assert_int_equal(symlink(target, scratch_path(folder, name)), 0);
}

TEST(a_full_build_takes_every_png_below_graphics_but_hidden_ones) {
    scratch folder = orchard_copy();
    write_png(folder, "icons/graphics/Big Logo [é].PNG");
    write_png(folder, "marketing/unannounced.png");
    scratch_write(folder, "broken.png", "");
    write_png(folder, "graphics/album.png/page.png");
    scratch_write(folder, "graphics/._picker.png", "a resource fork");
    scratch_write(folder, ".cache/broken.png", "");
    scratch_write(folder, ".cache/graphics-manifests.json", "");
    scratch_write(folder, "graphics/unlisted.json", "{ broken");
    scratch_write(folder, "graphics/photo.jpg", "not asked for");
    assert_string_equal(all_images(folder), "graphics/album.png/page.png\n" ORCHARD_IMAGES
                                            "icons/graphics/Big Logo [é].PNG\n");
}

TEST(the_search_follows_links_without_looping) {
    scratch folder = orchard_copy();
    scratch elsewhere = scratch_new();
    write_png(elsewhere, "far.png");
    make_link(elsewhere, "home", folder.path);
    make_link(folder, "graphics/art/up", "..");
    make_link(folder, "graphics/self", "self");
    make_link(folder, "graphics/shared", elsewhere.path);
    write_png(folder, "art/near.png");
    make_link(folder, "graphics/more", "../art");
    make_link(folder, "graphics/one.png", scratch_path(folder, "art/near.png"));
    assert_string_equal(all_images(folder),
                        ORCHARD_IMAGES "graphics/more/near.png\ngraphics/one.png\n");
}

TEST(a_png_behind_a_link_that_leaves_the_root_ships_only_if_a_document_names_it) {
    scratch folder = orchard_copy();
    scratch elsewhere = scratch_new();
    write_png(elsewhere, "graphics/private.png");
    make_link(folder, "graphics/reference", elsewhere.path);
    make_link(folder, "graphics/scan.png", scratch_path(elsewhere, "graphics/private.png"));
    scratch_write_json(elsewhere, "graphics/graphics-manifests.json",
                       "{'version': '2.0', 'manifests': []}");
    assert_string_equal(all_images(folder), ORCHARD_IMAGES);
    assert_string_equal(images_of(scratch_path(folder, "graphics"), (compile_options){0}),
                        images_of(scratch_path(folder, "graphics"), WITH_INDEXES(INDEX_NAME)));

    scratch_write_json(folder, "graphics/more/graphics-manifests.json",
                       "{'version': '2.0', 'manifests': ['images.json']}");
    scratch_write_json(folder, "graphics/images.json",
                       "{'asset_class': 'image', 'version': '2.0+kiln', 'namespace': 'a',"
                       " 'images': {'scan.png': {}}}");
    assert_string_equal(all_images(folder), ORCHARD_IMAGES "graphics/scan.png\n");
}

TEST(an_index_with_a_second_name_through_a_link_is_read_once) {
    scratch folder = orchard_copy();
    make_link(folder, "current", "graphics");
    assert_string_equal(all_images(folder), ORCHARD_IMAGES);
}

TEST(folders_that_all_link_to_each_other_do_not_multiply_the_search) {
    scratch folder = orchard_copy();
    for (int i = 0; i < 14; i++) {
        scratch_make_folder(folder, scratch_format("ring/%d", i));
        for (int j = 0; j < 14; j++) {
            make_link(folder, scratch_format("ring/%d/to-%d", i, j), scratch_format("../%d", j));
        }
    }
    assert_string_equal(all_images(folder), ORCHARD_IMAGES);
}

TEST(a_png_that_is_no_readable_file_is_an_error) {
    scratch folder = orchard_copy();
    make_link(folder, "graphics/dangling.png", "nowhere");
    write_png(folder, "graphics/latin\xE9.png");
    assert_int_equal(mkfifo(scratch_path(folder, "graphics/pipe.png"), 0600), 0);
    assert_string_equal(
        orchard_check(folder).places,
        "file-not-found dangling.png\nencoding latin\xE9.png\nunreadable-file pipe.png\n");
}

TEST(a_focused_build_takes_only_what_its_indexes_lead_to) {
    scratch folder = orchard_copy();
    write_png(folder, "graphics/loose.png");
    scratch_write(folder, "other/graphics/graphics-manifests.json", "{ broken");
    assert_string_equal(images_of(folder.path, WITH_INDEXES(ORCHARD_INDEX)), ORCHARD_IMAGES);
}

TEST(an_index_may_be_named_by_any_route_and_is_read_once) {
    scratch folder = orchard_copy();
    scratch beside = scratch_new();
    make_link(beside, "link", folder.path);
    compile_options options =
        WITH_INDEXES("./graphics//graphics-manifests.json", scratch_path(folder, ORCHARD_INDEX),
                     scratch_path(beside, "link/" ORCHARD_INDEX));
    assert_string_equal(images_of(folder.path, options), ORCHARD_IMAGES);
    assert_string_equal(images_of(scratch_path(beside, "link/"), options), ORCHARD_IMAGES);
}

TEST(a_given_index_must_exist_with_its_name_inside_the_root) {
    scratch folder = orchard_copy();
    findings found = orchard_check_with(
        folder, WITH_INDEXES(ORCHARD_SHEETS, "../" ORCHARD_INDEX, "gone/" ORCHARD_INDEX));
    assert_string_equal(found.places, "invalid-index graphics-manifests.json\nfile-not-found "
                                      "graphics-manifests.json\ninvalid-index sheets.json\n");
    assert_contains(found.messages, "outside the asset root");
}

TEST(references_stay_within_the_selection) {
    scratch folder = orchard_copy();
    orchard_edit(folder, ORCHARD_INDEX, "/manifests/1", NULL);
    scratch_write_json(folder, "graphics/shaders/graphics-manifests.json",
                       "{'version': '2.0', 'manifests': ['shaders/looks.json']}");
    assert_string_equal(orchard_check(folder).places, "");
    assert_string_equal(orchard_check_with(folder, WITH_INDEXES(ORCHARD_INDEX)).places,
                        "unknown-reference sheets.json#/shader\nunknown-reference "
                        "sheets.json#/sprites/apple/shader\n");
}

TEST(a_base_supplies_materials_and_stays_out_of_the_result) {
    const char *base = tree_bake(orchard_copy(), "base.kcat");
    scratch mod = orchard_copy();
    orchard_edit(mod, ORCHARD_INDEX, "/manifests/1", NULL);
    compile_options options = {
        .root = mod.path, .bases = &base, .base_count = 1, .report.werror = true};
    compile_result result = compile(&options);
    assert_true(result.ok);
    assert_int_equal(result.contents.material_count, 0);
    assert_string_equal(result.contents.sheets[1].material.text, "looks:crisp");
    compile_free(&result);

    orchard_edit(mod, ORCHARD_SHEETS, "/shader", "'looks:shaded'");
    assert_string_equal(orchard_check_with(mod, options).places,
                        "wrong-kind sheets.json#/shader\n");
    base = scratch_path(mod, "graphics/art/soil.png");
    assert_string_equal(orchard_check_with(mod, options).places, "invalid-base soil.png\n");
}

TEST(a_shader_only_build_reads_no_sheet_and_no_image) {
    scratch folder = orchard_copy();
    scratch_write(folder, "graphics/art/soil.png", "broken");
    orchard_edit(folder, ORCHARD_SHEETS, "/sprites", "7");
    assert_string_equal(images_of(folder.path, (compile_options){.shaders_only = true}), "");
}

TEST(paths_start_at_the_nearest_graphics_folder_and_names_at_the_root) {
    scratch folder = orchard_copy();
    assert_string_equal(images_of(scratch_path(folder, "graphics/."), (compile_options){0}),
                        "art/picker.png\nart/soil.png\n");
    scratch_rename(folder, "graphics", "inner");
    scratch_make_folder(folder, "graphics/mod");
    scratch_rename(folder, "inner", "graphics/mod/graphics");
    assert_string_equal(
        all_images(folder),
        "graphics/mod/graphics/art/picker.png\ngraphics/mod/graphics/art/soil.png\n");
}

TEST(a_graphics_folder_above_the_root_does_not_count) {
    scratch folder = orchard_copy();
    scratch_write_json(folder, "graphics/art/graphics-manifests.json",
                       "{'version': '2.0', 'manifests': []}");
    findings found =
        orchard_check_with(folder, (compile_options){.root = scratch_path(folder, "graphics/art")});
    assert_string_equal(found.places, "invalid-index graphics-manifests.json\n");
}

TEST(a_root_with_no_index_says_what_was_looked_for) {
    scratch folder = scratch_new();
    scratch_write(folder, "graphics/Graphics-Manifests.json", "{}");
    assert_contains(orchard_check(folder).messages, "no file named graphics-manifests.json");
    assert_string_equal(
        orchard_check_with(folder, (compile_options){.root = scratch_path(folder, "gone")}).places,
        "invalid-root gone\n");
}

TEST(each_bad_path_is_explained) {
    const char *cases[][3] = {
        {"art\\\\picker.png", "invalid-path", "forward slashes"},
        {"/art/picker.png", "invalid-path", "absolute"},
        {"c:picker.png", "invalid-path", "colon"},
        {"art/../art/picker.png", "invalid-path", "\"..\""},
        {"Art/Picker.PNG", "path-case", "the file is \"graphics/art/picker.png\""},
        {"art/pickre.png", "file-not-found", "did you mean \"picker.png\""},
        {"graphics/art/picker.png", "file-not-found", "write \"art/picker.png\""},
        {"art/picker.png/x", "file-not-found", "not a folder"},
        {"art/picker.png/", "file-not-found", "names a folder"},
        {"art", "unreadable-file", "it is a folder"},
    };
    scratch folder = orchard_copy();
    for (size_t i = 0; i < KILN_COUNT(cases); i++) {
        orchard_edit(folder, ORCHARD_SHEETS, "/texture", scratch_format("'%s'", cases[i][0]));
        findings found = orchard_check(folder);
        assert_string_equal(found.places, scratch_format("%s sheets.json#/texture\n", cases[i][1]));
        assert_contains(found.messages, cases[i][2]);
    }
    scratch_rename(folder, "graphics/art/picker.png", "graphics/art/..two..dots.png");
    orchard_edit(folder, ORCHARD_SHEETS, "/texture", "'./art//..two..dots.png'");
    assert_string_equal(all_images(folder),
                        "graphics/art/..two..dots.png\ngraphics/art/soil.png\n");
}

#define COMPOSED "\u00E9t\u00E9"
#define DECOMPOSED "e\u0301te\u0301"

TEST(accents_match_composed_or_not_and_ids_are_composed) {
    const char *forms[] = {COMPOSED, DECOMPOSED};
    for (int i = 0; i < 4; i++) {
        const char *on_disk = forms[i % 2], *written = forms[i / 2];
        scratch folder = orchard_copy();
        scratch_make_folder(folder, scratch_format("graphics/%s", on_disk));
        scratch_rename(folder, "graphics/art/picker.png",
                       scratch_format("graphics/%s/%s.png", on_disk, on_disk));
        orchard_edit(folder, ORCHARD_SHEETS, "/texture",
                     scratch_format("'%s/%s.png'", written, written));
        assert_string_equal(all_images(folder),
                            "graphics/art/soil.png\ngraphics/" COMPOSED "/" COMPOSED ".png\n");
    }
}

TEST(of_two_files_that_differ_in_composition_the_exact_one_is_found) {
    scratch folder = orchard_copy();
    write_png(folder, "graphics/" COMPOSED ".png");
    scratch_rename(folder, "graphics/art/picker.png", "graphics/" DECOMPOSED ".png");
    orchard_edit(folder, ORCHARD_SHEETS, "/texture", "'" DECOMPOSED ".png'");
    assert_string_equal(orchard_check(folder).places, "case-conflict " COMPOSED ".png\n");
    orchard_edit(folder, ORCHARD_SHEETS, "/texture", "'" COMPOSED ".png'");
    assert_contains(orchard_check(folder).places, "grid-outside-image");
    orchard_edit(folder, ORCHARD_SHEETS, "/texture", "'\u00C9t\u00E9.png'");
    assert_contains(orchard_check(folder).places, "path-case");
}

TEST(a_document_that_cannot_be_read_is_the_only_error) {
    const char *cases[][4] = {
        {ORCHARD_INDEX, "/manifests/1", "'shaders/gone.json'", "file-not-found"},
        {ORCHARD_INDEX, "/manifests/1", "'shaders/shaded.vert'", "invalid-path"},
        {ORCHARD_INDEX, "/manifests/1", "'./graphics-manifests.json'", "invalid-index"},
        {ORCHARD_INDEX, "/version", "'1.1'", "unsupported-version"},
        {ORCHARD_LOOKS, "/version", "'1.0'", "unsupported-version"},
        {ORCHARD_LOOKS, "/asset_class", "'sprite-tileset'", "invalid-value"},
        {ORCHARD_LOOKS, "/version", "2.0", "unsupported-version"},
        {ORCHARD_LOOKS, "/asset_class", "'shaders'", "invalid-value"},
    };
    for (size_t i = 0; i < KILN_COUNT(cases); i++) {
        scratch folder = orchard_copy();
        orchard_edit(folder, cases[i][0], cases[i][1], cases[i][2]);
        assert_string_equal(
            orchard_check(folder).places,
            scratch_format("%s %s#%s\n", cases[i][3], strrchr(cases[i][0], '/') + 1, cases[i][1]));
    }
    scratch folder = orchard_copy();
    scratch_write(folder, ORCHARD_LOOKS, "{");
    assert_string_equal(orchard_check(folder).places, "json-syntax looks.json\n");
}

TEST(an_index_past_its_limit_is_one_error) {
    enum {
        COUNT = 500001
    };
    static char list[COUNT * 4 + 2] = "[";
    for (size_t i = 0; i < COUNT; i++) {
        memcpy(list + 1 + i * 4, i + 1 < COUNT ? "'x'," : "'x']", 5);
    }
    scratch folder = orchard_copy();
    orchard_edit(folder, ORCHARD_INDEX, "/manifests", list);
    assert_string_equal(orchard_check(folder).places,
                        "wrong-length graphics-manifests.json#/manifests\n");
}

TEST(one_run_reports_the_mistakes_of_every_step) {
    scratch folder = orchard_copy();
    scratch_write_json(folder, "graphics/more.json", "{'asset_class': 'sprite-tileset',}");
    orchard_edit(folder, ORCHARD_INDEX, "/manifests/2", "'more.json'");
    orchard_edit(folder, ORCHARD_SHEETS, "/shader", "'looks:none'");
    orchard_edit(folder, ORCHARD_SHEETS, "/tilesets/soil/grid/rows", "3");
    orchard_edit(folder, ORCHARD_LOOKS, "/materials/1/state", "{'cull': 'both'}");
    size_t size = 0;
    const char *png = scratch_read(folder, "graphics/art/picker.png", &size);
    scratch_write_bytes(folder, "graphics/cut.png", png, size - 24);
    assert_string_equal(orchard_check(folder).places,
                        "invalid-image cut.png\n"
                        "json-syntax more.json\n"
                        "invalid-value looks.json#/materials/1/state/cull\n"
                        "unknown-reference sheets.json#/shader\n"
                        "grid-outside-image sheets.json#/tilesets/soil/grid\n");
}

TEST(names_that_differ_only_in_case_warn) {
    scratch folder = orchard_copy();
    write_png(folder, "graphics/art/Soil.png");
    write_png(folder, "graphics/Été.png");
    write_png(folder, "graphics/été.png");
    assert_string_equal(orchard_check(folder).places,
                        "case-conflict soil.png\ncase-conflict été.png\n");
}

TEST(inputs_are_the_files_read_the_folders_searched_and_the_files_missed) {
    scratch folder = orchard_copy();
    scratch_remove(folder, "graphics/art/soil.png");
    scratch_write(folder, "graphics/notes.txt", "not an input");
    compile_result result = compile(&(compile_options){.root = folder.path});
    const char *text = "";
    for (uint32_t i = 0; i < result.inputs.count; i++) {
        const input *each = &result.inputs.items[i];
        text = scratch_format("%s%c .%s\n", text, "FDM"[each->kind],
                              each -> path + strlen(folder.path));
    }
    assert_string_equal(
        text,
        "D .\nD ./graphics\nD ./graphics/art\nF ./graphics/art/picker.png\n"
        "M ./graphics/art/soil.png\nF ./graphics/graphics-manifests.json\nD ./graphics/shaders\n"
        "F ./graphics/shaders/looks.json\nF ./graphics/shaders/shaded.frag\nF "
        "./graphics/shaders/shaded.vert\nF ./graphics/sheets.json\n");
    compile_free(&result);
}

static void assert_same_bytes(scratch a, scratch b) {
    assert_status(run_program("cmp", tree_bake(a, "out.kcat"), tree_bake(b, "out.kcat")), 0);
}

TEST(the_order_of_indexes_and_maps_does_not_change_the_bytes) {
    scratch folder = orchard_copy();
    orchard_edit(folder, ORCHARD_INDEX, "/manifests",
                 "['shaders/looks.json', './sheets.json', 'sheets.json']");
    orchard_edit(folder, ORCHARD_SHEETS, "/animation_profiles/person/facings",
                 "{'east': 0, 'west': 1.0}");
    orchard_edit(folder, ORCHARD_SHEETS, "/sprites/apple/pivot", "{'y': -0.0, 'x': 75e-2}");
    assert_same_bytes(folder, orchard_copy());
}

/* Finding a real collision takes billions of hashes, so the other name is planted. */
TEST(two_names_with_one_hash_are_refused) {
    report *report = report_create(NULL);
    project *project = project_create("fixtures/orchard", report, asset_kinds);
    json_document *parsed = json_parse(&project->arena, report, "a.json", "{}", 2);
    map_put(&project->arena, &project->names, kiln_id_of("game:hero").hash, "game:twin");
    document source = {.name_space = "game", .root = parsed->root};
    project_declare(project, &source, KILN_KIND_SHEET, "other", parsed->root);
    assert_false(report_failed(report));
    project_declare(project, &source, KILN_KIND_SHEET, "hero", parsed->root);
    assert_contains(findings_of(report).messages, "\"game:hero\" and \"game:twin\" have the same");
    json_close(parsed);
    project_destroy(project);
    report_destroy(report);
}

TEST(a_folder_that_cannot_be_searched_is_not_passed_over) {
    scratch folder = orchard_copy();
    /* Each link is short enough to follow, and the path through them all is not. */
    char name[251] = {0};
    memset(name, 'a', sizeof name - 1);
    for (int i = 0; i < 20; i++) {
        scratch_make_folder(folder, scratch_format(".deep/%d", i));
        make_link(folder, scratch_format(".deep/%d/%s", i, name), scratch_format("../%d", i + 1));
    }
    write_png(folder, ".deep/20/far.png");
    make_link(folder, "graphics/deep", "../.deep/0");
    assert_contains(orchard_check(folder).messages,
                    "cannot search this folder: File name too long");
}

TEST(a_misnamed_index_or_a_root_too_deep_is_pointed_out) {
    scratch folder = orchard_copy();
    compile_options deep = {.root = scratch_path(folder, "graphics/art")};
    assert_contains(orchard_check_with(folder, deep).messages, "/graphics; give that as the root");
    const char *const *names =
        WORDS("Graphics-Manifests.json", "graphics_manifest.json", "graphics-manifests.json.txt");
    for (; *names; names++) {
        scratch other = scratch_new();
        scratch_write(other, scratch_format("graphics/%s", *names), "");
        assert_contains(orchard_check(other).messages, scratch_format("/%s is the index", *names));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_full_build_takes_every_png_below_graphics_but_hidden_ones),
        cmocka_unit_test(the_search_follows_links_without_looping),
        cmocka_unit_test(
            a_png_behind_a_link_that_leaves_the_root_ships_only_if_a_document_names_it),
        cmocka_unit_test(an_index_with_a_second_name_through_a_link_is_read_once),
        cmocka_unit_test(folders_that_all_link_to_each_other_do_not_multiply_the_search),
        cmocka_unit_test(a_png_that_is_no_readable_file_is_an_error),
        cmocka_unit_test(a_focused_build_takes_only_what_its_indexes_lead_to),
        cmocka_unit_test(an_index_may_be_named_by_any_route_and_is_read_once),
        cmocka_unit_test(a_given_index_must_exist_with_its_name_inside_the_root),
        cmocka_unit_test(references_stay_within_the_selection),
        cmocka_unit_test(a_base_supplies_materials_and_stays_out_of_the_result),
        cmocka_unit_test(a_shader_only_build_reads_no_sheet_and_no_image),
        cmocka_unit_test(paths_start_at_the_nearest_graphics_folder_and_names_at_the_root),
        cmocka_unit_test(a_graphics_folder_above_the_root_does_not_count),
        cmocka_unit_test(a_root_with_no_index_says_what_was_looked_for),
        cmocka_unit_test(each_bad_path_is_explained),
        cmocka_unit_test(accents_match_composed_or_not_and_ids_are_composed),
        cmocka_unit_test(of_two_files_that_differ_in_composition_the_exact_one_is_found),
        cmocka_unit_test(a_document_that_cannot_be_read_is_the_only_error),
        cmocka_unit_test(an_index_past_its_limit_is_one_error),
        cmocka_unit_test(one_run_reports_the_mistakes_of_every_step),
        cmocka_unit_test(names_that_differ_only_in_case_warn),
        cmocka_unit_test(inputs_are_the_files_read_the_folders_searched_and_the_files_missed),
        cmocka_unit_test(the_order_of_indexes_and_maps_does_not_change_the_bytes),
        cmocka_unit_test(two_names_with_one_hash_are_refused),
        cmocka_unit_test(a_folder_that_cannot_be_searched_is_not_passed_over),
        cmocka_unit_test(a_misnamed_index_or_a_root_too_deep_is_pointed_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

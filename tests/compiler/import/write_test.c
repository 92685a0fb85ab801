#include "tests/compiler/import/imported.h"

#include <unistd.h>

static scratch tileset_on(const char *image) {
    scratch tree = scratch_new();
    write_marked_png(tree, image, 8, 4, 0);
    scratch_write_json(tree, "in.tsx",
                       "<tileset name='t' tilewidth='4' tileheight='4'><image source='%s'/>"
                       "<tile id='0'><animation><frame tileid='1' duration='250'/></animation>"
                       "</tile></tileset>",
                       image);
    return tree;
}

static process *import_to(scratch tree, const char *document) {
    return run_manifestc(tree, "import", "in.tsx", "-o", document, "--namespace", "art");
}

static void replace_in_document(scratch tree, const char *old, const char *new) {
    const char *text = scratch_read(tree, "graphics/out.json", NULL);
    const char *at = strstr(text, old);
    require(at, "no \"%s\" in the document", old);
    scratch_write(tree, "graphics/out.json",
                  scratch_format("%.*s%s%s", (int)(at - text), text, new, at + strlen(old)));
}

TEST(the_document_is_plain_compact_and_passes_check) {
    scratch tree = tileset_on("graphics/my art/é.png");
    tree_write_shader(tree, "fx.json", "fx", "texture(u_image, v_uv)");
    assert_quiet(run_import(tree, "in.tsx", "--shader", "fx:material"));
    const char *text = scratch_read(tree, "graphics/out.json", NULL);
    assert_contains(text, "\n  \"version\": \"2.0\",\n");
    assert_contains(text, "\n  \"shader\": \"fx:material\",\n");
    assert_contains(text, "\n      \"texture\": \"my art/é.png\",\n");
    assert_contains(text, "\n        \"frame\": {\"width\": 4, \"height\": 4},\n");
    assert_contains(text, "[{\"cell\": {\"index\": 1}, \"duration_ms\": 250}]\n");
    tree_write_index(tree, "out.json", "fx.json");
    assert_lacks(warnings_of(run_manifestc(tree, "check", ".")), "missing-schema");
}

TEST(paths_start_at_the_nearest_graphics_folder) {
    scratch tree = tileset_on("graphics/mod/graphics/art/t.png");
    assert_quiet(import_to(tree, "graphics/mod/graphics/a/b/doc.json"));
    assert_contains(scratch_read(tree, "graphics/mod/graphics/a/b/doc.json", NULL),
                    "\"texture\": \"art/t.png\"");

    assert_quiet(import_to(tree, "other/graphics/a/doc.json"));
    assert_contains(scratch_read(tree, "other/graphics/a/doc.json", NULL),
                    "\"$schema\": \"../schemas/sprite-tileset.schema.json\"");
    assert_contains(scratch_read(tree, "other/graphics/a/doc.json", NULL),
                    "\"texture\": \"a/doc.sheet.png\"");
    size_t size;
    const char *image = scratch_read(tree, "graphics/mod/graphics/art/t.png", &size);
    assert_memory_equal(scratch_read(tree, "other/graphics/a/doc.sheet.png", NULL), image, size);
}

TEST(an_image_is_recognised_through_a_linked_graphics_folder) {
    scratch tree = tileset_on(".real/t.png");
    assert_int_equal(symlink(".real", scratch_path(tree, "graphics")), 0);
    assert_quiet(run_import(tree, "in.tsx"));
    assert_string_equal(bake_imported(tree, "t")->image.text, "graphics/t.png");
}

TEST(an_image_whose_path_a_document_cannot_say_is_copied) {
    scratch tree = tileset_on("graphics/v1:final.png");
    assert_quiet(run_import(tree, "in.tsx"));
    assert_contains(scratch_read(tree, "graphics/out.json", NULL), "\"out.sheet.png\"");
}

TEST(a_document_outside_graphics_works_once_it_is_moved_there) {
    scratch tree = tileset_on("t.png");
    assert_contains(warnings_of(import_to(tree, "elsewhere/out.json")), "[outside-graphics]");
    scratch_rename(tree, "elsewhere", "graphics");
    assert_int_equal(cell_pixel(bake_imported(tree, "t"), 1, 0, 0), MARKED(4, 0, 0));
}

TEST(the_user_is_told_how_to_list_the_document_until_an_index_does) {
    scratch tree = tileset_on("t.png");
    const char *document = "graphics/world/t.json";
    assert_contains(import_to(tree, document)->out,
                    "Create graphics/graphics-manifests.json with:\n"
                    "  {\"version\": \"2.0\", \"manifests\": [\"world/t.json\"]}\n");
    tree_write_index(tree, "other.json");
    scratch_write(tree, "graphics/world/graphics-manifests.json", "{");
    assert_contains(import_to(tree, document)->out,
                    "Add \"world/t.json\" to \"manifests\" in graphics/world/graphics-manifests");
    tree_write_index(tree, "./world//t.json");
    const process *run = import_to(tree, document);
    assert_quiet(run);
    assert_lacks(run->out, "index");
}

TEST(importing_again_replaces_only_what_changed) {
    scratch tree = tileset_on("t.png");
    assert_quiet(run_import(tree, "in.tsx"));
    assert_contains(run_import(tree, "in.tsx")->out,
                    "unchanged graphics/out.sheet.png\nunchanged graphics/out.json\n");
    replace_in_document(tree, "{\n  ", "\xEF\xBB\xBF{\r\n\t");
    write_marked_png(tree, "t.png", 8, 4, 1);
    assert_quiet(run_import(tree, "in.tsx"));
    assert_int_equal(cell_pixel(bake_imported(tree, "t"), 0, 0, 0), MARKED(0, 0, 1));
}

TEST(a_file_that_the_command_did_not_write_needs_force) {
    const char *const names[] = {"graphics/out.json", "graphics/out.sheet.png"};
    for (int i = 0; i < 2; i++) {
        scratch tree = tileset_on("t.png");
        scratch_write(tree, names[i], "mine");
        const process *run = run_import(tree, "in.tsx");
        assert_status(run, 1);
        assert_contains(run->err, scratch_format("%s: error: ", names[i]));
        assert_contains(run->err, "--force");
        assert_string_equal(scratch_read(tree, names[i], NULL), "mine");
        assert_false(scratch_exists(tree, names[1 - i]));
        assert_quiet(run_import(tree, "in.tsx", "--force"));
        assert_int_equal(bake_imported(tree, "t")->grid.columns, 2);
    }
}

TEST(an_edited_document_or_sheet_needs_force) {
    scratch tree = tileset_on("t.png");
    assert_quiet(run_import(tree, "in.tsx"));
    replace_in_document(tree, "_ms\": 250", "_ms\": 251");
    const process *run = run_import(tree, "in.tsx");
    assert_status(run, 1);
    assert_contains(run->err, "has been edited since manifestc wrote it");
    assert_contains(scratch_read(tree, "graphics/out.json", NULL), "_ms\": 251");

    assert_quiet(run_import(tree, "in.tsx", "--force"));
    write_marked_png(tree, "graphics/out.sheet.png", 8, 4, 5);
    assert_status(run_import(tree, "in.tsx"), 1);
    assert_int_equal(cell_pixel(bake_imported(tree, "t"), 0, 0, 0), MARKED(0, 0, 5));
}

TEST(not_even_force_replaces_a_source) {
    scratch tree = tileset_on("graphics/out.sheet.png");
    scratch_write_json(tree, "graphics/out.json",
                       "{'tilewidth': 4, 'tileheight': 4, 'image': 'out.sheet.png',"
                       " 'transparentcolor': '#000000'}");
    const process *run = run_import(tree, "graphics/out.json", "--force");
    assert_status(run, 1);
    assert_contains(run->err, "out.json: error: this file is one of the command's own sources");
    assert_contains(scratch_read(tree, "graphics/out.json", NULL), "tilewidth");

    scratch_rename(tree, "graphics/out.json", "graphics/in.json");
    run = run_import(tree, "graphics/in.json", "--force");
    assert_status(run, 1);
    assert_contains(run->err, "out.sheet.png: error: this file is one of the command's own");
    assert_false(scratch_exists(tree, "graphics/out.json"));
}

TEST(an_output_that_cannot_be_a_document_is_refused) {
    scratch tree = tileset_on("t.png");
    scratch_make_folder(tree, "graphics/folder.json");
    const char *const *paths = WORDS("graphics/t.txt", "graphics/graphics-manifests.json",
                                     "graphics/a:b.json", "graphics/folder.json", "/");
    for (; *paths; paths++) {
        const process *run = import_to(tree, *paths);
        assert_status(run, 1);
        assert_contains(run->err, scratch_format("%s: error: ", *paths));
    }
    assert_false(scratch_exists(tree, "graphics/folder.sheet.png"));
    assert_contains(import_to(tree, "t.png/t.json")->err, "Not a directory [write-failed]");
}

TEST(a_wrong_option_is_a_usage_error) {
    static const char *const cases[][2] = {
        {"--namespace", "Art"}, {"--name", "a b"},     {"--shader", "plain"},
        {"--pivot", "0.5"},     {"--pivot", "0,1.5"},  {"--pivot", "nan,0"},
        {"--duration", "0"},    {"--duration", "1.5"}, {"--duration", "4294967296"},
        {"--border", "3"},      {"--border", "128"},
    };
    scratch tree = scratch_new();
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const process *run = run_manifestc(tree, "pack", ".", OUTPUT, cases[i][0], cases[i][1]);
        assert_status(run, 2);
        assert_contains(run->err, scratch_format("%s takes ", cases[i][0]));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_document_is_plain_compact_and_passes_check),
        cmocka_unit_test(paths_start_at_the_nearest_graphics_folder),
        cmocka_unit_test(an_image_is_recognised_through_a_linked_graphics_folder),
        cmocka_unit_test(an_image_whose_path_a_document_cannot_say_is_copied),
        cmocka_unit_test(a_document_outside_graphics_works_once_it_is_moved_there),
        cmocka_unit_test(the_user_is_told_how_to_list_the_document_until_an_index_does),
        cmocka_unit_test(importing_again_replaces_only_what_changed),
        cmocka_unit_test(a_file_that_the_command_did_not_write_needs_force),
        cmocka_unit_test(an_edited_document_or_sheet_needs_force),
        cmocka_unit_test(not_even_force_replaces_a_source),
        cmocka_unit_test(an_output_that_cannot_be_a_document_is_refused),
        cmocka_unit_test(a_wrong_option_is_a_usage_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

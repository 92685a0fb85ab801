/* Sources of the wrong kind, cut or damaged, and the rules for names. */
#include "compiler/import/import.h"
#include "compiler/sources/model/names.h"
#include "tests/compiler/import/imported.h"

#include <unistd.h>

TEST(names_are_made_valid_by_fixed_rules) {
    static const char *const cases[][2] = {
        {"walk_2-a", "walk_2-a"},
        {"a--b_", "a--b_"},
        {"WalkLeft", "walkleft"},
        {"  Blob (only Yellow) ", "blob-only-yellow"},
        {"_hit - hard", "hit-hard"},
        {"Forêt d’été", "foret-d-ete"},
        {"Fore\xCC\x82t", "foret"},
        {"Straße Œuf Łódź ſÿÀ", "strasse-oeuf-lodz-sya"},
        {"歩く 2", "u6b69u304f-2"},
        {"a\xFF"
         "b",
         "a-b"},
        {"?!", ""},
    };
    kiln_arena arena = {0};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_string_equal(name_from_text(&arena, cases[i][0]), cases[i][1]);
    }
    kiln_arena_free(&arena);
}

/* The first error's code and message, or "" after writing a document. */
static const char *import_text(scratch tree, const char *bytes, size_t size) {
    import_options options = {.source = scratch_path(tree, "in"),
                              .document = scratch_path(tree, "graphics/out.json"),
                              .name_space = "art"};
    scratch_write_bytes(tree, "in", bytes, size);
    report *report = report_create(NULL);
    draft *draft = draft_create(&options, report);
    import_read_file(draft);
    import_result result;
    const char *first = import_write(draft, &result) ? "" : NULL;
    diagnostics found = report_finish(report);
    for (const diagnostic *item = found.items; !first && item < found.items + found.count; item++) {
        if (item->severity == SEVERITY_ERROR) {
            first = scratch_format("%s: %s", code_table[item->code].name, item->message);
        }
    }
    draft_destroy(draft);
    report_destroy(report);
    require(first, "failed without an error");
    return first;
}

#define assert_verdict(literal, part)                                                              \
    assert_contains(import_text(scratch_new(), literal, sizeof literal - 1), part)

TEST(other_kinds_of_file_are_named) {
    assert_verdict("", "holds no text");
    assert_verdict("\x89PNG", "neither XML nor a JSON object");
    assert_verdict("\x80\x01\0\0\xE0\xA5\x01\0", "cannot read the Aseprite file");
    assert_verdict("version https://git-lfs.github.com/spec/v1", "Git LFS pointer");
    assert_verdict("\xFF\xFE<\0t\0", "UTF-16");
    assert_verdict("<map/>", "a Tiled map");
    assert_verdict("{\"layers\": [], \"tilesets\": [], \"tilewidth\": 1}", "a Tiled map");
    assert_verdict("<svg/>", "found <svg>");
    assert_verdict("{}", "neither a tileset's");
    assert_verdict("<tileset/>", "names no image");
    assert_verdict("<tileset><image><data/></image></tileset>", "embedded");
    assert_verdict("<tileset><tile id='0'><image source='a.png'/></tile></tileset>",
                   "image collection");
}

TEST(a_texturepacker_file_gives_sprites_with_their_own_pivots) {
    scratch tree = scratch_new();
    write_marked_png(tree, "p.png", 8, 8, 0);
    scratch_write_json(
        tree, "p.json",
        "{'frames': {'a': {'frame': {'x': 1, 'y': 2, 'w': 2, 'h': 3}, 'rotated': true},"
        "'b': {'frame': {'x': 4, 'y': 4, 'w': 2, 'h': 2}, 'pivot': {'x': 0, 'y': 0.5}}}}");
    assert_quiet(run_import(tree, "p.json"));
    const kiln_sheet_info *a = bake_imported(tree, "a");
    assert_int_equal(cell_pixel(a, 0, 0, 0), MARKED(3, 2, 0));
    assert_true(a->pivot_x == 0.5f && a->pivot_y == 1);
    assert_true(imported_sheet("b")->pivot_x == 0 && imported_sheet("b")->pivot_y == 0.5f);
}

TEST(a_single_image_is_a_sprite_where_it_lies) {
    scratch tree = scratch_new();
    write_marked_png(tree, "graphics/Door 2.png", 3, 5, 0);
    assert_quiet(run_import(tree, "graphics/Door 2.png"));
    const kiln_sheet_info *door = bake_imported(tree, "door-2");
    assert_string_equal(door->image.text, "graphics/Door 2.png");
    assert_true(door->grid.frame_width == 3 && door->grid.frame_height == 5);
}

TEST(input_past_a_limit_is_refused) {
    scratch tree = scratch_new();
    const char *deep = "<tileset>";
    for (int i = 0; i < 64; i++) {
        deep = scratch_format("%s<a>", deep);
    }
    assert_contains(import_text(tree, deep, strlen(deep)),
                    "limit: elements are nested more than 64");
    assert_verdict("<!DOCTYPE tileset [<!ENTITY a 'b'>]><tileset name='&a;'/>",
                   "xml-syntax: a DOC");

    scratch_write(tree, "big.tsx", "<tileset/>");
    assert_int_equal(truncate(scratch_path(tree, "big.tsx"), (64 << 20) + 1), 0);
    assert_refused(tree, run_import(tree, "big.tsx"), "the limit is 64 MiB");
}

static const char *const samples[] = {
    "<tileset name='t' tilewidth='2' tileheight='2' margin='1' spacing='1' columns='2'>"
    "<tileoffset x='-1' y='1'/><image source='i.png' trans='010100' width='8' height='8'/>"
    "<tile id='1' probability='2'><animation><frame tileid='2' duration='5'/></animation></tile>"
    "<wangsets><wangset name='a' type='mixed'><wangcolor name='c' color='#102030' tile='1'/>"
    "<wangtile tileid='1' wangid='1,1,1,0,0,0,0,0'/></wangset><wangset name='b'>"
    "<wangcornercolor probability='1'/><wangtile tileid='3' wangid='0x10'/></wangset>"
    "</wangsets></tileset>",
    "{'frames': {'a 0': {'frame': {'x': 1, 'y': 1, 'w': 2, 'h': 2}, 'duration': 5,"
    "'spriteSourceSize': {'x': 1, 'y': 0, 'w': 2, 'h': 2}, 'sourceSize': {'w': 3, 'h': 3}},"
    "'a 1': {'frame': {'x': 4, 'y': 4, 'w': 3, 'h': 3}, 'duration': 5}}, 'meta': {'image': 'i.png',"
    "'frameTags': [{'name': 'a', 'from': 0, 'to': 1, 'direction': 'pingpong', 'repeat': '3'}],"
    "'slices': [{'keys': [{'frame': 0, 'bounds': {'x': 1, 'y': 1, 'w': 1, 'h': 1},"
    "'pivot': {'x': 1, 'y': 1}}]}]}}",
    "{'textures': [{'image': 'i.png', 'frames': [{'filename': 'a/b_1.png', 'rotated': true,"
    "'frame': {'x': 1, 'y': 1, 'w': 2, 'h': 3}, 'anchor': {'x': 0.5, 'y': 1},"
    "'spriteSourceSize': {'x': 1, 'y': 0, 'w': 2, 'h': 3}, 'sourceSize': {'w': 4, 'h': 3}},"
    "{'filename': 'c', 'frame': {'x': 4, 'y': 4, 'w': 3, 'h': 3},"
    "'scale9Borders': {'x': 1, 'y': 1, 'w': 1, 'h': 1}}]}]}",
};

TEST(a_source_cut_at_any_length_is_an_error) {
    scratch tree = scratch_new();
    write_marked_png(tree, "i.png", 8, 8, 0);
    for (size_t i = 0; i < 3; i++) {
        const char *text = json_quotes(samples[i]);
        for (size_t size = 0; size <= strlen(text); size++) {
            assert_int_equal(*import_text(tree, text, size) == '\0', size == strlen(text));
        }
    }
}

TEST(a_damaged_source_gives_an_error_or_a_document_that_passes_check) {
    uint64_t seed = 8;
    scratch tree = scratch_new();
    write_marked_png(tree, "i.png", 8, 8, 0);
    tree_write_index(tree, "out.json");
    int written = 0;
    for (int round = 0; round < 240; round++) {
        char *text = json_quotes(samples[round % 3]);
        char *at = text + random_below(&seed, (uint32_t)strlen(text));
        char *digit = round % 4 < 2 ? strpbrk(at, "0123456789") : NULL;
        *(digit ? digit : at) = "01349-x\""[random_below(&seed, 8)];
        if (!*import_text(tree, text, strlen(text))) {
            assert_status(run_manifestc(tree, "check", "."), 0);
            written++;
        }
    }
    assert_in_range(written, 20, 220);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_are_made_valid_by_fixed_rules),
        cmocka_unit_test(other_kinds_of_file_are_named),
        cmocka_unit_test(a_texturepacker_file_gives_sprites_with_their_own_pivots),
        cmocka_unit_test(a_single_image_is_a_sprite_where_it_lies),
        cmocka_unit_test(input_past_a_limit_is_refused),
        cmocka_unit_test(a_source_cut_at_any_length_is_an_error),
        cmocka_unit_test(a_damaged_source_gives_an_error_or_a_document_that_passes_check),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

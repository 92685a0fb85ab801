/* What a second build does again, and that its bytes are those of a first. */
#include "tests/compiler/art/arts.h"

typedef struct effort {
    uint32_t decoded, pages, reused;
} effort;

static effort rebuild(scratch tree) {
    compile_result result =
        compile(&(compile_options){.root = tree.path, .output = scratch_path(tree, OUTPUT)});
    effort spent = {result.decoded_count, result.contents.image_count, result.output.reused_count};
    bool ok = result.ok;
    compile_free(&result);
    assert_true(ok);
    return spent;
}

static void assert_as_if_new(scratch tree) {
    baked warm = {.said = ""};
    warm.bytes = scratch_read(tree, OUTPUT, &warm.size);
    assert_same_bytes(warm, bake_with(tree, (compile_options){.no_cache = true, .jobs = 1}));
}

TEST(only_a_changed_source_is_decoded) {
    scratch tree = art_tree("'sources': [{'folder': 'f'}, {'file': 'a.ase'}]");
    write_frames(tree, "a.ase", WORDS("r.", ".g"));
    write_picture(tree, "f/b.png", "b");
    write_picture(tree, "f/c.png", "y");
    assert_int_equal(rebuild(tree).decoded, 3);
    effort idle = rebuild(tree);
    assert_true(idle.decoded == 0 && idle.reused == 1);

    write_picture(tree, "f/b.png", "bbb/b.b");
    effort repaint = rebuild(tree);
    assert_true(repaint.decoded == 1 && repaint.reused == 0);
    assert_as_if_new(tree);

    scratch_rename(tree, "graphics/f/c.png", "graphics/f/d.png");
    assert_int_equal(rebuild(tree).decoded, 0);
    assert_as_if_new(tree);
}

TEST(a_damaged_old_page_costs_only_time) {
    scratch tree = art_tree("'sources': [{'folder': 'f'}]");
    write_noise(tree, "f/a.png", 40, 40, 1);
    baked first = bake_cleanly(tree);
    char *bytes = (char *)first.bytes;
    bytes[baked_image(first, "atlas:t/0")->payload.offset + 100] ^= 1;
    scratch_write_bytes(tree, OUTPUT, bytes, first.size);
    assert_int_equal(rebuild(tree).decoded, 1);
    assert_as_if_new(tree);
}

TEST(any_edits_give_the_bytes_of_a_first_build) {
    static const char *const settings[] = {"", "'texture_options': {'premultiply': true},",
                                           "'texture_options': {'bleed': false},",
                                           "'texture_options': {'extrude': 4},", "'atlas': false,"};
    uint64_t seed = 7;
    scratch tree = art_tree("");
    write_noise(tree, "f/kept.png", 9, 9, 0);
    for (int step = 0; step < 60; step++) {
        if (step % 6 == 0) {
            write_art(tree,
                      scratch_format("%s 'sources': [{'folder': 'f'}]", settings[step / 6 % 5]));
        }
        const char *name =
            scratch_format("f/%c_%u.png", 'a' + random_below(&seed, 2), random_below(&seed, 4));
        int side = 1 + (int)random_below(&seed, 4) * 5;
        write_noise(tree, name, side, side + 1, random_below(&seed, 3));
        if (random_below(&seed, 5) == 0) {
            scratch_remove(tree, scratch_format("graphics/%s", name));
        }
        assert_true(rebuild(tree).decoded <= 1 || step % 6 == 0);
        assert_as_if_new(tree);
    }
}

/* A row and a column that are as long as a page cannot share one, and each takes little memory. */
static void write_line(scratch tree, uint32_t number, int thickness) {
    scratch_write_solid_png(tree, scratch_format("graphics/%u.png", number),
                            number % 2 ? 4092 : thickness, number % 2 ? thickness : 4092,
                            number << 24 | 255);
}

static void write_corner(scratch tree, uint32_t number, uint32_t side) {
    aseprite *file = aseprite_new((aseprite_canvas){16, 16});
    uint32_t layer = aseprite_add_layer(file, (aseprite_layer){"ink"});
    aseprite_add_cel(
        file, (aseprite_cel){layer, .fill = number << 16 | 255, .width = side, .height = side});
    aseprite_write(file, tree, scratch_format("graphics/%u-corner.ase", number));
}

TEST(a_repaint_of_another_size_changes_only_its_own_page) {
    scratch tree = art_tree("'sources': [{'file': '*'}]");
    for (uint32_t i = 0; i < 6; i++) {
        write_line(tree, i, 2);
        write_corner(tree, i, 3);
    }
    uint32_t pages = rebuild(tree).pages;
    assert_true(pages >= 6);
    for (uint32_t i = 0; i < 6; i++) {
        write_corner(tree, i, 11);
        effort spent = rebuild(tree);
        assert_true(spent.decoded == 1 && spent.pages == pages && spent.reused == pages - 1);
    }
    assert_as_if_new(tree);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_a_changed_source_is_decoded),
        cmocka_unit_test(a_damaged_old_page_costs_only_time),
        cmocka_unit_test(any_edits_give_the_bytes_of_a_first_build),
        cmocka_unit_test(a_repaint_of_another_size_changes_only_its_own_page),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

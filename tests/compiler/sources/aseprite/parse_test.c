#include "tests/compiler/sources/aseprite/art.h"

#include <math.h>

static const char *shown(ase_properties properties) {
    const char *text = "";
    for (uint32_t i = 0; i < properties.count; i++) {
        const ase_property *at = &properties.items[i];
        const char *const values[] = {
            [ASE_BOOL] = at->integer ? "true" : "false",
            [ASE_INTEGER] = scratch_format("%lld", (long long)at->integer),
            [ASE_NUMBER] = scratch_format("%.2f", at->number),
            [ASE_TEXT] = scratch_format("'%s'", at->text),
            [ASE_LIST] = scratch_format("[%s]", shown(at->members)),
            [ASE_MAP] = scratch_format("{%s}", shown(at->members)),
        };
        text = scratch_format("%s%s%s%s%s", text, i ? " " : "", at->name, *at->name ? "=" : "",
                              values[at->type]);
    }
    return text;
}

static const char *read_back(const aseprite_property *properties) {
    aseprite *art = aseprite_new((aseprite_canvas){1, 1, .user.properties = properties});
    return shown(art_parse(art)->user.properties);
}

TEST(integers_of_each_width_keep_their_sign) {
    const char *const expected[] = {"n=-2", "n=254",        "n=-2", "n=65534",
                                    "n=-2", "n=4294967294", "n=-2", "n=18446744073709551616.00"};
    for (int i = 0; i < 8; i++) {
        assert_string_equal(read_back(ASEPRITE_PROPERTIES({"n", ASEPRITE_INT8 + i, -2})),
                            expected[i]);
    }
}

TEST(the_other_plain_properties_have_their_types) {
    assert_string_equal(
        read_back(ASEPRITE_PROPERTIES(
            {"a", ASEPRITE_BOOL, 7}, {"b", ASEPRITE_FIXED, .number = -1.25},
            {"c", ASEPRITE_FLOAT, .number = 0.5}, {"d", ASEPRITE_DOUBLE, .number = 1e10},
            {"e", ASEPRITE_DOUBLE, .number = NAN}, {"f", ASEPRITE_STRING, .text = "é\n\xFF"})),
        "a=true b=-1.25 c=0.50 d=10000000000.00 e='NaN' f='é\n\\xFF'");
    assert_string_equal(
        read_back(ASEPRITE_PROPERTIES({"id", ASEPRITE_UUID, .text = "0123456789ABCDEz"})),
        "id='30313233-3435-3637-3839-41424344457a'");
}

TEST(properties_nest) {
    const aseprite_property *same =
        ASEPRITE_PROPERTIES({.type = ASEPRITE_UINT8, 1}, {.type = ASEPRITE_UINT8, 2});
    const aseprite_property *mixed = ASEPRITE_PROPERTIES(
        {.type = ASEPRITE_VECTOR, .members = same}, {.type = ASEPRITE_POINT, .geometry = {-1, 2}},
        {.type = ASEPRITE_SIZE, .geometry = {3, 4}}, {.type = ASEPRITE_VECTOR});
    const aseprite_property *map = ASEPRITE_PROPERTIES(
        {"v", ASEPRITE_VECTOR, .members = mixed}, {"r", ASEPRITE_RECT, .geometry = {5, 6, 7, 8}});
    assert_string_equal(read_back(ASEPRITE_PROPERTIES({"m", ASEPRITE_MAP, .members = map})),
                        "m={v=[[1 2] {x=-1 y=2} {width=3 height=4} []] "
                        "r={x=5 y=6 width=7 height=8}}");
}

TEST(an_extensions_properties_are_not_the_artists) {
    aseprite *art = aseprite_new((aseprite_canvas){1, 1});
    aseprite_user user = {.properties = ASEPRITE_PROPERTIES({"on", ASEPRITE_BOOL, 1}),
                          .extension = aseprite_add_extension(art, "maker/tool")};
    aseprite_add_layer(art, (aseprite_layer){.user = user});
    ase_user_data found = art_parse(art)->layers.items[0].user;
    assert_string_equal(shown(found.properties), "");
    assert_string_equal(shown(found.extensions), "maker/tool={on=true}");
}

TEST(user_data_goes_to_what_came_before_it) {
    aseprite *art = aseprite_new((aseprite_canvas){1, 1, .user = {"file", 0x01020304}});
    const aseprite_user tiles[] = {{0}, {"tile"}};
    aseprite_add_tileset(art, (aseprite_tileset){"", 1, 1, "./r", {"tileset"}, tiles});
    aseprite_add_layer(art, (aseprite_layer){.user.text = "layer"});
    aseprite_add_layer(art, (aseprite_layer){0});
    const uint8_t text[] = {1, 0, 0, 0, 3, 0, 'c', 'e', 'l'};
    aseprite_add_chunk(art, 0, 0x7777, "new", 3);
    aseprite_add_chunk(art, 0, 0x2020, text, sizeof text);
    aseprite_add_cel(art, (aseprite_cel){0});
    aseprite_add_chunk(art, 0, 0x2006, (uint8_t[36]){0}, 36);
    aseprite_add_chunk(art, 0, 0x2020, text, sizeof text);
    aseprite_add_slice(art, (aseprite_slice){.user.text = "slice"});
    aseprite_add_tag(art, (aseprite_tag){0});
    aseprite_add_tag(art, (aseprite_tag){.user.text = "tag"});

    const ase_file *file = art_parse(art);
    assert_string_equal(file->user.text, "file");
    assert_memory_equal(file->user.color, "\1\2\3\4", 4);
    assert_string_equal(file->tilesets.items[0].user.text, "tileset");
    assert_string_equal(file->tilesets.items[0].tiles.items[1].text, "tile");
    assert_string_equal(file->layers.items[0].user.text, "layer");
    assert_string_equal(file->layers.items[1].user.text, "");
    assert_string_equal(file->frames[0].cels.items[0].user.text, "cel");
    assert_string_equal(file->slices.items[0].user.text, "slice");
    assert_string_equal(file->tags.items[0].user.text, "");
    assert_string_equal(file->tags.items[1].user.text, "tag");
}

TEST(frames_have_durations_and_tags_end_within_them) {
    aseprite *art = aseprite_new((aseprite_canvas){1, 1});
    aseprite_set_duration(art, 1, 0);
    aseprite_set_duration(art, 2, 65535);
    aseprite_add_tag(art, (aseprite_tag){"walk", 0, 1, ASE_PING_PONG_REVERSE, 300});
    aseprite_add_tag(art, (aseprite_tag){"walk", 1, 9});
    const ase_file *file = art_parse(art);
    assert_int_equal(file->frame_count, 3);
    assert_int_equal(file->frames[1].duration_ms, 100); /* the header's */
    assert_int_equal(file->frames[2].duration_ms, 65535);
    const ase_tag *tags = file->tags.items;
    assert_true(tags[0].last == 1 && tags[0].direction == ASE_PING_PONG_REVERSE);
    assert_int_equal(tags[0].repeat, 300);
    assert_string_equal(tags[1].name, "walk");
    assert_true(tags[1].first == 1 && tags[1].last == 2 && tags[1].repeat == 0);
}

TEST(a_slices_key_holds_until_the_next) {
    aseprite *art = aseprite_new((aseprite_canvas){1, 1});
    aseprite_add_slice(
        art, (aseprite_slice){"hit", ASEPRITE_KEYS({1, {-1, 2, 8, 9}, {1, 2, 3, 4}, true, -5, 6},
                                                   {3}, {4, {0, 0, 2, 2}})});
    const ase_slice *slice = art_parse(art)->slices.items;
    const int expected[] = {-1, 0, 0, -1, 2, 2};
    for (uint32_t frame = 0; frame < 6; frame++) {
        assert_ptr_equal(ase_slice_at(slice, frame),
                         expected[frame] < 0 ? NULL : &slice->keys[expected[frame]]);
    }
    const ase_slice_key *key = slice->keys;
    assert_memory_equal(&key->bounds, (&(ase_box){-1, 2, 8, 9}), sizeof(ase_box));
    assert_memory_equal(&key->center, (&(ase_box){1, 2, 3, 4}), sizeof(ase_box));
    assert_true(key->has_pivot && key->pivot_x == -5 && key->pivot_y == 6);
}

TEST(layers_know_their_groups) {
    const uint32_t depths[] = {0, 1, 2, 1, 0, 1};
    const uint32_t parents[] = {ASE_NONE, 0, 1, 0, ASE_NONE, 4};
    const uint32_t positions[] = {0, 0, 0, 1, 1, 0};
    aseprite *art = aseprite_new((aseprite_canvas){1, 1});
    for (uint32_t i = 0; i < 6; i++) {
        aseprite_add_layer(art, (aseprite_layer){"", ASE_LAYER_GROUP, depths[i]});
    }
    const ase_layer *layers = art_parse(art)->layers.items;
    for (uint32_t i = 0; i < 6; i++) {
        assert_int_equal(layers[i].parent, parents[i]);
        assert_int_equal(layers[i].position, positions[i]);
    }
}

TEST(a_frame_may_have_more_chunks_than_its_old_count_holds) {
    aseprite *art = aseprite_new((aseprite_canvas){1, 1});
    for (uint32_t i = 0; i < 70000; i++) {
        aseprite_add_chunk(art, 0, 0x2017, NULL, 0);
    }
    aseprite_add_layer(art, (aseprite_layer){"last"});
    assert_string_equal(art_parse(art)->layers.items[0].name, "last");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(integers_of_each_width_keep_their_sign),
        cmocka_unit_test(the_other_plain_properties_have_their_types),
        cmocka_unit_test(properties_nest),
        cmocka_unit_test(an_extensions_properties_are_not_the_artists),
        cmocka_unit_test(user_data_goes_to_what_came_before_it),
        cmocka_unit_test(frames_have_durations_and_tags_end_within_them),
        cmocka_unit_test(a_slices_key_holds_until_the_next),
        cmocka_unit_test(layers_know_their_groups),
        cmocka_unit_test(a_frame_may_have_more_chunks_than_its_old_count_holds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "tests/compiler/bake/baked.h"

#include <fcntl.h>
#include <sys/stat.h>

#define IMAGE_COUNT 24

static scratch empty_tree(void) {
    scratch tree = scratch_new();
    scratch_write_json(tree, "graphics/graphics-manifests.json",
                       "{'version': '2.0', 'manifests': []}");
    return tree;
}

static scratch tree_of_noise(void) {
    scratch tree = empty_tree();
    for (int i = 0; i < IMAGE_COUNT; i++) {
        write_noise(tree, scratch_format("%d.png", i), 1 + i * 7 % 40, 1 + i * 5 % 30, i);
    }
    return tree;
}

static baked bake_afresh(scratch tree) {
    return bake_with(tree, (compile_options){.no_cache = true});
}

TEST(level_0_is_the_source_and_the_chain_ends_in_one_pixel) {
    scratch tree = empty_tree();
    const uint8_t *pixels = write_noise(tree, "a.png", 21, 6, 1);
    for (kiln_codec codec = KILN_CODEC_LZ4; codec <= KILN_CODEC_NONE; codec++) {
        baked result = bake_with(tree, (compile_options){.codec = codec});
        const kiln_image_info *image = baked_image(result, "graphics/a.png");
        assert_int_equal(image->payload.codec, codec);
        assert_int_equal(image->alpha, KILN_ALPHA_STRAIGHT);
        assert_int_equal(image->level_count, 5);
        assert_memory_equal(baked_level(result, "graphics/a.png", 0).pixels, pixels, 21 * 6 * 4);
    }
}

TEST(mips_keep_the_image_upright) {
    scratch tree = empty_tree();
    const uint8_t column[] = {255, 0, 0, 255, 55, 0, 0, 255, 0, 0, 200, 255, 0, 0, 100, 255};
    scratch_write_png(tree, "graphics/a.png", 1, 4, column);
    baked result = bake_cleanly(tree);
    assert_int_equal(baked_image(result, "graphics/a.png")->alpha, KILN_ALPHA_OPAQUE);
    assert_memory_equal(baked_level(result, "graphics/a.png", 1).pixels,
                        ((uint8_t[]){155, 0, 0, 255, 0, 0, 150, 255}), 8);
    assert_memory_equal(baked_level(result, "graphics/a.png", 2).pixels,
                        ((uint8_t[]){78, 0, 75, 255}), 4);
}

TEST(equal_images_share_a_payload_and_a_content_hash) {
    scratch tree = empty_tree();
    write_noise(tree, "a.png", 64, 64, 1);
    size_t alone = bake_cleanly(tree).size;
    write_noise(tree, "z.png", 64, 64, 1);
    assert_in_range(bake_cleanly(tree).size, alone, alone + 256);

    write_noise(tree, "m.png", 64, 64, 2);
    baked result = bake_afresh(tree);
    const kiln_image_info *first = baked_image(result, "graphics/a.png");
    const kiln_image_info *same = baked_image(result, "graphics/z.png");
    const kiln_image_info *other = baked_image(result, "graphics/m.png");
    assert_true(first->payload.offset == same->payload.offset);
    assert_true(first->content_hash == same->content_hash);
    assert_true(first->payload.offset != other->payload.offset);
    assert_true(first->content_hash != other->content_hash);
}

TEST(the_content_hash_follows_the_shape_and_not_the_codec) {
    scratch tree = empty_tree();
    scratch_write_solid_png(tree, "graphics/wide.png", 2, 1, 0x102030FF);
    scratch_write_solid_png(tree, "graphics/tall.png", 1, 2, 0x102030FF);
    baked packed = bake_cleanly(tree);
    baked plain = bake_with(tree, (compile_options){.codec = KILN_CODEC_NONE});
    uint64_t hash = baked_image(packed, "graphics/wide.png")->content_hash;
    assert_true(hash == baked_image(plain, "graphics/wide.png")->content_hash);
    assert_true(hash != baked_image(packed, "graphics/tall.png")->content_hash);
}

TEST(the_bytes_do_not_depend_on_the_job_count) {
    scratch tree = tree_of_noise();
    baked first = bake_with(tree, (compile_options){.jobs = 1});
    for (uint32_t jobs = 2; jobs <= 64; jobs *= 2) {
        assert_same_bytes(first,
                          bake_with(tree, (compile_options){.jobs = jobs, .no_cache = true}));
    }
}

static void count_up(void *user, uint32_t done, uint32_t total) {
    uint32_t *in_order = user;
    *in_order += done == *in_order + 1 && total == IMAGE_COUNT;
}

TEST(progress_counts_each_image_once) {
    uint32_t in_order = 0;
    bake_with(tree_of_noise(),
              (compile_options){.jobs = 4, .progress = count_up, .user = &in_order});
    assert_int_equal(in_order, IMAGE_COUNT);
}

TEST(check_refuses_the_images_that_build_does) {
    scratch tree = tree_of_noise();
    size_t size;
    char *png = scratch_read(tree, "graphics/3.png", &size);
    scratch_write_bytes(tree, "graphics/3.png", png, size / 2);
    assert_diagnosed(tree, "invalid-image 3.png", "cut short");
    png[size / 2] ^= 1;
    scratch_write_bytes(tree, "graphics/3.png", png, size);
    assert_diagnosed(tree, "invalid-image 3.png", "checksum");
    png[17] = 1;
    scratch_write_bytes(tree, "graphics/3.png", png, size);
    assert_diagnosed(tree, "limit 3.png", "16384");
    assert_false(scratch_exists(tree, OUTPUT));
}

TEST(one_run_reports_every_bad_image_and_a_bad_document_too) {
    scratch tree = tree_of_noise();
    tree_write_index(tree, "missing.json");
    scratch_write(tree, "graphics/1.png", "no picture");
    size_t size;
    const char *png = scratch_read(tree, "graphics/2.png", &size);
    scratch_write_bytes(tree, "graphics/2.png", png, size - 20);
    assert_int_equal(bake_afresh(tree).said_count, 3);
}

TEST(a_changed_image_is_the_only_one_decoded) {
    scratch tree = tree_of_noise();
    assert_int_equal(bake_cleanly(tree).reused, 0);
    assert_int_equal(bake_cleanly(tree).reused, IMAGE_COUNT);
    write_noise(tree, "5.png", 50, 50, 99);
    scratch_rename(tree, "graphics/6.png", "graphics/moved.png");
    scratch_remove(tree, "graphics/7.png");
    baked cached = bake_cleanly(tree);
    assert_int_equal(cached.reused, IMAGE_COUNT - 2);
    baked fresh = bake_afresh(tree);
    assert_int_equal(fresh.reused, 0);
    assert_same_bytes(cached, fresh);
}

TEST(an_edit_that_keeps_size_and_time_is_seen) {
    scratch tree = empty_tree();
    scratch_write_solid_png(tree, "graphics/a.png", 4, 4, 0x110000FF);
    const char *path = scratch_path(tree, "graphics/a.png");
    struct stat before;
    struct stat after;
    assert_int_equal(stat(path, &before), 0);
    bake_cleanly(tree);

    scratch_write_solid_png(tree, "graphics/a.png", 4, 4, 0x220000FF);
    utimensat(AT_FDCWD, path, (struct timespec[]){before.st_atim, before.st_mtim}, 0);
    assert_int_equal(stat(path, &after), 0);
    assert_int_equal(after.st_size, before.st_size);
    assert_memory_equal(&after.st_mtim, &before.st_mtim, sizeof after.st_mtim);
    assert_int_equal(baked_level(bake_cleanly(tree), "graphics/a.png", 0).pixels[0], 0x22);
}

TEST(other_options_or_another_codec_are_not_reused) {
    scratch tree = tree_of_noise();
    bake_cleanly(tree);
    tree_write_index(tree, "images.json");
    write_document(tree, "images.json", "image", "'images': {'9.png': {'premultiply': true}}");
    baked cached = bake_cleanly(tree);
    assert_int_equal(cached.reused, IMAGE_COUNT - 1);
    assert_same_bytes(cached, bake_afresh(tree));
    assert_int_equal(bake_with(tree, (compile_options){.codec = KILN_CODEC_NONE}).reused, 0);
}

TEST(a_damaged_payload_costs_only_its_own_image) {
    scratch tree = tree_of_noise();
    baked good = bake_cleanly(tree);
    char *copy = scratch_read(tree, OUTPUT, NULL);
    copy[baked_image(good, "graphics/9.png")->payload.offset + 9] ^= 1;
    scratch_write_bytes(tree, OUTPUT, copy, good.size);
    baked again = bake_cleanly(tree);
    assert_int_equal(again.reused, IMAGE_COUNT - 1);
    assert_same_bytes(again, good);
}

TEST(no_damage_to_the_previous_output_changes_the_next) {
    scratch tree = tree_of_noise();
    baked good = bake_cleanly(tree);
    uint64_t seed = 5;
    for (int round = 0; round < 60; round++) {
        char *copy = scratch_read(tree, OUTPUT, NULL);
        size_t at = random_below(&seed, round % 3 ? 2048 : good.size);
        copy[round % 3 == 1 ? good.size - 1 - at : at] ^= 0x40;
        scratch_write_bytes(tree, OUTPUT, copy, round % 5 ? good.size : at);
        assert_same_bytes(bake_cleanly(tree), good);
    }
    scratch_write(tree, OUTPUT, "something else");
    assert_same_bytes(bake_cleanly(tree), good);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(level_0_is_the_source_and_the_chain_ends_in_one_pixel),
        cmocka_unit_test(mips_keep_the_image_upright),
        cmocka_unit_test(equal_images_share_a_payload_and_a_content_hash),
        cmocka_unit_test(the_content_hash_follows_the_shape_and_not_the_codec),
        cmocka_unit_test(the_bytes_do_not_depend_on_the_job_count),
        cmocka_unit_test(progress_counts_each_image_once),
        cmocka_unit_test(check_refuses_the_images_that_build_does),
        cmocka_unit_test(one_run_reports_every_bad_image_and_a_bad_document_too),
        cmocka_unit_test(a_changed_image_is_the_only_one_decoded),
        cmocka_unit_test(an_edit_that_keeps_size_and_time_is_seen),
        cmocka_unit_test(other_options_or_another_codec_are_not_reused),
        cmocka_unit_test(a_damaged_payload_costs_only_its_own_image),
        cmocka_unit_test(no_damage_to_the_previous_output_changes_the_next),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

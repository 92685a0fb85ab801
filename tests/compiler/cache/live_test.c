/* The layout that `watch` keeps for a large catalogue. */
#include "compiler/os/jobs.h"
#include "tests/compiler/cache/rebuilds.h"

#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>

typedef struct session {
    scratch tree;
    compile_options options;
} session;

static void copy_file(scratch tree, const char *from, const char *to) {
    size_t size;
    const char *bytes = scratch_read(tree, from, &size);
    scratch_write_bytes(tree, to, bytes, size);
}

/* Large before it is compressed, and so live. Copies are far quicker to write than one large PNG.
 */
static scratch large_tree(void) {
    scratch tree = tree_sample();
    scratch_write_solid_png(tree, "graphics/sky.png", 256, 256, BLUE);
    for (int i = 0; i < 25; i++) {
        copy_file(tree, "graphics/sky.png", scratch_format("graphics/sky-%d.png", i));
    }
    return tree;
}

static session start(scratch tree) {
    return (session){tree, {.cache = cache_open(scratch_path(tree, OUTPUT), true), .live = true}};
}

static rebuilt save(session *work, uint32_t color) {
    scratch_write_solid_png(work->tree, "graphics/hero.png", 8, 4, color);
    return rebuild(work->tree, work->options);
}

static uint32_t hero_in(const kiln_catalogue *catalogue) {
    kiln_error error;
    const kiln_image_info *image =
        kiln_catalogue_find_image(catalogue, kiln_id_of("graphics/hero.png"), &error);
    uint8_t pixels[256] = {0};
    bool read = image &&
                kiln_catalogue_read_image(catalogue, image, pixels, kiln_image_size(image), &error);
    return read ? (uint32_t)pixels[0] << 24 | pixels[1] << 16 | pixels[2] << 8 | pixels[3] : 0;
}

static kiln_catalogue *open_output(scratch tree, const char *name) {
    kiln_error error;
    kiln_catalogue *catalogue =
        kiln_catalogue_open(&(kiln_catalogue_options){.path = scratch_path(tree, name)}, &error);
    assert_ok(catalogue, error);
    return catalogue;
}

static baked without_cache(scratch tree) {
    return rebuild(tree, (compile_options){.output = "fresh.kcat", .no_cache = true}).baked;
}

TEST(a_save_amends_the_file_and_an_open_catalogue_keeps_its_own_pixels) {
    session work = start(large_tree());
    assert_int_equal(save(&work, RED).output.outcome, BAKE_REPLACED);
    kiln_catalogue *old = open_output(work.tree, OUTPUT);
    rebuilt amended = save(&work, GREEN);
    assert_int_equal(amended.output.outcome, BAKE_AMENDED);
    assert_int_equal(hero_in(baked_catalogue(amended.baked)), GREEN);
    assert_int_equal(hero_in(old), RED);
    assert_true(kiln_catalogue_verify(old, NULL));
    kiln_release(old);
    assert_int_equal(save(&work, GREEN).output.outcome, BAKE_UNCHANGED);

    baked fresh = without_cache(work.tree);
    assert_status(run_manifestc(work.tree, "diff", OUTPUT, "fresh.kcat"), 0);
    assert_same_bytes(rebuild(work.tree, (compile_options){0}).baked, fresh);
    cache_close(work.options.cache);
}

TEST(a_small_catalogue_is_never_live) {
    session work = start(tree_sample());
    save(&work, RED);
    baked second = save(&work, GREEN).baked;
    assert_same_bytes(second, without_cache(work.tree));
    cache_close(work.options.cache);
}

TEST(a_failed_build_changes_no_byte) {
    session work = start(large_tree());
    baked good = save(&work, RED).baked;
    scratch_write(work.tree, "graphics/broken.png", "not one");
    rebuilt failed = save(&work, GREEN);
    assert_false(failed.baked.ok);
    assert_same_bytes(failed.baked, good);
    scratch_remove(work.tree, "graphics/broken.png");
    assert_int_equal(save(&work, GREEN).output.outcome, BAKE_AMENDED);
    cache_close(work.options.cache);
}

/* What a kill leaves: all that is written before the header. */
TEST(an_amendment_without_its_header_is_the_last_good_catalogue) {
    session work = start(large_tree());
    baked before = save(&work, RED).baked;
    baked torn = save(&work, GREEN).baked;
    memcpy((char *)torn.bytes, before.bytes, 384);
    assert_int_equal(hero_in(baked_catalogue(torn)), RED);
    scratch_write_bytes(work.tree, OUTPUT, torn.bytes, torn.size);
    assert_int_equal(hero_in(baked_catalogue(save(&work, GREEN).baked)), GREEN);
    cache_close(work.options.cache);
}

TEST(a_hard_link_keeps_what_it_had) {
    session work = start(large_tree());
    save(&work, RED);
    assert_int_equal(link(scratch_path(work.tree, OUTPUT), scratch_path(work.tree, "kept.kcat")),
                     0);
    save(&work, GREEN);
    kiln_catalogue *kept = open_output(work.tree, "kept.kcat");
    assert_int_equal(hero_in(kept), RED);
    kiln_release(kept);
    cache_close(work.options.cache);
}

TEST(the_file_stays_bounded) {
    session work = start(large_tree());
    uint32_t outcomes[3] = {0};
    write_noise(work.tree, ".0.png", 600, 600, 0);
    write_noise(work.tree, ".1.png", 600, 600, 1);
    for (int i = 0; i < 10; i++) {
        copy_file(work.tree, scratch_format("graphics/.%d.png", i % 2), "graphics/noise.png");
        rebuilt result = rebuild(work.tree, work.options);
        outcomes[result.output.outcome]++;
        assert_in_range(result.baked.size, 0, 12 << 20);
    }
    assert_true(outcomes[BAKE_AMENDED] >= 6 && outcomes[BAKE_REPLACED] >= 2);
    cache_close(work.options.cache);
}

typedef struct race {
    session work;
    const char *path;
    atomic_bool over;
    uint32_t opens, faults;
} race;

static void read_or_write(void *user, uint32_t role, uint32_t worker) {
    (void)worker;
    race *self = user;
    for (uint32_t i = 1; role == 0 && i <= 12; i++) {
        save(&self->work, i << 24 | 0xFF);
    }
    self->over = self->over || role == 0;
    for (uint32_t last = 0; !self->over; self->opens++) {
        kiln_catalogue *catalogue =
            kiln_catalogue_open(&(kiln_catalogue_options){.path = self->path}, NULL);
        uint32_t color = catalogue ? hero_in(catalogue) : 0;
        self->faults += color == 0 || color < last;
        last = color;
        kiln_release(catalogue);
    }
}

TEST(a_reader_always_finds_a_whole_catalogue) {
    race self = {start(large_tree())};
    self.path = scratch_path(self.work.tree, OUTPUT);
    save(&self.work, 0xFF);
    jobs_run(2, 2, read_or_write, &self);
    assert_true(self.opens > 0);
    assert_int_equal(self.faults, 0);
    cache_close(self.work.options.cache);
}

static void assert_same_frames(baked live, baked fresh) {
    for (int name = 'a'; name <= 'e'; name++) {
        const char *id = scratch_format("t:%c", name);
        bitmap got = baked_frame(live, id, 0);
        bitmap wanted = baked_frame(fresh, id, 0);
        assert_true(got.width == wanted.width && got.height == wanted.height);
        assert_memory_equal(got.pixels, wanted.pixels, bitmap_size(&wanted));
    }
}

TEST(a_large_page_stays_while_most_of_its_cells_do) {
    session work = start(art_tree("'sources': [{'folder': 'f'}]"));
    for (int name = 'a'; name <= 'e'; name++) {
        write_noise(work.tree, scratch_format("f/%c.png", name), 260, 250, (uint64_t)name);
    }
    uint64_t page = baked_image(rebuild(work.tree, work.options).baked, "atlas:t/0")->content_hash;
    write_noise(work.tree, "f/a.png", 20, 30, 1);
    baked live = rebuild(work.tree, work.options).baked;
    assert_int_equal(baked_image(live, "atlas:t/0")->content_hash, page);
    assert_in_range(baked_image(live, "atlas:t/1")->width, 20, 32);
    assert_same_frames(live, without_cache(work.tree));
    assert_same_bytes(rebuild(work.tree, (compile_options){0}).baked, without_cache(work.tree));

    for (int name = 'b'; name <= 'e'; name++) {
        write_noise(work.tree, scratch_format("f/%c.png", name), 9, 9, (uint64_t)name);
        live = rebuild(work.tree, work.options).baked;
        assert_same_frames(live, without_cache(work.tree));
    }
    assert_int_equal(kiln_catalogue_get_contents(baked_catalogue(live))->image_count, 1);
    cache_close(work.options.cache);
}

TEST(a_large_page_that_is_mostly_empty_keeps_its_name) {
    session work = start(art_tree("'sources': [{'folder': 'f'}]"));
    write_noise(work.tree, "f/a.png", 600, 4, 1);
    write_noise(work.tree, "f/b.png", 4, 600, 2);
    assert_in_range(baked_image(rebuild(work.tree, work.options).baked, "atlas:t/0")->height, 600,
                    700);
    assert_int_equal(rebuild(work.tree, work.options).output.outcome, BAKE_UNCHANGED);
    cache_close(work.options.cache);
}

/* ---- When it ends ---- */

static process *start_watch(scratch tree, const char *option) {
    process *watch = process_start(
        (command){WORDS(built_program("manifestc"), "watch", ".", "-o", OUTPUT, option),
                  .folder = tree.path});
    process_expect_line(watch, "wrote");
    return watch;
}

static baked output_of(scratch tree) {
    baked left = {.said = ""};
    left.bytes = scratch_read(tree, OUTPUT, &left.size);
    return left;
}

TEST(watch_leaves_the_bytes_of_build_when_it_is_stopped) {
    scratch tree = large_tree();
    process *watch = start_watch(tree, NULL);
    baked fresh = without_cache(tree);
    assert_true(output_of(tree).size > fresh.size);
    assert_int_equal(process_stop(watch, SIGINT), 0);
    assert_same_bytes(output_of(tree), fresh);
}

TEST(a_small_catalogue_loses_its_dead_cells_too) {
    scratch tree = art_tree("'sources': [{'folder': 'f'}]");
    scratch_write_solid_png(tree, "graphics/f/a.png", 520, 520, RED);
    write_picture(tree, "f/b.png", "rg");
    process *watch = start_watch(tree, NULL);
    write_picture(tree, "f/b.png", "gb");
    process_expect_line(watch, "wrote");
    baked fresh = without_cache(tree);
    assert_true(output_of(tree).size > fresh.size);
    assert_int_equal(process_stop(watch, SIGINT), 0);
    assert_same_bytes(output_of(tree), fresh);
}

TEST(what_another_build_wrote_meanwhile_stays) {
    scratch tree = large_tree();
    process *watch = start_watch(tree, NULL);
    baked other = rebuild(tree, (compile_options){.codec = KILN_CODEC_NONE}).baked;
    assert_int_equal(process_stop(watch, SIGINT), 0);
    assert_same_bytes(output_of(tree), other);
}

TEST(watch_allows_the_same_without_a_cache_and_ends_by_saying_what_build_refuses) {
    scratch tree = tree_sample();
    tree_write_shader(tree, "fx.json", "fx", "vec4(1)");
    process *watch = start_watch(tree, "--no-cache");
    assert_contains(watch->err, "[live-only]");
    assert_lacks(watch->err, "error:");
    baked allowed = output_of(tree);
    assert_int_equal(process_stop(watch, SIGINT), 0);
    assert_contains(watch->err, "error:");
    assert_same_bytes(output_of(tree), allowed);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_save_amends_the_file_and_an_open_catalogue_keeps_its_own_pixels),
        cmocka_unit_test(a_small_catalogue_is_never_live),
        cmocka_unit_test(a_failed_build_changes_no_byte),
        cmocka_unit_test(an_amendment_without_its_header_is_the_last_good_catalogue),
        cmocka_unit_test(a_hard_link_keeps_what_it_had),
        cmocka_unit_test(the_file_stays_bounded),
        cmocka_unit_test(a_reader_always_finds_a_whole_catalogue),
        cmocka_unit_test(a_large_page_stays_while_most_of_its_cells_do),
        cmocka_unit_test(a_large_page_that_is_mostly_empty_keeps_its_name),
        cmocka_unit_test(watch_leaves_the_bytes_of_build_when_it_is_stopped),
        cmocka_unit_test(a_small_catalogue_loses_its_dead_cells_too),
        cmocka_unit_test(what_another_build_wrote_meanwhile_stays),
        cmocka_unit_test(
            watch_allows_the_same_without_a_cache_and_ends_by_saying_what_build_refuses),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

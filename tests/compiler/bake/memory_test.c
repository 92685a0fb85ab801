/* Builds by real processes, under limits on their memory. */
#include "compiler/bake/budget.h"
#include "compiler/os/jobs.h"
#include "tests/compiler/bake/baked.h"

#include <stdatomic.h>

static void skip_under_a_sanitizer(void) {
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
    skip(); /* its shadow memory is past any limit */
#endif
}

/* Each image is `side` pixels square, in a file of a few bytes for every 128. */
static scratch tree_of(int count, uint32_t side) {
    scratch tree = scratch_new();
    tree_write_index(tree, "images.json");
    size_t size = 18 + (size_t)side * side / 128 * 2;
    uint8_t *tga = scratch_allocate(size);
    memcpy(tga, (uint8_t[18]){[2] = 11, [13] = side >> 8, [15] = side >> 8, 8}, 18);
    memset(tga + 18, 255, size - 18);
    const char *images = "";
    for (int i = 0; i < count; i++) {
        tga[19] = i;
        scratch_write_bytes(tree, scratch_format("graphics/%d.tga", i), tga, size);
        images = scratch_format("%s%s'%d.tga': {}", images, i ? "," : "", i);
    }
    write_document(tree, "images.json", "image", scratch_format("'images': {%s}", images));
    return tree;
}

/* `kind` is ulimit's option: 'v' for address space, or 'd' for data. */
static process *build_within(scratch tree, char kind, int mib, int jobs) {
    const char *script =
        scratch_format("ulimit -%c %d && exec \"$0\" build . -o " OUTPUT " --no-cache -j %d", kind,
                       mib << 10, jobs);
    return run_program_in(tree.path, "sh", "-c", script, built_program("manifestc"));
}

TEST(many_jobs_build_within_the_least_memory_that_one_needs) {
    skip_under_a_sanitizer();
    scratch one = tree_of(1, 2048);
    scratch many = tree_of(8, 2048);
    for (const char *kind = "vd"; *kind; kind++) {
        int enough = 256;
        for (int step = 128; step >= 4; step /= 2) {
            enough -= build_within(one, *kind, enough - step, 1)->status == 0 ? step : 0;
        }
        assert_status(build_within(many, *kind, enough + 4, 16), 0);
    }
}

TEST(jobs_that_do_not_fit_together_take_turns) {
    skip_under_a_sanitizer();
    assert_status(build_within(tree_of(6, 4096), 'v', 768, 16), 0);
}

TEST(a_lack_of_memory_is_reported_as_that_at_every_step) {
    skip_under_a_sanitizer();
    scratch tree = tree_of(1, 4096);
    for (int mib = 24; mib <= 160; mib += 17) {
        const process *build = build_within(tree, 'd', mib, 1);
        assert_status(build, 1);
        assert_contains(build->err, "0.tga: error: cannot use this image: out of memory");
        assert_contains(build->err, "[out-of-memory]");
        assert_false(scratch_exists(tree, OUTPUT));
    }
}

typedef struct spending {
    budget shared;
    atomic_size_t held;
    atomic_bool overspent;
} spending;

static void spend(void *user, uint32_t turn, uint32_t worker) {
    (void)worker;
    spending *all = user;
    size_t size = 1 + turn * 37 % 100;
    budget_take(&all->shared, turn, size);
    if (atomic_fetch_add(&all->held, size) + size > 200) {
        all->overspent = true;
    }
    sleep_ms(1);
    all->held -= size;
    budget_give_back(&all->shared, size);
}

TEST(jobs_together_hold_the_hungriest_ones_need_and_a_third_of_the_rest) {
    spending all = {0};
    budget_init(&all.shared, 400, 100, 8);
    jobs_run(8, 200, spend, &all);
    assert_false(all.overspent);
    assert_int_equal(all.shared.left, 200);
    budget_destroy(&all.shared);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(many_jobs_build_within_the_least_memory_that_one_needs),
        cmocka_unit_test(jobs_that_do_not_fit_together_take_turns),
        cmocka_unit_test(a_lack_of_memory_is_reported_as_that_at_every_step),
        cmocka_unit_test(jobs_together_hold_the_hungriest_ones_need_and_a_third_of_the_rest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

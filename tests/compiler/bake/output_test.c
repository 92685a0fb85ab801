/* What happens to the output, and to the machine, when real processes build. */
#include "tests/compiler/bake/baked.h"

#include <dirent.h>
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#define SIDE 256

/* Noise does not compress, and these all differ, so the catalogue is as large as the pixels. */
static scratch large_tree(int count) {
    scratch tree = scratch_new();
    tree_write_index(tree, "sheets.json");
    uint8_t *tga = scratch_allocate(18 + SIDE * SIDE * 4);
    memcpy(tga, (uint8_t[18]){[2] = 2, [13] = SIDE >> 8, [15] = SIDE >> 8, 32, 8}, 18);
    const char *sprites = "";
    uint64_t seed = 1;
    for (int i = 0; i < SIDE * SIDE * 4; i++) {
        tga[18 + i] = random_below(&seed, 256);
    }
    for (int i = 0; i < count; i++) {
        tga[18] = i;
        scratch_write_bytes(tree, scratch_format("graphics/%d.tga", i), tga, 18 + SIDE * SIDE * 4);
        sprites = scratch_format("%s%s's%d': {'texture': '%d.tga', " GRID(1, 1, 1, 1) "}", sprites,
                                 i ? "," : "", i, i);
    }
    write_sheets(tree, "sheets.json", scratch_format("'sprites': {%s}", sprites));
    return tree;
}

static void assert_previous_is_intact_and_alone(scratch tree) {
    assert_string_equal(scratch_read(tree, OUTPUT, NULL), "previous");
    DIR *folder = opendir(tree.path);
    require(folder, "cannot list the tree");
    for (const struct dirent *entry; (entry = readdir(folder));) {
        const char *name = scratch_format(" %s ", entry->d_name);
        assert_contains(" . .. graphics " OUTPUT " ", name);
    }
    closedir(folder);
}

TEST(a_failed_build_leaves_the_previous_output) {
    scratch tree = large_tree(4);
    scratch_write(tree, OUTPUT, "previous");
    scratch_write_bytes(tree, "graphics/3.tga", scratch_read(tree, "graphics/3.tga", NULL), 9999);
    assert_false(bake_with(tree, (compile_options){0}).ok);
    assert_previous_is_intact_and_alone(tree);
}

TEST(a_full_disk_is_an_error_that_leaves_the_previous_output) {
    scratch tree = large_tree(4);
    size_t size = bake_cleanly(tree).size;
    scratch_write(tree, OUTPUT, "previous");
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    const size_t limits[] = {size / 8, size / 2, size - 1};
    for (size_t i = 0; i < sizeof limits / sizeof *limits; i++) {
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){limits[i], usual.rlim_max});
        baked result = bake_with(tree, (compile_options){0});
        setrlimit(RLIMIT_FSIZE, &usual);
        assert_false(result.ok);
        assert_int_equal(result.said_count, 1);
        assert_contains(result.said, "write-failed " OUTPUT);
        assert_previous_is_intact_and_alone(tree);
    }
}

static void die_half_way(void *user, uint32_t done, uint32_t total) {
    (void)user;
    if (done == total / 2) {
        raise(SIGKILL);
    }
}

TEST(a_killed_build_leaves_the_previous_output_and_no_litter) {
    scratch tree = large_tree(4);
    scratch_write(tree, OUTPUT, "previous");
    pid_t child = fork();
    if (child == 0) {
        bake_with(tree, (compile_options){.progress = die_half_way});
        _exit(0);
    }
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_true(WIFSIGNALED(status));
    assert_previous_is_intact_and_alone(tree);
}

TEST(racing_builds_leave_a_whole_catalogue) {
    scratch trees[] = {large_tree(5), large_tree(6)};
    baked expected[] = {bake_cleanly(trees[0]), bake_cleanly(trees[1])};
    scratch shared = scratch_new();
    const char *output = scratch_path(shared, OUTPUT);
    for (int round = 0; round < 4; round++) {
        process *builds[4];
        for (int i = 0; i < 4; i++) {
            builds[i] =
                process_start((command){.arguments = WORDS(built_program("manifestc"), "build",
                                                           trees[i % 2].path, "-o", output)});
        }
        for (int i = 0; i < 4; i++) {
            assert_int_equal(process_wait(builds[i]), 0);
        }
        baked left = {.said = ""};
        left.bytes = scratch_read(shared, OUTPUT, &left.size);
        assert_same_bytes(left, expected[left.size == expected[1].size]);
    }
}

static const char *refusal_of(scratch tree, const char *output) {
    baked result = bake_with(tree, (compile_options){.output = scratch_path(tree, output)});
    assert_false(result.ok);
    assert_contains(result.said, "write-failed");
    return result.said;
}

TEST(an_output_that_is_a_folder_or_lies_in_a_file_is_refused) {
    scratch tree = large_tree(1);
    assert_contains(refusal_of(tree, "graphics"), "a folder");
    assert_contains(refusal_of(tree, "graphics/0.tga/out.kcat"), "Not a directory");
    bake_cleanly(tree);
}

TEST(a_link_as_the_output_stays_a_link) {
    scratch tree = large_tree(1);
    scratch_write(tree, "elsewhere/game.kcat", "previous");
    assert_int_equal(symlink("elsewhere/game.kcat", scratch_path(tree, OUTPUT)), 0);
    baked result = bake_cleanly(tree);
    size_t size;
    scratch_read(tree, "elsewhere/game.kcat", &size);
    assert_int_equal(size, result.size);
    baked_catalogue(result);
}

static void read_peak(void *user, const compile_result *result) {
    (void)result;
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    *(long *)user = usage.ru_maxrss;
}

/* In KiB. A new process's peak starts from what it holds, and not from its parent's peak. */
static bool peak_grows_by_less_than(scratch tree, long limit) {
    pid_t child = fork();
    if (child == 0) {
        long before;
        long after = 0;
        read_peak(&before, NULL);
        compile_result result = compile(&(compile_options){.root = tree.path,
                                                           .output = scratch_path(tree, OUTPUT),
                                                           .jobs = 2,
                                                           .review = read_peak,
                                                           .user = &after});
        _exit(result.ok && after - before < limit ? 0 : 1);
    }
    int status;
    return waitpid(child, &status, 0) == child && status == 0;
}

/* The tree has 40 MiB of sources, which make 53 MiB of payloads. */
TEST(peak_memory_does_not_follow_the_tree) {
#ifdef __SANITIZE_ADDRESS__
    skip(); /* it holds freed memory back */
#endif
    scratch tree = large_tree(160);
    assert_true(peak_grows_by_less_than(tree, 20 << 10));
    assert_true(peak_grows_by_less_than(tree, 20 << 10));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_failed_build_leaves_the_previous_output),
        cmocka_unit_test(a_full_disk_is_an_error_that_leaves_the_previous_output),
        cmocka_unit_test(a_killed_build_leaves_the_previous_output_and_no_litter),
        cmocka_unit_test(racing_builds_leave_a_whole_catalogue),
        cmocka_unit_test(an_output_that_is_a_folder_or_lies_in_a_file_is_refused),
        cmocka_unit_test(a_link_as_the_output_stays_a_link),
        cmocka_unit_test(peak_memory_does_not_follow_the_tree),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* What a power cut may leave. This program's own fsync records what was waited for. */
#include "compiler/output/build.h"
#include "tests/support/bake.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

static ino_t synced[8];
static size_t synced_count;
static bool disk_fails;

int fsync(int fd) {
    struct stat status;
    assert_int_equal(fstat(fd, &status), 0);
    assert_in_range(synced_count, 0, 7);
    synced[synced_count++] = status.st_ino;
    errno = EIO;
    return disk_fails ? -1 : 0;
}

static bool was_synced(const char *path) {
    struct stat status;
    assert_int_equal(stat(path, &status), 0);
    bool found = false;
    for (size_t i = 0; i < synced_count; i++) {
        found = found || synced[i] == status.st_ino;
    }
    return found;
}

static build_options options_for(scratch tree) {
    return (build_options){.compile = {.root = tree.path, .output = scratch_path(tree, "a.kcat")}};
}

static bool builds(build_options options) {
    synced_count = 0;
    compile_result result = build(&options);
    bool ok = result.ok;
    compile_free(&result);
    return ok;
}

TEST(outputs_that_a_build_system_will_trust_are_on_the_disk) {
    scratch tree = tree_sample();
    build_options options = options_for(tree);
    options.depfile = scratch_path(tree, "a.d");
    options.header = scratch_path(tree, "a.h");
    assert_true(builds(options));
    assert_true(was_synced(options.compile.output));
    assert_true(was_synced(options.depfile));
    assert_true(was_synced(options.header));
}

TEST(a_plain_build_does_not_wait_for_the_disk) {
    assert_true(builds(options_for(tree_sample())));
    assert_int_equal(synced_count, 0);
}

TEST(a_disk_that_fails_to_sync_gets_no_catalogue) {
    scratch tree = tree_sample();
    build_options options = options_for(tree);
    options.depfile = scratch_path(tree, "a.d");
    disk_fails = true;
    bool built = builds(options);
    disk_fails = false;
    assert_false(built || scratch_exists(tree, "a.kcat"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(outputs_that_a_build_system_will_trust_are_on_the_disk),
        cmocka_unit_test(a_plain_build_does_not_wait_for_the_disk),
        cmocka_unit_test(a_disk_that_fails_to_sync_gets_no_catalogue),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

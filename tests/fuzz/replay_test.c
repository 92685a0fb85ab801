/* Every seed of every fuzz target, and every input that once found a fault. */
#include "tests/fuzz/fuzz.h"

#include "compiler/support/path.h"

#include <glob.h>

/* Returns how many of the folder's files Kiln accepted. */
static size_t replay_folder(const fuzz_target *target, const char *folder) {
    glob_t found = {0};
    glob(scratch_format("%s/*", folder), 0, NULL, &found);
    size_t accepted = 0;
    for (size_t i = 0; i < found.gl_pathc; i++) {
        print_message("%s\n", found.gl_pathv[i]);
        size_t size;
        const char *bytes = scratch_read((scratch){folder}, path_name(found.gl_pathv[i]), &size);
        accepted += fuzz_run(target, bytes, size);
    }
    globfree(&found);
    return accepted;
}

/* A target that accepted nothing would be fuzzing one error message. */
static void inputs_are_harmless_and_some_are_accepted(void **state) {
    const fuzz_target *target = *state;
    scratch seeds = scratch_new();
    if (target->write_seeds) {
        target->write_seeds(seeds);
    }
    size_t accepted = replay_folder(target, seeds.path);
    accepted += replay_folder(target, scratch_format("tests/fuzz/inputs/%s", target->name));
    assert_true(accepted >= 2);
}

int main(void) {
    int failed = 0;
    for (const fuzz_target *const *target = fuzz_targets; *target; target++) {
        const struct CMUnitTest tests[] = {
            cmocka_unit_test_prestate(inputs_are_harmless_and_some_are_accepted, (void *)*target),
        };
        failed += cmocka_run_group_tests_name((*target)->name, tests, NULL, NULL);
    }
    return failed;
}

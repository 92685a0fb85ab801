/* What libFuzzer calls. One program serves every target: fuzzer --NAME CORPUS [OPTION]... */
#include "tests/fuzz/fuzz.h"

#include <stdio.h>

size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t room);

static const fuzz_target *target;

/* libFuzzer leaves alone an option that starts with two dashes. */
int LLVMFuzzerInitialize(const int *count, char ***arguments) {
    for (const fuzz_target *const *at = fuzz_targets; *count > 2 && *at; at++) {
        target = strcmp((*arguments)[1], scratch_format("--%s", (*at)->name)) == 0 ? *at : target;
    }
    if (!target) {
        fputs("usage: fuzzer --TARGET CORPUS|FILE [OPTION]...\n", stderr);
        exit(2);
    }
    setenv("CMOCKA_TEST_ABORT", "1", true);
    scratch corpus = {(*arguments)[2]};
    if (target->write_seeds && scratch_exists(corpus, ".")) {
        target->write_seeds(corpus);
    }
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    fuzz_run(target, bytes, size);
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t room, unsigned seed) {
    fuzz_mutation input = {bytes, size, room, seed, LLVMFuzzerMutate};
    if (!target->mutate || random_below(&input.seed, 4) == 0) {
        return LLVMFuzzerMutate(bytes, size, room);
    }
    target->mutate(&input);
    return input.size;
}

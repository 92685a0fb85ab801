/* Seeded changes to artists' JSON and to maps, through their fuzz targets. An argument multiplies
 * the number of rounds. */
#include "tests/fuzz/fuzz.h"

#include "compiler/support/path.h"

#include <glob.h>

#define ROOM 16384

static uint32_t effort = 1;
static uint64_t seed = 1;

static size_t mutate_bytes(uint8_t *bytes, size_t size, size_t room) {
    static const char likely[] = "01239 #()-ab";
    (void)room;
    if (size > 0) {
        bytes[random_below(&seed, size)] = likely[random_below(&seed, sizeof likely - 1)];
    }
    return size;
}

static bool mutant_is_accepted(const fuzz_target *target, const char *original, size_t size) {
    static uint8_t bytes[ROOM];
    fuzz_mutation input = {memcpy(bytes, original, size), size, ROOM,
                           random_below(&seed, UINT32_MAX), mutate_bytes};
    for (uint32_t changes = 1 + random_below(&seed, 3); changes > 0; changes--) {
        target->mutate(&input);
    }
    return fuzz_run(target, bytes, input.size);
}

static void try_mutants(const fuzz_target *target, const char *pattern) {
    const scratch inputs = {scratch_format("tests/fuzz/inputs/%s", target->name)};
    glob_t found;
    assert_int_equal(glob(scratch_path(inputs, pattern), 0, NULL, &found), 0);
    uint32_t rounds = 0, imported = 0;
    for (size_t i = 0; i < found.gl_pathc; i++) {
        size_t size;
        const char *text = scratch_read(inputs, path_name(found.gl_pathv[i]), &size);
        for (uint32_t round = 0; round < 40 * effort; round++, rounds++) {
            imported += mutant_is_accepted(target, text, size);
        }
    }
    globfree(&found);
    assert_in_range(imported, rounds / 20, rounds - rounds / 20);
}

TEST(mutants_are_refused_or_obey_a_catalogues_rules) {
    try_mutants(&fuzz_importers, "*.json");
}

TEST(mutant_maps_are_refused_or_open) {
    try_mutants(&fuzz_maps, "*");
}

int main(int count, char **arguments) {
    effort = count > 1 ? strtoul(arguments[1], NULL, 10) : 1;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(mutants_are_refused_or_obey_a_catalogues_rules),
        cmocka_unit_test(mutant_maps_are_refused_or_open),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

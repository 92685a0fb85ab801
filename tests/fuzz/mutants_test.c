/* Seeded changes to catalogues, with right checksums: through the accessors, and the renderer.
 * An argument multiplies the number of rounds. */
#include "tests/fuzz/catalogue.h"
#include "tests/fuzz/fuzz.h"
#include "tests/runtime/library/rig.h"
#include "tests/support/showcase.h"

#define ROOM 65536

static uint32_t effort = 1;
static uint64_t seed = 1;

static size_t mutate_bytes(uint8_t *bytes, size_t size, size_t room) {
    static const uint8_t edges[] = {0, 1, 2, 3, 4, 0x7F, 0x80, 0xFF};
    size_t at = random_below(&seed, size);
    switch (random_below(&seed, 8)) {
    case 0:
        bytes[at] = random_below(&seed, 256);
        return size;
    case 1:
    case 2:
        bytes[at] = edges[random_below(&seed, sizeof edges)];
        return size;
    case 3:
        bytes[at] = bytes[random_below(&seed, size)];
        return size;
    case 4:
        /* A number of one byte becomes the largest of 32 bits. */
        assert_true(size + 4 <= room);
        memmove(bytes + at + 4, bytes + at, size - at);
        memcpy(bytes + at, (uint8_t[]){0xFF, 0xFF, 0xFF, 0xFF, 0x0F}, 5);
        return size + 4;
    default:
        bytes[at] += random_below(&seed, 2) ? 1 : -1;
        return size;
    }
}

/* It lasts until the next. */
static catalogue_file mutant_of(catalogue_file original) {
    static uint8_t bytes[ROOM];
    assert_true(original.size < ROOM);
    fuzz_mutation input = {memcpy(bytes, original.bytes, original.size), original.size, ROOM,
                           random_below(&seed, UINT32_MAX), mutate_bytes};
    for (uint32_t changes = 1 + random_below(&seed, 2); changes > 0; changes--) {
        if (random_below(&seed, 8) > 0) {
            fuzz_catalogue.mutate(&input);
        } else {
            input.size = mutate_bytes(bytes, input.size, ROOM);
        }
    }
    return (catalogue_file){bytes, input.size};
}

TEST(mutants_are_refused_or_safe_to_read_and_take_little_memory) {
    const uint32_t rounds = 5000 * effort;
    catalogue_file original = sample_file();
    uint32_t opened = 0;
    for (uint32_t round = 0; round < rounds; round++) {
        catalogue_file file = mutant_of(original);
        opened += fuzz_run(&fuzz_catalogue, file.bytes, file.size);
    }
    assert_in_range(opened, rounds / 20, rounds - rounds / 20);
}

/* Returns how many draws it gave. GL's errors and leaks fail the test when the rig closes. */
static uint32_t load_and_draw(catalogue_file file) {
    allocations counts = {0};
    kiln_catalogue *catalogue = open_crafted(&file, &counts);
    uint32_t drawn = 0;
    if (catalogue) {
        assert_true(
            kiln_library_set_layers(rig.library, &(kiln_layer){.catalogue = catalogue}, 1, NULL));
        const kiln_generation *generation = kiln_library_finish(rig.library, NULL);
        drawn =
            generation ? showcase_draw(rig.gpu, generation, counting_allocator(&counts)).drawn : 0;
        assert_true(kiln_library_set_layers(rig.library, NULL, 0, NULL));
        rig_finish();
    }
    kiln_release(catalogue);
    assert_int_equal(counts.live, 0);
    return drawn;
}

TEST(mutants_are_refused_or_safe_to_draw) {
    kiln_library_options options = rig_options((kiln_library_options){0});
    options.path = NULL;
    rig_create(options);
    for (const char *const *tree = sample_trees(); sample_is_fixture(*tree); tree++) {
        sample_bake(*tree, rig.folder, "game.kcat");
        catalogue_file original;
        original.bytes = (uint8_t *)scratch_read(rig.folder, "game.kcat", &original.size);
        require(load_and_draw(original) > 3, "%s draws nothing", *tree);
        uint32_t loaded = 0;
        for (uint32_t round = 0; loaded < 10 * effort; round++) {
            require(round < 5000 * effort, "hardly a mutant of %s loads", *tree);
            loaded += load_and_draw(mutant_of(original)) > 0;
        }
    }
}

int main(int count, char **arguments) {
    effort = count > 1 ? strtoul(arguments[1], NULL, 10) : 1;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(mutants_are_refused_or_safe_to_read_and_take_little_memory),
        RIG_TEST(mutants_are_refused_or_safe_to_draw),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

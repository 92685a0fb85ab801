/* A library that watches its files, as they are written in every way. */
#include "tests/runtime/library/rig.h"
#include "tests/support/process.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

static const kiln_library_options watching = {.watch = true};

static game *hero_of(uint32_t color) {
    game *next = game_sample();
    game_image(next, "hero.png", 8, color);
    return next;
}

/* Long enough for several polls, and for the second look at a file. */
static void let_time_pass(void) {
    for (int i = 0; i < 25; i++) {
        sleep_ms(10);
        rig.assets = kiln_library_update(rig.library);
    }
}

TEST(a_file_that_is_missing_at_first_loads_when_it_comes) {
    rig.path = scratch_path(rig.folder, "not yet/é.kcat");
    rig_create(rig_options(watching));
    assert_int_equal(kiln_generation_get_number(rig.assets), 0);
    assert_int_equal(kiln_library_get_error(rig.library)->code, KILN_ERROR_IO);
    assert_contains(kiln_library_get_diagnostics(rig.library), "not yet/é.kcat");
    kiln_error error;
    assert_null(kiln_generation_find_sheet(rig.assets, kiln_id_of("world:hero"), &error));
    assert_contains(error.message, "nothing has been loaded");
    catalogue_file file = game_bake(game_sample());
    scratch_write_bytes(rig.folder, "not yet/é.kcat", file.bytes, file.size);
    rig_update_until(rig.published == 1);
    assert_int_equal(rig_color_of("world:hero"), RED);
    assert_null(kiln_library_get_error(rig.library));
}

TEST(a_rename_publishes_once_and_an_equal_file_not_at_all) {
    rig_start(game_sample(), watching);
    rig_save(hero_of(BLUE));
    rig_update_until(rig.published == 2);
    assert_int_equal(rig_color_of("world:hero"), BLUE);
    rig_save(hero_of(BLUE));
    let_time_pass();
    assert_int_equal(rig.published, 2);
    assert_int_equal(rig.refused, 0);
}

TEST(a_bad_or_deleted_file_is_reported_once_and_the_old_one_back_mends_it) {
    rig_start(game_sample(), watching);
    rig_save_file("game.kcat", (catalogue_file){(uint8_t *)"nonsense", 8});
    rig_update_until(rig.refused > 0);
    let_time_pass();
    assert_int_equal(rig.refused, 1);
    assert_int_equal(rig.refusal.code, KILN_ERROR_DAMAGED);
    scratch_remove(rig.folder, "game.kcat");
    rig_update_until(rig.refusal.code == KILN_ERROR_IO);
    assert_int_equal(rig_color_of("world:hero"), RED);
    rig_save(game_sample());
    rig_update_until(rig.published == 2);
    assert_string_equal(rig_changes(), "");
    assert_null(kiln_library_get_error(rig.library));
}

TEST(a_slow_write_in_place_changes_nothing_until_it_is_whole) {
    rig_start(game_sample(), watching);
    catalogue_file next = game_bake(hero_of(BLUE));
    int file = open(rig.path, O_WRONLY | O_TRUNC);
    for (size_t done = 0; done < next.size; done += 200) {
        sleep_ms(20);
        rig.assets = kiln_library_update(rig.library);
        assert_int_equal(kiln_generation_get_number(rig.assets), 1);
        assert_int_equal(rig_color_of("world:hero"), RED);
        size_t size = next.size - done < 200 ? next.size - done : 200;
        assert_int_equal(write(file, next.bytes + done, size), size);
    }
    close(file);
    rig_update_until(rig.published == 2);
    assert_int_equal(rig_color_of("world:hero"), BLUE);
}

typedef struct overwrite {
    uint8_t *mapped;
    catalogue_file next;
} overwrite;

static bool overwrite_once(void *user, const kiln_generation *candidate, kiln_error *error) {
    (void)error;
    overwrite *self = user;
    if (kiln_generation_get_number(candidate) == 1) {
        memcpy(self->mapped, self->next.bytes, self->next.size);
    }
    return true;
}

/* Stores to a mapped page that is already dirty leave the file's times as they are, just as a write
 * in the same tick of the clock does. */
TEST(a_change_that_leaves_size_and_times_alone_is_caught_by_the_second_look) {
    catalogue_file first = game_bake(hero_of(0x102030FF));
    overwrite later = {.next = game_bake(hero_of(0x405060FF))};
    assert_int_equal(later.next.size, first.size);
    int file = open(rig_save_file("game.kcat", later.next), O_RDWR);
    later.mapped = mmap(NULL, first.size, PROT_WRITE, MAP_SHARED, file, 0);
    require(later.mapped != MAP_FAILED, "cannot map the file");
    memcpy(later.mapped, first.bytes, first.size);
    rig_create(rig_options(
        (kiln_library_options){.watch = true, .accept = overwrite_once, .user = &later}));
    rig_update_until(rig.published == 2);
    assert_int_equal(rig_color_of("world:hero"), 0x405060FF);
    munmap(later.mapped, first.size);
    close(file);
}

TEST(every_layer_is_watched_as_is_a_new_list) {
    rig_start(game_sample(), watching);
    kiln_layer layers[] = {{.path = rig.path}, {.path = scratch_path(rig.folder, "mod.kcat")}};
    assert_true(kiln_library_set_layers(rig.library, layers, 2, NULL));
    rig_finish_refused(KILN_ERROR_IO);
    game *mod = game_new();
    game_program(mod, "fx:program", SWAPPED);
    rig_save_file("mod.kcat", game_bake(mod));
    rig_update_until(rig_color_of("world:hero") == BLUE);
    rig_save(hero_of(BLUE));
    rig_update_until(rig_color_of("world:hero") == RED);
}

TEST(a_bad_watched_file_does_not_fail_the_applications_own_request) {
    rig_start(game_sample(), (kiln_library_options){.watch = true, .on_demand = true});
    rig_save_file("game.kcat", (catalogue_file){(uint8_t *)"nonsense", 8});
    sleep_ms(50);
    assert_true(kiln_library_acquire(rig.library, ID("world"), NULL));
    rig_finish();
    assert_int_equal(rig_color_of("world:hero"), RED);
    rig_update_until(rig.refused > 0);
}

TEST(a_refused_file_loads_once_its_broken_part_is_released) {
    rig_start(game_sample(), (kiln_library_options){.watch = true, .on_demand = true});
    assert_true(kiln_library_acquire(rig.library, ID("world"), NULL));
    assert_true(kiln_library_acquire(rig.library, ID("forest"), NULL));
    rig_finish();
    game *next = game_sample();
    game_program(next, "fx:program", "broken");
    game_image(next, "tree.png", 8, BLUE);
    rig_save(next);
    rig_update_until(rig.refused > 0);
    let_time_pass();
    assert_true(kiln_library_release(rig.library, ID("world"), NULL));
    rig_update_until(rig_color_of("forest:tree") == BLUE);
    assert_null(kiln_library_get_error(rig.library));
    assert_int_equal(rig.refused, 1);
}

static bool diagnostics_are(const char *expected) {
    const char *text = kiln_library_get_diagnostics(rig.library);
    return text && expected ? strcmp(text, expected) == 0 : text == expected;
}

TEST(diagnostics_beside_the_layers_are_offered_while_they_are_there) {
    kiln_layer layers[] = {{.path = rig.path},
                           {.path = rig_save_file("mod.kcat", game_bake(game_new()))}};
    scratch_write(rig.folder, "game.kcat.errors", "first");
    rig_start(game_sample(),
              (kiln_library_options){.layers = layers, .layer_count = 2, .watch = true});
    assert_true(diagnostics_are("first\n"));
    scratch_write(rig.folder, "mod.kcat.errors", "second\n");
    rig_update_until(diagnostics_are("first\nsecond\n"));
    scratch_remove(rig.folder, "mod.kcat.errors");

    size_t size = 3 << 20;
    char *flood = memset(scratch_allocate(size), 'x', size);
    flood[3] = '\n';
    scratch_write_bytes(rig.folder, "game.kcat.errors", flood, size);
    rig_update_until(diagnostics_are("xxx\n"));
    scratch_remove(rig.folder, "game.kcat.errors");
    rig_update_until(diagnostics_are(NULL));
    assert_int_equal(rig.published, 1);
}

TEST(watching_a_still_file_allocates_nothing) {
    rig_start(game_sample(), watching);
    /* Its second look is over after a while, which a busy machine stretches. */
    size_t made = 0;
    for (int tries = 0; made != rig.memory.made; tries++) {
        assert_in_range(tries, 0, 5);
        made = rig.memory.made;
        let_time_pass();
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_file_that_is_missing_at_first_loads_when_it_comes),
        RIG_TEST(a_rename_publishes_once_and_an_equal_file_not_at_all),
        RIG_TEST(a_bad_or_deleted_file_is_reported_once_and_the_old_one_back_mends_it),
        RIG_TEST(a_slow_write_in_place_changes_nothing_until_it_is_whole),
        RIG_TEST(a_change_that_leaves_size_and_times_alone_is_caught_by_the_second_look),
        RIG_TEST(every_layer_is_watched_as_is_a_new_list),
        RIG_TEST(a_bad_watched_file_does_not_fail_the_applications_own_request),
        RIG_TEST(a_refused_file_loads_once_its_broken_part_is_released),
        RIG_TEST(diagnostics_beside_the_layers_are_offered_while_they_are_there),
        RIG_TEST(watching_a_still_file_allocates_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Random requests and saves, good and bad, under each way of preparing. Whatever has happened, a
 * generation is whole, and a good file brings the library to exactly what is wanted. */
#include "runtime/base/checked.h"
#include "tests/runtime/library/rig.h"

#include <pthread.h>

enum {
    LEVELS = 4,
    ROUNDS = 12,
    STEPS = 25,
};

static const char *const names[LEVELS] = {"a", "b", "c", "d"};

/* Each level has a sheet with an image and a program of its own. The image's green is `edition`. */
static catalogue_file bake_levels(uint32_t edition, uint32_t broken, uint32_t absent) {
    game *levels = game_new();
    for (uint32_t i = 0; i < LEVELS; i++) {
        const char *program = scratch_format("%s:program", names[i]);
        const char *material = scratch_format("%s:material", names[i]);
        const char *image = scratch_format("%s.png", names[i]);
        if (i != absent) {
            game_program(levels, program, i == broken ? "broken" : PLAIN);
            game_material(levels, material, program);
            game_image(levels, image, 8, i << 24 | edition << 16 | 0xFF);
            game_sheet(levels, scratch_format("%s:sheet", names[i]), image, material);
        }
    }
    return game_bake(levels);
}

/* Returns the edition that all the resident levels show, or 0 if there is none. */
static uint32_t shown_edition(void) {
    uint32_t edition = 0;
    for (uint32_t i = 0; i < LEVELS; i++) {
        const char *sheet = scratch_format("%s:sheet", names[i]);
        if (kiln_generation_is_resident(rig.assets, KILN_KIND_SHEET, ID(sheet))) {
            uint32_t color = rig_color_of(sheet);
            edition = edition ? edition : color >> 16 & 0xFF;
            assert_int_equal(color, i << 24 | edition << 16 | 0xFF);
        }
    }
    return edition;
}

static void save_at_random(uint64_t *seed, uint32_t edition) {
    uint32_t broken = (uint32_t)random_below(seed, 2 * LEVELS);
    catalogue_file file = bake_levels(edition, broken, (uint32_t)random_below(seed, 2 * LEVELS));
    file.size -= random_below(seed, 4) == 0 ? random_below(seed, (uint32_t)file.size) : 0;
    if (random_below(seed, 2)) {
        rig_save_file("game.kcat", file);
    } else {
        scratch_write_bytes(rig.folder, "game.kcat", file.bytes, file.size);
    }
    kiln_library_reload(rig.library);
}

static void take_random_step(uint64_t *seed, uint32_t edition, bool held[LEVELS]) {
    uint32_t choice = (uint32_t)random_below(seed, LEVELS + 4);
    if (choice < LEVELS) {
        held[choice] = !held[choice];
        assert_true((held[choice] ? kiln_library_acquire
                                  : kiln_library_release)(rig.library, ID(names[choice]), NULL));
    } else if (choice == LEVELS) {
        save_at_random(seed, edition);
    } else if (choice == LEVELS + 1) {
        kiln_library_finish(rig.library, NULL);
    }
    rig.assets = kiln_library_update(rig.library);
    shown_edition();
}

static void recover(uint32_t edition, const bool held[LEVELS]) {
    /* A candidate that is under way may be of a bad file. */
    kiln_library_finish(rig.library, NULL);
    rig_save_file("game.kcat", bake_levels(edition, LEVELS, LEVELS));
    kiln_library_reload(rig.library);
    rig_finish();
    assert_null(kiln_library_get_error(rig.library));
    bool any = false;
    for (uint32_t i = 0; i < LEVELS; i++) {
        kiln_id sheet = ID(scratch_format("%s:sheet", names[i]));
        assert_int_equal(kiln_generation_is_resident(rig.assets, KILN_KIND_SHEET, sheet), held[i]);
        any |= held[i];
    }
    assert_int_equal(shown_edition(), any ? edition : 0);
}

static pthread_t job;
static bool job_started;

static void *run_job(void *library) {
    kiln_library_prepare(library);
    return NULL;
}

static void join_job(void) {
    if (job_started) {
        pthread_join(job, NULL);
    }
    job_started = false;
}

static void start_job(void *user, kiln_library *library) {
    (void)user;
    join_job();
    job_started = pthread_create(&job, NULL, run_job, library) == 0;
}

TEST(any_history_ends_with_what_is_wanted) {
    const kiln_library_options ways[] = {
        {0},
        {.budget_ms = 1e-6, .staging_bytes = 1},
        {.watch = true},
        {.watch = true, .workers = 3, .budget_ms = 1e-6},
        {.schedule = start_job, .staging_bytes = 1},
    };
    uint64_t seed = 1;
    for (size_t way = 0; way < KILN_COUNT(ways); way++) {
        kiln_library_options options = ways[way];
        options.on_demand = true;
        rig_save_file("game.kcat", bake_levels(1, LEVELS, LEVELS));
        rig_create(rig_options(options));
        bool held[LEVELS] = {0};
        for (uint32_t step = 1; step < ROUNDS * STEPS; step++) {
            take_random_step(&seed, 1 + step % 255, held);
            if (step % STEPS == 0) {
                recover(1 + step % 255, held);
            }
        }
        join_job();
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(any_history_ends_with_what_is_wanted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

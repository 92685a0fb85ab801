/* Who does the work, in how much memory, and a long life with readers on other threads. */
#include "tests/runtime/library/rig.h"

#include "runtime/base/os.h"
#include "tests/support/process.h"

#include <pthread.h>
#include <sched.h>

static pthread_t gl_thread;
static atomic_int reads_on_gl_thread, reads_elsewhere;

static bool gl_thread_dawdles; /* until another thread has read */

static bool read_and_count(void *user, uint64_t offset, void *buffer, size_t size) {
    bool waits = pthread_equal(pthread_self(), gl_thread) && gl_thread_dawdles;
    for (int ms = 0; waits && reads_elsewhere == 0 && ms < 1000; ms++) {
        sleep_ms(1);
    }
    (*(pthread_equal(pthread_self(), gl_thread) ? &reads_on_gl_thread : &reads_elsewhere))++;
    memcpy(buffer, (const uint8_t *)user + offset, size);
    return true;
}

static void load_counting_reads(game *next) {
    catalogue_file file = game_bake(next);
    kiln_catalogue_options options = {.source = {file.size, read_and_count, NULL, file.bytes}};
    kiln_layer layer = {.catalogue = kiln_catalogue_open(&options, NULL)};
    gl_thread = pthread_self();
    reads_on_gl_thread = reads_elsewhere = 0;
    assert_true(kiln_library_set_layers(rig.library, &layer, 1, NULL));
    kiln_release(layer.catalogue);
}

static uint32_t art_color(uint32_t number) {
    return number << 8 | 0x400000FF;
}

/* The sample, and `count` images of up to 64 by 64. */
static game *art_game(uint32_t count) {
    game *art = game_sample();
    uint64_t seed = 7;
    for (uint32_t i = 0; i < count; i++) {
        const char *path = scratch_format("art/%03u.png", i);
        game_image(art, path, 8 + random_below(&seed, 57), art_color(i));
        game_sheet(art, scratch_format("art:%03u", i), path, "fx:material");
    }
    return art;
}

static void assert_art_is_drawn(uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        assert_int_equal(rig_color_of(scratch_format("art:%03u", i)), art_color(i));
    }
}

TEST(workers_read_only_what_is_new_and_the_gl_thread_reads_nothing) {
    rig_start(game_sample(), (kiln_library_options){.workers = 3});
    load_counting_reads(art_game(20));
    rig_update_until(rig.published == 2);
    assert_int_equal(reads_on_gl_thread, 0);
    assert_int_equal(reads_elsewhere, 20);
    assert_art_is_drawn(20);
}

/* Returns how many of 200 images other threads read. */
static int finish_with(kiln_library_options options, bool expects_help) {
    options.device = rig.device;
    rig_create(options);
    load_counting_reads(art_game(200));
    gl_thread_dawdles = expects_help;
    rig_finish();
    gl_thread_dawdles = false;
    assert_art_is_drawn(200);
    return reads_elsewhere;
}

TEST(finishing_borrows_the_spare_cores_unless_that_is_unsafe_or_unwanted) {
    bool spare = kiln_core_count() > 1;
    assert_int_equal(finish_with((kiln_library_options){0}, spare) > 0, spare);
    assert_int_equal(finish_with((kiln_library_options){.workers = KILN_NO_WORKERS}, false), 0);
    kiln_allocator own = counting_allocator(&rig.memory);
    assert_int_equal(finish_with((kiln_library_options){.allocator = own}, false), 0);
}

static void *run_job(void *library) {
    kiln_library_prepare(library);
    return NULL;
}

static void start_job(void *user, kiln_library *library) {
    pthread_t *job = user;
    if (*job) {
        pthread_join(*job, NULL);
    }
    assert_int_equal(pthread_create(job, NULL, run_job, library), 0);
}

TEST(the_applications_own_jobs_can_do_all_the_preparing) {
    pthread_t job = 0;
    rig_start(game_sample(),
              (kiln_library_options){.schedule = start_job, .user = &job, .staging_bytes = 50000});
    load_counting_reads(art_game(20));
    rig_update_until(rig.published == 2);
    pthread_join(job, NULL);
    assert_int_equal(reads_on_gl_thread, 0);
    assert_int_equal(reads_elsewhere, 20);
    assert_art_is_drawn(20);
}

TEST(preparing_blocks_until_done_and_calls_nothing_back) {
    rig_start(game_sample(), (kiln_library_options){0});
    load_counting_reads(art_game(5));
    int creations = gl_spy.creations;
    pthread_t job = 0;
    start_job(&job, rig.library);
    pthread_join(job, NULL);
    assert_int_equal(reads_elsewhere, 5);
    assert_int_equal(gl_spy.creations, creations);
    assert_int_equal(rig.published, 1);
    assert_int_equal(kiln_generation_get_number(kiln_library_update(rig.library)), 2);
}

TEST(staging_stays_within_its_limit_and_keeps_every_image_apart) {
    /* 200 images take about 1.6 MB; the largest takes 21,844 bytes. */
    rig_save(art_game(200));
    static const size_t limits[] = {1, 30000, 100000};
    for (uint32_t i = 0; i < KILN_COUNT(limits); i++) {
        kiln_library_destroy(rig.library);
        rig.library = NULL;
        rig.memory.peak = 0;
        rig_create(
            rig_options((kiln_library_options){.workers = i + 1, .staging_bytes = limits[i]}));
        kiln_library_prepare(rig.library);
        assert_in_range(rig.memory.peak - rig.memory.bytes, 0, limits[i] + 60000);
        assert_art_is_drawn(200);
    }
}

TEST(a_library_can_be_destroyed_in_the_middle_of_a_reload) {
    catalogue_file art = game_bake(art_game(20));
    for (int updates = 0; updates < 30; updates += 3) {
        rig_start(game_sample(),
                  (kiln_library_options){.workers = 2, .budget_ms = 1e-6, .staging_bytes = 1});
        rig_save_file("game.kcat", art);
        kiln_library_reload(rig.library);
        for (int i = 0; i < updates; i++) {
            sched_yield();
            assert_ptr_equal(kiln_library_update(rig.library), rig.assets);
        }
    }
}

/* A frame, and what it should show. */
typedef struct flight {
    kiln_frame *frame;
    uint32_t color;
} flight;

typedef struct reader {
    pthread_t thread;
    atomic_bool stop;
    _Atomic(flight *) recorded;
    int torn; /* generations whose two sheets came from different files */
} reader;

/* Each version of the long test's game says what it looks like in both its sheets. */
static game *version_of(uint32_t color, const char *glsl, const char *expected) {
    game *next = game_sample();
    game_image(next, "hero.png", 8, color);
    game_program(next, "fx:program", glsl);
    game_sheet(next, "world:hero", "hero.png", "fx:material")->description = expected;
    game_sheet(next, "forest:tree", "tree.png", NULL)->description = expected;
    return next;
}

static void *read_on(void *user) {
    reader *self = user;
    while (!self->stop) {
        kiln_generation *assets = kiln_library_retain_generation(rig.library);
        const kiln_sheet *hero = kiln_generation_find_sheet(assets, ID("world:hero"), NULL);
        const kiln_sheet *tree = kiln_generation_find_sheet(assets, ID("forest:tree"), NULL);
        const char *expected = kiln_sheet_get_info(hero)->description;
        self->torn += strcmp(expected, kiln_sheet_get_info(tree)->description) != 0;
        flight *next = malloc(sizeof *next);
        *next = (flight){rig_record(hero, NULL), (uint32_t)strtoul(expected, NULL, 16)};
        kiln_release(assets);
        flight *unplayed = atomic_exchange(&self->recorded, next);
        if (unplayed) {
            kiln_frame_destroy(unplayed->frame);
            free(unplayed);
        }
        nanosleep(&(struct timespec){.tv_nsec = 200000}, NULL);
    }
    return NULL;
}

static int land(flight *arrival) {
    if (!arrival) {
        return 0;
    }
    assert_int_equal(rig_play(arrival->frame), arrival->color);
    free(arrival);
    return 1;
}

/* Good and broken in turn. New programs are rare, because the driver takes long over each. */
static void save_turn(int turn) {
    static catalogue_file good[3], broken[4];
    if (!good[0].bytes) {
        good[0] = game_bake(version_of(RED, PLAIN, "FF0000FF"));
        good[1] = game_bake(version_of(YELLOW, PLAIN, "FFFF00FF"));
        good[2] = game_bake(version_of(RED, SWAPPED, "0000FFFF"));
        broken[0] = (catalogue_file){good[1].bytes, good[1].size / 2};
        game *damaged = version_of(WHITE, PLAIN, "0");
        broken[1] = game_bake(damaged);
        broken[1].bytes[damaged->images[0].payload.offset + 5] ^= 1;
        game_sheet(damaged, "world:ghost", "hero.png", "fx:absent");
        broken[2] = game_bake(damaged);
        broken[3] = game_bake(version_of(WHITE, "broken", "0"));
    }
    catalogue_file file =
        turn % 2 ? broken[turn / 2 % 4] : good[turn % 250 == 100 ? 2 : turn / 2 % 2];
    if (turn % 3) {
        rig_save_file("game.kcat", file);
    } else {
        scratch_write_bytes(rig.folder, "game.kcat", file.bytes, file.size);
    }
}

TEST(a_thousand_reloads_with_readers_end_as_they_began) {
    save_turn(0);
    /* Measured with no workers, so that no old file is waiting to be closed. */
    rig_create(rig_options((kiln_library_options){0}));
    rig_reload(version_of(RED, PLAIN, "FF0000FF"));
    assert_int_equal(rig_color_of("world:hero"), RED);
    int live = gl_spy.live;
    size_t bytes = rig.memory.bytes + 2 * sizeof(pthread_t);
    rig_create(rig_options((kiln_library_options){.workers = 2}));

    reader readers[2] = {0};
    for (size_t i = 0; i < KILN_COUNT(readers); i++) {
        assert_int_equal(pthread_create(&readers[i].thread, NULL, read_on, &readers[i]), 0);
    }
    int played = 0;
    for (int turn = 1; turn <= 1000; turn++) {
        flight *in_flight = atomic_exchange(&readers[turn / 2 % 2].recorded, NULL);
        save_turn(turn);
        kiln_library_reload(rig.library);
        assert_int_equal(kiln_library_finish(rig.library, NULL) == NULL, turn % 2);
        played += land(in_flight);
    }
    for (size_t i = 0; i < KILN_COUNT(readers); i++) {
        readers[i].stop = true;
        pthread_join(readers[i].thread, NULL);
        played += land(readers[i].recorded);
        assert_int_equal(readers[i].torn, 0);
    }
    assert_true(played > 2);
    assert_int_equal(rig.refused, 500);

    rig_reload(version_of(RED, PLAIN, "FF0000FF"));
    assert_int_equal(kiln_generation_get_number(rig.assets), 502);
    assert_int_equal(rig_color_of("world:hero"), RED);
    assert_int_equal(gl_spy.live, live);
    rig_update_until(rig.memory.bytes == bytes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(workers_read_only_what_is_new_and_the_gl_thread_reads_nothing),
        RIG_TEST(finishing_borrows_the_spare_cores_unless_that_is_unsafe_or_unwanted),
        RIG_TEST(the_applications_own_jobs_can_do_all_the_preparing),
        RIG_TEST(preparing_blocks_until_done_and_calls_nothing_back),
        RIG_TEST(staging_stays_within_its_limit_and_keeps_every_image_apart),
        RIG_TEST(a_library_can_be_destroyed_in_the_middle_of_a_reload),
        RIG_TEST(a_thousand_reloads_with_readers_end_as_they_began),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

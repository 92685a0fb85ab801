/* Whatever is done to a tree, a build with the cache gives the bytes and the diagnostics of one
 * without. */
#include "runtime/base/checked.h"
#include "tests/compiler/cache/rebuilds.h"

#include <signal.h>

#define VARIANTS 3

static const char *const sources[] = {
    "hero.png", "frames/walk-1.png", "ground.png", "run.ase",          "common.glsl", "fx.frag",
    "lit.json", "world.json",        "art.json",   "fonts.json",       "level.tmx",   "ground.tsx",
    "sans.ttf", "words.txt",         "extra.png",  "frames/walk-2.png"};

typedef struct trial {
    scratch home;
    scratch tree;
    uint64_t seed;
    file_data variants[KILN_COUNT(sources)][VARIANTS];
    uint32_t moves;
    uint32_t broken; /* one more than the number of the source that is, or 0 */
} trial;

static uint32_t below(trial *self, size_t bound) {
    return random_below(&self->seed, (uint32_t)bound);
}

static void replace_in(scratch tree, const char *name, const char *old, const char *new) {
    char *text = scratch_read(tree, name, NULL);
    char *at = strstr(text, old);
    require(at, "%s lacks %s", name, old);
    scratch_write(tree, name,
                  scratch_format("%.*s%s%s", (int)(at - text), text, new, at + strlen(old)));
}

/* Most variants of a source have one size, and some give a warning. */
static scratch write_variant(uint32_t n) {
    static const uint32_t colors[] = {RED, GREEN, 0};
    static const char *const drawings[] = {"rg", "gr", "b."};
    scratch tree = varied_tree();
    scratch_write_solid_png(tree, "graphics/hero.png", 8, 4, colors[n]);
    scratch_write_solid_png(tree, "graphics/extra.png", 2 + (int)n / 2, 2, colors[n]);
    scratch_write_solid_png(tree, "graphics/ground.png", 4, 4, colors[n] | 0x1FF);
    write_picture(tree, "frames/walk-1.png", drawings[n]);
    write_picture(tree, "frames/walk-2.png", drawings[2 - n]);
    write_frames(tree, "run.ase", WORDS("r.", drawings[n]));
    scratch_write(tree, "graphics/common.glsl", scratch_format("#define GAIN 0.%u\n", n));
    replace_in(tree, "graphics/fx.frag", "void main",
               scratch_format("const int n = %u; void main", n));
    replace_in(tree, "graphics/lit.json", "\"lit\"", scratch_format("\"lit%u\"", n));
    replace_in(tree, "graphics/world.json", "\"walk\"", scratch_format("\"walk%u\"", n));
    replace_in(tree, "graphics/art.json", "\"run.ase\"",
               scratch_format("\"run.ase\", \"name\": \"run%u\"", n));
    replace_in(tree, "graphics/fonts.json", "9", scratch_format("1%u", n));
    scratch_write(tree, "graphics/words.txt", (const char *[]){"abc", "abé", "日"}[n]);
    write_level(tree, SMALL, scratch_format(GROUND CSV("%u,2,3,4,1,2"), n + 1));
    write_ground(tree, "ground.tsx", scratch_format("<tile id='%u' type='wall'/>", n));
    size_t size;
    const char *font = scratch_read((scratch){"/usr/share/fonts/truetype/dejavu"},
                                    n ? "DejaVuSansMono-Bold.ttf" : "DejaVuSansMono.ttf", &size);
    scratch_write_bytes(tree, "graphics/sans.ttf", font, size);
    return tree;
}

static const char *name_of(size_t source) {
    return scratch_format("graphics/%s", sources[source]);
}

/* Leaves each variant in old/ too, for links to lead to. */
static void begin(trial *self, uint64_t seed) {
    *self = (trial){.home = scratch_new(), .seed = seed};
    scratch_rename((scratch){"/"}, varied_tree().path + 1, scratch_path(self->home, "0") + 1);
    self->tree = (scratch){scratch_path(self->home, "0")};
    for (uint32_t n = 0; n < VARIANTS; n++) {
        scratch tree = write_variant(n);
        for (size_t i = 0; i < KILN_COUNT(sources); i++) {
            file_data *data = &self->variants[i][n];
            data->bytes = scratch_read(tree, name_of(i), &data->size);
            scratch_write_bytes(self->tree, scratch_format("old/%zu-%u", i, n), data->bytes,
                                data->size);
        }
    }
}

/* ---- Edits ---- */

static void remove_source(trial *self, size_t source) {
    file_remove(scratch_path(self->tree, name_of(source)));
}

/* In place, with its time set back. */
static void overwrite(trial *self, size_t source, file_data data) {
    const char *path = scratch_path(self->tree, name_of(source));
    file_status before;
    if (file_examine_link(path, &before, NULL) && before.type == FILE_LINK) {
        remove_source(self, source);
    }
    scratch_write_bytes(self->tree, name_of(source), data.bytes, data.size);
    file_set_modified(path, before.modified);
}

static void change(trial *self, size_t source) {
    uint32_t n = below(self, VARIANTS);
    uint32_t how = below(self, 4);
    if (how == 0) {
        remove_source(self, source);
        const char *up = strchr(sources[source], '/') ? "../.." : "..";
        assert_true(link_make(scratch_path(self->tree, name_of(source)),
                              scratch_format("%s/old/%zu-%u", up, source, n), NULL));
        return;
    }
    if (how == 1) {
        remove_source(self, source);
    }
    overwrite(self, source, self->variants[source][n]);
}

static void spoil(trial *self, size_t source) {
    file_data data = self->variants[source][0];
    data.bytes = memcpy(scratch_allocate(data.size), data.bytes, data.size);
    /* In a document this misspells a key, which is corrected in memory. */
    char *key = memmem(data.bytes, data.size, "namespace", strlen("namespace"));
    data.bytes[key ? key - data.bytes + 1 : 1] = 'o';
    overwrite(self, source, data);
}

static void damage(trial *self, const char *name) {
    size_t size = 0;
    char *bytes = scratch_exists(self->tree, name) ? scratch_read(self->tree, name, &size) : NULL;
    if (size > 0) {
        bytes[below(self, size)] ^= 4;
        scratch_write_bytes(self->tree, name, bytes, below(self, 4) ? size : below(self, size));
    }
}

static void move_tree(trial *self) {
    const char *name = scratch_format("%u", self->moves + 1);
    scratch_rename(self->home, scratch_format("%u", self->moves++), name);
    self->tree.path = scratch_path(self->home, name);
}

static void edit(trial *self) {
    size_t source = below(self, KILN_COUNT(sources));
    uint32_t what = below(self, 16);
    if (self->broken && what % 2) {
        change(self, self->broken - 1);
        self->broken = 0;
    } else if (what < 3 && !self->broken) {
        (what ? spoil : remove_source)(self, source);
        self->broken = (uint32_t)source + 1;
    } else if (what == 3) {
        damage(self, below(self, 2) ? CACHE : OUTPUT);
    } else if (what == 4) {
        move_tree(self);
    } else if (what < 12) {
        /* Several at once are a switch of branches. */
        for (uint32_t left = what == 5 ? 6 : 1; left > 0; left--) {
            change(self, below(self, KILN_COUNT(sources)));
        }
    }
}

static void assert_alike(rebuilt cached, rebuilt fresh) {
    assert_string_equal(cached.baked.said, fresh.baked.said);
    assert_int_equal(cached.baked.ok, fresh.baked.ok);
    if (fresh.baked.ok) {
        assert_same_bytes(cached.baked, fresh.baked);
    }
}

TEST(any_edits_give_what_no_cache_does) {
    trial *self = scratch_allocate(sizeof *self);
    const char *asked = getenv("SEED");
    begin(self, asked ? strtoull(asked, NULL, 10) : 1);
    compile_options watching = {.output = "../watched.kcat",
                                .cache =
                                    cache_open(scratch_path(self->home, "watched.kcat"), true)};
    uint32_t failures = 0, receipts = 0;
    for (int step = 0; step < 60; step++) {
        edit(self);
        if (below(self, 3)) {
            settle();
        }
        rebuilt built = rebuild(self->tree, (compile_options){0});
        rebuilt watched = rebuild(self->tree, watching);
        rebuilt fresh =
            rebuild(self->tree, (compile_options){.output = "../fresh.kcat", .no_cache = true});
        assert_alike(built, fresh);
        assert_alike(watched, fresh);
        failures += !fresh.baked.ok;
        receipts += built.by_receipt;
    }
    cache_close(watching.cache);
    assert_in_range(failures, 2, 40);
    assert_in_range(receipts, 2, 40);
}

/* Swaps in a new folder whose files have the same names. */
static void swap_frames(trial *self) {
    scratch_make_folder(self->tree, "next");
    for (uint32_t i = 0; i < 3; i++) {
        file_data data = self->variants[1][below(self, VARIANTS)];
        scratch_write_bytes(self->tree, scratch_format("next/walk-%u.png", i), data.bytes,
                            data.size);
    }
    scratch_rename(self->tree, "graphics/frames", scratch_format("old/frames-%u", self->moves++));
    scratch_rename(self->tree, "next", "graphics/frames");
}

static bool has_bytes(scratch home, const char *name, baked wanted) {
    return file_holds(scratch_path(home, name), wanted.bytes, wanted.size);
}

/* It asks the file system only about what it has had news of. */
TEST(a_real_watch_keeps_up_with_any_edits) {
    trial *self = scratch_allocate(sizeof *self);
    begin(self, 2);
    process *watch = process_start(
        (command){WORDS(built_program("manifestc"), "watch", self->tree.path, "-o", "watched.kcat"),
                  .folder = self->home.path});
    for (int step = 0; step < 24; step++) {
        if (below(self, 6) == 0) {
            swap_frames(self);
        } else {
            change(self, below(self, KILN_COUNT(sources)));
        }
        baked fresh =
            rebuild(self->tree, (compile_options){.output = "../fresh.kcat", .no_cache = true})
                .baked;
        require(fresh.ok, "%s", fresh.said);
        while (!has_bytes(self->home, "watched.kcat", fresh)) {
            process_expect_line(watch, "wrote");
        }
        settle();
    }
    assert_int_equal(process_stop(watch, SIGINT), 0);
}

/* No wait lies between a build and the next edit, so many fall within one tick. */
TEST(edits_within_one_tick_of_the_clock_are_seen) {
    scratch tree = art_tree("'sources': [{'file': 'level.tmx'}]");
    write_picture(tree, "ground.png", "rrgg/rrgg/bbww/bbww");
    write_ground(tree, "ground.tsx", "");
    for (uint32_t i = 0; i < 60; i++) {
        write_level(tree, SMALL, scratch_format(GROUND CSV("%u,0,0,0,0,0"), i % 4 + 1));
        rebuilt result = rebuild(tree, (compile_options){0});
        assert_int_equal(result.output.outcome, BAKE_REPLACED);
    }
}

static void assert_as_without_cache(scratch tree, compile_options options) {
    rebuilt cached = rebuild(tree, options);
    options.output = "fresh.kcat";
    options.no_cache = true;
    assert_alike(cached, rebuild(tree, options));
}

TEST(a_warning_that_was_switched_off_comes_back) {
    scratch tree = varied_tree();
    write_document(
        tree, "fonts.json", "font",
        "'fonts': {'f': {'file': 'sans.ttf', 'size': 9, 'ranges': ['U+41', 'U+4E00-4E01']}}");
    settle();
    assert_true(
        rebuild(tree, (compile_options){.report.disabled[CODE_EMPTY_RANGE] = true}).baked.ok);
    assert_contains(rebuild(tree, (compile_options){0}).baked.said, "empty-range");
}

/* The margin is trimmed away, and leaves the page's pixels as they were. */
TEST(a_small_page_does_not_depend_on_what_came_before) {
    scratch tree = art_tree("'sources': [{'folder': 'f'}]");
    char dots[64 * 65] = {0};
    uint64_t seed = 1;
    for (size_t i = 0; i + 1 < sizeof dots; i++) {
        dots[i] = "/rgbw....................."[i % 65 == 64 ? 0 : 1 + random_below(&seed, 25)];
    }
    write_picture(tree, "f/a.png", dots);
    write_picture(tree, "f/b.png", "rg");
    const compile_options small = {.codec = KILN_CODEC_SMALL};
    assert_true(rebuild(tree, small).baked.ok);
    write_picture(tree, "f/b.png", "rg.");
    assert_as_without_cache(tree, small);
}

TEST(every_build_sends_its_header_to_a_stream) {
    scratch tree = tree_sample();
    settle();
    const char *script =
        "\"$0\" build . -o " OUTPUT " --header /dev/stdout | grep SPRITE_WORLD_HERO";
    for (int i = 0; i < 3; i++) {
        assert_status(run_program_in(tree.path, "sh", "-c", script, built_program("manifestc")), 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_edits_give_what_no_cache_does),
        cmocka_unit_test(a_real_watch_keeps_up_with_any_edits),
        cmocka_unit_test(edits_within_one_tick_of_the_clock_are_seen),
        cmocka_unit_test(a_warning_that_was_switched_off_comes_back),
        cmocka_unit_test(a_small_page_does_not_depend_on_what_came_before),
        cmocka_unit_test(every_build_sends_its_header_to_a_stream),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

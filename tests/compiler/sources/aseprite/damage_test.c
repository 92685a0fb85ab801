#include "tests/compiler/sources/aseprite/art.h"

#include "runtime/format/bytes.h"
#include "tests/fuzz/fuzz.h"

enum {
    SAMPLE_COUNT = 3,
    FIRST_CHUNK = 128 + 16,
    FIRST_CEL = FIRST_CHUNK + 24, /* after one layer with no name */
};

/* Together they have every chunk that is read. */
static uint8_t *sample(int index, size_t *size) {
    scratch folder = scratch_new();
    fuzz_aseprite.write_seeds(folder);
    return (uint8_t *)scratch_read(folder, scratch_format("%d.aseprite", index), size);
}

static aseprite *with_layer(uint32_t side, aseprite_layer layer) {
    aseprite *art = aseprite_new((aseprite_canvas){side, side});
    aseprite_add_layer(art, layer);
    return art;
}

static aseprite *plain(void) {
    return with_layer(2, (aseprite_layer){0});
}

/* The start of the frame or chunk that byte `at` is in. */
static size_t start_around(const uint8_t *bytes, size_t at) {
    size_t frame = 128;
    while (at >= frame + kiln_load32(bytes + frame)) {
        frame += kiln_load32(bytes + frame);
    }
    size_t chunk = frame + 16;
    while (at >= chunk && at >= chunk + kiln_load32(bytes + chunk)) {
        chunk += kiln_load32(bytes + chunk);
    }
    return at < frame + 16 ? frame : chunk;
}

TEST(a_file_cut_at_any_length_is_refused_at_the_chunk_that_was_cut) {
    for (int i = 0; i < SAMPLE_COUNT; i++) {
        size_t size;
        const uint8_t *bytes = sample(i, &size);
        for (size_t cut = 0; cut < size; cut++) {
            uint8_t *exact = memcpy(must(malloc(cut + !cut)), bytes, cut);
            kiln_error error = art_failure(exact, cut);
            free(exact);
            const char *place =
                cut < 128 ? "header" : scratch_format("byte %zu:", start_around(bytes, cut));
            assert_contains(error.message, place);
            assert_contains(error.message, "cut short");
            assert_int_equal(error.code, KILN_ERROR_DAMAGED);
        }
    }
}

TEST(any_one_changed_byte_is_harmless) {
    for (int i = 0; i < SAMPLE_COUNT; i++) {
        size_t size, refused = 0;
        uint8_t *bytes = sample(i, &size);
        assert_true(fuzz_run(&fuzz_aseprite, bytes, size));
        for (size_t at = 0; at < size; at++) {
            const uint8_t was = bytes[at];
            const uint8_t values[] = {0, 0x7F, 0x80, 0xFF, was + 1, was - 1};
            for (size_t value = 0; value < sizeof values; value++) {
                bytes[at] = values[value];
                refused += !fuzz_run(&fuzz_aseprite, bytes, size);
            }
            bytes[at] = was;
        }
        assert_in_range(refused, size, 5 * size);
    }
}

TEST(damaged_pixels_are_found_even_where_they_overhang) {
    aseprite *art = plain();
    aseprite_add_cel(art, (aseprite_cel){.drawing = "rg/by/wk/rb"});
    size_t size;
    uint8_t *bytes = aseprite_bytes(art, &size);
    bytes[size - 1] ^= 1;
    assert_string_equal(art_failure(bytes, size).message,
                        "frame 1, cel chunk at byte 168: its compressed pixels are damaged "
                        "(incorrect data check)");
    bytes[size - 1] ^= 1;
    uint8_t *height = bytes + FIRST_CEL + 24;
    *height = 3;
    assert_contains(art_failure(bytes, size).message, "too many");
    *height = 5;
    assert_contains(art_failure(bytes, size).message, "end early");
    height[1] = 255;
    assert_contains(art_failure(bytes, size).message, "cannot hold its 2 x 65285 pixels");
}

TEST(a_count_that_would_lose_frames_or_chunks_is_refused) {
    aseprite *art = plain();
    aseprite_add_cel(art, (aseprite_cel){.frame = 1});
    size_t size;
    uint8_t *bytes = aseprite_bytes(art, &size);
    bytes[6] = 1;
    assert_contains(art_failure(bytes, size).message, "frame 2, header at byte 168");
    bytes[6] = 2;
    bytes[FIRST_CEL] = 16;
    assert_contains(art_failure(bytes, size).message, "counts 1 chunks, and holds 0");
}

TEST(other_files_are_named_for_what_they_are) {
    assert_contains(art_failure("\x89PNG\r\n\x1A\n", 8).message, "not an Aseprite file");
    assert_contains(art_failure("version https://git-lfs.github.com", 34).message, "Git LFS");
}

TEST(what_refers_to_nothing_is_damage) {
    const struct {
        aseprite_cel cel;
        const char *cause;
    } cases[] = {
        {{.layer = 2}, "no layer 2"},
        {{.layer = 1}, "cannot hold"},
        {{.frame = 1, .linked = true}, "linked to frame 1"},
        {{.linked = true, .link = 7}, "linked to frame 8"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        aseprite *art = plain();
        aseprite_add_layer(art, (aseprite_layer){"", ASE_LAYER_GROUP});
        aseprite_add_cel(art, cases[i].cel);
        assert_art_refused(art, KILN_ERROR_DAMAGED, "cel chunk", cases[i].cause);
    }
    assert_art_refused(with_layer(2, (aseprite_layer){.depth = 1}), KILN_ERROR_DAMAGED,
                       "layer chunk", "group");
    assert_art_refused(with_layer(2, (aseprite_layer){"", ASE_LAYER_TILEMAP}), KILN_ERROR_DAMAGED,
                       "layer chunk", "no tileset 0");
    aseprite *art = plain();
    aseprite_add_tag(art, (aseprite_tag){"", 1, 1});
    assert_art_refused(art, KILN_ERROR_DAMAGED, "tags chunk", "from frame 2");
    art = plain();
    aseprite_add_cel(art, (aseprite_cel){0});
    aseprite_add_cel(art, (aseprite_cel){0});
    assert_art_refused(art, KILN_ERROR_DAMAGED, "frame 1", "two cels");
}

TEST(what_is_not_supported_is_not_called_damage) {
    assert_art_refused(with_layer(2, (aseprite_layer){.blend = 19}), KILN_ERROR_VERSION,
                       "layer chunk", "blend mode 19");
    aseprite *art = aseprite_new((aseprite_canvas){1, 1});
    const uint8_t linked_tileset[42] = {[4] = 1, [8] = 2, [12] = 1, [14] = 1};
    aseprite_add_chunk(art, 0, 0x2023, linked_tileset, sizeof linked_tileset);
    aseprite_add_layer(art, (aseprite_layer){"", ASE_LAYER_TILEMAP});
    assert_art(art, 0, NULL, ".");
    aseprite_add_cel(art, (aseprite_cel){0});
    assert_art_refused(art, KILN_ERROR_VERSION, "tileset chunk", "another file");
}

/* One pixel in each of two corners, on as many frames. */
static aseprite *corners(uint32_t side, uint32_t frames) {
    aseprite *art = with_layer(side, (aseprite_layer){0});
    aseprite_add_layer(art, (aseprite_layer){0});
    for (uint32_t i = 0; i < frames; i++) {
        aseprite_add_cel(art, (aseprite_cel){0, i, .drawing = "r"});
        aseprite_add_cel(art, (aseprite_cel){1, i, (int32_t)side - 1, (int32_t)side - 1, "r"});
    }
    return art;
}

TEST(pictures_past_a_limit_are_refused_before_any_is_drawn) {
    assert_art_refused(corners(16385, 1), KILN_ERROR_LIMIT, "header", "16384");
    assert_art_refused(corners(8192, 1), KILN_ERROR_LIMIT, "frame 1, cel", "33554432");
    assert_art_refused(corners(4096, 9), KILN_ERROR_LIMIT, "frame 9, cel", "134217728");

    aseprite *art = with_layer(1, (aseprite_layer){0});
    aseprite_add_cel(art, (aseprite_cel){.width = 1024, .height = 1024});
    for (uint32_t i = 1; i < 300; i++) {
        aseprite_add_cel(art, (aseprite_cel){.frame = i, .linked = true});
    }
    assert_art_refused(art, KILN_ERROR_LIMIT, "cel chunk", "268435456");
}

TEST(descriptions_past_a_limit_are_refused) {
    aseprite *art = aseprite_new((aseprite_canvas){1, 1});
    for (uint32_t depth = 0; depth <= ASE_MAX_DEPTH + 1; depth++) {
        aseprite_add_layer(art, (aseprite_layer){"", ASE_LAYER_GROUP, depth});
    }
    assert_art_refused(art, KILN_ERROR_LIMIT, "layer chunk", "nested");

    aseprite_property chain[2 * (ASE_MAX_DEPTH + 1) + 1] = {0};
    for (int i = 0; i <= ASE_MAX_DEPTH; i++) {
        chain[2 * i] = (aseprite_property){"", ASEPRITE_MAP, .members = &chain[2 * i + 2]};
    }
    assert_art_refused(with_layer(1, (aseprite_layer){.user.properties = chain}), KILN_ERROR_LIMIT,
                       "user data chunk", "nested");

    /* A vector of 2^20 bools, which take a byte each in the file. */
    const uint8_t start[] = {4, [8] = 1, [16] = 1, [22] = ASEPRITE_VECTOR, [26] = 16, [28] = 1};
    size_t size = (1 << 20) + 64;
    art = plain();
    aseprite_add_chunk(art, 0, 0x2020, memcpy(scratch_allocate(size), start, sizeof start), size);
    assert_art_refused(art, KILN_ERROR_LIMIT, "user data chunk", "32 MiB");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_cut_at_any_length_is_refused_at_the_chunk_that_was_cut),
        cmocka_unit_test(any_one_changed_byte_is_harmless),
        cmocka_unit_test(damaged_pixels_are_found_even_where_they_overhang),
        cmocka_unit_test(a_count_that_would_lose_frames_or_chunks_is_refused),
        cmocka_unit_test(other_files_are_named_for_what_they_are),
        cmocka_unit_test(what_refers_to_nothing_is_damage),
        cmocka_unit_test(what_is_not_supported_is_not_called_damage),
        cmocka_unit_test(pictures_past_a_limit_are_refused_before_any_is_drawn),
        cmocka_unit_test(descriptions_past_a_limit_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

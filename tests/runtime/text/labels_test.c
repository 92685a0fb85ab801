/* Many pieces of text share draws, and look as they do when each is drawn alone. */
#include "tests/runtime/draw/canvas.h"
#include "tests/support/fonts.h"
#include "tests/support/gl_spy.h"

#define SIDE 128
#define PIXELS ((size_t)SIDE * SIDE * 4)
#define LABELS 50

#define WITH_EMOJI "'characters_from': ['words.txt'], 'fallback_faces': ['emoji.ttf']"
#define FONTS                                                                                      \
    "'plain': {'file': 'sans.ttf', 'size': 14, " WITH_EMOJI "},"                                   \
    "'field': {'file': 'sans.ttf', 'size': 18, 'distance_field': true, " WITH_EMOJI "},"           \
    "'small': {'file': 'sans.ttf', 'size': 9, 'ranges': ['U+20-7A']}"

typedef struct stage {
    canvas *canvas;
    kiln_library *library;
    const kiln_font *plain, *field, *small;
} stage;

static stage stage_open(const kiln_gl_options *options) {
    static const char *path;
    path = path ? path : tree_bake(tree_with_fonts(FONTS, "🟩😀"), "out.kcat");
    canvas *s = canvas_open(SIDE, SIDE, options);
    kiln_library *library =
        kiln_library_create(&(kiln_library_options){s->gpu->device, .path = path}, &s->error);
    assert_ok(library, s->error);
    const kiln_generation *assets = kiln_library_update(library);
    return (stage){s, library, kiln_generation_find_font(assets, kiln_id_of("t:plain"), NULL),
                   kiln_generation_find_font(assets, kiln_id_of("t:field"), NULL),
                   kiln_generation_find_font(assets, kiln_id_of("t:small"), NULL)};
}

static void stage_close(stage self) {
    kiln_library_destroy(self.library);
    canvas_close(self.canvas);
}

typedef struct label {
    const kiln_font *font;
    const char *text;
    kiln_placement placement;
    kiln_paint paint;
    float tint[4];
} label;

static const kiln_text_look edged = {2, {0, 0.5f, 0, 1}, 2, -2, {0, 0, 1, 0.5f}};

/* They overlap, and go up the screen. Some are faded, turned, scaled or flipped. */
static label *scatter(const kiln_font *font, const char *text, const kiln_text_look *look) {
    label *labels = scratch_allocate(LABELS * sizeof *labels);
    uint64_t seed = 1;
    for (int i = 0; i < LABELS; i++) {
        label *at = &labels[i];
        *at = (label){font, text, .paint.look = look,
                      .tint = {random_between(&seed, 0, 1), random_between(&seed, 0, 1), 1, 1}};
        at->placement = (kiln_placement){random_between(&seed, 0, 100),
                                         2.3f * (float)i,
                                         .rotation = i % 7 ? 0 : 0.4f,
                                         .scale = i % 5 ? 1 : 1.5f,
                                         .fade = i % 3 ? 0 : 0.5f,
                                         .flip_x = i % 11 == 0,
                                         .tint = at->tint};
    }
    return labels;
}

static void add(canvas *s, const label *at) {
    assert_ok(
        kiln_pass_add_text(s->pass, at->font, at->text, &at->placement, &at->paint, &s->error),
        s->error);
}

static const uint8_t *play(canvas *s) {
    gpu_play(s->gpu);
    return memcpy(scratch_allocate(PIXELS), s->gpu->pixels, PIXELS);
}

static uint32_t draws(const canvas *s) {
    return kiln_device_get_statistics(s->gpu->device).draws;
}

static void assert_alike(const uint8_t *picture, const uint8_t *expected, int tolerance) {
    size_t inked = 0;
    for (size_t at = 0; at < PIXELS; at++) {
        require(abs(picture[at] - expected[at]) <= tolerance, "byte %zu is %d, not %d", at,
                picture[at], expected[at]);
        inked += at % 4 != 3 && expected[at] > 0;
    }
    assert_true(inked > 200);
}

/* Against a picture in which clips, which cut nothing, keep each label from the next. */
static void assert_merged(canvas *s, const label *labels, kiln_order order, uint32_t draw_count) {
    const kiln_clip_region clips[] = {{{0, 0, 1, 1}, 1, 1}, {{0, 0, 2, 2}, 2, 2}};
    const uint8_t *pictures[2];
    for (int apart = 0; apart < 2; apart++) {
        canvas_begin(s, (kiln_pass_options){.clear.buffers = KILN_CLEAR_ALL, .order = order});
        for (int i = 0; i < LABELS; i++) {
            label each = labels[i];
            each.paint.clip = apart ? &clips[i % 2] : NULL;
            add(s, &each);
        }
        pictures[apart] = play(s);
        assert_in_range(draws(s), apart ? LABELS : draw_count, apart ? 2 * LABELS : draw_count);
    }
    assert_alike(pictures[0], pictures[1], 1);
}

TEST(labels_with_emoji_share_a_draw) {
    stage self = stage_open(NULL);
    assert_merged(self.canvas, scatter(self.plain, "Ann 😀", NULL), KILN_ORDER_AUTHORED, 1);
    assert_merged(self.canvas, scatter(self.field, "🟩 Bo", NULL), KILN_ORDER_AUTHORED, 1);
    assert_merged(self.canvas, scatter(self.plain, "Ann 😀", NULL), KILN_ORDER_BY_Y, 1);
    stage_close(self);
}

TEST(a_few_labels_take_no_more_draws_than_they_have_pages) {
    stage self = stage_open(NULL);
    const label *labels = scatter(self.plain, scratch_format("😀%0100d", 7), NULL);
    for (int count = 1; count < 4; count++) {
        canvas_begin(self.canvas, (kiln_pass_options){0});
        for (int i = 0; i < count; i++) {
            add(self.canvas, &labels[i]);
        }
        play(self.canvas);
        assert_int_equal(draws(self.canvas), count == 1 ? 2 : 1);
    }
    stage_close(self);
}

TEST(an_emoji_is_the_same_under_either_blend) {
    stage self = stage_open(NULL);
    const kiln_state premultiplied = {.blend = KILN_BLEND_PREMULTIPLIED_ALPHA};
    for (int field = 0; field < 2; field++) {
        const uint8_t *pictures[2];
        for (int i = 0; i < 2; i++) {
            self.canvas->pass = gpu_begin(self.canvas->gpu, 0.2f, 0.4f, 0.9f, 1);
            add(self.canvas, &(label){field ? self.field : self.plain,
                                      "😀🟩",
                                      {9, 40, .scale = 2.5f, .fade = 0.25f},
                                      .paint.state = i ? &premultiplied : NULL});
            pictures[i] = play(self.canvas);
        }
        assert_alike(pictures[0], pictures[1], 2);
    }
    stage_close(self);
}

TEST(labels_with_one_look_share_a_draw) {
    stage self = stage_open(NULL);
    assert_merged(self.canvas, scatter(self.plain, "Ann", &edged), KILN_ORDER_AUTHORED, 1);
    assert_merged(self.canvas, scatter(self.field, "Bo 😀", &edged), KILN_ORDER_AUTHORED, 1);
    assert_merged(self.canvas, scatter(self.plain, "Ann", &edged), KILN_ORDER_BY_Y, 1);
    stage_close(self);
}

TEST(a_look_starts_a_draw_only_for_a_new_page_or_another_look) {
    stage self = stage_open(NULL);
    label *labels = scatter(self.plain, "Ann", &edged);
    for (int i = 0; i < LABELS; i += 3) {
        labels[i + 1].font = self.small;
        labels[i].text = i % 2 ? "😀" : "Bo";
    }
    assert_merged(self.canvas, labels, KILN_ORDER_AUTHORED, 3);
    /* A fifth page starts afresh, and the other three come back one by one. */
    labels[20] = (label){self.field, "Cy 🟩", labels[20].placement, .paint.look = &edged};
    assert_merged(self.canvas, labels, KILN_ORDER_AUTHORED, 9);
    labels[LABELS - 1].paint.look = &(kiln_text_look){1, .outline_color = {1, 0, 0, 1}};
    assert_merged(self.canvas, labels, KILN_ORDER_AUTHORED, 10);
    stage_close(self);
}

/* A shadow that is hidden behind its letters leaves them as they are with no look. */
TEST(a_look_is_placed_and_tinted_as_plain_text_is) {
    stage self = stage_open(NULL);
    const kiln_text_look unseen = {.shadow_color = {0, 0, 0, 1e-4f}};
    const float sheared[16] = {1, 0.2f, 0, 0, 0.3f, 1, 0, 0, 0, 0, 1, 0, 5, 7, 0, 1};
    const float tilted[16] = {1, 0.2f, 0.001f, 0, 0.3f, 1, 0, 0, 0, 0, 1, 0, 5, 7, 0, 1};
    const kiln_placement placements[] = {
        {10, 20, .rotation = 0.5f, .scale = 2, .tint = (float[]){0.3f, 2, 0.7f, 0.9f}},
        {10, 90, .stretch_x = 2, .flip_y = true, .fade = 0.3f},
        {10, 20, .scale = 2, .matrix = sheared},
        {10, 20, .scale = 2, .matrix = tilted},
    };
    for (size_t n = 0; n < KILN_COUNT(placements); n++) {
        const uint8_t *pictures[2];
        for (int i = 0; i < 2; i++) {
            self.canvas->pass = gpu_begin(self.canvas->gpu, 0, 0, 0, 1);
            add(self.canvas,
                &(label){self.field, "H o L", placements[n], .paint.look = i ? &unseen : NULL});
            pictures[i] = play(self.canvas);
        }
        assert_alike(pictures[1], pictures[0], 16);
    }
    stage_close(self);
}

TEST(programs_for_looks_and_fields_are_linked_when_first_played) {
    stage self = stage_open(&(kiln_gl_options){.get_proc_address = gl_spy_get_proc_address});
    canvas *s = self.canvas;
    const label labels[] = {{self.field, "Ann", .placement = {9, 9, .scale = 2}},
                            {self.plain, "Ann", {.x = 9, .y = 9}, .paint.look = &edged}};
    for (size_t i = 0; i < KILN_COUNT(labels); i++) {
        int links = gl_spy.links;
        s->pass = gpu_begin(s->gpu, 0, 0, 0, 1);
        add(s, &labels[i]);
        assert_int_equal(gl_spy.links, links);

        /* A driver with no memory fails one playback, and the next tries again. */
        gl_spy.fail_at = gl_spy.creations + 1;
        assert_false(kiln_frame_play(s->gpu->frame, SIDE, SIDE, &s->error));
        gl_spy.fail_at = 0;
        const uint8_t *first = play(s);
        assert_int_equal(gl_spy.links, links + 1);
        s->pass = gpu_begin(s->gpu, 0, 0, 0, 1);
        add(s, &labels[i]);
        assert_alike(play(s), first, 0);
        assert_int_equal(gl_spy.links, links + 1);
    }
    stage_close(self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(labels_with_emoji_share_a_draw),
        cmocka_unit_test(a_few_labels_take_no_more_draws_than_they_have_pages),
        cmocka_unit_test(an_emoji_is_the_same_under_either_blend),
        cmocka_unit_test(labels_with_one_look_share_a_draw),
        cmocka_unit_test(a_look_starts_a_draw_only_for_a_new_page_or_another_look),
        cmocka_unit_test(a_look_is_placed_and_tinted_as_plain_text_is),
        cmocka_unit_test(programs_for_looks_and_fields_are_linked_when_first_played),
    };
    return gpu_run_tests(tests);
}

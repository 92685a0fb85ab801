#include "tests/runtime/draw/canvas.h"
#include "tests/support/allocator.h"

typedef struct scene {
    canvas *s;
    kiln_queue *queue;
} scene;

static scene open_scene(uint32_t width, bool grouped) {
    scene self = {canvas_open(width, 1, NULL), NULL};
    self.queue =
        kiln_queue_create(self.s->gpu->device, &(kiln_queue_options){grouped}, &self.s->error);
    assert_ok(self.queue, self.s->error);
    kiln_queue_set_camera(self.queue, &self.s->gpu->camera);
    return self;
}

static void close_scene(scene self) {
    kiln_queue_destroy(self.queue);
    canvas_close(self.s);
}

static void draw(scene self, const kiln_target *target, kiln_packet packet) {
    assert_ok(kiln_queue_draw(self.queue, target, &packet, &self.s->error), self.s->error);
}

static void flush(scene self) {
    assert_ok(kiln_queue_flush(self.queue, self.s->gpu->width, 1, &self.s->error), self.s->error);
    gpu_read(self.s->gpu, NULL);
}

static kiln_packet dot(scene self, float x, const float tint[4], kiln_paint paint) {
    kiln_packet packet = canvas_packet(self.s, x, 0, 1, tint);
    packet.paint = paint;
    packet.paint.material = paint.material ? paint.material : self.s->flat;
    return packet;
}

static const kiln_state blended = {.blend = KILN_BLEND_STRAIGHT_ALPHA};
static const kiln_state stencilled = {KILN_BLEND_OPAQUE, .stencil.compare = KILN_COMPARE_ALWAYS};

TEST(the_later_of_two_draws_is_as_the_order_says) {
    /* The second of each pair must end on top, whichever is queued first. */
    const kiln_paint pairs[][2] = {
        {{.depth = 1}, {.depth = 2}},
        {{.depth = -2}, {.depth = -1}},
        {{.depth = -1e30f}, {.depth = 1e-30f}},
        {{.depth = 2, .transparent = true}, {.depth = 1, .transparent = true}},
        {{.depth = 9}, {.depth = 1, .transparent = true}},
        {{.depth = 9}, {.depth = 1, .state = &blended}},
        {{.transparent = true}, {.state = &blended}},
    };
    scene self = open_scene(2 * KILN_COUNT(pairs), false);
    for (uint32_t x = 0; x < 2 * KILN_COUNT(pairs); x++) {
        for (uint32_t turn = 0; turn < 2; turn++) {
            uint32_t which = (x + turn) % 2;
            draw(self, NULL, dot(self, (float)x, which ? green : red, pairs[x / 2][which]));
        }
    }
    flush(self);
    for (uint32_t x = 0; x < 2 * KILN_COUNT(pairs); x++) {
        assert_pixel(self.s->gpu, x, 0, GREEN);
    }
    close_scene(self);
}

TEST(five_hundred_overlapping_pairs_at_equal_depth_keep_their_order) {
    enum {
        PAIRS = 500
    };
    scene self = open_scene(PAIRS, true);
    kiln_pass *pass = kiln_queue_get_pass(self.queue, NULL, &self.s->error);
    const kiln_texture *image = kiln_device_get_white(self.s->gpu->device);
    uint64_t seed = 6;
    for (int i = 0; i < PAIRS; i++) {
        kiln_paint paint = {.depth = (float)random_below(&seed, 7) - 3, .transparent = i % 3};
        kiln_placement under = {(float)i, .tint = i % 2 ? red : blue};
        assert_ok(kiln_pass_add_image(pass, image, &under, &paint, &self.s->error), self.s->error);
        /* Something else comes between them, and zero's sign does not count. */
        draw(self, NULL, dot(self, (float)i, white, (kiln_paint){.depth = (float)i}));
        paint.depth = paint.depth == 0 ? -0.0f : paint.depth;
        kiln_placement over = {(float)i, .tint = green};
        assert_ok(kiln_pass_add_image(pass, image, &over, &paint, &self.s->error), self.s->error);
    }
    flush(self);
    for (uint32_t x = 0; x < PAIRS; x++) {
        assert_pixel(self.s->gpu, x, 0, GREEN);
    }
    /* Sorting made the sprites neighbours, and so one draw. */
    assert_int_equal(kiln_device_get_statistics(self.s->gpu->device).draws, PAIRS + 1);
    close_scene(self);
}

TEST(nothing_is_sorted_across_a_clear_or_a_stencil_draw) {
    scene self = open_scene(3, false);
    kiln_packet clearing = dot(self, 2, blue, (kiln_paint){.depth = -9});
    clearing.clear.buffers = KILN_CLEAR_DEPTH;
    draw(self, NULL, dot(self, 0, red, (kiln_paint){.depth = 9}));
    draw(self, NULL, dot(self, 2, red, (kiln_paint){.depth = 9}));
    draw(self, NULL, clearing);
    draw(self, NULL, dot(self, 0, green, (kiln_paint){.depth = 1}));
    draw(self, NULL, dot(self, 1, red, (kiln_paint){.depth = 9}));
    draw(self, NULL, dot(self, 1, blue, (kiln_paint){.depth = 5, .state = &stencilled}));
    draw(self, NULL, dot(self, 1, green, (kiln_paint){.depth = 1}));
    flush(self);
    assert_pixel(self.s->gpu, 0, 0, GREEN);
    assert_pixel(self.s->gpu, 1, 0, GREEN);
    assert_pixel(self.s->gpu, 2, 0, BLUE);
    close_scene(self);
}

static void copy(scene self, const kiln_target *from, const kiln_target *to, float x) {
    kiln_pass *pass = kiln_queue_get_pass(self.queue, to, &self.s->error);
    assert_ok(kiln_pass_add_image(pass, kiln_target_get_info(from)->color,
                                  &(kiln_placement){.x = x}, NULL, &self.s->error),
              self.s->error);
}

TEST(targets_go_by_first_use_with_the_screen_last_until_a_barrier) {
    scene self = open_scene(4, false);
    kiln_target_options options = {.width = 4, .height = 1};
    kiln_target *a =
        canvas_hold(self.s, kiln_target_create(self.s->gpu->device, &options, &self.s->error));
    kiln_target *b =
        canvas_hold(self.s, kiln_target_create(self.s->gpu->device, &options, &self.s->error));
    /* A refused draw is no first use. */
    assert_false(kiln_queue_draw(self.queue, b, &(kiln_packet){0}, &self.s->error));
    copy(self, b, NULL, 0);
    draw(self, a, dot(self, 0, white, (kiln_paint){0}));
    copy(self, a, b, 0);
    draw(self, a, dot(self, 0, red, (kiln_paint){0}));
    kiln_queue_barrier(self.queue);
    copy(self, b, NULL, 1);
    draw(self, b, dot(self, 0, green, (kiln_paint){0}));
    flush(self);
    assert_pixel(self.s->gpu, 0, 0, RED);
    assert_pixel(self.s->gpu, 1, 0, GREEN);
    assert_int_equal(kiln_device_get_statistics(self.s->gpu->device).passes, 5);
    flush(self);
    assert_int_equal(kiln_device_get_statistics(self.s->gpu->device).passes, 0);
    close_scene(self);
}

TEST(state_and_camera_are_copied_with_each_draw) {
    scene self = open_scene(2, false);
    kiln_state changing = {.blend = KILN_BLEND_OPAQUE};
    kiln_packet object = dot(self, 0, (float[]){0.4f, 0, 0, 1}, (kiln_paint){.state = &changing});
    draw(self, NULL, (kiln_packet){.clear = {KILN_CLEAR_ALL, .color = {0, 0, 1, 1}}});
    draw(self, NULL, object);
    changing.blend = KILN_BLEND_ADDITIVE;
    kiln_camera moved = self.s->gpu->camera;
    moved.projection[12] += 1;
    kiln_queue_set_camera(self.queue, &moved);
    draw(self, NULL, object);
    changing.cull = KILN_CULL_FRONT;
    flush(self);
    assert_pixel(self.s->gpu, 0, 0, 0x660000FF);
    assert_pixel(self.s->gpu, 1, 0, 0x6600FFFF);
    close_scene(self);
}

static uint32_t count_packets(bool grouped, bool depth_write) {
    scene self = open_scene(1, grouped);
    kiln_parameter parameters[] = {PLACEMENT_PARAMETERS};
    kiln_material *other =
        canvas_material(self.s, FRAGMENT("", "vec4(0, 0, 1, 1)"), CONTRACT(parameters));
    kiln_state deep = {KILN_BLEND_OPAQUE, .depth = KILN_COMPARE_LESS, .depth_write = depth_write};
    draw(self, NULL, (kiln_packet){.clear.buffers = KILN_CLEAR_ALL});
    for (int i = 1; i <= 10; i++) {
        kiln_packet packet =
            dot(self, 0, red, (kiln_paint){i % 2 ? other : NULL, &deep, .depth = (float)i});
        packet.placement.z = (float)i * -0.05f;
        draw(self, NULL, packet);
    }
    flush(self);
    assert_pixel(self.s->gpu, 0, 0, depth_write ? BLUE : RED);
    uint32_t packets = kiln_device_get_statistics(self.s->gpu->device).packets;
    close_scene(self);
    return packets;
}

TEST(grouping_is_opt_in_and_only_for_opaque_draws_that_write_depth) {
    assert_int_equal(count_packets(false, true), 10);
    assert_int_equal(count_packets(true, true), 2);
    assert_int_equal(count_packets(true, false), 10);
}

TEST(a_second_like_flush_allocates_nothing_though_the_screen_moves_last) {
    allocations counts = {0};
    scene self = {
        .s = canvas_open(1, 1, &(kiln_gl_options){.allocator = counting_allocator(&counts)})};
    self.queue = kiln_queue_create(self.s->gpu->device, NULL, &self.s->error);
    kiln_queue_set_camera(self.queue, &self.s->gpu->camera);
    kiln_target_options options = {.width = 1, .height = 1};
    kiln_target *target =
        canvas_hold(self.s, kiln_target_create(self.s->gpu->device, &options, &self.s->error));
    size_t made = 0;
    for (int turn = 0; turn < 2; turn++) {
        made = counts.made;
        for (int i = 0; i < 100; i++) {
            draw(self, NULL, dot(self, 0, red, (kiln_paint){0}));
        }
        draw(self, target, dot(self, 0, red, (kiln_paint){0}));
        flush(self);
    }
    assert_int_equal(counts.made, made);
    close_scene(self);
}

TEST(a_draw_fills_its_target_unless_it_has_a_viewport) {
    scene self = open_scene(1, false);
    kiln_target_options options = {.width = 4, .height = 2};
    kiln_target *target =
        canvas_hold(self.s, kiln_target_create(self.s->gpu->device, &options, &self.s->error));
    draw(self, target, dot(self, 0, red, (kiln_paint){0}));
    draw(self, target, dot(self, 0, green, (kiln_paint){.viewport = {1, 0, 2, 1}}));
    flush(self);
    gpu_read(self.s->gpu, target);
    for (uint32_t i = 0; i < 8; i++) {
        assert_pixel(self.s->gpu, i % 4, i / 4, i == 1 || i == 2 ? GREEN : RED);
    }
    close_scene(self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_later_of_two_draws_is_as_the_order_says),
        cmocka_unit_test(five_hundred_overlapping_pairs_at_equal_depth_keep_their_order),
        cmocka_unit_test(nothing_is_sorted_across_a_clear_or_a_stencil_draw),
        cmocka_unit_test(targets_go_by_first_use_with_the_screen_last_until_a_barrier),
        cmocka_unit_test(state_and_camera_are_copied_with_each_draw),
        cmocka_unit_test(grouping_is_opt_in_and_only_for_opaque_draws_that_write_depth),
        cmocka_unit_test(a_second_like_flush_allocates_nothing_though_the_screen_moves_last),
        cmocka_unit_test(a_draw_fills_its_target_unless_it_has_a_viewport),
    };
    return gpu_run_tests(tests);
}

#include "tests/runtime/stylize/studio.h"

#include <math.h>

static bool draw_boxes(const studio *self, kiln_frame *frame, const kiln_target *target,
                       const box *boxes, kiln_blend blend, kiln_error *error) {
    kiln_camera camera = kiln_camera_2d((int32_t)self->scene.width, (int32_t)self->scene.height);
    const kiln_pass_options options = {
        .target = target, .camera = &camera, .constraints.depth = KILN_ALLOW_ANY};
    const kiln_state state = {
        .blend = blend,
        .depth = self->scene.depth ? KILN_COMPARE_LESS : KILN_COMPARE_DISABLED,
        .depth_write = self->scene.depth && blend == KILN_BLEND_OPAQUE,
    };
    kiln_pass *pass = kiln_frame_begin_pass(frame, &options, error);
    bool ok = pass;
    for (const box *each = boxes; ok && (each->width > 0 || each->texture); each++) {
        const kiln_placement at = {each->x,
                                   each->y,
                                   -each->distance,
                                   .stretch_x = each->width,
                                   .stretch_y = each->height,
                                   .tint = each->color};
        const kiln_texture *white = kiln_device_get_white(self->gpu->device);
        ok = kiln_pass_add_image(pass, each->texture ? each->texture : white, &at,
                                 &(kiln_paint){.state = &state}, error);
    }
    return ok;
}

static bool draw_opaque(void *user, kiln_frame *frame, const kiln_target *target,
                        kiln_error *error) {
    studio *self = user;
    return draw_boxes(self, frame, target, self->opaque, KILN_BLEND_OPAQUE, error);
}

bool studio_draw_sky(void *user, kiln_frame *frame, const kiln_target *target, kiln_error *error) {
    studio *self = user;
    return draw_boxes(self, frame, target, self->sky, KILN_BLEND_OPAQUE, error);
}

bool studio_draw_transparent(void *user, kiln_frame *frame, const kiln_target *target,
                             kiln_error *error) {
    studio *self = user;
    return draw_boxes(self, frame, target, self->transparent, KILN_BLEND_STRAIGHT_ALPHA, error);
}

bool studio_draw_normals(void *user, kiln_frame *frame, const kiln_target *target,
                         kiln_error *error) {
    studio *self = user;
    self->normal_draws++;
    return draw_boxes(self, frame, target, self->normals, KILN_BLEND_OPAQUE, error);
}

studio *studio_open(uint32_t width, uint32_t height, const char *catalogue) {
    studio *self = scratch_allocate(sizeof *self);
    kiln_error error;
    self->allocator = counting_allocator(&self->counts);
    self->objects_before = gl_spy.live;
    self->gpu = gpu_open(width, height,
                         &(kiln_gl_options){gl_spy_get_proc_address, .allocator = self->allocator});
    kiln_device *device = self->gpu->device;
    assert_ok(self->scheduler = kiln_scheduler_create(device, &error), error);
    assert_ok(self->recipe = kiln_recipe_create(&self->allocator, &error), error);
    self->scene = (kiln_scene){.width = width,
                               .height = height,
                               .background = {0, 0, 0, 1},
                               .opaque = draw_opaque,
                               .user = self};
    if (catalogue) {
        const kiln_library_options options = {device, catalogue, .allocator = self->allocator};
        assert_ok(self->library = kiln_library_create(&options, &error), error);
        self->assets = kiln_library_update(self->library);
    }
    return self;
}

void studio_close(studio *self) {
    for (uint32_t i = 0; i < MOST_INSTANCES; i++) {
        kiln_style_instance_destroy(self->instances[i]);
    }
    kiln_recipe_destroy(self->recipe);
    kiln_scheduler_destroy(self->scheduler);
    kiln_library_destroy(self->library);
    gpu_close(self->gpu);
    assert_int_equal(self->counts.live, 0);
    assert_int_equal(gl_spy.live, self->objects_before);
}

kiln_style_instance *studio_add(studio *self, const char *style) {
    kiln_error error;
    kiln_style_instance **place = &self->instances[self->instance_count++];
    kiln_style_instance_destroy(*place);
    assert_ok(*place = kiln_style_instance_create(kiln_id_of(style), &self->allocator, &error),
              error);
    return *place;
}

void studio_set(studio *self, kiln_style_instance *instance, const char *key, kiln_value value) {
    kiln_error error;
    assert_ok(kiln_style_instance_set(instance, self->assets, kiln_id_of(key), value, &error),
              error);
}

bool studio_record(studio *self, kiln_error *error) {
    kiln_frame_recycle(self->gpu->frame);
    if (self->library) {
        self->scene.chains = &self->chain;
        self->scene.chain_count = 1;
    }
    return (!self->library || kiln_recipe_compile(self->recipe, self->assets, self->instances,
                                                  self->instance_count, &self->chain, error)) &&
           kiln_scheduler_record(self->scheduler, self->gpu->frame, &self->scene, error);
}

void studio_show(studio *self) {
    kiln_error error;
    assert_ok(studio_record(self, &error), error);
    gpu_play(self->gpu);
}

void studio_expect(const studio *self, uint32_t x, uint32_t y, double red, double green,
                   double blue) {
    uint32_t pixel = gpu_pixel(self->gpu, x, self->gpu->height - 1 - y);
    const double expected[] = {red, green, blue};
    for (int i = 0; i < 3; i++) {
        require(fabs((pixel >> (24 - 8 * i) & 0xFF) - 255 * fmin(expected[i], 1)) <= 1.5,
                "pixel (%u, %u) is %06X, not (%.1f, %.1f, %.1f)", x, y, pixel >> 8, 255 * red,
                255 * green, 255 * blue);
    }
}

#include "tests/runtime/forward/studio.h"

#include <math.h>

forward_studio studio;

scratch studio_copy_tree(void) {
    scratch tree = scratch_new();
    assert_status(run_program("cp", "-rL", "fixtures/forward/graphics", tree.path), 0);
    return tree;
}

void studio_edit(scratch tree, const char *file, const char *old, const char *new) {
    const char *name = scratch_format("graphics/%s", file);
    char *text = scratch_read(tree, name, NULL);
    char *at = strstr(text, json_quotes(old));
    require(at, "%s has no %s", file, old);
    *at = '\0';
    scratch_write(tree, name, scratch_format("%s%s%s", text, json_quotes(new), at + strlen(old)));
}

static void note_skipped(void *user, uint32_t object, const kiln_error *error) {
    forward_studio *self = user;
    require(self->skipped_count < 16, "too many objects were skipped: %s", error->message);
    self->faults[self->skipped_count] = *error;
    self->skipped[self->skipped_count++] = object;
}

static void set_stage(void) {
    static const float corners[][8] = {{-1, -1, 0, 0, 0, 1, 0, 0},
                                       {1, -1, 0, 0, 0, 1, 1, 0},
                                       {1, 1, 0, 0, 0, 1, 1, 1},
                                       {-1, 1, 0, 0, 0, 1, 0, 1}};
    const kiln_mesh quad = {.layout = kiln_layout_of(KILN_LAYOUT_POSITION3_NORMAL3_UV2),
                            .vertices = {corners, sizeof corners},
                            .indices = (const uint32_t[]){0, 1, 2, 0, 2, 3},
                            .index_count = 6};
    kiln_error error;
    assert_ok(studio.quad = kiln_geometry_create(studio.gpu->device, &quad, &error), error);
    studio.camera = kiln_camera_3d(STUDIO_SIDE, STUDIO_SIDE);
    kiln_camera_set_perspective(&studio.camera, (kiln_perspective){90, 0.1f, 100}, NULL);
    kiln_camera_look_at(&studio.camera, (float[]){0, 0, 2}, (float[]){0, 0, 0});
    studio.scene = (kiln_forward_scene){.camera = &studio.camera, .ambient = {1, 1, 1}};
    studio.surface = (kiln_surface){.clear = {KILN_CLEAR_ALL, {0, 0, 0, 1}}};
}

int studio_set_up(__attribute__((unused)) void **state) {
    static const char *catalogue;
    catalogue = catalogue ? catalogue : tree_bake(studio_copy_tree(), "scene.kcat");
    memset(&studio, 0, sizeof studio);
    gl_spy = (gl_counts){0};
    kiln_allocator allocator = counting_allocator(&studio.memory);
    studio.gpu = gpu_open(
        STUDIO_SIDE, STUDIO_SIDE,
        &(kiln_gl_options){.get_proc_address = gl_spy_get_proc_address, .allocator = allocator});
    studio.bare = gl_spy;
    kiln_device *device = studio.gpu->device;
    const kiln_library_options library = {
        .device = device, .path = catalogue, .allocator = allocator};
    const kiln_forward_options forward = {note_skipped, &studio, allocator};
    kiln_error error;
    assert_ok(studio.library = kiln_library_create(&library, &error), error);
    assert_ok(studio.forward = kiln_forward_create(device, &forward, &error), error);
    set_stage();
    return 0;
}

int studio_tear_down(__attribute__((unused)) void **state) {
    kiln_release(studio.quad);
    kiln_forward_destroy(studio.forward);
    kiln_library_destroy(studio.library);
    gpu_close(studio.gpu);
    assert_int_equal(studio.memory.live, 0);
    return 0;
}

kiln_forward_object studio_object(const char *material) {
    kiln_error error;
    kiln_forward_object object = {
        .geometry = studio.quad,
        .material = kiln_generation_find_material(kiln_library_update(studio.library),
                                                  kiln_id_of(material), &error)};
    assert_ok(object.material, error);
    return object;
}

const float *studio_model(float x, float y, float z, float scale) {
    const float model[] = {scale, 0, 0, 0, 0, scale, 0, 0, 0, 0, scale, 0, x, y, z, 1};
    return memcpy(scratch_allocate(sizeof model), model, sizeof model);
}

void studio_draw(const kiln_forward_object *objects, uint32_t count) {
    studio.scene.objects = objects;
    studio.scene.object_count = count;
    studio.skipped_count = 0;
    kiln_frame_recycle(studio.gpu->frame);
    kiln_error error;
    assert_ok(kiln_forward_draw(studio.forward, studio.gpu->frame, &studio.scene, &studio.surface,
                                &error),
              error);
    gpu_play(studio.gpu);
}

uint32_t studio_color(double red, double green, double blue) {
    const double channels[] = {red, green, blue, 1};
    uint32_t color = 0;
    for (int i = 0; i < 4; i++) {
        color = color << 8 | (uint32_t)lround(255 * fmin(channels[i], 1));
    }
    return color;
}

#include "tests/runtime/library/rig.h"

#include "runtime/base/names.h"
#include "tests/support/process.h"

#include <pthread.h>

library_rig rig;

static pthread_t gl_thread;

int rig_set_up(void **state) {
    (void)state;
    gl_thread = pthread_self();
    gl_spy = (gl_counts){0};
    memset(&rig, 0, sizeof rig);
    rig.folder = scratch_new();
    rig.path = scratch_path(rig.folder, "game.kcat");
    kiln_gl_options options = {.get_proc_address = gl_spy_get_proc_address,
                               .allocator = counting_allocator(&rig.memory)};
    rig.gpu = gpu_open(4, 4, &options);
    rig.device = rig.gpu->device;
    return 0;
}

int rig_tear_down(void **state) {
    (void)state;
    kiln_library_destroy(rig.library);
    gpu_close(rig.gpu);
    assert_int_equal(gl_spy.live, 0);
    assert_int_equal(rig.memory.live, 0);
    return 0;
}

static void count_published(void *user, const kiln_generation *generation) {
    (void)user;
    assert_true(pthread_equal(pthread_self(), gl_thread));
    assert_non_null(generation);
    rig.published++;
}

static void count_refused(void *user, const kiln_error *error) {
    (void)user;
    assert_true(pthread_equal(pthread_self(), gl_thread));
    rig.refusal = *error;
    rig.refused++;
}

kiln_library_options rig_options(kiln_library_options options) {
    options.device = rig.device;
    options.path = options.layers ? NULL : rig.path;
    options.allocator = counting_allocator(&rig.memory);
    options.published = options.published ? options.published : count_published;
    options.refused = count_refused;
    return options;
}

void rig_create(kiln_library_options options) {
    kiln_library_destroy(rig.library);
    kiln_error error;
    rig.library = kiln_library_create(&options, &error);
    assert_ok(rig.library, error);
    rig.assets = kiln_library_update(rig.library);
}

void rig_start(game *first, kiln_library_options options) {
    rig_save(first);
    rig_create(rig_options(options));
}

const char *rig_save_file(const char *name, catalogue_file file) {
    scratch_write_bytes(rig.folder, "saving", file.bytes, file.size);
    scratch_rename(rig.folder, "saving", name);
    return scratch_path(rig.folder, name);
}

void rig_save(game *next) {
    rig_save_file("game.kcat", game_bake(next));
}

void rig_finish(void) {
    kiln_error error;
    rig.assets = kiln_library_finish(rig.library, &error);
    assert_ok(rig.assets, error);
}

void rig_finish_refused(kiln_code code) {
    kiln_error error;
    assert_fails(kiln_library_finish(rig.library, &error), error, code);
    assert_string_equal(rig.refusal.message, error.message);
    assert_string_equal(kiln_library_get_error(rig.library)->message, error.message);
    assert_ptr_equal(kiln_library_update(rig.library), rig.assets);
}

void rig_reload(game *next) {
    rig_save(next);
    kiln_library_reload(rig.library);
    rig_finish();
}

void rig_reload_refused(game *next, kiln_code code) {
    rig_save(next);
    kiln_library_reload(rig.library);
    rig_finish_refused(code);
}

void rig_update(int waited_ms, const char *awaited) {
    require(waited_ms < 30000, "waited in vain for %s; last refusal: %s", awaited,
            rig.refusal.message);
    sleep_ms(waited_ms > 0);
    rig.assets = kiln_library_update(rig.library);
}

const kiln_catalogue *rig_catalogue(void) {
    return kiln_generation_get_catalogue(rig.assets);
}

const char *rig_changes(void) {
    uint32_t count;
    const kiln_change *changes = kiln_generation_get_changes(rig.assets, &count);
    const char *text = "";
    for (uint32_t i = 0; i < count; i++) {
        text = scratch_format("%s%s%c%s %s", text, i > 0 ? ", " : "", "+~-><"[changes[i].type],
                              kiln_name(&kiln_kind_names, changes[i].kind), changes[i].id.text);
    }
    return text;
}

kiln_frame *rig_record(const kiln_sheet *sheet, const kiln_material *material) {
    kiln_error error;
    kiln_frame *frame = kiln_frame_create(rig.device, &error);
    assert_ok(frame, error);
    kiln_pass_options options = {.clear.buffers = KILN_CLEAR_COLOR, .camera = &rig.gpu->camera};
    kiln_pass *pass = kiln_frame_begin_pass(frame, &options, &error);
    assert_ok(pass, error);
    kiln_paint paint = {.material = material};
    assert_ok(kiln_pass_add_sprite(pass, sheet, 0, NULL, &paint, &error), error);
    return frame;
}

uint32_t rig_play(kiln_frame *frame) {
    kiln_error error;
    assert_ok(kiln_frame_play(frame, 4, 4, &error), error);
    kiln_frame_destroy(frame);
    gpu_read(rig.gpu, NULL);
    return gpu_pixel(rig.gpu, 1, 2);
}

uint32_t rig_color_of(const char *sheet) {
    kiln_error error;
    const kiln_sheet *found = kiln_generation_find_sheet(rig.assets, ID(sheet), &error);
    assert_ok(found, error);
    return rig_play(rig_record(found, NULL));
}

/* Playing a frame: its passes' runs, in order, as the backend's draws. */
#include "runtime/draw/frame.h"
#include "runtime/draw/order.h"
#include "runtime/gpu/backend.h"

typedef struct playback {
    kiln_device *device;
    const kiln_pass *pass;
    kiln_rect whole;          /* the target */
    const kiln_ranked *ranks; /* NULL for the authored order */
} playback;

/* Does all that can fail before anything is drawn. */
static bool prepare(kiln_device *device, const kiln_pass *pass, kiln_error *error) {
    for (uint32_t i = 0; i < kiln_pass_setup_count(pass); i++) {
        const kiln_geometry *geometry = kiln_pass_setup(pass, i)->shape.geometry;
        if (geometry && !kiln_geometry_upload(geometry, error)) {
            return false;
        }
    }
    size_t ranks_size = 2 * sizeof(kiln_ranked) * kiln_pass_run_count(pass);
    return pass->order == KILN_ORDER_AUTHORED ||
           (kiln_buffer_reserve(&device->order, &device->allocator, ranks_size, error) &&
            kiln_buffer_reserve(&device->gathered, &device->allocator, pass->instances.size,
                                error));
}

static void clear(const playback *self, const kiln_clear *what) {
    if (what->buffers) {
        const kiln_rect *area = kiln_rect_is_zeroed(&what->area) ? NULL : &what->area;
        self->device->backend->clear(self->device, what, area);
    }
}

static void draw(const playback *self, const kiln_setup *setup, const void *instances,
                 uint32_t count, bool full_matrix) {
    const char *bytes = self->pass->bytes.data;
    kiln_rect scissor = {0};
    kiln_draw request = {
        .pipeline = setup->material->pipeline,
        .state = &setup->state,
        .viewport = kiln_rect_is_zeroed(&setup->viewport) ? self->whole : setup->viewport,
        .scissor = setup->clip.logical_width > 0 ? &scissor : NULL,
        .values = bytes + setup->values,
        .shape = setup->shape.count ? &setup->shape : NULL,
        .streamed = bytes + setup->streamed,
        .image = &setup->image,
        .instances = instances,
        .instance_size = kiln_setup_instance_size(setup, full_matrix),
        .instance_count = count,
        .full_matrix = full_matrix,
    };
    if (!request.shape) {
        request.grid = full_matrix ? (kiln_pixel_grid){.tilted = true}
                                   : kiln_pixel_grid_of(request.pipeline, request.values,
                                                        request.viewport, setup->image.snapping);
    }
    kiln_rect visible = request.viewport;
    if (request.scissor) {
        kiln_clip_region_resolve(&setup->clip, visible.width, visible.height, &scissor, NULL);
        scissor.x += visible.x;
        scissor.y += visible.y;
        visible = scissor;
    }
    self->device->statistics.packets++;
    self->device->statistics.instances += count;
    if (visible.width > 0 && visible.height > 0) {
        self->device->backend->draw(self->device, &request);
    }
}

static const kiln_run *run_at(const playback *self, uint32_t position) {
    const kiln_run *runs = self->pass->runs.data;
    return &runs[self->ranks ? self->ranks[position].run : position];
}

/* Whether sorting has put `next`, which can be drawn with `run`, after it. */
static bool joins(const playback *self, const kiln_run *run, const kiln_run *next) {
    const kiln_pass *pass = self->pass;
    return self->ranks && run->full_matrix == next->full_matrix &&
           (run->setup == next->setup || kiln_setups_match(pass, kiln_pass_setup(pass, run->setup),
                                                           kiln_pass_setup(pass, next->setup)));
}

/* Plays the run at `position` and those that join it, and gives the position after them. */
static uint32_t play_runs(const playback *self, uint32_t position) {
    const kiln_run *first = run_at(self, position);
    const kiln_setup *setup = kiln_pass_setup(self->pass, first->setup);
    uint32_t end = position + 1;
    clear(self, &setup->clear);
    if (!setup->material) {
        return end;
    }
    while (end < kiln_pass_run_count(self->pass) && joins(self, first, run_at(self, end))) {
        end++;
    }
    const char *instances = self->pass->instances.data;
    if (end == position + 1) {
        draw(self, setup, instances + first->instances, first->count, first->full_matrix);
        return end;
    }
    size_t size = kiln_setup_instance_size(setup, first->full_matrix);
    char *gathered = self->device->gathered.data;
    uint32_t count = 0;
    for (uint32_t i = position; i < end; i++) {
        const kiln_run *run = run_at(self, i);
        memcpy(gathered + count * size, instances + run->instances, run->count * size);
        count += run->count;
    }
    draw(self, setup, gathered, count, first->full_matrix);
    return end;
}

static void play_pass(kiln_device *device, const kiln_pass *pass, kiln_rect screen) {
    playback self = {device, pass, screen, NULL};
    if (pass->target) {
        self.whole = (kiln_rect){0, 0, pass->target->info.width, pass->target->info.height};
    }
    if (pass->order != KILN_ORDER_AUTHORED) {
        kiln_pass_sort(pass, device->order.data);
        self.ranks = device->order.data;
    }
    device->backend->begin_pass(device, pass->target, self.whole.height);
    clear(&self, &pass->clear);
    for (uint32_t position = 0; position < kiln_pass_run_count(pass);) {
        position = play_runs(&self, position);
    }
}

bool kiln_frame_play(const kiln_frame *frame, uint32_t width, uint32_t height, kiln_error *error) {
    if (!kiln_have(frame, "the frame", error)) {
        return false;
    }
    kiln_device *device = frame->device;
    kiln_rect screen = {0, 0, width, height};
    if (!kiln_device_enter(device, error) || !kiln_rect_check(&screen, "screen", error)) {
        return false;
    }
    for (uint32_t i = 0; i < frame->pass_count; i++) {
        if (!prepare(device, kiln_frame_passes(frame)[i], error)) {
            return false;
        }
    }
    device->statistics = (kiln_statistics){.passes = frame->pass_count,
                                           .textures = device->statistics.textures,
                                           .texture_bytes = device->statistics.texture_bytes};
    device->backend->begin_frame(device);
    for (uint32_t i = 0; i < frame->pass_count; i++) {
        play_pass(device, kiln_frame_passes(frame)[i], screen);
    }
    return device->backend->end_frame(device, error);
}

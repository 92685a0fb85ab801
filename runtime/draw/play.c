/* Playing a frame. Its passes' runs become a list of steps, whose bytes the backend gathers. Those
 * go to the GPU together, and then the steps are taken. */
#include "runtime/draw/batch.h"
#include "runtime/draw/frame.h"

typedef struct step {
    const kiln_pass *begun;  /* it begins this pass, */
    const kiln_clear *clear; /* or clears, */
    kiln_draw draw;          /* or else draws, */
    kiln_shape shape;        /* with this in place of the draw's own, which need not last */
} step;

typedef struct playback {
    kiln_device *device;
    kiln_rect screen;
    kiln_error *error;
} playback;

/* Makes the geometry, and room to sort in. */
static bool prepare(kiln_device *device, const kiln_frame *frame, kiln_error *error) {
    size_t sorted_size = 0;
    for (uint32_t n = 0; n < frame->pass_count; n++) {
        const kiln_pass *pass = kiln_frame_passes(frame)[n];
        for (uint32_t i = 0; i < kiln_pass_setup_count(pass); i++) {
            const kiln_geometry *geometry = kiln_pass_setup(pass, i)->shape.geometry;
            if (geometry && !kiln_geometry_upload(geometry, error)) {
                return false;
            }
        }
        size_t ranks_size = 2 * sizeof(kiln_ranked) * kiln_pass_run_count(pass);
        if (pass->order != KILN_ORDER_AUTHORED &&
            !kiln_buffer_reserve(&device->order, &device->allocator, ranks_size, error)) {
            return false;
        }
        sorted_size += pass->order == KILN_ORDER_AUTHORED ? 0 : pass->instances.size;
    }
    device->steps.size = device->gathered.size = 0;
    return kiln_buffer_reserve(&device->gathered, &device->allocator, sorted_size, error);
}

static kiln_rect whole_of(const playback *self, const kiln_pass *pass) {
    const kiln_target *target = pass->target;
    return target ? (kiln_rect){0, 0, target->info.width, target->info.height} : self->screen;
}

static bool take_steps(const playback *self) {
    kiln_device *device = self->device;
    const kiln_backend *backend = device->backend;
    if (!backend->upload(device, self->error)) {
        return false;
    }
    for (size_t i = 0; i < device->steps.size / sizeof(step); i++) {
        step *next = (step *)device->steps.data + i;
        if (next->begun) {
            backend->begin_pass(device, next->begun->target, whole_of(self, next->begun).height);
        } else if (next->clear) {
            const kiln_rect *area = &next->clear->area;
            backend->clear(device, next->clear, kiln_rect_is_zeroed(area) ? NULL : area);
        } else {
            next->draw.shape = next->draw.shape ? &next->shape : NULL;
            backend->draw(device, &next->draw);
        }
    }
    device->steps.size = 0;
    return true;
}

static bool add_step(const playback *self, const step *next) {
    kiln_device *device = self->device;
    return kiln_buffer_append(&device->steps, &device->allocator, next, sizeof *next, self->error);
}

static bool add_clear(const playback *self, const kiln_clear *clear) {
    return !clear->buffers || add_step(self, &(step){.clear = clear});
}

/* In as many pieces as the backend wants. */
static bool add_draw(const playback *self, kiln_draw rest) {
    while (rest.instance_count > 0) {
        step piece = {.draw = rest, .shape = rest.shape ? *rest.shape : (kiln_shape){0}};
        if (!self->device->backend->stage(self->device, &piece.draw, self->error)) {
            return false;
        }
        uint32_t count = piece.draw.instance_count;
        if (!(count > 0 ? add_step(self, &piece) : take_steps(self))) {
            return false;
        }
        rest.instances = kiln_draw_instance(&rest, count);
        rest.instance_count -= count;
        rest.spots = rest.spots ? rest.spots + count : NULL;
        rest.page_of = rest.page_of ? rest.page_of + count : NULL;
    }
    return true;
}

/* All but its instances. */
static kiln_draw describe(const playback *self, const kiln_pass *pass, const kiln_setup *setup,
                          bool full_matrix) {
    const char *bytes = pass->bytes.data;
    kiln_draw draw = {
        .pipeline = setup->material->pipeline,
        .state = &setup->state,
        .viewport = kiln_rect_is_zeroed(&setup->viewport) ? whole_of(self, pass) : setup->viewport,
        .clipped = setup->clip.logical_width > 0,
        .values = bytes + setup->values,
        .shape = setup->shape.count ? &setup->shape : NULL,
        .streamed = bytes + setup->streamed,
        .image = &setup->image,
        .instance_size = kiln_setup_instance_size(setup, full_matrix),
        .full_matrix = full_matrix,
    };
    if (!draw.shape) {
        draw.grid = full_matrix ? (kiln_pixel_grid){.tilted = true}
                                : kiln_pixel_grid_of(draw.pipeline, draw.values, draw.viewport,
                                                     setup->image.snapping);
    }
    draw.visible = draw.viewport;
    if (draw.clipped) {
        kiln_clip_region_resolve(&setup->clip, draw.viewport.width, draw.viewport.height,
                                 &draw.visible, NULL);
        draw.visible.x += draw.viewport.x;
        draw.visible.y += draw.viewport.y;
    }
    return draw;
}

static bool add_pages(const playback *self, kiln_playlist list, const kiln_batch *batch,
                      kiln_draw *draw) {
    kiln_device *device = self->device;
    if (!kiln_buffer_reserve(&device->pages, &device->allocator, batch->instance_count,
                             self->error)) {
        return false;
    }
    kiln_batch_list_pages(list, batch, device->pages.data);
    draw->page_of = device->pages.data;
    draw->page_count = batch->page_count;
    for (uint32_t i = 0; i < batch->page_count; i++) {
        const kiln_setup *setup = batch->pages[i];
        draw->pages[i] = (kiln_page){(char *)list.pass->bytes.data + setup->values, &setup->image};
    }
    return true;
}

/* What was gathered as instances is streamed, for one draw of the shape. */
static bool add_attributes(const playback *self, kiln_draw draw) {
    static const kiln_instance unplaced = {.scale = 1};
    kiln_shape shape = *draw.shape;
    shape.streams_instances = true;
    shape.instance_count = draw.instance_count;
    shape.streamed_size = draw.instance_count * draw.instance_size;
    draw.shape = &shape;
    draw.streamed = draw.instances;
    draw.instances = &unplaced;
    draw.instance_size = sizeof unplaced;
    draw.instance_count = 1;
    return add_draw(self, draw);
}

static bool add_batch(const playback *self, kiln_playlist list, const kiln_batch *batch) {
    kiln_device *device = self->device;
    const kiln_run *first = kiln_run_at(list, batch->first);
    kiln_draw draw = describe(self, list.pass, batch->pages[0], first->full_matrix);
    device->statistics.packets++;
    device->statistics.instances += batch->instance_count;
    if (draw.visible.width == 0 || draw.visible.height == 0) {
        return true;
    }
    draw.instances = kiln_batch_gather(list, batch, &device->gathered);
    /* A run of spots is long and unsorted, and so is a batch by itself. */
    draw.spots = first->spots ? (void *)((char *)list.pass->instances.data + first->spots) : NULL;
    draw.instance_count = batch->instance_count;
    if (batch->pages[0]->attributes_size) {
        return add_attributes(self, draw);
    }
    return (batch->page_count == 1 || add_pages(self, list, batch, &draw)) && add_draw(self, draw);
}

static bool add_pass(const playback *self, const kiln_pass *pass) {
    kiln_playlist list = {pass, NULL};
    if (pass->order != KILN_ORDER_AUTHORED) {
        kiln_pass_sort(pass, self->device->order.data);
        list.ranks = self->device->order.data;
    }
    bool added = add_step(self, &(step){.begun = pass}) && add_clear(self, &pass->clear);
    for (uint32_t position = 0; added && position < kiln_pass_run_count(pass);) {
        const kiln_batch batch = kiln_batch_at(list, position);
        added = add_clear(self, &batch.pages[0]->clear) &&
                (!batch.pages[0]->material || add_batch(self, list, &batch));
        position = batch.end;
    }
    return added;
}

bool kiln_frame_play(const kiln_frame *frame, uint32_t width, uint32_t height, kiln_error *error) {
    if (!kiln_have(frame, "the frame", error)) {
        return false;
    }
    kiln_device *device = frame->device;
    const playback self = {device, {0, 0, width, height}, error};
    if (!kiln_device_enter(device, error) || !kiln_rect_check(&self.screen, "screen", error) ||
        !prepare(device, frame, error)) {
        return false;
    }
    device->statistics = (kiln_statistics){.passes = frame->pass_count,
                                           .textures = device->statistics.textures,
                                           .texture_bytes = device->statistics.texture_bytes};
    device->backend->begin_frame(device);
    bool played = true;
    for (uint32_t i = 0; played && i < frame->pass_count; i++) {
        played = add_pass(&self, kiln_frame_passes(frame)[i]);
    }
    played = played && take_steps(&self);
    return device->backend->end_frame(device, played ? error : NULL) && played;
}

#include "bench/support/swarm.h"

#include "compiler/support/memory.h"

#include <kiln/camera.h>

#include <stdlib.h>
#include <string.h>

enum {
    PICTURE_SIZE = SWARM_WIDTH * SWARM_HEIGHT * 4
};

static void paint_sheet(swarm *self) {
    for (int y = 0; y < SHEET_SIDE; y++) {
        for (int x = 0; x < SHEET_SIDE; x++) {
            int across = 2 * (x % CELL_SIDE) - CELL_SIDE + 1;
            int down = 2 * (y % CELL_SIDE) - CELL_SIDE + 1;
            bool inside = across * across + down * down < CELL_SIDE * CELL_SIDE;
            const uint8_t color[] = {(uint8_t)(x * 8), (uint8_t)(y * 8), 160, inside ? 255 : 0};
            memcpy(self->sheet[y][x], color, sizeof color);
        }
    }
}

swarm *swarm_open(void) {
    swarm *self = must(calloc(1, sizeof *self));
    kiln_error error;
    self->host = host_open(&(host_options){true, .size = {SWARM_WIDTH, SWARM_HEIGHT}}, &error);
    if (!self->host || !kiln_gl_load(&self->gl, host_get_proc_address)) {
        bench_fail("%s", self->host ? "cannot load GL" : error.message);
    }
    self->camera = kiln_camera_2d(SWARM_WIDTH, SWARM_HEIGHT);
    paint_sheet(self);
    uint32_t random = 1;
    for (uint32_t i = 0; i < SWARM_COUNT; i++) {
        random = random * 1664525 + 1013904223;
        self->motes[i] =
            (mote){(float)((random >> 8) % (SWARM_WIDTH - CELL_SIDE)),
                   (float)((random >> 12) * 31 % (SWARM_HEIGHT - CELL_SIDE)), random >> 28};
    }
    return self;
}

void swarm_step(swarm *self) {
    for (uint32_t i = 0; i < SWARM_COUNT; i++) {
        mote *moving = &self->motes[i];
        moving->x = (float)(((uint32_t)moving->x + 1 + i % 3) % (SWARM_WIDTH - CELL_SIDE));
        moving->y = (float)(((uint32_t)moving->y + 1 + i % 2) % (SWARM_HEIGHT - CELL_SIDE));
        moving->cell = (moving->cell + 1) % CELL_COUNT;
    }
}

void swarm_clear(const swarm *self) {
    self->gl.Disable(GL_RASTERIZER_DISCARD);
    self->gl.ClearColor(0, 0, 0, 1);
    self->gl.Clear(GL_COLOR_BUFFER_BIT);
    if (self->discard) {
        self->gl.Enable(GL_RASTERIZER_DISCARD);
    }
    self->gl.Finish();
}

void swarm_compare(const swarm *self, const contender *contenders, size_t count) {
    uint8_t *pictures = must(calloc(2, PICTURE_SIZE));
    for (size_t i = 0; i < count; i++) {
        const contender *runner = &contenders[i];
        uint8_t *picture = pictures + (i > 0 ? PICTURE_SIZE : 0);
        runner->before(runner->user);
        runner->run(runner->user);
        self->gl.ReadPixels(0, 0, SWARM_WIDTH, SWARM_HEIGHT, GL_RGBA, GL_UNSIGNED_BYTE, picture);
        if (memcmp(picture, pictures, PICTURE_SIZE) != 0) {
            bench_fail("contender %zu draws another picture than the first", i + 1);
        }
        if (runner->after) {
            runner->after(runner->user);
        }
    }
    free(pictures);
}

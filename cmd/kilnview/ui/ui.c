#include "cmd/kilnview/ui/ui.h"

#include "cmd/kilnview/ui/embedded.h"
#include "runtime/base/length.h"

#include <math.h>
#include <string.h>

enum {
    CHECKS_SIDE = 32,
    CHECK_PIXELS = 8
};
#define CLICK_SLACK 4.0f
#define ROWS_PER_STEP 3

box cut_left(box *rest, float width) {
    box strip = {rest->x, rest->y, fminf(width, rest->width), rest->height};
    rest->x += strip.width;
    rest->width -= strip.width;
    return strip;
}

box cut_right(box *rest, float width) {
    box left = cut_left(rest, fmaxf(rest->width - width, 0)), strip = *rest;
    *rest = left;
    return strip;
}

box cut_top(box *rest, float height) {
    box strip = {rest->x, rest->y, rest->width, fminf(height, rest->height)};
    rest->y += strip.height;
    rest->height -= strip.height;
    return strip;
}

box cut_bottom(box *rest, float height) {
    box top = cut_top(rest, fmaxf(rest->height - height, 0)), strip = *rest;
    *rest = top;
    return strip;
}

box inset(box outer, float x, float y) {
    return (box){outer.x + x, outer.y + y, fmaxf(outer.width - 2 * x, 0),
                 fmaxf(outer.height - 2 * y, 0)};
}

bool box_contains(box area, float x, float y) {
    return x >= area.x && x < area.x + area.width && y >= area.y && y < area.y + area.height;
}

bool boxes_overlap(box a, box b) {
    return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height &&
           b.y < a.y + a.height;
}

static bool open_font(ui *self, kiln_error *error) {
    kiln_catalogue *catalogue = kiln_catalogue_open(
        &(kiln_catalogue_options){.memory = embedded_catalogue(), .name = "kilnview"}, error);
    if (!catalogue) {
        return false;
    }
    const kiln_layer layer = {.catalogue = catalogue};
    self->library = kiln_library_create(
        &(kiln_library_options){.device = self->device, .layers = &layer, .layer_count = 1}, error);
    kiln_release(catalogue);
    if (!self->library) {
        return false;
    }
    const kiln_generation *fonts = kiln_library_update(self->library);
    self->small_font = kiln_generation_find_font(fonts, kiln_id_of("kilnview:small"), error);
    self->large_font = kiln_generation_find_font(fonts, kiln_id_of("kilnview:large"), error);
    return self->small_font && self->large_font;
}

bool ui_open(ui *self, kiln_device *device, kiln_error *error) {
    *self = (ui){.device = device,
                 .scale = 1,
                 .camera = kiln_camera_2d(0, 0),
                 .pointer = {.x = -1, .y = -1, .latest_x = -1, .latest_y = -1}};
    const kiln_sampling nearest = KILN_SAMPLING_NEAREST;
    uint8_t pixels[CHECKS_SIDE * CHECKS_SIDE][4];
    for (int i = 0; i < CHECKS_SIDE * CHECKS_SIDE; i++) {
        memset(pixels[i], (i + i / CHECKS_SIDE) % 2 ? 255 : 220, 3);
        pixels[i][3] = 255;
    }
    const kiln_texture_options checks = {.name = "checks",
                                         .width = CHECKS_SIDE,
                                         .height = CHECKS_SIDE,
                                         .pixels = {pixels, sizeof pixels},
                                         .sampling = nearest};
    self->checks = kiln_texture_create(device, &checks, error);
    self->nearest = self->checks ? kiln_sampler_create(device, &nearest, error) : NULL;
    return self->nearest && open_font(self, error);
}

void ui_close(ui *self) {
    kiln_release(self->checks);
    kiln_release(self->nearest);
    kiln_library_destroy(self->library);
}

void ui_track_pointer(ui *self, const host_event *event) {
    pointer *mouse = &self->pointer;
    float x = event->x / (float)self->scale, y = event->y / (float)self->scale;
    if (mouse->held) {
        mouse->drag_x += x - mouse->latest_x;
        mouse->drag_y += y - mouse->latest_y;
    }
    mouse->latest_x = x;
    mouse->latest_y = y;
    if (mouse->clicked && event->kind == HOST_MOVE) {
        return;
    }
    mouse->x = x;
    mouse->y = y;
    if (event->kind == HOST_PRESS) {
        mouse->held = true;
        mouse->pressed_x = mouse->x;
        mouse->pressed_y = mouse->y;
    } else if (event->kind == HOST_RELEASE) {
        mouse->held = false;
        mouse->clicked =
            kiln_length(mouse->x - mouse->pressed_x, mouse->y - mouse->pressed_y) < CLICK_SLACK;
    } else if (event->kind == HOST_SCROLL) {
        mouse->wheel += event->steps;
    }
}

bool ui_is_over(const ui *self, box area) {
    return box_contains(area, self->pointer.x, self->pointer.y);
}

void unpack_color(uint32_t color, float rgba[4]) {
    for (int i = 0; i < 4; i++) {
        rgba[i] = (float)(color >> (24 - 8 * i) & 0xFF) / 255;
    }
}

uint32_t with_alpha(uint32_t color, float alpha) {
    return (color & 0xFFFFFF00u) | (uint32_t)(alpha * 255);
}

uint32_t color_of_mark(uint64_t number) {
    static const uint32_t colors[] = {0x4FD6E8FF, 0xF472D0FF, 0xF5E050FF,
                                      0x7CE87CFF, 0xB9A4F5FF, 0xFF9080FF};
    return colors[number % (sizeof colors / sizeof *colors)];
}

bool ui_begin(ui *self, kiln_frame *frame, host_size size, box *window, kiln_error *error) {
    size.width = (size.width + self->scale - 1) / self->scale;
    size.height = (size.height + self->scale - 1) / self->scale;
    kiln_camera_set_size(&self->camera, (int32_t)size.width, (int32_t)size.height, NULL);
    *window = (box){0, 0, (float)size.width, (float)size.height};
    ui_clip(self, *window);
    kiln_pass_options options = {.camera = &self->camera, .clear.buffers = KILN_CLEAR_COLOR};
    unpack_color(COLOR_CANVAS, options.clear.color);
    kiln_frame_recycle(frame);
    self->pass = kiln_frame_begin_pass(frame, &options, error);
    return self->pass != NULL;
}

bool ui_end(ui *self, kiln_frame *frame, kiln_error *error) {
    pointer *mouse = &self->pointer;
    mouse->clicked = false;
    mouse->x = mouse->latest_x;
    mouse->y = mouse->latest_y;
    mouse->drag_x = mouse->drag_y = mouse->wheel = 0;
    if (self->error.code) {
        *error = self->error;
        return false;
    }
    return kiln_frame_play(frame, (uint32_t)self->camera.width * self->scale,
                           (uint32_t)self->camera.height * self->scale, error);
}

void ui_clip(ui *self, box area) {
    self->clip = (kiln_clip_region){{area.x, area.y, area.x + area.width, area.y + area.height},
                                    (float)self->camera.width,
                                    (float)self->camera.height};
}

static void stretch(ui *self, const kiln_texture *texture, const kiln_sampler *sampler, box area,
                    uint32_t color) {
    if (area.width <= 0 || area.height <= 0) {
        return;
    }
    const kiln_texture_info *info = kiln_texture_get_info(texture);
    float tint[4];
    unpack_color(color, tint);
    const kiln_placement placement = {.x = area.x,
                                      .y = (float)self->camera.height - area.y - area.height,
                                      .stretch_x = area.width / (float)info->width,
                                      .stretch_y = area.height / (float)info->height,
                                      .tint = tint};
    kiln_pass_add_image(self->pass, texture, &placement,
                        &(kiln_paint){.clip = &self->clip, .sampler = sampler}, &self->error);
}

void ui_fill(ui *self, box area, uint32_t color) {
    stretch(self, kiln_device_get_white(self->device), NULL, area, color);
}

void ui_outline(ui *self, box area, uint32_t color) {
    ui_fill(self, cut_top(&area, 1), color);
    ui_fill(self, cut_bottom(&area, 1), color);
    ui_fill(self, cut_left(&area, 1), color);
    ui_fill(self, cut_right(&area, 1), color);
}

void ui_checks(ui *self, box area, bool light) {
    const kiln_edges outer = self->clip.edges;
    const kiln_edges wanted = {area.x, area.y, area.x + area.width, area.y + area.height};
    kiln_edges *seen = &self->clip.edges;
    kiln_edges_intersect(outer, wanted, seen, &self->error);
    const int side = CHECKS_SIDE * CHECK_PIXELS;
    for (int y = (int)seen->top / side * side; y < (int)ceilf(seen->bottom); y += side) {
        for (int x = (int)seen->left / side * side; x < (int)ceilf(seen->right); x += side) {
            stretch(self, self->checks, NULL, (box){(float)x, (float)y, (float)side, (float)side},
                    light ? 0xF0F0F0FF : 0x41444FFF);
        }
    }
    self->clip.edges = outer;
}

static const kiln_sampler *choose_sampler(const ui *self, float zoom) {
    return zoom < 1 ? NULL : self->nearest;
}

void ui_image(ui *self, const kiln_texture *texture, kiln_rect part, box area) {
    const kiln_placement placement = {.x = area.x,
                                      .y = (float)self->camera.height - area.y - area.height,
                                      .scale = area.width / (float)part.width};
    const kiln_paint paint = {.clip = &self->clip,
                              .sampler = choose_sampler(self, placement.scale)};
    kiln_pass_add_image_part(self->pass, texture, part, &placement, &paint, &self->error);
}

void ui_line(ui *self, kiln_point from, kiln_point to, uint32_t color) {
    kiln_ink ink = {.width = 2};
    unpack_color(color, ink.color);
    float height = (float)self->camera.height;
    kiln_pass_add_line(self->pass, from.x, height - from.y, to.x, height - to.y, &ink,
                       &(kiln_paint){.clip = &self->clip}, &self->error);
}

kiln_rect ui_to_pixels(const ui *self, box area) {
    float scale = (float)self->scale;
    return (kiln_rect){(int32_t)(area.x * scale), (int32_t)(area.y * scale),
                       (uint32_t)(area.width * scale), (uint32_t)(area.height * scale)};
}

void ui_cross(ui *self, float x, float y, uint32_t color) {
    const box across = {roundf(x) - 6, roundf(y) - 1, 12, 2};
    const box down = {roundf(x) - 1, roundf(y) - 6, 2, 12};
    ui_fill(self, inset(across, -1, -1), COLOR_CANVAS);
    ui_fill(self, inset(down, -1, -1), COLOR_CANVAS);
    ui_fill(self, across, color);
    ui_fill(self, down, color);
}

void ui_scroll_bar(ui *self, box area, float first, float shown, float total) {
    if (total > shown) {
        box thumb = cut_right(&area, 3);
        thumb.height = fmaxf(area.height * shown / total, UI_ROW);
        thumb.y += (area.height - thumb.height) * first / (total - shown);
        ui_fill(self, thumb, COLOR_FAINT);
    }
}

static void scroll(const ui *self, const list *list, float fitting) {
    float first = *list->first, selected = (float)list->selected;
    if (ui_is_over(self, list->area)) {
        first -= self->pointer.wheel * ROWS_PER_STEP;
    }
    if (list->reveal && list->selected < list->count) {
        first = fminf(fmaxf(first, selected + 1 - fitting), selected);
    }
    *list->first = fmaxf(fminf(first, (float)list->count - fitting), 0);
}

bool ui_list(ui *self, list *list) {
    box rest = list->area;
    float fitting = floorf(rest.height / UI_ROW), count = (float)list->count;
    scroll(self, list, fitting);
    bool clicked = false;
    for (uint32_t i = (uint32_t)*list->first; i < list->count && rest.height >= UI_ROW; i++) {
        box row = cut_top(&rest, UI_ROW);
        if (ui_is_over(self, row) && self->pointer.clicked) {
            list->selected = i;
            clicked = true;
        }
        if (i == list->selected || ui_is_over(self, row)) {
            ui_fill(self, row, i == list->selected ? 0x4A3A32FF : COLOR_RAISED);
        }
        list->draw_row(self, list->user, i, inset(row, UI_GAP, 0));
    }
    ui_scroll_bar(self, list->area, *list->first, fitting, count);
    return clicked;
}

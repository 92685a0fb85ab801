/* The middle of the window: the selected asset, to zoom and pan. */
#include "cmd/kilnview/browser.h"

#include <math.h>

#define MARGIN 24.0f

/* Whole numbers above 1, so that texels stay square. */
static const float zooms[] = {
    1.0f / 64, 1.0f / 32, 1.0f / 16, 3.0f / 32, 0.125f, 0.1875f, 0.25f, 0.375f, 0.5f, 0.75f, 1,
    2,         3,         4,         5,         6,      8,       12,    16,     24,   32,    64};
enum {
    ZOOM_COUNT = sizeof zooms / sizeof *zooms
};

/* The listed zoom that is `steps` past the greatest one within `limit`. */
static float choose_zoom(float limit, int steps) {
    int level = 0;
    while (level + 1 < ZOOM_COUNT && zooms[level + 1] <= limit) {
        level++;
    }
    level += steps;
    return zooms[level < 0 ? 0 : level < ZOOM_COUNT ? level : ZOOM_COUNT - 1];
}

/* What is at (x, y) from the canvas's centre stays there. A touchpad's small steps add up. */
static void zoom_about(browser *self, float x, float y, float least) {
    float steps = truncf(self->zoom_steps);
    self->zoom_steps -= steps;
    float zoom = fmaxf(choose_zoom(self->zoom, (int)steps), least);
    self->pan_x = x + (self->pan_x - x) * zoom / self->zoom;
    self->pan_y = y + (self->pan_y - y) * zoom / self->zoom;
    self->zoom = zoom;
    self->fitted &= steps == 0;
}

box canvas_place_at_least(browser *self, const ui *ui, box canvas, float width, float height,
                          float least_zoom) {
    least_zoom = choose_zoom(least_zoom, 0);
    const pointer *mouse = &ui->pointer;
    float center_x = canvas.x + canvas.width / 2, center_y = canvas.y + canvas.height / 2;
    if (self->fitted) {
        box room = inset(canvas, MARGIN, MARGIN);
        self->zoom = choose_zoom(fminf(fminf(room.width / width, room.height / height), 16), 0);
        self->pan_x = self->pan_y = 0;
    }
    zoom_about(self, 0, 0, least_zoom);
    if (ui_is_over(ui, canvas)) {
        self->zoom_steps += mouse->wheel;
        zoom_about(self, mouse->x - center_x, mouse->y - center_y, least_zoom);
    }
    if (box_contains(canvas, mouse->pressed_x, mouse->pressed_y)) {
        self->pan_x += mouse->drag_x;
        self->pan_y += mouse->drag_y;
        self->fitted &= mouse->drag_x == 0 && mouse->drag_y == 0;
    }
    width *= self->zoom;
    height *= self->zoom;
    return (box){roundf(center_x + self->pan_x - width / 2),
                 roundf(center_y + self->pan_y - height / 2), width, height};
}

box canvas_place(browser *self, const ui *ui, box canvas, float width, float height) {
    return canvas_place_at_least(self, ui, canvas, width, height, 0);
}

bool canvas_draw_image(browser *self, ui *ui, box canvas, kiln_id image, box *picture) {
    return canvas_draw_texture(self, ui, canvas,
                               kiln_generation_find_texture(self->assets, image, NULL), picture);
}

bool canvas_draw_texture(browser *self, ui *ui, box canvas, const kiln_texture *texture,
                         box *picture) {
    const kiln_texture_info *info = texture ? kiln_texture_get_info(texture) : NULL;
    if (!info || info->shape != KILN_TEXTURE_2D) {
        return false;
    }
    *picture = canvas_place(self, ui, canvas, (float)info->width, (float)info->height);
    ui_checks(ui, *picture, self->light);
    ui_image(ui, texture, (kiln_rect){0, 0, info->width, info->height}, *picture);
    return true;
}

void canvas_say(ui *ui, box canvas, const char *text) {
    ui_label(ui, inset(canvas, MARGIN, 0), COLOR_FAINT, "%s", text);
}

void draw_canvas(browser *self, ui *ui, box area) {
    ui_clip(ui, area);
    const entry *shown = browser_get_entry(self);
    if (shown) {
        shown->view->draw(self, ui, area, shown->id);
    } else {
        canvas_say(ui, area,
                   *self->filter ? "Nothing matches the filter. Escape clears it."
                                 : "There is nothing to show yet.");
    }
}

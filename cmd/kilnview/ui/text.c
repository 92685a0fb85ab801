#include "cmd/kilnview/ui/ui.h"

#include "runtime/base/utf8.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum {
    LINE_BYTES = 1024
};
#define PARAGRAPH_ROW 18.0f
#define WIDEST_TAG 480.0f
#define TAG_MARGIN 3.0f

static const kiln_font *font_of(const ui *self) {
    return self->scale > 1 ? self->large_font : self->small_font;
}

/* In units. */
static float font_pixel(const ui *self) {
    return self->scale > 1 ? 0.5f : 1;
}

float ui_measure(const ui *self, const char *text) {
    return kiln_text_measure(kiln_font_get_info(font_of(self)), text, strlen(text)).width *
           font_pixel(self);
}

static void draw_line(ui *self, box area, uint32_t color, const char *text) {
    const kiln_font_info *font = kiln_font_get_info(font_of(self));
    float baseline = area.y + (area.height + (font->ascent - font->descent) * font_pixel(self)) / 2;
    float tint[4];
    unpack_color(color, tint);
    const kiln_placement placement = {.x = roundf(area.x),
                                      .y = (float)self->camera.height - floorf(baseline),
                                      .scale = font_pixel(self),
                                      .tint = tint};
    /* At an odd scale, the large font's pixels do not meet the screen's. */
    const kiln_sampler *sampler = self->scale > 1 && self->scale % 2 ? NULL : self->nearest;
    kiln_pass_add_text(self->pass, font_of(self), text, &placement,
                       &(kiln_paint){.clip = &self->clip, .sampler = sampler}, &self->error);
}

void ui_label(ui *self, box area, uint32_t color, const char *format, ...) {
    char text[LINE_BYTES];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    if (area.height < PARAGRAPH_ROW) {
        return;
    }
    for (char *at = text; (at = strpbrk(at, "\t\r\n"));) {
        *at = ' ';
    }
    size_t start = 0;
    if (ui_measure(self, text) > area.width) {
        draw_line(self, cut_left(&area, ui_measure(self, "…")), color, "…");
        while (text[start] && ui_measure(self, text + start) > area.width) {
            kiln_utf8_next(text, sizeof text, &start);
        }
    }
    draw_line(self, area, color, text + start);
}

/* The bytes of `text` that make its first line: whole words where they fit. */
static size_t fit_line(const ui *self, const char *text, float width) {
    size_t length = strcspn(text, "\n"), fitting = 0, words = 0;
    kiln_text_layout layout = {.font = kiln_font_get_info(font_of(self)),
                               .text = text,
                               .length = length < LINE_BYTES ? length : LINE_BYTES - 1};
    kiln_placed_glyph glyph;
    while (kiln_text_next(&layout, &glyph)) {
        if (layout.x * font_pixel(self) > width && fitting > 0) {
            return words ? words : fitting;
        }
        fitting = layout.position;
        words = text[fitting - 1] == ' ' ? fitting : words;
    }
    return layout.length;
}

bool ui_paragraph(ui *self, box *rest, uint32_t color, const char *text) {
    while (*text && rest->height >= PARAGRAPH_ROW) {
        size_t length = fit_line(self, text, rest->width);
        char line[LINE_BYTES];
        snprintf(line, sizeof line, "%.*s", (int)length, text);
        box row = cut_top(rest, PARAGRAPH_ROW);
        if (color) {
            draw_line(self, row, color, line);
        }
        text += length + (text[length] == '\n');
    }
    return !*text;
}

box ui_place_tag(const ui *self, float x, float y, const char *text) {
    float width = fminf(ceilf(ui_measure(self, text)), WIDEST_TAG);
    return (box){roundf(x), roundf(y) - PARAGRAPH_ROW, width + 2 * TAG_MARGIN, PARAGRAPH_ROW};
}

void ui_tag(ui *self, box area, uint32_t color, const char *text) {
    ui_fill(self, area, with_alpha(COLOR_CANVAS, 0.8f * (float)(color & 0xFF) / 255));
    ui_label(self, inset(area, TAG_MARGIN, 0), color, "%s", text);
}

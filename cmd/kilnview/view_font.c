/* A font, as a specimen. */
#include "cmd/kilnview/browser.h"

#include <math.h>
#include <string.h>

static const char specimen[] = "Sphinx of black quartz, judge my vow.\n"
                               "ABCDEFGHIJKLMNOPQRSTUVWXYZ\n"
                               "abcdefghijklmnopqrstuvwxyz\n"
                               "0123456789 !?&@#%()[]{}.,:;";

static badge choose_badge(const void *info) {
    (void)info;
    return (badge){"font", 0xE8D06AFF};
}

static void draw_specimen(browser *self, ui *ui, box canvas, const void *info) {
    const kiln_font_info *metrics = info;
    const kiln_font *font = kiln_generation_find_font(self->assets, metrics->id, NULL);
    if (!font) {
        return;
    }
    kiln_text_size size = kiln_text_measure(metrics, specimen, strlen(specimen));
    box area = canvas_place(self, ui, canvas, fmaxf(size.width, 1), fmaxf(size.height, 1));
    ui_checks(ui, inset(area, -UI_GAP, -UI_GAP), self->light);
    float shade = self->light ? 0 : 1;
    const kiln_placement placement = {
        .x = area.x,
        .y = (float)ui->camera.height - area.y - roundf(metrics->ascent) * self->zoom,
        .scale = self->zoom,
        .tint = (float[]){shade, shade, shade, 1},
    };
    const kiln_paint paint = {.clip = &ui->clip, .sampler = self->zoom < 1 ? NULL : ui->nearest};
    kiln_pass_add_text(ui->pass, font, specimen, &placement, &paint, &ui->error);
}

static void describe_font(const browser *self, ui *ui, box *rest, const void *info) {
    (void)self;
    const kiln_font_info *font = info;
    ui_label(ui, inspector_row(ui, rest, "size"), COLOR_TEXT, "%g px", font->size);
    ui_label(ui, inspector_row(ui, rest, "line"), COLOR_TEXT, "%g px", font->line_height);
    ui_label(ui, inspector_row(ui, rest, "glyphs"), COLOR_TEXT, "%u", font->glyph_count);
    ui_label(ui, inspector_row(ui, rest, "kerning"), COLOR_TEXT, "%u pairs", font->kerning_count);
    ui_label(ui, inspector_row(ui, rest, "pages"), COLOR_TEXT, "%u", font->page_count);
}

const kind_view font_view =
    KIND_VIEW(KILN_KIND_FONT, NO_SHEET, choose_badge, draw_specimen, describe_font, NULL);

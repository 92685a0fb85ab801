/* A font, as a specimen or as the text that the command line gives. */
#include "cmd/kilnview/browser.h"
#include "cmd/kilnview/capture.h"

#include <kiln/shaping.h>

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
    bool smooth = self->zoom < 1 || metrics->spread > 0;
    const kiln_paint paint = {.clip = &ui->clip, .sampler = smooth ? NULL : ui->nearest};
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

typedef struct writing {
    const kiln_paragraph *paragraph;
    kiln_paint paint;
} writing;

static bool write_text(kiln_pass *pass, const void *user, kiln_error *error) {
    const writing *text = user;
    return kiln_pass_add_paragraph(pass, text->paragraph, NULL, &text->paint, error);
}

/* The paragraph's box, and whatever of its glyphs reaches out of that. */
static world_part frame_text(const writing *text, uint32_t width) {
    const kiln_paragraph_info *box = kiln_paragraph_get_info(text->paragraph);
    float left = 0, top = 0, right = fmaxf((float)width, box->width), bottom = -box->height;
    uint32_t count;
    const kiln_text_glyph *glyphs = kiln_paragraph_get_glyphs(text->paragraph, UINT32_MAX, &count);
    for (uint32_t i = 0; i < count; i++) {
        const kiln_glyph *glyph = glyphs[i].glyph;
        if (glyph->width > 0) {
            float x = glyphs[i].x + glyph->offset_x, y = glyphs[i].y + glyph->offset_y;
            left = fminf(left, floorf(x));
            top = fmaxf(top, ceilf(y + (float)glyph->height));
            right = fmaxf(right, x + (float)glyph->width);
            bottom = fminf(bottom, y);
        }
    }
    return (world_part){left, top, right - left, top - bottom, write_text, text};
}

static bool take_picture(capture *shot, const kiln_generation *assets, const void *info,
                         kiln_error *error) {
    const viewer *viewer = shot->viewer;
    writing text = {0};
    if (viewer->material.hash) {
        text.paint.material = kiln_generation_find_material(assets, viewer->material, error);
        if (!text.paint.material) {
            return false;
        }
    }
    const kiln_paragraph_options options = {
        .text = viewer->text ? viewer->text : specimen,
        .font = kiln_generation_find_font(assets, ((const kiln_font_info *)info)->id, error),
        .shaper = kiln_shaper_create(NULL, error),
        .width = (float)viewer->width,
    };
    kiln_paragraph *paragraph = options.shaper ? kiln_paragraph_create(&options, error) : NULL;
    kiln_shaper_destroy(options.shaper);
    if (!paragraph) {
        return false;
    }
    text.paragraph = paragraph;
    const world_part part = frame_text(&text, viewer->width);
    bool taken = capture_world(shot, &part, error);
    kiln_paragraph_destroy(paragraph);
    return taken;
}

const kind_view font_view =
    KIND_VIEW(KILN_KIND_FONT, NO_SHEET, choose_badge, draw_specimen, describe_font, take_picture);

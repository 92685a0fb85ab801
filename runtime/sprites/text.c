/* Adding glyphs to a pass. They share one placement, and each page's neighbours one run. */
#include "runtime/sprites/quads.h"
#include "runtime/sprites/sheet.h"

typedef struct glyph_writer {
    kiln_quads quads;
    const kiln_font *font;
    const kiln_placement *placement;
    kiln_mark mark;
    const kiln_texture *page; /* in use */
    kiln_pose pose;
} glyph_writer;

static bool begin(glyph_writer *self, kiln_pass *pass, const kiln_font *font,
                  const kiln_placement *placement, const kiln_paint *paint, kiln_error *error) {
    self->font = font;
    self->placement = placement ? placement : &kiln_plain_placement;
    self->page = NULL;
    if (!kiln_quads_begin(&self->quads, pass, font, "the font", paint, error)) {
        return false;
    }
    self->mark = kiln_pass_mark(pass);
    return true;
}

static bool use_page(glyph_writer *self, const kiln_texture *page, kiln_error *error) {
    const kiln_font_info *info = self->font->info;
    kiln_quad_source source = {page, .cells = KILN_CELL_GLYPH, .nearest = info->pixelated,
                               .hinted = info->hinted};
    if (!kiln_quads_use(&self->quads, &source, error) ||
        !kiln_quads_check_z(&self->quads, self->placement, error)) {
        return false;
    }
    self->page = page;
    kiln_pose_set(&self->pose, self->quads.pass->pipeline, self->placement);
    return true;
}

static bool add_glyph(glyph_writer *self, const kiln_glyph *glyph, float x, float y,
                      kiln_error *error) {
    if (glyph->width == 0 || glyph->height == 0) {
        return true;
    }
    const kiln_texture *page = self->font->pages[glyph->page];
    if ((!self->page || page != self->page) && !use_page(self, page, error)) {
        return false;
    }
    kiln_instance *instance =
        kiln_pass_push(self->quads.pass, &self->pose, self->quads.paint, error);
    if (instance) {
        kiln_rect area = {(int32_t)glyph->x, (int32_t)glyph->y, glyph->width, glyph->height};
        kiln_instance_cut(instance,
                          kiln_cutout_of(area, page->info.height, x + glyph->offset_x,
                                         y + glyph->offset_y, kiln_last_level_of(area, page)),
                          self->placement);
    }
    return instance != NULL;
}

bool kiln_pass_add_text(kiln_pass *pass, const kiln_font *font, const char *text,
                        const kiln_placement *placement, const kiln_paint *paint,
                        kiln_error *error) {
    glyph_writer self;
    if (!begin(&self, pass, font, placement, paint, error)) {
        return false;
    }
    if (!text) {
        return kiln_fail(error, KILN_ERROR_ARGUMENT, "the text is null");
    }
    kiln_text_layout layout = {font->info, text, .length = strlen(text)};
    kiln_placed_glyph placed;
    bool added = true;
    while (added && kiln_text_next(&layout, &placed)) {
        added = add_glyph(&self, placed.glyph, placed.x, placed.y, error);
    }
    return added || kiln_pass_undo(pass, self.mark);
}

bool kiln_pass_add_glyphs(kiln_pass *pass, const kiln_font *font, const kiln_shaped_glyph *glyphs,
                          uint32_t count, const kiln_placement *placement, const kiln_paint *paint,
                          kiln_error *error) {
    glyph_writer self;
    if (!begin(&self, pass, font, placement, paint, error)) {
        return false;
    }
    if (count > 0 && !glyphs) {
        return kiln_fail(error, KILN_ERROR_ARGUMENT, "the glyphs are null");
    }
    const kiln_glyph *fallback = &font->info->glyphs[font->info->fallback];
    bool added = true;
    for (uint32_t i = 0; added && i < count; i++) {
        const kiln_glyph *glyph = kiln_font_find_glyph(font->info, glyphs[i].index);
        added = add_glyph(&self, glyph ? glyph : fallback, glyphs[i].x, glyphs[i].y, error);
    }
    return added || kiln_pass_undo(pass, self.mark);
}

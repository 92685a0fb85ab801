/* Adding glyphs to a pass. They share one placement, and those of each page one run. */
#include "runtime/pixels/alpha.h"
#include "runtime/sprites/look.h"
#include "runtime/sprites/quads.h"

typedef struct glyph_writer {
    kiln_quads quads;
    const kiln_placement *placement;
    const kiln_text_glyph *end;
} glyph_writer;

/* A colour glyph takes the material of its font's letters where it can, so that they may share a
 * draw. NULL leaves the choice to the page. */
static const kiln_material *choose_material(const glyph_writer *self, const kiln_text_glyph *at) {
    const kiln_device *device = self->quads.pass->device;
    const kiln_state *state = self->quads.paint->state;
    if (at->glyph->colored && state && kiln_blend_expected_alpha(state) != KILN_ALPHA_STRAIGHT) {
        return NULL;
    }
    if (at->font->info->spread > 0) {
        return device->distance_material;
    }
    return at->glyph->colored ? device->sprite_material : NULL;
}

/* The built-in material of distance fields takes the spread as its alpha. */
static bool use_page(const glyph_writer *self, const kiln_text_glyph *first, kiln_pose *pose,
                     kiln_error *error) {
    kiln_pass *pass = self->quads.pass;
    const kiln_font_info *info = first->font->info;
    kiln_quad_source source = {kiln_page_of(first), choose_material(self, first), KILN_CELL_GLYPH,
                               .nearest = info->pixelated, .hinted = info->hinted};
    if (!kiln_quads_use(&self->quads, &source, error) ||
        !kiln_quads_check_z(&self->quads, self->placement, error)) {
        return false;
    }
    kiln_pose_set(pose, pass->pipeline, self->placement);
    if (pass->pipeline == pass->device->distance_material->pipeline) {
        pose->tint[3] *= pose->instance.alpha;
        pose->instance.alpha = kiln_spread_of(first);
    }
    return true;
}

static bool add_glyph(const glyph_writer *self, const kiln_pose *plain, const kiln_text_glyph *at,
                      const kiln_texture *page, kiln_error *error) {
    const kiln_glyph *glyph = at->glyph;
    const kiln_pose *pose = plain;
    kiln_pose colored;
    if (at->color || glyph->colored) {
        colored = *plain;
        for (int i = 0; i < 4; i++) {
            float tint = plain->tint[i] * (at->color ? at->color[i] : 1);
            colored.tint[i] = glyph->colored && i < 3 ? 1 : tint;
        }
        pose = &colored;
    }
    kiln_instance *instance = kiln_pass_push(self->quads.pass, pose, self->quads.paint, error);
    if (instance) {
        kiln_rect area = {(int32_t)glyph->x, (int32_t)glyph->y, glyph->width, glyph->height};
        kiln_instance_cut(instance,
                          kiln_cutout_of(area, page->info.height, at->x + glyph->offset_x,
                                         at->y + glyph->offset_y, kiln_last_level_of(area, page)),
                          self->placement);
    }
    return instance != NULL;
}

/* Whether both are drawn with one setup. Fonts that are made by hand may share a texture. */
static bool are_alike(const kiln_text_glyph *a, const kiln_text_glyph *b) {
    return a->font == b->font && a->glyph->page == b->glyph->page &&
           a->glyph->colored == b->glyph->colored;
}

static bool add_page(const glyph_writer *self, const kiln_text_glyph *first, kiln_error *error) {
    const kiln_texture *page = kiln_page_of(first);
    kiln_pose pose;
    bool added = use_page(self, first, &pose, error);
    for (const kiln_text_glyph *at = first; added && at < self->end; at++) {
        added =
            !are_alike(at, first) || !kiln_page_of(at) || add_glyph(self, &pose, at, page, error);
    }
    return added;
}

static bool add_pages(const glyph_writer *self, const kiln_text_glyph *glyphs, kiln_error *error) {
    kiln_pass *pass = self->quads.pass;
    kiln_buffer *firsts = &pass->in_sight; /* a glyph of each page that has been added */
    firsts->size = 0;
    for (const kiln_text_glyph *at = glyphs; at < self->end; at++) {
        const kiln_text_glyph *known = firsts->data;
        bool done = !kiln_page_of(at);
        for (size_t i = 0; !done && i < firsts->size / sizeof *known; i++) {
            done = are_alike(at, &known[i]);
        }
        if (!done &&
            !(kiln_buffer_append(firsts, &pass->device->allocator, at, sizeof *at, error) &&
              add_page(self, at, error))) {
            return false;
        }
    }
    return true;
}

static bool check_glyph(const kiln_text_glyph *at, kiln_error *error) {
    if (!kiln_have(at->font, "a glyph's font", error)) {
        return false;
    }
    const kiln_font_info *info = at->font->info;
    return (uintptr_t)at->glyph - (uintptr_t)info->glyphs < info->glyph_count * sizeof *at->glyph ||
           kiln_fail(error, KILN_ERROR_ARGUMENT, "a glyph is not one of the font \"%s\"",
                     at->font->resource.name);
}

bool kiln_pass_add_text_glyphs(kiln_pass *pass, const kiln_text_glyph *glyphs, uint32_t count,
                               const kiln_placement *placement, const kiln_paint *paint,
                               kiln_error *error) {
    if (!kiln_pass_check(pass, error)) {
        return false;
    }
    if (count == 0 || !kiln_given(glyphs, "the list of glyphs", error)) {
        return count == 0;
    }
    for (uint32_t i = 0; i < count; i++) {
        if (!check_glyph(&glyphs[i], error)) {
            return false;
        }
    }
    paint = paint ? paint : &kiln_plain_paint;
    placement = placement ? placement : &kiln_plain_placement;
    const glyph_writer self = {{pass, paint}, placement, glyphs + count};
    kiln_mark mark = kiln_pass_mark(pass);
    bool added = kiln_look_shows(paint->look)
                     ? kiln_look_add(pass, glyphs, count, placement, paint, error)
                     : add_pages(&self, glyphs, error);
    return added || kiln_pass_undo(pass, mark);
}

static bool begin_list(kiln_pass *pass, const kiln_font *font, kiln_error *error) {
    if (!kiln_pass_check(pass, error)) {
        return false;
    }
    pass->scratch.size = 0;
    return kiln_have(font, "the font", error);
}

static bool list_glyph(kiln_pass *pass, kiln_text_glyph glyph, kiln_error *error) {
    kiln_text_glyph *added =
        kiln_buffer_extend(&pass->scratch, &pass->device->allocator, sizeof glyph, error);
    if (added) {
        *added = glyph;
    }
    return added != NULL;
}

static bool add_list(kiln_pass *pass, const kiln_placement *placement, const kiln_paint *paint,
                     kiln_error *error) {
    uint32_t count = (uint32_t)(pass->scratch.size / sizeof(kiln_text_glyph));
    return kiln_pass_add_text_glyphs(pass, pass->scratch.data, count, placement, paint, error);
}

bool kiln_pass_add_text(kiln_pass *pass, const kiln_font *font, const char *text,
                        const kiln_placement *placement, const kiln_paint *paint,
                        kiln_error *error) {
    if (!begin_list(pass, font, error) || !kiln_given(text, "the text", error)) {
        return false;
    }
    kiln_text_layout layout = {font->info, text, .length = strlen(text)};
    kiln_placed_glyph placed;
    bool listed = true;
    while (listed && kiln_text_next(&layout, &placed)) {
        listed = list_glyph(pass, (kiln_text_glyph){font, placed.glyph, placed.x, placed.y, NULL},
                            error);
    }
    return listed && add_list(pass, placement, paint, error);
}

bool kiln_pass_add_glyphs(kiln_pass *pass, const kiln_font *font, const kiln_shaped_glyph *glyphs,
                          uint32_t count, const kiln_placement *placement, const kiln_paint *paint,
                          kiln_error *error) {
    if (!begin_list(pass, font, error)) {
        return false;
    }
    if (count > 0 && !glyphs) {
        return kiln_fail(error, KILN_ERROR_ARGUMENT, "the glyphs are null");
    }
    bool listed = true;
    for (uint32_t i = 0; listed && i < count; i++) {
        const kiln_glyph *glyph = kiln_font_find_glyph(font->info, glyphs[i].index);
        glyph = glyph ? glyph : &font->info->glyphs[font->info->fallback];
        listed =
            list_glyph(pass, (kiln_text_glyph){font, glyph, glyphs[i].x, glyphs[i].y, NULL}, error);
    }
    return listed && add_list(pass, placement, paint, error);
}

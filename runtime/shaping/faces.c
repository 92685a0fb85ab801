/* HarfBuzz's fonts. Their tables have no outlines, so advances and extents come from the baked
 * glyphs. HarfBuzz checks the tables itself, and whatever glyph it names is looked up. */
#include "runtime/assets/text.h"
#include "runtime/base/error.h"
#include "runtime/base/hash.h"
#include "runtime/shaping/private.h"

#include <math.h>

#define LONGEST_LENGTH 65536.0f /* in pixels: sums of a few still fit HarfBuzz's integers */

static hb_position_t to_units(float pixels) {
    float bounded = fminf(fmaxf(pixels, -LONGEST_LENGTH), LONGEST_LENGTH);
    return (hb_position_t)lroundf(bounded * KILN_UNITS_PER_PIXEL);
}

const kiln_glyph *kiln_face_find_glyph(const kiln_shaping_face *face, hb_codepoint_t number) {
    if (number == 0) {
        return NULL;
    }
    if (face->has_tables) {
        return kiln_font_find_face_glyph(face->info, face->index, number);
    }
    return number <= face->info->glyph_count ? &face->info->glyphs[number - 1] : NULL;
}

/* Denying a glyph that was not baked lets HarfBuzz try to compose or decompose the character. */
static hb_bool_t get_nominal_glyph(hb_font_t *font, void *data, hb_codepoint_t codepoint,
                                   hb_codepoint_t *number, void *user) {
    (void)user;
    const kiln_shaping_face *face = data;
    const kiln_font_info *info = face->info;
    if (face->has_tables &&
        hb_font_get_nominal_glyph(hb_font_get_parent(font), codepoint, number) &&
        kiln_face_find_glyph(face, *number)) {
        return true;
    }
    /* HarfBuzz has better stand-ins for spaces, which keep their widths. */
    const kiln_glyph *glyph = kiln_font_choose_glyph(info, codepoint);
    if (glyph == &info->glyphs[info->fallback] || glyph == kiln_font_find_character(info, ' ')) {
        glyph = kiln_font_find_character(info, codepoint);
    }
    if (!glyph || (face->has_tables && glyph->face != face->index)) {
        *number = 0;
        return false;
    }
    *number = face->has_tables ? glyph->index : (uint32_t)(glyph - info->glyphs) + 1;
    return true;
}

static hb_bool_t get_variation_glyph(hb_font_t *font, void *data, hb_codepoint_t codepoint,
                                     hb_codepoint_t selector, hb_codepoint_t *number, void *user) {
    (void)user;
    return hb_font_get_variation_glyph(hb_font_get_parent(font), codepoint, selector, number) &&
           kiln_face_find_glyph(data, *number);
}

static hb_position_t get_advance(hb_font_t *font, void *data, hb_codepoint_t number, void *user) {
    (void)font, (void)user;
    const kiln_glyph *glyph = kiln_face_find_glyph(data, number);
    return glyph ? to_units(glyph->advance) : 0;
}

/* For placing marks where the font has no anchors. */
static hb_bool_t get_extents(hb_font_t *font, void *data, hb_codepoint_t number,
                             hb_glyph_extents_t *extents, void *user) {
    (void)font, (void)user;
    const kiln_shaping_face *face = data;
    const kiln_glyph *glyph = kiln_face_find_glyph(face, number);
    if (glyph) {
        float margin = glyph->width > 0 && !glyph->colored ? (float)face->info->spread : 0;
        *extents = (hb_glyph_extents_t){
            .x_bearing = to_units(glyph->offset_x + margin),
            .y_bearing = to_units(glyph->offset_y + (float)glyph->height - margin),
            .width = to_units((float)glyph->width - 2 * margin),
            .height = -to_units((float)glyph->height - 2 * margin),
        };
    }
    return glyph != NULL;
}

/* HarfBuzz asks only where the tables have no kerning. */
static hb_position_t get_kerning(hb_font_t *font, void *data, hb_codepoint_t first,
                                 hb_codepoint_t second, void *user) {
    (void)font, (void)user;
    const kiln_shaping_face *face = data;
    const kiln_glyph *left = kiln_face_find_glyph(face, first);
    const kiln_glyph *right = kiln_face_find_glyph(face, second);
    return left && right ? to_units(kiln_font_kerning(face->info, left, right)) : 0;
}

hb_font_funcs_t *kiln_create_baked_funcs(void) {
    hb_font_funcs_t *funcs = hb_font_funcs_create();
    hb_font_funcs_set_nominal_glyph_func(funcs, get_nominal_glyph, NULL, NULL);
    hb_font_funcs_set_variation_glyph_func(funcs, get_variation_glyph, NULL, NULL);
    hb_font_funcs_set_glyph_h_advance_func(funcs, get_advance, NULL, NULL);
    hb_font_funcs_set_glyph_extents_func(funcs, get_extents, NULL, NULL);
    hb_font_funcs_set_glyph_h_kerning_func(funcs, get_kerning, NULL, NULL);
    return funcs;
}

static bool read_tables(kiln_full_shaper *self, const kiln_text_font *font, kiln_bytes *tables,
                        kiln_error *error) {
    if (font->drawable) {
        return kiln_font_get_tables(font->drawable, tables, error);
    }
    size_t size = font->info->tables_size;
    if (!kiln_buffer_reserve(&self->scratch, &self->allocator, size, error)) {
        return false;
    }
    *tables = (kiln_bytes){self->scratch.data, size};
    return kiln_catalogue_read_font_tables(font->catalogue, font->info, self->scratch.data, size,
                                           error);
}

static bool set_axes(kiln_full_shaper *self, hb_font_t *font, const kiln_font_face *face,
                     kiln_error *error) {
    if (!kiln_buffer_reserve(&self->scratch, &self->allocator,
                             face->axis_count * sizeof(hb_variation_t), error)) {
        return false;
    }
    hb_variation_t *variations = self->scratch.data;
    for (uint32_t i = 0; i < face->axis_count; i++) {
        variations[i] = (hb_variation_t){face->axes[i].tag, face->axes[i].value};
    }
    hb_font_set_variations(font, variations, face->axis_count);
    return true;
}

/* HarfBuzz's objects are never NULL: where memory runs out, they are the empty ones. */
static bool load_face(kiln_full_shaper *self, const kiln_text_font *font,
                      const kiln_font_face *stored, kiln_shaping_face *face, kiln_error *error) {
    kiln_bytes tables = {0};
    if (stored->tables_size > 0 && !read_tables(self, font, &tables, error)) {
        return false;
    }
    bool has_tables = tables.size > 0;
    hb_blob_t *blob =
        has_tables ? hb_blob_create((const char *)tables.data + stored->tables_offset,
                                    stored->tables_size, HB_MEMORY_MODE_DUPLICATE, NULL, NULL)
                   : hb_blob_get_empty();
    hb_face_t *opened = hb_face_create(blob, 0);
    hb_font_t *parent = hb_font_create(opened);
    bool varied = stored->axis_count == 0 || set_axes(self, parent, stored, error);
    hb_font_t *made = hb_font_create_sub_font(parent);
    bool whole = (!has_tables || blob != hb_blob_get_empty()) && opened != hb_face_get_empty() &&
                 parent != hb_font_get_empty() && made != hb_font_get_empty();
    hb_font_destroy(parent);
    hb_face_destroy(opened);
    hb_blob_destroy(blob);
    if (!varied || !whole) {
        hb_font_destroy(made);
        return kiln_fail(error, KILN_ERROR_MEMORY, "out of memory, opening a face");
    }
    hb_font_set_funcs(made, self->baked_funcs, face, NULL);
    hb_font_destroy(face->font);
    *face = (kiln_shaping_face){.font = made, .has_tables = has_tables};
    return true;
}

static uint64_t key_of(const kiln_font_info *info, const kiln_font_face *face) {
    const uint32_t part[] = {face->tables_offset, face->tables_size};
    return kiln_hash(face->axes, face->axis_count * sizeof *face->axes,
                     kiln_hash(part, sizeof part, info->tables_hash));
}

const kiln_shaping_face *kiln_open_face(kiln_full_shaper *self, const kiln_text_font *font,
                                        uint32_t index, kiln_error *error) {
    static const kiln_font_face unlisted = {0};
    const kiln_font_info *info = font->info;
    const kiln_font_face *stored = index < info->face_count ? &info->faces[index] : &unlisted;
    uint64_t key = key_of(info, stored);
    kiln_shaping_face *face = NULL, *oldest = self->faces;
    for (kiln_shaping_face *each = self->faces; !face && each < self->faces + KILN_KEPT_FACES;
         each++) {
        face = each->font && each->key == key ? each : NULL;
        oldest = each->last_use < oldest->last_use ? each : oldest;
    }
    if (!face && !load_face(self, font, stored, oldest, error)) {
        return NULL;
    }
    face = face ? face : oldest;
    face->key = key;
    face->last_use = ++self->uses;
    face->info = info;
    face->index = index;
    hb_font_set_scale(face->font, to_units(info->size), to_units(info->size));
    return face;
}

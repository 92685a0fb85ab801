/* The shaper itself: it cuts a run into pieces of one script and face, and HarfBuzz shapes each. */
#include <kiln/shaping.h>

#include "runtime/base/error.h"
#include "runtime/shaping/private.h"

#include <math.h>

static bool analyse(kiln_shaper *shaper, const kiln_characters *text, kiln_error *error) {
    kiln_full_shaper *self = (kiln_full_shaper *)shaper;
    kiln_find_graphemes(self->unicode, text);
    kiln_find_scripts(self->unicode, text);
    return kiln_find_levels(self, text, error) && kiln_find_wraps(self, text, error);
}

/* HarfBuzz sees the text on either side too, so letters join across a wrap or a change of font. */
static bool fill_buffer(hb_buffer_t *buffer, const kiln_text_run *piece) {
    const kiln_characters *text = piece->text;
    const kiln_text_traits *first = &text->traits[piece->start];
    hb_buffer_clear_contents(buffer);
    hb_buffer_set_flags(buffer, HB_BUFFER_FLAG_REMOVE_DEFAULT_IGNORABLES);
    hb_buffer_set_direction(buffer, first->level % 2 ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
    hb_buffer_set_script(buffer, (hb_script_t)first->script);
    hb_buffer_set_language(buffer, hb_language_from_string(text->language, -1));
    hb_buffer_add_codepoints(buffer, text->codepoints, (int)text->count, piece->start,
                             (int)(piece->end - piece->start));
    unsigned count;
    hb_glyph_info_t *characters = hb_buffer_get_glyph_infos(buffer, &count);
    for (unsigned i = 1; i < count; i++) {
        if (!first[i].starts_cluster) {
            characters[i].cluster = characters[i - 1].cluster;
        }
    }
    return hb_buffer_allocation_successful(buffer);
}

static double to_pixel(double units) {
    return round(units / KILN_UNITS_PER_PIXEL) * KILN_UNITS_PER_PIXEL;
}

/* Rounds the distance from each letter to the next, so that a pair is kerned alike wherever it is.
 * HarfBuzz may share that distance out between an advance and an offset. */
static void fit_to_pixels(hb_glyph_position_t *positions, unsigned count) {
    double exact = 0, fitted = 0, drift = 0;
    for (hb_glyph_position_t *each = positions; each < positions + count; each++) {
        double origin = exact + each->x_offset, placed = to_pixel(origin + drift);
        drift = each->x_advance ? placed - origin : drift;
        exact += each->x_advance;
        double next = each->x_advance ? to_pixel(exact + drift) : fitted;
        each->x_offset = (hb_position_t)fmin(fmax(placed - fitted, -INT32_MAX), INT32_MAX);
        each->y_offset = (hb_position_t)fmin(to_pixel(each->y_offset), INT32_MAX);
        each->x_advance = (hb_position_t)fmin(fmax(next - fitted, -INT32_MAX), INT32_MAX);
        fitted = next;
    }
}

static float to_pixels(hb_position_t units) {
    return (float)units / KILN_UNITS_PER_PIXEL;
}

static bool take_glyphs(hb_buffer_t *buffer, const kiln_shaping_face *face, kiln_buffer *glyphs,
                        const kiln_allocator *allocator, kiln_error *error) {
    unsigned count = hb_buffer_get_length(buffer);
    if (count == 0) {
        return true;
    }
    hb_glyph_position_t *positions = hb_buffer_get_glyph_positions(buffer, NULL);
    if (face->info->hinted) {
        fit_to_pixels(positions, count);
    }
    if (hb_buffer_get_direction(buffer) == HB_DIRECTION_RTL) {
        hb_buffer_reverse_clusters(buffer);
    }
    const hb_glyph_info_t *shaped = hb_buffer_get_glyph_infos(buffer, NULL);
    const kiln_glyph *fallback = &face->info->glyphs[face->info->fallback];
    kiln_run_glyph *taken = kiln_buffer_extend(glyphs, allocator, count * sizeof *taken, error);
    for (unsigned i = 0; taken && i < count; i++) {
        const kiln_glyph *glyph = kiln_face_find_glyph(face, shaped[i].codepoint);
        taken[i] =
            glyph ? (kiln_run_glyph){glyph, shaped[i].cluster, to_pixels(positions[i].x_advance),
                                     to_pixels(positions[i].x_offset),
                                     to_pixels(positions[i].y_offset)}
                  : (kiln_run_glyph){fallback, shaped[i].cluster, .advance = fallback->advance};
    }
    return taken != NULL;
}

static bool shape_piece(kiln_full_shaper *self, const kiln_text_run *piece, uint32_t index,
                        kiln_buffer *glyphs, const kiln_allocator *allocator, kiln_error *error) {
    const kiln_shaping_face *face = kiln_open_face(self, piece->font, index, error);
    if (!face) {
        return false;
    }
    if (!fill_buffer(self->buffer, piece)) {
        return kiln_fail(error, KILN_ERROR_MEMORY, "HarfBuzz ran out of memory");
    }
    /* HarfBuzz gives up on tables that make text grow without end. The text is then still shown. */
    if (!hb_shape_full(face->font, self->buffer, NULL, 0, NULL) ||
        !hb_buffer_allocation_successful(self->buffer)) {
        return kiln_plain_shape(piece, glyphs, allocator, error);
    }
    return take_glyphs(self->buffer, face, glyphs, allocator, error);
}

static bool shape(kiln_shaper *shaper, const kiln_text_run *run, kiln_buffer *glyphs,
                  const kiln_allocator *allocator, kiln_error *error) {
    kiln_full_shaper *self = (kiln_full_shaper *)shaper;
    const kiln_text_traits *traits = run->text->traits;
    kiln_text_run piece = *run;
    uint32_t face = 0, trail = 0; /* how long the last letter is, with all that hangs on it */
    for (uint32_t start = run->start, end; start < run->end; start = end) {
        for (end = start + 1; end < run->end && !traits[end].starts_cluster;) {
            end++;
        }
        uint32_t chosen = face;
        if (!kiln_choose_face(self, run->font, run->text->codepoints + start, end - start, &chosen,
                              error)) {
            return false;
        }
        if (start > piece.start && (chosen != face || trail >= KILN_LONGEST_CLUSTER ||
                                    traits[start].script != traits[piece.start].script)) {
            piece.end = start;
            if (!shape_piece(self, &piece, face, glyphs, allocator, error)) {
                return false;
            }
            piece.start = start;
            trail = 0;
        }
        face = chosen;
        trail = (kiln_is_baseless(self->unicode, run->text->codepoints[start]) ? trail : 0) + end -
                start;
    }
    piece.end = run->end;
    return shape_piece(self, &piece, face, glyphs, allocator, error);
}

static void free_shaper(void *object) {
    kiln_full_shaper *self = object;
    for (size_t i = 0; i < KILN_KEPT_FACES; i++) {
        hb_font_destroy(self->faces[i].font);
    }
    hb_font_funcs_destroy(self->baked_funcs);
    hb_buffer_destroy(self->buffer);
    const kiln_allocator allocator = self->allocator;
    kiln_buffer_free(&self->scratch, &allocator);
    kiln_free(&allocator, self);
}

kiln_shaper *kiln_shaper_create(const kiln_allocator *allocator, kiln_error *error) {
    const kiln_allocator chosen = allocator ? *allocator : (kiln_allocator){0};
    if (!chosen.allocate != !chosen.free) {
        kiln_fail(error, KILN_ERROR_ARGUMENT, "an allocator needs both of its functions");
        return NULL;
    }
    kiln_full_shaper *self = kiln_allocate(&chosen, 1, sizeof *self, error);
    if (!self) {
        return NULL;
    }
    kiln_object_init(&self->base.object, free_shaper);
    self->base.analyse = analyse;
    self->base.shape = shape;
    self->allocator = chosen;
    self->unicode = hb_unicode_funcs_get_default();
    self->baked_funcs = kiln_create_baked_funcs();
    self->buffer = hb_buffer_create();
    if (self->baked_funcs == hb_font_funcs_get_empty() || self->buffer == hb_buffer_get_empty()) {
        free_shaper(self);
        kiln_fail(error, KILN_ERROR_MEMORY, "HarfBuzz ran out of memory");
        return NULL;
    }
    return &self->base;
}

void kiln_shaper_destroy(kiln_shaper *shaper) {
    kiln_object_release(shaper);
}

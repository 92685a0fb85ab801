/* A paragraph's life: taking its options, following reloads, and being drawn. */
#include "runtime/base/error.h"
#include "runtime/text/layout.h"

#include <string.h>

#define LONGEST_LENGTH 1e9f /* so that nothing worked out from a width or a spacing overflows */

static uint32_t count_styles(const kiln_typeset *layout) {
    return (uint32_t)(layout->styles.size / sizeof(kiln_text_style));
}

/* Lets go of all that it holds, and keeps its memory. */
static void clear_layout(kiln_typeset *layout) {
    for (uint32_t i = 0; i < count_styles(layout); i++) {
        kiln_release(kiln_typeset_style(layout, i)->font.drawable);
        kiln_release(kiln_typeset_style(layout, i)->font.catalogue);
    }
    kiln_object_release(layout->shaper);
    layout->shaper = NULL;
    layout->text.size = layout->language.size = layout->styles.size = layout->glyphs.size = 0;
    layout->info = (kiln_paragraph_info){0};
}

static void free_layout(kiln_typeset *layout, const kiln_allocator *allocator) {
    clear_layout(layout);
    kiln_buffer_free(&layout->text, allocator);
    kiln_buffer_free(&layout->language, allocator);
    kiln_buffer_free(&layout->styles, allocator);
    kiln_buffer_free(&layout->clusters, allocator);
    kiln_buffer_free(&layout->lines, allocator);
    kiln_buffer_free(&layout->glyphs, allocator);
}

static bool check_options(const kiln_paragraph_options *options, kiln_error *error) {
    if (!options || !options->text || (options->span_count > 0 && !options->spans)) {
        return kiln_fail(error, KILN_ERROR_ARGUMENT, "the paragraph's %s null",
                         !options        ? "options are"
                         : options->text ? "spans are"
                                         : "text is");
    }
    if (!(options->width >= 0 && options->width <= LONGEST_LENGTH) ||
        !(options->line_spacing >= 0 && options->line_spacing <= LONGEST_LENGTH) ||
        (unsigned)options->align > KILN_ALIGN_END ||
        (unsigned)options->direction > KILN_TEXT_RIGHT_TO_LEFT) {
        return kiln_fail(error, KILN_ERROR_ARGUMENT,
                         "the paragraph's width, spacing, alignment or direction is out of range");
    }
    for (uint32_t i = 0; i < options->span_count; i++) {
        const kiln_text_span *span = &options->spans[i];
        if (span->end < span->start || (i > 0 && span->start < span[-1].end)) {
            return kiln_fail(error, KILN_ERROR_ARGUMENT,
                             "span %u ends before it starts, or starts before the last one ends",
                             (unsigned)i);
        }
    }
    return strlen(options->text) <= KILN_MAX_PARAGRAPH_BYTES ||
           kiln_fail(error, KILN_ERROR_LIMIT, "a paragraph has at most %d bytes",
                     KILN_MAX_PARAGRAPH_BYTES);
}

static bool copy_text(kiln_paragraph *self, kiln_buffer *copy, const char *text,
                      kiln_error *error) {
    return !text || kiln_buffer_append(copy, &self->allocator, text, strlen(text) + 1, error);
}

/* All but the fonts and the spans. */
static bool begin_draft(kiln_paragraph *self, const kiln_paragraph_options *options,
                        kiln_error *error) {
    kiln_typeset *draft = &self->draft;
    draft->shaper = kiln_object_retain(options->shaper);
    draft->direction = options->direction;
    draft->align = options->align;
    draft->width = options->width;
    draft->line_spacing = options->line_spacing > 0 ? options->line_spacing : 1;
    draft->max_lines = options->max_lines;
    return copy_text(self, &draft->text, options->text, error) &&
           copy_text(self, &draft->language, options->language, error);
}

/* A font with no info is one that was not found, and `error` already says so. */
static bool add_style(kiln_paragraph *self, kiln_text_style style, kiln_error *error) {
    if (!style.font.info ||
        !kiln_buffer_append(&self->draft.styles, &self->allocator, &style, sizeof style, error)) {
        return false;
    }
    kiln_retain(style.font.drawable);
    kiln_retain(style.font.catalogue);
    return true;
}

/* If the draft is `ready`, lays it out and shows it. */
static bool finish_draft(kiln_paragraph *self, bool ready, kiln_error *error) {
    bool done = ready && kiln_draft_find_clusters(self, error) && kiln_draft_wrap(self, error) &&
                kiln_draft_place(self, error);
    if (done) {
        kiln_typeset old = self->shown;
        self->shown = self->draft;
        self->draft = old;
    }
    clear_layout(&self->draft);
    return done;
}

static kiln_text_font find_font(const kiln_font *font, const kiln_catalogue *catalogue, kiln_id id,
                                kiln_error *error) {
    if (font || !id.hash) {
        kiln_have(font, "the font", error);
        return (kiln_text_font){kiln_font_get_info(font), .drawable = font};
    }
    return (kiln_text_font){kiln_catalogue_find_font(catalogue, id, error), .catalogue = catalogue};
}

static bool add_styles(kiln_paragraph *self, const kiln_paragraph_options *options,
                       kiln_error *error) {
    kiln_text_font own = find_font(options->font, options->catalogue, options->font_id, error);
    bool added = add_style(self, (kiln_text_style){.font = own}, error);
    for (uint32_t i = 0; added && i < options->span_count; i++) {
        const kiln_text_span *span = &options->spans[i];
        kiln_text_style style = {span->start, span->end, own, .colored = span->color != NULL};
        if (span->font || span->font_id.hash) {
            style.font = find_font(span->font, options->catalogue, span->font_id, error);
        }
        if (span->color) {
            memcpy(style.color, span->color, sizeof style.color);
        }
        added = add_style(self, style, error);
    }
    return added;
}

bool kiln_paragraph_set(kiln_paragraph *paragraph, const kiln_paragraph_options *options,
                        kiln_error *error) {
    if (!kiln_have(paragraph, "the paragraph", error) || !check_options(options, error)) {
        return false;
    }
    bool ready = begin_draft(paragraph, options, error) && add_styles(paragraph, options, error);
    return finish_draft(paragraph, ready, error);
}

kiln_paragraph *kiln_paragraph_create(const kiln_paragraph_options *options, kiln_error *error) {
    if (!check_options(options, error)) {
        return NULL;
    }
    if (!options->allocator.allocate != !options->allocator.free) {
        kiln_fail(error, KILN_ERROR_ARGUMENT, "an allocator needs both of its functions");
        return NULL;
    }
    kiln_paragraph *self = kiln_allocate(&options->allocator, 1, sizeof *self, error);
    if (!self) {
        return NULL;
    }
    self->allocator = options->allocator;
    if (!kiln_paragraph_set(self, options, error)) {
        kiln_paragraph_destroy(self);
        return NULL;
    }
    return self;
}

void kiln_paragraph_destroy(kiln_paragraph *paragraph) {
    if (!paragraph) {
        return;
    }
    const kiln_allocator allocator = paragraph->allocator;
    free_layout(&paragraph->shown, &allocator);
    free_layout(&paragraph->draft, &allocator);
    kiln_buffer_free(&paragraph->codepoints, &allocator);
    kiln_buffer_free(&paragraph->traits, &allocator);
    kiln_buffer_free(&paragraph->run_glyphs, &allocator);
    kiln_buffer_free(&paragraph->order, &allocator);
    kiln_free(&allocator, paragraph);
}

static kiln_text_font find_successor(kiln_text_font old, const kiln_generation *generation,
                                     kiln_error *error) {
    if (!old.drawable) {
        return find_font(NULL, kiln_generation_get_catalogue(generation), old.info->id, error);
    }
    const kiln_font *font = kiln_generation_find_font(generation, old.info->id, error);
    return (kiln_text_font){kiln_font_get_info(font), .drawable = font};
}

static bool is_current(const kiln_typeset *layout, const kiln_generation *generation) {
    for (uint32_t i = 0; i < count_styles(layout); i++) {
        kiln_text_font old = kiln_typeset_style(layout, i)->font;
        kiln_text_font now = find_successor(old, generation, NULL);
        if (now.info != old.info || now.drawable != old.drawable) {
            return false;
        }
    }
    return true;
}

bool kiln_paragraph_follow(kiln_paragraph *paragraph, const kiln_generation *generation,
                           kiln_error *error) {
    if (!kiln_have(paragraph, "the paragraph", error) ||
        !kiln_have(generation, "the generation", error)) {
        return false;
    }
    const kiln_typeset *old = &paragraph->shown;
    if (is_current(old, generation)) {
        return true;
    }
    const kiln_paragraph_options options = {
        .text = old->text.data,
        .shaper = old->shaper,
        .language = old->language.size ? old->language.data : NULL,
        .direction = old->direction,
        .width = old->width,
        .align = old->align,
        .line_spacing = old->line_spacing,
        .max_lines = old->max_lines,
    };
    bool ready = begin_draft(paragraph, &options, error);
    for (uint32_t i = 0; ready && i < count_styles(old); i++) {
        kiln_text_style style = *kiln_typeset_style(old, i);
        style.font = find_successor(style.font, generation, error);
        ready = add_style(paragraph, style, error);
    }
    return finish_draft(paragraph, ready, error);
}

const kiln_paragraph_info *kiln_paragraph_get_info(const kiln_paragraph *paragraph) {
    return paragraph ? &paragraph->shown.info : NULL;
}

static uint32_t count_glyphs(const kiln_typeset *layout, uint32_t clusters) {
    const kiln_cluster *all = layout->clusters.data;
    return clusters < layout->info.cluster_count ? all[clusters].first_glyph
                                                 : kiln_typeset_count_glyphs(layout);
}

const kiln_text_glyph *kiln_paragraph_get_glyphs(const kiln_paragraph *paragraph, uint32_t clusters,
                                                 uint32_t *count) {
    if (count) {
        *count = paragraph ? count_glyphs(&paragraph->shown, clusters) : 0;
    }
    return paragraph ? paragraph->shown.glyphs.data : NULL;
}

bool kiln_pass_add_paragraph_part(kiln_pass *pass, const kiln_paragraph *paragraph,
                                  uint32_t clusters, const kiln_placement *placement,
                                  const kiln_paint *paint, kiln_error *error) {
    if (!kiln_have(pass, "the pass", error) || !kiln_have(paragraph, "the paragraph", error)) {
        return false;
    }
    const kiln_typeset *layout = &paragraph->shown;
    for (uint32_t i = 0; i < count_styles(layout); i++) {
        const kiln_text_font *font = &kiln_typeset_style(layout, i)->font;
        if (!font->drawable) {
            kiln_fail(error, KILN_ERROR_ARGUMENT, "a paragraph that names it by ID only measures");
            return kiln_blame(error, "font", kiln_id_text(font->info->id));
        }
    }
    return kiln_pass_add_text_glyphs(pass, layout->glyphs.data, count_glyphs(layout, clusters),
                                     placement, paint, error);
}

bool kiln_pass_add_paragraph(kiln_pass *pass, const kiln_paragraph *paragraph,
                             const kiln_placement *placement, const kiln_paint *paint,
                             kiln_error *error) {
    return kiln_pass_add_paragraph_part(pass, paragraph, UINT32_MAX, placement, paint, error);
}

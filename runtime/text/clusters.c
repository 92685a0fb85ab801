/* From bytes to characters, and from those to clusters that know their style and level. */
#include "runtime/assets/text.h"
#include "runtime/base/utf8.h"
#include "runtime/text/layout.h"

enum {
    PARAGRAPH_SEPARATOR = 0x2029,
    REPLACEMENT_CHARACTER = 0xFFFD,
};

/* The text's NUL reads as the line end that closes it. */
static uint32_t next_character(const kiln_typeset *layout, size_t *offset) {
    uint32_t codepoint = kiln_utf8_next(layout->text.data, layout->text.size, offset);
    return codepoint ? codepoint : PARAGRAPH_SEPARATOR;
}

static bool decode(kiln_paragraph *self, kiln_error *error) {
    const kiln_typeset *layout = &self->draft;
    size_t size = layout->text.size;
    if (!kiln_buffer_reserve(&self->codepoints, &self->allocator, size * sizeof(uint32_t), error)) {
        return false;
    }
    uint32_t *codepoints = self->codepoints.data;
    uint32_t count = 0;
    for (size_t offset = 0; offset < size;) {
        uint32_t codepoint = next_character(layout, &offset);
        codepoints[count++] = codepoint == KILN_UTF8_MALFORMED ? REPLACEMENT_CHARACTER : codepoint;
    }
    if (!kiln_buffer_reserve(&self->traits, &self->allocator, count * sizeof(kiln_text_traits),
                             error)) {
        return false;
    }
    self->characters =
        (kiln_characters){codepoints, self->traits.data, count,
                          layout->language.size ? layout->language.data : NULL, layout->direction};
    return true;
}

static kiln_cluster_kind kind_of(uint32_t codepoint) {
    switch (codepoint) {
    case KILN_UTF8_MALFORMED:
        return KILN_CLUSTER_MALFORMED;
    case '\t':
        return KILN_CLUSTER_TAB;
    case KILN_SOFT_HYPHEN:
        return KILN_CLUSTER_SOFT_HYPHEN;
    default:
        return kiln_is_line_end(codepoint)         ? KILN_CLUSTER_LINE_END
               : kiln_is_breaking_space(codepoint) ? KILN_CLUSTER_SPACE
               : kiln_is_invisible(codepoint)      ? KILN_CLUSTER_INVISIBLE
                                                   : KILN_CLUSTER_TEXT;
    }
}

static bool stands_alone(kiln_cluster_kind kind) {
    return kind != KILN_CLUSTER_TEXT && kind != KILN_CLUSTER_SPACE &&
           kind != KILN_CLUSTER_INVISIBLE;
}

/* `*span` only rises, as the offsets do. */
static uint32_t style_at(const kiln_typeset *layout, size_t offset, uint32_t *span) {
    size_t count = layout->styles.size / sizeof(kiln_text_style);
    while (*span < count && kiln_typeset_style(layout, *span)->end <= offset) {
        ++*span;
    }
    return *span < count && kiln_typeset_style(layout, *span)->start <= offset ? *span : 0;
}

static void gather_clusters(kiln_typeset *layout, const kiln_characters *text) {
    kiln_cluster *clusters = layout->clusters.data;
    uint32_t count = 0, span = 1;
    size_t next = 0;
    for (uint32_t i = 0; i < text->count; i++) {
        size_t offset = next;
        kiln_cluster_kind kind = kind_of(next_character(layout, &next));
        kiln_text_traits *traits = &text->traits[i];
        if (count > 0 && text->codepoints[i] == '\n' && text->codepoints[i - 1] == '\r') {
            traits->starts_cluster = false;
        } else if (count == 0 || stands_alone(kind) || stands_alone(clusters[count - 1].kind)) {
            traits->starts_cluster = true;
        }
        if (traits->starts_cluster) {
            clusters[count++] = (kiln_cluster){
                .offset = (uint32_t)offset,
                .character = i,
                .style = style_at(layout, offset, &span),
                .kind = (uint8_t)kind,
                .level = traits->level,
                .base_level = traits->base_level,
                .may_wrap = traits->may_wrap,
            };
        } else if (kind == KILN_CLUSTER_TEXT) {
            clusters[count - 1].kind = KILN_CLUSTER_TEXT; /* an accent on a space */
        }
    }
    layout->info.cluster_count = count - 1;
}

bool kiln_draft_find_clusters(kiln_paragraph *self, kiln_error *error) {
    kiln_typeset *layout = &self->draft;
    if (!decode(self, error) ||
        !kiln_buffer_reserve(&layout->clusters, &self->allocator,
                             self->characters.count * sizeof(kiln_cluster), error)) {
        return false;
    }
    if (!layout->shaper) {
        kiln_plain_analyse(&self->characters);
    } else if (!layout->shaper->analyse(layout->shaper, &self->characters, error)) {
        return false;
    }
    gather_clusters(layout, &self->characters);
    return true;
}

/* Giving clusters their glyphs and advances. A change of colour does not end a run, so letters join
 * across it. */
#include "runtime/text/layout.h"

bool kiln_draft_add_glyph(kiln_paragraph *self, uint32_t style, const kiln_glyph *glyph, float x,
                          float y, kiln_error *error) {
    const kiln_text_style *look = kiln_typeset_style(&self->draft, style);
    kiln_text_glyph *added =
        kiln_buffer_extend(&self->draft.glyphs, &self->allocator, sizeof *added, error);
    if (added) {
        *added =
            (kiln_text_glyph){look->font.drawable, glyph, x, y, look->colored ? look->color : NULL};
    }
    return added != NULL;
}

static bool takes_room(const kiln_cluster *cluster) {
    return cluster->kind == KILN_CLUSTER_TEXT || cluster->kind == KILN_CLUSTER_SPACE;
}

/* Clusters that the same glyphs draw: mostly one, or those of a ligature. */
typedef struct drawn_group {
    kiln_cluster *clusters;
    uint32_t cluster_count;
    const kiln_run_glyph *glyphs;
    uint32_t glyph_count;
} drawn_group;

/* The first cluster that takes room owns the glyphs, and so gives them its colour. */
static bool add_group(kiln_paragraph *self, drawn_group group, kiln_error *error) {
    float advance = 0;
    for (uint32_t i = 0; i < group.glyph_count; i++) {
        advance += group.glyphs[i].advance;
    }
    uint32_t owner = 0, sharing = 0;
    for (uint32_t i = 0; i < group.cluster_count; i++) {
        if (takes_room(&group.clusters[i]) && sharing++ == 0) {
            owner = i;
        }
    }
    float share = sharing > 1 ? advance / (float)sharing : advance;
    uint32_t first_glyph = kiln_typeset_count_glyphs(&self->draft);
    float pen = group.clusters[owner].level % 2 ? share - advance : 0;
    for (uint32_t i = 0; i < group.glyph_count; i++) {
        const kiln_run_glyph *glyph = &group.glyphs[i];
        if (glyph->glyph && !kiln_draft_add_glyph(self, group.clusters[owner].style, glyph->glyph,
                                                  pen + glyph->x, glyph->y, error)) {
            return false;
        }
        pen += glyph->advance;
    }
    for (uint32_t i = 0; i < group.cluster_count; i++) {
        kiln_cluster *cluster = &group.clusters[i];
        cluster->advance = i == owner || takes_room(cluster) ? share : 0;
        cluster->first_glyph = i <= owner ? first_glyph : kiln_typeset_count_glyphs(&self->draft);
    }
    return true;
}

static bool shape_run(kiln_paragraph *self, kiln_cluster *first, const kiln_cluster *end,
                      kiln_error *error) {
    kiln_shaper *shaper = self->draft.shaper;
    const kiln_text_run run = {&self->characters, first->character, end->character,
                               &kiln_typeset_style(&self->draft, first->style)->font};
    kiln_buffer *shaped = &self->run_glyphs;
    shaped->size = 0;
    if (!kiln_buffer_reserve(shaped, &self->allocator, sizeof(kiln_run_glyph), error) ||
        !(shaper ? shaper->shape(shaper, &run, shaped, &self->allocator, error)
                 : kiln_plain_shape(&run, shaped, &self->allocator, error))) {
        return false;
    }
    const kiln_run_glyph *glyphs = shaped->data;
    size_t count = shaped->size / sizeof *glyphs;
    for (size_t next = 0; first < end;) {
        drawn_group group = {first, 1, glyphs + next, 0};
        for (; next < count && glyphs[next].character < first[1].character; next++) {
            group.glyph_count++;
        }
        uint32_t following = next < count ? glyphs[next].character : run.end;
        while (group.glyph_count > 0 && first + group.cluster_count < end &&
               first[group.cluster_count + 1].character <= following) {
            group.cluster_count++;
        }
        if (!add_group(self, group, error)) {
            return false;
        }
        first += group.cluster_count;
    }
    return true;
}

static bool is_shaped(const kiln_cluster *cluster) {
    return cluster->kind != KILN_CLUSTER_TAB && cluster->kind != KILN_CLUSTER_MALFORMED;
}

/* A tab's advance waits for its place in a line. */
static bool add_unshaped(kiln_paragraph *self, kiln_cluster *cluster, kiln_error *error) {
    const kiln_font_info *font = kiln_typeset_style(&self->draft, cluster->style)->font.info;
    const kiln_glyph *fallback = &font->glyphs[font->fallback];
    cluster->first_glyph = kiln_typeset_count_glyphs(&self->draft);
    cluster->advance = fallback->advance;
    return cluster->kind == KILN_CLUSTER_TAB ||
           kiln_draft_add_glyph(self, cluster->style, fallback, 0, 0, error);
}

static bool share_run(const kiln_typeset *layout, const kiln_cluster *a, const kiln_cluster *b) {
    return is_shaped(a) && is_shaped(b) && a->level == b->level &&
           kiln_typeset_style(layout, a->style)->font.info ==
               kiln_typeset_style(layout, b->style)->font.info;
}

bool kiln_draft_shape(kiln_paragraph *self, uint32_t start, uint32_t end, kiln_error *error) {
    kiln_cluster *clusters = self->draft.clusters.data;
    bool shaped = true;
    for (uint32_t next = start; shaped && start < end; start = next) {
        do {
            next++;
        } while (next < end && share_run(&self->draft, &clusters[start], &clusters[next]));
        shaped = is_shaped(&clusters[start])
                     ? shape_run(self, &clusters[start], &clusters[next], error)
                     : add_unshaped(self, &clusters[start], error);
    }
    return shaped;
}

/* Stacking and aligning lines, and putting each one's clusters in the order that they are seen. */
#include "runtime/text/layout.h"

#include <math.h>

/* Hinted glyphs blur between pixels. */
static float snap(const kiln_typeset *layout, double length) {
    return (float)(kiln_typeset_style(layout, 0)->font.info->hinted ? round(length) : length);
}

static uint32_t end_of_line(const kiln_typeset *layout, uint32_t start) {
    const kiln_cluster *clusters = layout->clusters.data;
    uint32_t end = start + 1;
    while (end <= layout->info.cluster_count && clusters[end].line == clusters[start].line) {
        end++;
    }
    return end;
}

/* A line has room for the paragraph's own font and any other that is on it. Returns its height. */
static float measure_line(const kiln_typeset *layout, uint32_t start, uint32_t end,
                          kiln_text_line *line) {
    const kiln_cluster *clusters = layout->clusters.data;
    const kiln_font_info *font = kiln_typeset_style(layout, 0)->font.info;
    *line = (kiln_text_line){
        .start = clusters[start].offset,
        .end = clusters[end <= layout->info.cluster_count ? end : end - 1].offset,
        .ascent = font->ascent,
        .descent = font->descent,
        .right_to_left = clusters[start].base_level % 2,
    };
    float below = font->line_height - font->ascent;
    double width = 0;
    for (uint32_t i = start; i < end; i++) {
        width += clusters[i].advance;
        if (clusters[i].style != 0) {
            font = kiln_typeset_style(layout, clusters[i].style)->font.info;
            line->ascent = fmaxf(line->ascent, font->ascent);
            line->descent = fmaxf(line->descent, font->descent);
            below = fmaxf(below, font->line_height - font->ascent);
        }
    }
    line->width = (float)width;
    return line->ascent + below;
}

static void stack_lines(kiln_typeset *layout) {
    kiln_text_line *line = layout->lines.data;
    double top = 0;
    for (uint32_t start = 0, end; start <= layout->info.cluster_count; start = end, line++) {
        end = end_of_line(layout, start);
        float height = measure_line(layout, start, end, line);
        line->y = snap(layout, -top - line->ascent);
        layout->info.width = fmaxf(layout->info.width, line->width);
        layout->info.height = (float)(top + height);
        top += snap(layout, (double)height * layout->line_spacing);
    }
    layout->info.lines = layout->lines.data;
}

static float indent_of(const kiln_typeset *layout, const kiln_text_line *line) {
    float spare = (layout->width > 0 ? layout->width : layout->info.width) - line->width;
    bool at_right = (layout->align == KILN_ALIGN_END) != line->right_to_left;
    return snap(layout, layout->align == KILN_ALIGN_CENTER ? spare / 2 : at_right ? spare : 0);
}

static void reverse(uint32_t *order, uint32_t start, uint32_t end) {
    for (; start + 1 < end; start++, end--) {
        uint32_t first = order[start];
        order[start] = order[end - 1];
        order[end - 1] = first;
    }
}

/* Rule L2 of Unicode's bidirectional algorithm: from the highest level down, reverse each stretch
 * that is at that level or above. */
static void order_clusters(const kiln_cluster *clusters, uint32_t count, uint32_t *order) {
    uint8_t highest = 0;
    for (uint32_t i = 0; i < count; i++) {
        order[i] = i;
        highest = clusters[i].level > highest ? clusters[i].level : highest;
    }
    for (uint8_t level = highest; level > 0; level--) {
        for (uint32_t start = 0, end = 0; start < count; start = ++end) {
            while (end < count && clusters[end].level >= level) {
                end++;
            }
            reverse(order, start, end);
        }
    }
}

static void place_line(kiln_typeset *layout, uint32_t start, uint32_t end, uint32_t *order) {
    kiln_cluster *clusters = layout->clusters.data;
    kiln_text_glyph *glyphs = layout->glyphs.data;
    kiln_text_line *line = (kiln_text_line *)layout->lines.data + clusters[start].line;
    line->x = indent_of(layout, line);
    order_clusters(clusters + start, end - start, order);
    double pen = line->x;
    for (uint32_t i = 0; i < end - start; i++) {
        uint32_t index = start + order[i];
        kiln_cluster *cluster = &clusters[index];
        uint32_t last = index < layout->info.cluster_count ? cluster[1].first_glyph
                                                           : kiln_typeset_count_glyphs(layout);
        for (uint32_t glyph = cluster->first_glyph; glyph < last; glyph++) {
            glyphs[glyph].x = (float)(pen + glyphs[glyph].x);
            glyphs[glyph].y += line->y;
        }
        cluster->x = (float)pen;
        pen += cluster->advance;
    }
}

bool kiln_draft_place(kiln_paragraph *self, kiln_error *error) {
    kiln_typeset *layout = &self->draft;
    if (!kiln_buffer_reserve(&layout->lines, &self->allocator,
                             layout->info.line_count * sizeof(kiln_text_line), error) ||
        !kiln_buffer_reserve(&self->order, &self->allocator,
                             (layout->info.cluster_count + 1) * sizeof(uint32_t), error)) {
        return false;
    }
    stack_lines(layout);
    for (uint32_t start = 0, end; start <= layout->info.cluster_count; start = end) {
        end = end_of_line(layout, start);
        place_line(layout, start, end, self->order.data);
    }
    return true;
}

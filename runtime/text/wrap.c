/* Breaking clusters into lines. The text between two line ends, a block, is shaped whole to learn
 * its advances. If it wraps, each line is shaped again, since a break parts ligatures and kerning.
 */
#include "runtime/assets/text.h"
#include "runtime/text/layout.h"

#include <math.h>

#define SLACK 0.01 /* so that text fits the width that it was measured to have */

enum {
    ELLIPSIS = 0x2026,
    MOST_FITTINGS = 8, /* of one line: no font can make wrapping take quadratic time */
};

typedef struct wrapper {
    kiln_paragraph *paragraph;
    kiln_typeset *layout;
    kiln_cluster *clusters;
    kiln_error *error;
    double room;
    uint32_t block_end;   /* the line end that closes the block */
    uint32_t first_glyph; /* of the line */
} wrapper;

/* A line's clusters. Those from `shown` on are spaces that hang past its end, and take no room. */
typedef struct extent {
    uint32_t start, shown, end;
} extent;

static const kiln_font_info *font_of(const wrapper *self, uint32_t cluster) {
    return kiln_typeset_style(self->layout, self->clusters[cluster].style)->font.info;
}

static bool is_blank(const kiln_cluster *cluster) {
    return cluster->kind != KILN_CLUSTER_TEXT && cluster->kind != KILN_CLUSTER_MALFORMED;
}

static double move_past(const wrapper *self, uint32_t index, double pen) {
    kiln_cluster *cluster = &self->clusters[index];
    if (cluster->kind == KILN_CLUSTER_TAB) {
        cluster->advance = kiln_font_next_tab_stop(font_of(self, index), (float)pen) - (float)pen;
    }
    return pen + cluster->advance;
}

static double measure(const wrapper *self, uint32_t start, uint32_t end) {
    double pen = 0;
    for (uint32_t i = start; i < end; i++) {
        pen = move_past(self, i, pen);
    }
    return pen;
}

/* What a line gains by wrapping after this cluster, or NULL. */
static const kiln_glyph *hyphen_of(const wrapper *self, uint32_t cluster) {
    bool soft = self->clusters[cluster].kind == KILN_CLUSTER_SOFT_HYPHEN;
    return soft ? kiln_font_find_character(font_of(self, cluster), '-') : NULL;
}

/* The end of the most that fits. Unless it is for an ellipsis, that is at least one cluster, and
 * whole words if it can be. */
static uint32_t find_end(const wrapper *self, extent most, bool cutting) {
    uint32_t word_end = 0;
    bool inked = false;
    double pen = 0;
    for (uint32_t i = most.start; i < most.end; i++) {
        if (inked && !cutting && self->clusters[i].may_wrap) {
            const kiln_glyph *hyphen = hyphen_of(self, i - 1);
            word_end = !hyphen || pen + hyphen->advance <= self->room ? i : word_end;
        }
        pen = move_past(self, i, pen);
        if (is_blank(&self->clusters[i])) {
            continue;
        }
        if (pen > self->room && (i > most.start || cutting)) {
            return word_end ? word_end : i;
        }
        inked = true;
    }
    return most.end;
}

/* Spaces before a line end stay if they fit, as someone who is typing them expects. */
static extent fit(const wrapper *self, extent most, bool cutting) {
    uint32_t end = find_end(self, most, cutting);
    extent line = {most.start, end, end};
    if (!cutting && end == self->block_end && most.shown == end &&
        measure(self, line.start, end) <= self->room) {
        return line;
    }
    while (line.shown > line.start && is_blank(&self->clusters[line.shown - 1])) {
        line.shown--;
    }
    return line;
}

/* Shapes the line by itself, and shortens it if that has made it too wide. */
static bool settle(const wrapper *self, extent *line, bool cutting) {
    for (int fittings = 1;; fittings++) {
        self->layout->glyphs.size = self->first_glyph * sizeof(kiln_text_glyph);
        if (!kiln_draft_shape(self->paragraph, line->start, line->shown, self->error)) {
            return false;
        }
        extent again = fit(self, *line, cutting);
        if (again.shown == line->shown || fittings == MOST_FITTINGS) {
            return true;
        }
        *line = again;
    }
}

static void empty_cluster(const wrapper *self, uint32_t index) {
    kiln_cluster *cluster = &self->clusters[index];
    cluster->first_glyph = kiln_typeset_count_glyphs(self->layout);
    cluster->advance = 0;
    cluster->level = cluster->base_level;
}

static bool append_glyph(const wrapper *self, uint32_t index, const kiln_glyph *glyph) {
    kiln_cluster *cluster = &self->clusters[index];
    float x = cluster->advance;
    cluster->advance += glyph->advance;
    return kiln_draft_add_glyph(self->paragraph, cluster->style, glyph, x, 0, self->error);
}

/* Gives the line its clusters, which at the end of the block include the line end. */
static bool close_line(const wrapper *self, extent line) {
    bool wraps = line.end < self->block_end;
    uint32_t end = wraps ? line.end : line.end + 1;
    for (uint32_t i = line.shown; i < end; i++) {
        empty_cluster(self, i);
    }
    for (uint32_t i = line.start; i < end; i++) {
        self->clusters[i].line = self->layout->info.line_count;
    }
    self->layout->info.line_count++;
    double width = measure(self, line.start, line.shown);
    bool mid_word = wraps && line.shown > line.start && line.shown + 1 == end;
    const kiln_glyph *hyphen = mid_word ? hyphen_of(self, line.shown) : NULL;
    if (!hyphen || width + hyphen->advance > self->room) {
        return true;
    }
    self->clusters[line.shown].level = self->clusters[line.shown - 1].level;
    return append_glyph(self, line.shown, hyphen);
}

/* Makes the last line anew, with as many clusters as leave room for an ellipsis. */
static bool cut_line(wrapper *self, uint32_t start) {
    const kiln_font_info *font = kiln_typeset_style(self->layout, 0)->font.info;
    bool dotted = !kiln_font_find_character(font, ELLIPSIS) && kiln_font_find_character(font, '.');
    const kiln_glyph *glyph = kiln_font_choose_glyph(font, dotted ? '.' : ELLIPSIS);
    int count = dotted ? 3 : 1;
    self->room -= count * (double)glyph->advance;
    extent line = fit(self, (extent){start, self->block_end, self->block_end}, true);
    if (!settle(self, &line, true)) {
        return false;
    }
    line.end = self->block_end = self->layout->info.cluster_count = line.shown;
    self->layout->info.cut = true;
    self->clusters[line.end].kind = KILN_CLUSTER_LINE_END;
    self->clusters[line.end].style = 0;
    bool added = close_line(self, line);
    for (; added && count > 0; count--) {
        added = append_glyph(self, line.end, glyph);
    }
    return added;
}

static bool has_text_from(const wrapper *self, uint32_t start) {
    while (start < self->layout->info.cluster_count && is_blank(&self->clusters[start])) {
        start++;
    }
    return start < self->layout->info.cluster_count;
}

static bool wrap_block(wrapper *self, uint32_t start) {
    kiln_typeset *layout = self->layout;
    uint32_t end = self->block_end;
    self->first_glyph = kiln_typeset_count_glyphs(layout);
    if (!kiln_draft_shape(self->paragraph, start, end, self->error)) {
        return false;
    }
    extent line = {.end = start};
    do {
        line = fit(self, (extent){line.end, end, end}, false);
        bool whole = line.start == start && line.shown == end;
        if (!whole && !settle(self, &line, false)) {
            return false;
        }
        if (layout->info.line_count + 1 == layout->max_lines) {
            if (has_text_from(self, line.end)) {
                return cut_line(self, line.start);
            }
            line.end = layout->info.cluster_count = end; /* empty lines are not missed */
        }
        if (!close_line(self, line)) {
            return false;
        }
        self->first_glyph = kiln_typeset_count_glyphs(layout);
    } while (line.end < end);
    return true;
}

bool kiln_draft_wrap(kiln_paragraph *self, kiln_error *error) {
    kiln_typeset *layout = &self->draft;
    wrapper state = {self, layout, layout->clusters.data, error,
                     .room = layout->width > 0 ? layout->width + SLACK : HUGE_VAL};
    for (uint32_t start = 0; start <= layout->info.cluster_count; start = state.block_end + 1) {
        state.block_end = start;
        while (state.clusters[state.block_end].kind != KILN_CLUSTER_LINE_END) {
            state.block_end++;
        }
        if (!wrap_block(&state, start)) {
            return false;
        }
    }
    return true;
}
